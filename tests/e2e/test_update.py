"""kerbside-update as a player uses it."""

import json
import os
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.programs import BIN, run
from support.releases import (
    FOLDER,
    Link,
    Player,
    Program,
    edited,
    noise,
    object_path,
    write_tree,
)

ENGINE, MAP = noise(200_000, 1), noise(50_000, 2)
GAME = {"bin/engine": Program(ENGINE), "data/map": MAP, "data/words": b"words " * 9000}
NEXT = {**GAME, "bin/engine": Program(edited(ENGINE)), "data/new": b"new"}


def test_check_shows_the_news_and_changes_nothing(world):
    player, publisher = world.player, world.publisher
    publisher.commit(GAME, "First")
    offer = player.json("check", "--url", world.server.url + "/", "--key", publisher.key)
    assert offer["update_available"] and not player.folder.exists()
    assert len(ENGINE + MAP) < offer["download_bytes"] < len(ENGINE + MAP) + 200
    player.install(world.server.url, f" {publisher.key}\n")
    assert player.json("check")["commits"] == []

    publisher.commit(NEXT, "Second")
    publisher.commit({**NEXT, "more": b"m"}, "Third\nin two lines")
    offer = player.json("check")
    assert (offer["update_available"], offer["version"], offer["installed_version"]) == (True, 3, 1)
    assert offer["commits"] == publisher.json("log")["commits"][:2]
    assert player.tree == GAME
    shown = player.run("apply").stdout
    assert shown.index("    in two lines") < shown.index("Second") < shown.index("Updated to")
    assert set(os.listdir(player.folder)) == {".update", "bin", "data", "more"}


def test_nothing_to_do_is_one_small_request_and_no_write(world):
    world.install(GAME)
    written = {path: path.stat().st_ctime_ns for path in world.player.folder.rglob("*")}
    assert "up to date" in world.player.run("apply").stdout
    assert world.server.requests == [("/channels/stable", None)] and sum(world.server.sent) < 1200
    assert {path: path.stat().st_ctime_ns for path in world.player.folder.rglob("*")} == written


def test_a_small_edit_in_a_large_game_costs_little_metadata_too(world):
    many = {f"level{i}": noise(20, i) for i in range(300)}
    world.install({**GAME, **many})
    world.update({**NEXT, **many})
    assert world.player.tree == {**NEXT, **many} and sum(world.server.sent) < 3000


@pytest.mark.parametrize("rewritten_share, by_chain", [(0.01, True), (0.45, False)])
def test_a_player_far_behind_gets_the_smaller_of_chain_and_whole(world, rewritten_share, by_chain):
    world.install({"engine": ENGINE})
    size = int(len(ENGINE) * rewritten_share)
    for version in range(2, 5):
        engine = noise(size, version) + ENGINE[size:]
        world.publisher.commit({"engine": engine})
    report = world.player.json("apply")
    assert world.player.tree == {"engine": engine} and len(report["commits"]) == 3
    assert ((f"/{object_path(engine)}", None) not in world.server.requests) == by_chain
    assert report["downloaded_bytes"] <= (4 * size if by_chain else len(engine))


def test_a_player_behind_all_the_patches_still_gets_the_whole_log(world):
    world.install({"engine": ENGINE})
    for version in range(2, 21):
        world.publisher.commit({"engine": edited(ENGINE, b"%d" % version)})
    world.publisher.run("gc", "--keep", 1)
    report = world.player.json("apply")
    assert [commit["version"] for commit in report["commits"]] == list(range(20, 1, -1))
    assert report["download_bytes"] == report["downloaded_bytes"] == len(ENGINE) + 2


def test_renamed_and_duplicated_files_are_not_fetched_again(world):
    assert world.install({"a": ENGINE, "twin": ENGINE, "b": MAP})["downloaded_bytes"] == 250_000
    moved = {"a": MAP, "b": ENGINE, "x/1": ENGINE, "x/2": Program(ENGINE)}
    assert world.update(moved)["downloaded_bytes"] == 0 and world.player.tree == moved
    assert (world.player.folder / "x/1").stat().st_nlink == 1


def test_a_file_that_is_renumbered_as_it_changes_is_patched(world):
    world.install({"lib/engine.so.1.9": ENGINE})
    assert world.update({"lib/engine.so.1.10": edited(ENGINE)})["downloaded_bytes"] < 500


def test_verify_names_each_fault_and_repair_fetches_only_those(world):
    game = {**GAME, "start": Link("bin/engine"), "saves": FOLDER, "readme": b"r"}
    player = world.player
    world.install(game)
    world.publisher.commit(NEXT)
    before = (player.folder / "data/map").stat()
    (player.folder / "data/map").write_bytes(MAP[::-1])
    os.utime(player.folder / "data/map", ns=(before.st_atime_ns, before.st_mtime_ns))
    (player.folder / "bin/engine").chmod(0o644)
    for name in ["readme", "start"]:
        (player.folder / name).unlink()
    write_tree(player.folder, {"start": b"not a link"})
    assert player.json("verify", status=1)["faults"] == [
        {"path": "bin/engine", "fault": "wrong mode"},
        {"path": "data/map", "fault": "modified"},
        {"path": "readme", "fault": "missing"},
        {"path": "start", "fault": "wrong type"},
    ]
    assert world.server.requests == []
    report = player.json("repair")
    assert (report["installed_version"], report["downloaded_bytes"]) == (1, len(MAP) + 1)
    assert player.tree == game and "intact" in player.run("verify").stdout


def test_an_edited_file_is_backed_up_and_named_before_it_goes(world):
    player = world.player
    world.install(GAME)
    edits = {"bin/engine": b"cheats", "data/map": b"my map", "data/words": b"my words"}
    write_tree(player.folder, edits)
    without_words = {path: node for path, node in NEXT.items() if path != "data/words"}
    world.publisher.commit(without_words)
    named = [line.strip() for line in player.run("apply").stdout.splitlines() if ".update/" in line]
    assert player.tree == without_words
    assert {path.split("/", 3)[3]: (player.folder / path).read_bytes() for path in named} == edits

    world.server.stop()
    player.run("rollback")
    assert player.tree == GAME and all((player.folder / path).exists() for path in named)


def test_an_edit_made_during_the_download_is_backed_up_too(world):
    world.install(GAME)

    def edit_meanwhile(exchange):
        if exchange.path.endswith(object_path(b"new")):
            write_tree(world.player.folder, {"data/map": b"late", "data/new": b"also late"})

    world.server.meddle = edit_meanwhile
    backups = world.update({"data/new": b"new"})["backups"]
    assert [(world.player.folder / path).read_bytes() for path in backups] == [
        b"late",
        b"also late",
    ]


def test_install_once_files_become_the_players(world):
    player = world.player
    once = {".notgitonce": b"*.cfg\nprofiles/\n"}
    world.install({**once, "a.cfg": b"1", "b.cfg": b"1", "c.cfg": b"1", "profiles/p": b"1"})
    write_tree(player.folder, {"a.cfg": b"mine", "b.cfg": b"mine"})
    assert player.json("verify")["faults"] == []
    report = world.update({**once, "a.cfg": b"2", "d.cfg": b"2", "profiles/p": b"2"})
    assert player.tree == {"a.cfg": b"mine", "b.cfg": b"mine", "d.cfg": b"2", "profiles/p": b"1"}
    assert report["backups"] == []
    (player.folder / "a.cfg").unlink()
    player.run("repair")
    assert player.tree["a.cfg"] == b"2"


def test_rollback_is_offline_and_can_be_undone_for_nothing(world):
    player = world.player
    world.install({**GAME, "ancient": noise(9000, 3)})
    assert "no earlier version" in player.failure("rollback")
    world.update(GAME)
    world.update(NEXT)
    assert [path.read_bytes() for path in player.folder.glob(".update/kept/*")] == [ENGINE]
    world.server.forget()
    assert player.json("rollback")["installed_version"] == 2
    assert player.tree == GAME and world.server.requests == []
    assert "no earlier version" in player.failure("rollback")
    offer = player.json("check")
    assert offer["update_available"] and offer["rolled_back"]
    assert player.json("apply")["downloaded_bytes"] == 0 and player.tree == NEXT


def test_a_rollback_that_cannot_be_whole_changes_nothing(world):
    world.install(GAME)
    world.update(NEXT)
    (kept,) = world.player.folder.glob(".update/kept/*")
    kept.write_bytes(b"rot")
    assert "bin/engine" in world.player.failure("rollback")
    kept.unlink()
    assert "bin/engine" in world.player.failure("rollback")
    assert world.player.tree == NEXT


def test_channels_can_be_switched_both_ways(world):
    player = world.player
    world.install(GAME)
    world.publisher.commit(NEXT, channel="beta")
    assert player.json("check", "--channel", "beta")["version"] == 2
    world.assert_refused("nothing is published there", "--channel", "nightly")
    assert player.json("apply", "--channel", "beta")["downloaded_bytes"] < 500
    assert (player.json("check")["channel"], player.tree) == ("beta", NEXT)
    assert player.json("rollback")["channel"] == "stable"
    player.run("apply", "--channel", "beta")
    assert player.json("apply", "--channel", "stable")["version"] == 1 and player.tree == GAME


def test_an_existing_folder_is_adopted_by_hashing_it(world):
    write_tree(world.player.folder, {**GAME, "my save": b"s"})
    world.publisher.commit(GAME)
    report = world.install(NEXT)
    assert report["downloaded_bytes"] < 500
    assert world.player.tree == {**NEXT, "my save": b"s"}
    assert [path.split("/", 3)[3] for path in report["backups"]] == ["bin/engine"]


def test_applying_in_the_publishers_own_folder_warns_and_loses_nothing(world):
    world.install(GAME)
    assert world.player.run("apply").stderr == ""
    folder = world.publisher.folder
    write_tree(folder, {"bin/engine": b"not committed yet"})
    site = ["--url", world.server.url, "--key", world.publisher.key]
    assert "is a publisher's" in Player(folder).run("apply", *site).stderr
    [kept] = folder.glob(".update/backups/*/bin/engine")
    assert kept.read_bytes() == b"not committed yet"


def test_an_install_can_be_moved_and_its_server_too(tmp_path, world):
    world.install(GAME)
    moved = Player(world.player.folder.rename(tmp_path / "moved here"))
    world.server.root = tmp_path
    moved.run("apply", "--url", f"{world.server.url}/published/.notgit")
    world.publisher.commit(NEXT)
    run("kerbside-update", "apply", "--dir", ".", cwd=moved.folder)
    assert moved.tree == NEXT


def test_lost_bookkeeping_is_recovered(world):
    player, meta = world.player, world.player.folder / ".update"
    world.install(GAME)
    (meta / "stamps").write_bytes(b"stamps 1\n" + noise(500))
    shutil.rmtree(meta / "manifests")
    assert "run repair" in player.failure("verify")
    assert player.json("repair")["downloaded_bytes"] == 0
    player.run("verify")
    (meta / "state.json").write_text("{")
    assert "--url and --key" in player.failure("apply")
    assert player.install(world.server.url, world.publisher.key)["downloaded_bytes"] == 0


def test_a_newer_state_is_refused_untouched(world):
    world.install(GAME)
    state = world.player.folder / ".update/state.json"
    newer = json.dumps({**json.loads(state.read_text()), "format_version": 2})
    state.write_text(newer)
    words = ["apply", "--url", world.server.url, "--key", world.publisher.key]
    assert "newer version" in world.player.failure(*words) and state.read_text() == newer


def test_usage_and_first_steps_are_explained(world):
    for words in [[], ["apply"], ["upgrade", "--dir", "x"], ["verify", "--dir=x", "--channel=b"]]:
        assert "--help" in run("kerbside-update", *words, status=2).stderr
    player, key = world.player, world.publisher.key
    assert "--url and --key" in player.json("verify", status=1)["message"]
    assert "64 hex digits" in player.failure("apply", "--url", world.server.url, "--key", "abc")
    assert "not an address" in player.failure("apply", "--url", "file:///tmp", "--key", key)
    assert not player.folder.exists()


def test_updaters_at_once_take_turns(world):
    world.publisher.commit(GAME)
    for tree, words in [
        (GAME, ["--url", world.server.url, "--key", world.publisher.key]),
        (NEXT, []),
    ]:
        world.publisher.commit(tree)
        with ThreadPoolExecutor(4) as pool:
            runs = [pool.submit(world.player.json, "apply", *words) for _ in range(4)]
        assert sorted(done.result()["changed"] for done in runs) == [False, False, False, True]
        assert world.player.tree == tree


def test_the_updater_replaces_its_own_binary(world):
    binary = (BIN / "kerbside-update").read_bytes()
    world.install({"update": Program(binary)})
    world.publisher.commit({"update": Program(binary + b"newer")})
    for verb in ["apply", "verify", "rollback", "apply"]:
        subprocess.run(["./update", verb, "--dir", "."], cwd=world.player.folder, check=True)
    assert world.player.tree == {"update": Program(binary + b"newer")}


NAMES = ["a", "A", "b", "é", "c d", "a.b"]


def random_tree(rng, contents, depth=0):
    tree = {}
    for name in rng.sample(NAMES, rng.randint(0 if depth else 1, 4)):
        kind = rng.choice(["file"] * 4 + ["program", "link"] + ["folder"] * (3 - depth))
        if kind == "folder":
            inner = random_tree(rng, contents, depth + 1)
            tree.update({f"{name}/{path}": node for path, node in inner.items()} or {name: FOLDER})
        elif kind == "link":
            tree[name] = Link("../" * rng.randint(0, depth) + "a.target")
        else:
            contents.append(rng.choice([lambda old: old, edited])(rng.choice(contents)))
            tree[name] = Program(contents[-1]) if kind == "program" else contents[-1]
    return tree


@pytest.mark.parametrize("seed", range(4))
def test_random_trees_update_into_random_trees(world, seed):
    rng, player = random.Random(seed), world.player
    contents = [b"", noise(3000, seed), b"text " * 999]
    installed = random_tree(rng, contents)
    world.install(installed)
    for round_number in range(12):
        for _ in range(rng.choice([1, 1, 3])):
            wanted = {**random_tree(rng, contents), "version": b"%d" % rng.getrandbits(64)}
            world.publisher.commit(wanted)
        folders = [player.folder, *(p for p in player.folder.glob("[!.]*") if p.is_dir())]
        mine = rng.choice(folders) / "mine"
        mine.write_bytes(b"%d" % round_number)
        report = player.json("apply")
        assert report["downloaded_bytes"] == report["download_bytes"]
        (found,) = player.folder.rglob("mine")
        assert found.read_bytes() == b"%d" % round_number
        assert report["backups"] == (
            [] if found == mine else [str(found.relative_to(player.folder))]
        )
        found.unlink()
        folder = mine.parent.name
        if found == mine and mine.parent != player.folder:
            if not any(path.split("/")[0] == folder for path in wanted):
                mine.parent.rmdir()
        assert player.tree == wanted
        if rng.random() < 0.4:
            player.run("rollback")
        else:
            installed = wanted
        assert player.tree == installed
