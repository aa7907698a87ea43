#!/usr/bin/env python3
"""Sets each board's reference_ms to the expert AI's best time in any car that the board admits.

Run it after './run build', whenever the physics, a car, a track or the AI has changed.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]


def sim(*words: Any) -> Any:
    command = [ROOT / "build/bin/kerbside-sim", *words, "--source", ROOT, "--json"]
    return json.loads(subprocess.check_output([str(word) for word in command]))


def expert_ms(board: dict[str, Any], car: str) -> int:
    where = ["--track", board["track"], "--mode", board["mode"], "--laps", board["laps"]]
    race = sim("race", *where, "--car", car)
    result = race["results"][0]
    if race["board"] != board["board"] or not result["finished"]:
        raise SystemExit(f"the AI set no ranked time on {board['board']} in {car}")
    return int(result["time_ms"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", nargs="*", help="default: all of them")
    tracks = parser.parse_args().tracks
    boards = {board["board"]: board for board in sim("boards")["boards"]}
    for path in sorted(ROOT.glob("game/data/*boards/*.json")):
        text = path.read_text()
        board = boards["{track}/{mode}/{laps}".format(**json.loads(text))]
        if tracks and board["track"] not in tracks:
            continue
        time_ms, car = min((expert_ms(board, car), car) for car in board["cars"])
        time_ms = round(time_ms, -2)
        path.write_text(re.sub(r'("reference_ms": )\d+', rf"\g<1>{time_ms}", text))
        print(f"{board['board']:<20} {board['reference_ms']:>7} to {time_ms:>7} ms, in {car}")


if __name__ == "__main__":
    main()
