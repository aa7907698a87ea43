"""Keeping a site's data: migrations, backups, checks, moving it, and a full disk."""

import gzip
import itertools
import json
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from support import small_disk
from support.postgres import Postgres, psql
from support.programs import ROOT, run, run_json, wait_for
from support.releases import Player, Publisher, noise
from support.showcase import MARKUP, QUOTES, Showcase
from support.sledding import PASSWORD, Sledding, race_report, replay
from support.webd import Webd

SAMPLE = ROOT / "tests/data/site-format-2"
on_both = pytest.mark.always_on_both


def sample_in(folder):
    folder.mkdir()
    path = folder / "webd.sqlite"
    path.write_bytes(gzip.decompress((SAMPLE / "webd.sqlite.gz").read_bytes()))
    return path


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def failure(*words):
    return run("kerbside-webd", *words, status=1).stderr


def start_failure(data, *options):
    return failure("--data", data, "--listen", "127.0.0.1:0", *options)


def assert_holds_the_sample(site):
    for path, old in json.loads((SAMPLE / "replies.json").read_text()).items():
        new = site.get_json(path)
        # Run 13 waits for its rules, and a daemon that starts tries it again.
        assert path.endswith("runs/13") or {key: new[key] for key in old} == old, path
    login = site.post("/sledding/json/login", {"name": "Ana", "password": PASSWORD})
    posted = site.post("/sledding/json/runs", replay(), token=login.json["token"])
    assert posted.json["id"] == 15, "the id of the deleted run 14 stays unused"
    assert site.check()["problem_count"] == 0


def test_a_format_2_file_is_backed_up_and_migrated(tmp_path):
    path = sample_in(tmp_path / "site")
    with Webd(path.parent) as site:
        assert_holds_the_sample(site)
    [backup] = path.parent.glob("backup-format-2-*.sqlite")
    assert (format_of(backup), format_of(path)) == (2, 3) and backup.name in site.log
    assert run_json("kerbside-webd", "check", backup)["runs"] == 13


def test_a_format_2_postgresql_is_backed_up_and_migrated(tmp_path, postgres):
    url = postgres.create_database()
    run("kerbside-webd", "restore", sample_in(tmp_path / "sample"), "--database", url)
    psql(url, "DROP TABLE race_results, races; ALTER TABLE queue DROP claimed_by")
    psql(url, "UPDATE kerbside_format SET version = 2")
    with Webd(tmp_path / "site", "--database", url) as site:
        assert_holds_the_sample(site)
        assert site.sql("SELECT version FROM kerbside_format") == [(3,)]
    [backup] = site.data.glob("backup-format-2-*.sqlite")
    assert format_of(backup) == 2 and run_json("kerbside-webd", "check", backup)["runs"] == 13


def test_nothing_is_migrated_without_room_for_the_backup(tmp_path):
    path, data = sample_in(tmp_path / "elsewhere"), tmp_path / "site"
    data.mkdir()
    options = ("--database", f"sqlite:{path}")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE replays SET bytes = zeroblob(200000)")
    wrapper = small_disk.wrapper(data, 1)
    with pytest.raises(AssertionError, match="not migrated, for want of a backup.*full"):
        Webd(data, *options, wrapper=wrapper)
    assert format_of(path) == 2
    with Webd(data, *options, "--no-migration-backup", wrapper=wrapper):
        assert format_of(path) == 3


def test_a_migration_that_fails_leaves_no_copies_to_pile_up(tmp_path):
    path = sample_in(tmp_path / "site")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("CREATE TABLE race_results (in_the_way)")
    for _ in range(2):
        assert "applying 0003" in start_failure(path.parent)
    assert format_of(path) == 2 and not list(path.parent.glob("backup-*"))


def test_a_postgresql_that_is_newer_or_not_ours_is_refused_untouched(tmp_path, postgres):
    url, foreign = postgres.create_database(), postgres.create_database()
    with Sledding(tmp_path, "--database", url) as site:
        token = site.token("Ana")
        site.sql("UPDATE kerbside_format SET version = 999")
        assert site.post(site.api("runs"), replay(), token=token).status == 503
        assert "a newer kerbside-webd has migrated it" in site.log and site.scoreboard() == []
    before = site.sql("SELECT * FROM generations, kerbside_format")
    assert "format 999" in start_failure(site.data, "--database", url)
    assert site.sql("SELECT * FROM generations, kerbside_format") == before
    psql(foreign, "CREATE TABLE invoices (id int)")
    assert "another program's" in start_failure(site.data, "--database", foreign)
    assert psql(foreign, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(1,)]


@on_both
def test_a_backup_taken_during_writes_restores(tmp_path, database):
    backup, acknowledged, done = tmp_path / "copy.sqlite", [], Event()
    with Sledding(tmp_path) as site, ThreadPoolExecutor(1) as pool:
        site.race("Ana", 41_000)

        def keep_posting():
            while not done.is_set() and len(acknowledged) < 500:
                acknowledged.append(site.submit("Ana", replay(42_000)))

        posting = pool.submit(keep_posting)
        wait_for(lambda: len(acknowledged) > 3 or posting.done(), "some posts")
        before = list(acknowledged)
        site.admin("backup", backup)
        done.set()
        posting.result()
        assert backup.stat().st_mode & 0o077 == 0
        assert "stop the daemon first" in failure("restore", backup, "--data", site.data)
    assert "already holds a site" in failure("restore", backup, "--database", site.database)

    data = tmp_path / "restored"
    where = ("--database", Webd.database_for(data)) if Webd.database_for else ()
    said = run("kerbside-webd", "restore", backup, "--data", data, *where).stdout
    assert "Copied and compared" in said and "No problems" in said
    with Webd(data) as restored:
        assert restored.get_json(site.api("records", track="glacier"))["records"][0]["run"] == 1
        for each in before:
            kept = restored.get(site.api(f"runs/{each}/replay"), token=site.token("Ana"))
            assert kept.json["time_ms"] == 42_000


DAMAGE = {
    "UPDATE runs SET time_ms = 45000 WHERE id = 2": "account 2 has other places",
    "UPDATE boards SET reference_ms = reference_ms + 100": "account 1 has other points",
    "UPDATE spans SET size = size + 1 WHERE level = 1": "has wrong counts",
    "DELETE FROM spans WHERE level = 0": "has lost some of its counts",
    "DELETE FROM standings WHERE account = 1": "account 1 has other places",
    "UPDATE standings SET account = 9 WHERE account = 1": "account 9 is ranked and does not exist",
    "DELETE FROM milestones": "board 1 lacks a record",
    "INSERT INTO milestones VALUES (1, 7, 1, 1)": "board 1 lists a record",
}
LOSSES = {
    "UPDATE replays SET bytes = 'x' WHERE run = 1": "run 1 has a damaged replay",
    "DELETE FROM replays WHERE run = 2": "run 2 has lost its replay",
    "UPDATE runs SET status = 'pending' WHERE id = 2": "run 2 is pending and not in the queue",
    "DELETE FROM identities WHERE account = 2": "account 2 has no name",
}


def test_the_check_finds_each_kind_of_damage_and_rerank_mends_the_derived(tmp_path, database):
    with Sledding(tmp_path) as site:
        site.race("Ana", 43_000)
        site.race("Bo", 41_000)
        assert site.check()["problem_count"] == 0
        for statement, finding in (DAMAGE | LOSSES).items():
            site.sql(statement)
            assert finding in str(site.check(status=1)["problems"]), statement
            if statement in DAMAGE:
                site.admin("rerank")
                assert site.check()["problem_count"] == 0, statement
        assert site.records()[0] == (1, "Ana", 43_000)


def test_a_damaged_or_missing_file_is_named_and_restores_nothing(tmp_path):
    path = sample_in(tmp_path / "sample")
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + bytes(40_000) + whole[48_192:])
    assert "damaged" in failure("check", path)
    target = ("--data", tmp_path / "site")
    assert "malformed" in failure("restore", path, *target)
    assert "absent" in failure("restore", tmp_path / "absent", *target)
    path.write_bytes(whole)
    assert run_json("kerbside-webd", "restore", path, *target)["runs"] == 13


def everything_shown(site):
    paths = ["", "scoreboard", "tracks", "tracks/glacier", "changes", "changes/2", "files/"]
    paths += ["files/maps/", "players/Ana", "runs/2", "json/fullreport", "json/channels"]
    paths = [f"/sledding/{path}" for path in paths]
    routes = ["boards", "scoreboard", "races/1", f"players/{MARKUP}", f"players/{QUOTES}"]
    paths += map(site.api, [*routes, "runs/2/ghost", *[f"runs/{each}" for each in range(1, 13)]])
    paths += [site.api("board", track="glacier"), site.api("records", track="glacier", offset=1)]
    replies = {path: site.get(path, token=site.token("Ana")) for path in paths}
    assert {reply.status for reply in replies.values()} == {200}
    lists = ["audit", "flagged", "hidden", "rejected", "banned", "token list", "operator list"]
    shown = {verb: site.admin(*verb.split(), "--product", "sledding") for verb in lists}
    return shown | {path: reply.body for path, reply in replies.items()}


def test_a_site_moves_to_postgresql_and_shows_the_same(tmp_path, postgres):
    url = postgres.create_database()
    move = ("move", "--data", tmp_path / "site", "--to", url)
    with Showcase(tmp_path) as site:
        site.publisher.commit({**site.tree, "É\\b": b"", "e": b"", "Z": b""}, "Tab\tand \\N")
        wait_for(lambda: site.read("fullreport")["version"] == 4, "the commit")
        before, ticket = everything_shown(site), site.ticket("Ana")
        assert "stop the daemon first" in failure(*move)
    original = (site.data / "webd.sqlite").read_bytes()
    report = run_json("kerbside-webd", *move)
    assert (report["runs"], report["problem_count"]) == (13, 0)
    assert (site.data / "webd.sqlite").read_bytes() == original
    assert "already holds a site" in failure(*move)
    site.options += ["--database", url]
    site.start()
    with site:
        assert everything_shown(site) == before
        assert site.race("New", 40_000) == 14 and site.records()[0][1] == "New"
        race = site.post(site.api("races"), race_report([ticket]), token=site.game_server)
        assert race.json == {"id": 2, "results": [{"recorded": True, "player": "Ana"}]}
    assert psql(url, "SELECT count(*) FROM runs") == [(14,)]


def assert_outlasts_a_full_disk(site, pid, disk):
    site.race("Ana", 41_000)
    ballast = small_disk.fill(pid, disk)
    acknowledged = []
    for attempt in itertools.count():
        body = replay(padding=os.urandom(50_000).hex())
        reply = site.post(site.api("runs"), body, token=site.token("Ana"))
        if reply.status != 202:
            break
        acknowledged.append(reply.json["id"])
        assert attempt < 100, "the disk never filled"
    assert (reply.status, reply.json["error"]) == (503, "unavailable")
    assert reply.headers["Retry-After"] and "the database is unavailable" in site.log
    assert site.records(limit=7) == [(1, "Ana", 41_000)]
    assert site.get("/sledding/players/Ana").status == site.get("/healthz").status == 200
    os.truncate(ballast, 0)
    for each in [*acknowledged, site.submit("Ana", body)]:
        assert site.verdict(each)["status"] == "verified"
    assert len(site.read("players/Ana")["runs"]) == len(acknowledged) + 2


def test_with_a_full_disk_reads_go_on_and_writes_get_a_503(tmp_path):
    disk = tmp_path / "site"
    disk.mkdir()
    with Sledding(tmp_path, wrapper=small_disk.wrapper(disk, 16)) as site:
        assert_outlasts_a_full_disk(site, site.process.pid, disk)

        site.data = f"/proc/{site.process.pid}/root{disk}"
        token = site.publisher_token("racer")
        publisher = Publisher(tmp_path / "game")
        push = dict(env={**os.environ, "NOTGIT_TOKEN": token})
        publisher.commit({"a": noise(1000)})
        publisher.run("push", f"{site.url}/racer", **push)
        small_disk.fill(site.process.pid, disk)
        part = f"/racer/push/objects/{'0' * 64}?size=9000"
        assert site.request("PUT", part, bytes(5000), token).json["error"] == "unavailable"
        player = Player(tmp_path / "installed")
        player.install(f"{site.url}/racer", publisher.key)
        assert player.tree == {"a": noise(1000)}


def test_the_daemon_starts_on_a_full_disk(tmp_path):
    disk = tmp_path / "site"
    disk.mkdir()
    with small_disk.lasting(disk, 16) as (holder, wrapper):
        with Sledding(tmp_path, wrapper=wrapper) as site:
            site.race("Ana", 41_000)
            site.stop()
            ballast = small_disk.fill(holder, disk)
            site.start()
            assert site.records() == [(1, "Ana", 41_000)]
            assert site.sign_up("Ben").status == 503
            os.truncate(ballast, 0)
            site.race("Ben", 42_000)


def test_a_run_whose_ghost_finds_the_disk_full_waits_for_room(tmp_path):
    disk, gate = tmp_path / "site", tmp_path / "gate"
    disk.mkdir()
    elsewhere = ("--database", f"sqlite:{tmp_path}/scores.sqlite")
    with Sledding(tmp_path, *elsewhere, wrapper=small_disk.wrapper(disk, 1)) as site:
        held = site.submit("Ana", replay(wait_for=str(gate)))
        wait_for((tmp_path / "gate.reached").exists, "the verifier to start")
        ballast = small_disk.fill(site.process.pid, disk)
        gate.touch()
        wait_for(lambda: "the verifier" in site.log, "the verifier to fail")
        os.truncate(ballast, 0)
        assert site.verdict(held)["status"] == "verified"


@pytest.mark.long
def test_with_a_full_postgresql_disk_reads_go_on_and_writes_get_a_503(tmp_path):
    with Postgres() as postgres:
        disk = postgres.folder / "disk"
        disk.mkdir()
        postgres.crash()
        postgres.wrapper = small_disk.wrapper(disk, 32, **postgres.as_owner)
        postgres.start()
        psql(postgres.url("postgres"), f"CREATE TABLESPACE small LOCATION '{disk}'")
        url = postgres.create_database("TABLESPACE small")
        with Sledding(tmp_path, "--database", url) as site:
            assert_outlasts_a_full_disk(site, postgres.process.pid, disk)
            assert site.check()["problem_count"] == 0
