"""A career in a real window: its shops, its races and its saves."""

import hashlib
import json
import signal
import subprocess

import pytest

from support.game import settings_folder, share_near
from support.launcher import Launcher
from support.programs import BUILD

AMBER = (0xFF, 0xB4, 0x2E)
QUIET = ["--mode", "city", "--preset", "lowest", "--traffic", 0, "--pedestrians", 0]

pytestmark = pytest.mark.usefixtures("display")


def save_path(name="career.save"):
    return settings_folder() / "city" / name


def saved(name="career.save"):
    path = save_path(name)
    return json.loads(path.read_text().split("\n")[1])["career"] if path.exists() else {}


def stage(where, money, name="career.save"):
    save_path().parent.mkdir(parents=True, exist_ok=True)
    command = [BUILD / "unit/staged_save", where, str(money)]
    save_path(name).write_bytes(subprocess.check_output(command))


def put_in_mission(**story):
    body = json.dumps(json.loads(save_path().read_text().split("\n")[1]) | {"story": story})
    digest = hashlib.sha256(f"1\n{body}".encode()).hexdigest()
    save_path().write_text(f"kerbside-save 1 {digest}\n{body}")


def go_in(game, offer, screen):
    game.sees(offer)
    game.xdotool("key", "e")
    game.reaches(screen)


@pytest.mark.threads
def test_what_was_bought_survives_a_kill(tmp_path):
    stage("workshop", 5000)
    game = Launcher(tmp_path, *QUIET)
    try:
        go_in(game, "Workshop", "repairs")
        game.select("Body", "Tangerine")
        game.choose("Repaint")
        game.choose("Wrench")
        game.reaches("wrench")
        game.click("Street wing")
        game.wait_until(lambda: saved()["money"] == 2050, "the save")
    finally:
        game.process.kill()
    assert game.process.wait() == -signal.SIGKILL

    with Launcher(tmp_path, *QUIET) as game:
        game.sees("$2,050")
        go_in(game, "Workshop", "repairs")
        game.choose("Wrench")
        assert game.value("Street wing") == "fitted"


def test_a_damaged_save_falls_back_and_a_new_game_keeps_the_old_one(tmp_path):
    stage("home", 7777, "previous.save")
    save_path().write_text("kerbside-save 1 cut sh")
    with Launcher(tmp_path, *QUIET) as game:
        game.sees("kept as damaged-1.save")
        go_in(game, "Home", "garage")
        game.sees("$7,777")
        game.choose("Sleep")
        game.sees("You slept until 21:00")
        go_in(game, "Home", "garage")
        game.choose("New game")
        game.choose("Start again")
        game.sees("$2,500")
    assert saved()["money"] == 2500 and saved("old-game-1.save")["money"] == 7777
    assert save_path("damaged-1.save").read_text() == "kerbside-save 1 cut sh"


def test_a_notice_leaves_the_money_in_sight(tmp_path):
    def money_shown():
        return share_near(game.picture().crop((400, 0, 480, 30)), AMBER)

    stage("school", 88888)
    with Launcher(tmp_path, *QUIET) as game:
        game.sees("$88,888")
        before = money_shown()
        game.press("t")
        game.sees("Get out of the car to call a taxi")
        assert before > 0.01 and money_shown() > 0.8 * before


def test_home_has_the_outfits(tmp_path):
    stage("home", 7777)
    with Launcher(tmp_path, *QUIET) as game:
        go_in(game, "Home", "garage")
        game.choose("Outfits")
        game.reaches("wardrobe")
        game.sees("$7,777")
        assert "Wearing" in [widget["value"] for widget in game.now["widgets"]]


def test_a_guest_at_the_outfitter_is_shown_no_money(tmp_path):
    with Launcher(tmp_path, *QUIET, "--place", "outfitter") as game:
        game.sees("Map")
        game.xdotool("key", "e")
        game.reaches("wardrobe")
        assert "$" not in game.text


def test_a_pad_buys_a_car(tmp_path):
    stage("dealer", 30000)
    with Launcher(tmp_path, *QUIET, pad=True) as game:
        go_in(game, "Buy and sell cars", "dealer")
        game.press_pad("dpdown", "dpdown", "a")
        game.sees("leaves you $2,000")
        game.press_pad("dpright", "a")
        game.sees("on the forecourt")
    assert [car["record"]["car"] for car in saved()["cars"]] == ["button", "fare"]


def test_the_stake_is_saved_at_the_countdown_and_a_ranked_attempt_comes_back(tmp_path):
    stage("harbour_sprint", 250)
    with Launcher(tmp_path, *QUIET) as game:
        go_in(game, "Harbour Sprint", "race_start")
        game.choose("Ranked attempt")
        game.reaches("race")
        game.press("Escape")
        game.choose("Quit")
        go_in(game, "Harbour Sprint", "race_start")
        game.choose("Race for money")
        go_in(game, "Rivals on the grid", "bidding")
        game.sees("your turn")
        game.choose("Match")
        game.wait_until(lambda: saved().get("forfeit") == 250, "the stake to be saved")
        game.press("Escape")
        game.choose("Give up the race")
        game.sees("You gave up")
    assert "money" not in saved()


def test_a_mission_s_lost_race_shows_its_result_and_then_offers_another_try(tmp_path):
    stage("harbour_sprint", 250)
    put_in_mission(mission="pocket_money", stage="race", checkpoint="race")
    with Launcher(tmp_path, *QUIET) as game:
        go_in(game, "E Harbour Sprint", "race_start")
        game.choose("Race for money")
        go_in(game, "Rivals on the grid", "bidding")
        game.sees("your turn")
        game.choose("Match")
        game.reaches("city")
        game.press("Escape")
        game.choose("Give up the race")
        game.reaches("race_result")
        assert "will wait for you" not in game.text
        game.choose("Drive on")
        game.sees("Try again")
        game.press("e")
        game.sees("Stop at the start of the Harbour Sprint")


@pytest.mark.long
def test_a_kill_after_nothing_but_driving_loses_under_a_minute(tmp_path):
    stage("school", 100)
    start = saved()
    game = Launcher(tmp_path, *QUIET)
    try:
        game.sees("$100")
        game.xdotool("keydown", "Up")
        game.wait_until(lambda: saved()["pose"] != start["pose"], "a save on the move")
        game.wait_until(lambda: saved()["day_ticks"] > start["day_ticks"] + 1200, "another")
    finally:
        game.xdotool("keyup", "Up")
        game.process.kill()
    game.process.wait()
    assert saved()["day_ticks"] - saved("previous.save")["day_ticks"] <= 30 * 120
    with Launcher(tmp_path, *QUIET) as game:
        game.sees("$100")
        assert "damaged" not in game.text
