"""A pytest fixture: a private X display that is exactly as large as the tests' window."""

import os
import subprocess
from pathlib import Path
from typing import Iterator

import pytest

from support.game import WINDOW


@pytest.fixture
def display(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    reader, writer = os.pipe()
    screen = "{}x{}x24".format(*WINDOW)
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", screen, "-nolisten", "tcp"]
    server = subprocess.Popen([*command, "-noreset"], pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    with os.fdopen(reader) as announcement:
        monkeypatch.setenv("DISPLAY", ":" + announcement.readline().strip())
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    # Mesa then draws on the game's own thread, where a sanitizer can follow it.
    monkeypatch.setenv("LP_NUM_THREADS", "0")
    suppressions = Path(__file__).with_name("leaks.supp")
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={suppressions}:print_suppressions=0")
    yield
    server.terminate()
    server.wait()
