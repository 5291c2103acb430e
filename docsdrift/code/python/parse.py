"""Text to a syntax tree, whole if possible and otherwise statement by statement."""

import ast
import warnings
from collections.abc import Callable

_FILENAME = "<docs-drift>"


def parse(text: str, shorten: Callable[[str], str] | None = None) -> tuple[ast.Module, bool]:
    """The tree, and whether it holds the whole file, or all that `shorten` kept of it."""
    _silence_warnings()
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    short = shorten(text) if shorten else text
    tree = attempt(short) or (attempt(text) if short != text else None)
    if tree is not None:
        return tree, True
    from .recover import recover

    return recover(text, attempt), False


def attempt(text: str) -> ast.Module | None:
    try:
        return ast.parse(text, _FILENAME)
    except (SyntaxError, ValueError, RecursionError, MemoryError, SystemError):
        return None


def _silence_warnings() -> None:
    """Keep a filter in front that matches only our file name; `catch_warnings` would race with other threads."""
    first = next(iter(warnings.filters), None)
    if first is None or getattr(first[3], "pattern", None) != _FILENAME:
        warnings.filterwarnings("ignore", module=_FILENAME)
