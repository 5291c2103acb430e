from checks.rows import each, leads, quiet, reports, rows_of, verify
from checks.samples import SPRIG, cli, fenced
from scans import play

MORE = cli("RETRIES = 3", "RETRIES = 7")
CRATES = {
    "bin/Cargo.toml": '[package]\nname = "twig"\n',
    "bin/src/main.rs": "use clap::Parser;\n#[derive(Parser)]\nstruct Args {\n"
    "    #[arg(long, default_value_t = HOPS)]\n    hops: u8,\n}\n",
    "lib/Cargo.toml": '[package]\nname = "twig-lib"\n',
    "lib/src/lib.rs": "pub const HOPS: u8 = 5;\n",
    "README.md": "# twig\n\n- `--hops`: how far (default: 5)",
}
SUBCOMMANDS = """import argparse
commands = argparse.ArgumentParser().add_subparsers()
push = commands.add_parser("push")
push.add_argument("--jobs", type=int, default=2)
pull = commands.add_parser("pull")
pull.add_argument("--jobs", type=int, default=8)
"""

ROWS = rows_of(
    "default-mismatch",
    reports("in an entry", "full", "- `--retries`: how often (default: 4)", {}, "README.md:1 --retries"),
    reports("through a constant", "edit", "- `--retries`: how often (default: 3)", MORE, "README.md:1 --retries"),
    reports(
        "in a sentence",
        "edit",
        "Use the `--retries` command line flag, which defaults to `3`.",
        MORE,
        "README.md:1 --retries",
    ),
    reports(
        "joined by and", "edit", "It is set by the `--retries` flag and defaults to 3.", MORE, "README.md:1 --retries"
    ),
    reports(
        "a bare word with a digit",
        "full",
        "- `--output-dir`: Defaults to site2 which is made",
        {},
        "README.md:1 --output-dir",
    ),
    reports(
        "of a variable", "full", "- `SPRIG_CACHE_HOME`: where (default: `store`)", {}, "README.md:1 SPRIG_CACHE_HOME"
    ),
    reports(
        "a constant of another package",
        "edit",
        CRATES,
        {"lib/src/lib.rs": "pub const HOPS: u8 = 9;\n"},
        "README.md:3 --hops",
    ),
    leads(
        "a constant that is named as a variable's default",
        "full",
        {"README.md": "- `SPRIG_API_TOKEN` (default: `4`)"} | cli("RETRIES = 3", "RETRIES = 3\nDEFAULT_API_TOKEN = 5"),
        {},
        "README.md:1 SPRIG_API_TOKEN",
    ),
    quiet("the same", "full", "- `--retries`: how often (default: 3)", {}, {"--retries": "holds"}),
    quiet(
        "one per system",
        "full",
        "- `--retries`: defaults to `4` on Linux and `3` elsewhere",
        {},
        {"--retries": "no claim"},
    ),
    quiet(
        "a description",
        "full",
        "- `--output-dir`: where (default: automatic)",
        {},
        {"--output-dir": "may_be_a_description"},
    ),
    leads(
        "another file falls back in its own way",
        "full",
        {
            "README.md": "- `SPRIG_CACHE_HOME` (default: `store`)",
            "sprig/b.py": 'import os\nos.getenv("SPRIG_CACHE_HOME")\n',
        },
        {},
        "README.md:1 SPRIG_CACHE_HOME",
    ),
    quiet(
        "of an option that no reader found",
        "full",
        "- `--colour`: when (default: `4`)",
        {},
        {"--colour": "default of an unknown option"},
    ),
    quiet(
        "now computed",
        "edit",
        "- `--max-depth` (default: 5)",
        cli("=5", "=os.cpu_count()"),
        {"--max-depth": "default is not a static value"},
    ),
    quiet(
        "a zero that means not set",
        "edit",
        "- `--max-depth` (default: 5)",
        cli("=5", "=0"),
        {"--max-depth": "default is not a static value"},
    ),
    quiet(
        "one for each subcommand",
        "full",
        {"sprig/cli.py": SUBCOMMANDS, "README.md": "- `--jobs` (default: 4)"},
        {},
        {"--jobs": "has_several_defaults"},
    ),
    leads(
        "only the help states one",
        "full",
        {"README.md": "- `--max-depth` (default: 4)"} | cli("default=5", 'help="how deep (default: 5)"'),
        {},
        "README.md:1 --max-depth",
    ),
    quiet(
        "of what a negated flag turns off",
        "full",
        {"README.md": "- `--no-colour` (default: true)"}
        | cli('"--forwarded-allow-ips"', '"--no-colour", action="store_true", default=False'),
        {},
        {"--no-colour": "flag_is_negated"},
    ),
    project=SPRIG,
)


def markers(items):
    body = f"impl Default for BunConfig {{\n  fn default() -> Self {{\n  Self {{ markers: vec![{items}] }}\n  }}\n}}\n"
    return {"src/bun.rs": "struct BunConfig {\n    markers: Vec<String>,\n}\n" + body}


def probe(seconds):
    return {"sprig/net.py": f"def probe(url, patience={seconds}):\n    pass\n"}


ROWS += rows_of(
    "default-mismatch",
    reports(
        "a list, under its heading",
        "edit",
        {"README.md": "## Bun\n\n### `markers`\n\nDefault: `['b', 'a']`"} | markers('"a", "b"'),
        markers('"a"'),
        "README.md:5 markers",
    ),
    reports(
        "in a sample's comment",
        "edit",
        {
            "README.md": fenced("retryDelay: 1  # default: 5", language="yaml"),
            "a.js": "const defaults = { retryDelay: 5 }",
        },
        {"a.js": "const defaults = { retryDelay: 0 }"},
        "README.md:2 retryDelay",
    ),
    quiet(
        "a parameter that the page is not about",
        "edit",
        {"README.md": "## Printer\n\n- `patience` (default `20`)"} | probe(20),
        probe(30),
        {"patience": "may_be_a_namesake"},
    ),
    quiet(
        "a zero that stands for the old default",
        "edit",
        {"README.md": "## fetch\n\n- `max_rows` (default `5`)", "sprig/a.py": "def fetch(max_rows=5):\n    pass\n"},
        {"sprig/a.py": "def fetch(max_rows=0):\n    max_rows = max_rows or 5\n"},
        {"max_rows": "zero_gives_way_to_the_old_default"},
    ),
    project=SPRIG,
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)


def test_a_default_in_another_base_is_the_same(tmp_path):
    code = {"sprig/mode.py": 'parser.add_argument("--mode", type=int, default=0o660)\n'}
    page = "- `--mode`: who may read (default: `{}`)"
    assert not play(tmp_path / "same", "full", SPRIG | code | {"README.md": page.format("0660")}, {}).findings
    assert play(tmp_path / "other", "full", SPRIG | code | {"README.md": page.format("0644")}, {}).findings
