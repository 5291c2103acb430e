"""`docs-drift: skip`, `off` and `on` comments."""

import re
from bisect import bisect_left
from typing import NamedTuple

from ..model.pages import Block, Comment, Page

_DIRECTIVE = re.compile(r"\s*+docs-drift:\s*+(skip|off|on)\b(.*)", re.DOTALL)
_CHECK_ID = re.compile(r"[\s,]*+([a-z]++(?:-[a-z]++)*-(?:missing|undefined|mismatch|undocumented))\b")
_END = 1 << 30


class Skip(NamedTuple):
    lines: range
    checks: frozenset[str]  # empty for all

    def covers(self, check: str, line: int) -> bool:
        return line in self.lines and (not self.checks or check in self.checks)


def skips_of(page: Page, text: str) -> tuple[Skip, ...]:
    found: list[Skip] = []
    opened: list[Skip] = []
    rows = text.split("\n") if "docs-drift:" in text else []
    for comment in page.comments if rows else ():
        if not (match := _DIRECTIVE.match(comment.text)):
            continue
        checks = _check_ids(match[2])
        if match[1] == "skip":
            found.append(Skip(_skipped_lines(comment, page, rows[comment.line - 1]), checks))
        elif match[1] == "off":
            opened.append(Skip(range(comment.line, _END), checks))
        else:
            closed = {skip for skip in opened if not checks or skip.checks == checks}
            found += [skip._replace(lines=range(skip.lines.start, comment.line)) for skip in closed]
            opened = [skip for skip in opened if skip not in closed]
    return (*found, *opened)


def _check_ids(rest: str) -> frozenset[str]:
    """The ids that follow the verb. Whatever comes after them is the reason."""
    ids, position = [], 0
    while match := _CHECK_ID.match(rest, position):
        ids.append(match[1])
        position = match.end()
    return frozenset(ids)


def _skipped_lines(comment: Comment, page: Page, row: str) -> range:
    """Its own line if it shares one; else the next block, where a table or a list is one block."""
    before, _, after = row.partition("docs-drift:")
    if re.search(r"\w", before) or re.search(
        r"\w", re.split(r"-->|\*/\}", after, maxsplit=1)[-1] if "-->" in after or "*/}" in after else ""
    ):
        return range(comment.line, comment.end_line + 1)
    index = bisect_left(page.blocks, comment.end_line + 1, key=_last_line)
    next_link = min((link.line for link in page.links if link.line > comment.end_line), default=_END)
    if index == len(page.blocks) or next_link < page.blocks[index].line:  # an image or a definition has no block
        return range(comment.line, next_link + 1 if next_link < _END else comment.line)
    first = last = page.blocks[index]
    inside_list = index > 0 and page.blocks[index - 1].kind == first.kind == "item"
    for position in range(index + 1, len(page.blocks)):
        block = page.blocks[position]
        nested = block.kind != "heading" and first.kind in ("item", "term") and block.level > first.level
        sibling = block.kind == first.kind and block.header == first.header and first.kind in ("row", "item")
        if not nested and not (sibling and not inside_list):
            break
        last = block
    return range(comment.line, _last_line(last) + 1)


def _last_line(block: Block) -> int:
    return block.line + block.text.count("\n")
