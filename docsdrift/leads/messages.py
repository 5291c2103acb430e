"""Whole messages and help texts that left the code, and that a doc copies."""

import re
from collections.abc import Iterator
from functools import partial

from ..model.budget import check_time, in_time
from ..model.masking import without_secrets
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.files import File
from ..project.memo import remembered
from ..project.project import Project
from .clue import STRONG, Clue, Line, once_for_each_line, removed_lines
from .edits import edits_of
from .in_docs import matches

# A string on one line. In Rust, a comment with three slashes is the help of the option below it.
_STRING = regex(r"""(?<![\w"'])[fr]?(?:"([^"]{16,300}+)"|'([^']{16,300}+)')(?!["'])""")
_HELP_COMMENT = regex(r"\s*+/// (.{16,300}+)")
_COMMAND_DECORATOR = regex(r"\s*+@(?:\w++\.){0,4}(?:command|group|callback|tool)\b")  # @app.command()
_HEAD = regex(r"\s*+(?:async def|def|class) ")
_FILLED_IN = regex(r"%[-+#\d.]{0,5}+[a-z]|[$#]?\{[^{}]{0,80}+\}|\\[nt]|  ")  # %d, {count}, \n, a secret
_GOES_ON = "..."  # ends a text that was only the start or the middle of its string
_FEWEST_WORDS = 3
_SHORTEST = 16
_WORDS_IN_PROSE = 6  # a shorter text is in a sentence by chance, so it counts only in a sample or a table


def clues(diff: Diff) -> Iterator[Clue]:
    """One for each text that a removed line had in a string, and no added line has."""
    edits = edits_of(diff)
    if not any(_texts_on(line) for line, _ in removed_lines(edits)):
        return
    seen = {text for edit in edits for line in edit.added for text in _texts_on(line)}
    for line, edit in removed_lines(edits):
        check_time()
        for text in _texts_on(line):
            if text not in seen:
                seen.add(text)
                why = f'The text "{text}" left the code in this change'
                start = " ".join(text.removesuffix(_GOES_ON).split()[:_FEWEST_WORDS])  # a doc may wrap the rest
                lines_in = partial(_lines_with, text, start)
                yield Clue(text, edit.place, why, STRONG, (start,), lines_in, partial(_is_gone, text, start))


@once_for_each_line
def _texts_on(line: Line) -> list[str]:
    """The longest fixed part of each string of a line: "Copied the notes..." of "Copied the notes: %d"."""
    if line.file.language in ("", "shell"):
        return []  # their strings are commands and values
    strings = [double or single for double, single in _STRING.findall(without_secrets(line.code))]
    if line.code.strip() and not line.file.shape_rows[line.number - 1].strip(' "'):
        strings = strings or [without_secrets(line.code).strip(" \t\"'`")]  # one line of a longer string
    if line.file.language == "rust" and line.file.facts.flags:
        strings += _HELP_COMMENT.findall(without_secrets(line.raw))
    texts = map(_fixed_part, strings)
    long_enough = [text for text in texts if len(text) >= _SHORTEST and len(text.split()) >= _FEWEST_WORDS]
    return long_enough if long_enough and line.number not in _docstring_lines(line.file) else []


@remembered
def _docstring_lines(file: File) -> set[int]:
    """The lines of Python docstrings that are no help text. A command's, a tool's and a program's own are help."""
    lines: set[int] = set()
    if file.language != "python":
        return lines
    above, is_inside = ":", False
    is_help, is_decorated = bool(file.facts.flags), False
    for number, shape in enumerate(in_time(file.shape_rows), 1):
        if _COMMAND_DECORATOR.match(shape):
            is_decorated = True
        elif _HEAD.match(shape):
            is_help, is_decorated = is_decorated, False
        opens = above.endswith(":") and file.row(number).lstrip(" \tr").startswith(('"""', "'''"))
        is_inside = opens or (is_inside and not shape.strip(" \t\r\"'"))
        if is_inside and not is_help:
            lines.add(number)
        above = shape.strip() or above
    return lines


def _fixed_part(string: str) -> str:
    longest = max(_FILLED_IN.split(string), key=len)
    return longest.strip(" .:,") + ("" if string.endswith(longest) else _GOES_ON)


def _pattern(text: str) -> str:
    """A pattern for the text, however it is wrapped. One that ended its string must not start a longer one."""
    words = r"\s++".join(map(re.escape, text.removesuffix(_GOES_ON).split()))
    return words if text.endswith(_GOES_ON) else words + r"(?!\w| [a-z]| \((?![Dd]efault))"


def _lines_with(text: str, start: str, doc: File) -> Iterator[int]:
    whole_text = re.compile(_pattern(text))
    for row, match in matches(doc, start, re.compile(re.escape(start))):
        if not row.block or not whole_text.match(row.block.text, row.start + match.start()):
            continue
        is_quoted = row.block.kind in ("code", "row") or row.text[: match.start()].endswith(("`", '"'))
        if is_quoted or len(text.split()) >= _WORDS_IN_PROSE:
            yield row.line


def _is_gone(text: str, start: str, project: Project) -> bool:
    """Whether no message has the text now. A list of changes that mentions it halfway through a string is none."""
    as_a_message = re.compile(rf"(?:(?<![\w-] )|(?<=%\w )){_pattern(text)}")  # "%d notes" has the text "notes"
    return not any(as_a_message.search(file.text) for file in project.files_containing("code", start))
