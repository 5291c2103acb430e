"""The roff under both macro sets: escapes, arguments, and the lines that show nothing."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ....model.patterns import regex
from ..draft import Draft, code_span

_NAME = r"(?:\(..|\[[^\[\]]{0,40}+\]|.)"
_ESCAPE = regex(
    rf"\\(?:f(?P<font>{_NAME})|\*(?P<string>{_NAME})|(?=[(\[])(?P<glyph>{_NAME})|[nkmMFYV][+-]?{_NAME}"
    r"|s[+-]?(?:\(\d\d|\[[^\[\]]*+\]|\d)|[hvwlLDXZobxNHSR]'[^']{0,200}+'|(?P<letter>.|$))"
)
_LETTERS = {"e": "\\", "E": "\\", "t": "\t", **dict.fromkeys(" ~0", " "), **dict.fromkeys("&|^%:,/)cdurpz{}", "")}
_GLYPHS = {
    **dict.fromkeys(("aq", "oq", "cq", "ga", "aa", "Aq"), "'"),
    **dict.fromkeys(("dq", "lq", "rq", "Lq", "Rq", 'L"', 'R"', "q"), '"'),
    **dict.fromkeys(("hy", "mi"), "-"),
    **dict.fromkeys(("em", "--"), "—"),
    **dict.fromkeys(("ba", "bv", "or", "Ba"), "|"),
    **{"en": "–", "bu": "•", "rs": "\\", "ti": "~", "ha": "^", "ul": "_", "sl": "/", "at": "@", "Do": "$", "sh": "#"},
    **{"la": "<", "ra": ">", "Lt": "<", "Gt": ">", "lB": "[", "rB": "]", "eq": "=", "pl": "+", "C`": "", "C'": ""},
}
_TYPEWRITER = {"C", "CW", "CR", "CB", "V"}
_ITALIC = {"I", "2", "BI", "CI"}
_FONT_MARK = "\0"
_BEFORE_COMMENT = regex(r'(?>(?:[^\\]++|\\[^"#])*)(?=\\["#])')
_REQUEST = regex(r"[.'][ \t]*+([^\s\\]*+)[ \t]*+(.*+)")
_ARGUMENT = regex(r'"((?>(?:[^"]++|"")*))"?|((?>(?:[^\s\\]++|\\.?)+))')
_COMMAND = regex(r"[a-z][\w./ -]{0,80} --?\w")
_MAX_STRING = 200


class Line(NamedTuple):
    number: int
    macro: str  # "" for a line of text
    text: str  # still with its escapes


def shown_lines(draft: Draft, text: str, strings: dict[str, str]) -> Iterator[Line]:
    """The lines that are typeset, less comments, macro definitions and conditionals. Fills `strings` on the way."""
    in_definition, braces = False, 0
    for number, row in enumerate(text.split("\n"), 1):
        if ('\\"' in row or "\\#" in row) and (before := _BEFORE_COMMENT.match(row)):
            draft.comment(number, row[before.end() + 2 :])
            row = before[0].rstrip() or "."
        request = _REQUEST.match(row)
        macro = request[1] if request else ""
        if in_definition:
            in_definition = macro != "."
        elif braces or macro in ("if", "ie", "el", "while"):
            braces = max(0, braces + row.count("\\{") - row.count("\\}"))
        elif macro in ("de", "de1", "am", "ig"):
            in_definition = True
        elif request and macro == "ds":
            name, _, value = request[2].partition(" ")
            strings[name] = plain(value.lstrip().removeprefix('"'), strings)[:_MAX_STRING]
        elif macro or not request:
            yield Line(number, macro, request[2] if request else row)


def arguments(text: str) -> list[str]:
    return [bare or quoted.replace('""', '"') for quoted, bare in _ARGUMENT.findall(text)]


def plain(text: str, strings: Mapping[str, str]) -> str:
    """The text as it is shown, for code."""
    return _spell(text, strings, marks_code=False)


def prose(text: str, strings: Mapping[str, str]) -> str:
    """The text in the neutral spelling."""
    return _spell(text, strings, marks_code=True)


def _spell(text: str, strings: Mapping[str, str], marks_code: bool) -> str:
    if "\\" in text:
        text = _ESCAPE.sub(lambda escape: _resolve(escape, strings), text.replace(_FONT_MARK, ""))
    first, *runs = (text.replace("`", "'") if marks_code else text).split(_FONT_MARK)
    pieces = [first]
    for font, run in zip(runs[::2], runs[1::2], strict=False):
        if font in _ITALIC and pieces[-1].endswith(("-", "_")) and run[:1].isalpha():
            run = f"<{run}>"  # --with-PACKAGE stands for a family of flags
        elif marks_code and (font in _TYPEWRITER or (font == "B" and _COMMAND.match(run))):
            run = code_span(run)
        if run:
            pieces.append(run)
    return "".join(pieces).replace("``", "")


def _resolve(escape: re.Match[str], strings: Mapping[str, str]) -> str:
    group = escape.lastgroup
    if not group:
        return ""
    name = escape[group]
    if group == "letter":
        return _LETTERS.get(name, name)
    name = name[1:].removesuffix("]") if len(name) > 1 else name
    if group == "font":
        return _FONT_MARK + name + _FONT_MARK
    if name in _GLYPHS:
        return _GLYPHS[name]
    return strings.get(name, f"<{name}>") if group == "string" else " "
