"""Where environment variables are read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .. import code
from ..model.facts import Prefix, Variable
from ..model.findings import Location
from ..model.names import flag_key, fold
from ..model.patterns import regex
from .files import File
from .memo import remembered
from .occurrences import as_string, as_word, lines_matching, occurrences
from .project import Project

# A file that joins a prefix to a key holds one of these: env_prefix, AutomaticEnv(), .env("APP"), "APP_" + key.
_BINDS = regex(rb"""[Pp]refix|PREFIX|Automatic|\.env\(|envconfig|_["'{$%`]""")
_CHANGES_CASE = regex(rb"[uU]pper|upcase|[lL]ower|downcase|[sS]nake|SNAKE|constantCase")
_LOADS_SETTINGS = ("env", "load", "conf", "setting", "prefix")  # a word of such a call
_JOINT = regex("(?<=[A-Z0-9])_")  # between two words of a name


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
    for file in _files_that_may_read(project, name):
        if file not in seen:
            seen.add(file)
            yield from (Read(file, found) for found in _read_in(file).get(name, ()))


@remembered
def _read_in(file: File) -> dict[str, list[Variable]]:
    by_name: dict[str, list[Variable]] = {}
    for variable in file.facts.variables:
        by_name.setdefault(variable.name, []).append(variable)
    return by_name


def _files_that_may_read(project: Project, name: str) -> Iterator[File]:
    whole = re.compile(rf"{re.escape(name)}(?<!\w{re.escape(name)})(?!\w)".encode())  # KEY, but not API_KEY
    spelling_it = [file for file in project.files_containing("code", name) if whole.search(file.data)]
    if project.store.reads_all_options:
        yield from (file for file in spelling_it if file.may_define_options)
    yield from project.defining("variable", name)
    if project.store.reads_all_options:
        yield from _joining(project, family(name))
    yield from spelling_it
    yield from project.files_containing("config", name)


@remembered
def _may_read_family(project: Project, word: str) -> list[File]:
    """The files that may read variables with this prefix. One with no parser must spell it in a variable."""
    return [file for file in project.defining("variable") if file.may_hold_a_parser or file.contains(word)]


def is_only_set(project: Project, name: str, where: Location, is_a_helper: bool) -> bool:
    """Whether a line gives the variable a value, for a child process or for the program itself."""
    # set_var("X", ..), os.Setenv("X", ..), environ["X"] = .., {"X": "1"}
    setting = rf"""(?:set_var|(?:[sS]et_?|put)[eE]nv)\(["']{name}\b|\b{name}["'](?:\] ?=[^=]|: ?["']\d["'])"""
    if is_a_helper:  # in the product, {"X": "text"} may be a table of defaults
        setting += rf"""|\b{name}["']:"""
    return bool(re.search(setting, project.file(where.path).row(where.line)))


def as_export(file: File, name: str) -> list[int]:
    """The lines on which a shell script exports the variable, and so provides it to the reader's own code."""
    return (
        lines_matching(file, rf"\b(?:export|declare -x) (?:\w++ ){{0,20}}{name}\b") if file.language == "shell" else []
    )


def as_argument(file: File, word: str) -> list[int]:
    """The lines that hand this word to a loader of settings, as in env.Load("APP", conf)."""
    if not file.language:
        return []
    # getenv("APP") reads the one variable APP. A reader may take env.Load("APP", conf) for such a read too.
    is_a_variable = any(variable.name == word for variable in file.facts.variables)
    signs = ("load(",) if is_a_variable else _LOADS_SETTINGS
    lines = lines_matching(file, rf'"{word}"[,)]')
    return [line for line in lines if any(sign in file.row(line).lower() for sign in signs)]


def binders(project: Project, name: str) -> list[File]:
    """The files that may build this name from a prefix."""
    if project.store.reads_all_options:
        return [*project.defining("prefix"), *_joining(project, family(name))]
    files = [*project.defining("prefix", family(name) or name), *project.files_containing("code", "AutomaticEnv")]
    return [file for file in dict.fromkeys(files) if _may_bind(file)]


def _may_bind(file: File) -> bool:
    return file.reading("may bind variables", lambda: bool(_BINDS.search(file.data)), False)


@remembered
def _joining(project: Project, word: str) -> list[File]:
    """The files with no parser that may put a variable together: "APP_" + key, f"APP_DB_{key}", PREFIX = "APP"."""
    cut_short = re.compile(rf"""{word}(?<!\w{word})(?:(?>(?:_[A-Z0-9]++)*)_["'`{{$%#]|["'`])""".encode())
    files = _may_read_family(project, word) if word else []
    return [file for file in files if not file.may_hold_a_parser and cut_short.search(file.data)]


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
        return next(occurrences(project, rest, as_string), None)
    if flag := _bound_flag(project, rest, prefix.automatic):
        return flag
    if binds_only_options(binder, prefix):
        return None
    key = re.compile("[\"']" + "[-_.]?".join(map(re.escape, rest.split("_"))) + "[\"',]", re.IGNORECASE)
    for file in project.files_containing("code", rest, any_spelling=True):
        if file.language and (found := key.search(file.source.text)):  # a string, or a struct tag
            return Location(file.path, file.source.line(found.start()))
    return None


def _bound_flag(project: Project, rest: str, automatic: bool) -> Location | None:
    """The place of the flag that the rest of a variable's name is bound to, if any.

    A framework may put subcommands or sections before the option's name.
    """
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


@remembered
def of_family(project: Project, word: str) -> list[Read]:
    """The reads of variables that start with a word, those of the file with the most first."""
    by_file = []
    for file in _may_read_family(project, word):
        likely = (variable for variable in file.facts.variables if variable.name.startswith(word))
        by_file.append([Read(file, variable) for variable in likely if family(variable.name) == word])
    return [read for reads in sorted(by_file, key=len, reverse=True) for read in reads]


@remembered
def names_of_family(project: Project, word: str) -> tuple[str, ...]:
    """The different variables that start with a word."""
    return tuple(dict.fromkeys(read.variable.name for read in of_family(project, word)))


@remembered
def count_all(project: Project) -> int:
    """How many different variables are read."""
    return len({variable.name for file in project.defining("variable") for variable in file.facts.variables})


@remembered
def busiest_files(project: Project) -> list[File]:
    """The files that read variables, those with the most first. Only a file with a parser is parsed to tell."""

    def count(file: File) -> int:
        if file.may_hold_a_parser:
            return len(file.facts.variables)
        return code.count_environment_reads(file.language, file.data)

    return sorted(project.defining("variable"), key=count, reverse=True)


def may_be_built(project: Project, name: str) -> bool:
    """Whether the code joins a part of this name to other text at run time."""
    understood = set()  # prefixes that are joined only to options, all of which were read
    for binder, prefix in prefixes(project, name):
        if binds_only_options(binder, prefix) and not binder.facts.unknown_options:
            understood.add((binder.path, prefix.text))
        elif prefix.text and (not prefix.automatic or project.files_containing("code", name.rpartition("_")[2], True)):
            return True
    for joint in _JOINT.finditer(name):
        start, end = name[: joint.start()], name[joint.start() :]
        # "APP_" + key, f"APP_{key}", "APP_%s", "APP_#{key}", "APP" + "_"
        start_then_hole = rf"""{start}(?<!\w{start})(?:_(?:["'`*({{%\[$]|#\{{)|["'] *+\+)"""
        # prefix + "_PORT", f"{prefix}_PORT", "%s_PORT"
        hole_then_end = rf"""["'}}s]{end}["'`]"""
        for file in project.files_containing("code", start + "_"):
            if (file.path, start + "_") not in understood and lines_matching(file, start_then_hole):
                return True
        # load("APP", &settings)
        if start == family(name) and any(
            as_argument(file, start) for file in project.files_containing("code", f'"{start}"')
        ):
            return True
        if any(lines_matching(file, hole_then_end) for file in project.files_containing("code", end)):
            return True
    return False


def count_signs_of_a_read(file: File, name: str) -> int:
    """How many signs a file has of a read that no reader knows.

    A sign is the name in a schema or as an identifier, or a prefix beside the rest of the name.
    """
    if not file.language:
        return int(file.contains(name) and bool(as_word(file, name)))
    signs = 0
    if file.language == "javascript" and file.contains(name):  # z.object({ APP_PORT: ... })
        signs += len(re.findall(rf"(?<!env\.)\b{name}\b", file.source.shape))
    for joint in _JOINT.finditer(name):
        start, rest = name[: joint.start()], name[joint.end() :]
        if fold(start).encode() in file.folded and fold(rest).encode() in file.folded:
            # In lower case, a prefix is also the program's name, so the line has to say what it is for.
            quoted = rf"""["'`]{start}_?["'`]"""
            signs += len(lines_matching(file, rf"{quoted}|(?i:(?:prefix|env)[^\n]{{0,40}}?{quoted})"))
        if b"Settings" in file.data:  # a field, whose prefix a subclass may give
            signs += len(lines_matching(file, rf"(?m)^ ++{rest.lower()}:"))
    return signs
