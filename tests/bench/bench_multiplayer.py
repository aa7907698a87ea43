"""Sixteen bots in real races, each through its own door of a relay that delays and loses."""

import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from bench import report
from support.multiplayer import Bot, Server
from support.programs import run_json
from support.relay import Door, Relay

PLAYERS = 16
WINDOW_S = 5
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


def report_corrections(mode: str, clear: list[int], in_contact: list[int]) -> None:
    def metres(millimetres: list[int], percentile: int) -> float:
        return sorted(millimetres)[len(millimetres) * percentile // 100] / 1000

    detail = f"median {metres(clear, 50):.3f}, of {len(clear)}; {len(in_contact)} in contact"
    if in_contact:
        detail += f", with a p99 of {metres(in_contact, 99):.2f}"
    report.row(f"{mode}: own car's correction, p99, m", metres(clear, 99), detail, at_most=0.25)


def race(folder: Path, mode: str, track: str, laps: int) -> None:
    options = ["--mode", mode, "--track", track, "--laps", laps, "--players", PLAYERS]
    with Server(folder) as server, Relay(server.port) as relay, ExitStack() as stack:
        doors = [relay.door() for _ in range(PLAYERS)]
        bots = [
            stack.enter_context(Bot(folder, door.address, f"Bot{number}", *options))
            for number, door in enumerate(doors)
        ]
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
    clear, in_contact = (
        [size for each in reports for size in each["corrections_mm"][kind]]
        for kind in ("clear", "in_contact")
    )
    report_corrections(mode, clear, in_contact)
    sizes = [size for door in doors for _, size in door.datagrams + door.segments]
    largest = max(size for door in doors for _, size in door.datagrams)
    detail = f"mean {sum(sizes) / PLAYERS / took_s / 1000:.1f}; largest packet {largest} bytes"
    busiest = max(map(busiest_bytes_per_s, doors)) / 1000
    report.row(f"{mode}: to a player, busiest {WINDOW_S} s, kB/s", busiest, detail, at_most=10)
    detail = f"{cpu_s:.1f} s in {took_s:.0f} s"
    report.row(f"{mode}: the server, % of a core", 100 * cpu_s / took_s, detail, at_most=10)


def main() -> None:
    for mode, (track, laps) in RACES.items():
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_DATA_HOME"] = scratch
            race(Path(scratch), mode, track, laps)
