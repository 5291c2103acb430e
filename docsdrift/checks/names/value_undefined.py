"""Docs give a flag, key or parameter a value that is no longer among its choices."""

from collections.abc import Iterator

from ...docs.member_claims import values_of_flags
from ...model.claims import Claim
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.files import File
from ...project.members import Found, members_named, members_of, within_scope
from ...project.memo import remembered
from ...project.project import Project
from ..base import Case
from ..doubts import doubt, name_is_a_placeholder
from ..flags.ownership import subject_of
from ..only_leads import gives_only_leads
from .kind import VALUES
from .lost_members import MemberCheck, is_about_another_package, was_written_anew

_NOT_LISTED = Unknown("values are not all known", "They are computed, as in `choices=sorted(WRITERS)`, or any will do.")


@doubt("value of a namesake", "Without a change to go by, `format: xml` may be another program's key.")
def is_not_typed_after_a_flag(case: Case) -> bool:
    return case.claim.usage != "command"


@doubt("placeholder", "A word in capitals stands for the value, as in `--format FORMAT`.")
def is_in_capitals(case: Case) -> bool:
    return case.claim.name.isupper()


class ValueUndefined(MemberCheck):
    kind = VALUES
    doubts = (
        name_is_a_placeholder,
        is_in_capitals,
        is_not_typed_after_a_flag,
        is_about_another_package,
        was_written_anew,
    )

    def claims_among_ours(self, doc: File, project: Project) -> Iterator[Claim]:
        """The values that are given to names with known choices. Lists are left out: an entry holds much other code."""
        only_leads = gives_only_leads(project, self.id)
        for claim in _after_flags_with_choices(doc, project) if only_leads else self.kind.claimed_in(doc):
            if claim.usage != "list" and any(_choices(one, project) for one in _subjects(claim, project)):
                yield claim

    def claims_if_written(self, doc: File, project: Project) -> Iterator[Claim]:
        """The page's values outside lists.

        Their choices are not looked up here, since only written lines are judged.
        """
        return (claim for claim in self.kind.claimed_in(doc) if claim.usage != "list")

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if subject_of(claim, doc, project) is None:
            return NotOurs()
        subjects = [(one, _choices(one, project)) for one in _subjects(claim, project)]
        for one, choices in subjects:
            is_in_another_case = claim.name.lower() in map(str.lower, choices)
            if claim.name in choices or (is_in_another_case and not _is_exact(one, claim, project)):
                return Holds(one.location)
        limited = [(one, choices) for one, choices in subjects if choices]
        roles = {one.member.role for one, _ in limited}
        if not limited or any(one.member.role in roles and not choices for one, choices in subjects):
            return _NOT_LISTED
        one, choices = limited[0]
        subject = claim.scope[-1]
        problem = f"{claim.name} is no value of {subject}, which takes {', '.join(choices[:12])}."
        return Missing(problem, one.location, f"{subject}={claim.name}")


def _after_flags_with_choices(doc: File, project: Project) -> list[Claim]:
    """The values that are typed after a flag which may have choices. No other can be a lead."""
    flags = {flag for flag in _flags_with_choices(project) if doc.contains(flag)} if doc.contains("--") else set()
    return [claim for claim in doc.claims_by(values_of_flags) if claim.scope[-1] in flags] if flags else []


@remembered
def _flags_with_choices(project: Project) -> set[str]:
    """The flags with `choices=` or `Choice(`, and those of Rust, whose type may be an enum."""
    parsers = (file for file in project.files("code") if file.may_hold_a_parser)
    files = (file for file in parsers if file.language == "rust" or b"choice" in file.lowered)
    members = (member for file in files if file.language != "go" for member in members_of(file))
    return {member.name for member in members if member.role == "flag" and (member.choices or member.type)}


def _subjects(claim: Claim, project: Project) -> list[Found]:
    """What the value is given to."""
    found = [one for one in members_named(project, claim.scope[-1]) if not one.member.is_sample]
    return within_scope(found, claim.scope[:-1]) or found


def _is_exact(found: Found, claim: Claim, project: Project) -> bool:
    """Whether letter case counts, as it does for serde. A flag of the same type has a parser of its own."""
    types = members_named(project, found.member.type) if found.member.type else []
    return claim.usage != "command" and any(one.member.spelling == "exact" for one in types)


def _choices(found: Found, project: Project) -> tuple[str, ...]:
    """The values that a member allows: its own choices, or those of its type, an enum or a named union."""
    if found.member.choices or not found.member.type:
        return found.member.choices
    types = [one for _, one in members_named(project, found.member.type) if one.role in ("type", "constant")]
    return tuple(choice for one in types for choice in one.choices)


CHECK = ValueUndefined()
