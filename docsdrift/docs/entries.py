"""Reference entries: a list item, table row, heading or help line that starts with the name it explains."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..model.claims import Invocation
from ..model.pages import Block
from ..model.patterns import regex
from . import launchers, shell
from .names import flags_in, is_variable

_LEAD = regex(
    r"(?>(?:`[^`]{1,200}+`|-{1,2}[\w\[][^\s,`|]*+|[<\[{][^<>\[\]{}\n]{0,60}+[>\]}]|[A-Z_][A-Z0-9_]++\b|[,/|=()]"
    r"| (?! )|or\b){1,40})"
)
_LEADS_WITH_FLAG = regex(r"[`\[]{0,2}--?[A-Za-z0-9\[]")
_LEADS_WITH_VARIABLE = regex(r"`?\$?\{?([A-Z_][A-Z0-9_]++)\}?(?:=[^`\s]*+)?(?:`|$|:|\s\s| [-–—(])")
_LABEL = regex(r"(?:cli |command[- ]line )?(?:argument|flag|option|environment variable|env(?: var)?)s?: ++", re.I)
_RUNS_ON = regex(r"[a-z]++[.,]? [A-Za-z]++ [a-z]")
_EXPLAINS = regex(r"\Z|[\n:–—]|- | \S")
_USAGE = regex(r"[ \t]*+(?:usage:?[ \t]*+\n?[ \t]*+|[$>] )", re.IGNORECASE)
_COMMAND_WORDS = regex(r"(?:(?:python3? -m|npx) )?([\w./][\w./-]*+)((?: [a-z][\w:-]*+(?![./=])){0,4})")
DEFAULT_TITLE = regex(r"(?:the )?defaults?(?: value| setting)?s?\W{0,3}", re.IGNORECASE)
_NAME_TITLE = regex(r"flag|option|arg|variable|cli|name|long|short|param|switch|setting|command.line|env", re.I)
_MAX_BODY = 12  # blocks or lines below an entry that still describe it

Piece = tuple[int, str]  # text and its first line


class Entry(NamedTuple):
    names: tuple[str, ...]  # flags with their dashes, and variables
    line: int
    group: int  # entries of one list share it
    body: tuple[Piece, ...]
    default: str = ""  # the cell of a "Default" column
    command: Invocation | None = None
    default_line: int = 0  # in some tables each cell has a line of its own


def lead(text: str) -> tuple[tuple[str, ...], int]:
    """The names that a text starts with, and where they end."""
    start = label.end() if (label := _LABEL.match(text)) else 0
    if _LEADS_WITH_FLAG.match(text, start) and (match := _LEAD.match(text, start)):
        head = re.split(r"[(]", match[0], maxsplit=1)[0] if "`" not in match[0] else match[0]
        return tuple(name for name, _ in flags_in(head, single_dash=True)), match.end()
    if (
        (match := _LEADS_WITH_VARIABLE.match(text, start))
        and is_variable(match[1])
        and ("_" in match[1] or "`" in match[0])
    ):
        return (match[1],), match.end(1) + match[0].endswith("`")
    return (), 0


def command_named(text: str) -> Invocation | None:
    """The command that a heading or a usage line starts with."""
    match = _COMMAND_WORDS.match(text)
    return Invocation(match[1], "direct", tuple(match[2].split())) if match else None


def block_entry(blocks: Sequence[Block], index: int, group: int) -> Entry | None:
    block = blocks[index]
    if block.kind == "row":
        return _row_entry(block, group)
    names, end = lead(block.text)
    # A paragraph that merely starts with a name ("`--x` is useful when...") is prose.
    if not names or (block.kind == "text" and not _EXPLAINS.match(block.text, end)):
        return None
    body = [(block.line + block.text.count("\n", 0, end), block.text[end:])]
    for later in blocks[index + 1 : index + 1 + _MAX_BODY]:
        nested = block.kind == "heading" or later.level > block.level
        if later.kind in ("heading", "row") or not nested or (later.kind != "text" and _is_other(later.text, names)):
            break
        if later.kind != "code":
            body.append((later.line, later.text))
    return Entry(names, block.line, -block.level if block.kind == "heading" else group, tuple(body))


def _is_other(text: str, names: Sequence[str]) -> bool:
    return not _LABEL.match(text) and not set(lead(text)[0]) <= set(names)


def _row_entry(row: Block, group: int) -> Entry | None:
    names: list[str] = []
    default, rest = "", []
    for position, cell in enumerate(row.cells):
        title = row.header[position] if position < len(row.header) else ""
        if DEFAULT_TITLE.fullmatch(title):
            default = cell
        elif (position == 0 or _NAME_TITLE.search(title)) and (found := lead(cell)[0]):
            names += found
        else:
            rest.append(cell)
    if not names:
        return None
    lines = enumerate(row.text.split("\n"), row.line)
    default_line = next(
        (line for line, text in lines if default in text.split(" | ") or default == text.strip("| ")), row.line
    )
    return Entry(tuple(names), row.line, group, ((row.line, " | ".join(rest)),), default, None, default_line)


def usage_line(text: str, position: int) -> Invocation | None:
    """The command whose help starts at this offset of a code block."""
    match = _USAGE.match(text, position)
    rest = text[match.end() : match.end() + 200].partition("\n")[0] if match else ""
    started = [run for command in islice(shell.commands(rest, 1), 1) for run in launchers.runs(command)]
    if match and match[0].strip() in ("$", ">") and len(started) > 1:
        run = started[0] if started[0].invocation.via == "script" else started[-1]  # as in: npx @scope/tool --help
        named = command_named(" ".join(["tool", *(word.text for word in run.arguments)]))
        return run.invocation._replace(words=named.words if named else ())
    return command_named(rest)


def help_entries(block: Block) -> Iterator[Entry]:
    """The entries of pasted help output."""
    rows = block.text.replace("│ *", "   ").replace("│", " ").split("\n")  # typer draws a box around its help
    command, group, position = None, block.line, 0
    column: int | None = None  # where this list's options start; a deeper one is a wrapped description
    current: Entry | None = None
    continued = False
    expanded = shell.own_names(block.text)
    for number, row in enumerate(rows, block.line):
        text = row.lstrip()
        indent = len(row[: len(row) - len(text)].expandtabs())
        named = usage_line(block.text, position) if text[:1] in ("u", "U", "$", ">") else None
        position += len(row) + 1
        names, end = lead(text) if not continued and not text.startswith("[") else ((), 0)
        labelled = bool(names and _LABEL.match(text))
        # A description may wrap just before a flag: further in than the list, and running on in words.
        deeper = 0 if column is None else indent - column
        is_wrapped = deeper > 6 or (deeper > 0 and text[end - 1 : end] == " " and bool(_RUNS_ON.match(text, end)))
        if names and not labelled and (is_wrapped or (names[0][0] != "-" and names[0] in expanded)):
            names = ()
        if current and labelled and names[0][0] != "-":
            current = current._replace(body=(*current.body, (number, text)))
        elif names or named or (text and not indent and text.endswith(":")):
            if current:
                yield current
            current = Entry(names, number, group, ((number, text[end:]),), "", command) if names else None
            column = (indent if column is None else min(column, indent)) if names else None
            if named:
                command, group = named, number
        elif current and text and len(current.body) < _MAX_BODY:
            first, last = current.body[-1]
            joins = first + last.count("\n") + 1 == number and len(last) < 2000
            piece = (first, f"{last}\n{text}") if joins else (number, text)
            current = current._replace(body=(*current.body[: -1 if joins else None], piece))
        continued = text.endswith(("\\", "^"))
    if current:
        yield current
