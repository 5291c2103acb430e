"""Where a doc holds a piece of text, and whether it holds it as a name rather than as an English word."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from ..docs.claims import current_blocks, past_lines
from ..docs.past_tense import says_removed, sentence
from ..docs.samples import is_past_sample, last_sentence
from ..model.budget import check_time, in_time
from ..model.names import is_distinctive
from ..model.pages import Block
from ..model.patterns import regex
from ..project.files import File
from ..project.memo import remembered
from ..text.haystack import Haystack

# How a doc writes a name of one plain word.
#   call    `total`, `cart.total()`, or total(...) in a sample: a function or a type
#   entry   at the start of a heading, item or table row, set as code: a key, a field or a parameter
#   value   `stacked`, or `layout: stacked` in a sample: a string
Use = Literal["call", "entry", "value"]

_SORT_OF_THING = regex(r" (?:mode|option|setting|plugin|skill|theme|preset|rule|feature)\b")  # "split-footer mode"
_DIRECTIVE = regex(r"\s*+(?:\.\. \w++::|:::) (?:\w++\.)*")  # what stands before total in `::: tally.total`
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
    """The matches of a pattern near the copies of a text.

    A page may be one line of a megabyte, so the pattern is tried only from the first copy of `text` to the last.
    """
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
    """The lines with the name of a package or file. One plain word, such as which, has to be set as code."""
    for row, match in matches(doc, name, whole(name)):
        is_in_an_address = not row.block and row.text[: match.start()].endswith("/")
        if not name.isalpha() or is_in_an_address or is_in_inline_code(row, match):
            yield row.line


def lines_with_name(name: str, use: Use, doc: File) -> Iterator[int]:
    """The lines that have a name as a name. `use` says how a doc would write it, if it could be English."""
    for row, match in matches(doc, name, whole(name)):
        if _is_meant_as_a_name(row, match, use):
            yield row.line
    if name.islower() and name.count("_") > 1:  # the setting max_upload_size is the variable APP_MAX_UPLOAD_SIZE
        as_a_variable = re.compile(rf"\b[A-Z]++_{re.escape(name.upper())}\b")
        yield from (row.line for row, _ in matches(doc, name.upper(), as_a_variable))


def _is_meant_as_a_name(row: Row, match: re.Match[str], use: Use) -> bool:
    """Whether a match is a name and no English word.

    What could be English, such as total or read-only, counts only where it is set as code.
    """
    before, name, after = row.text[: match.start()], match[0], row.text[match.end() :]
    if name.startswith("--"):
        return True
    if is_distinctive(name):
        is_prose = bool(row.block) and not row.is_code and not is_in_inline_code(row, match)
        # In a message, ReadTheDocs is more often a product than a name of the code.
        may_be_words = "-" in name or (use == "value" and name[0].isupper() and not name.isupper())
        return not (is_prose and may_be_words) or bool(_SORT_OF_THING.match(after))
    if not row.block:
        return bool(_DIRECTIVE.fullmatch(before)) and not after.strip()
    if row.is_code:
        return _is_used_in_a_sample(before, after, use)
    if use == "entry":
        return row.block.kind != "text" and row.start == 0 and before == "`" and after.startswith("`")
    # `total`, `cart.total()` and `total=5`, but not `the total`
    is_alone = before.endswith("`") or (use == "call" and before.endswith("."))
    return is_in_inline_code(row, match) and is_alone and after.startswith(("`", "(", "=", " -"))


def _is_used_in_a_sample(before: str, after: str, use: Use) -> bool:
    """Whether a sample uses a name in the way that the code declared it.

    A function is called, and a value is given to something. The method `restart` is no key `restart:`.
    """
    if use == "call":
        return after.startswith("(") and not before.endswith(("def ", "function ", "func ", "fn "))
    return use == "value" and before.rstrip("\"' ").endswith((":", "=")) and not after.strip("\"', ")
