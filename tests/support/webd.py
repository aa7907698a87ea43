"""A real kerbside-webd on a free loopback port, and a plain HTTP client for it."""

import http.client
import json
import signal
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any, Callable, Optional, Self, Sequence

from support.postgres import psql
from support.programs import BIN, run, run_json


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    @property
    def text(self) -> str:
        return self.body.decode()


class Webd:
    """with Webd(tmp_path / "site", "--repo", folder) as webd: webd.get("/healthz")

    Leaving the block stops the daemon, and fails unless it stopped cleanly.
    """

    # While a test runs on PostgreSQL, this gives the database that goes with a data folder.
    database_for: Optional[Callable[[Path], str]] = None

    def __init__(
        self,
        data: Path,
        *options: Any,
        rate_limits: bool = False,
        wrapper: Sequence[str] = (),
        programs: Path = BIN,
    ) -> None:
        self.data = data
        self.command = [*wrapper, str(programs / "kerbside-webd")]
        if Webd.database_for and "--database" not in options:
            options = (*options, "--database", Webd.database_for(data))
        named = options[options.index("--database") + 1] if "--database" in options else None
        self.database: str = named or f"sqlite:{data}/webd.sqlite"
        self.options = [*map(str, options), *([] if rate_limits else ["--no-rate-limit"])]
        self.log_path = data.with_name(data.name + ".log")
        self.port = 0
        self.start()

    def start(self) -> None:
        """Also starts it again after stop() or kill(), on the same port."""
        command = [*self.command, "--data", str(self.data)]
        command += ["--listen", f"127.0.0.1:{self.port}", *self.options]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        assert self.process.stdout
        with self.process.stdout as output:
            line = output.readline()
        assert line.startswith("listening on "), self.log
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def stop(self) -> None:
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGTERM)
            try:
                assert self.process.wait(timeout=60) == 0, self.log
            finally:
                self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.stop()

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        token: Optional[str] = None,
        headers: Optional[dict[str, str]] = None,
    ) -> Reply:
        """`path` is sent as it is. A dict as the body is sent as JSON."""
        sent = dict(headers or {})
        if token:
            sent["Authorization"] = f"Bearer {token}"
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path: str, **options: Any) -> Reply:
        return self.request("GET", path, **options)

    def post(self, path: str, body: Any = b"", **options: Any) -> Reply:
        return self.request("POST", path, body, **options)

    def get_json(self, path: str, **options: Any) -> Any:
        reply = self.get(path, **options)
        assert reply.status == 200, f"{path}: {reply.status} {reply.text}"
        return reply.json

    def sql(self, statement: str) -> list[Any]:
        """Goes behind the daemon's back, to look or to do what time or damage would."""
        if not self.database.startswith("sqlite:"):
            return psql(self.database, statement)
        path = self.database.removeprefix("sqlite:")
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

    def check(self, status: int = 0) -> Any:
        return run_json("kerbside-webd", "check", "--database", self.database, status=status)

    def metric(self, name: str) -> float:
        lines = self.get("/metrics").text.splitlines()
        [value] = [line.split()[-1] for line in lines if line.startswith(f"{name} ")]
        return float(value)

    def admin(self, *words: Any) -> Any:
        return run_json("kerbside-webd", "admin", "--data", self.data, *words)

    def admin_failure(self, *words: Any) -> str:
        return run("kerbside-webd", "admin", "--data", self.data, *words, status=1).stderr

    def publisher_token(self, product: str) -> str:
        """Also creates the product, if it is new."""
        return str(self.admin("token", "create", "tests", "--product", product)["token"])
