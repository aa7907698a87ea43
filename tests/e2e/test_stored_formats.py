"""docs/reference/formats.md agrees with the code, and its samples open. Never make one again.

The samples that are not opened here are opened by tests/unit/formats/, or by the tests of their
own part.
"""

import gzip
import re
import shutil
import struct
import subprocess

import pytest

from support.game import settings_folder
from support.manual import source_files
from support.postgres import program
from support.programs import ROOT, run, run_json
from support.sledding import Sledding

PAGE = ROOT / "docs/reference/formats.md"
SAMPLES = ROOT / "tests/data"
ROOT_KEY = "94e2132cc558633001cb79642868e69eec49ea52dd6a06674b4984d82bdbe9fc"

# For each row of the page, the source file and the words before its version.
CONSTANTS = {
    "config.json": ("settings.c", "SETTINGS_FORMAT_VERSION"),
    "accounts.json": ("account.c", "ACCOUNTS_FORMAT_VERSION"),
    "multiplayer.json": ("address_book.c", "FORMAT_VERSION"),
    "championship.json": ("championship.h", "SEASON_VERSION"),
    "kart_cup.json": ("championship.h", "SEASON_VERSION"),
    "trophies.json": ("trophies.c", "FORMAT_VERSION"),
    "Outbox": ("outbox.c", "OUTBOX_FORMAT_VERSION"),
    "Career": ("save.h", "SAVE_FORMAT_VERSION"),
    "Replay": ("replay.h", "REPLAY_FORMAT_VERSION"),
    "Race log": ("race_log.h", "RACE_LOG_FORMAT_VERSION"),
    "Content files": ("source.h", "DATA_FORMAT_VERSION"),
    "Store settings": ("store.c", "SETTINGS_VERSION"),
    "Commit record": ("repo.c", "FORMAT_VERSION"),
    "Pointer": ("pointer.c", "FORMAT_VERSION"),
    "Step": ("step.c", "FORMAT_VERSION"),
    "Manifest": ("manifest.c", "FORMAT_VERSION"),
    "Patch": ("patch.c", "FORMAT_VERSION"),
    "Install state": ("install_state.c", "FORMAT_VERSION"),
    "Journal": ("journal.c", "FORMAT_VERSION"),
    "Stamps": ("stamps.c", "stamps"),
    "The daemon's config file": ("config.c", "CONFIG_VERSION"),
    "Ghost": ("ghost_lap.c", "GHOST_FORMAT_VERSION"),
}
# The page says why these have no sample.
NEVER_READ_BY_ANOTHER_BUILD = {
    ("pack.h", "PACK_FORMAT_VERSION"),
    ("codec.h", "ENTITY_FORMAT_VERSION"),
    ("transcript.c", "TRANSCRIPT_FORMAT_VERSION"),
}


def rows():
    """Each format's name, less any remark after a comma, with its version and samples."""
    tables = re.findall(r"^\| Format \|.*\n.*\n((?:\|.*\n)+)", PAGE.read_text(), re.M)
    for line in "".join(tables).splitlines():
        name, version, _, samples = (cell.strip() for cell in line.split("|")[1:5])
        yield name.strip("`").split(",")[0], version, re.findall(r"\[(.*?)\]\((.*?)\)", samples)


def code():
    paths = (path for path in source_files() if ROOT / "tests" not in path.parents)
    return [path for path in paths if path.suffix in (".c", ".h")]


def version_in(file, words):
    texts = "".join(path.read_text() for path in code() if path.name == file)
    [version] = re.findall(rf"\b{words}(?: =)? (\d+)", texts)
    return version


def newest_migration(driver):
    return str(max(int(path.name[:4]) for path in ROOT.glob(f"db/{driver}/migrations/*.sql")))


def test_the_page_has_the_codes_versions():
    assert {name: version for name, version, _ in rows()} == {
        **{name: version_in(*where) for name, where in CONSTANTS.items()},
        "SQLite database": newest_migration("sqlite"),
        "PostgreSQL database": newest_migration("postgres"),
        "Key file": "PKCS #8",
    }


def test_no_format_in_the_code_is_missing_from_the_page():
    pattern = re.compile(r"\b(\w*FORMAT_VERSION) = \d")
    declared = {(path.name, name) for path in code() for name in pattern.findall(path.read_text())}
    assert declared - set(CONSTANTS.values()) == NEVER_READ_BY_ANOTHER_BUILD


def test_every_format_has_a_sample_of_its_present_version():
    for name, version, samples in rows():
        assert version in [label for label, _ in samples], f"{name} needs a sample of {version}"
        for _, link in samples:
            path = (PAGE.parent / link).resolve()
            assert SAMPLES in path.parents and path.exists(), link


def test_a_mod_that_builds_on_our_files_still_loads():
    shutil.copytree(SAMPLES / "mod-1", settings_folder() / "content")
    assert run_json("kerbside-bake", "check")["own"] == 6
    car = run_json("kerbside-bake", "show", "cardata", "mine")
    assert (car["name"], car["hp"], len(car["wheels"])) == ("Mine", 600, 4)
    [barrels] = run_json("kerbside-bake", "show", "tracks", "barrel_bay")["props"]
    assert (barrels["entity"], barrels["count"]) == ("barrel", 8)


@pytest.mark.parametrize("sample", ["frozen/simulation-2.replay", "multiplayer-1/race.racelog"])
def test_a_later_replay_or_race_log_is_refused_by_its_version(tmp_path, sample):
    later = bytearray((SAMPLES / sample).read_bytes())
    struct.pack_into("<I", later, len("KERBRPLY"), 2)
    (tmp_path / "later").write_bytes(later)
    report = run_json("kerbside-sim", "verify", tmp_path / "later", status=1)
    assert report["reason"] == "other_rules" and "format version 2" in report["message"]


def test_stored_keys_are_found_and_sign(tmp_path, monkeypatch):
    archive = SAMPLES / "keys-1.tar.gz"
    subprocess.run(["tar", "xzf", archive, "--no-same-owner", "-C", tmp_path], check=True)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    notgit = ("notgit", "-C", tmp_path / "published")
    (tmp_path / "published/words").write_text("second")
    assert run_json(*notgit, "commit", "-m", "With the signing key")["version"] == 2
    run(*notgit, "key", "rotate")
    assert run(*notgit, "key").stdout.strip() == ROOT_KEY
    assert run_json(*notgit, "fsck")["ok"]


def assert_holds_the_format_3_sample(site):
    assert site.records() == [(1, "Bo", 41_000), (2, "Ana", 43_000)]
    results = site.read("races/1")["results"]
    assert [(row["player"], row["time_ms"]) for row in results] == [
        ("Ana", 120_001), ("Bo", 120_002)
    ]
    token = site.log_in("Ana").json["token"]
    assert site.get(site.api("runs/1/replay"), token=token).json["time_ms"] == 43_000
    assert site.race("Cy", 40_000, inputs="not the sample's") == 3
    assert site.check()["problem_count"] == 0


def test_a_backup_of_format_3_restores(tmp_path):
    backup = tmp_path / "backup.sqlite"
    backup.write_bytes(gzip.decompress((SAMPLES / "site-format-3/backup.sqlite.gz").read_bytes()))
    run("kerbside-webd", "restore", backup, "--data", tmp_path / "site")
    with Sledding(tmp_path) as site:
        assert_holds_the_format_3_sample(site)


def test_a_postgresql_of_format_3_is_served(tmp_path, postgres):
    url = postgres.create_database()
    dump = gzip.decompress((SAMPLES / "site-format-3/postgres.sql.gz").read_bytes())
    subprocess.run([program("psql"), "-Xq1", "-v", "ON_ERROR_STOP=1", url], input=dump, check=True)
    with Sledding(tmp_path, "--database", url) as site:
        assert_holds_the_format_3_sample(site)
