"""What the checks of links and of paths in inline code share."""

import posixpath
from collections.abc import Callable

from ...model.claims import Rewrite
from ...model.findings import Location
from ...project.memo import remembered
from ...project.project import Project, parents
from ..base import Fix
from ..case import Case, PageVerdicts
from ..doubts import CHANGE, doubt


def may_be_there(path: str, project: Project) -> bool:
    """Whether a path that is not listed lies in a submodule or behind a link."""
    return any(project.is_file(folder) and not project.file(folder).data for folder in parents(path) if folder)


def is_local(case: Case) -> bool:
    return case.name in _local_targets(case.page)


@remembered
def _local_targets(page: PageVerdicts) -> set[str]:
    """For the whole page at once, since each question costs a child process."""
    return page.project.local_paths({case.name for case in page.cases if ".." not in case.name.split("/")})


@doubt("file is now git-ignored", "The file left the repository, but a build still makes it: dist/app.js.", CHANGE)
def is_now_ignored(case: Case) -> bool:
    was_at = case.was.code.path if case.was.code else case.name
    went = case.name if case.project.exists(was_at) else was_at  # if the file stayed, the page moved
    return bool(case.project.local_paths([went]))


def elsewhere(path: str, project: Project) -> str:
    """A suggestion, if just one file has this name in another folder or letter case."""
    namesakes = [other for other in project.paths_named(posixpath.basename(path)) if project.is_file(other)]
    found = [other for other in namesakes if other.lower() == path.lower()] or namesakes
    return f"Did you mean {found[0]}?" if len(found) == 1 else ""


def fix_for_a_change(case: Case, respell: Callable[[str, str, str, Case], str]) -> Fix:
    """`respell` takes the path as written, and the file's old and new place. It gives what to write now, or ""."""
    if not case.was.code:
        return Fix()
    old = case.was.code.path
    if old in case.diff.moved:
        new = case.diff.moved[old]
        advice = f"The file moved to {new}."
    elif case.project.exists(old) and case.doc.path in case.diff.moved.values():
        new = old
        advice = f"This page moved; the file is {new}."
    else:
        return Fix("Point it at another file, or remove it.")
    written = case.claim.name.partition("#")[0].partition("?")[0]
    respelled = respell(written, old, new, case)
    return Fix(advice, Location(new), Rewrite(written, respelled) if respelled else None)
