"""The known name that a wrong one was most likely meant to be."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property, lru_cache

from ..model.budget import in_time
from ..model.names import words
from ..text.likeness import Likeness

# By difflib's measure, from 0 to 1.
_SIMILAR = 0.7
_NEARLY_THE_SAME = 0.8
_MOST_COMPARED = 20  # word by word


def nearest(name: str, known: Iterable[str]) -> str:
    """A suggestion, if a known name is spelled nearly like this one."""
    meant = _spelled_alike(name, _sorted(tuple(known)))
    return f"Did you mean {meant}?" if meant else ""


def near_miss(name: str, known: Iterable[str], but: Collection[str] = ()) -> str:
    """The known name that is spelled nearly like this one, or else the one that it is the start of. "" if none is.

    --night-runs gives --night-run, and --trust gives --trusted-hosts. The names in `but` do not count.
    """
    bare, names = name.lstrip("-"), _sorted(tuple(known))

    def with_its_dashes(other: str) -> str:
        spellings = reversed(names.by_bare_name.get(other, ()))
        return next((one for one in spellings if one != name and one not in but), "")

    # Without their dashes, or --days would be near --as. With one first letter, or `relate` would be near `create`.
    others = names.bare_by_first_letter.get(bare[:1])
    if not others:
        return with_its_dashes("")
    start = bisect_left(others.in_order, bare)
    following = others.in_order[start : start + len(but) + 3]  # enough to tell one longer name from several
    longer = [other for other in following if other.startswith(bare) and len(bare) > 1 and with_its_dashes(other)]
    meant = _spelled_alike(bare, others, counts=with_its_dashes)
    return with_its_dashes(meant or (longer[0] if len(longer) == 1 else ""))


class _Names:
    """Known names, sorted once for all the wrong ones that are compared with them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self.in_order = sorted(set(self._names))

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.in_order)

    @cached_property
    def by_bare_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self._names:
            found[name.lstrip("-")].append(name)
        return found

    @cached_property
    def bare_by_first_letter(self) -> "dict[str, _Names]":
        found = defaultdict(list)
        for bare in self.by_bare_name:
            found[bare[:1]].append(bare)
        return {letter: _Names(names) for letter, names in found.items()}


@lru_cache(maxsize=16)
def _sorted(names: tuple[str, ...]) -> _Names:
    return _Names(names)


def _spelled_alike(name: str, known: _Names, counts: Callable[[str], object] = bool) -> str:
    similar = _most_similar(name, known, counts)
    # Words count before letters: APP_CACHE_BATCH_SIZE is nearer to APP_BATCH_SIZE than to APP_CACHE_BATCH_TIMEOUT.
    return min(similar, key=lambda other: _words_lacking(name, other) + _words_lacking(other, name), default="")


def _most_similar(name: str, known: _Names, counts: Callable[[str], object] = bool) -> list[str]:
    """The other names that are most like this one, best first. [] unless one is nearly the same."""
    matcher = SequenceMatcher(b=name)
    best: list[tuple[float, str]] = []
    is_any_near = False
    for at_most, number in in_time(known.likeness.closest_first(name, _SIMILAR)):
        are_all_found = len(best) == _MOST_COMPARED and at_most < best[-1][0]
        if are_all_found or (at_most < _NEARLY_THE_SAME and not is_any_near):
            break
        other = known.in_order[number]
        matcher.set_seq1(other)
        if other != name and counts(other) and (ratio := matcher.ratio()) >= _SIMILAR:
            best = sorted([*best, (ratio, other)], reverse=True)[:_MOST_COMPARED]
            is_any_near = is_any_near or ratio >= _NEARLY_THE_SAME
    return [other for _, other in best] if is_any_near else []


def _words_lacking(name: str, other: str) -> int:
    """How many words of a name the other does not have, even misspelled."""
    theirs = words(other)
    return sum(word not in theirs and not get_close_matches(word, theirs, 1, _SIMILAR) for word in words(name))
