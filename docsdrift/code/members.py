"""What the languages' readers of members share: values, lists of choices, and tables of keys."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ..model.facts import DYNAMIC, UNSET, Value
from ..model.limits import past_limit
from ..model.members import Member, Role
from ..model.patterns import regex
from ..text.source import Span, matches_beside, source_of
from .values import evaluate

_STATIC = ("text", "number", "bool", "duration")
_PYTHON_WORDS = {"True": Value("bool", "true"), "False": Value("bool", "false")}
# What stands before the items of a list: [ or ( or vec![ or &[ or []string{ or frozenset({ or Literal[ or z.enum([.
_LIST = regex(r"(?:[\w.:]{1,40}+\(\s*+)?(?:(?:vec!|&|[\w.]{0,20}Literal)?\[|\[\]\w++\{|\(|\{)")
_AFTER_A_LIST = regex(r"[\s)]*+(?:as const|,[^()]{0,80}+\))?\s*+")
# What stands before the keys of a table: { or z.object({ or Object.freeze({ or map[string]bool{.
_TABLE = regex(r"(?:[\w.$\s]{1,40}+\(\s*+){0,2}(?:map\[string\][\w.]++(?:\{\})?)?\{")
_KEY = regex(r"(?:\w++\(|([\w$]++)\??\s*+(?=[:(,]|$))")  # Optional( before a quoted key, or a bare one
_TYPE_NAME = regex(r"[A-Za-z_]\w*+")
_NO_TYPE = frozenset({"None", "null", "undefined", "error", "Error", "Self", "mut", "dyn", "impl", "static", "a"})
_SCHEMA_WORDS = frozenset({"items", "allOf", "anyOf", "oneOf", "additionalProperties", "definitions", "$defs"})
_DESCRIBES_A_KEY = frozenset({"default", "enum", "choices"})
_GROWS = (".append(", ".extend(", ".insert(", ".add(", ".update(", ".push(", " += ", " |= ")
_GROWN = regex(rf"\b(\w++)(?:{'|'.join(map(re.escape, _GROWS))})")  # FORMATS += MORE
_TAKES_OTHER_VALUES = regex(r"\.(?:or|catch)\(")  # z.enum(["a"]).or(z.string())
_MAX_DEPTH = 8
_LONGEST = 400  # characters of code that are looked at in one go


class MemberReading:
    """One file being read."""

    def __init__(self, text: str, syntax: str) -> None:
        self.source = source_of(text, syntax)
        self.shape = self.source.shape
        self.constants: dict[str, Span] = {}  # where each one's value is spelled
        self.defaults: dict[tuple[str, str], Value] = {}  # by owner and name, for those given apart from the field
        self._found: list[Member] = []

    def add(self, role: Role, name: str, offset: int, owner: str = "", **more: Any) -> None:
        if name:
            self._found.append(Member(role, name, self.source.line(offset), owner, **more))

    def members(self) -> tuple[Member, ...]:
        return tuple(sorted(dict.fromkeys(self._found), key=lambda member: member.line))

    def code(self, span: Span) -> str:
        return self.shape[span[0] : min(span[1], span[0] + _LONGEST)]

    def statement_end(self, position: int) -> int:
        """The end of the line, or of the last bracket that opens on it. A chain of calls may go on below."""
        stop = re.compile(r"[(\[{;]|\n(?!\s*+[.|])|[)\]}]")
        while match := stop.search(self.shape, position):
            if match[0] not in "([{":
                return match.start()
            position = self.source.close(match.start()) + 1
        return len(self.shape)

    def followed(self, span: Span) -> Span:
        """The span of a constant's value, if this span names a constant that the file never adds to. Else this span."""
        for _ in range(3):
            span = self.source.trim(*span)
            name = self.code(span)
            if name in self.constants and name not in self._grown:
                span = self.constants[name]
        return span

    @cached_property
    def _grown(self) -> set[str]:
        return {match[1] for match in matches_beside(_GROWS, _GROWN, self.shape)}

    def value(self, span: Span | None) -> Value:
        if span is None:
            return UNSET
        span = self.followed(span)
        line = self.source.line(span[0])
        if (items := self.items(span)) is not None:
            return Value("list", ", ".join(items), line)
        found = _PYTHON_WORDS.get(self.code(span)) or evaluate(self.source, span, {})
        return found._replace(line=line) if found.kind in _STATIC else DYNAMIC if found.kind == "ref" else found

    def text(self, span: Span | None) -> str:
        value = self.value(span)
        return value.text if value.kind == "text" else ""

    def items(self, span: Span) -> list[str] | None:
        """The items of a list of plain values. None if it is anything else."""
        start, end = self.followed(span)
        opening = _LIST.match(self.shape, start, end)
        closing = self.source.close(opening.end() - 1) if opening else end
        if not opening or closing >= end or not _AFTER_A_LIST.fullmatch(self.shape, closing + 1, end):
            return None
        parts = self.source.arguments(opening.end() - 1)
        values = [evaluate(self.source, self.followed(part), {}) for part in parts]
        is_in_brackets_only = opening[0].endswith("(") and len(parts) == 1  # (5) is no list
        is_an_empty_table = opening[0].strip() == "{" and not parts
        if is_in_brackets_only or is_an_empty_table or any(value.kind not in _STATIC for value in values):
            return None
        return [value.text for value in values]

    def choices(self, span: Span | None) -> tuple[str, ...]:
        return tuple(self.items(span) or ()) if span else ()

    def keywords(self, opening: int) -> dict[str, Span]:
        """The named arguments of a call: name="x"."""
        found = {}
        for start, end in self.source.arguments(opening):
            if named := re.match(r"(\w++)\s*+=(?!=)", self.code((start, end))):
                found[named[1]] = self.source.trim(start + named.end(), end)
        return found

    def call_in(self, span: Span, name: str) -> list[Span]:
        """The arguments of a link in a chain of calls, outside its brackets: default in z.number().default(5)."""
        for start, end in self.source.split(*span, "."):
            if self.shape.startswith(name + "(", start, end):
                return self.source.arguments(start + len(name))
        return []

    def table_in(self, span: Span | None) -> int | None:
        """The brace of the table that a span is, or wraps."""
        match = _TABLE.match(self.shape, *self.followed(span)) if span else None
        return match.end() - 1 if match else None

    def pairs(self, opening: int | None) -> dict[str, tuple[int, Span]]:
        """A table's keys, each with its offset and its value."""
        found = {}
        for start, end in [] if opening is None else self.source.arguments(opening):
            sides = self.source.split(start, end, ":")
            value = (sides[1][0], end) if len(sides) > 1 else (start, end)
            key = _KEY.match(self.shape, start, end)
            quoted = key.end() if key and not key[1] else start
            if quoted in self.source.strings and len(sides) > 1:
                found[self.source.string((quoted, self.source.strings[quoted])) or ""] = start, value
            elif key and key[1]:
                found[key[1]] = start, value
        return found

    def read_table(self, opening: int | None, role: Role, owner: str, depth: int = 0) -> None:
        """A table of defaults, a zod object or a JSON Schema."""
        pairs = self.pairs(opening)
        if pairs and depth >= _MAX_DEPTH:
            past_limit(_MAX_DEPTH, "levels in a table of settings")
            return
        if "properties" in pairs and (properties := self.table_in(pairs["properties"][1])) is not None:
            pairs = self.pairs(properties)
        for key, (offset, span) in pairs.items():
            inner = self.table_in(span)
            about = {name: value for name, (_, value) in self.pairs(inner).items()}
            if _describes_one_key(about, self):
                choices = self.choices(about.get("enum") or about.get("choices"))
                refers_to = self.text(about.get("$ref")).rpartition("/")[2]
                value = self.value(about.get("default"))
                self.add(role, key, offset, owner, type=refers_to, value=value, choices=choices)
                inner = inner if "properties" in about else None
            elif self.code(span).startswith("z."):  # z.enum(["a", "b"]).default("a")
                default, listed = (next(iter(self.call_in(span, name)), None) for name in ("default", "enum"))
                choices = () if _TAKES_OTHER_VALUES.search(self.shape, *span) else self.choices(listed)
                self.add(role, key, offset, owner, value=self.value(default), choices=choices)
            else:
                self.add(role, key, offset, owner, value=self.value(span))
            if inner is not None and role == "key":
                self.read_table(inner, role, key, depth + 1)

    def schemas_in(self, opening: int, name: str = "", depth: int = 0) -> Iterator[tuple[int, str]]:
        """The top of a JSON Schema and its definitions, each with its name."""
        pairs = self.pairs(opening)
        if "properties" in pairs:
            yield opening, name
        for key, (_, span) in pairs.items():
            inner = self.table_in(span)
            if inner is not None and key != "properties" and depth < 2:
                yield from self.schemas_in(inner, name if key in _SCHEMA_WORDS else key, depth + 1)


def _describes_one_key(about: dict[str, Span], reading: MemberReading) -> bool:
    """Whether a table is the schema of one key.

    {"type": "integer", "default": 5} describes a key. {"host": "a", "default": true} is a section.
    """
    has_a_schema_type = "type" in about and reading.table_in(about["type"]) is None
    is_described = "description" in about or "describe" in about or "$ref" in about or "properties" in about
    return is_described or about.keys() == {"type"} or (has_a_schema_type and not _DESCRIBES_A_KEY.isdisjoint(about))


def is_a_union(annotation: str) -> bool:
    """Whether an annotation allows several types.

    `str | Mode` and `Union[str, Mode]` do, and `Mode | None` does not.
    """
    alternatives = [part for part in annotation[:200].split("|") if set(_TYPE_NAME.findall(part)) - _NO_TYPE]
    return len(alternatives) > 1 or ("Union[" in annotation and not re.search(r"Union\[\w++, None\]", annotation))


def type_name(annotation: str) -> str:
    """What a declared type is about: Server in Optional[list[Server]], *conf.Server or Result<Server, Error>."""
    if is_a_union(annotation):
        return ""
    names = [name for name in _TYPE_NAME.findall(annotation[:200]) if name not in _NO_TYPE]
    return names[-1] if names else ""


def is_a_table_of_settings(name: str) -> bool:
    """Whether a table is named like settings. DEFAULTS, configSchema and default_options are; option_labels is not."""
    return bool(re.search(r"(?i)default|(?:schema|config|settings|options|keys)$", name))
