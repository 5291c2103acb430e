"""Sphinx directives and roles, which mean the same in reStructuredText and in MyST Markdown."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .draft import Cell, Draft, LinkKind, bare_language, code_span, dedent, indent_of, line_breaks

_CODE = {"code-block", "code", "sourcecode", "code-cell", "code-tab", "prompt", "parsed-literal"}
_FIXED_LANGUAGE = {"doctest": "pycon", "testcode": "python", "ipython": "pycon", "testoutput": "text"}
_TERMS = {"option", "cmdoption", "envvar", "confval", "describe"}
_FILES: dict[str, LinkKind] = {"image": "image", "figure": "image", "include": "include", "literalinclude": "include"}
_ADMONITIONS = {"note", "warning", "tip", "hint", "important", "caution", "attention", "danger", "error", "seealso"}
_TITLED = {"admonition", "topic", "sidebar", "rubric", "dropdown"}
_OF_THE_PAST = {"versionchanged", "deprecated", "versionremoved", "deprecated-removed"}
_NOT_PROSE = {"raw", "math", "mermaid", "graphviz", "digraph", "uml", "plot", "meta", "index", "autosummary", "todo"}
_NEVER_SHOWN = {"testsetup", "testcleanup", "contents"}
_DROPPED = _OF_THE_PAST | _NOT_PROSE | _NEVER_SHOWN
_PROSE_ROLES = {"ref", "numref", "term", "abbr", "emphasis", "strong", "sub", "sup", "guilabel", "menuselection", "dfn"}
_LITERAL_ROLES = {"code", "literal", "samp", "file", "command", "kbd", "program", "math"}

_OPTION = re.compile(r":([\w-]++):(?!\S)(.*)")
_NEXT_SPELLING = re.compile(r", (?=-)")
_LIST_CELL = re.compile(r"([*-] ++)?+( *+)[*-](?: |$)")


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
    options, body = _split_options(lines)
    draft.directives.append(name)
    if "name" in options:
        draft.ids.append((options["name"], line))
    if name in _CODE or name in _FIXED_LANGUAGE:
        language = _FIXED_LANGUAGE.get(name) or bare_language(argument) or draft.default_language
        draft.code(line + 1, "\n".join(dedent(body)), level, language)
    elif name == "highlight":
        draft.default_language = bare_language(argument)
    elif name == "program":
        draft.prose("heading", line, code_span(argument), 6)
    elif name in _TERMS:
        draft.prose("term", line, option_term(argument), level)
        markup.read_body(body, line + 1, level + 1)
    elif name in _FILES:
        if not argument.startswith("<"):  # `<isonum.txt>` comes with docutils
            draft.link(line, argument, _FILES[name])
        markup.read_body(body, line + 1, level)
    elif name == "toctree":
        _read_toctree(draft, body, line + 1)
    elif name == "list-table":
        draft.table(_list_table_rows(markup, body, line + 1), options.get("header-rows", "0") != "0", level)
    elif name in _ADMONITIONS or name in _TITLED:
        markup.read_body([argument, *body], line, level)
    elif name not in _DROPPED:
        markup.read_body(body, line + 1, level)


def option_term(spellings: str) -> str:
    return ", ".join(code_span(spelling) for spelling in _NEXT_SPELLING.split(spellings))


def read_role(draft: Draft, name: str, content: str, line: int) -> str:
    """Return the text that a role shows, and record the file that it refers to."""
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
    """Split `label <target>`. Without angle brackets, all of it is the target."""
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
