"""Takes out of a command's output what differs from run to run, and what must not be committed."""

import re

from ..model.masking import masked, secrets_in

_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,40}+[A-Za-z]")
_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT)?"
_DAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
_AMOUNT = r"\d{1,9}(?:\.\d{1,9})? ?(?:[nµum]?s|secs?|seconds?)\b"
_VARYING = (
    (re.compile(r"(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"), "<uuid>"),
    # 2026-01-31T09:30:00Z; Sat Jan 31 09:30:00 UTC 2026; Sat, 31 Jan 2026 09:30:00 GMT; 09:30:00
    (re.compile(rf"\b\d{{4}}[-/]\d\d[-/]\d\d[T ](?:{_CLOCK}|\d\d:\d\d)"), "<time>"),
    (re.compile(rf"\b{_DAY},? [\w ]{{5,11}} {_CLOCK}(?: \d{{4}})?"), "<time>"),
    (re.compile(rf"(?<![\w:]){_CLOCK}(?![\w:])"), "<time>"),
    # "in 3s", "took 12 ms", and any with a fraction, such as 0.42s. "default: 30s" is a fact, and stays.
    (re.compile(rf"(?i)\b(in|took|after|elapsed:?|duration:?|time:?) (?:\d{{1,4}}m ?)?{_AMOUNT}"), r"\1 <duration>"),
    (re.compile(rf"(?<![\w.])(?<!default: )(?<!default )(?=\d{{1,9}}\.\d){_AMOUNT}"), "<duration>"),
    (re.compile(r"(?<=\()\d{1,9} ?ms(?=\))"), "<duration>"),  # ok (12ms)
    # A path of this machine. /api/users and /etc/ferry.conf are the same for everyone, and stay.
    (
        re.compile(
            r"(?<![\w./:<>-])(?:/(?:home|Users|root|tmp|var|private|opt|usr|nix|mnt|srv)/|[A-Z]:\\)[^\s\"'`:,;)\]]*+"
        ),
        "<path>",
    ),
)


def lines_of(data: bytes, places: dict[str, str]) -> list[str]:
    """`places` has folders, each with what is to stand for it."""
    text = _COLOUR.sub("", data.decode("utf-8", "replace"))
    for folder, stand_in in places.items():
        if len(folder) > 1:
            text = re.sub(rf"(?<![\w.]){re.escape(folder)}(?![\w-])", stand_in, text)
    return [normalised(line) for line in text.rstrip().splitlines()]


def normalised(line: str) -> str:
    for pattern, stand_in in _VARYING:
        line = pattern.sub(stand_in, line)
    return masked(line, secrets_in(line)).rstrip()
