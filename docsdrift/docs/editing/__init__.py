"""Turns "this claim should say that" into exact replacements in a doc's source.

spans.py finds where the claim stands, escaping.py spells the new text for that place, and layout.py keeps tables and
titles aligned. The page is then read again, and a fix that does not read as it was meant to is dropped.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from ...model.budget import check_time
from ...model.claims import Claim, Rewrite
from ...model.findings import Replacement
from ...model.pages import Page
from ..formats import read_page
from .escaping import spelled_for
from .layout import realign
from .spans import ClaimReader, Span, applied, find_spans

_MAX_TRIED_ON_A_LINE = 50  # findings


class Wish(NamedTuple):
    """One claim to be rewritten."""

    finding: Hashable  # the replacements of one finding are applied together, and without those of any other
    claim: Claim
    rewrite: Rewrite
    read_claims: ClaimReader  # the one that gave the claim
    is_stale: Callable[[Claim], bool]  # asked about each further use of the same text on the claim's line


def replacements(path: str, text: str, page: Page, wishes: Sequence[Wish]) -> dict[Hashable, list[Replacement]]:
    """The replacements of each finding. A line that cannot be rewritten safely has none."""
    rows = text.split("\n")
    wishes = _first_of_each_line(wishes)
    uses = find_spans(path, rows, [(wish.claim, wish.rewrite.old, wish.read_claims) for wish in wishes])
    on_line: dict[tuple[Hashable, int], tuple[Wish, set[Span]]] = {}
    for wish, found in zip(wishes, uses, strict=True):
        spans = {span for span, claim in found if claim == wish.claim or wish.is_stale(claim)}
        on_line.setdefault((wish.finding, wish.claim.line), (wish, set()))[1].update(spans)
    planned = [(wish, _for_line(path, rows, page, wish, sorted(spans))) for wish, spans in on_line.values()]
    accepted: dict[Hashable, list[Replacement]] = defaultdict(list)
    for batch in _batches(plan for plan in planned if plan[1]):
        for wish, changes in _that_read_well(path, rows, page, batch):
            accepted[wish.finding] += changes
    return accepted


def _first_of_each_line(wishes: Sequence[Wish]) -> list[Wish]:
    """The wishes of the first few findings on each line.

    Each wish costs a search of its line, and a page may be one line with thousands of claims.
    """
    on_line: dict[int, set[Hashable]] = defaultdict(set)
    for wish in wishes:
        if len(on_line[wish.claim.line]) < _MAX_TRIED_ON_A_LINE:
            on_line[wish.claim.line].add(wish.finding)
    return [wish for wish in wishes if wish.finding in on_line[wish.claim.line]]


Plan = tuple[Wish, list[Replacement]]


def _for_line(path: str, rows: list[str], page: Page, wish: Wish, spans: list[Span]) -> list[Replacement]:
    check_time()
    changes = []
    for span in spans:
        new = spelled_for(wish.rewrite.new, span, wish.claim, path, rows, page)
        if new is None:
            return []
        changes.append(Replacement(span.line, span.column, span.text, new))
    return realign(changes, path, rows, page) if changes else []


def _batches(plans: Iterable[Plan]) -> list[list[Plan]]:
    """Groups in which no two plans are for one line, so that one reading of the page can try a whole group."""
    batches: dict[int, list[Plan]] = defaultdict(list)
    seen_on_line: dict[int, int] = defaultdict(int)
    for wish, changes in plans:
        batches[seen_on_line[wish.claim.line]].append((wish, changes))
        seen_on_line[wish.claim.line] += 1
    most_findings_on_a_line = 12
    return list(batches.values())[:most_findings_on_a_line]


def _that_read_well(path: str, rows: list[str], page: Page, plans: list[Plan]) -> list[Plan]:
    """The plans after which the page has the same blocks, and the line makes the new claim.

    Example: `npm test` cannot become `npm check`, which runs no script.
    """
    changed = read_page(path, applied(rows, [change for _, changes in plans for change in changes]))
    if _outline(changed) != _outline(page):
        return []
    readers = {wish.read_claims for wish, _ in plans}
    said = {(claim.kind, claim.line, claim.text) for read in readers for claim in read(changed)}
    return [
        (wish, changes)
        for wish, changes in plans
        if (wish.claim.kind, wish.claim.line, wish.rewrite.applied_to(wish.claim.text)) in said
    ]


def _outline(page: Page) -> list[tuple[str, int, int]]:
    return [(block.kind, block.line, len(block.cells)) for block in page.blocks]
