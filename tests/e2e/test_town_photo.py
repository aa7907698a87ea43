"""Pictures of the town. The command fails by itself on any GL error."""

import re

import pytest
from PIL import Image, ImageStat

from support.game import share_changed
from support.programs import run

pytestmark = pytest.mark.usefixtures("display")

WIDTH, HEIGHT = 192, 160
MOST_TRIANGLES = 32_000
BUILT_UP = {
    "Downtown": "4,-250",
    "Old Town": "-200,-186",
    "Maple Fields": "550,-296",
    "Westfield": "-600,0",
}
DISTRICTS = BUILT_UP | {
    "Harbour": "-60,-524",
    "Pine Hills": "-300,440",
    "Seaside": "marina",
    "Speedway": "speedway",
    "Ring Road": "890,-100",
}


def days_and_nights(folder, viewpoints, preset):
    path = folder / "town.png"
    options = [word for viewpoint in viewpoints for word in ("--from", viewpoint)]
    options += ["--hour", 14, "--hour", 23, "--preset", preset, "--size", f"{WIDTH}x{HEIGHT}"]
    said = run("kerbside", "photo", *options, "--columns", 6, "--out", path).stdout
    sheet = Image.open(path).convert("RGB")
    corners = [(i % 6 * WIDTH, i // 6 * HEIGHT) for i in range(2 * len(viewpoints))]
    pictures = [sheet.crop((x, y, x + WIDTH, y + HEIGHT)) for x, y in corners]
    triangles = [int(count) for count in re.findall(r"(\d+) triangles", said)]
    return pictures[::2], pictures[1::2], triangles


def brightness(picture):
    return ImageStat.Stat(picture.convert("L")).mean[0]


def pixels_lit_up(day, night):
    """Glass that is blue by day and amber by night."""
    pairs = zip(day.getdata(), night.getdata())
    return sum(was[2] > was[0] and now[0] > max(now[2] + 60, 170) for was, now in pairs)


def test_every_district_shows_by_day_and_by_night_and_looks_like_no_other(tmp_path):
    days, nights, triangles = days_and_nights(tmp_path, DISTRICTS.values(), "lowest")
    assert len(triangles) == 2 * len(DISTRICTS) and max(triangles) < MOST_TRIANGLES
    for index, (name, day, night) in enumerate(zip(DISTRICTS, days, nights)):
        assert min(len(set(picture.getdata())) for picture in (day, night)) > 1000, name
        assert 30 < brightness(night) < 0.85 * brightness(day), name
        assert all(share_changed(day, other) > 0.2 for other in days[:index]), name
        if name in BUILT_UP:
            assert pixels_lit_up(day, night) > 20, name


def test_shadows_and_bloom_keep_the_same_picture(tmp_path):
    plain, fine = (days_and_nights(tmp_path, ["home"], preset) for preset in ("lowest", "high"))
    for hour in range(2):
        assert share_changed(plain[hour][0], fine[hour][0]) > 0.01
        assert abs(brightness(plain[hour][0]) - brightness(fine[hour][0])) < 20


def test_a_wrong_place_or_hour_is_explained():
    for text in ("nowhere", "1,2,"):
        assert f"--from is '{text}'" in run("kerbside", "photo", "--from", text, status=1).stderr
    refusal = run("kerbside", "photo", "--from", "home", "--hour", 25, status=2)
    assert "--hour is '25'" in refusal.stderr
