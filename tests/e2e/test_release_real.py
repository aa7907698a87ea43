"""Real input, real sizes and a real web server."""

import hashlib
import json
import shutil
import socket
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest

from support.programs import BIN, BUILD, run_json, wait_for
from support.releases import Player, Program, Publisher, edited, noise
from support.webd import Webd

GAME_DATA = Path("/usr/share/games/supertuxkart/data")

NGINX_SETTINGS = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root www; }}
}}"""


@pytest.fixture
def roomy(tmp_path):
    """For gigabytes, which pytest would keep for several runs."""
    yield tmp_path / "roomy"
    shutil.rmtree(tmp_path / "roomy", ignore_errors=True)


def assert_same(publisher, player):
    excluded = ["-x", ".notgit", "-x", ".update"]
    subprocess.run(["diff", "-r", *excluded, publisher.folder, player.folder], check=True)


def test_an_exported_tree_works_under_plain_nginx(tmp_path):
    publisher, player = Publisher(tmp_path / "game"), Player(tmp_path / "player")
    # Bound and not listening, which keeps others off the port and lets nginx have it.
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        (tmp_path / "nginx.conf").write_text(NGINX_SETTINGS.format(port=port))
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        nginx = subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            wait_for((tmp_path / "nginx.pid").exists, "nginx")
            for engine in [noise(300_000), edited(noise(300_000))]:
                tree = {"bin/50% #1": Program(engine), "words": b"words " * 999}
                publisher.commit(tree)
                publisher.run("export", tmp_path / "www/games/racer")
                report = player.install(f"http://127.0.0.1:{port}/games/racer", publisher.key)
                assert player.tree == tree
            assert report["downloaded_bytes"] < 500
        finally:
            nginx.terminate()
            nginx.wait()


def test_our_own_game_runs_from_its_install(tmp_path):
    publisher, player = Publisher(tmp_path / "game", "kerbside"), Player(tmp_path / "player")
    shutil.copytree(BUILD / "share", publisher.folder / "share")
    (publisher.folder / "bin").mkdir()
    shutil.copy(BIN / "kerbside-sim", publisher.folder / "bin")
    publisher.run("commit", "-m", "The game")
    with Webd(tmp_path / "site", "--repo", publisher.folder) as webd:
        player.install(f"{webd.url}/kerbside", publisher.key)
    listed = subprocess.check_output([player.folder / "bin/kerbside-sim", "list", "--json"])
    assert json.loads(listed) == run_json("kerbside-sim", "list")


@pytest.mark.unsanitized
def test_a_file_over_2_gib(roomy):
    publisher, player = Publisher(roomy / "game"), Player(roomy / "player")
    size = (1 << 31) + 100_000
    ending = noise(50_000)
    with (publisher.folder / "world.pak").open("wb") as pack:
        pack.seek(size - len(ending))
        pack.write(ending)
    publisher.run("commit", "-m", "A large world")
    with Webd(roomy / "site", "--repo", publisher.folder) as webd:
        player.install(f"{webd.url}/racer", publisher.key)
        assert_same(publisher, player)
        assert webd.get_json("/racer/json/fullreport")["files"]["world.pak"]["size"] == size
        tail = webd.get("/racer/download/world.pak", headers={"Range": f"bytes={size - 50_000}-"})
        assert tail.body == ending


@pytest.mark.unsanitized
def test_a_real_game_is_published_installed_edited_and_updated(roomy):
    if not GAME_DATA.exists():
        pytest.skip("supertuxkart-data is not installed; ./run bench installs it")
    publisher, player = Publisher(roomy / "game"), Player(roomy / "player")
    subprocess.run(["cp", "-aL", f"{GAME_DATA}/.", publisher.folder], check=True)
    assert publisher.json("commit", "-m", "First")["files"] > 5000
    with Webd(roomy / "site", "--repo", publisher.folder) as webd:
        player.install(f"{webd.url}/racer", publisher.key)
        edits = [max(publisher.folder.rglob(kind)) for kind in ["*.xml", "*.png", "*.ogg"]]
        for path in edits:
            path.write_bytes(edited(path.read_bytes()))
        changed = publisher.json("commit", "-m", "Three edits")["changed"]
        assert len(changed) == 3 and player.json("apply")["downloaded_bytes"] < 5000
        assert_same(publisher, player)

        files = webd.get_json("/racer/json/fullreport")["files"]
        sums = "".join(f"{entry['md5']}  {path}\n" for path, entry in files.items())
        subprocess.run(
            ["md5sum", "-c", "--quiet"], input=sums, text=True, cwd=player.folder, check=True
        )
        for path in [*changed, *list(files)[::500]]:
            body = subprocess.check_output(
                ["curl", "-fsS", f"{webd.url}/racer/download/{quote(path)}"]
            )
            assert hashlib.md5(body).hexdigest() == files[path]["md5"]
