import shutil

import pytest

from support.display import display  # noqa: F401
from support.programs import ROOT

from support.releases import World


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


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as world:
        yield world


@pytest.fixture
def source_copy(tmp_path):
    """Our data files, to edit and pass as --source."""
    for folder in "cardata", "game/data":
        shutil.copytree(ROOT / folder, tmp_path / "source" / folder)
    return tmp_path / "source"
