from checks.rows import each, quiet, reports, rows_of, verify
from checks.test_tool_undefined import LIST, server
from scans import diff_of, set_up

from docsdrift.lists import lacking

THREE = ("find_notes", "add_note", "read_note")
FOUR = server(*THREE, "drop_note")

ROWS = rows_of(
    "tool-undocumented",
    reports("absent from its siblings' list", "full", LIST | FOUR, {}, "README.md:3 drop_note"),
    quiet(
        "on another page",
        "full",
        LIST | FOUR | {"a.md": "`drop_note`"},
        {},
        {"drop_note": "documented on another page"},
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


def test_a_new_tool_is_among_the_added(tmp_path):
    (added,) = lacking.added(diff_of(set_up(tmp_path, "edit", LIST | server(*THREE), FOUR)))
    assert (added.check, added.name, str(added.doc)) == ("tool-undocumented", "drop_note", "README.md:3")
