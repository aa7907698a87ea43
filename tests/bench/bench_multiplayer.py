"""Sixteen bots in real races and a city, each behind a relay that delays and loses."""

import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from bench import report
from support.multiplayer import Bot, Server
from support.programs import run_json
from support.relay import Door, Relay

PLAYERS = 16
WINDOW_S = 5
CITY_S = 90
RACES = {"race": ("bay", 2), "kart": ("lagoon", 2)}


def busiest_bytes_per_s(door: Door) -> float:
    sent = sorted(door.datagrams + door.segments)
    most = total = first = 0
    for at_s, size in sent:
        total += size
        while sent[first][0] <= at_s - WINDOW_S:
            total -= sent[first][1]
            first += 1
        most = max(most, total)
    return most / WINDOW_S


def metres(millimetres: list[int], percentile: int) -> float:
    return sorted(millimetres)[len(millimetres) * percentile // 100] / 1000


def report_corrections(mode: str, reports: list[Any]) -> None:
    clear, in_contact = (
        [size for each in reports for size in each["corrections_mm"][kind]]
        for kind in ("clear", "in_contact")
    )
    detail = f"median {metres(clear, 50):.3f}, of {len(clear)}; {len(in_contact)} in contact"
    if in_contact:
        detail += f", with a p99 of {metres(in_contact, 99):.2f}"
    report.row(f"{mode}: own car's correction, p99, m", metres(clear, 99), detail, at_most=0.25)


def start_bots(
    folder: Path, relay: Relay, stack: ExitStack, options: list[Any]
) -> tuple[list[Door], list[Bot]]:
    doors = [relay.door() for _ in range(PLAYERS)]
    return doors, [
        stack.enter_context(Bot(folder, door.address, f"Bot{number}", *options))
        for number, door in enumerate(doors)
    ]


def race(folder: Path, mode: str, track: str, laps: int) -> None:
    options = ["--mode", mode, "--track", track, "--laps", laps, "--players", PLAYERS]
    with Server(folder) as server, Relay(server.port) as relay, ExitStack() as stack:
        doors, bots = start_bots(folder, relay, stack, options)
        server.logs("started")
        began_s, began_cpu_s = time.monotonic(), server.cpu_s
        reports = [bot.report() for bot in bots]
        [log] = server.race_logs()
        took_s, cpu_s = time.monotonic() - began_s, server.cpu_s - began_cpu_s

    verified = run_json("kerbside-sim", "verify", log)
    results = reports[0]["results"]
    same = sum(each["results"] == results for each in reports)
    same *= verified["state_hash"] == results["state_hash"]
    finished = sum(row["time_ms"] is not None for row in results["standings"])
    detail = f"{track}, {laps} laps, {finished} finished; the log re-simulates to them"
    report.row(f"{mode}: clients with the same results", same, detail, at_least=PLAYERS)
    report_corrections(mode, reports)
    report_traffic(mode, doors, took_s)
    detail = f"{cpu_s:.1f} s in {took_s:.0f} s"
    report.row(f"{mode}: the server, % of a core", 100 * cpu_s / took_s, detail, at_most=10)


def report_traffic(mode: str, doors: list[Door], took_s: float) -> None:
    sizes = [size for door in doors for _, size in door.datagrams + door.segments]
    largest = max(size for door in doors for _, size in door.datagrams)
    detail = f"mean {sum(sizes) / PLAYERS / took_s / 1000:.1f}; largest packet {largest} bytes"
    busiest = max(map(busiest_bytes_per_s, doors)) / 1000
    report.row(f"{mode}: to a player, busiest {WINDOW_S} s, kB/s", busiest, detail, at_most=10)


def city(folder: Path) -> None:
    """They arrive together downtown, walk to their cars, and drive off to places of their own."""
    options = ["--mode", "city", "--players", PLAYERS, "--stay", CITY_S]
    with Server(folder) as server, Relay(server.port) as relay, ExitStack() as stack:
        doors, bots = start_bots(folder, relay, stack, options)
        bots[0].logs("sees")
        began_s, began_cpu_s = time.monotonic(), server.cpu_s
        reports = [bot.report() for bot in bots]
        took_s, cpu_s = time.monotonic() - began_s, server.cpu_s - began_cpu_s

    report_corrections("city", reports)
    walking = [size for each in reports for size in each["walking_corrections_mm"]["clear"]]
    detail = f"of {len(walking)}"
    report.row("city: own walking's correction, p99, m", metres(walking, 99), detail, at_most=0.25)
    report_traffic("city", doors, took_s)
    driven_km = sum(each["driven_m"] for each in reports) / 1000
    detail = f"{cpu_s:.1f} s in {took_s:.0f} s, in which the players drove {driven_km:.1f} km"
    report.row("city: the server, % of a core", 100 * cpu_s / took_s, detail)


def main() -> None:
    for mode, (track, laps) in RACES.items():
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_DATA_HOME"] = scratch
            race(Path(scratch), mode, track, laps)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        city(Path(scratch))
