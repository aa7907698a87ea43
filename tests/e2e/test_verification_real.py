"""The daemon with Kerbside's own verifier, which it finds beside itself."""

import re
import shutil

import pytest
from support.programs import BIN, BUILD, run_json, wait_for
from support.webd import Webd

pytestmark = pytest.mark.usefixtures("database")

API = "/kerbside/json"


@pytest.fixture(scope="module")
def board():
    return run_json("kerbside-sim", "boards")["boards"][0]


def drive(path, board, *options):
    options = ("--track", board["track"], "--car", "comet", "--record", path, *options)
    return run_json("kerbside-sim", "race", *options)["results"][0]["time_ms"]


def post(webd, name, replay):
    account = webd.post(f"{API}/accounts", {"name": name, "password": "correct horse"})
    return webd.post(f"{API}/runs", replay, token=account.json["token"]).json["id"]


def verdict(webd, run):
    def settled():
        state = webd.get_json(f"{API}/runs/{run}")
        return state["status"] != "pending" and state

    return wait_for(settled, "a verdict", timeout_s=180)


def test_real_laps_are_ranked_by_their_simulated_time_and_drawn(tmp_path, board):
    quick_ms = drive(tmp_path / "quick", board)
    slow_ms = drive(tmp_path / "slow", board, "--pace", 0.7)
    quick = (tmp_path / "quick").read_bytes()
    with Webd(tmp_path / "site", "--allow-bots") as webd:
        slow = verdict(webd, post(webd, "Slow", (tmp_path / "slow").read_bytes()))
        assert (slow["status"], slow["bot"], slow["flagged"]) == ("verified", True, False)
        assert slow["splits"][-1] == slow_ms
        verdict(webd, post(webd, "Quick", quick))
        assert verdict(webd, post(webd, "Cut", quick[: len(quick) // 2]))["reason"] == "damaged"

        records = webd.get_json(f"{API}/records?track={board['track']}")["records"]
        assert [(row["player"], row["time_ms"]) for row in records] == [
            ("Quick", quick_ms),
            ("Slow", slow_ms),
        ]
        leader = webd.get_json(f"{API}/scoreboard")["scoreboard"][0]
        assert leader["points"] == int(1000 * board["reference_ms"] / quick_ms + 0.5)
        page = webd.get(f"/kerbside/runs/{slow['id']}").text
        assert page.count('class="line ') == 3
        assert len(re.findall('class="gate"', page)) == len(slow["splits"]) - 1


def test_a_race_against_ai_is_verified_and_ranked_on_a_board_of_its_own(tmp_path, board):
    track = board["track"]
    race_ms = drive(tmp_path / "race", board, "--mode", "race")
    with Webd(tmp_path / "site", "--allow-bots") as webd:
        run = verdict(webd, post(webd, "Racer", (tmp_path / "race").read_bytes()))
        assert (run["status"], run["time_ms"], run["flagged"]) == ("verified", race_ms, False)
        [record] = webd.get_json(f"{API}/records?track={track}&mode=race&laps=3")["records"]
        assert (record["rank"], record["player"], record["time_ms"]) == (1, "Racer", race_ms)
        assert webd.get_json(f"{API}/records?track={track}")["records"] == []
        assert webd.get_json(f"{API}/scoreboard")["scoreboard"][0]["points"] > 900
        assert "3&nbsp;laps" in webd.get(f"/kerbside/runs/{run['id']}").text
        assert "Racer" in webd.get(f"/kerbside/tracks/{track}?mode=race&laps=3").text


def test_a_full_kart_race_is_verified_and_ranked(tmp_path):
    options = ["--mode", "kart", "--track", "cinder", "--car", "juno", "--kart", "hauler+crab"]
    raced = run_json("kerbside-sim", "race", *options, "--record", tmp_path / "race")
    assert raced["board"] == "cinder/kart/3" and raced["items_used"] > 10
    with Webd(tmp_path / "site", "--allow-bots") as webd:
        run = verdict(webd, post(webd, "Karter", (tmp_path / "race").read_bytes()))
        assert (run["status"], run["time_ms"]) == ("verified", raced["results"][0]["time_ms"])
        [record] = webd.get_json(f"{API}/records?track=cinder&mode=kart&laps=3")["records"]
        assert (record["rank"], record["player"], record["car"]) == (1, "Karter", "juno")
        assert "Karter" in webd.get("/kerbside/tracks/cinder?mode=kart&laps=3").text


def test_a_copy_of_the_verifier_works_from_its_own_folder(tmp_path, board):
    (tmp_path / "1.0" / "bin").mkdir(parents=True)
    program = shutil.copy(BIN / "kerbside-sim", tmp_path / "1.0" / "bin")
    shutil.copytree(BUILD / "share", tmp_path / "1.0" / "share")
    drive(tmp_path / "lap", board)
    with Webd(tmp_path / "site", "--verifier", program) as webd:
        assert [row["program"] for row in webd.admin("verifier", "list")["verifiers"]] == [program]
        run = post(webd, "Robot", (tmp_path / "lap").read_bytes())
        assert verdict(webd, run)["reason"] == "bot"
