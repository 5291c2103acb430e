"""Whether a doc line uses the project's name, or may use a namesake: pandas has a `to_dict` too."""

from typing import Literal

from ...model.claims import Claim
from ...model.verdicts import Holds
from ...project.diff import Diff
from ...project.members import Found, member_at, neighbours
from ...project.memo import remembered
from ..base import Case, PageVerdicts
from ..foreign_owners import has_a_foreign_noun, has_a_foreign_owner
from .kind import MemberKind

# ours: the line shows whose name it is.  mention: it is the bare name.  unknown: it has an owner that we do not know.
Use = Literal["ours", "mention", "unknown"]


def is_our_member(case: Case, kind: MemberKind) -> bool:
    """Whether each use of the name on this line is shown to be the project's.

    `Boat().to_dict()` is, and `frame.to_dict()` is not. A bare `to_dict` is, unless its sentence names somebody
    else, or the page also uses a namesake.
    """
    uses = _uses_by_line(case.page, kind, case.claim.name, case.diff)
    on_its_line = uses.get(case.claim.line) or {_use(case.claim, case.page, case.diff)}
    if "unknown" in on_its_line or has_a_foreign_owner(case.project, case.doc, case.claim.line, case.claim.name):
        return False
    if "ours" in on_its_line:
        return True
    if _has_a_namesake(case.page, kind, case.claim.name, case.diff):
        return False
    return not has_a_foreign_noun(case.project, case.doc, case.claim.line, case.claim.name)


@remembered
def _has_a_namesake(page: PageVerdicts, kind: MemberKind, name: str, diff: Diff) -> bool:
    return any("unknown" in uses for uses in _uses_by_line(page, kind, name, diff).values())


@remembered
def _uses_by_line(page: PageVerdicts, kind: MemberKind, name: str, diff: Diff) -> dict[int, set[Use]]:
    uses: dict[int, set[Use]] = {}
    for claim in _claims_by_name(page, kind).get(name, ()):
        uses.setdefault(claim.line, set()).add(_use(claim, page, diff))
    return uses


@remembered
def _claims_by_name(page: PageVerdicts, kind: MemberKind) -> dict[str, list[Claim]]:
    claims: dict[str, list[Claim]] = {}
    for claim in kind.claimed_in(page.doc):
        claims.setdefault(claim.name, []).append(claim)
    return claims


def _use(claim: Claim, page: PageVerdicts, diff: Diff) -> Use:
    """What one claim showed of its owner, before the change."""
    was = page.check.judge(claim, page.doc, diff.before)
    is_in_code = claim.usage in ("member", "keyword", "qualified") or bool(claim.value)
    has_keys_around = claim.usage == "sample" and (bool(claim.scope) or len(claim.siblings) > 1)
    otherwise: Use = "unknown" if is_in_code or has_keys_around else "mention"
    if not isinstance(was, Holds) or not was.code:
        return otherwise
    if claim.kind == "member":
        is_placed = bool(was.name or claim.value) or claim.usage == "described"  # by its class, or by an import
    else:
        is_placed = bool(claim.scope) and claim.usage not in ("entry", "title")  # by its section, tool or flag
    member = member_at(diff.before, was.code, claim.name)
    beside = neighbours(Found(diff.before.file(was.code.path), member)) if member and claim.siblings else set()
    return "ours" if is_placed or not beside.isdisjoint(claim.siblings) else otherwise
