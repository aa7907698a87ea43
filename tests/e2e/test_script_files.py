"""Mistakes in scripts, missions and scenarios are refused on loading, by file, task and key."""

import json
import re
import shutil

import pytest

from support.game import add_content, settings_folder
from support.programs import ROOT, run, run_json

ROLES = [
    {"name": "ann", "title": "Ann", "person": "docker"},
    {"name": "van", "car": "button"},
    {"name": "mute"},
]
WALK = {"do": "walk", "who": "ann", "to": "diner"}
BAD_TASKS = [
    ({"do": "wlak"}, 'tasks[1].do is "wlak"'),
    ({"do": "walk", "who": "ann"}, 'tasks[1]: to is missing, and "walk" needs it'),
    (WALK | {"text": "Hi"}, 'tasks[1]: text means nothing to "walk"'),
    (WALK | {"who": "anne"}, 'tasks[1].who: there is no role "anne"; did you mean "ann"?'),
    (WALK | {"who": "van"}, 'tasks[1].who: "van" is a car, expected a person'),
    (WALK | {"to": "dinner"}, 'tasks[1].to: there is no role or place "dinner"; did you mean'),
    (WALK | {"to": "police_station.cel"}, 'has no mark "cel"; did you mean "cell"?'),
    (WALK | {"else": "nowhere"}, 'tasks[1].else: no task in this list has the label "nowhere"'),
    (WALK | {"label": "first"}, 'tasks[1].label: "first" is used twice'),
    (WALK | {"meanwhile": True, "seconds": 1}, "tasks[1]: meanwhile cannot go with seconds"),
    (WALK | {"timeout_s": -1}, "tasks[1].timeout_s is -1"),
    (WALK | {"if": [{"is": "near", "to": "van"}]}, "tasks[1].if[0]: amount is missing"),
    (WALK | {"until": [{"is": "driving", "to": "ann"}]}, 'tasks[1].until[0].to: "ann" is a person'),
    ({"do": "wait"}, 'tasks[1]: "wait" would never end'),
    ({"do": "animate", "who": "ann", "name": "juggle"}, 'people/docker has no clip "juggle"'),
    ({"do": "say", "who": "mute", "text": "Hi"}, '"mute" speaks, so its role needs a title'),
    ({"do": "say", "who": "ann", "text": "x" * 160}, "text of at most 159 bytes"),
    ({"do": "leave", "who": "player"}, "expected one of this file's roles"),
]
STAGE = {"name": "go", "goal": "diner"}
MISSION = {"title": "Mine", "start": "home", "stages": [STAGE]}
BAD_FILES = [
    ("scripts", {"roles": ROLES}, "tasks is missing"),
    ("scripts", {"roles": ROLES * 2, "tasks": [WALK]}, 'roles[3].name: "ann" is another role'),
    ("missions", MISSION | {"after": "bad_2"}, "go round in a circle"),
    ("missions", MISSION | {"stages": [STAGE, STAGE]}, 'stages[1].name: "go" is used twice'),
    ("missions", MISSION | {"stages": [{"name": "go"}]}, "stages[0]: it has nothing to do"),
    ("missions", MISSION | {"stages": [STAGE | {"tasks": [WALK]}]}, "stages[0].tasks[0].who"),
    ("police", {"extends": "kerbside", "arrest": "docker"}, 'needs the roles "officer"'),
    ("scenarios", {"about": "x", "steps": [{"do": "flee"}]}, 'steps[0]: "flee" would never end'),
]


def assert_left_out(problems, file, words):
    assert any(file in line and words in line for line in problems.splitlines()), (file, problems)


def test_each_bad_task_is_named():
    for number, (task, _) in enumerate(BAD_TASKS):
        tasks = [WALK | {"label": "first"}, task]
        add_content(f"scripts/bad_{number}", {"roles": ROLES, "tasks": tasks})
    problems = run("kerbside-sim", "list").stderr
    for number, (_, words) in enumerate(BAD_TASKS):
        assert_left_out(problems, f"scripts/bad_{number}.json", words)


def test_each_bad_file_is_named():
    for number, (folder, value, _) in enumerate(BAD_FILES):
        add_content(f"{folder}/bad_{number}", value)
    problems = run("kerbside-sim", "list").stderr
    for number, (folder, _, words) in enumerate(BAD_FILES):
        assert_left_out(problems, f"{folder}/bad_{number}.json", words)


def test_files_of_format_1_load():
    shutil.copytree(ROOT / "tests/data/story-format-1", settings_folder() / "content")
    listing = run("kerbside-sim", "list")
    assert listing.stderr == "" and "sample" in listing.stdout


def test_the_manual_s_script_loads():
    page = (ROOT / "docs/reference/scripts.md").read_text()
    example = re.search(r"```json\n(.*?)```", page, re.DOTALL)
    assert example
    add_content("scripts/cook", json.loads(example[1]))
    assert run("kerbside-sim", "list").stderr == ""


@pytest.mark.parametrize(
    "scenario, reason",
    [
        ({"expect": [{"event": "arrested"}]}, "expect[0]: arrested"),
        ({"ends_at": "quarry"}, "from quarry"),
        ({"steps": [{"do": "walk", "to": "quarry", "timeout_s": 1}]}, "(walk): it was not done"),
        ({"mission": "jump"}, "the player jumped"),
        ({"mission": "jump", "forbid": [{"event": "objective"}]}, "objective away happened"),
    ],
)
def test_a_scenario_can_fail(scenario, reason):
    cut = {"name": "away", "tasks": [{"do": "cut", "who": "player", "to": "quarry"}]}
    add_content("missions/jump", MISSION | {"delay_s": 0, "stages": [cut]})
    idle = {"about": "x", "steps": [{"do": "wait", "seconds": 1}]}
    add_content("scenarios/mine", idle | scenario)
    report = run_json("kerbside-sim", "scenario", "mine", status=1)
    assert not report["passed"] and reason in report["reason"]


def test_a_misspelt_scenario_is_refused():
    assert 'did you mean "arrest"' in run("kerbside-sim", "scenario", "arest", status=1).stderr
