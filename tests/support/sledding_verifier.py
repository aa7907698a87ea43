"""The verifier of Sledding, a made-up second game. A replay is JSON that says how it went.

support/sledding.py installs copies of this file, each with a description beside it.
"""

import hashlib
import json
import math
import os
import sys
import time
from typing import Any

POSE_INTERVAL_MS = 100


def misbehave(replay: dict[str, Any]) -> None:
    if "wait_for" in replay:
        with open(replay["wait_for"] + ".reached", "w") as marker:
            marker.write(str(os.getpid()))
        while not os.path.exists(replay["wait_for"]):
            time.sleep(0.01)
    fault = replay.get("fault")
    hoard = []
    while fault == "memory":
        hoard.append(b"x" * (1 << 20))
    while fault == "chatter":
        print("x" * (1 << 16))
    if fault == "crash":
        os.abort()
    if fault == "hang":
        time.sleep(600)
    if fault == "nonsense":
        print("<html>")
        sys.exit(0)


def ghost(board: dict[str, Any], time_ms: int) -> dict[str, Any]:
    """Follows the outline at a pace that swells and fades."""
    outline, poses = board["outline"], []
    count, phase = time_ms // POSE_INTERVAL_MS, time_ms % 7
    for index in range(count + 1):
        turn = index / max(count, 1) * math.tau
        along = (turn + 0.07 * (math.sin(5 * turn + phase) - math.sin(phase))) / math.tau
        point, share = divmod(along * len(outline), 1)
        a, b = outline[int(point) % len(outline)], outline[(int(point) + 1) % len(outline)]
        speed = board["length_m"] * 1000 / time_ms * (1 + 0.35 * math.cos(5 * turn + phase))
        place = [round(a[axis] + (b[axis] - a[axis]) * share, 2) for axis in (0, 1)]
        poses.append([*place, 0, 0, 0, 0, 1, round(speed, 2)])
    return dict(format="kerbside-ghost", version=1, interval_ms=POSE_INTERVAL_MS, poses=poses)


def refusal(reason: str) -> dict[str, Any]:
    return dict(valid=False, reason=reason, message=f"The sled says: {reason}.")


def verify(description: dict[str, Any], path: str, ghost_path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            replay = json.load(file)
    except ValueError:
        return refusal("damaged")
    misbehave(replay)
    boards = {(each["track"], each["rules"]): each for each in description["boards"]}
    cars = {(each["name"], each["hash"]) for each in description["cars"]}
    board = boards.get((replay["track"], replay["rules"]))
    if not board or (replay["car"], replay["car_hash"]) not in cars:
        return refusal("other_rules")
    if "invalid" in replay:
        return refusal(replay["invalid"])
    time_ms = replay["time_ms"]
    with open(ghost_path, "w") as output:
        json.dump(ghost(board, time_ms), output)
    splits = [time_ms * gate // 4 + (time_ms * gate) % 301 for gate in (1, 2, 3)] + [time_ms]
    inputs = hashlib.sha256(replay["inputs"].encode()).hexdigest()
    report = dict(valid=True, board=board["board"], mode="trial", laps=1, splits=splits)
    return {**report, "input_hash": inputs, **replay}


def main(arguments: list[str]) -> int:
    with open(arguments[0] + ".json") as file:
        description = json.load(file)
    if arguments[1] == "boards":
        print(json.dumps(description))
        return 0
    report = verify(description, arguments[2], arguments[arguments.index("--ghost") + 1])
    print(json.dumps(report))
    return 0 if report["valid"] else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv))
