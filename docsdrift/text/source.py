"""Source text with its comments, strings and brackets known. Readers match patterns against this, not raw text."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate

from ..model.budget import check_time, in_time
from ..model.patterns import regex
from .languages import language_named

Span = tuple[int, int]  # start and end offsets; the end is exclusive

_TEMPLATE_TEXT = r"(?>(?:[^`\\$]++|\\[\s\S]|\$(?!\{))*)"
_SPACE_UNLESS_A_BREAK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_BRACKET = regex(r"[()\[\]{}]")
_PAIRS = {")": "(", "]": "[", "}": "{"}
_QUOTED = regex(r"""(?:r#{0,8})?("{3}|'{3}|["'`])""")


@cache
def _patterns(language: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """One pattern for a language's comments and strings, and one for its comments alone."""
    row = language_named(language)
    return re.compile("|".join(row.comments + row.strings)), re.compile("|".join(row.comments))


@cache
def _bracket_or(separator: str) -> re.Pattern[str]:
    return re.compile(r"[(\[{]|" + re.escape(separator))


def _tokens(raw: str, language: str, position: int, limit: int) -> Iterator[Span]:
    """The comments and strings between two offsets."""
    search = _patterns(language)[0].search
    while match := search(raw, position, limit):
        check_time()
        start, position = match.span()
        if match.lastgroup == "template":
            position = _template_end(raw, start)
        elif match.lastgroup == "heredoc":  # the rest of the line that opens it is code
            start = match.start("heredoc")
            yield from _tokens(raw, language, match.start(), start)
        yield start, position


def _template_end(raw: str, start: int) -> int:
    """Where the JavaScript template that opens at `start` ends."""
    text, code = re.compile(_TEMPLATE_TEXT + r"(`|\$\{|)"), re.compile(_patterns("javascript")[0].pattern + "|[{}]")
    opened = ["`"]
    position = start + 1
    while opened:
        in_text = opened[-1] == "`"
        match = text.match(raw, position) if in_text else code.search(raw, position)
        if not match or not (token := match[1] if in_text else match[0]):
            return len(raw)
        position = match.end()
        if token == ("`" if in_text else "}"):
            opened.pop()
        elif token in ("`", "{", "${"):
            opened.append(token)
    return position


def _blank(text: str) -> str:
    if "\n" not in text:
        return " " * len(text)
    return text.encode("ascii", "replace").translate(_SPACE_UNLESS_A_BREAK).decode()  # one byte for each character


def matches_beside(words: tuple[str, ...], pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches of a pattern that stays on one line and always holds one of these words.

    A pattern with no fixed start is tried at every character. The words are found many times faster.
    """
    lines: set[Span] = set()
    for word in words:
        end = 0
        while (found := text.find(word, end)) >= 0:
            end = text.find("\n", found) + 1 or len(text)
            lines.add((text.rfind("\n", 0, found) + 1, end))
    for line in in_time(sorted(lines)):
        yield from pattern.finditer(text, *line)


def line_starts(text: str) -> Sequence[int]:
    """The offset of each line, and one past the end of the text. An array takes a fraction of a list's memory."""
    return array("q", accumulate([len(line) + 1 for line in text.split("\n")], initial=0))


def row_of(text: str, starts: Sequence[int], line: int) -> str:
    """One line of a text with these `line_starts`, without its break. "" if there is no such line."""
    return text[starts[line - 1] : starts[line] - 1] if 0 < line < len(starts) else ""


def line_finder(text: str) -> Callable[[int], int]:
    """A function from an offset in `text` to its 1-based line."""
    starts = line_starts(text)[:-1]

    def line_of(offset: int) -> int:
        check_time()  # every reader asks this for each thing that it finds
        return max(1, bisect_right(starts, offset))

    return line_of


class Source:
    """Three views of one file, with the same offsets.

    raw    the file as it is
    text   comments blanked
    shape  comments and the insides of strings blanked, so that only real code can match

    `language` is a name or a fence label, so `Source(block.text, block.language).shape` is the code of a sample.
    """

    def __init__(self, raw: str, language: str) -> None:
        self.raw = raw
        self.language = language_named(language)
        self.strings: dict[int, int] = {}  # start to end of each string literal, quotes included
        text: list[str] = []
        shape: list[str] = []
        done = 0
        is_a_comment = _patterns(self.language.name)[1].match
        for start, end in _tokens(raw, self.language.name, 0, len(raw)):
            code, token = raw[done:start], raw[start:end]
            if token[0] == "\n":  # a heredoc has no quotes
                self.strings[start] = end
                kept, hollow = token, _blank(token)
            elif is_a_comment(raw, start):
                kept = hollow = _blank(token)
            else:
                self.strings[start] = end
                kept = token
                hollow = '"' + _blank(token[1:-1]) + '"' if len(token) > 1 else '"'
            text += (code, kept)
            shape += (code, hollow)
            done = end
        self.text = "".join(text) + raw[done:]
        self.shape = "".join(shape) + raw[done:]

    @cached_property
    def line(self) -> Callable[[int], int]:
        """The 1-based line of an offset."""
        return line_finder(self.raw)

    def span_of_line(self, line: int) -> Span:
        """The span of a line, with its line break. Empty for a line past the end."""
        offsets = range(len(self.raw))
        return bisect_left(offsets, line, key=self.line), bisect_left(offsets, line + 1, key=self.line)

    @cached_property
    def _brackets(self) -> tuple[dict[int, int], bool]:
        closers: dict[int, int] = {}
        stack: list[int] = []
        balanced = True
        for match in in_time(_BRACKET.finditer(self.shape)):
            opener = _PAIRS.get(match[0])
            if opener is None:
                stack.append(match.start())
            elif stack and self.shape[stack[-1]] == opener:
                closers[stack.pop()] = match.start()
            else:
                balanced = False
        return closers, balanced and not stack

    @property
    def balanced(self) -> bool:
        return self._brackets[1]

    def close(self, opening: int) -> int:
        """The offset of the bracket that closes the one at `opening`; `opening` itself if none does."""
        return self._brackets[0].get(opening, opening)

    def trim(self, start: int, end: int) -> Span:
        while start < end and self.shape[start].isspace():
            start += 1
        while end > start and self.shape[end - 1].isspace():
            end -= 1
        return start, end

    def split(self, start: int, end: int, separator: str = ",") -> list[Span]:
        """The non-empty parts of a span between separators that stand outside brackets and strings."""
        stops = _bracket_or(separator)
        parts: list[Span] = []
        position = start
        while match := stops.search(self.shape, position, end):
            if match[0] == separator:
                parts.append(self.trim(start, match.start()))
                start = position = match.end()
            else:
                position = self.close(match.start()) + 1
        parts.append(self.trim(start, end))
        return [part for part in parts if part[0] < part[1]]

    def arguments(self, opening: int) -> list[Span]:
        """The comma-separated parts inside the bracket at `opening`."""
        return self.split(opening + 1, self.close(opening))

    def string(self, span: Span) -> str | None:
        """What a span says if it is exactly one string literal; escapes and interpolations stay as written."""
        start, end = span
        if self.strings.get(start) != end or not (quote := _QUOTED.match(self.raw, start)):
            return None
        return self.raw[quote.end() : end].rstrip("#").removesuffix(quote[1])


class Text(str):
    """A file's text that keeps its `Source`, so that the readers of options, routes and exports share one."""

    @cached_property
    def sources(self) -> dict[str, Source]:
        return {}


def source_of(text: str, language: str) -> Source:
    if not isinstance(text, Text):
        return Source(text, language)
    if language not in text.sources:
        text.sources[language] = Source(text, language)
    return text.sources[language]
