"""Markup that depends on how wide a text is: the tables and titles of reStructuredText."""

import re
import unicodedata

from ...model.findings import Replacement
from ...model.pages import Page
from ...model.patterns import regex
from ..formats import format_of
from ..formats.rst.tables import SIMPLE_BORDER

_RULE = regex(r"([!-/:-@\[-`{-~])\1+")  # ===== or -----, above or below a title
_SHORTEST_RULE = 4
_BARS = ("|", "+")  # of a grid table


def realign(changes: list[Replacement], path: str, rows: list[str], page: Page) -> list[Replacement]:
    """One line's changes, with those that keep its table or title valid. Empty if a cell has no room."""
    block = page.block_at(changes[0].line)
    if format_of(path) != "rst" or not block or not any(map(_growth, changes)):
        return changes
    if block.kind == "heading":
        return changes + _rules(changes, rows)
    edges = _column_edges(changes[0].line, rows)
    padding = _padding(changes, rows[changes[0].line - 1], edges)
    return [] if padding is None else changes + padding


def _width(text: str) -> int:
    """The width of a text in columns: 日 takes two, and a combining accent none."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(bool(unicodedata.combining(letter)) for letter in text)


def _growth(change: Replacement) -> int:
    return _width(change.new) - _width(change.old)


def _rules(changes: list[Replacement], rows: list[str]) -> list[Replacement]:
    """The lines above and below a title grow and shrink with it."""
    line, growth = changes[0].line, sum(map(_growth, changes))
    found = []
    for number in (line - 1, line + 1):
        rule = rows[number - 1].rstrip() if 0 < number <= len(rows) else ""
        if _RULE.fullmatch(rule) and (number > line or rule == rows[line].rstrip()):
            found.append(Replacement(number, 0, rule, rule[0] * max(len(rule) + growth, _SHORTEST_RULE)))
    return found


def _column_edges(line: int, rows: list[str]) -> list[int]:
    """The columns that text on this line must not run into; none if the line is in no table."""
    if rows[line - 1].lstrip().startswith(_BARS) and 1 < line < len(rows):
        # Cells of a grid may span rows and columns, so an edge is known by going on above and below this line.
        above, here, below = map(_bar_columns, rows[line - 2 : line + 1])
        if edges := above & here & below:
            return sorted(edges)
    for number in range(line - 1, 0, -1):
        row = rows[number - 1].rstrip()
        if SIMPLE_BORDER.match(row.lstrip()):
            is_bottom = not rows[number].strip()
            # The last column of a simple table has no right edge.
            return [] if is_bottom else [column.end() for column in re.finditer("=++", row)][:-1]
    return []


def _bar_columns(row: str) -> set[int]:
    columns = set()
    shown = 0
    for letter in row.expandtabs():
        if letter in _BARS:
            columns.add(shown)
        shown += _width(letter)
    return columns


def _padding(changes: list[Replacement], row: str, edges: list[int]) -> list[Replacement] | None:
    """The changes to the spaces that end each changed cell, which keep its width. None if there are too few."""
    growth_by_edge: dict[int, int] = {}
    for change in changes:
        start = _width(row[: change.column])
        if edge := next((edge for edge in edges if edge > start), 0):
            growth_by_edge[edge] = growth_by_edge.get(edge, 0) + _growth(change)
    found = []
    for edge, growth in growth_by_edge.items():
        end = _index_at(row, edge)
        if row[end : end + 1] not in (*_BARS, " ", "") or "\t" in row:
            return None  # the cell spans columns, or tabs hide where it ends
        cell = row[:end].rstrip(" ")
        room = edge - _width(cell)
        if growth > room:
            return None
        if row[end:].strip():
            found.append(Replacement(changes[0].line, len(cell), row[len(cell) : end], " " * (room - growth)))
    return found


def _index_at(row: str, column: int) -> int:
    """The index of the character that is shown in a column."""
    shown = 0
    for index, letter in enumerate(row):
        if shown >= column:
            return index
        shown += _width(letter)
    return len(row)
