"""The launcher's menus and settings, in a real window."""

import json
import subprocess

import pytest

from support.game import RING, SIZE_OPTION, add_content, settings_folder, write_json
from support.launcher import Launcher
from support.programs import run

pytestmark = pytest.mark.usefixtures("display")

TABS = ["Graphics", "Audio", "Controls", "Gameplay", "Accessibility", "Server"]


@pytest.fixture
def config():
    """With a bare little track behind the menus, which keeps their frames cheap."""
    add_content("tracks/ring", RING)
    return write_json(settings_folder() / "config.json", {"last_track": "ring"})


def stored(config):
    return json.loads(config.read_text())


@pytest.mark.threads
def test_a_new_player_is_on_the_grid_after_two_presses(tmp_path):
    with Launcher(tmp_path, "--telemetry", tmp_path / "car", "--screen", "home") as game:
        assert game.labels[:3] == ["Single Player", "Open City", "Multiplayer"]
        game.xdotool("key", "Return", "Return")
        game.reaches("race")
        game.wait_until((tmp_path / "car").read_text, "the car")
    assert stored(settings_folder() / "config.json")["config_name"] == "lowest"


def test_single_player_starts_what_was_chosen_and_remembers_it(tmp_path, config):
    with Launcher(tmp_path, "--screen", "single_player") as game:
        game.sees("This track has no ranked race")
        game.select("Tabs", "Race")
        game.choose("Car")
        game.select("Car", "Breeze Spyder")
        game.sees("$98,000")
        game.press("Return")
        assert game.now["focus"] == "Car"
        game.select("Laps", "5")
        game.focus("Rivals")
        game.press(*["Left"] * 5)
        game.select("AI level", "Easy")
        game.choose("Start")
        game.reaches("race")
        game.wait_until(lambda: {"/ 5", "of 3"} <= set(game.now["text"]), "the laps and places")
    assert stored(config) == {
        "last_track": "ring", "last_mode": "race", "last_car": "breeze", "last_laps": 5,
        "last_rivals": 2, "last_ai": "easy", "config_name": "lowest",
    }


def test_cups_start_at_novice_and_a_race_at_it_leaves_settings_that_a_rollback_reads(
    tmp_path, config
):
    with Launcher(tmp_path, "--screen", "single_player") as game:
        game.select("Tabs", "Race")
        assert game.value("AI level") == "Hard"
        game.select("AI level", "Novice")
        game.select("Tabs", "Championship")
        assert game.value("AI level") == "Novice"
        game.select("AI level", "Medium")
        game.choose("Choose a cup")
        game.choose("Club Cup")
    assert stored(settings_folder() / "championship.json")["ai"] == "medium"
    levels = [stored(config)[key] for key in ("last_ai", "last_novice", "last_cup_ai")]
    assert levels == ["easy", True, "medium"]

    write_json(config, {"last_mode": "championship", "last_track": "ring", "last_ai": "expert"})
    with Launcher(tmp_path, "--screen", "single_player") as game:
        assert game.value("AI level") == "Expert"


@pytest.mark.threads
def test_the_mouse_works_the_menus_and_the_game_says_what_is_ranked(tmp_path, config):
    with Launcher(tmp_path) as game:
        game.click("Single Player")
        game.click("Track", across=0.95)
        game.sees("Ranked: it counts for medals")
        game.sees("Gold")
        game.click("Laps", across=0.95)
        game.sees("Unranked: medals are for 1 lap.")
        game.click("Track", across=0.1)
        game.reaches("circuits")
        first = game.value("Track")
        game.click("Track", across=0.9)
        assert game.value("Track") != first
        game.click("Track", across=0.02)
        game.press("Escape", "Escape")
        assert game.now["screen"] == "home" and game.now["focus"] == "Single Player"
        game.press("Escape")
        game.choose("Quit")
        assert game.process.wait(timeout=60) == 0


@pytest.mark.threads
def test_loading_names_its_stages_and_settings_open_over_the_paused_race(tmp_path, config):
    with Launcher(tmp_path, "--screen", "single_player") as game:
        game.select("Tabs", "Championship")
        game.choose("Choose a cup")
        game.choose("Club Cup")
        game.press("Return")
        game.reaches("race")
        pages = [line["text"] for line in game.history if line["screen"] == "loading"]
        shares = [int(text[:-1]) for page in pages for text in page if text.endswith("%")]
        assert shares == sorted(shares) and "Rolling out the cars" in pages[-1]

        game.press("Escape")
        game.choose("Settings")
        game.select("Tabs", "Gameplay")
        game.select("Units", "Imperial")
        game.press("Escape")
        game.choose("Resume")
        game.sees("mph")


def test_changes_apply_at_once_and_keep_what_others_wrote(tmp_path, config):
    config.write_bytes(b'\xef\xbb\xbf{"last_track": "ring",\r\n"later": [1.5], "volume": 0.5}\r\n')
    with Launcher(tmp_path, "--screen", "settings") as game:
        run("kerbside", "account", "share", "on")
        game.select("Frame cap", "30 fps")
        game.press("Next")
        assert game.value("Volume") == "50%"
        game.press("Right", "Right")
        game.select("Tabs", "Controls")
        game.choose("Accelerate: Key")
        game.sees("Press a key.")
        game.press("space")
        game.sees("Space was for Handbrake")
        assert game.value("Accelerate: Key") == "Space"
        assert game.value("Handbrake, or jump: Key") == "\u2191"
        game.wait_until(lambda: "controls" in stored(config), "the save")

        edited = write_json(config.with_suffix(".new"), stored(config) | {"units": "imperial"})
        edited.replace(config)
        game.select("Tabs", "Gameplay")
        game.wait_until(lambda: game.value("Units") == "Imperial", "the edit")
        game.select("Tabs", "Graphics")
        width = game.widget("Tabs")["box"][2]
        game.select("Resolution", "960 \u00d7 540")
        game.wait_until(lambda: game.widget("Tabs")["box"][2] >= 2 * width, "the larger window")
    kept = {"later": [1.5], "share_scores": True, "units": "imperial"}
    assert (kept | {"volume": 0.6, "frame_cap": 30}).items() <= stored(config).items()


def test_a_pad_works_the_menus_binds_a_trigger_and_types(tmp_path, config):
    with Launcher(tmp_path, "--screen", "settings", pad=True) as game:
        game.press_pad("rightshoulder", "rightshoulder")
        game.sees("Virtual")
        game.move_pad("lefty 32767", "lefty 0")
        game.wait_until(lambda: game.now["focus"] == "Accelerate: Key", "the stick")
        game.press_pad("dpright", "dpright", "a")
        game.sees("pull a trigger")
        game.move_pad("lefttrigger 32767", "lefttrigger -32768")
        game.wait_until(lambda: "Brake: Pad" in game.labels, "the choice")
        assert (game.value("Accelerate: Pad"), game.value("Brake: Pad")) == ("LT", "RT")

        game.press_pad(*["rightshoulder"] * 3, "a")
        game.press_pad("a", "dpdown", "a", "a", "leftshoulder", "b")
        game.wait_until(lambda: "Server" in game.labels, "the field")
        assert game.value("Server") == "1q"
        game.press_pad("b")
        game.reaches("home")
        game.sees('"1q" is not an address')
    assert "server" not in stored(config)


def test_a_field_takes_other_layouts_dead_keys_and_pasting(tmp_path, config):
    subprocess.run(["setxkbmap", "de"], check=True)
    write_json(config, stored(config) | {"check_updates": False})
    with Launcher(tmp_path, "--screen", "settings") as game:
        game.press("Prior")
        game.focus("Server")
        game.xdotool("key", "z", "udiaeresis", "dead_acute", "e", "ssharp")
        game.wait_until(lambda: game.value("Server") == "z\u00fc\u00e9\u00df", "the letters")
        game.press("Left", "BackSpace", "ctrl+a", "ctrl+c")
        game.press("End", "ctrl+v")
        assert game.value("Server") == "z\u00fc\u00df" * 2
        game.press("Return")
        game.sees("The server stays as it was")
        assert game.value("Server") == ""


def test_no_text_is_cut_short_at_the_largest_size_in_the_narrowest_window(tmp_path, config):
    write_json(config, stored(config) | {"text_size": 1.4, "last_mode": "race"})
    with Launcher(tmp_path, "--size", "338x270") as game:
        game.choose("Single Player")
        for picker in "Track", "Car":
            game.choose(picker)
            game.press("Escape")
        game.press("Next", "Next")
        game.choose("Workshop")
        game.press("Down", "Down", "Down", "Escape", "Next", "Escape")
        game.choose("Multiplayer")
        game.press("Escape")
        game.choose("Settings")
        for tab in TABS:
            game.select("Tabs", tab)
        assert [text for line in game.history for text in line["text"] if "\u2026" in text] == []


@pytest.mark.parametrize(
    "text, cause",
    [('{"volume": 0.5,\n oops}', "line 2"), ('{\n\n "units": "cubits"}', "line 3: units is")],
)
def test_a_broken_file_is_set_aside_and_its_line_is_shown(tmp_path, config, text, cause):
    config.write_text(text)
    earlier = write_json(config.with_name("config.broken-1.json"), "earlier")
    transcript = tmp_path / "transcript"
    options = ["--screenshot", tmp_path / "home.png", "--transcript", transcript]
    run("kerbside", *SIZE_OPTION, "--screen", "home", *options)
    shown = json.loads(transcript.read_text().splitlines()[-1])["text"]
    assert any(cause in line and "set aside as config.broken-2.json" in line for line in shown)
    assert config.with_name("config.broken-2.json").read_text() == text
    assert json.loads(earlier.read_text()) == "earlier"


def test_a_later_versions_file_is_left_as_it_is(tmp_path, config):
    before = write_json(config, {"version": 2, "volume": {"master": 1}}).read_bytes()
    with Launcher(tmp_path, "--screen", "settings") as game:
        game.sees("version 2, from a newer Kerbside")
        game.press("Return")
        game.choose("Vsync")
        game.sees("This change lasts only until you quit")
        assert game.value("Vsync") == "Off"
    assert config.read_bytes() == before and not list(config.parent.glob("*broken*"))


def test_wrong_names_are_refused_with_the_right_ones():
    assert "home, single_player" in run("kerbside", "--screen", "hom", status=2).stderr
    assert "lowest" in run("kerbside", "--preset", "ultra", status=1).stderr
