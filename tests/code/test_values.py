import pytest

from docsdrift.code.values import evaluate
from docsdrift.model.facts import DYNAMIC, UNSET, Value
from docsdrift.text.source import Source

CONSTANTS = {"PORT": Value("number", "80", 7), "NAME": Value("text", "app", 8)}


def value(code, syntax="go"):
    return evaluate(Source(code, syntax), (0, len(code)), CONSTANTS)


@pytest.mark.parametrize(
    ("code", "syntax", "kind", "text"),
    [
        ('"a \\"b\\""', "go", "text", 'a "b"'),
        ('NAME + "-" + `x`', "go", "text", "app-x"),
        ("'fast' as const", "js", "text", "fast"),
        ('r#"a"#.to_string()', "rust", "text", "a"),
        ('Some(String::from("a"))', "rust", "text", "a"),
        ('&std::path::PathBuf::from("a")', "rust", "text", "a"),
        ("1_000u64", "rust", "number", "1000"),
        ("0xFF", "c", "number", "255"),
        ("(size_t) 4UL", "c", "number", "4"),
        ("-1", "go", "number", "-1"),
        ("2 * -0.25", "go", "number", "-0.5"),
        ("1e-3", "js", "number", "0.001"),
        ("10 - 2 - 3 * 2", "go", "number", "2"),
        ("int64(4 * 1<<20)", "go", "number", "4194304"),
        ("2 ** 10 / 4", "js", "number", "256"),
        ("true", "go", "bool", "true"),
        ("90*time.Second", "go", "duration", "90"),
        ("time.Hour + time.Duration(500) * time.Millisecond", "go", "duration", "3600.5"),
        ("std::time::Duration::from_secs(2 * 60)", "rust", "duration", "120"),
        ("config.PORT", "go", "ref", "PORT"),
        ("crate::limits::MAX.to_string()", "rust", "ref", "MAX"),
    ],
)
def test_known(code, syntax, kind, text):
    assert value(code, syntax) == Value(kind, text, 1)


def test_a_constant_keeps_its_line():
    assert value("uint16(PORT)") == CONSTANTS["PORT"]


@pytest.mark.parametrize("code", ["nil", "None", "undefined", "null", " "])
def test_unset(code):
    assert value(code) == UNSET


UNKNOWN = {
    "interpolation": "`a${b}`",
    "ruby interpolation": '"a#{b}"',
    "call": "cpus()",
    "empty constructor": "PathBuf::new()",
    "unknown operand": "OTHER * 2",
    "division differs by language": "7 / 2",
    "shift binds differently by language": "1<<20 - 1",
    "division by zero": "1 / 0",
    "octal": "0644",
    "condition": "a ? 1 : 2",
    "fallback": "a || 2",
    "list": "[1, 2]",
    "huge": "99 ** 99",
    "deep": "(" * 200 + "1" + ")" * 200,
    "long": "1+" * 100_000,
}


@pytest.mark.parametrize("code", UNKNOWN.values(), ids=UNKNOWN)
def test_dynamic(code):
    assert value(code, "js") == DYNAMIC
