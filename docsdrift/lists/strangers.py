"""Entries that a change wrote among the project's names, and that the code does not have.

The company that an entry keeps says whose it is: `silentMode` beside three keys of RadioConfig is meant as a fourth.
"""

import re
from collections.abc import Iterator, Sequence

from ..checks.near_misses import near_miss
from ..docs.member_claims import FILE_NAME
from ..docs.names import is_placeholder, is_variable
from ..model.budget import in_time
from ..model.families import DocList, Family, Item, Sibling, key_of
from ..model.findings import Lead, Location
from ..model.names import is_distinctive
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.families import FOLDER_ENTRY, families_with
from ..project.files import File
from ..project.lists import Binding, index_of, lists_of
from ..project.memo import remembered
from ..project.project import Project
from ..project.roles import Role
from ..scan.findings import quote_around
from ..scan.written import written_lines
from .binding import bound_family

_ONE_NAME = regex(r"[A-Za-z][\w-]{2,}+(?:\.[a-z]{1,4})?")  # max_rows, silentMode, boats.py
_ROLES: tuple[Role, ...] = ("code", "config", "test", "types")
_MOST = 0.75  # of a list's entries
_NEIGHBOURS = 3  # on each side of an entry


def written_entries(doc: File, diff: Diff) -> list[tuple[DocList, int]]:
    """Each list and position where the change wrote a name that is new to the doc. Reads no code.

    Flags and variables are left to their checks, which know those of other programs.
    """
    lines = written_lines(diff, doc.path)
    if not lines:
        return []
    had = set(re.findall(r"[\w-]++", diff.edited_docs[doc.path].old.text))
    return [
        (doc_list, position)
        for doc_list in lists_of(doc)
        for position, item in enumerate(doc_list.items)
        if item.line in lines and _is_a_name(item, doc_list) and item.names[0].partition(".")[0] not in had
    ]


def _is_a_name(item: Item, doc_list: DocList) -> bool:
    """Whether an entry is surely a name.

    A sample's line must name a file, and a sentence a name of several words: both hold much else.
    """
    name = item.names[0]
    if not item.is_code or not _ONE_NAME.fullmatch(name) or is_variable(name) or is_placeholder(name):
        return False
    if "." in name or doc_list.form == "lines":
        return bool(FILE_NAME.search(name))
    return doc_list.form != "sentence" or is_distinctive(name)


def written_into(doc: File, diff: Diff) -> Iterator[Lead]:
    """A lead for each stranger that the change wrote into a list of this doc."""
    project = diff.after
    if not project.store.options.is_under(doc.path) or project.left_out_because(doc):
        return
    bindings: dict[int, Binding | None] = {}  # by the list's id: to hash a list is to read all of it
    for doc_list, position in in_time(written_entries(doc, diff)):
        item, beside = doc_list.items[position], names_beside(doc_list, position)
        if may_be_in_the_code(item.names[0], beside, project):
            continue
        if id(doc_list) not in bindings:
            bindings[id(doc_list)] = bound_family(doc_list, project)
        binding = bindings[id(doc_list)]
        if binding and item in binding.members:
            if key_of(item.names[0]) not in binding.members[item].keys:  # a member under another of its names
                continue
            binding = None  # it only shares its spelling with a flag, and its neighbours are no flags
        if binding and doc_list.form == "keys" and not _has_a_member_beside_it(position, doc_list, binding, doc):
            continue
        family = _family_of_the_list(doc_list, binding)
        if not family and doc_list.form != "lines" and is_distinctive(item.names[0]):
            family = _family_of_neighbours(item.names[0], beside, diff)
        if family:
            yield _lead(item, doc, family)


def names_beside(doc_list: DocList, position: int) -> list[str]:
    above = doc_list.items[max(0, position - _NEIGHBOURS) : position]
    below = doc_list.items[position + 1 : position + 1 + _NEIGHBOURS]
    return [item.names[0] for item in (*above, *below)]


def may_be_in_the_code(name: str, beside: Sequence[str], project: Project) -> bool:
    """Whether the code has a name in some case style: max_rows for maxRows.

    A flag does not count where the code spells out the names beside it: --ca-file does not show a key ca_file.
    """
    if _is_spelled(project, name):
        return True
    if not any(project.files_containing(role, name, any_spelling=True) for role in _ROLES):
        return bool(families_with(project, name))  # a file's name, less its extension
    if len(beside) < _NEIGHBOURS or not all(_is_spelled(project, other) for other in beside):
        return True
    return {family.noun for family in families_with(project, name)} != {"flag"}


@remembered
def _is_spelled(project: Project, name: str) -> bool:
    """Whether a file has this very name, or holds it as a word."""
    word = re.compile(rf"{re.escape(name)}(?!\w)")
    files = (file for role in _ROLES for file in project.files_containing(role, name))
    return bool(project.paths_named(name)) or any(word.search(file.text) for file in files)


def _has_a_member_beside_it(position: int, keys: DocList, binding: Binding, doc: File) -> bool:
    """Whether a key shares its mapping with a member. One list holds the keys of all steps of a workflow."""
    item = keys.items[position]
    near = keys.items[max(0, position - _NEIGHBOURS) : position + 1 + _NEIGHBOURS]
    for other in (other for other in near if other in binding.members):
        first, last = sorted((item.line, other.line))
        between = (row for row in doc.rows[first - 1 : last] if row.strip())
        if all(_indent(row) >= _indent(doc.row(item.line)) for row in between):
            return True
    return False


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _family_of_the_list(doc_list: DocList, binding: Binding | None) -> Family | None:
    """The family that has most other entries, and at least three. The lines of a sample count only as a folder's."""
    if not binding or len(binding.members) < max(_NEIGHBOURS, _MOST * (len(doc_list.items) - 1)):
        return None
    return binding.family if doc_list.form != "lines" or binding.family.noun == FOLDER_ENTRY else None


def _family_of_neighbours(stranger: str, names: Sequence[str], diff: Diff) -> Family | None:
    """The family of these names that has a near miss of the stranger, or else most of them.

    A list may span several families, as a table of all settings does. None unless the project declares each name.
    One or two names show whose a list is only if the same change added them.
    """
    project = diff.after
    if not all(_is_spelled(project, name) for name in names):
        return None
    telling = [name for name in names if is_distinctive(name)]
    if len(telling) < _NEIGHBOURS and all(_is_spelled(diff.before, name) for name in telling):
        return None
    if not all(families_with(project, name) for name in names):
        return None
    families = (family for name in telling for family in families_with(project, name))

    def fit(family: Family) -> tuple[bool, int]:
        return bool(member_meant(stranger, family)), sum(member.name in names for member in family.members)

    return max(families, key=fit)


def member_meant(name: str, family: Family) -> Sibling | None:
    by_key = index_of(family).by_key
    return by_key.get(near_miss(key_of(name), by_key))


def _lead(item: Item, doc: File, family: Family) -> Lead:
    name = item.names[0]
    meant = member_meant(name, family)
    why = f"{name} stands among names from {family.owner or family.path or 'the top folder'}, and is none of them"
    why += f"; the code has {meant.name}." if meant else "."
    member = meant or family.members[0]
    code = Location(member.path or family.path, member.line)
    return Lead(
        name, Location(doc.path, item.line), (), quote_around(doc.row(item.line), name), code, why, source="strangers"
    )
