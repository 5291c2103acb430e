"""A large file, parsed a few statements at a time. One call of `ast.parse` cannot be stopped when time runs out."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ...model.patterns import regex
from ...text.source import Source
from .recover import Attempt, statements

_PIECE_LENGTH = 30_000  # characters, after which a piece ends at the next chance
_GOES_ON = regex(r"(?:else|elif|except|finally)\b")  # such a line belongs to the statement above it
_DEFINITION = regex(r"(?:class|def|async def)\b")


class _Cut(NamedTuple):
    offset: int
    is_in_a_body: bool  # as between two methods of a class


def parse_in_pieces(text: str, attempt: Attempt) -> ast.Module | None:
    """The tree that one call would give, or None if a piece does not parse."""
    cuts = list(_cuts(text))
    ends = [cut.offset for cut in cuts[1:]] + [len(text)]
    body: list[ast.stmt] = []
    lines_above = 0
    for cut, end in zip(cuts, ends, strict=True):
        # Blank lines keep the line numbers. Indented statements need a block to stand in.
        padding = "\n" * (lines_above - 1) + "if 1:\n" if cut.is_in_a_body else "\n" * lines_above
        piece = attempt(padding + text[cut.offset : end])
        if piece is None:
            return None
        if cut.is_in_a_body:
            _extend(body[-1], piece.body.pop(0))
        body += piece.body
        lines_above += text.count("\n", cut.offset, end)
    return ast.Module(body, [])


def _extend(definition: ast.stmt, block: ast.stmt) -> None:
    assert isinstance(definition, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)
    assert isinstance(block, ast.If)
    definition.body += block.body
    definition.end_lineno, definition.end_col_offset = block.end_lineno, block.end_col_offset


def _cuts(text: str) -> Iterator[_Cut]:
    """Where the pieces start: at the margin, or directly inside a class or function that stands at the margin."""
    yield _Cut(0, is_in_a_body=False)
    last_cut = 0
    is_in_a_definition = follows_a_decorator = False
    body_indent = 0  # of the statement at the margin; 0 until its body has begun
    for indent, (start, _), _ in statements(Source(text, "python")):
        is_outermost = indent == 0 or (is_in_a_definition and indent == body_indent)
        stands_alone = not follows_a_decorator and not _GOES_ON.match(text, start)
        if is_outermost and stands_alone and start - last_cut > _PIECE_LENGTH:
            last_cut = start - indent
            yield _Cut(last_cut, is_in_a_body=indent > 0)
        follows_a_decorator = text[start] == "@"
        if indent == 0:
            is_in_a_definition = bool(_DEFINITION.match(text, start))
            body_indent = 0
        elif not body_indent:
            body_indent = indent
