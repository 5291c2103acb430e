"""A scan with no change to review: what today's files show, and what uncommitted work or git history proves."""

from collections.abc import Hashable

from ..checks import CHECKS, CheckInfo, select
from ..checks.base import Case, PageVerdicts
from ..model.findings import Result
from ..model.verdicts import Holds, NotOurs, Unknown
from ..project.diff import Diff
from ..project.project import Project
from ..repo.trees import commit_tree
from .change import review
from .collector import FindingCollector
from .history import prove_by_history
from .prove import Drift
from .tiers import tier_of


def scan_project(project: Project) -> Result:
    """The findings of the checks that are on. Their weaker cases are in `in_doubt`."""
    checks = select(project.store.options.checks).checks(of_a_change=False)
    return _scan(project, checks, gives_findings=True)


def scan_for_leads(project: Project) -> Result:
    """The cases of the checks that are on only for edits. All are in `in_doubt`, or withheld."""
    wanted = select(project.store.options.checks).on_edit
    return _scan(project, [info for info in CHECKS.values() if info.id in wanted], gives_findings=False)


def _scan(project: Project, checks: list[CheckInfo], gives_findings: bool) -> Result:
    collector = FindingCollector(project, checks)
    collector.count_pages_left_out()
    cases = _judge_all(project, checks, collector)
    by_edits = _uncommitted(project, checks, collector)
    cases = [case for case in cases if _key(case) not in by_edits]
    by_history = prove_by_history(cases, project, collector)
    for case in cases:
        collector.add(tier_of(case, by_history.get(case), gives_findings))
    for drift in by_edits.values():
        collector.add(tier_of(drift.case, drift, gives_findings))
    collector.could_not_read(project.failed_files())
    return collector.result()


def _judge_all(project: Project, checks: list[CheckInfo], collector: FindingCollector) -> list[Case]:
    """The claims that look false."""
    cases = []
    for doc in project.files("doc"):
        project.store.work.deadline.check()
        if not collector.is_checked(doc):
            continue
        for info in checks:
            page = PageVerdicts(info.check, doc, project)
            cases += page.cases
            for claim, verdict in page.judged:
                if isinstance(verdict, Holds):
                    collector.count_verified(doc, claim)
                elif isinstance(verdict, NotOurs | Unknown) and verdict.reason:
                    collector.pass_over(page, claim, verdict)
    return cases


def _uncommitted(project: Project, checks: list[CheckInfo], collector: FindingCollector) -> dict[Hashable, Drift]:
    """What the uncommitted edits prove. No commit can, since HEAD still has the definition."""
    work = project.store.work
    if not work.git or not work.status.head or work.status.changed.issubset(work.status.untracked):
        return {}
    diff = Diff(commit_tree(work, "HEAD"), project.tree, project.store)
    outcomes = (outcome for info in checks for outcome in review(info.check, diff, collector, judges_new_lines=False))
    return {_key(outcome.case): outcome for outcome in outcomes if isinstance(outcome, Drift)}


def _key(case: Case) -> Hashable:
    return case.check, case.doc.path, case.claim
