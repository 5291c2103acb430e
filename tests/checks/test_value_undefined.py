from checks.rows import each, quiet, reports, rows_of, verify
from checks.samples import SPRIG, fenced, two_packages


def flag(choices, more=""):
    return {"sprig/report.py": f'parser.add_argument("--report", choices={choices})\n{more}'}


def union(values):
    return {"a.ts": f"type Mode = {values}\nexport interface Options {{\n  mode?: Mode\n}}\n"}


def literal(values):
    return {"sprig/a.py": f"def run(mode: Literal[{values}]):\n    pass\n"}


def go(second):
    constants = f'type Mode string\n\nconst (\n\tA Mode = "fast"\n\tB Mode = "{second}"\n)\n'
    return {"a.go": f'package a\n\n{constants}\ntype C struct {{\n\tMode Mode `yaml:"mode"`\n}}\n'}


PYTHON_ENUM = 'class Mode(StrEnum):\n    FAST = "fast"\n    SAFE = "safe"\nclass Config(BaseModel):\n    mode: Mode\n'
RUST_ENUM = """#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode { Fast, Safe }
#[derive(Deserialize)]
struct C { mode: Mode }
"""
BOTH, ONE = flag('["json", "plain"]'), flag('["json"]')
TYPED = {"README.md": fenced("sprig --report=plain")}
YAML = {"README.md": fenced("mode: safe", language="yaml")}

ROWS = rows_of(
    "value-undefined",
    reports("typed after a flag", "edit", TYPED | BOTH, ONE, "README.md:2 --report=plain"),
    reports("in a full scan", "full", TYPED | ONE, {}, "README.md:2 --report=plain"),
    reports(
        "a named union, in a list below its key",
        "edit",
        {"README.md": "## `mode`\n\n- `fast`: quick\n- `safe`: slow"} | union("'fast' | 'safe'"),
        union("'fast' | 'sure'"),
        "README.md:4 mode=safe",
    ),
    reports(
        "Literal, in a call",
        "edit",
        {"README.md": fenced('run(mode="safe")', language="python")} | literal('"fast", "safe"'),
        literal('"fast"'),
        "README.md:2 mode=safe",
    ),
    reports("typed Go constants, in a sample", "edit", YAML | go("safe"), go("sure"), "README.md:2 mode=safe"),
    quiet("computed", "edit", TYPED | BOTH, flag("sorted(WRITERS)"), {"plain": "values are not all known"}),
    quiet(
        "another program's", "edit", {"README.md": fenced("rsync --report plain")} | BOTH, ONE, {"plain": "not ours"}
    ),
    quiet(
        "kept as an alias",
        "edit",
        TYPED | BOTH,
        flag('["json"], type=unalias', 'OLD = {"plain": "json"}\n'),
        {"plain": "was_written_anew"},
    ),
    quiet("a key, with no change", "full", YAML | go("sure"), {}, {"safe": "is_not_typed_after_a_flag"}),
    quiet(
        "a word in capitals", "full", {"README.md": fenced("sprig --report KIND")} | ONE, {}, {"KIND": "is_in_capitals"}
    ),
    quiet(
        "a placeholder",
        "full",
        {"README.md": fenced("sprig --report your-format")} | ONE,
        {},
        {"your-format": "name_is_a_placeholder"},
    ),
    *(
        quiet(title, "edit", YAML | {path: code}, {path: code.replace(old, new)}, {"safe": "values are not all known"})
        for title, path, code, old, new in (
            ("an enum with a computed member", "sprig/a.py", PYTHON_ENUM, '"safe"', "auto()"),
            (
                "an enum beside any text",
                "sprig/a.py",
                PYTHON_ENUM,
                '    SAFE = "safe"\nclass Config(BaseModel):\n    mode: ',
                "class Config(BaseModel):\n    mode: str | ",
            ),
            (
                "Literal beside another type",
                "sprig/a.py",
                'def run(mode: Literal["fast", "safe"]): ...',
                ', "safe"]',
                "] | Careful",
            ),
            ("a variant that takes the rest", "a.rs", RUST_ENUM, "Safe", "#[serde(untagged)] Other(String)"),
        )
    ),
    project=SPRIG,
) + rows_of(
    "value-undefined",
    quiet(
        "a page of another package",
        "edit",
        two_packages(YAML["README.md"], {"one/a.go": go("safe")["a.go"]}),
        {"one/a.go": go("sure")["a.go"]},
        {"safe": "is_about_another_package"},
    ),
)


@each(ROWS)
def test_row(row, tmp_path):
    verify(row, tmp_path)
