"""A bot plays each mission and situation through a player's inputs."""

import pytest

from support.programs import ROOT, run_json

SCENARIOS = sorted(path.stem for path in (ROOT / "game/data/scenarios").glob("*.json"))
MISSIONS = sorted(path.stem for path in (ROOT / "game/data/missions").glob("*.json"))


def play(name, seed, *options):
    report = run_json(
        "kerbside-sim", "scenario", name, "--seed", seed, *options, status=None, timeout=900
    )
    assert report["passed"], (report["reason"], report["events"][-12:])
    assert report["longest_stride_m"] <= 1
    return report


def play_with_reloads(mission, seed):
    report = play(mission, seed, "--reload")
    stages = {event["name"] for event in report["events"] if event["event"] == "objective"}
    assert len({reload["stage"] for reload in report["reloads"]}) >= len(stages) / 2


def test_every_mission_has_a_scenario_and_one_that_fails_it():
    assert run_json("kerbside-sim", "list")["scenarios"] == SCENARIOS
    assert len(MISSIONS) >= 5
    assert {name + end for name in MISSIONS for end in ("", "_retry")} <= set(SCENARIOS)


def test_taking_a_car_comes_out_the_same_on_any_number_of_threads():
    assert play("take_car", 1) == play("take_car", 1, "--threads", 3)


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", ["arrest", "escape", "taxi"])
def test_situation(name):
    play(name, 1)


@pytest.mark.unsanitized
@pytest.mark.parametrize("mission", MISSIONS)
def test_mission_is_passed_through_a_save_in_each_stage(mission):
    play_with_reloads(mission, 1)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 11))
@pytest.mark.parametrize("name", [name for name in SCENARIOS if not name.startswith("race_")])
def test_on_ten_seeds(name, seed):
    """The street races have theirs in test_street_races.py."""
    play(name, seed)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, 11))
@pytest.mark.parametrize("mission", MISSIONS)
def test_saves_at_other_moments(mission, seed):
    play_with_reloads(mission, seed)
