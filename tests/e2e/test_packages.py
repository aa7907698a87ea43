"""Kerbside outside its checkout: from packages, cmake --install, a clone and an archive."""

import json
import os
import shutil
import subprocess
import tarfile
from io import BytesIO

import pytest

from support.programs import BUILD, ROOT, run, run_json
from support.webd import Webd

pytestmark = pytest.mark.unsanitized

PROGRAMS = {
    "kerbside": ["kerbside"],
    "kerbside-simulation": ["kerbside-server", "kerbside-sim"],
    "kerbside-server": ["kerbside-webd"],
    "kerbside-tools": ["kerbside-bake", "kerbside-update", "notgit"],
}


def shell(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
    return result.stdout


def publish(prefix, release):
    run(prefix / "bin/notgit", "-C", release, "init", "--product", "kerbside")
    run(prefix / "bin/notgit", "-C", release, "commit", "-m", "First release")


def post_a_lap(game, webd):
    run(game, "account", "create", "Ana", input="correct horse battery\n")
    run(game, "account", "share", "on")
    assert run_json(game, "--headless")["status"] == "verified"
    assert webd.get_json("/kerbside/json/scoreboard")["scoreboard"][0]["player"] == "Ana"


def do_the_main_job(prefix, folder):
    release = folder / "release"
    shutil.copytree(prefix / "share/kerbside", release / "share/kerbside")
    (release / "bin").mkdir()
    shutil.copy(prefix / "bin/kerbside", release / "bin")
    publish(prefix, release)
    key = run(prefix / "bin/notgit", "-C", release, "key").stdout.strip()
    with Webd(folder / "site", "--repo", release, "--allow-bots", programs=prefix / "bin") as webd:
        [verifier] = webd.admin("verifier", "list")["verifiers"]
        assert verifier["program"] == str(prefix / "bin/kerbside-sim")
        source = ["--url", f"{webd.url}/kerbside", "--key", key]
        run(prefix / "bin/kerbside-update", "apply", "--dir", folder / "install", *source)
        post_a_lap(folder / "install/bin/kerbside", webd)


def check_manuals(prefix, program):
    [page] = prefix.glob(f"share/man/man?/{program}.?.gz")
    rendering = ["man", "--warnings", "--local-file", page]
    shown = subprocess.run(rendering, capture_output=True, text=True, check=True)
    assert shown.stderr == "" and "--version" in shown.stdout and "EXAMPLES" in shown.stdout
    assert complete(prefix, program, "--vers") == ["--version"]


def complete(prefix, *words):
    script = (
        'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
        '"_${1//-/_}" "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
    )
    completion = prefix / "share/bash-completion/completions" / words[0]
    return shell("bash", "-c", script, "bash", completion, *words).split()


def test_the_debian_packages_hold_their_programs_and_do_the_main_job(tmp_path):
    shell("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path / "packages")
    root = tmp_path / "root"
    needs = {}
    for package in (tmp_path / "packages").glob("*.deb"):
        name = shell("dpkg-deb", "--field", package, "Package").strip()
        needs[name] = shell("dpkg-deb", "--field", package, "Depends").lower()
        files = shell("dpkg-deb", "--vextract", package, root).split()
        assert sorted(f.split("/")[-1] for f in files if "/usr/bin/" in f[:-1]) == PROGRAMS[name]
        assert f"./usr/share/doc/{name}/copyright" in files
    assert needs.keys() == PROGRAMS.keys()
    assert "libsdl2" in needs["kerbside"] and "libbullet" in needs["kerbside-simulation"]
    on_a_server = needs["kerbside-server"] + needs["kerbside-simulation"]
    for program in PROGRAMS["kerbside-server"] + PROGRAMS["kerbside-simulation"]:
        on_a_server += shell("ldd", root / "usr/bin" / program).lower()
    graphics = ("libsdl", "libgl1", "libgl.", "epoxy", "x11")
    assert not [word for word in graphics if word in on_a_server]

    shell("desktop-file-validate", root / "usr/share/applications/kerbside.desktop")
    assert (root / "usr/share/icons/hicolor/scalable/apps/kerbside.svg").exists()
    assert (root / "lib/systemd/system/kerbside-.service.d/hardening.conf").exists()
    assert json.loads((root / "etc/kerbside/webd.json").read_text())["data"] == "/var/lib/kerbside"
    do_the_main_job(root / "usr", tmp_path)


def test_an_install_has_manuals_and_does_the_main_job_after_it_is_moved(tmp_path):
    shell("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved here")
    for programs in PROGRAMS.values():
        for program in programs:
            check_manuals(prefix, program)
    assert complete(prefix, "notgit", "pr") == ["promote"]
    assert complete(prefix, "kerbside-sim", "import") == ["import-track"]
    assert complete(prefix, "kerbside-webd", "adm") == ["admin"]
    assert complete(prefix, "kerbside-webd", "admin", "back") == ["backup"]
    assert complete(prefix, "kerbside", "acc") == ["account"]
    assert complete(prefix, "kerbside", "--laps", "") == []
    do_the_main_job(prefix, tmp_path)


def test_the_players_archive_carries_its_own_libraries_and_updates_itself(tmp_path):
    release = tmp_path / "release"
    stage = 'source scripts/release.sh; stage_release "$0"'
    shell("bash", "-ec", stage, release, cwd=ROOT, env={**os.environ, "BUILD": str(BUILD)})
    publish(BUILD, release)
    with Webd(tmp_path / "site", "--repo", release, "--allow-bots") as webd:
        with tarfile.open(fileobj=BytesIO(webd.get("/kerbside/install.tar.gz").body)) as archive:
            archive.extractall(tmp_path / "unpacked")
        game = (tmp_path / "unpacked").rename(tmp_path / "my games")
        libraries = shell("ldd", game / "bin/kerbside").splitlines()
        bullet = [line for line in libraries if "Bullet" in line]
        assert len(bullet) == 2 and all(f"{game}/" in line for line in bullet)
        assert list(game.glob("share/kerbside/fonts/*.otf"))

        (release / "NEWS").write_text("Faster cars\n")
        run("notgit", "-C", release, "commit", "-m", "Second release")
        run(game / "bin/kerbside-update", "apply", "--dir", game)
        assert (game / "NEWS").read_text() == "Faster cars\n"
        post_a_lap(game / "bin/kerbside", webd)


@pytest.mark.long
def test_a_clone_builds_installs_and_does_the_main_job_without_its_checkout(tmp_path):
    clone = tmp_path / "clone"
    shell("git", "clone", "--quiet", f"file://{ROOT}", clone)
    shell("cmake", "-S", clone, "-B", clone / "build", "-G", "Ninja")
    shell("cmake", "--build", clone / "build", "--target", "packaged", "--parallel", "2")
    shell("cmake", "--install", clone / "build", "--prefix", tmp_path / "prefix")
    shutil.rmtree(clone)
    do_the_main_job(tmp_path / "prefix", tmp_path)
