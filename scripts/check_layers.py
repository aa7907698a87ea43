"""Fails if an #include goes against the table of layers. Every build runs this first.

Usage: check_layers.py TABLE SOURCE_FOLDER
"""

import configparser
import os
import re
import sys
from fnmatch import fnmatchcase
from functools import cache
from typing import Iterator, Optional

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)', re.MULTILINE)
SOURCE_ENDINGS = (".c", ".h", ".cpp", ".hpp")


class TableError(Exception):
    pass


@cache
def paths_that_fit(file: str) -> list[str]:
    """The file, its name without the ending, and each folder that it is in, longest first."""
    parts = file.split("/")
    folders = ["/".join(parts[:count]) for count in range(len(parts) - 1, 0, -1)]
    return [file, os.path.splitext(file)[0], *folders]


class Table:
    def __init__(self, text: str) -> None:
        sections = configparser.ConfigParser(delimiters=[":"])
        sections.optionxform = str  # type: ignore[assignment]
        sections.read_string(text)
        self.layer_at: dict[str, str] = {}
        self.stands_on: dict[str, list[str]] = {}
        self.sees: dict[str, set[str]] = {}
        for paths, lower in sections.items("layers"):
            self.add_layer(paths.split(), lower.split())
        self.keepers = {pattern: paths.split() for patterns, paths in sections.items("headers")
                        for pattern in patterns.split()}

    def add_layer(self, paths: list[str], lower: list[str]) -> None:
        name = paths[0]
        for other in lower:
            if other not in self.sees:
                raise TableError(f"{name} stands on {other}, which is not an earlier layer")
        for path in paths:
            if self.layer_at.setdefault(path, name) != name or name in self.sees:
                raise TableError(f"{path} is in two layers")
        self.stands_on[name] = lower
        self.sees[name] = {name}.union(*(self.sees[other] for other in lower))

    def check_paths(self, files: set[str]) -> None:
        real = {path for file in files for path in paths_that_fit(file)}
        for path in sorted(set(self.layer_at).union(*self.keepers.values()) - real):
            raise TableError(f"there is no code at {path}")

    def layer_of(self, file: str) -> Optional[str]:
        for path in paths_that_fit(file):
            if path in self.layer_at:
                return self.layer_at[path]
        return None

    @cache
    def keepers_of(self, header: str) -> Optional[list[str]]:
        for pattern, paths in self.keepers.items():
            if fnmatchcase(header, pattern):
                return paths
        return None


def source_files(table: Table) -> set[str]:
    tops = {path.split("/")[0] for path in table.layer_at}
    return {f"{folder}/{name}" for top in tops for folder, _, names in os.walk(top)
            for name in names if name.endswith(SOURCE_ENDINGS) and not name.startswith(".")}


@cache
def own_header(folder: str, name: str) -> Optional[str]:
    """Its path from the top, found as the compiler finds it; None for a library's."""
    for path in (os.path.join(folder, name), name):
        if os.path.isfile(path):
            return os.path.normpath(path)
    return None


def broken_rule(table: Table, file: str, layer: str, name: str) -> Optional[str]:
    own = own_header(os.path.dirname(file), name)
    keepers = table.keepers_of(own or name)
    if keepers is not None and not set(keepers).intersection(paths_that_fit(file)):
        return f"{own or name} may be included only in {', '.join(keepers)}"
    if own and table.layer_of(own) not in table.sees[layer]:
        return (f"the layer {layer} may not include {own}, of {table.layer_of(own) or 'no layer'};"
                f" it stands on {', '.join(table.stands_on[layer]) or 'nothing'}")
    return None


def problems_in(table: Table, file: str) -> Iterator[tuple[int, str]]:
    layer = table.layer_of(file)
    if not layer:
        yield 1, "it is in no layer"
        return
    with open(file, encoding="latin-1") as source:
        text = source.read()
    for include in INCLUDE.finditer(text):
        rule = broken_rule(table, file, layer, include[1])
        if rule:
            yield text.count("\n", 0, include.start()) + 1, rule


def main(table_path: str, source_folder: str) -> int:
    try:
        with open(table_path, encoding="utf-8") as text:
            table = Table(text.read())
        os.chdir(source_folder)
        files = source_files(table)
        table.check_paths(files)
    except (TableError, configparser.Error) as error:
        print(f"{table_path}: error: {error}", file=sys.stderr)
        return 1
    problems = [f"{file}:{line}: error: {rule} [{table_path}]"
                for file in sorted(files) for line, rule in problems_in(table, file)]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
