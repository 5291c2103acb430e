"""The one proof of drift: a claim held before a change and is false after it. Edits and old commits both come here."""

from typing import NamedTuple

from ..checks.base import Case, Change, Doubt, Fix, PageVerdicts
from ..checks.doubts import CHANGE, doubt, first_doubt, is_worth_a_lead
from ..checks.written_doubts import WRITTEN_DOUBTS
from ..model.budget import check_time
from ..model.claims import Claim
from ..model.findings import Evidence
from ..model.verdicts import Holds, Missing, NotOurs, Unknown
from ..project.diff import Diff
from ..project.files import File

_NO_LONGER_OURS = Unknown(
    "no longer tied to the project",
    "The change took away what made the line this project's, as when it renames the package that a sample imports.",
)


class Drift(NamedTuple):
    """One doc line that is false."""

    case: Case
    fix: Fix
    evidence: Evidence
    commit: str = ""


class Doubted(NamedTuple):
    """One doc line that looks false, and may not be."""

    case: Case
    doubt: Doubt
    is_a_lead: bool = False  # no change under review bears it out, and it is worth a look all the same
    was_true: bool = False  # in a full scan: history shows a commit before which it held
    short_of: Drift | None = None  # the finding that it would be, with more proof or on another page

    @property
    def is_cleared(self) -> bool:
        """Whether the doubt shows that the line is not about what changed."""
        return self.doubt.clears or bool(self.doubt.clears_if and self.doubt.clears_if(self.case))


@doubt(
    "not defined before the change either",
    "The change only made the line this project's business, as when it adds the package that a sample imports.",
    CHANGE,
)
def was_not_ours(case: Case) -> bool:
    return True  # `prove` has seen the earlier verdict


@doubt("", "", CHANGE)
def is_no_longer_known(case: Case) -> bool:
    """True: the claim held, and is now `Unknown`, as when a default of 3 becomes `os.cpu_count()`.

    That verdict has the reason.
    """
    return True


def prove(
    page: PageVerdicts, claim: Claim, earlier: tuple[Claim, File], diff: Diff, evidence: Evidence
) -> Drift | Doubted | None:
    """What the change did to a claim: None if it neither made it false nor put it in doubt.

    `earlier` is the same claim, and its page, before the change.
    """
    check_time()
    check, doc = page.check, page.doc
    now = check.judge(claim, doc, diff.after)
    if isinstance(now, Holds) or (isinstance(now, Unknown | NotOurs) and evidence != "edit"):
        return None
    was = check.judge(*earlier, diff.before)
    if isinstance(now, NotOurs):
        now = _NO_LONGER_OURS
    if isinstance(now, Unknown):
        if not isinstance(was, Holds) or now.is_left_to_another_check:
            return None
        case = Case(page, claim, Missing(now.why), evidence, Change(diff, was))
        return Doubted(case, is_no_longer_known._replace(reason=now.reason, why=now.why))
    # No reader saw a definition on either side, but the name was in the code, and has left it.
    left_the_code = (
        isinstance(was, Missing)
        and check.seems_defined(*earlier, diff.before)
        and not check.seems_defined(claim, doc, diff.after)
    )
    if left_the_code:
        was = Holds()
    if isinstance(was, NotOurs):
        return Doubted(Case(page, claim, now, evidence), was_not_ours)
    if not isinstance(was, Holds):
        return None
    return weigh(Case(page, claim, now, evidence, Change(diff, was)))


def weigh(case: Case) -> Drift | Doubted:
    """The outcome of a claim that was judged false: drift, unless one of the check's doubts applies."""
    check_time()
    if found := first_doubt(case):
        return Doubted(case, found)
    return Drift(case, case.check.fix(case), case.evidence)


def weigh_without_proof(case: Case, in_history: Doubted | None = None) -> Drift | Doubted:
    """The outcome of a false claim that no change proves: of a line that was just written, or in a full scan.

    `in_history` is the doubt that an old commit met, if one did. It says more than a doubt about today's files.
    """
    outcome = weigh(case)
    if isinstance(outcome, Doubted):
        was_true = bool(in_history and in_history.case.change and not in_history.is_cleared)
        is_a_lead = was_true or is_worth_a_lead(case)
        outcome = Doubted(case, (in_history or outcome).doubt, is_a_lead, was_true)
        if not is_a_lead:
            return outcome
    if found := next((one for one in WRITTEN_DOUBTS if one.applies(case)), None):
        return Doubted(case, found, is_a_lead=bool(found.lead_if))
    return outcome
