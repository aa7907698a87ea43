"""What one small server holds, on SQLite and on PostgreSQL, and what a million players need."""

import json
import math
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench import load, report
from bench.bench_service import CACHE, SMALL, seeded_database
from support.postgres import Postgres
from support.programs import run, run_json, wait_for
from support.releases import Publisher, noise
from support.sledding import PASSWORD, Sledding, install_verifier
from support.webd import Webd

SECONDS, POSTERS, WARM_UP_LAPS, LAPS = 2, 8, 2, 12

# What docs/performance.md assumes that a player does in a day.
PLAYERS, PEAK_FACTOR = 1_000_000, 3
RUNS, READS, CHECKS, CACHED_SHARE = 5, 20, 2, 0.5

LUA_AROUND = f"""
function request()
    local query = "&around=Player%20" .. math.random({SMALL}) .. "&n=" .. math.random(1e9)
    return wrk.format(nil, wrk.path .. query)
end
"""

# Each run is faster than the last, so it moves its player on all nine ladders: the costliest case.
LUA_POSTS = """
local tokens, count = {TOKENS}, 0
function request()
    count = count + 1
    local headers = {Authorization = "Bearer " .. tokens[count % #tokens + 1]}
    return wrk.format("POST", nil, headers, string.format([[REPORT]], 75000 - count, count))
end
"""

# It costs next to nothing, so that what is measured is the storing and ranking.
ECHO_VERIFIER = """#!/bin/sh
[ "$1" = boards ] && exec cat "$0.json"
while [ ! -e "$0.go" ]; do sleep 0.2; done
exec cat "$2"
"""

Figures = dict[str, float]


def posting_script(site: Sledding, replay_bytes: int) -> str:
    verdict = dict(valid=True, board="glacier/trial/1", track="glacier", mode="trial", laps=1)
    verdict |= dict(rules="r1", car="toboggan", car_hash="v1", splits=[], input_hash="%d")
    padding = noise(replay_bytes // 2).hex()
    text = '{"time_ms": %d, ' + json.dumps({**verdict, "padding": padding})[1:]
    tokens = ", ".join(f'"{site.token(f"Poster {number}")}"' for number in range(POSTERS))
    return LUA_POSTS.replace("TOKENS", tokens).replace("REPORT", text)


def verdicts_a_second(site: Sledding) -> float:
    Path(f"{site.verifier}.go").touch()
    wait_for(lambda: site.metric("webd_verifications_total") > 20, "the first verdicts")
    before, started = site.metric("webd_verifications_total"), time.monotonic()
    time.sleep(SECONDS)
    rate = (site.metric("webd_verifications_total") - before) / (time.monotonic() - started)
    assert site.metric("webd_queued_runs") > 0 and site.admin("rejected")["runs"] == []
    return rate


def serve_a_crowd(folder: Path, database: str, replay_bytes: int) -> Figures:
    run("kerbside-webd", "restore", seeded_database(SMALL), "--database", database)
    publisher = Publisher(folder / "game", "sledding")
    publisher.commit({"one.bin": noise(1_000_000)})
    verifier = install_verifier(folder / "verifier")
    verifier.write_text(ECHO_VERIFIER)
    options = ("--database", database, "--repo", publisher.folder, "--verify-jobs", 8)
    with Sledding(folder, *options, verifier=verifier) as site:

        def rate(path: str, lua: str = "", seconds: int = 1) -> float:
            return load.wrk(site.url + path, 16, seconds, lua).per_second

        around = site.api("records", track="glacier", limit=11)
        return {
            "bytes for a ranked player": site.metric("webd_database_bytes") / SMALL,
            "cached reads a second": rate(site.api("scoreboard")),
            "uncached reads a second": rate(around, LUA_AROUND, SECONDS),
            "update checks a second": rate("/sledding/channels/stable"),
            "MB of downloads a second": rate("/sledding/download/one.bin"),
            "posts a second": rate(site.api("runs"), posting_script(site, replay_bytes), SECONDS),
            "personal bests ranked a second": verdicts_a_second(site),
        }


def drive_laps(folder: Path) -> list[bytes]:
    track = run_json("kerbside-sim", "boards")["boards"][0]["track"]

    def drive(number: int) -> bytes:
        path = folder / f"{number}.replay"
        options = ("--track", track, "--pace", 0.8 + number / 100, "--record", path)
        run("kerbside-sim", "race", *options)
        return path.read_bytes()

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(drive, range(WARM_UP_LAPS + LAPS)))


def verify_real_laps(folder: Path, database: str, laps: list[bytes]) -> Figures:
    with Webd(folder / "real", "--database", database, "--allow-bots", "--verify-jobs", 1) as site:
        account = site.post("/kerbside/json/accounts", {"name": "Ana", "password": PASSWORD})

        def totals_after(batch: list[bytes]) -> list[float]:
            judged = site.metric("webd_verifications_total") + len(batch)
            for lap in batch:
                site.post("/kerbside/json/runs", lap, token=account.json["token"])
            wait_for(lambda: site.metric("webd_verifications_total") == judged, "the verdicts")
            names = ("webd_verification_seconds_total", "webd_database_bytes")
            return [site.metric(name) for name in names]

        before, after = totals_after(laps[:WARM_UP_LAPS]), totals_after(laps[WARM_UP_LAPS:])
        assert site.admin("rejected")["runs"] == []
    return {
        "real laps verified a second, on one core": LAPS / (after[0] - before[0]),
        "bytes for a run": (after[1] - before[1]) / LAPS,
    }


def print_needs(kind: str, figures: Figures) -> None:
    """Each need is the peak rate over the measured one."""
    peak = PLAYERS * PEAK_FACTOR / 86_400
    read_s = CACHED_SHARE / figures["cached reads a second"]
    read_s += (1 - CACHED_SHARE) / figures["uncached reads a second"]
    write_s = 1 / figures["posts a second"] + 1 / figures["personal bests ranked a second"]
    serving = peak * (READS * read_s + CHECKS / figures["update checks a second"])
    cores = math.ceil(peak * RUNS / figures["real laps verified a second, on one core"])
    for work, figure in [
        ("share of a server that reads take", serving),
        ("share of the writer, if every run is a best", peak * RUNS * write_s),
        ("cores that verify", cores),
        ("GB stored a day", PLAYERS * RUNS * figures["bytes for a run"] / 1e9),
    ]:
        report.row(work, figure, f"{kind}; a million daily players")


def main() -> None:
    seeded_database(SMALL)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch, Postgres(settings=()) as postgres:
        os.environ["XDG_CONFIG_HOME"] = scratch
        laps = drive_laps(Path(scratch))
        for kind, databases in [
            ("SQLite", [f"sqlite:{scratch}/{name}.sqlite" for name in ("crowd", "laps")]),
            ("PostgreSQL", [postgres.create_database() for _ in range(2)]),
        ]:
            folder = Path(scratch) / kind
            figures = serve_a_crowd(folder, databases[0], len(laps[0]))
            figures |= verify_real_laps(folder, databases[1], laps)
            for work, figure in figures.items():
                report.row(work, figure, kind)
            print_needs(kind, figures)
