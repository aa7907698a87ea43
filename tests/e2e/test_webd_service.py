"""The daemon as a service: TLS, its config file, logs, metrics, stopping, and proxies."""

import http.client
import json
import re
import signal
import socket
import ssl
import subprocess
from contextlib import closing
from urllib.parse import urlencode

import pytest
from support.programs import ROOT, run, run_json, wait_for
from support.releases import Publisher, noise
from support.sledding import PASSWORD, Sledding, replay
from support.tls import make_certificate
from support.webd import Webd


def over_tls(site, trusted, method, path, body=None):
    """Comes from another address, since the server itself may use plain HTTP anyway."""
    context = ssl.create_default_context(cafile=trusted)
    client = http.client.HTTPSConnection(
        "127.0.0.1", site.port, timeout=60, source_address=("127.0.0.2", 0), context=context
    )
    with closing(client):
        client.request(method, path, body)
        reply = client.getresponse()
        return reply, reply.read()


def test_https_serves_logins_and_downloads_and_takes_up_a_renewal(tmp_path):
    certificate, key = make_certificate(tmp_path, "first")
    publisher = Publisher(tmp_path / "game", "sledding")
    publisher.commit({"big": noise(2_000_000)})
    options = ("--tls-cert", certificate, "--tls-key", key, "--repo", publisher.folder)
    with Sledding(tmp_path, *options) as site:
        assert site.url.startswith("https://")
        assert over_tls(site, certificate, "GET", "/sledding/download/big")[1] == noise(2_000_000)
        assert site.url.encode() in over_tls(site, certificate, "GET", "/sledding/changes.atom")[1]
        password = site.admin("operator", "add", "Boss")["password"]
        form = urlencode(dict(name="Boss", password=password))
        login, _ = over_tls(site, certificate, "POST", "/sledding/operator/login", form)
        assert login.status == 303 and login.headers["Set-Cookie"].endswith("; Secure")
        with pytest.raises((OSError, http.client.HTTPException)):
            site.get("/healthz")
        client = f"openssl s_client -connect 127.0.0.1:{site.port} -cipher ALL:@SECLEVEL=0".split()
        for version, status in [("-tls1_1", 1), ("-tls1_2", 0)]:
            handshake = subprocess.run([*client, version], input=b"", capture_output=True)
            assert handshake.returncode == status

        first = certificate.rename(tmp_path / "kept.crt")
        renewed, renewed_key = make_certificate(tmp_path, "second")
        certificate.write_bytes(renewed.read_bytes())
        assert over_tls(site, first, "GET", "/healthz")[0].status == 200
        assert "keeping the old certificate" in site.log
        renewed_key.replace(key)
        assert over_tls(site, renewed, "GET", "/healthz")[0].status == 200


def test_unusable_tls_files_stop_the_start_and_are_named(tmp_path):
    (certificate, key), (_, other) = (make_certificate(tmp_path, name) for name in "ab")
    start = ("kerbside-webd", "--data", tmp_path / "site", "--listen", "127.0.0.1:0")
    assert "go together" in run(*start, "--tls-cert", certificate, status=2).stderr
    for pair, cause in [
        ((certificate, other), "b.key is not the key of"),
        ((key, key), "a.key is not a PEM certificate"),
        ((certificate, certificate), "a.crt is not a PEM key"),
        ((tmp_path / "absent", key), "absent"),
    ]:
        assert cause in run(*start, "--tls-cert", pair[0], "--tls-key", pair[1], status=1).stderr


@pytest.mark.parametrize("encoding, newline", [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_config_file_sets_options_and_the_command_line_overrides_it(tmp_path, encoding, newline):
    Publisher(tmp_path / "game", "sledding").commit({"a": b"a"})
    config = tmp_path / "webd.json"
    config.write_text((ROOT / "tests/data/webd-config-1.json").read_text(), encoding, None, newline)
    with Webd(tmp_path / "site", "--config", config, "--log-format", "text") as site:
        assert site.port != 8080 and (tmp_path / "scores.sqlite").exists()
        assert "https://play.example.org/sledding" in site.get("/sledding/changes.atom").text
        assert site.metric("webd_verify_jobs") == 3
        wait_for(lambda: ' info request method="GET"' in site.log, "a request in the log")
        assert run_json("kerbside-webd", "admin", "--config", config, "queue") == {"runs": []}
        assert run_json("kerbside-webd", "check", "--config", config)["problem_count"] == 0


def test_a_bad_config_names_the_file_and_the_cause_and_no_secret(tmp_path):
    config = tmp_path / "webd.json"
    for text, cause in [
        ('{"trusted_proxy": "::1"}', 'did you mean "trusted-proxy"'),
        ('{"threads": 0}', '"threads": expected a whole number from 1 to 256'),
        ('{"allow-bots": "yes"}', "expected true or false"),
        ('{"repo": ["a", 7]}', '"repo": expected FOLDER'),
        ('{"config": "other.json"}', 'unknown key "config"'),
        ('{"version": 2}', '"version": expected the number 1'),
        ('{"data": "a",\n}', "line 2: string or '}' expected (remove the comma"),
        ('{"database" "a:hunter2@"}', "line 1"),
        ("[]", "expected an object"),
    ]:
        config.write_text(text)
        said = run("kerbside-webd", "--config", config, status=1).stderr
        assert cause in said and "webd.json" in said and "hunter2" not in said


def test_json_logs_and_metrics_tell_what_happened_and_nothing_private(tmp_path):
    options = ("--log-format", "json", "--log-requests", "--trusted-proxy", "127.0.0.1")
    with Sledding(tmp_path, *options) as site:
        site.race("Wilhelmina")
        secrets = ["Wilhelmina", PASSWORD, site.token("Wilhelmina"), site.ticket("Wilhelmina")]
        site.get(site.api("players/Wilhelmina"), headers={"X-Forwarded-For": "192.0.2.77"})
        site.get(f"/nowhere/{PASSWORD.replace(' ', '')}/x?token={site.token('Wilhelmina')}")
        site.sql("DROP TABLE milestones")
        assert site.get(site.api("board", track="glacier", around="Wilhelmina")).status == 500
        wait_for(lambda: site.metric("webd_verifications_total") == 1, "the run to be counted")
        text = site.get("/metrics").text
    lines = [json.loads(line) for line in site.log.splitlines()]
    assert lines[0] | dict(message="started", url=site.url, level="info") == lines[0]
    requests = {(line.get("route"), line.get("status")) for line in lines}
    assert {("/:product/json/players/*name", 200), (None, 404)} <= requests
    [error] = [line for line in lines if line["level"] == "error"]
    assert "no such table" in error["message"] and error["route"] == "/:product/json/board"
    for secret in [*secrets, "correcthorse", "192.0.2.77"]:
        assert secret not in site.log + text

    samples = dict(line.split() for line in text.splitlines() if not line.startswith("#"))
    for name, value in samples.items():
        family = re.sub(r"(?<=request_seconds)_\w+|\{.*", "", name)
        assert f"# TYPE {family} " in text and float(value) >= 0
    buckets = [int(value) for name, value in samples.items() if "_bucket{" in name]
    assert buckets == sorted(buckets) and buckets[-1] == int(samples["webd_request_seconds_count"])
    assert buckets[-1] >= 7 and samples['webd_replies_total{status="5xx"}'] == "1"
    for name in ("webd_commits_total", "webd_database_bytes", "process_open_fds"):
        assert int(samples[name]) > 3


@pytest.fixture
def large_release(tmp_path):
    publisher = Publisher(tmp_path / "game", "sledding")
    publisher.commit({"big": bytes(24_000_000)})
    return publisher.folder


def start_download(site):
    """It is more than the sockets can hold, so it stays unfinished until it is read."""
    client = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
    client.request("GET", "/sledding/download/big")
    reply = client.getresponse()
    client.sock.close()  # the reply keeps the connection open
    return reply


@pytest.mark.threads
def test_a_stop_finishes_downloads_and_posts_and_turns_new_requests_away(tmp_path, large_release):
    patient = ("--stop-timeout", 600, "--request-timeout", 60)
    with Sledding(tmp_path, "--repo", large_release, *patient) as site:
        body, address = replay(41_000), ("127.0.0.1", site.port)
        head = f"POST {site.api('runs')} HTTP/1.1\r\nAuthorization: Bearer {site.token('Ana')}\r\n"
        with socket.create_connection(address, 60) as post, socket.create_connection(address):
            head += f"Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n"
            post.sendall(head.encode())
            assert post.recv(100).startswith(b"HTTP/1.1 100")
            download = start_download(site)
            site.process.send_signal(signal.SIGTERM)
            wait_for(lambda: "stopping requests=" in site.log, "the stop to begin")
            late = site.get("/healthz")
            assert (late.status, late.json["error"]) == (503, "stopping")
            post.sendall(body)
            assert post.recv(1000).startswith(b"HTTP/1.1 202") and site.process.poll() is None
            assert download.read() == bytes(24_000_000)
            assert site.process.wait(60) == 0, "the idle connection must not hold it up"
        site.start()
        assert site.verdict(1)["time_ms"] == 41_000


@pytest.mark.parametrize("timeout_s", [0.1, 600])
def test_a_stalled_download_is_cut_off_by_time_or_by_signal(tmp_path, large_release, timeout_s):
    with Webd(tmp_path / "site", "--repo", large_release, "--stop-timeout", timeout_s) as site:
        with start_download(site):
            site.process.send_signal(signal.SIGTERM)
            wait_for(lambda: "stopping" in site.log, "the stop to begin")
            if timeout_s > 1:
                site.process.send_signal(signal.SIGTERM)
            assert site.process.wait(45) == 0 and "cut off requests=1" in site.log


def test_a_start_waits_for_a_killed_daemons_child_to_let_go_of_the_folder(tmp_path):
    data = tmp_path / "site"
    data.mkdir()
    # The shell becomes the daemon, and its child keeps the lock until that has opened the folder.
    holder = 'until [ /proc/$$/fd/3 -ef "$0" ] || [ ! -e /proc/$$ ]; do sleep 0.01; done'
    script = f'exec 9<"$0"; flock 9; ({holder}; sleep 0.05) >/dev/null & exec "$@" 9<&-'
    with Webd(data, wrapper=["sh", "-c", script, str(data)]) as site:
        assert site.get("/healthz").status == 200


def test_forwarded_headers_are_believed_only_from_the_listed_proxies(tmp_path):
    """The login form is offered only over HTTPS or to the server itself, so it shows both."""
    with Sledding(tmp_path, "--trusted-proxy", "127.0.0.8/30") as site:

        def is_offered(source, *lines):
            with socket.create_connection(("127.0.0.1", site.port), 60, (source, 0)) as client:
                request = ["GET /sledding/operator/login HTTP/1.0", *lines, "", ""]
                client.sendall("\r\n".join(request).encode())
                return b"unencrypted" not in client.makefile("rb").read()

        for claim in ("X-Forwarded-For: 127.0.0.1", "X-Forwarded-Proto: https"):
            offered = [is_offered(f"127.0.0.{last}", claim) for last in (7, 8, 11, 12)]
            assert offered == [False, True, True, False]
        assert is_offered("127.0.0.9", "X-Forwarded-For: 127.0.0.1, 127.0.0.10")
        assert not is_offered("127.0.0.9", "X-Forwarded-For: 127.0.0.1, 192.0.2.1")
        forged, added = "X-Forwarded-For: 127.0.0.1", "X-Forwarded-For: 192.0.2.1"
        assert not is_offered("127.0.0.9", forged, added)
    for wrong in ("10.0.0.0/33", "10.0.0.0/", "::/129"):
        options = ("--data", site.data, "--listen", "127.0.0.1:0", "--trusted-proxy", wrong)
        assert "ADDRESS/BITS" in run("kerbside-webd", *options, status=1).stderr
