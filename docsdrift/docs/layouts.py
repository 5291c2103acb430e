"""The lists, tables and tree diagrams in which a page may lay out files and folders.

- `engine/` runs programs          engine/
  - `lib.rs` starts them           └── lib.rs   # starts them

Both give engine and engine/lib.rs. A list of commands gives entries too: only the files can tell the two apart.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ..model.budget import in_time
from ..model.pages import Block, Page
from ..model.patterns import regex
from .claims import current_blocks
from .past_tense import says_removed

_NAME = r"(?:\./|/)?(?P<name>[\w.@][\w.@/-]{0,200}+)"
# `engine/` runs programs. Without backticks the name has to stand apart: engine/ - runs programs.
_ITEM = regex(rf"(`)?{_NAME}(?(1)`|(?=:|\s[-–—|(]|\Z))")
# A row of a diagram: "│   ├── lib.rs  # starts them", "|-- lib.rs", "  lib.rs", or with an icon before the name.
_ROW = regex(rf"[^\w.@/#]*+{_NAME}(?=\s|\Z)")
_IS_A_DIAGRAM = regex(r"[├└]|[|`+\\]--|^[ \t]*+[\w./-]++(?<=/)(?:\s|\Z)", re.MULTILINE)
_DEEPEST = 30


class LayoutEntry(NamedTuple):
    name: str  # as written: "builtins/"
    path: str  # with the entries above it, and with no slash at its end: "engine/builtins"
    line: int
    parent: "LayoutEntry | None"


class _Row(NamedTuple):
    depth: int
    name: str  # "" for an item that starts with none
    line: int


def layouts(page: Page) -> Iterator[list[LayoutEntry]]:
    """The entries of each list, table and diagram, in the order of their lines."""
    # A paragraph inside an item does not end the list.
    blocks = (block for _, block in current_blocks(page) if block.kind != "text" or not block.level)
    for kind, run in groupby(blocks, key=lambda block: block.kind):
        if kind in ("item", "term", "row"):
            yield _nested(map(_item, run))
        elif kind == "code":
            yield from filter(None, map(diagram_entries, run))


def diagram_entries(sample: Block) -> list[LayoutEntry]:
    """The entries of a sample that is a tree diagram. Any other has none."""
    return _nested(_diagram(sample)) if _IS_A_DIAGRAM.search(sample.text) else []


def _item(block: Block) -> _Row:
    match = _ITEM.match(block.text)
    is_current = match and not says_removed("", block.text[match.end() :][:300])
    return _Row(block.level, match["name"] if match and is_current else "", block.line)


def _diagram(block: Block) -> Iterator[_Row]:
    for line, row in enumerate(block.text.split("\n"), block.line):
        if block.language not in ("diff", "patch") and (match := _ROW.match(row)):
            yield _Row(match.start("name"), match["name"], line)


def _nested(rows: Iterable[_Row]) -> list[LayoutEntry]:
    """The entries of these rows, each below the nearest one above it that is less deep."""
    entries = []
    above: list[tuple[int, LayoutEntry]] = []
    for depth, name, line in in_time(rows):
        while above and above[-1][0] >= depth:
            above.pop()
        if not name.strip("./") or len(above) > _DEEPEST:  # "." is the top, and "..." stands for more
            continue
        parent = above[-1][1] if above else None
        path = name.rstrip("/")
        if parent and not path.startswith(parent.path + "/"):  # some lists spell out every path
            path = f"{parent.path}/{path}"
        entries.append(LayoutEntry(name, path, line, parent))
        above.append((depth, entries[-1]))
    return entries
