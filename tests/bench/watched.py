"""Runs a program to its end, and notes when it said what and how much memory it took."""

import os
import re
import subprocess
import threading
import time
from dataclasses import dataclass
from typing import Any


@dataclass
class Watched:
    lines: list[tuple[float, str]]  # each with the seconds since the start
    peak_mb: float

    def find(self, pattern: str) -> tuple[float, re.Match[str]]:
        for seconds, line in self.lines:
            if found := re.search(pattern, line):
                return seconds, found
        ending = "".join(line for _, line in self.lines[-20:])
        raise SystemExit(f"nothing in the output matches {pattern}:\n{ending}")


def watch(command: list[Any], limit_s: float = 300, **options: Any) -> Watched:
    start = time.perf_counter()
    with subprocess.Popen(
        [str(word) for word in command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        **options,
    ) as process:
        assert process.stdout
        watchdog = threading.Timer(limit_s, process.kill)
        watchdog.start()
        lines = [(time.perf_counter() - start, line) for line in process.stdout]
        watchdog.cancel()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return Watched(lines, usage.ru_maxrss / 1024)
