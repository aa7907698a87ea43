"""Sledding, a made-up game with its own verifier, and a site that serves it."""

import itertools
import json
import math
from pathlib import Path
from typing import Any, Optional
from urllib.parse import quote, urlencode

from support.programs import wait_for
from support.webd import Reply, Webd

PASSWORD = "correct horse"
REFERENCE_MS = {"glacier": 40_000, "forest": 60_000, "village": 25_000}
CARS = ("toboggan", "luge")

serial_numbers = itertools.count()


def outline(seed: int) -> list[list[float]]:
    points = []
    for step in range(120):
        turn = step / 120 * math.tau
        radius = 200 + 60 * math.sin((2 + seed) * turn + seed) + 35 * math.cos(3 * turn)
        points.append([round(1.5 * radius * math.cos(turn), 1), round(radius * math.sin(turn), 1)])
    return points


def board(track: str, rules: str) -> dict[str, Any]:
    points = outline(list(REFERENCE_MS).index(track))
    return {
        "board": f"{track}/trial/1",
        "track": track,
        "title": f"{track.title()} Run",
        "mode": "trial",
        "laps": 1,
        "rules": rules,
        "reference_ms": REFERENCE_MS[track],
        "length_m": sum(math.dist(a, b) for a, b in zip(points, points[1:] + points[:1])),
        "outline": points,
        "gates": [points[30], points[60], points[90], points[0]],
        "cars": CARS,
    }


def install_verifier(
    path: Path, rules: str = "r1", luge: str = "v1", product: str = "sledding", **changes: Any
) -> Path:
    """`rules` is every board's rules id, and `luge` is that car's hash."""
    hashes = {"toboggan": "v1", "luge": luge}
    description = {
        "protocol": 1,
        "product": product,
        "boards": [board(track, rules) for track in REFERENCE_MS],
        "cars": [{"name": car, "title": car.title(), "hash": hashes[car]} for car in CARS],
    }
    Path(f"{path}.json").write_text(json.dumps(description | changes))
    source = Path(__file__).with_name("sledding_verifier.py").read_text()
    staged = Path(f"{path}.new")
    staged.write_text(f"#!/usr/bin/python3 -IS\n{source}")
    staged.chmod(0o755)
    return staged.replace(path)


def replay(time_ms: int = 45_000, track: str = "glacier", **details: Any) -> bytes:
    """Details end up in the verifier's report. See sledding_verifier.py for the special ones."""
    usual = dict(car="toboggan", car_hash="v1", rules="r1", inputs=str(next(serial_numbers)))
    return json.dumps({**usual, "time_ms": time_ms, "track": track, **details}).encode()


def race_report(tickets: list[str], **details: Any) -> dict[str, Any]:
    """An online race in which the holders of these tickets took the first places."""
    results = [
        dict(ticket=ticket, place=place, car="luge", time_ms=120_000 + place, best_lap_ms=39_000)
        for place, ticket in enumerate(tickets, 1)
    ]
    race = dict(race=f"race {next(serial_numbers)}", track="glacier", mode="race", laps=3)
    return {**race, "entrants": 8, "results": results, **details}


class Sledding(Webd):
    """A daemon with Sledding's verifier, and shorthand for its JSON routes."""

    def __init__(
        self,
        folder: Path,
        *options: Any,
        product: str = "sledding",
        verifier: Optional[Path] = None,
        **settings: Any,
    ) -> None:
        folder.mkdir(exist_ok=True)
        self.product = product
        self.verifier = verifier or install_verifier(folder / "verifier", product=product)
        self.tokens: dict[str, str] = {}
        options = ("--verifier", self.verifier, *options)
        super().__init__(folder / "site", *options, **settings)

    def api(self, route: str, **query: Any) -> str:
        return f"/{self.product}/json/{quote(route)}?{urlencode(query, doseq=True)}".rstrip("?")

    def read(self, route: str, **query: Any) -> Any:
        return self.get_json(self.api(route, **query))

    def sign_up(self, name: str, password: str = PASSWORD) -> Reply:
        reply = self.post(self.api("accounts"), {"name": name, "password": password})
        if reply.status == 201:
            self.tokens[name] = reply.json["token"]
        return reply

    def log_in(self, name: str, password: str = PASSWORD) -> Reply:
        return self.post(self.api("login"), {"name": name, "password": password})

    def token(self, name: str) -> str:
        if name not in self.tokens:
            assert self.sign_up(name).status == 201
        return self.tokens[name]

    def delete_account(self, name: str, password: str = PASSWORD) -> Reply:
        return self.post(self.api("account/delete"), {"password": password}, token=self.token(name))

    def ticket(self, name: str) -> str:
        return str(self.post(self.api("tickets"), token=self.token(name)).json["ticket"])

    def game_server_token(self, label: str = "Europe 1") -> str:
        words = ("--role", "game-server", "--product", self.product)
        return str(self.admin("token", "create", label, *words)["token"])

    def submit(self, name: str, body: bytes) -> int:
        reply = self.post(self.api("runs"), body, token=self.token(name))
        assert reply.status == 202, reply.text
        return int(reply.json["id"])

    def verdict(self, run: int) -> Any:
        def settled() -> Optional[Any]:
            state = self.read(f"runs/{run}")
            return state if state["status"] != "pending" else None

        return wait_for(settled, f"a verdict on run {run}")

    def race(self, name: str, time_ms: int = 45_000, track: str = "glacier", **details: Any) -> int:
        """Posts a run and waits until it is verified."""
        run = self.submit(name, replay(time_ms, track, **details))
        state = self.verdict(run)
        assert state["status"] == "verified", state
        return run

    def records(self, track: str = "glacier", **query: Any) -> list[tuple[int, str, int]]:
        rows = self.read("records", track=track, **query)["records"]
        return [(row["rank"], row["player"], row["time_ms"]) for row in rows]

    def scoreboard(self, **query: Any) -> list[tuple[int, str, int]]:
        rows = self.read("scoreboard", **query)["scoreboard"]
        return [(row["rank"], row["player"], row["points"]) for row in rows]
