"""The race screen and what leads from it, in a real window with real key presses."""

import json
import shutil
import struct

import pytest

from support.game import RING, Replay, add_content, edit_json, settings_folder, write_json
from support.launcher import Launcher
from support.programs import ROOT, run

pytestmark = pytest.mark.usefixtures("display")

SAMPLE_SAVE = ROOT / "tests/data/career-format-1.save"

# A lap of a few seconds.
LOOP = RING | {
    "name": "Loop",
    "points": [{"at": [x, y, 0]} for x, y in [(0, 0), (36, 0), (36, 64), (-36, 64), (-36, 0)]],
}


@pytest.fixture
def few_frames():
    """For a test that sits through a lap, which takes as long however many frames it has."""
    write_json(settings_folder() / "config.json", {"frame_cap": 12})


def record(path, *options):
    run("kerbside-sim", "race", "--record", path, *options)
    return Replay.read(path)


def clock_ms(game):
    """The replay viewer's time, which is the only bare time on its screen."""
    [text] = [line for line in game.now["text"] if line[1:2] == ":" and len(line) == 8]
    return int(text[0]) * 60000 + round(float(text[2:]) * 1000)


def test_the_grid_names_the_players_own_keys_and_settings_apply_from_the_pause(tmp_path):
    add_content("tracks/loop", LOOP)
    keys = {"keys": {"nitro": "N"}}
    write_json(settings_folder() / "config.json", {"controls": keys, "gearbox": "manual"})
    with Launcher(tmp_path, "--track", "loop") as game:
        game.reaches("race")
        game.press("Escape")
        assert any("Nitro\nN\n" in text for text in texts(game))
        assert any("Gears" in text and "km/h" in text for text in texts(game))
        assert game.now["focus"] == "Resume" and "Nitro\nN\n" in game.text
        game.choose("Settings")
        game.select("Tabs", "Gameplay")
        game.focus("Units")
        game.press("Right", "Escape")
        game.choose("Resume")
        game.sees("mph")
        game.press("c", "Escape", "q")
        game.process.wait(timeout=60)
    assert json.loads((settings_folder() / "config.json").read_text())["camera"] == "bonnet"


def test_keys_that_fall_in_one_frame_act_in_their_order(tmp_path):
    write_json(settings_folder() / "config.json", {"frame_cap": 10})
    add_content("tracks/loop", LOOP)
    with Launcher(tmp_path, "--track", "loop") as game:
        game.reaches("race")
        game.act(3, "key", "--delay", 10, "Escape", "Return", "Escape")
        assert game.now["focus"] == "Resume"


def progress(game, row):
    """On Home. A row's count is drawn before its name."""
    game.sees("Your medals and missions")
    text = game.now["text"]
    return [words for words in text[: text.index(row)] if " of " in words][-1]


def texts(game):
    return ["\n".join(frame["text"]) for frame in game.history]


@pytest.mark.threads
def test_a_championship_is_scored_saved_resumed_and_ends_on_the_podium(tmp_path, few_frames):
    add_content("tracks/loop", LOOP)
    rounds = [{"track": "loop", "laps": 1}] * 2
    cup = {"name": "Mine", "rounds": rounds, "cars": 2, "points": [7, 3]}
    add_content("championships/mine", cup)
    saved = settings_folder() / "championship.json"
    with Launcher(tmp_path, "--screen", "championship", "--autopilot") as game:
        game.select("AI level", "Hard")
        game.choose("Mine")
        game.choose("Race round 1")
        game.sees("FINISH")
    season = json.loads(saved.read_text())
    assert season["version"] == 1 and sorted(season["rounds"][0]["points"]) == [3, 7]

    with Launcher(tmp_path, "--screen", "championship", "--autopilot") as game:
        game.choose("Race round 2")
        game.reaches("race")
        game.press("Escape", "q")
        game.widget("Race round 2")
    assert json.loads(saved.read_text()) == season

    write_json(saved, season | {"rounds": [{"positions": [1, 2], "points": [7, 3]}] * 2})
    earlier = {"version": 1, "trophies": [{"cup": "club_cup", "place": 2}]}
    write_json(settings_folder() / "trophies.json", earlier)
    with Launcher(tmp_path, "--screen", "championship") as game:
        game.sees("You are the champion")
        assert "14 points" in game.text and "6 points" in game.text
        game.choose("Choose another cup")
        game.sees("1st, hard")
        assert game.value("Club Cup") == "2nd, easy"
        assert game.widget(game.labels[0])["focused"]
        game.press("Escape")
        assert progress(game, "Cups") == "2 of 5"
    assert not saved.exists()


@pytest.mark.parametrize("held, kept", [(2, "2nd, hard"), (4, "1st, novice")])
def test_a_win_against_novices_replaces_no_podium_against_others(tmp_path, held, kept):
    add_content("tracks/loop", LOOP)
    cup = {"name": "Mine", "rounds": [{"track": "loop", "laps": 1}], "cars": 2, "points": [7, 3]}
    add_content("championships/mine", cup)
    saved, trophies = (settings_folder() / f"{name}.json" for name in ("championship", "trophies"))
    with Launcher(tmp_path, "--screen", "championship") as game:
        game.choose("Mine")
    edit_json(saved, rounds=[{"positions": [1, 2], "points": [7, 3]}])
    write_json(trophies, {"version": 1, "trophies": [{"cup": "mine", "place": held, "ai": "hard"}]})
    with Launcher(tmp_path, "--screen", "championship") as game:
        game.choose("Choose another cup")
        assert game.value("Mine") == kept
    assert json.loads(trophies.read_text())["trophies"][0].get("ai") != "novice"


def test_home_counts_medals_trophies_and_the_career(tmp_path):
    folder = settings_folder()
    (folder / "city").mkdir(parents=True)
    (folder / "city/career.save").write_text("damaged")
    shutil.copy(SAMPLE_SAVE, folder / "city/previous.save")
    shutil.copy(ROOT / "tests/data/player-1/trophies.json", folder / "trophies.json")
    (folder / "replays").mkdir()
    best = record(tmp_path / "best.replay", "--track", "bay")
    best.header["bot"] = False
    best.write(folder / "replays/best-bay.replay")
    with Launcher(tmp_path) as game:
        rows = [progress(game, row) for row in ("Circuits", "Karts", "Cups", "City story")]
        assert rows == ["1 of 12", "0 of 4", "2 of 4", "0 of 5"]
        assert "$61,250" in game.now["text"]
    assert (folder / "city/career.save").read_text() == "damaged"


def test_a_championship_from_a_later_version_is_named_and_never_overwritten(tmp_path):
    saved = write_json(settings_folder() / "championship.json", {"version": 2})
    with Launcher(tmp_path, "--screen", "championship") as game:
        game.sees("cannot go on")
        assert "has version 2" in game.text.replace("\n", " ") and saved.exists()
        game.choose("Set it aside")
        game.widget("AI level")
    [aside] = settings_folder().glob("championship.json.*")
    assert json.loads(aside.read_text()) == {"version": 2}


def test_the_viewer_pauses_seeks_and_follows_any_car_of_a_replay_with_its_own_track(tmp_path):
    track = write_json(tmp_path / "loop.json", LOOP)
    replay = record(tmp_path / "race.replay", "--track", track, "--cars", 3, "--laps", 2)
    with Launcher(tmp_path, "--replay", tmp_path / "race.replay") as game:
        game.sees("Driven by AI")
        game.press("Home", "space", "End")
        end_ms = replay.header["time_ms"] + 3000
        game.wait_until(lambda: abs(clock_ms(game) - end_ms) < 20, "the end")
        end_ms = clock_ms(game)
        game.press("Left", "Left", "Left", "Right")
        assert clock_ms(game) == pytest.approx(end_ms - 200, abs=1)
        game.press("Tab", "c", "Up")
        assert "Ada Apex  ·  " in game.text and "Overhead" in game.text and "2×" in game.text
        game.press("Home")
        assert clock_ms(game) == 0


def test_replays_from_the_first_simulation_play_from_their_poses_and_are_left_alone(tmp_path):
    add_content("tracks/loop", LOOP)
    folder = settings_folder() / "replays"
    folder.mkdir()
    old = record(tmp_path / "new.replay", "--track", "loop")
    old.header |= {"simulation_version": 1, "rules": "0" * 16, "bot": False}
    old.inputs = bytes(len(old.inputs))
    best = old.write(folder / f"best-loop-comet-{'0' * 16}-{old.header['car_hash']}.replay")
    before = old.write(folder / "last.replay").read_bytes()
    run("kerbside", "--headless", "--track", "loop")
    [kept] = folder.glob("kept-*.replay")
    assert best.read_bytes() == kept.read_bytes() == before

    with Launcher(tmp_path, "--screen", "replays") as game:
        game.widget("Last race, by AI")
        assert "Personal best" not in game.text
        game.choose("Former best")
        game.sees("recorded path")
        game.press("Home", "space", "End")
        game.wait_until(lambda: abs(clock_ms(game) - old.header["time_ms"]) < 20, "the finish")
        speed_kmh = 3.6 * struct.unpack("8f", old.poses[-32:])[7]
        shown = game.now["text"][game.now["text"].index("km/h") - 1]
        assert int(shown) == pytest.approx(speed_kmh, abs=5)


def test_a_personal_best_gives_splits_and_results_lead_to_its_replay(tmp_path, few_frames):
    add_content("tracks/loop", LOOP)
    folder = settings_folder() / "replays"
    folder.mkdir()
    best = record(tmp_path / "best.replay", "--track", "loop")
    splits_ms = [split_ms + 250 for split_ms in best.header["splits_ms"]]
    best.header |= {"bot": False, "splits_ms": splits_ms, "time_ms": splits_ms[-1]}
    path = folder / "best-loop-comet-{rules}-{car_hash}.replay".format(**best.header)
    before = best.write(path).read_bytes()
    with Launcher(tmp_path, "--track", "loop", "--autopilot") as game:
        game.choose("Keep replay")
        assert "−0.250" in game.text and "Driven by AI" in game.text
        assert any("Your record\n−0.250" in text for text in texts(game))
        game.choose("Watch replay")
        game.reaches("replay")
        game.press("Escape")
        game.choose("Race again")
        game.wait_until(lambda: not game.labels, "the grid")
    [kept] = folder.glob("kept-*.replay")
    assert Replay.read(kept).header["bot"] and path.read_bytes() == before


@pytest.mark.parametrize("content, message", [(None, "No such file"), (b"oops", "not a Kerbside")])
def test_a_replay_that_cannot_be_read_is_named(tmp_path, content, message):
    path = tmp_path / "bad.replay"
    if content:
        path.write_bytes(content)
    error = run("kerbside", "--replay", path, status=1).stderr
    assert "bad.replay" in error and message in error


def test_a_kart_cup_races_the_players_parts_and_leaves_the_championship_alone(tmp_path):
    choice = {"last_karts": True, "last_mode": "championship", "last_kart": "fish"}
    write_json(settings_folder() / "config.json", choice | {"frame_cap": 12})
    championship = write_json(settings_folder() / "championship.json", {"version": 2})
    with Launcher(tmp_path, "--screen", "championship") as game:
        game.choose("Four Winds")
        game.choose("Race round 1")
        game.sees("Fish tyres")
        assert any("Ability\nX\n" in text and "No item" in text for text in texts(game))
    assert "fish" in json.loads((settings_folder() / "kart_cup.json").read_text())["kart"]
    assert json.loads(championship.read_text()) == {"version": 2}
