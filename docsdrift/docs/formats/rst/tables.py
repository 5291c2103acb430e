"""Grid tables and simple tables. Both are cut by column, so the cells of a row stand side by side."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from ....model.limits import at_most
from ....model.patterns import regex
from ..draft import Cell
from .inline import Inline

GRID_BORDER = regex(r"\+(?>(?:[-=]++\+)+)$")
SIMPLE_BORDER = regex(r"=++(?>(?: ++=++)+)$")
_COLUMN = regex(r"=++")
_CORNER = regex(r"\+")
_FILLER = "\0"  # stands in the second column of a wide character
_MAX_COLUMNS = 40
_DIRECTIVE = regex(r"\.\. [\w:-]++(?<=::)")

_Row = tuple[int, list[list[str]]]  # its first line, and the pieces of each of its lines


def _edges(mark: re.Pattern[str], border: str) -> list[int]:
    """The offsets at which a table's border starts a column."""
    return at_most(_MAX_COLUMNS, "columns in one table", (found.start() for found in mark.finditer(border)))


def read_grid_table(inline: Inline, lines: Sequence[str], start: int, first_line: int, level: int) -> int:
    """Read the table whose top border is `lines[start]`, and return the index after it."""
    rows: list[_Row] = []
    edges = _edges(_CORNER, lines[start])
    has_header, end = False, start
    while end < len(lines) and lines[end].startswith(("+", "|")):
        text = _by_column(lines[end])
        if GRID_BORDER.match(text):
            has_header |= len(rows) == 1 and "=" in text
            rows.append((first_line + end + 1, []))
        else:
            walls = [edge for edge in edges[:-1] if text[edge : edge + 1] in ("|", "+")] + [len(text) - 1]
            pieces = [text[left + 1 : right] for left, right in pairwise(walls)]
            rows[-1][1].append([piece if len(piece) < 3 or piece.strip("-") else "" for piece in pieces])
        end += 1
    _add_table(inline, rows, has_header, level)
    return end


def read_simple_table(inline: Inline, lines: Sequence[str], start: int, first_line: int, level: int) -> int:
    """Read the table whose top border is `lines[start]`, and return the index after it."""
    edges = _edges(_COLUMN, lines[start])
    rows: list[_Row] = []
    has_header, end = False, start + 1
    while end < len(lines):
        text, end = _by_column(lines[end]), end + 1
        if text.startswith("=") and not text.strip("= "):
            if end == len(lines) or not lines[end]:
                break
            has_header = bool(rows)
            del rows[:-1]  # of several header rows, the last names the columns
            continue
        if text.startswith("--") and not text.strip("- "):
            text = ""
        # Text that runs over the gap between two columns spans them.
        cuts = [edge for edge in edges if not edge or not text[edge - 1 : edge].strip()]
        pieces = [text[left:right] for left, right in pairwise([*cuts, len(text)])]
        if pieces[0].strip() or (text and not rows):
            rows.append((first_line + end - 1, [pieces]))
        elif rows:
            rows[-1][1].append(pieces)
    _add_table(inline, rows, has_header, level)
    return end


def _by_column(text: str) -> str:
    if text.isascii():
        return text
    return "".join(letter + _FILLER * (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _add_table(inline: Inline, rows: Sequence[_Row], has_header: bool, level: int) -> None:
    table = [
        [_cell(inline, line, pieces, column) for column in range(max(map(len, pieces)))]
        for line, pieces in rows
        if pieces
    ]
    inline.draft.table(table, has_header, level)


def _cell(inline: Inline, line: int, pieces: Sequence[Sequence[str]], column: int) -> Cell:
    texts = [row[column].replace(_FILLER, "").strip().removeprefix("| ") if column < len(row) else "" for row in pieces]
    # Directives in a cell are nearly always version notes, which tell history.
    count = next((index for index, text in enumerate(texts) if _DIRECTIVE.match(text)), len(texts))
    return Cell(line, inline.convert("\n".join(texts[:count]), line))
