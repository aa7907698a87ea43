"""Online races: tickets, a game server's reports, and where the results show."""

import html

import pytest
from support.sledding import Sledding, race_report

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def site(tmp_path):
    with Sledding(tmp_path) as daemon:
        daemon.server_token = daemon.game_server_token()
        yield daemon


def report(site, race):
    return site.post(site.api("races"), race, token=site.server_token)


def outcomes(reply):
    return [each.get("player") or each["reason"] for each in reply.json["results"]]


@pytest.mark.always_on_both
def test_a_race_shows_on_its_players_pages_and_leaves_with_their_accounts(site):
    race = race_report([site.ticket("Ana"), site.ticket("Bo")])
    race["results"][1].update(time_ms=None, car="<b>sled", bot=True)
    assert site.read("players/Ana")["online_races"] == []
    first = report(site, race)
    assert (first.status, outcomes(first)) == (201, ["Ana", "Bo"])
    again = report(site, dict(reversed(race.items())))
    assert (again.status, again.json) == (200, first.json)
    assert report(site, {**race, "laps": 4}).json["error"] == "race_taken"

    [shown] = site.read("players/Ana")["online_races"]
    expected = dict(title="Glacier Run", car_title="Luge", server="Europe 1", time_ms=120_001)
    assert shown | expected | dict(place=1, entrants=8, race=first.json["id"]) == shown
    assert "2:00.001" in site.get("/sledding/players/Ana").text and site.scoreboard() == []
    page = site.get("/sledding/players/Bo").text
    assert "Did not finish" in page and "<b>" not in page and "<b>sled" in html.unescape(page)
    assert site.read("players/Bo")["online_races"][0]["bot"] and not shown["bot"]
    export = site.get_json(site.api("account/export"), token=site.token("Ana"))
    assert export["online_races"] == [shown]

    def players():
        return [each["player"] for each in site.read(f"races/{shown['race']}")["results"]]

    assert players() == ["Ana", "Bo"]
    site.admin("ban", "Bo")
    assert players() == ["Ana"]
    site.admin("unban", "Bo")
    assert site.delete_account("Ana").status == 200
    assert players() == ["Bo"] and outcomes(report(site, race)) == ["bad_ticket", "Bo"]
    assert site.sql("SELECT count(*) FROM race_results") == [(1,)]


def test_a_ticket_records_one_race_and_does_nothing_else(site):
    expired = site.ticket("Ana")
    site.sql("UPDATE tokens SET expires_ms = expires_ms - 7200000 WHERE role = 'ticket'")
    assert outcomes(report(site, race_report([expired]))) == ["bad_ticket"]
    ticket, second, banned = site.ticket("Ana"), site.ticket("Ana"), site.ticket("Bo")
    for route in ("tickets", "runs", "races", "logout"):
        assert site.post(site.api(route), token=ticket).status == 401
    site.admin("ban", "Bo")
    assert site.post(site.api("tickets"), token=site.token("Bo")).json["error"] == "banned"
    reply = report(site, race_report([site.token("Ana"), banned, ticket, second]))
    assert outcomes(reply) == ["bad_ticket", "banned", "Ana", "duplicate_player"]
    assert outcomes(report(site, race_report([ticket]))) == ["bad_ticket"]

    oldest, *_, newest = [site.ticket("Ana") for _ in range(51)]
    assert outcomes(report(site, race_report([oldest, newest]))) == ["bad_ticket", "Ana"]
    assert site.get(site.api("account"), token=site.token("Ana")).status == 200


def test_only_a_game_servers_token_posts_and_a_bad_report_uses_no_ticket(site):
    race = race_report([site.ticket("Ana")])
    for token in (site.token("Ana"), site.publisher_token("sledding"), None):
        refused = site.post(site.api("races"), race, token=token)
        assert refused.status == 401 and "--role game-server" in refused.json["message"]
    assert site.post("/sledding/push/missing", token=site.server_token).status == 401
    assert "game-server" in site.admin_failure("token", "create", "x", "--role", "operator")
    [result] = race["results"]
    for change, cause in [
        (dict(race="x" * 65), '"race"'),
        (dict(track="two\nlines"), '"track"'),
        (dict(laps="3"), '"laps"'),
        (dict(results=[result] * 65), "at most 64"),
        (dict(results=[result, {**result, "place": 9}]), 'results[1]: "place"'),
        (dict(results=[{**result, "time_ms": -5}]), '"time_ms"'),
        (dict(results=[7]), '"ticket"'),
    ]:
        refused = report(site, {**race, **change})
        assert refused.status == 400 and cause in refused.json["message"]
    assert outcomes(report(site, race)) == ["Ana"]
    site.admin("token", "revoke", site.admin("token", "list")["tokens"][0]["id"])
    assert report(site, race).status == 401
    assert site.read("players/Ana")["online_races"][0]["server"] == "Europe 1"
