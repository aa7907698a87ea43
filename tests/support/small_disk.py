"""A real disk that is small enough to fill: a tmpfs that only one process and its children see."""

import errno
import subprocess
from pathlib import Path
from typing import Any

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


def fill(pid: int, folder: Path) -> Path:
    """Takes up the rest of that process's disk, and gives the file that does."""
    ballast = Path(f"/proc/{pid}/root{folder}/ballast")
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as failure:
        for _ in range(100_000):
            file.write(bytes(4096))
    assert failure.value.errno == errno.ENOSPC
    return ballast
