"""The fix for a method, key, value or tool that a change took out."""

import re

from ...model.claims import Rewrite
from ...model.names import words
from ...project.kinds.members import MemberKind
from ...project.renames import find_rename
from ..base import Fix
from ..case import Case

_UNIT = re.compile(r"(?i)(?:ms|secs?|seconds|millis|bytes|[kmg]b)$")
_NEGATIONS = frozenset({"no", "not", "non", "disable", "disabled", "skip", "without", "exclude", "ignore"})


def fix_of_a_member(case: Case, kind: MemberKind) -> Fix:
    if not case.change or not case.was.code:
        return Fix(confidence="medium")
    old = case.claim.name
    rename = find_rename(case.diff, kind, old, case.was.code)
    if not rename or rename.old.name != old:
        return Fix(code=case.was.code, is_removal=True)
    new = rename.new.name
    if rename.is_certain:
        return Fix(
            f"Replace {old} with {new}.", rename.where, Rewrite(old, new) if _is_a_respelling(old, new) else None
        )
    return Fix(f"{new} was added; if it replaces {old}, use it here.", rename.where)


def _is_a_respelling(old: str, new: str) -> bool:
    """Two fields of one type look alike, so a patch needs names that share a part, and that mean the same."""
    from difflib import SequenceMatcher

    changed = set(words(old)) ^ set(words(new))
    if _UNIT.search(new.removeprefix(old)) or any(map(_UNIT.fullmatch, changed)):  # wait to waitMs, or back
        return False
    if changed & _NEGATIONS or {"min", "max"} <= changed:  # cache to no_cache, max_rows to min_rows
        return False
    return SequenceMatcher(None, old.lower(), new.lower()).ratio() >= 0.5
