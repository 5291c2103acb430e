"""Go's types, functions, fields and defaults."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...model.members import Member
from ...model.patterns import regex
from ...text.source import Span
from ..members import MemberReading, is_a_table_of_settings, type_name
from . import keys, tools

_DECLARATION = regex(r"(?m)^(type|const|var) (\()?")
# func (c *Cart[T]) Add(
_FUNCTION = regex(r"(?m)^func (?:\((?:\w++ )?\*?(\w++)[^()\n]*+\) )?(\w++)(?:\[[^\n(]{0,200}+)?\(")
_TYPE = regex(r"(\w++)(?:\[[^\]\n]++\])? *+(=?) *+(?:(struct|interface) ?\{)?")
_VALUE = regex(r"(\w++)(?:[ \t]++([\w.]++))?[ \t]*+(=\s*+)?")  # Fast Mode = "fast"
_FIELD = regex(r"(\w++(?>(?:, \w++)*))[ \t]++(?=[\w*\[<])")  # Name, Title string
_LITERAL = regex(r"\b([A-Z]\w*+)\{")
_SET = regex(r"(?m)^\t\w++\.(\w++) = ")  # conf.Port = 80, outside any `if`


def read(text: str) -> tuple[Member, ...]:
    file = _GoMembers(text)
    file.read_functions()
    file.read_declarations()
    keys.read_viper(file)
    tools.read(file)
    return file.members()


class _GoMembers(MemberReading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "go")
        self._values_of: dict[str, list[str]] = defaultdict(list)  # by type: its string constants
        for start, end in self._declared("const", "var"):
            if (match := _VALUE.match(self.shape, start, end)) and match[3]:
                self.constants[match[1]] = match.end(), end
                self._values_of[match[2]].append(self.source.string((match.end(), end)) or "")

    def _declared(self, *keywords: str) -> Iterator[Span]:
        for match in _DECLARATION.finditer(self.shape):
            if match[1] in keywords and match[2]:
                yield from self.source.split(match.end(), self.source.close(match.start(2)), "\n")
            elif match[1] in keywords:
                yield self.source.trim(match.end(), self.statement_end(match.end()))

    def read_functions(self) -> None:
        for match in _FUNCTION.finditer(self.shape):
            owner, name = match[1] or "", match[2]
            after = self.source.close(match.end() - 1) + 1
            body = after, self.statement_end(after)
            returns = type_name(self.code(body).partition("{")[0].partition(",")[0])
            self.add("function", name, match.start(2), owner, type=returns)
            if "default" in name.lower() or name.startswith("New"):
                self._read_defaults(body, owner)
        for name, span in self.constants.items():
            if "default" in name.lower():
                self._read_defaults(span, "")

    def _read_defaults(self, span: Span, receiver: str) -> None:
        """Config{Port: 80}, and `c.Port = 80` in a method."""
        for literal in _LITERAL.finditer(self.shape, *span):
            for field, (_, value) in self.pairs(literal.end() - 1).items():
                self.defaults[literal[1], field] = self.value(value)
        for assigned in _SET.finditer(self.shape, *span):
            self.defaults[receiver, assigned[1]] = self.value((assigned.end(), self.statement_end(assigned.end())))

    def read_declarations(self) -> None:
        for start, end in self._declared("const", "var"):
            if match := _VALUE.match(self.shape, start, end):
                self.add("constant", match[1], start)
                if match[3] and is_a_table_of_settings(match[1]):
                    self.read_table(self.table_in((match.end(), end)), "key", "")
        for start, end in self._declared("type"):
            if not (match := _TYPE.match(self.shape, start, end)):
                continue
            if match[3]:
                self._struct(match[1], match.end() - 1)
            else:
                values = self._values_of[match[1]]
                stands_for = (type_name(self.code((match.end(), end))),)
                self.add("type", match[1], start, bases=stands_for, choices=tuple(values) if all(values) else ())

    def _struct(self, name: str, opening: int, depth: int = 0) -> None:
        embedded, fields = [], []
        for start, end in self.source.split(opening + 1, self.source.close(opening), "\n"):
            code = self.code((start, end)).partition('"')[0]
            if method := re.match(r"(\w++)\(", code):  # of an interface
                self.add("function", method[1], start, name)
            elif field := _FIELD.match(code):
                is_nested = code.startswith("struct", field.end()) and "{" in code and depth < 8
                declared = field[1] if is_nested else type_name(code[field.end() :])
                for one in field[1].split(", "):
                    fields.append(self._field(one, (start, end), name, declared))
                if is_nested:
                    self._struct(field[1], start + code.index("{"), depth + 1)
            else:
                embedded.append(type_name(code.partition("[")[0]))
                fields.append(self._field(embedded[-1], (start, end), name, embedded[-1]))
        self.add("type", name, opening, bases=tuple(embedded))
        keys.read_tags(self, fields, embedded)

    def _field(self, name: str, span: Span, owner: str, declared: str) -> tuple[Member, Span]:
        value = self.defaults.get((owner, name)) or keys.tagged_default(self, span)
        self.add("field", name, span[0], owner, type=declared, value=value)
        return Member("field", name, self.source.line(span[0]), owner, declared, value), span
