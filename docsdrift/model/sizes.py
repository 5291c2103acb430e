"""How much there is to parse in a text. Memory follows this more closely than it follows the number of bytes."""

import string

from .errors import Unreadable
from .limits import past_limit

MAX_SIZE = 800_000  # of one doc or Python file. Each unit takes some 400 bytes once it is parsed
MAX_SIZE_READ_WHOLE = 300_000  # of one Python file, so that a hook has the time to read two versions of it
_MARKS = string.punctuation.replace("_", "").encode()
_MARKS_TO_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))


def is_larger(text: str, limit: int) -> bool:
    """Whether a text's size is above a limit.

    Each word, punctuation mark and line with text counts as one: `f(a, b)` has the size 7.
    """
    if 2 * len(text) <= limit:
        return False
    data = text.encode("utf-8", "replace")
    marks = len(data) - len(data.translate(None, _MARKS))
    words = len(data.translate(_MARKS_TO_SPACES).split(maxsplit=limit))
    if marks + words > limit:
        return True
    lines = sum(map(bool, data.split(b"\n")))
    return marks + words + lines > limit


def is_read_in_part(text: str) -> bool:
    """Whether a Python file is too large to be read whole. If so, the report names it."""
    is_too_large = is_larger(text, MAX_SIZE_READ_WHOLE)
    if is_too_large:
        past_limit(MAX_SIZE_READ_WHOLE, "words, marks and lines")
    return is_too_large


def refuse_if_larger(text: str, limit: int = MAX_SIZE, what: str = "it") -> None:
    if is_larger(text, limit):
        raise Unreadable(f"is too large to parse: {what} has more than {limit:,} words, marks and lines")
