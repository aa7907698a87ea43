"""A shared city between real processes, through a relay that delays and loses packets."""

import json

import pytest
from support.launcher import Launcher
from support.multiplayer import Bot, Server, Talker
from support.play_port import PlayPort, input_packet
from support.programs import wait_for
from support.relay import Relay

CITY = {"name": "Game", "settings": {"mode": "city"}}
FOR_GOOD = ["--mode", "city", "--players", 2, "--stay", 3600]


@pytest.mark.threads
def test_players_see_each_other_and_one_who_drops_out_takes_their_car_back(tmp_path):
    with Server(tmp_path, "--silence", 600) as server, Relay(server.port) as relay:
        doors = [relay.door(), relay.door()]
        with Bot(tmp_path, doors[1].address, "Bo", *FOR_GOOD) as bo:
            with Bot(tmp_path, doors[0].address, "Ana", *FOR_GOOD) as ana:
                key = ana.seat_key()
                ana.logs("sees Bo on foot")
                bo.logs("sees Ana in a car")
                ana.logs("has driven off")
            with Talker.to(server) as onlooker:
                wait_for(lambda: "Ana" not in onlooker.ask({"players": None})["players"], "a drop")
            with Bot(tmp_path, doors[0].address, "Ana", "--seat-key", key, "--stay", 1) as back:
                report = back.report()
                assert back.seat_key() == key
    assert report["walked_m"] == 0 and report["most_cars"] > 10
    assert max(size for door in doors for _, size in door.datagrams) < 1200


def test_impossible_inputs_drop_a_player_and_the_city_goes_on(tmp_path):
    def controls(offset, byte):
        return bytes(offset) + bytes([byte]) + bytes(15 - offset)

    too_fast_a_walk, no_such_key, buying_a_car = controls(4, 128), controls(6, 128), controls(9, 5)
    with Server(tmp_path, "--silence", 600) as server, Talker.to(server, "Ana") as ana:
        ana.send({"new_game": CITY, "ready": True})
        admission = ana.until("admit")
        assert admission["setup"]["town"] == "kerbside"
        with PlayPort(server.port, admission["pass"]) as honest:
            for number, impossible in enumerate([too_fast_a_walk, no_such_key, buying_a_car]):
                with Talker.to(server, f"Mo{number}") as rogue:
                    rogue.send({"join": "Game"})
                    with PlayPort(server.port, rogue.until("admit")["pass"]) as port:
                        packet, news = input_packet(0, [impossible]), f"dropped Mo{number}"
                        wait_for(lambda: port.send(packet) or news in server.log, news)
                    assert "no controls can give" in rogue.last_words()["error"]
            idle = input_packet(0, [bytes(16)])
            wait_for(lambda: honest.send(idle) or honest.serve().tick > 12, "the city to run")
            assert "dropped Ana" not in server.log


@pytest.mark.usefixtures("display")
def test_choosing_the_city_chatting_and_getting_into_ones_car(tmp_path):
    telemetry = tmp_path / "telemetry"

    def now():
        lines = telemetry.read_text().split("\n")[:-1]
        return json.loads(lines[-1]) if lines else {}

    with Server(tmp_path, "--silence", 3600) as server:
        options = ["--join", server.address, "--name", "Ana", "--telemetry", telemetry]
        with Launcher(tmp_path, *options, "--preset", "lowest") as game:
            game.select("Mode", "City")
            assert game.value("Town") == "Port Kerbside"
            game.choose("Ready")
            game.reaches("shared_city")
            game.wait_until(now, "the arrival")
            with Talker.to(server, "Bo") as bo:
                bo.send({"join": "Game"})
                assert bo.until("admit")["seat"] == 1
                game.press("Return")
                game.type("Chat", "hi")
                game.press("Return")
                assert bo.until("said", lambda line: line["from"])["text"] == "hi"
            game.xdotool("keydown", "f")
            game.wait_until(lambda: now()["driving"], "the driver's seat")
            game.xdotool("keyup", "f")
            game.press("Escape")
            game.choose("Back to the room")
            game.choose("Drop in")
            game.reaches("shared_city")
            game.wait_until(lambda: now().get("driving"), "the same seat")
