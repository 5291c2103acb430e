"""Lets a reader say that it stopped at one of its limits, so that the report names the file as read only in part."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

_met: ContextVar[list[str] | None] = ContextVar("limits met", default=None)


def with_limit_met(read: Callable[[], T]) -> tuple[T, str]:
    """What `read` returns, and the first limit that it met; "" if it met none."""
    met: list[str] = []
    token = _met.set(met)
    try:
        return read(), met[0] if met else ""
    finally:
        _met.reset(token)


def past_limit(most: int, what: str) -> None:
    """Records that something was left unread: `past_limit(12, "levels of nesting")`."""
    met = _met.get()
    if met is not None and not met:
        met.append(f"more than {most:,} {what}")


def at_most(most: int, what: str, items: Iterable[T]) -> list[T]:
    """The first `most` items. If there are more, that is recorded."""
    kept = list(islice(items, most + 1))
    if len(kept) > most:
        past_limit(most, what)
    return kept[:most]
