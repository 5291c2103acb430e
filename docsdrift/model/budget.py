"""Lets a long loop anywhere stop when a hook's time is up, without a deadline being handed to every reader."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Each thread has its own, so one session's deadline never stops another's work.
_check: ContextVar[Callable[[], None] | None] = ContextVar("check", default=None)


@contextmanager
def limited_by(check: Callable[[], None]) -> Iterator[None]:
    """Inside this block, `check_time` calls `check`, which raises `OutOfTime` once the time is up."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def check_time() -> None:
    """Call this in each round of a loop that grows with the input. Outside a hook it does nothing."""
    if check := _check.get():
        check()


def in_time(items: Iterable[T]) -> Iterable[T]:
    """The same items, with the time checked before each. Outside a hook it costs nothing for each."""
    check = _check.get()
    return _checked(items, check) if check else items


def _checked(items: Iterable[T], check: Callable[[], None]) -> Iterator[T]:
    for item in items:
        check()
        yield item
