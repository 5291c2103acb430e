"""Names that left the code: of functions, members and keys, and those that stand in strings, such as error codes."""

import re
from collections.abc import Iterator
from functools import partial

from ..model.budget import check_time
from ..model.masking import without_secrets
from ..model.names import is_distinctive
from ..project.diff import Diff
from ..project.files import File
from ..project.foreign import TOOLS, is_standard
from ..project.members import respelled_keys
from ..project.occurrences import ALL_BUT_TESTS, as_name, occurrences, occurs
from ..project.project import Project
from .clue import FAIR, STRONG, VERY_STRONG, Clue, Edit, Line, once_for_each_line, removed_lines
from .definitions import declared_on, defined_on
from .edits import edits_of
from .in_docs import Row, is_in_inline_code, matches, whole

_TOKEN = re.compile(r"[A-Za-z_]\w*+(?>(?:-[A-Za-z0-9]\w*+)*)")  # maxRows, MAX_ROWS, max-rows
_NO_TEXT = re.compile(r"://[^\s\"'`]*+|\$?\{[^{}]*+\}")  # in a string: an address, or code as in `${cost.toFixed()}`
_ONE_WORD_STRING = re.compile(r"""["']([a-z]{6,}+)["']""")
_SORT_OF_THING = re.compile(r" (?:mode|option|setting|plugin|skill|theme|preset|rule|feature)\b")  # "split-footer mode"
DIRECTIVE = re.compile(r"\s*+(?:\.\. \w++::|:::) (?:\w++\.)*")  # what stands before total in `::: tally.total`
_KEYWORDS = frozenset(
    {"if", "else", "for", "while", "switch", "case", "default", "try", "catch", "except", "finally", "return", "self"}
    | {"this", "function", "lambda", "constructor", "true", "false", "null", "none", "main", "init", "pass"}
)
_SHORTEST = 3
_MAX_COMPARED = 50  # added lines, in the search for a new name


def clues(diff: Diff) -> Iterator[Clue]:
    edits = edits_of(diff)
    added = [line for edit in edits for line in edit.added]
    still_written = {name for line in added for name in _TOKEN.findall(line.code)}
    settled = {name for line in added for name in defined_on(line)}
    for line, edit in removed_lines(edits):
        check_time()
        defined = defined_on(line)
        for name in dict.fromkeys((*defined, *filter(is_distinctive, _in_strings(line)), *_whole_strings(line))):
            if name in settled or not _may_be_ours(name):
                continue
            if name in defined:
                settled.add(name)
                yield _lost_definition(name, line, edit)
            if name not in still_written and (line.file.language or is_distinctive(name)):
                settled.add(name)
                yield _lost_name(name, line, edit)


def _may_be_ours(name: str) -> bool:
    is_foreign = name.lower() in _KEYWORDS or name in TOOLS or is_standard(name)
    return len(name) >= _SHORTEST and not is_foreign and not name.startswith("_")


@once_for_each_line
def _in_strings(line: Line) -> list[str]:
    """A data file is all strings. A password is no name."""
    code = _NO_TEXT.sub(lambda match: " " * len(match[0]), without_secrets(line.code))
    if not line.file.language:
        return _TOKEN.findall(code)
    shape = line.file.shape_rows[line.number - 1]
    return [match[0] for match in _TOKEN.finditer(code) if shape[match.start() : match.end()].isspace()]


@once_for_each_line
def _whole_strings(line: Line) -> list[str]:
    """A string that is one long word is a name of some sort: "nextls"."""
    return _ONE_WORD_STRING.findall(without_secrets(line.code)) if line.file.language else []


def _lost_name(name: str, line: Line, edit: Edit) -> Clue:
    def is_gone(project: Project) -> bool:
        return not occurs(project, name, as_name, ALL_BUT_TESTS) and not any(respelled_keys(project, name))

    weight = VERY_STRONG if is_distinctive(name) else FAIR
    why = f"{name} left the code in this change{_successor(name, line, edit)}"
    return Clue(
        name, edit.place, why, weight, (name,), partial(lines_with_name, name), is_gone, is_unique=is_distinctive(name)
    )


def _lost_definition(name: str, line: Line, edit: Edit) -> Clue:
    """The word may live on, in a local or a message. Then a member counts only where a doc has an entry for it."""
    is_declared = name in declared_on(line)

    def is_served_by_name(other: Line) -> bool:
        """As in `options.get("safe")`, or in a module's `if name == "read_all"`. A "total" says less of a function."""
        return f'"{name}"' in other.code and (is_distinctive(name) or not is_declared)

    def is_defined_nowhere(project: Project) -> bool:
        uses = occurrences(project, name, as_name, ALL_BUT_TESTS)
        lines = (Line(project.file(path), number) for path, number in uses)
        return not any(name in defined_on(other) or is_served_by_name(other) for other in lines)

    lines_in = partial(lines_with_name if is_declared else _entries_for, name)
    why = f"The definition of {name} left the code in this change{_successor(name, line, edit)}"
    return Clue(name, edit.place, why, STRONG, (name,), lines_in, is_defined_nowhere)


def _successor(name: str, line: Line, edit: Edit) -> str:
    """What stands in the name's place on a line that is otherwise the same."""
    old = line.code.strip()
    start = old.find(name)
    for added in edit.added[:_MAX_COMPARED]:
        new = added.code.strip()
        token = _TOKEN.match(new, start)
        is_replaced = token and old != name and new in (old.replace(name, token[0]), old.replace(name, token[0], 1))
        if token and is_replaced and token[0] in without_secrets(new):
            return f" (now {token[0]})"
    return ""


def _entries_for(name: str, doc: File) -> Iterator[int]:
    """A heading, list item or table row that starts with the name, set as code: "#### `safe` (Boolean)"."""
    for row, match in matches(doc, name, whole(name)):
        if row.block and row.block.kind != "text" and row.start == 0 and row.text.startswith(f"`{match[0]}`"):
            yield row.line


def lines_with_name(name: str, doc: File) -> Iterator[int]:
    yield from (row.line for row, match in matches(doc, name, whole(name)) if _is_meant_as_a_name(row, match))
    if name.islower() and name.count("_") > 1:  # the setting max_upload_size is the variable APP_MAX_UPLOAD_SIZE
        as_a_variable = re.compile(rf"\b[A-Z]++_{re.escape(name.upper())}\b")
        yield from (row.line for row, _ in matches(doc, name.upper(), as_a_variable))


def _is_meant_as_a_name(row: Row, match: re.Match[str]) -> bool:
    """What could be English, such as total or read-only, counts only where it is set as code."""
    before, name, after = row.text[: match.start()], match[0], row.text[match.end() :]
    if is_distinctive(name):
        is_prose = bool(row.block) and not row.is_code and not is_in_inline_code(row, match)
        return not (is_prose and "-" in name) or bool(_SORT_OF_THING.match(after))
    if is_in_inline_code(row, match):  # `total`, `cart.total()` and `total=5`, but not `the total`
        return before.endswith(("`", ".")) and after.startswith(("`", "(", "=", " -"))
    if row.is_code:
        is_called = after.startswith("(") and not before.endswith(("def ", "function ", "func ", "fn "))
        is_a_key = not before.strip(" \"'-") and after.lstrip("\"'").startswith(":")
        return is_called or is_a_key
    return not row.block and bool(DIRECTIVE.fullmatch(before)) and not after.strip()
