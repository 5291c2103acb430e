"""Compares and merges versions of one file, line by line and then word by word."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..model.errors import Unreadable
from ..model.hunks import Hunk, hunks_between
from ..model.patterns import regex
from ..repo.files import legible_text, without_crlf
from ..repo.queries import Content

_WORD = regex(r"[\w-]+|\s+|.", re.DOTALL)  # "--dry-run", a run of spaces, or one other character

# Gives the text for a stretch that either side changed, from the base's text, ours and theirs.
_Choice = Callable[[str, str, str], str]


class _Stretch(NamedTuple):
    """A part of the base in which hunks overlap."""

    start: int
    end: int
    ours: list[Hunk]
    theirs: list[Hunk]


def same(first: Content, second: Content) -> bool:
    return first == second or (isinstance(first, Unreadable) and isinstance(second, Unreadable))


def same_text(first: Content, second: Content) -> bool:
    """Whether two contents are the same but for line ends, which git may convert between a commit and the disk."""
    if isinstance(first, bytes) and isinstance(second, bytes):
        return first == second or without_crlf(first) == without_crlf(second)
    return same(first, second)


def lines_of(content: Content) -> list[str]:
    return legible_text(content).splitlines(keepends=True) if isinstance(content, bytes) else []


def words_of(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if not word.isspace()]


def distance(first: Content, second: Content) -> int:
    """How many words only one of the two has: 2 between `default=3` and `default=9`. Order does not count."""
    if same(first, second):
        return 0
    first_lines, second_lines = Counter(lines_of(first)), Counter(lines_of(second))
    words = Counter(words_of("\n".join((first_lines - second_lines).elements())))
    words.subtract(words_of("\n".join((second_lines - first_lines).elements())))
    only_one_exists = (first is None) != (second is None)
    return sum(map(abs, words.values())) + only_one_exists


def without_change(original: Content, left: Content, now: Content) -> Content:
    """The session turned `original` into `left`, and the file is `now`: what it would hold without the session.

    Where both changed the same word, the other's stands.
    Example: `f(--a, 5)` was left as `f(--b, 5)` and is now `f(--b, 7)`. Without the session it is `f(--a, 7)`.
    """
    if same(now, left):
        return original
    if original is None and isinstance(now, bytes):
        return None
    if not (isinstance(original, bytes) and isinstance(left, bytes) and isinstance(now, bytes)) or now == original:
        return now
    return _merge(lines_of(left), lines_of(original), lines_of(now), _either_change).encode()


def merged(base: Content, ours: Content, theirs: Content, outcome: Content) -> Content:
    """Both sides' changes to `base`. Where they conflict, the side that `outcome` shows to have won."""
    if same_text(ours, base) or same_text(ours, theirs):
        return theirs
    if same_text(theirs, base):
        return ours
    choices = [ours, theirs]
    if isinstance(base, bytes) and isinstance(ours, bytes) and isinstance(theirs, bytes):
        ours_win = _merge(lines_of(base), lines_of(theirs), lines_of(ours), _either_change)
        theirs_win = _merge(lines_of(base), lines_of(ours), lines_of(theirs), _either_change)
        if ours_win == theirs_win:
            return _with_their_neighbours(ours_win, base, ours, theirs, outcome)
        some_of_each = agreed(ours_win, theirs_win, "".join(lines_of(outcome)))
        choices = [ours_win.encode(), theirs_win.encode(), some_of_each.encode()]
    return min(choices, key=lambda choice: distance(choice, outcome))


def _with_their_neighbours(clean: str, base: bytes, ours: bytes, theirs: bytes, outcome: Content) -> bytes:
    """A clean merge, with those of their unchanged lines that `outcome` took in place of our change.

    For git, changes to neighbouring lines conflict. Whoever then chooses their side gets both lines from it.
    """
    if same_text(clean.encode(), outcome):
        return clean.encode()
    their_side = _merge(lines_of(base), lines_of(ours), lines_of(theirs), _theirs_if_changed, joins_neighbours=True)
    return (clean if their_side == clean else agreed(clean, their_side, "".join(lines_of(outcome)))).encode()


def agreed(base: str, ours: str, theirs: str) -> str:
    """The base with only the changes that both sides made. From `a b`, `A B` and `A b` that is `A b`."""
    base_lines, our_lines, their_lines = (text.splitlines(keepends=True) for text in (base, ours, theirs))
    return _merge(base_lines, our_lines, their_lines, _common_change)


def _either_change(base: str, ours: str, theirs: str) -> str:
    if not base:  # both added lines in one place. Those that both added are not added twice
        if ours in theirs or theirs in ours:
            return max(ours, theirs, key=len)
        return ours + theirs
    if base in (ours, theirs) or ours == theirs:
        return _theirs_if_changed(base, ours, theirs)
    return _merge(_WORD.findall(base), _WORD.findall(ours), _WORD.findall(theirs), _theirs_if_changed)


def _theirs_if_changed(base: str, ours: str, theirs: str) -> str:
    return ours if theirs == base else theirs


def _common_change(base: str, ours: str, theirs: str) -> str:
    if base in (ours, theirs) or ours == theirs:
        return _base_unless_equal(base, ours, theirs)
    return _merge(_WORD.findall(base), _WORD.findall(ours), _WORD.findall(theirs), _base_unless_equal)


def _base_unless_equal(base: str, ours: str, theirs: str) -> str:
    return ours if ours == theirs else base


def _merge(base: list[str], ours: list[str], theirs: list[str], choose: _Choice, joins_neighbours: bool = False) -> str:
    pieces: list[str] = []
    done = 0
    stretches = _stretches(hunks_between(base, ours), hunks_between(base, theirs), joins_neighbours)
    for start, end, our_hunks, their_hunks in stretches:
        our_text = _applied(base, start, end, our_hunks)
        their_text = _applied(base, start, end, their_hunks)
        pieces += base[done:start]
        pieces.append(choose("".join(base[start:end]), our_text, their_text))
        done = end
    return "".join(pieces + base[done:])


def _stretches(ours: Iterable[Hunk], theirs: Iterable[Hunk], joins_neighbours: bool) -> list[_Stretch]:
    tagged = [(hunk, True) for hunk in ours] + [(hunk, False) for hunk in theirs]
    tagged.sort(key=lambda item: (item[0].start, item[0].end))
    stretches: list[_Stretch] = []
    for hunk, is_ours in tagged:
        if stretches and (_overlaps(hunk, stretches[-1]) or (joins_neighbours and hunk.start == stretches[-1].end)):
            stretches[-1] = stretches[-1]._replace(end=max(stretches[-1].end, hunk.end))
        else:
            stretches.append(_Stretch(hunk.start, hunk.end, [], []))
        side = stretches[-1].ours if is_ours else stretches[-1].theirs
        side.append(hunk)
    return stretches


def _overlaps(hunk: Hunk, stretch: _Stretch) -> bool:
    """Whether a hunk overlaps a stretch. Two insertions in one place do, although neither covers anything."""
    return hunk.start < stretch.end or (hunk.start, hunk.end) == (stretch.start, stretch.end)


def _applied(base: list[str], start: int, end: int, hunks: list[Hunk]) -> str:
    """A stretch of the base, with these hunks in it."""
    pieces: list[str] = []
    for hunk in hunks:
        pieces += (*base[start : hunk.start], *hunk.items)
        start = hunk.end
    return "".join(pieces + base[start:end])
