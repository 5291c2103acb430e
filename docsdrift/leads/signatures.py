"""Signatures that a change rewrote, and that a sample copies whole: `bool connect();`."""

from collections.abc import Iterator
from functools import partial

from ..model.budget import check_time
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.files import File
from ..project.members import is_product, members_of
from ..project.memo import remembered
from ..project.project import Project
from .clue import STRONG, Clue, Edit, removed_lines
from .edits import edits_of
from .in_docs import matches, whole

_TOKEN = regex(r"\w++|[^\w\s,;:{}]")  # layout, and what ends a head, say nothing
_MAX_COMPARED = 50  # added lines


def clues(diff: Diff) -> Iterator[Clue]:
    """One for each public function whose head stood on one line, and was replaced by another of the same name."""
    for line, edit in removed_lines(edits_of(diff)):
        check_time()
        name = _functions_by_line(line.file).get(line.number) if edit.added and "(" in line.code else None
        if not name or line.code.count("(") != line.code.count(")"):
            continue
        old = _TOKEN.findall(line.code)
        if _is_rewritten(name, old, edit):
            why = f"The signature of {name} is another after this change"
            is_gone = partial(_is_gone, name, old, line.file.path)
            yield Clue(name, edit.place, why, STRONG, (name,), partial(_copies, name, old), is_gone)


@remembered
def _functions_by_line(file: File) -> dict[int, str]:
    functions = (one for one in members_of(file) if one.role == "function" and not one.name.startswith("_"))
    return {one.line: one.name for one in functions}


def _is_rewritten(name: str, old: list[str], edit: Edit) -> bool:
    """Whether a signature was rewritten.

    False if it was only wrapped or added to, as with a type hint: the old tokens are all there, in order.
    """
    new = [token for line in edit.added[:_MAX_COMPARED] for token in _TOKEN.findall(line.code)]
    remaining = iter(new)
    return name in new and not all(token in remaining for token in old)


def _copies(name: str, tokens: list[str], doc: File) -> Iterator[int]:
    rows = (row for row, _ in matches(doc, name, whole(name)))
    return (row.line for row in rows if row.is_code and _TOKEN.findall(row.text) == tokens)


def _is_gone(name: str, tokens: list[str], path: str, project: Project) -> bool:
    """Whether the signature was the product's, and no line of code has it now."""
    rows = (row for file in project.files_containing("code", name) for row in file.code_rows if name in row)
    return is_product(path, project) and not any(_TOKEN.findall(row) == tokens for row in rows)
