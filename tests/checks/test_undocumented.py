from checks.core_cases import CLI, cli, reports, rows

LIST = "- `--output-dir`: a\n- `--retries`: b\n- `--forwarded-allow-ips`: c\n"
READS = {"sprig/b.py": "import os\n" + "".join(f'os.getenv("SPRIG_{x}")\n' for x in ("A", "B", "C", "D", "TEST_E"))}
BOUND = """import click
@click.group()
def main(): pass
@main.command()
@click.option("--a", envvar="SPRIG_A")
@click.option("--b", envvar="SPRIG_B")
@click.option("--c", envvar="SPRIG_C")
def serve(a, b, c): pass
@main.command()
@click.option("--d", envvar="SPRIG_D")
def publish(d): pass
"""
VARIABLES = "- `SPRIG_A`: a\n- `SPRIG_B`: b\n- `SPRIG_C`: c\n"


@rows(
    ("absent from its siblings' list", "plain", LIST, {}, "--max-depth"),
    (
        "added by the edit",
        "edit",
        LIST + "- `--max-depth`: d",
        {"sprig/cli.py": CLI + 'parser.add_argument("--new")'},
        "--new",
    ),
    ("mentioned elsewhere on the page", "plain", LIST + "\nSee also `--max-depth`.", {}),
    ("documented by its negation", "plain", LIST + "- `--no-max-depth`: d", {}),
    ("deprecated", "plain", {"README.md": LIST} | cli("default=5", 'help="Deprecated"'), {}),
    ("hidden", "plain", {"README.md": LIST} | cli("default=5", "help=argparse.SUPPRESS"), {}),
    ("a list of a few favourites", "plain", "- `--retries`: b\n- `--output-dir`: a", {}),
)
def test_flags(tmp_path, row):
    reports(tmp_path, row, "cli-flag-undocumented", "cli-flag-undocumented")


@rows(
    ("absent from its siblings' list", "plain", READS | {"README.md": VARIABLES}, {}, "SPRIG_D"),
    ("in the template", "plain", READS | {"README.md": VARIABLES, ".env.example": "# SPRIG_D=1\n"}, {}),
    ("another subcommand's", "plain", {"sprig/b.py": BOUND, "README.md": VARIABLES}, {}),
    ("on another page", "plain", READS | {"README.md": VARIABLES, "more.md": "Set `SPRIG_D`."}, {}),
)
def test_variables(tmp_path, row):
    reports(tmp_path, row, "env-undocumented", "env-undocumented")
