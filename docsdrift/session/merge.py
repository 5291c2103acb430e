"""Takes a session's change back out of a file that somebody else has changed since."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..model.errors import Unreadable
from ..repo.files import legible_text
from ..repo.queries import Content

_WORD = re.compile(r"[\w-]+|\s+|.", re.DOTALL)
_MAX_DEPTH = 4  # each level reads the text once more


class _Hunk(NamedTuple):
    """Items `start` to `end` of the base become `items`."""

    start: int
    end: int
    items: Sequence[str]


def same(first: Content, second: Content) -> bool:
    return first == second or (isinstance(first, Unreadable) and isinstance(second, Unreadable))


def without_change(original: Content, left: Content, now: Content) -> Content:
    """The session turned `original` into `left`, and the file is `now`: what it would hold without the session.

    Where both changed the same word, the other's stands.
    """
    if same(now, left):
        return original
    if original is None and isinstance(now, bytes):
        return None
    if not (isinstance(original, bytes) and isinstance(left, bytes) and isinstance(now, bytes)) or now == original:
        return now
    base, ours, theirs = (legible_text(data).splitlines(keepends=True) for data in (left, original, now))
    return _merge(base, ours, theirs, _merge_words).encode()


def _merge_words(base: str, ours: str, theirs: str) -> str:
    if not base:  # lines were put back where others were added
        return ours + theirs
    return _merge(_WORD.findall(base), _WORD.findall(ours), _WORD.findall(theirs), lambda _base, _ours, text: text)


def _merge(base: list[str], ours: list[str], theirs: list[str], settle: Callable[[str, str, str], str]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, sides in _clusters(list(_hunks(base, ours)), list(_hunks(base, theirs))):
        our_text, their_text = (_applied(base, start, end, hunks) for hunks in sides)
        pieces += base[done:start]
        if all(sides) and our_text != their_text:
            pieces.append(settle("".join(base[start:end]), our_text, their_text))
        else:
            pieces.append(our_text if sides[0] else their_text)
        done = end
    return "".join(pieces + base[done:])


def _clusters(ours: list[_Hunk], theirs: list[_Hunk]) -> Iterator[tuple[int, int, list[list[_Hunk]]]]:
    """Stretches of the base in which hunks overlap, each with the hunks of both sides."""
    tagged = [(hunk, side) for side, hunks in enumerate((ours, theirs)) for hunk in hunks]
    start = end = -1
    sides: list[list[_Hunk]] = []
    for hunk, side in sorted(tagged, key=lambda item: (item[0].start, item[0].end)):
        if hunk.start >= end and (hunk.start, hunk.end) != (start, end):
            if sides:
                yield start, end, sides
            start, sides = hunk.start, [[], []]
        end = max(end, hunk.end)
        sides[side].append(hunk)
    if sides:
        yield start, end, sides


def _applied(base: list[str], start: int, end: int, hunks: list[_Hunk]) -> str:
    pieces: list[str] = []
    for hunk in hunks:
        pieces += (*base[start : hunk.start], *hunk.items)
        start = hunk.end
    return "".join(pieces + base[start:end])


def _hunks(old: list[str], new: list[str], offset: int = 0, depth: int = 0) -> Iterator[_Hunk]:
    """A patience diff. difflib can take quadratic time, and a hook cannot interrupt it."""
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old, new, offset = old[head : len(old) - tail], new[head : len(new) - tail], offset + head
    anchors = _anchors(old, new) if depth < _MAX_DEPTH else []
    if not anchors:
        if old or new:
            yield _Hunk(offset, offset + len(old), new)
        return
    old_from = new_from = 0
    for old_at, new_at in (*anchors, (len(old), len(new))):
        if old_from < old_at or new_from < new_at:
            yield from _hunks(old[old_from:old_at], new[new_from:new_at], offset + old_from, depth + 1)
        old_from, new_from = old_at + 1, new_at + 1


def _common_length(first: list[str], second: list[str]) -> int:
    unequal = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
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
