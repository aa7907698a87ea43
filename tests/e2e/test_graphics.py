"""What the renderer draws. A screenshot fails by itself if OpenGL has reported an error."""

import itertools
import json

import pytest
from PIL import ImageChops, ImageFilter, ImageStat

from support.game import RING, add_content, screenshot, settings_folder, share_changed, write_json
from support.programs import ROOT, run

pytestmark = pytest.mark.usefixtures("display", "shader_cache")

DATA = ROOT / "game/data"
CIRCUITS = sorted(
    path.stem for path in (DATA / "tracks").glob("*.json") if '"town"' not in path.read_text()
)
KART_TRACKS = sorted(path.stem for path in (DATA / "kart_tracks").glob("*.json"))
PRESETS = ["lowest", "low", "medium", "high", "highest"]
# The road before the camera, in the 480x270 window.
ROAD = (110, 150, 370, 235)


@pytest.fixture
def shader_cache(tmp_path_factory, monkeypatch):
    """One for all these tests, since a software renderer compiles slowly."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "shaders"))


@pytest.fixture
def shoot(tmp_path):
    def shoot(track, preset, *options):
        return screenshot(tmp_path / "shot.png", "--track", track, "--preset", preset, *options)

    return shoot


def brightness(image, box):
    return ImageStat.Stat(image.crop(box).convert("L")).mean[0]


def assert_shows_a_scene(image, what):
    """Between the HUD's corners, so that the HUD alone cannot pass."""
    middle = image.crop((100, 60, 380, 200))
    assert len(middle.getcolors(1 << 20)) > 500, what
    assert ImageStat.Stat(middle.convert("L")).stddev[0] > 15, what
    assert brightness(image, ROAD) > 45, what


def test_every_circuit_is_drawn_and_has_a_look_of_its_own(shoot):
    pictures = {track: shoot(track, "lowest", "--cars", 4, "--at", 4.5) for track in CIRCUITS}
    for track, picture in pictures.items():
        assert_shows_a_scene(picture, track)
    for one, other in itertools.combinations(CIRCUITS, 2):
        assert share_changed(pictures[one], pictures[other]) > 0.3, (one, other)


def test_every_kart_track_is_drawn_in_the_thick_of_a_race(shoot):
    race = ["--mode", "kart", "--autopilot", "--cars", 16, "--at", 9]
    for track, preset in [*((track, "lowest") for track in KART_TRACKS), (KART_TRACKS[0], "high")]:
        assert_shows_a_scene(shoot(track, preset, *race), (track, preset))


def test_every_preset_draws_the_night_so_that_it_can_be_read(shoot):
    shipped = [json.loads(path.read_text()) for path in (DATA / "presets").glob("*.json")]
    assert [each["config_name"] for each in sorted(shipped, key=lambda p: p["rank"])] == PRESETS
    pictures = [shoot("harbour", preset, "--cars", 4, "--at", 4.5) for preset in PRESETS]
    for preset, picture in zip(PRESETS, pictures):
        assert_shows_a_scene(picture, preset)
    for lower, higher in itertools.pairwise(pictures):
        assert share_changed(lower, higher) > 0


def stair_steps(image):
    """How many pixels differ sharply from the next."""
    steps = ImageChops.difference(image, ImageChops.offset(image, 0, 1)).crop((100, 60, 380, 235))
    return sum(steps.convert("L").histogram()[70:])


def test_the_antialiasing_setting_overrules_the_preset(shoot):
    add_content("tracks/ring", RING)
    steps = {}
    for preset, setting in ("lowest", "auto"), ("lowest", "on"), ("low", "auto"), ("low", "off"):
        write_json(settings_folder() / "config.json", {"antialiasing": setting})
        steps[preset, setting] = stair_steps(shoot("ring", preset, "--at", 4.5))
    assert steps["lowest", "on"] < 0.8 * steps["lowest", "auto"]
    assert steps["low", "auto"] < 0.8 * steps["low", "off"]


def test_a_players_preset_casts_solid_shadows_with_no_speckles(shoot):
    """The sun is behind the camera, so that all that faces us is lit and could show acne."""
    sky = {"sun_bearing_deg": 250, "sun_height_deg": 35, "flocks": 0}
    add_content("tracks/ring", RING | {"sky": sky})
    for name, cascades in ("plain", 0), ("shaded", 2):
        preset = {"extends": "medium", "config_name": name, "shadow_cascades": cascades}
        add_content(f"presets/{name}", preset)
    plain, shaded = (shoot("ring", name, "--at", 4.5) for name in ("plain", "shaded"))
    darker = ImageChops.subtract(plain, shaded).convert("L").point(lambda level: 255 * (level > 6))
    solid = darker.filter(ImageFilter.MinFilter(3))
    car = (200, 160, 280, 225)
    assert brightness(solid, ROAD) > 0.02 * 255
    assert brightness(darker, car) < 0.25 * 255


def test_an_unknown_preset_is_refused_with_the_list_of_those_there_are(tmp_path):
    add_content("presets/mine", {"config_name": "in between", "rank": 2.5})
    result = run("kerbside", "--preset", "ultra", "--screenshot", tmp_path / "no.png", status=1)
    assert '"ultra"; there are lowest, low, in between, medium, high, highest' in result.stderr
