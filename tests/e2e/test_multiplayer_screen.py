"""The Multiplayer screen in a real window, with real servers."""

import json
import shutil

import pytest
from support.game import RING, add_content, settings_folder, write_json
from support.launcher import Launcher
from support.live_game import API, PASSWORD
from support.multiplayer import Bot, Server, Talker
from support.programs import ROOT, run
from support.relay import Relay
from support.webd import Webd

pytestmark = pytest.mark.usefixtures("display")

SAMPLE_BOOK = ROOT / "tests/data/multiplayer-1/multiplayer.json"
CHEAP = ["--preset", "lowest"]


def test_joining_chatting_racing_and_taking_the_car_back(tmp_path):
    add_content("tracks/ring", RING)
    book = settings_folder() / "multiplayer.json"
    shutil.copy(SAMPLE_BOOK, book)
    settings = {"track": "ring", "laps": 99, "cars": 2}
    telemetry = tmp_path / "telemetry"
    with Server(tmp_path, "--silence", 3600) as server, Talker.to(server, "Bo") as bo:
        bo.send({"new_game": {"name": "Ours", "password": "sesame", "settings": settings}})
        options = ["--screen", "multiplayer", "--telemetry", telemetry, *CHEAP]
        with Launcher(tmp_path, *options) as game:
            assert game.value("Your name") == "Ana" and "races.example:7269" in game.labels
            game.type("Address", server.address)
            game.press("Return")
            game.click("Ours Race Ring Waiting, password 1")
            game.type("Password", "sesame")
            game.press("Return")
            game.sees("Bo (host)")
            assert game.widget("Ready")["focused"]
            game.focus("Car")
            assert "Change" in game.text
            game.focus("Laps")
            assert "Change" not in game.text
            game.press("Right")
            game.sees("The game's host sets this.")
            assert game.value("Laps") == "99"
            game.type("Chat", "hi")
            game.press("Return")
            assert bo.until("said", lambda line: line["from"])["text"] == "hi"
            game.choose("Ready")
            bo.until("game", lambda shown: shown["members"][-1]["ready"])
            bo.send({"start": None})
            bo.until("admit")
            bo.send({"leave": None})
            game.reaches("shared_race")

            def speed_mps():
                lines = telemetry.read_text().split("\n")[:-1]
                return json.loads(lines[-1])["speed_mps"] if lines else 0

            game.xdotool("keydown", "Up")
            game.wait_until(lambda: speed_mps() > 3, "the car to move")
            game.xdotool("keyup", "Up")
            game.press("Escape")
            game.choose("Back to the room")
            game.choose("Take your car back")
            game.reaches("shared_race")
            server.process.terminate()
            game.sees("The server is closing.")
    known = json.loads(book.read_text())["servers"]
    assert [each["address"] for each in known] == [server.address, "races.example:7269"]
    assert len(known[0]["seat_key"]) == 32


@pytest.mark.long
def test_the_results_say_on_which_lap_a_car_was_left(tmp_path):
    add_content("tracks/ring", RING)
    race = ["--track", "ring", "--laps", 5, "--cars", 4, "--ai", "easy", "--car", "arrow"]
    with Server(tmp_path, "--silence", 3600) as server:
        with Launcher(tmp_path, "--join", server.address, *race, "--autopilot", *CHEAP) as game:
            game.sees("Others are still racing.")
            assert "racing" in game.now["text"]
            game.sees("Final results")
            assert "on lap 5" in game.now["text"] and "racing" not in game.now["text"]


def test_hosting_with_a_pad_and_a_damaged_list_is_left_alone(tmp_path):
    book = write_json(settings_folder() / "multiplayer.json", {"version": 2})
    with Launcher(tmp_path, "--screen", "multiplayer", *CHEAP, pad=True) as game:
        game.sees("version 2, from a newer Kerbside")
        game.sees("Only other windows on this computer can connect")
        game.type("Port", "0")
        game.press_pad("dpdown", "a")
        game.sees("Only this computer can join")
        [notice] = [line for line in game.now["text"] if "hosting at" in line]
        game.press_pad("a")
        game.choose("Create")
        game.sees("0 of 1 ready")
        game.select("Mode", "Kart race")
        game.widget("Workshop")
        with Bot(tmp_path, notice.split()[4][:-1], "Bo", "--game", "Player's game") as guest:
            game.sees("1 of 2 ready")
            game.press_pad("b")
            game.widget("Player's game Kart race")
            game.press_pad("b")
            game.choose("Stop")
            assert "closing" in guest.report(status=1)["message"]
    assert json.loads(book.read_text()) == {"version": 2}


@pytest.mark.long
def test_two_windows_race_and_only_the_one_who_shares_is_on_the_site(tmp_path, monkeypatch):
    with Webd(tmp_path / "site") as site:
        site.publisher_token("kerbside")
        url, token = f"{site.url}/kerbside", tmp_path / "token"
        token.write_text(site.admin("token", "create", "Attic", "--role", "game-server")["token"])
        add_content("tracks/ring", RING)
        posting = ["--results-url", url, "--token-file", token, "--silence", 600]
        with Server(tmp_path, *posting) as server, Relay(server.port) as relay:

            def window(name, sharing):
                monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / name))
                add_content("tracks/ring", RING)
                run("kerbside", "account", "create", name, "--server", url, input=PASSWORD)
                run("kerbside", "account", "share", sharing, "--server", url)
                race = ["--track", "ring", "--laps", 1, "--cars", 4, "--players", 2, "--autopilot"]
                join = ["--join", relay.door().address, "--name", name, "--server", url]
                return Launcher(tmp_path / name, *join, *race, *CHEAP)

            with window("Ana", "on") as ana, window("Bob", "off") as bob:
                tables = []
                for game in ana, bob:
                    game.sees("Final results")
                    tables.append(game.text.split("Final results")[1].split("Chat")[0])
                assert tables[0] == tables[1] and "Ana (AI)" in tables[0]
                server.logs("posted the results")
        assert len(site.get_json(f"{API}/players/Ana")["online_races"]) == 1
        assert site.get_json(f"{API}/players/Bob")["online_races"] == []
