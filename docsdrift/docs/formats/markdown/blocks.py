"""Cuts Markdown into blocks.

Dialects disagree on how far the body of an item, a tab or a component is indented, so this is more lenient than
CommonMark: a marker counts at any indent, and only the rule for indented code measures it.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ....model.budget import check_time
from ....model.limits import past_limit
from ....model.patterns import regex
from ..draft import MAX_DEPTH, LineCounter, ProseKind, bare_language, dedent
from .context import Context
from .fences import read_fenced
from .headings import read_heading, without_closing_marks
from .html_blocks import HtmlBlocks
from .includes import add_include, read_include, read_includes_in_code
from .inline import clean_target, convert
from .tables import read_pipe_table
from .tags import TAG

_DASHES = r"(?=[-: \t]*+\|)(?=[|: \t]*+-)[-|: \t]++\n"
_BLOCK_TAG = r"</?(?:p|div|h[1-6]|[uod]l|li|d[td]|table|t[rdh]|pre|details|summary|script|style|[A-Z][a-z]\w*+)[\s>]"
_INTERRUPTION = (
    r"\n|```[^`\n]*+\n|````|~~~|#{1,6}[ \t\n]|>|(?:[-*+:]|\d\d?[.)])[ \t]|(?:=++|-++|\*\*\*++|___++)[ \t]*+\n|:::"
    rf"|(?:!!!|\?\?\?\+?|===) |<!--|\{{/\*|\{{% (?:highlight|comment)|--8<|<<< |\[(?://|\^[^\]\n]++)\]:|{_BLOCK_TAG}"
)
_PARAGRAPH = regex(
    rf".*+(?>(?:\n(?![ \t]*+(?:{_INTERRUPTION}|{_DASHES})).++)*)"
    rf"(?=\n[ \t]*+(?:(?P<underline>=++|--++)[ \t]*+\n|(?P<dashes>{_DASHES}))|)"
)
_BLANK_LINES = regex(r"(?>(?:[ \t]*+\n)*)([ \t]*+)")
_LINE_INDENT = regex(r"\n[ \t]++")
_FENCE = regex(r"(`{3,}+(?=[^`\n]*+\n)|~{3,}+|:{3,}+(?=\{[a-z]))[ \t]*+(.*+)")
_DIRECTIVE = regex(r"\{([a-z][\w:-]++)\}(.*+)")
_HEADING = regex(r"(#{1,6}+)(?![^ \t\n])[ \t]*+(.*+)")
_RULE = regex(r"([-*_=])(?>(?:[ \t]*+\1){2,})[ \t]*+(?=\n)")
_ITEM = regex(r"((?:[-*+]|\d{1,9}[.)])(?:[ \t]++|(?=\n)))(?:\[[ xX]\] )?")
_QUOTE_MARK = regex(r"^[ \t]*+> ?(?:\[![A-Za-z]++\])?", re.M)
_QUOTE_GOES_ON = regex(r"\n[ \t]*+>")
_ROWS = regex(r"(?>(?:\n(?![ \t]*+(?:```|~~~|#{1,6} |>|:::))(?:[^|\n]*+\||[ \t]*+<!--.*-->).*+)*)")
_DEFINITION = regex(
    r"\[([^\[\]\n^][^\[\]\n]*+)\]:[ \t]*+\n?[ \t]*+(?:<([^<>\n]*+)>|(\S++))"
    r"""(?:[ \t]*+\n?[ \t]*+(".*"|'.*'|\(.*\)))?[ \t]*+(?=\n)"""
)
_FOOTNOTE = regex(r"\[\^[^\]\n]++\]:[ \t]*+")
_ADMONITION = regex(r"""(?:!!!|\?\?\?\+?|===[!+]?)[ \t]++(?=[\w"'])[^"\n]*+(?:"(.*)")?.*+""")
_CONTAINER = regex(r":{3,}+[ \t]*+([\w.-]*+)(?:\[(.*)\]|\{.*|(.*+)).*+(?>(?:\n[ \t]++:\w++:.*+)*)")
_MYST_LABEL = regex(r"\(([^\s()]++)\)=[ \t]*+(?=\n)")
_SNIPPET_LIST = regex(r"--8<--((?>(?:\n[ \t]*+(?!--8<)\S++)+))\n[ \t]*+--8<--")
_IMPORT = regex(r"""import\s(?:(?>(?:[\w*, ]++|\{[^{}]*+\})+)(?<=from ))?["']([^"'\n]++)["'];?[ \t]*+(?=\n)""")
_EXPORT = regex(r"export (?:const|let|var|function|default|async|class|\{|\*).*+(?>(?:\n.++|\n++[ \t})\]].*+)*)")
_MAX_NESTING = 32


class _Container(NamedTuple):
    margin: int  # lines indented less are outside it
    level: int
    allows_indented_code: bool


class BlockReader:
    """Reads a page, or a quote or directive body in it.

    Each handler takes the position and column of a line's first character. It returns the position at which it
    stopped, or 0 to have the line read as a paragraph.
    """

    def __init__(self, context: Context, text: str, line: int, level: int, depth: int) -> None:
        self.context = context
        self.draft = context.draft
        self.text = text + "\n"
        self.depth = depth
        self.lines = LineCounter(self.text, line)
        self.containers = [_Container(0, level, not context.mdx)]
        self.html: HtmlBlocks | None = None
        self.opens_item = False  # the next paragraph is the text of a list item
        self.paragraph_end = -2
        self.html_end = -2

    def read(self) -> None:
        text, containers, size = self.text, self.containers, len(self.text)
        position = 0
        while (blank := _BLANK_LINES.match(text, position)) and (start := blank.end()) < size:
            check_time()
            indent = blank[1]
            column = len(indent.expandtabs(4)) if indent else 0
            while column < containers[-1].margin:
                containers.pop()
                self.opens_item = False
            if column >= containers[-1].margin + 4 and self.is_indented_code(position, blank):
                position = self.indented_code(blank.start(1), containers[-1].margin + 4)
            else:
                position = self.block(start, column)

    def block(self, start: int, column: int) -> int:
        handler = _HANDLERS.get(self.text[start])
        return (handler and handler(self, start, column)) or self.paragraph(start)

    def inline(self, text: str, line: int) -> str:
        return convert(self.context, text, line)

    def read_body(self, lines: Sequence[str], line: int, level: int) -> None:
        self.read_nested("\n".join(dedent(lines)), line, level)

    def read_nested(self, text: str, line: int, level: int) -> None:
        if self.depth < MAX_DEPTH:
            BlockReader(self.context, text, line, level, self.depth + 1).read()
        else:
            past_limit(MAX_DEPTH, "levels of nested blocks")

    def enter(self, margin: int, deeper: int, allows_indented_code: bool = True) -> None:
        outer = self.containers[-1]
        self.containers.append(
            _Container(margin, outer.level + deeper, allows_indented_code and outer.allows_indented_code)
        )

    def rest_of_line(self, position: int, column: int) -> int:
        """Reads what follows a marker on its line, and returns where that ends."""
        if self.text[position] == "\n":
            return position
        return self.block(position, column) if len(self.containers) < _MAX_NESTING else self.paragraph(position)

    def prose(self, start: int, end: int) -> None:
        if start == end:
            return
        text, line, level = self.text[start:end], self.lines.at(start), self.containers[-1].level
        if "\n" in text:
            text = _LINE_INDENT.sub("\n", text)
        kind: ProseKind = "text"
        if self.opens_item:
            kind, level, self.opens_item = "item", level - 1, False
        elif text[0] == "<" and text[1:3] in ("li", "dt", "dd") and text[3:4] in (">", " "):
            kind, level = ("text", level + 1) if text[2] == "d" else ("item" if text[1] == "l" else "term", level)
        self.draft.prose(kind, line, convert(self.context, text, line), level)

    def paragraph(self, start: int) -> int:
        match = _PARAGRAPH.match(self.text, start)
        assert match  # the pattern matches the empty string
        end = self.paragraph_end = match.end()
        if match.lastgroup == "dashes":
            return self.table(start, end, match.end("dashes") - 1)
        if match.lastgroup == "underline" and not self.opens_item:
            level = 1 if match["underline"][0] == "=" else 2
            read_heading(self.context, self.text[start:end], self.lines.at(start), level)
            return match.end("underline")
        self.prose(start, end)
        return end

    def paragraph_end_from(self, start: int) -> int:
        match = _PARAGRAPH.match(self.text, start)
        return match.end() if match else start

    def table(self, start: int, header_end: int, dashes_end: int) -> int:
        header = max(start, self.text.rfind("\n", start, header_end) + 1)
        self.prose(start, header)
        rows = _ROWS.match(self.text, dashes_end)
        end = rows.end() if rows else dashes_end
        lines = self.text[header:end].split("\n")
        read_pipe_table(self.context, lines, self.lines.at(header), self.containers[-1].level)
        return end

    def is_indented_code(self, previous_end: int, blank: re.Match[str]) -> bool:
        start = blank.end()
        if not self.containers[-1].allows_indented_code or _FENCE.match(self.text, start):
            return False
        if previous_end == self.html_end and self.text[start] == "<":
            return False
        return blank.start(1) != self.paragraph_end + 1

    def indented_code(self, start: int, margin: int) -> int:
        text, position, lines = self.text, start, []
        while (end := text.find("\n", position)) >= 0:
            line = text[position:end].expandtabs(4)
            if line[:margin].strip():
                break
            lines.append(line[margin:])
            position = end + 1
        self.draft.code(self.lines.at(start), "\n".join(lines), self.containers[-1].level)
        return max(position - 1, text.index("\n", start))

    def fence(self, start: int, column: int) -> int:
        match = _FENCE.match(self.text, start)
        if not match:
            return 0
        margin, level, _ = self.containers[-1]
        line, info, self.opens_item = self.lines.at(start), match[2], False
        slack = _MAX_NESTING if self.context.mdx else 3
        body, end = read_fenced(self.text, match.end(), match[1], column, margin, slack)
        if info.startswith("{") and (directive := _DIRECTIVE.match(info)):
            self.directive(directive[1], directive[2].strip(), body, line)
        elif info == "mdx-code-block":
            self.read_nested(body, line + 1, level)
        elif info == "eval_rst":
            self.directive("eval-rst", "", body, line)
        else:
            language = bare_language(info)
            self.draft.code(line + 1, body, level, language)
            read_includes_in_code(self.draft, body, line + 1, language)
        return end

    def directive(self, name: str, argument: str, body: str, line: int) -> None:
        level = self.containers[-1].level
        if name == "eval-rst":
            from ..rst import read_into

            read_into(self.draft, body, line + 1, level)
        elif name in ("python", "bash", "sh", "julia", "sql", "ojs"):  # a Quarto or R Markdown cell
            self.draft.code(line + 1, body, level, name)
        else:
            from ..sphinx import Directive, read_directive

            read_directive(self, Directive(name, argument, line, body.split("\n"), level))

    def heading(self, start: int, column: int) -> int:
        match = _HEADING.match(self.text, start)
        if not match:
            return 0
        self.opens_item = False
        title = without_closing_marks(match[2]) if "#" in match[2] else match[2]
        read_heading(self.context, title, self.lines.at(start), len(match[1]))
        return match.end()

    def rule(self, start: int, column: int) -> int:
        match = _RULE.match(self.text, start)
        return match.end() if match else 0

    def item(self, start: int, column: int) -> int:
        match = _ITEM.match(self.text, start)
        if not match:
            return self.rule(start, column) or self.snippet(start)
        if self.text[match.end()] == self.text[start] and (end := self.rule(start, column)):
            return end
        width = len(match[1])
        self.enter(column + (width if 1 < width < 7 else 2), 1)
        self.opens_item = True
        return self.rest_of_line(match.end(), column + width)

    def snippet(self, start: int) -> int:
        match = _SNIPPET_LIST.match(self.text, start)
        if not match:
            return read_include(self.draft, self.text, start, self.lines.at(start))
        for line, target in enumerate(match[1].split("\n"), self.lines.at(start)):
            add_include(self.draft, line, target.strip().partition(";")[0])
        return match.end()

    def quote(self, start: int, column: int) -> int:
        end = self.paragraph_end_from(start)
        while _QUOTE_GOES_ON.match(self.text, end):
            end = self.paragraph_end_from(end + 1)
        self.opens_item = False
        self.read_nested(_QUOTE_MARK.sub("", self.text[start:end]), self.lines.at(start), self.containers[-1].level)
        return end

    def bracket(self, start: int, column: int) -> int:
        if footnote := _FOOTNOTE.match(self.text, start):
            self.enter(column + 4, 0)
            return self.rest_of_line(footnote.end(), column + 4)
        match = _DEFINITION.match(self.text, start)
        if not match:
            return 0
        group = 3 if match[2] is None else 2
        if match[group] in ("#", "") and match[4]:  # `[//]: # (a comment)`
            self.draft.comment(self.lines.at(match.start(4)), match[4][1:-1])
        self.context.define(match[1], self.lines.at(match.start(group)), clean_target(match[group]))
        return match.end()

    def admonition(self, start: int, column: int) -> int:
        match = _ADMONITION.match(self.text, start)
        if not match:
            return self.rule(start, column)
        self.opens_item = False
        self.prose(*match.span(1))
        self.enter(column + 4, 0)
        return match.end()

    def colon(self, start: int, column: int) -> int:
        if self.text[start + 1] in " \t":
            return self.description(start, column)
        if end := self.fence(start, column):
            return end
        match = _CONTAINER.match(self.text, start)
        if not match:
            return 0
        if match[1]:
            self.draft.directives.append(match[1])
            if "." in match[1]:  # mkdocstrings: `::: tally.total`
                self.draft.describe(self.lines.at(start), match[1])
            self.enter(column + 1, 0, allows_indented_code=False)
        self.prose(*match.span(2 if match[2] else 3))
        return match.end()

    def description(self, start: int, column: int) -> int:
        """Reads a line that starts with `: `, which makes the paragraph before it a term. Returns where to go on."""
        blocks, level = self.draft.blocks, self.containers[-1].level
        if blocks and blocks[-1].kind == "text" and blocks[-1].level == level:
            blocks[-1] = blocks[-1]._replace(kind="term")
        blank = _BLANK_LINES.match(self.text, start + 1)
        self.enter(column + 2, 1)
        if not blank or blank.start(1) > start + 1:
            return start + 1
        return self.rest_of_line(blank.end(), column + blank.end() - start)

    def markup(self, start: int, column: int) -> int:
        """Reads a line that starts with a tag, a comment or a template mark. Returns where to go on."""
        text = self.text
        if text.startswith("<<< ", start):
            return self.snippet(start)
        tag = TAG.match(text, start)
        is_component = tag is not None and not tag[1] and (tag[2][0].isupper() or "markdown" in tag[3])
        if text.startswith(("<!--", "{/*"), start):
            end = text.index("\n", start)
        else:
            end = self.paragraph_end_from(tag.end() if tag and is_component else start)
            if text.startswith("|", end + 1):
                return 0
        if is_component or text.startswith(("{{<", "{{%"), start):
            self.enter(column + 1, 0, allows_indented_code=False)
        self.html = self.html or HtmlBlocks(self.context, text, self.lines, self.prose)
        self.html_end = self.paragraph_end = self.html.read(start, end, self.containers[-1].level)
        return self.html_end

    def import_statement(self, start: int, column: int) -> int:
        # Docusaurus reads .md as MDX too, and no sentence has this shape.
        match = _IMPORT.match(self.text, start)
        if not match:
            return 0
        if match[1].endswith((".md", ".mdx")):
            self.draft.link(self.lines.at(match.start(1)), match[1], "include")
        return match.end()

    def export_statement(self, start: int, column: int) -> int:
        match = _EXPORT.match(self.text, start) if self.context.mdx else None
        return match.end() if match else 0

    def myst_label(self, start: int, column: int) -> int:
        match = _MYST_LABEL.match(self.text, start)
        if not match:
            return 0
        self.draft.ids.append((match[1], self.lines.at(start)))
        return match.end()

    def myst_comment(self, start: int, column: int) -> int:
        if self.text[start + 1] != " " or self.opens_item:
            return 0
        end = self.text.index("\n", start)
        self.draft.comment(self.lines.at(start), self.text[start + 1 : end])
        return end


_HANDLERS: dict[str, Callable[[BlockReader, int, int], int]] = {
    **dict.fromkeys("`~", BlockReader.fence),
    **dict.fromkeys("-*+0123456789", BlockReader.item),
    **dict.fromkeys("!?=", BlockReader.admonition),
    **dict.fromkeys("<{", BlockReader.markup),
    "#": BlockReader.heading,
    "_": BlockReader.rule,
    ">": BlockReader.quote,
    "[": BlockReader.bracket,
    ":": BlockReader.colon,
    "i": BlockReader.import_statement,
    "e": BlockReader.export_statement,
    "(": BlockReader.myst_label,
    "%": BlockReader.myst_comment,
}
