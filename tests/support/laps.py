"""The AI's laps, as the driving tests and the benchmark both measure them."""

from pathlib import Path
from typing import Any, NamedTuple

from support.game import write_json
from support.programs import run_json


class FlyingLap(NamedTuple):
    ideal_ms: int
    line_ms: int
    centre_ms: int


def flying_lap(track: Any, car: str, folder: Path) -> FlyingLap:
    """The expert's second lap, with an empty bottle, since the ideal has no nitro either."""
    plain = write_json(folder / f"plain_{car}.json", {"extends": car, "nitro": 0})
    options = ["race", "--track", track, "--car", plain, "--laps", 2]
    [line] = run_json("kerbside-sim", *options)["results"]
    [centre] = run_json("kerbside-sim", *options, "--centre-line")["results"]
    return FlyingLap(line["ideal_lap_ms"], line["best_lap_ms"], centre["best_lap_ms"])


def full_grid(track: Any, laps: int, *options: Any) -> Any:
    race = ["race", "--track", track, "--cars", 16, "--laps", laps]
    return run_json("kerbside-sim", *race, *options)


def import_circuit(csv: Path, folder: Path) -> Path:
    track = folder / f"{csv.stem.lower()}.json"
    run_json("kerbside-sim", "import-track", csv, "-o", track)
    return track
