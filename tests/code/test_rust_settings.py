"""Variables that are built from a prefix and the fields of serde structs."""

from scans import lines, play, table

from docsdrift.code import rust

NET = "#[derive(Deserialize)]\npub struct Net { pub deadline: u64 }\n"
FIGMENT = 'Env::prefixed("APP_").split("__")'
CONFIG = 'Environment::with_prefix("app").separator("__")'


def program(provider, fields="net: Net"):
    load = f"fn main() {{ let settings: Settings = load({provider}); }}\n"
    return f"#[derive(Debug, serde::Deserialize)]\nstruct Settings {{ {fields} }}\n{load}"


@table(
    "provider, fields, names",
    ("figment", FIGMENT, "net: Option<Net>, port: u16", {"APP_NET__DEADLINE", "APP_PORT"}),
    ("config-rs", CONFIG, "net: Net", {"APP__NET__DEADLINE"}),
    ("a prefix separator", CONFIG + '.prefix_separator("_")', "net: Net", {"APP_NET__DEADLINE"}),
    ("flattened", 'envy::prefixed("APP_")', "#[serde(flatten)] net: Net", {"APP_DEADLINE"}),
    ("renamed", FIGMENT, '#[serde(rename = "a", alias = "b")] c: u8, #[serde(skip)] d: u8', {"APP_A", "APP_B"}),
    ("keys that are rewritten", FIGMENT + ".map(shorten)", "net: Net", set()),
)
def test_names(provider, fields, names):
    assert {variable.name for variable in rust.read(NET + program(provider, fields)).variables} == names


MAIN = program(FIGMENT)
STRUCT, _, LOAD = MAIN.partition("fn main")


@table(
    "after, found",
    ("a key is renamed", {"src/main.rs": NET.replace("deadline", "wait") + MAIN}, True),
    ("the separator changes", {"src/main.rs": NET + MAIN.replace('"__"', '"_"')}, True),
    ("a section moves to another file", {"src/main.rs": MAIN, "src/net.rs": NET}, False),
    ("all structs move", {"src/main.rs": "fn main" + LOAD, "src/settings.rs": NET + STRUCT}, False),
)
def test_edits(tmp_path, after, found):
    before = {"src/main.rs": NET + MAIN, "README.md": "Set the environment variable `APP_NET__DEADLINE`.\n"}
    assert lines(play(tmp_path, "edit", before, after)) == ["README.md:1 env-undefined APP_NET__DEADLINE"] * found
