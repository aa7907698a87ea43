"""kerbside-webd: throughput beside nginx, ranks among a million, reads under writes, and memory."""

import hashlib
import os
import re
import resource
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bench import load, report
from support.programs import BUILD, ROOT
from support.releases import Publisher, noise
from support.sledding import Sledding, install_verifier, replay

CACHE = BUILD / "bench" / "service"
SMALL, LARGE, CONNECTIONS = 10_000, 1_000_000, 5000
SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))

# A parameter that the route ignores makes each URL new to the cache.
LUA_UNCACHED = """
local round, count = io.open("/proc/sys/kernel/random/uuid"):read("*l"), 0
function request()
    count = count + 1
    return wrk.format(nil, wrk.path .. string.format("&n=%s-%d", round, count))
end
"""

LUA_MIXED_READS = """
function request()
    local paths = {
        "scoreboard",
        "records?track=glacier",
        "records?track=glacier&period=week",
        "records?track=glacier&limit=11&around=Player%20" .. math.random(PLAYERS),
    }
    return wrk.format(nil, "/sledding/json/" .. paths[math.random(#paths)])
end
""".replace("PLAYERS", str(SMALL))

LUA_POSTS = """
local tokens, count = {TOKENS}, os.time() * 1e6
function request()
    count = count + 1
    local headers = {Authorization = "Bearer " .. tokens[count % #tokens + 1]}
    return wrk.format("POST", nil, headers, string.format([[REPLAY]], count))
end
"""


def seeded_database(players: int) -> Path:
    """Kept between runs, until the schema changes."""
    schema = b"".join(path.read_bytes() for path in sorted(ROOT.glob("db/sqlite/*/*.sql")))
    path = CACHE / f"{players}-{hashlib.sha256(schema).hexdigest()[:8]}.sqlite"
    if not path.exists():
        print(f"Ranking {players:,} players, once; a million take about five minutes", flush=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        for stale in CACHE.glob(f"{players}-*"):
            stale.unlink()
        partial, verifier = path.with_suffix(".partial"), install_verifier(CACHE / "verifier")
        seeder = BUILD / "unit" / "seed_players"
        subprocess.run([seeder, partial, f"{verifier}.json", str(players)], check=True)
        partial.rename(path)
    return path


def site_in(folder: Path, database: Path, *options: object) -> Sledding:
    folder.mkdir()
    return Sledding(folder, "--database", f"sqlite:{database}", *options)


def metric(site: Sledding, name: str) -> int:
    return int(re.findall(rf"^webd_{name} (\d+)", site.get("/metrics").text, re.MULTILINE)[0])


def requests_a_second(url: str) -> float:
    return load.wrk(url, 64, 2, core=LOAD_CORE).per_second


def beside_nginx(scratch: Path) -> None:
    publisher = Publisher(scratch / "game", "sledding")
    publisher.commit({"one.bin": noise(1_000_000)})
    options = ("--threads", 1, "--repo", publisher.folder)
    works = [
        ("scoreboard requests a second / nginx", "json/scoreboard", "scoreboard", 1.0),
        ("update checks a second / nginx", "channels/stable", "pointer", 1.0),
        ("1 MB downloads a second / nginx", "download/one.bin", "large", 0.75),
    ]
    with site_in(scratch / "throughput", seeded_database(SMALL), *options) as site:
        load.pin(site.process.pid, SERVER_CORE)
        for _, route, name, _ in works:
            (scratch / name).write_bytes(site.get(f"/sledding/{route}").body)
        with load.nginx(scratch, SERVER_CORE) as peer:
            for work, route, name, target in works:
                ours, theirs = report.medians_in_turn(
                    lambda: requests_a_second(f"{site.url}/sledding/{route}"),
                    lambda: requests_a_second(f"{peer}/{name}"),
                    rounds=5,
                )
                size = (scratch / name).stat().st_size
                detail = f"{ours:,.0f} against {theirs:,.0f}; {size:,} bytes"
                report.row(work, ours / theirs, detail, at_least=target)


def last_place_us(site: Sledding, route: str, players: int) -> float:
    query = dict(track="glacier", around=f"Player {players}", limit=11)
    assert site.read(route, **query)["around_rank"] == players
    hits = metric(site, "cache_hits_total")
    cost = load.wrk(site.url + site.api(route, **query), 1, 1, LUA_UNCACHED).median_us
    assert metric(site, "cache_hits_total") == hits
    return cost


def around_last_place(scratch: Path) -> None:
    with (
        site_in(scratch / "small", seeded_database(SMALL)) as small,
        site_in(scratch / "large", seeded_database(LARGE)) as large,
    ):
        for route in ("records", "scoreboard"):
            few, many = report.medians_in_turn(
                lambda: last_place_us(small, route, SMALL),
                lambda: last_place_us(large, route, LARGE),
            )
            work = f"{route} around last place, 1,000,000 / 10,000"
            report.row(work, many / few, f"{many:.0f} us against {few:.0f} us", at_most=3)


def reads_under_writes(scratch: Path) -> None:
    """Each round has a fresh copy of the database, so that its idle half has no queue."""
    rates = []

    def p99_us(busy: bool) -> float:
        folder = Path(tempfile.mkdtemp(dir=scratch))
        database = shutil.copyfile(seeded_database(SMALL), folder / "copy.sqlite")
        os.sync()
        with site_in(folder / "site", database) as site:
            if not busy:
                return load.wrk(site.url, 8, 3, LUA_MIXED_READS).p99_us
            tokens = ", ".join(f'"{site.token(f"Poster {number}")}"' for number in range(4))
            body = replay(inputs="%.0f", padding="x" * 8000).decode()
            lua = LUA_POSTS.replace("TOKENS", tokens).replace("REPLAY", body)
            posting = load.start_wrk(site.url + site.api("runs"), 4, 3, lua)
            reads, posts = load.wrk(site.url, 8, 3, LUA_MIXED_READS), load.finish_wrk(posting)
            profiles = [site.read(f"players/Poster {number}", limit=1000) for number in range(4)]
            rates.append((posts.per_second, sum(len(each["runs"]) for each in profiles) / 3))
            assert metric(site, "queued_runs") > 0
            return reads.p99_us

    idle, busy = report.medians_in_turn(lambda: p99_us(False), lambda: p99_us(True), rounds=5)
    posted, verified = sorted(rates)[len(rates) // 2]
    detail = f"{busy:.0f} us against {idle:.0f} us; {posted:.0f} posted, {verified:.0f} verified/s"
    report.row("p99 of reads, posting flat out / idle", busy / idle, detail, at_most=3)


def memory_with_connections(scratch: Path) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with site_in(scratch / "memory", seeded_database(SMALL)) as site, ExitStack() as sockets:
        for _ in range(CONNECTIONS):
            client = sockets.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            client.sendall(b"GET /sledding/json/scoreboard HTTP/1.1\r\nHost: bench\r\n\r\n")
            assert client.recv(1 << 16).startswith(b"HTTP/1.1 200")
        assert metric(site, "connections") > CONNECTIONS
        status = Path(f"/proc/{site.process.pid}/status").read_text()
    peak_mb = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
    detail = "peak resident; each has made a request"
    report.row("MB with 5,000 open connections", peak_mb, detail, at_most=200)


def main() -> None:
    for players in (SMALL, LARGE):
        seeded_database(players)
    for part in (beside_nginx, around_last_place, reads_under_writes, memory_with_connections):
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            os.environ["XDG_CONFIG_HOME"] = scratch
            part(Path(scratch))
