"""One Ruby file: statements that end at a line break, and calls that need no brackets."""

import re

from ...model.facts import DYNAMIC, Value
from ...model.patterns import regex
from ...text.source import Span
from ..values import Reading

_CONSTANT = regex(r"^[ \t]*+([A-Z][A-Z\d_]*+)[ \t]*+=(?![=~>])", re.MULTILINE)
_STOP = regex(r"[,\\]\s*+|[()\[\]{};\n]|\b(?:do|if|unless)\b")
_KEYWORD = regex(r"(\w++):(?!:)\s*+|:(\w++)\s*+=>\s*+")
_LONGEST_STATEMENT = 2000


class RubyFile(Reading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "ruby")
        found = _CONSTANT.finditer(self.source.shape)
        self.define((match[1], (match.end(), self.statement_end(match.end()))) for match in found)

    def statement_end(self, start: int, also: str = "") -> int:
        """Where the expression that begins at `start` ends: at the line's end, a block, or one of `also`."""
        shape, position = self.source.shape, start
        limit = min(len(shape), start + _LONGEST_STATEMENT)
        while match := _STOP.search(shape, position, limit):
            sign, position = match[0][0], match.end()
            is_hash = sign == "{" and shape[start : match.start()].rstrip()[-1:] in ":>,="
            if sign in "([" or is_hash:
                position = self.source.close(match.start()) + 1
            elif sign in also or sign not in ",\\":
                return match.start()
        return limit

    def call(self, position: int) -> tuple[list[Span], dict[str, Span]]:
        """The positional and keyword arguments of the call whose name ends at `position`."""
        if self.source.shape[position : position + 1] == "(":
            spans = self.source.arguments(position)
        else:
            spans = self.source.split(position, self.statement_end(position))
        positional, keywords = [], {}
        for span in spans:
            if keyword := _KEYWORD.match(self.source.shape, *span):
                keywords[keyword[1] or keyword[2]] = (keyword.end(), span[1])
            else:
                positional.append(span)
        return positional, keywords

    def written(self, span: Span) -> str:
        return self.source.text[span[0] : span[0] + len(self.code(span))]

    def value(self, span: Span) -> Value:
        span = self.source.trim(*span)
        if symbol := re.fullmatch(r":(\w++)", self.code(span)):
            return Value("text", symbol[1], self.source.line(span[0]))
        value = super().value(span)
        # A lower-case name is a method call or a local variable, never a constant.
        return DYNAMIC if value.kind == "ref" and not value.text.isupper() else value
