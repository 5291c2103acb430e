from checks.rows import each, quiet, reports, rows_of, verify

BOAT = {"ferry/boat.py": "".join(f"def {name}():\n    pass\n" for name in ("sail", "moor", "refuel", "paint", "_rust"))}
LIST = {"README.md": "- `sail()`\n- `moor()`\n- `refuel()`\n"}

ROWS = rows_of(
    "member-undocumented",
    reports("absent from its siblings' list", "full", BOAT | LIST, {}, "README.md:3 paint"),
    quiet("on another page", "full", BOAT | LIST | {"a.md": "`paint`"}, {}, {"paint": "documented on another page"}),
    quiet(
        "a selection", "full", BOAT | {"README.md": "Common calls:\n\n" + LIST["README.md"]}, {}, {"paint": "no claim"}
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
