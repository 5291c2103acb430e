"""The parts of a Go file that every framework needs: imports, functions, assignments and constants."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...model.facts import DYNAMIC, Value
from ...model.limits import at_most
from ...model.patterns import regex
from ...text.source import Span
from ..values import Reading

_DECLARATION = regex(r"\n(?:var|[ \t]*+const)\b[ \t]*+(\()?")
_DEFINITION = regex(r"(\w++)(?:[ \t]++[\w.]++)?[ \t]*+=\s*+")
_ASSIGNMENT = regex(r"(?<![\w.])([\w.]++)(?:, \w++| \*?[\w.]++(?= =))?[ \t]*+(:?=)(?!=)\s*+")
_TARGET = regex(r"(?:^|[{;]|\b(?:var|const|if))[ \t]*+(?=\w)", re.MULTILINE)
_FUNCTION = regex(r"\nfunc (?:\([^()\n]{0,200}+\) )?(\w++)(?:\[[^\n(]{0,200}+)?\(")
_RECEIVER = regex(r"(?<![\w.])(?>(?:\w++(?:\(\))?\.\s*+){0,50})\w++(?:\(\))?\Z")
_IMPORT = regex(r'^(?:import)?[ \t(]*+(?:([\w.]++)[ \t]++)?"([\w./~-]++)"', re.MULTILINE)
_STOP = regex(r"[()\[\]{}\n;]")
_FIELD = regex(r"(\w++)\s*+:\s*+")


class Function(NamedTuple):
    start: int
    end: int
    name: str
    parameters: tuple[str, ...]


_PACKAGE_LEVEL = Function(-1, -1, "", ())


class GoFile(Reading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "go")
        self.reads: dict[int, str] = {}  # the variable that a call reads, by the offset where the call ends
        definitions = list(self._definitions())
        self.define(definition for definition in definitions if "iota" not in self.code(definition[1]))
        if self.constants and "\nvar" in text:
            for changed in re.finditer(r"\n\t++(\w++) [-+*]?= ", self.source.shape):
                if changed[1] in self.constants and self.function_at(changed.start()).name:
                    self.constants[changed[1]] = DYNAMIC

    def _definitions(self) -> Iterator[tuple[str, Span]]:
        for match in _DECLARATION.finditer(self.source.shape):
            starts = [match.end()]
            if match[1]:
                starts = [start for start, _ in self.source.split(match.end(), self.source.close(match.start(1)), "\n")]
            for start in starts:
                if definition := _DEFINITION.match(self.source.shape, start):
                    yield definition[1], self.expression(definition.end())

    def expression(self, start: int) -> Span:
        """The span from an offset to the end of its statement."""
        shape, position = self.source.shape, start
        for _ in range(60):
            stop = _STOP.search(shape, position, position + 1000)
            if not stop:
                return start, min(position + 1000, len(shape))
            if stop[0] in "([{":
                position = self.source.close(stop.start()) + 1
            elif stop[0] == "\n" and shape[position : stop.start()].rstrip().endswith((".", "+", "*", "|")):
                position = stop.end()
            else:
                return self.source.trim(start, stop.start())
        return start, position

    @cached_property
    def imports(self) -> dict[str, str]:
        """Import paths by the name that the file uses for them."""
        first = re.search(r"\n(?:func|type|var|const)\b", self.source.shape)
        found = {}
        for alias, path in _IMPORT.findall(self.source.text[: first.start() if first else None]):
            name = re.sub(r"[./]v\d++\Z", "", path).rpartition("/")[2].removeprefix("go-")
            found[path if alias in ("_", ".") else alias or name] = path
        return found

    def alias(self, fragment: str) -> str:
        """The name under which a package is imported, as a pattern; one that never matches if it is not."""
        names = [re.escape(name) for name, path in self.imports.items() if fragment in path]
        names = at_most(20, "imports of one library", names)
        return f"(?:{'|'.join(names) or '(?!)'})"

    @cached_property
    def functions(self) -> list[Function]:
        shape, found = self.source.shape, []
        matches = list(_FUNCTION.finditer(shape))
        for index, match in enumerate(matches, 1):
            limit = matches[index].start() if index < len(matches) else len(shape)
            end = min(self.expression(match.end() - 1)[1], limit)
            names = (self.code(span).split()[0] for span in self.source.arguments(match.end() - 1)[:30])
            found.append(Function(match.start(), end, match[1], tuple(names)))
        return found

    def function_at(self, offset: int) -> Function:
        index = bisect_right(self.functions, offset, key=lambda function: function.start) - 1
        return self.functions[index] if index >= 0 and offset < self.functions[index].end else _PACKAGE_LEVEL

    @cached_property
    def _declared(self) -> set[tuple[int, str]]:
        """The names after `var`, each with the start of the function that declares it (-1: none)."""
        found: set[tuple[int, str]] = set()
        for declared in re.finditer(r"\tvar (?:(\w++)|\()", self.source.shape):
            block = (declared.end(), self.source.close(declared.end() - 1))
            names = [declared[1]] if declared[1] else re.findall(r"\n\t++(\w++)", self.code(block))
            found.update((self.function_at(declared.start()).start, name) for name in names)
        return found

    @cached_property
    def _targets(self) -> dict[str, list[re.Match[str]]]:
        """The assignments to each name. Only the lines with an "=" are looked at."""
        found: dict[str, list[re.Match[str]]] = {}
        shape, end = self.source.shape, 0
        while (sign := shape.find("=", end)) >= 0:
            start = shape.rfind("\n", 0, sign) + 1
            end = shape.find("\n", sign) + 1 or len(shape)
            for target in _TARGET.finditer(shape, start, end):
                if (match := _ASSIGNMENT.match(shape, target.end())) and match[1] not in ("var", "const", "if"):
                    found.setdefault(match[1], []).append(match)
        return found

    def _assignments(self, name: str) -> dict[int, list[int]]:
        """Where the expressions assigned to a name start, by the start of the function that declares it (-1: none)."""
        if name not in self._assignments_by_name:
            found = self._assignments_by_name[name] = {}
            for match in self._targets.get(name, ()):
                function = self.function_at(match.start())
                is_declared = function.start in found or (function.start, name) in self._declared
                is_local = is_declared or match[2] == ":=" or name in function.parameters
                found.setdefault(function.start if is_local else -1, []).append(match.end())
        return self._assignments_by_name[name]

    @cached_property
    def _assignments_by_name(self) -> dict[str, dict[int, list[int]]]:
        return {}

    def origin(self, name: str, offset: int) -> Span | None:
        """The expression that was last assigned to a name, as seen from an offset."""
        function = self.function_at(offset)
        starts = self._assignments(name).get(function.start, []) if function.name else []
        if index := bisect_right(starts, offset - 1):
            return self.expression(starts[index - 1])
        starts = self._assignments(name).get(-1, [])
        if self._is_local(name, function) or not starts:
            return None
        index = bisect_right(starts, offset - 1)
        if index and function.name and starts[index - 1] > function.start:
            return self.expression(starts[index - 1])
        return self.expression(starts[0]) if len(starts) == 1 else None

    def value(self, span: Span) -> Value:
        """The value of an expression. A field, parameter or local variable is no constant."""
        value, code = super().value(span), self.code(span)
        if value.kind != "ref" and code not in self.constants:
            return value
        if owner := re.search(r"(?<!\w)(\w++)\.[\w.]{1,100}+\)*+\Z", code):
            return value if owner[1] in self.imports else DYNAMIC
        name, function = code if code in self.constants else value.text, self.function_at(span[0])
        return DYNAMIC if self._is_local(name, function) else value

    def _is_local(self, name: str, function: Function) -> bool:
        if not function.name:
            return False
        return (
            name in function.parameters
            or (function.start, name) in self._declared
            or function.start in self._assignments(name)
        )

    def receiver(self, dot: int) -> str:
        """The `a.b().c` in front of the dot at an offset."""
        match = _RECEIVER.search(self.source.shape[max(0, dot - 100) : dot])
        return "".join(match[0].split()) if match else ""

    def fields(self, opening: int) -> dict[str, Span]:
        """The keyed fields of the composite literal whose brace is at an offset."""
        matches = ((_FIELD.match(self.source.shape, *span), span[1]) for span in self.source.arguments(opening))
        return {match[1]: (match.end(), end) for match, end in matches if match}

    def is_set(self, span: Span | None) -> bool:
        return span is not None and self.code(span) != "false" and self.source.string(span) != ""
