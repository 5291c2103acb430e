"""Flags, variables, tasks and tools whose definition a change took out.

A check reads such a name only in certain places, as a flag in a command. These clues find it on every other line.
"""

from collections.abc import Iterator
from functools import partial

from ..checks.flags.kind import FLAGS
from ..checks.names.kind import KEYS, TOOLS
from ..checks.tasks.kind import SCRIPTS, TARGETS, TASKS
from ..checks.variables.kind import VARIABLES
from ..model.names import bare_name, is_distinctive
from ..project.diff import Diff
from ..project.files import File
from ..project.kind import Kind, Placed
from ..project.members import respelled_keys
from ..project.project import Project
from ..project.renames import find_rename
from .clue import SURE, Clue
from .in_docs import matches, whole

_KINDS = (FLAGS, VARIABLES, SCRIPTS, TARGETS, TASKS, KEYS, TOOLS)


def clues(diff: Diff) -> Iterator[Clue]:
    for kind in _KINDS:
        changes = diff.of(kind)
        kept = {one.name for _, one in changes.gained if one.is_sure}
        lost = {one.definition.name: one for one in changes.lost if one.definition.is_sure}
        for name, old in lost.items():
            if name not in kept and is_distinctive(name):
                yield _clue(diff, kind, old)


def _clue(diff: Diff, kind: Kind, old: Placed) -> Clue:
    name = old.definition.name
    rename = find_rename(diff, kind, name, old.location)
    successor = f" (now {rename.new.name})" if rename and rename.reads_alike else ""
    why = f"The {kind.name} {name} left the code in this change{successor}"
    place = rename.where if rename and successor else old.location
    is_gone = partial(_is_defined_nowhere, kind, name)
    return Clue(name, place, why, SURE, (name,), partial(_lines_with, name), is_gone, is_unique=True)


def _lines_with(name: str, doc: File) -> Iterator[int]:
    return (row.line for row, _ in matches(doc, name, whole(name)))


def _is_defined_nowhere(kind: Kind, name: str, project: Project) -> bool:
    """False if another file, or another subcommand, still defines the name."""
    for role in kind.roles:
        for file in project.files_containing(role, bare_name(name), any_spelling=True):
            if any(one.is_sure and name in (one.name, *one.aliases) for one in kind.defined_in(file)):
                return False
    return kind is not KEYS or not any(respelled_keys(project, name))
