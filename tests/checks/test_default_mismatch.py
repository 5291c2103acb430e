from checks.core_cases import cli, reports, rows

CHECK = "default-mismatch"
MORE = cli("RETRIES = 3", "RETRIES = 7")
CRATES = {
    "bin/Cargo.toml": '[package]\nname = "twig"\n',
    "bin/src/main.rs": "use clap::Parser;\n#[derive(Parser)]\nstruct Args {\n"
    "    #[arg(long, default_value_t = HOPS)]\n    hops: u8,\n}\n",
    "lib/Cargo.toml": '[package]\nname = "twig-lib"\n',
    "lib/src/lib.rs": "pub const HOPS: u8 = 5;\n",
    "README.md": "# twig\n\n- `--hops`: how far (default: 5)",
}


@rows(
    ("in an entry", "plain", "- `--retries`: how often (default: 4)", {}, "--retries"),
    ("through a constant", "edit", "- `--retries`: how often (default: 3)", MORE, "--retries"),
    ("in a sentence", "edit", "Use the `--retries` command line flag, which defaults to `3`.", MORE, "--retries"),
    ("joined by and", "edit", "It is set by the `--retries` flag and defaults to 3.", MORE, "--retries"),
    ("a bare word with a digit", "plain", "- `--output-dir`: Defaults to site2 which is made", {}, "--output-dir"),
    ("of a variable", "plain", "- `SPRIG_CACHE_HOME`: where (default: `store`)", {}, "SPRIG_CACHE_HOME"),
    ("a constant of another package", "edit", CRATES, {"lib/src/lib.rs": "pub const HOPS: u8 = 9;\n"}, "--hops"),
)
def test_reports(tmp_path, row):
    reports(tmp_path, row, CHECK)


@rows(
    ("the same", "plain", "- `--retries`: how often (default: 3)", {}),
    ("one per system", "plain", "- `--retries`: defaults to `4` on Linux and `3` elsewhere", {}),
    ("a description", "plain", "- `--output-dir`: where (default: automatic)", {}),
    (
        "another file falls back in its own way",
        "plain",
        {
            "README.md": "- `SPRIG_CACHE_HOME` (default: `store`)",
            "sprig/b.py": 'import os\nos.getenv("SPRIG_CACHE_HOME")\n',
        },
        {},
    ),
)
def test_stays_quiet(tmp_path, row):
    reports(tmp_path, row, CHECK)
