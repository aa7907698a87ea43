"""The files in deploy/: the systemd units, and the nginx front with a real nginx."""

import http.client
import json
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager

import pytest

from support.programs import BIN, ROOT, run, wait_for
from support.tls import make_certificate
from support.webd import Webd

DEPLOY = ROOT / "deploy"
SERVICES = sorted(path.name for path in DEPLOY.glob("systemd/*.service"))

MAIN_CONFIG = """
{user}
daemon off;
pid {folder}/nginx.pid;
events {{}}
http {{
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    access_log off;
    include {folder}/kerbside.conf;
}}
"""


@pytest.fixture
def units(tmp_path):
    """With the built programs in place of the installed ones."""
    folder = shutil.copytree(DEPLOY / "systemd", tmp_path / "units")
    for path in folder.glob("*.service"):
        path.write_text(path.read_text().replace("/usr/bin/kerbside-", f"{BIN}/kerbside-"))
    return folder


def analyze(*words):
    return subprocess.run(["systemd-analyze", *words], capture_output=True, text=True)


@pytest.mark.unsanitized
def test_the_units_verify_and_are_hardened(units):
    files = [units / name for name in [*SERVICES, "kerbside-backup.timer"]]
    verdict = analyze("verify", "--man=no", *files)
    assert verdict.returncode == 0 and "kerbside" not in verdict.stderr, verdict.stderr

    def exposure_is_low(name):
        return analyze("security", "--offline=true", "--threshold=20", units / name).returncode == 0

    assert len(SERVICES) == 4 and all(map(exposure_is_low, SERVICES))
    shutil.rmtree(units / "kerbside-.service.d")
    assert not exposure_is_low("kerbside-webd.service")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Front:
    def __init__(self, folder, webd):
        self.plain_port, self.port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate, key = make_certificate(folder, "nginx")
        site = (DEPLOY / "nginx/kerbside.conf").read_text()
        live = "/etc/letsencrypt/live/play.example.org"
        for shipped, ours in {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# listen [::]",
            "127.0.0.1:8080": f"127.0.0.1:{webd.port}",
            "/var/cache/kerbside": f"{folder}/cache",
            f"{live}/fullchain.pem": str(self.certificate),
            f"{live}/privkey.pem": str(key),
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        (folder / "kerbside.conf").write_text(site)
        user = "user root;" if os.geteuid() == 0 else ""
        (folder / "nginx.conf").write_text(MAIN_CONFIG.format(folder=folder, user=user))

    def request(self, method, path, body=None, **headers):
        context = ssl.create_default_context(cafile=self.certificate)
        with closing(http.client.HTTPSConnection("127.0.0.1", self.port, context=context)) as link:
            link.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
            reply = link.getresponse()
            return reply.status, reply.headers, reply.read()


@contextmanager
def front_of(webd, folder):
    folder.mkdir()
    front = Front(folder, webd)
    command = ["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_for(lambda: nginx.poll() is not None or (folder / "nginx.pid").exists(), "nginx")
            assert nginx.poll() is None
            yield front
        finally:
            nginx.terminate()


@pytest.fixture
def site(tmp_path):
    with Webd(tmp_path / "site", "--config", DEPLOY / "webd.json", rate_limits=True) as webd:
        with front_of(webd, tmp_path / "nginx") as front:
            yield webd, front


def test_a_release_is_pushed_and_installed_through_nginx_and_outlives_the_daemon(
    tmp_path, site, monkeypatch
):
    webd, front = site
    release = tmp_path / "release"
    release.mkdir()
    (release / "game.bin").write_bytes(content := os.urandom(12 << 20))
    run("notgit", "-C", release, "init", "--product", "racer")
    run("notgit", "-C", release, "commit", "-m", "First")
    push = ["-C", release, "push", f"{front.url}/racer", "--token", webd.publisher_token("racer")]
    assert "certificate" in run("notgit", *push, status=1).stderr
    monkeypatch.setenv("SSL_CERT_FILE", str(front.certificate))
    run("notgit", *push)
    key = run("notgit", "-C", release, "key").stdout.strip()
    source = ["--url", f"{front.url}/racer", "--key", key]
    run("kerbside-update", "apply", "--dir", tmp_path / "install", *source)
    assert (tmp_path / "install/game.bin").read_bytes() == content

    (release / "game.bin").write_bytes(b"second")
    run("notgit", "-C", release, "commit", "-m", "Second")
    run("notgit", *push)
    run("kerbside-update", "apply", "--dir", tmp_path / "install")
    assert (tmp_path / "install/game.bin").read_bytes() == b"second"

    objects = (webd.data / "releases").rglob("objects/*/*")
    largest = max(objects, key=lambda path: path.stat().st_size)
    path = f"/racer/objects/{largest.parent.name}/{largest.name}"
    webd.stop()
    status, headers, body = front.request("GET", path, Range="bytes=10-19")
    assert (status, headers["X-Cache"], body) == (206, "HIT", largest.read_bytes()[10:20])
    assert front.request("GET", "/racer/channels/stable")[0] == 502


def test_nginx_sends_players_to_https_and_keeps_the_metrics_to_itself(site):
    webd, front = site
    with closing(http.client.HTTPConnection("127.0.0.1", front.plain_port)) as link:
        link.request("GET", "/kerbside/scoreboard")
        location = link.getresponse().headers["Location"]
    assert location == "https://play.example.org/kerbside/scoreboard"
    status, headers, page = front.request("GET", "/kerbside/scoreboard")
    assert status == 200 and b"Scoreboard" in page and headers["Strict-Transport-Security"]
    assert webd.get("/metrics").status == 200 and front.request("GET", "/metrics")[0] == 404


def test_a_player_behind_nginx_cannot_choose_the_address_that_is_rate_limited(site):
    _, front = site

    def sign_up(number):
        body = json.dumps({"name": f"Player{number}", "password": "correct horse battery"})
        return front.request(
            "POST", "/kerbside/json/accounts", body, X_Forwarded_For=f"192.0.2.{number}"
        )[0]

    assert [sign_up(number) for number in range(21)] == [201] * 20 + [429]


def test_the_daemon_tells_systemd_when_it_is_serving(tmp_path, monkeypatch):
    name = f"kerbside-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
        with Webd(tmp_path / "site"):
            assert systemd.recv(64) == b"READY=1"
