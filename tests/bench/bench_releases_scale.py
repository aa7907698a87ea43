"""Peak memory and growth of time, with a 4 GB file and with 50,000 files. Needs 20 GB of disk."""

import re
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable

from bench.bench_releases import assert_same, clear, output, scratch_folder
from bench.report import row
from support.programs import BIN
from support.releases import Publisher, noise
from support.webd import Webd

BLOCK_BYTES = 10_000_000
SMALLER_BY = 4


@dataclass
class Cost:
    seconds: dict[str, float] = field(default_factory=dict)
    peak_mb: dict[str, float] = field(default_factory=dict)

    def measure(self, step: str, program: str, *words: Any) -> None:
        """Through GNU time: a child of this process would count this process's memory too."""
        clear()
        start = time.perf_counter()
        report = output("/usr/bin/time", "-o", "/dev/stdout", "-f", "%M", BIN / program, *words)
        self.seconds[step] = time.perf_counter() - start
        self.peak_mb[step] = int(report.splitlines()[-1]) * 1024 / 1e6


def write_large_file(folder: Path, size: int, version: int) -> None:
    """The second version inserts bytes near the start, moving all the rest, and edits others."""
    with (folder / "assets.pak").open("wb") as file:
        for block in range(size // BLOCK_BYTES):
            if version == 2 and block % 40 == 1:
                file.write(b"an insertion")
            file.write(noise(BLOCK_BYTES, block))


def write_many_files(folder: Path, count: int, version: int) -> None:
    """The second version changes every file."""
    for number in range(count):
        path = folder / f"area{number // 200}" / f"asset{number}.dat"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(noise(1000, number) + b"%d" % version + b"padding " * 100)


def publish_and_update(write: Callable[[Path, int, int], None], amount: int) -> Cost:
    cost = Cost()
    with scratch_folder() as scratch:
        publisher, installed = Publisher(scratch / "game"), scratch / "installed"
        with Webd(scratch / "site", "--repo", publisher.folder) as webd:
            source = ["--dir", installed, "--url", f"{webd.url}/racer", "--key", publisher.key]
            for version, (commit, apply) in enumerate(
                [("commit", "install"), ("patch", "update")], 1
            ):
                write(publisher.folder, amount, version)
                cost.measure(commit, "notgit", "-C", publisher.folder, "commit", "-m", "Version")
                webd.get_json("/racer/json/fullreport")
                cost.measure(apply, "kerbside-update", "apply", *source)
            status = Path(f"/proc/{webd.process.pid}/status").read_text()
            cost.peak_mb["webd"] = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
        assert_same(publisher.folder, installed)
    return cost


def measure(work: str, write: Callable[[Path, int, int], None], amount: int) -> None:
    smaller = publish_and_update(write, amount // SMALLER_BY)
    full = publish_and_update(write, amount)
    peaks = ", ".join(f"{step} {mb:.0f}" for step, mb in full.peak_mb.items())
    row(f"peak MB with {work}", max(full.peak_mb.values()), peaks, at_most=256)
    times = ", ".join(
        f"{step} {smaller.seconds[step]:.1f} to {taken:.1f} s"
        for step, taken in full.seconds.items()
    )
    growth = sum(full.seconds.values()) / sum(smaller.seconds.values()) / SMALLER_BY
    row("  time per unit / the same at a quarter (linear: 1)", growth, times, at_most=1.5)


def main() -> None:
    measure("50,000 files", write_many_files, 50_000)
    measure("a 4 GB file", write_large_file, 4_300_000_000)
