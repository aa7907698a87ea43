"""Towns as modders write them, and street races as ranked tracks."""

import json

import pytest

from support.game import add_content
from support.programs import ROOT, run, run_json

SAMPLE = ROOT / "tests/data/town-format-1"
STREET_TRACKS = sorted(
    path.stem for path in (ROOT / "game/data/tracks").glob("*.json") if '"town"' in path.read_text()
)
HAMLET = json.loads((SAMPLE / "towns/hamlet.json").read_text())
GREEN = json.loads((SAMPLE / "tracks/green.json").read_text())


def race(*options):
    return run_json("kerbside-sim", "race", *options)


def add_sample():
    for path in SAMPLE.glob("*/*.json"):
        add_content(f"{path.parent.name}/{path.stem}", json.loads(path.read_text()))


def with_more(**lists):
    return {"towns/hamlet": HAMLET | {key: HAMLET.get(key, []) + lists[key] for key in lists}}


def road(*through, **keys):
    return {"class": "hamlet_lane", "through": through} | keys


def junction(name, *at):
    return {"name": name, "at": at}


def test_a_town_of_the_first_format_is_listed_raced_and_verified(tmp_path):
    add_sample()
    names = run_json("kerbside-sim", "list")
    assert "hamlet" in names["towns"] and "green" in names["street_tracks"]
    assert "green" not in names["tracks"]
    raced = race("--track", "green", "--record", tmp_path / "lap.replay")
    assert raced["results"][0]["finished"] and raced["board"] is None
    verified = run_json("kerbside-sim", "verify", tmp_path / "lap.replay")
    assert verified["valid"] and verified["state_hash"] == raced["state_hash"]


@pytest.mark.parametrize(
    "change, same_rules",
    [
        ({"towns/hamlet": HAMLET | {"name": "Other"}}, True),
        ({"buildings/hamlet_hut": {"size_m": [9, 8, 6], "model": "town_barn"}}, True),
        ({"buildings/hamlet_hut": {"size_m": [9, 9, 6], "model": "town_cabin"}}, False),
        ({"towns/hamlet": HAMLET | {"seed": 2}}, False),
    ],
)
def test_the_rules_cover_what_is_solid_in_a_town_and_not_its_looks(change, same_rules, tmp_path):
    def rules():
        race("--track", "green", "--record", tmp_path / "lap.replay")
        return run_json("kerbside-sim", "verify", tmp_path / "lap.replay")["rules"]

    add_sample()
    before = rules()
    for name, value in change.items():
        add_content(name, value)
    assert (rules() == before) == same_rules


@pytest.mark.parametrize(
    "files, message",
    [
        (with_more(roads=[road("west", "eats")]), 'no junction "eats"; did you mean "east"?'),
        (with_more(junctions=[junction("lone", 200, 200, 0)]), 'no road goes to junction "lone"'),
        (with_more(junctions=[junction("west", 0, 0, 0)]), 'two junctions called "west"'),
        (
            with_more(junctions=[junction("top", 220, 0, 30)], roads=[road("east", "top")]),
            "in 100, expected at most 20",
        ),
        (
            with_more(
                junctions=[junction("a", 40, -60, 0), junction("b", 40, 60, 0)],
                roads=[road("a", "b")],
            ),
            "runs into another at 40",
        ),
        (
            with_more(
                junctions=[junction("a", -50, 70, 0), junction("b", 50, 70, 0)],
                roads=[road("a", "b")],
            ),
            "there is no way to drive from",
        ),
        (with_more(landmarks=[{"building": "hamlet_hut", "at": [50, 0]}]), "it overlaps a road"),
        (
            with_more(places=[{"name": "shop", "near": [0, 160], "building": "hamlet_hut"}]),
            "must be straight and level",
        ),
        ({"towns/hamlet": HAMLET | {"version": 2}}, "version"),
        ({"tracks/green": GREEN | {"route": ["west", "west"]}}, 'no road goes from "west" to'),
    ],
)
def test_a_plan_that_cannot_be_built_says_why(files, message):
    add_sample()
    for name, value in files.items():
        add_content(name, value)
    assert message in run("kerbside-bake", "check", status=1).stderr


def check_board(track, mode, car):
    boards = run_json("kerbside-sim", "boards")["boards"]
    (board,) = [each for each in boards if (each["track"], each["mode"]) == (track, mode)]
    report = race("--track", track, "--mode", mode, "--car", car)
    assert report["board"] == board["board"]
    assert all(result["finished"] and result["respawns"] == 0 for result in report["results"])
    return report["results"][0]["time_ms"] / board["reference_ms"]


@pytest.mark.parametrize("track", STREET_TRACKS)
def test_each_street_race_has_a_trial_near_the_ais_time(track):
    assert check_board(track, "trial", "arrow") == pytest.approx(1, rel=0.03)


@pytest.mark.parametrize(
    "track",
    [
        track if track == "downtown_dash" else pytest.param(track, marks=pytest.mark.long)
        for track in STREET_TRACKS
    ],
)
def test_rivals_finish_the_ranked_race_with_no_rescue(track):
    assert check_board(track, "race", "comet") == pytest.approx(1, rel=0.08)
