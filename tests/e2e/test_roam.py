"""The city left to itself, with the player's autopilot driving from place to place."""

import pytest

from support.programs import run, run_json

LEAK_KB = 1024


def roam(minutes, seed, *options):
    journey = ["--minutes", minutes, "--seed", seed, *options]
    return run_json("kerbside-sim", "roam", *journey, timeout=180 + 60 * minutes)


def check_healthy(report, minutes):
    assert report["ticks"] == minutes * 60 * 120
    assert report["fell_through"] == 0
    assert report["stuck_cars"] * 100 <= report["cars"]
    assert report["active_cars"] > 30
    assert report["driven_m"] > 200 * minutes
    assert report["trips_failed"] == 0


def test_traffic_flows():
    check_healthy(roam(2, 1), 2)


@pytest.mark.threads
def test_the_seed_decides_the_hash_and_the_threads_do_not():
    hashes = [
        roam(0.15, seed, "--threads", threads)["state_hash"]
        for seed, threads in [(7, 1), (7, 3), (8, 1)]
    ]
    assert hashes[0] == hashes[1] != hashes[2]


def test_empty_streets_can_be_asked_for():
    report = roam(0.2, 1, "--traffic", 0, "--pedestrians", 0)
    assert (report["cars"], report["active_cars"]) == (1, 0)
    assert report["driven_m"] > 10


@pytest.mark.parametrize("option, value", [("--minutes", 0), ("--traffic", 401), ("--area", 0)])
def test_an_option_out_of_range_is_named(option, value):
    assert option in run("kerbside-sim", "roam", option, value, status=2).stderr


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 6))
def test_half_an_hour(seed):
    report = roam(30, seed)
    check_healthy(report, 30)
    assert report["trips_completed"] >= 6
    assert report["final_memory_kb"] < report["memory_kb"][2] + LEAK_KB
    assert roam(30, seed, "--threads", 3)["state_hash"] == report["state_hash"]
