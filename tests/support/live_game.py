"""The real game as a release, with one short ranked track, and a site that verifies runs on it."""

import math
import shutil
from pathlib import Path
from typing import Any

from support.game import copy_source, write_json
from support.programs import BIN, BUILD, run
from support.releases import Player, Publisher
from support.webd import Webd

API = "/kerbside/json"
PASSWORD = "correct horse"

# So round that a car with its throttle down is steered by the wall.
BOWL = {
    "name": "Bowl",
    "width_m": 8,
    "runoff_m": 1,
    "gates": 3,
    "points": [
        {"at": [round(34 * wave(i * math.pi / 6), 2) for wave in (math.cos, math.sin)] + [0]}
        for i in range(12)
    ],
}


def lay_out_game(folder: Path, program: str) -> None:
    shutil.copytree(BUILD / "share", folder / "share")
    (folder / "bin").mkdir()
    shutil.copy(BIN / program, folder / "bin")


class LiveGame:
    """Version 1 is the game as built. publish_bowl() commits one whose only board is the Bowl's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        source = copy_source(folder / "source")
        for shipped in (source / "game/data").glob("*boards/*.json"):
            shipped.unlink()
        write_json(source / "game/data/tracks/bowl.json", BOWL)
        board = {"track": "bowl", "reference_ms": 12000}
        write_json(source / "game/data/boards/bowl.json", board)
        lay_out_game(folder / "verifier", "kerbside-sim")
        self.pack = folder / "verifier/share/kerbside/data.pack"
        self.sim = folder / "verifier/bin/kerbside-sim"
        run("kerbside-bake", "pack", "--source", source, "-o", self.pack)

        self.publisher = Publisher(folder / "release", "kerbside")
        lay_out_game(self.publisher.folder, "kerbside")
        self.publisher.run("commit", "-m", "First release")
        options = ["--repo", self.publisher.folder, "--verifier", self.sim, "--allow-bots"]
        self.webd = Webd(folder / "site", *options)
        self.player = Player(folder / "install")
        self.program = self.player.folder / "bin/kerbside"

    def install(self) -> None:
        self.player.install(f"{self.webd.url}/kerbside", self.publisher.key)

    def commit(self, message: str, *options: Any) -> None:
        (self.publisher.folder / "NOTES").write_text(message)
        self.publisher.run("commit", "-m", message, *options)

    def publish_bowl(self, message: str = "Open the Bowl") -> None:
        shutil.copy(self.pack, self.publisher.folder / "share/kerbside")
        self.commit(message)

    def join(self, name: str) -> str:
        reply = self.webd.post(f"{API}/accounts", {"name": name, "password": PASSWORD})
        return str(reply.json["token"])

    def records(self) -> Any:
        return self.webd.get_json(f"{API}/records?track=bowl")["records"]
