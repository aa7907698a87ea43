"""The launcher in a real window, driven by keys and the mouse, and read through its transcript."""

import json
import os
from pathlib import Path
from typing import Any, Callable

from PIL import Image, ImageGrab

from support.game import SIZE_OPTION, UTF8, WINDOW, Running
from support.programs import BIN

BULLET = "\u2022"


class Launcher(Running):
    """Every action returns once the screen shows its outcome, however slow the frames are."""

    def __init__(
        self, folder: Path, *options: Any, program: Path = BIN / "kerbside", pad: bool = False
    ) -> None:
        self.transcript = folder / "transcript"
        self.transcript.write_text("")
        # With no window manager, keys go to the window under the pointer. No widget is up here.
        self.xdotool("mousemove", WINDOW[0] // 2, 1)
        command = [program, *SIZE_OPTION, "--transcript", self.transcript, *options]
        self.pad_orders = folder / "pad"
        self.pad_orders.write_text("plug\n")
        with_pad = {
            "LD_PRELOAD": str(BIN.parent / "unit/libvirtual_pad.so"),
            "VIRTUAL_PAD": str(self.pad_orders),
            "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }
        super().__init__(folder / "launcher.log", command, **UTF8, **(with_pad if pad else {}))
        self.wait_until(lambda: self.now["screen"], "the first frame")

    @property
    def history(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.transcript.read_bytes().split(b"\n")[:-1]]

    @property
    def now(self) -> Any:
        lines = self.transcript.read_bytes().rsplit(b"\n", 2)
        if len(lines) < 2:
            return {"screen": "", "text": [], "focus": None, "widgets": [], "presses": 0}
        return json.loads(lines[-2])

    @property
    def text(self) -> str:
        return "\n".join(self.now["text"])

    @property
    def labels(self) -> list[str]:
        return [widget["label"] for widget in self.now["widgets"]]

    def wait_until(self, condition: Callable[[], Any], what: str) -> Any:
        try:
            return super().wait_until(condition, what)
        except AssertionError as failure:
            raise AssertionError(f"{failure}; the screen has {self.now}") from None

    def sees(self, words: str) -> None:
        """Even where they are wrapped over lines, or show only between two looks."""
        looked_at = max(self.transcript.read_bytes().count(b"\n") - 1, 0)

        def shown() -> bool:
            nonlocal looked_at
            lines = self.transcript.read_bytes().split(b"\n")[:-1]
            fresh, looked_at = lines[looked_at:] or lines[-1:], len(lines)
            texts = (" ".join(json.loads(line)["text"]) for line in fresh)
            return any(words in " ".join(text.split()) for text in texts)

        self.wait_until(shown, f"'{words}'")

    def reaches(self, screen: str) -> None:
        self.wait_until(lambda: self.now["screen"] == screen, f"the screen {screen}")

    def widget(self, label: str) -> Any:
        """The one with that label, or else the first whose label contains it."""

        def find() -> Any:
            widgets = self.now["widgets"]
            found = [widget for widget in widgets if widget["label"] == label]
            found += [widget for widget in widgets if label in widget["label"]]
            return found and found[0]

        return self.wait_until(find, f"the widget '{label}'")

    def value(self, label: str) -> str:
        return str(self.widget(label)["value"])

    def act(self, presses: int, *words: Any) -> None:
        """Also returns if that ends the game."""
        last = self.now["presses"] + presses
        self.xdotool(*words)
        self.wait_until(
            lambda: self.now["presses"] >= last or self.process.poll() is not None, f"{words}"
        )

    def press(self, *keys: str) -> None:
        self.act(len(keys), "key", *keys)

    def move_pad(self, *orders: str) -> None:
        """See virtual_pad.c. It does not wait."""
        with self.pad_orders.open("a") as file:
            file.write("".join(f"{order}\n" for order in orders))

    def press_pad(self, *buttons: str) -> None:
        last = self.now["presses"] + len(buttons)
        self.move_pad(*(f"{button} {down}" for button in buttons for down in (1, 0)))
        self.wait_until(lambda: self.now["presses"] >= last, f"{buttons}")

    def focus(self, label: str) -> None:
        while not (wanted := self.widget(label))["focused"]:
            widgets = self.now["widgets"]
            places = [i for i, widget in enumerate(widgets) if widget["focused"]]
            if wanted in widgets and places:
                ahead = (widgets.index(wanted) - places[0]) % len(widgets)
                behind = len(widgets) - ahead
                self.press(*(["Tab"] * ahead if ahead <= behind else ["shift+Tab"] * behind))

    def choose(self, label: str) -> None:
        self.focus(label)
        self.press("Return")

    def select(self, label: str, value: str) -> None:
        """Steps a choice or the "Tabs" to the right until it shows the value."""
        self.focus(label)
        seen: list[str] = []
        while (shown := self.value(label)) != value:
            assert shown not in seen, f"{label} offers only {seen}"
            seen.append(shown)
            self.press("Right")

    def click(self, label: str, across: float = 0.5) -> None:
        left, top, width, height = self.widget(label)["box"]
        self.act(1, "mousemove", int(left + width * across), top + height // 2, "click", 1)

    def type(self, label: str, text: str) -> None:
        """Replaces what a field holds. Letters must be on the display's keyboard layout."""
        self.focus(label)
        self.press("ctrl+a", "BackSpace")
        self.xdotool("type", "--delay", 1, "--", text)
        self.wait_until(lambda: self.value(label) in (text, BULLET * len(text)), "the typing")
        self.press("End")

    def picture(self) -> Image.Image:
        """A line of the transcript is written before its frame is shown, hence the idle keys."""
        self.press("F12")
        self.press("F12")
        return ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB")
