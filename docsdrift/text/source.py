"""Source text with its comments, strings and brackets known. Readers match patterns against this, not raw text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import accumulate

from ..model.budget import check_time, in_time

Span = tuple[int, int]  # start and end offsets; the end is exclusive

# An unterminated token runs to the end of its line (or of the file, if it may span lines) instead of failing,
# which keeps every scan linear.
_DOUBLE = r'"(?>(?:[^"\\\n]++|\\[\s\S])*)"?'
_SINGLE = r"'(?>(?:[^'\\\n]++|\\[\s\S])*)'?"
_LONG_DOUBLE = r'"(?>(?:[^"\\]++|\\[\s\S])*)"?'
_CHAR = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_TRIPLE = r'''"""(?>(?:[^"\\]++|\\[\s\S]|"(?!""))*)(?:""")?|\'\'\'(?>(?:[^'\\]++|\\[\s\S]|'(?!''))*)(?:\'\'\')?'''
_BLOCK_COMMENT = r"/\*(?>(?:[^*]++|\*(?!/))*)(?:\*/)?"
_SLASH_COMMENT = rf"//[^\n]*+|{_BLOCK_COMMENT}"
_JS_COMMENT = rf"/(?<!http:/)(?<!https:/)/[^\n]*+|{_BLOCK_COMMENT}"  # JSX text may hold a bare address
_JS_PATTERN = (
    r"/(?:(?<=[(,=:!&|?\[;\t\n]/)|(?<=[(,=:!&|?\[>{; ] /)(?![ >])|(?<=return /)|(?<=return/)|(?<==>/)"
    r"|(?<=[(,=:] /))"
    r"(?>(?:[^/\\\n\[]|\\[^\n]|\[(?>(?:[^\]\\\n]|\\[^\n]){0,200})\]){1,600})/"
)
# In JSX text a quote may be an apostrophe or an inch mark: one that follows a word or is never closed starts no string.
_JS_KEYWORD = "|".join(rf"(?<=\b{word}.)" for word in ("case", "from", "import", "in", "of", "return", "throw"))
_JS_QUOTED = "|".join(rf"{q}(?:(?<![\w\\].)|{_JS_KEYWORD})(?>(?:[^{q}\\\n]++|\\\r\n|\\[\s\S])*){q}" for q in "\"'")
_TEMPLATE_TEXT = r"(?>(?:[^`\\$]++|\\[\s\S]|\$(?!\{))*)"
_RUBY_DOUBLE = r'"(?>(?:[^"\\\n#]++|\\[\s\S]|#(?:\{[^{}\n]*+\})?)*)"?'  # an interpolation may hold quotes
_RUST_RAW = r'r(?:(?<!\wr)|(?<=\b[bc]r))"[^"]*+"?'
_TOKENS = {
    "c": (_SLASH_COMMENT, _DOUBLE, _CHAR),
    "go": (_SLASH_COMMENT, _DOUBLE, _CHAR, r"`[^`]*+`?"),
    "js": (_JS_COMMENT, _JS_PATTERN, _JS_QUOTED, "`"),  # templates nest: see _template_end
    "rust": (_SLASH_COMMENT, r'r(#{1,8})"[\s\S]*?(?:"\1|\Z)', _RUST_RAW, _LONG_DOUBLE, _CHAR),
    "python": (r"#[^\n]*+", _TRIPLE, _DOUBLE, _SINGLE),
    "ruby": (r"#[^\n]*+", _RUBY_DOUBLE, _SINGLE),
    "hash": (r"#(?<![^\s;]#)[^\n]*+", _DOUBLE, _SINGLE),  # shell, YAML, make: "$#" and "a#b" are no comment
    "other": (_SLASH_COMMENT, _DOUBLE, _SINGLE),
}
_SPACE_UNLESS_A_BREAK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_BRACKET = re.compile(r"[()\[\]{}]")
_PAIRS = {")": "(", "]": "[", "}": "{"}
_QUOTED = re.compile(r"""(?:r#{0,8})?("{3}|'{3}|["'`])""")


@cache
def _tokens(syntax: str) -> re.Pattern[str]:
    return re.compile("|".join(_TOKENS[syntax]))


def _template_end(raw: str, start: int) -> int:
    """Where the JavaScript template that opens at `start` ends."""
    text, code = re.compile(_TEMPLATE_TEXT + r"(`|\$\{|)"), re.compile(_tokens("js").pattern + "|[{}]")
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


def line_finder(text: str) -> Callable[[int], int]:
    """A function from an offset in `text` to its 1-based line."""
    starts = list(accumulate([len(line) + 1 for line in text.split("\n")[:-1]], initial=0))

    def line_of(offset: int) -> int:
        check_time()  # every reader asks this for each thing that it finds
        return max(1, bisect_right(starts, offset))

    return line_of


class Source:
    """Three views of one file, with the same offsets.

    raw    the file as it is
    text   comments blanked
    shape  comments and the insides of strings blanked, so that only real code can match
    """

    def __init__(self, raw: str, syntax: str) -> None:
        self.raw = raw
        self.strings: dict[int, int] = {}  # start to end of each string literal, quotes included
        text: list[str] = []
        shape: list[str] = []
        done = 0
        search = _tokens(syntax).search
        while match := search(raw, done):
            check_time()
            start, end = match.span()
            if syntax == "js" and raw[start] == "`":
                end = _template_end(raw, start)
            code, token = raw[done:start], raw[start:end]
            if token[0] in "/#":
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
        """With its line break. Empty for a line past the end."""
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
        stops = re.compile(r"[(\[{]|" + re.escape(separator))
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


def source_of(text: str, syntax: str) -> Source:
    if not isinstance(text, Text):
        return Source(text, syntax)
    if syntax not in text.sources:
        text.sources[syntax] = Source(str(text), syntax)
    return text.sources[syntax]
