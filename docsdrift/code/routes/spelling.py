"""Paths as Go and JavaScript spell them: literals, constants of the same file, and sums of those."""

import re
from collections import Counter
from functools import cached_property

from ...model.api import HOLE
from ...model.patterns import regex
from ...text.source import Source, Span

_LONGEST = 400
_ASSIGNED = regex(r"(?<![\w$.])([\w$]++)(?:: string| string)?[ \t]*+(?::=|\+?=(?![=>]))[ \t]*+")
_ENDS = regex(r"[ \t\r]*+(?:[;\n]|as const\b|\Z)")


class Spelling(Source):
    @cached_property
    def _constants(self) -> dict[str, str]:
        """Names that are assigned once, and then a plain string."""
        assigned = list(_ASSIGNED.finditer(self.shape))
        counts = Counter(match[1] for match in assigned)
        found = {}
        for match in assigned:
            end = self.strings.get(match.end())
            if end and counts[match[1]] == 1 and _ENDS.match(self.shape, end):
                found[match[1]] = self.string((match.end(), end)) or ""
        return {name: value for name, value in found.items() if "${" not in value and len(value) <= _LONGEST}

    def path(self, span: Span) -> str:
        """What an expression says, with a HOLE for each part that is not known."""
        if span[1] - span[0] > _LONGEST or "?" in self.shape[span[0] : span[1]]:
            return HOLE
        pieces = []
        for start, end in self.split(*span, "+"):
            text = self.string((start, end))
            if text is None:
                text = self._constants.get(self.shape[start:end], HOLE)
            elif self.raw[start] == "`":
                text = re.sub(r"\$\{([^{}]*+)\}", lambda match: self._constants.get(match[1], HOLE), text)
            pieces.append(text)
        return "".join(pieces)

    def code(self, span: Span) -> str:
        """The start of an expression, without the insides of its strings."""
        return self.shape[span[0] : min(span[1], span[0] + _LONGEST)]
