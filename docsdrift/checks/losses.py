"""What a change took away. Most edits only add, and an addition sends no check through the docs."""

from collections.abc import Iterator

from ..model.findings import Verdict, unknown
from ..project.files import File
from ..project.roles import Role, role_of
from ..project.view import Project
from .rules import Rules


def versions(role: Role, before: Project, after: Project) -> Iterator[tuple[File, File]]:
    """Each file of this role that differs, before and after."""
    for path in sorted(before.tree.changes.keys() | after.tree.changes.keys()):
        if role_of(path) == role and (old := before.file(path)).data != (new := after.file(path)).data:
            yield old, new


def lost(rules: Rules, role: Role, before: Project, after: Project) -> Iterator[tuple[File, set[str]]]:
    """Each file as it is now, with the watched names that it no longer has as it had them."""
    for old, new in versions(role, before, after):
        had = set(rules.watch(old, role))
        if had and (names := {name for name, _ in had.difference(rules.watch(new, role))}):
            yield new, names


def if_it_was_there(now: Verdict, then: Verdict) -> Verdict:
    """A claim also holds while it is somebody else's. A change that makes it the project's has removed nothing."""
    return now if then.code else unknown("not defined before the change either")
