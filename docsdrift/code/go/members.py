"""Go's types, functions, struct tags, defaults and MCP tools."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...model.facts import UNSET, Value
from ...model.members import Member
from ...text.source import Span, matches_beside
from ..members import MemberReading, is_a_table_of_settings, type_name

_DECLARATION = re.compile(r"(?m)^(type|const|var) (\()?")
# func (c *Cart[T]) Add(
_FUNCTION = re.compile(r"(?m)^func (?:\((?:\w++ )?\*?(\w++)[^()\n]*+\) )?(\w++)(?:\[[^\n(]{0,200}+)?\(")
_TYPE = re.compile(r"(\w++)(?:\[[^\]\n]++\])? *+(=?) *+(?:(struct|interface) ?\{)?")
_VALUE = re.compile(r"(\w++)(?:[ \t]++([\w.]++))?[ \t]*+(=\s*+)?")  # Fast Mode = "fast"
_FIELD = re.compile(r"(\w++(?>(?:, \w++)*))[ \t]++(?=[\w*\[<])")  # Name, Title string
_TAG = re.compile(r'\b(yaml|toml|json|mapstructure|koanf|hcl|ini|default):"([^"]*+)"')
_VIPER = re.compile(r"\b(?:viper|v|k|config|conf|cfg)\.(SetDefault|IsSet|Get(?:String|Bool|Int|Duration)?\w*+)\(")
_LITERAL = re.compile(r"\b([A-Z]\w*+)\{")
_SET = re.compile(r"(?m)^\t\w++\.(\w++) = ")  # conf.Port = 80, outside any `if`
_TOOL = re.compile(r"\b(?:NewTool\(|Tool\{)")
_TOOL_ARGUMENT = re.compile(r"\w++\.With(?:String|Number|Boolean|Array|Object)\(")


def read(text: str) -> tuple[Member, ...]:
    file = _GoMembers(text)
    file.read_functions()
    file.read_declarations()
    file.read_calls()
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
        embedded = []
        for start, end in self.source.split(opening + 1, self.source.close(opening), "\n"):
            code = self.code((start, end)).partition('"')[0]
            if method := re.match(r"(\w++)\(", code):  # of an interface
                self.add("function", method[1], start, name)
            elif field := _FIELD.match(code):
                is_nested = code.startswith("struct", field.end()) and "{" in code and depth < 8
                declared = field[1] if is_nested else type_name(code[field.end() :])
                for one in field[1].split(", "):
                    self._field(one, (start, end), name, declared)
                if is_nested:
                    self._struct(field[1], start + code.index("{"), depth + 1)
            else:
                embedded.append(type_name(code.partition("[")[0]))
                self._field(embedded[-1], (start, end), name, embedded[-1])
        self.add("type", name, opening, bases=tuple(embedded))

    def _field(self, name: str, span: Span, owner: str, declared: str) -> None:
        last_line = self.source.text[slice(*span)].rpartition("\n")[2]
        tags = dict(_TAG.findall(last_line[:1000]))
        stated = Value("text", tags.pop("default"), self.source.line(span[1])) if "default" in tags else UNSET
        value = self.defaults.get((owner, name), stated)
        self.add("field", name, span[0], owner, type=declared, value=value)
        for key in dict.fromkeys(tag.partition(",")[0] for tag in tags.values()):
            if key != "-":
                self.add("key", key, span[0], owner, type=declared, value=value)

    def read_calls(self) -> None:
        for match in matches_beside((".SetDefault(", ".IsSet(", ".Get"), _VIPER, self.shape):
            given = self.source.arguments(match.end() - 1)
            if given:
                default = self.value(given[1] if match[1] == "SetDefault" and len(given) > 1 else None)
                self.add("key", self.source.string(given[0]) or "", match.end(), value=default)
        for match in matches_beside(("Tool",), _TOOL, self.shape):
            if match[0] == "NewTool(":
                self._built_tool(self.source.arguments(match.end() - 1))
            elif "mcp" in self.shape and (name := self.pairs(match.end() - 1).get("Name")):
                self._declared_tool(self.text(name[1]), name[0], match.end() - 1)

    def _built_tool(self, given: list[Span]) -> None:
        """mcp.NewTool("a", mcp.WithString("b")). A helper such as WithPagination() may add arguments."""
        if not given or not (name := self.text(given[0])):
            return
        is_open = any(not re.match(r"mcp\w*+\.", self.code(span)) for span in given[1:])
        self.add("tool", name, given[0][0], is_open=is_open)
        for span in given[1:]:
            if (call := _TOOL_ARGUMENT.match(self.shape, *span)) and (inner := self.source.arguments(call.end() - 1)):
                self.add("argument", self.text(inner[0]), span[0], name)

    def _declared_tool(self, name: str, offset: int, opening: int) -> None:
        """mcp.Tool{Name: "a"}. Its arguments are a map of schemas, or else the tags of some struct."""
        properties = re.compile(r"Properties:\s*+map\[string\][\w.*]++\{")
        listed = properties.search(self.shape, opening, self.source.close(opening))
        self.add("tool", name, offset, is_open=not listed)
        for key, (start, _) in self.pairs(listed.end() - 1 if listed else None).items():
            self.add("argument", key, start, name)
