"""What the author of a kart track is told about its branches."""

import json

import pytest

from support.programs import ROOT, run, run_json

GUIDE = (ROOT / "docs/reference/circuits.md").read_text()
EXAMPLE = json.loads(GUIDE.split("## Kart tracks")[1].split("```json")[1].split("```")[0])
[BRANCH] = EXAMPLE["branches"]
LAGOON = json.loads((ROOT / "game/data/kart_tracks/lagoon.json").read_text())


def through(*places, **keys):
    return [BRANCH | {"points": [{"at": at, **keys} for at in places]}]


def saved(folder, track):
    path = folder / "mine.json"
    path.write_text(json.dumps(track))
    return path


def test_the_guides_example_races(tmp_path):
    track = saved(tmp_path, EXAMPLE)
    raced = run_json("kerbside-sim", "race", "--mode", "kart", "--track", track, "--cars", 2)
    assert all(result["finished"] for result in raced["results"])


IMPOSSIBLE = {
    "branches[0].from is 1, expected 2 or more": [BRANCH | {"from": 1}],
    "branches[0].to is 5, expected 7 to 22": [BRANCH | {"to": 5}],
    "branches[1].from is 6, expected 14 or more": [BRANCH, BRANCH],
    "branches[0] reaches the starting grid": [BRANCH | {"to": 22}],
    "branches[0]: jumps[0].point is 9": [BRANCH | {"jumps": [{"point": 9}]}],
    "branches[0] does not get clear": [BRANCH | {"points": LAGOON["points"][7:11]}],
    "branches[0] makes a step": through([122, 126, 4], [86, 166, 4], [40, 204, 4]),
    "at branches[0].points[1]": through([122, 126, 0], [300, 400, 0], [118, 130, 0]),
    "and the whole lap only": through([7000, 0, 0], [7000, 7000, 0]),
    "props[1].branch is 1, expected 0 to 0": [],
}


@pytest.mark.parametrize("words", IMPOSSIBLE)
def test_an_impossible_branch_is_refused_with_the_place(tmp_path, words):
    track = saved(tmp_path, EXAMPLE | {"branches": IMPOSSIBLE[words]})
    assert words in run("kerbside-sim", "race", "--mode", "kart", "--track", track, status=1).stderr


def test_a_circuit_for_cars_cannot_branch(tmp_path):
    refusal = run("kerbside-sim", "race", "--track", saved(tmp_path, LAGOON), status=1).stderr
    assert "only a track in kart_tracks/ can have branches" in refusal
