"""Markdown and MDX, with the extensions of the common site generators."""

from ....model.pages import Page
from ..front_matter import read_front_matter
from .blocks import BlockReader
from .context import Context


def read(text: str, mdx: bool = False) -> Page:
    context = Context(text, mdx)
    context.draft.meta, start = read_front_matter(text)
    BlockReader(context, text[start:], 1 + text.count("\n", 0, start), level=0, depth=0).read()
    return context.page()
