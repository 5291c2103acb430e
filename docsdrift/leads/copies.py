"""Words that left a comment, a help text or a message, and that a doc copies."""

import re
from collections.abc import Iterator
from functools import partial

from ..model.budget import check_time
from ..model.masking import REACH, without_secrets
from ..model.names import folded
from ..project.diff import Diff
from ..project.files import File
from ..project.project import Project
from .clue import STRONG, Clue, Edit, Line, once_for_each_line
from .edits import LONGEST_LINE, edits_of
from .in_docs import rows_of

RUN = 6  # words in a row, which are not the same by chance
_SHORT_RUN = 4  # is enough if it is a whole string
_WORD = re.compile(r"[^\W_]++(?>(?:_[^\W_]++)*)")  # ERR_NOT_FOUND is one word, and _stress_ is stress
_WHOLE_STRING = re.compile(r"""(?<!\w)["']([^"'\\]{16,80}+)["']""")
_MAX_RUNS = 400  # of one edit
Run = tuple[str, ...]


def clues(diff: Diff) -> Iterator[Clue]:
    edits = edits_of(diff)
    # If only comments were reworded, the code does what it did, and their copies are as true as before.
    if all(_code_of(edit.removed) == _code_of(edit.added) for edit in edits):
        return
    # Text that was only wrapped anew, or moved, is still in the changed files.
    kept = {run for edit in edits for run in (*_runs_through(edit.added), *_whole_strings(edit.added))}
    added_rows = {line.raw.strip() for edit in edits for line in edit.added}
    for edit in edits:
        if all(line.raw.strip() in added_rows for line in edit.removed):
            continue  # the lines only have other neighbours now
        lost = [run for run in dict.fromkeys(_runs_through(edit.removed)) if run not in kept]
        if len(lost) > _MAX_RUNS:
            diff.after.store.note_limit(f"of a long removed text, only {_MAX_RUNS} phrases were looked for in the docs")
        yield from (_clue(run, edit) for run in lost[:_MAX_RUNS])
        for run in _whole_strings(edit.removed):
            if run not in kept:
                yield _clue(run, edit, is_whole=True)


def _clue(run: Run, edit: Edit, is_whole: bool = False) -> Clue:
    text = " ".join(run)
    why = f'The text "{text}" {"was changed" if is_whole else "left the code"} in this change'
    needles = _needles(run)
    lines_in = partial(_lines_ending_with if is_whole else _lines_with, run)
    return Clue(text, edit.place, why, STRONG, needles, lines_in, partial(_is_gone, run, is_whole))


def _needles(run: Run) -> tuple[str, ...]:
    """The longest word first. A search folds only the case of ASCII, so a word such as Über loses its first letter."""
    found = (word if word[0].isascii() else word[1:] for word in run)
    return tuple(sorted(found, key=len, reverse=True))


def _code_of(lines: list[Line]) -> str:
    return "".join("".join(line.code.split()) for line in lines)


@once_for_each_line
def _prose_of(line: Line) -> list[str]:
    """The words in a line's comments and strings. Those of scripts and data files are commands and values."""
    file, number = line
    if file.language in ("", "shell") or not 0 < number <= len(file.rows) or line.raw == file.shape_rows[number - 1]:
        return []
    row = without_secrets(file.row(number)[: LONGEST_LINE + REACH])[:LONGEST_LINE]
    letters = zip(row, file.shape_rows[number - 1], strict=False)
    return _words("".join(letter if hollow == " " else " " for letter, hollow in letters))


def _runs_through(lines: list[Line]) -> Iterator[Run]:
    """A run may begin on the line above, or end on the one below."""
    if not lines:
        return iter(())
    file, first, last = lines[0].file, lines[0].number, lines[-1].number
    inside = [word for number in range(first, last + 1) for word in _prose_of(Line(file, number))]
    above, below = _prose_of(Line(file, first - 1)), _prose_of(Line(file, last + 1))
    return _runs(above[1 - RUN :] + inside + below[: RUN - 1])


@once_for_each_line
def _strings_on(line: Line) -> list[str]:
    has_quotes = '"' in line.code or "'" in line.code
    return _WHOLE_STRING.findall(without_secrets(line.code)) if has_quotes else []


def _whole_strings(lines: list[Line]) -> Iterator[Run]:
    """Such as help="Maximum number of workers"."""
    for line in lines:
        if not line.file.language:
            continue
        # In Rust, a comment with three slashes is the help of the option below it.
        help_line = [line.raw.strip()[3:]] if line.raw.lstrip().startswith("/// ") and len(line.raw) < 80 else []
        for text in _strings_on(line) + help_line:
            if len(text.split()) >= _SHORT_RUN and _words(text):
                yield tuple(_words(text))


def _words(text: str) -> list[str]:
    check_time()
    return _WORD.findall(text.replace("\\n", " ").lower())


def _runs(words: list[str]) -> Iterator[Run]:
    return (tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1))


def _lines_with(run: Run, doc: File) -> list[int]:
    index: dict[Run, list[int]] = doc.reading("runs of words", lambda: _index(doc), {})
    return index.get(run, [])


def _index(doc: File) -> dict[Run, list[int]]:
    """Each run of a page, with the line of its middle word."""
    placed = [(word, row.line) for row in rows_of(doc) if row.block for word in _words(row.text)]
    index: dict[Run, list[int]] = {}
    for start, run in enumerate(_runs([word for word, _ in placed])):
        index.setdefault(run, []).append(placed[start + RUN // 2][1])
    return index


def _lines_ending_with(run: Run, doc: File) -> Iterator[int]:
    """As in a copy of the help, or a table of options."""
    for row in rows_of(doc):
        is_listing = row.block and row.block.kind in ("code", "row")
        if is_listing and run[-1] in row.text.lower() and tuple(_words(row.text)[-len(run) :]) == run:
            yield row.line


def _is_gone(run: Run, is_whole: bool, project: Project) -> bool:
    pattern = re.compile(r"[\W_]++".join(map(re.escape, run)) + (r'[^\w"]*+"' if is_whole else ""), re.IGNORECASE)
    needles = _needles(run)
    files = project.files_containing("code", needles[0], any_spelling=True)
    with_all_words = (file for file in files if all(folded(needle.encode()) in file.folded for needle in needles))
    return not any(pattern.search(file.text) for file in with_all_words)
