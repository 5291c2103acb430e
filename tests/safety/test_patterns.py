"""Before 3.11.5, Python's `re` misreads a possessive quantifier on a group, and says nothing.

Write `(?>(?:ab|c)*)`, which means the same and runs in the same time. On one character or one class, as in `\\w++`,
a possessive quantifier is safe.
"""

import ast
import importlib
import re
from pathlib import Path

import pytest

from docsdrift.code.declarations import compiled
from docsdrift.model.patterns import Uncompiled, regex
from docsdrift.text.languages import LANGUAGES

ROOT = Path(__file__).resolve().parents[2]
SOURCES = sorted(path for path in (ROOT / "docsdrift").rglob("*.py") if path.name != "__main__.py")
ONE_CHARACTER = {"LITERAL", "NOT_LITERAL", "IN", "ANY"}
# A closing bracket, or a part that an f-string fills in, then a possessive quantifier.
WRITTEN = re.compile(r"(?:(?<!\\)\)|\0)(?:[*+?]|\{[\d,]+\})\+")


def is_misread(parsed):
    """Whether a parsed pattern repeats more than one character possessively, at any depth."""
    if isinstance(parsed, tuple) and parsed and str(parsed[0]) == "POSSESSIVE_REPEAT":
        body = parsed[1][2]
        return len(body) != 1 or str(body[0][0]) not in ONE_CHARACTER
    return isinstance(parsed, list | tuple | re._parser.SubPattern) and any(map(is_misread, parsed))


def patterns_in(value):
    if isinstance(value, re.Pattern | Uncompiled):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from patterns_in(item)


def strings_in(source):
    """Each string, with NUL for a part of an f-string that is filled in: patterns are also built at run time."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.JoinedStr):
            yield "".join(part.value if isinstance(part, ast.Constant) else "\0" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            yield node.value if isinstance(node.value, str) else node.value.decode("latin-1")


def test_no_compiled_pattern_repeats_a_group_possessively():
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for path in SOURCES)
    values = [list(vars(importlib.import_module(name)).values()) for name in names]
    patterns = list(patterns_in(values))
    assert len(patterns) > 300
    assert [one.pattern for one in patterns if is_misread(re._parser.parse(one.pattern, one.flags))] == []


@pytest.mark.parametrize("row", LANGUAGES, ids=lambda row: row.name)
def test_no_pattern_of_a_language_does(row):
    forms = [row.annotation, row.parameter, row.field_parameter, row.private, row.unseen]
    forms += [form for _, form in row.declares]
    patterns = [*row.comments, *row.strings, *(compiled(form).pattern for form in forms)]
    assert [one for one in patterns if is_misread(re._parser.parse(one))] == []


def test_no_string_in_the_source_does():
    strings = ((path.name, text) for path in SOURCES for text in strings_in(path.read_text("utf-8")))
    assert [(name, text) for name, text in strings if WRITTEN.search(text)] == []


@pytest.mark.parametrize("pattern", [r"(?:a|bc)*+", r"x(?=(a)++)", r"a|(?:b(?:cd){1,3}+)", r"(?:ab)?+"])
def test_both_tests_know_the_class(pattern):
    assert is_misread(re._parser.parse(pattern))
    assert any(WRITTEN.search(text) for text in strings_in(f"re.search(rf'{{name}}' {pattern!r}, text)"))


def test_a_pattern_is_compiled_at_its_first_use_and_then_acts_as_any_other(monkeypatch):
    seen, real = [], re.compile
    monkeypatch.setattr(re, "compile", lambda *given: seen.append(given) or real(*given))
    word = regex(r"o(a)r", re.IGNORECASE)
    assert (word.pattern, seen) == (r"o(a)r", [])
    assert [word.search(text)[1] for text in ("an OAR", "a board")] == ["A", "a"]
    assert seen == [(r"o(a)r", re.IGNORECASE)]
