"""The fix for a method, key, value or tool that a change took out."""

from ...model.claims import Rewrite
from ...project.renames import find_rename
from ..base import Case, Fix
from .kind import MemberKind
from .own_uses import is_our_member


def fix_of_a_member(case: Case, kind: MemberKind) -> Fix:
    """A rewrite if the member is proved to be renamed and the line to mean it, or else a suggestion."""
    if not case.change or not case.was.code:
        return Fix(confidence="medium")
    old = case.claim.name
    rename = find_rename(case.diff, kind, old, case.was.code)
    if not rename or rename.old.name != old:
        return Fix(code=case.was.code, is_removal=True)
    new = rename.new.name
    if not rename.is_certain:
        return Fix(f"{new} was added; if it replaces {old}, use it here.", rename.where)
    if not is_our_member(case, kind):
        return Fix(f"Where this project's {old} is meant, replace it with {new}.", rename.where)
    return Fix(f"Replace {old} with {new}.", rename.where, Rewrite(old, new))
