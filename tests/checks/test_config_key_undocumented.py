from checks.rows import each, quiet, reports, rows_of, verify
from checks.test_config_key_undefined import MODEL, SAMPLE, model
from scans import diff_of, set_up

from docsdrift.lists import lacking

GROWN = MODEL + "    max_bytes: int\n"
DOC = {"README.md": SAMPLE}

ROWS = rows_of(
    "config-key-undocumented",
    reports("absent from its siblings' sample", "full", DOC | model(GROWN), {}, "README.md:5 max_bytes"),
    quiet("a reply's", "full", DOC | {"api.py": GROWN.replace("Settings", "Reply")}, {}, {"max_bytes": "no claim"}),
    quiet(
        "on another page",
        "full",
        DOC | model(GROWN) | {"a.md": "`max_bytes`"},
        {},
        {"max_bytes": "documented on another page"},
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


def test_a_new_key_is_among_the_added(tmp_path):
    (added,) = lacking.added(diff_of(set_up(tmp_path, "edit", DOC | model(MODEL), model(GROWN))))
    assert (added.check, added.name, str(added.doc)) == ("config-key-undocumented", "max_bytes", "README.md:5")
