"""kerbside-sim dyno, and the car files that it accepts and refuses."""

import json

import pytest

from support.game import write_json
from support.programs import ROOT, run, run_json, sample

# Published road tests: hp, kg, seconds to 100 km/h and top speed in km/h.
ROAD_TESTS = {
    "Citroen C3": (70, 1145, 13.5, 163),
    "Volkswagen Golf": (105, 1295, 10.7, 192),
    "Chrysler 300C": (236, 2117, 7.4, 232),
    "Aston Martin DB9 Volante": (517, 1890, 4.6, 295),
}

WHEELS = [
    {"radius": 0.34, "xyz": [x, y, 0.15], "front": y < 0} for y in (-1.4, 1.4) for x in (0.8, -0.8)
]
PLAIN = {"name": "Plain", "wheels": WHEELS, "mass": 1400, "hp": 200, "gears": [4, 2.4, 1.6, 1.2, 1]}


@pytest.fixture
def car_file(tmp_path):
    def write(car):
        write_json(tmp_path / "car.json", car)
        return tmp_path / "car.json"

    return write


@pytest.mark.parametrize("base", ["plain", "sample"])
@pytest.mark.parametrize("model", ROAD_TESTS)
def test_power_and_mass_alone_give_a_real_cars_figures(car_file, base, model):
    hp, mass, seconds, top_kmh = ROAD_TESTS[model]
    car = PLAIN
    if base == "sample":
        car = json.loads(sample("cardata/NeonSpeedsterBox.json").read_text())
    report = run_json("kerbside-sim", "dyno", car_file(car | {"hp": hp, "mass": mass}))
    assert report["zero_to_100_s"] == pytest.approx(seconds, rel=0.2)
    assert report["top_speed_kmh"] == pytest.approx(top_kmh, rel=0.2)
    assert 24 < report["braking_100_m"] < 45


def test_the_manual_gives_each_of_our_cars_as_the_dyno_measures_it():
    manual = (ROOT / "docs/reference/cars.md").read_text()
    rows = set()
    for name in run_json("kerbside-sim", "list")["cars"]:
        test = run_json("kerbside-sim", "dyno", name)
        row = (
            f"| {test['zero_to_100_s']:.1f} | {test['top_speed_kmh']:.0f} "
            f"| {test['braking_100_m']:.1f} | {test['cornering_g']:.2f} |"
        )
        assert any(f"`{name}`" in line and row in line for line in manual.splitlines()), (name, row)
        rows.add(row)
    assert len(rows) >= 9


def test_a_car_that_cannot_reach_100_says_so(car_file):
    path = car_file(PLAIN | {"hp": 8})
    assert run_json("kerbside-sim", "dyno", path)["zero_to_100_s"] is None
    assert "0-100 km/h    never" in run("kerbside-sim", "dyno", path).stdout


def with_wheel(**changes):
    return {"wheels": WHEELS[:2] + [WHEELS[2] | changes] + WHEELS[3:]}


@pytest.mark.parametrize(
    "changes, message",
    [
        *[({key: None}, f"{key} is missing") for key in PLAIN],
        ({"mass": 0}, "mass is 0, expected a number from 50 to 40000"),
        ({"mass": "heavy"}, "mass is"),
        ({"hp": -5}, "hp is -5"),
        ({"hp": 1e300}, "hp is"),
        ({"grip": 40}, "grip is 40"),
        ({"maxturn": 35}, "maxturn is 35"),
        ({"suspention": 0}, "suspention is 0"),
        ({"suspentionDamping": -1}, "suspentionDamping is -1"),
        ({"idle": 7000}, "idle, redline and maxrpm are 7000, 6000 and 8000"),
        ({"gears": []}, "gears"),
        ({"gears": [3, 0]}, "gears[1] is 0"),
        ({"drive": "sideways"}, "drive is"),
        ({"front_weight": 1}, "front_weight is 1"),
        ({"nitro_s": 0}, "nitro_s is 0"),
        ({"wheels": WHEELS[:3]}, "wheels"),
        ({"wheels": [w | {"front": not w["front"]} for w in WHEELS]}, "wheels: the front ones"),
        (with_wheel(radius=0), "wheels[2].radius is 0"),
        (with_wheel(down=[0, 0, 1]), "down must point down"),
        (with_wheel(axel=[0, 0, 0]), "axel must lie across"),
    ],
)
def test_absurd_or_missing_values_are_refused_by_field(car_file, changes, message):
    car = {key: value for key, value in (PLAIN | changes).items() if value is not None}
    complaint = run("kerbside-sim", "dyno", car_file(car), status=1).stderr
    assert "car.json" in complaint and message in complaint
