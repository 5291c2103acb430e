"""Names whose declaration a change took out: functions, types, keys, flags, variables, tasks and tools.

A check reads such a name only in certain places, as a flag in a command. These clues find it on every other line.
"""

import re
from collections.abc import Iterator
from functools import partial

from ..checks.flags.kind import FLAGS
from ..checks.names.kind import KEYS, LIBRARY_NAMES, TOOLS
from ..checks.names.likely_owners import is_foreign_qualifier
from ..checks.tasks.kind import SCRIPTS, TARGETS, TASKS
from ..checks.variables.kind import VARIABLES
from ..code.interfaces import ACTION, data_file_of
from ..model.budget import in_time
from ..model.members import Member
from ..model.names import bare_name, is_distinctive, is_short, words
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.files import File
from ..project.foreign import TOOLS as OTHER_PROGRAMS
from ..project.foreign import is_standard
from ..project.kind import Kind, Placed
from ..project.members import is_product, members_named, members_of, respelled_keys
from ..project.memo import remembered
from ..project.project import Project
from ..project.renames import find_rename
from .clue import STRONG, SURE, Clue, Line, removed_lines
from .edits import edits_of
from .in_docs import Use, lines_with_name, matches, rows_of, whole

_KINDS = (FLAGS, VARIABLES, SCRIPTS, TARGETS, TASKS, KEYS, TOOLS, LIBRARY_NAMES)
_SHORTEST = 3
_ASSIGNED = regex(r"\b(\w++)(?:: \w++)? ?:?= |\bas (\w++):")  # mine = Cart(), or with Cart() as mine:


def clues(diff: Diff) -> Iterator[Clue]:
    """One for each name that the changed files declared, and no longer do."""
    seen = {one.name for kind in _KINDS for _, one in diff.of(kind).gained if one.is_sure}
    for kind in _KINDS:
        for old in diff.of(kind).lost:
            name = old.definition.name
            if old.definition.is_sure and name not in seen and may_be_ours(name):
                seen.add(name)
                if not only_changed_case(name, old.file.path, diff):
                    yield _clue(diff, kind, old)
    yield from _lost_letters(diff)


def may_be_ours(name: str) -> bool:
    """Whether a name may be the project's. PATH and git are any project's, and a very short name is not looked for."""
    return len(name) >= _SHORTEST and not (name in OTHER_PROGRAMS or is_standard(name) or is_short(name))


def only_changed_case(name: str, path: str, diff: Diff) -> bool:
    """True of an Action's input `userName` that became `username`: GitHub takes either."""
    keys = members_of(diff.after.file(path)) if data_file_of(path) is ACTION else ()
    return any(key.name != name and key.name.lower() == name.lower() for key in keys)


def _lost_letters(diff: Diff) -> Iterator[Clue]:
    """The short forms that a flag lost. A letter could be anybody's, so it counts only beside that flag: -p, --path."""
    changes = diff.of(FLAGS)
    now = {(file.path, new.scope, new.name): (file, new) for file, new in changes.gained if new.is_sure}
    for file, old in changes.lost:
        if kept := now.get((file.path, old.scope, old.name)):
            for letter in filter(is_short, sorted(set(old.aliases) - set(kept[1].aliases))):
                why = f"The flag {old.name} lost its short form {letter} in this change"
                lines_in = partial(_lines_with_both, letter, old.name)
                yield Clue(letter, Placed(*kept).location, why, SURE, (old.name,), lines_in)


def _lines_with_both(letter: str, flag: str, doc: File) -> Iterator[int]:
    return (row.line for row, _ in matches(doc, flag, whole(flag)) if whole(letter).search(row.text))


def _clue(diff: Diff, kind: Kind, old: Placed) -> Clue:
    name = old.definition.name
    noun = str(old.definition.traits) if kind is LIBRARY_NAMES else kind.name
    rename = find_rename(diff, kind, name, old.location)
    successor = f" (now {rename.new.name})" if rename and rename.reads_alike else ""
    is_unique = is_distinctive(name) or kind is FLAGS
    use: Use = "call" if noun in ("function", "type") else "entry"
    return Clue(
        name=name,
        code=rename.where if rename and successor else old.location,
        why=f"The {noun} {name} left the code in this change{successor}",
        weight=SURE if is_unique else STRONG,
        needles=(name,),
        lines_in=partial(_lines_with_ours, old, use),
        is_confirmed=lambda project: _is_declared_nowhere(kind, old, project) and not _is_written_anew(old, diff),
        is_unique=is_unique,
    )


def _lines_with_ours(old: Placed, use: Use, doc: File) -> Iterator[int]:
    """The lines with a name, less those that have it only as another type's: `Map.Entry`, or `file.close()`."""
    name = old.definition.name
    had = [member for member in members_of(old.file) if member.name == name]
    qualified = re.compile(rf"\b(?:(\w++)\.)?{re.escape(name)}\b")
    for line in lines_with_name(name, use, doc):
        qualifiers = set(qualified.findall(doc.row(line)))
        is_foreign = [_is_anothers(qualifier, member, old.file, doc) for qualifier in qualifiers for member in had]
        if not (is_foreign and all(is_foreign)):
            yield line


def _is_anothers(qualifier: str, member: Member, file: File, doc: File) -> bool:
    """True if nothing ties what stands before the dot to the member. `cart`, `c` and `mine = Cart()` may be a Cart."""
    if not qualifier[:1].islower() or not member.owner or is_distinctive(member.name):
        return is_foreign_qualifier(qualifier, member)
    is_named_after_it = any(word.startswith(last) for word in words(member.owner) for last in words(qualifier)[-1:])
    makers = {one.name for one in members_of(file) if one.role in ("type", "function")}
    return not is_named_after_it and makers.isdisjoint(_given_to(doc).get(qualifier, ()))


@remembered
def _given_to(doc: File) -> dict[str, set[str]]:
    """The words of the lines that give each variable a value: {"mine": {"var", "mine", "new", "Cart"}}."""
    given: dict[str, set[str]] = {}
    for row in in_time(rows_of(doc)):
        if match := _ASSIGNED.search(row.text):
            given.setdefault(match[1] or match[2], set()).update(re.findall(r"\w++", row.text))
    return given


def _is_written_anew(old: Placed, diff: Diff) -> bool:
    """True if the change puts the name where it was not, as in a shim or a ported script. That is no leftover."""
    name = old.definition.name
    if not is_distinctive(name) and not name.startswith("--"):
        return False
    declaration = Line(old.file, old.definition.line)
    edits = edits_of(diff)
    moved = {line.raw.strip() for line, _ in removed_lines(edits) if name in line.raw}
    for edit in in_time(edits):
        was_here = any(name in line.raw and line != declaration for line in edit.removed)
        fresh = (line for line in edit.added if name in line.raw and line.raw.strip() not in moved)
        if not was_here and any(_may_define(name, line) for line in fresh):
            return True
    return False


def _may_define(name: str, line: Line) -> bool:
    """True of a whole string, and of code in which no declaration is read. A message or a comment only mentions it."""
    if re.search(rf"""["']{re.escape(name)}["']""", line.code):
        return True
    return not members_of(line.file) and bool(whole(name).search(line.file.shape_rows[line.number - 1]))


def _is_declared_nowhere(kind: Kind, old: Placed, project: Project) -> bool:
    """Whether the product no longer declares a name. An example's `main` was never the product's."""
    name = old.definition.name
    if not is_distinctive(name) and not is_product(old.file.path, project):
        return False
    if members_named(project, name) or any(respelled_keys(project, name)):
        return False
    for role in kind.roles:
        for file in project.files_containing(role, bare_name(name), any_spelling=True):
            still_here = any(one.is_sure and name in (one.name, *one.aliases) for one in kind.defined_in(file))
            if still_here and (is_product(file.path, project) or not is_product(old.file.path, project)):
                return False
    return True
