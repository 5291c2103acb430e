"""Large input costs work in proportion, can be stopped at any point, or is refused by name."""

import ast
import itertools
import os

import pytest
from cli.tool_project import CLI, DEAD, DEAD_LINK, make_project
from safety.rig import found, skipped
from scans import set_up, since_head

from docsdrift import code
from docsdrift.code.python import parse, pieces
from docsdrift.docs.editing import spans
from docsdrift.docs.formats import read_page
from docsdrift.model.budget import check_time, limited_by
from docsdrift.model.errors import OutOfTime
from docsdrift.model.sizes import MAX_SIZE, is_larger
from docsdrift.repo.git import Git
from docsdrift.text.haystack import Haystack
from docsdrift.text.languages import language_of

HARD_TO_CUT = '''\
import os
TEXT = """
def not_code():
    pass
"""
@first
@second(
1)
class Shelf:
    """Holds things."""
    size = 1
    @property
    def weight(self):
        return 1
# a comment at the margin
    if size:
        a = 1
    else:
        a = 2
    b = 1 + \\
2
try:
    import fast
except ImportError:
    fast = None
finally:
    pass
def main():
\tx = 1
\treturn x
'''


def counted(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **named: calls.append(args) or real(*args, **named))
    return calls


def test_a_file_parsed_in_pieces_gives_the_same_tree(monkeypatch):
    monkeypatch.setattr(pieces, "_PIECE_LENGTH", 0)
    attempts = counted(monkeypatch, parse, "attempt")
    tree = pieces.parse_in_pieces(HARD_TO_CUT, parse.attempt)
    assert len(attempts) == 10
    assert ast.dump(tree, include_attributes=True) == ast.dump(ast.parse(HARD_TO_CUT), include_attributes=True)


def test_a_large_class_is_never_parsed_in_one_call(monkeypatch):
    text = "class Big:\n" + "".join(f"    def f{n}(self):\n        return [1, 2, 3, 4]\n" for n in range(5000))
    attempts = counted(monkeypatch, parse, "attempt")
    tree, is_whole = parse.parse(text)
    assert (is_whole, len(tree.body[0].body)) == (True, 5000)
    assert max(len(piece.strip()) for (piece,) in attempts) < len(text) / 5


def test_a_file_past_the_limit_is_read_if_its_outline_fits():
    busy = "".join(f"def f{n}(a):\n    return [{'a, ' * 500}]\n" for n in range(900))
    assert is_larger(busy, MAX_SIZE)
    facts = code.read("cli.py", "python", busy + CLI)
    assert not facts.unparsable
    assert [flag.names for flag in facts.flags] == [flag.names for flag in code.read("cli.py", "python", CLI).flags]
    assert facts.flags


TOO_DENSE = {
    "python": ("sprig/cli.py", CLI + "a\n" * MAX_SIZE, "it has more than 800,000"),
    "statement": ("sprig/cli.py", CLI + "x = [\n" + "1,\n" * 70_000 + "]\n", "one statement has more than 200,000"),
    "doc": ("list.md", "- a\n" * (MAX_SIZE // 2), "it has more than 800,000"),
}


@pytest.mark.parametrize("kind", TOO_DENSE)
def test_a_file_too_dense_to_parse_is_named(tmp_path, kind):
    path, text, reason = TOO_DENSE[kind]
    root = make_project(tmp_path, edited={path: text, **DEAD_LINK})
    for mode in ((), ("--since", "HEAD")):
        assert reason in skipped(root, *mode)[path]
    assert found(root) == [DEAD]


def test_what_counts_towards_a_size():
    assert (is_larger("f(a, b)\n\n", 6), is_larger("f(a, b)\n\n", 7)) == (True, False)


LONG = {
    "a.md": "A paragraph.\n\n" * 200,
    "one_line.md": "Use `x` or [y](z.md). " * 200,
    "a.rst": "A paragraph.\n\n" * 200,
    "a.adoc": "A paragraph.\n\n" * 200,
    "a.1": ".TH A 1\n" + ".PP\nA paragraph.\n" * 200,
    "a.py": "import os\n" + "x = os.getenv('A_B')\n" * 200,
    "a.js": "x = process.env.A_B\n" * 200,
    "a.go": "package a\n" + 'var x = os.Getenv("A_B")\n' * 200,
}


@pytest.mark.parametrize("path", LONG)
def test_a_reading_stops_in_the_middle_of_a_file(path):
    checks = itertools.count()

    def run_out_soon():
        if next(checks) == 100:
            raise OutOfTime

    language = language_of(path)
    with pytest.raises(OutOfTime), limited_by(run_out_soon):
        code.read(path, language, LONG[path]) if language else read_page(path, LONG[path])
    check_time()
    assert next(checks) == 101  # the limit ended with its block


def test_many_dead_links_take_no_more_children_or_listings_than_a_few(tmp_path, monkeypatch):
    def cost(count):
        pages = {f"docs/p{n}.md": f"# Page {n}\n" for n in range(count)}
        before = pages | {"README.md": "".join(f"- [a]({path})\n" for path in pages), "docs/kept.md": "# Kept\n"}
        (tmp_path / str(count)).mkdir()
        root = set_up(tmp_path / str(count), "edit", before, {})
        for path in pages:
            (root / path).unlink()
        with monkeypatch.context() as patch:
            children, listings = counted(patch, Git, "ask"), counted(patch, os, "listdir")
            assert len(since_head(root).findings) == count
        return len(children), len(listings)

    assert cost(40) == cost(4)


def test_a_line_with_many_findings_is_searched_for_only_some(tmp_path, monkeypatch):
    settings = "import os\n" + "".join(f'use{n}(os.getenv("FERRY_N{n}"))\n' for n in range(120))
    doc = " ".join(f"Set the environment variable `FERRY_N{n}`." for n in range(120))
    root = set_up(
        tmp_path, "edit", {"README.md": doc, "env.py": settings}, {"env.py": settings.replace("FERRY", "BOAT")}
    )
    searches = counted(monkeypatch, spans, "_copies")
    assert (len(since_head(root).findings), len(searches)) == (120, 50)


def test_a_haystack_names_each_text_that_holds_a_needle_once():
    haystack = Haystack(["ab ab", "", "a", "b", "cab"], "\n")
    assert (haystack.holding("ab"), haystack.holding("x"), haystack.holding("")) == ([0, 4], [], [0, 1, 2, 3, 4])
