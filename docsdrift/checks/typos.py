"""A name that is nearly one of the project's own is a typo, wherever it stands: nobody else would spell it so."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..model.names import fold
from ..model.patterns import regex
from ..text.likeness import Likeness

_MIN_LETTERS = 7  # shorter names are one letter apart by chance: --host and --post
_MIN_LETTERS_IF_SAME = 5
_OPPOSITE = regex(r"\d++|min|max|no|un|in|out|ex|en|dis|de|re|im")  # --min-size is no typo of --max-size


def closest_typo(name: str, known: Iterable[str]) -> str:
    """The one known name that this is a typo of, or ""."""
    alike = _sorted(tuple(known)).one_step_from(name)
    found = {other for other in alike if other != name and _is_typo(name, other)}
    return found.pop() if len(found) == 1 else ""


class _Names:
    """Known names, sorted once for all the wrong ones that are compared with them."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._by_letters = Likeness([fold(name) for name in names])
        self._by_words = Likeness([_words(name) for name in names])

    def one_step_from(self, name: str) -> Iterator[str]:
        """The names that lack at most one of this one's letters or words, and a few more."""
        for likeness, parts in ((self._by_letters, fold(name)), (self._by_words, _words(name))):
            if len(parts) > 2:
                with_one_changed = (len(parts) - 1) / len(parts)
                yield from (self._names[number] for _, number in likeness.closest_first(parts, with_one_changed))


@lru_cache(maxsize=16)
def _sorted(names: tuple[str, ...]) -> _Names:
    return _Names(names)


def _is_typo(name: str, other: str) -> bool:
    typed, real = fold(name), fold(other)
    if typed == real:  # --outputdir
        return len(typed) >= _MIN_LETTERS_IF_SAME
    if min(len(typed), len(real)) < _MIN_LETTERS or typed[0] != real[0]:
        return False
    ours, theirs = _words(name), _words(other)
    wrong, right = _difference(ours, theirs)
    if any(_OPPOSITE.fullmatch(word) for word in (*wrong, *right)):
        return False
    has_the_same_ends = len(ours) > 2 and ours[0] == theirs[0] and ours[-1] == theirs[-1]
    if has_the_same_ends and max(len(wrong), len(right)) == 1:
        # One word in the middle is added, lost or changed. After a common first word, a changed one is another name.
        return not (wrong and right) or len(ours[0]) > _MIN_LETTERS
    extra, lacking = _difference(list(typed), list(real))
    if any(letter.isdigit() for letter in (*extra, *lacking)):
        return False
    are_swapped = len(extra) == 2 and extra == lacking[::-1]  # --ouptut
    return are_swapped or max(len(extra), len(lacking)) == 1


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]++", name.lower())


def _difference(one: list[str], other: list[str]) -> tuple[list[str], list[str]]:
    """What is left of each without their common start and end."""
    start, end, shorter = 0, 0, min(len(one), len(other))
    while start < shorter and one[start] == other[start]:
        start += 1
    while start + end < shorter and one[-1 - end] == other[-1 - end]:
        end += 1
    return one[start : len(one) - end], other[start : len(other) - end]
