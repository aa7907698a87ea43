"""A checked-in replay must come out the same everywhere, until the simulation's version changes."""

import random
import subprocess

import pytest

from support.game import Replay
from support.programs import BIN, BUILD, ROOT, run_json

FROZEN = ROOT / "tests/data/frozen"
FROZEN_KARTS = ROOT / "tests/data/frozen-karts"

# For each simulation version: its replay, and the same race with wild inputs. Never edit a row.
STATE_HASHES = {
    1: ("ab6bb0dcbe7494f1", "74c807ded8835f89"),
    2: ("f21a6d87bf503b03", "41f1edf19ee268de"),
}
KART_STATE_HASHES = {
    2: ("9bee0e91130d1bba", "ded37de2a515b39f"),
}


def current_version():
    return run_json("kerbside-sim", "boards")["simulation_version"]


def verify(program, replay, threads=1, source=FROZEN):
    return run_json(
        program, "verify", replay, "--source", source, "--threads", threads, status=None
    )


def state_hashes(program, tmp_path, threads, source):
    path = source / f"simulation-{current_version()}.replay"
    clean = verify(program, path, threads, source)
    assert clean["valid"]
    # Walls, spins, reverse and respawns, which the AI's own lap leaves out.
    replay, chance = Replay.read(path), random.Random(4)
    pedals = [(255, 0, 0)] * 12 + [(255, 0, 1), (0, 255, 0)] * 3 + [(0, 0, 2)]
    if source == FROZEN_KARTS:
        pedals += [(255, 0, 4), (255, 0, 128), (255, 0, 1)] * 2
    bursts = [bytes([chance.randrange(256), *chance.choice(pedals)]) for _ in range(60)]
    replay.inputs = b"".join(burst * 90 for burst in bursts)
    wild = verify(program, replay.write(tmp_path / "wild.replay"), threads, source)
    return clean["state_hash"], wild["state_hash"]


def check_hashes(program, tmp_path, threads=1):
    for source, hashes in (FROZEN, STATE_HASHES), (FROZEN_KARTS, KART_STATE_HASHES):
        assert state_hashes(program, tmp_path, threads, source) == hashes[current_version()]


@pytest.mark.threads
@pytest.mark.parametrize("threads", [1, 4])
def test_this_build_gives_the_checked_in_hashes(tmp_path, threads):
    check_hashes(BIN / "kerbside-sim", tmp_path, threads)


def test_every_version_has_its_replay_and_older_ones_are_told_apart():
    for version in range(1, current_version() + 1):
        report = verify("kerbside-sim", FROZEN / f"simulation-{version}.replay")
        assert report["reason"] == (None if version == current_version() else "other_rules")


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "compiler, cxx, build_type",
    [
        ("clang", "clang++", "Release"),
        # Each is a build of its own, and the usual build is gcc's Release already.
        pytest.param("clang", "clang++", "Debug", marks=pytest.mark.long),
        pytest.param("gcc", "g++", "Debug", marks=pytest.mark.long),
        pytest.param("gcc", "g++", "Release", marks=pytest.mark.long),
    ],
)
def test_gcc_and_clang_agree_in_debug_and_release(tmp_path, compiler, cxx, build_type):
    folder = BUILD / "compilers" / f"{compiler}-{build_type}"
    options = [f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_CXX_COMPILER={cxx}"]
    options += [f"-DCMAKE_BUILD_TYPE={build_type}", "-DKERBSIDE_WERROR=ON"]
    subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *options], check=True)
    subprocess.run(["ninja", "-C", folder, "-j2", "kerbside-sim"], check=True)
    check_hashes(folder / "bin/kerbside-sim", tmp_path)
