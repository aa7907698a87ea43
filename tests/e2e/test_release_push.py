"""notgit push, against the real daemon."""

import hashlib
import os
import socket
import socketserver
import struct
import threading

import pytest

from support.programs import run
from support.releases import Player, Publisher, edited, noise, object_path
from support.webd import Webd

pytestmark = pytest.mark.usefixtures("database")

PACK = noise(9_000_000)
GAME = {"big.pak": PACK, "words.txt": b"some words\n" * 999, "empty": b"", "small": b"s"}


@pytest.fixture
def webd(tmp_path):
    with Webd(tmp_path / "site") as webd:
        yield webd


@pytest.fixture
def token(webd):
    return webd.publisher_token("racer")


@pytest.fixture
def publisher(tmp_path):
    publisher = Publisher(tmp_path / "game")
    publisher.commit(GAME, "First")
    return publisher


def push(publisher, webd, token, *words):
    return publisher.json("push", f"{webd.url}/racer", "--token", token, *words)


def put_part(webd, token, contents, part, offset=0):
    name = hashlib.sha256(contents).hexdigest()
    path = f"/racer/push/objects/{name}?size={len(contents)}&offset={offset}"
    return webd.request("PUT", path, part, token)


def put_pointer(webd, token, pointer, channel="stable"):
    return webd.request("PUT", f"/racer/push/channels/{channel}", pointer, token)


def test_a_push_sends_only_what_is_missing_and_survives_a_restart(tmp_path, webd, token, publisher):
    assert push(publisher, webd, token)["sent_bytes"] > len(PACK)
    assert push(publisher, webd, token)["sent_objects"] == 0
    player = Player(tmp_path / "player")
    player.install(f"{webd.url}/racer", publisher.key)

    second = {**GAME, "words.txt": edited(GAME["words.txt"])}
    publisher.commit(second, "Second", channel="beta")
    report = push(publisher, webd, token)
    assert report["channels"] == {"beta": 2, "stable": 1} and report["sent_bytes"] < 5000
    webd.stop()
    webd.start()
    player.run("apply", "--channel", "beta")
    assert player.tree == second
    assert webd.get("/racer/download/words.txt").body == GAME["words.txt"]
    assert len(webd.get_json("/racer/json/fullreport?channel=beta")["commits"]) == 2


def test_a_retired_channel_leaves_the_site_and_is_pushed_with_stable(webd, token, publisher):
    publisher.commit({"a": b"beta"}, channel="beta")
    push(publisher, webd, token)
    assert len(webd.get_json("/racer/json/channels")["channels"]) == 2
    publisher.run("retire", "beta")
    publisher.commit({"a": b"3"})
    pushed = push(publisher, webd, token, "--channel", "stable")
    assert pushed["channels"] == {"stable": 3, "beta": 3}
    assert webd.get_json("/racer/json/channels")["channels"] == [{"name": "stable", "version": 3}]
    assert list(webd.get_json("/racer/json/fullreport?channel=beta")["files"]) == ["a"]
    assert webd.get("/racer/channels/beta").body == (publisher.store / "channels/beta").read_bytes()


def test_a_push_goes_on_from_where_one_was_cut_off(webd, token, publisher):
    assert put_part(webd, token, PACK, PACK[:4_000_000]).status == 200
    assert put_part(webd, token, b"s", b"s").status == 200
    webd.kill()
    webd.start()
    assert webd.get("/racer/channels/stable").status == 404
    assert 5_000_000 < push(publisher, webd, token)["sent_bytes"] < 5_005_000
    assert webd.get("/racer/download/big.pak").body == PACK
    assert webd.get("/racer/download/small").body == b"s"


def test_a_release_is_live_only_when_whole(webd, token, publisher):
    push(publisher, webd, token)
    publisher.commit({**GAME, "late": b"arrives last"})
    for path in publisher.store.glob("objects/*/*"):
        if path.stat().st_size < 100_000 and path.read_bytes() != b"arrives last":
            assert put_part(webd, token, path.read_bytes(), path.read_bytes()).status == 200
    pointer = (publisher.store / "channels/stable").read_bytes()
    refusal = put_pointer(webd, token, pointer)
    assert (refusal.status, refusal.json["error"]) == (409, "incomplete")
    assert object_path(b"arrives last") in refusal.json["message"]
    assert webd.get_json("/racer/json/fullreport")["version"] == 1
    put_part(webd, token, b"arrives last", b"arrives last")
    assert put_pointer(webd, token, pointer).status == 200
    assert webd.get_json("/racer/json/fullreport")["version"] == 2


def test_bad_parts_are_refused_and_not_kept(webd, token, publisher):
    assert put_part(webd, token, b"s", b"x").json["error"] == "damaged"
    assert put_part(webd, token, b"s", b"too long").status == 400
    assert put_part(webd, token, PACK, b"a gap", offset=50).status == 409
    assert webd.request("PUT", "/racer/push/objects/..?size=1", b"x", token).status == 400
    for body in [b"", b"[]", {"objects": [1]}, {"objects": [{"sha256": "00", "size": 1}]}]:
        assert webd.post("/racer/push/missing", body, token=token).status == 400
    push(publisher, webd, token)
    assert webd.get("/racer/download/small").body == b"s"


def test_only_this_products_publishers_may_push(tmp_path, webd, token, publisher):
    url = f"{webd.url}/racer"
    assert "NOTGIT_TOKEN" in publisher.failure("push", url)
    for wrong in ["kb_guess", webd.publisher_token("kites")]:
        assert "HTTP 401" in publisher.failure("push", url, "--token", wrong)
    assert webd.get("/racer/channels/stable").status == 404

    for encoding in ["utf-8-sig", "utf-16"]:
        (tmp_path / "token").write_bytes(f"{token}\r\n".encode(encoding))
        publisher.run("push", url, "--token-file", tmp_path / "token")
    publisher.run("push", webd.url, env={**os.environ, "NOTGIT_TOKEN": token})


def test_the_usual_slips_in_a_push_are_named(tmp_path, webd, token, publisher):
    url, file = f"{webd.url}/racer", tmp_path / "token"
    for text in ["", f"The token is:\n{token}\n"]:
        file.write_text(text)
        assert f"{file} should start with" in publisher.failure("push", url, "--token-file", file)
    assert "publishes racer" in publisher.failure("push", f"{webd.url}/racre", "--token", token)
    encrypted = url.replace("http:", "https:")
    assert "does not speak HTTPS" in publisher.failure("push", encrypted, "--token", token)
    assert "uncommitted" not in publisher.run("push", url, "--token", token).stdout
    assert "uncommitted" in publisher.run("push", url, "--token", token).stdout


@pytest.mark.parametrize(
    "reaction, cause",
    [
        ("answer", "the server does not speak HTTPS"),
        ("close", "hung up; perhaps it does not speak HTTPS"),
        ("reset", "hung up; perhaps it does not speak HTTPS"),
    ],
)
def test_https_to_a_plain_port_is_named_however_the_server_reacts(publisher, reaction, cause):
    """Which of these the daemon does depends on the handshake's random bytes."""

    class PlainServer(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(65536)
            if reaction == "answer":
                self.request.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            if reaction == "reset":
                no_linger = struct.pack("ii", 1, 0)
                self.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
            self.request.close()

    with socketserver.TCPServer(("127.0.0.1", 0), PlainServer) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"https://127.0.0.1:{server.server_address[1]}/racer"
        try:
            assert cause in publisher.failure("push", url, "--token", "kb_unused")
        finally:
            server.shutdown()


def test_a_product_is_on_the_front_page_once_it_has_a_release(webd, token, publisher):
    webd.publisher_token("racre")
    assert "/racer/" not in webd.get("/").text
    push(publisher, webd, token)
    assert "/racer/" in webd.get("/").text and "/racre/" not in webd.get("/").text


def test_only_an_unused_product_can_be_dropped(tmp_path, publisher):
    def drop(name, status):
        words = ["drop", name, "--data", webd.data, "--database", webd.database]
        return run("kerbside-webd", *words, status=status).stderr

    with Webd(tmp_path / "site") as webd:
        push(publisher, webd, webd.publisher_token("racer"))
        webd.publisher_token("kites")
        webd.post("/kites/json/accounts", {"name": "Ana", "password": "a long password"})
        misspelt = webd.publisher_token("racre")
        assert "stop the daemon first" in drop("racre", 1)
    assert "racer has releases" in drop("racer", 1) and "kites has accounts" in drop("kites", 1)
    drop("racre", 0)
    assert "no product racre" in drop("racre", 1)
    with Webd(tmp_path / "site") as webd:
        assert webd.get("/racre/").status == 404
        assert webd.get("/racer/channels/stable").status == 200
        webd.publisher_token("racre")
        assert webd.request("PUT", "/racre/push/channels/stable", b"", misspelt).status == 401


def test_a_token_cannot_replace_the_key_or_go_back_in_time(tmp_path, webd, token, publisher):
    old_pointer = (publisher.store / "channels/stable").read_bytes()
    publisher.commit({**GAME, "new": b"new"})
    push(publisher, webd, token)
    assert "older" in put_pointer(webd, token, old_pointer).json["message"]
    assert put_pointer(webd, token, old_pointer, "beta").status == 400
    assert put_pointer(webd, token, old_pointer.replace(b"stable", b"stabl3")).status == 400

    stranger = Publisher(tmp_path / "stranger")
    stranger.commit({"a": b"a"}, channel="beta")
    assert "another root key" in stranger.failure("push", webd.url, "--token", token)
    assert webd.get("/racer/channels/beta").status == 404

    publisher.run("key", "rotate")
    push(publisher, webd, token)
    assert webd.get_json("/racer/json/fullreport")["version"] == 2


def test_a_product_served_from_a_folder_takes_no_push(tmp_path, publisher):
    with Webd(tmp_path / "local", "--repo", publisher.folder) as webd:
        token = webd.publisher_token("racer")
        assert "--repo folder" in publisher.failure("push", webd.url, "--token", token)


def test_the_server_drops_releases_that_are_long_gone(webd, token, publisher):
    push(publisher, webd, token)
    stored = webd.data / "releases" / "racer" / object_path(PACK)
    os.utime(stored, (0, 0))
    for version in range(2, 7):
        assert stored.exists()
        publisher.commit({"version": str(version).encode()})
        push(publisher, webd, token)
    assert not stored.exists()
