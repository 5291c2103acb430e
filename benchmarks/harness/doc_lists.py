"""Reads the entries of lists in Markdown by plain patterns, which share nothing with the scanner's readers."""

import re
from typing import NamedTuple

_FENCE = re.compile(r"\s*+(?:```|~~~)")
_SHAPES_IN_PROSE = {
    "table row": re.compile(r"(?P<depth>) *+\|(?P<head>[^|]++)\|"),  # | `--quiet` | Says less. |
    "bullet": re.compile(r"(?P<depth> *+)[-*+] (?P<head>.++)"),  # - `quiet`: says less
    "heading": re.compile(r"(?P<depth>#++) (?P<head>.++)"),  # ### quiet
}
_SHAPES_IN_SAMPLES = {
    "sample key": re.compile(r"""(?P<depth> *+)["']?(?P<head>[\w.-]++)["']? *+[:=]"""),  # quiet: true
    "help line": re.compile(r"(?P<depth>) *+(?:-\w, )?(?P<head>--[\w-]++)"),  # -q, --quiet
}
_MARKUP = re.compile(r"<[^<>]*+>|\\|\*\*")
# A name that is set off, as in `quiet` and [quiet](#quiet), or that stands alone, as in "quiet: says less".
_NAME = re.compile(r"\s*+(?:[`\[]++(?P<marked>[\w.:@$-]++)|(?P<bare>[\w.-]++)\s*+(?:$|[:(]|- ))")


class Entry(NamedTuple):
    shape: str
    depth: int  # the indentation, or the level of a heading
    name: str  # empty if it starts with none


def entries_of(lines: list[str]) -> list[Entry | None]:
    """The entry that each line starts, or None."""
    entries, in_sample = [], False
    for line in lines:
        if _FENCE.match(line):
            in_sample = not in_sample
        entries.append(_entry(line, _SHAPES_IN_SAMPLES if in_sample else _SHAPES_IN_PROSE))
    return entries


def _entry(line: str, shapes: dict[str, re.Pattern[str]]) -> Entry | None:
    for shape, pattern in shapes.items():
        if found := pattern.match(line):
            named = _NAME.match(_MARKUP.sub("", found["head"]))
            name = (named["marked"] or named["bare"]) if named else ""
            return Entry(shape, len(found["depth"]), re.split("[.:]", name.strip(".:_"))[-1])
    return None


def list_around(lines: list[str], entries: list[Entry | None], at: int) -> tuple[list[int], int]:
    """The indexes of the entries in the same list as `entries[at]`, and the index of that list's last line."""
    own = entries[at]
    first = last = at
    while first > 0 and not _ends_list(own, lines[first - 1], entries[first - 1]):
        first -= 1
    while last + 1 < len(lines) and not _ends_list(own, lines[last + 1], entries[last + 1]):
        last += 1
    while not lines[last].strip():
        last -= 1
    return [index for index in range(first, last + 1) if entries[index] and entries[index][:2] == own[:2]], last


def _ends_list(own: Entry, line: str, entry: Entry | None) -> bool:
    if entry and entry.shape == own.shape:
        return entry.depth < own.depth
    if own.shape == "heading":
        return False
    if own.shape == "table row":
        return True
    if not line.strip():
        return False
    if own.shape == "bullet":
        return not line.startswith(" " * (own.depth + 1))
    return bool(_FENCE.match(line)) or not line.startswith(" " * own.depth) or line.startswith("[")
