"""Measuring in turn, and printing a figure beside its target."""

import os
import re
import statistics
from pathlib import Path
from typing import Callable, Optional


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else 'unknown processor'}, {len(os.sched_getaffinity(0))} cores"


def medians_in_turn(*measures: Callable[[], float], rounds: int = 3) -> list[float]:
    """Alternates between the measures, so that a slow spell on the machine hits them all."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples)]


def row(
    work: str,
    figure: float,
    detail: str,
    at_most: Optional[float] = None,
    at_least: Optional[float] = None,
) -> None:
    verdict = ""
    if at_most is not None:
        verdict = f"target <= {at_most:g}: {'met' if figure <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target >= {at_least:g}: {'met' if figure >= at_least else 'MISSED'}"
    print(f"{work:<52} {figure:>9.4g}  {verdict:<24} {detail}", flush=True)
