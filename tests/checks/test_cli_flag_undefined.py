from checks.core_cases import CLI, PYPROJECT, cli, reports, rows, sh

CHECK = "cli-flag-undefined"
RENAME = cli("--output-dir", "--out-dir")
OPEN = cli("parse_args()", "parse_known_args()")
HELP = ("  --output-dir DIR   where to write", "  --retries N        how often", "  --max-depth N      how deep")
GO_HELPER = {
    "go.mod": "module example.com/twig\n",
    "main.go": 'package main\nimport (\n"flag"\n"example.com/twig/opts"\n)\n'
    'func main() {\n\topts.AddFlags(flag.CommandLine)\n\tflag.Bool("fast", false, "")\n\tflag.Parse()\n}\n',
    "README.md": sh("twig --gone"),
}
HAND_WRITTEN = 'package main\nfunc main() {\n\tif ok, v := number(arg, "--level="); ok {\n\t\tuse(v)\n\t}\n}\n'
GROUP = """import click
@click.group()
@click.option("--quiet")
def main(quiet): pass
@main.group()
def publish(): pass
@publish.command()
@click.option("--region")
def cloud(region): pass
"""
TABLE = """const arg = require('arg');
const args = arg({'--esm': Boolean, '--cwd': String, '--swc': Boolean});
const {'--swc': swc} = args;
"""
SHELL = 'while [ $# -gt 0 ]; do\n  case "$1" in\n    --fast) shift ;;\n    *) break ;;\n  esac\ndone\n'


@rows(
    ("typed after the program", "plain", sh("sprig --gone"), {}, "--gone"),
    ("prose, proved by the edit", "edit", "Pass `--output-dir` to choose.", RENAME, "--output-dir"),
    ("prose, proved by history", "history", "Pass `--output-dir` to choose.", RENAME, "--output-dir"),
    ("short and long with a slash", "edit", "Pass `-o/--output-dir` to choose.", RENAME, "--output-dir"),
    ("a typo in prose", "plain", "Use `--retries` and `--ouptut-dir`.", {}, "--ouptut-dir"),
    ("a lost hyphen in prose", "plain", "Use `--retries` and `--outputdir`.", {}, "--outputdir"),
    ("a wrong middle word", "plain", "Use `--retries` and `--forwarded-trust-ips`.", {}, "--forwarded-trust-ips"),
    ("a typo despite an open list", "plain", {"README.md": sh("sprig --retires 2")} | OPEN, {}, "--retires"),
    ("run the program with it", "plain", "Run sprig with `--gone-now`.", {}, "--gone-now"),
    ("help behind a launcher", "edit", sh("$ uvx sprig@latest --help", *HELP), RENAME, "--output-dir"),
    ("help under any language", "edit", sh("Usage: sprig [OPTIONS]", *HELP, language="rust"), RENAME, "--output-dir"),
    (
        "renamed, with a look-up by the old name left",
        "history",
        {"README.md": "Pass `--output-dir`.", "sprig/use.py": 'value = options.get("output-dir")\n'},
        RENAME,
        "--output-dir",
    ),
    (
        "renamed in the table, and left where it is unpacked",
        "edit",
        {"package.json": '{"bin": {"twig": "a.js"}}', "a.js": TABLE, "README.md": sh("twig --swc")},
        {"a.js": TABLE.replace("'--swc': Boolean", "'--fast': Boolean")},
        "--swc",
    ),
    (
        "a subcommand in a folder called test",
        "edit",
        {"sprig/cli.py": "", "sprig/commands/test/cli.py": CLI, "README.md": sh("sprig test --retries 2")},
        {"sprig/commands/test/cli.py": CLI.replace("--retries", "--tries")},
        "--retries",
    ),
    ("in an alias", "edit", sh("alias s='sprig --output-dir x'"), RENAME, "--output-dir"),
    ("in a list of words", "plain", sh('run(["sprig", "--gone"])', language="python"), {}, "--gone"),
    (
        "a subcommand in a file called test",
        "edit",
        {"sprig/cli.py": "", "sprig/cli/test.py": CLI, "README.md": sh("sprig test --retries 2")},
        {"sprig/cli/test.py": CLI.replace("--retries", "--tries")},
        "--retries",
    ),
    ("flags added by the module's own package", "plain", GO_HELPER, {}, "--gone"),
    (
        "a hand-written parser's helper",
        "edit",
        {"go.mod": "module twig\n", "main.go": HAND_WRITTEN, "README.md": sh("twig --level=2")},
        {"main.go": "package main\nfunc main() {}\n"},
        "--level",
    ),
    (
        "a package that is itself called tool",
        "plain",
        {"pyproject.toml": PYPROJECT.replace("sprig", "tool"), "tool/more.py": CLI, "README.md": sh("tool --gone")},
        {"sprig/cli.py": False},
        "--gone",
    ),
)
def test_reports(tmp_path, row):
    reports(tmp_path, row, CHECK)


@rows(
    ("another program's", "edit", sh("rsync --output-dir x"), RENAME),
    ("prose with no owner", "plain", "Use `--retries` and `--something-else`.", {}),
    ("an opposite is no typo", "plain", "Use `--retries` and `--min-depth`.", {}),
    ("a near name of another tool", "plain", "Use `--retries`, and pass `--output-dirs` to curl.", {}),
    (
        "a near name that the code passes on",
        "plain",
        {"README.md": "Use `--retries` and `--output-dirs`.", "sprig/run.py": 'run(["other", "--output-dirs"])\n'},
        {},
    ),
    ("an open list", "plain", {"README.md": sh("sprig --something-else")} | OPEN, {}),
    ("docker's, after a blank to fill in", "plain", sh("docker run -v {{ sprig dir }}:/a --network host x/sprig"), {}),
    ("listed as removed", "history", sh("--retries N     how", "--output-dir        Removed alias"), RENAME),
    ("said to work no more", "history", "`--output-dir` (`-o`) and `--x` (`-x`), no longer work.", RENAME),
    (
        "once ours, now another's that the help speaks of",
        "history",
        "# `--output-dir` support",
        cli('parser.add_argument("-o", "--output-dir", default="out")', "# honours their --output-dir"),
    ),
    ("a helper in some bin folder", "plain", {"etc/bin/tint": "#!/bin/sh\ncat\n", "README.md": sh("tint --html")}, {}),
    ("a wrapped description", "plain", sh("Usage: sprig", *HELP, "      --color-moved feature. Set this to stop"), {}),
    ("a sample of the error", "plain", sh("$ sprig --gone", "error: unrecognized arguments: --gone"), {}),
    (
        "still accepted as an abbreviation",
        "history",
        sh("Usage: sprig", *HELP) + "\nPass `--retries`.",
        {"sprig/cli.py": CLI.replace("allow_abbrev=False", "").replace("--retries", "--retries-max")},
    ),
    (
        "a subcommand that is a script of its own",
        "plain",
        {"bin/twig": "#!/bin/sh\n" + SHELL, "more/bin/twig-get": "#!/bin/sh\n", "README.md": sh("twig get --list")},
        {},
    ),
    (
        "a negation that is now built from a list",
        "history",
        {"README.md": "Pass `--no-npm`."} | cli("--retries", "--no-npm"),
        {"sprig/cli.py": CLI + 'SWITCHES = ["git", "npm"]\n'},
    ),
    ("two spellings in one", "plain", sh("Usage: sprig", *HELP, "  --colo[u]r     when"), {}),
    ("after a program that it runs", "plain", sh("sprig node index.js --inspect-it"), {}),
    ("a page for an older version", "plain", {"docs/start-legacy.md": sh("sprig --gone")}, {}),
    ("a wish", "plain", "Suppose you add `sprig --gone`.", {}),
    ("a plugin's subcommand", "plain", {"sprig/cli.py": GROUP, "README.md": sh("sprig publish mine --key x")}, {}),
    (
        "after a shell script's operands",
        "plain",
        {"bin/twig": "#!/bin/sh\n" + SHELL, "README.md": sh("twig a b --c-d")},
        {},
    ),
    ("under a heading about the past", "edit", "## Release notes\n\n" + sh("sprig --output-dir x"), RENAME),
)
def test_stays_quiet(tmp_path, row):
    reports(tmp_path, row, CHECK)
