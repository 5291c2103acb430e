from scans import diff_of, set_up, table

from docsdrift.changes.surface import surface

CODE = """\
class Settings(BaseModel):
    max_notes: int = 5
    mode: Literal["fast", "safe"]


class Cart:
    def add_item(self, count):
        pass

    def _tidy(self):
        pass


@mcp.tool(name="find_notes")
def _find(phrase):
    pass
"""


@table(
    "old, new, expected",
    ("a method", "add_item", "put", ["symbol Cart.add_item removed README.md:1", "symbol Cart.put added"]),
    ("a parameter", ", count", "", ["symbol add_item(count=) removed"]),
    ("a private method", "_tidy", "_clean", []),
    ("a default", "= 5", "= 6", ["default Settings.max_notes 5 -> 6"]),
    ("a key", "    max_notes: int = 5\n", "", ["key Settings.max_notes removed"]),
    ("a value", ', "safe"', "", ["value Settings.mode no longer takes safe"]),
    ("a tool, without its arguments", "find_notes", "find", ["tool find_notes removed", "tool find added"]),
)
def test_the_surface_lists(tmp_path, old, new, expected):
    before = {"shop.py": CODE, "README.md": "Call `add_item`.\n"}
    changes = surface(diff_of(set_up(tmp_path, "edit", before, {"shop.py": CODE.replace(old, new)})))
    assert [" ".join((one.kind, one.name, one.change, *map(str, one.mentioned_at))) for one in changes] == expected


@table("mark, expected", ("public", "pub ", ["Deck.Lower"]), ("private", "", []))
def test_a_rust_variant_is_as_public_as_its_enum(tmp_path, mark, expected):
    code = f"{mark}enum Deck {{\n    Upper,\n    Lower,\n}}\n"
    diff = diff_of(set_up(tmp_path, "edit", {"src/lib.rs": code}, {"src/lib.rs": code.replace("    Lower,\n", "")}))
    assert [one.name for one in surface(diff) if one.kind == "symbol"] == expected
