"""The families of a file, of a folder and of a name, and those that a change altered."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from ..code import registries
from ..model.budget import in_time
from ..model.families import Family, FamilyChange, Sibling, key_of
from .declared_families import declared_in
from .diff import Diff, Pair
from .files import File
from .memo import remembered
from .project import Project, join, parents
from .roles import Role, role_of

T = TypeVar("T")
FAMILY_ROLES: tuple[Role, ...] = ("code", "config", "types")
FOLDER_ENTRY = "file"  # the noun of a folder's family, whose members are files and folders
_ABOUT_THEIR_FOLDER = frozenset({"index", "mod", "readme"})


def families_of(file: File) -> Sequence[Family]:
    """The families that one file shows. One whose `reach` is not "file" may be only a part: see `whole`."""
    if file.role not in FAMILY_ROLES or file.is_generated:
        return ()
    return file.reading("families", lambda: _read(file), ())


def _read(file: File) -> tuple[Family, ...]:
    """A file's families, each with an identity of its own: of two switches on `kind`, the second is "kind (2)"."""
    found = list(declared_in(file))
    if file.language:
        declared = {family.identity for family in found}
        found += [family for family in registries.read(file.source, file.path) if family.identity not in declared]
    families = []
    seen: dict[tuple[str, str, str], int] = defaultdict(int)
    for family in in_time(found):
        seen[family.identity] += 1
        count = seen[family.identity]
        owner = family.owner if count == 1 else f"{family.owner} ({count})"
        families.append(family._replace(owner=owner, members=_each_once(family.members)))
    return tuple(families)


def _each_once(members: Iterable[Sibling]) -> tuple[Sibling, ...]:
    first: dict[str, Sibling] = {}
    for member in members:
        first.setdefault(member.name, member)
    return tuple(first.values())


def whole(project: Project, family: Family) -> Family:
    """The family with the members that other files declare. Its `path` is then their folder, or "" for the project."""
    return family if family.reach == "file" else _gathered(project, without_members(family))


def without_members(family: Family) -> Family:
    """What all parts of one family have in common."""
    path = {"file": family.path, "folder": posixpath.dirname(family.path), "project": ""}[family.reach]
    return family._replace(path=path, members=())


@remembered
def _gathered(project: Project, empty: Family) -> Family:
    if empty.reach == "project":
        files = project.files_containing("code", empty.owner)
    else:
        paths = (join(empty.path, name) for name in _listing(project).get(empty.path, ()))
        files = [project.file(path) for path in paths if project.is_file(path)]
        if empty.noun == "method":  # a file that adds one to a type names that type
            files = [file for file in files if file.contains(empty.short_owner)]
    members = [
        member._replace(path=file.path) for file in in_time(files) for member in _parts(file).get(empty, empty).members
    ]
    return empty._replace(members=_each_once(members), reach="file")


@remembered
def _parts(file: File) -> dict[Family, Family]:
    return {without_members(family): family for family in families_of(file)}


@remembered
def _listing(project: Project) -> dict[str, set[str]]:
    """The names in each folder."""
    return _of_its_paths(project, "names by folder", lambda: _names_by_folder(project.tree.paths))


def _of_its_paths(project: Project, name: str, work_out: Callable[[], T]) -> T:
    """Returns an answer that depends on the paths alone. Most edits change no path, so it outlives the scan."""
    paths = project.tree.paths
    return project.store.cache.get((name, project.store.work.root), hash(paths), 20 * len(paths), work_out)


def _names_by_folder(paths: Iterable[str]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = defaultdict(set)
    for path in in_time(paths):
        for folder in parents(path):
            is_known = folder in names
            names[folder].add(posixpath.basename(path))
            if is_known:
                break
            path = folder
    return dict(names)


@remembered
def family_of_folder(project: Project, folder: str) -> Family:
    """The files and folders in a folder. boats.py is also known as "boats"."""
    paths = [join(folder, name) for name in sorted(_listing(project).get(folder, ()))]
    return _of_folder(folder, [_entry(path, project.is_file(path)) for path in paths])


def _of_folder(folder: str, entries: list[Sibling]) -> Family:
    return Family(FOLDER_ENTRY, posixpath.basename(folder), folder, _each_once(entries), is_closed=True)


def _entry(path: str, is_a_file: bool) -> Sibling:
    name = posixpath.basename(path)
    stem = name.partition(".")[0] if is_a_file else name
    is_a_test = is_a_file and role_of(path) == "test"
    is_owed = name[0].isalnum() and stem.lower() not in _ABOUT_THEIR_FOLDER and not is_a_test
    return Sibling(name, 0, (stem,) if stem not in ("", name) else (), is_owed, path=path)


@remembered
def families_with(project: Project, name: str) -> list[Family]:
    """The whole families that have a member of this name, in any case style."""
    key = key_of(name)
    if not key:
        return []
    spelled = name.replace(" ", "").strip("/")
    files = {
        file.path: file for role in FAMILY_ROLES for text in {name, spelled} for file in _holding(project, role, text)
    }
    found = [
        whole(project, part) for path in in_time(sorted(files)) for part in families_by_key(files[path]).get(key, ())
    ]
    found += [family_of_folder(project, folder) for folder in folders_by_key(project).get(key, ())]
    return list({family.identity: family for family in found}.values())


def _holding(project: Project, role: Role, text: str) -> list[File]:
    return project.files_containing(role, text, any_spelling=True)


@remembered
def families_by_key(file: File) -> dict[str, list[Family]]:
    found: dict[str, list[Family]] = defaultdict(list)
    for family in families_of(file):
        for key in {key for member in family.members for key in member.keys}:
            found[key].append(family)
    return found


@remembered
def folders_by_key(project: Project) -> dict[str, list[str]]:
    return _of_its_paths(project, "folders by key", lambda: _folders_by_key(project))


def _folders_by_key(project: Project) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for folder, names in in_time(sorted(_listing(project).items())):
        for key in {key_of(spelling) for name in names for spelling in (name, name.partition(".")[0])}:
            found[key].append(folder)
    return found


@remembered
def changed_parts(diff: Diff) -> list[FamilyChange]:
    """The families that may have gained or lost a member, as far as the changed files show them. Starts no child.

    Each folder above a file that came or went is one, with only the entries that lead to such files.
    """
    changes = []
    entries: dict[str, tuple[list[Sibling], list[Sibling]]] = defaultdict(lambda: ([], []))  # gone and come
    for old, new in in_time(diff.pairs):
        had, has = families_of(old), families_of(new)
        if had or has:
            changes += diff.compared("families", Pair(old, new), partial(_changed_in_one_file, had, has))
        if old.exists != new.exists:
            for path in (new.path, *parents(new.path))[:-1]:
                entries[posixpath.dirname(path)][new.exists].append(_entry(path, is_a_file=path == new.path))
    folders = (FamilyChange(_of_folder(path, gone), _of_folder(path, come)) for path, (gone, come) in entries.items())
    return changes + [change for change in folders if change.gained or change.lost]


def _changed_in_one_file(old: Sequence[Family], new: Sequence[Family]) -> list[FamilyChange]:
    had, has = ({without_members(family): family for family in in_time(side)} for side in (old, new))
    changes = []
    for empty, part in {**had, **has}.items():
        absent = part._replace(members=())
        changes.append(FamilyChange(had.get(empty, absent), has.get(empty, absent)))
    return [change for change in in_time(changes) if change.gained or change.lost]


def made_whole(diff: Diff, part: FamilyChange) -> FamilyChange:
    """One of `changed_parts` with the members that other files hold. It may then show no change, as after a move."""
    if part.new.noun == FOLDER_ENTRY:
        return FamilyChange(family_of_folder(diff.before, part.new.path), family_of_folder(diff.after, part.new.path))
    return FamilyChange(whole(diff.before, part.old), whole(diff.after, part.new))


@remembered
def changed_families(diff: Diff) -> list[FamilyChange]:
    """The whole families that gained or lost a member which is owed an entry."""
    wholes = (made_whole(diff, part) for part in in_time(changed_parts(diff)))
    changes = {change.new.identity: change for change in wholes}
    return [change for change in changes.values() if change.gained or change.lost]
