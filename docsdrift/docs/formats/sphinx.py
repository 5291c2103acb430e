"""Sphinx directives and roles, which mean the same in reStructuredText and in MyST Markdown."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ...model.patterns import regex
from .draft import (
    Cell,
    Draft,
    LineCounter,
    LinkKind,
    bare_language,
    code_span,
    dedent,
    indent_of,
    line_breaks,
    option_term,
)

_CODE = {"code-block", "code", "sourcecode", "code-cell", "code-tab", "prompt", "parsed-literal"}
_FIXED_LANGUAGE = {"doctest": "pycon", "testcode": "python", "ipython": "pycon", "testoutput": "text"}
_TERMS = {"option", "cmdoption", "envvar", "confval", "describe"}
_FILES: dict[str, LinkKind] = {"image": "image", "figure": "image", "include": "include", "literalinclude": "include"}
_ADMONITIONS = {"note", "warning", "tip", "hint", "important", "caution", "attention", "danger", "error", "seealso"}
_TITLED = {"admonition", "topic", "sidebar", "rubric", "dropdown"}
_OF_THE_PAST = {"versionchanged", "deprecated", "versionremoved", "deprecatedremoved"}
_NOT_PROSE = {"raw", "math", "mermaid", "graphviz", "digraph", "uml", "plot", "meta", "index", "autosummary", "todo"}
_NEVER_SHOWN = {"testsetup", "testcleanup", "contents"}
_DROPPED = _OF_THE_PAST | _NOT_PROSE | _NEVER_SHOWN
_PROSE_ROLES = {"ref", "numref", "term", "abbr", "emphasis", "strong", "sub", "sup", "guilabel", "menuselection", "dfn"}
_LITERAL_ROLES = {"code", "literal", "samp", "file", "command", "kbd", "program", "math"}

_DESCRIBES_A_NAME = regex(r"(?:auto|py:)?(?:function|class|method|attribute|exception|data|property|decorator)")
_OPTION = regex(r":([\w-]++):(?!\S)(.*)")
_SIGNATURE = regex(r" *+(?:--?\w|[A-Z][A-Z0-9]*+_\w++$)")
_REMOVAL = regex(r"\.\. (?:version-?removed)::|[`:]{3,}+\{version-?removed\}")
_CSV_CELL = regex(r""" *+(?:"((?>(?:[^"]++|"")*))"[^,\n]*+|([^,\n]*+))([,\n]|\Z)""")
_LIST_CELL = regex(r"(?>([*-] ++)?)( *+)[*-](?: |$)")


class Markup(Protocol):
    """The reader of the page in which a directive stands."""

    draft: Draft

    def read_body(self, lines: Sequence[str], line: int, level: int) -> None: ...

    def inline(self, text: str, line: int) -> str: ...


class Directive(NamedTuple):
    name: str
    argument: str
    line: int
    lines: Sequence[str]  # all that follows the first line, without its margin
    level: int


def read_directive(markup: Markup, directive: Directive) -> None:
    draft = markup.draft
    name, argument, line, lines, level = directive
    name = name.removeprefix("std:")
    options, body = _split_options(lines)
    draft.directives.append(name)
    if "name" in options:
        draft.ids.append((options["name"], line))
    if _DESCRIBES_A_NAME.fullmatch(name):
        draft.describe(line, argument)
    if name in _CODE or name in _FIXED_LANGUAGE:
        language = _FIXED_LANGUAGE.get(name) or bare_language(argument) or draft.default_language
        draft.code(line + 1, "\n".join(dedent(body)), level, language)
    elif name == "highlight":
        draft.default_language = bare_language(argument)
    elif name == "program":
        draft.prose("heading", line, code_span(argument), 6)
    elif name in _TERMS:
        _read_described(markup, [argument, *body], line, level)
    elif name in _FILES:
        if not argument.startswith("<"):  # `<isonum.txt>` comes with docutils
            draft.link(line, argument, _FILES[name])
        markup.read_body(body, line + 1, level)
    elif name == "toctree":
        _read_toctree(draft, body, line + 1)
    elif name == "list-table":
        draft.table(_list_table_rows(markup, body, line + 1), options.get("header-rows", "0") != "0", level)
    elif name == "csv-table":
        _read_csv_table(markup, options, body, line + 1, level)
    elif name in _ADMONITIONS or name in _TITLED:
        markup.read_body([argument, *body], line, level)
    elif name.replace("-", "") not in _DROPPED:
        _read_unknown(markup, body, line + 1, level)


def read_role(draft: Draft, name: str, content: str, line: int) -> str:
    """Return the text that a role shows, and record the file that it refers to."""
    if name.startswith("external"):  # a name in another project's docs
        return line_breaks(content)
    name = name.removeprefix("std:")
    if name in _LITERAL_ROLES:
        return code_span(content)
    label, target = split_target(content)
    if name in ("doc", "download"):
        if ":" not in target:  # `project:page` belongs to another project's docs
            draft.link(line + content.count("\n"), target, "document" if name == "doc" else "link")
    elif name not in _PROSE_ROLES:
        # `--jobs <n>` cannot be told from a label with its target, and either way the label is the name.
        return code_span((label or target).lstrip("~!")) + line_breaks(content[len(label or content) :])
    return label + line_breaks(content[len(label) :]) if label else content


def split_target(content: str) -> tuple[str, str]:
    """The label and the target of `label <target>`. Without angle brackets, all of it is the target."""
    label, bracket, target = content.rpartition("<")
    if bracket and target.endswith(">"):
        return label.rstrip(), "".join(part.strip() for part in target[:-1].split("\n"))
    return "", content


def _split_options(lines: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Return the options, and the lines with the options blanked."""
    options = {}
    count = 0
    if lines and lines[0] == "---" and "---" in lines[1:]:  # MyST's YAML form
        count = lines.index("---", 1) + 1
        options = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines[:count])}
    margin = indent_of(lines[0]) if lines else 0
    for line in lines[count:]:
        if match := _OPTION.match(line, margin):
            options[match[1]] = match[2].strip()
        elif not (options and line.strip() and indent_of(line) > margin):
            break
        count += 1
    return options, [""] * count + list(lines[count:])


def _read_described(markup: Markup, lines: Sequence[str], line: int, level: int) -> None:
    """Read an option or a variable: one spelling on each of the first lines, then the description."""
    count = next((index for index, text in enumerate(lines) if index and not _SIGNATURE.match(text)), len(lines))
    body = dedent(lines[count:])
    if any(_REMOVAL.match(text) for text in body):
        return
    for number, spellings in enumerate(lines[:count], line):
        markup.draft.prose("term", number, option_term(spellings.strip()), level)
    markup.read_body(body, line + count, level + 1)


def _read_unknown(markup: Markup, body: Sequence[str], line: int, level: int) -> None:
    """An extension's directive holds prose, unless it opens with a prompt."""
    if next(filter(None, map(str.strip, body)), "").startswith("$ "):
        markup.draft.code(line, "\n".join(dedent(body)), level, "console")
    else:
        markup.read_body(body, line, level)


def _read_csv_table(markup: Markup, options: dict[str, str], body: Sequence[str], line: int, level: int) -> None:
    if "delim" in options:
        markup.read_body(body, line, level)
        return
    titles = _csv_rows(markup, options.get("header", ""), line)
    has_header = bool(titles) or options.get("header-rows", "0") != "0"
    markup.draft.table(titles + _csv_rows(markup, "\n".join(body), line), has_header, level)


def _csv_rows(markup: Markup, text: str, first_line: int) -> list[list[Cell]]:
    text += "\n"
    lines = LineCounter(text, first_line)
    rows: list[list[Cell]] = [[]]
    for match in _CSV_CELL.finditer(text):
        line, content = lines.at(match.start()), match[2] or (match[1] or "").replace('""', '"')
        rows[-1].append(Cell(line, markup.inline("\n".join(map(str.strip, content.split("\n"))), line)))
        if match[3] == "\n":
            rows.append([])
    return [row for row in rows if any(cell.text for cell in row)]


def _read_toctree(draft: Draft, body: Sequence[str], first_line: int) -> None:
    for line, entry in enumerate(body, first_line):
        target = split_target(entry.strip())[1]
        is_built_in = target in ("self", "genindex", "modindex", "search")
        if not (is_built_in or target.startswith(".. ") or any(mark in target for mark in "*?[:")):
            draft.link(line, target, "document")


def _list_table_rows(markup: Markup, body: Sequence[str], first_line: int) -> list[list[Cell]]:
    rows: list[list[tuple[int, list[str]]]] = []
    column = 0
    for line, text in enumerate(dedent(body), first_line):
        match = _LIST_CELL.match(text)
        if match and match[1]:
            column = match.end(2)
            rows.append([(line, [text[match.end() :]])])
        elif match and rows and match.end(2) == column:
            rows[-1].append((line, [text[match.end() :]]))
        elif rows:
            rows[-1][-1][1].append(text.strip())
    return [[Cell(line, markup.inline("\n".join(parts), line)) for line, parts in row] for row in rows]
