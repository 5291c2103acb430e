"""Which doubted commands, flags, variables and tasks are leads of a full scan, and what each says the code has."""

from checks.samples import CLI, SPRIG, cli, fenced, pyproject
from checks.test_cli_command_undefined import group
from scans import audit_of, set_up, table

ROOT = "import argparse\n\ncommands = argparse.ArgumentParser().add_subparsers()\n"
NAMES = "".join(f'commands.add_parser("{name}")\n' for name in ("add", "list", "status"))
COMMANDS = {"sprig/cli.py": ROOT + NAMES + group("keys", "set", "show", "rotate")}
KEYS = ("sprig keys set", "sprig keys show", "sprig keys rotate")
OPEN = cli("parse_args()", "parse_known_args()")
JOINED = {"sprig/more.py": 'import os\n\ndef setting(key):\n    return os.getenv("SPRIG_" + key)\n'}
KNOWN_VARIABLES = "- `SPRIG_API_TOKEN`: who\n- `SPRIG_CACHE_HOME`: where\n"
SCRIPTS = {"package.json": '{"name": "twig", "scripts": {"docs:serve": "x"}}'}


def leads_of(tmp_path, files, mode="full", after=()):
    result = audit_of(set_up(tmp_path, mode, SPRIG | files, dict(after)))
    assert not result.findings
    return {lead.name: lead.why for lead in result.leads}


def typed(*rows):
    return {"README.md": fenced(*rows)}


@table(
    "files, name, said",
    ("a misspelled subcommand", COMMANDS | typed("sprig stauts"), "stauts", "has status"),
    ("moved to a group", COMMANDS | typed("sprig add", "sprig list", "sprig rotate"), "rotate", "has `keys rotate`"),
    ("among a group's", COMMANDS | typed(*KEYS, "sprig keys burn"), "burn", "sprig keys has no subcommand burn"),
    ("before real ones", COMMANDS | typed("sprig do add", "sprig do list"), "do", "sprig has no subcommand do"),
    ("a flag with one dash", typed("sprig -max-depth 2"), "-max-depth", "has --max-depth"),
    ("the same in prose", {"README.md": "In docker, set `-max-depth`."}, "-max-depth", "has --max-depth"),
    ("near a flag of an open list", OPEN | typed("sprig --forwarded-allow"), "--forwarded-allow", "allow-ips"),
    (
        "a flag whose words the code has",
        typed("sprig --output-dir a --retries 2 --max-depth 3 --forwarded-allow-ips b --quiet --log-file c")
        | {"sprig/cli.py": CLI + 'parser.add_argument("--quiet")\nlog_file = None\n'},
        "--log-file",
        "sprig does not accept --log-file",
    ),
    (
        "a variable among known ones, with a copy of the docs",
        JOINED | {"README.md": KNOWN_VARIABLES + "- `SPRIG_TINT`: how\n", "site/all.txt": "SPRIG_TINT\n"},
        "SPRIG_TINT",
        "Nothing reads",
    ),
    (
        "a misspelled prefix",
        {"pyproject.toml": pyproject("sprigling"), "README.md": "Set `SPRIGLNG_API_TOK`."}
        | cli("SPRIG_API", "SPRIGLING_API"),
        "SPRIGLNG_API_TOK",
        "has SPRIGLING_API_TOKEN",
    ),
    ("a script on a page for users", SCRIPTS | {"docs/use.md": fenced("npm run docs:serv")}, "docs:serv", "docs:serve"),
)
def test_a_lead(tmp_path, files, name, said):
    found = leads_of(tmp_path, files)
    assert list(found) == [name]
    assert said in found[name]


@table(
    "files",
    ("an operand", COMMANDS | typed("sprig notes")),
    ("an operand of a group", COMMANDS | typed(*KEYS, "sprig keys key-7")),
    ("an abbreviated subcommand", COMMANDS | typed("sprig stat")),
    ("a heading", COMMANDS | {"README.md": "## sprig basics\n\n" + fenced("sprig add", "sprig list", "sprig status")}),
    ("a plugin's subcommand", COMMANDS | typed("sprig add", "sprig list", "sprig chart  # from a plugin")),
    ("one word with one dash", {"README.md": "Pass `-retries` to it."}),
    ("the one-dash flag of a tool", {"README.md": "Like git's `-max-depth`."}),
    ("a flag of an open list", OPEN | typed("sprig --something-else")),
    ("a flag of a script that hands all on", {"run.sh": '#!/bin/sh\nexec other "$@"\n'} | typed("./run.sh --fast")),
    ("a variable that may be built", JOINED | {"README.md": "- `SPRIG_TINT`: how\n"}),
    ("a target of a missing include", {"Makefile": "include ../go.mk\n", "CONTRIBUTING.md": fenced("make docs")}),
)
def test_no_lead(tmp_path, files):
    assert leads_of(tmp_path, files) == {}


@table(
    "page, after",
    ("said to be gone", "## `--max-depth`\n\nRemoved in 7.0.", cli("--max-depth", "--levels")),
    (
        "still an abbreviation",
        fenced("sprig --retries 2"),
        {"sprig/cli.py": CLI.replace("allow_abbrev=False", "").replace("--retries", "--retries-max")},
    ),
    (
        "a variable that a script still fills",
        "Set `SPRIG_API_TOKEN`.",
        cli('os.environ.get("SPRIG_API_TOKEN")', "None") | {"lib/run.sh": "SPRIG_API_TOKEN+=(a)\n"},
    ),
)
def test_an_old_commit_makes_no_lead_of_a_line_that_may_be_right(tmp_path, page, after):
    assert leads_of(tmp_path, {"README.md": page}, "history", after) == {}
