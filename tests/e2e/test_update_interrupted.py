"""The updater is killed, or made to fail, at every file-system step in turn."""

import itertools
import shutil

import pytest

from support.releases import (
    FOLDER,
    Link,
    Program,
    edited,
    noise,
    restore,
    run_faulty,
    write_tree,
)

ENGINE = noise(2000)
OLD = {
    "bin/game": Program(ENGINE),
    "edited": b"shipped",
    "mode": b"mode",
    "to file/a": b"moves",
    "to folder": Link("bin"),
}
NEW = {
    "bin/game": Program(edited(ENGINE)),
    "edited": b"words " * 100,
    "link": Link("mode"),
    "mode": Program(b"mode"),
    "to file": b"moves",
    "to folder/game": b"moves",
}
MINE = {"bin/save": b"my save", "edited": b"my edit"}
SLICES = 2


def faulty_runs(world, kind, part, verb, *words):
    """Yields after each run that met its fault, starting each from the folder as it is now."""
    folder, original = world.player.folder, world.folder / "original"
    restore(folder, original)
    for step in itertools.count(1 + part, SLICES):
        restore(original, folder)
        result = run_faulty("update", kind, step, verb, "--dir", folder, "--connections=1", *words)
        if "fault injected" not in result.stderr:
            assert result.returncode == 0 and step > 20
            return
        assert result.returncode in ([-9] if kind == "kill" else [0, 1]), result.stderr
        yield result


def next_start(world, status=0):
    """Offline, as after a crash on a train."""
    world.server.forget()
    report = world.player.json("verify", status=status)
    assert world.server.requests == []
    return report


@pytest.mark.parametrize("part", range(SLICES))
@pytest.mark.parametrize("kind", ["kill", "fail"])
def test_an_update_leaves_the_old_release_or_the_new(world, kind, part):
    player = world.player
    world.install(OLD)
    write_tree(player.folder, MINE)
    world.publisher.commit(NEW)
    trees = {1: {**OLD, **MINE}, 2: {**MINE, **NEW}}
    seen = set()
    for result in faulty_runs(world, kind, part, "apply"):
        assert player.tree["bin/game"] in (OLD["bin/game"], NEW["bin/game"]), result.stderr
        report = next_start(world, status=None)
        version = report["installed_version"]
        assert player.tree == trees[version], result.stderr
        assert version == 2 or result.returncode != 0, result.stderr
        if version == 2:
            backups = player.folder.glob(".update/backups/*/edited")
            assert report["ok"] and [path.read_bytes() for path in backups] == [b"my edit"]
        elif kind == "kill":
            player.run("apply")
            assert player.tree == trees[2], result.stderr
        seen.add((version, report["recovered"]))
    assert seen == {(1, False), (2, True), (2, False)}


@pytest.mark.parametrize("part", range(SLICES))
def test_a_killed_rollback_leaves_one_release_or_the_other(world, part):
    world.install(OLD)
    world.update(NEW)
    for result in faulty_runs(world, "kill", part, "rollback"):
        if next_start(world)["installed_version"] == 2:
            assert world.player.tree == NEW, result.stderr
            world.player.run("rollback")
        assert world.player.tree == OLD, result.stderr


@pytest.mark.parametrize("part", range(SLICES))
def test_a_killed_first_install_leaves_nothing_or_everything(world, part):
    world.publisher.commit(OLD)
    world.player.folder.mkdir()
    source = ["--url", world.server.url, "--key", world.publisher.key]
    for result in faulty_runs(world, "kill", part, "apply", *source):
        is_installed = next_start(world, status=None).get("ok")
        assert world.player.tree == (OLD if is_installed else {}), result.stderr
        world.player.run("apply", *source)
        assert world.player.tree == OLD, result.stderr


def kill_once_the_journal_is_written(world):
    world.install(OLD)
    world.publisher.commit(NEW)
    runs = faulty_runs(world, "kill", 0, "apply")
    next(run for run in runs if (world.player.folder / ".update/journal").exists())


def test_the_recovery_can_itself_be_killed(world):
    kill_once_the_journal_is_written(world)
    for part in range(SLICES):
        for result in faulty_runs(world, "kill", part, "verify"):
            assert next_start(world)["backups"] == [] and world.player.tree == NEW, result.stderr
        restore(world.folder / "original", world.player.folder)


@pytest.mark.parametrize("verb", ["check", "apply", "repair", "rollback"])
def test_every_verb_first_finishes_the_update_whatever_happened_since(world, verb):
    kill_once_the_journal_is_written(world)
    shutil.rmtree(world.player.folder / "bin")
    write_tree(world.player.folder, {"edited": b"after the crash", "link": FOLDER})
    report = world.player.json(verb, status=None)
    assert world.player.tree == NEW
    if verb == "rollback":
        assert "bin/game" in report["message"]
    else:
        assert report["recovered"]
    (backup,) = world.player.folder.glob(".update/backups/*/edited")
    assert backup.read_bytes() == b"after the crash"


def test_a_newer_journal_is_left_alone(world):
    kill_once_the_journal_is_written(world)
    journal = world.player.folder / ".update/journal"
    journal.write_text(journal.read_text().replace("kerbside-journal 1", "kerbside-journal 2"))
    assert "newer version" in world.player.failure("apply") and world.player.tree == OLD


def test_a_disk_without_hard_links_works(world):
    world.install(OLD)
    write_tree(world.player.folder, MINE)
    world.publisher.commit(NEW)
    for verb, tree in [("apply", NEW), ("rollback", OLD)]:
        assert (
            run_faulty("update", "nolinks", 0, verb, "--dir", world.player.folder).returncode == 0
        )
        assert world.player.tree == {**MINE, **tree}


def test_everything_is_on_disk_before_the_step_that_relies_on_it(world):
    """What a power cut needs, and a kill cannot show."""
    world.install({"a/old": b"old"})
    world.publisher.commit({"a/one": b"1", "b/two": b"2"})
    folder = world.player.folder
    trace = run_faulty("update", "trace", 0, "apply", "--dir", folder).stderr
    steps = trace.replace(f"{folder}/", "").splitlines()
    journal, state = steps.index("to .update/journal"), steps.index("to .update/state.json")
    for path in ["a/one", "b/two"]:
        placed = steps.index(f"to {path}")
        assert steps[placed - 1].replace("from", "sync") in steps[:journal]
        assert "sync .update" in steps[journal:placed]
        assert f"sync {path[0]}" in steps[placed:state]
