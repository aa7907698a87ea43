"""What kerbside-webd serves of a --repo."""

import gzip
import hashlib
import io
import json
import shutil
import statistics
import subprocess
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from support.programs import run, wait_for
from support.releases import (
    FOLDER,
    Link,
    Player,
    Program,
    Publisher,
    noise,
    object_path,
    write_tree,
)
from support.webd import Webd

pytestmark = pytest.mark.usefixtures("database")

TEXTURE = noise(200_000)
ODD_NAME = "maps/50% #1 + é?.txt"
GAME = {
    "bin/racer": Program(b"#!/bin/sh\n"),
    "data/texture.png": TEXTURE,
    "data/words.txt": b"a line that repeats\n" * 5000,
    "empty": b"",
    "saves": FOLDER,
    "start": Link("bin/racer"),
    ODD_NAME: b"odd",
    "/".join(["a long folder name"] * 12): b"deep",
    "far": Link("/".join(["a long folder name"] * 12)),
}


@pytest.fixture
def publisher(tmp_path):
    publisher = Publisher(tmp_path / "game")
    publisher.commit(GAME, "First")
    return publisher


@pytest.fixture
def webd(tmp_path, publisher):
    with Webd(tmp_path / "site", "--repo", publisher.folder) as webd:
        yield webd


@pytest.mark.always_on_both
def test_the_full_report_agrees_with_every_download(webd):
    report = webd.get_json("/racer/json/fullreport")
    files = {path: node for path, node in GAME.items() if isinstance(node, (bytes, Program))}
    assert (report["product"], report["channel"], report["version"]) == ("racer", "stable", 1)
    assert report["files"].keys() == files.keys()
    assert report["links"]["start"] == "bin/racer"
    for path, node in files.items():
        body = webd.get(f"/racer/download/{quote(path)}").body
        assert body == getattr(node, "contents", node)
        assert report["files"][path] == {
            "md5": hashlib.md5(body).hexdigest(),
            "sha256": hashlib.sha256(body).hexdigest(),
            "size": len(body),
        }


def test_a_commit_is_served_at_once_and_the_working_folder_never(webd, publisher):
    before = webd.get("/racer/json/fullreport")
    write_tree(publisher.folder, {"empty": b"filled", "new": b"new"})
    (publisher.folder / ODD_NAME).unlink()
    assert webd.get("/racer/download/empty").body == b""
    assert webd.get("/racer/download/new").status == 404

    publisher.run("commit", "-m", "Second <b>")
    assert webd.get("/racer/download/empty").body == b"filled"
    assert webd.get(f"/racer/download/{quote(ODD_NAME)}").status == 404
    after = webd.get("/racer/json/fullreport", headers={"If-None-Match": before.headers["ETag"]})
    newest, first = after.json["commits"]
    assert newest == publisher.json("log")["commits"][0]
    assert newest["message"] == "Second <b>" and first["version"] == 1
    assert (newest["added"], newest["changed"]) == (["new"], ["empty"])
    assert newest["removed"] == [ODD_NAME]


def test_a_busy_channel_still_moves_at_once(webd, publisher):
    finished = threading.Event()

    def keep_asking():
        while not finished.is_set():
            assert webd.get("/racer/channels/stable").status == 200

    with ThreadPoolExecutor() as pool:
        askers = [pool.submit(keep_asking) for _ in range(2)]
        try:
            for _ in range(10):
                publisher.run("renew")
                served = webd.get("/racer/channels/stable").body
                assert served == (publisher.store / "channels/stable").read_bytes()
        finally:
            finished.set()
    for asker in askers:
        asker.result()


def test_a_repo_may_get_its_first_commit_or_a_new_store_while_served(tmp_path):
    publisher = Publisher(tmp_path / "game")
    with Webd(tmp_path / "site", "--repo", publisher.folder) as webd:
        assert webd.get("/racer/json/fullreport").json["error"] == "no_release"
        publisher.commit({"a": b"1"}, "Old store")
        assert webd.get_json("/racer/json/fullreport")["version"] == 1
        shutil.rmtree(publisher.folder)
        Publisher(publisher.folder).commit({"b": b"2"}, "New store")
        wait_for(lambda: webd.get("/racer/download/b").status == 200, "the new store")
        commits = webd.get_json("/racer/json/fullreport")["commits"]
        assert [(c["message"], c["added"]) for c in commits] == [("New store", ["b"])]


def test_channels_and_products_are_kept_apart(tmp_path, publisher):
    other = Publisher(tmp_path / "other", "kites")
    other.commit({"empty": b"kites"})
    publisher.commit({**GAME, "empty": b"beta"}, "Try this", channel="beta")
    with Webd(tmp_path / "site", "--repo", publisher.folder, "--repo", other.folder) as webd:
        assert webd.get("/kites/download/empty").body == b"kites"
        assert webd.get("/racer/download/empty").body == b""
        assert webd.get("/racer/download/empty?channel=beta").body == b"beta"
        beta = webd.get_json("/racer/json/fullreport?channel=beta")
        assert [commit["version"] for commit in beta["commits"]] == [2, 1]
        assert len(webd.get_json("/racer/json/fullreport")["commits"]) == 1
        assert webd.get(f"/kites/{object_path(TEXTURE)}").status == 404


@pytest.mark.parametrize("repos, words", [(["none"], "notgit init"), (["game"] * 2, "already")])
def test_a_wrong_repo_stops_the_daemon_starting(tmp_path, publisher, repos, words):
    options = [word for name in repos for word in ("--repo", tmp_path / name)]
    options += ["--data", tmp_path / "site", "--listen", "127.0.0.1:0"]
    assert words in run("kerbside-webd", *options, status=1).stderr


def test_nothing_outside_the_release_can_be_asked_for(webd):
    for path in [
        "download/../.notgit/store.json",
        "download/.notgit/store.json",
        "download/%2e%2e%2f.notgit/store.json",
        "download/data",
        "download/empty?channel=../store.json",
        "channels/..%2fstore.json",
        "channels/nightly",
        "objects/../store.json",
        f"objects/00/{'0' * 62}",
        "json/fullreport?channel=%ff",
    ]:
        reply = webd.get(f"/racer/{path}")
        assert reply.status == 404 and reply.json["message"], path


def test_every_route_has_an_etag_and_answers_head(webd):
    for path in [
        "channels/stable",
        "download/data/texture.png",
        object_path(TEXTURE),
        "install.tar.gz",
        "json/fullreport",
    ]:
        whole = webd.get(f"/racer/{path}")
        head = webd.request("HEAD", f"/racer/{path}")
        assert (head.status, head.body) == (200, b"")
        assert int(head.headers["Content-Length"]) == len(whole.body)
        again = webd.get(f"/racer/{path}", headers={"If-None-Match": whole.headers["ETag"]})
        assert (again.status, again.body) == (304, b""), path
        is_object = path.startswith("objects/")
        assert ("immutable" in whole.headers["Cache-Control"]) == is_object


def test_the_report_is_gzipped_on_request(webd):
    reply = webd.get("/racer/json/fullreport", headers={"Accept-Encoding": "gzip"})
    assert reply.headers["Content-Encoding"] == "gzip"
    assert json.loads(gzip.decompress(reply.body)) == webd.get_json("/racer/json/fullreport")


@pytest.mark.parametrize(
    "path", ["download/data/texture.png", object_path(TEXTURE), "install.tar.gz"]
)
def test_ranges(webd, path):
    whole = webd.get(f"/racer/{path}")
    size = len(whole.body)

    def ask(span, **headers):
        return webd.get(f"/racer/{path}", headers={"Range": span, **headers})

    for span, first, last in [
        ("0-0", 0, 0),
        ("1000-", 1000, size - 1),
        ("-10", size - 10, size - 1),
        (f"-{size + 5}", 0, size - 1),
        (f"5-{'9' * 30}", 5, size - 1),
    ]:
        reply = ask(f"bytes={span}")
        assert (reply.status, reply.body) == (206, whole.body[first:][: last - first + 1]), span
        assert reply.headers["Content-Range"] == f"bytes {first}-{last}/{size}"
    for span in [f"{size}-", "-0", f"{'9' * 30}-"]:
        reply = ask(f"bytes={span}")
        assert (reply.status, reply.headers["Content-Range"]) == (416, f"bytes */{size}")
    for ignored in ["bytes=5-1", "bytes=0-1,4-5", "bytes=", "bytes=-", "bytes=a-b", "lines=1-2"]:
        assert ask(ignored).body == whole.body
    assert ask("bytes=7-", **{"If-Range": whole.headers["ETag"]}).status == 206
    assert ask("bytes=7-", **{"If-Range": '"an older one"'}).body == whole.body


def test_install_archive_gives_an_install_that_updates_itself(tmp_path, webd, publisher):
    with ThreadPoolExecutor(6) as pool:
        archives = set(pool.map(lambda _: webd.get("/racer/install.tar.gz").body, range(6)))
    (archive,) = archives
    assert len(archive) < len(TEXTURE) + 10_000
    with tarfile.open(fileobj=io.BytesIO(archive), mode="r|gz") as stream:
        assert ".update/state.json" in [member.name for member in stream]
    player = Player(tmp_path / "player")
    player.folder.mkdir()
    subprocess.run(["tar", "xz", "-C", player.folder], input=archive, check=True)
    assert player.tree == GAME
    player.run("verify")
    assert player.json("check")["update_available"] is False

    publisher.commit({**GAME, "data/texture.png": TEXTURE + b"more"})
    assert player.json("apply")["downloaded_bytes"] < 1000
    assert player.tree["data/texture.png"] == TEXTURE + b"more"
    assert webd.get("/racer/install.tar.gz").body != archive


def test_a_damaged_store_costs_only_what_is_damaged(webd, publisher):
    (publisher.store / object_path(TEXTURE)).write_bytes(TEXTURE[:10])
    (publisher.store / "channels" / "stable").write_text("not a pointer")
    assert webd.get("/racer/download/data/texture.png").status == 500
    assert webd.get("/racer/download/bin/racer").body == b"#!/bin/sh\n"
    assert "notgit fsck" in webd.log and "cannot serve the latest of racer" in webd.log


def test_a_download_on_a_new_connection_does_not_wait_for_the_kernels_cork_timer(webd):
    """That timer is 200 ms. A busy machine may delay a few downloads as long, but not most."""

    def seconds():
        start = time.monotonic()
        assert webd.get("/racer/download/data/texture.png").body == TEXTURE
        return time.monotonic() - start

    assert statistics.median(seconds() for _ in range(15)) < 0.2


def test_an_empty_folder_has_a_page_and_a_missing_one_has_none(webd):
    assert "This folder is empty" in webd.get("/racer/files/saves/").text
    for missing in ["gone/", "data/saves/", "empty/"]:
        assert webd.get(f"/racer/files/{missing}").status == 404
