"""Names that a change marked as deprecated, while a doc recommends them without a word of that."""

import re
from collections.abc import Iterator
from functools import partial

from ..project.diff import Diff
from ..project.files import File
from .clue import FAIR, Clue, Line
from .definitions import defined_on
from .edits import edits_of
from .names import DIRECTIVE, lines_with_name

_MARK = re.compile(r"(?i)deprecat")
_FLAG_OR_NAME = re.compile(r"""MarkDeprecated\(["']([\w-]++)|["'](--[\w-]++)["']""")  # what the line itself names
_REACH = 12  # lines between a mark and the definition that it is about
_NEARBY = 6  # lines of a doc in which a warning counts


def clues(diff: Diff) -> Iterator[Clue]:
    seen = set()
    for edit in edits_of(diff):
        if any(_MARK.search(line.raw) for line in edit.removed):
            continue  # it was only reworded
        for line in edit.added:
            name = _marked_by(line) if line.file.language and _MARK.search(line.raw) else ""
            if name and name not in seen and diff.before.file(line.file.path).contains(name):
                seen.add(name)
                why = f"{name} was marked as deprecated in this change"
                yield Clue(name, line.location, why, FAIR, (name,), partial(_lines_recommending, name))


def _marked_by(line: Line) -> str:
    """A comment or decorator stands above its definition; a warning or a docstring stands inside it."""
    if named := _FLAG_OR_NAME.search(line.code):
        return named[2] or f"--{named[1]}"
    is_above = not line.code.strip() or line.code.lstrip().startswith(("@", "#["))
    if is_above:
        below = range(line.number + 1, min(line.number + _REACH, len(line.file.rows)))
        return next((names[0] for number in below if (names := defined_on(Line(line.file, number)))), "")
    opener = next(line.openers(), None)  # if that is an `if`, only some uses are deprecated
    return "".join(defined_on(opener)[:1]) if opener else ""


def _lines_recommending(name: str, doc: File) -> Iterator[int]:
    for line in lines_with_name(name, doc):
        if DIRECTIVE.match(doc.row(line)):
            continue  # it shows the code's own description, and so the warning
        if not _MARK.search(" ".join(doc.rows[max(0, line - _NEARBY) : line + _NEARBY])):
            yield line
