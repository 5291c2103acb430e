"""What the code has in the place of a name that it lacks."""

from collections.abc import Iterable

from ..near_misses import nearest

_MOST_NAMED = 6


def what_there_is(name: str, known: Iterable[str], title: str) -> str:
    """A sentence with the name that was likely meant, or else with the first few: "Its members: add, total."."""
    names = list(dict.fromkeys(known))
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return nearest(name, names) or (f"{title}: {', '.join(names[:_MOST_NAMED])}{more}." if names else "")
