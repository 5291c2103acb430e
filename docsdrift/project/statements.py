"""The lines that belong to a statement or a definition, in any language. Indentation shows where each ends."""

from collections.abc import Sequence

from ..model.budget import check_time
from ..model.definitions import Definition
from ..model.patterns import regex
from .files import File

_DECORATORS = ("@", "#[")
_CLOSING_BRACKETS = (")", "]", "}")
# A name on a line of its own, inside the call or the object that defines it: `"export",` or `Use: "export [file]",`.
_NAME_ALONE = regex(r"""\s*+(?:\w++ ?[:=]\s*+)?["'][^"']*+["'],\s*+""")
_CHAINED_CALL = regex(r"\s*+\.(?!(?:sub)?command\()\w++\(")  # .action(run), up to the next .command("list")
_COMMENT_MARKS = regex(r"^\s*+(?:/\*++|\*++/?|//++!?|#++:?)|\*/\s*+$")
_DIRECTIVE = regex(r"[\w-]++:")  # "noqa: E501", "TODO: tidy up"
_MOST_DECORATORS = 50


def text_of(rows: Sequence[str], lines: range) -> str:
    """These lines, counted from 1, without blank ones and without the spaces that only align them."""
    chosen = (" ".join(row.split()) for row in rows[lines.start - 1 : lines.stop - 1])
    return "\n".join(filter(None, chosen))


def rows_of_statement(file: File, line: int) -> range:
    """A line, with all that is indented below it. An `else` at its own depth belongs to it too."""
    check_time()
    rows = file.shape_rows if file.language else file.rows
    depth = _depth(file.row(line))
    last = line
    for number in range(line + 1, len(rows) + 1):
        code = rows[number - 1].strip()
        if not code:
            continue
        goes_on = _depth(rows[number - 1]) == depth and code.startswith((*_CLOSING_BRACKETS, "else", "elif", "{"))
        if _depth(rows[number - 1]) <= depth and not goes_on:
            break
        last = number
    return range(line, last + 1)


def rows_of_definition(file: File, definition: Definition, has_a_body: bool) -> range:
    """The lines of a definition: the call that its name starts, and for one with a body the decorated function."""
    first = definition.line
    if _NAME_ALONE.fullmatch(file.row(first)) and file.row(first - 1).rstrip().endswith(("(", "{")):
        first -= 1
    if not has_a_body and file.row(first).rstrip().endswith((":", ") {")):
        return range(first, first + 1)  # a parameter, whose function's body is not its own
    rows = rows_of_statement(file, first)
    start = first
    for _ in range(_MOST_DECORATORS if has_a_body else 0):
        if not _is_a_decorator(file, start):
            break
        start = rows.stop
        rows = rows_of_statement(file, start)
    while has_a_body and _CHAINED_CALL.match(file.row(rows.stop)):
        rows = rows_of_statement(file, rows.stop)
    return range(first, rows.stop)


def comment_on(file: File, lines: range) -> str:
    """The comment beside the first of these lines, or else the one above them.

    A comment above several definitions in a row, such as "# Output options", is a heading and describes none.
    """
    beside = _comment_in(file, lines.start)
    if beside:
        return "" if _DIRECTIVE.match(beside) else beside
    line = lines.start - 1
    while _is_a_decorator(file, line):
        line -= 1
    above: list[str] = []
    while file.row(line).strip() and not file.code_rows[line - 1].strip():
        check_time()
        above.append(_comment_in(file, line))
        line -= 1
    is_a_doc_comment = file.row(line + 1).lstrip().startswith(("///", "/**", "#:"))
    following = file.code_rows[lines.stop - 1].strip() if lines.stop <= len(file.rows) else ""
    is_a_heading = bool(following) and not following.startswith(_CLOSING_BRACKETS) and not is_a_doc_comment
    comment = " ".join(reversed(above)).strip()
    return "" if is_a_heading or _DIRECTIVE.match(comment) else comment


def _comment_in(file: File, line: int) -> str:
    if not 0 < line <= len(file.rows):
        return ""
    after_the_code = file.row(line)[len(file.code_rows[line - 1].rstrip()) :]
    return _COMMENT_MARKS.sub("", after_the_code.strip()).strip()


def _is_a_decorator(file: File, line: int) -> bool:
    return file.row(line).lstrip().startswith(_DECORATORS)


def _depth(row: str) -> int:
    return len(row) - len(row.lstrip())
