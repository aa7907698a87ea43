"""A real disk that is small enough to fill: a tmpfs that only one process and its children see."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

import pytest


def wrapper(folder: Path, megabytes: int, **as_user: Any) -> list[str]:
    """Goes before a command, which then finds a new disk at `folder`."""
    unshare = ["unshare", "--map-current-user", "--keep-caps", "--mount", "sh", "-c"]
    script = f'mount -t tmpfs -o size={megabytes}m,mode=0700 small "$0" && exec "$@"'
    words = [*unshare, script, str(folder)]
    trial = subprocess.run([*words, "true"], capture_output=True, text=True, **as_user)
    if trial.returncode:
        pytest.skip(f"this system allows no private mounts: {trial.stderr.strip()}")
    return words


@contextmanager
def lasting(folder: Path, megabytes: int) -> Iterator[tuple[int, list[str]]]:
    """A disk that outlives its users: the id of a process that holds it, and their wrapper."""
    command = [*wrapper(folder, megabytes), "sh", "-c", "echo mounted; exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout and holder.stdout.readline()
        enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        yield holder.pid, enter


def fill(pid: int, folder: Path) -> Path:
    """Takes up the rest of that process's disk, and gives the file that does."""
    ballast = Path(f"/proc/{pid}/root{folder}/ballast")
    owner = ballast.parent.stat()
    command = ["env", "LC_ALL=C", "dd", "if=/dev/zero", f"of={ballast}", "bs=4k", "count=100000"]
    as_owner: dict[str, Any] = dict(user=owner.st_uid, group=owner.st_gid)
    assert b"No space left" in subprocess.run(command, capture_output=True, **as_owner).stderr
    return ballast
