"""Entries of a reference page that start with a name from the code: a key, a parameter, a method or a tool."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.pages import Block, Page
from ..model.patterns import regex
from .claims import current_blocks
from .entries import DEFAULT_TITLE, Entry
from .past_tense import says_removed

# `def .raw()`, `server.port` (int), find_notes: and param size:
_LEAD = regex(
    r"""(?x) (?:class[: ]\ ?|param\ (?:\w++\ (?=\w))?)? (?P<tick>`)? (?>(?:def\ |class\ |async\ |new\ |func\ )*) \.?
        (?P<name>[A-Za-z_$][\w$-]*+(?>(?:(?:\.|::|\#)[A-Za-z_$][\w$-]*+)*))
        (?(tick) (?:[(:?=][^`]*+)?` | (?=$|[(:]|\ [-–—(]) )"""
)
_SEPARATOR = regex(r"\.|::|#")
_MAX_BODY = 12  # blocks below an entry that still describe it


class NamedEntry(NamedTuple):
    path: tuple[str, ...]  # its name, split at the dots
    is_code: bool  # set as code, and so surely a name
    parents: tuple[str, ...]  # the names of the entries and headings above it, outermost first
    section: str  # the text of those headings
    entry: Entry  # `group` is the line of its parent

    @property
    def name(self) -> str:
        return self.path[-1]


def named_entries(page: Page) -> Iterator[NamedEntry]:
    headings: list[tuple[Block, tuple[str, ...]]] = []  # each with the name that it starts with
    items: list[tuple[Block, tuple[str, ...]]] = []
    for index, block in current_blocks(page):
        if block.kind == "code":
            continue
        lead = _LEAD.match(block.cells[0] if block.cells else block.text)
        # A paragraph is an entry only if it is nothing but the name, as a bold line is.
        if lead and block.kind == "text" and lead.end() < len(block.text.rstrip(":")):
            lead = None
        path = tuple(_SEPARATOR.split(lead["name"])) if lead else ()
        if block.kind == "heading":
            headings, items = [one for one in headings if one[0].level < block.level], []
        elif block.kind != "text" or lead:
            items = [one for one in items if one[0].level < block.level]
        above = headings + items
        if lead and not says_removed("", block.text[lead.end() :][:300]):
            entry = _entry(page.blocks, index, lead.end(), above[-1][0].line if above else 0)
            parents = tuple(name for _, names in above for name in names)
            section = " > ".join(heading.text[:100] for heading, _ in headings)
            yield NamedEntry(path, bool(lead["tick"]), parents, section, entry)
        if block.kind == "heading":
            headings.append((block, path))
        elif block.kind in ("item", "term"):
            items.append((block, path))


def _entry(blocks: Sequence[Block], index: int, end: int, group: int) -> Entry:
    block = blocks[index]
    if block.cells:
        defaults = [
            cell for title, cell in zip(block.header, block.cells, strict=False) if DEFAULT_TITLE.fullmatch(title)
        ]
        rest = ((block.line, " | ".join(block.cells[1:])),)
        return Entry((), block.line, group, rest, "".join(defaults[:1]), None, block.line)
    body = [(block.line + block.text.count("\n", 0, end), block.text[end:])]
    for later in blocks[index + 1 : index + 1 + _MAX_BODY]:
        is_inside = block.kind in ("heading", "text") or later.level > block.level
        if later.kind in ("heading", "row") or not is_inside or (later.kind != "code" and _is_an_entry(later)):
            break
        if later.kind != "code":
            body.append((later.line, re.sub(r"^Default `", "Default: `", later.text)))
    return Entry((), block.line, group, tuple(body))


def _is_an_entry(block: Block) -> bool:
    lead = _LEAD.match(block.text)
    return bool(lead and lead["tick"] and (block.kind != "text" or lead.end() == len(block.text)))
