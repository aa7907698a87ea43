"""The build refuses an #include that goes against cmake/layers.ini."""

import shutil
import subprocess
import sys

import pytest

from support.programs import BUILD, ROOT

TABLE = "cmake/layers.ini"


@pytest.fixture
def tree(tmp_path):
    """A copy of the code, without the game's data."""
    for folder in "cmake", "common", "db", "game", "scripts", "updater", "webd":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.json"))
    return tmp_path


def put_first(file, line):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"{line}\n{file.read_text() if file.exists() else ''}")


def complaints(tree):
    done = subprocess.run([sys.executable, "scripts/check_layers.py", TABLE, "."], cwd=tree,
                          capture_output=True, text=True)
    assert (done.returncode != 0) == bool(done.stderr)
    return done.stderr.splitlines()


WRONG = {
    "common/text.c": ('#include "db/db.h"', "common may not include db/db.h, of db; it stands on"),
    "updater/format/blob.c": ('#include "updater/store/store.h"', "of updater/store"),
    "updater/client/plan.c": ('#include "../notgit/repo.h"', "include updater/notgit/repo.h"),
    "webd/http/router.c": ("  #  include <webd/site/site.h>", "of webd/site"),
    "webd/main.c": ('#include "game/sim/units.h"', "of game/sim"),
    "webd/api/runs.c": ('#include "db/sql.h"', "db/sql.h may be included only in db"),
    "db/runs.c": ("#include <sqlite3.h>", "sqlite3.h may be included only in db/sqlite"),
    "game/engine/jobs.c": ("#include <btBulletDynamicsCommon.h>", "only in game/engine/physics"),
    "game/sim/car/tyre.c": ('#include "game/sim/race/race.h"', "of game/sim/race"),
    "game/sim/race/race.c": ('#include "game/sim/city/city.h"', "of game/sim/city"),
    "game/sim/sim.c": ('#include "common/clock.h"', "common/clock.h may be included only in"),
    "game/sim/city/city.c": ("#include <sys/socket.h>", "sys/socket.h may be included only in"),
    "game/sim/kart/new.h": ('#include "SDL2/SDL.h"', "SDL2/SDL.h may be included only in"),
    "game/net/mode.c": ("#include <epoxy/gl.h>", "epoxy/gl.h may be included only in"),
    "game/elsewhere/new.c": ("", "it is in no layer"),
}


def test_each_wrong_include_is_named_with_its_rule(tree):
    for file, (line, _) in WRONG.items():
        put_first(tree / file, line)
    put_first(tree / "game/app/new/screen.c", '#include <SDL.h>\n#include "common/text.h"')
    found = dict(line.split(":1: error: ") for line in complaints(tree))
    assert found.keys() == WRONG.keys()
    for file, (_, rule) in WRONG.items():
        assert rule in found[file] and TABLE in found[file]


def test_the_table_can_have_no_cycle_and_no_stale_path(tree):
    table = (tree / TABLE).read_text()
    for old, new, words in [
        ("\ncommon:\n", "\ncommon: db\n", "common stands on db, which is not an earlier layer"),
        ("\ncommon:\n", "\ncommon gone:\n", "there is no code at gone"),
        ("\ncommon:\n", "\ncommon db:\n", "db is in two layers"),
    ]:
        (tree / TABLE).write_text(table.replace(old, new))
        assert complaints(tree) == [f"{TABLE}: error: {words}"]


@pytest.mark.parametrize("program", ["notgit", "kerbside-webd", "kerbside"])
def test_building_a_program_runs_the_check(program):
    commands = subprocess.check_output(["ninja", "-C", BUILD, "-t", "commands", program], text=True)
    assert "check_layers.py" in commands


@pytest.mark.long
@pytest.mark.unsanitized
def test_a_wrong_include_stops_the_build(tree):
    for name in "CMakeLists.txt", "LICENSE", "game/app/default_config.json":
        shutil.copy(ROOT / name, tree / name)
    for folder in "tests", "www":
        (tree / folder).symlink_to(ROOT / folder)
    put_first(tree / "game/sim/sim.c", '#include "game/view/view.h"')
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja"], cwd=tree, check=True)
    done = subprocess.run(["cmake", "--build", "build", "--target", "kerbside-sim"], cwd=tree,
                          capture_output=True, text=True)
    assert done.returncode != 0
    assert "game/sim/sim.c:1: error: the layer game/sim/components may not include" in done.stdout
    assert not list(tree.glob("build/**/*.o"))
