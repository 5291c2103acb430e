"""Where flags and subcommands are defined."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..code import usage
from ..model.facts import Command, Flag, UnknownOptions
from ..model.findings import Location
from ..model.names import flag_key, fold, is_short
from ..text.languages import language_of
from .files import File
from .memo import remembered
from .programs import Owner, programs_of
from .project import Project

_SAMPLE = 8  # of a usage text's options
_MOST = 0.6  # of those, in one file. Any subcommand shares a few, such as --help and --output, with other code


class Defined(NamedTuple):
    file: File
    flag: Flag

    @property
    def location(self) -> Location:
        return Location(self.file.path, self.flag.line)


def is_completion(path: str) -> bool:
    """Whether a file is a completion script, which repeats a program's flags and does not define them."""
    return "complet" in path.lower() and language_of(path) in ("", "shell", "hash")


def accepts(flag: Flag, name: str) -> bool:
    if name in flag.names:
        return True
    bare = name.lstrip("-")
    if len(bare) == 1 and not flag.any_dashes:
        return False
    if not name.startswith("--") and not flag.any_dashes:
        return False
    spellings = {bare, bare.removeprefix("no-")} if flag.negatable else {bare}
    own = {own.lstrip("-") for own in flag.names}
    if flag.any_case and len(bare) > 1:
        return not set(map(fold, own)).isdisjoint(map(fold, spellings))
    return not own.isdisjoint(spellings)


def stops_before(project: Project, owner: Owner | None, flag: Flag, words: tuple[str, ...]) -> bool:
    """Whether the words name a subcommand that does not inherit the flag, as `build` does for click's own options."""
    path = flag.command
    if not flag.is_local or path is None or len(words) <= len(path) or words[: len(path)] != path:
        return False
    if not any(command.path[:-1] == path for _, command in commands_named(project, owner, words[len(path)])):
        return False
    return not any(project.files_containing("code", call) for call in flag.rules.sharing_calls)


@remembered
def parsed_flags(project: Project, name: str) -> list[Defined]:
    """The definitions of a flag that a reader understood."""
    key = flag_key(name)
    files = (file for file in project.defining("flag", key) if not is_completion(file.path))
    found = [Defined(file, flag) for file in files for flag in _by_key(file).get(key, ()) if accepts(flag, name)]
    return [one for one in found if one.flag.parser != usage.PARSER or not _is_only_help(project, one.file)]


def with_two_dashes(project: Project, name: str) -> list[Defined]:
    """The definitions of --log-file, for -log-file. None for a letter, or for a name with two dashes."""
    return [] if name.startswith("--") or is_short(name) else parsed_flags(project, f"-{name}")


@remembered
def _is_only_help(project: Project, file: File) -> bool:
    """Whether a usage text describes a parser that stands in other code. Then it may be as stale as any doc."""
    names = [flag.names[0] for flag in file.facts.flags][:_SAMPLE]
    counts = Counter(path for name in names for path in _files_that_parse(project, name))
    return max(counts.values(), default=0) > len(names) * _MOST


def _files_that_parse(project: Project, name: str) -> set[str]:
    key = flag_key(name)
    found = [Defined(file, flag) for file in project.defining("flag", key) for flag in _by_key(file).get(key, ())]
    return {one.file.path for one in (*found, *compared_flags(project, name)) if one.flag.parser != usage.PARSER}


def _by_key(file: File) -> dict[str, list[Flag]]:
    def index() -> dict[str, list[Flag]]:
        found: dict[str, list[Flag]] = {}
        for flag in file.facts.flags:
            for key in {flag_key(name) for name in flag.names}:
                found.setdefault(key, []).append(flag)
        return found

    return file.reading("flags", index, {}) if file.facts.flags else {}


def defines(file: File, name: str) -> bool:
    return any(accepts(flag, name) for flag in _by_key(file).get(flag_key(name), ()))


def compared_flags(project: Project, name: str) -> Iterator[Defined]:
    """The places where hand-written code compares an argument with a flag."""
    quoted = [f"{quote}{name}".encode("utf-8", "replace") for quote in "\"'"]
    for file in project.files_containing("code", name):
        if is_completion(file.path):
            continue
        if any(spelling in file.data for spelling in quoted):
            yield from (Defined(file, flag) for flag in file.literals.flags if name in flag.names)
        if file.language == "shell" and not file.may_define_options:
            yield from (Defined(file, flag) for flag in file.facts.flags if name in flag.names)


@remembered
def flags_of(project: Project, owner: Owner) -> list[Defined]:
    """Every flag of a program that a reader understood."""
    theirs = (file for file in project.defining("flag") if programs_of(project).is_theirs(file.path, owner))
    return [Defined(file, flag) for file in theirs if not is_completion(file.path) for flag in file.facts.flags]


@remembered
def unknown_options_of(project: Project, owner: Owner) -> list[UnknownOptions]:
    """The reasons why a program may accept more than its known flags."""
    languages = {one.file.language for one in flags_of(project, owner)}
    files = (file for file in project.defining("unknown options") if not languages or file.language in languages)
    theirs = (file for file in files if programs_of(project).is_theirs(file.path, owner))
    return [one for file in theirs for one in file.facts.unknown_options if not _calls_own_package(one, file, project)]


def _calls_own_package(opening: UnknownOptions, file: File, project: Project) -> bool:
    """Whether a Go call that may add flags is to a package of the same module.

    One Go file cannot tell a dependency from another package of its module, whose flags are known.
    """
    call = re.search(r"\b(\w++)\.[A-Z]\w*+\(", file.row(opening.line)) if file.language == "go" else None
    if not call or opening.reason != "from-dependency":
        return False
    imported = re.search(rf'\b{call[1]} "([^"\n]++)"|"([^"\n]*/{call[1]})"', file.text)
    programs = programs_of(project)
    modules = tuple(f"{package.name}/" for package in programs.packages(programs.folder_of(file.path)))
    return bool(imported and (imported[1] or imported[2]).startswith(modules))


@remembered
def commands_named(project: Project, owner: Owner | None, word: str) -> list[tuple[File, Command]]:
    """The subcommands that answer to a word. With no owner, those of any of the project's programs."""
    if not word[:1].isalpha():
        return []
    found = []
    for file in project.defining("command", word):
        named = [command for command in file.facts.commands if word in (*command.path[-1:], *command.aliases)]
        if named and not is_completion(file.path) and (not owner or programs_of(project).is_theirs(file.path, owner)):
            found += [(file, command) for command in named]
    return found


def subcommands(project: Project, owner: Owner | None, words: tuple[str, ...]) -> set[str]:
    """The subcommands among a command's words, by their own names."""
    return {
        command.path[-1] for word in words[:4] for _, command in commands_named(project, owner, word) if command.path
    }
