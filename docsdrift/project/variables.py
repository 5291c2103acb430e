"""Where environment variables are read."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..model.claims import fold
from ..model.facts import Prefix, Variable
from ..model.findings import Location
from .files import File
from .shelf import flag_key
from .view import Project

_BINDS = re.compile(rb"""refix|REFIX|Automatic|\.env\(|envconfig|_["'{$%`]""")


_CHANGES_CASE = re.compile(rb"[uU]pper|upcase|[lL]ower|downcase|[sS]nake|SNAKE|constantCase")


class Read(NamedTuple):
    file: File
    variable: Variable

    @property
    def location(self) -> Location:
        return Location(self.file.path, self.variable.line)


def family(name: str) -> str:
    """The first word of a name, with any underscores before it; "" for a name of one word."""
    cut = name.find("_", len(name) - len(name.lstrip("_")))
    return name[:cut] if cut > 0 else ""


def reads(project: Project, name: str) -> Iterator[Read]:
    """The reads that a reader understood, lazily: most callers need only the first."""
    seen = set()
    for step in range(3):
        if step == 0:
            files = project.defining("variable", name)
        else:
            files = project.holding("code" if step == 1 else "config", name)
        for file in files:
            if file.path not in seen:
                seen.add(file.path)
                yield from (Read(file, found) for found in file.facts.variables if found.name == name)


def is_only_set(project: Project, name: str, where: Location) -> bool:
    """Whether a line gives the variable a value, for a child process or for the program itself."""
    setting = rf"""(?:set_var|(?:[sS]et_?|put)[eE]nv)\(["']{name}\b|\b{name}["'](?:\] ?=[^=]|: ?["']\d["'])"""
    return bool(re.search(setting, project.file(where.path).row(where.line)))


def spellings(project: Project, name: str) -> Iterator[Location]:
    """String literals that are just this name: a helper, a table or a language with no reader may read it."""
    for file in project.holding("code", name):
        yield from (Location(file.path, line) for line in file.literals.words.get(name, ()))


def exports(project: Project, name: str) -> Iterator[Location]:
    """The places where a shell script provides the variable to the reader's own code."""
    for file in project.holding("code", name):
        if file.language == "shell":
            found = re.search(rf"\b(?:export|declare -x) (?:\w++ ){{0,20}}{name}\b", file.source.text)
            yield from [Location(file.path, file.source.line(found.start()))] if found else ()


def mentions(file: File, name: str) -> bool:
    """Whether the whole name stands in a file outside comments."""
    word = re.escape(name)  # a pattern that starts with plain text is searched far faster
    return bool(re.search(rf"{word}(?<![A-Z0-9]{word})(?![A-Z0-9]|_[A-Z0-9])", file.source.text))


def binders(project: Project, name: str) -> list[File]:
    """The files that may build this name from a prefix."""
    if project.shelf.uses_index:
        return project.defining("prefix")
    files = [*project.defining("prefix", family(name) or name), *project.holding("code", "AutomaticEnv")]
    return [file for file in dict.fromkeys(files) if _BINDS.search(file.data)]


def prefixes(project: Project, name: str) -> list[tuple[File, Prefix]]:
    found = ((file, prefix) for file in binders(project, name) for prefix in file.facts.prefixes)
    return [(file, prefix) for file, prefix in found if name.startswith(prefix.text) and name != prefix.text]


def binds_only_options(binder: File, prefix: Prefix) -> bool:
    """True of click and configargparse. viper and yargs bind any key."""
    return prefix.automatic and binder.language == "python" and bool(binder.facts.flags)


def bound_key(project: Project, name: str, binder: File, prefix: Prefix) -> Location | None:
    """The option or key that a prefix is joined to."""
    rest = name[len(prefix.text) :]
    if not prefix.automatic and not _CHANGES_CASE.search(binder.data):
        return next(spellings(project, rest), None)
    if flag := _bound_flag(project, rest, prefix.automatic):
        return flag
    if binds_only_options(binder, prefix):
        return None
    key = re.compile("[\"']" + "[-_.]?".join(map(re.escape, rest.split("_"))) + "[\"',]", re.IGNORECASE)
    for file in project.holding("code", rest, any_spelling=True):
        if file.language and (found := key.search(file.source.text)):  # a string, or a struct tag
            return Location(file.path, file.source.line(found.start()))
    return None


def _bound_flag(project: Project, rest: str, automatic: bool) -> Location | None:
    """A framework may put subcommands or sections before the option's name."""
    words = rest.lower().split("_")[-8:]
    keys = ["-".join(words[start:]) for start in range(len(words) if automatic else 1)]
    for position, key in enumerate(keys):
        for file in project.defining("flag", flag_key(key)):
            for flag in file.facts.flags:
                path = fold("".join(flag.command or ())) if position else ""
                fits = not position or flag.command is None or (path and fold(rest).endswith(path + fold(key)))
                if fits and fold(key) in map(fold, flag.names):
                    return Location(file.path, flag.line)
    return None


def of_family(project: Project, word: str) -> list[Read]:
    """The reads of variables that start with a word, those of the file with the most first."""

    def find() -> list[Read]:
        files = project.defining("variable")
        named = ((file, [one for one in file.facts.variables if one.name.startswith(word)]) for file in files)
        found = [[Read(file, one) for one in some if family(one.name) == word] for file, some in named]
        return [read for some in sorted(found, key=len, reverse=True) for read in some]

    return project.once(("family", word), find)


def families(project: Project) -> Counter[str]:
    """How many different variables of each family are read."""
    names = (variable.name for file in project.defining("variable") for variable in file.facts.variables)
    return project.once("families", lambda: Counter(map(family, set(names))))
