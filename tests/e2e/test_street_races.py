"""A bot bids in each street race and races it through the traffic, in a car that it could own."""

import json
from statistics import median

import pytest

from support.programs import ROOT, run_json

LONGEST_HOLD_UP_S = 30
SEEDS = range(1, 6)
# As a share of the way, by a rival's level. The bot plans its way through the traffic as few
# people could, so it is meant to win.
MOST_LEAD = {"easy": 0.32, "medium": 0.22, "hard": 0.17, "expert": 0.15}


def data(name):
    return json.loads((ROOT / f"game/data/{name}.json").read_text())


def price(car):
    return json.loads((ROOT / f"cardata/{car}.json").read_text())["cost"]


RACES = {
    path.stem: data(f"street_races/{path.stem}")
    for path in (ROOT / "game/data/street_races").glob("*.json")
}
IN_ORDER = sorted(RACES, key=lambda name: (RACES[name].get("wins", 0), RACES[name]["stake"]))


def race_to_the_pot(name, seed):
    report = run_json("kerbside-sim", "scenario", f"race_{name}", "--seed", seed, timeout=900)
    [race] = report["races"]
    you, *rivals = entrants = race["entrants"]
    assert race["ending"] in ("You take the pot", "A rival takes the pot"), race
    assert all(entrant["longest_hold_up_s"] < LONGEST_HOLD_UP_S for entrant in entrants), race

    assert [entrant["bid"] for entrant in rivals] == [you["bid"]] * len(RACES[name]["rivals"])
    assert you["bid"] >= RACES[name]["stake"] and race["pot"] == you["bid"] * len(entrants)
    winnings = [race["pot"] + RACES[name]["prize"]] if you["position"] == 1 else []
    paid = [event["amount"] for event in report["events"] if event["event"] == "money"]
    assert paid[paid.index(-you["bid"]):] == [-you["bid"], *winnings]
    return race


def lead(race):
    """The bot's over the best rival at the end, as a share of the way."""
    you, *rivals = race["entrants"]
    gap_m = min(rival["to_go_m"] for rival in rivals) - you["to_go_m"]
    return gap_m / (you["covered_m"] + you["to_go_m"])


def most_lead(name):
    return min(MOST_LEAD[rival["level"]] for rival in RACES[name]["rivals"])


def test_each_race_is_tried_in_a_car_that_the_story_and_the_races_before_it_pay_for():
    """With no race run twice, no delivery, and nothing from the story's last mission."""
    career = data("careers/usual")
    missions = [data(f"missions/{path.stem}") for path in ROOT.glob("game/data/missions/*.json")]
    followed = {mission.get("after") for mission in missions}
    rewards = [data(f"missions/{name}")["reward"] for name in followed - {None}]
    owned = {career["car"]} | {reward["car"] for reward in rewards if "car" in reward}
    money = career["money"] + sum(reward["money"] for reward in rewards)
    for name in IN_ORDER:
        race, car = RACES[name], data(f"scenarios/race_{name}").get("car", career["car"])
        assert race["stake"] + (0 if car in owned else price(car)) <= money, name
        money += race["prize"] + race["stake"] * len(race["rivals"])


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", IN_ORDER)
def test_it_is_raced_to_the_pot_and_a_rival_keeps_in_touch(name):
    assert lead(race_to_the_pot(name, 1)) < most_lead(name)


@pytest.mark.long
@pytest.mark.parametrize("name", IN_ORDER)
def test_it_can_be_won_and_is_a_contest_whatever_the_traffic(name):
    leads = [lead(race_to_the_pot(name, seed)) for seed in SEEDS]
    assert 0 < median(leads) < most_lead(name), leads
