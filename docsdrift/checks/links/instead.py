"""What the project has in the place of a path that does not exist."""

import posixpath

from ...model.findings import Location
from ...project.memo import remembered
from ...project.project import Project, parents
from ..base import Fix
from ..near_misses import near_miss

_FEW_ENTRIES = 8


def fix_from_todays_files(path: str, project: Project) -> Fix:
    """A suggestion that names the likeliest file or folder. It is empty if there is none."""
    found = in_place_of(path, project)
    if not found:
        return Fix()
    if found == posixpath.splitext(path)[0] and project.is_folder(found):
        return Fix(f"There is a folder {found}/; did the file become that?", Location(found))
    return Fix(f"Did you mean {found}?", Location(found))


def in_place_of(path: str, project: Project) -> str:
    """The file or folder that was most likely meant, or "". For src/Horn.js, the first of these that is unique:

    src/horn.js               another letter case
    src/Horn/, src/Horn.ts    a folder, or another ending
    lib/Horn.js               another folder
    src/Horns.js              nearly that name
    """
    folder, name = posixpath.split(path)
    stem = posixpath.splitext(name)[0]
    by_stem = _entries_by_stem(project, folder)
    namesakes = project.paths_named(name)
    for candidates in (_by_lower_case(project, name).get(path.lower(), []), by_stem.get(stem, []), namesakes):
        if len(candidates) == 1:
            return candidates[0]
    nearly = by_stem.get(near_miss(stem, by_stem), [])
    return nearly[0] if len(nearly) == 1 else ""


def what_lies_beside(path: str, project: Project) -> str:
    """A sentence with the entries of the nearest folder that exists, if it has few: "src/ has bell.js, gong.js." """
    folder = next(filter(project.is_folder, parents(path)), "")
    entries = [entry for same in _entries_by_stem(project, folder).values() for entry in same]
    names = ", ".join(sorted(map(posixpath.basename, entries)))
    return f"{folder}/ has {names}." if folder and 0 < len(entries) <= _FEW_ENTRIES else ""


@remembered
def _by_lower_case(project: Project, name: str) -> dict[str, list[str]]:
    """The files and folders with this name, by their paths in lower case. A site may have 1,000 named index.md."""
    found: dict[str, list[str]] = {}
    for path in project.paths_named(name):
        found.setdefault(path.lower(), []).append(path)
    return found


@remembered
def _entries_by_stem(project: Project, folder: str) -> dict[str, list[str]]:
    """The paths of a folder's files and folders, by their names without an ending."""
    found: dict[str, list[str]] = {}
    for path in _entries(project).get(folder, ()):
        name = path.rpartition("/")[2]
        found.setdefault(name.rpartition(".")[0] or name, []).append(path)
    return found


@remembered
def _entries(project: Project) -> dict[str, list[str]]:
    """The paths of the files and folders in each folder."""
    found: dict[str, list[str]] = {}
    for path in (*filter(project.is_folder, project.store.folders - {""}), *project.tree.paths):
        found.setdefault(path.rpartition("/")[0], []).append(path)
    return found
