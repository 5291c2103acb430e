"""Each sample needs Python 3.12 or later, and must give the tree of its older spelling."""

import ast

import pytest

from docsdrift.code.python.newer_syntax import in_older_syntax
from docsdrift.code.python.parse import parse

SAMPLES = {
    "an alias": ("type Name = str", "Name = str"),
    "a generic alias": ("if x:\n    type Pair[T = int] = tuple[T, T]", "if x:\n    Pair = tuple[T, T]"),
    "type parameters": ("class A[T: (int, str)](B):\n  def f[*U](x): ...", "class A(B):\n  def f(x): ..."),
    "on several lines": ("def f[\n  T,  # one\n](x): ...", "def f(\n\nx): ..."),
    "the same quotes": ('f"a {row["id"]!r:>{width["x"]}} {{b}}"', "f\"a {row['id']!r:>{width['x']}} {{b}}\""),
    "nested": ('f"{f"{row["id"]}"}"', 'f"""{f\'{row["id"]}\'}"""'),
    "a comment in a field": ("f'{a # it's\n}'", 'f"""{a\n}"""'),
    "a backslash in a field": ('f"{"\\n".join(rows)}\\n"', "f\"{'_'.join(rows)}\\n\""),
    "a template": ('t"{name}" rt"\\d{a}"', 'f"{name}" rf"\\d{a}"'),
    "bare exceptions": ("try: a\nexcept A, b.B: c", "try: a\nexcept (A, b.B): c"),
}
UNTOUCHED = r'''
"""
type A = b
def f[T](): {
"""
type = type[0]  # it's
x = f"{a:#x} \N{EN DASH} {b[1:]}" if"{" else r"\""
'''


@pytest.mark.parametrize(("newer", "older"), SAMPLES.values(), ids=SAMPLES)
def test_newer_syntax_gives_the_tree_of_the_older_on_the_same_lines(newer, older):
    tree, expected = (ast.parse(f"{text}\n{UNTOUCHED}") for text in (in_older_syntax(newer), older))
    assert ast.dump(tree) == ast.dump(expected)
    assert tree.body[-1].lineno == expected.body[-1].lineno
    assert parse(newer)[1]


def test_older_syntax_keeps_its_meaning():
    assert ast.dump(ast.parse(in_older_syntax(UNTOUCHED))) == ast.dump(ast.parse(UNTOUCHED))


@pytest.mark.parametrize("text", ['f"{a', 'f"a\nb"', "def f[T(x): ...", "type A = ", 'f"{' * 2000])
def test_a_broken_file_stays_broken(text):
    assert not parse(text)[1]
