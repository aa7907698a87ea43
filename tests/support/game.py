"""Data files, replays and a real window for the game."""

import json
import os
import re
import shutil
import struct
import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Self

from PIL import Image, ImageChops, ImageGrab

from support.programs import BIN, ROOT, run, wait_for

WINDOW = (480, 270)
SIZE_OPTION = ["--size", "x".join(map(str, WINDOW))]
UTF8 = {"LC_ALL": "C.UTF-8"}

# A short ring, so that a lap takes seconds.
RING = {
    "name": "Ring",
    "width_m": 16,
    "gates": 3,
    "points": [{"at": [x, y, 0]} for x, y in [(0, 0), (50, 0), (50, 80), (-50, 80), (-50, 0)]],
}


def settings_folder() -> Path:
    return Path(os.environ["XDG_DATA_HOME"]) / "kerbside"


def write_json(path: Path, value: Any) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))
    return path


def edit_json(path: Path, **changes: Any) -> None:
    write_json(path, json.loads(path.read_text()) | changes)


def add_content(name: str, value: Any) -> Path:
    return write_json(settings_folder() / "content" / f"{name}.json", value)


def copy_source(folder: Path) -> Path:
    """Our data files, to edit and pass as --source."""
    for data in "cardata", "game/data":
        shutil.copytree(ROOT / data, folder / data)
    return folder


def follow_modding_guide(page: str = "docs/reference/props.md") -> dict[str, Path]:
    """Saves each file that the page shows into the player's content."""
    guide = (ROOT / page).read_text()
    files = re.findall(r"^`(\w+/\w+)\.json`\n\n```json\n(.*?)```", guide, re.M | re.S)
    return {name: add_content(name, json.loads(text)) for name, text in files}


@dataclass
class Replay:
    """The layout in docs/reference/formats.md, written a second time to hold the game to it."""

    header: dict[str, Any]
    inputs: bytes
    poses: bytes

    @classmethod
    def read(cls, path: Path) -> Self:
        data = path.read_bytes()
        assert data[:12] == b"KERBRPLY\1\0\0\0"
        body, sections = zlib.decompress(data[16:]), []
        while body:
            [size] = struct.unpack_from("<I", body)
            sections.append(body[4:][:size])
            body = body[4:][size:]
        return cls(json.loads(sections[0]), sections[1], sections[2])

    def write(self, path: Path) -> Path:
        sections = [json.dumps(self.header).encode(), self.inputs, self.poses]
        body = b"".join(struct.pack("<I", len(section)) + section for section in sections)
        path.write_bytes(b"KERBRPLY" + struct.pack("<II", 1, len(body)) + zlib.compress(body))
        return path


def screenshot(path: Path, *options: Any) -> Image.Image:
    run("kerbside", *SIZE_OPTION, "--screenshot", path, *options)
    return Image.open(path).convert("RGB")


def share_near(image: Image.Image, color: tuple[int, int, int], tolerance: int = 40) -> float:
    close = [all(abs(a - b) <= tolerance for a, b in zip(seen, color)) for seen in image.getdata()]
    return sum(close) / len(close)


def share_magenta(image: Image.Image) -> float:
    """Nothing that we ship is magenta, in any light, so tests paint their own things with it."""
    seen = [min(red, blue) > 30 + 2 * green for red, green, blue in image.getdata()]
    return seen.count(True) / len(seen)


def share_changed(before: Image.Image, after: Image.Image) -> float:
    levels = ImageChops.difference(before, after).convert("L").histogram()
    return float(sum(levels[12:]) / sum(levels))


class Running:
    """The game running on $DISPLAY. Leaving the block closes it, and fails unless it exits well."""

    def __init__(self, log_path: Path, command: list[Any], **variables: str) -> None:
        self.log_path = log_path
        with log_path.open("w") as log:
            self.process = subprocess.Popen(
                list(map(str, command)), stdout=log, stderr=log, env=os.environ | variables
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.process.terminate()
        try:
            assert self.process.wait(timeout=60) == 0, self.log
        finally:
            self.process.kill()

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    def wait_until(self, condition: Any, what: str) -> Any:
        def met_or_exited() -> Any:
            exited = self.process.poll() is not None
            value = condition()
            assert value or not exited, f"the game exited before {what}: {self.log}"
            return value

        return wait_for(met_or_exited, what, timeout_s=120)

    def xdotool(self, *words: Any) -> None:
        subprocess.run(["xdotool", *map(str, words)], check=True, env=os.environ | UTF8)


class Window(Running):
    """A race, followed through its telemetry."""

    def __init__(self, folder: Path, *options: Any, program: Path = BIN / "kerbside") -> None:
        self.telemetry = folder / "telemetry"
        self.telemetry.write_text("")
        command = [program, *SIZE_OPTION, "--telemetry", self.telemetry, *options]
        super().__init__(folder / "game.log", command)
        self.wait_until(lambda: self.car, "the first frame")
        self.xdotool("mousemove", WINDOW[0] // 2, WINDOW[1] // 2)

    @property
    def frames(self) -> list[str]:
        return self.telemetry.read_text().split("\n")[:-1]

    @property
    def car(self) -> Optional[dict[str, Any]]:
        frames = self.frames
        return json.loads(frames[-1]) if frames else None

    def wait_frames(self, count: int) -> None:
        last = len(self.frames) + count
        self.wait_until(lambda: len(self.frames) >= last, "more frames")

    def reload_after(self, change: Any) -> None:
        reloads = self.log.count("reloaded")
        change()
        self.wait_until(lambda: self.log.count("reloaded") > reloads, "the reload")

    def pause(self) -> Any:
        """Returns the car, once it stands still on the screen."""
        self.xdotool("key", "Escape")
        self.wait_until(lambda: len(set(self.frames[-30:])) == 1, "the pause")
        return self.car

    def picture(self) -> Image.Image:
        """Telemetry is written before its frame is shown, hence the wait."""
        self.wait_frames(3)
        return ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB")
