"""The ways in which site generators pull another file into a page."""

import re

from ....model.patterns import regex
from ..draft import Draft

_INCLUDE = regex(
    r"""-++8<-++[ \t]++["'](?P<snippet>[^"'\n]++)["']"""  # MkDocs snippets
    r"|\{![ \t>+-]*+(?P<markdown_include>[^\s!{}]++)[^!{}\n]*+!\}"
    r"|\{\{[ \t]*+#(?:rustdoc_)?include[ \t]++(?P<mdbook>[^\s{}]++)[^{}\n]*+\}\}"
    r"""|\{%-?+\s*+include(?:-markdown|_relative)?\s++["']?+(?P<liquid>[^\s"'{}%]++)[^{}%]*+%\}"""
    r"|<<<[ \t]++(?P<vitepress>[^\s{#]++).*+"
)
_IN_COMMENT = regex(r"\s*+@include:\s*+([^\s{#]++)")
_ALONE_IN_CODE = regex(r"^[ \t]*+(?=--8<|\{!|\{\{)", re.M)
_SHOWS_SYNTAX = {"md", "markdown", "mdx", "hbs", "handlebars", "text", "txt", "jinja", "liquid"}


def read_include(draft: Draft, text: str, position: int, line: int) -> int:
    """Record the include at a position and return its end, or 0 if there is none."""
    match = _INCLUDE.match(text, position)
    if not match or not match.lastgroup:
        return 0
    target = match[match.lastgroup]
    is_variable = match.lastgroup == "liquid" and "." not in target
    if not is_variable:
        add_include(draft, line + text.count("\n", position, match.start(match.lastgroup)), target)
    return match.end()


def add_include(draft: Draft, line: int, target: str) -> None:
    """Record a target without the section or line range that may follow it: `main.rs:2:10`."""
    draft.link(line, target if "://" in target else target.partition(":")[0], "include")


def read_comment(draft: Draft, line: int, text: str) -> None:
    if match := _IN_COMMENT.match(text):
        add_include(draft, line, match[1])
    else:
        draft.comment(line, text)


def read_includes_in_code(draft: Draft, code: str, first_line: int, language: str) -> None:
    """Includes are expanded before fences are seen, so one that has a line of code to itself is real."""
    if ("8<" in code or "{!" in code or "include " in code) and language not in _SHOWS_SYNTAX:
        for line, text in enumerate(code.split("\n"), first_line):
            if match := _ALONE_IN_CODE.match(text):
                read_include(draft, text, match.end(), line)
