"""Races between real processes, through a relay that delays and loses packets."""

import json
import socket
import struct
import zlib
from contextlib import ExitStack

import pytest
from support.game import RING, add_content
from support.live_game import API, PASSWORD
from support.multiplayer import PATIENCE_S, Bot, Server, Talker, plain
from support.play_port import DISCONNECT, PlayPort, input_packet
from support.programs import ROOT, run_json, wait_for
from support.relay import Relay
from support.webd import Webd

SAMPLE_LOG = ROOT / "tests/data/multiplayer-1/race.racelog"
ENDLESS = {"name": "Endless", "settings": {"track": "bay", "laps": 99, "cars": 2}}


def rewrite_log(source, target, change):
    body = zlib.decompress(source.read_bytes()[16:])
    [size] = struct.unpack_from("<I", body)
    header, ticks = json.loads(body[4:][:size]), bytearray(body[8:][size:])
    change(header, ticks)
    parts = [json.dumps(header).encode(), bytes(ticks)]
    body = b"".join(struct.pack("<I", len(part)) + part for part in parts)
    target.write_bytes(b"KERBRLOG" + struct.pack("<II", 1, len(body)) + zlib.compress(body))
    return target


@pytest.fixture
def site(tmp_path):
    with Webd(tmp_path / "site") as webd:
        webd.publisher_token("kerbside")
        token = webd.admin("token", "create", "Attic", "--role", "game-server")["token"]
        (tmp_path / "token").write_bytes(f"\ufeff{token}\r\n".encode())
        yield webd


def sign_up(site, name):
    """Returns the account's token, and a ticket."""
    token = site.post(f"{API}/accounts", {"name": name, "password": PASSWORD}).json["token"]
    return token, site.post(f"{API}/tickets", token=token).json["ticket"]


def opt_in_and_think_better_of_it(server, ticket):
    """As in the game, where the switch is back in the room."""
    with Talker.to(server, "Cyd") as cyd:
        wait_for(lambda: cyd.send({"games": None}) or cyd.until("games"), "the game", PATIENCE_S)
        cyd.send({"join": "Game", "ready": True})
        cyd.until("admit")
        cyd.send({"ticket": ticket, "play": False})
        cyd.send({"ticket": None, "username": None})
        cyd.until("username")


@pytest.mark.threads
def test_a_race_has_one_result_which_its_log_gives_again_and_the_site_shows(tmp_path, site):
    add_content("tracks/ring", RING)
    token, ticket = sign_up(site, "Ana")
    posting = ["--results-url", f"{site.url}/kerbside/", "--token-file", tmp_path / "token"]
    race = ["--track", "ring", "--laps", 1, "--cars", 4, "--players", 3]
    earlier = [f"200{year}0101T000000Z-0123456789ab.racelog" for year in range(3)]
    (tmp_path / "races").mkdir()
    for name in *earlier, "1999 final.racelog":
        (tmp_path / "races" / name).touch()
    options = [*posting, "--max-logs", 2]
    with Server(tmp_path, *options) as server, Relay(server.port) as relay, ExitStack() as stack:
        doors = [relay.door(), relay.door()]
        ana = stack.enter_context(Bot(tmp_path, doors[0].address, "Ana", *race, "--ticket", ticket))
        bo = stack.enter_context(Bot(tmp_path, doors[1].address, "Bo", *race, "--car", "pip"))
        opt_in_and_think_better_of_it(server, sign_up(site, "Cyd")[1])
        site.stop()
        first, second = ana.report(), bo.report()
        server.logs("could not post")
        site.start()
        server.logs("posted the results")
        *kept, log = server.race_logs()

    assert [path.name for path in kept] == ["1999 final.racelog", earlier[-1]]
    results = first["results"]
    assert results == second["results"] and first["seat"] != second["seat"]
    rows = {row["name"]: row for row in results["standings"]}
    assert len(rows) == 4 and rows["Bo"]["car"] == "pip" and all(r["bot"] for r in rows.values())
    assert all(row["time_ms"] for row in rows.values() if row["person"])
    assert max(size for door in doors for _, size in door.datagrams) < 1200

    add_content("tracks/ring", RING | {"width_m": 12})
    verified = run_json("kerbside-sim", "verify", log)
    assert verified["valid"] and verified["state_hash"] == results["state_hash"]
    assert verified["standings"] == [
        {key: value for key, value in row.items() if key != "bot"} for row in results["standings"]
    ]

    [shown] = site.get_json(f"{API}/players/Ana")["online_races"]
    expected = dict(place=rows["Ana"]["position"], time_ms=rows["Ana"]["time_ms"], entrants=4)
    assert shown | expected | dict(server="Attic", bot=True) == shown
    assert len(site.get_json(f"{API}/races/{shown['race']}")["results"]) == 1
    assert "Attic" in site.get("/kerbside/players/Ana").text

    run_id = site.post(f"{API}/runs", log.read_bytes(), token=token).json["id"]
    wait_for(lambda: site.get_json(f"{API}/runs/{run_id}")["status"] == "rejected", "a refusal")


def test_a_stored_log_verifies_and_an_altered_one_does_not(tmp_path):
    def verify(path, status):
        frozen = ROOT / "tests/data/frozen"
        return run_json("kerbside-sim", "verify", path, "--source", frozen, status=status)

    def faster(header, _):
        header["results"]["standings"][0]["time_ms"] -= 1

    def swerving(_, ticks):
        middle = len(ticks) // 2
        ticks[middle:] = bytes(len(ticks) - middle)

    def newer(header, _):
        header["simulation_version"] += 1

    assert {row["name"] for row in verify(SAMPLE_LOG, 0)["standings"]} >= {"Ana", "Bo"}
    altered = tmp_path / "altered"
    reasons = {faster: "time_mismatch", swerving: "time_mismatch", newer: "other_rules"}
    for change, why in reasons.items():
        assert verify(rewrite_log(SAMPLE_LOG, altered, change), 1)["reason"] == why
    altered.write_bytes(SAMPLE_LOG.read_bytes()[:-9])
    assert verify(altered, 1)["reason"] == "damaged"


def start_endless_race(server, stack):
    host = stack.enter_context(Talker.to(server, "Ana"))
    host.send({"new_game": ENDLESS, "ready": True})
    admission = host.until("admit")
    port = stack.enter_context(PlayPort(server.port, admission["pass"]))
    wait_for(lambda: port.send(input_packet(0, [])) or port.tick > 0, "the start")
    return host, admission, port


def test_bad_packets_drop_their_sender_and_the_race_goes_on(tmp_path):
    with Server(tmp_path, "--silence", 600) as server, ExitStack() as stack:
        _, _, honest = start_endless_race(server, stack)
        for packet, times, reason in [
            (input_packet(0, [b"\x80\0\0\0"]), 1, "no controls can give"),
            (input_packet(10_000_000, [bytes(4)]), 1, "in the future"),
            (input_packet(0, [], confirmed_frame=1 << 20), 1, "never sent"),
            (input_packet(0, [bytes(4)] * 49), 1, "more than 48 inputs"),
            (b"\xff" * 900, 1, "malformed"),
            (input_packet(0, []), 200, "too fast"),
        ]:
            with Talker.to(server, "Mo") as rogue:
                rogue.send({"join": "Endless"})
                admission = rogue.until("admit")
                assert admission["seat"] == -1
                with PlayPort(server.port, admission["pass"]) as port:
                    wait_for(lambda: port.send(packet, times) or reason in server.log, reason)
                assert reason in rogue.last_words()["error"]
        with PlayPort(server.port, 12346) as stranger:
            wait_for(lambda: stranger.serve().state == DISCONNECT, "the refusal")
            assert stranger.tick == -1
        tick = honest.serve().tick
        wait_for(lambda: honest.serve().tick > tick + 12, "more of the race")
        assert "dropped Ana" not in server.log


def test_a_car_is_taken_back_with_its_key_while_another_game_runs(tmp_path):
    with Server(tmp_path, "--silence", 600) as server, ExitStack() as stack:
        host, admission, _ = start_endless_race(server, stack)
        karts = stack.enter_context(Bot(tmp_path, server.address, "Kit", "--mode", "kart"))
        host.socket.close()
        key = admission["seat_key"]
        watcher = stack.enter_context(Talker.to(server, "Wes"))
        watcher.send({"join": {"name": "Endless", "seat_key": "0" * 32}})
        assert watcher.until("admit")["seat"] == -1
        watcher.until("game", lambda game: len(game["members"]) == 1)
        back = ["--game", "Endless", "--seat-key", key]
        assert stack.enter_context(Bot(tmp_path, server.address, "Ana", *back)).seat_key() == key
        watcher.until("game", lambda game: game["members"][-1]["playing"])
        karts.logs("driving")
        watcher.send({"list": None})
        assert [game["under_way"] for game in watcher.until("list")] == [True, True]


def test_silence_in_a_race_drops_a_player_who_still_answers_the_lobby(tmp_path):
    with Server(tmp_path, "--silence", 4) as server, ExitStack() as stack:
        host, _, _ = start_endless_race(server, stack)
        assert host.until("code") == "silent"


BAD_SERVERS = [
    (b"HTTP/1.1 400 Bad Request\r\n", "no Kerbside server"),
    (b"E" + zlib.compress(b'{"a": "' + b"x" * 10_000_000), "longer than"),
    (b'\0{"a": ' + b"[" * 100, "nested"),
    (plain({"game": {"name": "Game", "members": [{}] * 33}}), "members has 33 entries"),
    (plain({"admit": {"mode": "race", "seat": 16, "pass": 1}}), "seat is 16"),
    (
        plain({"hello": {}, "game": {"name": "Game"}})
        + plain({"admit": {"mode": "race", "seat": 0, "pass": 1, "setup": {"mode": "race"}}}),
        "lineup",
    ),
    (plain({"error": "\x1b[2Jbye", "dropped": True}), "?[2Jbye"),
]


def test_a_client_survives_a_bad_server_and_says_why(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(120)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        for data, reason in BAD_SERVERS:
            with Bot(tmp_path, address, "Ana") as bot, Talker(listener.accept()[0]) as server:
                assert server.receive()["hello"]["name"] == "Ana"
                server.send_bytes(data)
                assert reason in bot.report(status=1)["message"]


def test_a_client_survives_garbled_frames(tmp_path):
    with Server(tmp_path) as server, Relay(server.port) as relay:
        door = relay.door()
        door.tamper = lambda data: data[:-40] + b"\xff" * 40 if len(data) > 100 else data
        with Bot(tmp_path, door.address, "Ana", "--cars", 4) as bot:
            assert "not making sense" in bot.report(status=1)["message"]
