"""How well the AI races, and how fast races are simulated, verified and restarted."""

import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from bench import report, stk
from support.laps import flying_lap, full_grid, import_circuit
from support.programs import BUILD, SAMPLES, run, run_json

LEVELS = ["easy", "medium", "hard", "expert"]


def full_grids(tracks: dict[str, Any], cars: list[str]) -> None:
    results = []
    for number, (level, track) in enumerate((a, b) for a in LEVELS for b in tracks.values()):
        options = ["--ai", level, "--car", cars[number % len(cars)], "--seed", number]
        results += full_grid(track, 3, *options)["results"]
    finished = sum(result["finished"] for result in results)
    detail = f"{finished} of {len(results)}: {len(tracks)} circuits at each level"
    report.row("16 cars, 3 laps: share that finish", finished / len(results), detail, at_least=1)
    respawns, laps = sum(result["respawns"] for result in results), 3 * len(results)
    report.row("Respawns in 20 laps", 20 * respawns / laps, f"{respawns} in {laps}", at_most=1)


def top_laps(tracks: dict[str, Any], cars: list[str], folder: Path) -> None:
    laps = {
        f"{car} at {name}": flying_lap(track, car, folder)
        for name, track in tracks.items()
        for car in cars
    }
    over = sorted((100 * (lap.line_ms / lap.ideal_ms - 1), who) for who, lap in laps.items())
    detail = f"{over[-1][1]}; median {over[len(over) // 2][0]:.1f}, best {over[0][0]:.1f}"
    report.row("Expert's lap, % over the ideal, at worst", over[-1][0], detail, at_most=8)
    gain = sorted((lap.centre_ms / lap.line_ms, who) for who, lap in laps.items())
    detail = f"{gain[0][1]}; median {gain[len(gain) // 2][0]:.3f}"
    report.row("Centre line against racing line, at worst", gain[0][0], detail, at_least=1)


def our_ticks_per_s(track: str, *options: Any) -> float:
    start = time.perf_counter()
    ticks = full_grid(track, 2, *options)["ticks"]
    return float(ticks / (time.perf_counter() - start))


def simulation(folder: Path, what: str, track: str, *options: Any) -> None:
    stk.ticks_per_s(folder, race_s=1)
    ours, theirs = report.medians_in_turn(
        partial(our_ticks_per_s, track, *options), partial(stk.ticks_per_s, folder)
    )
    detail = f"{ours:.0f} ticks a second, process start included, against {theirs:.0f}"
    report.row(f"16 AI {what} against SuperTuxKart", ours / theirs, detail, at_least=3)


def verify_s(replay: Path) -> float:
    start = time.perf_counter()
    run("kerbside-sim", "verify", replay)
    return time.perf_counter() - start


def verification(tracks: list[str], folder: Path) -> None:
    rates = []
    for track in tracks:
        raced = run_json("kerbside-sim", "race", "--track", track, "--record", folder / "lap")
        lap_s = raced["results"][0]["time_ms"] / 1000
        [seconds] = report.medians_in_turn(partial(verify_s, folder / "lap"), rounds=7)
        rates.append((lap_s / seconds, f"{seconds * 1000:.0f} ms for {lap_s:.1f} s at {track}"))
    report.row("Verifying a trial, times real time, at worst", *min(rates), at_least=300)


def restart_ms(track: str) -> float:
    return float(subprocess.check_output([BUILD / "unit" / "restart_load", track]))


def restart(tracks: list[str]) -> None:
    times_ms = report.medians_in_turn(*(partial(restart_ms, track) for track in tracks))
    worst_ms, track = max(zip(times_ms, tracks))
    detail = f"16 cars at {track}, up to the first snapshot to draw"
    report.row("Restart in ms, at worst", worst_ms, detail, at_most=100)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["XDG_DATA_HOME"] = scratch
        names = run_json("kerbside-sim", "list")
        simulation(folder, "cars", "bay")
        verification(names["tracks"], folder)
        restart(names["tracks"])
        tracks: dict[str, Any] = {name: name for name in names["tracks"]}
        for csv in sorted(SAMPLES.glob("circuits/*.csv")):
            tracks[csv.stem] = import_circuit(csv, folder)
        full_grids(tracks, names["cars"])
        top_laps(tracks, names["cars"], folder)
