"""The job pool's gain on two threads, and the cost of verifying a lap."""

import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from bench import report
from support.programs import BUILD, run, run_json


def update_ms(load: str, threads: int) -> float:
    return float(subprocess.check_output([BUILD / "unit" / "engine_load", load, str(threads)]))


def verify_s(replay: Path) -> float:
    start = time.perf_counter()
    run("kerbside-sim", "verify", replay)
    return time.perf_counter() - start


def main() -> None:
    for load, work in ("entities", "100,000 entities"), ("particles", "20,000 particles"):
        one, two = report.medians_in_turn(
            partial(update_ms, load, 1), partial(update_ms, load, 2), rounds=7
        )
        detail = f"{one:.3f} ms on one, {two:.3f} ms on two"
        report.row(f"{work}: two threads against one", one / two, detail, at_least=1.5)

    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder) / "lap.replay"
        lap_s = run_json("kerbside-sim", "race", "--record", replay)["results"][0]["time_ms"] / 1000
        [seconds] = report.medians_in_turn(partial(verify_s, replay), rounds=9)
    detail = f"{seconds * 1000:.0f} ms for a lap of {lap_s:.1f} s, process start included"
    report.row("Verifying a time trial, times real time", lap_s / seconds, detail)
