"""The lines that a change wrote into a doc, held to the code. They have no before, so today's files decide.

A false claim is a finding if no doubt applies and its family is closed. It is a lead if it is about the project, and
the proof is weak. Otherwise it is withheld.
"""

import posixpath
from collections.abc import Hashable, Iterable, Iterator

from ..checks import CHECKS
from ..checks.base import Case, Check, PageVerdicts
from ..checks.doubts import doubt
from ..checks.near_misses import near_miss
from ..checks.only_leads import gives_only_leads
from ..model.claims import Claim
from ..model.verdicts import Differs, Holds, Missing
from ..project.diff import Diff, Pair
from ..project.files import File
from ..project.kind import Kind
from ..project.memo import remembered
from .collector import FindingCollector
from .prove import Doubted, Drift, weigh_without_proof

_BARE_WORDS = ("title", "name", "prose", "list")  # usages. Those of a flag or variable reach the gate by another way
NEVER_THERE = "This change wrote the line. Name what the project really has, add what is missing, or take the line out."


@doubt("the code may have more than was read", "No reader can list all that the line may mean: a class inherits more.")
def family_is_open(case: Case) -> bool:
    is_asked_for = CHECKS[case.check.id].default != "on" and not gives_only_leads(case.project, case.check.id)
    return not is_asked_for and not case.check.is_closed(case)


@remembered
def written_lines(diff: Diff, path: str) -> set[int]:
    """The lines of a doc whose text it did not have before the change."""
    if path not in diff.edited_docs:
        return set()
    old, new = diff.edited_docs[path]
    had = {row.strip() for row in old.rows}
    return {line for line, row in enumerate(new.rows, 1) if row.strip() not in had}


def identity(claim: Claim) -> Hashable:
    """What a claim says, apart from where it stands. The value of a loose mention is only the text around it."""
    return claim.name, claim.usage, claim.command, claim.scope[-1:], "" if claim.is_loose else claim.value


def writes_a_claim(page: Pair, kinds: Iterable[Kind]) -> bool:
    """Whether a doc gained a claim of these kinds. A title, or a word with nothing to say whose it is, is none."""
    old, new = page
    for kind in kinds:
        claims = {identity(claim) for claim in kind.claimed_in(new) if claim.usage not in _BARE_WORDS}
        if claims and claims - set(map(identity, kind.claimed_in(old))):
            return True
    return False


def judge_written(
    page: PageVerdicts, at_stake: list[Claim], old: File, diff: Diff, collector: FindingCollector
) -> Iterator[Drift | Doubted]:
    """The outcome of each false claim that is new on a page, unless the page was already wrong about that name.

    `at_stake` are the claims that the scan of the change met, and found no earlier self for.
    """
    check, doc = page.check, page.doc
    if not check.judges_written_lines and gives_only_leads(diff.after, check.id):
        return
    cases = []
    for claim in _new_claims(page, at_stake, diff):
        verdict = check.judge(claim, doc, diff.after)
        if isinstance(verdict, Holds):
            collector.count_verified(doc, claim)
        elif isinstance(verdict, Missing | Differs):
            cases.append(Case(page, claim, verdict))
    if not cases:
        return
    had, already_wrong = _earlier_claims(check, cases, old, diff)
    for case in cases:
        if identity(case.claim) not in had:
            outcome = _weigh_written(case)
            if case.name not in already_wrong:
                yield outcome
            elif isinstance(outcome, Doubted):
                yield outcome._replace(is_a_lead=False)


def _new_claims(page: PageVerdicts, at_stake: list[Claim], diff: Diff) -> list[Claim]:
    """The claims on a written line, and those that the change made of an old line, as by typing a program before it."""
    check, doc = page.check, page.doc
    lines = written_lines(diff, doc.path)
    has_a_claim = any(claim.line in lines for kind in check.kinds for claim in kind.claimed_in(doc))
    if not (has_a_claim or at_stake):
        return []  # to say whose the claims are, a check may read much code
    known = set(at_stake)
    claims = dict.fromkeys(check.claims_if_written(doc, diff.after))
    return [claim for claim in claims if claim.line in lines or claim in known]


def _earlier_claims(check: Check, cases: list[Case], old: File, diff: Diff) -> tuple[set[Hashable], set[str]]:
    """What the page said before of the names of these cases, and the names that it was wrong about."""
    endings = {_last_part(case.claim) for case in cases}
    claims = [claim for claim in check.claims_if_written(old, diff.before) if _last_part(claim) in endings]
    verdicts = ((claim, check.judge(claim, old, diff.before)) for claim in claims)
    wrong = {verdict.name or claim.name for claim, verdict in verdicts if isinstance(verdict, Missing | Differs)}
    return set(map(identity, claims)), wrong


def _weigh_written(case: Case) -> Drift | Doubted:
    outcome = weigh_without_proof(case)
    if isinstance(outcome, Doubted):
        return outcome
    if family_is_open.applies(case):
        return Doubted(case, family_is_open, is_a_lead=True)
    return Drift(case, outcome.fix._replace(suggestion=outcome.fix.suggestion or _advice(case)), "edit")


def _advice(case: Case) -> str:
    meant = near_miss(case.claim.name, case.check.names_beside(case))
    return f"The code has {meant}. Use that if it is what you meant." if meant else NEVER_THERE


def _last_part(claim: Claim) -> str:
    """The last part of a link's path. Two spellings of one link, such as ./a.md and ../docs/a.md#top, end alike."""
    return posixpath.basename(claim.name.partition("#")[0])
