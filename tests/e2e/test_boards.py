"""Boards and the scoreboard, through the JSON routes."""

import datetime
import random

import pytest
from support.sledding import CARS, REFERENCE_MS, Sledding, install_verifier, replay

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def site(tmp_path):
    with Sledding(tmp_path) as daemon:
        yield daemon


def race_a_field(site, count):
    for place in range(1, count + 1):
        site.race(f"P{place}", 40_000 + 100 * place)


def date_of(unix_ms):
    return datetime.datetime.fromtimestamp(unix_ms / 1000, datetime.timezone.utc).date()


def test_around_me_includes_first_place_and_agrees_with_the_list(site):
    race_a_field(site, 7)
    for view in (site.records, site.scoreboard):
        whole = view()
        assert view(around="P1", limit=3) == view(around="p2", limit=3) == whole[:3]
        assert view(around="P4", limit=3) == whole[2:5]
        assert view(around="P7", limit=3) == whole[4:]
        assert view(around="P5", limit=1) == whole[4:5]
        assert view(around="P6", limit=100) == whole
        assert view(around="Nobody", limit=2) == whole[:2]
    for rank, player, _ in site.records():
        assert site.read("records", track="glacier", around=player)["around_rank"] == rank
        profile = site.read(f"players/{player}")
        assert profile["rank"] == profile["bests"][0]["rank"] == rank
        assert site.read(f"runs/{profile['bests'][0]['run']}")["rank"] == rank


def test_only_a_players_best_is_ranked(site):
    slow, best = site.race("Ana", 44_000), site.race("Ana", 40_000)
    later = site.race("Ana", 47_000)
    assert site.records() == [(1, "Ana", 40_000)] and site.scoreboard() == [(1, "Ana", 1000)]
    assert [site.read(f"runs/{run}")["rank"] for run in (slow, best, later)] == [None, 1, None]
    assert [run["id"] for run in site.read("players/Ana")["runs"]] == [later, best, slow]
    assert [run["id"] for run in site.read("players/Ana", limit=1, offset=1)["runs"]] == [best]
    site.admin("hide", best)
    assert site.records() == [(1, "Ana", 44_000)] and site.scoreboard() == [(1, "Ana", 909)]


@pytest.mark.always_on_both
def test_ties_keep_their_order_between_reads_and_after_an_unban_or_a_restart(site):
    runs = [site.race(name, 41_000) for name in ("Cy", "Ana", "Bo")]
    site.race("Cy", 41_000)
    order = site.records(), site.scoreboard()
    assert [[row[1] for row in view] for view in order] == [["Cy", "Ana", "Bo"]] * 2
    site.admin("ban", "Cy")
    site.admin("hide", runs[1])
    assert site.records() == [(1, "Bo", 41_000)]
    site.admin("restore", runs[1])
    site.admin("unban", "Cy")
    assert (site.records(), site.scoreboard()) == order
    site.stop(), site.start()
    assert (site.records(), site.scoreboard()) == order


def test_a_retry_gives_the_same_run_even_across_an_outage(site):
    body = replay(41_000)
    run = site.submit("Ana", body)
    site.kill(), site.start()
    assert site.submit("Ana", body) == run
    assert site.verdict(run)["status"] == "verified"
    again = site.post(site.api("runs"), body, token=site.token("Ana"))
    assert (again.status, again.json) == (202, {"id": run, "status": "verified"})
    assert len(site.read("players/Ana")["runs"]) == 1


def test_periods_follow_the_calendar(site):
    day = date_of(site.read(f"runs/{site.race('Ana')}")["received_ms"])
    monday = day - datetime.timedelta(day.weekday())
    for period, first in (("day", day), ("week", monday), ("month", day.replace(day=1))):
        view = site.read("records", track="glacier", period=period, date=day)
        assert date_of(view["period_start_ms"]) == first and view["total"] == 1
        assert len(site.records(period=period, date=first)) == 1
        assert site.records(period=period, date=first - datetime.timedelta(1)) == []
    assert len(site.records(date=day)) == 1
    assert site.records(date=day - datetime.timedelta(1)) == []
    assert "period=all" in site.get(f"/sledding/tracks/glacier?date={day}").text


def test_friends_are_ranked_among_themselves(site):
    race_a_field(site, 4)
    site.race("Smith, J", 40_250)
    query = dict(friends="p4,P1,Nobody,P1", friend="Smith, J")
    rows = site.read("records", track="glacier", **query)["records"]
    assert [(row["rank"], row["player"], row["overall_rank"]) for row in rows] == [
        (1, "P1", 1),
        (2, "Smith, J", 3),
        (3, "P4", 5),
    ]
    assert [row[1] for row in site.scoreboard(friends="P4", around="P2")] == ["P2", "P4"]


def test_a_record_has_splits_and_a_ghost_without_its_inputs(site):
    run = site.race("Ana", 41_000, inputs="secret-steering", splits=[10_000, 30_500, 41_000])
    assert site.read(f"runs/{run}")["splits"] == [10_000, 30_500, 41_000]
    ghost = site.get(site.api(f"runs/{run}/ghost"))
    assert ghost.json["format"] == "kerbside-ghost" and len(ghost.json["poses"]) == 411
    assert "secret-steering" not in ghost.text
    site.admin("hide", run)
    assert site.get(site.api(f"runs/{run}/ghost")).status == 404


def test_new_rules_open_a_new_board_and_archive_the_old(site, tmp_path):
    old = site.race("Ana", 39_000)
    site.admin("verifier", "add", install_verifier(tmp_path / "next", rules="r2"))
    assert site.records() == [] and site.scoreboard() == []
    site.race("Bo", 50_000, rules="r2")
    assert site.records() == [(1, "Bo", 50_000)] and site.scoreboard() == [(1, "Bo", 800)]
    assert site.records(rules="r1") == [(1, "Ana", 39_000)]
    archive = site.read("boards", archived=1)["boards"]
    assert [(each["rules"], each["archived"]) for each in archive] == [("r1", True)] * 3
    assert site.read(f"runs/{old}")["archived"] and site.read(f"runs/{old}/ghost")["poses"]

    site.admin("verifier", "remove", site.admin("verifier", "list")["verifiers"][0]["id"])
    assert site.scoreboard() == [(1, "Ana", 1026)]


def test_retuning_a_car_archives_only_its_runs(site, tmp_path):
    site.race("Ana", 38_000, car="luge")
    site.race("Ana", 43_000)
    site.race("Bo", 41_000)
    site.admin("verifier", "add", install_verifier(tmp_path / "next", luge="v2"))
    assert site.records() == [(1, "Bo", 41_000), (2, "Ana", 43_000)]
    assert site.scoreboard() == [(1, "Bo", 976), (2, "Ana", 930)]
    assert site.records(car="luge") == []
    assert site.records(car="luge", car_hash="v1") == [(1, "Ana", 38_000)]
    assert site.read("boards", archived=1)["boards"] == []


def test_an_unranked_race_verifies_and_counts_nowhere(site):
    run = site.race("Ana", 41_000, board=None, laps=3)
    assert site.read(f"runs/{run}")["board"] is None
    assert site.records() == [] and site.scoreboard() == []
    assert [each["laps"] for each in site.read("players/Ana")["runs"]] == [3]


def test_bad_filters_are_refused_by_name(site):
    for query, status, word in [
        (dict(track=""), 400, "track"),
        (dict(limit=0), 400, "limit"),
        (dict(limit=1001), 400, "limit"),
        (dict(offset=-1), 400, "offset"),
        (dict(offset="9" * 30), 400, "offset"),
        (dict(laps="one"), 400, "laps"),
        (dict(period="year"), 400, "period"),
        (dict(period="day", date="2031-02-30"), 400, "date"),
        (dict(friends=",".join(map(str, range(101)))), 400, "friends"),
        (dict(track="' OR 1 --"), 404, "' OR 1 --"),
        (dict(mode="kart"), 404, "kart"),
        (dict(laps=3), 404, "3 laps"),
        (dict(car="tank"), 404, "tank"),
    ]:
        reply = site.get(site.api("records", **{"track": "glacier", **query}))
        assert reply.status == status and word in reply.json["message"], query
    assert site.records(offset=1_000_000_000) == []


class Oracle:
    """Every view, worked out from the list of runs by brute force."""

    def __init__(self):
        self.runs, self.hidden, self.banned = [], set(), set()

    def bests(self, track, car=None):
        best = {}
        for run in sorted(self.runs, key=lambda run: (run["time_ms"], run["id"])):
            counts = run["id"] not in self.hidden and run["player"] not in self.banned
            if counts and run["track"] == track and car in (None, run["car"]):
                best.setdefault(run["player"], run)
        return list(best.values())

    def records(self, track, car):
        return [(run["player"], run["time_ms"]) for run in self.bests(track, car)]

    def scoreboard(self):
        points, latest = {}, {}
        for track, reference_ms in REFERENCE_MS.items():
            for run in self.bests(track):
                player = run["player"]
                earned = int(1000 * reference_ms / run["time_ms"] + 0.5)
                points[player] = points.get(player, 0) + earned
                latest[player] = max(latest.get(player, 0), run["id"])
        return sorted(points.items(), key=lambda entry: (-entry[1], latest[entry[0]]))


def window(rows, limit, offset, around=None, friend=None):
    if friend:
        rows = [row for row in rows if row[0] in (*friend, around)]
    names = [row[0] for row in rows]
    if around in names:
        offset = max(0, min(names.index(around) - limit // 2, len(rows) - limit))
    return [(rank, *row) for rank, row in enumerate(rows, 1)][offset:][:limit]


def act_at_random(site, oracle, rng, players):
    player, roll = rng.choice(players), rng.random()
    if roll < 0.7 and player not in oracle.banned or not oracle.runs:
        track, car = rng.choice(list(REFERENCE_MS)), rng.choice(CARS)
        time_ms = REFERENCE_MS[track] + 500 * rng.randrange(6)
        run = site.race(player, time_ms, track, car=car)
        oracle.runs.append(dict(id=run, player=player, track=track, car=car, time_ms=time_ms))
    elif roll < 0.85:
        run = rng.choice(oracle.runs)["id"]
        site.admin("restore" if run in oracle.hidden else "hide", run)
        oracle.hidden ^= {run}
    elif roll < 0.97:
        site.token(player)
        site.admin("unban" if player in oracle.banned else "ban", player)
        oracle.banned ^= {player}
    else:
        assert site.delete_account(player).status == 200
        del site.tokens[player]
        oracle.runs = [run for run in oracle.runs if run["player"] != player]
        oracle.banned -= {player}


def test_the_routes_agree_with_a_brute_force_oracle(site):
    """tests/unit/db holds the same views at a larger size, across periods and rules."""
    rng, oracle = random.Random(4), Oracle()
    players = [f"P{number}" for number in range(8)]
    for _ in range(80):
        act_at_random(site, oracle, rng, players)
        assert site.scoreboard() == window(oracle.scoreboard(), 50, 0)
        for _ in range(3):
            query = dict(limit=rng.randint(1, 6), offset=rng.randrange(3))
            if rng.random() < 0.5:
                query["around"] = rng.choice(players)
            if rng.random() < 0.3:
                query["friend"] = rng.sample(players, 3)
            track, car = rng.choice(list(REFERENCE_MS)), rng.choice([None, *CARS])
            assert site.scoreboard(**query) == window(oracle.scoreboard(), **query)
            expected = window(oracle.records(track, car), **query)
            assert site.records(track, car=car or "", **query) == expected
