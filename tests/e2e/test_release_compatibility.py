"""What an earlier release stored must open in every later one. Never make the archive again.

It holds a store with versions 1 to 3 and no private keys, and an install that was killed on its way
from version 1 to version 2, just after it wrote its journal.
"""

import subprocess

from support.programs import ROOT
from support.releases import FOLDER, Link, Player, Program, Publisher, edited, noise
from support.webd import Webd


def release(version):
    return {
        "bin/game": Program(edited(noise(1500), b"%d" % version)),
        "settings.cfg": b"as first installed",
        "saves": FOLDER,
        "start": Link("bin/game"),
        f"words {version} é": b"words " * 200,
    }


def test_a_store_and_an_interrupted_install_of_format_1(tmp_path):
    archive = ROOT / "tests/data/release-format-1.tar.gz"
    subprocess.run(["tar", "xzf", archive, "--no-same-owner", "-C", tmp_path], check=True)
    publisher, player = Publisher(tmp_path / "published"), Player(tmp_path / "installed")
    assert publisher.json("fsck")["ok"]
    assert publisher.json("diff", 1, 3)["added"] == ["words 3 é"]
    assert player.json("verify")["recovered"] and player.tree == release(2)

    with Webd(tmp_path / "site", "--repo", publisher.folder) as webd:
        report = player.json("apply", "--url", f"{webd.url}/racer")
        assert report["commits"][0]["message"] == "Version 3"
        assert 0 < report["downloaded_bytes"] < 200 and player.tree == release(3)
        fresh = Player(tmp_path / "fresh")
        fresh.install(f"{webd.url}/racer", publisher.key)
        assert fresh.tree == release(3)
    player.run("rollback")
    assert player.tree == release(2)
