"""Several servers and workers on one PostgreSQL."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from support.postgres import program, psql
from support.programs import held_up, run, wait_for
from support.releases import Player, Publisher, StaticServer, noise
from support.sledding import Sledding, install_verifier, replay
from support.traffic import Traffic


class Fleet(ExitStack):
    def __init__(self, folder, url):
        super().__init__()
        self.folder, self.url, self.tokens = folder, url, {}
        self.verifier = install_verifier(folder / "verifier")

    def add(self, name, role, *options):
        options += ("--database", self.url, "--role", role, "--releases", self.folder / "releases")
        daemon = Sledding(self.folder / name, "--verify-jobs", 1, *options, verifier=self.verifier)
        daemon.tokens = self.tokens
        return self.enter_context(daemon)


@pytest.fixture
def fleet(tmp_path, postgres):
    with Fleet(tmp_path, postgres.create_database()) as daemons:
        yield daemons


@contextmanager
def rows_locked(url, rows):
    command, pipe = [program("psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", url], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as session:
        print(f"BEGIN; SELECT 1 FROM {rows} FOR UPDATE;", file=session.stdin, flush=True)
        assert session.stdout.readline() == "1\n"
        yield


def push(publisher, site, token):
    publisher.run("push", f"{site.url}/racer", env={**os.environ, "NOTGIT_TOKEN": token})


@pytest.mark.threads
def test_what_one_server_acknowledges_the_other_shows_at_once(fleet):
    with ThreadPoolExecutor(3) as pool:  # all three find the database empty
        one, two, worker = pool.map(fleet.add, "abc", ["web", "web", "worker"])
    assert two.scoreboard() == two.scoreboard() == []
    assert two.metric("webd_cache_hits_total") == 1
    run = one.race("Ana", 41_000)
    for verb, expected in [("restore", 1), ("hide", 0)] * 3:
        worker.admin(verb, run)
        assert len(two.scoreboard()) == len(one.records()) == expected
    assert two.post(two.api("logout"), token=one.token("Ana")).status == 200
    assert one.get(one.api("account"), token=one.token("Ana")).status == 401

    one.admin("verifier", "add", install_verifier(fleet.folder / "new", "r2"))
    assert two.read("board", track="glacier")["rules"] == "r2"
    two.race("Bo", rules="r2")
    judged = [each.metric("webd_verifications_total") for each in (one, two)]
    assert judged == [0, 0] and worker.get("/healthz").status == 200
    assert worker.get(worker.api("scoreboard")).status == 404


@pytest.mark.threads
def test_releases_come_from_a_shared_folder_or_from_an_export(fleet, tmp_path):
    publisher, player = Publisher(tmp_path / "game"), Player(tmp_path / "installed")
    with StaticServer(tmp_path / "cdn") as cdn:
        one, two = fleet.add("a", "web"), fleet.add("b", "web", "--objects-url", cdn.url)
        token = one.publisher_token("racer")
        assert two.get("/racer/channels/stable").json["error"] == "no_release"
        for version, pushed_to in enumerate([one, two, one], 1):
            tree = {"data": noise(50_000, version)}
            publisher.commit(tree, f"Change {version}")
            publisher.run("export", cdn.root / "racer")
            push(publisher, pushed_to, token)
            for site in (one, two):
                assert site.get("/racer/download/data").body == tree["data"]
                assert f"Change {version}" in site.get("/racer/changes").text
                assert site.get_json("/racer/json/fullreport")["version"] == version
            cdn.forget()
            player.install(f"{two.url}/racer", publisher.key)
            assert player.tree == tree and sum(cdn.sent) >= 50_000
    shutil.rmtree(player.folder)
    player.install(f"{one.url}/racer", publisher.key)
    assert player.tree == tree


def test_workers_skip_each_others_runs_and_take_over_from_the_dead(fleet, tmp_path):
    site, first = fleet.add("a", "web"), fleet.add("b", "worker")
    gate, reached = tmp_path / "gate", tmp_path / "gate.reached"
    held = site.submit("Ana", replay(wait_for=str(gate)))
    wait_for(lambda: reached.exists() and reached.read_text(), "the first worker to take the run")
    reached.unlink()
    locked, free = site.submit("Ana", replay()), site.submit("Ana", replay())
    with rows_locked(fleet.url, f"queue WHERE run = {locked}"):
        fleet.add("c", "worker")
        assert site.verdict(free)["status"] == "verified"
        assert not reached.exists() and site.read(f"runs/{locked}")["status"] == "pending"
    assert site.verdict(locked)["status"] == "verified"
    first.kill()
    wait_for(reached.exists, "the second worker to take it over")
    gate.touch()
    assert site.verdict(held)["status"] == "verified"


def test_a_worker_that_cannot_write_its_scratch_files_hands_its_run_back(fleet):
    site, broken = fleet.add("a", "web"), fleet.add("b", "worker")
    (broken.data / "verifying").rmdir()
    posted = site.submit("Ana", replay())
    wait_for(lambda: f"verifying run {posted}" in broken.log, "the first worker to fail")
    fleet.add("c", "worker")
    assert site.verdict(posted)["status"] == "verified"


@pytest.mark.threads
def test_a_lost_database_gives_503s_spares_updates_and_heals(fleet, postgres, tmp_path):
    publisher = Publisher(tmp_path / "game")
    publisher.commit({"data": b"one"})
    site = fleet.add("a", "web", "--repo", publisher.folder)
    fleet.add("b", "worker")
    site.race("Ana", 41_000)
    assert site.scoreboard() == [(1, "Ana", 976)]
    postgres.crash()
    try:
        posted = site.post(site.api("runs"), replay(), token=site.token("Ana"))
        for reply in [posted, *map(site.get, [site.api("scoreboard"), "/healthz"] * 20)]:
            assert (reply.status, reply.json["error"]) == (503, "unavailable")
        assert site.get("/sledding/scoreboard").headers["Retry-After"]
        assert site.metric("webd_database_up") == 0 and site.log.count("/healthz") < 10
        publisher.commit({"data": b"two"}, "During the outage")
        player = Player(tmp_path / "installed")
        player.install(f"{site.url}/racer", publisher.key)
        assert player.tree == {"data": b"two"}
    finally:
        postgres.start()
    wait_for(lambda: "During the outage" in site.get("/racer/changes").text, "the site to heal")
    site.race("Ana", 40_000)
    assert site.scoreboard() == [(1, "Ana", 1000)] and site.metric("webd_database_up") == 1


@pytest.mark.parametrize("rounds", [1, pytest.param(10, marks=pytest.mark.long)])
def test_no_run_is_lost_or_counted_twice_when_parts_die_under_load(fleet, postgres, rounds):
    workers = [fleet.add(name, "worker") for name in "ab"]
    servers = [fleet.add(name, "web") for name in "cd"]
    with Traffic(servers, ["Ana", "Bo", "Cy"], pause_s=0.03) as traffic:
        for turn in range(rounds):
            server, worker = servers[turn % 2], workers[turn % 2]
            wait_for(lambda: worker.metric("webd_verifications_total"), "the worker to be busy")
            server.kill()
            worker.kill()
            traffic.wait_for_more(8)
            postgres.crash()
            postgres.start()
            traffic.wait_for_more(8)
            server.start()
            worker.start()
    assert traffic.retries and traffic.reads
    for server in servers:
        wait_for(lambda: server.metric("webd_database_up"), "the server to reconnect")
        traffic.assert_each_run_counts_once(server)


@pytest.mark.long
def test_a_frozen_writer_loses_its_turn_and_a_silent_connection_is_replaced(fleet):
    site, frozen = fleet.add("a", "all"), fleet.add("b", "web")
    site.race("Ana")
    # The row's lock keeps the other server inside its write until it can be frozen there.
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'transactionid'"
    with ThreadPoolExecutor(1) as pool, ExitStack() as thaw:
        with rows_locked(fleet.url, "accounts"):
            late = pool.submit(frozen.post, site.api("runs"), replay(), token=site.token("Ana"))
            wait_for(lambda: psql(fleet.url, waiting) == [(1,)], "the write to begin")
            thaw.enter_context(held_up(frozen.process.pid))
        site.race("Ana", 41_000)
    assert late.result().status == 503 and len(frozen.read("players/Ana")["runs"]) == 2

    ours = "datname = current_database() AND application_name = 'kerbside-webd'"
    with ExitStack() as thaw:
        for (pid,) in psql(fleet.url, f"SELECT pid FROM pg_stat_activity WHERE {ours}"):
            thaw.enter_context(held_up(pid))
        wait_for(lambda: site.get("/healthz").status == 200, "a new connection")
    assert site.metric("webd_lost_database_connections_total") > 0


@pytest.mark.long
@pytest.mark.parametrize("unit", ["test_standings", "test_ladder"])
def test_the_oracles_of_the_unit_tests_hold_on_postgresql(postgres, unit):
    url = postgres.create_database()
    run(f"../unit/{unit}", env={**os.environ, "KERBSIDE_TEST_POSTGRES": url}, timeout=1800)
    assert psql(url, "SELECT count(*) FROM pg_tables WHERE tablename = 'spans'") != [(0,)]


def test_a_role_or_a_database_that_cannot_work_is_explained_without_its_password(tmp_path):
    start = ("kerbside-webd", "--data", tmp_path / "site", "--listen", "127.0.0.1:0")
    assert "postgresql://" in run(*start, "--role", "worker", status=2).stderr
    assert "all, web or worker" in run(*start, "--role", "cook", status=2).stderr
    for password, cause in [
        ("hunter2", "the database is unavailable"),
        ("hunter2%zz", "%25"),
        ("x@hunter2", "%40"),
        ("x/hunter2", "%2F"),
    ]:
        url = f"postgresql://ana:{password}@/site?host={tmp_path}"
        said = run(*start, "--database", url, status=1).stderr
        assert cause in said and "hunter2" not in said
