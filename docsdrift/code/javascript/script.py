"""A JavaScript file as the framework readers see it: names, object literals, values and imports."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from ...model.facts import DYNAMIC, UNSET, Value
from ...model.limits import at_most
from ...text.source import Source, Span
from ..values import evaluate

NAME = r"[A-Za-z_$][\w$]*+"
ANNOTATION = r"(?:\s*+:[^=\n]{1,160}+)?"

_TOP_CONSTANT = rf"(?m)^(?:export )?const ({NAME}){ANNOTATION}\s*+=\s*+(?![\[{{]|async\b|new\b|require\b)"
_DECLARATION = rf"\b(?:const|let|var)\s++({NAME})(?:{ANNOTATION}\s*+(=)\s*+)?"
_PARAMETERS = rf"\)(?:\s*+:[^=;{{}}()\n]{{1,80}}+)?\s*+(?:=>\s*+|(?=\{{))|(?<![\w$])({NAME})\s*+=>\s*+"
_KEY = rf'(?:async\s++)?({NAME}|"\s*+"|\[\s*+{NAME}\s*+\])\s*+(:\s*+|(?=\()|\Z)'
_STOP = r"[(\[{]|[)\]},;]|(?<=[^\s=+*/|&?:-])[ \t\r]*+\n\s*+(?![.?:+*/|&-])"
_LONGEST_EXPRESSION = 60  # brackets
_MOST_ITEMS = 500


class Entry(NamedTuple):
    """One property of an object literal."""

    key: str  # "" for a spread or a computed key
    span: Span
    value: Span


class Binding(NamedTuple):
    """One declaration of a name."""

    scope: Span
    value: int  # where its first value starts; 0 for a parameter, or if it is given none


class Script(Source):
    def __init__(self, raw: str) -> None:
        super().__init__(raw, "js")
        self.taken: set[int] = set()  # the option tables already read, by their opening bracket
        self._entries: dict[int, list[Entry]] = {}
        self._fields: dict[int, dict[str, Span]] = {}
        self._words: dict[int, list[tuple[str, int]]] = {}

    @cached_property
    def modules(self) -> frozenset[str]:
        """The modules that the file imports."""
        found = re.findall(r"""(?:from|require\(|import\()\s*+['"](?:node:|npm:)?([^'"\n]{1,80}+)""", self.text)
        return frozenset(found)

    def local_names(self, module: str) -> set[str]:
        """The names given to the default export of a module."""
        if module not in self.text:
            return set()
        quoted = rf"""\s*+['"]{re.escape(module)}['"]"""
        imported = rf"import\s++(?:\*\s++as\s++)?({NAME})(?:\s*+,\s*+\{{[^{{}}]{{0,200}}+\}})?\s*+from{quoted}"
        required = rf"(?<![\w$])({NAME})\s*+=\s*+require\({quoted}\s*+\)(?![.(])"
        return {first or second for first, second in re.findall(f"{imported}|{required}", self.text)}

    @cached_property
    def constants(self) -> dict[str, Value]:
        """The top-level constants that have a simple value."""
        found: dict[str, Value] = {}
        for match in re.finditer(_TOP_CONSTANT, self.shape):
            value = self._evaluate(self.expression(match.end()), found)
            if value.kind not in ("dynamic", "unset"):
                found[match[1]] = value
        return found

    def value(self, span: Span | None) -> Value:
        """The value of an expression; unset if there is none."""
        if span is None:
            return UNSET
        value = self._evaluate(span, self.constants)
        if value == DYNAMIC and "." in self.shape[span[0] : min(span[1], span[0] + 80)]:
            return self._evaluate(self.resolve(span), self.constants)
        return value

    def _evaluate(self, span: Span, constants: dict[str, Value]) -> Value:
        value = evaluate(self, span, constants)
        # `options.port` and `process.env.PORT` are no constants, though another file may have one of that name.
        if value.kind == "ref" and (not value.text.isupper() or "env." in self.shape[span[0] : span[1]]):
            return DYNAMIC
        return value

    def word(self, span: Span | None) -> str:
        """The text that an expression stands for; empty if that is not known."""
        value = self.value(span)
        return value.text if value.kind == "text" else ""

    def words(self, span: Span | None) -> list[tuple[str, int]]:
        """The text and offset of a string, or of each string in an array."""
        if span is None:
            return []
        start, _ = span = self.resolve(span)
        if start not in self._words:
            items = self.arguments(start) if self.shape.startswith("[", start) else [span]
            items = at_most(_MOST_ITEMS, "names in one list", items)
            self._words[start] = [(word, item[0]) for item in items if (word := self.word(item))]
        return self._words[start]

    def prose(self, span: Span | None) -> str:
        """The strings in an expression, joined: help is often a sum of strings or a tagged template."""
        if span is None:
            return ""
        start, end = span[0], min(span[1], span[0] + 2000)
        pieces = (match.span() for match in re.compile(r'"\s*+"').finditer(self.shape, start, end))
        return " ".join("".join(self.string(piece) or "" for piece in pieces).split())

    def is_set(self, span: Span | None) -> bool:
        """Whether a setting is given, and not as false."""
        return span is not None and self.value(span)[:2] not in (("bool", "false"), UNSET[:2])

    def before(self, offset: int, pattern: str) -> re.Match[str] | None:
        """A match of `pattern` that ends at `offset`, white space aside, and starts shortly before it."""
        return re.compile(rf"(?:{pattern})\s*+\Z").search(self.shape, max(0, offset - 120), offset)

    def expression(self, start: int) -> Span:
        """The expression that starts at `start`."""
        stop, position = re.compile(_STOP), start
        for _ in range(_LONGEST_EXPRESSION):
            match = stop.search(self.shape, position, position + 2000)
            if not match:
                return self.trim(start, min(len(self.shape), position + 2000))
            if match[0] not in ("(", "[", "{"):
                return self.trim(start, match.start())
            position = self.close(match.start()) + 1
        return start, position

    def resolve(self, span: Span) -> Span:
        """The expression that a name, or a member of a named object, was given; otherwise `span` itself."""
        for _ in range(3):
            match = re.compile(rf"({NAME})(?:\.({NAME}))?").fullmatch(self.shape, *span)
            binding = match and self.binding(match[1], span[0])
            if not match or not binding or not binding.value:
                break
            given = self.expression(binding.value)
            span = self._fields_at(given[0]).get(match[2], span) if match[2] else given
        return span

    def entries(self, opening: int) -> list[Entry]:
        """The properties of the object literal at `opening`; none if something else stands there."""
        if opening not in self._entries:
            parts = self.arguments(opening) if self.shape.startswith("{", opening) else []
            self._entries[opening] = [self._entry(part) for part in parts]
        return self._entries[opening]

    def _entry(self, span: Span) -> Entry:
        match = re.compile(_KEY).match(self.shape, *span)
        if not match:
            return Entry("", span, span)
        key = self.string(match.span(1)) or match[1]
        if key[0] == "[":
            key = self.word((match.start(1) + 1, match.end(1) - 1))
        return Entry(key, span, (match.end(), span[1]) if match[2] else span)

    def fields(self, span: Span | None) -> dict[str, Span]:
        """The values of an object by key, whether it is written in place or named."""
        return self._fields_at(self.resolve(span)[0]) if span else {}

    def _fields_at(self, opening: int) -> dict[str, Span]:
        if opening not in self._fields:
            self._fields[opening] = {entry.key: entry.value for entry in self.entries(opening) if entry.key}
        return self._fields[opening]

    def pattern_before(self, start: int) -> list[tuple[str, int, Span | None]]:
        """The key, offset and default of each part of `{a, b: c = 1} =`, if that stands before `start`."""
        end = self.before(start, rf"\}}{ANNOTATION}\s*+=") if "=" in self.shape[max(0, start - 12) : start] else None
        opening = self.enclosing(end.start()) if end else -1
        part = re.compile(rf'({NAME}|"\s*+")(?:\s*+:\s*+{NAME})?\s*+(=)?')
        matches = (
            (part.match(self.shape, *span), span[1]) for span in (self.arguments(opening) if opening >= 0 else ())
        )
        return [
            (self.string(m.span(1)) or m[1], m.start(), (m.end(), last) if m[2] else None) for m, last in matches if m
        ]

    def take(self, opening: int) -> bool:
        """Whether a table was still unread. It is marked as read."""
        fresh = opening not in self.taken
        self.taken.add(opening)
        return fresh

    @cached_property
    def _nesting(self) -> tuple[list[int], list[int]]:
        offsets, openings, stack = [0], [-1], [-1]
        for match in re.finditer(r"[()\[\]{}]", self.shape):
            if match[0] in "([{":
                stack.append(match.start())
            elif len(stack) > 1:
                stack.pop()
            offsets.append(match.end())
            openings.append(stack[-1])
        return offsets, openings

    def enclosing(self, offset: int) -> int:
        """The innermost bracket that is open at `offset`; -1 at the top level."""
        offsets, openings = self._nesting
        return openings[max(0, bisect_right(offsets, offset) - 1)]

    @cached_property
    def _bindings(self) -> dict[str, list[Binding]]:
        found: dict[str, list[Binding]] = {}
        for match in re.finditer(_DECLARATION, self.shape):
            block = self.enclosing(match.start())
            if block >= 0 and self.shape[block] == "(":  # a loop variable
                block = self.enclosing(block)
            scope = (0, len(self.shape)) if block < 0 else (block, self.close(block))
            found.setdefault(match[1], []).append(Binding(scope, match.end() if match[2] else 0))
        for match in re.finditer(_PARAMETERS, self.shape):
            start = match.start() if match[1] else self.enclosing(match.start())
            for name in [match[1]] if match[1] else self._parameters(start):
                body = match.end()
                end = self.close(body) if self.shape.startswith("{", body) else self.expression(body)[1]
                found.setdefault(name, []).append(Binding((start, end), 0))
        return {name: sorted(bindings) for name, bindings in found.items()}

    def _parameters(self, opening: int) -> list[str]:
        if opening < 0 or re.search(r"\b(?:if|while|switch|for) ?\Z", self.shape[max(0, opening - 8) : opening]):
            return []
        matches = (re.compile(NAME).match(self.shape, start) for start, _ in self.arguments(opening)[:20])
        return [match[0] for match in matches if match]

    def binding(self, name: str, offset: int) -> Binding | None:
        """The declaration that a name refers to at `offset`; None for an import or a global."""
        bindings = self._bindings.get(name, [])
        last = bisect_right(bindings, offset, key=lambda binding: binding.scope[0])
        nearest_first = (*reversed(bindings[max(0, last - 40) : last]), *bindings[:1])
        return next((binding for binding in nearest_first if binding.scope[0] <= offset <= binding.scope[1]), None)
