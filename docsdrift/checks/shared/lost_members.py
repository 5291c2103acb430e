"""What the checks of members share: claims about the names that a change took out, their doubts, and their fix."""

import re
from collections.abc import Iterable

from ...model.claims import Claim, Rewrite
from ...project.diff import Diff
from ...project.files import File
from ...project.kinds.members import MemberKind
from ...project.memo import remembered
from ...project.occurrences import ALL_BUT_TESTS
from ...project.programs import programs_of
from ...project.project import Project
from ...project.renames import find_rename
from ..base import Check, Fix
from ..case import Case
from ..doubts import CHANGE, doubt

# ...options, **kwargs
_PASSES_ALL_ON = re.compile(r"(?i)(?:\.\.\.|\*\*)(?:this\.|self\.)?\w{0,20}(?:opt|kw|conf|rest)")


@doubt(
    "definition may have moved",
    'The change wrote the name anew, or passes all options on: `aliases = {"old_name": new}`, `connect(**kwargs)`.',
    CHANGE,
)
def was_written_anew(case: Case) -> bool:
    name = re.escape(case.claim.name)
    # As a string, as a member, or as what is defined or imported. A local of that name is none of these.
    as_a_definition = rf"""["'`.]{name}\b|\b{name}\??[:(]|\b(?:import|export|as)\b.*\b{name}\b|^\s*+{name}\b"""
    written = _written(case.diff)
    kept = _written(case.diff, in_reverse=True)
    is_named = len(re.findall(as_a_definition, written, re.MULTILINE)) >= max(
        1, len(re.findall(as_a_definition, kept, re.MULTILINE))
    )
    return is_named or len(_PASSES_ALL_ON.findall(written)) > len(_PASSES_ALL_ON.findall(kept))


@remembered
def _written(diff: Diff, in_reverse: bool = False) -> str:
    """The lines of source that a change added, or in reverse those that it removed."""
    rows: list[str] = []
    for pair in diff.pairs:
        if pair.new.role in ALL_BUT_TESTS and (pair.new.language or pair.old.language):
            source, target = pair[::-1] if in_reverse else pair
            had = {row.strip() for row in source.code_rows}
            rows += (row for row in target.code_rows if row.strip() not in had)
    return "\n".join(rows)


@doubt("page is about another package", "In a monorepo, this page never names the package that lost the name.", CHANGE)
def is_about_another_package(case: Case) -> bool:
    code = case.was.code
    return code is not None and not programs_of(case.diff.before).is_about(case.doc, code.path)


def claims_about_lost(kind: MemberKind, doc: File, diff: Diff, read_as: MemberKind | None = None) -> list[Claim]:
    lost = _lost_names(diff, kind)
    if not any(map(doc.contains, lost)):
        return []
    return [claim for claim in (read_as or kind).claimed_in(doc) if claim.name in lost]


@remembered
def _lost_names(diff: Diff, kind: MemberKind) -> set[str]:
    return kind.lost_names(diff)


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
    """Two fields of one type look alike, so a patch needs names that share a part. wait to waitMs may change a unit."""
    from difflib import SequenceMatcher

    gains_a_unit = re.search(r"(?i)(?:ms|secs?|seconds|millis|bytes|[kmg]b)$", new.removeprefix(old))
    return SequenceMatcher(None, old.lower(), new.lower()).ratio() >= 0.5 and not gains_a_unit


class MemberCheck(Check):
    kind: MemberKind

    def claims_in_a_change(self, doc: File, project: Project, diff: Diff) -> Iterable[Claim]:
        return claims_about_lost(self.kind, doc, diff)

    def fix(self, case: Case) -> Fix:
        return fix_of_a_member(case, self.kind)
