"""Follows the modders' pages: the first mods, the barrel file by file, and models from glTF."""

import array
import base64
import cmath
import io
import json
import struct

import pytest
from PIL import Image

from support.game import (
    RING, Window, add_content, edit_json, follow_modding_guide, screenshot, settings_folder,
    share_changed, share_magenta, write_json,
)
from support.programs import run, run_json, sample

BLAST_AT_S = 5.2


def test_the_first_mods_are_driven_and_played():
    paths = follow_modding_guide("docs/modders.md")
    assert run_json("kerbside-bake", "check")["own"] == len(paths) == 4
    ours, mine = (run_json("kerbside-sim", "dyno", car) for car in ("comet", "rocket"))
    assert mine["top_speed_kmh"] > ours["top_speed_kmh"] + 20
    assert run_json("kerbside-sim", "scenario", "lunch")["passed"]


@pytest.fixture
def barrel():
    """The effect's file."""
    paths = follow_modding_guide()
    assert run_json("kerbside-bake", "check")["own"] == 5
    return paths["effects/barrel_blast"]


def test_the_barrels_blast_changes_the_race_and_their_looks_do_not(barrel):
    def race():
        return run_json("kerbside-sim", "race", "--track", "barrel_bay")

    whole = race()
    assert whole["results"][0]["finished"] and whole["board"] is None
    edit_json(barrel, particles=[], lights=[], sounds=[])
    assert race() == whole
    edit_json(barrel, impulses=[])
    assert race()["results"][0]["time_ms"] < whole["results"][0]["time_ms"] - 200


@pytest.mark.usefixtures("display")
def test_the_barrel_is_seen_and_so_are_its_fire_smoke_and_light(barrel, tmp_path):
    def frame(at_s):
        return screenshot(tmp_path / "f.png", "--track", "barrel_bay", "--autopilot", "--at", at_s)

    assert share_magenta(frame(4.4)) > 0.002
    effect, last = json.loads(barrel.read_text()), frame(BLAST_AT_S)
    smoke = [emitter for emitter in effect["particles"] if emitter["use"] == "smoke"]
    for less in {"particles": smoke}, {"particles": []}, {"lights": []}:
        edit_json(barrel, **less)
        before, last = last, frame(BLAST_AT_S)
        assert share_changed(before, last) > 0.01, less


def ringing(samples):
    """The strength of the barrel's 1,320 Hz in the loudest twentieth of a second."""
    turns = [cmath.exp(-2j * cmath.pi * 1320 * i / 44100) for i in range(2205)]
    left = samples[::2]
    windows = (left[start:][:2205] for start in range(0, len(left), 4410))
    return max(abs(sum(map(complex.__mul__, turns, window))) / 2205 for window in windows)


@pytest.mark.usefixtures("display")
def test_the_barrel_is_heard(barrel, tmp_path, monkeypatch):
    recording = tmp_path / "sound.raw"
    # A slow machine would hear more of the tune before the start, and a note may be the barrel's.
    write_json(settings_folder() / "config.json", {"music_volume": 0})
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(recording))
    with Window(tmp_path, "--dev", "--track", "barrel_bay") as game:
        game.wait_until(lambda: game.car["time_ms"] > 0, "the start")
        quiet_bytes = recording.stat().st_size
        game.xdotool("keydown", "Up")
        game.wait_until(lambda: 10 < game.car["distance_m"] < 500, "the barrels")
        game.wait_frames(3)
        half_a_second_on = recording.stat().st_size + 8 * 22050
        game.wait_until(lambda: recording.stat().st_size > half_a_second_on, "the bang")
    samples = array.array("f", recording.read_bytes())
    before = samples[: quiet_bytes // 8 * 2]
    assert 0.05 < max(before) and max(map(abs, samples)) < 1
    assert ringing(samples) > 5 * ringing(before)


def data_uri(data, kind="application/octet-stream"):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def toy_car(path):
    """One textured cube with a shape key, used as a body, four wheels and a socket's parent."""
    corners = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    arrays = [
        ("VEC3", 5126, "f", sum(corners, ())),
        ("VEC2", 5126, "f", (0.5, 0.25) * 8),
        ("VEC3", 5126, "f", (0, 1, 0) * 8),
        ("SCALAR", 5125, "I", [face[i] for face in faces for i in (0, 1, 2, 0, 2, 3)]),
    ]
    blobs = [struct.pack(f"<{len(values)}{code}", *values) for _, _, code, values in arrays]
    picture, png = Image.new("RGB", (4, 4), "#00ff00"), io.BytesIO()
    picture.paste("#ff00ff", (0, 0, 4, 2))  # only the top half, to catch a flipped texture
    picture.save(png, "PNG")
    nodes = [{"name": "body", "mesh": 0, "translation": [0, 0.8, 0], "scale": [0.8, 0.4, 2]}]
    nodes += [{"name": "socket_spoiler.001", "translation": [0, 1.2, -1.8]}]
    nodes += [
        {"name": "Wheel", "mesh": 0, "translation": [x, 0.35, z], "scale": [0.1, 0.35, 0.35]}
        for x in (-0.9, 0.9)
        for z in (-1.3, 1.3)
    ]
    primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 3, "material": 0}
    return write_json(path, {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{
            "primitives": [primitive | {"targets": [{"POSITION": 2}]}],
            "extras": {"targetNames": ["lift"]},
        }],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": data_uri(png.getvalue(), "image/png")}],
        "buffers": [{"uri": data_uri(blob), "byteLength": len(blob)} for blob in blobs],
        "bufferViews": [{"buffer": i, "byteLength": len(blob)} for i, blob in enumerate(blobs)],
        "accessors": [
            {"bufferView": i, "type": kind, "componentType": number, "count": 36 if i == 3 else 8}
            for i, (kind, number, _, _) in enumerate(arrays)
        ],
    })


@pytest.mark.usefixtures("display")
def test_a_gltf_car_is_imported_drawn_and_driven(tmp_path):
    file = toy_car(tmp_path / "toy.gltf")
    run("kerbside-bake", "import", file, "--car")
    model = run_json("kerbside-bake", "show", "models", "toy")
    assert [morph["name"] for morph in model["morphs"]] == ["lift"]
    assert model["shapes"][0]["mesh"]["morphs"][0]["offsets"][0] == [0, 0, 0.4]
    assert model["sockets"][0] == {"name": "spoiler", "at": [0, 1.8, 1.2], "entity": "spoiler"}
    wheels = run_json("kerbside-bake", "show", "cardata", "toy")["wheels"]
    assert sorted(wheel["xyz"][1] for wheel in wheels if wheel.get("front")) == [-1.3, -1.3]
    assert share_magenta(screenshot(tmp_path / "toy.png", "--car", "toy")) > 0.02
    assert run_json("kerbside-sim", "race", "--car", "toy")["results"][0]["finished"]
    assert "--force" in run("kerbside-bake", "import", file, "--car", status=1).stderr


def test_a_bad_gltf_file_is_refused_and_nothing_is_written(tmp_path):
    file = toy_car(tmp_path / "toy.gltf")
    edit_json(file, scenes=[{"nodes": [0]}])
    assert "needs four nodes" in run("kerbside-bake", "import", file, "--car", status=1).stderr
    edit_json(file, images=[{"uri": "not%20here.png"}])
    assert "not here.png" in run("kerbside-bake", "import", file, status=1).stderr
    file.write_text("not glTF")
    assert "toy.gltf" in run("kerbside-bake", "import", file, status=1).stderr
    assert not settings_folder().exists()


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("file, scale", [("sedan.glb", 1.5), ("kart-oobi.glb", 2)])
def test_the_sample_cars_are_drawn_and_driven(tmp_path, file, scale):
    name = file.removesuffix(".glb")
    run("kerbside-bake", "import", sample(f"gltf/{file}"), "--car", "--scale", scale)
    [result] = run_json("kerbside-sim", "race", "--car", name)["results"]
    assert result["finished"] and result["respawns"] == 0
    textured = screenshot(tmp_path / "car.png", "--car", name)
    Image.new("RGB", (1, 1), "#ff00ff").save(settings_folder() / f"content/textures/{name}.png")
    repainted = screenshot(tmp_path / "car.png", "--car", name)
    assert share_magenta(repainted) > 0.02 and share_changed(textured, repainted) > 0.02


@pytest.mark.usefixtures("display")
def test_the_sample_building_is_drawn(tmp_path):
    run("kerbside-bake", "import", sample("gltf/building_A.gltf"), "--scale", 6)
    add_content("tracks/bare", RING)
    add_content("tracks/town", RING | {"scenery": [{"model": "building_A", "point": 0.3}]})
    bare, town = (screenshot(tmp_path / "s.png", "--track", name) for name in ("bare", "town"))
    assert share_changed(bare, town) > 0.03
