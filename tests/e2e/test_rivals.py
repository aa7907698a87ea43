"""Races against AI: its pace on every circuit, who the rivals are, and their boards."""

from collections import Counter

import pytest

from support.game import Replay, add_content, edit_json
from support.laps import flying_lap, full_grid, import_circuit
from support.programs import run, run_json, sample

CIRCUITS = ["bay", "pines", "mesa", "frost", "harbour", "maple"]


def race(*options):
    return run_json("kerbside-sim", "race", *options)


def check_full_grid(track, level):
    results = full_grid(track, 1, "--ai", level)["results"]
    assert [(result["finished"], result["respawns"]) for result in results] == [(True, 0)] * 16
    assert len({result["driver"] for result in results}) == 16


@pytest.mark.parametrize("track, level", zip(CIRCUITS, ["easy", "medium", "expert", "hard"] * 2))
def test_sixteen_cars_finish_with_no_rescue(track, level):
    check_full_grid(track, level)


@pytest.mark.parametrize("track", CIRCUITS)
def test_novices_are_not_too_slow_for_any_jump_or_hill(track):
    check_full_grid(track, "novice")


@pytest.mark.parametrize("track", ["lagoon", "cinder", "glacier", "garden"])
def test_novice_karts_finish_and_leave_the_branches_to_the_player(track):
    report = full_grid(track, 1, "--mode", "kart", "--ai", "novice")
    assert all(result["finished"] for result in report["results"])
    assert sum(r["respawns"] - r["forced_respawns"] for r in report["results"]) == 0
    assert max(report["branches_taken"]) <= 2


def test_sixteen_cars_finish_an_imported_circuit_with_a_bridge(tmp_path):
    check_full_grid(import_circuit(sample("circuits/Suzuka.csv"), tmp_path), "expert")


@pytest.mark.parametrize(
    "track, car", zip(CIRCUITS, ["comet", "mule", "arrow", "bison", "button", "pip"])
)
def test_the_expert_is_near_the_ideal_and_beats_its_lap_of_the_centre_line(tmp_path, track, car):
    lap = flying_lap(track, car, tmp_path)
    assert lap.ideal_ms < lap.line_ms < 1.08 * lap.ideal_ms
    assert lap.centre_ms > 1.03 * lap.line_ms


@pytest.mark.parametrize("track", ["lagoon", "cinder", "glacier", "garden"])
def test_sixteen_karts_finish_by_every_branch_with_no_rescue_of_their_own_making(track):
    report = full_grid(track, 1, "--mode", "kart")
    assert all(result["finished"] for result in report["results"])
    assert sum(r["respawns"] - r["forced_respawns"] for r in report["results"]) <= 1
    assert len(report["branches_taken"]) >= 2 and min(report["branches_taken"]) > 0
    assert report["items_used"] > 10 and report["tricks"] > 0


def test_each_kart_track_has_a_board_near_the_experts_time():
    boards = [b for b in run_json("kerbside-sim", "boards")["boards"] if b["mode"] == "kart"]
    assert [board["track"] for board in boards] == run_json("kerbside-sim", "list")["kart_tracks"]
    for board in boards:
        ranked = race("--mode", "kart", "--track", board["track"])
        assert ranked["board"] == board["board"]
        assert ranked["results"][0]["time_ms"] == pytest.approx(board["reference_ms"], rel=0.12)


@pytest.fixture
def sprint():
    """A lap so short that a full field costs little."""
    corners = [[-40, -40, 0], [40, -40, 0], [40, 40, 0], [-40, 40, 0]]
    points = [{"at": [1.4 * x, 1.4 * y, z]} for x, y, z in corners]
    add_content("tracks/sprint", {"name": "Sprint", "points": points})
    return "sprint"


def rivals(track, *options):
    return Counter(result["car"] for result in full_grid(track, 1, *options)["results"][1:])


def test_rivals_drive_cars_of_the_players_pace(sprint):
    assert "arrow" in rivals(sprint, "--car", "arrow").keys() <= {"arrow", "comet"}
    assert not rivals(sprint, "--car", "mule").keys() & {"arrow", "comet"}
    field = rivals(sprint, "--car", "comet")
    assert len(field) >= 4 and not field.keys() & {"arrow", "mule"}
    add_content("cardata/slug", {"extends": "mule", "hp": 60})
    assert rivals(sprint, "--car", "slug") == {"mule": 15}


def test_rivals_cars_are_drawn_by_their_probability(sprint, source_copy):
    for car in (source_copy / "cardata").glob("*.json"):
        edit_json(car, probability={"comet": 1, "breeze": 0.2}.get(car.stem, 0))
    fields = [rivals(sprint, "--source", source_copy, "--seed", seed) for seed in range(3)]
    drawn = sum(fields, Counter())
    assert drawn.keys() == {"comet", "breeze"} and drawn["comet"] > 2 * drawn["breeze"]


def test_each_circuit_has_a_ranked_race_and_other_wishes_are_unranked():
    boards = run_json("kerbside-sim", "boards")["boards"]
    races = {board["track"]: board for board in boards if board["mode"] == "race"}
    assert races.keys() == {*CIRCUITS, *run_json("kerbside-sim", "list")["street_tracks"]}
    board = races["maple"]
    assert board["ai"] == "hard" and board["medals_ms"]["silver"] == 1.2 * board["reference_ms"]
    ranked = race("--track", "maple", "--mode", "race")
    assert ranked["board"] == board["board"] == "maple/race/3"
    assert ranked["results"][0]["time_ms"] == pytest.approx(board["reference_ms"], rel=0.05)
    assert race("--track", "maple", "--ai", "easy")["board"] is None
    assert race("--track", "maple", "--mode", "race", "--car", "arrow")["board"] is None


def test_a_replay_keeps_its_level_and_cannot_claim_another(sprint, tmp_path):
    path = tmp_path / "race.replay"
    raced = race("--track", sprint, "--ai", "easy", "--laps", 1, "--record", path)
    verified = run_json("kerbside-sim", "verify", path)
    assert raced["ai"] == "easy" and verified["time_ms"] == raced["results"][0]["time_ms"]
    replay = Replay.read(path)
    replay.header["ai"] = "expert"
    refused = run_json("kerbside-sim", "verify", replay.write(path), status=1)
    assert refused["reason"] == "other_rules"


@pytest.mark.parametrize(
    "change, words",
    [
        ({"points": [3, 5]}, "points[1] is more than"),
        ({"rounds": [{"track": "bya"}]}, 'did you mean "bay"'),
        ({"cars": 17}, "cars is 17"),
        ({"version": 2}, "needs a newer Kerbside"),
    ],
)
def test_a_players_championship_is_listed_or_refused_by_field(change, words):
    cup = {"name": "Mine", "rounds": [{"track": "bay"}], "points": [5, 3]}
    add_content("championships/good", cup)
    add_content("championships/bad", cup | change)
    listed = run("kerbside-sim", "list")
    assert "  good\n" in listed.stdout and "  bad\n" not in listed.stdout
    assert "bad.json" in listed.stderr and words in listed.stderr


@pytest.mark.parametrize(
    "words, message",
    [
        (["--ai", "insane"], "expected novice, easy, medium, hard or expert"),
        (["--cars", "4", "--centre-line"], "is for a trial"),
    ],
)
def test_mistakes_are_explained(words, message):
    assert message in run("kerbside-sim", "race", *words, status=2).stderr
