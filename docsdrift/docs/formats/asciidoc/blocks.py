"""Cuts AsciiDoc into blocks."""

import re
from typing import NamedTuple

from ....model.budget import check_time
from ....model.patterns import regex
from ..draft import ProseKind, bare_language, dedent
from .inline import Inline
from .tables import read_table

_DELIMITER = regex(r"(?:([-./+=*_])(?>\1{3,})|--|[|,:!]={3,}+)$|```")
_HEADING = regex(r"(={1,6}+|#{1,6}+) ++(.++)")
_UNDERLINE = regex(r"([-=~^+])(?>\1+)$")
_ATTRIBUTE_ENTRY = regex(r":(!?\w[\w-]*+!?):(?:[ \t]++|$)(.*+)")
_BLOCK_ATTRIBUTES = regex(r"\[(?:\[[^\[\]]++\]|[\w#.%,{\"'][^\[\]]*+)?\]$")
_ID = regex(r"\[\[([^,\]]++)|\[[^,#\"]*+#([\w:-]++)|.*?\bid=\"?([\w:.-]++)")
_STYLE = regex(r"^\[(?!\[)(\w*+)[^,\]]*+(?:, *+([\w+#-]++)(?!=))?", re.MULTILINE)
_MACRO = regex(r"([a-z][\w-]*+)::(?![\s:])([^\[]*+)\[(.*)\]$")
_CONDITION = regex(r"(?:ifn?def|ifeval|endif)::")
_ITEM = regex(r"[ \t]*+(?:(\*{1,5}+|-|\.{1,5}+)|\d{1,9}\.|<[\d.]{1,3}>)[ \t]++(?:\[[ x*]\] )?")
_TERM_END = regex(r"(?<=[^\s:;])(:{2,4}+|;;)(?:[ \t]++|$)")
_CALLOUT = regex(r"[ \t](?:(?:#|//) ?)?(?:<[\d.]{1,3}> ?){1,5}$")
_CODE_STYLES = ("source", "listing", "literal")
_MAX_NESTING = 32


class _Enclosure(NamedTuple):
    """A delimited block that holds other blocks, with the state to go back to after it."""

    delimiter: str
    base: int
    markers: list[str]


class BlockReader:
    """Each reading method takes the index of a line, and returns the index after what it read, or 0 to decline."""

    def __init__(self, inline: Inline, lines: list[str]) -> None:
        self.inline = inline
        self.draft = inline.draft
        self.lines = lines
        self.enclosures: list[_Enclosure] = []
        self.base = 0  # the level of the innermost enclosure
        self.markers: list[str] = []  # of the open lists, outermost first
        self.attached = False  # the next block belongs to the last item
        self.awaits_description = False
        self.attributes: list[str] = []  # the lines in brackets above the next block
        self.conditions = 0

    @property
    def level(self) -> int:
        return self.base + len(self.markers)

    def read(self) -> None:
        index = 0
        while index < len(self.lines):
            check_time()
            end = self.preamble(index) if self.lines[index] else index + 1
            if not end:
                end = self.item(index) or self.block(index)
                self.attributes, self.attached = [], False
            index = end

    def at(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def preamble(self, index: int) -> int:
        """Reads a line that shows nothing itself, and returns the index after it. 0 for any other line."""
        text = self.lines[index]
        if text == "+":
            self.attached = True
        elif _BLOCK_ATTRIBUTES.match(text):
            self.attributes.append(text)
            if anchor := _ID.match(text):
                self.draft.ids.append((anchor[1] or anchor[2] or anchor[3], index + 1))
        elif text[0] == "." and text[1:2] not in ". \t":  # a block's title
            self.prose("text", index, text[1:], self.level if self.attached else self.base)
        elif not (self.is_unseen(index) or self.attribute_entry(text)):
            return 0
        return index + 1

    def attribute_entry(self, text: str) -> bool:
        entry = _ATTRIBUTE_ENTRY.match(text)
        if entry and "!" in entry[1]:
            self.inline.attributes.pop(entry[1].strip("!"), None)
        elif entry:
            self.inline.define(entry[1], None if self.conditions or text.endswith("\\") else entry[2])
        return bool(entry)

    def is_unseen(self, index: int, in_code: bool = False) -> bool:
        """Whether a line is a comment, a condition or an include.

        It is then recorded, even in the middle of a block.
        """
        text = self.lines[index]
        if text.startswith("//") and not text.startswith("///") and not in_code:
            self.draft.comment(index + 1, text[2:])
            return True
        macro = _MACRO.match(text) if text.startswith(("if", "endif", "include")) else None
        if macro and macro[1] == "include":
            if "optional" not in macro[3]:
                self.inline.link(index + 1, self.inline.fill_in(macro[2]), "include")
            if len(self.draft.blocks) < 2 and not in_code:  # a file of shared attributes
                self.inline.define("imagesdir", None)
        elif macro and _CONDITION.match(text):
            if entry := _ATTRIBUTE_ENTRY.match(macro[3]):
                self.inline.define(entry[1], None)
            elif macro[1] == "ifeval" or not macro[3]:
                self.conditions = max(0, self.conditions + (-1 if macro[1] == "endif" else 1))
        else:
            return False
        return True

    def item(self, index: int) -> int:
        text = self.lines[index]
        bullet = _ITEM.match(text)
        term = None if bullet else _term_end(text)
        mark = bullet or term
        if not mark or self.style()[0] in _CODE_STYLES or _HEADING.match(text):
            return 0
        marker = mark[1] or "."
        if marker in self.markers:
            del self.markers[self.markers.index(marker) :]
        self.markers.append(marker)
        rest, end = self.paragraph_text(index, text[mark.end() :])
        if term:
            self.draft.term(index + 1, self.inline.convert(text[: term.start()].strip(), index + 1), self.level - 1)
        self.prose("text" if term else "item", index, rest, self.level - (not term))
        self.awaits_description = bool(term) and not rest.strip()
        return end

    def block(self, index: int) -> int:
        text = self.lines[index]
        delimiter = _DELIMITER.match(text)
        describes, self.awaits_description = self.awaits_description and not self.attributes, False
        is_literal = text[0] in " \t" and not describes
        if not (self.attached or is_literal or (describes and not delimiter)):
            self.markers = []
        if delimiter:
            return self.delimited(index, delimiter[0])
        if end := self.heading(index) or self.macro(index):
            return end
        style, language = self.style()
        if is_literal or style in _CODE_STYLES:
            end = index + 1
            while self.at(end) not in ("", "+") and not self.closes(end):
                end += 1
            self.code(index, end, language)
            return end
        body, end = self.paragraph_text(index, text.strip())
        if style == "comment":
            self.draft.comment(index + 1, body)
        elif text not in ("'''", "<<<"):
            self.prose("text", index, body, self.level)
        return end

    def heading(self, index: int) -> int:
        text, below = self.lines[index], self.at(index + 1)
        if match := _HEADING.match(text):
            title, level, end = match[2].removesuffix(" " + match[1]), len(match[1]), index + 1
        elif _UNDERLINE.match(below) and abs(len(below) - len(text)) < 2 and not (self.enclosures or self.attached):
            title, level, end = text, "=-~^+".index(below[0]) + 1, index + 2
        else:
            return 0
        self.markers = []
        self.inline.stands_alone |= level == 1
        self.prose("heading", index, title, level)
        return end

    def macro(self, index: int) -> int:
        macro = _MACRO.match(self.lines[index])
        if not macro:
            return 0
        if macro[1] == "image":
            self.inline.link(index + 1, self.inline.fill_in(macro[2]), "image")
        else:
            self.draft.directives.append(macro[1])
        return index + 1

    def closes(self, index: int) -> bool:
        return bool(self.enclosures) and self.enclosures[-1].delimiter == self.lines[index]

    def delimited(self, index: int, delimiter: str) -> int:
        if self.closes(index):
            _, self.base, self.markers = self.enclosures.pop()
            return index + 1
        style, language = self.style()
        holds_blocks = delimiter[0] in "=*_" or (delimiter == "--" and style not in (*_CODE_STYLES, "comment", "pass"))
        if holds_blocks:
            if len(self.enclosures) < _MAX_NESTING:
                self.enclosures.append(_Enclosure(delimiter, self.base, self.markers))
                self.base, self.markers = self.level, []
            return index + 1
        end = next((end for end in range(index + 1, len(self.lines)) if self.lines[end] == delimiter), len(self.lines))
        if delimiter[0] == "/" or style == "comment":
            self.draft.comment(index + 1, "\n".join(["", *self.lines[index + 1 : end], ""]))
        elif delimiter[0] in "|,:!":
            self.table(index + 1, end, is_piped=delimiter[0] == "|")
        elif delimiter[0] != "+" and style != "pass":
            self.code(index + 1, end, language or bare_language(self.lines[index].strip(delimiter[0])))
        return end + 1

    def table(self, start: int, end: int, is_piped: bool) -> None:
        lines = ["" if self.is_unseen(index) else self.lines[index] for index in range(start, end)]
        attributes = " ".join(self.attributes)
        if is_piped and "format=" not in attributes and "separator=" not in attributes:
            read_table(self.inline, lines, start + 1, attributes, self.level)
        else:
            self.prose("text", start, "\n".join(lines), self.level)

    def style(self) -> tuple[str, str]:
        """The style and the language that the lines in brackets give to the next block."""
        for style, language in _STYLE.findall("\n".join(self.attributes)):
            if style == "source" or (language and not style):
                return "source", (language or self.inline.attributes.get("source-language", "")).lower()
            if style:
                return style, style if style in ("mermaid", "plantuml", "ditaa", "graphviz") else ""
        return "", ""

    def code(self, start: int, end: int, language: str) -> None:
        lines = ["" if self.is_unseen(index, in_code=True) else self.lines[index] for index in range(start, end)]
        text = "\n".join(_CALLOUT.sub("", row).rstrip() if row.endswith(">") else row for row in dedent(lines))
        fills_in = any("attributes" in attributes for attributes in self.attributes)
        self.draft.code(start + 1, self.inline.fill_in(text) if fills_in else text, self.level, language)

    def paragraph_text(self, index: int, first: str) -> tuple[str, int]:
        """The paragraph that starts with `first`, and the index after it."""
        rows, end = [first], index + 1
        while (text := self.at(end)) and text != "+" and not (_DELIMITER.match(text) or _BLOCK_ATTRIBUTES.match(text)):
            if self.is_unseen(end) or (len(self.draft.blocks) < 2 and self.attribute_entry(text)):
                text = ""
            elif self.markers and (_ITEM.match(text) or _term_end(text)):
                break
            rows.append(text.strip())
            end += 1
        return "\n".join(rows), end

    def prose(self, kind: ProseKind, index: int, text: str, level: int) -> None:
        self.draft.prose(kind, index + 1, self.inline.convert(text, index + 1), level)


def _term_end(text: str) -> re.Match[str] | None:
    match = _TERM_END.search(text) if "::" in text or ";;" in text else None
    return match if match and text.count("`", 0, match.start()) % 2 == 0 else None
