"""Pictures of cars and models. The command fails by itself on any GL error."""

import json

import pytest
from PIL import Image, ImageChops

from support.game import share_changed, share_magenta, write_json
from support.programs import ROOT, run, sample

pytestmark = pytest.mark.usefixtures("display")

WIDTH, HEIGHT = 240, 160
CARS = sorted(path.stem for path in (ROOT / "cardata").glob("*.json"))
PIP = json.loads((ROOT / "cardata/pip.json").read_text())
COMET_MODEL = ROOT / "game/data/models/comet.json"


def photo(folder, count, *arguments):
    """The pictures of a sheet of one row, and last a spare place that shows the backdrop."""
    path = folder / "sheet.png"
    size = f"{WIDTH}x{HEIGHT}"
    run("kerbside", "photo", *arguments, "--size", size, "--columns", count + 1, "--out", path)
    sheet = Image.open(path).convert("RGB")
    assert sheet.size == ((count + 1) * WIDTH, HEIGHT)
    return [sheet.crop((i * WIDTH, 0, (i + 1) * WIDTH, HEIGHT)) for i in range(count + 1)]


def below_caption(picture):
    return picture.crop((0, HEIGHT // 6, WIDTH, HEIGHT))


def test_every_car_shows_whole_and_wrecked_and_looks_like_no_other(tmp_path):
    *whole, backdrop = map(below_caption, photo(tmp_path, len(CARS), "--angle", "145"))
    wrecked = map(below_caption, photo(tmp_path, len(CARS), "--angle", "145", "--damage", 0.9))
    for index, (name, picture, wreck) in enumerate(zip(CARS, whole, wrecked)):
        assert share_changed(backdrop, picture) > 0.12, name
        assert share_changed(picture, wreck) > 0.03, name
        assert all(share_changed(picture, other) > 0.08 for other in whole[:index]), name


def test_a_players_car_gets_a_body_and_the_icon_that_it_names_in_its_own_paint(tmp_path):
    car = {key: value for key, value in PIP.items() if key not in ("model", "extends")}
    car["material"] = {"MainColor": "#ff00ff"}
    files = [tmp_path / "low.json", tmp_path / "tall.json"]
    for path, icon in zip(files, ([2, 0], [2, 2])):
        write_json(path, car | {"icon": icon})
    first, second, _ = photo(tmp_path, 2, *files)
    assert share_magenta(below_caption(first)) > 0.04
    icons = [picture.crop((0, 0, WIDTH // 6, HEIGHT // 7)) for picture in (first, second)]
    assert all(share_magenta(icon) > 0.02 for icon in icons)
    assert ImageChops.difference(*icons).getbbox()


def test_the_sample_car_shows(tmp_path):
    [path] = sample("").rglob("NeonSpeedsterBox.json")
    picture, backdrop = map(below_caption, photo(tmp_path, 1, path))
    assert share_changed(backdrop, picture) > 0.12


def test_any_model_shows_and_so_do_the_bodies_that_players_files_may_name(tmp_path):
    names = ["lighthouse", "coupe", "hatchback", "roadster"]
    options = [word for name in names for word in ("--model", name)]
    *pictures, backdrop = map(below_caption, photo(tmp_path, len(names), *options))
    assert all(share_changed(backdrop, picture) > 0.02 for picture in pictures)


def test_every_driver_shows_and_so_do_other_parts_and_moves(tmp_path):
    names = sorted(path.stem for path in (ROOT / "game/data/characters").glob("*.json"))
    options = [word for name in names for word in ("--driver", name)]
    *own, backdrop = map(below_caption, photo(tmp_path, len(names), *options))
    other = photo(tmp_path, len(names), *options, "--kart", "racer+fish", "--move", "swim")
    for name, picture, changed in zip(names, own, map(below_caption, other)):
        assert share_changed(backdrop, picture) > 0.1, name
        assert share_changed(picture, changed) > 0.02, name


@pytest.mark.parametrize(
    "change, words",
    [
        ({"width": [[2, 0.9], [-2, 0.9]]}, "width[1] is at y = -2, expected more than the 2"),
        ({"windscreen": [0.9, 1.2]}, "expected windscreen and then back"),
        ({"decals": [{"from": "rear"}]}, "decals[0]: expected exactly one of outline, rect"),
        (
            {"decals": [{"from": "rear", "outline": [[0, 0], [1, 0], [0.2, 0.2], [0, 1]]}]},
            "outline[2] bends inwards",
        ),
    ],
)
def test_impossible_coachwork_is_refused_by_field(tmp_path, change, words):
    model = json.loads(COMET_MODEL.read_text())
    model["shapes"][0]["coachwork"] |= change
    write_json(tmp_path / "bent.json", model)
    message = run("kerbside", "photo", "--model", tmp_path / "bent.json", status=1).stderr
    assert "bent.json" in message and words in message


def test_wrong_usage_is_explained():
    assert 'did you mean "comet"' in run("kerbside", "photo", "commet", status=1).stderr
    assert "--angle is '30,'" in run("kerbside", "photo", "--angle", "30,", status=2).stderr
    assert "lower --size" in run("kerbside", "photo", "--size", "4000x4000", status=1).stderr
    assert "--move is 'fly'" in run("kerbside", "photo", "--move", "fly", status=2).stderr
