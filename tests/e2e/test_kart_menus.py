"""Karts in the launcher: the workshop, Single Player and Records."""

import json

import pytest

from support.game import settings_folder
from support.launcher import Launcher
from support.programs import ROOT

pytestmark = pytest.mark.usefixtures("display")


def weight_of(*files):
    weight = 1
    for name in files:
        data = json.loads((ROOT / f"game/data/{name}.json").read_text())
        weight *= data.get("figures", {}).get("weight", 1)
    return f"{weight:.0%}"


def figure(game, name):
    text = game.now["text"]
    return text[text.index(name) + 1]


def test_a_kart_is_built_in_the_workshop_raced_and_remembered(tmp_path):
    with Launcher(tmp_path, "--screen", "single_player") as game:
        game.select("Tabs", "Kart Race")
        game.choose("Workshop")
        game.select("Character", "Fen")
        game.select("Engine", "Torque")
        game.select("Gadget", "Battery")
        game.select("Wheels", "Fish tyres")
        game.sees("They float")
        game.select("Chassis", "Hauler")
        parts = ["hauler", "torque", "fish", "battery"]
        weight = weight_of("characters/fen", *(f"kart_parts/{part}" for part in parts))
        assert figure(game, "Weight \u2191") == weight
        game.choose("Done")
        assert figure(game, "Weight") == weight
        game.sees("Ranked: it counts")
        game.choose("Start")
        game.reaches("race")
        game.sees("Fish tyres")
    stored = json.loads((settings_folder() / "config.json").read_text())
    assert (stored["last_character"], stored["last_kart"]) == ("fen", "+".join(parts))
    assert stored["last_mode"] == "race", "a version without karts must be able to read it"

    with Launcher(tmp_path, "--screen", "workshop") as game:
        assert (game.value("Character"), game.value("Chassis")) == ("Fen", "Hauler")
        game.press("Escape")
        game.choose("Single Player")
        game.select("Tabs", "Kart Cup")
        game.choose("Choose a cup")
        game.choose("Four Winds Cup")
        assert "+".join(parts) in (settings_folder() / "kart_cup.json").read_text()
        game.press("Escape")
        game.choose("Workshop")
        game.choose("Own parts")
        assert game.value("Chassis") == "Nimble"
        game.press("Escape", "Escape")
        game.choose("Records")
        assert game.value("Mode").startswith("Kart race")
        game.select("Character", "Fen")
        game.select("Mode", "Time trial")
        assert game.value("Car") == "All cars"
