from checks.rows import each, quiet, reports, rows_of, verify

BOAT = {"ferry/boat.py": "".join(f"def {name}():\n    pass\n" for name in ("sail", "moor", "refuel", "paint", "_rust"))}
EARLIER = {"ferry/boat.py": BOAT["ferry/boat.py"].replace("paint", "_paint")}
LIST = {"README.md": "- `sail()`\n- `moor()`\n- `refuel()`\n"}

ROWS = rows_of(
    "member-undocumented",
    reports("added, and absent from its siblings' list", "edit", EARLIER | LIST, BOAT, "README.md:3 paint"),
    quiet("absent for some time", "full", BOAT | LIST, {}, {"paint": "is_no_new_member"}),
    quiet("on another page", "full", BOAT | LIST | {"a.md": "`paint`"}, {}, {"paint": "documented on another page"}),
    quiet(
        "a selection", "full", BOAT | {"README.md": "Common calls:\n\n" + LIST["README.md"]}, {}, {"paint": "no claim"}
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
