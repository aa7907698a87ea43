"""Publishing and updating, beside casync and rsync. The real inputs are cached in build/bench."""

import re
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator
from unittest import mock

from bench.report import medians_in_turn, row
from support.programs import BIN, BUILD
from support.releases import Player, Publisher
from support.webd import Webd

CACHE = BUILD / "bench"
GAME_DATA = Path("/usr/share/games/supertuxkart/data")
PACKAGES = ["libssl3", "git", "libpython3.11-stdlib"]


def output(*command: Any, **options: Any) -> str:
    return subprocess.check_output([*map(str, command)], text=True, **options)  # type: ignore


def seconds(*commands: list[Any]) -> float:
    start = time.perf_counter()
    for command in commands:
        output(*command)
    return time.perf_counter() - start


def clear(*paths: Path) -> None:
    """Also waits for the disk, so that one measure does not pay for the one before."""
    for path in paths:
        shutil.rmtree(path, ignore_errors=True)
    output("sync")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """On the build folder's disk, with a place for keys that is not the user's own."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        with mock.patch.dict("os.environ", XDG_CONFIG_HOME=name, no_proxy="*"):
            yield Path(name)


class CountingRelay:
    """Passes TCP through to a loopback port, and counts the bytes in both directions."""

    def __init__(self, port: int) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.counts: list[int] = []
        threading.Thread(target=self.accept, args=[port], daemon=True).start()

    def accept(self, port: int) -> None:
        while True:
            client = self.listener.accept()[0]
            server = socket.create_connection(("127.0.0.1", port))
            for ends in [(client, server), (server, client)]:
                threading.Thread(target=self.pump, args=ends, daemon=True).start()

    def pump(self, source: socket.socket, sink: socket.socket) -> None:
        while chunk := source.recv(1 << 16):
            self.counts.append(len(chunk))
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


def wire_bytes_of_apply(webd: Webd, player: Player) -> int:
    relay = CountingRelay(webd.port)
    player.run("apply", "--url", f"{relay.url}/racer")
    return sum(relay.counts)


def assert_same(published: Path, installed: Path) -> None:
    output("diff", "-r", "--no-dereference", "-x", ".notgit", "-x", ".update", published, installed)


def unpack_two_versions(package: str, into: Path) -> None:
    listing = output("apt-cache", "madison", package).splitlines()
    versions = list(dict.fromkeys(line.split("|")[1].strip() for line in listing))
    if len(versions) < 2:
        raise LookupError(f"apt offers only one version of {package}")
    for name, version in zip(["new", "old"], versions):
        output(
            "apt-get", "-qq", "download", f"{package}={version}", cwd=into, stderr=subprocess.PIPE
        )
        (archive,) = into.glob("*.deb")
        output("dpkg", "-x", archive, into / name)
        archive.unlink()


def real_update() -> Path:
    """Holds old/ and new/. Links that lead out of them are left out, since no release has those."""
    cached = CACHE / "real-update"
    if not cached.exists():
        with scratch_folder() as scratch:
            unpacked = scratch / "unpacked"
            unpacked.mkdir()
            for package in PACKAGES:
                unpack_two_versions(package, unpacked)
            for path in list(unpacked.rglob("*")):
                if path.is_symlink() and path.readlink().is_absolute():
                    path.unlink()
            unpacked.rename(cached)
    return cached


def measure_real_update(scratch: Path) -> None:
    old, new = real_update() / "old", real_update() / "new"
    output("cp", "-a", old, scratch / "rsynced")
    options = ["-acz", "--no-whole-file", "--delete", "--stats", "--no-human-readable"]
    stats = output("rsync", *options, f"{new}/", scratch / "rsynced")
    theirs = sum(map(int, re.findall(r"Total bytes (?:sent|received): (\d+)", stats)))

    publisher, player = Publisher(scratch / "packages"), Player(scratch / "updated")
    output("rsync", "-a", f"{old}/", publisher.folder)
    publisher.run("commit", "-m", "Old")
    with Webd(scratch / "packages-site", "--repo", publisher.folder) as webd:
        player.install(f"{webd.url}/racer", publisher.key)
        output("rsync", "-ac", "--delete", "--exclude=/.notgit", f"{new}/", publisher.folder)
        commit_s = seconds([BIN / "notgit", "-C", publisher.folder, "commit", "-m", "New"])
        ours = wire_bytes_of_apply(webd, player)
    assert_same(new, player.folder)
    changed = len(publisher.json("log")["commits"][0]["changed"])
    detail = f"{ours:,} B against {theirs:,} B; {changed} files changed; commit {commit_s:.1f} s"
    row("bytes on the wire for a real update / rsync", ours / theirs, detail, at_most=0.25)


def ratio_row(work: str, ours: float, theirs: float, at_most: float) -> None:
    row(work, ours / theirs, f"{ours:.3f} s against {theirs:.3f} s", at_most=at_most)


def measure_first_commit(game: Path, casync: list[Any], chunks: Path) -> None:
    def commit() -> float:
        clear(game / ".notgit")
        Publisher(game)
        return seconds([BIN / "notgit", "-C", game, "commit", "-m", "First"])

    def make() -> float:
        clear(game / ".notgit", chunks)
        return seconds(["casync", "make", *casync, game])

    theirs, ours = medians_in_turn(make, commit)
    ratio_row("first commit of the game / casync make", ours, theirs, 0.4)


def measure_install(url: str, key: str, player: Player, casync: list[Any]) -> None:
    def install() -> float:
        clear(player.folder)
        apply = [BIN / "kerbside-update", "apply", "--dir", player.folder]
        return seconds([*apply, "--url", url, "--key", key], ["sync"])

    def extract() -> float:
        clear(player.folder)
        return seconds(["casync", "extract", *casync, player.folder], ["sync"])

    theirs, ours = medians_in_turn(extract, install)
    ratio_row("install over loopback / casync extract and sync", ours, theirs, 1.0)


def measure_nothing_to_do(webd: Webd, game: Path, player: Player, copy: Path) -> None:
    rsync = ["rsync", "-a", "--exclude=/.notgit", f"{game}/", copy]
    output(*rsync)
    clear()
    apply = [BIN / "kerbside-update", "apply", "--dir", player.folder]
    theirs, ours = medians_in_turn(lambda: seconds(rsync), lambda: seconds(apply), rounds=21)
    ratio_row("apply with nothing to do / rsync -a", ours, theirs, 0.5)
    row("bytes on the wire for it", wire_bytes_of_apply(webd, player), "", at_most=1999)


def measure_game(scratch: Path) -> None:
    game, player = scratch / "game", Player(scratch / "installed")
    output("cp", "-aL", GAME_DATA, game)
    casync = [f"--store={scratch / 'chunks'}", scratch / "game.caidx"]
    measure_first_commit(game, casync, scratch / "chunks")
    with Webd(scratch / "site", "--repo", game) as webd:
        measure_install(f"{webd.url}/racer", Publisher(game).key, player, casync)
        assert_same(game, player.folder)
        measure_nothing_to_do(webd, game, player, scratch / "copy")


def main() -> None:
    with scratch_folder() as scratch:
        try:
            measure_real_update(scratch)
        except (LookupError, subprocess.CalledProcessError) as problem:
            if (CACHE / "real-update").exists():
                raise
            print(f"not measured: the real update needs two versions from apt ({problem})")
        measure_game(scratch)
