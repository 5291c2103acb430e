import re

import pytest

from docsdrift.text.source import Source, line_finder, matches_beside


def test_a_comment_is_blanked_to_its_own_length_whatever_its_letters():
    source = Source("a /* é 😀\n\udc80 */ b", "c")
    assert source.text == "a       \n     b"


@pytest.mark.parametrize("text", ["", "a", "a\n", "\n\nab\ncd"])
def test_each_offset_has_its_line(text):
    offsets = range(len(text) + 1)
    assert list(map(line_finder(text), offsets)) == [1 + text.count("\n", 0, offset) for offset in offsets]


@pytest.mark.parametrize("text", ["", "a.get(", "a.pop( b.get( c.get(\nd.set(\n\nxa.pop(", ".get(\n.pop(\n"])
def test_searching_beside_words_finds_what_searching_everywhere_does(text):
    pattern = re.compile(r"\b\w\.(?:get|pop)\(")
    found = matches_beside((".get(", ".pop("), pattern, text)
    assert [match.span() for match in found] == [match.span() for match in pattern.finditer(text)]
