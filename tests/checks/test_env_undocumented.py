from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG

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

ROWS = rows_of(
    "env-undocumented",
    reports("absent from its siblings' list", "full", READS | {"README.md": VARIABLES}, {}, "README.md:3 SPRIG_D"),
    quiet(
        "in the template",
        "full",
        READS | {"README.md": VARIABLES, ".env.example": "# SPRIG_D=1\n"},
        {},
        {"SPRIG_D": "documented on another page"},
    ),
    quiet("another subcommand's", "full", {"sprig/b.py": BOUND, "README.md": VARIABLES}, {}, {"SPRIG_D": "no claim"}),
    quiet(
        "on another page",
        "full",
        READS | {"README.md": VARIABLES, "more.md": "Set `SPRIG_D`."},
        {},
        {"SPRIG_D": "documented on another page"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
