"""What parsers do unasked: inheritance, abbreviations, --version, built-in flags and one-letter flags."""

from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG, cli, fenced

ROOT_FLAG = 'parser.add_argument("--force", action="store_true")\n'
OWN_FLAG = 'build.add_argument("--force", action="store_true")\n'
HELPER = 'def add_common(to):\n    to.add_argument("--force", action="store_true")\nadd_common(parser)\n'
VERSION = cli("parser.parse_args()", 'parser.add_argument("--version", action="version")\nparser.parse_args()')
LOCAL = 'root.Flags().Bool("loud", false, "")'
PERSISTENT = 'root.PersistentFlags().Bool("loud", false, "")'
SHARING = {"share.go": "package main\nfunc share() { build.Flags().AddFlagSet(root.Flags()) }\n"}


def argparse(*rows):
    start = """import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--mode")
build = parser.add_subparsers().add_parser("build")
"""
    return {"sprig/cli.py": start + "".join(rows) + "parser.parse_args()\n"}


def option(name):
    return f'parser.add_argument("{name}")\n'


def cobra(*rows):
    body = "".join(f"\t{row}\n" for row in rows)
    source = f"""package main
import "github.com/spf13/cobra"
func main() {{
\troot := &cobra.Command{{Use: "twig"}}
\tdb := &cobra.Command{{Use: "db"}}
\tfill := &cobra.Command{{Use: "fill"}}
\tfill.Flags().Int("seed", 1, "")
\troot.AddCommand(db)
\tdb.AddCommand(fill)
{body}\troot.Execute()
}}
"""
    return {"go.mod": "module example.com/twig\n", "main.go": source}


def clap(settings, version=""):
    source = f"""use clap::Parser;
#[derive(Parser)]
#[command(name = "twig"{version})]
struct Cli {{
    #[arg({settings})]
    loud: bool,
    #[command(subcommand)]
    command: Commands,
}}
#[derive(Subcommand)]
enum Commands {{ Build }}
"""
    return {"Cargo.toml": '[package]\nname = "twig"\n', "src/main.rs": source}


def typed(line):
    return {"README.md": fenced(line)}


PYTHON_ROWS = rows_of(
    "cli-flag-undefined",
    quiet(
        "moved to the root, and typed before the subcommand",
        "edit",
        typed("sprig --force build") | argparse(OWN_FLAG),
        argparse(ROOT_FLAG),
        {"--force": "holds"},
    ),
    quiet(
        "a value that looks like a subcommand",
        "edit",
        typed("sprig --mode build --force") | argparse(OWN_FLAG),
        argparse(ROOT_FLAG),
        {"--force": "holds"},
    ),
    quiet(
        "moved to a helper that other files may call for a subcommand",
        "edit",
        typed("sprig build --force") | argparse(OWN_FLAG),
        argparse(HELPER),
        {"--force": "holds"},
    ),
    reports(
        "the start of two flags",
        "edit",
        typed("sprig --out a") | argparse(option("--out")),
        argparse(option("--output"), option("--outline")),
        "README.md:2 --out",
    ),
    reports(
        "the start of a flag, where abbreviations are off",
        "edit",
        typed("sprig --retries 2"),
        cli("--retries", "--retries-max"),
        "README.md:2 --retries",
    ),
    quiet(
        "the start of one flag, in a sentence",
        "edit",
        {"README.md": "Pass `--out` to choose."} | argparse(option("--out")),
        argparse(option("--output")),
        {"--out": "is_an_abbreviation"},
    ),
    quiet(
        "--version may now come from the rest of the line",
        "edit",
        typed("sprig --version") | VERSION,
        cli("parse_args()", "parse_known_args()"),
        {"--version": "holds"},
    ),
    reports("another parser's hidden flag", "full", fenced("sprig --help-man"), {}, "README.md:2 --help-man"),
    reports("a letter that the program lacks", "full", fenced("sprig -z"), {}, "README.md:2 -z"),
    quiet("a letter that may be a value", "full", fenced("sprig --retries -z"), {}, {"-z": "has_one_dash"}),
    quiet("a letter after an operand", "full", fenced("sprig ssh -z"), {}, {"-z": "has_one_dash"}),
    quiet(
        "a letter kept in a constant",
        "full",
        typed("sprig -z") | {"sprig/letters.py": 'ZIP = "z"\n'},
        {},
        {"-z": "has_one_dash"},
    ),
    project=SPRIG,
)

OTHER_ROWS = rows_of(
    "cli-flag-undefined",
    reports(
        "a group's flag is no longer persistent",
        "edit",
        typed("twig db fill --loud") | cobra(PERSISTENT.replace("root", "db")),
        cobra(LOCAL.replace("root", "db")),
        "README.md:2 --loud",
    ),
    quiet(
        "local flags that another file hands on",
        "edit",
        typed("twig db --loud") | cobra(PERSISTENT) | SHARING,
        cobra(LOCAL),
        {"--loud": "holds"},
    ),
    quiet("a flag before its subcommand", "full", typed("twig db --seed 4 fill") | cobra(), {}, {"--seed": "holds"}),
    reports(
        "cobra's Version is gone",
        "edit",
        typed("twig --version") | cobra('root.Version = "1"'),
        cobra(),
        "README.md:2 --version",
    ),
    quiet(
        "cobra's Version is set in another file",
        "edit",
        {"README.md": fenced("twig --version", "twig -v")} | cobra('root.Version = "1"'),
        cobra() | {"stamp.go": 'package main\nfunc stamp(c *Tool) { c.Version = "1" }\n'},
        {"--version": "holds", "-v": "holds"},
    ),
    reports(
        "clap's flag is no longer global",
        "edit",
        typed("twig build --loud") | clap("long, global = true"),
        clap("long"),
        "README.md:2 --loud",
    ),
    reports(
        "clap's version is gone",
        "edit",
        typed("twig --version") | clap("long", ", version"),
        clap("long"),
        "README.md:2 --version",
    ),
)


@each(PYTHON_ROWS + OTHER_ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
