"""SuperTuxKart, the peer of the driving and drawing benchmarks."""

import os
import re
import shutil
import subprocess
from pathlib import Path

RACE = ["-R", "--track=hacienda", "--no-sound"]


def average_fps(home: Path, *options: str) -> float:
    """Races with no network. The first run in a new `home` fills its caches, so discard it."""
    program = shutil.which("supertuxkart", path=f"{os.environ['PATH']}:/usr/games")
    if not program:
        raise SystemExit("supertuxkart is not installed; './run bench' installs it")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    result = subprocess.run(
        ["unshare", "--map-root-user", "--net", program, *RACE, *options],
        env=environment | {"HOME": str(home)},
        cwd=home,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=300,
    )
    found = re.search(r"Average FPS: *([\d.]+)", result.stdout)
    if not found:
        raise SystemExit(f"supertuxkart gave no frame rate:\n{result.stdout[-2000:]}")
    return float(found[1])


def ticks_per_s(home: Path, race_s: int = 30) -> float:
    """With 16 AI karts and no graphics, where each frame is one tick."""
    return average_fps(home, "--numkarts=16", f"--profile-time={race_s}", "--no-graphics")


def frames_per_s(home: Path, race_s: int = 3) -> float:
    """With 8 karts at 1280x720 on low settings, on $DISPLAY."""
    low = ["--disable-dynamic-lights", "--disable-hd-textures", "--shadows=0"]
    return average_fps(
        home, "--numkarts=8", f"--profile-time={race_s}", "-w", "-s", "1280x720", *low
    )
