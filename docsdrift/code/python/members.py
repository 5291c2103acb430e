"""Python's classes, functions, parameters and tables of settings. Read by pattern, so half-written files do too."""

import re
from typing import NamedTuple

from ...model.budget import check_time
from ...model.members import Member
from ...model.patterns import regex
from ...model.sizes import is_read_in_part
from ...text.source import Span, matches_beside
from ..members import is_a_table_of_settings, type_name
from . import models, tools
from .annotated import PythonReading

_STATEMENT = regex(
    r"""(?mx) ^ (?P<indent>[ \t]*+)
        (?: (?:async\ )? (?P<keyword>def|class) \ (?P<defined>\w++) (?:\[[^\]\n]*+\])?
          | from \ [\w.]++ \ import \ (?P<imported>)
          | (?P<self>self\.)? (?P<assigned>\w++) [ \t]*+ (?=:[^\n]|=(?!=)) )"""
)
_ENUM_MEMBER = regex(r"""(?m)^[ \t]++[A-Za-z]\w*+ = (?:["']([^"'\n]++)["'])?""")  # FAST = "fast"
_IMPORTED = regex(r"(\w++)(?!\s++as\b)")  # of `a as b`, only b
_READ = regex(r"\b(?i:(kwargs|opts|options)|conf|config|cfg|settings)\.(?:get|pop|setdefault)\(")  # config.get(
_OPTION_CALL = regex(r"\b(?:add_argument|option|Option)\(")
_KEYWORDS = frozenset({"else", "try", "finally", "except", "lambda"})
_PLAIN_BASES = frozenset({"object", "Generic", "ABC", "Protocol", "NamedTuple", "TypedDict", "Enum", "str", "int"})


class Block(NamedTuple):
    """A class or function that is open at the line being read."""

    indent: int
    keyword: str
    name: str


def read(text: str) -> tuple[Member, ...]:
    if is_read_in_part(text):
        return ()
    file = _PythonMembers(text)
    file.read_statements()
    file.read_calls()
    models.read(file)
    tools.read(file)
    return file.members()


def _enum_values(body: str) -> list[str]:
    """The values of an enum's body. Empty unless all are spelled out: `SLOW = auto()` has one too."""
    above_the_methods = re.split(r"\bdef ", body)[0]
    values = _ENUM_MEMBER.findall(above_the_methods)
    return values if all(values) else []


class _PythonMembers(PythonReading):
    def read_statements(self) -> None:
        blocks: list[Block] = []
        position = 0
        while match := _STATEMENT.search(self.shape, position):
            position = self.statement_end(match.end())
            while blocks and blocks[-1].indent >= len(match["indent"]):
                blocks.pop()
            if match["keyword"] == "class":
                blocks.append(self._class(match, position, blocks))
            elif match["keyword"]:
                self._function(match, position, blocks)
                blocks.append(Block(len(match["indent"]), "def", match["defined"]))
            elif match["assigned"] and match["assigned"] not in _KEYWORDS:
                self._assignment(match, position, blocks)
            elif not blocks:
                for name in _IMPORTED.finditer(self.shape, match.end(), position):
                    self.add("import", name[1], name.start())

    def _class(self, match: re.Match[str], end: int, blocks: list[Block]) -> Block:
        name = match["defined"]
        listed = self.source.arguments(match.end()) if self.shape.startswith("(", match.end()) else []
        bases = [type_name(self.code(span).partition("[")[0]) for span in listed if "=" not in self.code(span)]
        body = self.body(end, len(match["indent"]))
        is_an_enum = any(base.endswith("Enum") for base in bases)
        values = _enum_values(body) if is_an_enum else []
        if not any(block.keyword == "def" for block in blocks):
            own_bases = tuple(base for base in bases if base not in _PLAIN_BASES)
            is_open = "__getattr" in body or "setattr(self" in body
            self.add("type", name, match.end(), bases=own_bases, is_open=is_open, choices=tuple(values))
        return Block(len(match["indent"]), "class", name)

    def _function(self, match: re.Match[str], end: int, blocks: list[Block]) -> None:
        name, opening = match["defined"], match.end()
        if not self.shape.startswith("(", opening):
            return
        takes_any = any(self.code(span).startswith("**") for span in self.source.arguments(opening))
        if any(block.keyword == "def" for block in blocks):
            return
        owner = blocks[-1].name if blocks else ""
        returns = type_name(self.code((self.source.close(opening) + 1, end)).partition(":")[0])
        self.add("function", name, opening, owner, type=returns, is_open=takes_any)
        self.parameters(opening, "parameter", owner if name == "__init__" else name)

    def _assignment(self, match: re.Match[str], end: int, blocks: list[Block]) -> None:
        name, rest = match["assigned"], (match.end(), end)
        classes = [block for block in blocks if block.keyword == "class"]
        if match["self"] and classes:
            self.add("field", name, rest[0], classes[-1].name)
        elif not blocks:
            self._module_constant(name, rest)
        elif blocks[-1].keyword == "class":
            self.typed("field", name, rest, blocks[-1].name)
        if is_a_table_of_settings(name) and not any(block.keyword == "def" for block in blocks):
            self.read_table(self.table_in(self.sides(rest)[1]), "key", "")

    def _module_constant(self, name: str, rest: Span) -> None:
        value = self.sides(rest)[1]
        if value and re.fullmatch(r"_?[A-Z][^\Wa-z]*+[a-z]\w*+", self.code(value)):  # OldName = NewName
            self.add("type", name, rest[0], bases=(self.code(value),))
        else:
            self.add("constant", name, rest[0], choices=self.literal_choices(value))

    def read_calls(self) -> None:
        for match in matches_beside((".get(", ".pop(", ".setdefault("), _READ, self.shape):
            check_time()
            given = self.source.arguments(match.end() - 1)
            if given:
                default = self.value(given[1] if len(given) == 2 else None)
                self.add("option" if match[1] else "key", self.text(given[0]), match.end(), value=default)
        for match in matches_beside(("add_argument(", "ption("), _OPTION_CALL, self.shape):
            self._flag(match.end() - 1)

    def _flag(self, opening: int) -> None:
        """choices=[...] for argparse, type=Choice([...]) for click."""
        keywords = self.keywords(opening)
        is_a_choice = "type" in keywords and "Choice(" in self.code(keywords["type"])
        listed = keywords["type"] if is_a_choice else keywords.get("choices")
        for span in self.source.arguments(opening):
            if (name := self.source.string(span) or "").startswith("--"):
                self.add("flag", name, span[0], choices=self.choices(listed))
