"""The new import path of a name whose file a change moved, or whose namespace it renamed."""

import posixpath
import re
from collections.abc import Iterator

from ...model.claims import Claim, Rewrite
from ...model.verdicts import Holds
from ...project.diff import Diff
from ...project.files import File
from ...project.members import members_named
from ...project.modules import python_roots
from ..base import Case, Fix


def in_full_if_moved(claim: Claim, doc: File, diff: Diff) -> Claim:
    """Returns the claim as an import, if its line spells `tally.io.Reader` and the type left that namespace."""
    if claim.kind != "member" or claim.usage != "member":
        return claim
    had, has = (
        {one.namespace for _, one in members_named(project, claim.name) if one.role == "type" and not one.owner}
        for project in (diff.before, diff.after)
    )
    for namespace in sorted(had - has - {""}) if has else ():
        whole = f"{namespace}.{claim.name}"
        if re.search(rf"(?<![\w.]){re.escape(whole)}\b", doc.row(claim.line)):
            return Claim("symbol", whole, claim.line, "namespace", value=namespace)
    return claim


def fix_by_move(case: Case) -> Fix | None:
    """Returns the rewrite of the import, if it works under the new path."""
    claim = case.claim
    for old, new in _moves(case):
        if old and new and re.match(rf"{re.escape(old)}\b", claim.name):
            successor = claim._replace(name=claim.name.replace(old, new, 1), value=claim.value.replace(old, new, 1))
            verdict = case.check.judge(successor, case.doc, case.project)
            if isinstance(verdict, Holds):
                return Fix(f"The module moved. Replace {old} with {new}.", verdict.code, Rewrite(old, new))
    return None


def _moves(case: Case) -> Iterator[tuple[str, str]]:
    """Yields the old and new spellings that an import may have: tally.core and tally.engine.core."""
    diff = case.diff
    if case.claim.usage == "namespace":
        namespace, name = case.claim.value, case.claim.name[len(case.claim.value) + 1 :]
        separator = "\\" if "\\" in case.claim.name else "."
        had = {one.member.namespace for one in members_named(diff.before, name)} if name else set()
        homes = {one.member.namespace for one in members_named(diff.after, name)} - had if name else set()
        yield from ((namespace, home.replace(".", separator)) for home in homes if len(homes) == 1)
    for old_path, new_path in diff.moved.items():
        yield from ((_dotted(old_path, root), _dotted(new_path, root)) for root in python_roots(diff.after))


def _dotted(path: str, root: str) -> str:
    return posixpath.splitext(path)[0].removeprefix(root + "/").removesuffix("/__init__").replace("/", ".")
