"""Pipe tables and simple HTML tables."""

import re

from ....model.pages import Block
from ....model.patterns import regex
from ..draft import Cell, LineCounter, line_breaks
from .context import Context
from .inline import convert

# GitHub splits at a pipe even inside code, MkDocs does not; the writer never means a split there.
_CELL = regex(r"((?>(?:[^|`\\]++|\\.?|`[^`]*+`|`)*))(?:\||(?<!\|)\Z)")
_BARE_PIPE = regex(r"(?<!\\)\|")
_ROW_TAG = regex(r"<(tr|td|th)(?=[\s>])", re.I)
_INDENT = regex(r"\n[ \t]++")


def read_pipe_table(context: Context, lines: list[str], first_line: int, level: int) -> None:
    """Read the header, the line of dashes and the rows."""
    columns = len(_split(lines[1], 0))
    header = _cells(context, lines[0], first_line, columns)
    for line, text in enumerate(lines[2:], first_line + 2):
        cells = _cells(context, text, line, columns)
        if any(cells):
            context.draft.blocks.append(Block("row", line, " | ".join(cells), level, "", cells, header))


def _cells(context: Context, text: str, line: int, columns: int) -> tuple[str, ...]:
    return tuple([convert(context, cell.strip(), line).strip() for cell in _split(text, columns)])


def _split(text: str, columns: int) -> list[str]:
    text = text.strip().removeprefix("|")
    if not text.endswith("|") or text.endswith("\\|"):
        text += "|"
    cells = (_BARE_PIPE.split(text) if "\\" in text else text.split("|"))[:-1]
    if len(cells) > columns and "`" in text:
        cells = _CELL.findall(text + "|" * text.endswith("\\|"))
    return [cell.replace("\\|", "|") for cell in cells] if "\\" in text else cells


def is_simple_html_table(html: str) -> bool:
    """Whether a table holds no code blocks, headings or tables.

    One that does is for layout, and is read as a page is.
    """
    return not any(mark in html for mark in ("```", "~~~", "<pre", "<table", "\n#"))


def read_html_table(context: Context, html: str, first_line: int, level: int) -> None:
    html = _INDENT.sub("\n", _without_comments(context, html, first_line))
    lines = LineCounter(html, first_line)
    tags = list(_ROW_TAG.finditer(html))
    ends = [tag.start() for tag in tags] + [len(html)]
    context.draft.prose("text", first_line, convert(context, html[: ends[0]], first_line), level)
    rows: list[list[Cell]] = []
    has_header = True
    for tag, end in zip(tags, ends[1:], strict=True):
        name, line = tag[1].lower(), lines.at(tag.start())
        text = convert(context, html[tag.start() : end], line)
        if name == "tr" or not rows:
            rows.append([])
        if name != "tr":
            rows[-1].append(Cell(line, text))
            has_header &= name == "th" or len(rows) > 1
    context.draft.table(rows, has_header, level)


def _without_comments(context: Context, html: str, first_line: int) -> str:
    """The HTML without its comments.

    A comment may hold whole rows, so it must go before the table is cut into cells.
    """
    *closed, rest = html.split("-->")
    pieces, line = [], first_line
    for part in closed:
        before, opener, comment = part.partition("<!--")
        if opener:
            context.draft.comment(line + before.count("\n"), comment)
        pieces.append(before + (line_breaks(comment) if opener else "-->"))
        line += part.count("\n")
    return "".join(pieces) + rest
