"""What every doc format is read into."""

from bisect import bisect_right
from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple


class Block(NamedTuple):
    """A run of source lines that belong together.

    Line `i` of `text` (0-based) stands on source line `line + i`, so readers never add or drop a line break.
    Outside code blocks, `text` is in one neutral spelling for all formats: inline code stands between single
    backticks, a link is reduced to its label, and emphasis marks, tags, comments, escapes and list or quote
    markers are gone.
    """

    kind: Literal["heading", "text", "item", "term", "row", "code"]
    line: int
    text: str  # a row: its cells joined by " | "
    level: int = 0  # a heading: its level. Anything else: how many items or terms it is nested in, itself not counted
    language: str = ""  # code only; lower case
    cells: tuple[str, ...] = ()  # a row only
    header: tuple[str, ...] = ()  # a row only: the table's column titles. The header is not a row itself


class Link(NamedTuple):
    """A link or image. For a reference-style link, `line` is that of its definition."""

    line: int
    target: str  # as written: still percent-encoded, with query and fragment
    kind: Literal["link", "image", "html", "include", "document"] = "link"  # document: a Sphinx name, no extension


class Comment(NamedTuple):
    """A comment in the doc's own syntax, outside code blocks."""

    line: int
    end_line: int
    text: str


class Page(NamedTuple):
    blocks: tuple[Block, ...] = ()
    links: tuple[Link, ...] = ()
    comments: tuple[Comment, ...] = ()
    ids: tuple[tuple[str, int], ...] = ()  # explicit anchors with their lines
    meta: Mapping[str, str] = MappingProxyType({})  # top-level scalars of the front matter
    directives: tuple[str, ...] = ()  # names of build-time directives used, such as "argparse" or "mkdocs-click"
    described: tuple[tuple[int, str], ...] = ()  # lines whose directive describes a name of the code, with that name
    is_whole: bool = True  # False if the file could not be read, so that nothing is known of it

    def block_at(self, line: int) -> Block | None:
        index = bisect_right(self.blocks, line, key=lambda block: block.line) - 1
        if index >= 0 and line <= self.blocks[index].line + self.blocks[index].text.count("\n"):
            return self.blocks[index]
        return None
