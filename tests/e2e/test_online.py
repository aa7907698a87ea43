"""Updates, accounts, the outbox and the boards in the launcher, against a real webd."""

import itertools
import json
import shutil
import stat
import threading
from contextlib import ExitStack

import pytest

from support.game import Replay, settings_folder, write_json
from support.launcher import Launcher
from support.live_game import API, PASSWORD, LiveGame
from support.programs import held_up, run, run_json, wait_for
from support.releases import StaticServer, noise, restore, run_faulty


@pytest.fixture
def live(tmp_path, display):
    game = LiveGame(tmp_path)
    write_json(settings_folder() / "config.json", {"frame_cap": 20})
    with game.webd:
        yield game


def config():
    return json.loads((settings_folder() / "config.json").read_text())


def outbox(pattern="*.json"):
    return sorted((settings_folder() / "outbox").glob(pattern))


def words(game):
    return " ".join(game.text.split())


def lap_time(time_ms):
    return "%d:%06.3f" % divmod(time_ms / 1000, 60)


@pytest.mark.threads
def test_a_player_updates_joins_opts_in_races_and_finds_the_record(tmp_path, live):
    live.install()
    live.commit("Add notes für Björn")
    live.publish_bowl("Open the Bowl\n\n# It is ranked")
    size = live.player.json("check")["download_bytes"]

    with Launcher(tmp_path, program=live.program) as game:
        game.choose("Update available")
        game.sees("Version 3 is here")
        assert "Open the Bowl # It is ranked" in words(game) and "First release" not in words(game)
        assert (f"{size / 1e3:.1f} kB" if size < 1e6 else f"{size / 1e6:.1f} MB") in words(game)
        game.focus("Change log")
        game.press("End")
        game.sees("für Björn")
        assert not (live.player.folder / "NOTES").exists()
        game.choose("Download and install")
        game.sees("Version 3 is installed")
        game.focus("Restart now")
        game.xdotool("key", "Return")
        game.reaches("home")
        game.sees("version 3")

        game.choose("Account")
        game.type("Name", "Ana Lee")
        game.type("Password", PASSWORD)
        game.type("Again", PASSWORD)
        game.press("Return")
        game.sees("Logged in to")
        assert game.value("Share my results") == "Off" and "your steering and pedals" in words(game)
        assert PASSWORD not in game.transcript.read_text()
        assert stat.S_IMODE((settings_folder() / "accounts.json").stat().st_mode) == 0o600
        game.choose("Share my results")
        assert config()["share_scores"] is True
        game.press("Escape")

        game.choose("Single Player")
        game.select("Track", "Bowl")
        game.choose("Start")
        game.reaches("race")
        game.xdotool("keydown", "Up")
        game.sees("number 1")
        game.xdotool("keyup", "Up")
        [record] = live.records()
        assert (record["player"], record["bot"]) == ("Ana Lee", False)

    with Launcher(tmp_path, "--screen", "account", program=live.program) as game:
        game.widget(f"Bowl {lap_time(record['time_ms'])} Verified, number 1")
        game.press("Escape")
        game.choose("Records")
        game.choose(f"1 Ana Lee (you) {record['car_title']} {lap_time(record['time_ms'])}")
        game.choose("Race this ghost")
        game.reaches("race")
        game.sees("Ana Lee")

    live.webd.stop()
    with Launcher(tmp_path, program=live.program) as game:
        game.sees("Offline")
        game.choose("Records")
        game.sees("These are your own bests")
        game.widget(lap_time(record["time_ms"]))


def share_as(live, name):
    live.publish_bowl()
    live.install()
    run(live.program, "account", "create", name, input=PASSWORD)
    run(live.program, "account", "share", "on")


def drive(live, car):
    return run_json(live.program, "--headless", "--track", "bowl", "--car", car)


@pytest.mark.threads
def test_results_wait_through_an_outage_and_a_restart_and_are_posted_once(tmp_path, live):
    share_as(live, "Ana")
    live.webd.stop()
    laps = [drive(live, car) for car in ("comet", "pip", "pip")]
    assert all("waits in the outbox" in lap["message"] for lap in laps) and len(outbox()) == 2
    [boast] = [path for path in outbox("*.replay") if Replay.read(path).header["cars"] == ["pip"]]
    replay = Replay.read(boast)
    replay.header["time_ms"] -= 1
    replay.write(boast)

    with Launcher(tmp_path, "--screen", "account", program=live.program) as game:
        game.widget("Pending, not sent yet")
        live.webd.start()
        game.widget("Verified, number 1")
        game.choose("Rejected")
        game.sees(f"claims {replay.header['time_ms']} ms")
    assert outbox("*.replay") == []
    assert [record["time_ms"] for record in live.records()] == [laps[0]["time_ms"]]
    assert [live.webd.get(f"{API}/runs/{run}").status for run in (1, 2, 3)] == [200, 200, 404]


def test_sharing_off_empties_the_outbox_and_results_are_never_sent_as_another(tmp_path, live):
    share_as(live, "Ana")
    live.webd.stop()
    drive(live, "comet")
    run(live.program, "account", "share", "off")
    assert outbox("*") == []

    run(live.program, "account", "share", "on")
    drive(live, "comet")
    live.webd.start()
    run(live.program, "account", "create", "Bo", input=PASSWORD)
    with Launcher(tmp_path, "--screen", "account", program=live.program) as game:
        wait_for(lambda: "waits for Ana" in outbox()[0].read_text(), "the courier")
        game.choose("Share my results")
        game.choose("Turn it off")
        game.sees("The outbox is empty")
    assert outbox("*") == [] and config()["share_scores"] is False
    assert live.webd.get(f"{API}/runs/1").status == 404


def test_the_outbox_moves_again_after_sharing_was_turned_off_in_mid_post(tmp_path, live):
    share_as(live, "Ana")
    live.webd.stop()
    drive(live, "comet")
    parcel = {path: path.read_bytes() for path in outbox("*")}
    live.webd.start()
    with ExitStack() as stack:
        with held_up(live.webd.process.pid):
            launcher = Launcher(tmp_path, "--screen", "account", program=live.program)
            game = stack.enter_context(launcher)
            game.choose("Share my results")
            game.choose("Turn it off")
            game.sees("The outbox is empty")
        for path, content in parcel.items():
            path.write_bytes(content)
        game.choose("Share my results")
        game.widget("Verified")


def test_enter_twice_on_account_never_turns_sharing_on(tmp_path, display):
    with Launcher(tmp_path) as game:
        game.choose("Account")
        game.sees("No server")
        game.press("Return")
        assert game.now["screen"] == "settings"
    assert not config().get("share_scores")


def test_a_player_logs_in_exports_logs_out_and_deletes(tmp_path, live):
    live.join("Ana")
    accounts = settings_folder() / "accounts.json"

    def log_in(password):
        game.type("Name", "ana")
        game.type("Password", password)
        game.press("Return")

    with Launcher(tmp_path, "--screen", "account", "--server", f"{live.webd.url}/kerbside") as game:
        game.select("Tabs", "I have an account")
        log_in("wrong guess")
        game.sees("HTTP 401")
        log_in(PASSWORD)
        game.choose("Export my data")
        game.sees("All that the server holds")
        [export] = (settings_folder() / "exports").iterdir()
        assert '"Ana"' in export.read_text() and stat.S_IMODE(export.stat().st_mode) == 0o600

        [login] = json.loads(accounts.read_text())["servers"].values()
        game.choose("Log out")
        game.sees("Logged out.")
        assert live.webd.get(f"{API}/account", token=login["token"]).status == 401
        assert login["token"] not in accounts.read_text()

        log_in(PASSWORD)
        for password, outcome in ("wrong guess", "HTTP 403"), (PASSWORD, "have been deleted"):
            game.choose("Delete account")
            game.type("Password", password)
            game.choose("Delete for good")
            game.sees(outcome)
    assert live.webd.get(f"{API}/players/Ana").status == 404
    assert json.loads(accounts.read_text())["servers"] == {}


def test_boards_are_paged_filtered_and_centred_on_the_player(tmp_path, live):
    share_as(live, "Me & I?")
    drive(live, "mule")
    cars = ["comet", "arrow", "breeze"]
    for car in cars:
        run(live.sim, "race", "--track", "bowl", "--car", car, "--record", tmp_path / car)
    for number, car in zip(range(15), itertools.cycle(cars)):
        # A touch of the assist switch on the grid makes it another run with the same time.
        replay = Replay.read(tmp_path / car)
        replay.inputs = bytearray(replay.inputs)
        replay.inputs[-1 - 4 * (1 + number // 3)] ^= 64
        path = replay.write(tmp_path / "run")
        verdict = run_json(live.sim, "verify", path, status=None)
        replay.header |= {"time_ms": verdict["time_ms"], "splits_ms": verdict["splits"]}
        token = live.join(f"Driver {number}")
        live.webd.post(f"{API}/runs", replay.write(path).read_bytes(), token=token)
    wait_for(lambda: len(live.records()) == 16, "the verdicts")

    with Launcher(tmp_path, "--screen", "scoreboard", program=live.program) as game:
        game.sees("of 16")
        assert "(you)" not in words(game)
        game.choose("Next page")
        game.widget("16 Me & I? (AI) (you)")
        game.choose("Previous page")
        game.widget("1 Driver")
        game.select("Tabs", "Records")
        game.choose("Around me")
        game.sees("to 16 of 16")
        game.select("Car", "Arrow LM")
        game.sees("1 to 5 of 5")
        game.select("Period", "Today")
        game.choose("1 Driver")
        game.choose("Watch it")
        game.reaches("replay")


def test_the_updates_screen_looks_again_each_time_that_it_opens(tmp_path, live):
    live.install()
    with Launcher(tmp_path, "--screen", "updates", program=live.program) as game:
        game.sees("Up to date")
        game.press("Escape")
        live.commit("Second")
        wait_for(lambda: live.player.json("check", status=None)["update_available"], "the release")
        game.choose("Updates")
        game.sees("Version 2 is here")


def test_verify_repair_roll_back_and_channels(tmp_path, live):
    live.install()
    live.commit("Second")
    live.player.run("apply")
    live.commit("Third", "--channel", "beta")
    notes = live.player.folder / "NOTES"
    notes.write_text("scribble")
    wait_for(lambda: len(live.webd.get_json(f"{API}/channels")["channels"]) == 2, "the channel")
    with Launcher(tmp_path, "--screen", "updates", program=live.program) as game:
        game.sees("Up to date")
        game.choose("Verify and repair")
        game.sees("modified: NOTES")
        game.choose("Repair")
        game.sees("Version 2 is repaired")
        assert notes.read_text() == "Second"

        game.choose("Roll back")
        game.choose("Go back a version")
        game.sees("Version 1 is installed")
        assert not notes.exists()

        game.focus("Channel")
        game.press("Right")
        game.sees("Version 3 is here")
        game.choose("Download and install")
        game.sees("Version 3, from beta")
        assert notes.read_text() == "Third"

        live.publisher.run("promote", 3, "stable")
        wait_for(lambda: live.player.json("check", "--channel", "stable")["version"] == 3, "it")
        game.focus("Channel")
        game.press("Right")
        game.choose("Switch channel")
        game.sees("Version 3, from stable")
    assert live.player.json("check")["channel"] == "stable"


@pytest.mark.threads
def test_a_download_shows_progress_and_can_be_cancelled(tmp_path, live):
    released = threading.Event()

    def stall_half_way(exchange):
        if exchange.file.stat().st_size < 100_000 or released.is_set():
            return False
        exchange.send_file(cut_after=exchange.file.stat().st_size // 2)
        released.wait(120)
        return True

    with StaticServer(live.publisher.store) as server:
        live.player.install(server.url, live.publisher.key)
        (live.publisher.folder / "big").write_bytes(noise(400_000))
        live.commit("Grow")
        server.meddle = stall_half_way
        with Launcher(tmp_path, "--screen", "updates", program=live.program) as game:
            game.choose("Download and install")
            game.wait_until(lambda: "49%" in game.text or "50%" in game.text, "half of it")
            game.choose("Cancel")
            game.sees("Cancelled")
            assert not (live.player.folder / "big").exists()
            released.set()
            game.choose("Download and install")
            game.sees("Version 2 is installed")


def test_with_checks_off_the_launcher_contacts_nobody_until_asked(tmp_path, live):
    write_json(settings_folder() / "config.json", {"check_updates": False})
    with StaticServer(live.publisher.store) as server:
        live.player.install(server.url, live.publisher.key)
        server.forget()
        with Launcher(tmp_path, program=live.program) as game:
            game.focus("Updates")
            assert server.requests == []
            game.press("Return")
            game.sees("Up to date")
            assert server.requests


def test_a_silent_server_holds_up_neither_the_menus_nor_quitting(tmp_path, display):
    released = threading.Event()
    with StaticServer(tmp_path) as server:
        server.meddle = lambda _: released.wait(120)
        with Launcher(tmp_path, "--screen", "scoreboard", "--server", server.url) as game:
            game.sees("Asking the server")
            game.press("Escape")
            game.choose("Updates")
            game.sees("This copy does not update itself")
        released.set()


def test_an_interrupted_update_is_finished_before_the_game_loads(tmp_path, live):
    live.install()
    live.publish_bowl()
    folder, original = live.player.folder, tmp_path / "original"
    restore(folder, original)
    for step in itertools.count(1):
        assert run_faulty("update", "kill", step, "apply", "--dir", folder).returncode == -9
        if list(folder.glob(".update/journal*")):
            break
        shutil.rmtree(folder / ".update")
        shutil.copytree(original / ".update", folder / ".update")
    live.webd.stop()
    assert not (folder / "NOTES").exists()
    result = run(live.program, "--headless", "--track", "bowl")
    assert "finishing an update" in result.stderr and "Bowl" in result.stdout
    assert live.player.json("verify")["installed_version"] == 2
