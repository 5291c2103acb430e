"""The families that are read from one file, from several, and from a change."""

from repos import make_repo, write
from scans import diff_of, table

from docsdrift.project.cache import Cache
from docsdrift.project.families import changed_families, families_of, families_with, family_of_folder
from docsdrift.project.files import File


def read(path, text):
    """The names that are owed an entry, by each family's noun and owner."""
    file = File(path, text.encode(), "code", Cache())
    found = {f"{one.noun} {one.owner}".strip(): " ".join(m.name for m in one.owed) for one in families_of(file)}
    assert not file.failure
    return found


def changes(tmp_path, before, after):
    root = make_repo(tmp_path, before)
    write(root, after)
    return {
        change.new.identity: (len(change.old.owed), [member.name for member in change.gained])
        for change in changed_families(diff_of(root))
    }


def command(name):
    return f'package cmd\nimport "github.com/spf13/cobra"\nvar {name}Cmd = &cobra.Command{{Use: "{name}"}}\n' + (
        f"func init() {{ rootCmd.AddCommand({name}Cmd) }}\n"
    )


ARGPARSE = """import argparse
p = argparse.ArgumentParser()
p.add_argument("--deck", choices=["upper", "lower"])
p.add_argument("--trace", help=argparse.SUPPRESS)
"""
SWITCH = """package a
func run(kind string) {
	switch kind {
	case "ls", "list":
		switch inner {
		case "x":
		}
	case "add":
	case "drop":
	}
}
"""


@table(
    "path, text, family, names",
    ("flags, without the hidden one", "a.py", ARGPARSE, "flag", "--deck"),
    ("choices", "a.py", ARGPARSE, "value --deck", "upper lower"),
    (
        "variables",
        "a.py",
        'import os\nos.getenv("A_X"), os.getenv("A_Y"), os.getenv("B_Z")\n',
        "variable A_",
        "A_X A_Y",
    ),
    ("public methods", "a.py", "class A:\n  def go(self): ...\n  def _no(self): ...\n", "method A", "go"),
    ("the classes of a base", "a.py", "class A(Plug): ...\nclass B(Plug): ...\nclass C: ...\n", "class Plug", "A B"),
    ("enum constants", "A.java", "public enum Deck { UPPER, LOWER }\n", "field Deck", "UPPER LOWER"),
    ("not those of a package", "A.java", "public class A {\n public void go() {}\n void no() {}\n}", "method A", "go"),
    ("those of an interface", "A.java", "public interface A {\n void go();\n}", "method A", "go"),
    ("inputs", "action.yml", "inputs:\n  a-b:\n    default: 1\n  c:\n    default: 2\n", "input inputs", "a-b c"),
    ("Terraform variables", "a.tf", 'variable "a" {\n}\nvariable "b" {\n}\n', "variable variable", "a b"),
    ("scripts", "package.json", '{"scripts": {"lint": "x", "test": "y"}}', "script", "lint test"),
    ("a tuple", "a.py", 'DECKS: tuple[str, ...] = ("upper", "lower")\n', "value DECKS", "upper lower"),
    ("a slice", "a.rs", 'pub const DECKS: &[&str] = &["upper", "lower"];\n', "value DECKS", "upper lower"),
    ("a call that makes a list", "a.kt", 'val decks = listOf("upper", "lower")\n', "value decks", "upper lower"),
    ("a map", "a.go", 'package a\nvar m = map[string]any{\n"a": f,\n"b": g,\n}\n', "key m", "a b"),
    ("a table", "a.lua", "local m = { up = 1, down = 2 }\n", "key m", "up down"),
    ("objects", "a.ts", 'const C = [{label: "A B", id: "ab"}, {label: "C", id: "cd"}];\n', "entry C", "ab cd"),
    ("a switch around another", "a.go", SWITCH, "case kind", "ls add drop"),
    (
        "a match",
        "a.rs",
        'fn f() {\n match s {\n  "a" | "b" => 1,\n  "c" => 2,\n  "d" => 3,\n }\n}\n',
        "case s",
        "a c d",
    ),
    ("a decorator", "a.py", '@rule("tab")\n@other\ndef a(): ...\n@rule\ndef b(): ...\n', "entry @rule", "tab b"),
)
def test_a_family_is_read(path, text, family, names):
    assert read(path, text)[family] == names


@table(
    "body",
    ("arguments", 'args = ["git", "log", "--oneline", "main", "HEAD"]'),
    ("a record", 'return {"name": name, "age": user.age, "city": city, "zip": 5}'),
    ("pairs", 'sent = [("Date", a), ("Host", b), ("Accept", c), ("Via", d)]'),
    ("a respelled record", 'return {"aB": x.a_b, "cD": x.c_d, "eF": x.e_f, "gH": x.g_h}'),
    ("a call", 'text = join("a", "b", "c", "d")'),
)
def test_a_local_is_no_family(body):
    assert read("a.py", f"def run():\n    {body}\n") == {"function": "run"}


def test_a_local_that_is_plainly_a_registry_is_known_by_its_function():
    body = '{"json": JsonWriter, "csv": CsvWriter, "xml": XmlWriter, "ini": IniWriter}'
    assert read("a.py", f"def writers():\n    return {body}\n")["key writers"] == "json csv xml ini"


def test_a_local_table_of_functions_is_a_family():
    text = 'package a\nfunc New() {\n\tall := template.FuncMap{"a": a, "b": b, "c": c, "d": d}\n}\n'
    assert read("a.go", text)["key all"] == "a b c d"


def test_the_fields_that_a_value_fills_in_are_no_family():
    assert "key sailCmd" not in read("a.go", 'package a\nvar sailCmd = &cobra.Command{Use: "sail", Short: "Go"}\n')


@table(
    "path, text",
    ("Go", "a.go", "package a\nfunc Open() {}\nfunc helper(size int) {}\ntype inner struct {\n\tn int\n}\n"),
    ("TypeScript", "a.ts", "export function Open() {}\nfunction helper(size) {}\nconst limit = 5;\n"),
    ("a comment", "a.go", "package a\n// Deprecated: use Open.\nfunc Old() {}\nfunc Open() {}\n"),
    ("a doc tag", "a.ts", "/** @internal */\nexport function Old() {}\nexport function Open() {}\n"),
    ("an attribute", "a.rs", "#[doc(hidden)]\npub fn old() {}\npub fn Open() {}\n"),
    ("a decorator", "a.py", '@deprecated("use Open")\ndef old(): ...\ndef Open(): ...\n'),
    ("Rust", "a.rs", "pub fn Open() {}\nfn helper(size: u8) {}\nstruct Inner {\n    n: u8,\n}\n"),
)
def test_what_is_private_or_deprecated_is_owed_no_entry(path, text):
    assert {names for family, names in read(path, text).items() if names and "@" not in family} == {"Open"}


def test_a_family_is_gathered_from_the_files_of_its_folder(tmp_path):
    before = {"go.mod": "module a\n", "cmd/sail.go": command("sail"), "cmd/moor.go": command("moor")}
    found = changes(tmp_path, before, {"cmd/paint.go": command("paint")})
    assert [change for (noun, _, _), change in found.items() if noun == "subcommand"] == [(2, ["paint"])]
    assert found["file", "cmd", "cmd"] == (2, ["paint.go"])


def test_a_member_that_only_moves_changes_no_family(tmp_path):
    reads = 'import os\nos.getenv("APP_PORT")\n'
    assert changes(tmp_path, {"a.py": reads, "b.py": "\n"}, {"a.py": "\n", "b.py": reads}) == {}


def test_private_names_and_locals_change_no_family(tmp_path):
    after = "def run():\n    steps = ['a', 'b']\n\ndef _help(text):\n    pass\n"
    assert changes(tmp_path, {"a.py": "def run():\n    pass\n"}, {"a.py": after}) == {}


def test_a_folder_owes_no_entry_to_its_index_or_its_tests(tmp_path):
    names = ("__init__.py", "boats.py", "test_boats.py", "tides/a.py")
    project = diff_of(make_repo(tmp_path, {f"pkg/{name}": "\n" for name in names})).after
    assert [member.name for member in family_of_folder(project, "pkg").owed] == ["boats.py", "tides"]


def test_a_family_is_found_by_a_label_in_any_case_style(tmp_path):
    text = 'const C = [{label: "Red Kite", id: "rk"}, {label: "Otter", id: "ot"}];\n'
    project = diff_of(make_repo(tmp_path, {"a.ts": text})).after
    assert [family.owner for family in families_with(project, "red kite")] == ["C"]


@table(
    "head, decorator",
    ("imported", "from contextlib import (\n    closing,\n    asynccontextmanager,\n)", "asynccontextmanager"),
    ("of a module", "import functools", "functools.cache"),
    ("built in", "", "property"),
)
def test_a_decorator_of_the_language_makes_no_family(head, decorator):
    text = f"{head}\nfrom .types import rule\n@{decorator}\n@rule\ndef a(): ...\n@{decorator}\n@rule\ndef b(): ...\n"
    assert read("a.py", text) == {"function": "a b", "entry @rule": "a b"}


def test_methods_of_one_name_keep_their_parameters_and_options_apart():
    text = "".join(
        f'class {owner}:\n    def load(self, {name}, **kwargs):\n        kwargs.get("{name}_size")\n'
        for owner, name in (("Boat", "sail"), ("Raft", "pole"))
    )
    found = read("a.py", text)
    assert (found["parameter Boat.load"], found["parameter Raft.load"]) == ("sail", "pole")
    assert (found["option Boat"], found["option Raft"]) == ("sail_size", "pole_size")


def test_scripts_that_npm_runs_by_itself_are_owed_no_entry():
    names = ("build", "prebuild", "postinstall", "prepare", "prepublishOnly", "preview")
    scripts = ", ".join(f'"{name}": "x"' for name in names)
    assert read("package.json", f'{{"scripts": {{{scripts}}}}}')["script"] == "build preview"
