"""The tier of a false claim in a full scan: a finding if it is nearly certain, a lead if it is likely, else withheld.

A finding needs proof, and a page that speaks of today. The proof is a change that took the name away, or a check that
knows every name which the claim could mean.
"""

from ..checks import CHECKS
from ..checks.base import Case, Doubt
from ..checks.doubts import doubt
from ..project.today import Standing, standing_of
from .collector import LOW_CONFIDENCE
from .prove import Doubted, Drift, weigh_without_proof


@doubt("page may be a record", "It tells of one task or release, as a plan with ticked steps does.")
def page_is_a_record(case: Case) -> bool:
    return _standing(case) == Standing.RECORD


@doubt("nothing leads to the page", "No README, site or agent's page links to it, so it may not be kept up to date.")
def page_is_unlinked(case: Case) -> bool:
    return _standing(case) == Standing.UNLINKED


@doubt("no commit proves it", "No commit shows the name going, and the project may have more names than were read.")
def has_no_proof(case: Case) -> bool:
    is_asked_for = CHECKS[case.check.id].default != "on"  # whoever turns a check on takes today's files as proof
    return not is_asked_for and not case.check.is_certain(case)


@doubt(LOW_CONFIDENCE.reason, LOW_CONFIDENCE.why)
def only_high_confidence_is_wanted(case: Case) -> bool:
    return case.project.store.options.min_confidence == "high"


@doubt("", "")
def check_is_not_on(case: Case) -> bool:
    """True: the check is on only for edits. Such a lead names no reason, since no doubt applies to its line."""
    return True


def tier_of(case: Case, by_a_change: Drift | Doubted | None, gives_findings: bool) -> Drift | Doubted:
    """The outcome of a false claim. `by_a_change` is what an old commit or uncommitted work shows, if one does."""
    outcome = by_a_change if isinstance(by_a_change, Drift) else weigh_without_proof(case, by_a_change)
    if isinstance(outcome, Doubted):
        is_a_lead = outcome.is_a_lead and not page_is_a_record.applies(case)
        return outcome._replace(is_a_lead=is_a_lead)
    if shortfall := _shortfall(outcome, gives_findings):
        return Doubted(outcome.case, shortfall, is_a_lead=True, short_of=outcome)
    return outcome


def _shortfall(drift: Drift, gives_findings: bool) -> Doubt | None:
    """Why a claim that no doubt applies to is only a lead. None if it is a finding."""
    if drift.evidence != "edit":  # the user is at work on this one, wherever it stands
        for about_the_page in (page_is_a_record, page_is_unlinked):
            if about_the_page.applies(drift.case):
                return about_the_page
    if not gives_findings:
        return check_is_not_on
    if drift.evidence == "tree" and has_no_proof.applies(drift.case):
        return has_no_proof
    if drift.fix.confidence == "medium" and only_high_confidence_is_wanted.applies(drift.case):
        return only_high_confidence_is_wanted
    return None


def _standing(case: Case) -> Standing:
    return standing_of(case.doc, case.claim.line, case.project)
