"""Writes a program's man page and bash completion from its --help, so that the three agree.

Usage: manuals.py PROGRAM FOLDER [SUBCOMMAND]...
"""

import gzip
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OPTION = re.compile(r"  ((?:-\w, )?(--[\w-]+)(?: [A-Z][\w|:.]*)?) +(.*)")
PATH_VALUES = re.compile(r"FILE|FOLDER|DIR|PATH|PROGRAM")


@dataclass
class Option:
    form: str
    name: str
    about: str


@dataclass
class Help:
    command: str
    summary: str
    usage: list[str]
    options: list[Option]
    examples: list[str]

    @property
    def verbs(self) -> list[str]:
        """The words that can follow the command, from its list of verbs or its forms."""
        program = self.command.split()[0]
        lead = rf"^(?:Usage:)? +{re.escape(self.command)} |^  (?=[a-z])(?!{program})"
        found = re.findall(rf"(?:{lead})([a-z-]+(?: \| [a-z-]+)*)", "\n".join(self.usage), re.M)
        return sorted({verb for choice in found for verb in choice.split(" | ")})


def output_of(program: Path, *words: str) -> str:
    return subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout


def read_help(program: Path, *words: str) -> Help:
    head, rest = output_of(program, *words, "--help").split("\nOptions:\n")
    table, examples = rest.split("\nExamples:\n")
    summary, usage = head.split("\n\n", 1)
    options = []
    for line in table.splitlines():
        match = OPTION.fullmatch(line)
        if not match:
            sys.exit(f"{program.name} --help: cannot read the option in {line!r}")
        options.append(Option(*match.groups()))
    command = " ".join([program.name, *words])
    summary = " ".join(summary.split())
    return Help(command, summary, usage.splitlines(), options, examples.splitlines())


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def as_typed(lines: list[str]) -> list[str]:
    return [".nf", *map(roff, lines), ".fi"]


def option_list(options: list[Option]) -> list[str]:
    return [line for o in options for line in (".TP", f"\\fB{roff(o.form)}\\fR", roff(o.about))]


def man_page(main: Help, subcommands: list[Help], version: str, section: int) -> str:
    lines = [f'.TH {main.command.upper()} {section} "" "{version}" Kerbside']
    lines += [".SH NAME", f"{main.command} \\- {main.summary.rstrip('.')}"]
    lines += [".SH SYNOPSIS", *as_typed(main.usage), ".SH OPTIONS", *option_list(main.options)]
    for part in subcommands:
        lines += [f'.SH "{part.command.upper()}"', roff(part.summary), ".PP", *as_typed(part.usage)]
        lines += option_list(part.options)
    examples = [line for part in (main, *subcommands) for line in part.examples]
    lines += [".SH EXAMPLES", *as_typed(examples)]
    lines += ['.SH "EXIT STATUS"', "0 on success, 1 on failure and 2 on wrong usage."]
    lines += ['.SH "SEE ALSO"', "The manual in /usr/share/doc/kerbside\\-simulation/."]
    return "\n".join(lines) + "\n"


def words_of(part: Help) -> str:
    return " ".join(part.verbs + [option.name for option in part.options])


def completion(main: Help, subcommands: list[Help]) -> str:
    options = [option for part in (main, *subcommands) for option in part.options]
    valued = {each.name: each.form for each in options if not each.form.endswith(each.name)}
    paths = [name for name, form in valued.items() if PATH_VALUES.search(form)]
    others = [name for name in valued if name not in paths]
    function = "_" + main.command.replace("-", "_")
    lines = [f"{function}() {{", f"    local words='{words_of(main)}'"]
    for part in subcommands:
        verb = part.command.split()[-1]
        is_chosen = f"[[ $COMP_CWORD -gt 1 && ${{COMP_WORDS[1]}} == {verb} ]]"
        lines.append(f"    {is_chosen} && words='{words_of(part)}'")
    lines += ["    COMPREPLY=()", "    case $3 in"]
    if paths:
        lines.append(f"    {'|'.join(paths)}) return ;;")
    if others:
        lines.append(f"    {'|'.join(others)}) compopt +o default 2>/dev/null; return 0 ;;")
    lines += ["    esac", '    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")', "}"]
    return "\n".join([*lines, f"complete -o default -F {function} {main.command}"]) + "\n"


def main() -> None:
    program, folder = Path(sys.argv[1]), Path(sys.argv[2])
    own = read_help(program)
    subcommands = [read_help(program, word) for word in sys.argv[3:]]
    section = 6 if program.name == "kerbside" else 1
    page = man_page(own, subcommands, output_of(program, "--version").strip(), section)
    folder.mkdir(exist_ok=True)
    (folder / f"{program.name}.{section}.gz").write_bytes(gzip.compress(page.encode(), mtime=0))
    (folder / program.name).write_text(completion(own, subcommands))


if __name__ == "__main__":
    main()
