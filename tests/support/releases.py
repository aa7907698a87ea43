"""A publisher, a player, and a static web server that can be told to misbehave."""

import hashlib
import json
import os
import random
import re
import shutil
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Callable, Mapping, Optional, Union

from support.programs import run, run_json


@dataclass(frozen=True)
class Link:
    target: str


@dataclass(frozen=True)
class Program:
    """An executable file."""

    contents: bytes


FOLDER = None
Node = Union[bytes, Program, Link, None]
Tree = Mapping[str, Node]


def noise(size: int, seed: Any = 0) -> bytes:
    """Bytes that do not compress, the same for the same seed."""
    return random.Random(seed).randbytes(size)


def edited(contents: bytes, mark: bytes = b"edit") -> bytes:
    middle = len(contents) // 2
    return contents[:middle] + mark + contents[middle:]


def write_tree(root: Path, tree: Tree) -> None:
    root.mkdir(parents=True, exist_ok=True)
    for name, node in tree.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if node is FOLDER:
            path.mkdir(exist_ok=True)
        elif isinstance(node, Link):
            path.symlink_to(node.target)
        else:
            path.write_bytes(node.contents if isinstance(node, Program) else node or b"")
            path.chmod(0o755 if isinstance(node, Program) else 0o644)


def read_tree(root: Path) -> dict[str, Node]:
    """All but .notgit and .update. Only empty folders are listed."""
    tree: dict[str, Node] = {}
    for path in root.iterdir() if root.exists() else []:
        if path.name in (".notgit", ".update"):
            continue
        if path.is_symlink():
            tree[path.name] = Link(os.readlink(path))
        elif path.is_dir():
            inner = {f"{path.name}/{name}": node for name, node in read_tree(path).items()}
            tree.update(inner or {path.name: FOLDER})
        else:
            contents = path.read_bytes()
            tree[path.name] = Program(contents) if path.stat().st_mode & 0o100 else contents
    return tree


def object_path(contents: bytes) -> str:
    digest = hashlib.sha256(contents).hexdigest()
    return f"objects/{digest[:2]}/{digest[2:]}"


class Publisher:
    def __init__(self, folder: Path, product: str = "racer", *options: Any) -> None:
        self.folder = folder
        self.store = folder / ".notgit"
        self.product = product
        folder.mkdir(parents=True, exist_ok=True)
        self.key: str = self.json("init", "--product", product, *options)["key"]

    def run(self, *words: Any, **options: Any) -> "subprocess.CompletedProcess[str]":
        return run("notgit", "-C", self.folder, *words, **options)

    def json(self, *words: Any, **options: Any) -> Any:
        return run_json("notgit", "-C", self.folder, *words, **options)

    def failure(self, *words: Any, **options: Any) -> str:
        return self.run(*words, status=1, **options).stderr

    def set_files(self, tree: Tree) -> None:
        for path in self.folder.iterdir():
            if path.is_symlink() or not path.is_dir():
                path.unlink()
            elif path != self.store:
                shutil.rmtree(path)
        write_tree(self.folder, tree)

    def commit(self, tree: Tree, message: str = "A change", channel: str = "stable") -> Any:
        self.set_files(tree)
        return self.json("commit", "-m", message, "--channel", channel)

    def key_file(self, role: str) -> Path:
        """`role` is "root" or "signing"."""
        delegation = json.loads((self.store / "store.json").read_text())["delegation"]
        public = json.loads(delegation.splitlines()[0])["root" if role == "root" else "signer"]
        keys = Path(os.environ["XDG_CONFIG_HOME"]) / "notgit"
        return keys / f"{self.product}-{role}-{public[:16]}.pem"

    def forge(self, manifest: Optional[str] = None, **changes: Any) -> None:
        """Signs stable again, as notgit never would: with this manifest or these pointer keys."""
        path = self.store / "channels" / "stable"
        lines = path.read_text().splitlines()
        pointer = json.loads(lines[3])
        pointer["sequence"] += 1
        if manifest is not None:
            listed = self.add_object(manifest.encode())
            pointer["version"] += 1
            step = {"format": "notgit-step", "format_version": 1, "manifest": listed}
            step["version"] = pointer["version"]
            pointer["manifest"] = listed["sha256"]
            pointer["step"] = self.add_object(json.dumps(step).encode())
        statement = json.dumps({**pointer, **changes})
        message = self.store / "message"
        message.write_text(f"notgit-pointer 1\n{statement}")
        command = ["openssl", "pkeyutl", "-sign", "-rawin", "-in", str(message)]
        signature = subprocess.check_output([*command, "-inkey", str(self.key_file("signing"))])
        message.unlink()
        path.write_text("\n".join([*lines[:3], statement, signature.hex(), ""]))

    def add_object(self, contents: bytes) -> dict[str, Any]:
        write_tree(self.store, {object_path(contents): contents})
        return {"sha256": hashlib.sha256(contents).hexdigest(), "size": len(contents)}


class Player:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run(self, *words: Any, **options: Any) -> "subprocess.CompletedProcess[str]":
        return run("kerbside-update", *words, "--dir", self.folder, **options)

    def json(self, *words: Any, **options: Any) -> Any:
        return run_json("kerbside-update", *words, "--dir", self.folder, **options)

    def failure(self, *words: Any, **options: Any) -> str:
        return self.run(*words, status=1, **options).stderr

    def install(self, url: str, key: str, *words: Any) -> Any:
        return self.json("apply", "--url", url, "--key", key, *words)

    @property
    def tree(self) -> dict[str, Node]:
        return read_tree(self.folder)


class Exchange(BaseHTTPRequestHandler):
    """One request to a StaticServer."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "StaticServer"

    @property
    def file(self) -> Path:
        # A proxy is asked for the whole URL.
        return self.server.root / re.sub(r"^(http://[^/]+)?/", "", self.path)

    def do_GET(self) -> None:
        self.server.requests.append((self.path, self.headers["Range"]))
        if not (self.server.meddle and self.server.meddle(self)):
            self.send_file()

    def send_file(self, cut_after: Optional[int] = None) -> bool:
        if not self.file.is_file():
            return self.send_body(b"", 404)
        contents = self.file.read_bytes()
        if not self.headers["Range"]:
            return self.send_body(contents, cut_after=cut_after)
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        span = f"bytes {start}-{len(contents) - 1}/{len(contents)}"
        return self.send_body(contents[start:], 206, cut_after, {"Content-Range": span})

    def send_body(
        self,
        body: bytes,
        status: int = 200,
        cut_after: Optional[int] = None,
        headers: Optional[dict[str, str]] = None,
    ) -> bool:
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.server.sent.append(len(body[:cut_after]))
        self.wfile.write(body[:cut_after])
        self.close_connection = cut_after is not None
        return True

    def send_endlessly(self) -> bool:
        self.send_response(200)
        self.end_headers()
        while True:
            self.wfile.write(bytes(1 << 16))

    def log_message(self, *_: Any) -> None:
        pass


class StaticServer(ThreadingHTTPServer):
    """Serves a folder on loopback. `meddle` answers a request itself by returning True."""

    request_queue_size = 64

    def __init__(self, root: Path) -> None:
        super().__init__(("127.0.0.1", 0), Exchange)
        self.root = root
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.meddle: Optional[Callable[[Exchange], bool]] = None
        self.requests: list[tuple[str, Optional[str]]] = []
        self.sent: list[int] = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_: Any) -> None:
        """Clients hang up on bad replies; that is what is being tested."""

    def __exit__(self, *_: Any) -> None:
        self.stop()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def forget(self) -> None:
        self.requests.clear()
        self.sent.clear()


class World:
    """A publisher whose store is on a static server, and a player of it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.publisher = Publisher(folder / "published")
        self.server = StaticServer(self.publisher.store)
        self.player = Player(folder / "installed")

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *_: Any) -> None:
        self.server.stop()

    def install(self, tree: Tree) -> Any:
        self.publisher.commit(tree, "First")
        report = self.player.install(self.server.url, self.publisher.key)
        self.server.forget()
        return report

    def update(self, tree: Tree) -> Any:
        self.publisher.commit(tree)
        self.server.forget()
        return self.player.json("apply")

    def assert_refused(self, words: str, *arguments: Any) -> None:
        """An apply fails with these words, and changes nothing."""
        state = self.player.folder / ".update" / "state.json"
        before = self.player.tree, state.read_text()
        assert words in self.player.failure("apply", *arguments)
        assert (self.player.tree, state.read_text()) == before
        self.player.run("verify")


def run_faulty(
    program: str, kind: str, step: int, *words: Any
) -> "subprocess.CompletedProcess[str]":
    """Runs "update" or "notgit" with a fault; tests/unit/updater/faults.c lists the kinds."""
    environment = {**os.environ, "FAULT_KIND": kind, "FAULT_AT": str(step)}
    return run(f"../unit/faulty-{program}", *words, status=None, env=environment)


def restore(original: Path, copy: Path) -> None:
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(original, copy, symlinks=True)
