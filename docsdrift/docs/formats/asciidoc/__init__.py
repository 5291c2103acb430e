"""AsciiDoc."""

from ....model.pages import Page
from ..draft import Draft
from ..front_matter import read_front_matter
from .blocks import BlockReader
from .inline import Inline


def read(path: str, text: str) -> Page:
    draft = Draft()
    draft.meta, start = read_front_matter(text)
    lines = [""] * text.count("\n", 0, start) + [row.rstrip() for row in text[start:].split("\n")]
    BlockReader(Inline(draft, path), lines).read()
    return draft.page()
