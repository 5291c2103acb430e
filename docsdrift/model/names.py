"""The spellings of a name."""

from .patterns import regex

# A word of an identifier: Max or max, or HTTP before the next capitalised word, or digits.
_WORD = regex(r"[A-Z]?[a-z][a-z\d]*|[A-Z\d]+(?![a-z])|\d+")
_LOWER_CASE = bytes(range(256)).lower()


def fold(name: str) -> str:
    """One spelling for --max-rows, maxRows and MAX_ROWS."""
    return name.lower().replace("-", "").replace("_", "").replace(".", "")


def folded(data: bytes) -> bytes:
    """Text in which `fold(name)` finds every spelling of a name."""
    return data.translate(_LOWER_CASE, b"-_.\\")


def words(identifier: str) -> list[str]:
    """The words of `maxHTTPRetries` or `max_http_retries`, in lower case."""
    return [word.lower() for word in _WORD.findall(identifier[:200])]


def bare_name(flag: str) -> str:
    """A flag without its dashes and its negation: "color" for --no-color."""
    return flag.lstrip("-").removeprefix("no-")


def flag_key(name: str) -> str:
    """A key that is the same for every spelling of a flag, and for its negation."""
    return fold(bare_name(name))


def is_short(flag: str) -> bool:
    """True of -v."""
    return len(flag) == 2 and flag[0] == "-"


def is_distinctive(name: str) -> bool:
    """Whether a name cannot be an English word: it has several words, or is a long code such as ETIMEDOUT."""
    return len(words(name)) > 1 or (name.isupper() and len(name) > 7)
