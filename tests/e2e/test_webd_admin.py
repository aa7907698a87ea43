"""Starting the daemon, its commands, and who gets into the operator's area."""

import re
import shutil
import sqlite3
import subprocess
from urllib.parse import urlencode

import pytest
from support.programs import run
from support.sledding import PASSWORD, Sledding
from support.webd import Webd

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def site(tmp_path):
    with Sledding(tmp_path) as daemon:
        yield daemon


def start_failure(data, *options):
    options = ("--data", data, "--listen", "127.0.0.1:0", *options)
    return run("kerbside-webd", *options, status=1).stderr


def test_wrong_usage_exits_with_2_and_help_has_examples(tmp_path):
    admin = ("admin", "--data", tmp_path)
    for words in [(), ("--threads", 0), admin, (*admin, "fly"), (*admin, "ban")]:
        assert "--help" in run("kerbside-webd", *words, status=2).stderr
    for words in [(), ("admin",)]:
        assert "Examples:" in run("kerbside-webd", *words, "--help").stdout


def test_a_start_that_cannot_work_says_why(site, tmp_path):
    other = tmp_path / "other"
    assert "another kerbside-webd is using" in start_failure(site.data)
    assert "already in use" in start_failure(other, "--listen", f"127.0.0.1:{site.port}")
    assert "HOST:PORT" in start_failure(other, "--listen", "8080")
    assert "--public-url" in start_failure(other, "--public-url", "example.org")
    assert "--trusted-proxy" in start_failure(other, "--trusted-proxy", "nginx")
    assert "sqlite:PATH" in start_failure(other, "--database", "mysql://db")
    stopped = run("kerbside-webd", "admin", "--data", other, "queue", status=1)
    assert "no kerbside-webd is running" in stopped.stderr


@pytest.mark.parametrize(
    "change, cause",
    [("PRAGMA user_version = 999", "format 999"), ("PRAGMA application_id = 1", "another program")],
)
@pytest.mark.sqlite_only
def test_a_database_that_is_newer_or_not_ours_is_refused_untouched(site, change, cause):
    site.stop()
    path = site.data / "webd.sqlite"
    database = sqlite3.connect(path)
    database.execute(change)
    database.close()
    before = path.read_bytes()
    assert cause in start_failure(site.data)
    assert path.read_bytes() == before


def test_commands_reach_a_daemon_in_a_deep_folder_through_a_private_socket(tmp_path):
    deep = tmp_path / ("long name " * 15)
    deep.mkdir()
    with Sledding(deep) as site:
        assert (site.data / "admin.sock").stat().st_mode & 0o077 == 0
        site.race("山田", 20_000)
        table = run("kerbside-webd", "admin", "--data", site.data, "flagged").stdout.splitlines()
        assert table[0].split()[:3] == ["RUN", "PLAYER", "BOARD"]
        assert table[1].split()[:6] == ["1", "山田", "glacier/trial/1", "20000", "40000", "too_fast"]
        made = run("kerbside-webd", "admin", "--data", site.data, "token", "create", "ci")
        assert re.fullmatch(r"kb_[0-9a-f]{64}\n", made.stdout)


def test_commands_name_what_they_cannot_find(site):
    assert "no run 7" in site.admin_failure("hide", 7)
    assert "no player named 'Zed'" in site.admin_failure("ban", "Zed")
    assert "no token 7" in site.admin_failure("token", "revoke", 7)
    assert "--verifier" in site.admin_failure("verifier", "remove", 1)
    assert "product's name" in site.admin_failure("token", "create", "ci", "--product", "../up")
    assert site.admin("audit")["entries"] == []
    site.publisher_token("second")
    assert "sledding second" in site.admin_failure("queue")


def test_a_banned_player_cannot_post_and_can_still_leave(site):
    lap = site.race("Ana")
    site.admin("ban", "ana", "--note", "bots")
    refused = site.post(site.api("runs"), b"{}", token=site.token("Ana"))
    assert (refused.status, refused.json["error"]) == (403, "banned")
    for path in ("json/players/Ana", "players/Ana", f"runs/{lap}", f"json/runs/{lap}/ghost"):
        assert site.get(f"/sledding/{path}").status == 404
    entry = site.admin("audit")["entries"][0]
    assert [entry[key] for key in ("action", "player", "note")] == ["ban", "Ana", "bots"]
    site.admin("hide", lap)
    assert site.admin("hidden")["runs"] == []
    assert "until Ana is unbanned" in site.admin("restore", lap)["message"]
    assert site.delete_account("Ana").status == 200


def test_an_operator_can_reset_a_password_and_delete_an_account(site):
    token = site.token("Ana")
    password = site.admin("reset-password", "Ana")["password"]
    assert site.get(site.api("account"), token=token).status == 401
    assert site.log_in("Ana").status == 401 and site.log_in("Ana", password).status == 200
    site.admin("delete-account", "Ana")
    assert site.log_in("Ana", password).status == 401


@pytest.mark.sqlite_only
def test_a_backup_into_the_daemons_private_folder_is_no_success(tmp_path):
    private = tmp_path / "private"
    private.mkdir()
    hide = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', str(private)]
    if subprocess.run([*hide, "true"], capture_output=True).returncode:
        pytest.skip("this user cannot make a mount namespace")
    with Webd(tmp_path / "site", wrapper=hide) as webd:
        assert "out of your reach" in webd.admin_failure("backup", private / "copy")
        assert f"under {webd.data}" in webd.admin_failure("backup", tmp_path / "nowhere/copy")


@pytest.mark.sqlite_only
def test_a_backup_of_a_running_site_restores(site, tmp_path):
    site.race("Ana", 41_000)
    site.admin("backup", tmp_path / "copy.sqlite")
    assert "exists" in site.admin_failure("backup", tmp_path / "copy.sqlite")
    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy.sqlite", tmp_path / "restored" / "webd.sqlite")
    with Webd(tmp_path / "restored") as restored:
        assert restored.get_json(site.api("scoreboard")) == site.read("scoreboard")
        assert restored.get(site.api("account"), token=site.token("Ana")).status == 200


def log_in(site, name, password=PASSWORD, **headers):
    form = urlencode({"name": name, "password": password})
    return site.post("/sledding/operator/login", form, headers=headers)


def session_of(reply):
    return {"Cookie": reply.headers["Set-Cookie"].split(";")[0]}


def test_only_an_operator_of_the_product_gets_in(site):
    player = {"Cookie": f"session={site.token('Ana')}"}
    assert log_in(site, "Ana").status == 403
    password = site.admin("operator", "add", "Boss")["password"]
    assert log_in(site, "Boss").status == 403
    login = log_in(site, "Boss", password)
    assert "HttpOnly; SameSite=Strict" in login.headers["Set-Cookie"]
    page = site.get("/sledding/operator/audit", headers=session_of(login))
    assert (page.status, page.headers["Cache-Control"]) == (200, "no-store")

    def is_sent_to_login(product, headers):
        reply = site.get(f"/{product}/operator/audit", headers=headers)
        return (reply.status, reply.headers["Location"]) == (303, f"/{product}/operator/login")

    site.publisher_token("second")
    assert is_sent_to_login("sledding", {}) and is_sent_to_login("sledding", player)
    assert is_sent_to_login("second", session_of(login))
    site.admin("operator", "remove", "Boss", "--product", "sledding")
    assert is_sent_to_login("sledding", session_of(login))


def test_a_form_needs_its_sessions_key_and_cannot_register_programs(site):
    site.race("Ana")
    session = session_of(log_in(site, "Boss", site.admin("operator", "add", "Boss")["password"]))
    page = "/sledding/operator/bans"
    key = re.search(r'name="key" value="(\w+)"', site.get(page, headers=session).text)[1]
    for form, status in [
        (dict(verb="ban", argument="Ana"), 403),
        (dict(verb="ban", argument="Ana", key="0" * 64), 403),
        (dict(verb="verifier add", argument=site.verifier, key=key), 400),
        (dict(verb="ban", argument="Boss", key=key), 400),
    ]:
        assert site.post(page, urlencode(form), headers=session).status == status
    assert len(site.records()) == 1 and len(site.admin("audit")["entries"]) == 1


def test_the_login_is_not_offered_over_plain_http_from_elsewhere(tmp_path):
    with Sledding(tmp_path, "--trusted-proxy", "127.0.0.1") as site:
        password = site.admin("operator", "add", "Boss")["password"]
        remote = {"X-Forwarded-For": "192.0.2.1"}
        assert "unencrypted" in site.get("/sledding/operator/login", headers=remote).text
        assert log_in(site, "Boss", password, **remote).status == 403
        secure = log_in(site, "Boss", password, **remote, **{"X-Forwarded-Proto": "https"})
        assert secure.status == 303 and secure.headers["Set-Cookie"].endswith("; Secure")
