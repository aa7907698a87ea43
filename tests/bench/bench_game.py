"""The game under software rendering beside SuperTuxKart, and how soon a saved file shows."""

import json
import os
import statistics
import tempfile
import time
from pathlib import Path

from bench import report, stk
from bench.watched import watch
from support.display import xvfb
from support.game import Window, copy_source
from support.programs import BIN, ROOT

PICTURE = ["--size", "1280x720", "--preset", "lowest"]
ROUNDS, RACE_S, SURVEY_S = 3, 20, 12

Figures = dict[str, float]

SAVED = {
    "car": "cardata/comet.json",
    "track": "game/data/tracks/bay.json",
    "model": "game/data/models/comet.json",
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


def tracks_in(folder: str) -> list[str]:
    """Street races are left to the city's bench."""
    paths = (ROOT / "game/data" / folder).glob("*.json")
    return sorted(path.stem for path in paths if '"town"' not in path.read_text())


def race_on(track: str, seconds: float, cars: int = 8) -> Figures:
    mode = "kart" if track in tracks_in("kart_tracks") else "race"
    race = ["--mode", mode, "--track", track, "--cars", cars]
    watched = watch([BIN / "kerbside", *race, *PICTURE, "--benchmark", seconds, "--json"])
    printed_s, found = watched.find(r"^{.*}")
    figures: Figures = json.loads(found[0])
    # By our clock, as the peer's is, so that it counts the loading of libraries too.
    return figures | {"peak_mb": watched.peak_mb, "load_s": printed_s - figures["seconds"]}


def medians(runs: list[Figures]) -> Figures:
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def report_beside(track: str, ours: Figures, peer: Figures) -> None:
    detail = f"{ours['fps']:.1f} against {peer['fps']:.1f}"
    report.row(f"{track}: frames a second", ours["fps"] / peer["fps"], detail, at_least=1.5)
    p99_ms, median_ms = ours["frame_ms_p99"], ours["frame_ms_median"]
    detail = f"{p99_ms:.1f} ms and {median_ms:.1f} ms"
    report.row(f"{track}: p99 frame time over the median", p99_ms / median_ms, detail, at_most=2)
    detail = f"{ours['peak_mb']:.0f} MB against {peer['peak_mb']:.0f}"
    report.row(f"{track}: peak memory", ours["peak_mb"] / peer["peak_mb"], detail, at_most=0.6)
    detail = f"{ours['load_s']:.2f} s against {peer['load_s']:.2f}"
    report.row(f"{track}: start to grid", ours["load_s"] / peer["load_s"], detail, at_most=0.25)


def slowest_of(tracks: list[str]) -> str:
    survey = {track: race_on(track, SURVEY_S)["fps"] for track in tracks}
    for track, fps in survey.items():
        report.row(f"Frames a second on {track}, one short run", fps, "")
    return min(tracks, key=lambda track: survey[track])


def compare_with_peer(home: Path) -> None:
    # Both fill the driver's shader cache.
    race_on("bay", 2)
    stk.on_low_settings(home, 1)
    kart_track = slowest_of(tracks_in("kart_tracks"))
    tracks = [*sorted({"bay", slowest_of(tracks_in("tracks"))}), kart_track]
    peer_runs = []
    runs: dict[str, list[Figures]] = {track: [] for track in tracks}
    for _ in range(ROUNDS):
        peer_runs.append(vars(stk.on_low_settings(home)))
        for track in tracks:
            runs[track].append(race_on(track, RACE_S))
    for track in tracks:
        report_beside(track, medians(runs[track]), medians(peer_runs))
    full_grid = race_on(kart_track, RACE_S, 16)
    report.row(f"Frames a second on {kart_track} with 16 karts", full_grid["fps"], "")


def time_saved_files(folder: Path) -> None:
    source = copy_source(folder / "source")
    race = ["--cars", 8, *PICTURE, "--dev", "--autopilot", "--source", source]
    with Window(folder, *race) as game:
        for kind, name in SAVED.items():
            [seconds] = report.medians_in_turn(lambda: seconds_to_show(game, source / name))
            report.row(f"Seconds until a saved {kind} shows", seconds, "", at_most=1)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, xvfb(1280, 720) as display:
        os.environ.update(DISPLAY=display, XDG_DATA_HOME=scratch, SDL_AUDIODRIVER="dummy")
        compare_with_peer(Path(scratch))
        time_saved_files(Path(scratch))
