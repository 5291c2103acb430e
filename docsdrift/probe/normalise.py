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
# What leads up to a measured duration: "Built in", "3 passed, 1 skipped in". Not "Failed, retrying in".
_FINISHED_IN = (
    r"(?:^\W*+(?:\d++ )?(?:\w{2,20}ed|done|built|ran|wrote)|\b(?:passed|finished|completed))\b"
    r"(?:(?! is | are | will | again |retry|\. |[,;:] [a-z]).){0,100}? in"
)
# "took", "Elapsed:", "Total time:". Not "Time limit:".
_TOOK = r"(?:\b(?:took|elapsed)|^\W*+(?:total )?(?:time|duration))(?: time| taken| spent)?"
_MEASURED = rf"(?i)(?:{_FINISHED_IN}|{_TOOK})[\s:=]{{1,40}}+(?:\d{{1,4}}m ?)?{_AMOUNT}$"
_SIGN_REACH = 200  # characters before the end of a time or a duration in which its sign is sought
# A folder of one user or one run, or the place where this machine keeps an interpreter's libraries.
_OF_THIS_MACHINE = (
    r"/(?:home|Users|root|tmp|private|nix|var/folders|var/tmp)/|\\Users\\"
    r"|[/\\](?:site-packages|dist-packages|node_modules|python3[.\d]*+)\b"
)


class _Kind(NamedTuple):
    pattern: re.Pattern[str]
    stand_in: str
    sign: str = ""  # a pattern that shows that it varies. It ends where the value does; a path has it inside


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
    _Kind(re.compile(rf"(?<![\w:]){_CLOCK}(?![\w:])"), "<time>", rf"^\[?{_CLOCK}$"),
    # in 3s; took 12 ms
    _Kind(
        re.compile(rf"(?i)\b(in|took|after|elapsed:?|duration:?|time:?) (?:\d{{1,4}}m ?)?{_AMOUNT}"),
        r"\1 <duration>",
        _MEASURED,
    ),
    # 0.42s, which varies in brackets or in a column of its own
    _Kind(
        re.compile(rf"(?<![\w.])(?<!default: )(?<!default )(?=\d{{1,9}}\.\d){_AMOUNT}"),
        "<duration>",
        rf"{_MEASURED}|[(\t](?=\d{{1,9}}\.\d\d){_AMOUNT}$",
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
    if _STATES_A_FACT.search(line):
        return _UUID.pattern.sub(_UUID.stand_in, line)  # even here, since one may be a key
    for kind in _KINDS:
        line = kind.pattern.sub(partial(_stand_in_if_it_varies, kind), line)
    return line


def _stand_in_if_it_varies(kind: _Kind, value: re.Match[str]) -> str:
    """A stand-in for a value that varies between runs, or else the value.

    Each value needs a sign of its own: in "took 12 ms; gives up after 30s" only the first has one.
    """
    start = value.start() if kind is _PATH else max(0, value.end() - _SIGN_REACH)
    varies = re.compile(kind.sign).search(value.string, start, value.end())
    return value.expand(kind.stand_in) if varies else value[0]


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
