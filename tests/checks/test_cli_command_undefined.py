from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import fenced, pyproject
from scans import play, table


def cli(*names, more=""):
    head = 'import argparse\n\nparser = argparse.ArgumentParser(prog="tally")\ncommands = parser.add_subparsers()\n'
    return {"tally/cli.py": head + "".join(f'commands.add_parser("{name}")\n' for name in names) + more}


def group(name, *members):
    head = f'{name} = commands.add_parser("{name}").add_subparsers()\n'
    return head + "".join(f'{name}.add_parser("{member}")\n' for member in members)


def project(typed, code=None):
    return {"pyproject.toml": pyproject("tally"), "README.md": fenced(typed), **(code or cli("add", "list", "export"))}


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
ROOT_FLAG = 'import "github.com/spf13/cobra"\n\nfunc init() { rootCmd.Flags().Bool("loud", false, "") }\n'
WITHOUT = cli("add", "list")
KEYS = cli("add", more=group("keys", "set", "show"))
MANY = "tally add\ntally list\ntally export\n"

NESTED = cli("add", more=group("keys", "set", "show", "list"))

RENAMED = {"pyproject.toml": pyproject("tally").replace("\ntally =", "\ncount =")}
MAIN_GO = 'package main\n\nfunc main() {\n\tprintln("hello")\n}\n'
IN_CMD = {"go.mod": "module example.org/tools\n", "cmd/ferry/main.go": MAIN_GO, "README.md": fenced("./ferry notes/")}
CMD_MOVED = {"cmd/ferry/main.go": False, "cmd/ship/main.go": MAIN_GO}


def typing_greet(files, below=""):
    """The README types three subcommands that the code has, and `greet`."""
    names = ("add", "list", "drop")
    code = "import argparse\nsub = argparse.ArgumentParser().add_subparsers()\n"
    code += "".join(f'sub.add_parser("{name}")\n' for name in names)
    readme = fenced(*(f"tally {name}" for name in (*names, "greet"))) + below
    return {"pyproject.toml": pyproject("tally"), "tally/cli.py": code, "README.md": readme} | files


ROWS = rows_of(
    "cli-command-undefined",
    reports(
        "the program is renamed",
        "edit",
        project("tally") | {"docs/a.md": "Run `uv run tally list`. Install `tally` with `pip install tally`."},
        RENAMED,
        "README.md:2 tally",
        "docs/a.md:1 tally",
        needs="is_the_programs_own_name",
    ),
    quiet(
        "the page shows how to add it",
        "full",
        typing_greet({}, fenced('@cli.command("greet")', language="python")),
        {},
        {"greet": "is_added_by_the_page"},
    ),
    quiet(
        "it has a module of its own",
        "full",
        typing_greet({"tally/greet.py": "pass\n"}),
        {},
        {"greet": "has_a_module_of_its_own"},
    ),
    reports("a Go program's folder is renamed", "edit", IN_CMD, CMD_MOVED, "README.md:2 ferry"),
    quiet(
        "a heading",
        "full",
        project("", cli("add", "list", "export")) | {"README.md": "## tally basics\n\n" + fenced(MANY)},
        {},
        {"basics": "is_not_an_instruction"},
    ),
    quiet(
        "the build keeps the former name",
        "edit",
        IN_CMD,
        CMD_MOVED | {"Makefile": "build:\n\tgo build -o bin/ferry ./cmd/ship\n"},
        {"ferry": "former_name_is_still_built"},
    ),
    quiet(
        "the former name is kept as a second one",
        "edit",
        project("tally"),
        {"pyproject.toml": pyproject("tally").replace("\ntally =", '\ncount = "tally.cli:main"\ntally =')},
        {"tally": "no claim"},
    ),
    quiet(
        "an image starts another server",
        "edit",
        {"Dockerfile": 'FROM python\nENTRYPOINT ["flask"]\n', "README.md": fenced("flask")},
        {"Dockerfile": 'FROM python\nENTRYPOINT ["hypercorn"]\n'},
        {"flask": "no claim"},
    ),
    reports("removed", "edit", project("tally export out.csv"), WITHOUT, "README.md:2 export"),
    reports("run as a module", "edit", project("python -m tally.cli export"), WITHOUT, "README.md:2 export"),
    reports(
        "in prose",
        "edit",
        project("") | {"README.md": "# Tally\nRun `tally export` daily.\n"},
        WITHOUT,
        "README.md:2 export",
    ),
    reports(
        "left in a test",
        "edit",
        project("tally export"),
        WITHOUT | {"tests/test_a.py": 'run("export")\n'},
        "README.md:2 export",
    ),
    reports(
        "left in a completion script",
        "edit",
        project("tally export") | {"completion.fish": 'add "export"\n'},
        WITHOUT,
        "README.md:2 export",
    ),
    reports(
        "moved into a group",
        "edit",
        project("tally export"),
        cli("add", more=group("data", "export")),
        "README.md:2 export",
    ),
    reports(
        "nested", "edit", project("tally keys set", KEYS), cli("add", more=group("keys", "show")), "README.md:2 set"
    ),
    reports(
        "only the group when the group is renamed",
        "edit",
        project("tally keys set", KEYS),
        cli("add", more=group("secrets", "set", "show")),
        "README.md:2 keys",
    ),
    reports(
        "click function",
        "edit",
        project("tally export", click("add", "export")),
        click("add", "dump"),
        "README.md:2 export",
    ),
    reports("cobra", "edit", GO | cobra("export [file]"), cobra("dump [file]"), "README.md:2 export"),
    reports("removed in an earlier commit", "history", project("tally export"), WITHOUT, "README.md:2 export"),
    reports("misspelled among real ones", "full", project(MANY + "tally exprot"), {}, "README.md:5 exprot"),
    quiet("another program's", "edit", project("poetry export"), WITHOUT, {"export": "not ours"}),
    quiet(
        "an argument of another subcommand", "edit", project("tally add export"), WITHOUT, {"export": "already false"}
    ),
    quiet(
        "an alias",
        "edit",
        project("tally export"),
        cli("add", more='commands.add_parser("dump", aliases=["export"])\n'),
        {"export": "holds"},
    ),
    quiet(
        "made in a loop",
        "edit",
        project("tally export"),
        cli("add", more='for name in names("export"):\n    commands.add_parser(name)\n'),
        {"export": "turned_up_elsewhere"},
    ),
    quiet(
        "now a choice of an argument",
        "edit",
        project("tally export"),
        cli(more='parser.add_argument("action", choices=["add", "export"])\n'),
        {"export": "turned_up_elsewhere"},
    ),
    quiet(
        "moved to another file",
        "edit",
        project("tally export"),
        WITHOUT | {"tally/export.py": 'def register(commands):\n    commands.add_parser("export")\n'},
        {"export": "holds"},
    ),
    quiet(
        "moved to a function that is handed its group",
        "edit",
        project("tally keys set", KEYS),
        cli("add", more=group("keys", "show") + '\n\ndef more(group):\n    group.add_parser("set")\n\n\nmore(keys)\n'),
        {"set": "holds"},
    ),
    quiet(
        "an argument of a subcommand that is new",
        "edit",
        project("tally show export"),
        cli("add", "list", "show"),
        {"export": "was_not_ours"},
    ),
    quiet(
        "ported to another language earlier",
        "edit",
        project("tally export") | {"src/main.rs": 'fn run(word: &str) { match word { "export" => export() } }\n'},
        {"tally/cli.py": "import os\n"},
        {"export": "program_was_ported"},
    ),
    quiet(
        "half-written file",
        "edit",
        project("tally export"),
        cli("add", more='commands.add_parser("export"\n'),
        {"export": "holds"},
        skipped=("tally/cli.py",),
    ),
    quiet(
        "the docs say it is gone",
        "edit",
        project("") | {"README.md": "`tally export` was removed.\n"},
        WITHOUT,
        {"export": "no claim"},
    ),
    quiet(
        "old drift, on an edit",
        "edit",
        project(MANY + "tally exprot"),
        cli("add", "list", "export", "sum"),
        {"exprot": "already false"},
    ),
    quiet(
        "one that cobra adds",
        "full",
        GO | {"cmd/more.go": "package cmd\n\n" + ROOT_FLAG, "README.md": fenced("tally completion zsh")},
        {},
        {"completion": "holds", "zsh": "not ours"},
    ),
    quiet("an argument", "full", project(MANY + "tally add milk"), {}, {"milk": "program_takes_operands"}),
    quiet(
        "most words are not subcommands",
        "full",
        project("tally add\ntally milk\ntally eggs"),
        {},
        {"milk": "page_types_other_words", "eggs": "page_types_other_words"},
    ),
    quiet(
        "a plugin may add it",
        "full",
        project(MANY + "tally chart  # from a plugin"),
        {},
        {"chart": "takes_unknown_subcommands"},
    ),
    quiet("a stand-in", "full", project(MANY + "tally foo"), {}, {"foo": "name_is_a_placeholder"}),
    quiet(
        "an argument of a group",
        "full",
        project("tally keys set\ntally keys show\ntally keys list\ntally keys work", NESTED),
        {},
        {"work": "program_takes_operands"},
    ),
    quiet(
        "handled before the parser",
        "full",
        project(MANY + "tally shell") | {"tally/main.py": 'if sys.argv[1] == "shell":\n    shell()\n'},
        {},
        {"shell": "is_a_string_in_the_code"},
    ),
    quiet(
        "now methods of a class",
        "edit",
        project("tally export"),
        {"tally/cli.py": "class Tally(Cmd):\n    def do_add(self): ...\n    def do_export(self): ...\n"},
        {"export": "parser_was_rewritten"},
    ),
    quiet(
        "moved by an earlier commit to a file that cannot be parsed",
        "history",
        project("tally export"),
        WITHOUT | {"tally/more.py": "@command\ndef export(:\n"},
        {"export": "still_in_the_code"},
        skipped=("tally/more.py",),
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


@table(
    "after, suggestion, fixes",
    (
        "renamed",
        cli("add", "list", "dump", more=group("data")),
        "dump was added; if it replaces export, use it here.",
        [],
    ),
    ("moved", cli("add", "list", more=group("data", "export")), "The subcommand is now `data export`.", []),
)
def test_suggests(tmp_path, after, suggestion, fixes):
    before = project("tally export", cli("add", "list", "export", more=group("data")))
    (finding,) = play(tmp_path, "edit", before, after).findings
    assert (finding.suggestion, [(fix.old, fix.new) for fix in finding.replacements]) == (suggestion, fixes)


def test_a_new_subcommand_in_the_same_place_is_no_certain_fix(tmp_path):
    def spread(name, text):
        return cli("add", more=f'commands.add_parser(\n    "{name}",\n    help="{text}",\n)\n')

    before = project("tally export", spread("export", "Write a file"))
    (finding,) = play(tmp_path, "edit", before, spread("chart", "Draw it")).findings
    assert finding.replacements == ()


def test_only_the_program_is_rewritten_on_its_line(tmp_path):
    (finding,) = play(tmp_path, "edit", project("pip install tally && tally"), RENAMED).findings
    assert [(fix.column, fix.old, fix.new) for fix in finding.replacements] == [(21, "tally", "count")]
