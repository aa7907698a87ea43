"""Debian's PostgreSQL in a scratch folder, listening only on a socket in that folder."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self, Sequence

from support.programs import wait_for

# What a killed server has written stays with the kernel, so tests need no syncs.
QUICK = ("fsync=off", "shared_buffers=32MB")


def program(name: str) -> str:
    found = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    newest = max(found, key=lambda path: float(path.parts[-3]), default=None)
    return str(newest or name)


def psql(url: str, statement: str) -> list[Any]:
    """Rows as tuples, with whole numbers converted."""
    command = [program("psql"), "-XqAt", "-F", "\t", "-v", "ON_ERROR_STOP=1", "-c", statement, url]
    result = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert result.returncode == 0, result.stderr
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    return [tuple(int(cell) if cell.isdecimal() else cell for cell in row) for row in rows]


class Postgres:
    """with Postgres() as postgres: url = postgres.create_database()"""

    def __init__(self, settings: Sequence[str] = QUICK, parent: Any = None) -> None:
        # Not under pytest's folder, which only its owner can enter and is too deep for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="kerbside-pg-", dir=parent))
        self.settings = [*settings, "listen_addresses=", f"unix_socket_directories={self.folder}"]
        self.wrapper: Sequence[str] = ()
        self.numbers = itertools.count()
        self.as_owner: dict[str, Any] = dict(cwd=self.folder, env={"PATH": os.defpath})
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.as_owner.update(user=nobody.pw_uid, group=nobody.pw_gid, extra_groups=[])
        command = [program("initdb"), "--no-sync", "-A", "trust", "-U", "kerbside", "-E", "UTF8"]
        command += ["--locale=C", "-D", "data"]
        subprocess.run(command, check=True, capture_output=True, **self.as_owner)
        self.start()

    def start(self) -> None:
        command = [*self.wrapper, program("postgres"), "-D", "data"]
        command += [f"--{setting}" for setting in self.settings]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.as_owner)

        def is_ready() -> bool:
            assert self.process.poll() is None, (self.folder / "log").read_text()
            return subprocess.call([program("pg_isready"), "-qd", self.url("postgres")]) == 0

        wait_for(is_ready, "PostgreSQL to start")

    def crash(self) -> None:
        """Ends it with no checkpoint, so that the next start has to recover."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(timeout=60)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def url(self, database: str) -> str:
        return f"postgresql://kerbside@/{database}?host={self.folder}"

    def create_database(self, options: str = "") -> str:
        name = f"site{next(self.numbers)}"
        psql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)
