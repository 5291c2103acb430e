import pytest
from fact_summary import summary

from docsdrift.code import rust
from docsdrift.model.facts import Flag, Value
from docsdrift.model.parsers import CLAP

CASES = {
    "derive with subcommands": (
        """
use clap::Parser;
use verbosity::Verbosity;
#[derive(Parser)]
#[command(name = "kiln")]
struct Cli {
    #[arg(short, long, env, global = true, default_value_t = 2 * 3)]
    max_heat: u32,
    #[command(flatten)]
    loud: Verbosity,
    #[command(subcommand)]
    command: Option<Commands>,
}
#[derive(Subcommand)]
enum Commands {
    #[command(visible_alias = "f")]
    FireUp { #[arg(long = "dry", aliases = ["test"], hide = true)] r#try: bool, pot: String },
    Run(RunArgs),
}
#[derive(Args)]
#[command(rename_all = "snake_case")]
struct RunArgs {
    #[cfg_attr(unix, arg(long))]
    as_user: HashMap<String, String>,
    #[arg(trailing_var_arg = true)]
    rest: Vec<String>,
}""",
        ["/ --max-heat,-m=6", "/fire-up --dry,--test hidden", "/run --as_user", "$MAX_HEAT=6", "command /fire-up f"]
        + ["command /run", "from-dependency /", "pass-through /run", "program kiln"],
    ),
    "a Parser may be a subcommand's, and its method may hold the default": (
        """
#[derive(Parser)]
struct Fire { #[arg(long)] heat: Option<u32> }
impl Fire { fn heat(&self) -> u32 { self.heat.unwrap_or(lib::HEAT) } }""",
        ["? --heat=HEAT"],
    ),
    "structopt default through a lazy static": (
        """
lazy_static! { static ref HEAT_STR: String = HEAT.to_string(); }
#[derive(StructOpt)]
struct O { #[structopt(name = "max", long, default_value = &HEAT_STR)] heat: u32 }""",
        ["? --max=HEAT"],
    ),
    "builder": (
        """
const DRY: &str = "dry";
fn main() {
    Command::new("kiln").version("1").infer_long_args(true)
        .arg(Arg::new("pot"))
        .arg(Arg::new("id").long(DRY).short('d').env("DRY").default_value("no"))
        .subcommand(Command::new("fire").arg(arg!(-H --heat <N> "Not --cold")))
        .arg(Arg::from_usage("-o, --out=[FILE] 'Where'"));
    Arg::new("x").long(name);
}""",
        ["/ --version,-V hidden", "/ --dry,-d=no abbreviates", "/fire --heat,-H abbreviates", "/ --out,-o abbreviates"]
        + ["$DRY=no", "command /fire", "built-names ?", "program kiln"],
    ),
    "a child process is no command": (
        'use clap::Arg;\nfn f() { Command::new("git").arg("--all").env("A_B", "1"); }',
        [],
    ),
    "gumdrop": (
        '#[derive(gumdrop::Options)]\nstruct O { #[options(free)] a: A, #[options(default = "1")] max_n: u8 }',
        ["? --max-n=1"],
    ),
    "argh": (
        "#[derive(FromArgs)]\nstruct O { #[argh(option, short = 'n', default = \"5\")] max_n: u8 }",
        ["? --max-n,-n=5"],
    ),
    "getopts": ('use getopts::Options;\nfn f() { o.optopt("o", "out", "", ""); }', ["? --out,-o"]),
    "lexopt": ("fn f() { match a { Short('n') | Long(\"number\") => {} } }", ["? --number,-n"]),
    "pico-args": (
        'use pico_args::Arguments;\nfn f() { a.contains(["-h", "--help"]); s.contains("x"); }',
        ["? --help,-h"],
    ),
    "variables": (
        """
fn f() {
    env::var("A_DB").unwrap_or_else(|_| "a.db".to_string());
    env::var("A_ON").map(|v| v == "1").unwrap_or(true);
    env::var_os(format!("A_{key}"));
    env::set_var("A_OUT", "1");
}""",
        ["$A_DB=a.db", "$A_ON", "$A_*"],
    ),
    "tests define nothing": ('#[cfg(test)]\nmod tests { fn f() { env::var("A_B"); } }', []),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    facts = rust.read(text)
    assert summary(facts) == expected
    assert not facts.unparsable
    if any(not line.startswith("$") or "*" in line for line in expected):
        assert any(mark in text.encode() for mark in rust.OPTION_MARKS)


@pytest.mark.parametrize("text", [text for text, _ in CASES.values()], ids=CASES)
def test_a_file_cut_short_gives_no_line_beyond_its_end(text):
    for end in range(0, len(text), 7):
        facts = rust.read(text[:end])
        assert all(fact.line <= text[:end].count("\n") + 1 for fact in (*facts.flags, *facts.variables))


def test_lines_help_and_bound_variable():
    text = '#[derive(Args)]\nstruct A {\n/// How\n/// hot\n#[arg(long = "heat", env = "HEAT")]\nh: u8,\n}'
    flag = Flag(("--heat",), 5, "clap", help="How hot", variable="HEAT", end_line=6, is_local=True, rules=CLAP)
    assert rust.read(text).flags == (flag,)


def test_constants():
    text = "pub const A: u64 = 2 * 3;\nstatic B: LazyLock<String> = LazyLock::new(|| lib::C.to_string());"
    assert dict(rust.read(text).constants) == {"A": Value("number", "6", 1), "B": Value("ref", "C", 2)}


def test_without_tests_keeps_lines_and_other_items():
    text = "#[cfg(test)]\nuse a::b;\n#[cfg(not(test))]\nfn f() {}\n#[cfg(test)]\nimpl<A, B> T {\n}\nfn g() {}"
    lines = [line.strip() for line in rust.without_tests(text).split("\n")]
    assert lines == ["", "", "#[cfg(not(test))]", "fn f() {}", "", "", "", "fn g() {}"]
