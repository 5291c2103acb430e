"""The known name that a wrong one was most likely meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

from ..model.names import words

# By difflib's measure, from 0 to 1.
_SIMILAR = 0.7
_NEARLY_THE_SAME = 0.8


def nearest(name: str, known: Iterable[str]) -> str:
    """A suggestion, if a known name is spelled nearly like this one."""
    meant = _spelled_alike(name, known)
    return f"Did you mean {meant}?" if meant else ""


def near_miss(name: str, known: Iterable[str]) -> str:
    """The known name that is spelled nearly like this one, or else the one that it is the start of. "" if none is.

    --night-runs gives --night-run, and --trust gives --trusted-hosts.
    """
    bare = name.lstrip("-")
    # Without their dashes, or --days would be near --as. With one first letter, or `relate` would be near `create`.
    others = {other.lstrip("-"): other for other in known if other != name and other.lstrip("-")[:1] == bare[:1]}
    longer = [other for other in others if other.startswith(bare) and len(bare) > 1]
    meant = _spelled_alike(bare, others) or (longer[0] if len(longer) == 1 else "")
    return others.get(meant, "")


def _spelled_alike(name: str, known: Iterable[str]) -> str:
    similar = get_close_matches(name, sorted(set(known) - {name}), n=20, cutoff=_SIMILAR)
    if not get_close_matches(name, similar, n=1, cutoff=_NEARLY_THE_SAME):
        return ""
    # Words count before letters: APP_CACHE_BATCH_SIZE is nearer to APP_BATCH_SIZE than to APP_CACHE_BATCH_TIMEOUT.
    return min(similar, key=lambda other: _words_lacking(name, other) + _words_lacking(other, name))


def _words_lacking(name: str, other: str) -> int:
    """How many words of a name the other does not have, even misspelled."""
    return sum(not get_close_matches(word, words(other), n=1, cutoff=_SIMILAR) for word in words(name))
