"""zod's schemas, and the MCP tools that take their arguments from one."""

import re

from ...model.patterns import regex
from ...text.source import Span
from ..members import MemberReading

_TOOL_CALL = regex(r"\.(?:registerTool|tool|addTool)\(")
# What may stand around a table and add no key to it: zodToJsonSchema(z.object({...}).strict())
_BEFORE = regex(r"(?:\w*[jJ](?:son|SON)Schema\(\s*+)?(?:\w++\s*+\.(?:\w*[oO]bject|freeze)\(\s*+)?")
_ADDS_KEYS = regex(r"\.(?:extend|safeExtend|merge|and|or|catchall|passthrough)\(")


def is_whole(file: MemberReading, schema: Span | None) -> bool:
    """Whether a schema spells out all its keys. `Paging.extend({...})` and `{...paging, phrase}` do not."""
    opening = file.table_in(schema)
    if schema is None or opening is None:
        return False
    start, end = file.followed(schema)
    closing = file.source.close(opening)
    if not _BEFORE.fullmatch(file.shape, start, opening) or _ADDS_KEYS.search(file.shape, closing, end):
        return False
    return "..." not in file.shape[opening:closing] and file.pairs(opening).keys().isdisjoint(("allOf", "$ref"))


def read_tools(file: MemberReading) -> None:
    """.tool("a", "text", { shape }, handler), .registerTool("a", { inputSchema }, handler), and listed tools."""
    for match in _TOOL_CALL.finditer(file.shape):
        given = file.source.arguments(match.end() - 1)
        if len(given) > 1:
            table = next((span for span in given[1:-1] if file.table_in(span) is not None), None)
            schema = file.pairs(file.table_in(table)).get("inputSchema")
            _tool(file, given[0], schema[1] if schema else table if match[0] == ".tool(" else None)
    if "inputSchema" in file.shape or "addTool(" in file.shape:
        for match in re.finditer(r"\{(?=\s*+name:)", file.shape):  # { name: "a", inputSchema: {...} }
            pairs = file.pairs(match.start())
            if "name" in pairs and (schema := pairs.get("inputSchema") or pairs.get("parameters")):
                _tool(file, pairs["name"][1], schema[1])


def _tool(file: MemberReading, named: Span, schema: Span | None) -> None:
    if name := file.text(named):
        file.add("tool", name, named[0], is_open=not is_whole(file, schema))
        file.read_table(file.table_in(schema), "argument", name)
    else:
        file.add("unread", "*tool", named[0])
