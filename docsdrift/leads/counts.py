"""Counts that changed in a comment or a message: "88 tools" became "93 tools"."""

import re
from collections.abc import Iterator
from functools import partial

from ..project.diff import Diff
from ..project.files import File
from .clue import FAIR, Clue, Line
from .edits import edits_of
from .in_docs import matches

_COUNT = re.compile(r"(?<= )([1-9]\d{1,3}+) ([a-z]{3,}s)\b")  # two digits or more, and a plural
_UNITS = ("seconds", "minutes", "hours", "days", "bytes", "bits", "chars", "characters", "times", "lines")


def clues(diff: Diff) -> Iterator[Clue]:
    for edit in edits_of(diff):
        old, new = _counts(edit.removed), _counts(edit.added)
        for noun in sorted(old.keys() & new.keys()):
            if old[noun] != new[noun]:
                name = f"{old[noun]} {noun}"
                why = f'"{name}" became "{new[noun]} {noun}" in this change'
                yield Clue(name, edit.place, why, FAIR, (old[noun], noun), partial(_lines_with, old[noun], noun))


def _counts(lines: list[Line]) -> dict[str, str]:
    """By what is counted. An amount of time or text may be anything's, so it is left out."""
    return {noun: number for line in lines for number, noun in _COUNT.findall(line.raw) if noun not in _UNITS}


def _lines_with(number: str, noun: str, doc: File) -> Iterator[int]:
    pattern = re.compile(rf"(?<![\w.,]){number} (?:\w++ )?{noun}\b")  # also "88 MCP tools"
    return (row.line for row, _ in matches(doc, number, pattern))
