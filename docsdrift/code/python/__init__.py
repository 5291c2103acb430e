"""The Python reader. Importing it costs nothing: `ast` and the framework modules load when a file needs them."""

from ...model.facts import Facts

# A file with none of these gives only constants and variables whose names it spells.
OPTION_MARKS: tuple[bytes, ...] = (
    b"add_argument",
    b"parser",
    b"ption(",
    b"click",
    b"typer",
    b"docopt",
    b"DEFINE_",
    b"tornado.options",
    b"Fire(",
    b"Settings",
    b"environ",
    b"getenv",
)


def read(text: str) -> Facts:
    """All that one Python file defines."""
    from .reader import read_facts

    return read_facts(text, marked=any(mark.decode() in text for mark in OPTION_MARKS))
