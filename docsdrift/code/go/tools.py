"""The MCP tools of mcp-go and of the Go SDK."""

import re

from ...model.patterns import regex
from ...text.source import Span, matches_beside
from ..members import MemberReading

_TOOL = regex(r"\b(?:NewTool\(|Tool\{)")
_SCHEMA_FROM_A_CALL = regex(r"InputSchema:\s*+[\w.]++\(")
_TOOL_ARGUMENT = regex(r"\w++\.With(?:String|Number|Boolean|Array|Object)\(")


def read(file: MemberReading) -> None:
    for match in matches_beside(("Tool",), _TOOL, file.shape):
        if match[0] == "NewTool(":
            _built_tool(file, file.source.arguments(match.end() - 1))
        elif "mcp" in file.shape and (name := file.pairs(match.end() - 1).get("Name")):
            _declared_tool(file, file.text(name[1]), name[0], match.end() - 1)


def _built_tool(file: MemberReading, given: list[Span]) -> None:
    """mcp.NewTool("a", mcp.WithString("b")). A helper such as WithPagination() may add arguments."""
    if not given or not (name := file.text(given[0])):
        return
    is_open = any(not re.match(r"mcp\w*+\.", file.code(span)) for span in given[1:])
    file.add("tool", name, given[0][0], is_open=is_open)
    for span in given[1:]:
        if (call := _TOOL_ARGUMENT.match(file.shape, *span)) and (inner := file.source.arguments(call.end() - 1)):
            file.add("argument", file.text(inner[0]), span[0], name)


def _declared_tool(file: MemberReading, name: str, offset: int, opening: int) -> None:
    """mcp.Tool{Name: "a"}. Its arguments are a map of schemas, or else the tags of some struct."""
    properties = re.compile(r"Properties:\s*+map\[string\][\w.*]++\{")
    listed = properties.search(file.shape, opening, file.source.close(opening))
    # A helper may add arguments: `InputSchema: withPaging(&Schema{...})`.
    is_wrapped = listed and _SCHEMA_FROM_A_CALL.search(file.shape, opening, listed.start())
    file.add("tool", name, offset, is_open=not listed or bool(is_wrapped))
    for key, (start, _) in file.pairs(listed.end() - 1 if listed else None).items():
        file.add("argument", key, start, name)
