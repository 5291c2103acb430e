from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import CLI, SPRIG, cli

LIST = "- `--output-dir`: a\n- `--retries`: b\n- `--forwarded-allow-ips`: c\n"

ROWS = rows_of(
    "cli-flag-undocumented",
    reports("absent from its siblings' list", "full", LIST, {}, "README.md:3 --max-depth"),
    reports(
        "added by the edit",
        "edit",
        LIST + "- `--max-depth`: d",
        {"sprig/cli.py": CLI + 'parser.add_argument("--new")'},
        "README.md:4 --new",
    ),
    quiet("mentioned elsewhere on the page", "full", LIST + "\nSee also `--max-depth`.", {}, {"--max-depth": "holds"}),
    quiet(
        "deprecated",
        "full",
        {"README.md": LIST} | cli("default=5", 'help="Deprecated"'),
        {},
        {"--max-depth": "no claim"},
    ),
    quiet(
        "hidden",
        "full",
        {"README.md": LIST} | cli("default=5", "help=argparse.SUPPRESS"),
        {},
        {"--max-depth": "no claim"},
    ),
    quiet(
        "a list of a few favourites", "full", "- `--retries`: b\n- `--output-dir`: a", {}, {"--max-depth": "no claim"}
    ),
    quiet(
        "documented by its negation",
        "full",
        {"README.md": LIST + "- `--no-max-depth`: d"}
        | cli("type=int, default=5", "action=argparse.BooleanOptionalAction"),
        {},
        {"--max-depth": "no claim"},
    ),
    quiet(
        "on another page",
        "full",
        {"README.md": LIST, "more.md": "Pass `--max-depth`."},
        {},
        {"--max-depth": "documented on another page"},
    ),
    quiet(
        "the site writes the rest",
        "full",
        LIST + "\n```{argparse}\n:module: sprig.cli\n```\n",
        {},
        {"--max-depth": "no claim"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
