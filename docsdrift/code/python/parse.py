"""Text to a syntax tree, whole if possible and otherwise statement by statement."""

import ast
import warnings

_FILENAME = "<docs-drift>"


def parse(text: str) -> tuple[ast.Module, bool]:
    """The tree, and whether it holds the whole file."""
    _silence_warnings()
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    tree = attempt(text)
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
