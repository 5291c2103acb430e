from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced, two_packages


def server(*names, more="", path="server.py"):
    return {path: "".join(f"@mcp.tool\ndef {name}(phrase: str):\n    pass\n" for name in names) + more}


def in_go(argument):
    return {"a.go": f'package a\n\nvar t = mcp.NewTool("find_notes", mcp.WithString("{argument}"))\n'}


def listed(schema):
    return {"a.ts": f'const tools = [{{ name: "find_notes", inputSchema: {schema} }}]\n'}


LIST = {"README.md": "- `find_notes`: a\n- `add_note`: b\n- `read_note`: c\n"}
CALL = {"README.md": fenced('{"name": "find_notes",', '"arguments": {"limit": 5}}', language="json")}
LIMIT = listed('{ type: "object", properties: { limit: { type: "number" } } }')


def go_schema(around):
    schema = '&js.Schema{Properties: map[string]*js.Schema{"first_day": {}, "last_day": {}}}'
    return {"a.go": f'package a\n\nvar t = mcp.Tool{{Name: "find_notes", InputSchema: {around % schema}}}\n'}


ARGUMENTS = {"README.md": "## find_notes\n\n- `first_day`: from\n- `last_day`: to\n- `page_size`: how many\n"}

ROWS = rows_of(
    "tool-undefined",
    reports(
        "a bare decorator",
        "edit",
        LIST | server("find_notes", "add_note", "read_note"),
        server("find_notes", "add_note"),
        "README.md:3 read_note",
    ),
    reports("a Go schema lacks it", "full", ARGUMENTS | go_schema("%s"), {}, "README.md:5 find_notes(page_size=)"),
    quiet(
        "a helper adds to a Go schema",
        "full",
        ARGUMENTS | go_schema("withPaging(%s)"),
        {},
        {"page_size": "arguments are not all known"},
    ),
    reports("in a full scan", "full", LIST | server("find_notes", "add_note"), {}, "README.md:3 read_note"),
    reports(
        "mounted under a prefix",
        "edit",
        {"README.md": "Call `notes_add_note`."} | server("add_note"),
        server("put_note"),
        "README.md:1 notes_add_note",
    ),
    reports("Go, in a request", "edit", CALL | in_go("limit"), in_go("most"), "README.md:3 find_notes(limit=)"),
    reports(
        "a listed tool's JSON Schema",
        "edit",
        CALL | LIMIT,
        listed('{ type: "object", properties: {} }'),
        "README.md:3 find_notes(limit=)",
    ),
    quiet(
        "tools are now registered in a loop",
        "edit",
        {"README.md": "Call `fire_kiln`.", "kiln.py": "@mcp.tool()\ndef fire_kiln():\n    pass\n"},
        {"kiln.py": "for one in load():\n    mcp.tool()(one)\n"},
        {"fire_kiln": "has_unread_tools"},
    ),
    quiet("a built schema", "edit", CALL | LIMIT, listed("schemaOf(Note)"), {"limit": "arguments are not all known"}),
    quiet(
        "an argument of something else",
        "edit",
        {"README.md": "- `pager`: takes `limit`"} | in_go("limit"),
        in_go("most"),
        {"limit": "already false, not ours"},
    ),
    quiet(
        "an ordinary word",
        "edit",
        {"README.md": "Then `search` it."} | server("search"),
        server("find"),
        {"search": "is_an_ordinary_word"},
    ),
    quiet(
        "registered in a loop",
        "edit",
        {"README.md": "Call `add_note`."} | server("add_note"),
        server(more="register(notes.add_note)\n"),
        {"add_note": "was_written_anew"},
    ),
    quiet(
        "the project's own decorator",
        "edit",
        {"README.md": "Call `add_note`."} | server("add_note"),
        server(more="@guarded\ndef add_note(phrase: str):\n    pass\n"),
        {"add_note": "has_another_decorator"},
    ),
    quiet(
        "a table still has it",
        "edit",
        {"README.md": "Call `add_note`.", "b.py": 'old = ["add_note"]\n'} | server("add_note"),
        server("put_note"),
        {"add_note": "tool_is_still_spelled"},
    ),
    quiet(
        "a page of another package",
        "edit",
        two_packages("Call `add_note`.", server("add_note", path="one/s.py")),
        server("put_note", path="one/s.py"),
        {"add_note": "is_about_another_package"},
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
