"""What differs between two lists of lines or words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

_MAX_DEPTH = 4  # each level reads the text once more


class Hunk(NamedTuple):
    """Items `start` to `end` of the base become `items`."""

    start: int
    end: int
    items: Sequence[str]


def hunks_between(old: list[str], new: list[str], offset: int = 0, depth: int = 0) -> Iterator[Hunk]:
    """A patience diff. difflib can take quadratic time, and a hook cannot interrupt it."""
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old, new, offset = old[head : len(old) - tail], new[head : len(new) - tail], offset + head
    anchors = (_anchors(old, new) or _equal_in_place(old, new)) if depth < _MAX_DEPTH else []
    if not anchors:
        if old or new:
            yield Hunk(offset, offset + len(old), new)
        return
    old_from = new_from = 0
    for old_at, new_at in (*anchors, (len(old), len(new))):
        if old_from < old_at or new_from < new_at:
            yield from hunks_between(old[old_from:old_at], new[new_from:new_at], offset + old_from, depth + 1)
        old_from, new_from = old_at + 1, new_at + 1


def _equal_in_place(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Anchors for texts of one shape that repeat themselves, such as rows of `add_argument` with two renamed."""
    if len(old) != len(new):
        return []
    equal = [(index, index) for index in range(len(old)) if old[index] == new[index]]
    return equal if 2 * len(equal) >= len(old) else []


def _common_length(first: list[str], second: list[str]) -> int:
    unequal = compress(count(), map(ne, first, second))
    return next(unequal, min(len(first), len(second)))


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The positions of the most items that stand once on each side, in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    position = {item: index for index, item in enumerate(new) if in_old[item] == in_new[item] == 1}
    ends: list[int] = []  # for each length of run, the lowest position in `new` at which one ends
    ranked = []
    for old_at, item in enumerate(old):
        if item in position:
            rank = bisect_left(ends, position[item])
            ends[rank : rank + 1] = [position[item]]
            ranked.append((rank, old_at, position[item]))
    run: list[tuple[int, int]] = []
    for rank, old_at, new_at in reversed(ranked):
        if rank == len(ends) - 1 - len(run):
            run.append((old_at, new_at))
    return run[::-1]
