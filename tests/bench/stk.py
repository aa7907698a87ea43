"""SuperTuxKart, the peer of the driving and drawing benchmarks."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from bench.watched import watch

RACE = ["-R", "--track=hacienda", "--no-sound"]


@dataclass
class Profile:
    fps: float
    peak_mb: float
    load_s: float  # from the start of the process to the start of what it times


def profile(home: Path, *options: str) -> Profile:
    """Races with no network. The first run in a new `home` fills its caches, so discard it."""
    program = shutil.which("supertuxkart", path=f"{os.environ['PATH']}:/usr/games")
    if not program:
        raise SystemExit("supertuxkart is not installed; './run bench' installs it")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    watched = watch(
        ["unshare", "--map-root-user", "--net", "stdbuf", "-oL", program, *RACE, *options],
        env=environment | {"HOME": str(home)},
        cwd=home,
    )
    ended_s, found = watched.find(r"time ([\d.]+), Average FPS: *([\d.]+)")
    return Profile(float(found[2]), watched.peak_mb, ended_s - float(found[1]))


def ticks_per_s(home: Path, race_s: int = 30) -> float:
    """With 16 AI karts and no graphics, where each frame is one tick."""
    return profile(home, "--numkarts=16", f"--profile-time={race_s}", "--no-graphics").fps


def on_low_settings(home: Path, race_s: int = 3) -> Profile:
    """With 8 karts at 1280x720, on $DISPLAY."""
    low = ["--disable-dynamic-lights", "--disable-hd-textures", "--shadows=0"]
    return profile(home, "--numkarts=8", f"--profile-time={race_s}", "-w", "-s", "1280x720", *low)
