"""Is this name still in the code? The one search for it, and the forms in which it may stand there.

A form is a function from a file and a name to the lines that hold the name in that way.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from ..model.findings import Location
from ..model.names import fold, words
from .files import File
from .memo import remembered
from .project import Project
from .roles import Role

Form = Callable[[File, str], Sequence[int]]
CODE_AND_CONFIG: tuple[Role, ...] = ("code", "config")
ALL_BUT_TESTS: tuple[Role, ...] = ("code", "types", "config")


def occurrences(project: Project, name: str, form: Form, roles: tuple[Role, ...] = ("code",)) -> Iterator[Location]:
    """The places where the code has a name in this form. They come lazily, since most callers need only the first."""
    for role in roles:
        for file in project.files_containing(role, name, any_spelling=form is in_any_spelling):
            yield from (Location(file.path, line) for line in form(file, name))


def occurs(project: Project, name: str, form: Form, roles: tuple[Role, ...] = ("code",)) -> bool:
    return next(occurrences(project, name, form, roles), None) is not None


def as_word(file: File, name: str) -> list[int]:
    """The lines with the whole name, outside comments: APP_LOG in `os.environ["APP_LOG"]`, not in APP_LOG_FILE."""
    return lines_matching(file, _whole(name))


def as_name(file: File, name: str) -> list[int]:
    """The lines with a name as an identifier or in a string, outside comments.

    It is stricter than `as_word`: rows is not in max_rows or rowsLeft.
    """
    word = re.escape(name)
    return lines_matching(file, rf"{word}(?<!\w{word})(?!\w)")


def as_member(file: File, name: str) -> list[int]:
    """Where it may be an object's key: a.wait, "wait", wait: 5, and `{ wait } =` on one line or several.

    Not a local.
    """
    word = re.escape(name)
    return lines_matching(
        file, rf"""(?m){word}(?:(?<=[."'`]{word})\b|(?<!\w{word})(?:\??:|\b[^{{}}\n]*+\}} =))|^\s*+{word},?$"""
    )


def as_text(file: File, name: str) -> list[int]:
    """The whole name, in comments too."""
    return [file.source.line(match.start()) for match in re.finditer(_whole(name), file.text)]


def as_string(file: File, name: str) -> list[int]:
    """The lines with a string literal that is just this name."""
    return file.literals.words.get(name, []) if file.contains(name) else []


def as_key(file: File, name: str) -> list[int]:
    """The lines that start with a name and a colon, in any letter case: `app_log: str`. In a data file "=" will do."""
    first_word = re.search(r"\w++", name.lower())
    if first_word and first_word[0] not in _first_words(file):
        return []
    marks = ":" if file.language else r"[ \t]*+[:=]"
    return _rows_matching(file, name, rf"""(?im)^[ \t-]*+["']?{re.escape(name)}["']?\??{marks}""")


@remembered
def _first_words(file: File) -> set[str]:
    """The first word of each line, in lower case. They spare a search of the file for each of a thousand names."""
    return set(re.findall(r"(?m)^[^\w\n]*+(\w++)", file.source.text.lower()))


def in_any_spelling(file: File, name: str) -> list[int]:
    """The lines of source with maxRows or MAX_ROWS for max-rows.

    A single word is common, so it must be a string or key.
    """
    parts = words(name)
    if not file.language or fold(name).encode("utf-8", "replace") not in file.folded:
        return []
    word = "[-_.]?".join(map(re.escape, parts))
    if len(parts) > 1:
        return _lines_in_lower_case(file, word)
    choices = (
        rf"""["'`:]{word}["'`=,|]""",  # "quiet" and :quiet,
        rf"-{word}\b",  # --quiet
        rf"""["'`](?-i:{word}) """,  # "quiet <level>"
        rf"^[ \t]*+{word}\??:",  # quiet?: boolean
    )
    return _rows_matching(file, name, "(?im)" + "|".join(choices))


def _rows_matching(file: File, word: str, pattern: str) -> list[int]:
    """The lines that a slow pattern matches. It is tried only on those that hold a word, in any letter case."""
    lines = dict.fromkeys(_lines_in_lower_case(file, re.escape(word.lower().lstrip("-"))))
    return [line for line in lines for _ in re.finditer(pattern, file.code_row(line))]


def _lines_in_lower_case(file: File, pattern: str) -> list[int]:
    """The lines that a pattern matches in the lower-case text. That is many times quicker than ignoring case."""
    return [file.source.line(match.start()) for match in re.finditer(pattern.encode(), _lower_case(file))]


@remembered
def _lower_case(file: File) -> bytes:
    return file.source.text.encode("ascii", "replace").lower()  # every offset stays


def as_path_part(file: File, name: str) -> list[int]:
    """The lines with this name as a part of a URL's path in a string: users in "/api/users"."""
    return lines_matching(file, rf"""(?i)["'`/^:]{re.escape(name)}(?![\w-])""", in_comments=not file.language)


@remembered
def lines_matching(file: File, pattern: str, in_comments: bool = False) -> list[int]:
    text = file.text if in_comments else file.source.text
    return [file.source.line(match.start()) for match in re.finditer(pattern, text)]


def _whole(name: str) -> str:
    word = re.escape(name)  # it comes first, because a pattern that starts with plain text is searched far faster
    if name.startswith("-"):
        return rf"{word}(?![\w-])"
    return rf"{word}(?<![A-Z0-9]{word})(?![A-Z0-9]|_[A-Z0-9])"
