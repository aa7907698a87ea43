"""Things that have broken other games' updaters."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.programs import BIN
from support.releases import FOLDER, Link, Program, edited, noise, object_path, write_tree

MAP = noise(100_000)


def assert_updates(world, old, new):
    """There and back again, leaving nothing over and backing nothing up."""
    world.install(old)
    assert world.player.tree == old
    report = world.update(new)
    assert (world.player.tree, report["backups"]) == (new, [])
    world.player.run("verify")
    assert world.player.json("rollback")["backups"] == [] and world.player.tree == old
    return report


def test_a_rename_that_changes_only_case(world):
    report = assert_updates(world, {"Map": MAP, "Loc/en": b"en"}, {"map": MAP, "loc/en": b"en"})
    assert report["downloaded_bytes"] == 0


def test_a_rename_by_case_where_both_names_are_one_file(world):
    """As on a disk that ignores case, where the new name seems to be in place already."""
    world.install({"Map": MAP})
    old, new = world.player.folder / "Map", world.player.folder / "map"
    os.link(old, new)
    inode = old.stat().st_ino
    world.update({"map": MAP})
    assert world.player.tree == {"map": MAP} and new.stat().st_ino != inode


def test_folders_that_differ_only_by_case(world):
    assert_updates(world, {"Loc/a": b"1", "loc/a": b"2"}, {"Loc/a": b"3", "loc/b": b"2"})


def test_the_executable_bit_and_a_change_of_mode_alone(world):
    report = assert_updates(world, {"a": Program(MAP), "b": b"b"}, {"a": MAP, "b": Program(b"b")})
    assert report["downloaded_bytes"] == 0


def test_file_folder_and_link_swapping_places(world):
    def shapes(name):
        return [{name: b"file"}, {f"{name}/deep/x": b"x"}, {name: FOLDER}, {name: Link("real")}]

    old, new = {"real/deep/x": b"stays"}, {"real/deep/x": b"stays"}
    for before in range(4):
        for after in range(4):
            old.update(shapes(f"{before} to {after}")[before])
            new.update(shapes(f"{before} to {after}")[after])
    assert_updates(world, old, new)


def test_a_missing_parent_folder(world):
    world.player.folder = world.folder / "not/there/yet"
    world.install({"a/b/c": b"1", "a/same": b"s"})
    shutil.rmtree(world.player.folder / "a")
    world.update({"a/b/c": b"2", "a/same": b"s", "d/e/f": b"3"})
    assert world.player.tree == {"a/b/c": b"2", "a/same": b"s", "d/e/f": b"3"}


def test_read_only_folders_and_files(world):
    world.install({"data/a": b"1", "data/gone/b": b"1", "swap/c": b"1"})
    write_tree(world.player.folder, {"swap/mine": b"mine"})
    new = {"data/a": b"2", "data/new/b": b"2", "swap": b"2", "top": b"2"}
    world.publisher.commit(new)
    locked = [world.player.folder / name for name in ["", "data", "data/a", "data/gone", "swap"]]
    for path in locked:
        path.chmod(0o555 if path.is_dir() else 0o444)
    # Root would not notice, so it gives up the right to ignore modes.
    as_owner = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    apply = [BIN / "kerbside-update", "apply", "--dir", world.player.folder]
    subprocess.run([*as_owner, *apply], check=True)
    assert world.player.tree == new
    assert [path.stat().st_mode & 0o777 for path in locked[:2]] == [0o555, 0o555]


def test_empty_files_and_folders(world):
    assert_updates(world, {"a": b"", "b": b"b", "c": FOLDER}, {"a": b"a", "b": b"", "d": FOLDER})


def test_awkward_characters_in_names(world):
    names = [
        "#1",
        "100%",
        "%20",
        "a+b",
        "a b ",
        "é",
        "e\u0301",
        "?x=1&y",
        "-rf",
        "a\\b",
        "地図",
        "'\"",
    ]
    old = {f"{name}/{name}": name.encode() for name in names}
    assert_updates(world, old, {path: b"new " + node for path, node in old.items()})


def test_a_full_disk_is_an_error_and_only_the_change_needs_room(tmp_path, world):
    """The game takes 3 of the disk's 4 MB. It cannot take 2 more, and can take a little."""
    if subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "none", tmp_path]).returncode:
        pytest.skip("this machine does not let a test mount a small disk of its own")
    game = {"big": noise(3_000_000), "map": MAP}
    world.publisher.commit(game)
    world.publisher.commit({**game, "more": noise(2_000_000, 1)}, channel="large")
    world.publisher.commit({**game, "map": edited(MAP)}, channel="small")
    script = """mount -t tmpfs -o size=4m none "$1" && cd "$1" || exit
        "$0" apply --dir . --url "$2" --key "$3" || exit
        "$0" apply --dir . --channel large && exit 9
        "$0" verify --dir . && "$0" apply --dir . --channel small"""
    world.player.folder.mkdir()
    words = [BIN / "kerbside-update", world.player.folder, world.server.url, world.publisher.key]
    result = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, *words], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert "not enough space on the disk: this needs 2.3 MB" in result.stderr
    assert "Version 1 of racer is intact" in result.stdout
    assert "Updated to version 3" in result.stdout


def test_a_disk_that_fills_during_the_download(world):
    world.install({"map": MAP})
    world.publisher.commit({"map": edited(MAP), "more": noise(2_000_000, 1)})
    limited = ["prlimit", "--fsize=1000000", BIN / "kerbside-update", "apply"]
    result = subprocess.run(
        [*limited, "--dir", world.player.folder], capture_output=True, text=True
    )
    assert result.returncode == 1 and "getting more: writing to disk" in result.stderr
    assert world.player.tree == {"map": MAP}
    assert world.player.json("apply")["downloaded_bytes"] < 1_001_000


def test_mods_and_saves_stay_and_obsolete_files_go(world):
    player = world.player
    world.install({"old/a": b"a", "old/deep/b": b"b", "mods/shipped": b"s", "maps/1": b"1"})
    mine = {"mods/mine": b"m", "saves/1": b"s", "screenshots": FOLDER, "shortcut": Link("maps")}
    write_tree(player.folder, {**mine, "maps/mine": b"my map", "taken": b"my file"})
    backups = world.update({"maps": b"now a file", "taken": b"shipped"})["backups"]
    assert player.tree == {**mine, "maps": b"now a file", "taken": b"shipped"}
    assert [(player.folder / path).read_bytes() for path in backups] == [b"my map", b"my file"]
    for verb in ["repair", "rollback"]:
        player.run(verb)
        assert mine.items() <= player.tree.items()


def test_a_link_that_the_player_made_is_never_written_through(tmp_path, world):
    world.install({"data/a": b"1", "data/b": b"1", "c": b"1"})
    outside = (world.player.folder / "data").rename(tmp_path / "outside")
    (world.player.folder / "c").unlink()
    write_tree(world.player.folder, {"data": Link(str(outside)), "c": Link(str(outside / "a"))})
    assert len(world.update({"data/a": b"2", "c": b"2"})["backups"]) == 2
    assert world.player.tree == {"data/a": b"2", "c": b"2"}
    assert {path.name: path.read_bytes() for path in outside.iterdir()} == {"a": b"1", "b": b"1"}


def test_a_running_game_is_replaced_and_runs_on(world):
    program = Path(shutil.which("cat")).read_bytes()
    world.install({"cat": Program(program)})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([world.player.folder / "cat"], **pipes) as game:
        world.update({"cat": Program(b"something else")})
        world.update({"cat": Program(b"and again")})
        assert game.communicate(b"still here")[0] == b"still here"
    assert game.returncode == 0 and world.player.tree == {"cat": Program(b"and again")}


def test_a_range_answered_with_the_whole_file(world):
    def cut_then_ignore_ranges(exchange):
        if exchange.path.endswith(object_path(MAP)):
            return exchange.send_body(MAP, cut_after=None if exchange.headers["Range"] else 30_000)

    world.server.meddle = cut_then_ignore_ranges
    assert world.install({"map": MAP})["downloaded_bytes"] == 130_000
    assert world.player.tree == {"map": MAP}


@pytest.mark.parametrize("length", [1, 10_000])
def test_a_web_page_where_the_release_should_be(world, length):
    world.install({"map": MAP})
    page = b"\n<!doctype html>" + b"<p>Sign in to this network" * length
    world.server.meddle = lambda exchange: exchange.send_body(page)
    world.assert_refused("web page")


@pytest.mark.parametrize("stale", [MAP[::-1], b"wrong start", MAP + b"too long"], ids=len)
def test_repair_does_not_trust_stale_resume_data(world, stale):
    world.install({"map": MAP})
    name = object_path(MAP).removeprefix("objects/").replace("/", "")
    write_tree(world.player.folder, {"map": b"broken", f".update/staging/{name}": stale})
    world.player.run("repair")
    assert world.player.tree == {"map": MAP}
