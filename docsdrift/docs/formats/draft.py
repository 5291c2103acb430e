"""The page that a reader is filling, and the spellings that all readers share."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...model.budget import check_time
from ...model.pages import Block, Comment, Link, Page
from ...model.patterns import regex

ProseKind = Literal["heading", "text", "item", "term"]
LinkKind = Literal["link", "image", "html", "include", "document"]

MAX_DEPTH = 12  # of bodies read inside bodies; each depth reads its text once more

_LANGUAGE = regex(r"[\s{.]*+([\w+#-]++)(?!=)")
_DOTTED_NAME = regex(r"[A-Za-z_]\w*+(?>(?:\.[A-Za-z_]\w*+)*)")
_OPTION_START = regex(r"--?[\w\[?]")
_NEXT_SPELLING = regex(r"(,\s)(?=-)")


class Cell(NamedTuple):
    line: int
    text: str


class Draft:
    """Collects what a reader finds. Line numbers are 1-based."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.links: list[Link] = []
        self.comments: list[Comment] = []
        self.ids: list[tuple[str, int]] = []
        self.meta: dict[str, str] = {}
        self.directives: list[str] = []
        self.described: list[tuple[int, str]] = []
        self.default_language = ""

    def prose(self, kind: ProseKind, line: int, text: str, level: int) -> None:
        check_time()
        stripped = text.strip()
        if stripped:
            if text[0] != stripped[0]:
                line += text.count("\n", 0, text.index(stripped[0]))
            self.blocks.append(Block(kind, line, stripped, level))

    def term(self, line: int, text: str, level: int) -> None:
        """Add a term. Options are code even in formats whose custom is to set them in bold, or bare."""
        is_bare_option = _OPTION_START.match(text) and "`" not in text
        self.prose("term", line, option_term(text) if is_bare_option else text, level)

    def code(self, line: int, text: str, level: int, language: str = "") -> None:
        body = text.lstrip("\n")
        line += len(text) - len(body)
        if body := body.rstrip():
            self.blocks.append(Block("code", line, body, level, language))

    def row(self, cells: Sequence[Cell], header: tuple[str, ...], level: int) -> None:
        """Add a row whose cells may span lines, one after the other or side by side."""
        check_time()
        trimmed = [_trim(cell) for cell in cells]
        if any(cell.text for cell in trimmed):
            first = min(cell.line for cell in trimmed)
            texts = tuple(cell.text for cell in trimmed)
            self.blocks.append(Block("row", first, _lay_out(trimmed, first), level, "", texts, header))

    def table(self, rows: Sequence[Sequence[Cell]], has_header: bool, level: int) -> None:
        header = tuple(" ".join(cell.text.split()) for cell in rows[0]) if rows and has_header else ()
        for cells in rows[has_header:]:
            self.row(cells, header, level)

    def link(self, line: int, target: str, kind: LinkKind = "link") -> None:
        check_time()
        if target:
            self.links.append(Link(line, target, kind))

    def describe(self, line: int, signature: str) -> None:
        """Records the name that a signature describes: tally.total for `tally.total(rows)`."""
        if name := _DOTTED_NAME.match(signature):
            self.described.append((line, name[0]))

    def comment(self, line: int, text: str) -> None:
        self.comments.append(Comment(line, line + text.count("\n"), text.strip()))

    def page(self) -> Page:
        return Page(
            tuple(self.blocks),
            tuple(sorted(self.links, key=lambda link: link.line)),
            tuple(sorted(self.comments)),
            tuple(self.ids),
            self.meta,
            tuple(dict.fromkeys(self.directives)),
            tuple(self.described),
        )


class LineCounter:
    """The line of a position in a text; linear in all, as long as the positions asked for move forward."""

    __slots__ = ("_line", "_position", "_text")

    def __init__(self, text: str, first_line: int) -> None:
        self._text, self._line, self._position = text, first_line, 0

    def at(self, position: int) -> int:
        if position >= self._position:
            self._line += self._text.count("\n", self._position, position)
        else:
            self._line -= self._text.count("\n", position, self._position)
        self._position = position
        return self._line


def code_span(text: str) -> str:
    """Spell inline code. A backtick inside would upset the pairing for the rest of the block, so it becomes a quote."""
    return "`" + text.strip(" ").replace("`", "'") + "`" if text.strip() else text


def option_term(spellings: str) -> str:
    """Spell `-o FILE, --out FILE` as one piece of code for each spelling."""
    pieces = _NEXT_SPELLING.split(spellings)
    pieces[::2] = map(code_span, pieces[::2])
    return "".join(pieces)


def line_breaks(text: str) -> str:
    """What must stay of dropped text, so that later text keeps its line."""
    return "\n" * text.count("\n")


def bare_language(info: str) -> str:
    """The language in an info string such as `sh title=x`, `{.bash}` or `js{1,3}`."""
    match = _LANGUAGE.match(info)
    return match[1].lower() if match else ""


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def dedent(lines: Sequence[str]) -> list[str]:
    margin = min((indent_of(line) for line in lines if line.strip()), default=0)
    return [line[margin:] for line in lines]


def _trim(cell: Cell) -> Cell:
    text = cell.text.strip()
    return Cell(cell.line + cell.text.count("\n", 0, cell.text.find(text)), text)


def _lay_out(cells: Sequence[Cell], first: int) -> str:
    lines: dict[int, list[str]] = {}
    previous_end = None
    for cell in cells:
        if previous_end is not None:
            lines.setdefault(min(previous_end, cell.line), []).append("|")
        for previous_end, piece in enumerate(cell.text.split("\n"), cell.line):
            lines.setdefault(previous_end, []).append(piece.strip())
    return "\n".join(" ".join(lines.get(number, ())) for number in range(first, max(lines) + 1))
