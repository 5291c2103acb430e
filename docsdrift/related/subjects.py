"""The flags, variables, routes and functions whose code a change touched, and the doc lines that name them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..checks.routes.kind import requests_for
from ..leads.in_docs import matches, whole
from ..model.api import Route
from ..model.findings import Location
from ..model.names import words
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.files import File
from ..project.flags import parsed_flags
from ..project.foreign import is_system_variable
from ..project.programs import programs_of
from ..project.project import Project
from ..project.routes import is_vague, label, route_facts, routes_of

MAX_SUBJECTS = 40
_FUNCTION = regex(
    r"([ \t]*+)(?:(?:export|default|async|pub(?:\(\w++\))?|public|static) ){0,3}"
    r"(?:(?:def|function\*?|fn|func(?: \([^()]{0,80}+\))?|class) (\w++)|const (\w++) = (?:async )?\()"
)
# Code that uses an option's value: max_rows, opts.maxRows, args.force. One word alone is usually something else.
_OPTION_VALUE = regex(
    r"\b(?i:args|arguments|argv|opts|options|flags|config|cfg|cli|namespace)\.([A-Za-z]\w{2,60}+)"
    r"|(?<=\.)[A-Za-z][a-z]++(?>(?:[A-Z][a-z]++)+)|\b[a-z]++(?>(?:_[a-z]++)+)"
)


class Subject(NamedTuple):
    kind: Literal["flag", "variable", "route", "function"]
    name: str
    code: Location
    weight: int  # how surely the change is about it
    route: Route | None = None


def subjects_of(diff: Diff) -> list[Subject]:
    """The surest first."""
    found: list[Subject] = []
    for old, new in diff.code:
        if old.language or new.language:
            found += _subjects(old, new, diff.after)
    by_name: dict[str, Subject] = {}
    for subject in sorted(found, key=lambda subject: -subject.weight):
        by_name.setdefault(subject.name, subject)
    return list(by_name.values())[:MAX_SUBJECTS]


def touched_lines(old: File, new: File) -> list[int]:
    """The lines of the new text that were written, or that stand where lines were taken out. Comments do not count."""
    had, has = _in_context(old), _in_context(new)
    old_rows, new_rows = (Counter(row for _, row, _ in side.values()) for side in (had, has))
    known, kept = set(had.values()), set(has.values())
    # A row such as `return None` stands in many places. The one that changed is the one with new neighbours.
    written = {line for line, rows in has.items() if rows not in known and new_rows[rows[1]] > old_rows[rows[1]]}
    cut = {rows[:2] for rows in known - kept if old_rows[rows[2]] > new_rows[rows[2]] and not _FUNCTION.match(rows[2])}
    seams = {line for line, rows in has.items() if rows not in known and rows[:2] in cut}
    return sorted(written | {line for line in seams if new_rows[has[line][2]] <= old_rows[has[line][2]]})


def _in_context(file: File) -> dict[int, tuple[str, str, str]]:
    """Each line of code, between the one before it and the one after it."""
    rows = {line: row.strip() for line, row in enumerate(file.source.text.split("\n"), 1) if row.strip()}
    texts = ["", *rows.values(), ""]
    return {line: (texts[index], texts[index + 1], texts[index + 2]) for index, line in enumerate(rows)}


def _functions(file: File) -> set[str]:
    return {match[2] or match[3] for row in file.rows if (match := _FUNCTION.match(row))}


def _enclosing(file: File, line: int) -> tuple[str, int] | None:
    """The function or class around a line, by indentation."""
    depth = len(file.row(line)) - len(file.row(line).lstrip()) + 1
    for number in range(line, max(0, line - 400), -1):
        row = file.row(number)
        indent = len(row) - len(row.lstrip())
        if row.strip() and indent < depth:
            if match := _FUNCTION.match(row):
                return match[2] or match[3], number
            depth = indent + row.lstrip().startswith((")", "]"))
    return None


def _subjects(old: File, new: File, project: Project) -> Iterator[Subject]:
    lines = touched_lines(old, new)[:300]
    near = set(lines)
    for flag in new.facts.flags:
        if not near.isdisjoint(range(flag.line, (flag.end_line or flag.line) + 1)):
            yield Subject("flag", flag.names[0], Location(new.path, flag.line), 10)
    for variable in new.facts.variables:
        if any(0 <= line - variable.line <= 3 for line in lines) and not is_system_variable(variable.name, frozenset()):
            yield Subject(
                "variable", variable.name, Location(new.path, variable.line), 10 if variable.line in near else 6
            )
    functions = {around[0]: line for line in reversed(lines) if (around := _enclosing(new, line))}
    yield from _routes(new, lines, functions, project)
    gone = dict.fromkeys(sorted(_functions(old) - _functions(new)), 0)
    for name, line in (*reversed(functions.items()), *gone.items()):
        if not name.startswith("_") and name not in ("main", "run"):
            yield Subject("function", name, Location(new.path, line), 7)
    for line in lines:
        for match in _OPTION_VALUE.finditer(new.row(line)[:400]):
            name = "--" + "-".join(words(match[1] or match[0]))
            if _is_flag(name, project):
                yield Subject("flag", name, Location(new.path, line), 8 if "-" in name[2:] else 5)


def _routes(file: File, lines: list[int], functions: dict[str, int], project: Project) -> Iterator[Subject]:
    """The routes whose definition was touched, or whose definition names a touched function as its handler."""
    touched = {}  # by the place of a definition, the line of `file` that changed
    for endpoint in route_facts(file).endpoints:
        if inside := [line for line in lines if endpoint.line <= line <= max(endpoint.line, endpoint.end_line)]:
            touched[file.path, endpoint.line] = inside[0]
    for name, line in list(functions.items())[:MAX_SUBJECTS]:
        handler = re.compile(rf"[ .(,]{name}(?:\.as_view\(\))?[,)]")
        for other in project.files_containing("code", name):
            is_named = other.language == file.language and handler.search(other.text)
            if is_named and _may_mean(other, name, file):
                named = (one for one in route_facts(other).endpoints if handler.search(other.row(one.line)))
                touched |= {(other.path, endpoint.line): line for endpoint in named}
    for route in routes_of(project) if touched else ():
        if (route.file, route.line) in touched and not is_vague(route):
            yield Subject("route", label(route), Location(file.path, touched[route.file, route.line]), 9, route)


def _may_mean(user: File, name: str, home: File) -> bool:
    """Whether a name in one file may be the function that another defines, and not a namesake."""
    is_next_door = user.path.rpartition("/")[0] == home.path.rpartition("/")[0]
    is_in_reach = is_next_door or user.language != "go" or f".{name}" in user.text
    return user.path == home.path or is_in_reach and name not in _functions(user)


def _is_flag(name: str, project: Project) -> bool:
    return bool(project.files_containing("doc", name)) and bool(parsed_flags(project, name))


def lines_naming(subject: Subject, project: Project) -> Iterator[Location]:
    if subject.route:
        places = [(doc, claim.line) for doc, claim in requests_for(subject.route, project)]
    else:
        pattern = _as_docs_write(subject)
        docs = project.files_containing("doc", subject.name)
        places = [(doc, row.line) for doc in docs for row, _ in matches(doc, subject.name, pattern)]
    for doc, line in places:
        if programs_of(project).is_about(doc, subject.code.path):
            yield Location(doc.path, line)


def _as_docs_write(subject: Subject) -> re.Pattern[str]:
    name = re.escape(subject.name)
    if subject.kind != "function":
        return whole(subject.name)
    as_a_call = rf"[`.]{name}\(|\.{name}`|\b{name}\(\)"  # `send(to)`, `mail.send` and send()
    is_an_english_word = subject.name.isalpha() and subject.name.islower()
    return re.compile(as_a_call if is_an_english_word else f"{as_a_call}|`{name}`")
