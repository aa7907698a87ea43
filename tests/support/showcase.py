"""A site with something on every page, and markup wherever people can type."""

from pathlib import Path

from support.programs import wait_for
from support.releases import Link, Program, Publisher, Tree
from support.sledding import Sledding, install_verifier, race_report, replay

MARKUP = "<img src=x onerror=alert(1)>"
QUOTES = "\"'><b>&amp;{{root}}</b>"
LONG_NAME = "W" * 40
MESSAGE = "Fix <script>alert(1)</script> & more"
FILE = "maps/<i>#1 & 50%?.txt"


class Showcase(Sledding):
    def __init__(self, folder: Path) -> None:
        self.publisher = Publisher(folder / "game", "sledding")
        first: Tree = {"bin/sledding": Program(b"#!/bin/sh\n"), "old.txt": b"old"}
        self.tree: Tree = {"bin/sledding": Program(b"#!/bin/sh\ntrue\n"), FILE: b"map"}
        self.tree = {**self.tree, "play": Link("bin/sledding")}
        self.publisher.commit(first, "First release")
        self.publisher.commit(self.tree, f"{MESSAGE}\n\nA longer story.")
        self.publisher.commit({**self.tree, "rain": b"wet"}, "Try rain", "beta")
        super().__init__(folder, "--repo", self.publisher.folder, "--allow-bots")
        try:
            self.fill(folder)
        except BaseException:
            self.kill()
            raise

    def fill(self, folder: Path) -> None:
        self.race("Ana", 38_000, car="luge", car_hash="v1")
        self.admin("verifier", "add", install_verifier(folder / "retuned", luge="v2"))
        self.slow_run = self.race(MARKUP, 46_000, splits=[11_000, 23_500, 34_000, 46_000])
        self.race(LONG_NAME, 44_000, car="luge", car_hash="v2")
        self.race("Autopilot", 43_000, bot=True)
        self.record = self.race(QUOTES, 41_000, splits=[11_250, 21_000, 31_000, 41_000])
        self.race("Ana", 61_000, "forest")
        self.unranked = self.race("Ana", 130_000, board=None, laps=3)
        self.flagged = self.race(MARKUP, 63_000, "forest", ai_match=1)
        self.hidden = self.race(QUOTES, 62_000, "forest")
        self.admin("hide", self.hidden, "--note", MARKUP)
        self.race("Cheat", 39_000)
        self.admin("ban", "Cheat")
        self.rejected = self.verdict(self.submit(MARKUP, replay(invalid="<b>")))["id"]
        self.admin("verifier", "add", install_verifier(folder / "old", "r0"), "--previous")
        self.race("Ana", 42_000, rules="r0")
        self.pending = self.submit("Ana", replay(rules="unknown"))
        wait_for(lambda: bool(self.read(f"runs/{self.pending}")["message"]), "the run to wait")
        self.game_server = self.game_server_token(QUOTES)
        report = race_report([self.ticket("Ana"), self.ticket(MARKUP)])
        report["results"][1].update(car=MARKUP, time_ms=None, best_lap_ms=None)
        self.online_race = self.post(self.api("races"), report, token=self.game_server).json["id"]
        self.admin("operator", "add", "Ana")
        self.admin("token", "create", MARKUP)
        self.publisher_token("empty")
