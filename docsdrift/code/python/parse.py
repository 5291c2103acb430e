"""Text to a syntax tree, whole if possible and otherwise statement by statement."""

import ast
import sys
import warnings
from collections.abc import Callable

from ...model.budget import check_time
from ...model.sizes import is_larger, is_read_in_part, refuse_if_larger

_FILENAME = "<docs-drift>"
MAX_STATEMENT_SIZE = 200_000  # of what is parsed in one call, which cannot be interrupted
_SIZE_FOR_ONE_CALL = 80_000  # a larger file is parsed in pieces


def parse(text: str, shorten: Callable[[str], str] | None = None) -> tuple[ast.Module, bool]:
    """The tree, and whether it holds the whole file, or all that `shorten` kept of it."""
    _silence_warnings()
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if is_read_in_part(text):
        text = _within_the_limit(text)
    short = shorten(text) if shorten else text
    tree = _whole_tree(short) or (_whole_tree(text) if short != text else None)
    if tree is not None:
        return tree, True
    from .newer_syntax import in_older_syntax

    older = in_older_syntax(text)
    if older != text and (tree := _whole_tree(older)):
        return tree, True
    from .recover import recover

    return recover(text, attempt), False


def syntax_error(text: str) -> str:
    """Why a file does not parse, as "line 3 is not valid in Python 3.11: invalid syntax"; "" if that is not known."""
    from .newer_syntax import in_older_syntax

    if is_larger(text, _SIZE_FOR_ONE_CALL):
        return ""
    _silence_warnings()
    try:
        ast.parse(in_older_syntax(text.removeprefix("\ufeff").replace("\r\n", "\n")), _FILENAME)
    except SyntaxError as error:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        return f"line {error.lineno} is not valid in Python {version}: {error.msg}" if error.lineno else ""
    except (ValueError, RecursionError, MemoryError, SystemError):
        pass
    return ""


def _within_the_limit(text: str) -> str:
    """The text without the functions that seem to define nothing. The report then names the file as read in part."""
    from .outline import bare_outline

    text = bare_outline(text)
    refuse_if_larger(text)
    return text


def _whole_tree(text: str) -> ast.Module | None:
    if not is_larger(text, _SIZE_FOR_ONE_CALL):
        return attempt(text)
    from .pieces import parse_in_pieces

    return parse_in_pieces(text, attempt)


def attempt(text: str) -> ast.Module | None:
    check_time()
    refuse_if_larger(text, MAX_STATEMENT_SIZE, "one statement")
    try:
        return ast.parse(text, _FILENAME)
    except (SyntaxError, ValueError, RecursionError, MemoryError, SystemError):
        return None


def _silence_warnings() -> None:
    """Keep a filter in front that matches only our file name; `catch_warnings` would race with other threads."""
    first = next(iter(warnings.filters), None)
    if first is None or getattr(first[3], "pattern", None) != _FILENAME:
        warnings.filterwarnings("ignore", module=_FILENAME)
