"""Whatever the manual points to exists, and every page of it can be found."""

import re

from support.manual import SOURCE_FOLDERS, anchors, links, pages, source_files, without_blocks
from support.programs import ROOT

CODE_SUFFIXES = {".c", ".h", ".cpp", ".hpp", ".py", ".sh", ".sql", ".glsl", ".cmake"}


def destination(page, link):
    path = link.partition("#")[0]
    return (page.parent / path).resolve() if path else page


def resolves(page, link):
    target, anchor = destination(page, link), link.partition("#")[2]
    return target.exists() and (not anchor or anchor in anchors(target.read_text()))


def test_every_link_picture_and_anchor_resolves():
    found = {(page, link) for page in pages() for link in links(page.read_text())}
    assert len(found) > 100
    assert [f"{page}: {link}" for page, link in found if not resolves(page, link)] == []


def test_every_page_and_picture_is_reached_from_the_readme():
    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        path = waiting.pop()
        if path not in reached and path.suffix == ".md" and path.exists():
            waiting += [destination(path, link) for link in links(path.read_text())]
        reached.add(path)
    assert {path for path in source_files() if ROOT / "docs" in path.parents} - reached == set()


def is_missing(word):
    """False for a word that is no path in the repository at all."""
    if word.endswith((".c", ".h", ".cpp")):
        # These are often given from the folder that the page is about.
        return not any(str(path).endswith(f"/{word}") for path in source_files())
    top, slash, _ = word.partition("/")
    is_players_file = top in ("cardata", "scripts") and word.endswith(".json")
    if not slash or top not in SOURCE_FOLDERS.split() or is_players_file:
        return False
    return not any(ROOT.glob(word.replace("NAME", "*")))


def test_every_path_that_a_page_names_exists():
    named = {
        (page, word)
        for page in pages()
        for span in re.findall(r"`([^`]+)`", without_blocks(page.read_text()))
        for word in span.split()
        if re.fullmatch(r"[\w.][\w./-]*\w/?", word)
    }
    assert len(named) > 100
    assert [f"{page}: {word}" for page, word in named if is_missing(word)] == []


def test_every_page_that_the_code_names_exists():
    code = [path for path in source_files() if path.suffix in CODE_SUFFIXES or path.name == "run"]
    code += [path for path in source_files() if ROOT / "deploy" in path.parents]
    pattern = re.compile(r"\bdocs/[\w/-]+\.\w+(?:#[\w-]+)?")
    named = {(path, link) for path in code for link in pattern.findall(path.read_text())}
    assert len(named) > 10
    readme = ROOT / "README.md"
    assert [f"{path}: {link}" for path, link in named if not resolves(readme, link)] == []
