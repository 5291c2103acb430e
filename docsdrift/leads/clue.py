"""Something that a change took out of the code, and how to recognise it in a doc."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import NamedTuple

from ..model.budget import check_time
from ..model.findings import Location
from ..project.files import File
from ..project.project import Project

# How much a kind of clue says, by itself, that a doc line with its text is now wrong.
SURE, VERY_STRONG, STRONG, FAIR = 4, 3.5, 3, 2
_LINES_ABOVE = 30  # in which the start of a block is looked for


class Clue(NamedTuple):
    name: str
    code: Location
    why: str  # the fact, as a sentence without its full stop
    weight: float
    needles: tuple[str, ...]  # a doc that may hold it has all of these, in some spelling. The first is quoted
    lines_in: Callable[[File], Iterable[int]]
    is_confirmed: Callable[[Project], bool] | None = None  # a look at the rest of the code, made only if a doc holds it
    values: tuple[str, ...] = ()  # those that `why` quotes
    is_unique: bool = False  # it can mean nothing else, as fetch_all, so it counts on however many lines it stands
    source: str = ""  # the module that drew it
    explain: Callable[[], str] | None = None  # gives `why`, where that takes a look at the rest of the code


class Line(NamedTuple):
    """One line that a change removed or added."""

    file: File
    number: int

    @property
    def location(self) -> Location:
        return Location(self.file.path, self.number)

    @property
    def raw(self) -> str:
        return self.file.row(self.number)

    @property
    def code(self) -> str:
        """The line without its comments."""
        check_time()
        return self.file.code_rows[self.number - 1]

    @property
    def indent(self) -> int:
        return len(self.raw) - len(self.raw.lstrip())

    def openers(self) -> "Iterator[Line]":
        """The lines that open the blocks around this one, going by indentation. Nearest first."""
        indent = self.indent
        for number in range(self.number - 1, max(0, self.number - _LINES_ABOVE), -1):
            above = Line(self.file, number)
            if above.code.strip() and above.indent < indent:
                indent = above.indent
                yield above


def once_for_each_line(read: Callable[[Line], list[str]]) -> Callable[[Line], list[str]]:
    """`read`, with its answers kept beside the file's content. Each scan of a session reads all its changed lines."""

    @wraps(read)
    def ask(line: Line) -> list[str]:
        known: dict[int, list[str]] = line.file.reading(read, dict, {})
        if line.number not in known:
            known[line.number] = read(line)
        return known[line.number]

    return ask


class Edit(NamedTuple):
    """A run of lines that took the place of another. Either may be empty."""

    removed: list[Line]
    added: list[Line]
    place: Location  # in the new text, or in the old if the file is gone


def removed_lines(edits: Iterable[Edit]) -> Iterator[tuple[Line, Edit]]:
    for edit in edits:
        yield from ((line, edit) for line in edit.removed)
