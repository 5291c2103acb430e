"""A rename gets a patch only with proof that the thing is the same, and only where the line means our name."""

import pytest
from checks.samples import fenced, pyproject
from scans import play, table

from docsdrift.code.rust import members as rust
from docsdrift.docs.editing.spans import applied
from docsdrift.report.summary import NO_RUN_INFO, how_to_patch

PARSER = 'import argparse\n\nparser = argparse.ArgumentParser(prog="kiln")\n'
PARSED = "args = parser.parse_args()\n"
SERVER = 'from mcp.server.fastmcp import FastMCP\n\nmcp = FastMCP("kiln")\n\n\n@mcp.tool()\n'


def scan(tmp_path, doc, path, code, edits):
    """The result of a change that makes each of `edits`, a dict of old and new texts, in one file."""
    edited = code
    for old, new in edits.items():
        assert old in edited
        edited = edited.replace(old, new)
    before = {"pyproject.toml": pyproject("kiln"), "kiln/__init__.py": "", "README.md": doc, path: code}
    return play(tmp_path, "edit", before, {path: edited})


def patched(doc, result):
    return applied(doc.split("\n"), [fix for finding in result.findings for fix in finding.replacements])


def flag(arguments, use=""):
    code = f'{PARSER}parser.add_argument("--preheat", action="store_true"{arguments})\n{PARSED}{use}'
    return fenced("kiln --preheat"), "kiln/cli.py", code


def command(arguments, use=""):
    code = f'{PARSER}commands = parser.add_subparsers()\ncommands.add_parser("fire")\n'
    return fenced("kiln cool"), "kiln/cli.py", f"{code}commands.add_parser({arguments})\n{PARSED}{use}"


def chain(calls):
    code = f'import {{ program }} from "commander"\nprogram\n  .name("kiln")\n  .command("cool")\n  {calls}\n'
    return fenced("kiln cool"), "kiln/cli.js", code


def variable(code):
    return fenced("export KILN_SOAK=30"), "kiln/env.py", f"import os\n\n{code}\n"


def key(field, use=""):
    code = f"from pydantic import BaseModel, Field\n\n\nclass Settings(BaseModel):\n    {field}\n\n\n{use}\n"
    return "Set `keep_days` to tidy up.", "kiln/settings.py", code


def go_key(comment):
    fields = f'\t{comment}\n\tKeep int `yaml:"keep_days"`\n\tPort int `yaml:"port"`\n'
    return "Set `keep_days` to tidy up.", "conf/conf.go", f"package conf\n\ntype Config struct {{\n{fields}}}\n"


def tool(body):
    return "- `read_log`: shows the log", "kiln/server.py", f"{SERVER}def read_log(day: str):\n    {body}\n"


def target(commands):
    return fenced("make glaze"), "Makefile", f"glaze:\n{commands}\nother:\n\ttrue\n"


WARM, SOAK, KEEP = {"preheat": "warm"}, {"KILN_SOAK": "KILN_HOLD"}, {"keep_days": "max_age"}
IF_PREHEAT = "if args.preheat:\n    heat(200)\n"
SLEEPS = 'wait = os.getenv("KILN_SOAK")\nsleep(wait)'
PRUNES = "def prune(settings):\n    return timedelta(days=settings.keep_days)"


@table(
    "project, edits",
    ("a flag's help", flag(', help="heat the chamber first"'), WARM),
    ("a flag's help and its use", flag(', help="heat the chamber first"', IF_PREHEAT), WARM),
    ("a target's variable", target("\tdip $(POT)\n\nPOT := blue"), {"glaze": "coat"}),
    ("a flag's destination", flag(', dest="early"', "start(args.early)\n"), WARM),
    ("a flag's use", flag("", IF_PREHEAT), WARM),
    ("a flag's words", flag(""), {"preheat": "pre-heat"}),
    ("a subcommand's help", command('\n    "cool",\n    help="open the vents",\n'), {"cool": "vent"}),
    ("a subcommand's use", command('"cool"', 'if args.command == "cool":\n    open_vents()\n'), {"cool": "vent"}),
    ("a subcommand's chain", chain('.description("open the vents")\n  .action(run)'), {"cool": "vent"}),
    ("a variable's holder", variable(SLEEPS), SOAK),
    ("a variable in a condition", variable('if os.getenv("KILN_SOAK"):\n    soak()'), SOAK),
    ("a variable as an argument", variable('soak(os.environ["KILN_SOAK"])'), SOAK),
    ("a key's description", key('keep_days: int = Field(description="days until a log goes")'), KEEP),
    ("a key's comment", key("keep_days: int  # days until a log goes"), KEEP),
    ("a key's use", key("keep_days: int", PRUNES), KEEP),
    ("a key's words", key("keep_days: int"), {"keep_days": "keepDays"}),
    ("a tool's docstring", tool('"""Shows the log of one day."""'), {"read_log": "get_log"}),
    ("a tool's body", tool("return LOGS[day]"), {"read_log": "get_log"}),
    ("a target's commands", target("\tpython dip.py\n"), {"glaze": "coat"}),
)
def test_what_gives_a_name_its_meaning_proves_a_rename(tmp_path, project, edits):
    doc = project[0]
    ((old, new),) = edits.items()
    assert patched(doc, scan(tmp_path, *project, edits)) == doc.replace(old, new)


@table(
    "project, edits",
    ("a bare flag", flag(""), WARM),
    ("help that changed with the name", flag(', help="preheat the chamber"'), {"preheat": "empty"}),
    ("a use that was turned round", flag("", IF_PREHEAT), {"preheat": "cold", "if args": "if not args"}),
    ("a use whose block changed", flag("", IF_PREHEAT), {"preheat": "chill", "heat(200)": "fan()"}),
    ("a value that is only handed on", flag("", "run(preheat=args.preheat)\n"), WARM),
    ("a destination with another use", flag(', dest="on"', "heat(args.on)\n"), WARM | {"heat(args": "fan(args"}),
    ("a bare subcommand", command('"cool"'), {"cool": "smash"}),
    ("a variable that nothing uses", variable('wait = os.getenv("KILN_SOAK")'), SOAK),
    ("a variable in another unit", variable(SLEEPS), {"KILN_SOAK": "KILN_SOAK_MS", "(wait)": "(wait / 1000)"}),
    ("a variable that is only converted", variable('wait = int(os.getenv("KILN_SOAK"))'), SOAK),
    ("a default that is a phrase", flag(', default="all day"'), WARM),
    ("a subcommand with another handler", command('"cool"', "register(cool)\n"), {"cool": "smash"}),
    ("a chain with another action", chain('.description("for the night")\n  .action(cool)'), {"cool": "smash"}),
    ("a key that looks alike", key("keep_days: int"), {"keep_days": "keep_hours"}),
    ("a key in another unit", key("keep_days: int", PRUNES), {"keep_days": "keep_hours", "(days": "(hours"}),
    ("a comment for a linter", key("keep_days: int  # pragma: no cover"), KEEP),
    ("a comment above several keys", go_key("// Storage and network"), KEEP),
    ("a body that does nothing", tool("pass"), {"read_log": "delete_log"}),
    ("a body that is not written", tool('raise NotImplementedError("not yet")'), {"read_log": "delete_log"}),
    ("a body that changed with the name", tool("return store.read_log(day)"), {"read_log": "delete_log"}),
    (
        "a use that was turned round under the same help",
        flag(', help="set the warming step"', IF_PREHEAT),
        {"preheat": "cold", "if args": "if not args"},
    ),
    (
        "a variable that is copied, and then used in another unit",
        variable('wait = os.getenv("KILN_SOAK")\npause = wait\nsleep(pause)'),
        {"KILN_SOAK": "KILN_SOAK_MS", "(pause)": "(pause / 1000)"},
    ),
    ("a target that runs its name in brackets", target("\tpython steps.py $(@)\n"), {"glaze": "scrap"}),
    ("a target whose variable changed", target("\tdip $(POT)\n\nPOT := blue"), {"glaze": "etch", "blue": "acid"}),
    (
        "a script that runs its own name",
        (fenced("npm run glaze"), "package.json", '{"scripts": {\n"glaze": "node do.js $npm_lifecycle_event"\n}}'),
        {"glaze": "scrap"},
    ),
    ("a target with no commands", target(""), {"glaze": "scrap"}),
    ("a target that runs its own name", target("\tpython steps.py $@\n"), {"glaze": "scrap"}),
)
def test_without_proof_the_finding_stays_and_only_suggests(tmp_path, project, edits):
    (finding,) = scan(tmp_path, *project, edits).findings
    assert finding.replacements == ()
    assert f"{next(iter(edits.values()))} was added" in finding.suggestion


def test_the_help_of_a_flag_proves_nothing_about_one_of_its_values(tmp_path):
    code = f'{PARSER}parser.add_argument("--fuel", choices=["gas", "wood"], help="what to burn")\n'
    (finding,) = scan(tmp_path, fenced("kiln --fuel wood"), "kiln/cli.py", code, {"wood": "coal"}).findings
    assert finding.replacements == ()


def test_a_program_that_starts_other_code_is_not_patched(tmp_path):
    edits = {'kiln = "kiln.cli:main"': 'smash = "kiln.cli:destroy"'}
    (finding,) = scan(tmp_path, fenced("kiln now"), "pyproject.toml", pyproject("kiln"), edits).findings
    assert (finding.suggestion, finding.replacements) == ("smash was added; if it replaces kiln, use it here.", ())


POT = (
    "kiln/__init__.py",
    "class Pot:\n    def to_json(self):\n        return dumps(self.parts)\n",
    {"to_json": "as_json"},
)
OUR_CALL = fenced("from kiln import Pot", "Pot.«to_json»(pot)", language="python")
FIELDS = '\tHost string `yaml:"host"`\n\tPoll int `yaml:"poll_every"` // seconds between readings\n'
CONFIG = ("conf/conf.go", f"package conf\n\ntype ServerConfig struct {{\n{FIELDS}}}\n", {"poll_every": "read_every"})
OUR_SAMPLE = fenced("server:", "  «poll_every»: 3", language="yaml")
OPTION = (*flag(', help="heat the chamber first"')[1:], WARM)


@table(
    "change, marked",
    ("a bare mention", POT, OUR_CALL + "\nThen call `«to_json»`."),
    ("another object's method", POT, OUR_CALL + fenced("frame.to_json()", language="python")),
    ("both on one line", POT, OUR_CALL + fenced("print(Pot.to_json(pot), frame.to_json())", language="python")),
    ("a mention beside a namesake", POT, OUR_CALL + "\nSee `frame.to_json()`.\n\nThen call `to_json`."),
    ("somebody else's", POT, OUR_CALL + "\nIt is like pandas' `to_json`."),
    ("another program's sample", CONFIG, OUR_SAMPLE + fenced("job: kiln", "poll_every: 9s", language="yaml")),
    ("another program's key", CONFIG, OUR_SAMPLE + "\nIn Grafana, set `poll_every` too."),
    ("another program's flag", OPTION, fenced("kiln --«preheat»") + "\nIt is like oven's `--preheat`."),
)
def test_only_our_own_uses_are_patched(tmp_path, change, marked):
    ((old, new),) = change[2].items()
    doc = marked.replace(f"«{old}»", old)
    assert patched(doc, scan(tmp_path, doc, *change)) == marked.replace(f"«{old}»", new)


@table(
    "doc, promises",
    ("every line is patched", fenced("kiln --preheat"), ["1 fix is certain"]),
    ("a linked heading stays", "## `--preheat`\n\nSee [it](#--preheat).\n\n" + fenced("kiln --preheat"), []),
)
def test_a_fix_is_called_certain_only_if_the_patch_ends_the_finding(tmp_path, doc, promises):
    sentences = how_to_patch(scan(tmp_path, doc, *OPTION), NO_RUN_INFO)
    assert [sentence.partition(".")[0] for sentence in sentences] == promises


@pytest.mark.parametrize(
    ("style", "field", "variant"),
    [
        ("lowercase", "max_rows", "jsonlines"),
        ("UPPERCASE", "MAX_ROWS", "JSONLINES"),
        ("PascalCase", "MaxRows", "JSONLines"),
        ("camelCase", "maxRows", "jSONLines"),
        ("snake_case", "max_rows", "j_s_o_n_lines"),
        ("SCREAMING_SNAKE_CASE", "MAX_ROWS", "J_S_O_N_LINES"),
        ("kebab-case", "max-rows", "j-s-o-n-lines"),
        ("SCREAMING-KEBAB-CASE", "MAX-ROWS", "J-S-O-N-LINES"),
    ],
)
def test_a_key_is_spelled_as_serde_spells_it(style, field, variant):
    attributes = f'#[derive(Deserialize)]\n#[serde(rename_all = "{style}")]\n'
    found = rust.read(
        f"{attributes}struct Config {{\n    max_rows: u32,\n}}\n{attributes}enum Format {{\n    JSONLines,\n}}\n"
    )
    assert [one.name for one in found if one.role == "key"] == [field]
    assert [one.choices for one in found if one.name == "Format"] == [(variant,)]


def test_clap_keeps_an_acronym_whole():
    found = rust.read("#[derive(ValueEnum)]\nenum Format {\n    JSONLines,\n}\n")
    assert [one.choices for one in found if one.name == "Format"] == [("json-lines",)]
