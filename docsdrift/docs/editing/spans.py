"""Where exactly a claim stands on its line.

"Run `make test` to test it" has the word twice, and only the first is the target. The reader itself says which: one
copy is marked, and the page is read again to see whether the mark turns up in a claim. Scans that fix nothing pay
nothing for this, and no second parser can disagree with the first.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ...model.budget import check_time
from ...model.claims import Claim, Rewrite
from ...model.findings import Replacement
from ...model.pages import Page
from ..formats import read_page

ClaimReader = Callable[[Page], Iterable[Claim]]
MAX_COPIES = 8  # of one text on one line; each costs a reading of the page
_MARK = "907"  # digits, which a name, a path and a number can all hold


class Span(NamedTuple):
    line: int
    column: int  # 0-based
    text: str  # as the source spells it, escapes included


def find_spans(
    path: str, rows: list[str], wanted: Sequence[tuple[Claim, str, ClaimReader]]
) -> list[list[tuple[Span, Claim]]]:
    """For each claim and a text in it: the copies of that text on its line that make a claim of the same kind."""
    copies = [_copies(rows, claim.line, text) for claim, text, _ in wanted]
    found: list[list[tuple[Span, Claim]]] = [[] for _ in wanted]
    for index, spans in enumerate(copies):
        if len(spans) == 1:
            found[index].append((spans[0], wanted[index][0]))
    in_doubt = [index for index, spans in enumerate(copies) if 1 < len(spans) <= MAX_COPIES]
    for turn in range(max((len(copies[index]) for index in in_doubt), default=0)):
        tried = {index: copies[index][turn] for index in in_doubt if turn < len(copies[index])}
        marks = {Replacement(*span, _marked(span.text)) for span in tried.values()}
        page = read_page(path, applied(rows, marks))
        claims = [claim for read in {wanted[index][2] for index in tried} for claim in read(page)]
        by_text = {(claim.kind, claim.line, claim.text): claim for claim in claims}
        for index, span in tried.items():
            claim, text, _ = wanted[index]
            marked = by_text.get((claim.kind, claim.line, Rewrite(text, _marked(text)).applied_to(claim.text)))
            if marked:
                context = marked.context.replace(_marked(text), text)
                found[index].append((span, marked._replace(name=claim.name, value=claim.value, context=context)))
    return found


def _copies(rows: list[str], line: int, text: str) -> list[Span]:
    """Each place where a line has the text, and not as part of a longer word."""
    check_time()
    spelled = re.sub(r"\\-|_", r"\\\\?\g<0>", re.escape(text))  # a man page writes \-\-out, and Markdown APP\_HOME
    starts_a_word = r"(?:(?<![A-Za-z0-9])|(?<=\\f[BIR]))"  # \fB is a man page's bold
    matches = re.finditer(rf"{starts_a_word}{spelled}(?![A-Za-z0-9])", rows[line - 1])
    return [Span(line, match.start(), match[0]) for match in matches]


def _marked(text: str) -> str:
    """The text with a mark on it. A number is marked in front, because a unit may follow it: 30s."""
    return _MARK + text if text[0].isdigit() else text + _MARK


def applied(rows: list[str], changes: Iterable[Replacement]) -> str:
    """The text of a doc after these replacements."""
    rows = list(rows)
    for line, column, old, new in sorted(changes, reverse=True):
        row = rows[line - 1]
        rows[line - 1] = row[:column] + new + row[column + len(old) :]
    return "\n".join(rows)
