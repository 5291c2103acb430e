"""Rust's types, functions, serde keys and defaults."""

import re

from ...model.facts import UNSET, Value
from ...model.members import Member
from ...model.names import words
from ...model.patterns import regex
from ...text.source import Span
from ..members import MemberReading, type_name
from . import serde

_VISIBILITY = r"(?:pub(?:\([\w :]++\))? )?"
_QUALIFIERS = r"(?>(?:(?:const|async|unsafe|default) )*)"
_TYPE = regex(rf"(?m)^[ \t]*+{_VISIBILITY}(struct|enum|type|trait|mod) (\w++)([^{{;]{{0,300}}+)(\{{)?")
_IMPL = regex(r"(?m)^[ \t]*+impl\b([^{;]{1,300}+)\{")
_FUNCTION = regex(rf"(?m)^[ \t]*+{_VISIBILITY}{_QUALIFIERS}fn (\w++)[^(;]{{0,300}}+\(")
_CONSTANT = regex(rf"(?m)^[ \t]*+{_VISIBILITY}(?:const|static) (\w++):[^=;]{{1,200}}+=\s*+|^macro_rules! (\w++)")
_PUBLIC_USE = regex(r"(?m)^[ \t]*+pub use ([^;]{1,2000}+);")
_MEMBER = regex(rf"{_VISIBILITY}(?:r#)?(\w++)\s*+(?::(.*+))?", re.DOTALL)
_FALLBACK = regex(r"\.(\w++)\s*+\.unwrap_or\(")  # config.port.unwrap_or(80)
_ATTRIBUTES_REACH = 600  # characters above a type


def read(text: str) -> tuple[Member, ...]:
    file = _RustMembers(text)
    file.read_functions()
    file.read_types()
    return file.members()


class _RustMembers(MemberReading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "rust")
        self._bodies: dict[str, Span] = {}  # of each function
        for match in _CONSTANT.finditer(self.shape):
            self.add("constant", match[1] or match[2], match.end())
            self.constants[match[1] or ""] = match.end(), self.statement_end(match.end())
        self.constants.pop("", None)
        for match in _PUBLIC_USE.finditer(self.shape):
            for name in re.findall(r"\b(\w++)\s*+(?=[,}]|$)", match[1]):
                self.add("constant", name, match.start(1))
        self._fallbacks: dict[str, set[Value]] = {}
        for match in _FALLBACK.finditer(self.shape):
            given = match.end(), self.source.close(match.end() - 1)
            self._fallbacks.setdefault(match[1], set()).add(self.value(given))

    def read_functions(self) -> None:
        blocks = [(match.end() - 1, _implemented_for(match[1])) for match in _IMPL.finditer(self.shape)]
        blocks += [(match.end() - 1, match[2]) for match in _TYPE.finditer(self.shape) if match[1] == "trait"]
        owners = {}
        for opening, owner in blocks:
            for match in _FUNCTION.finditer(self.shape, opening, self.source.close(opening)):
                owners[match.start(1)] = owner
        for match in _FUNCTION.finditer(self.shape):
            name, owner = match[1], owners.get(match.start(1), "")
            after = self.source.close(match.end() - 1) + 1
            head = re.split(r"[{;]|\bwhere\b", self.code((after, len(self.shape))))[0]
            self.add("function", name, match.start(1), owner, type=owner if "Self" in head else type_name(head))
            if self.shape.startswith("{", opening := after + len(head)):
                self._bodies[name] = opening + 1, self.source.close(opening)
                if name == "default" and owner:
                    self._read_defaults(self._bodies[name], owner)

    def _read_defaults(self, body: Span, owner: str) -> None:
        """Self { port: 80 } in `impl Default`."""
        literal = re.compile(rf"\b(?:Self|{re.escape(owner)}) \{{").search(self.shape, *body)
        for start, end in self.source.arguments(literal.end() - 1) if literal else []:
            if field := re.match(r"(\w++):\s*+", self.code((start, end))):
                self.defaults[owner, field[1]] = self.value((start + field.end(), end))

    def read_types(self) -> None:
        for match in _TYPE.finditer(self.shape):
            keyword, name = match[1], match[2]
            above = self.source.text[max(0, match.start() - _ATTRIBUTES_REACH) : match.start()]
            attributes = re.split(r"[;{}]\s*+\n", above)[-1]
            values, flattened = [], []
            if match[4] and keyword in ("struct", "enum"):
                for span in self.source.arguments(match.end() - 1):
                    spellings, flat = self._member(span, name, attributes, is_a_variant=keyword == "enum")
                    values += spellings
                    flattened += flat
            bases = [type_name(match[3].partition("=")[2].partition("<")[0])] if keyword == "type" else flattened
            body = self.shape[match.end() : self.source.close(match.end() - 1)] if keyword == "enum" else ""
            choices = tuple(values) if body and serde.lists_all_values(attributes, body) else ()
            spelling = "exact" if choices and "ValueEnum" not in attributes else ""
            is_open = "Deref" in self.shape  # a trait or a macro may give a type methods in any file
            self.add(
                "type", name, match.start(2), bases=tuple(bases), choices=choices, is_open=is_open, spelling=spelling
            )

    def _member(self, span: Span, owner: str, of_the_type: str, is_a_variant: bool) -> tuple[list[str], list[str]]:
        """Adds a field or a variant.

        Gives its spellings in a file, and its type if that is flattened into the owner.
        """
        start, end = span
        while self.shape.startswith("#[", start):
            start = self.source.trim(self.source.close(start + 1) + 1, end)[0]
        match = _MEMBER.match(self.code((start, end)))
        if not match:
            return [], []
        attributes = self.source.text[span[0] : start]
        name, declared = match[1], type_name(match[2] or "")
        value = self._default_of(name, owner, serde.default_function(attributes))
        self.add("field", name, start, owner, type=declared, value=value)
        if "flatten" in attributes:
            return [], [declared]
        spellings = serde.spellings(name, attributes, of_the_type, is_a_variant)
        if "Deserialize" in of_the_type and not is_a_variant:
            for key in spellings:
                self.add("key", key, start, owner, type=declared, value=value)
        if re.search(r"\b(?:arg|clap)\(.{0,1000}?\blong\b", attributes, re.DOTALL):
            self.add("flag", "--" + "-".join(words(name)), start, type=declared)
        return spellings, []

    def _default_of(self, name: str, owner: str, function: str) -> Value:
        if function in self._bodies:  # #[serde(default = "default_port")]
            return self.value(self._bodies[function])
        fallbacks = self._fallbacks.get(name, set())
        stated = self.defaults.get((owner, name), UNSET)
        is_the_only_one = len({value[:2] for value in fallbacks}) == 1
        return min(fallbacks) if stated.kind == "unset" and is_the_only_one else stated


def _implemented_for(head: str) -> str:
    """The type that an `impl` is for: Cart in `<T> Default for Cart<T> where T: Clone`."""
    plain = re.sub(r"<[^<>]*+>", "", re.sub(r"<[^<>]*+>", "", head.partition("where")[0]))
    return type_name(plain)
