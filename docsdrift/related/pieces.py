"""A page cut into pieces small enough to rank, and the passage around one of them."""

from typing import NamedTuple

from ..leads.in_docs import Row, rows_of
from ..project.files import File
from .terms import terms_of

MAX_PASSAGE_LINES = 16
_MAX_PIECE_LINES = 6


class Piece(NamedTuple):
    """A paragraph, a list item, a table's row, or a part of a long one or of a sample."""

    first: int
    last: int
    opens_a_section: bool
    terms: frozenset[str]
    heading_terms: frozenset[str]


def pieces_of(doc: File) -> list[Piece]:
    return doc.reading("pieces", lambda: [_piece(rows) for rows in _grouped(rows_of(doc))], [])


def _grouped(rows: list[Row]) -> list[list[Row]]:
    groups: list[list[Row]] = []
    for row in rows:
        if groups and _continues(groups[-1], row):
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _continues(group: list[Row], row: Row) -> bool:
    if row.line == group[-1].line:  # a second reading of one line
        return True
    is_adjacent = row.is_code or row.line == group[-1].line + 1
    return row.block is group[0].block and is_adjacent and row.line - group[0].line < _MAX_PIECE_LINES


def _piece(rows: list[Row]) -> Piece:
    terms = frozenset(terms_of(" ".join(row.text for row in rows)))
    is_a_title = bool(rows[0].block and rows[0].block.kind in ("heading", "term"))
    return Piece(rows[0].line, rows[-1].line, is_a_title, terms, frozenset(terms_of(rows[0].heading)))


def passage_around(index: int, scores: list[float], pieces: list[Piece], taken: set[int]) -> range:
    """The pieces to show with one. It grows within its section, towards the neighbour with the higher score."""
    start, stop = index, index + 1
    while True:
        fitting = [
            other
            for other in (stop, start - 1)
            if 0 <= other < len(pieces)
            and other not in taken
            and not pieces[max(other, start)].opens_a_section
            and pieces[max(other, stop - 1)].last - pieces[min(other, start)].first < MAX_PASSAGE_LINES
        ]
        if not fitting:
            return range(start, stop)
        best = max(fitting, key=lambda other: scores[other])
        start, stop = min(start, best), max(stop, best + 1)
