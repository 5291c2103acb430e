"""`docs-drift: skip`, `off` and `on` comments."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from ..model.pages import Block, Comment, Page
from ..model.patterns import regex

_DIRECTIVE = regex(r"\s*+docs-drift:\s*+(skip|off|on)(?![\w-])(.*)", re.DOTALL)
# A mistyped id is still taken for one. As a reason, it would widen the comment to every check.
_CHECK_ID = regex(
    r"[\s,]*+((?:path|cli|default|npm|make|anchor|route|symbol|task|env)(?>(?:-[a-z]++)+)"
    r"|(?:[a-z]++-){1,3}(?:missing|undefined|mismatch|undocumented)\b)"
)
_OTHER_VERB = regex(r"\s*+docs-drift:\s*+([\w-]{1,40})")  # docs-drift: ignore
_HYPHENATED = regex(r"[\s,:]*+([A-Za-z]{1,20}+(?>(?:[-_][A-Za-z]{1,20}+){1,4}))")  # evn-undefind, Path_Missing
_END = 1 << 30


class Skip(NamedTuple):
    lines: range
    checks: frozenset[str]  # empty for all
    but: frozenset[str] = frozenset()  # switched on again

    def covers(self, check: str, line: int) -> bool:
        return line in self.lines and (not self.checks or check in self.checks) and check not in self.but


def skips_of(page: Page, text: str) -> tuple[Skip, ...]:
    found: list[Skip] = []
    off: Skip | None = None
    rows = text.split("\n") if "docs-drift:" in text else []
    for comment in page.comments if rows else ():
        if not (match := _DIRECTIVE.match(comment.text)):
            continue
        checks, _ = _ids_and_reason(match[2])
        if match[1] == "skip":
            found.append(Skip(_skipped_lines(comment, page, rows), checks))
            continue
        if off:
            found.append(off._replace(lines=range(off.lines.start, comment.line)))
        off = _switched(off, match[1], checks, range(comment.line, _END))
    return (*found, off) if off else tuple(found)


def mistakes(page: Page, check_ids: Collection[str]) -> Iterator[tuple[int, str]]:
    """The line of each comment with a mistyped verb or check, and a sentence on what it does instead."""
    for comment in page.comments:
        if match := _DIRECTIVE.match(comment.text):
            yield from ((comment.line, mistake) for mistake in _mistyped_checks(match[2], check_ids))
        elif other := _OTHER_VERB.match(comment.text):
            yield comment.line, f"`docs-drift: {other[1]}` does nothing; the comments are skip, off and on"


def _mistyped_checks(rest: str, check_ids: Collection[str]) -> Iterator[str]:
    named, reason = _ids_and_reason(rest)
    for typed in sorted(named.difference(check_ids)):
        advice = "".join(f"; did you mean {near}?" for near in get_close_matches(typed[:80], check_ids, 1))
        yield f"the comment names {typed}, which is no check, so that name has no effect{advice}"
    word = _HYPHENATED.match(reason)
    if word and (near := get_close_matches(word[1].lower(), check_ids, 1, cutoff=0.8)):
        effect = "" if named else ", so it applies to every check"
        yield f"the comment's {word[1]} is taken for its reason{effect}; the check {near[0]} goes right after the verb"


def _switched(off: Skip | None, verb: str, checks: frozenset[str], lines: range) -> Skip | None:
    """What is off from here on."""
    if verb == "on":
        return Skip(lines, off.checks, off.but | checks) if off and checks else None
    if not off or not checks:
        return Skip(lines, checks)
    return Skip(lines, off.checks and off.checks | checks, off.but - checks)


def _ids_and_reason(rest: str) -> tuple[frozenset[str], str]:
    """The ids that follow the verb, and whatever comes after them."""
    ids, position = [], 0
    while match := _CHECK_ID.match(rest, position):
        ids.append(match[1])
        position = match.end()
    return frozenset(ids), rest[position:]


def _shares_its_line(row: str) -> bool:
    before, _, rest = row.partition("docs-drift:")
    after = "".join(re.split(r"-->|\*/\}", rest, maxsplit=1)[1:])
    return bool(re.search(r"\w", before + after))


def _skipped_lines(comment: Comment, page: Page, rows: list[str]) -> range:
    """The lines that a skip comment covers: its own line if it shares one, else the next block."""
    if _shares_its_line(rows[comment.line - 1]):
        return range(comment.line, comment.end_line + 1)
    return block_after(comment, page, rows)


def block_after(comment: Comment, page: Page, rows: list[str]) -> range:
    """The lines from a comment to the end of the next block, where a table or a list is one block."""
    row = rows[comment.line - 1]
    index = bisect_left(page.blocks, comment.end_line + 1, key=_last_line)
    next_link = min((link.line for link in page.links if link.line > comment.end_line), default=_END)
    if index == len(page.blocks) or next_link < page.blocks[index].line:  # an image or a definition has no block
        return range(comment.line, next_link + 1 if next_link < _END else comment.line)
    first = last = page.blocks[index]
    stands_apart = not row[:1].isspace() and not "".join(rows[comment.line - 2 : comment.line - 1]).strip()
    inside_list = index > 0 and page.blocks[index - 1].kind == first.kind == "item" and not stands_apart
    for position in range(index + 1, len(page.blocks)):
        block = page.blocks[position]
        nested = block.kind != "heading" and first.kind in ("item", "term") and block.level > first.level
        if not nested and (inside_list or not _goes_on(first, last, block, rows)):
            break
        last = block
    return range(comment.line, _last_line(last) + 1)


def _goes_on(first: Block, last: Block, block: Block, rows: list[str]) -> bool:
    """Whether a block is a further row of the same table, or a further item of the same list."""
    if block.kind != first.kind or block.header != first.header:
        return False
    between = [row for row in rows[_last_line(last) : block.line - 1] if re.search(r"\w", row)]
    if block.kind == "row":
        return not (first.header and any(first.header[0] in row for row in between))
    markers = {rows[one.line - 1].lstrip(" >").lstrip("0123456789")[:1] for one in (first, block)}
    return block.kind == "item" and len(markers) == 1 and not any(row[0] == "<" for row in between)


def _last_line(block: Block) -> int:
    return block.line + block.text.count("\n")
