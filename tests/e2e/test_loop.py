"""The whole loop with the real programs: publish, install, race, post, verify, update."""

import http.server
import json
import os
import shutil
import signal
import stat
import subprocess
import threading
import urllib.request
from pathlib import Path

import pytest

from support.game import Replay, edit_json, settings_folder, write_json
from support.programs import BIN, BUILD, ROOT, run, run_json, wait_for
from support.webd import Webd

PASSWORD = "correct horse battery\n"


@pytest.fixture
def release(tmp_path):
    folder = tmp_path / "release"
    shutil.copytree(BUILD / "share", folder / "share")
    (folder / "bin").mkdir()
    shutil.copy(BIN / "kerbside", folder / "bin")
    run("notgit", "-C", folder, "init", "--product", "kerbside")
    run("notgit", "-C", folder, "commit", "-m", "First release")
    return folder


@pytest.fixture
def webd(tmp_path, release):
    with Webd(tmp_path / "site", "--repo", release, "--allow-bots") as daemon:
        yield daemon


@pytest.fixture
def game(tmp_path, release, webd):
    key = run("notgit", "-C", release, "key").stdout.strip()
    install = ["--dir", tmp_path / "install", "--url", f"{webd.url}/kerbside", "--key", key]
    run("kerbside-update", "apply", *install)
    return tmp_path / "install/bin/kerbside"


def records(webd):
    return webd.get_json("/kerbside/json/records?track=bay")["records"]


@pytest.mark.threads
def test_an_installed_game_posts_a_lap_only_after_the_player_opts_in(game, webd):
    assert run_json(game, "--headless")["status"] == "withheld"
    run(game, "account", "create", "Ana", input=PASSWORD)
    assert stat.S_IMODE((settings_folder() / "accounts.json").stat().st_mode) == 0o600
    assert run_json(game, "--headless")["status"] == "withheld"
    assert webd.get("/kerbside/json/runs/1").status == 404 and records(webd) == []

    run(game, "account", "share", "on")
    lap = run_json(game, "--headless")
    assert lap["status"] == "verified" and "number 1" in lap["message"]
    [record] = records(webd)
    assert record["player"] == "Ana"
    assert (record["time_ms"], record["run"]) == (lap["time_ms"], lap["run"])
    assert webd.get_json("/kerbside/json/scoreboard")["scoreboard"][0]["player"] == "Ana"
    assert "Ana" in webd.get("/kerbside/scoreboard").text
    assert run_json(game, "--headless")["run"] == lap["run"]
    assert "unranked" in run_json(game, "--headless", "--seed", 99)["message"]


def test_the_server_ranks_only_the_time_that_it_computes(webd, tmp_path):
    run("kerbside-sim", "race", "--record", tmp_path / "lap")
    token = webd.post("/kerbside/json/accounts", {"name": "Bo", "password": PASSWORD}).json["token"]

    def verdict(data):
        posted = webd.post("/kerbside/json/runs", data, token=token).json
        path = f"/kerbside/json/runs/{posted['id']}"
        wait_for(lambda: webd.get_json(path)["status"] != "pending", "the verdict")
        return webd.get_json(path)["status"], webd.get_json(path)["reason"]

    boast, unfinished = Replay.read(tmp_path / "lap"), Replay.read(tmp_path / "lap")
    boast.header["time_ms"] -= 1
    unfinished.inputs = unfinished.inputs[:4000]
    assert verdict(boast.write(tmp_path / "a").read_bytes()) == ("rejected", "time_mismatch")
    assert verdict(unfinished.write(tmp_path / "b").read_bytes()) == ("rejected", "unfinished")
    assert verdict((tmp_path / "lap").read_bytes()[:-9]) == ("rejected", "damaged")
    assert records(webd) == []


def test_a_new_commit_reaches_the_installed_game(game, webd, release, source_copy):
    before = run_json(game, "--headless")["time_ms"]
    edit_json(source_copy / "cardata/comet.json", hp=300)
    pack = release / "share/kerbside/data.pack"
    run("kerbside-bake", "pack", "--source", source_copy, "-o", pack)
    run("notgit", "-C", release, "commit", "-m", "Calm the Comet")
    folder = ["--dir", game.parents[1]]
    wait_for(lambda: run_json("kerbside-update", "check", *folder)["update_available"], "the news")
    assert "Calm the Comet" in run("kerbside-update", "apply", *folder).stdout
    assert run_json(game, "--headless")["time_ms"] > before + 500


@pytest.fixture
def listener():
    """A server that notes every connection, whatever is sent on it."""
    connections = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def handle(self):
            connections.append(self.rfile.readline())

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"http://127.0.0.1:{server.server_port}/kerbside", connections
        server.shutdown()


def test_with_sharing_off_or_no_account_there_the_game_sends_nothing_at_all(listener):
    url, connections = listener
    accounts = settings_folder() / "accounts.json"
    login = {"name": "Ana", "token": "secret"}
    write_json(accounts, {"version": 1, "servers": {url: login}})
    assert "sharing is off" in run("kerbside", "--headless", "--server", url).stdout
    run("kerbside", "account", "share", "on")
    assert "not logged in" in run("kerbside", "--headless", "--server", url + "2").stdout
    assert connections == []

    # The same set-up does connect with consent, so the silence above means something.
    assert run_json("kerbside", "--headless", "--server", url)["status"] == "failed"
    assert connections[0].startswith(b"POST /kerbside/json/runs ")
    assert (settings_folder() / "replays/last.replay").exists()


def test_account_mistakes_get_the_servers_own_words(game):
    run(game, "account", "create", "Ana", input=PASSWORD)
    assert "409" in run(game, "account", "create", "ana", input=PASSWORD, status=1).stderr
    assert "401" in run(game, "account", "login", "Ana", input="wrong guess\n", status=1).stderr
    assert "no password" in run(game, "account", "login", "Ana", input="", status=1).stderr
    assert run_json(game, "account", "login", "ANA", input=PASSWORD)["name"] == "Ana"
    assert "--server" in run("kerbside", "account", "login", "Ana", status=2).stderr


def processes_using(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if str(folder).encode() in (process / "cmdline").read_bytes():
                found.append(process.name)
        except OSError:
            continue
    return found


@pytest.mark.unsanitized
def test_run_without_a_display_prints_the_scoreboard_and_can_be_run_again(tmp_path, monkeypatch):
    monkeypatch.setenv("KERBSIDE_DEMO", str(tmp_path / "demo folder"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    for options in [], ["--headless"]:
        output = run(ROOT / "run", *options).stdout
        assert "Physics-verified" in output and "1  Autopilot (AI)" in output
        assert processes_using(tmp_path) == []
        (tmp_path / "demo folder/port").unlink()


@pytest.mark.unsanitized
@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_run_opens_the_installed_game_and_stopping_it_stops_everything(tmp_path, stop):
    demo, telemetry = tmp_path / "demo", tmp_path / "telemetry"
    command = [ROOT / "run", "--size", "320x200", "--telemetry", telemetry]
    environment = os.environ | {"KERBSIDE_DEMO": str(demo)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as script:
        try:
            site = script.stdout.readline().split()[-1]
            wait_for(lambda: telemetry.exists() and telemetry.stat().st_size, "the first frame")
            assert len(processes_using(demo / "install/bin/kerbside")) == 1
            with urllib.request.urlopen(site + "json/scoreboard") as reply:
                assert json.load(reply)["scoreboard"] == []
        finally:
            script.send_signal(stop)
    wait_for(lambda: not processes_using(demo), "everything to stop")
    assert not (demo / "player/kerbside/accounts.json").exists()
