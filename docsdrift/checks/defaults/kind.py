"""The defaults of flags and variables, and the constants that they refer to."""

import re
from collections.abc import Iterator

from ...model.definitions import Definition
from ...model.names import fold, is_short
from ...project.diff import Diff
from ...project.files import File
from ...project.kind import Kind
from ...project.project import Project


class Defaults(Kind):
    """A constant is a definition that is not sure: it matters only if some default refers to it."""

    name = "default"
    roles = ("code", "config")

    def definitions(self, file: File) -> Iterator[Definition]:
        for flag in file.facts.flags:
            stated = flag.help if "default" in flag.help.lower() else ""
            names = tuple(name for name in flag.names if not is_short(name))
            yield Definition(flag.names[0], flag.line, 0, names, flag.command or (), flag.default, traits=stated)
        for variable in file.facts.variables:
            yield Definition(variable.name, variable.line, value=variable.default)
        for constant in file.facts.constants:
            yield Definition(constant.name, constant.value.line, value=constant.value, is_sure=False)


def changed_defaults(diff: Diff) -> set[str]:
    """The flags and variables whose default may be another now."""
    changes = diff.of(DEFAULTS)
    changed = [definition for _, definition in changes.lost + changes.gained]
    constants = {one.name for one in changed if not one.is_sure}
    names = {name for one in changed if one.is_sure for name in (one.name, *one.aliases)}
    for language in {file.language for file, _ in changes.lost + changes.gained}:
        placed = (one for file, one in changes.lost + changes.gained if file.language == language)
        names |= _referring_to({one.name for one in placed if not one.is_sure}, language, diff.after)
    # DEFAULT_PORT may be applied to --port after parsing.
    names |= {fold(name).replace("default", "") for name in constants if "default" in name.lower()}
    return {name.lstrip("-") for name in names if name and not is_short(name)}


def _referring_to(constants: set[str], language: str, project: Project) -> set[str]:
    """The options whose default is one of these constants, directly or through others."""
    found: set[str] = set()
    pending, seen = sorted(constants), set(constants)
    for constant in pending:
        for file in _files_naming(constant, language, project):
            for one in DEFAULTS.defined_in(file):
                if (one.value.kind, one.value.text) != ("ref", constant):
                    continue
                if one.is_sure:
                    found.update((one.name, *one.aliases))
                elif one.name not in seen:
                    seen.add(one.name)
                    pending.append(one.name)
    return found


def _files_naming(constant: str, language: str, project: Project) -> list[File]:
    """The code files that have a constant as a whole word: a file with only MAX_PORT need not be parsed for PORT."""
    word = re.escape(constant)
    whole = re.compile(rf"{word}(?<!\w{word})(?!\w)")
    files = project.files_containing("code", constant)
    return [file for file in files if file.language == language and whole.search(file.text)]


DEFAULTS = Defaults()
