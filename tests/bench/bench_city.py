"""The city's tick with 100 cars, in a town of ten times the area, and drawn beside SuperTuxKart."""

import json
import os
import tempfile
from pathlib import Path

from bench import report, stk
from bench.bench_game import PICTURE, ROUNDS, Figures, medians
from bench.watched import watch
from support.display import xvfb
from support.programs import BIN, run_json

ACTIVE_CARS, PEDESTRIANS, MINUTES, DRIVE_S = 100, 60, 2, 60
# No car is added to a street that is full, so more are asked for.
ASKED_CARS = 130


def roam(seed: int, area: int = 1) -> Figures:
    crowd = ["--traffic", ASKED_CARS, "--pedestrians", PEDESTRIANS]
    journey = ["--minutes", MINUTES, "--seed", seed, "--area", area]
    found = run_json("kerbside-sim", "roam", *crowd, *journey, "--timings")
    timings = found["timings"]
    del timings["systems_ms"]
    return {"cars": found["active_cars"], "lanes": found["lanes"], **timings}


def time_ticks() -> None:
    pairs = [(roam(seed), roam(seed, area=10)) for seed in range(1, ROUNDS + 1)]
    usual, large = (medians(list(runs)) for runs in zip(*pairs))
    report.row("Cars driving, on average", usual["cars"], "", at_least=ACTIVE_CARS)
    detail = f"{usual['tick_ms_mean']:.3f} ms a tick"
    report.row("Times real time, on one thread", usual["times_real_time"], detail, at_least=5)
    ratio = large["tick_ms_mean"] / usual["tick_ms_mean"]
    detail = (
        f"{large['lanes']:.0f} lanes against {usual['lanes']:.0f}; "
        f"{large['cars']:.0f} cars against {usual['cars']:.0f}"
    )
    report.row("A tick in ten times the area, over one here", ratio, detail, at_most=1.2)
    worst_ms, median_ms = usual["tick_ms_worst"], usual["tick_ms_median"]
    detail = f"{worst_ms:.2f} ms and {median_ms:.2f} ms; p99 {usual['tick_ms_p99']:.2f} ms"
    report.row("The worst tick over the median", worst_ms / median_ms, detail)


def drive(seed: int, seconds: float) -> Figures:
    city = ["--mode", "city", "--autopilot", "--seed", seed]
    watched = watch([BIN / "kerbside", *city, *PICTURE, "--benchmark", seconds, "--json"])
    figures = json.loads(watched.find(r"^{.*}")[1][0])
    return {key: figures[key] for key in ("fps", "frame_ms_p99", "frame_ms_median")}


def compare_with_peer(home: Path) -> None:
    # Both fill the driver's shader cache.
    drive(1, 2)
    stk.on_low_settings(home, 1)
    pairs = [
        (vars(stk.on_low_settings(home)), drive(seed, DRIVE_S)) for seed in range(1, ROUNDS + 1)
    ]
    peer, ours = (medians(list(runs)) for runs in zip(*pairs))
    detail = f"{ours['fps']:.1f} against {peer['fps']:.1f}"
    report.row("Across town: frames a second", ours["fps"] / peer["fps"], detail, at_least=1)
    p99_ms, median_ms = ours["frame_ms_p99"], ours["frame_ms_median"]
    detail = f"{p99_ms:.1f} ms and {median_ms:.1f} ms"
    report.row("Across town: p99 frame time over the median", p99_ms / median_ms, detail, at_most=2)


def main() -> None:
    time_ticks()
    with tempfile.TemporaryDirectory() as scratch, xvfb(1280, 720) as display:
        os.environ.update(DISPLAY=display, XDG_DATA_HOME=scratch, SDL_AUDIODRIVER="dummy")
        compare_with_peer(Path(scratch))
