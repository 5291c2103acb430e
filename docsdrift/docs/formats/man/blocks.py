"""Cuts a manual page into blocks. Each line of source gives one line of a block, if only an empty one."""

from collections.abc import Callable
from itertools import cycle
from typing import Literal

from ....model.pages import Page
from ....model.patterns import regex
from ..draft import Draft, ProseKind, code_span, dedent
from . import mdoc
from .roff import Line, arguments, plain, prose, shown_lines

_FONT_MACROS = {"B", "I", "SM", "SB", "BR", "RB", "BI", "IB", "IR", "RI"}
_BULLET = regex(r"[^\w]?|o|\(?\d{1,3}[.)]|\[\d{1,3}\]")
_NAME_FIRST = regex(r"`?(?:--?[\w\[]|\$?[A-Z][A-Z0-9_]++\b)")
_ONE_WORD = regex(r"[A-Z][A-Z0-9_]++")
_MAX_NAME = 100


class BlockReader:
    def __init__(self, text: str) -> None:
        self.draft = Draft()
        self.text = text
        self.strings: dict[str, str] = {}
        self.program = ""
        self.section = ""
        self.kind: ProseKind | Literal["code"] = "text"
        self.rows: dict[int, str] = {}  # of the open block, by line
        self.heading_level = 0
        self.base = 0  # the level of terms and items at the present margin
        self.hangs = False  # text is indented under a term or an item
        self.margins: list[tuple[int, bool]] = []  # what .RE and .El go back to
        self.extended = False  # between .Xo and .Xc, a term goes on over lines
        self.table: Literal["", "format", "rows", "cell"] = ""

    def read(self) -> Page:
        for line in shown_lines(self.draft, self.text, self.strings):
            if handler := _HANDLERS.get(line.macro):
                handler(self, line)
            elif line.macro in _FONT_MACROS:
                self.add(line.number, _in_fonts(line))
            elif line.macro in mdoc.CALLABLE:
                self.add_mdoc(line.number, [line.macro, *arguments(line.text)])
        self.start("text")
        return self.draft.page()

    def start(self, kind: ProseKind | Literal["code"]) -> None:
        """Close the open block, and open one of a kind."""
        if self.rows:
            line = min(self.rows)
            rows = [self.rows.get(number, "") for number in range(line, max(self.rows) + 1)]
            self.emit(line, "\n".join(dedent(rows) if self.kind == "code" else map(str.strip, rows)))
        self.kind, self.rows = kind, {}

    def emit(self, line: int, text: str) -> None:
        if self.kind == "code":
            self.draft.code(line, text, self.base + self.hangs)
        elif self.kind == "heading":
            self.section = text.lower() if self.heading_level == 2 else self.section
            self.draft.prose("heading", line, text, self.heading_level)
        elif self.kind == "term":
            is_variable = "environment" in self.section[:_MAX_NAME] and _ONE_WORD.fullmatch(text)
            self.draft.term(line, code_span(text) if is_variable else text, self.base)
        else:
            self.draft.prose(self.kind, line, text, self.base + (self.hangs and self.kind == "text"))

    def add(self, number: int, source: str) -> None:
        text = (plain if self.kind == "code" else prose)(source, self.strings)
        if not text.strip():
            return
        self.rows[number] = text.rstrip()
        if self.kind in ("term", "heading") and not (self.extended or source.endswith(("\\c", "\\"))):
            self.start("text")

    def add_mdoc(self, number: int, words: list[str]) -> None:
        if words[:1] == ["Nm"] and len(words) > 1 and not self.program:
            self.program = words[1][:_MAX_NAME]
        self.extended = "Xo" in words or (self.extended and "Xc" not in words)
        self.add(number, mdoc.spell(words, self.program))
        if "Xc" in words and self.kind == "term":
            self.start("text")

    def text_line(self, line: Line) -> None:
        if self.table:
            self.table_line(line)
        elif line.text.strip():
            self.add(line.number, line.text)
        else:
            self.space(line)

    def space(self, line: Line) -> None:
        if self.rows and self.kind != "code":
            self.start("text")

    def title(self, line: Line) -> None:
        """The title is in capitals by custom; in lower case it names the command that the page is about."""
        words = [plain(word, self.strings) for word in arguments(line.text)]
        if len(words) > 1:
            self.draft.prose("heading", line.number, f"{words[0].lower()}({words[1]})".replace("`", "'"), 1)

    def heading(self, line: Line) -> None:
        self.start("heading")
        self.heading_level = 2 if line.macro in ("SH", "Sh") else 3
        self.base, self.hangs, self.margins, self.extended = 0, False, [], False
        self.add(line.number, " ".join(arguments(line.text)))

    def paragraph(self, line: Line) -> None:
        if self.kind != "code":
            self.start("item" if line.macro == "HP" else "text")
            self.hangs = line.macro == "HP"

    def tagged(self, line: Line) -> None:
        self.start("term")
        self.hangs = True

    def indented(self, line: Line) -> None:
        tag = next(iter(arguments(line.text)), "")
        shown = plain(tag, self.strings).strip()
        if not shown:
            self.space(line)
            return
        self.start("item" if _BULLET.fullmatch(shown) else "term")
        self.hangs = True
        if self.kind == "term":
            self.add(line.number, tag)

    def push_margin(self, line: Line) -> None:
        # Pages made from DocBook or AsciiDoc have no .TP: a term is a paragraph with an indented one below it.
        first = next(iter(self.rows.values()), "")
        is_term = line.macro == "RS" and self.kind == "text" and len(self.rows) == 1 and _is_term(first)
        if is_term:
            self.kind = "term"
        self.start("code" if self.kind == "code" else "text")
        self.margins.append((self.base, self.hangs))
        self.base, self.hangs = self.base + (self.hangs or is_term), False

    def pop_margin(self, line: Line) -> None:
        self.start("code" if self.kind == "code" else "text")
        if self.margins:
            self.base, self.hangs = self.margins.pop()

    def list_item(self, line: Line) -> None:
        self.start("term" if line.text else "item")
        self.hangs, self.extended = True, False
        self.add_mdoc(line.number, arguments(line.text))

    def begin_display(self, line: Line) -> None:
        is_filled = line.macro == "Bd" and "-literal" not in line.text and "-unfilled" not in line.text
        self.start("text" if is_filled else "code")

    def end_display(self, line: Line) -> None:
        self.start("text")
        self.table = ""

    def one_line_display(self, line: Line) -> None:
        self.start("code" if line.macro == "Dl" else "text")
        self.add_mdoc(line.number, arguments(line.text))
        self.start("text")

    def begin_table(self, line: Line) -> None:
        self.start("text")
        self.table = "format"

    def table_line(self, line: Line) -> None:
        """A row of a tbl table is read as a list item."""
        text = line.text.rstrip()
        if self.table == "format":
            self.table = "rows" if text.endswith(".") else "format"
        elif text not in ("_", "="):
            if self.table == "rows":
                self.start("item")
            if self.table == "rows" or text.startswith("T}"):
                self.table = "cell" if text.endswith("T{") else "rows"
            self.add(line.number, text.removeprefix("T}").removesuffix("T{").replace("\t", " | "))


def _is_term(text: str) -> bool:
    return bool(_NAME_FIRST.match(text)) and (not text.endswith((".", ":")) or text.endswith("..."))


def _in_fonts(line: Line) -> str:
    """The text of a font macro. `.BR a b` sets its arguments in alternating fonts, with no space between them."""
    words = arguments(line.text)
    if line.macro in ("B", "I", "SM", "SB"):
        return rf"\f[{line.macro}]" + " ".join(words)
    return "".join(rf"\f{font}{word}" for font, word in zip(cycle(line.macro), words))


_HANDLERS: dict[str, Callable[[BlockReader, Line], None]] = {
    "": BlockReader.text_line,
    **dict.fromkeys(("TH", "Dt"), BlockReader.title),
    **dict.fromkeys(("SH", "SS", "Sh", "Ss"), BlockReader.heading),
    **dict.fromkeys(("PP", "LP", "P", "HP"), BlockReader.paragraph),
    **dict.fromkeys(("sp", "Sp", "Pp"), BlockReader.space),
    **dict.fromkeys(("TP", "TQ"), BlockReader.tagged),
    **dict.fromkeys(("RS", "Bl"), BlockReader.push_margin),
    **dict.fromkeys(("RE", "El"), BlockReader.pop_margin),
    **dict.fromkeys(("nf", "EX", "Vb", "Bd"), BlockReader.begin_display),
    **dict.fromkeys(("fi", "EE", "Ve", "Ed", "TE"), BlockReader.end_display),
    **dict.fromkeys(("Dl", "D1"), BlockReader.one_line_display),
    **dict.fromkeys(("TS", "T&"), BlockReader.begin_table),
    **dict.fromkeys(("SY", "OP"), lambda reader, line: reader.add(line.number, line.text)),
    "IP": BlockReader.indented,
    "It": BlockReader.list_item,
}
