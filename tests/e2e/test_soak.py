"""Updates, reads, posts and commits, all at once, while the daemon is killed again and again."""

import itertools
import os
import random
import statistics
import time
from pathlib import Path

import pytest
from support.programs import wait_for
from support.releases import Player, Publisher, noise
from support.sledding import Sledding
from support.traffic import Traffic

# A kill gives the memory back, so leaks can show only in a long stretch without one.
CALM_SHARE = 0.4
# The writer's page cache fills as the database grows, up to its limit.
PAGE_CACHE_MB, ALLOWED_GROWTH_MB = 16, 2


def release(version):
    """One file is edited, one is replaced, and one changes its name."""
    return {
        "version": str(version).encode(),
        "world.pak": noise(200_000) + noise(1000, version),
        "level.bin": noise(20_000, version),
        f"mods/{version % 3}.txt": b"a mod",
    }


class Updates:
    def __init__(self, folder):
        self.publisher = Publisher(folder / "game", "sledding")
        self.players = [Player(folder / f"install{number}") for number in range(2)]
        self.versions, self.applied = itertools.count(1), 0
        self.commit()

    def commit(self):
        self.latest = next(self.versions)
        self.publisher.commit(release(self.latest))

    def update(self, player):
        """An apply may fail while the site is away, but the install is always one whole release."""
        self.applied += player.run("apply", status=None).returncode == 0
        player.run("verify")
        tree = player.tree
        assert tree == release(int(tree["version"]))


def footprint(site):
    """Each thread opens the database when it first reads, so those descriptors count apart."""
    process = Path(f"/proc/{site.process.pid}")
    files = []
    for entry in (process / "fd").iterdir():
        try:
            files.append(os.readlink(entry))
        except FileNotFoundError:
            continue
    of_database = sum("webd.sqlite" in name for name in files)
    assert of_database <= 2 * len(os.listdir(process / "task")) + 1
    cached_mb = min(site.metric("webd_database_bytes") / 1e6, PAGE_CACHE_MB)
    return site.metric("process_resident_memory_bytes") / 1e6 - cached_mb, len(files) - of_database


@pytest.mark.parametrize("seconds, kills", [(10, 5), pytest.param(600, 50, marks=pytest.mark.long)])
def test_nothing_is_lost_or_leaks(tmp_path, seconds, kills):
    updates, chance, samples = Updates(tmp_path), random.Random(1), []
    with Sledding(tmp_path, "--repo", updates.publisher.folder) as site:
        _, files_at_first = footprint(site)
        for player in updates.players:
            player.install(f"{site.url}/sledding", updates.publisher.key)
        with Traffic([site], ["Ana", "Bo", "Cy"], pause_s=0.25) as traffic:
            traffic.repeat(updates.commit, min(seconds / 6, 5))
            for player in updates.players:
                traffic.repeat(updates.update, min(seconds / 8, 3), player)
            for _ in range(kills):
                traffic.wait_for_more(1)
                time.sleep(chance.uniform(0.4, 1.4) * seconds * (1 - CALM_SHARE) / kills)
                site.kill()
                site.start()
            for _ in range(40):
                time.sleep(seconds * CALM_SHARE / 40)
                samples.append(footprint(site))
            wait_for(lambda: updates.applied > 2 and updates.latest > 2, "some updates")
        traffic.assert_each_run_counts_once(site)
        for player in updates.players:
            updates.update(player)
            assert player.tree == release(updates.latest)
        assert " error " not in site.log
        # Requests and verifiers hold descriptors, so they are counted once all is quiet.
        wait_for(lambda: footprint(site)[1] <= files_at_first, "the descriptors to be closed")

    # The first quarter is left for the caches to fill.
    early_mb, late_mb = (statistics.median(mb for mb, _ in samples[at:][:10]) for at in (10, 30))
    early_files, late_files = (min(files for _, files in samples[at:][:10]) for at in (10, 30))
    print(
        f"{len(traffic.acknowledged)} runs, {traffic.retries} retries, {traffic.reads} reads,",
        f"{updates.latest} commits, {updates.applied} applies;",
        f"{early_mb:.1f} to {late_mb:.1f} MB beyond the database's size,",
        f"{early_files} to {late_files} descriptors",
    )
    if not os.environ.get("KERBSIDE_SANITIZE"):  # a sanitizer holds on to what is freed
        assert late_mb < early_mb + ALLOWED_GROWTH_MB
