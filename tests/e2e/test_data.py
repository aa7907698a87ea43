"""Data files: inheritance, parts, errors, the pack and the reference page."""

import json
import re
import shutil
import subprocess

import pytest

from support.game import RING, add_content, edit_json, write_json
from support.programs import BIN, BUILD, ROOT, run, run_json


def show(folder, name):
    return run_json("kerbside-bake", "show", folder, name)


def complaint():
    return run("kerbside-bake", "check", status=1).stderr


def test_extends_and_use_merge_objects_replace_lists_and_remove_with_null():
    add_content("parts/heavy", {"mass_kg": 500, "friction": 2})
    add_content("parts/heavier", {"use": "heavy", "mass_kg": 900})
    changes = {"body": {"use": "heavier"}, "look": {"colors": ["#000000"]}, "breakable": None}
    add_content("entities/safe", {"extends": "crate", "components": changes, "// why": "a test"})
    components = show("entities", "safe")["components"]
    assert components["body"] | {"center": 0} == {
        "center": 0, "mass_kg": 900, "friction": 2, "material": "wood"
    }
    assert components["look"] == {"model": "crate", "colors": [[0, 0, 0, 1]]}
    assert "breakable" not in components
    assert show("parts", "fireball")["shape"] == "sphere"


BOX = {"box": [1, 1, 1]}


@pytest.mark.parametrize(
    "files, message",
    [
        (
            {"cardata/x": {"extends": "comet", "mass": 1}},
            "cardata/x.json: mass is 1, expected a number from 50 to 40000",
        ),
        ({"cardata/x": {"extends": "comet", "suspension": 9}}, 'did you mean "suspention"?'),
        ({"cardata/x": {"extends": "comit"}}, 'no "comit" in cardata/; did you mean "comet"?'),
        ({"cardata/x": {"extends": "comet", "gears": [1, 2]}}, "gears[1] is 2, expected less"),
        ({"cardata/x": {"extends": "comet", "hp": None}}, "hp is missing"),
        ({"cardata/x": {"extends": "comet", "entity": "cone"}}, "a type with a vehicle"),
        ({"cardata/x": {"extends": "comet", "version": 2}}, "needs a newer Kerbside"),
        ({"entities/e": {"extends": "cone", "pool": 5000}}, "at most 1000 for a type with a body"),
        ({"boards/x": {}}, "only the game's own data can have boards"),
        ({"sounds/a": {"extends": "b"}, "sounds/b": {"extends": "a"}}, "itself: a -> b -> a"),
        ({"parts/p": {"inner": [{"use": "p"}]}}, "itself: p -> p"),
        (
            {"parts/p": {"gloss": 7}, "models/m": {"shapes": [BOX | {"use": "p"}]}},
            "parts/p.json, as used by",
        ),
        ({"models/m": {"shapes": [{"model": "m"}]}}, "m is an instance of itself"),
        ({"models/m": {"shapes": [BOX, {}]}}, "shapes[1]: expected exactly one of box"),
        (
            {"entities/e": {"components": {"look": {"model": "cnoe"}}}},
            'components.look.model: there is no "cnoe" in models/; did you mean "cone"?',
        ),
        ({"entities/e": {"components": {"bodyy": {}}}}, 'did you mean "body"?'),
        ({"entities/e": {"components": {"trigger": {}}}}, "trigger needs body too"),
        (
            {
                "models/m": {"shapes": [BOX], "sockets": [{"name": "s", "entity": "e"}]},
                "entities/e": {
                    "components": {"look": {"model": "m"}, "children": {}, "attachment": {}}
                },
            },
            "leads back to itself",
        ),
        (
            {"tracks/t": RING | {"decorations": [{"entity": "cone", "point": 1}]}},
            "has a body, so it belongs in props",
        ),
        ({"tracks/t": RING | {"width_m": 40, "start": 9}}, "start is 9"),
        ({"tracks/t": RING | {"points": [{"at": [0, 0, 0]}] * 4}}, "the lap is 0 m long"),
        (
            {"tracks/t": RING | {"points": [{"at": [x, 0, 0]} for x in (0, 200, 400, 200)]}},
            "at points[0]",
        ),
    ],
)
def test_errors_name_the_file_the_key_and_the_cause(files, message):
    for name, value in files.items():
        add_content(name, value)
    assert message in complaint()


def test_parts_that_multiply_are_refused_quickly():
    for level in range(12):
        add_content(f"parts/p{level}", {"many": [{"use": f"p{level + 1}"}] * 9})
    add_content("parts/p12", {})
    assert "pasted in more than 2000 times" in complaint()


def test_a_broken_file_of_the_players_costs_only_itself():
    add_content("cardata/good", {"extends": "comet"})
    add_content("cardata/bad", {}).write_text('{\n"extends": "comet",\n}')
    result = run("kerbside-sim", "list", "--json")
    ours = [path.stem for path in (ROOT / "cardata").glob("*.json")]
    assert json.loads(result.stdout)["cars"] == sorted([*ours, "good"])
    assert "bad.json: line 3" in result.stderr and "remove the comma" in result.stderr


def test_a_file_that_the_game_would_pass_over_is_named():
    content = add_content("cardata/good", {"extends": "comet"}).parents[1]
    causes = {
        "loose.json": "it belongs in one of the folders",
        "track/oval.json": 'no folder "track"; did you mean "tracks"?',
        "tracks/old/oval.json": "folders inside tracks/ are not searched",
        "tracks/oval.json.txt": "its name must end in .json",
        "tracks/OVAL.JSON": "its name must end in .json",
    }
    for name in [*causes, "tracks/notes.txt", "tracks/oval.json~", ".git/config.json"]:
        write_json(content / name, RING)
    result = run("kerbside-bake", "check", "--json")
    assert json.loads(result.stdout)["own"] == 1
    said = dict(re.findall(r"/content/(\S+) is not read: (.*)", result.stderr))
    assert said.keys() == causes.keys() and all(causes[name] in said[name] for name in said)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them_load_the_same(encoding):
    text = (ROOT / "cardata/comet.json").read_text().replace("\n", "\r\n")
    add_content("cardata/saved", {}).write_bytes(text.encode(encoding))
    assert show("cardata", "saved") == show("cardata", "comet")


def test_baking_repeats_exactly_and_refuses_broken_data(source_copy, tmp_path):
    pack = tmp_path / "data.pack"
    run("kerbside-bake", "pack", "--source", source_copy, "-o", pack)
    assert pack.read_bytes() == (BUILD / "share/kerbside/data.pack").read_bytes()
    edit_json(source_copy / "game/data/materials/sand.json", grip=-1)
    result = run("kerbside-bake", "pack", "--source", source_copy, "-o", pack, status=1)
    assert "sand.json: grip is -1" in result.stderr
    assert pack.read_bytes() == (BUILD / "share/kerbside/data.pack").read_bytes()


@pytest.mark.parametrize(
    "offset, message",
    [(0, "not a Kerbside data pack"), (8, "version 0"), (20, "another build"), (-99, "damaged")],
)
def test_a_pack_is_checked_before_it_is_used(tmp_path, offset, message):
    shutil.copytree(BUILD / "share", tmp_path / "share")
    (tmp_path / "bin").mkdir()
    program = shutil.copy(BIN / "kerbside-sim", tmp_path / "bin")
    data = bytearray((tmp_path / "share/kerbside/data.pack").read_bytes())
    data[offset] ^= 1
    (tmp_path / "share/kerbside/data.pack").write_bytes(data)
    result = subprocess.run([program, "list"], capture_output=True, text=True)
    assert result.returncode == 1 and "data.pack" in result.stderr and message in result.stderr


def test_the_reference_page_is_what_the_field_tables_give():
    assert run("kerbside-bake", "reference").stdout == (ROOT / "docs/reference/data.md").read_text()
