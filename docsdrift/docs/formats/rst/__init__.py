"""reStructuredText."""

from ....model.pages import Page
from ..draft import Draft


def read(text: str) -> Page:
    return Page()


def read_into(draft: Draft, text: str, line: int, level: int) -> None:
    """Read reStructuredText that stands inside another page."""
