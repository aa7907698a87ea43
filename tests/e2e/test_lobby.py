"""kerbside-server's lobby, spoken by hand over real sockets."""

import json
import select
import zlib

import pytest
from support.multiplayer import Server, Talker, packed, plain
from support.programs import run


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def test_the_published_messages(server):
    with Talker.to(server) as ana, Talker.to(server) as bo:
        assert ana.ask({"games": None}) == {"games": []}
        assert ana.ask({"new_game": "Game"}) == {"new_game": "Game"}
        assert bo.ask({"new_game": "Game"}) == {"new_game": "Game_2"}
        assert ana.ask({"games": None}) == {"games": ["Game", "Game_2"]}
        assert bo.ask({"join": "Game"}) == {"join": "Game"}
        assert 'no game "Nope"' in bo.ask({"join": "Nope"})["error"]
        assert ana.ask({"username": "Ana"}) == {"username": "Ana"}
        assert ana.ask({"username": "Ana"}) == {"username": "Ana"}
        assert bo.ask({"username": "Ana"}) == {"username": "Ana_2"}
        assert bo.ask({"username": None}) == {"username": "Ana_2"}
        assert ana.ask({"players": None}) == {"players": ["Ana", "Ana_2"]}
        ids = ana.ask({"ids": 3})["ids"] + bo.ask({"ids": 1000})["ids"]
        assert len(set(ids)) == 1003 and all(len(each) == 4 and each.isalnum() for each in ids)
        for wrong in {"ids": -1}, {"ids": "3"}, {"username": "a\nb"}, {"username": "x" * 25}, {}:
            assert "error" in ana.ask(wrong)
        assert ana.ask({"ready": True})["code"] == "no_hello"


def test_bytes_may_be_split_or_joined_anyhow_and_replies_take_the_shorter_form(server):
    names = ['}{"\\', "Zoë 🏁", "E"]
    stream = b"".join(form({"username": name}) for name in names for form in (plain, packed))
    with Talker.to(server) as talker:
        for size in 1, 2, 5, 19, len(stream):
            for start in range(0, len(stream), size):
                talker.send_bytes(stream[start:][:size])
            assert [talker.receive()["username"] for _ in range(6)][::2] == names
        for request, mark in ({"ids": 1}, 0), ({"ids": 200}, 69):
            text = json.dumps(talker.ask(request), separators=(",", ":")).encode()
            assert talker.last_bytes[0] == mark
            assert len(talker.last_bytes) == 1 + min(len(text), len(zlib.compress(text)))


def test_nothing_comes_unasked_before_a_hello_and_other_rules_are_told_to_update(server):
    with Talker.to(server) as quiet, Talker.to(server, "Ana") as ana:
        assert quiet.ask({"new_game": "Game"}) and quiet.ask({"join": "Game"}) == {"join": "Game"}
        ana.send({"join": "Game"})
        ana.send({"say": "Hello?"})
        ana.until("said")
        assert len(ana.until("game")["members"]) == 2
        assert quiet.ask({"username": None}) == {"username": "Player"} and not quiet.unread
    for change in {"rules": "0" * 16}, {"protocol": 999}:
        with Talker.to(server) as outdated:
            outdated.send({"hello": server.facts | change})
            last = outdated.last_words()
            assert last["code"] == "update" and "Update the game" in last["error"]


def test_a_game_with_a_password_settings_cars_chat_and_ready_up(server):
    with Talker.to(server, "Ana") as ana, Talker.to(server, "Bo") as bo:
        ana.send({"new_game": {"name": "Ours", "password": "sesame", "settings": {"mode": "kart"}}})
        ana.until("ping", lambda ping: ping["last_ms"] > 0)
        bo.send({"list": None})
        [game] = bo.until("list")
        assert game["locked"] and "sesame" not in str(game) and game["members"][0]["ping_ms"] > 0
        for request, code in [
            ({"join": "Ours"}, "password"),
            ({"join": {"name": "Ours", "password": "sesam"}}, "password"),
            ({"say": "Let me in"}, "no_game"),
            ({"join": {"name": "Ours", "password": "sesame"}, "settings": {}}, "not_host"),
            ({"choose": {"car": "comet"}}, "invalid"),
            ({"choose": {"car": "pico", "kart": "warp_drive"}}, "invalid"),
        ]:
            bo.send(request)
            assert bo.until("code") == code
        bo.send({"choose": {"car": "pico", "kart": "hauler+fish"}, "ready": True, "say": "<b>Hi"})
        assert ana.until("said", lambda line: line["from"]) == {"from": "Bo", "text": "<b>Hi"}
        member = ana.until("game", lambda game: game["members"][-1]["ready"])["members"][-1]
        assert member["choice"]["kart"] == "hauler+fish" and not member["host"]

        ana.send({"settings": {"mode": "kart", "ai": "novice"}})
        assert ana.until("code") == "invalid"
        ana.send({"settings": {"mode": "kart", "track": "garden", "laps": 2}, "ready": True})
        game = bo.until("game", lambda game: game["settings"]["track"] == "garden")
        assert [member["ready"] for member in game["members"]] == [True, False]
        bo.send({"ready": True})
        admission = bo.until("admit")
        entries = admission["setup"]["entries"]
        assert len(entries) == 16 and sum(entry.get("person", False) for entry in entries) == 2
        assert entries[admission["seat"]] == dict(
            name="Bo", car="pico", kart="hauler+fish", person=True
        )
        assert ana.until("admit")["seat"] != admission["seat"]
        for _ in range(20):
            bo.send({"say": "Go!"})
        assert bo.until("code") == "too_fast"


BAD_BYTES = [
    (b'\0{"username": "' + b"x" * 20_000, "longer than 16384 bytes"),
    (b"E" + zlib.compress(b'{"a": "' + b"x" * 10_000_000), "longer than 16384 bytes"),
    (b"E\x78\x01" + b"\0\0\0\xff\xff" * 4000, "longer than 16384 bytes"),
    (b'\0{"a": ' + b"[" * 9, "nested more than 8 deep"),
    (b"E" + zlib.compress(b'{"a": ' + b"[" * 5000), "nested more than 8 deep"),
    (b"GET / HTTP/1.1\r\n", "expected 0 or 69"),
    (b"Enot zlib", "not a sound zlib stream"),
    (b"E" + zlib.compress(b"{}{}"), "one JSON object"),
    (b"\0[1]", "one JSON object"),
    (b'\0{"a": nope}', "not sound JSON"),
    (b'\0{"a": "\xff"}', "not sound JSON"),
    (plain({"list": None}) * 2000, "too fast"),
]


def test_bad_bytes_drop_that_client_with_a_reason(server):
    with Talker.to(server) as bystander:
        for data, reason in BAD_BYTES:
            with Talker.to(server) as talker:
                talker.send_bytes(data)
                last = talker.last_words()
                assert last["dropped"] and reason in last["error"], data[:30]
            assert bystander.ask({"players": None}) == {"players": ["Player"]}
        bystander.send({"new_game": {"name": "Locked", "password": "sesame"}})
        bystander.receive()
        for guess in range(8):
            bystander.send({"join": {"name": "Locked", "password": str(guess)}})
        assert bystander.last_words()["code"] == "password"
    assert server.log.count("dropped Player") == len(BAD_BYTES) + 1


def test_silence_drops_a_client(tmp_path):
    with Server(tmp_path, "--silence", 1.5) as server, Talker.to(server) as idle:
        with Talker.to(server) as stuck:
            stuck.send_bytes(b'\0{"games": ')
            assert stuck.last_words()["code"] == "silent"
        select.select([idle.socket], [], [], 120)
        assert idle.last_words() is None


def test_wrong_ways_to_start_it_are_named(server, tmp_path):
    assert "in use" in run("kerbside-server", "--listen", server.address, status=1).stderr
    assert "not an address" in run("kerbside-server", "--listen", "127.0.0.1:x", status=1).stderr
    posting = ["--listen", "127.0.0.1:0", "--results-url", "http://127.0.0.1:1/kerbside"]
    assert "go together" in run("kerbside-server", *posting, status=2).stderr
    token = tmp_path / "token"
    token.write_text("two words\n")
    assert "one token" in run("kerbside-server", *posting, "--token-file", token, status=1).stderr
