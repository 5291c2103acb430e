"""AsciiDoc tables. Cells follow one another, on one line or many; only their count says where a row ends."""

import re
from collections.abc import Sequence

from ....model.patterns import regex
from ..draft import Cell, LineCounter
from .inline import Inline

_SEPARATOR = regex(
    r"(?:(?<!\S)(?:(?P<columns>\d{1,2})?(?:\.(?P<rows>\d{1,2}))?(?P<operator>[+*]))?[<^>]?(?:\.[<^>])?[adehlms]?)?"
    r"(?<!\\)\|"
)
_COLUMNS = regex(r"""\bcols=(?:"([^"]*+)"|'([^']*+)'|([^,\]]*+))""")
_REPEAT = regex(r"\s*+(\d{1,2})(?=\*)")


def read_table(inline: Inline, lines: Sequence[str], first_line: int, attributes: str, level: int) -> None:
    text = "\n".join(row.strip() for row in lines)
    separators = list(_SEPARATOR.finditer(text))
    if not separators:
        return
    counter = LineCounter(text, first_line)
    opening_line = counter.at(separators[0].start())
    width = _declared_width(attributes) or sum(
        int(mark["columns"] or 1) for mark in separators if counter.at(mark.start()) == opening_line
    )
    rows: list[list[Cell]] = []
    taken: dict[int, int] = {}  # places in a later row that are filled from above
    filled = width
    for mark, end in zip(separators, [*(mark.start() for mark in separators[1:]), len(text)], strict=True):
        line = counter.at(mark.start())
        if filled >= width:
            filled = taken.pop(len(rows), 0)
            rows.append([Cell(line, "")] * min(filled, width - 1, 9))
        rows[-1].append(Cell(line, inline.convert(text[mark.end() : end].replace("\\|", "|"), line)))
        filled += int(mark["columns"] or 1)
        for below in range(len(rows), len(rows) + int(mark["rows"] or 1) - 1):
            taken[below] = taken.get(below, 0) + int(mark["columns"] or 1)
    implied = opening_line == first_line and len(lines) > 1 and not lines[1] and rows[0][-1].line == first_line
    inline.draft.table(rows, "noheader" not in attributes and ("header" in attributes or implied), level)


def _declared_width(attributes: str) -> int:
    match = _COLUMNS.search(attributes)
    value = (match[1] or match[2] or match[3] or "").strip() if match else ""
    if not value or (value.isdecimal() and len(value) < 3):
        return int(value or 0)
    return sum(int(repeat[1]) if (repeat := _REPEAT.match(spec)) else 1 for spec in re.split("[,;]", value))
