"""The city in a real window: its keys, its maps and its options."""

import json
import math
import shutil

import pytest

from support.game import Window, edit_json, settings_folder, share_near
from support.launcher import Launcher
from support.programs import run, run_json

GOAL_PINK = (0xFF, 0x6F, 0xB8)
QUIET = ["--mode", "city", "--preset", "lowest", "--traffic", 0, "--pedestrians", 0]


def latest(telemetry):
    return json.loads(telemetry.read_text().split("\n")[-2])


def test_a_headless_city_is_the_same_each_time_and_leaves_no_save():
    first, again = (run_json("kerbside", "--mode", "city", "--headless", "--at", 8) for _ in "12")
    start = run_json("kerbside", "--mode", "city", "--headless", "--at", 0.1)
    assert first == again and first["ticks"] == 8 * 120
    assert math.dist(first["position"], start["position"]) > 15
    assert not settings_folder().exists()


@pytest.mark.parametrize(
    "options, status, words",
    [
        (["--mode", "town"], 2, "expected trial, race, kart or city"),
        (["--hour", 3], 2, "are for --mode city"),
        (["--mode", "city", "--laps", 2], 2, "not for the city"),
        (["--mode", "city", "--hour", 25], 2, "from 0 to 24"),
        (["--mode", "city", "--headless", "--place", "moon"], 1, "lighthouse"),
        (["--mode", "city", "--headless", "--car", "commet"], 1, "comet"),
    ],
)
def test_options_that_do_not_fit_the_city_are_named(options, status, words):
    assert words in run("kerbside", *options, status=status).stderr


@pytest.mark.threads
@pytest.mark.usefixtures("display")
def test_the_keys_drive_get_out_and_in_and_walk(tmp_path):
    with Window(tmp_path, *QUIET, "--car", "pip", "--place", "school") as game:
        game.wait_until(lambda: game.car["driving"], "the driver's seat")
        start = game.car["position"]
        game.xdotool("keydown", "Up")
        game.wait_until(lambda: math.dist(game.car["position"], start) > 3, "the car to move")
        game.xdotool("keyup", "Up", "keydown", "space")
        game.wait_until(lambda: game.car["speed_mps"] < 0.3, "the car to stop")
        game.xdotool("keyup", "space")
        for driving in False, True, False:
            game.xdotool("key", "f")
            game.wait_until(lambda: game.car["driving"] == driving, "the door")
            door_shut_ms = game.car["time_ms"] + 2000
            game.wait_until(lambda: game.car["time_ms"] > door_shut_ms, "the door to shut")
        beside_the_car = game.car["position"]
        game.xdotool("keydown", "Up")
        game.wait_until(lambda: math.dist(game.car["position"], beside_the_car) > 2, "walking")
        game.xdotool("keyup", "Up")
        assert not game.car["in_car"]


@pytest.mark.usefixtures("display")
def test_a_waypoint_from_the_map_gets_an_arrow_and_the_autopilot_heads_for_it(tmp_path):
    telemetry = tmp_path / "telemetry"

    def now():
        return latest(telemetry)

    def at_the_police_station():
        """It is then named over the list of places, as well as in it."""
        return game.text.count("Police") == 2

    with Launcher(tmp_path, *QUIET, "--car", "pip", "--telemetry", telemetry) as game:
        game.sees("Get out")
        without_arrow = share_near(game.picture(), GOAL_PINK, 8)
        game.press("m")
        game.sees("Set a waypoint")
        while not at_the_police_station():
            game.press("Next")
        game.press("Return")
        game.sees("The arrow leads to")
        stopped_at_ms = now()["time_ms"]
        game.press("F12", "F12")
        assert now()["time_ms"] == stopped_at_ms and "goal" in now()

        game.press("m", "g")
        game.sees("Driven by AI.")
        assert share_near(game.picture(), GOAL_PINK, 8) > without_arrow + 0.0005
        game.wait_until(lambda: now()["speed_mps"] > 4, "the autopilot to set off")
        game.press("Down")
        game.wait_until(lambda: "Driven by AI." not in game.text, "the car to be handed back")

        game.press("m")
        while not at_the_police_station():
            game.press("Prior")
        game.sees("Clear the waypoint")
        game.press("Return")
        game.wait_until(lambda: "goal" not in now(), "the waypoint to go")

        # Out at sea, far from the road that gets the waypoint.
        game.act(1, "mousemove", 90, 225, "click", 1)
        game.sees("Clear the waypoint")


@pytest.mark.usefixtures("display")
def test_beside_the_first_car_both_its_door_and_home_are_offered(tmp_path):
    with Launcher(tmp_path, *QUIET) as game:
        game.sees("Home: garage and bed")
        game.press("g")
        game.xdotool("keydown", "Up")
        game.wait_until(lambda: "Get in" in game.now["text"], "the car's door")
        game.xdotool("keyup", "Up")
        assert "Home: garage and bed" in game.text
        game.press("f")
        game.sees("Follow the arrow")
        assert "Driven by AI." not in game.text


def head_for_the_police_station(game):
    game.sees("Walk")
    game.press("m")
    game.wait_until(
        lambda: game.text.count("Police") == 2 or game.press("Next"), "the police station"
    )
    game.press("Return", "m")


@pytest.mark.usefixtures("display")
def test_far_from_the_goal_on_foot_a_taxi_is_suggested_until_one_is_called(tmp_path):
    with Launcher(tmp_path, *QUIET, "--place", "marina") as game:
        head_for_the_police_station(game)
        game.sees("A long walk?")
        game.press("t")
        game.wait_until(lambda: "A long walk?" not in game.text, "the suggestion to go")


@pytest.mark.long
@pytest.mark.usefixtures("display")
def test_a_long_taxi_ride_offers_to_be_skipped(tmp_path):
    telemetry, cab_x = tmp_path / "telemetry", 685
    with Launcher(tmp_path, *QUIET, "--place", "school", "--telemetry", telemetry) as game:
        head_for_the_police_station(game)
        game.press("t")
        game.sees("Your taxi is here")
        game.xdotool("keydown", "Down")
        game.wait_until(lambda: latest(telemetry)["position"][0] < cab_x, "the cab's side")
        game.xdotool("keyup", "Down", "keydown", "Left")
        game.sees("Get in")
        game.xdotool("keyup", "Left")
        game.press("f")
        game.sees("Skip the ride")
        assert "Maple Fields" in game.text
        game.press("e")
        game.wait_until(lambda: "Maple Fields" not in game.text, "another district")
        assert "Old Town" in game.text


@pytest.mark.usefixtures("display")
def test_a_pad_zooms_the_map(tmp_path):
    with Launcher(tmp_path, *QUIET, "--place", "marina", pad=True) as game:
        game.reaches("city")
        game.press_pad("back")
        game.sees("Pine Hills")
        game.press_pad("x")
        game.wait_until(lambda: "Pine Hills" not in game.text, "the hills to go off the map")


@pytest.mark.usefixtures("display")
def test_the_launcher_opens_the_city_and_takes_the_player_back(tmp_path):
    with Launcher(tmp_path, "--preset", "lowest") as game:
        game.choose("Open City")
        game.reaches("city")
        game.press("Escape")
        game.choose("Settings")
        game.reaches("settings")
        game.press("Escape")
        game.choose("Quit to the menu")
        game.reaches("home")
        game.sees("AI racing at")


@pytest.mark.usefixtures("display")
def test_a_reload_keeps_the_player_where_they_are(tmp_path, source_copy):
    options = [*QUIET, "--car", "pip", "--place", "marina", "--hour", 20]
    with Window(tmp_path, *options, "--dev", "--source", source_copy) as game:
        game.wait_until(lambda: game.car["time_ms"] > 500, "the car to settle")
        before = game.car
        game.reload_after(lambda: edit_json(source_copy / "cardata/pip.json", hp=120))
        game.wait_frames(3)
        assert game.car["driving"] and game.car["hour"] >= before["hour"]
        assert math.dist(game.car["position"], before["position"]) < 1

        shutil.move(source_copy / "game/data/towns/kerbside.json", tmp_path)
        game.wait_until(lambda: "keeping the last good version" in game.log, "the refusal")
        game.wait_frames(3)
