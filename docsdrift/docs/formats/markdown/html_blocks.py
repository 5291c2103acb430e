"""Paragraphs that start with a tag or template mark: the elements in them that are blocks, or are never shown."""

import re
from collections.abc import Callable

from ....model.patterns import regex
from ..draft import LineCounter, bare_language
from .context import Context
from .headings import read_heading
from .includes import read_comment
from .tables import is_simple_html_table, read_html_table
from .tags import TAG, read_tag, strip_tags

_OPENER = regex(
    r"`[^`\n]*+`|(?P<comment><!--|\{/\*|\{% comment %\})|\{% highlight (?P<highlight>[^%\n]*+)%\}"
    r"|<(?P<element>(?i:pre|script|style|svg|table|h[1-6]))(?=[\s>])"
)
_COMMENT_CLOSERS = {"<!--": "-->", "{/*": "*/}", "{% comment %}": "{% endcomment %}"}
_PRE_LANGUAGE = regex(r"""\blang(?:uage)?(?:-|=["']?)([\w+-]++)""")


class HtmlBlocks:
    """Unlike a paragraph, these elements run on over blank lines until they are closed."""

    def __init__(self, context: Context, text: str, lines: LineCounter, prose: Callable[[int, int], None]) -> None:
        self._context = context
        self._text = text
        self._line_at = lines.at
        self._prose = prose
        self._closers: dict[str, int] = {}

    def read(self, start: int, end: int, level: int) -> int:
        """Read the paragraph between two positions, and return the end of the last line that was read."""
        position = start
        while opener := _OPENER.search(self._text, position, end):
            position = opener.end()
            closer = _closer(opener)
            close = self._find(closer, position) if closer else -1
            if close < 0 or (opener["element"] and not self._is_block(opener, close)):
                continue
            self._prose(start, opener.start())
            self._read_element(opener, close, level)
            start = position = close + len(closer)
            if position > end:
                end = self._text.index("\n", position)
        self._prose(start, end)
        return end

    def _find(self, closer: str, start: int) -> int:
        """The offset of the next closer, or -1. It is remembered, since many openers may come before one closer."""
        found = self._closers.get(closer, 0)
        if 0 <= found < start:
            found = self._closers[closer] = self._text.find(closer, start)
        return found

    def _is_block(self, opener: re.Match[str], close: int) -> bool:
        tag = TAG.match(self._text, opener.start(), close)
        if not tag or tag[3].endswith("/"):
            return False
        if tag[2].lower() != "table":
            return True
        is_outer = 0 <= self._find("<" + tag[2], tag.end()) < close
        return not is_outer and is_simple_html_table(self._text[tag.end() : close])

    def _read_element(self, opener: re.Match[str], close: int, level: int) -> None:
        context, line = self._context, self._line_at(opener.start())
        tag = TAG.match(self._text, opener.start(), close) if opener["element"] else None
        body = self._text[(tag or opener).end() : close]
        if opener["comment"]:
            read_comment(context.draft, line, body)
        elif not tag:
            context.draft.code(line, body, level, bare_language(opener["highlight"]))
        else:
            name, body = tag[2].lower(), read_tag(context, tag, line) + body
            if name == "pre":
                language = _PRE_LANGUAGE.search(tag[3] + body[:80].partition(">")[0] * body.startswith("<code"))
                context.draft.code(
                    line, strip_tags(context, body, line), level, language[1].lower() if language else ""
                )
            elif name == "table":
                read_html_table(context, body, line, level)
            elif name[0] == "h":
                read_heading(context, body, line, int(name[1]))


def _closer(opener: re.Match[str]) -> str:
    if opener["element"]:
        return f"</{opener['element']}>"
    return "{% endhighlight %}" if opener["highlight"] else _COMMENT_CLOSERS.get(opener[0], "")
