"""The blocks of a page that speak of today, each with what stands above it, and the commands typed in them."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.pages import Block, Page
from . import shell
from .claims import current_blocks
from .code_blocks import may_be_help
from .formats.draft import LineCounter
from .names import CODE_SPAN
from .past_tense import says_removed, sentence

_LEAD_IN = 300  # characters


class Passage(NamedTuple):
    block: Block
    heading: str  # the nearest one above, in lower case
    lead_in: str  # the end of the last paragraph under that heading, which introduces a list or a sample
    lines: LineCounter

    def line_at(self, offset: int) -> int:
        return self.lines.at(offset)


def passages(page: Page) -> Iterator[Passage]:
    heading = lead_in = ""
    for _, block in current_blocks(page):
        if block.kind == "heading":
            heading, lead_in = block.text[:_LEAD_IN].lower(), ""
        yield Passage(block, heading, lead_in, LineCounter(block.text, block.line))
        if block.kind == "text":
            lead_in = block.text[-_LEAD_IN:]


def typed_commands(passage: Passage) -> Iterator[tuple[shell.Command, str]]:
    """The commands of a shell sample and those in inline code, each with the text that introduces it."""
    block = passage.block
    if block.kind == "code":
        if may_be_help(block):
            yield from ((command, passage.lead_in) for command in shell.commands(block.text, block.line))
        return
    for span in CODE_SPAN.finditer(block.text):
        if " " in span[1]:
            before, after = sentence(block.text, *span.span())
            if not says_removed(before, after):
                commands = shell.commands(span[1].replace("\n", " \\\n"), passage.line_at(span.start()))
                yield from ((command, before + span[0] + after) for command in commands)
