"""The known name that a wrong one was most likely meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

from ..model.names import words

# By difflib's measure, from 0 to 1.
_SIMILAR = 0.7
_NEARLY_THE_SAME = 0.8


def nearest(name: str, known: Iterable[str]) -> str:
    """A suggestion, if a known name is spelled nearly like this one."""
    similar = get_close_matches(name, sorted(set(known) - {name}), n=20, cutoff=_SIMILAR)
    if not get_close_matches(name, similar, n=1, cutoff=_NEARLY_THE_SAME):
        return ""
    # Words count before letters: APP_CACHE_BATCH_SIZE is nearer to APP_BATCH_SIZE than to APP_CACHE_BATCH_TIMEOUT.
    meant = min(similar, key=lambda other: _words_lacking(name, other) + _words_lacking(other, name))
    return f"Did you mean {meant}?"


def _words_lacking(name: str, other: str) -> int:
    """How many words of a name the other does not have, even misspelled."""
    return sum(not get_close_matches(word, words(other), n=1, cutoff=_SIMILAR) for word in words(name))
