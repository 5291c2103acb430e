"""Cuts reStructuredText into blocks. An indented body loses its margin and is read as a page of its own."""

from collections.abc import Sequence

from ....model.budget import check_time
from ....model.limits import past_limit
from ....model.patterns import regex
from ..draft import MAX_DEPTH, ProseKind, dedent, indent_of, option_term
from ..sphinx import Directive, read_directive
from .inline import Inline
from .tables import GRID_BORDER, SIMPLE_BORDER, read_grid_table, read_simple_table

_ADORNMENT = regex(r"([!-/:-@\[-`{-~])(?>\1*)$")
_BULLET = regex(r"(?:[-*+•‣⁃]|(?P<number>\(?(?:\d{1,9}|[#a-zA-Z]|[ivx]{2,4})[.)]))(?: ++|$)")
_FIELD = regex(r":((?>(?:[^:\\`]|\\.|``[^`]++``){1,200})):(?: ++|$)")
_SPELLING = r"(?:--?|\+)\w[\w-]*+(?>(?:[ =]?(?:[A-Za-z][\w-]*+|<[^<>]++>))?)"
_OPTIONS = regex(rf"({_SPELLING}(?>(?:, {_SPELLING})*))  ++")
_DIRECTIVE = regex(r"\.\. ++(?P<substitution>\|[^|]++\| ++)?(?P<name>\w++(?>(?:[-.+:]\w++)*)) ?::(?: ++|$)")
_TARGET = regex(r"\.\. ++_(?:`([^`]++)`|((?>(?:[^:\\]|\\.|:(?=\S))+))):(?: ++|$)|__ ++")
_FOOTNOTE = regex(r"\.\. ++\[[^\s\]]++\](?: ++|$)")
_TitleStyle = tuple[str, bool]  # the adornment's character, and whether it also stands above the title


class BlockReader:
    """Each reading method takes the index of a line, and returns the index after what it read, or 0 to decline."""

    def __init__(
        self, spans: Inline, styles: dict[_TitleStyle, int], lines: Sequence[str], line: int, level: int, depth: int
    ) -> None:
        self.spans = spans
        self.draft = spans.draft
        self.styles = styles
        self.lines = lines
        self.first_line = line
        self.level = level
        self.depth = depth
        self.opens_item = False  # the next paragraph is the text of a list item

    def read(self) -> None:
        index = 0
        while index < len(self.lines):
            check_time()
            if not self.lines[index]:
                index += 1
                continue
            index = self.block(index)
            self.opens_item = False

    def block(self, index: int) -> int:
        text = self.lines[index]
        if text[0] == " ":
            end = self.indented_end(index)
            self.read_body(self.lines[index:end], self.first_line + index, self.level)
            return end
        if text == ".." or text.startswith((".. ", "__ ")):
            return self.explicit(index)
        if GRID_BORDER.match(text):
            return read_grid_table(self.spans, self.lines, index, self.first_line, self.level)
        if SIMPLE_BORDER.match(text):
            return read_simple_table(self.spans, self.lines, index, self.first_line, self.level)
        return (
            self.title(index)
            or self.item(index)
            or self.field(index)
            or self.options(index)
            or self.doctest(index)
            or self.line_block(index)
            or self.definition(index)
            or self.paragraph(index)
        )

    def inline(self, text: str, line: int) -> str:
        return self.spans.convert(text, line)

    def read_body(self, lines: Sequence[str], line: int, level: int, opens_item: bool = False) -> None:
        if self.depth < MAX_DEPTH:
            reader = BlockReader(self.spans, self.styles, dedent(lines), line, level, self.depth + 1)
            reader.opens_item = opens_item
            reader.read()
        else:
            past_limit(MAX_DEPTH, "levels of nested blocks")

    def at(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def indented_end(self, start: int) -> int:
        """The index after the last of the indented lines from `start` on."""
        end = start
        for index in range(start, len(self.lines)):
            if text := self.lines[index]:
                if text[0] != " ":
                    break
                end = index + 1
        return end

    def run_end(self, start: int, prefix: str = "") -> int:
        """The index after the lines from `start` on that are not blank and have a prefix."""
        while (text := self.at(start)) and text.startswith(prefix):
            start += 1
        return start

    def hanging(self, index: int, first: str, level: int, opens_item: bool = False) -> int:
        """Reads a body that starts with `first`, after a marker, and goes on at any indent.

        Returns the index after it.
        """
        end = self.indented_end(index + 1)
        self.read_body([first, *dedent(self.lines[index + 1 : end])], self.first_line + index, level, opens_item)
        return end

    def title(self, index: int) -> int:
        text, below = self.lines[index], self.at(index + 1)
        is_overline = bool(_ADORNMENT.match(text))
        if is_overline and below and self.at(index + 2)[:2] == text[:2] and _ADORNMENT.match(self.at(index + 2)):
            index, text, below = index + 1, below, text
        elif is_overline and len(text) >= 4:  # a transition
            return index + 1
        elif is_overline or not _ADORNMENT.match(below) or len(below) < min(len(text), 4):
            return 0
        level, line = self.styles.setdefault((below[0], is_overline), len(self.styles) + 1), self.first_line + index
        self.draft.prose("heading", line, self.inline(text, line), level)
        return index + 2

    def item(self, index: int) -> int:
        text, below = self.lines[index], self.at(index + 1)
        bullet = _BULLET.match(text)
        if not bullet or (bullet["number"] and below[:1].strip() and not _BULLET.match(below)):
            return 0  # "A. Smith wrote" at the start of a paragraph
        end, width = self.indented_end(index + 1), bullet.end()
        body = [row[min(width, indent_of(row)) :] for row in self.lines[index + 1 : end]]
        self.read_body([text[width:], *body], self.first_line + index, self.level + 1, opens_item=True)
        return end

    def field(self, index: int) -> int:
        field = _FIELD.match(self.lines[index])
        if not field:
            return 0
        return self.hanging(index, f"{field[1]}: {self.lines[index][field.end() :]}", self.level + 1, opens_item=True)

    def options(self, index: int) -> int:
        match = _OPTIONS.match(self.lines[index])
        if not match:
            return 0
        self.draft.prose("term", self.first_line + index, option_term(match[1]), self.level)
        return self.hanging(index, self.lines[index][match.end() :], self.level + 1)

    def doctest(self, index: int) -> int:
        return self.code(index, self.run_end(index), "pycon") if self.lines[index].startswith(">>> ") else 0

    def line_block(self, index: int) -> int:
        if self.lines[index][:2] not in ("|", "| "):
            return 0
        end = self.run_end(index)
        self.prose(index, "\n".join(row.removeprefix("|").strip() for row in self.lines[index:end]))
        return end

    def definition(self, index: int) -> int:
        text, line = self.lines[index], self.first_line + index
        if not self.at(index + 1).startswith(" ") or text.endswith("::"):
            return 0
        self.draft.term(line, self.inline(text, line), self.level - self.opens_item)
        end = self.indented_end(index + 1)
        self.read_body(self.lines[index + 1 : end], line + 1, self.level + (not self.opens_item))
        return end

    def paragraph(self, index: int) -> int:
        end = index + 1
        while self.at(end)[:1].strip():
            end += 1
        text = "\n".join(self.lines[index:end])
        if not text.endswith("::"):
            self.prose(index, text)
            return end
        self.prose(index, text[:-1] if text[-3:-2].strip() else text[:-2])
        return self.literal(end)

    def literal(self, start: int) -> int:
        """Reads the block that `::` announces, and returns the index after it.

        The block is indented, or has one punctuation mark before every line.
        """
        end = self.indented_end(start)
        if end == start and self.at(start + 1)[:1] in ("$", ">", "%"):
            end = self.run_end(start + 1, self.at(start + 1)[0])
        return self.code(start, end, self.draft.default_language)

    def code(self, start: int, end: int, language: str) -> int:
        self.draft.code(self.first_line + start, "\n".join(dedent(self.lines[start:end])), self.level, language)
        return end

    def prose(self, index: int, text: str) -> None:
        kind: ProseKind = "item" if self.opens_item else "text"
        line = self.first_line + index
        self.draft.prose(kind, line, self.inline(text, line), self.level - self.opens_item)

    def explicit(self, index: int) -> int:
        """Reads a directive, a target, a footnote or, failing all those, a comment. Returns the index after it."""
        text, line = self.lines[index], self.first_line + index
        if text == ".." and not self.at(index + 1):
            return index + 1
        if footnote := _FOOTNOTE.match(text):
            return self.hanging(index, text[footnote.end() :], self.level)
        end = self.indented_end(index + 1)
        body = dedent(self.lines[index + 1 : end])
        if directive := _DIRECTIVE.match(text):
            name, argument = directive["name"].lower(), text[directive.end() :]
            if name == "replace":
                return self.hanging(index, argument, self.level)
            read_directive(self, Directive(name, argument, line, body, self.level))
        elif target := _TARGET.match(text):
            self.target(target[1] or target[2] or "_", [text[target.end() :], *body], line)
        else:
            self.draft.comment(line, "\n".join([text[2:], *body]))
        return end

    def target(self, name: str, lines: list[str], line: int) -> None:
        address, _, _ = "\n".join(lines).partition("\n\n")
        if address.strip():
            self.spans.define(name, line + (not lines[0]), address.strip())
        else:
            self.draft.ids.append((name, line))
