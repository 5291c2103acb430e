from checks.extra_cases import PYPROJECT, fenced, found, scan, table

CHECK = "cli-command-undefined"


def cli(*names, more=""):
    head = 'import argparse\n\nparser = argparse.ArgumentParser(prog="tally")\ncommands = parser.add_subparsers()\n'
    return {"tally/cli.py": head + "".join(f'commands.add_parser("{name}")\n' for name in names) + more}


def group(name, *members):
    head = f'{name} = commands.add_parser("{name}").add_subparsers()\n'
    return head + "".join(f'{name}.add_parser("{member}")\n' for member in members)


def project(typed, code=None):
    return {"pyproject.toml": PYPROJECT, "README.md": fenced(typed), **(code or cli("add", "list", "export"))}


def click(*names):
    head = "import click\n\n\n@click.group()\ndef main():\n    pass\n"
    return {"tally/cli.py": head + "".join(f"\n\n@main.command()\ndef {name}():\n    pass\n" for name in names)}


def cobra(use):
    command = f'var cmd = &cobra.Command{{Use: "{use}"}}\n\nfunc init() {{ rootCmd.AddCommand(cmd) }}\n'
    return {"cmd/export.go": 'package cmd\n\nimport "github.com/spf13/cobra"\n\n' + command}


GO = {
    "go.mod": "module example.com/tally\n",
    "main.go": "package main\n\nfunc main() { cmd.Execute() }\n",
    "cmd/root.go": 'package cmd\n\nimport "github.com/spf13/cobra"\n\nvar rootCmd = &cobra.Command{Use: "tally"}\n',
    "README.md": fenced("tally export"),
}
WITHOUT = cli("add", "list")
KEYS = cli("add", more=group("keys", "set", "show"))
EXPORT = ["README.md:2 export"]
MANY = "tally add\ntally list\ntally export\n"


@table(
    "mode, before, after, expected",
    ("removed", "edit", project("tally export out.csv"), WITHOUT, EXPORT),
    ("run as a module", "edit", project("python -m tally.cli export"), WITHOUT, EXPORT),
    ("in prose", "edit", project("") | {"README.md": "# Tally\nRun `tally export` daily.\n"}, WITHOUT, EXPORT),
    ("left in a test", "edit", project("tally export"), WITHOUT | {"tests/test_a.py": 'run("export")\n'}, EXPORT),
    (
        "left in a completion script",
        "edit",
        project("tally export") | {"completion.fish": 'add "export"\n'},
        WITHOUT,
        EXPORT,
    ),
    ("moved into a group", "edit", project("tally export"), cli("add", more=group("data", "export")), EXPORT),
    ("nested", "edit", project("tally keys set", KEYS), cli("add", more=group("keys", "show")), ["README.md:2 set"]),
    (
        "only the group when the group is renamed",
        "edit",
        project("tally keys set", KEYS),
        cli("add", more=group("secrets", "set", "show")),
        ["README.md:2 keys"],
    ),
    ("click function", "edit", project("tally export", click("add", "export")), click("add", "dump"), EXPORT),
    ("cobra", "edit", GO | cobra("export [file]"), cobra("dump [file]"), EXPORT),
    ("removed in an earlier commit", "history", project("tally export"), WITHOUT, EXPORT),
    ("misspelled among real ones", "plain", project(MANY + "tally exprot"), {}, ["README.md:5 exprot"]),
)
def test_reports(tmp_path, mode, before, after, expected):
    assert found(tmp_path, CHECK, mode, before, after) == expected


@table(
    "mode, before, after",
    ("another program's", "edit", project("poetry export"), WITHOUT),
    ("an argument of another subcommand", "edit", project("tally add export"), WITHOUT),
    ("an alias", "edit", project("tally export"), cli("add", more='commands.add_parser("dump", aliases=["export"])\n')),
    (
        "made in a loop",
        "edit",
        project("tally export"),
        cli("add", more='for name in names("export"):\n    commands.add_parser(name)\n'),
    ),
    (
        "now a choice of an argument",
        "edit",
        project("tally export"),
        cli(more='parser.add_argument("action", choices=["add", "export"])\n'),
    ),
    (
        "moved to another file",
        "edit",
        project("tally export"),
        WITHOUT | {"tally/export.py": 'def register(commands):\n    commands.add_parser("export")\n'},
    ),
    (
        "moved to a function that is handed its group",
        "edit",
        project("tally keys set", KEYS),
        cli("add", more=group("keys", "show") + '\n\ndef more(group):\n    group.add_parser("set")\n\n\nmore(keys)\n'),
    ),
    (
        "an argument of a subcommand that is new",
        "edit",
        project("tally show export"),
        cli("add", "list", "show"),
    ),
    (
        "ported to another language earlier",
        "edit",
        project("tally export") | {"src/main.rs": 'fn run(word: &str) { match word { "export" => export() } }\n'},
        {"tally/cli.py": "import os\n"},
    ),
    ("half-written file", "edit", project("tally export"), cli("add", more='commands.add_parser("export"\n')),
    ("the docs say it is gone", "edit", project("") | {"README.md": "`tally export` was removed.\n"}, WITHOUT),
    ("old drift, on an edit", "edit", project(MANY + "tally exprot"), cli("add", "list", "export", "sum")),
    ("an argument", "plain", project(MANY + "tally add milk"), {}),
    ("most words are not subcommands", "plain", project("tally add\ntally milk\ntally eggs"), {}),
    ("a plugin may add it", "plain", project(MANY + "tally chart  # from a plugin"), {}),
)
def test_stays_quiet(tmp_path, mode, before, after):
    assert found(tmp_path, CHECK, mode, before, after) == []


@table(
    "after, suggestion, fixes",
    ("renamed", cli("add", "list", "dump", more=group("data")), "Replace export with dump.", [("export", "dump")]),
    ("moved", cli("add", "list", more=group("data", "export")), "The subcommand is now `data export`.", []),
)
def test_suggests(tmp_path, after, suggestion, fixes):
    before = project("tally export", cli("add", "list", "export", more=group("data")))
    (finding,) = scan(tmp_path, CHECK, "edit", before, after).findings
    assert (finding.suggestion, [(fix.old, fix.new) for fix in finding.replacements]) == (suggestion, fixes)


def test_a_new_subcommand_in_the_same_place_is_no_certain_fix(tmp_path):
    def spread(name, text):
        return cli("add", more=f'commands.add_parser(\n    "{name}",\n    help="{text}",\n)\n')

    before = project("tally export", spread("export", "Write a file"))
    (finding,) = scan(tmp_path, CHECK, "edit", before, spread("chart", "Draw it")).findings
    assert finding.replacements == ()
