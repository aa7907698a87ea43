"""Finding and running the built programs."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Iterator, Optional, TypeVar

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KERBSIDE_BUILD", ROOT / "build")).resolve()
BIN = BUILD / "bin"
SAMPLES = ROOT.parent / "shared" / "samples"

T = TypeVar("T")


def run(
    program: str, *arguments: Any, status: Optional[int] = 0, **options: Any
) -> "subprocess.CompletedProcess[str]":
    """Runs one of our programs and checks its exit status, unless that is None."""
    command = [str(BIN / program), *map(str, arguments)]
    options.setdefault("timeout", 180)
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    report = f"{' '.join(command)} exited {result.returncode}\n{result.stdout}\n{result.stderr}"
    assert "Sanitizer" not in result.stderr and "runtime error:" not in result.stderr, report
    assert status is None or result.returncode == status, report
    return result


def run_json(program: str, *arguments: Any, **options: Any) -> Any:
    return json.loads(run(program, *arguments, "--json", **options).stdout)


def wait_for(condition: Callable[[], Optional[T]], what: str, timeout_s: float = 60) -> T:
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


@contextmanager
def held_up(pid: int) -> Iterator[None]:
    """Stops a process. On a busy machine its threads run on for a while after the signal."""

    def has_stopped() -> bool:
        threads = Path(f"/proc/{pid}/task").glob("*/status")
        try:
            return all("State:\tT" in thread.read_text() for thread in threads)
        except (FileNotFoundError, ProcessLookupError):  # a thread has just ended
            return False

    os.kill(pid, signal.SIGSTOP)
    try:
        wait_for(has_stopped, "the process to stop")
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def sample(name: str) -> Path:
    """A file that other people made. They are kept outside the project."""
    path = SAMPLES / name
    if not path.exists():
        pytest.skip(f"the sample {name} is not in {SAMPLES}")
    return path
