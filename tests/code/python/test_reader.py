import pytest
from fact_summary import summary

from docsdrift.code import python
from docsdrift.model.facts import DYNAMIC, Value

DEFAULTS = {
    "2 * 60": ("number", "120"),
    "-0.5": ("number", "-0.5"),
    "timedelta(minutes=2)": ("duration", "120"),
    "Path('out')": ("text", "out"),
    "int(os.getenv('A_A', '5'))": ("number", "5"),
    "config.LIMIT": ("ref", "LIMIT"),
    "None": ("unset", ""),
    "os.cpu_count()": ("dynamic", ""),
    "1 if x else 2": ("dynamic", ""),
    "1 / 0": ("dynamic", ""),
}
BROKEN = {
    "an unclosed call": "p.add_argument('--a', default=1\n",
    "Python 2": "print 'x'\np.add_argument('--a', default=1)",
    "a broken argument": "p.add_argument('--a', default=1, type=1 +)",
    "a broken header": "def f(:\n    p.add_argument('--a', default=1)",
    "a merge": "<<<<<<< HEAD\np.add_argument('--a', default=1)\n=======\n>>>>>>> b",
    "a NUL": "\0\np.add_argument('--a', default=1)",
}


@pytest.mark.parametrize(("expression", "expected"), DEFAULTS.items(), ids=DEFAULTS)
def test_defaults(expression, expected):
    facts = python.read(f"\ufeffimport os, config\np.add_argument('--a', default={expression})")
    assert [flag.default[:2] for flag in facts.flags] == [expected]


@pytest.mark.parametrize("text", BROKEN.values(), ids=BROKEN)
def test_a_broken_file_keeps_what_can_be_read(text):
    facts = python.read(text)
    assert (facts.unparsable, summary(facts)) == (True, ["? --a=1 abbreviates"])


def test_constants_are_what_is_assigned_once():
    text = "A = 1\nB = A + 1\nC = 1\nC = 2\nD = 1\ndef f():\n    global D\n    E = 1\nclass K:\n    F = 'x'\nG = f()"
    assert dict(python.read(text).constants) == {
        "A": Value("number", "1", 1),
        "B": Value("number", "2", 2),
        "F": Value("text", "x", 10),
        "G": DYNAMIC,
    }


FILLER = "    x = 1\n" * 30
LONG_FUNCTIONS = {
    "a read after an idle function": (f"def f():\n{FILLER}def g():\n{FILLER}    getenv('A_A')", 63),
    "a helper's helper": (
        f"def a(n):\n    return getenv(n)\ndef b(n):\n{FILLER}    return a(n)\ndef c():\n{FILLER}    b('A_A')",
        66,
    ),
    "a string that reaches the margin": (f'def f():\n{FILLER}    y = """\ntext\n"""\n    getenv("A_A")', 35),
    "a bracket that reaches the margin": (f"def f():\n{FILLER}    y = [\n1]\n    getenv('A_A')", 34),
}


@pytest.mark.parametrize(("text", "line"), LONG_FUNCTIONS.values(), ids=LONG_FUNCTIONS)
def test_skipping_idle_functions_loses_no_read(text, line):
    facts = python.read(text)
    assert (facts.unparsable, [variable[:2] for variable in facts.variables]) == (False, [("A_A", line)])
