import pytest
from fact_summary import summary

from docsdrift.code import c
from docsdrift.model.facts import Value

CASES = {
    "getopt_long": (
        "static struct option o[] = {\n#ifdef X\n{\"width\", 1, NULL, 'w'},\n#endif\n{NULL, 0, NULL, 0}};",
        ["? --width,-w abbreviates"],
    ),
    "argp": (
        'struct argp_option o[] = {{"out", \'o\', "F", OPTION_HIDDEN, "Where"}, {"NOTE", 0, 0, OPTION_DOC, ""}, {0}};',
        ["? --out,-o hidden abbreviates"],
    ),
    "gflags": ('DEFINE_int32(heat, 9, "");', ["/ --heat,-heat=9"]),
    "CLI11": ('app.add_option("-o,--out", o, ""); app.add_option("file", f);', ["? --out,-o"]),
    "cxxopts": ('cxxopts::Options o; o.add_options()("o,out", "")\n("dry", "");', ["? --out,-o", "? --dry"]),
    "getenv through a macro": ('#define KEY "A_B"\nchar *v = getenv(KEY); /* getenv("A_C") */', ["$A_B"]),
    "another table of strings": ('#include <getopt.h>\nstruct colour c[] = {{"red", 1, 0, 0}};', []),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_definitions(text, expected):
    facts = c.read(text)
    assert summary(facts) == expected
    assert not facts.unparsable
    if any(not line.startswith("$") or "*" in line for line in expected):
        assert any(mark in text.encode() for mark in c.OPTION_MARKS)


@pytest.mark.parametrize("text", [text for text, _ in CASES.values()], ids=CASES)
def test_a_file_cut_short_gives_no_line_beyond_its_end(text):
    for end in range(0, len(text), 7):
        facts = c.read(text[:end])
        assert all(fact.line <= text[:end].count("\n") + 1 for fact in (*facts.flags, *facts.variables))


def test_a_macro_with_two_values_has_no_known_value():
    text = "#define A (2 * 3)\n#if X\n#define B 1\n#else\n#define B 2\n#endif\n#define F(x) x"
    assert dict(c.read(text).constants) == {"A": Value("number", "6", 1), "B": Value("dynamic")}
