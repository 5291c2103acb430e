"""The words of a change, each weighted by how much the change is about it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..leads.clue import Edit, Line
from ..leads.edits import LONGEST_LINE, edits_of
from ..model.findings import Location
from ..model.masking import MASK, masked_part
from ..model.names import words
from ..model.patterns import regex
from ..project.diff import Diff

_TOKEN = regex(r"\d++(?>(?:\.\d++)+)|[A-Za-z0-9]++")  # a version, or a run of letters and digits
_FILLER_TEXT = """
a an and any are as at be been but by can do does for from has have how if in into is it its may must no not of on
or our should so than that the their then there these this to use used using was we when which will with you your
const def else elif err fn func function import let nil none null pub return self str string var
"""
_FILLERS = frozenset(_FILLER_TEXT.split())  # of English and of code
# What a word counts for, by where it stands.
_ONLY_REMOVED, _ONLY_ADDED, _ON_A_CHANGED_LINE, _NEARBY = 3.0, 1.5, 1.0, 0.7
_CONTEXT = 3  # lines on each side of an edit
_MAX_LINES = 300  # of one side of one edit
_MAX_EDITS = 600


class Topic(NamedTuple):
    """What one edit speaks of."""

    place: Location
    weights: dict[str, float]


def terms_of(text: str) -> list[str]:
    """Words, and pairs of neighbours: "max", "row" and "max row" for maxRows, --max-rows and "max rows"."""
    found = [word for token in _TOKEN.findall(text) for word in _stems(token)]
    return found + [f"{first} {second}" for first, second in pairwise(found)]


@lru_cache(maxsize=1 << 15)
def _stems(token: str) -> tuple[str, ...]:
    """The words of a token, without fillers. A plural counts as its singular."""
    parts = [token] if token[0].isdigit() else words(token)
    kept = (word for word in parts if word not in _FILLERS and len(word) > 1)
    return tuple(word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word for word in kept)


def topics_of(diff: Diff) -> list[Topic]:
    edits = [edit for edit in edits_of(diff)[:_MAX_EDITS] if edit.removed or edit.added]
    sides = [(_terms_on(edit.removed), _terms_on(edit.added)) for edit in edits]
    all_removed = Counter(term for removed, _ in sides for term in removed)
    all_added = Counter(term for _, added in sides for term in added)
    topics = []
    for edit, (removed, added) in zip(edits, sides, strict=True):
        weights = dict.fromkeys(_terms_on(list(_around(edit))), _NEARBY)
        weights |= dict.fromkeys(removed | added, _ON_A_CHANGED_LINE)
        weights |= {term: _ONLY_ADDED for term in added - removed if term not in all_removed}
        weights |= dict.fromkeys(removed - added, _ONLY_ADDED)
        weights |= {term: _ONLY_REMOVED for term in removed if term not in all_added}
        topics.append(Topic(edit.place, weights))
    return topics


def _terms_on(lines: list[Line]) -> set[str]:
    texts = (masked_part(line.raw, 0, LONGEST_LINE).replace(MASK, " ") for line in lines[:_MAX_LINES])
    return {term for text in texts for term in terms_of(text)}


def _around(edit: Edit) -> Iterator[Line]:
    """The lines beside an edit, and the first lines of the function and class that it stands in."""
    lines = edit.added or edit.removed
    first, last = lines[0], lines[-1]
    for number in (*range(first.number - _CONTEXT, first.number), *range(last.number + 1, last.number + _CONTEXT + 1)):
        yield Line(first.file, number)
    yield from first.openers()
