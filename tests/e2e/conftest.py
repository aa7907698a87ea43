from functools import cache

import pytest

from support.display import xvfb
from support.game import WINDOW, copy_source
from support.postgres import Postgres
from support.programs import ROOT
from support.releases import World
from support.webd import Webd


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the user's keys, settings and proxies."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return home


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, monkeypatch):
    """Runs the test with its daemons on each kind. See is_wanted() for which run when."""
    if request.param == "postgresql":
        server = request.getfixturevalue("postgres")
        monkeypatch.setattr(Webd, "database_for", cache(lambda _: server.create_database()))
    return request.param


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as world:
        yield world


@pytest.fixture
def source_copy(tmp_path):
    return copy_source(tmp_path / "source")


@pytest.fixture
def display(monkeypatch):
    """A display that is exactly as large as the game's window."""
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    # Mesa then draws on the game's own thread, where a sanitizer can follow it.
    monkeypatch.setenv("LP_NUM_THREADS", "0")
    suppressions = ROOT / "tests/support/leaks.supp"
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={suppressions}:print_suppressions=0")
    with xvfb(*WINDOW) as name:
        monkeypatch.setenv("DISPLAY", name)
        yield
