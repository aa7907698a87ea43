"""notgit as a publisher uses it."""

import json
import os
import shutil
import subprocess
import time

import pytest

from support.programs import BIN, run
from support.releases import (
    FOLDER,
    Link,
    Player,
    Program,
    Publisher,
    StaticServer,
    edited,
    noise,
    object_path,
    read_tree,
    write_tree,
)

ENGINE = noise(300_000)
GAME = {"bin/engine": Program(ENGINE), "notes.txt": b"one\ntwo\n", "old.txt": b"old"}


@pytest.fixture
def publisher(world):
    return world.publisher


def published_paths(publisher):
    return set(publisher.json("status")["added"])


def test_init_keeps_private_keys_out_of_the_folder_and_can_be_repeated(publisher):
    assert publisher.run("key").stdout == publisher.key + "\n"
    for role in ["root", "signing"]:
        assert publisher.key_file(role).stat().st_mode & 0o777 == 0o600
    assert not any(b"PRIVATE" in node for node in read_tree(publisher.store).values())
    assert publisher.json("init", "--product", "racer")["key"] == publisher.key
    assert "already publishes racer" in publisher.failure("init", "--product", "kites")


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["comit"],
        ["commit"],
        ["commit", "-m", "x", "--dry-run"],
        ["commit", "-m", "x", "--channel", "../x"],
        ["init", "--product", "a/b"],
        ["promote", "one", "stable"],
        ["revert"],
        ["key", "show"],
        ["mirror", "add"],
    ],
)
def test_wrong_usage_exits_2(publisher, words):
    assert "--help" in publisher.run(*words, status=2).stderr


def test_errors_say_what_to_do(tmp_path, publisher):
    assert "notgit init" in run("notgit", "status", cwd=tmp_path, status=1).stderr
    assert "nothing has been committed" in publisher.failure("export", tmp_path / "site")
    publisher.commit(GAME)
    inside = run("notgit", "status", cwd=publisher.folder / "bin", status=1).stderr
    assert f"inside the published folder {publisher.folder.resolve()}" in inside
    assert "no version 9" in publisher.failure("revert", 9)
    assert "no channel beta" in publisher.failure("log", "--channel", "beta")
    assert "message is empty" in publisher.failure("commit", "-m", " ")
    assert "not UTF-8" in publisher.failure("commit", "-m", os.fsdecode(b"\xff"))
    publisher.key_file("signing").unlink()
    assert "key rotate" in publisher.json("commit", "-m", "x", status=1)["message"]
    publisher.run("key", "rotate")
    assert publisher.commit({"a": b"a"})["version"] == 2


def test_status_and_diff_preview_what_players_will_download(world, publisher):
    world.install(GAME)
    stored = read_tree(publisher.store / "objects")
    publisher.set_files(
        {
            "bin/engine": Program(edited(ENGINE)),
            "notes.txt": b"one\n2\n",
            "copy": ENGINE,
            "new.bin": noise(5000, 1),
            "saves": FOLDER,
        }
    )
    status = publisher.json("status")
    assert status["added"] == ["copy", "new.bin", "saves/"]
    assert (status["changed"], status["removed"]) == (["bin/engine", "notes.txt"], ["old.txt"])
    transfers = {row["path"]: row["transfer"] for row in publisher.json("diff")["changes"]}
    assert [transfers[path] for path in ["bin/engine", "copy", "new.bin"]] == [
        "patch",
        "reused",
        "whole",
    ]
    assert " one\n-two\n+2\n" in publisher.run("diff").stdout
    assert "Players on version 1 download 5." in publisher.run("status").stdout
    assert read_tree(publisher.store / "objects") == stored

    assert publisher.json("commit", "-m", "Two")["download_bytes"] == status["download_bytes"]
    assert publisher.json("diff", 1, 2)["download_bytes"] == status["download_bytes"]
    assert world.player.json("check")["download_bytes"] == status["download_bytes"]
    assert world.player.json("apply")["downloaded_bytes"] == status["download_bytes"]


def test_each_commit_leaves_a_readable_change_list(publisher):
    publisher.commit(GAME, "First")
    publisher.commit({**GAME, "é.txt": b"new"}, "Second\n\nWith \x1b[31m detail")
    lists = [json.loads(path.read_text()) for path in sorted(publisher.store.glob("commits/*"))]
    assert [entry["added"] for entry in lists] == [sorted(GAME), ["é.txt"]]
    log = publisher.run("log").stdout
    assert log.index("version 2") < log.index("[stable]") < log.index("version 1")
    assert "With ?[31m detail" in log
    assert [commit["version"] for commit in publisher.json("log", "-n", 1)["commits"]] == [2]


def test_a_commit_with_no_change_makes_no_version(publisher):
    assert "no files" in publisher.run("commit", "-m", "Empty").stdout
    publisher.commit(GAME)
    pointer = (publisher.store / "channels/stable").read_bytes()
    assert publisher.commit(GAME)["committed"] is False
    assert "Nothing to commit" in publisher.run("commit", "-m", "Again").stdout
    assert (publisher.store / "channels/stable").read_bytes() == pointer
    publisher.commit(GAME, channel="beta")
    log = publisher.json("log")
    assert len(log["commits"]) == 1 and log["channels"] == {"beta": 1, "stable": 1}


def test_an_edit_that_keeps_size_and_time_is_still_seen(publisher):
    publisher.set_files(GAME)
    path = publisher.folder / "old.txt"
    os.utime(path, (1000, 1000))
    publisher.run("commit", "-m", "First")
    path.write_bytes(b"new")
    os.utime(path, (1000, 1000))
    assert publisher.json("status")["changed"] == ["old.txt"]


@pytest.mark.parametrize(
    "patterns",
    [
        "*.log\n!keep.log\n",
        "/a.log\nbuild/\n",
        "src/*.c\n",
        "**/deep\n",
        "src/**\n!src/main.c\n",
        "src/**/x.c\nbuild\n",
        "# comment\n\\#hash\n\\!bang\nspace\\ \n?.log   \n",
        "[a-c].log\n[!m]*.c\n",
        "*\n!*/\n!*.c\n",
        "src/\n!src/main.c\n",
        "\ufeff*.log\r\nbuild/\r\n",
    ],
)
def test_ignore_patterns_mean_what_they_mean_to_git(publisher, patterns):
    names = "a.log keep.log build/out src/build src/main.c src/x.c src/a.log src/deep/x.c"
    names += " src/deep/er/y.txt deep #hash !bang sub/a.tmp sub/keep.log b.tmp"
    write_tree(publisher.folder, {name: b"" for name in [*names.split(), "space "]})
    for name in [".notgitignore", ".gitignore"]:
        write_tree(publisher.folder, {name: patterns.encode(), f"sub/{name}": b"*.tmp\n!/keep.*"})
    subprocess.run(["git", "init", "-q"], cwd=publisher.folder, check=True)
    listing = ["git", "ls-files", "-zo", "--exclude-standard", "-x", ".notgit*"]
    by_git = subprocess.check_output(listing, cwd=publisher.folder, text=True).split("\0")
    assert {path for path in published_paths(publisher) if path[-1] != "/"} == set(by_git[:-1])


def test_an_ignore_file_in_utf16_is_refused_not_misread(publisher):
    write_tree(publisher.folder, {".notgitignore": "secret\n".encode("utf-16"), "secret": b"s"})
    assert "save it as UTF-8" in publisher.failure("commit", "-m", "x")


def test_stores_and_private_keys_are_never_published(publisher):
    key = publisher.key_file("root").read_bytes()
    publisher.set_files(
        {
            ".git/config": b"",
            "lib/.git": b"gitdir: elsewhere",
            "lib/.notgit/store.json": b"",
            ".update/state.json": b"",
            ".notgitignore": b"!.git\n!*.pem\n",
            "root.pem": key,
            "innocent.dat": key.replace(b"PRIVATE", b"OPENSSH PRIVATE"),
            "account.json": json.dumps({"private_key": key.decode()}).encode(),
            "lib/manual.txt": b"Keys begin with -----BEGIN PRIVATE KEY----- and are secret.",
            "lib/tls.so": b"\0ELF" + key,
        }
    )
    os.mkfifo(publisher.folder / "pipe")
    report = publisher.json("commit", "-m", "First")
    assert report["added"] == ["lib/manual.txt", "lib/tls.so"]
    assert sum("private key" in warning for warning in report["warnings"]) == 3
    assert any(warning.startswith("pipe ") for warning in report["warnings"])
    assert not (publisher.store / object_path(key)).exists()


def test_a_sites_token_and_data_are_left_out(publisher):
    token = b"kb_" + b"5e" * 32
    report = publisher.commit(
        {"token": token + b"\r\n", "site/webd.sqlite": b"", "settings": token + b" " * 600}
    )
    assert report["added"] == ["settings"]
    assert [warning.split()[0] for warning in report["warnings"]] == ["site", "token"]


def test_every_bad_link_is_named_at_once(publisher):
    publisher.set_files({"a": Link("/etc"), "b": Link("../up"), "fine": Link("."), "file": b""})
    complaint = publisher.failure("status")
    assert "a -> /etc" in complaint and "b -> ../up" in complaint and ".notgitignore" in complaint


def test_a_second_root_key_for_a_product_gets_a_warning(publisher):
    first_key = publisher.key_file("root")
    shutil.rmtree(publisher.store)
    [warning] = publisher.json("init", "--product", "racer")["warnings"]
    assert f"--root-key {first_key}" in warning
    shutil.rmtree(publisher.store)
    again = publisher.json("init", "--product", "racer", "--root-key", first_key)
    assert (again["key"], again["warnings"]) == (publisher.key, [])


def test_names_that_collide_get_a_warning(publisher):
    names = ["Read.me", "read.me", "Loc/a", "loc/b", "caf\u00e9", "cafe\u0301", "cafe", "loc/a"]
    warnings = publisher.commit({name: b"" for name in names})["warnings"]
    assert sorted(warning.split(" differ")[0] for warning in warnings) == [
        "Loc and loc",
        "Read.me and read.me",
        "cafe\u0301 and caf\u00e9",
    ]


@pytest.mark.parametrize(
    "tree, words",
    [
        ({"out": Link("/etc")}, "out -> /etc leaves the folder"),
        ({"a/out": Link("../..")}, "a/out -> ../.. leaves the folder"),
        ({"here": Link("."), "out": Link("here/..")}, "out -> here/.. leaves the folder"),
        ({"two\nlines": b""}, "control character"),
        ({os.fsdecode(b"latin\xe9"): b""}, "not UTF-8"),
    ],
)
def test_what_no_player_could_install_is_refused(publisher, tree, words):
    publisher.set_files(tree)
    assert words in publisher.failure("commit", "-m", "x")
    assert publisher.json("log")["commits"] == []


def test_promote_brings_a_channel_every_commit_it_missed(world, publisher):
    world.install(GAME)
    engine = ENGINE
    for version in [2, 3]:
        engine = edited(engine, noise(2000, version))
        publisher.commit({**GAME, "bin/engine": Program(engine)}, f"Beta {version}", "beta")
    publisher.commit({**GAME, "hotfix": b"h"}, "Hotfix")
    assert world.player.json("apply")["version"] == 4
    assert publisher.json("promote", 3, "stable")["promoted"]
    assert not publisher.json("promote", 3, "stable")["promoted"]
    report = world.player.json("apply")
    assert [commit["message"] for commit in report["commits"]] == ["Beta 3", "Beta 2"]
    assert report["version"] == 3 and report["downloaded_bytes"] < 4500
    assert world.player.tree == {**GAME, "bin/engine": Program(engine)}
    publisher.run("promote", 1, "classic")
    world.player.run("apply", "--channel", "classic")
    assert world.player.tree == GAME


def test_revert_is_a_new_higher_version(world, publisher):
    world.install(GAME)
    world.update({"broken": b"b"})
    assert publisher.json("revert", 1)["version"] == 3
    assert read_tree(publisher.folder) == {"broken": b"b"}
    report = world.player.json("apply")
    assert report["commits"][0]["message"] == "Revert to version 1"
    assert (report["version"], report["downloaded_bytes"], world.player.tree) == (3, 0, GAME)
    assert publisher.json("revert", 1)["committed"] is False


def test_gc_keeps_what_channels_and_recent_versions_need(world, publisher):
    engines = [edited(ENGINE, b"%d" % version) for version in range(1, 6)]
    world.install({"engine": engines[0]})
    publisher.commit({"engine": engines[0], "beta only": b"beta"}, channel="beta")
    for engine in engines[1:]:
        publisher.commit({"engine": engine})
    assert publisher.json("gc")["removed_objects"] == 0
    planned = publisher.json("gc", "--keep", 2, "--dry-run")["removed_bytes"]
    assert publisher.json("gc", "--keep", 2)["removed_bytes"] == planned > 2 * len(ENGINE)
    kept = [(publisher.store / object_path(engine)).exists() for engine in engines]
    assert kept == [True, False, False, True, True]
    assert publisher.json("fsck")["ok"] and len(publisher.json("log")["commits"]) == 6
    assert "removed by 'notgit gc'" in publisher.failure("revert", 3)
    assert world.player.json("apply")["downloaded_bytes"] < 1000
    assert world.player.tree == {"engine": engines[-1]}


def test_a_lost_pointer_stops_gc_and_can_be_brought_back(world, publisher):
    world.install({"a": b"1"})
    world.update({"a": b"2"})
    (publisher.store / "channels/stable").unlink()
    for verb in "fsck", "gc":
        assert "'notgit promote 2 stable' and then 'notgit key rotate'" in publisher.failure(verb)
    publisher.run("promote", 2, "stable")
    publisher.run("key", "rotate")
    publisher.run("fsck")
    assert world.update({"a": b"3"})["version"] == 3
    assert world.player.tree == {"a": b"3"}


@pytest.mark.parametrize("opened_by", ["promote", "commit"])
def test_the_lost_pointer_of_a_new_channel_is_noticed_too(publisher, opened_by):
    publisher.commit({"a": b"1"})
    if opened_by == "promote":
        version = publisher.json("promote", 1, "beta")["version"]
    else:
        version = publisher.commit({"a": b"2"}, channel="beta")["version"]
    (publisher.store / "channels/beta").unlink()
    for verb in "fsck", "gc":
        assert "channels/beta is missing" in publisher.failure(verb)
    assert "key rotate" in publisher.run("promote", version, "beta").stderr
    publisher.run("fsck")


def test_a_retired_channel_follows_stable_until_it_is_opened_again(world, publisher):
    world.install({"a": b"1"})
    publisher.commit({"a": b"beta"}, channel="beta")
    world.player.run("apply", "--channel", "beta")
    assert "cannot be retired" in publisher.failure("retire", "stable")
    assert "the store has beta, stable" in publisher.failure("retire", "bta")
    publisher.run("retire", "beta")
    assert world.player.json("apply")["channel_retired"]
    assert world.player.tree == {"a": b"1"}
    publisher.run("renew")
    assert world.update({"a": b"3"})["version"] == 3
    listed = publisher.json("channels")["channels"]
    assert [(row["version"], row["retired"]) for row in listed] == [(3, True), (3, False)]
    assert publisher.json("log")["channels"] == {"stable": 3}
    publisher.run("gc")
    assert not (publisher.store / object_path(b"beta")).exists()
    publisher.run("fsck")

    assert "Opened the channel beta" in publisher.run("promote", 3, "beta").stdout
    report = world.update({"a": b"4"})
    assert (report["version"], report["channel_retired"]) == (3, False)


def test_a_commit_that_removes_most_files_warns_and_says_how_to_undo_it(world, publisher):
    world.install(GAME)
    publisher.set_files({f"moved/{path}": node for path, node in GAME.items()})
    assert publisher.json("status")["warnings"] == []
    publisher.set_files({})
    assert "0 files where version 1 has 3" in publisher.run("status").stderr
    [warning] = publisher.json("commit", "-m", "A failed build")["warnings"]
    publisher.run(*warning.split("'notgit ")[1].rstrip("'").split())
    assert world.player.json("apply")["version"] == 3 and world.player.tree == GAME


@pytest.mark.parametrize("answer, versions", [(b"\n", 1), (b"y\n", 2)])
def test_at_a_terminal_an_emptied_folder_is_published_only_if_confirmed(
    publisher, answer, versions
):
    publisher.commit(GAME)
    publisher.set_files({})
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [BIN / "notgit", "-C", publisher.folder, "commit", "-m", "Nothing"]
    subprocess.run(command, stdin=terminal, stderr=terminal, timeout=60)
    os.close(terminal)
    os.close(keyboard)
    assert len(publisher.json("log")["commits"]) == versions


def test_fsck_names_damage_and_mends_it_from_the_folder(publisher):
    publisher.commit(GAME)
    (publisher.store / object_path(ENGINE)).write_bytes(ENGINE[::-1])
    (publisher.store / object_path(b"old")).unlink()
    problems = publisher.failure("fsck")
    assert "bin/engine is damaged" in problems and "old.txt is missing" in problems
    assert publisher.json("fsck", "--repair")["ok"]
    pointer = publisher.store / "channels/stable"
    pointer.write_text(pointer.read_text().replace('"version":1', '"version":2'))
    assert "channel stable" in publisher.failure("fsck")


def test_installs_follow_a_key_rotation_and_then_refuse_the_old_key(tmp_path, world, publisher):
    world.install(GAME)
    stolen = Publisher(shutil.copytree(publisher.folder, tmp_path / "stolen"))
    stolen.forge(sequence=10**9)
    world.server.root = stolen.store
    world.player.run("apply")

    offline_root = publisher.key_file("root").rename(tmp_path / "root.pem")
    assert publisher.commit({**GAME, "a": b"a"})["committed"]
    assert "--root-key" in publisher.failure("key", "rotate")
    assert publisher.json("key", "rotate", "--root-key", offline_root)["key"] == publisher.key
    world.server.root = publisher.store
    assert world.player.json("apply")["version"] == 2
    world.server.root = stolen.store
    world.assert_refused("older key")


def test_a_lost_store_can_be_started_again_with_the_root_key(world, publisher):
    world.install(GAME)
    world.update({"a": b"a"})
    root = publisher.key_file("root")
    shutil.rmtree(publisher.store)
    time.sleep(1)  # Key serials count seconds.
    Publisher(publisher.folder, "racer", "--root-key", root).commit({"b": b"b"})
    world.player.run("apply")
    assert world.player.tree == {"b": b"b"}


def test_a_stale_pointer_warns_and_one_command_renews_it(world, publisher):
    world.install(GAME)
    publisher.commit({**GAME, "a": b"a"})
    publisher.forge(expires=1000)
    assert "notgit renew" in publisher.run("status").stderr
    assert world.player.json("check")["stale"]
    assert "expired" in world.player.run("apply").stderr
    assert world.player.tree == {**GAME, "a": b"a"}
    expires = publisher.json("renew", "--days", 7)["expires"]
    assert abs(expires - time.time() - 7 * 86400) < 600
    report = world.player.json("apply")
    assert (report["stale"], report["expires"], report["changed"]) == (False, expires, False)


def test_export_is_incremental_and_never_publishes_itself(tmp_path, publisher):
    site = publisher.folder / "site"
    publisher.commit({"engine": ENGINE})
    assert publisher.json("export", site)["copied_bytes"] > len(ENGINE)
    assert publisher.json("export", site)["copied_objects"] == 0
    for version in range(2, 8):
        write_tree(publisher.folder, {"engine": noise(1000, version)})
        assert publisher.json("commit", "-m", "Next")["added"] == []
        assert (site / object_path(ENGINE)).exists() == (version <= 6)
        publisher.run("export", site, "--prune")
    with StaticServer(site) as server:
        assert Player(tmp_path / "player").install(server.url, publisher.key)["version"] == 7

    other = Publisher(tmp_path / "other", "kites")
    other.commit({"a": b"a"})
    assert "another product" in other.failure("export", site)
    assert "of its own" in other.failure("export", other.folder)
    write_tree(tmp_path / "mine", {"incoming/letter": b"mine"})
    assert "no export made" in other.failure("export", tmp_path / "mine")
    assert read_tree(tmp_path / "mine") == {"incoming/letter": b"mine"}


def test_an_export_cannot_take_over_a_published_folder(publisher):
    tree = {"data/maps/town": b"town"}
    publisher.commit(tree)
    for folder in "data", "data/maps":
        assert "part of the release" in publisher.failure("export", publisher.folder / folder)
    assert read_tree(publisher.folder) == tree


def test_a_newer_store_is_refused_untouched(publisher):
    publisher.commit(GAME)
    settings = publisher.store / "store.json"
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "format_version": 2}))
    before = read_tree(publisher.store)
    for words in [["commit", "-m", "x"], ["gc"], ["init", "--product", "racer"]]:
        assert "newer version" in publisher.failure(*words)
    assert read_tree(publisher.store) == before
