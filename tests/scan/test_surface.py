import json
import subprocess
import sys
from pathlib import Path

from checks.samples import fenced, pyproject
from repos import make_repo, write
from scans import diff_of, table

from docsdrift.changes.surface import surface


def cli(*statements, path="tally/cli.py"):
    head = (
        'import argparse\nimport os\n\nparser = argparse.ArgumentParser(prog="tally")\nsub = parser.add_subparsers()\n'
    )
    return {path: head + "\n".join(statements) + "\n"}


def flag(arguments, parser="parser"):
    return f"{parser}.add_argument({arguments})"


def command(name, *flags):
    return "\n".join([f'{name} = sub.add_parser("{name}")', *(flag(f'"{one}"', name) for one in flags)])


def api(*routes, prefix='""'):
    head = f"from fastapi import APIRouter, FastAPI\n\napp = FastAPI()\nrouter = APIRouter(prefix={prefix})\n"
    views = (f'@router.{method}("{path}")\ndef {name}():\n    pass\n' for method, path, name in map(str.split, routes))
    return {"tally/api.py": head + "".join(views) + "app.include_router(router)\n"}


def scripts(**bodies):
    return {"package.json": json.dumps({"scripts": bodies}, indent=2)}


def changes(tmp_path, before, after):
    root = make_repo(tmp_path, {"pyproject.toml": pyproject("tally"), **before})
    write(root, after)
    return [change for change in surface(diff_of(root)) if change.kind != "symbol"]  # see test_surface_members.py


ROWS = flag('"--rows", default=5, help="How many"')
LIST = "get /entries entries"


@table(
    "before, after, expected",
    ("flag removed", cli(ROWS), cli(), ["breaking flag --rows: removed"]),
    ("flag renamed", cli(ROWS), cli(ROWS.replace("rows", "top")), ["breaking flag --rows: renamed to --top"]),
    (
        "old name kept",
        cli(ROWS),
        cli(ROWS.replace('"--rows"', '"--top", "--rows"')),
        ["cosmetic flag --rows: now an alias of --top"],
    ),
    (
        "short name dropped",
        cli(flag('"--top", "-t"')),
        cli(flag('"--top"')),
        ["breaking flag -t: no longer an alias of --top"],
    ),
    ("default", cli(ROWS), cli(ROWS.replace("5", "15")), ["breaking default --rows: 5 -> 15"]),
    (
        "default in another file",
        cli("from .limits import ROWS", ROWS.replace("5", "ROWS")) | {"tally/limits.py": "ROWS = 5\n"},
        {"tally/limits.py": "ROWS = 15\n"},
        ["breaking default --rows: 5 -> 15"],
    ),
    ("help", cli(ROWS), cli(ROWS.replace("How many", "Count")), ["cosmetic flag --rows: help text changed"]),
    (
        "one row for many subcommands",
        cli(*map(command, "abcde")),
        cli(*(command(name, "--json") for name in "abcde")),
        ["additive flag --json: added to a, b, c and 2 more"],
    ),
    (
        "a new subcommand brings only its own flags",
        cli(command("add", "--json")),
        cli(command("add", "--json"), command("show", "--json", "--wide")),
        ["additive command show: added", "additive flag --wide: added to show"],
    ),
    (
        "subcommand moved into a group",
        cli(command("lock")),
        cli('sub.add_parser("deps").add_subparsers().add_parser("lock")'),
        ["breaking command lock: removed", "additive command deps: added", "additive command lock: added to deps"],
    ),
    ("variable", cli(), cli('os.getenv("TALLY_HOME")', 'os.getenv("HOME")'), ["additive variable TALLY_HOME: added"]),
    ("script", scripts(lint="eslint"), scripts(), ["breaking script lint: removed"]),
    ("target", {"Makefile": "a:\n\ttrue\n"}, {"Makefile": "a:\n\ttrue\nb:\n\ttrue\n"}, ["additive target b: added"]),
    ("route removed", api(LIST), api(), ["breaking route GET /entries: removed"]),
    ("method added", api(LIST), api(LIST, "post /entries add"), ["additive route POST /entries: added"]),
    ("prefix changed", api(LIST), api(LIST, prefix='"/v2"'), ["breaking route GET /entries: moved to /v2/entries"]),
)
def test_lists(tmp_path, before, after, expected):
    found = changes(tmp_path, before, after)
    assert [f"{one.impact} {one.kind} {one.name}: {one.change}" for one in found] == expected


@table(
    "before, after",
    ("flag moved to another file", cli(ROWS), cli() | cli(ROWS, path="tally/options.py")),
    ("the same default, as text", cli(ROWS), cli(ROWS.replace("5", '"5"'))),
    ("half-written file", cli(ROWS), cli("parser.add_argument(")),
    ("a helper script", {}, cli(ROWS, path="scripts/release.py")),
    ("a test", {}, cli(ROWS, path="tests/test_cli.py")),
    ("a makefile's variable", {"Makefile": "#!/bin/sh\nIMAGE ?= a\n"}, {"Makefile": "#!/bin/sh\nIMAGE ?= b\n"}),
    ("parameter renamed", api("get /entries/{id} entry"), api("get /entries/{key} entry")),
    ("prefix became known", api(LIST, prefix="settings.base"), api(LIST, prefix='"/v1"')),
    ("half-written routes", api(LIST), {"tally/api.py": api()["tally/api.py"] + "@router.get(\ndef ("}),
)
def test_lists_nothing(tmp_path, before, after):
    assert changes(tmp_path, before, after) == []


@table(
    "before, text, lines",
    ("a flag, not a longer one", cli(ROWS), "`--rows-max`\n`--rows`\n`--rows`\n", [2]),
    ("a command, not the English word", cli(command("show")), "We show it.\nRun `tally show`.\n", [2]),
    ("a route, by a request", api("get /entries/{id} entry"), fenced("curl localhost/entries/7"), [2]),
    ("a route, by its path", api(LIST), "See `/entries/new`.\nSee `/entries`.\n", [2]),
    ("nowhere", cli(ROWS), "Rows.\n", []),
)
def test_finds_the_first_mention(tmp_path, before, text, lines):
    (change,) = changes(tmp_path, before | {"README.md": text}, dict.fromkeys(before, "pass\n"))
    assert [place.line for place in change.mentioned_at] == lines


def test_another_subcommands_flag_is_no_mention(tmp_path):
    before = cli(command("add", "--json"), command("show")) | {"README.md": "`tally add --json`\n"}
    (change,) = changes(tmp_path, before, cli(command("add", "--json"), command("show", "--json")))
    assert (change.change, change.mentioned_at) == ("added to show", ())


@table(
    "shape, row",
    ("text", "text", "breaking  route GET /entries: removed (tally/api.py:5; not in the docs)"),
    ("json", "json", '"name": "GET /entries"'),
    ("markdown", "markdown", "`GET /entries`"),
)
def test_a_breaking_change_is_shown_and_leaves_the_exit_status_alone(tmp_path, shape, row):
    root = make_repo(tmp_path, api(LIST))
    write(root, api())
    command_line = [sys.executable, "-m", "docsdrift", root, "--since", "HEAD", "--surface", "--format", shape]
    done = subprocess.run(command_line, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8")
    assert (done.returncode, row in done.stdout) == (0, True), done.stdout + done.stderr
