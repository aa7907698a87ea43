"""The job pool's gain on two threads."""

import subprocess
from functools import partial

from bench import report
from support.programs import BUILD


def update_ms(load: str, threads: int) -> float:
    return float(subprocess.check_output([BUILD / "unit" / "engine_load", load, str(threads)]))


def main() -> None:
    for load, work in ("entities", "100,000 entities"), ("particles", "20,000 particles"):
        one, two = report.medians_in_turn(
            partial(update_ms, load, 1), partial(update_ms, load, 2), rounds=7
        )
        detail = f"{one:.3f} ms on one, {two:.3f} ms on two"
        report.row(f"{work}: two threads against one", one / two, detail, at_least=1.5)
