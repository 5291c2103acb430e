"""What the checks of links and of paths in inline code share."""

import posixpath
from collections.abc import Callable

from ...model.claims import Rewrite
from ...model.findings import Location
from ...model.patterns import regex
from ...project.diff import Diff
from ...project.files import File
from ...project.memo import remembered
from ...project.project import Project, parents
from ...project.roles import is_auxiliary
from ...text.languages import language_of
from ..base import Case, Fix, PageVerdicts
from ..doubts import CHANGE, HISTORY, TREE, doubt

_PART_OF_A_PATH = regex(r"[\w.-]++")


def may_be_there(path: str, project: Project) -> bool:
    """Whether a path that is not listed lies in a submodule or behind a link."""
    return any(project.is_file(folder) and not project.file(folder).data for folder in parents(path) if folder)


def words_of_lost_folders(diff: Diff) -> set[str]:
    """The names of the folders that a change took away, however deep their files lay."""
    return {posixpath.basename(path) for path in diff.gone if diff.before.is_folder(path)}


def is_local(case: Case) -> bool:
    return case.name in _local_targets(case.page)


@remembered
def _local_targets(page: PageVerdicts) -> set[str]:
    """The page's missing targets that come with a build. All are asked at once, since git costs a child process."""
    return page.project.local_paths({case.name for case in page.cases if ".." not in case.name.split("/")})


@doubt(
    "file is now git-ignored",
    "The file left the repository, but a build still makes it: dist/app.js.",
    CHANGE,
    clears_if=lambda case: case.evidence == "history",  # readers have had to build it since
)
def is_now_ignored(case: Case) -> bool:
    was_at = case.was.code.path if case.was.code else case.name
    went = case.name if case.project.exists(was_at) else was_at  # if the file stayed, the page moved
    if went in case.diff.gone:
        return went in _deleted_and_local(case.diff)
    if went == case.name and ".." not in went.split("/"):
        return is_local(case)
    return bool(case.project.local_paths([went]))


@remembered
def _deleted_and_local(diff: Diff) -> set[str]:
    """The deleted paths that now come with a build. All are asked at once, since git costs a child process."""
    return diff.after.local_paths(diff.gone)


@doubt("a script may make it", "A script spells the path: `cp maps/README.md docs/maps.md`.", TREE | HISTORY)
def may_be_made_by_a_script(case: Case) -> bool:
    folder, name = posixpath.split(case.name)
    if "." not in name:  # a plain word is in every script
        return False
    # The two may stand apart: `cp maps.md docs/`.
    wanted = {name, posixpath.basename(folder)} - {""}
    rows = (row for script in _scripts(case.project) if script.contains(name) for row in script.code_rows)
    return any(wanted.issubset(_PART_OF_A_PATH.findall(row)) for row in rows if name in row)


@remembered
def _scripts(project: Project) -> list[File]:
    """The files that may build or publish the project: shell and helper scripts, manifests and workflows."""
    scripts = [path for path in project.paths("code") if language_of(path) == "shell" or is_auxiliary(path)]
    workflows = [path for path in project.paths("config") if path.startswith(".") and path.endswith((".yml", ".yaml"))]
    return [project.file(path) for path in (*scripts, *project.manifests, *workflows)]


@remembered
def _moved_here(diff: Diff) -> set[str]:
    return set(diff.moved.values())


def fix_for_a_change(case: Case, respell: Callable[[str, str, str, Case], str]) -> Fix:
    """The fix for a path whose file a change moved or deleted.

    `respell` takes the path as written, and the file's old and new place. It gives what to write now, or "".
    """
    if not case.was.code:
        return Fix()
    old = case.was.code.path
    if new := case.diff.gone.get(old):
        advice = f"The {'file' if old in case.diff.moved else 'folder'} moved to {new}."
    elif case.project.exists(old) and case.doc.path in _moved_here(case.diff):
        new = old
        advice = f"This page moved; the file is {new}."
    else:
        return Fix("Point it at another file, or remove it.")
    written = case.claim.name.partition("#")[0].partition("?")[0]
    respelled = respell(written, old, new, case)
    return Fix(advice, Location(new), Rewrite(written, respelled) if respelled else None)
