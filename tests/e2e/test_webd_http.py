"""HTTP itself: caching, and clients that are broken, oversized or slow."""

import gzip
import http.client
import select
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from support.programs import wait_for
from support.sledding import Sledding, replay

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def site(tmp_path):
    with Sledding(tmp_path) as daemon:
        yield daemon


def connect(site, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", site.port), 30, (source, 0))


def status_of(site, request):
    """0 if the daemon closes without a reply."""
    with connect(site) as client, suppress(ConnectionError):
        client.sendall(request)
        return int(client.recv(12)[9:] or 0)
    return 0


def head(site, *lines, route="runs"):
    start = [f"POST {site.api(route)} HTTP/1.1", f"Authorization: Bearer {site.token('Ana')}"]
    return "\r\n".join([*start, "Host: test", *lines, "", ""]).encode()


def test_json_has_etags_gzip_and_head_and_is_never_stale(site):
    path = site.api("boards")
    first = site.get(path)
    again = site.get(path, headers={"If-None-Match": first.headers["ETag"]})
    assert (again.status, again.body) == (304, b"")
    packed = site.get(path, headers={"Accept-Encoding": "br, gzip"})
    assert gzip.decompress(packed.body) == first.body and packed.headers["Vary"]
    assert site.get(path, headers={"Accept-Encoding": "gzip;q=0"}).body == first.body
    bare = site.request("HEAD", path)
    assert (bare.body, int(bare.headers["Content-Length"])) == (b"", len(first.body))
    assert "webd_cache_hits_total 4\n" in site.get("/metrics").text
    site.race("Ana")
    fresh = site.get(path, headers={"If-None-Match": first.headers["ETag"]})
    assert fresh.json["boards"][0]["record"]["player"] == "Ana"


def test_a_connection_lasts_through_refusals_304s_and_work_on_other_threads(site):
    etag = site.get(site.api("boards")).headers["ETag"]
    client = http.client.HTTPConnection("127.0.0.1", site.port)
    client.connect()
    first_socket = client.sock
    for path, status in [("/a/b/c", 404), (site.api("boards"), 304), ("/sledding/", 200)] * 2:
        client.request("GET", path, headers={"If-None-Match": etag})
        reply = client.getresponse()
        reply.read()
        assert reply.status == status and client.sock is first_socket
    client.close()


def test_unknown_addresses_are_explained_to_programs_and_to_people(site):
    assert site.get("/other/json/scoreboard").json["error"] == "unknown_product"
    wrong = site.request("DELETE", site.api("scoreboard"))
    assert (wrong.status, wrong.headers["Allow"]) == (405, "GET, HEAD")
    page = site.get("/sledding/nowhere", headers={"Accept": "text/html"})
    assert page.status == 404 and "<h1>Off the track</h1>" in page.text
    assert site.get("/").headers["Location"] == site.get("/sledding").headers["Location"]


def test_a_page_quotes_only_a_plain_host_and_never_another_clients(site):
    for host, shown in [("a.example", "a.example"), ("b.example", "b.example"), ("$(x)", None)]:
        feed = site.get("/sledding/changes.atom", headers={"Host": host}).text
        assert f"<id>{f'http://{shown}' if shown else site.url}/sledding/changes</id>" in feed


@pytest.mark.always_on_both
def test_malformed_requests_get_a_4xx_or_a_close(site):
    for request in [
        b"\x16\x03\x01 not http\r\n\r\n",
        b"GET\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nno colon\r\n\r\n",
        b"GET /healthz%00x HTTP/1.1\r\n\r\n",
        b"GET /sledding/json/players/%ff%fe HTTP/1.1\r\n\r\n",
        b"GET /sledding/files/%ff/../../.. HTTP/1.1\r\n\r\n",
        b"GET /_/../webd.sqlite HTTP/1.1\r\n\r\n",
        b"GET /" + b"a" * 40_000 + b" HTTP/1.1\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\n" + b"X: y\r\n" * 8000 + b"\r\n",
        head(site, "Content-Length: -1"),
        head(site, "Content-Length: " + "9" * 30),
        head(site, "Content-Length: 3", "Content-Length: 4") + b"abcd",
        head(site, "Content-Length: 5", "Transfer-Encoding: chunked") + b"0\r\n\r\n",
        head(site, "Transfer-Encoding: gzip") + b"abcd",
        head(site, "Transfer-Encoding: chunked") + b"zz\r\nabcd\r\n",
        head(site, "Content-Length: 8000", route="login") + b"[" * 8000,
    ]:
        status = status_of(site, request)
        assert status == 0 or 400 <= status < 500, request[:80]
    assert site.admin("queue")["runs"] == [] and " error " not in site.log


def test_an_oversized_body_is_refused_before_it_is_sent_and_after(site):
    assert status_of(site, head(site, f"Content-Length: {(4 << 20) + 1}")) == 413
    for body in (bytes(6 << 20), iter([bytes(1 << 20)] * 5)):
        reply = site.post(site.api("runs"), body, token=site.token("Ana"))
        assert (reply.status, reply.json["error"]) == (413, "too_large")
    assert site.post(site.api("runs"), bytes(4 << 20), token="kb_wrong").status == 401
    assert site.post(site.api("runs"), bytes(4 << 20), token=site.token("Ana")).status == 202


def test_trickled_requests_are_closed_while_others_are_served(tmp_path):
    with Sledding(tmp_path, "--request-timeout", 2, "--threads", 1) as site, ExitStack() as stack:
        openings = [b"", b"GET /", b"GET / HTTP/1.1\r\nX: ", head(site, "Content-Length: 900000")]
        slow = [stack.enter_context(connect(site)) for _ in range(100)]
        for number, client in enumerate(slow):
            client.sendall(openings[number % len(openings)])

        def all_are_closed():
            assert site.get("/healthz").status == 200
            for closed in select.select(slow, [], [], 0)[0]:
                slow.remove(closed)
            for client in slow:
                with suppress(ConnectionError):
                    client.send(b"a")
            return not slow

        wait_for(all_are_closed, "the slow clients to be closed", timeout_s=25)
        assert "webd_timeouts_total 100\n" in site.get("/metrics").text


def test_one_address_cannot_take_every_connection(tmp_path):
    patient = ("--request-timeout", 60)
    with Sledding(tmp_path, *patient, rate_limits=True) as site, ExitStack() as stack:
        answered = 0
        for _ in range(260):
            client = stack.enter_context(connect(site, "127.0.0.2"))
            with suppress(ConnectionError):
                client.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
                answered += client.recv(1000).startswith(b"HTTP/1.1 200")
        assert answered == 256 and site.get("/healthz").status == 200


def test_clients_that_hang_up_and_a_stop_in_mid_work_do_no_harm(site):
    body = replay()
    for sent in (body[:10], body) * 10:
        with connect(site) as client:
            client.sendall(head(site, f"Content-Length: {len(body)}") + sent)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert site.verdict(site.submit("Ana", body))["status"] == "verified"
    with ThreadPoolExecutor(6) as pool:
        logins = [pool.submit(site.log_in, "Ana") for _ in range(12)]
        assert logins[0].result().status == 200
        site.stop()
