"""A usage text in a string, in any language. Where no parser is found, it is the best list of the options.

Usage:
    loom weave [options]

Options:
    -t, --tension <n>   How tight the warp is. [default: 40]
"""

import re
from collections.abc import Iterator

from ..model.facts import UNSET, Command, Facts, Flag, Value
from ..model.patterns import regex
from ..text.source import Source

MARKS = (b"Usage:", b"USAGE:", b"usage:")
PARSER = "usage"

# "Usage: loom weave [options]" gives the program, and " weave" as its subcommand.
_USAGE = regex(r"(?i:usage):\s++(?P<program>[^\s\[<]++)(?P<words>(?>(?: [a-z][\w-]*+(?![.=])){0,3}))")
# "  -t, --tension <n>  How tight": an indented line that starts with options.
_ENTRY = regex(r"[ \t]++(?P<spellings>--?\w(?>(?:\S| (?! )){0,100}))(?P<summary>.*+)")
_OPTION = regex(r"(?<![\w<-])--?[A-Za-z0-9][\w-]*+")
_DEFAULT = regex(r"\[default: ([^\]{}$%]{0,200}+)\]")  # not one that is filled in: [default: {}]
_FEWEST_OPTIONS = 2
_WRAP = 6  # a line that is indented this much further than the options continues a description


def may_have_one(text: str) -> bool:
    return " --" in text and any(mark.decode() in text for mark in MARKS)


def read(source: Source) -> Facts:
    flags: list[Flag] = []
    commands: list[Command] = []
    for start, end in source.strings.items():
        usage = _USAGE.search(source.raw, start, end)
        if not usage:
            continue
        path = tuple(usage["words"].split())
        # A text that shows several subcommands does not say which has an option.
        shown = re.findall(rf"{re.escape(usage['program'])} ([a-z][\w-]*+)", source.raw[usage.start() : end][:5000])
        is_of_one = bool(path) and len(set(shown)) == 1
        rows = source.raw[usage.end() : end].split("\n")
        found = list(_options(rows, source.line(usage.end()), path[:1] if is_of_one else None))
        if len(found) >= _FEWEST_OPTIONS:
            flags += found
            commands += [Command(path[:1], source.line(usage.end()))] if is_of_one else []
    return Facts(flags=tuple(flags), commands=tuple(commands))


def _options(rows: list[str], first_line: int, command: tuple[str, ...] | None) -> Iterator[Flag]:
    flag: Flag | None = None
    column = 0
    for line, row in enumerate(rows, first_line):
        indent = len(row) - len(row.lstrip())
        entry = _ENTRY.match(row)
        if entry and not (flag and indent > column + _WRAP):
            yield from filter(None, [flag])
            names = sorted(_OPTION.findall(entry["spellings"]), key=lambda name: not name.startswith("--"))
            flag = Flag(tuple(names), line, PARSER, UNSET, command, help=entry["summary"].strip()) if names else None
            column = indent
        elif flag and indent > column:
            flag = flag._replace(end_line=line)
        else:
            yield from filter(None, [flag])
            flag = None
        if flag and (default := _DEFAULT.search(row)):
            flag = flag._replace(default=Value("text", default[1], line))
    yield from filter(None, [flag])
