"""The game in a real window, with real key presses."""

import json
import math
import struct
import time

import pytest
from PIL import Image, ImageFilter, ImageStat

from support.game import (
    RING, SIZE_OPTION, WINDOW, Replay, Window, add_content, edit_json, screenshot,
    settings_folder, share_changed, share_magenta, share_near, write_json,
)
from support.programs import run, run_json

pytestmark = pytest.mark.usefixtures("display")

MAGENTA = "#ff00ff"
ERROR_EDGE = (0xF0, 0x44, 0x3A)


def keys_round_a_circle(car):
    """Anticlockwise about the origin, and slowly enough for a busy machine to steer in time."""
    x, y, _ = car["position"]
    wanted_rad = math.atan2(y, x) + math.pi / 2 + 0.1 - 0.05 * car["offset_m"]
    turn_rad = math.remainder(wanted_rad - car["heading_rad"], math.tau)
    return {"Up": car["speed_mps"] < 15, "Left": turn_rad > 0, "Right": turn_rad < -0.4}


def test_a_lap_is_driven_with_the_keyboard_and_its_replay_verifies(tmp_path):
    angles_rad = [math.tau * i / 12 for i in range(12)]
    points = [{"at": [34 * math.cos(angle), 34 * math.sin(angle), 0]} for angle in angles_rad]
    add_content("tracks/ring", RING | {"points": points})
    write_json(settings_folder() / "config.json", {"frame_cap": 30})
    with Window(tmp_path, "--track", "ring", "--quit-after-race") as game:
        held, gates, progressed_ms = {}, 0, 0
        while game.process.poll() is None and not (car := game.car)["finished"]:
            assert car["time_ms"] < 120000
            for key, down in keys_round_a_circle(car).items():
                if down != held.get(key):
                    game.xdotool("keydown" if down else "keyup", key)
                    held[key] = down
            lost = car["time_ms"] > progressed_ms + 15000
            if lost:
                game.xdotool("key", "r")
            if lost or car["gates"] > gates:
                gates, progressed_ms = car["gates"], car["time_ms"]
            time.sleep(0.02)
        game.xdotool("keyup", "Up", "keyup", "Left", "keyup", "Right")
        game.process.wait(timeout=60)
    assert "Not posted: this race is unranked" in game.log
    path = settings_folder() / "replays/last.replay"
    inputs = set(struct.iter_unpack("bBBB", Replay.read(path).inputs))
    assert {(0, 255, 0, 0), (127, 255, 0, 0)} <= inputs
    report = run_json("kerbside-sim", "verify", path)
    assert report["valid"] and not report["bot"]
    [best] = settings_folder().glob("replays/best-ring-comet-*.replay")
    assert best.read_bytes() == path.read_bytes()


@pytest.mark.threads
def test_keys_pause_restart_show_the_overlay_and_use_checkpoints(tmp_path):
    with Window(tmp_path, "--dev", "--autopilot", "--cars", 16, "--threads", 3) as game:
        game.wait_until(lambda: game.car["speed_mps"] > 3, "the start")
        paused = game.pause()
        for key in "F3", "F4":
            before = game.picture()
            assert share_changed(before, game.picture()) < 0.02
            game.xdotool("key", key)
            game.wait_until(lambda: share_changed(before, game.picture()) > 0.02, key)
        assert game.car == paused

        game.xdotool("key", "F5")
        game.wait_until(lambda: "checkpoint saved" in game.log, "the checkpoint")
        frames = len(game.frames)
        game.xdotool("key", "Escape", "key", "Return")
        game.wait_until(lambda: '"time_ms": -' in "".join(game.frames[frames:]), "the restart")
        game.xdotool("key", "Escape", "key", "F9")
        game.wait_until(lambda: game.car == paused, "the checkpoint's return")
        game.xdotool("key", "q")
        game.process.wait(timeout=60)


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


SAVES = {
    "car": ("cardata/comet.json", '"#f0443a"', f'"{MAGENTA}"'),
    "track": ("game/data/parts/bay_place.json", '"#3f7fd6"', f'"{MAGENTA}"'),
    "model": ("game/data/models/gantry.json", '"#232a4d"', f'"{MAGENTA}"'),
    "texture": ("game/data/textures/grain.json", '"#ffffff"', f'"{MAGENTA}"'),
    "effect": (
        "game/data/effects/engine.json",
        '"sounds"',
        # They must outlive a frame, which on a slow machine is a tenth of a second.
        '"particles": [{"rate_per_s": 500, "size_m": 2, "life_s": 0.4, "offset": [0, 0, 2], '
        f'"colors": ["{MAGENTA}"]}}], "sounds"',
    ),
    "shader": ("game/data/shaders/model.glsl", "shown + veil, 1.0", "1.0, 0.0, 1.0, 1.0"),
}


@pytest.mark.threads
def test_every_kind_of_saved_file_shows_in_the_running_game(tmp_path, source_copy):
    with Window(tmp_path, "--dev", "--source", source_copy) as game:
        for kind, (name, old, new) in SAVES.items():
            path = source_copy / name
            original = path.read_text()
            assert share_magenta(game.picture()) < 0.001, kind
            game.reload_after(lambda: replace_in(path, old, new))
            game.wait_until(lambda: share_magenta(game.picture()) > 0.005, f"the new {kind}")
            game.reload_after(lambda: path.write_text(original))


def shows_an_error(game):
    """The red edge of the message box, which is left of the middle."""
    return share_near(game.picture().crop((106, 58, 112, 68)), ERROR_EDGE, 4) > 0.2


@pytest.mark.parametrize(
    "name, old, new, message",
    [
        ("cardata/comet.json", '"hp": 420', '"hp": "lots"', 'comet.json: hp is "lots"'),
        ("game/data/shaders/quads.glsl", "out vec4 pixel", "out vec5 pixel", "quads.glsl: line"),
    ],
)
def test_a_broken_file_shows_its_error_and_the_last_good_version_stays(
    tmp_path, source_copy, name, old, new, message
):
    add_content("tracks/ring", RING)
    edit_json(source_copy / "cardata/comet.json", material={"MainColor": MAGENTA})
    with Window(tmp_path, "--dev", "--source", source_copy, "--track", "ring") as game:
        assert not shows_an_error(game)
        replace_in(source_copy / name, old, new)
        game.wait_until(lambda: message in game.log, "the error")
        assert shows_an_error(game) and share_magenta(game.picture()) > 0.005
        game.reload_after(lambda: replace_in(source_copy / name, new, old))
        assert not shows_an_error(game)


def test_a_car_keeps_its_place_and_speed_when_its_track_is_reloaded(tmp_path):
    track = add_content("tracks/ring", RING)
    with Window(tmp_path, "--dev", "--autopilot", "--track", "ring", "--laps", 9) as game:
        game.wait_until(lambda: game.car["speed_mps"] > 12, "some speed")
        before = game.pause()
        lifted = [{"at": [*point["at"][:2], 30]} for point in RING["points"]]
        game.reload_after(lambda: edit_json(track, points=lifted))
        game.wait_frames(2)
        assert game.car["position"][2] == pytest.approx(before["position"][2] + 30, abs=0.05)
        assert game.car | {"position": 0} == pytest.approx(before | {"position": 0}, abs=0.02)


def test_a_screenshot_repeats_whatever_the_threads_and_shows_the_race(tmp_path):
    options = ["--autopilot", "--cars", 8, "--at", 9]
    one = screenshot(tmp_path / "one.png", *options, "--threads", 1)
    assert share_changed(one, screenshot(tmp_path / "two.png", *options, "--threads", 4)) == 0
    assert len(one.getcolors(1 << 20)) > 2000


def test_the_benchmark_reports_its_figures():
    report = run_json("kerbside", *SIZE_OPTION, "--benchmark", 1)
    assert report["load_ms"] > 0 and report["frame_ms_p99"] >= 1000 / report["fps"] * 0.5 > 0


def test_settings_keep_unknown_keys_and_a_broken_file_is_never_overwritten(tmp_path):
    config = write_json(settings_folder() / "config.json", {"resolution": "320:200", "later": 0.1})
    run("kerbside", "account", "share", "on")
    assert json.loads(config.read_text()) == {
        "resolution": "320:200", "later": 0.1, "share_scores": True
    }
    run("kerbside", "--screenshot", tmp_path / "sized.png")
    assert (tmp_path / "sized.png").read_bytes()[16:24] == struct.pack(">II", 320, 200)

    write_json(config, {"volume": "loud", "resolution": None})
    assert 'volume is "loud"' in run("kerbside", "account", "share", "on", status=1).stderr
    assert 'volume is "loud"' in run("kerbside", "--headless").stdout
    edit_json(config, volume=None)
    run("kerbside", "account", "share", "on")

    config.write_text('{"share_scores": true,\n oops}')
    assert "config.json: line 2" in run("kerbside", "account", "share", "off", status=1).stderr
    result = run("kerbside", *SIZE_OPTION, "--screenshot", tmp_path / "default.png")
    assert "using the default settings" in result.stderr and "oops" in config.read_text()


def test_fullscreen_draws_the_world_at_the_resolution(tmp_path):
    def sharpness(resolution):
        settings = {"fullscreen": True, "resolution": resolution}
        write_json(settings_folder() / "config.json", settings)
        run("kerbside", "--screenshot", tmp_path / "full.png")
        picture = Image.open(tmp_path / "full.png").convert("L")
        assert picture.size == WINDOW
        world = picture.crop((130, 90, 350, 240))
        return ImageStat.Stat(world.filter(ImageFilter.FIND_EDGES).crop((1, 1, 219, 149))).rms[0]

    assert 0 < sharpness("240:160") < 0.7 * sharpness("auto")


def test_with_no_display_the_error_points_to_headless(monkeypatch):
    monkeypatch.delenv("DISPLAY")
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    assert "--headless needs none" in run("kerbside", status=1).stderr
