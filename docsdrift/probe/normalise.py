"""Puts stand-ins, such as <time>, for what differs from run to run or from machine to machine.

A time, a duration or a path may as well be a fact: "gives up after 30s". It stays unless its line shows that it was
measured, or two runs differ in it.
"""

import re
from functools import partial
from typing import NamedTuple

_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,40}+[A-Za-z]")
_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT)?"
_DAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
_AMOUNT = r"\d{1,9}(?:\.\d{1,9})? ?(?:[nµum]?s|secs?|seconds?)\b"
_STATES_A_FACT = re.compile(r"(?i)\bdefault|^\s*+--?[a-z]")  # "(default: 02:00:00)", or an option's help
# "Built in", "3 passed in", "Resolved 4 packages in", "took", "Total time:". Not "Retrying in" or "gives up after".
_MEASURES = (
    r"(?i)(?:^\W*+(?:\d++ )?(?:\w{2,20}ed|done|built|ran|wrote)|\b(?:passed|finished|completed))\b"
    r"(?:(?! is | are |\. ).){0,100}? in \d|\b(?:took|elapsed)\b|^\W*+(?:total )?(?:time|duration)\b"
)
# A folder of one user or one run, or the place where this machine keeps an interpreter's libraries.
_OF_THIS_MACHINE = (
    r"/(?:home|Users|root|tmp|private|nix|var/folders|var/tmp)/|\\Users\\"
    r"|[/\\](?:site-packages|dist-packages|node_modules|python3[.\d]*+)\b"
)


class _Kind(NamedTuple):
    pattern: re.Pattern[str]
    stand_in: str
    sign: str = ""  # a pattern that shows that it varies. It is sought in the line; for a path, in the path


_UUID = _Kind(re.compile(r"(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"), "<uuid>")
_PATH = _Kind(
    re.compile(
        r"(?<![\w./:<>-])(?:/(?:home|Users|root|tmp|var|private|opt|usr|nix|mnt|srv)/|[A-Z]:\\)[^\s\"'`:,;)\]]*+"
    ),
    "<path>",
    _OF_THIS_MACHINE,
)
# A stand-in in a stored contract takes whatever its pattern matches, so no pattern here may get narrower.
_KINDS = (
    _UUID,
    # 2026-01-31T09:30:00Z
    _Kind(re.compile(rf"\b\d{{4}}[-/]\d\d[-/]\d\d[T ](?:{_CLOCK}|\d\d:\d\d)"), "<time>"),
    # Sat Jan 31 09:30:00 UTC 2026; Sat, 31 Jan 2026 09:30:00 GMT
    _Kind(re.compile(rf"\b{_DAY},? [\w ]{{5,11}} {_CLOCK}(?: \d{{4}})?"), "<time>"),
    # 09:30:00, which varies where it opens a line of a log
    _Kind(re.compile(rf"(?<![\w:]){_CLOCK}(?![\w:])"), "<time>", rf"^\[?{_CLOCK}[\] ]"),
    # in 3s; took 12 ms
    _Kind(
        re.compile(rf"(?i)\b(in|took|after|elapsed:?|duration:?|time:?) (?:\d{{1,4}}m ?)?{_AMOUNT}"),
        r"\1 <duration>",
        _MEASURES,
    ),
    # 0.42s, which varies in brackets or in a column of its own
    _Kind(
        re.compile(rf"(?<![\w.])(?<!default: )(?<!default )(?=\d{{1,9}}\.\d){_AMOUNT}"),
        "<duration>",
        rf"{_MEASURES}|[(\t]\d{{1,9}}\.\d\d",
    ),
    # ok (12ms)
    _Kind(re.compile(r"(?<=\()\d{1,9} ?ms(?=\))"), "<duration>"),
    _PATH,
)
STAND_IN = re.compile(r"<(?:uuid|time|duration|path)>")


def lines_of(data: bytes, places: dict[str, str]) -> list[str]:
    """The lines of an output, without colour. `places` has folders, each with what is to stand for it."""
    text = _COLOUR.sub("", data.decode("utf-8", "replace"))
    for folder, stand_in in places.items():
        if len(folder) > 1:
            text = re.sub(rf"(?<![\w.]){re.escape(folder)}(?![\w-])", stand_in, text)
    return [line.rstrip() for line in text.rstrip().splitlines()]


def normalised(line: str) -> str:
    """The line with a stand-in for all that plainly varies: "3 passed in <duration>"."""
    original = line
    line = _UUID.pattern.sub(_UUID.stand_in, line)  # on any line, since one may be a key
    if _STATES_A_FACT.search(line):
        return line
    for kind in _KINDS:
        if kind is _PATH:
            line = kind.pattern.sub(lambda path: _PATH.stand_in if re.search(_PATH.sign, path[0]) else path[0], line)
        elif kind.pattern.search(line) and re.search(kind.sign, original):
            line = kind.pattern.sub(kind.stand_in, line)
    return line


def outline(line: str) -> str:
    """The line with a stand-in for all that could vary: "gives up after <duration>"."""
    for kind in _KINDS:
        line = kind.pattern.sub(kind.stand_in, line)
    return line


def without_differences(line: str, other: str) -> str:
    """`line` with a stand-in for each time, duration or path in which the same line of another run differs."""

    def unless_in(theirs: list[str], kind: _Kind, match: re.Match[str]) -> str:
        return match[0] if theirs and theirs.pop() == match[0] else match.expand(kind.stand_in)

    if line == other:
        return line
    for kind in _KINDS:
        in_line, in_other = (_found(kind, text)[::-1] for text in (line, other))
        line = kind.pattern.sub(partial(unless_in, in_other, kind), line)
        other = kind.pattern.sub(partial(unless_in, in_line, kind), other)
    return line


def keeps_the_facts(stored: str, line: str) -> bool:
    """Whether `line` has each time, duration and path that `stored` spells out, in the same order."""
    for kind in _KINDS:
        present = iter(_found(kind, line))
        if not all(fact in present for fact in _found(kind, stored)):
            return False
    return True


def has_a_clock(line: str) -> bool:
    return bool(re.search(_CLOCK, line))


def _found(kind: _Kind, line: str) -> list[str]:
    return [match[0] for match in kind.pattern.finditer(line)]
