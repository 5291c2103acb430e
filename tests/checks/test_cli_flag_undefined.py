from checks.rows import each, leads, quiet, reports, rows_of, verify
from checks.samples import CLI, NOT_TEXT, SPRIG, cli, fenced, pyproject

RENAME = cli("--output-dir", "--out-dir")
OPEN = cli("parse_args()", "parse_known_args()")
HELP = ("  --output-dir DIR   where to write", "  --retries N        how often", "  --max-depth N      how deep")
GO_HELPER = {
    "go.mod": "module example.com/twig\n",
    "main.go": 'package main\nimport (\n"flag"\n"example.com/twig/opts"\n)\n'
    'func main() {\n\topts.AddFlags(flag.CommandLine)\n\tflag.Bool("fast", false, "")\n\tflag.Parse()\n}\n',
    "README.md": fenced("twig --gone"),
}
COBRA = 'package main\n\nimport "github.com/spf13/cobra"\n\n'
GO_COMMANDS = {
    "go.mod": "module example.com/twig\n",
    "main.go": COBRA + 'var rootCmd = &cobra.Command{Use: "twig"}\nvar portCmd = &cobra.Command{Use: "port"}\n'
    'func init() {\n\tportCmd.PersistentFlags().Bool("tide", false, "")\n\trootCmd.AddCommand(portCmd)\n}\n',
    "open.go": COBRA + 'var openCmd = &cobra.Command{Use: "open"}\n'
    'func init() {\n\topenCmd.Flags().Int("quay", 0, "")\n\tportCmd.AddCommand(openCmd)\n}\n',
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
TWO_COMMANDS = GROUP + '@main.command()\n@click.option("--depth")\ndef build(depth): pass\n'
BOTH_HAVE_REGION = TWO_COMMANDS.replace("def build(", '@click.option("--region")\ndef build(region, ')
TWO_PROGRAMS = {
    "package.json": '{"private": true, "workspaces": ["packages/*"]}',
    "packages/twig/package.json": '{"name": "twig", "bin": {"twig": "a.js"}}',
    "packages/twig/a.js": TABLE,
}
TYPER = """import typer
app = typer.Typer()
@app.command()
def main(retries: int = 3, dry_run: bool = False): pass
"""
OWN_PARSER = "class Options(Parsed):\n    output_dir: str\n    retries: int\n    max_depth: int\n"
RETRIES = 'parser.add_argument("--retries", type=int, default=RETRIES)\n'
WITHOUT_RETRIES = cli(RETRIES, "")


def usage_text(option, code=""):
    entry = f"  {option} <n>  how far\n" if option else ""
    text = f"Usage: twig [options]\n\n  --fast  hurry\n  --loud  say more\n{entry}"
    return {"package.json": '{"bin": {"twig": "a.js"}}', "a.js": f"const opts = parse(`{text}`)\n{code}\n"}


def listed(*flags):
    return "".join(f"- `{flag}`: what it does\n" for flag in flags)


ROWS = rows_of(
    "cli-flag-undefined",
    reports("typed after the program", "full", fenced("sprig --gone"), {}, "README.md:2 --gone"),
    reports("prose, proved by the edit", "edit", "Pass `--output-dir` to choose.", RENAME, "README.md:1 --output-dir"),
    reports(
        "prose, proved by history", "history", "Pass `--output-dir` to choose.", RENAME, "README.md:1 --output-dir"
    ),
    reports(
        "short and long with a slash", "edit", "Pass `-o/--output-dir` to choose.", RENAME, "README.md:1 --output-dir"
    ),
    reports(
        "a typo in prose",
        "full",
        "Use `--retries` and `--ouptut-dir`.",
        {},
        "README.md:1 --ouptut-dir",
        needs="is_a_typo",
    ),
    reports("a lost hyphen in prose", "full", "Use `--retries` and `--outputdir`.", {}, "README.md:1 --outputdir"),
    reports(
        "a wrong middle word",
        "full",
        "Use `--retries` and `--forwarded-trust-ips`.",
        {},
        "README.md:1 --forwarded-trust-ips",
    ),
    reports(
        "a typo despite an open list",
        "full",
        {"README.md": fenced("sprig --retires 2")} | OPEN,
        {},
        "README.md:2 --retires",
        needs="is_a_typo",
    ),
    reports("run the program with it", "full", "Run sprig with `--gone-now`.", {}, "README.md:1 --gone-now"),
    reports(
        "help behind a launcher", "edit", fenced("$ uvx sprig@latest --help", *HELP), RENAME, "README.md:3 --output-dir"
    ),
    reports(
        "help under any language",
        "edit",
        fenced("Usage: sprig [OPTIONS]", *HELP, language="rust"),
        RENAME,
        "README.md:3 --output-dir",
    ),
    reports(
        "renamed, with a look-up by the old name left",
        "history",
        {"README.md": "Pass `--output-dir`.", "sprig/use.py": 'value = options.get("output-dir")\n'},
        RENAME,
        "README.md:1 --output-dir",
    ),
    reports(
        "renamed in the table, and left where it is unpacked",
        "edit",
        {"package.json": '{"bin": {"twig": "a.js"}}', "a.js": TABLE, "README.md": fenced("twig --swc")},
        {"a.js": TABLE.replace("'--swc': Boolean", "'--fast': Boolean")},
        "README.md:2 --swc",
    ),
    reports(
        "a subcommand in a folder called test",
        "edit",
        {"sprig/cli.py": "", "sprig/commands/test/cli.py": CLI, "README.md": fenced("sprig test --retries 2")},
        {"sprig/commands/test/cli.py": CLI.replace("--retries", "--tries")},
        "README.md:2 --retries",
    ),
    reports("in an alias", "edit", fenced("alias s='sprig --output-dir x'"), RENAME, "README.md:2 --output-dir"),
    reports(
        "in a list of words", "full", fenced('run(["sprig", "--gone"])', language="python"), {}, "README.md:2 --gone"
    ),
    reports(
        "a subcommand in a file called test",
        "edit",
        {"sprig/cli.py": "", "sprig/cli/test.py": CLI, "README.md": fenced("sprig test --retries 2")},
        {"sprig/cli/test.py": CLI.replace("--retries", "--tries")},
        "README.md:2 --retries",
    ),
    reports("flags added by the module's own package", "full", GO_HELPER, {}, "README.md:2 --gone"),
    reports(
        "a hand-written parser's helper",
        "edit",
        {"go.mod": "module twig\n", "main.go": HAND_WRITTEN, "README.md": fenced("twig --level=2")},
        {"main.go": "package main\nfunc main() {}\n"},
        "README.md:2 --level",
    ),
    reports(
        "a package that is itself called tool",
        "full",
        {"pyproject.toml": pyproject("tool"), "tool/more.py": CLI, "README.md": fenced("tool --gone")},
        {"sprig/cli.py": False},
        "README.md:2 --gone",
    ),
    reports(
        "beside a flag of the project", "full", fenced("ionice sprig --retries 2 --gone"), {}, "README.md:2 --gone"
    ),
    reports(
        "after the wrapper's option and its value",
        "full",
        fenced("runuser -u www sprig --retries 2 --gone"),
        {},
        "README.md:2 --gone",
    ),
    reports(
        "after an assignment", "edit", fenced("sudo TZ=UTC sprig --output-dir a"), RENAME, "README.md:2 --output-dir"
    ),
    reports(
        "alone, proved by history", "history", fenced("sudo sprig --output-dir a"), RENAME, "README.md:2 --output-dir"
    ),
    reports("behind a launcher too", "full", fenced("sudo -E uv run sprig --gone"), {}, "README.md:2 --gone"),
    reports(
        "only another subcommand's",
        "full",
        {"sprig/cli.py": TWO_COMMANDS, "README.md": fenced("sprig build --region eu")},
        {},
        "README.md:2 --region",
        needs="is_only_another_subcommands",
    ),
    quiet(
        "the edit adds options in a loop",
        "edit",
        fenced("sprig --retries 2"),
        cli('"--retries"', "next(load())"),
        {"--retries": "names_are_built_now"},
    ),
    quiet(
        "another program's", "edit", fenced("rsync --output-dir x"), RENAME, {"--output-dir": "another program's flag"}
    ),
    quiet(
        "prose with no owner",
        "full",
        "Use `--retries` and `--something-else`.",
        {},
        {"--something-else": "only_mentioned"},
    ),
    quiet(
        "an opposite is no typo", "full", "Use `--retries` and `--min-depth`.", {}, {"--min-depth": "only_mentioned"}
    ),
    quiet(
        "a near name of another tool",
        "full",
        "Use `--retries`, and pass `--output-dirs` to curl.",
        {},
        {"--retries": "another program's flag", "--output-dirs": "another program's flag"},
    ),
    quiet(
        "a near name that the code passes on",
        "full",
        {"README.md": "Use `--retries` and `--output-dirs`.", "sprig/run.py": 'run(["other", "--output-dirs"])\n'},
        {},
        {"--output-dirs": "only_mentioned"},
    ),
    quiet(
        "an open list",
        "full",
        {"README.md": fenced("sprig --something-else")} | OPEN,
        {},
        {"--something-else": "takes_unknown_options"},
    ),
    quiet(
        "docker's, after a blank to fill in",
        "full",
        fenced("docker run -v {{ sprig dir }}:/a --network host x/sprig"),
        {},
        {"-v": "another program's flag", "--network": "another program's flag"},
    ),
    quiet(
        "listed as removed",
        "history",
        fenced("--retries N     how", "--output-dir        Removed alias"),
        RENAME,
        {"--output-dir": "no claim"},
    ),
    quiet(
        "said to work no more",
        "history",
        "`--output-dir` (`-o`) and `--x` (`-x`), no longer work.",
        RENAME,
        {"--output-dir": "no claim"},
    ),
    quiet(
        "once ours, now another's that the help speaks of",
        "history",
        "# `--output-dir` support",
        cli('parser.add_argument("-o", "--output-dir", default="out")', "# honours their --output-dir"),
        {"--output-dir": "is_still_spoken_of"},
    ),
    quiet(
        "a helper in some bin folder",
        "full",
        {"etc/bin/tint": "#!/bin/sh\ncat\n", "README.md": fenced("tint --html")},
        {},
        {"--html": "parser_is_unknown"},
    ),
    quiet(
        "a wrapped description",
        "full",
        fenced("Usage: sprig", *HELP, "      --color-moved feature. Set this to stop"),
        {},
        {"--color-moved": "only_mentioned"},
    ),
    quiet(
        "a sample of the error",
        "full",
        fenced("$ sprig --gone", "error: unrecognized arguments: --gone"),
        {},
        {"--gone": "no claim"},
    ),
    quiet(
        "still accepted as an abbreviation",
        "history",
        fenced("Usage: sprig", *HELP) + "\nPass `--retries`.",
        {"sprig/cli.py": CLI.replace("allow_abbrev=False", "").replace("--retries", "--retries-max")},
        {"--retries": "is_an_abbreviation"},
    ),
    quiet(
        "a subcommand that is a script of its own",
        "full",
        {"more/bin/sprig-get": "#!/bin/sh\n", "README.md": fenced("sprig get --list")},
        {},
        {"--list": "subcommand_is_a_script"},
    ),
    quiet(
        "a negation that is now built from a list",
        "history",
        {"README.md": "Pass `--no-npm`."} | cli("--retries", "--no-npm"),
        {"sprig/cli.py": CLI + 'SWITCHES = ["git", "npm"]\n'},
        {"--no-npm": "turned_up_elsewhere"},
    ),
    quiet(
        "two spellings in one",
        "full",
        fenced("Usage: sprig", *HELP, "  --colo[u]r     when"),
        {},
        {"--colo": "no claim"},
    ),
    quiet(
        "after a program that it runs",
        "full",
        fenced("sprig node index.js --inspect-it"),
        {},
        {"--inspect-it": "follows_another_program"},
    ),
    quiet("an idea", "full", "A `sprig --fast` would help.", {}, {"--fast": "is_not_an_instruction"}),
    quiet("a warning", "full", "Do not add a helper such as `sprig --fast`.", {}, {"--fast": "is_not_an_instruction"}),
    quiet("another language", "full", "Künftig: `sprig --fast`.", {}, {"--fast": "is_not_an_instruction"}),
    reports("an instruction", "full", "To hurry, run `sprig --fast`.", {}, "README.md:1 --fast"),
    reports("a command that a sentence explains", "full", "`sprig --fast` skips that.", {}, "README.md:1 --fast"),
    reports(
        "four are missing as surely as three",
        "full",
        fenced("sprig --north", "sprig --south", "sprig --east", "sprig --west"),
        {},
        *("README.md:2 --north", "README.md:3 --south", "README.md:4 --east", "README.md:5 --west"),
    ),
    leads(
        "a hand-written parser that nothing bears out",
        "full",
        {"bin/twig": "#!/bin/sh\n" + SHELL, "README.md": fenced("twig --gone")},
        {},
        "README.md:2 --gone",
    ),
    reports(
        "a usage text is the parser",
        "edit",
        usage_text("--depth") | {"README.md": fenced("twig --depth 2")},
        usage_text("--levels"),
        "README.md:2 --depth",
    ),
    reports(
        "a usage text, by history",
        "history",
        usage_text("--depth") | {"README.md": fenced("twig --fast --depth 2")},
        usage_text("--levels"),
        "README.md:2 --depth",
    ),
    quiet(
        "hidden from the usage text",
        "edit",
        usage_text("--max-rows", "opts.maxRows") | {"README.md": fenced("twig --max-rows 2")},
        usage_text("", "opts.maxRows"),
        {"--max-rows": "only_left_the_usage_text"},
    ),
    reports(
        "a usage text that lags behind the real parser",
        "edit",
        {
            "README.md": fenced("sprig --output-dir a"),
            "sprig/help.py": 'H = """Usage: sprig\n' + "\n".join(HELP) + '"""',
        },
        RENAME,
        "README.md:2 --output-dir",
    ),
    *(
        reports(
            f"prose on a subcommand's page: {mode}",
            mode,
            {"sprig/cli.py": BOTH_HAVE_REGION, "docs/build.md": page},
            {"sprig/cli.py": TWO_COMMANDS},
            "docs/build.md:3 --region",
        )
        for mode, page in (
            ("edit", "# Building\n\nPass `--region`."),
            ("history", "# sprig build\n\n- `--region`: where"),
        )
    ),
    reports(
        "an option table of tuples",
        "edit",
        {"sprig/cli.py": 'OPTIONS = [("-f", "--fast", {"help": "a"})]\n', "README.md": "Pass `--fast`."},
        {"sprig/cli.py": 'OPTIONS = [("-f", "--quick", {"help": "a"})]\n'},
        "README.md:1 --fast",
    ),
    reports(
        "a client's config in YAML",
        "full",
        fenced("command: sprig", "args:", "  - --retries", "  - --gone", language="yaml"),
        {},
        "README.md:5 --gone",
    ),
    quiet(
        "a title in capitals",
        "full",
        "# The --Output-Dir Option\n\nUse `--retries`.",
        {},
        {"--Output-Dir": "only_mentioned"},
    ),
    quiet(
        "a title whose text says that it is gone",
        "history",
        "## `--output-dir`\n\nRemoved in 7.0.",
        RENAME,
        {"--output-dir": "passage_speaks_of_the_past"},
    ),
    quiet(
        "handed to a loop over a dependency's schema",
        "history",
        {
            "README.md": "Pass `--north-gate`.",
            "sprig/cli.py": CLI
            + "".join(f'parser.add_argument("--{side}-gate")\n' for side in ("north", "south", "east", "west")),
        },
        {"sprig/cli.py": CLI + 'for name in gates.SCHEMA:\n    parser.add_argument(f"--{name}")\n'},
        {"--north-gate": "may_come_from_elsewhere_now"},
    ),
    quiet("a wish", "full", "Suppose you add `sprig --gone`.", {}, {"--gone": "no claim"}),
    quiet(
        "a plugin's subcommand",
        "full",
        {"sprig/cli.py": GROUP, "README.md": fenced("sprig publish mine --key x")},
        {},
        {"--key": "subcommand_is_unknown"},
    ),
    quiet(
        "after a shell script's operands",
        "full",
        {"bin/twig": "#!/bin/sh\n" + SHELL, "README.md": fenced("twig a b --c-d")},
        {},
        {"--c-d": "follows_another_program"},
    ),
    quiet(
        "under a heading about the past",
        "edit",
        "# Sprig\n\n## Release notes\n\n" + fenced("sprig --output-dir x"),
        RENAME,
        {"--output-dir": "no claim"},
    ),
    quiet(
        "the name as an operand",
        "full",
        fenced("black sprig --check", "journalctl -u sprig --since today"),
        {},
        {"--check": "only_mentioned", "-u": "another program's flag", "--since": "only_mentioned"},
    ),
    quiet(
        "after a known tool",
        "edit",
        fenced("pytest sprig --output-dir a"),
        RENAME,
        {"--output-dir": "another program's flag"},
    ),
    quiet(
        "another tool, run in the project's image",
        "full",
        fenced("docker run example/sprig ls --all"),
        {},
        {"--all": "another program's flag"},
    ),
    quiet(
        "in a config sample that does not name the project",
        "edit",
        fenced('args: ["--output-dir"]', language="yaml"),
        RENAME,
        {"--output-dir": "another program's flag"},
    ),
    leads(
        "a letter that the listed flag lacks",
        "full",
        "- `-o, --output-dir`: where\n- `-r, --retries`: how often\n- `--max-depth`: how deep\n",
        {},
        "README.md:2 -r",
        needs="is_the_letter_of_a_known_flag",
    ),
    quiet(
        "a letter that the code keeps apart from its flag",
        "full",
        {"README.md": "- `-r, --retries`: how often\n"} | cli("RETRIES = 3", 'RETRIES, LETTER = 3, "r"'),
        {},
        {"-r": "not ours"},
    ),
    reports(
        "only that of a cobra command whose parent is in another file",
        "full",
        GO_COMMANDS | {"README.md": fenced("twig port --quay 2", "twig port open --quay 2 --tide")},
        {},
        "README.md:2 --quay",
    ),
    quiet("built in", "full", fenced("sprig --help"), {}, {"--help": "holds"}),
    quiet("one letter, with no command", "edit", listed("-o"), cli('"-o", ', ""), {"-o": "short flag"}),
    quiet(
        "one name shared with another program's list",
        "edit",
        listed("--retries", "--ipv4", "--proxy", "--silent"),
        WITHOUT_RETRIES,
        dict.fromkeys(("--retries", "--ipv4", "--proxy", "--silent"), "already false") | {"--retries": "was_not_ours"},
    ),
    quiet(
        "another program's list",
        "full",
        listed("--retries", "--ipv4", "--proxy", "--silent"),
        {},
        dict.fromkeys(("--ipv4", "--proxy", "--silent"), "list_is_another_programs")
        | {"--retries": "another program's flag"},
    ),
    quiet(
        "a list of which less than most is ours",
        "full",
        listed("--retries", "--max-depth", "--proxy", "--silent"),
        {},
        dict.fromkeys(("--proxy", "--silent"), "list_is_another_programs"),
    ),
    leads(
        "in a config sample",
        "full",
        "Use `--retries`.\n\n" + fenced("- id: sprig", '  args: ["--output-dirs"]', language="yaml"),
        {},
        "README.md:5 --output-dirs",
    ),
    quiet("a stand-in", "full", fenced("sprig --your-option"), {}, {"--your-option": "name_is_a_placeholder"}),
    quiet(
        "run with a flag that the code passes on",
        "full",
        {
            "README.md": "Run sprig with `--frozen-lockfile`.",
            "ci.yml": "run: yarn --frozen-lockfile\n",
        },
        {},
        {"--frozen-lockfile": "only_mentioned"},
    ),
    quiet("letters run together", "full", fenced("sprig -vx"), {}, {"-vx": "has_one_dash"}),
    quiet(
        "an abbreviation",
        "full",
        {"README.md": fenced("sprig --forwarded x")} | cli("allow_abbrev=False", ""),
        {},
        {"--forwarded": "is_an_abbreviation"},
    ),
    quiet(
        "a parser of its own",
        "full",
        {
            "sprig/cli.py": 'run("--slow" in argv, "--loud" in argv)\n',
            "README.md": fenced("sprig --slow --loud --fast"),
        },
        {},
        {"--fast": "parser_is_unknown"},
    ),
    quiet(
        "listed with the flags of several subcommands",
        "full",
        {"sprig/cli.py": TWO_COMMANDS, "README.md": "## sprig build\n\n" + listed("--depth", "--quiet", "--region")},
        {},
        {"--region": "may_be_of_this_subcommand"},
    ),
    quiet(
        "another of the project's programs has it",
        "full",
        TWO_PROGRAMS | {"README.md": fenced("twig --retries 2")},
        {},
        {"--retries": "another_program_has_it"},
    ),
    quiet(
        "a field that it may be built from",
        "full",
        {"README.md": fenced("sprig --log-file a"), "sprig/more.py": "class More:\n    log_file: str\n"},
        {},
        {"--log-file": "is_spelled_in_the_code"},
    ),
    quiet(
        "a key of a table of options",
        "full",
        {"README.md": fenced("sprig --log-file a"), "sprig/options.yml": "log-file:\n  type: str\n"},
        {},
        {"--log-file": "is_a_key_in_a_data_file"},
    ),
    leads(
        "a source file cannot be read",
        "full",
        {"README.md": fenced("sprig --fast"), "sprig/more.py": NOT_TEXT},
        {},
        "README.md:2 --fast",
        skipped=("sprig/more.py",),
    ),
    quiet(
        "a typer option moved to a file that does not import typer",
        "edit",
        {"sprig/cli.py": TYPER, "README.md": fenced("sprig --dry-run")},
        {
            "sprig/cli.py": TYPER.replace(", dry_run: bool = False", "") + "app.command()(sync)\n",
            "sprig/run.py": "def sync(dry_run: bool = False): pass\n",
        },
        {"--dry-run": "parameter_moved"},
    ),
    quiet(
        "moved to a table that a loop reads",
        "edit",
        fenced("sprig --retries 2"),
        cli(RETRIES, 'for name in numbers("retries"):\n    parser.add_argument(f"--{name}")\n'),
        {"--retries": "turned_up_elsewhere"},
    ),
    quiet(
        "now a field of a parser of its own",
        "edit",
        fenced("sprig --output-dir a"),
        {"sprig/cli.py": OWN_PARSER},
        {"--output-dir": "parser_was_rewritten"},
    ),
    quiet(
        "moved to another file's table by an earlier commit",
        "history",
        fenced("sprig --max-depth 2"),
        cli('parser.add_argument("--max-depth", type=int, default=5)\n', "")
        | {"sprig/limits.py": 'NUMBERS = ["max-depth"]\n'},
        {"--max-depth": "still_in_the_code"},
    ),
    quiet(
        "one word, moved to a file of options by an earlier commit",
        "history",
        fenced("sprig --retries 2"),
        WITHOUT_RETRIES | {"sprig/options.py": 'NUMBERS = ["retries"]\n'},
        {"--retries": "is_in_an_unread_table"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
