"""The MCP tools of FastMCP and of the Python SDK."""

import re

from ...model.patterns import regex
from ...text.source import Span, matches_beside
from .annotated import PythonReading

# @mcp.tool, or a call: mcp.tool(, add_tool(, Tool( and mcp.mount(
_REGISTRATION = regex(
    r"^[ \t]*+@(?>(?:\w++\.)*)(tool)\b|(\.tool|\badd_tool|\bTool|\.mount|\.import_server)(?=\()", re.M
)
_FUNCTION = regex(r"\bdef (\w++)\(")
_IMPORT = regex(r"\bimport (?:\([^()]*+|.*+)")


def read(file: PythonReading) -> None:
    found = list(matches_beside(("tool", "Tool(", ".mount(", ".import_server("), _REGISTRATION, file.shape))
    if not found:
        return
    # Where the parameters of each function open. None for an imported name.
    functions: dict[str, int | None] = dict.fromkeys(re.findall(r"\w++", " ".join(_IMPORT.findall(file.shape))))
    functions |= {match[1]: match.end() - 1 for match in _FUNCTION.finditer(file.shape)}
    for match in found:
        if match[1]:
            _decorated(file, match.end())
        elif match[2] == "Tool":
            _listed(file, match.end())
        elif match[2] in (".tool", "add_tool"):
            _called(file, match.end(), functions)
        elif "mcp" in file.shape:  # a mounted server's tools get a prefix
            file.add("unread", "*tool", match.end())


def _positional(file: PythonReading, opening: int) -> list[Span]:
    given = file.source.arguments(opening) if file.shape.startswith("(", opening) else []
    return [span for span in given if not re.match(r"\w++\s*+=", file.code(span))]


def _decorated(file: PythonReading, opening: int) -> None:
    """@mcp.tool, @mcp.tool("name") and @mcp.tool(name="name")."""
    if function := _FUNCTION.search(file.shape, opening):
        named = file.keywords(opening).get("name") or next(iter(_positional(file, opening)), None)
        _add(file, file.text(named) if named else function[1], (named or function.span())[0], function.end() - 1)


def _called(file: PythonReading, opening: int, functions: dict[str, int | None]) -> None:
    """mcp.tool(find), mcp.tool("name")(find) and add_tool(find, "name")."""
    given = _positional(file, file.source.close(opening) + 1) + _positional(file, opening)
    spelled = file.code(given[0]) if given else ""
    function = spelled.rpartition(".")[2]
    is_known = function in functions or (function.isidentifier() and spelled.partition(".")[0] in functions)
    named = file.keywords(opening).get("name") or next(iter(given[1:]), None)
    name = file.text(named) if named else function if is_known else ""
    _add(file, name, named[0] if named else opening, functions.get(function))


def _add(file: PythonReading, name: str, offset: int, parameters: int | None) -> None:
    if not name:
        file.add("unread", "*tool", offset)
        return
    file.add("tool", name, offset, is_open=parameters is None)
    if parameters is not None:
        file.parameters(parameters, "argument", name)


def _listed(file: PythonReading, opening: int) -> None:
    """Tool(name="a", inputSchema={...}), which version 2 of the SDK spells input_schema."""
    keywords = file.keywords(opening)
    given = keywords.get("inputSchema") or keywords.get("input_schema")
    if "name" in keywords and given:
        name, schema = file.text(keywords["name"]), file.table_in(given)
        has_arguments = "properties" in file.pairs(schema)
        is_open = not has_arguments or "**" in file.shape[slice(*file.followed(given))]
        file.add("tool" if name else "unread", name or "*tool", keywords["name"][0], is_open=is_open)
        file.read_table(schema if has_arguments else None, "argument", name)
