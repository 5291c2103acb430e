"""The part of cli-command-undefined that is about the program's own name."""

import re
from collections.abc import Iterator

from ...model.claims import Claim, Rewrite
from ...model.findings import Location
from ...model.names import fold
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, Verdict
from ...project.diff import Diff
from ...project.files import File
from ...project.foreign import TOOLS
from ...project.kind import Placed
from ...project.memo import remembered
from ...project.occurrences import lines_matching
from ...project.programs import launched_name
from ...project.project import Project
from ..base import Case, Fix
from ..doubts import CHANGE, doubt
from .program_kind import PROGRAMS

_FUNCTION = regex(r"(?<=\w):(\w++)")  # main, in ferry.cli:main


@remembered
def renamed_programs(diff: Diff) -> dict[str, Placed]:
    """Each former name, with the new one. One that only went may now be installed from elsewhere."""
    changes = diff.of(PROGRAMS)
    had = {one.definition.name for one in changes.lost}
    has = {one.definition.name for one in changes.gained}
    lost = [one for one in changes.lost if one.definition.name not in has and one.definition.name not in TOOLS]
    gained = [one for one in changes.gained if one.definition.name not in had]
    found = {}
    for old in lost:
        path = diff.moved.get(old.file.path, old.file.path)
        successors = [one for one in gained if one.file.path == path]
        if len(successors) > 1 or sum(one.file is old.file for one in lost) > 1:  # then what each one starts decides
            successors = [one for one in successors if one.definition.traits == old.definition.traits]
        if len(successors) == 1:
            found[old.definition.name] = successors[0]
    return found


def claims(doc: File, diff: Diff) -> Iterator[Claim]:
    for name in renamed_programs(diff):
        if doc.contains(name):
            yield from (claim for claim in doc.claims_by(PROGRAMS.claim_reader) if claim.name == name)


def judge(claim: Claim, project: Project) -> Verdict:
    if claim.command and claim.command.program.startswith("./") and project.is_file(claim.name):
        return Holds(Location(claim.name))  # a script, and not what the build leaves there
    launchers = (path for path in project.paths("code") if claim.name in path and launched_name(path))
    for file in map(project.file, (*project.manifests, *launchers)):
        for definition in PROGRAMS.defined_in(file):
            if definition.name == claim.name:
                return Holds(Location(file.path, definition.line))
    return Missing(f"The project has no program called {claim.name}.")


def fix(case: Case) -> Fix:
    old, successor = case.claim.name, renamed_programs(case.diff)[case.claim.name]
    new = successor.definition.name
    if not _starts_the_same_code(old, successor, case.diff):
        return Fix(f"{new} was added; if it replaces {old}, use it here.", successor.location)
    return Fix(f"Replace {old} with {new}.", successor.location, Rewrite(old, new))


def _starts_the_same_code(name: str, successor: Placed, diff: Diff) -> bool:
    """Whether both names have one entry point, which may have moved: ferry.cli:main to ship.cli:main."""
    former = next(one for one in diff.of(PROGRAMS).lost if one.definition.name == name)
    old_entry, new_entry = (fold(str(one.definition.traits or "").replace("/", "")) for one in (former, successor))
    moves = ((fold(old.replace("/", "")), fold(new.replace("/", ""))) for old, new in diff.moved.items())
    is_the_same_file = old_entry == new_entry or any(old_entry in old and new_entry in new for old, new in moves)
    old_function, new_function = (_FUNCTION.findall(one.file.row(one.definition.line)) for one in (former, successor))
    return is_the_same_file and old_function == new_function


@doubt(
    "program may keep its former name",
    "A build or an install script still makes it: `go build -o ferry`, `ln -s ship ferry`.",
    CHANGE,
)
def former_name_is_still_built(case: Case) -> bool:
    if case.claim.kind != PROGRAMS.name:
        return False
    name = case.claim.name
    # Before the name of a file that is made: -o bin/ferry, binary: ferry, BINARY_NAME = ferry, ln -s x ferry
    makes = r"(?:\s-o|(?i:binary|bin|app)(?i:_?name)?[ \t]?[:?]?[:=]|\bln -s\w*+ \S{1,200}+|\balias)[ \t]*+"
    pattern = rf"""{makes}["']?(?:\S{{0,200}}/)?{re.escape(name)}(?![\w./-])"""
    files = (file for role in ("code", "config") for file in case.project.files_containing(role, name))
    return any(lines_matching(file, pattern) for file in files if file.language in ("", "shell"))
