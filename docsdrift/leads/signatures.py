"""Functions that lost a parameter or became asynchronous, where a doc still writes them as they were."""

import re
from collections.abc import Iterator
from functools import partial

from ..checks.names.kind import LIBRARY_NAMES
from ..model.findings import Location
from ..project.diff import Diff
from ..project.files import File
from .clue import FAIR, STRONG, Clue
from .edits import edits_of
from .in_docs import matches

_PLAIN_DEFINITION = re.compile(r"\s*+(def|function|fn) ([A-Za-z]\w*+)\(")


def clues(diff: Diff) -> Iterator[Clue]:
    yield from _lost_parameters(diff)
    for edit in edits_of(diff):
        for match in filter(None, (_PLAIN_DEFINITION.match(line.code) for line in edit.removed)):
            spelled = f"{match[1]} {match[2]}("
            if any(f"async {spelled}" in line.code for line in edit.added):
                why = f"{match[2]} became async in this change"
                lines_in = partial(_lines_matching, spelled, rf"(?<!async )\b{re.escape(spelled)}")
                yield Clue(match[2], edit.place, why, FAIR, (match[2],), lines_in)


def _lost_parameters(diff: Diff) -> Iterator[Clue]:
    """The word often lives on elsewhere, so a line counts only if it has the function too: `connect(host, retries)`."""
    changes = diff.of(LIBRARY_NAMES)
    kept = {(one.scope, one.name) for _, one in changes.gained}
    gone_functions = {one.name for _, one in changes.lost if one.traits != "parameter"}
    for file, lost in changes.lost:
        function = lost.scope[0]
        if lost.traits == "parameter" and (lost.scope, lost.name) not in kept and function not in gone_functions:
            why = f"{function} lost its parameter {lost.name} in this change"
            call = rf"\b{re.escape(function)}\((?:[^()]{{0,300}}?, )?{re.escape(lost.name)} ?[=:]"
            lines_in = partial(_lines_matching, lost.name, call)
            yield Clue(lost.name, Location(file.path, lost.line), why, STRONG, (function, lost.name), lines_in)


def _lines_matching(text: str, pattern: str, doc: File) -> Iterator[int]:
    return (row.line for row, _ in matches(doc, text, re.compile(pattern)))
