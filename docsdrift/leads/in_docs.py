"""Where a doc holds a piece of text, and whether it holds it as a name rather than as an English word."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..docs.claims import current_blocks, past_lines
from ..docs.past_tense import says_removed, sentence
from ..docs.samples import is_past_sample, last_sentence
from ..model.budget import check_time, in_time
from ..model.pages import Block
from ..project.files import File
from ..project.memo import remembered
from .haystack import Haystack

_MAX_MATCHES = 20  # on one line
_REACH = 1000  # characters that a match may have on either side of the text that it is about


class Row(NamedTuple):
    """One line of a page that speaks of the present."""

    line: int
    text: str  # in the neutral spelling, or as it is written if that has more: addresses, directives
    heading: str  # the nearest one above it
    block: Block | None
    start: int = 0  # of this line in the block's text

    @property
    def is_code(self) -> bool:
        return bool(self.block and self.block.kind == "code")


def rows_of(doc: File) -> list[Row]:
    page = doc.page
    return doc.reading("rows for leads", lambda: list(_rows(doc)), []) if page.is_whole else []


def _rows(doc: File) -> Iterator[Row]:
    by_line: dict[int, Row] = {}
    heading = lead_in = ""
    shown_as_past: set[int] = set()
    for _, block in current_blocks(doc.page):
        heading = block.text if block.kind in ("heading", "term") else heading
        lead_in = lead_in if block.kind == "code" else last_sentence(block.text)
        rows = block.text.split("\n")
        if block.kind == "code" and (block.language in ("diff", "patch") or is_past_sample(lead_in, block.text)):
            shown_as_past.update(range(block.line, block.line + len(rows)))
        start = 0
        for line, text in enumerate(rows, block.line):
            check_time()
            by_line[line] = Row(line, text, heading, block, start)
            start += len(text) + 1
    for lines in past_lines(doc.page):
        shown_as_past.update(range(lines.start, min(lines.stop, len(doc.rows) + 1)))
    for comment in doc.page.comments:
        shown_as_past.update(line for line in range(comment.line, comment.end_line + 1) if line not in by_line)
    heading = ""
    for line, raw in enumerate(doc.rows, 1):
        check_time()
        row = by_line.get(line)
        heading = row.heading if row else heading
        if line in shown_as_past or not raw.strip():
            continue
        if row:
            yield row
        if not row or (not row.is_code and "//" in raw):
            yield Row(line, raw[:4000], heading, None)


def matches(doc: File, text: str, pattern: re.Pattern[str]) -> Iterator[tuple[Row, re.Match[str]]]:
    """Each match on a line that holds `text`, unless its sentence says that the thing is gone."""
    rows = rows_of(doc)
    for number in in_time(_haystack(doc).holding(text)):
        row = rows[number]
        for match in islice(_matches_around(text, pattern, row.text), _MAX_MATCHES):
            if not _is_said_to_be_gone(row, match):
                yield row, match


@remembered
def _haystack(doc: File) -> Haystack[str]:
    return Haystack([row.text for row in rows_of(doc)], "\n")


def _matches_around(text: str, pattern: re.Pattern[str], line: str) -> Iterator[re.Match[str]]:
    """A page may be one line of a megabyte, so the pattern is tried only from the first copy of `text` to the last."""
    return pattern.finditer(line, max(0, line.find(text) - _REACH), line.rfind(text) + len(text) + _REACH)


def _is_said_to_be_gone(row: Row, match: re.Match[str]) -> bool:
    if not row.block or row.is_code:
        return False
    start, end = match.span()
    if is_in_inline_code(row, match):  # the sentence goes on around the backticks
        start, end = row.text.rfind("`", 0, start), row.text.find("`", end) + 1 or end
    return says_removed(*sentence(row.block.text, row.start + max(start, 0), row.start + end))


def is_in_inline_code(row: Row, match: re.Match[str]) -> bool:
    return bool(row.block) and not row.is_code and row.text.count("`", 0, match.start()) % 2 == 1


def whole(text: str) -> re.Pattern[str]:
    """The text, and not a part of a longer name or number: 1.2 is not in 1.20, 11.2 or 1.2.3."""
    if text.isdigit():  # nor is 25 in 25,000, in 2026-05-25 or in 15:25:00
        return re.compile(rf"(?<![\d.])(?<![^\Wv])(?<!\d[,:-]){text}(?!\w|[.,:-]\d)")
    if text[0].isdigit():
        return re.compile(rf"(?<![\d.])(?<![^\Wv]){re.escape(text)}(?!\w|\.\d)")
    return re.compile(rf"(?<!\w)(?<!\w-){re.escape(text)}(?!\w|-\w)")


def lines_with_word(name: str, doc: File) -> Iterator[int]:
    """The name of a package or file. If it is one plain word, such as requests, it has to be set as code."""
    for row, match in matches(doc, name, whole(name)):
        if not name.isalpha() or not row.block or is_in_inline_code(row, match):
            yield row.line
