"""Accounts, from sign-up to deletion."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.postgres import program
from support.sledding import PASSWORD, Sledding, replay

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def site(tmp_path):
    with Sledding(tmp_path) as daemon:
        yield daemon


def stored_bytes(site):
    """PostgreSQL overwrites deleted rows in its own time, so there it is what a dump would hold."""
    files = b"".join(path.read_bytes() for path in site.data.rglob("*") if path.is_file())
    if site.database.startswith("sqlite:"):
        return files
    dump = subprocess.check_output([program("pg_dump"), site.database])
    blobs = site.sql("SELECT encode(bytes, 'escape') FROM replays")
    return files + dump + str(blobs).encode()


def is_logged_in(site, token):
    return site.get(site.api("account"), token=token).status == 200


def test_sign_up_and_log_in(site):
    created = site.sign_up("Ana")
    assert (created.status, created.json["name"]) == (201, "Ana")
    assert created.headers["Cache-Control"] == "no-store"
    again = site.log_in("ANA")
    assert (again.status, again.json["name"]) == (200, "Ana")
    assert again.json["token"] != created.json["token"]
    assert site.get_json(site.api("account"), token=again.json["token"])["name"] == "Ana"
    for refused in (site.log_in("Ana", "wrong password"), site.log_in("Nobody")):
        assert (refused.status, refused.json["error"]) == (401, "bad_login")


def test_a_name_is_taken_in_every_spelling(site):
    assert site.sign_up("  Zoe\u0308   Straße ").json["name"] == "Zoë Straße"
    for spelling in ("zoë strasse", "ZOË\u00a0STRASSE", "Ｚoë Straße", "Zo\u200dë \u200d Straße"):
        taken = site.sign_up(spelling)
        assert (taken.status, taken.json["error"]) == (409, "name_taken"), spelling
    assert site.sign_up("Zoe Strasse").status == 201


def test_names_in_any_script_are_kept_as_typed(site):
    for name in ("山田 太郎", "Мария", "علی\u200cرضا", "👩\u200d🚀", "a/b?c#d%20&e", "x" * 40):
        assert site.sign_up(name).json["name"] == name
        assert site.read(f"players/{name}")["name"] == name


def test_bad_names_passwords_and_bodies_are_refused_with_the_cause(site):
    names = ["", "  ", "..", "a\nb", "a\x7f", "a\u202eb", "a\u200bb", "\u3164", "\u200d", "x" * 41]
    for name in [*names, "a" + "\u0316" * 9]:
        reply = site.sign_up(name)
        assert (reply.status, reply.json["error"]) == (400, "bad_name"), repr(name)
    assert "U+202E" in site.sign_up("a\u202eb").json["message"]
    for password in ("short", "x" * 1025):
        assert site.sign_up("Ana", password).json["error"] == "bad_password"
    for body in (b"", b"[]", b'{"name": 3}', b'{"name": "a\\u0000", "password": "12345678"}',
                 b'{"name": "\xff"}', b"[" * 5000):
        reply = site.post(site.api("accounts"), body)
        assert (reply.status, reply.json["error"]) == (400, "bad_json")


def test_of_simultaneous_sign_ups_one_gets_the_name(site):
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(site.sign_up, ["Ana", "ana", "ANA", "aNa"]))
    assert sorted(reply.status for reply in replies) == [201, 409, 409, 409]


def test_passwords_and_tokens_are_stored_and_logged_only_as_hashes(site, database):
    secrets = [PASSWORD, site.token("Ana"), site.token("Bo"), site.publisher_token("sledding")]
    site.stop()
    assert not [secret for secret in secrets if secret.encode() in stored_bytes(site)]
    assert not [secret for secret in secrets if secret in site.log]
    assert database != "sqlite" or (site.data / "webd.sqlite").stat().st_mode & 0o077 == 0
    hashes = {row[0] for row in site.sql("SELECT password FROM identities")}
    assert len(hashes) == 2 and all(each.startswith("scrypt:32768:8:1:") for each in hashes)


def test_changing_the_password_ends_every_other_session(site):
    laptop, phone = site.token("Ana"), site.log_in("Ana").json["token"]
    route = site.api("account/password")
    guess = site.post(route, {"password": "a guess", "new_password": "café au lait"}, token=phone)
    assert (guess.status, guess.json["error"]) == (403, "wrong_password")
    changed = site.post(route, {"password": PASSWORD, "new_password": "café au lait"}, token=phone)
    assert is_logged_in(site, changed.json["token"])
    assert not is_logged_in(site, laptop) and not is_logged_in(site, phone)
    assert site.log_in("Ana").status == 401
    assert site.log_in("Ana", "cafe\u0301 au lait").status == 200


def test_logging_out_here_and_everywhere(site):
    first, other_player = site.token("Ana"), site.token("Bo")
    second, third = (site.log_in("Ana").json["token"] for _ in range(2))
    assert site.post(site.api("logout"), token=first).status == 200
    assert not is_logged_in(site, first) and is_logged_in(site, second)
    assert site.post(site.api("logout-everywhere"), token=second).status == 200
    assert not is_logged_in(site, second) and not is_logged_in(site, third)
    assert is_logged_in(site, other_player)


def test_a_token_works_for_one_product_and_one_role(site):
    publisher = site.publisher_token("other")
    for path, token in [
        ("/other/json/runs", site.token("Ana")),
        ("/other/json/runs", publisher),
        (site.api("runs"), "kb_made_up"),
        (site.api("runs"), None),
    ]:
        reply = site.post(path, replay(), token=token)
        assert (reply.status, reply.json["error"]) == (401, "bad_token")
    assert site.post("/other/json/accounts", {"name": "Ana", "password": PASSWORD}).status == 201


def test_the_export_has_all_of_ones_own_data_and_no_secrets(site):
    body = replay(41_000)
    good, bad = site.submit("Ana", body), site.submit("Ana", b"junk")
    site.race("Bo")
    site.verdict(good), site.verdict(bad)
    site.admin("hide", good, "--note", "cut a corner")
    reply = site.get(site.api("account/export"), token=site.token("Ana"))
    export = reply.json
    assert export["account"]["name"] == "Ana" and len(export["sessions"]) == 1
    assert [(run["id"], run["status"]) for run in export["runs"]] == [
        (bad, "rejected"),
        (good, "verified"),
    ]
    assert [entry["note"] for entry in export["moderation"]] == ["cut a corner"]
    assert "scrypt" not in reply.text and "Bo" not in reply.text
    route = site.api(f"runs/{good}/replay")
    assert site.get(route, token=site.token("Ana")).body == body
    assert site.get(route, token=site.token("Bo")).status == 403


@pytest.mark.always_on_both
def test_a_deleted_account_is_gone_from_every_board_and_from_the_files(site):
    name = "Wilhelmina Quixote"
    run = site.race(name, 39_000, inputs="her-own-steering")
    site.race(name, 61_000, "forest")
    site.race("Bo", 42_000)
    site.admin("ban", name, "--note", f"{name} was rude")
    site.admin("unban", name)
    assert name.encode() in stored_bytes(site)
    assert site.delete_account(name, "a bad guess").status == 403

    assert site.delete_account(name).status == 200
    for trace in (name, name.lower(), "her-own-steering"):
        assert trace.encode() not in stored_bytes(site)
    assert name not in site.log
    for period in ("all", "month"):
        assert site.records(period=period, car="toboggan") == [(1, "Bo", 42_000)]
    assert site.records("forest") == [] and site.scoreboard() == [(1, "Bo", 952)]
    assert [step["player"] for step in site.read("board", track="glacier")["progression"]] == ["Bo"]
    for route in (f"runs/{run}", f"runs/{run}/ghost", f"players/{name}"):
        assert site.get(site.api(route)).status == 404
    assert {entry["player"] for entry in site.admin("audit")["entries"]} == {"(deleted)"}
    assert not is_logged_in(site, site.tokens[name])
    assert site.sign_up(name).status == 201 and site.read(f"players/{name}")["runs"] == []


def attempts_until_limited(attempt, most):
    for count in range(most):
        reply = attempt()
        if reply.status == 429:
            assert reply.json["error"] == "rate_limited" and int(reply.headers["Retry-After"]) > 0
            return count
    pytest.fail("never limited")


def test_sign_up_login_and_posting_are_rate_limited(tmp_path):
    with Sledding(tmp_path, rate_limits=True) as site:
        ana, bo = site.token("Ana"), site.token("Bo")
        assert attempts_until_limited(lambda: site.sign_up(""), 30) == 18
        assert attempts_until_limited(lambda: site.log_in("Ana", "a bad guess"), 30) >= 15
        assert site.log_in("Bo").status == 200
        assert attempts_until_limited(lambda: site.log_in("Nobody"), 200) >= 30
        posts = attempts_until_limited(lambda: site.post(site.api("runs"), b"x", token=ana), 200)
        assert posts >= 60
        assert site.post(site.api("runs"), b"y", token=bo).status == 202


@pytest.mark.parametrize("trusted", [True, False])
def test_forwarded_addresses_count_only_from_a_trusted_proxy(tmp_path, trusted):
    options = ["--trusted-proxy", "127.0.0.1"] if trusted else []
    with Sledding(tmp_path, *options, rate_limits=True) as site:

        def sign_up_from(addresses):
            return site.post(site.api("accounts"), b"{}", headers={"X-Forwarded-For": addresses})

        attempts_until_limited(lambda: sign_up_from("192.0.2.1"), 30)
        assert sign_up_from("192.0.2.2, 192.0.2.1").status == 429
        assert sign_up_from("192.0.2.2").status == (400 if trusted else 429)
