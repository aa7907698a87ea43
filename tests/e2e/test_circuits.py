"""Our six circuits, and what a track's author is told about one that cannot work."""

import json

import pytest

from support.programs import ROOT, run, run_json

CIRCUITS = ["bay", "frost", "harbour", "maple", "mesa", "pines"]
OVAL = [[x, 0, 0] for x in (0, 150, 300)] + [[x, 200, 0] for x in (300, 0, -300)] + [[-300, 0, 0]]


def race_on(tmp_path, places, status, **keys):
    track = tmp_path / "mine.json"
    track.write_text(json.dumps({"name": "Mine", "points": [{"at": at} for at in places]} | keys))
    return run("kerbside-sim", "race", "--track", track, status=status)


@pytest.mark.parametrize("track", CIRCUITS)
def test_a_lap_takes_40_to_100_seconds_in_every_car(track):
    for car in run_json("kerbside-sim", "list")["cars"]:
        raced = run("kerbside-sim", "race", "--track", track, "--car", car, "--json")
        [result] = json.loads(raced.stdout)["results"]
        assert 40_000 <= result["best_lap_ms"] <= 100_000, car
        assert (result["respawns"], raced.stderr) == (0, ""), car


@pytest.mark.parametrize(
    "places, keys, words",
    [
        (OVAL[:3] + [[300, 200, 400]] + OVAL[4:], {}, "steeper than 30 degrees at points[2]"),
        (OVAL[:3] + [[900, 10, 0], [300, 20, 0]] + OVAL[3:], {}, "at points[3]"),
        (OVAL, {"jumps": [{"point": 9}]}, "jumps[0].point is 9, expected 0 to 7"),
        (OVAL, {"jumps": [{"point": 4}, {"point": 0.1}]}, "jumps[1], with its run-up"),
        (OVAL, {"jumps": [{"point": 4}, {"point": 4.02}]}, "jumps[1] overlaps jumps[0]"),
        (OVAL, {"jumps": [{"point": 4, "height_m": 6, "ramp_m": 9}]}, "30 degrees at points[4]"),
        (OVAL, {"barrier_look": "armko"}, 'did you mean "armco"'),
    ],
)
def test_an_impossible_track_is_refused_with_the_place(tmp_path, places, keys, words):
    refusal = race_on(tmp_path, places, 1, **keys).stderr
    assert "mine.json" in refusal and words in refusal


def test_a_road_that_runs_into_itself_still_loads_with_a_warning(tmp_path):
    pinched = OVAL[:4] + [[100, 200, 0], [60, 12, 0], [0, 12, 0], [-60, 12, 0], [-100, 200, 0]]
    warning = race_on(tmp_path, pinched + OVAL[5:], 0).stderr
    assert "the road at points[0] runs into the road at points[6]" in warning


def test_the_guides_example_races(tmp_path):
    guide = (ROOT / "docs/reference/circuits.md").read_text()
    track = tmp_path / "oval.json"
    track.write_text(guide.split("```json")[1].split("```")[0])
    [result] = run_json("kerbside-sim", "race", "--track", track)["results"]
    assert result["finished"] and result["respawns"] == 0
