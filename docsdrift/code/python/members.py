"""Python's classes, functions, parameters, settings and MCP tools. Read by pattern, so half-written files do too."""

import re
from typing import NamedTuple

from ...model.budget import check_time
from ...model.facts import DYNAMIC, Value
from ...model.members import Member, Role
from ...text.source import Span, matches_beside
from ..members import MemberReading, is_a_table_of_settings, is_a_union, type_name

_STATEMENT = re.compile(
    r"""(?mx) ^ (?P<indent>[ \t]*+)
        (?: (?:async\ )? (?P<keyword>def|class) \ (?P<defined>\w++) (?:\[[^\]\n]*+\])?
          | @ (?P<decorator>[\w.]++)
          | from \ [\w.]++ \ import \ (?P<imported>)
          | (?P<self>self\.)? (?P<assigned>\w++) [ \t]*+ (?=:[^\n]|=(?!=)) )"""
)
_ENUM_MEMBER = re.compile(r"""(?m)^[ \t]++[A-Za-z]\w*+ = (?:["']([^"'\n]++)["'])?""")  # FAST = "fast"
_PARAMETER = re.compile(r"(\*{0,2})(\w++)")
_IMPORTED = re.compile(r"(\w++)(?!\s++as\b)")  # of `a as b`, only b
_READ = re.compile(r"\b(?i:(kwargs|opts|options)|conf|config|cfg|settings)\.(?:get|pop|setdefault)\(")  # config.get(
_OPTION_CALL = re.compile(r"\b(?:add_argument|option|Option)\(")
_TOOL_CALL = re.compile(r"\b(?:Tool|add_tool)\(")
_KEYWORDS = frozenset({"else", "try", "finally", "except", "lambda"})
_PLAIN_BASES = frozenset({"object", "Generic", "ABC", "Protocol", "NamedTuple", "TypedDict", "Enum", "str", "int"})
_MODELS = ("BaseModel", "Settings", "Config", "TypedDict", "Struct")


class Block(NamedTuple):
    """A class or function that is open at the line being read."""

    indent: int
    keyword: str
    name: str
    holds_settings: bool = False


def read(text: str) -> tuple[Member, ...]:
    file = _PythonMembers(text)
    file.read_statements()
    file.read_calls()
    return file.members()


def _enum_values(body: str) -> list[str]:
    """No values unless all are spelled out: `SLOW = auto()` has one too."""
    above_the_methods = re.split(r"\bdef ", body)[0]
    values = _ENUM_MEMBER.findall(above_the_methods)
    return values if all(values) else []


class _PythonMembers(MemberReading):
    def __init__(self, text: str) -> None:
        super().__init__(text, "python")
        for match in re.finditer(r"(?m)^(\w++)[ \t]*+(?::[^=\n]++)?=(?!=)", self.shape):
            self.constants[match[1]] = match.end(), self.statement_end(match.end())

    def read_statements(self) -> None:
        blocks: list[Block] = []
        decorators: list[re.Match[str]] = []
        position = 0
        while match := _STATEMENT.search(self.shape, position):
            position = self.statement_end(match.end())
            while blocks and blocks[-1].indent >= len(match["indent"]):
                blocks.pop()
            if match["decorator"]:
                decorators.append(match)
                continue
            if match["keyword"] == "class":
                blocks.append(self._class(match, position, blocks, decorators))
            elif match["keyword"]:
                self._function(match, position, blocks, decorators)
                blocks.append(Block(len(match["indent"]), "def", match["defined"]))
            elif match["assigned"] and match["assigned"] not in _KEYWORDS:
                self._assignment(match, position, blocks)
            elif not blocks:
                for name in _IMPORTED.finditer(self.shape, match.end(), position):
                    self.add("import", name[1], name.start())
            decorators = []

    def _class(self, match: re.Match[str], end: int, blocks: list[Block], decorators: list[re.Match[str]]) -> Block:
        name = match["defined"]
        listed = self.source.arguments(match.end()) if self.shape.startswith("(", match.end()) else []
        bases = [type_name(self.code(span).partition("[")[0]) for span in listed if "=" not in self.code(span)]
        body = self._body(end, len(match["indent"]))
        is_an_enum = any(base.endswith("Enum") for base in bases)
        values = _enum_values(body) if is_an_enum else []
        if not any(block.keyword == "def" for block in blocks):
            own_bases = tuple(base for base in bases if base not in _PLAIN_BASES)
            is_open = "__getattr" in body or "setattr(self" in body
            self.add("type", name, match.end(), bases=own_bases, is_open=is_open, choices=tuple(values))
        is_a_model = any(base.endswith(_MODELS) for base in bases)
        holds_settings = is_a_model or (bool(decorators) and is_a_table_of_settings(name))
        return Block(len(match["indent"]), "class", name, holds_settings)

    def _body(self, start: int, indent: int) -> str:
        after = re.compile(rf"\n[ \t]{{0,{indent}}}[\w@]").search(self.shape, start)
        return self.source.text[start : after.start() if after else None]

    def _function(self, match: re.Match[str], end: int, blocks: list[Block], decorators: list[re.Match[str]]) -> None:
        name, opening = match["defined"], match.end()
        if not self.shape.startswith("(", opening):
            return
        takes_any = any(self.code(span).startswith("**") for span in self.source.arguments(opening))
        for decorator in decorators:
            if decorator["decorator"].rpartition(".")[2] == "tool":
                self._tool(name, opening, decorator)
        if any(block.keyword == "def" for block in blocks):
            return
        owner = blocks[-1].name if blocks else ""
        returns = type_name(self.code((self.source.close(opening) + 1, end)).partition(":")[0])
        self.add("function", name, opening, owner, type=returns, is_open=takes_any)
        self._parameters(opening, "parameter", owner if name == "__init__" else name)

    def _tool(self, function: str, opening: int, decorator: re.Match[str]) -> None:
        """@mcp.tool, @mcp.tool("name") and @mcp.tool(name="name")."""
        is_called = self.shape.startswith("(", decorator.end())
        given = self.source.arguments(decorator.end()) if is_called else []
        named = self.keywords(decorator.end()).get("name") if is_called else None
        if given and "=" not in self.code(given[0]):
            named = given[0]
        name = self.text(named) if named else function
        self.add("tool", name, named[0] if named else opening)
        self._parameters(opening, "argument", name)

    def _parameters(self, opening: int, role: Role, owner: str) -> None:
        for span in self.source.arguments(opening):
            match = _PARAMETER.match(self.shape, *span)
            if match and not match[1] and match[2] not in ("self", "cls"):
                self._typed(role, match[2], (match.end(), span[1]), owner)

    def _assignment(self, match: re.Match[str], end: int, blocks: list[Block]) -> None:
        name, rest = match["assigned"], (match.end(), end)
        classes = [block for block in blocks if block.keyword == "class"]
        if match["self"] and classes:
            self.add("field", name, rest[0], classes[-1].name)
        elif not blocks:
            self._module_constant(name, rest)
        elif blocks[-1].keyword == "class":
            self._typed("field", name, rest, blocks[-1].name)
            if blocks[-1].holds_settings and self.shape[rest[0]] == ":":
                for key in self._aliases(rest) or [name]:
                    self._typed("key", key, rest, blocks[-1].name)
        if is_a_table_of_settings(name) and not any(block.keyword == "def" for block in blocks):
            self.read_table(self.table_in(self._sides(rest)[1]), "key", "")

    def _module_constant(self, name: str, rest: Span) -> None:
        value = self._sides(rest)[1]
        if value and re.fullmatch(r"_?[A-Z][^\Wa-z]*+[a-z]\w*+", self.code(value)):  # OldName = NewName
            self.add("type", name, rest[0], bases=(self.code(value),))
        else:
            self.add("constant", name, rest[0], choices=self._literal_choices(value))

    def _sides(self, rest: Span) -> tuple[Span | None, Span | None]:
        """The annotation and the value in `: int = 5`."""
        start, end = self.source.trim(*rest)
        if self.shape.startswith("=", start, end):
            return None, self.source.trim(start + 1, end)
        parts = self.source.split(start + 1, end, "=") if start < end else []
        return parts[0] if parts else None, (parts[1][0], end) if len(parts) > 1 else None

    def _typed(self, role: Role, name: str, rest: Span, owner: str) -> None:
        annotation, value = self._sides(rest)
        declared = type_name(self.source.text[slice(*annotation)]) if annotation else ""
        choices = self._literal_choices(annotation)
        self.add(role, name, rest[0], owner, type=declared, value=self._default(value), choices=choices)

    def _field_call(self, value: Span | None) -> int | None:
        call = re.match(r"(?:\w++\.)?(?:[Ff]ield|ib|attrib)\(", self.code(value)) if value else None
        return value[0] + call.end() - 1 if call and value else None

    def _default(self, value: Span | None) -> Value:
        """Also that of Field(5) and field(default=5)."""
        opening = self._field_call(value)
        if opening is None:
            return self.value(value)
        given = self.source.arguments(opening)
        first = given[0] if given and "=" not in self.code(given[0]) else None
        default = self.keywords(opening).get("default", first)
        return self.value(default) if default else DYNAMIC

    def _aliases(self, rest: Span) -> list[str]:
        """alias="maxRows", or validation_alias=AliasChoices("a", "b")."""
        opening = self._field_call(self._sides(rest)[1])
        spans = [span for key, span in self.keywords(opening).items() if key.endswith("alias")] if opening else []
        return [
            name for span in spans for name in re.findall(r"""["']([\w.-]++)["']""", self.source.text[slice(*span)])
        ]

    def _literal_choices(self, annotation: Span | None) -> tuple[str, ...]:
        """Literal["a", "b"], unless another type is allowed beside it."""
        code = self.code(annotation) if annotation else ""
        if not annotation or code.count("Literal[") != 1 or re.search(r"\b(?:str|int|Any)\b", code):
            return ()
        if is_a_union(code):
            return ()
        start = annotation[0] + code.index("Literal[")
        return self.choices((start, self.source.close(start + len("Literal")) + 1))

    def read_calls(self) -> None:
        for match in matches_beside((".get(", ".pop(", ".setdefault("), _READ, self.shape):
            check_time()
            given = self.source.arguments(match.end() - 1)
            if given:
                default = self.value(given[1] if len(given) == 2 else None)
                self.add("option" if match[1] else "key", self.text(given[0]), match.end(), value=default)
        for match in matches_beside(("add_argument(", "ption("), _OPTION_CALL, self.shape):
            self._flag(match.end() - 1)
        for match in matches_beside(("ool(",), _TOOL_CALL, self.shape):
            self._listed_tool(match.end() - 1)

    def _flag(self, opening: int) -> None:
        """choices=[...] for argparse, type=Choice([...]) for click."""
        keywords = self.keywords(opening)
        is_a_choice = "type" in keywords and "Choice(" in self.code(keywords["type"])
        listed = keywords["type"] if is_a_choice else keywords.get("choices")
        for span in self.source.arguments(opening):
            if (name := self.source.string(span) or "").startswith("--"):
                self.add("flag", name, span[0], choices=self.choices(listed))

    def _listed_tool(self, opening: int) -> None:
        """Tool(name="a", inputSchema={...}) and add_tool(function, name="a")."""
        keywords = self.keywords(opening)
        is_added = self.shape.endswith("add_tool", 0, opening)
        if "name" in keywords and (is_added or "inputSchema" in keywords):
            name, schema = self.text(keywords["name"]), self.table_in(keywords.get("inputSchema"))
            has_arguments = "properties" in self.pairs(schema)
            self.add("tool", name, keywords["name"][0], is_open=not has_arguments)
            self.read_table(schema if has_arguments else None, "argument", name)
        elif is_added and (given := self.source.arguments(opening)) and self.code(given[0]).isidentifier():
            self.add("tool", self.code(given[0]), opening, is_open=True)
