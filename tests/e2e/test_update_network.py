"""Servers that falter, lie or go away."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
import threading
import time

import pytest

from support.programs import BIN, run, wait_for
from support.releases import Player, Publisher, StaticServer, edited, noise, object_path

MAP, EXTRA = noise(100_000, 1), noise(400_000, 2)
OLD, NEW = {"map": MAP}, {"map": edited(MAP), "extra": EXTRA}
EMPTY_FILE = "644\talways\t0\t{}\t{}".format(
    "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", "0" * 32
)


@pytest.fixture
def behind(world):
    """A player on OLD, with NEW published."""
    world.install(OLD)
    world.publisher.commit(NEW, "Second")
    return world


def for_extra(answer):
    return lambda exchange: exchange.path.endswith(object_path(EXTRA)) and answer(exchange)


def test_a_wrong_key_installs_nothing(tmp_path, behind):
    other = Publisher(tmp_path / "other")
    fresh = Player(tmp_path / "fresh")
    assert "another key" in fresh.failure("apply", "--url", behind.server.url, "--key", other.key)
    assert not fresh.folder.exists()

    other.commit({"map": b"theirs"})
    behind.server.root = other.store
    behind.assert_refused("signature is by another key")
    behind.assert_refused("--replace-key", "--key", other.key)
    behind.player.run("apply", "--key", other.key, "--replace-key")
    assert behind.player.tree == {"map": b"theirs"}


def test_an_altered_pointer_is_refused(behind):
    pointer = behind.publisher.store / "channels/stable"
    pointer.write_text(pointer.read_text().replace('"version":2', '"version":3'))
    behind.assert_refused("signature is not valid")


def test_an_altered_manifest_or_change_log_is_refused(behind):
    store = behind.publisher.store
    for version in [2, 1]:
        behind.publisher.commit({"version": b"%d" % version})
    record = json.loads((store / "commits/000004.json").read_text())
    pointer = json.loads((store / "channels/stable").read_text().splitlines()[3])
    for content, words in [(record["manifest"], "manifest"), (pointer["step"], "change log")]:
        name = content["packed"]["sha256"]
        path = store / "objects" / name[:2] / name[2:]
        path.write_bytes(path.read_bytes()[::-1])
        behind.assert_refused(f"fetching the {words}")


def test_an_older_release_is_refused_even_after_a_rollback(tmp_path, behind):
    older = shutil.copytree(behind.publisher.store, tmp_path / "older")
    behind.update({"map": b"third"})
    behind.server.root = older
    behind.assert_refused("refusing a downgrade")
    behind.player.run("rollback")
    behind.assert_refused("refusing a downgrade")


def test_another_products_or_channels_release_is_refused(tmp_path, behind):
    publisher = behind.publisher
    publisher.commit({"map": b"beta"}, channel="beta")
    shutil.copy(publisher.store / "channels/beta", publisher.store / "channels/stable")
    behind.assert_refused("another channel: beta")

    sibling = Publisher(tmp_path / "kites", "kites", "--root-key", publisher.key_file("root"))
    sibling.commit({"map": b"kites"})
    behind.server.root = sibling.store
    behind.assert_refused("another product: kites")
    words = ["--url", behind.server.url, "--key", publisher.key, "--product", "racer"]
    assert "another product" in Player(tmp_path / "fresh").failure("apply", *words)


@pytest.mark.parametrize(
    "header, entries, words",
    [
        ("racer\t3", f"file\t../escaped\t{EMPTY_FILE}\n", "leaves the folder"),
        ("racer\t3", "link\tout\t..\n", "leaves the folder"),
        ("racer\t3", f"link\tin\t.\nfile\tin/x\t{EMPTY_FILE}\n", "not inside a folder"),
        ("racer\t3", f"folder\t.update\nfile\t.update/state.json\t{EMPTY_FILE}\n", "the updater"),
        ("kites\t3", "", "another product"),
        ("racer\t1", "", "another version"),
    ],
)
def test_a_bad_manifest_is_refused_even_when_signed(tmp_path, behind, header, entries, words):
    behind.publisher.forge(f"notgit-manifest 1\nrelease\t{header}\n{entries}")
    behind.assert_refused(words)
    assert not (tmp_path / "escaped").exists()


@pytest.mark.parametrize(
    "answer, words",
    [
        (lambda exchange: exchange.send_body(EXTRA[::-1]), "hash is not the one that was signed"),
        (lambda exchange: exchange.send_body(EXTRA[:10]), "it has 10 bytes"),
        (lambda exchange: exchange.send_endlessly(), "longer than the 400000 bytes expected"),
        (lambda exchange: exchange.send_body(b"", 404), "HTTP 404"),
        (lambda exchange: exchange.send_body(b"", 500), "HTTP 500"),
    ],
)
def test_a_bad_download_leaves_the_install_untouched(behind, answer, words):
    behind.server.meddle = for_extra(answer)
    behind.assert_refused(words)
    behind.server.meddle = None
    behind.player.run("apply")
    assert behind.player.tree == NEW


def test_an_endless_pointer_and_a_dead_server_are_errors(behind):
    behind.server.meddle = lambda exchange: exchange.send_endlessly()
    behind.assert_refused("far longer")
    behind.server.stop()
    behind.assert_refused(behind.server.url)


def test_a_bad_patch_falls_back_to_the_whole_file(behind):
    for path in behind.publisher.store.glob("objects/*/*"):
        if path.read_bytes().startswith(b"notgit-patch"):
            path.write_bytes(path.read_bytes()[::-1])
    assert behind.player.json("apply")["downloaded_bytes"] > len(EXTRA + MAP)
    assert behind.player.tree == NEW


def test_a_line_that_keeps_dropping_loses_no_bytes(behind):
    behind.server.meddle = for_extra(lambda exchange: exchange.send_file(cut_after=40_000))
    report = behind.player.json("apply")
    assert report["downloaded_bytes"] == report["download_bytes"] and behind.player.tree == NEW
    assert (f"/{object_path(EXTRA)}", "bytes=360000-") in behind.server.requests


def test_every_request_is_retried(behind):
    def busy_at_first(exchange):
        is_first = [path for path, _ in behind.server.requests].count(exchange.path) == 1
        return is_first and exchange.send_body(b"", 503)

    behind.server.meddle = busy_at_first
    behind.player.run("apply")
    assert behind.player.tree == NEW


def test_downloads_run_in_parallel(world):
    together = threading.Barrier(4, timeout=60)
    files = {f"map{i}": noise(1000, i) for i in range(4)}
    paths = [f"/{object_path(contents)}" for contents in files.values()]
    world.server.meddle = lambda exchange: exchange.path in paths and together.wait() < 0
    world.install(files)
    assert world.player.tree == files and not together.broken


def test_mirrors_stand_in_for_a_bad_or_dead_server(tmp_path, behind):
    with StaticServer(behind.publisher.store) as mirror:
        behind.server.meddle = for_extra(lambda exchange: exchange.send_body(EXTRA[::-1]))
        behind.player.run("apply", "--mirror", mirror.url)
        assert behind.player.tree == NEW
        behind.player.run("apply", "--no-mirrors")
        behind.publisher.commit(OLD)
        assert behind.publisher.json("mirror", "add", mirror.url)["mirrors"] == [mirror.url]
        behind.player.run("apply")
        behind.server.stop()
        assert behind.update({"map": b"fourth"})["version"] == 4
    assert behind.publisher.json("mirror", "remove", mirror.url)["mirrors"] == []


def test_proxy_variables_and_redirects_are_followed(behind):
    with StaticServer(behind.publisher.store) as proxy:
        environment = {**os.environ, "http_proxy": proxy.url}
        behind.player.run("check", env={**environment, "no_proxy": "127.0.0.1"})
        assert proxy.requests == []
        behind.server.forget()
        behind.player.run("check", env=environment)
        assert proxy.requests[0][0] == f"{behind.server.url}/channels/stable"
        assert behind.server.requests == []
        behind.server.meddle = lambda exchange: exchange.send_body(
            b"Moved", 302, headers={"Location": proxy.url + exchange.path}
        )
        behind.player.run("apply")
    assert behind.player.tree == NEW


@pytest.fixture
def stalled(behind):
    """The server sends a quarter of EXTRA and then waits, until the event is set."""
    go_on = threading.Event()

    def stall(exchange):
        exchange.send_file(cut_after=None if exchange.headers["Range"] else 100_000)
        return go_on.wait(60)

    behind.server.meddle = for_extra(stall)
    yield go_on
    go_on.set()


def wait_for_the_quarter(world):
    staged = world.player.folder / ".update/staging"
    wait_for(lambda: any(p.stat().st_size == 100_000 for p in staged.glob("?" * 64)), "a quarter")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_download_goes_on_in_the_next_run(behind, stalled, how):
    command = [BIN / "kerbside-update", "apply", "--dir", behind.player.folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        wait_for_the_quarter(behind)
        process.send_signal(how)
    assert process.returncode == (1 if how == signal.SIGINT else -9)
    assert behind.player.tree == OLD
    stalled.set()
    assert 300_000 <= behind.player.json("check")["download_bytes"] < 300_500
    assert behind.player.json("apply")["downloaded_bytes"] < 300_500
    assert behind.player.tree == NEW


def test_a_terminal_shows_bytes_rate_and_time_left(behind, stalled):
    ours, theirs = pty.openpty()
    command = [BIN / "kerbside-update", "apply", "--dir", behind.player.folder]
    meter = rb"Downloading \[#####-+\] 100\.\d kB/400\.\d kB  [\d.]+ .B/s  \d+:\d\d left"
    with subprocess.Popen(command, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        shown, deadline = b"", time.monotonic() + 50
        while not re.search(meter, shown) and time.monotonic() < deadline:
            shown += os.read(ours, 4096)
        stalled.set()
    os.close(ours)
    assert re.search(meter, shown) and process.returncode == 0


def launch(world, *words):
    lines = run("../unit/launcher", world.player.folder, *words).stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_the_library_reports_progress_on_the_callers_thread(behind):
    *events, result = launch(behind)
    assert result == {"applied": True, "cancelled": False, "error": None, "url": behind.server.url}
    (plan,) = [event for event in events if "commits" in event]
    assert plan["commits"][0]["message"] == "Second"
    downloads = [event for event in events if event.get("stage") == "Downloading"]
    assert events.index(plan) < events.index(downloads[0])
    assert (downloads[0]["done"], downloads[0]["total"]) == (0, plan["download_bytes"])
    assert downloads[-1]["done"] == downloads[-1]["total"] == plan["download_bytes"]
    assert all(event["own_thread"] for event in events if event is not plan)


@pytest.mark.parametrize("when", ["Contacting", "Reading", "decline", "Downloading"])
def test_the_library_can_be_cancelled(behind, stalled, when):
    result = launch(behind, when)[-1]
    assert (result["applied"], result["cancelled"], behind.player.tree) == (False, True, OLD)


def test_installing_cannot_be_cancelled_halfway(behind):
    assert launch(behind, "Installing")[-1]["applied"] and behind.player.tree == NEW
