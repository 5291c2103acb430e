import random

import pytest

from docsdrift.model.errors import Unreadable
from docsdrift.session.merge import without_change

UNREADABLE = Unreadable("too large")


def lines(text):
    return "".join(f"{line}\n" for line in text.split("/") if line).encode() if isinstance(text, str) else text


@pytest.mark.parametrize(
    ("original", "left", "now", "expected"),
    [
        pytest.param("a/b", "a/B", "a/B", "a/b", id="nobody else"),
        pytest.param("a/b/c", "A/b/c", "A/b/C", "a/b/C", id="apart"),
        pytest.param("a/b", "A/b", "A/B", "a/B", id="neighbours"),
        pytest.param("f(--a, 5)", "f(--b, 5)", "f(--b, 7)", "f(--a, 7)", id="the same line"),
        pytest.param("f(--a)", "f(--b)", "f(--c)", "f(--c)", id="the same word"),
        pytest.param("a/b/c", "A/b/c", "a/b/C", "a/b/C", id="undone, and more"),
        pytest.param("a/b/c", "a/c", "x/a/c/y", "x/a/b/c/y", id="a deleted line is put back"),
        pytest.param("a/b/c", "a/c", "a/x/c", "a/b/x/c", id="where another was added"),
        pytest.param("a/b/c", "a/c", "a/b/c/d", "a/b/c/d", id="but not twice"),
        pytest.param("a/c", "a/b/c", "a/b/x/c", "a/x/c", id="an added line is taken out"),
        pytest.param("x/x/a/x", "x/x/A/x", "x/A/x/x", "x/a/x/x", id="repeated lines"),
        pytest.param("f(a)/f(b)/f(c)", "f(A)/f(b)/f(C)", "f(A2)/f(B)/f(C)", "f(A2)/f(B)/f(c)", id="rows of one shape"),
        pytest.param("a/b", "A/b", b"A\r\nb\r\nc\r\n", "a/b/c", id="new line ends"),
        pytest.param(None, "a", "a/b", None, id="a created file stays the session's"),
        pytest.param("a", None, "b", "b", id="a deleted file was written anew"),
        pytest.param("a", "b", None, None, id="deleted by another"),
        pytest.param("a", "b", UNREADABLE, UNREADABLE, id="made unreadable by another"),
        pytest.param("a", Unreadable("too large"), UNREADABLE, "a", id="made unreadable by the session"),
    ],
)
def test_the_sessions_change_is_taken_out(original, left, now, expected):
    assert without_change(lines(original), lines(left), lines(now)) == lines(expected)


@pytest.mark.parametrize("seed", range(30))
def test_changes_to_different_lines_always_separate(seed):
    chance = random.Random(seed)
    authors = [chance.choice(["session", "user", "nobody"]) for _ in range(40)]

    def text(*changers):
        return "".join(
            f"line{n} = {'new' if who in changers else 'old'}{n}\n" for n, who in enumerate(authors)
        ).encode()

    assert without_change(text(), text("session"), text("session", "user")) == text("user")
