"""Whatever happens during a commit, the store stays sound."""

import itertools
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.releases import edited, noise, restore, run_faulty, write_tree

OLD = {"engine": noise(3000), "gone": b"gone"}
NEW = {"engine": edited(noise(3000)), "words": b"words " * 200}


@pytest.mark.parametrize("kind", ["kill", "fail"])
def test_a_commit_stopped_at_any_step_happened_or_did_not(tmp_path, world, kind):
    publisher = world.publisher
    world.install(OLD)
    publisher.set_files(NEW)
    restore(publisher.store, tmp_path / "before")
    outcomes = set()
    for step in itertools.count(1):
        restore(tmp_path / "before", publisher.store)
        result = run_faulty("notgit", kind, step, "-C", publisher.folder, "commit", "-m", "New")
        if "fault injected" not in result.stderr:
            break
        assert result.returncode in ([-9] if kind == "kill" else [0, 1]), result.stderr
        assert publisher.json("fsck")["ok"], step
        again = publisher.json("commit", "-m", "New")
        assert (again["version"], len(list(publisher.store.glob("commits/*.json")))) == (2, 2), step
        assert not (again["committed"] and result.returncode == 0), step
        outcomes.add(again["committed"])
    assert outcomes == {True, False}
    world.player.run("apply")
    assert world.player.tree == NEW


def test_commits_at_once_take_turns(world):
    publisher = world.publisher
    write_tree(publisher.folder, {f"file{i}": noise(200_000, i) for i in range(30)})
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda i: publisher.json("commit", "-m", f"By {i}"), range(4)))
    assert sorted(report["committed"] for report in reports) == [False, False, False, True]
    assert {report["version"] for report in reports} == {1}
    assert publisher.json("fsck")["ok"]


def test_a_file_that_changes_while_read_is_never_published_torn(world):
    """The writer's every change touches both ends, so a read that spans one mixes two states."""
    size, publisher = 20_000_000, world.publisher
    write_tree(publisher.folder, {"live.dat": bytes(size)})
    stop = threading.Event()

    def keep_writing():
        with open(publisher.folder / "live.dat", "r+b", buffering=0) as file:
            for count in itertools.takewhile(lambda _: not stop.is_set(), itertools.count(1)):
                for offset in [0, size - 8]:
                    os.pwrite(file.fileno(), count.to_bytes(8, "big"), offset)

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        result = publisher.run("commit", "-m", "While it changes", status=None)
    finally:
        stop.set()
        writer.join()
    if result.returncode == 0:  # The writer was kept off the processor for a whole read.
        world.player.install(world.server.url, publisher.key)
        contents = world.player.tree["live.dat"]
        assert int.from_bytes(contents[:8], "big") - int.from_bytes(contents[-8:], "big") in (0, 1)
    else:
        assert "live.dat keeps changing" in result.stderr
    assert publisher.json("fsck")["ok"]
    publisher.run("commit", "-m", "Now that it is still")
    world.player.install(world.server.url, publisher.key)
    assert world.player.tree["live.dat"] == (publisher.folder / "live.dat").read_bytes()
