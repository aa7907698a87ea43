"""A real kerbside-server on a free loopback port, bots for it, and its lobby spoken by hand."""

import json
import os
import signal
import socket
import subprocess
import time
import zlib
from pathlib import Path
from typing import Any, Optional, Self

from support.programs import BIN, wait_for

PATIENCE_S = 120


class Process:
    """Leaving the block ends it, and fails if a sanitizer has spoken."""

    def __init__(self, log_path: Path, program: str, *options: Any) -> None:
        self.log_path = log_path
        command = [str(BIN / program), "--json", *map(str, options)]
        with log_path.open("w") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.process.kill()
        self.process.communicate()
        assert "Sanitizer" not in self.log and "runtime error:" not in self.log, self.log

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    def logs(self, words: str) -> None:
        wait_for(lambda: words in self.log, f"'{words}' in {self.log_path}", PATIENCE_S)


class Server(Process):
    """It must also stop cleanly."""

    def __init__(self, folder: Path, *options: Any) -> None:
        self.log_folder = folder / "races"
        listen = ["--listen", "127.0.0.1:0", "--logs", self.log_folder]
        super().__init__(folder / "server.log", "kerbside-server", *listen, *options)
        assert self.process.stdout
        line = self.process.stdout.readline()
        assert "listening" in line, self.log
        self.facts = json.loads(line)
        self.address = self.facts["listening"]
        self.port = int(self.address.rpartition(":")[2])

    def __exit__(self, *_: Any) -> None:
        self.process.send_signal(signal.SIGTERM)
        try:
            assert self.process.wait(timeout=PATIENCE_S) == 0, self.log
        finally:
            super().__exit__()

    def race_logs(self, count: int = 1) -> list[Path]:
        wait_for(lambda: self.log.count("saved ") >= count, "the race's log", PATIENCE_S)
        return sorted(self.log_folder.glob("*.racelog"))

    @property
    def cpu_s(self) -> float:
        times = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(times[11]) + int(times[12])) / os.sysconf("SC_CLK_TCK")


class Bot(Process):
    def __init__(self, folder: Path, address: str, name: str, *options: Any) -> None:
        join = ["--join", address, "--name", name]
        super().__init__(folder / f"{name}.log", "kerbside-bot", *join, *options)

    def report(self, status: int = 0, timeout_s: float = 5 * PATIENCE_S) -> Any:
        output, _ = self.process.communicate(timeout=timeout_s)
        assert self.process.returncode == status, self.log
        return json.loads(output)

    def seat_key(self) -> str:
        self.logs("--seat-key is")
        return self.log.split("--seat-key is ")[1].split()[0]


def plain(message: Any) -> bytes:
    return b"\0" + json.dumps(message).encode()


def packed(message: Any) -> bytes:
    return b"E" + zlib.compress(json.dumps(message).encode())


class Talker:
    """One end of a lobby connection, written from the protocol's description."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self.socket.settimeout(PATIENCE_S)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unread = b""
        self.last_bytes = b""

    @classmethod
    def to(cls, server: Server, hello_as: Optional[str] = None, source: str = "127.0.0.1") -> Self:
        address = "127.0.0.1", server.port
        talker = cls(socket.create_connection(address, source_address=(source, 0)))
        if hello_as:
            versions = {key: server.facts[key] for key in ("protocol", "rules")}
            talker.send({"hello": versions | {"name": hello_as}})
            talker.until("hello")
        return talker

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.socket.close()

    def send(self, message: Any) -> None:
        self.send_bytes(plain(message))

    def send_bytes(self, data: bytes) -> None:
        try:
            self.socket.sendall(data)
        except ConnectionError:
            pass  # it was dropped, and the reason is still there to read

    def _take_whole(self) -> Any:
        body = self.unread[1:]
        if self.unread[:1] == b"E":
            stream = zlib.decompressobj()
            text, rest = stream.decompress(body), stream.unused_data
            if not stream.eof:
                return None
        else:
            assert self.unread[:1] in (b"", b"\0")
            try:
                _, end = json.JSONDecoder().raw_decode(body.decode("latin-1"))
            except json.JSONDecodeError:
                return None
            text, rest = body[:end], body[end:]
        self.last_bytes, self.unread = self.unread[: len(self.unread) - len(rest)], rest
        return json.loads(text)

    def receive(self) -> Any:
        """None once the other end has closed."""
        while (message := self._take_whole()) is None:
            try:
                data = self.socket.recv(65536)
            except ConnectionResetError:
                data = b""
            if not data:
                return None
            self.unread += data
        return message

    def ask(self, message: Any) -> Any:
        self.send(message)
        return self.receive()

    def until(self, key: str, holds: Any = lambda value: True) -> Any:
        """The value in the next message that has that key and passes. Pings are answered."""
        deadline = time.monotonic() + PATIENCE_S
        while (message := self.receive()) is not None:
            if key in message and holds(message[key]):
                return message[key]
            assert time.monotonic() < deadline, f"gave up waiting for '{key}'"
            if "ping" in message:
                self.send({"pong": {"id": message["ping"]["id"]}})
        raise AssertionError(f"the connection closed before '{key}' came")

    def last_words(self) -> Any:
        last = None
        while (message := self.receive()) is not None:
            last = message
        return last
