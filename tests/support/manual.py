"""The manual and the sources, as text."""

import os
import re
from functools import cache
from pathlib import Path

from support.programs import ROOT

SOURCE_FOLDERS = ".ci cardata cmake common db deploy docs game scripts tests updater webd www"


@cache
def source_files() -> list[Path]:
    """Found without git, which an unpacked archive does not have."""
    files = [path for path in ROOT.iterdir() if path.is_file()]
    for top in SOURCE_FOLDERS.split():
        for folder, _, names in os.walk(ROOT / top):
            files += [Path(folder, name) for name in names]
    return sorted(files)


def pages() -> list[Path]:
    return [path for path in source_files() if path.suffix == ".md"]


def without_blocks(markdown: str) -> str:
    return re.sub(r"^ *```.*?^ *```", "", markdown, flags=re.M | re.S)


def links(markdown: str) -> list[str]:
    """The targets of links and pictures, less those on other sites."""
    prose = re.sub(r"`[^`]*`", "", without_blocks(markdown))
    return [target for target in re.findall(r"\]\(([^)\s]+)", prose) if ":" not in target]


def anchors(markdown: str) -> set[str]:
    """As GitHub makes them from headings. A repeated one gets a number."""
    found: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", without_blocks(markdown), re.M):
        first = anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{first}-{repeats}"
        found.add(anchor)
    return found
