"""The queue, the verifiers, and what happens when either is in trouble."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.programs import run, wait_for
from support.sledding import Sledding, install_verifier, replay

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def site(tmp_path):
    with Sledding(tmp_path, "--verify-jobs", 1) as daemon:
        yield daemon


class Gate:
    """A run that keeps its verifier busy until open()."""

    def __init__(self, site, path, **details):
        self.path, reached = path, Path(f"{path}.reached")
        self.run = site.submit("Gatekeeper", replay(59_000, wait_for=str(path), **details))
        self.pid = int(wait_for(lambda: reached.exists() and reached.read_text(), "the verifier"))

    def open(self):
        self.path.touch()

    def verifier_has_ended(self):
        try:
            return "State:\tZ" in Path(f"/proc/{self.pid}/status").read_text()
        except OSError:
            return True


def outcome(site, run_id):
    state = site.verdict(run_id)
    return state["status"], state["reason"]


def wait_until_parked(site, run_id):
    return wait_for(lambda: site.read(f"runs/{run_id}")["pending_until_ms"], "the run to be parked")


def test_invalid_replays_are_rejected_with_the_verifiers_reason(site):
    assert outcome(site, site.submit("Ana", b"\0\xff junk")) == ("rejected", "damaged")
    for reason in ("unfinished", "time_mismatch"):
        state = site.verdict(site.submit("Ana", replay(invalid=reason)))
        assert (state["reason"], state["message"]) == (reason, f"The sled says: {reason}.")
        assert state["time_ms"] is None
    assert site.records() == []
    assert site.post(site.api("runs"), b"", token=site.token("Ana")).status == 400


def test_every_acknowledged_run_survives_kill_9(site):
    acknowledged = {}

    def post_until_it_dies(name):
        try:
            for time_ms in range(50_000, 40_000, -1):
                acknowledged[site.submit(name, replay(time_ms, board=None))] = time_ms
                time.sleep(0.01)
        except Exception:
            return

    players = ["Ana", "Bo", "Cy"]
    for name in players:
        site.token(name)
    with ThreadPoolExecutor() as pool:
        pool.map(post_until_it_dies, players)
        wait_for(lambda: len(acknowledged) >= 30, "thirty acknowledgements")
        site.kill()
    site.start()
    assert {each: site.verdict(each)["time_ms"] for each in acknowledged} == acknowledged


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_verifier_ends_with_the_daemon_and_its_run_is_done_again(site, tmp_path, ending):
    gate = Gate(site, tmp_path / "gate")
    getattr(site, ending)()
    wait_for(gate.verifier_has_ended, "the verifier to end")
    gate.open()
    site.start()
    assert outcome(site, gate.run) == ("verified", None)


def test_the_queue_alternates_between_players(site, tmp_path):
    gate = Gate(site, tmp_path / "gate")
    flood = [site.submit("Flood", replay()) for _ in range(5)]
    ana = [site.submit("Ana", replay()) for _ in range(2)]
    blocker = site.submit("Bo", replay(wait_for=str(tmp_path / "second")))
    queue = [row["run"] for row in site.admin("queue")["runs"]]
    assert queue == [gate.run, flood[0], ana[0], blocker, flood[1], ana[1], *flood[2:]]
    gate.open()
    wait_for((tmp_path / "second.reached").exists, "Bo's turn")
    statuses = [site.read(f"runs/{each}")["status"] for each in (ana[0], flood[0], flood[1])]
    assert statuses == ["verified", "verified", "pending"]


@pytest.mark.parametrize(
    "details, reason",
    [
        (dict(fault="crash"), "verifier_crashed"),
        (dict(fault="nonsense"), "verifier_crashed"),
        (dict(fault="chatter"), "verifier_crashed"),
        (dict(laps="one"), "verifier_crashed"),
        (dict(fault="memory"), "verifier_memory"),
    ],
)
def test_a_faulty_verifier_costs_one_run(tmp_path, details, reason):
    with Sledding(tmp_path, "--verify-jobs", 1, "--verify-memory", 64) as site:
        doomed, next_in_line = site.submit("Ana", replay(**details)), site.submit("Ana", replay())
        assert outcome(site, doomed) == ("rejected", reason)
        assert outcome(site, next_in_line) == ("verified", None)
        assert str(site.verifier) in site.log


def test_a_verifier_that_hangs_costs_one_run_which_can_be_retried(tmp_path):
    with Sledding(tmp_path, "--verify-jobs", 1, "--verify-timeout", 0.5) as site:
        gate = tmp_path / "gate"
        hung, also_hung = (site.submit("Ana", replay(wait_for=str(gate))) for _ in range(2))
        assert outcome(site, hung) == outcome(site, also_hung) == ("rejected", "verifier_timeout")
        gate.touch()
        site.stop()
        site.options += ["--verify-timeout", "60"]
        site.start()
        site.admin("retry", hung)
        assert outcome(site, hung) == ("verified", None)


def test_unknown_rules_stay_pending_for_a_stated_time(site, tmp_path):
    early = site.submit("Ana", replay(rules="r2"))
    until_ms = wait_until_parked(site, early)
    state = site.read(f"runs/{early}")
    assert state["status"] == "pending" and "waits for one until" in state["message"]
    assert until_ms == state["received_ms"] + 3 * 86_400_000
    site.race("Ana")
    site.admin("verifier", "add", install_verifier(tmp_path / "next", rules="r2"))
    assert outcome(site, early) == ("verified", None)


def test_unknown_rules_are_rejected_when_that_time_is_over(tmp_path):
    with Sledding(tmp_path, "--rules-wait", 1) as site:
        state = site.verdict(site.submit("Ana", replay(rules="r2")))
        assert state["reason"] == "other_rules"
        assert time.time() * 1000 >= state["received_ms"] + 1000


def test_a_release_changes_the_physics_while_runs_are_queued(site, tmp_path):
    gate = Gate(site, tmp_path / "gate")
    old, new = site.submit("Ana", replay(39_000)), site.submit("Bo", replay(44_000, rules="r2"))
    site.admin("verifier", "add", install_verifier(tmp_path / "next", rules="r2"))
    gate.open()
    assert [outcome(site, each) for each in (gate.run, old, new)] == [("verified", None)] * 3
    for _ in range(2):
        assert site.records() == [(1, "Bo", 44_000)] and site.scoreboard() == [(1, "Bo", 909)]
        assert site.records(rules="r1") == [(1, "Ana", 39_000), (2, "Gatekeeper", 59_000)]
        site.stop(), site.start()


def test_a_verifier_replaced_in_place_is_noticed(site, tmp_path):
    install_verifier(site.verifier, rules="r2")
    wait_for(lambda: site.read("boards")["boards"][0]["rules"] == "r2", "the new boards")
    late = site.submit("Ana", replay(39_000))
    wait_until_parked(site, late)
    site.admin("verifier", "add", install_verifier(tmp_path / "old"), "--previous")
    assert outcome(site, late) == ("verified", None)
    assert site.records() == [] and site.records(rules="r1") == [(1, "Ana", 39_000)]


def test_a_missing_verifier_loses_no_run(site):
    site.verifier.unlink()
    waiting = site.submit("Ana", replay())
    wait_until_parked(site, waiting)
    assert len(site.read("boards")["boards"]) == 3
    install_verifier(site.verifier)
    assert outcome(site, waiting) == ("verified", None)


def test_a_program_that_is_no_verifier_is_refused_with_the_cause(site, tmp_path):
    for changes, cause in [
        (dict(protocol=2), '"protocol" is 2'),
        (dict(boards=[{"board": "a"}]), 'boards[0]: "track" must be a string'),
    ]:
        program = install_verifier(tmp_path / "bad", **changes)
        assert cause in site.admin_failure("verifier", "add", program)
    assert "cannot be started" in site.admin_failure("verifier", "add", tmp_path / "absent")
    assert len(site.admin("verifier", "list")["verifiers"]) == 1
    options = ("--data", tmp_path / "other", "--verifier", "/bin/false")
    assert "exited with status 1" in run("kerbside-webd", *options, status=1).stderr


def test_the_same_inputs_from_a_second_account_are_refused(site):
    body = replay(41_000, inputs="a fine lap")
    site.verdict(site.submit("Ana", body))
    copied = site.post(site.api("runs"), body, token=site.token("Thief"))
    assert (copied.status, copied.json["error"]) == (409, "duplicate")
    disguised = site.submit("Thief", replay(41_000, inputs="a fine lap", padding="other bytes"))
    assert outcome(site, disguised) == ("rejected", "duplicate")
    assert site.records() == [(1, "Ana", 41_000)]


def test_the_first_to_post_keeps_the_inputs_even_if_a_copy_is_verified_first(site, tmp_path):
    gate = Gate(site, tmp_path / "gate")
    site.submit("Ana", replay(48_000))
    original = site.submit("Ana", replay(41_000, inputs="a fine lap"))
    copy = site.submit("Thief", replay(41_000, inputs="a fine lap", padding="other bytes"))
    assert [row["run"] for row in site.admin("queue")["runs"]][-2:] == [copy, original]
    gate.open()
    assert outcome(site, original) == ("verified", None)
    assert outcome(site, copy) == ("rejected", "duplicate")
    assert [row[1] for row in site.records()] == ["Ana", "Gatekeeper"]


def test_suspect_runs_are_flagged_for_a_moderator(site):
    site.race("Ana", 32_000, input_changes_per_s=25, ai_match=0.5)
    jittery = site.race("Ana", input_changes_per_s=60)
    borrowed = site.race("Ana", ai_match=0.99)
    impossible = site.race("Ana", 20_000, ai_match=1)
    assert {row["run"]: row["flags"] for row in site.admin("flagged")["runs"]} == {
        jittery: ["input_rate"],
        borrowed: ["ai_inputs"],
        impossible: ["ai_inputs", "too_fast"],
    }
    assert site.read("records", track="glacier")["records"][0]["flagged"]
    site.admin("approve", jittery)
    site.admin("hide", impossible)
    assert [row["run"] for row in site.admin("flagged")["runs"]] == [borrowed]
    assert site.records() == [(1, "Ana", 32_000)]


def test_flagged_runs_can_be_held_until_approved(tmp_path):
    with Sledding(tmp_path, "--hold-flagged") as site:
        held = site.race("Ana", 20_000)
        assert site.records() == [] and site.read(f"runs/{held}")["hidden"]
        site.admin("approve", held)
        assert site.records() == [(1, "Ana", 20_000)]


def test_laps_driven_by_ai_are_refused_unless_allowed_and_then_labelled(site):
    lap = site.submit("Robot", replay(bot=True, ai_match=1))
    assert outcome(site, lap) == ("rejected", "bot")
    site.stop()
    site.options.append("--allow-bots")
    site.start()
    site.admin("retry", lap)
    assert site.verdict(lap)["bot"] and site.admin("flagged")["runs"] == []
    assert site.read("records", track="glacier")["records"][0]["bot"]
    assert site.read("scoreboard")["scoreboard"][0]["bot"]
