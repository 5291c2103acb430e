"""What an option's default really is, when the parser holds only a reference or nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..docs.defaults import entry_default
from ..docs.entries import Entry
from ..model.facts import DYNAMIC, Flag, Value
from ..model.findings import Location
from ..model.names import fold
from .files import File
from .memo import remembered
from .programs import programs_of
from .project import Project

STATIC = ("text", "number", "bool", "duration", "list")
_MAX_REFERENCES = 4  # constants followed in a row
_MAX_FILES = 40  # that are parsed in search of one constant
_REACH = 60  # bytes on each side of "default" that may belong to a constant's name


class Default(NamedTuple):
    value: Value
    where: Location
    is_direct: bool = True  # False: told by the help text or by a constant's name


def resolved(value: Value, file: File, line: int, project: Project) -> Default:
    """A default, with its constants followed.

    A constant of another file counts if the project has one value under that name.
    """
    for _ in range(_MAX_REFERENCES):
        if value.kind != "ref":
            return Default(value, Location(file.path, value.line or line))
        found = _constants_named(value.text, file, project)
        if len({(one.kind, one.text) for _, one in found}) != 1:
            break
        file, value = found[0]
    return Default(DYNAMIC, Location(file.path, line))


def _constants_named(name: str, user: File, project: Project) -> list[tuple[File, Value]]:
    """The constants of this name, each with its file. Only those of the user's own package, if it has any."""
    package = programs_of(project).folder_of(user.path)
    files = [file for file in project.files_containing("code", name) if file.language == user.language]
    files.sort(key=lambda file: not file.path.startswith(package))
    if len(files) > _MAX_FILES:
        project.store.note_limit(f"a default's constant was looked for in only {_MAX_FILES} of the files that name it")
    found = []
    for file in files[:_MAX_FILES]:
        for constant in file.facts.constants:
            is_a_reimport = (constant.value.kind, constant.value.text) == ("ref", name)  # PORT = config.PORT
            if constant.name == name and not is_a_reimport:
                found.append((file, constant.value))
    return [(file, value) for file, value in found if file.path.startswith(package)] or found


def applied_later(name: str, flag: Flag, file: File, project: Project) -> Iterator[Default]:
    """What the code says of a default that the parser does not hold: in the help, or as DEFAULT_<NAME>."""
    if stated := entry_default(Entry((name,), flag.line, 0, ((flag.line, flag.help),))):
        yield Default(Value("text", stated.value), Location(file.path, flag.line), is_direct=False)
        return
    spellings = [spelling.encode("utf-8", "replace") for spelling in _names_of_its_default(name)]
    for other, nearby in _text_near_default(project, file.language):
        if any(spelling in nearby for spelling in spellings):
            yield from named_as_a_default(name, other)


def named_as_a_default(name: str, file: File) -> Iterator[Default]:
    """The constants of one file that are named as an option's default: DEFAULT_LOG_FILE for log-file."""
    for constant in file.facts.constants:
        if name and fold(constant.name) in _names_of_its_default(name) and constant.value.kind in STATIC:
            yield Default(constant.value, Location(file.path, constant.value.line), is_direct=False)


def _names_of_its_default(name: str) -> tuple[str, str]:
    return "default" + fold(name), fold(name) + "default"


@remembered
def _text_near_default(project: Project, language: str) -> list[tuple[File, bytes]]:
    """Each file of a language, with the text around its uses of "default", which is much less to search."""
    found = []
    for file in project.files_containing("code", "default", any_spelling=True):
        if file.language == language:
            uses = re.finditer(b"default", file.folded)
            pieces = [file.folded[max(0, use.start() - _REACH) : use.end() + _REACH] for use in uses]
            found.append((file, b" ".join(pieces)))
    return found
