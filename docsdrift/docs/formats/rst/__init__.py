"""reStructuredText, with Sphinx's directives and roles."""

from ....model.pages import Page
from ..draft import Draft
from .blocks import BlockReader
from .inline import Inline


def read(text: str) -> Page:
    draft = Draft()
    read_into(draft, text, line=1, level=0)
    return draft.page()


def read_into(draft: Draft, text: str, line: int, level: int) -> None:
    """Read reStructuredText that may stand inside another page."""
    inline = Inline(draft, text)
    lines = [row.rstrip() for row in text.expandtabs(8).split("\n")]
    BlockReader(inline, {}, lines, line, level, depth=0).read()
    inline.add_used_targets()
