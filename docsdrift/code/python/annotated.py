"""Python's `name: type = default`, as parameters, fields, keys and the arguments of tools all write it."""

import re

from ...model.facts import DYNAMIC, Value
from ...model.members import Role
from ...model.patterns import regex
from ...text.source import Span
from ..members import MemberReading, is_a_union, type_name

_PARAMETER = regex(r"(\*{0,2})(\w++)")


class PythonReading(MemberReading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "python")
        for match in re.finditer(r"(?m)^(\w++)[ \t]*+(?::[^=\n]++)?=(?!=)", self.shape):
            self.constants[match[1]] = match.end(), self.statement_end(match.end())

    def body(self, start: int, indent: int) -> str:
        after = re.compile(rf"\n[ \t]{{0,{indent}}}[\w@]").search(self.shape, start)
        return self.source.text[start : after.start() if after else None]

    def parameters(self, opening: int, role: Role, owner: str) -> None:
        for span in self.source.arguments(opening):
            match = _PARAMETER.match(self.shape, *span)
            if match and not match[1] and match[2] not in ("self", "cls"):
                self.typed(role, match[2], (match.end(), span[1]), owner)

    def sides(self, rest: Span) -> tuple[Span | None, Span | None]:
        """The annotation and the value in `: int = 5`."""
        start, end = self.source.trim(*rest)
        if self.shape.startswith("=", start, end):
            return None, self.source.trim(start + 1, end)
        parts = self.source.split(start + 1, end, "=") if start < end else []
        return parts[0] if parts else None, (parts[1][0], end) if len(parts) > 1 else None

    def typed(self, role: Role, name: str, rest: Span, owner: str) -> None:
        annotation, value = self.sides(rest)
        declared = type_name(self.source.text[slice(*annotation)]) if annotation else ""
        choices = self.literal_choices(annotation)
        self.add(role, name, rest[0], owner, type=declared, value=self._default(value), choices=choices)

    def field_call(self, value: Span | None) -> int | None:
        call = re.match(r"(?:\w++\.)?(?:[Ff]ield|ib|attrib)\(", self.code(value)) if value else None
        return value[0] + call.end() - 1 if call and value else None

    def _default(self, value: Span | None) -> Value:
        """The default that an assigned value gives, also as Field(5) or field(default=5)."""
        opening = self.field_call(value)
        if opening is None:
            return self.value(value)
        given = self.source.arguments(opening)
        first = given[0] if given and "=" not in self.code(given[0]) else None
        default = self.keywords(opening).get("default", first)
        return self.value(default) if default else DYNAMIC

    def literal_choices(self, annotation: Span | None) -> tuple[str, ...]:
        """The values of Literal["a", "b"], unless another type is allowed beside it."""
        code = self.code(annotation) if annotation else ""
        if not annotation or code.count("Literal[") != 1 or re.search(r"\b(?:str|int|Any)\b", code):
            return ()
        if is_a_union(code):
            return ()
        start = annotation[0] + code.index("Literal[")
        return self.choices((start, self.source.close(start + len("Literal")) + 1))
