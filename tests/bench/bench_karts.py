"""Whether AI karts finish, take every branch and win evenly, and how fast their races run."""

import os
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from bench import report
from bench.bench_driving import LEVELS, simulation
from support.laps import full_grid
from support.programs import run_json

KART = ["--mode", "kart"]


def full_grids(tracks: list[str]) -> None:
    races = [
        full_grid(track, 3, *KART, "--seed", seed, "--ai", LEVELS[seed % 4])
        for track in tracks
        for seed in range(10)
    ]
    results = [result for race in races for result in race["results"]]
    finished = sum(result["finished"] for result in results)
    detail = f"{finished} of {len(results)}: {len(tracks)} tracks on ten seeds"
    report.row("16 karts, 3 laps: share that finish", finished / len(results), detail, at_least=1)
    forced = sum(result["forced_respawns"] for result in results)
    unforced, laps = sum(result["respawns"] for result in results) - forced, 3 * len(results)
    detail = f"{unforced} in {laps}, and {forced} after an attack or a hazard"
    report.row("Unforced respawns in 10 laps", 10 * unforced / laps, detail, at_most=1)
    taken: Counter[str] = Counter()
    for race in races:
        for branch, count in enumerate(race["branches_taken"], 1):
            taken[f"{race['track']} {branch}"] += count
    (most, most_count), *_, (least, count) = taken.most_common()
    detail = f"{least}; the most is {most_count}, {most}; of {laps // len(tracks)} laps"
    report.row("Times that the least used branch is taken", count, detail, at_least=1)


def winner(track: str, character: str, seed: int) -> Any:
    """Of eight experts, one of each character, with the grid and the parts drawn by the seed."""
    options = ["--track", track, "--car", character, "--seed", seed, "--ai", "expert"]
    results = run_json("kerbside-sim", "race", *KART, "--cars", 8, *options)["results"]
    return next(result["car"] for result in results if result["position"] == 1)


def balance(tracks: list[str], characters: list[str], seeds: range = range(200)) -> None:
    wins = Counter(
        winner(tracks[seed % len(tracks)], characters[seed // len(tracks) % len(characters)], seed)
        for seed in seeds
    )
    detail = ", ".join(f"{name} {count}" for name, count in wins.most_common())
    share = 100 * max(wins.values()) / len(seeds)
    report.row(f"Most wins of {len(seeds)} mixed races, in %", share, detail, at_most=22)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        names = run_json("kerbside-sim", "list")
        simulation(Path(scratch), "karts", "garden", *KART)
        full_grids(names["kart_tracks"])
        balance(names["kart_tracks"], names["characters"])
