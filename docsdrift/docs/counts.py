"""The places where a text says how many there are of something: "16 mixins", "four built-in themes"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.budget import in_time
from ..model.patterns import regex
from ..text.source import matches_beside

_IN_WORDS = {
    word: number
    for number, word in enumerate(
        (
            *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"),
            *("fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
        ),
        start=2,
    )
}
# A number and the three words after it, of which one may be its noun. The text is in lower case.
_COUNT = regex(
    rf"(?<![\w.,:/#$~<>-])(?P<number>[1-9]\d{{0,2}}+|{'|'.join(_IN_WORDS)})\b"
    r"(?=(?P<after>(?:[*`]{0,2}+\s[*`]{0,2}+[a-z][\w-]{0,30}+){1,3}))"
)
_NUMBER_LAST = regex(r"(?<![\w-])(?P<after>[a-z]{3,30}+) \((?P<number>[1-9]\d{0,2}+)(?: total)?\)")  # Tools (12)
# "up to 5 hosts" and "the first two flags" do not say how many there are.
_NOT_THE_TOTAL = regex(
    r"\b(?:least|most|to|or|over|about|around|roughly|nearly|than|first|last|top|next|other|every|max|step) [*`]*+\Z"
)
_ENDS_THE_PHRASE = frozenset({"of", "or", "and", "to", "in", "for", "with", "the", "more", "new", "is", "has"})


class Count(NamedTuple):
    number: int
    noun: str  # in the singular
    offset: int


def counts_in(text: str) -> Iterator[Count]:
    """Each number with the plural that it counts."""
    text = text.lower()
    numbers_last = matches_beside((" (",), _NUMBER_LAST, text)
    for match in in_time((*_COUNT.finditer(text), *numbers_last)):
        start = match.start()
        noun = _first_plural(match["after"])
        if noun and not _NOT_THE_TOTAL.search(text, max(0, start - 12), start):
            yield Count(_IN_WORDS.get(match["number"]) or int(match["number"]), singular(noun), start)


def _first_plural(phrase: str) -> str:
    for word in phrase.replace("*", "").replace("`", "").split():
        if word in _ENDS_THE_PHRASE:
            break
        if word.endswith("s") and not word.endswith(("ss", "us")):
            return word.rpartition("-")[2]
    return ""


def singular(word: str) -> str:
    """What a word has in common with its plural: "polic" for policy and policies, "mixin" for mixins."""
    return re.sub(r"(?:ies|y|es|e|(?<!s)s)$", "", word)
