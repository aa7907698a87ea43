"""kerbside-sim: races, boards, and what verification accepts and refuses."""

import json
import math
import random
import shutil
import struct

import pytest

from support.game import RING, Replay, add_content, edit_json, settings_folder, write_json
from support.programs import ROOT, run, run_json, sample


def race(*options):
    return run_json("kerbside-sim", "race", *options)


def verify(path, *options, status=0):
    return run_json("kerbside-sim", "verify", path, *options, status=status)


@pytest.fixture(scope="module")
def lap(tmp_path_factory):
    path = tmp_path_factory.mktemp("lap") / "lap.replay"
    return path, race("--record", path)


def test_every_track_has_a_trial_open_to_every_car_and_near_the_ais_time():
    names, report = run_json("kerbside-sim", "list"), run_json("kerbside-sim", "boards")
    assert {"tracks", "kart_tracks", "cars", "scenarios"} <= names.keys()
    trials = {b["track"]: b for b in report["boards"] if (b["mode"], b["laps"]) == ("trial", 1)}
    assert sorted(trials) == sorted(names["tracks"] + names["street_tracks"])
    assert [car["name"] for car in report["cars"]] == names["cars"] + names["characters"]
    for track, board in trials.items():
        assert board["cars"] == names["cars"]
        outline = board["outline"]
        length = sum(map(math.dist, outline, outline[1:] + outline[:1]))
        assert length == pytest.approx(board["length_m"], rel=0.01)
    for track in names["tracks"]:
        board = trials[track]
        results = [race("--track", track, "--car", car)["results"][0] for car in names["cars"]]
        assert all(result["finished"] and result["respawns"] == 0 for result in results)
        assert min(r["time_ms"] for r in results) == pytest.approx(board["reference_ms"], rel=0.02)


def test_a_recorded_lap_verifies_with_the_same_time_and_state(lap, tmp_path):
    path, raced = lap
    report = verify(path, "--ghost", tmp_path / "ghost.json")
    assert report["valid"] and report["bot"] and report["board"] == "bay/trial/1"
    assert report["time_ms"] == raced["results"][0]["time_ms"] == report["splits"][-1]
    assert report["state_hash"] == raced["state_hash"]
    assert report["splits"] == sorted(set(report["splits"])) and len(report["splits"]) == 10
    ghost = json.loads((tmp_path / "ghost.json").read_text())
    assert len(ghost["poses"]) == pytest.approx(report["time_ms"] / ghost["interval_ms"], abs=2)
    assert abs(ghost["poses"][-1][0]) < 3 and max(pose[7] for pose in ghost["poses"]) > 50


def test_a_field_of_sixteen_finishes_and_verifies_with_its_rivals(tmp_path):
    path = tmp_path / "race.replay"
    report = race("--mode", "race", "--cars", 16, "--laps", 1, "--seed", 3, "--record", path)
    results = sorted(report["results"], key=lambda result: result["position"])
    assert [result["position"] for result in results] == list(range(1, 17))
    assert [r["time_ms"] for r in results] == sorted(r["time_ms"] for r in results)
    verified = verify(path, "--threads", 3)
    assert verified["board"] is None and verified["time_ms"] == report["results"][0]["time_ms"]


@pytest.mark.parametrize(
    "change, reason, words",
    [
        ({"time_ms": 30000}, "time_mismatch", "claims 30000 ms"),
        ({"splits_ms": [1]}, "time_mismatch", "split"),
        ({"simulation_version": 9999}, "other_rules", "version 9999"),
        ({"rules": "0" * 16}, "other_rules", "changed"),
        ({"car_hash": "0" * 16}, "other_rules", "retuned"),
        ({"seed": 77}, "other_rules", "changed"),
        ({"track": "moon"}, "other_rules", "no track"),
        ({"laps": 0}, "damaged", "laps is 0"),
        ({"cars": []}, "damaged", "cars has 0"),
        ({"content": {"cardata": {"comet": {}}}}, "damaged", "name is missing"),
        ({"content": {"materials": {"asphalt": {"grip": 3}}}}, "damaged", "does not use"),
    ],
)
def test_a_false_claim_is_rejected_with_its_reason(lap, tmp_path, change, reason, words):
    replay = Replay.read(lap[0])
    replay.header |= change
    report = verify(replay.write(tmp_path / "false.replay"), status=1)
    assert (report["valid"], report["reason"]) == (False, reason) and words in report["message"]


def test_inputs_that_end_early_or_never_end_are_rejected(lap, tmp_path):
    replay = Replay.read(lap[0])
    replay.inputs = replay.inputs[:-40]
    assert verify(replay.write(tmp_path / "short"), status=1)["reason"] == "unfinished"
    replay.inputs = bytes(4 * 120 * 3601)
    assert verify(replay.write(tmp_path / "long"), status=1)["reason"] == "too_long"


def test_damaged_files_are_rejected(lap, tmp_path):
    whole, chance = lap[0].read_bytes(), random.Random(1)
    files = [b"", b"<html>", whole[:20], whole[:-1], whole + b"x"]
    for _ in range(10):
        flipped = bytearray(whole)
        flipped[chance.randrange(16, len(whole) - 1)] ^= 1 << chance.randrange(8)
        files.append(bytes(flipped))
    for data in files:
        (tmp_path / "damaged").write_bytes(data)
        assert verify(tmp_path / "damaged", status=1)["reason"] == "damaged"


def test_a_disguised_copy_keeps_its_input_hash_and_is_known_for_the_ais(lap, tmp_path):
    original, replay = verify(lap[0]), Replay.read(lap[0])
    inputs = bytearray(replay.inputs)
    inputs[1], inputs[4 * 900 + 3] = 9, 0x80  # in the countdown, and a button that does nothing
    replay.header["bot"], replay.inputs, replay.poses = False, bytes(inputs) + bytes(40), b""
    copy = verify(replay.write(tmp_path / "copy"))
    assert not copy["bot"] and copy["ai_match"] > 0.99
    assert copy["input_hash"] == original["input_hash"]

    replay.inputs = b"".join(struct.pack("bBBB", 127 * (-1) ** i, 255, 0, 0) for i in range(900))
    shaking = verify(replay.write(tmp_path / "shaking"), status=1)
    assert shaking["input_changes_per_s"] > 100 > 10 > original["input_changes_per_s"]


def test_the_sample_car_drives_a_lap_as_it_is(tmp_path):
    car = sample("cardata/NeonSpeedsterBox.json")
    [result] = race("--car", car, "--record", tmp_path / "lap")["results"]
    assert result["finished"] and result["respawns"] == 0 and result["time_ms"] < 70000
    assert verify(tmp_path / "lap")["board"] is None


def test_players_content_races_unranked_and_its_replay_verifies_anywhere(tmp_path):
    add_content("materials/ice", {"extends": "asphalt", "grip": 0.5})
    add_content("tracks/rink", RING | {"surface": "ice", "start": -0.0})
    add_content("cardata/mine", {"extends": "comet", "name": "Mine", "hp": 200})
    assert "mine" in run_json("kerbside-sim", "list")["cars"]
    assert race("--car", "mine")["board"] is None
    raced = race("--track", "rink", "--car", "mine", "--record", tmp_path / "lap")
    dry = race("--track", write_json(tmp_path / "dry.json", RING), "--car", "mine")
    assert raced["results"][0]["time_ms"] > 1.2 * dry["results"][0]["time_ms"]
    shutil.rmtree(settings_folder())
    assert verify(tmp_path / "lap")["state_hash"] == raced["state_hash"]


def test_a_players_file_with_one_of_our_names_is_theirs_alone(lap, tmp_path):
    add_content("materials/asphalt", {"extends": "asphalt", "grip": 0.5})
    add_content("parts/smoke", {"broken": True})
    assert race() == lap[1]
    add_content("tracks/ring", RING)
    add_content("cardata/comet", {"extends": "comet", "hp": 400})
    assert run_json("kerbside-sim", "list")["cars"].count("comet") == 1
    assert race()["board"] is None
    raced = race("--track", "ring", "--cars", 12, "--laps", 1, "--record", tmp_path / "lap")
    assert "comet" in [result["car"] for result in raced["results"][1:]]
    assert verify(tmp_path / "lap")["time_ms"] == raced["results"][0]["time_ms"]


def test_paving_a_run_off_changes_the_rules(source_copy):
    track = source_copy / "game/data/tracks/bay.json"
    points = json.loads(track.read_text())["points"]
    edit_json(track, points=[points[0] | {"runoff": "asphalt"}, *points[1:]])
    paved = run_json("kerbside-sim", "boards", "--source", source_copy)["boards"][0]
    assert paved["rules"] != run_json("kerbside-sim", "boards")["boards"][0]["rules"]


CAR = json.loads((ROOT / "game/data/entities/car.json").read_text())["components"]
CHARACTERS = sorted(path.stem for path in (ROOT / "game/data/characters").glob("*.json"))
CAR_WITH_OTHER_AI = CAR | {"driver": {"look_ahead_s": 0.5}}


@pytest.mark.parametrize(
    "file, change, new_rules, new_cars",
    [
        ("cardata/comet", {"material": {"MainColor": "#123456"}, "name": "X"}, False, []),
        ("game/data/tracks/bay", {"scenery": [], "decorations": [], "sky": {}}, False, []),
        ("game/data/effects/fireworks", {"particles": [], "sounds": []}, False, []),
        ("game/data/models/comet", {"sockets": []}, False, []),
        ("game/data/entities/car", {"components": CAR_WITH_OTHER_AI}, False, []),
        ("cardata/pip", {"hp": 271}, False, ["pip"]),
        ("cardata/comet", {"brakes": 2.1}, False, ["comet"]),
        ("game/data/materials/sand", {"grip": 0.5}, True, CHARACTERS),  # their wheels name it
        ("game/data/kart_parts/crab", {"figures": {"speed": 1.01}}, False, CHARACTERS),
        ("game/data/kart_parts/crab", {"name": "Claws"}, False, []),
        ("game/data/effects/fireworks", {"impulses": []}, True, []),
        ("game/data/tracks/bay", {"width_m": 13.5}, True, []),
    ],
)
def test_ids_change_with_physics_and_not_with_looks(
    lap, source_copy, file, change, new_rules, new_cars
):
    before = run_json("kerbside-sim", "boards")
    edit_json(source_copy / f"{file}.json", **change)
    after = run_json("kerbside-sim", "boards", "--source", source_copy)
    assert (after["boards"][0]["rules"] != before["boards"][0]["rules"]) == new_rules
    pairs = zip(before["cars"], after["cars"])
    assert [old["name"] for old, new in pairs if old["hash"] != new["hash"]] == new_cars
    still_valid = not new_rules and "comet" not in new_cars
    report = verify(lap[0], "--source", source_copy, status=0 if still_valid else 1)
    assert report["reason"] == (None if still_valid else "other_rules")


def test_the_pack_and_the_json_give_the_same_race():
    options = ["--mode", "race", "--cars", 4, "--laps", 1]
    assert race(*options) == race(*options, "--source", ROOT)


@pytest.mark.parametrize(
    "words, status, message",
    [
        (["race", "--track", "bya"], 1, 'did you mean "bay"'),
        (["race", "--car", "no/such.json"], 1, "no/such.json: No such file"),
        (["race", "--cars", "17"], 2, "from 1 to 16"),
        (["race", "--mode", "trial", "--cars", "2"], 2, "a trial has one car"),
        (["verify"], 2, "takes one file"),
        ([], 2, "expected a verb"),
    ],
)
def test_mistakes_are_explained(words, status, message):
    assert message in run("kerbside-sim", *words, status=status).stderr
