"""What one client of kerbside-server cannot do to the others."""

import socket
import struct
import time
from contextlib import ExitStack, suppress

import pytest
from support.multiplayer import Server, Talker, plain
from support.play_port import PlayPort
from support.programs import held_up

SMALL_RACE = {"track": "bay", "laps": 99, "cars": 1}
ELSEWHERE = "127.0.0.2"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--silence", 600, "--max-games", 8) as running:
        yield running


def test_requests_are_heard_in_turn(server):
    with Talker.to(server) as hog, Talker.to(server) as other:
        assert hog.ask({"username": "Hog"}) and other.ask({"username": "Bo"})
        with held_up(server.process.pid):
            hog.send_bytes(b"".join(plain({"username": f"Hog {n}"}) for n in range(30)))
            other.send({"players": None})
        assert other.receive()["players"][0] in ("Hog", "Hog 0")


def test_new_connections_bring_no_more_guesses_at_a_password(server):
    def join(password, source="127.0.0.1"):
        with Talker.to(server, source=source) as talker:
            return talker.ask({"join": {"name": "Locked", "password": password}}).get("code")

    with Talker.to(server, "Ana") as host:
        host.send({"new_game": {"name": "Locked", "password": "sesame"}})
        host.until("new_game")
        assert [join("sesame") for _ in range(40)] == [None] * 40
        codes = [join(str(guess)) for guess in range(60)]
        assert codes[:32] == ["password"] * 32 and "too_fast" in codes
        assert join("sesame", ELSEWHERE) is None


def test_empty_games_make_way_and_those_in_use_do_not(server):
    with ExitStack() as stack:
        squatter = stack.enter_context(Talker.to(server))
        for _ in range(8):
            assert "new_game" in squatter.ask({"new_game": "Empty"})
        for number in range(8):
            host = stack.enter_context(Talker.to(server, "Ana"))
            host.send({"new_game": str(number)})
            host.until("new_game")
        assert squatter.ask({"new_game": "Empty"})["code"] == "full"
        assert squatter.ask({"games": None}) == {"games": list("01234567")}


def test_one_address_cannot_fill_the_server_with_races(server):
    race = {"new_game": {"name": "Game", "settings": SMALL_RACE}, "start": None}
    for _ in range(6):
        with Talker.to(server, "Mo") as rogue:
            rogue.send(race)
            rogue.until("new_game")
    with Talker.to(server, "Mo") as rogue:
        rogue.send(race)
        assert "cannot start" in rogue.until("said")["text"]
    with Talker.to(server, "Ana", source=ELSEWHERE) as ana:
        ana.send(race)
        assert ana.until("admit")["seat"] == 0


def test_coming_and_going_is_no_way_round_the_limit_on_chat(server):
    with Talker.to(server, "Ana") as ana, Talker.to(server, "Mo") as rogue:
        ana.send({"new_game": "Game"})
        ana.until("new_game")
        rogue.send_bytes(plain({"join": "Game", "leave": None}) * 100)
        rogue.send({"join": "Game", "say": "Done"})
        lines = []
        ana.until("said", lambda line: lines.append(line["text"]) or line["from"])
        assert lines[:2] == ["Mo joined", "Mo left"] and len(lines) < 100


def enet_greeting(number):
    """The first datagram of ENet's handshake."""
    command = struct.pack(">HHBBH", 0x8FFF, 0, 0x82, 0xFF, 1)
    return command + struct.pack(">HBB10I", number, 255, 255, 1200, 4096, 1, *[0] * 5, number, 0)


def test_half_made_handshakes_from_one_address_leave_room_for_others(server):
    answered, began = set(), time.monotonic()
    with socket.socket(type=socket.SOCK_DGRAM) as rogue:
        rogue.bind((ELSEWHERE, 0))
        rogue.setblocking(False)
        for first in range(0, 200, 50):
            for number in range(first, first + 50):
                rogue.sendto(enet_greeting(number), ("127.0.0.1", server.port))
            with PlayPort(server.port, 0), suppress(BlockingIOError):
                while True:
                    answered.add(int.from_bytes(rogue.recv(2048)[:2], "big") & 0xFFF)
    # ENet gives up a handshake after five seconds at the least, which frees its place.
    assert 50 <= len(answered) and (len(answered) <= 128 or time.monotonic() > began + 4)


def test_time_that_the_server_was_held_up_is_nobodys_silence(tmp_path):
    with Server(tmp_path, "--silence", 1) as server:
        began = time.monotonic()
        with Talker.to(server, "Ana") as ana:
            with held_up(server.process.pid):
                time.sleep(1.5)
            assert ana.last_words()["code"] == "silent"
        assert time.monotonic() - began > 2.4
