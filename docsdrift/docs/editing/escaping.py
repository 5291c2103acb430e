"""New text, spelled so that the markup around it takes it for text."""

import re

from ...model.claims import Claim
from ...model.pages import Page
from ...model.patterns import regex
from ..formats import format_of
from .spans import Span

# Text that is markup in no format: --out-dir, APP_HOME, docs/a%20b.md, 1.5s.
# An underscore is harmless only inside a word.
_HARMLESS = regex(r"(?>(?:[^\W_]|(?<=[^\W_])_(?=[^\W_])|[./:@=,%-]|(?<=\w) (?=\w))+)")
_BACKTICKS = regex("`++")


def spelled_for(new: str, span: Span, claim: Claim, path: str, rows: list[str], page: Page) -> str | None:
    """The new text, escaped for its place in the page. None if no spelling is known to be safe there."""
    syntax = format_of(path)
    block = page.block_at(span.line)
    before = rows[span.line - 1][: span.column]
    if _HARMLESS.fullmatch(new):
        return _escaped_like(span.text, new)
    if syntax == "man" or not new.isprintable() or new != new.strip() or "`" in new or "\\" in new:
        return None
    if claim.kind == "link":
        return new if re.fullmatch(r"[\w./%-]++", new) else None  # an underscore is no emphasis in an address
    if block and block.kind == "code":
        return new
    is_in_inline_code = len(_BACKTICKS.findall(before)) % 2 == 1  # an odd number of runs: one is still open
    if not is_in_inline_code or syntax == "asciidoc":  # AsciiDoc reads markup inside inline code too
        return None
    if block and block.kind == "row" and "|" in new:
        is_pipe_table = syntax != "rst" and "<t" not in before
        return new.replace("|", "\\|") if is_pipe_table else None
    return new


def _escaped_like(old: str, new: str) -> str:
    """`new`, escaped as `old` is. A man page escapes its hyphens, and some writers of Markdown their underscores."""
    for character in "-_":
        if "\\" + character in old:
            new = new.replace(character, "\\" + character)
    return new
