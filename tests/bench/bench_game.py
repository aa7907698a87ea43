"""The game under software rendering: its frame rate, and how soon a saved file shows."""

import os
import tempfile
import time
from pathlib import Path

from bench import report
from support.display import xvfb
from support.game import Window, copy_source
from support.programs import run_json

SAVED = {
    "car": "cardata/comet.json",
    "track": "game/data/tracks/bay.json",
    "model": "game/data/models/coupe.json",
    "effect": "game/data/effects/fireworks.json",
    "texture": "game/data/textures/banner.json",
    "shader": "game/data/shaders/model.glsl",
}


def seconds_to_show(game: Window, path: Path) -> float:
    """From the save to the second frame after the reload, by which time the first is on screen."""
    text = path.read_text()
    # A new constant each time, so that the driver's shader cache cannot help.
    changed = text.replace("shown + veil, 1.0", f"shown + veil + {time.time() % 1 / 999:.9f}, 1.0")
    start = time.perf_counter()
    game.reload_after(lambda: path.write_text(changed + "\n"))
    game.wait_frames(2)
    seconds = time.perf_counter() - start
    game.reload_after(lambda: path.write_text(text))
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, xvfb(1280, 720) as display:
        folder = Path(scratch)
        os.environ.update(DISPLAY=display, XDG_DATA_HOME=scratch, SDL_AUDIODRIVER="dummy")
        race = ["--mode", "race", "--cars", 8, "--size", "1280x720"]
        run_json("kerbside", *race, "--benchmark", 2)  # fills the driver's shader cache
        frames = run_json("kerbside", *race, "--benchmark", 20)
        detail = "p99 {frame_ms_p99:.0f} ms; {load_ms:.0f} ms to the grid".format(**frames)
        report.row("Frames a second, 8 cars at 1280x720", frames["fps"], detail)

        source = copy_source(folder / "source")
        with Window(folder, *race, "--dev", "--autopilot", "--source", source) as game:
            for kind, name in SAVED.items():
                [seconds] = report.medians_in_turn(lambda: seconds_to_show(game, source / name))
                report.row(f"Seconds until a saved {kind} shows", seconds, "", at_most=1)
