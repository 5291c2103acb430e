"""A scan with no change to review: what today's files show, and what uncommitted work or git history proves."""

from collections.abc import Hashable

from ..checks import CheckInfo, select
from ..checks.base import Case, PageVerdicts
from ..model.findings import Result
from ..model.scan_options import ScanOptions
from ..model.verdicts import Holds, NotOurs, Unknown
from ..project.cache import Cache
from ..project.diff import Diff
from ..project.project import Project
from ..project.store import FileStore
from ..repo.stamps import stamp_of
from ..repo.trees import Tree, commit_tree
from .change import review
from .collector import FindingCollector
from .generated import with_generated_pages_folded
from .history import prove_by_history
from .prove import Doubted, Drift, weigh


def scan_tree(tree: Tree, options: ScanOptions, cache: Cache) -> Result:
    work = tree.work
    if tree is not work or not work.git:
        return _scan(tree, options, cache)
    stamps = tuple((path, stamp_of(work.root, path)) for path in sorted(work.status.changed))
    state = (work.status.head, options, stamps)
    slot = ("scan", work.root)
    result = cache.get(slot, state, 100_000, lambda: _scan(tree, options, cache))
    if result.is_incomplete:  # git may work the next time
        cache.forget(slot)
    return result


def _scan(tree: Tree, options: ScanOptions, cache: Cache) -> Result:
    checks = select(options.checks).checks(of_a_change=False)
    project = Project(tree, FileStore(tree.work, options, cache, reads_all_options=True))
    collector = FindingCollector(project, checks)
    collector.count_pages_left_out()
    cases = _judge_all(project, checks, collector)
    by_edits = _uncommitted(project, checks, collector)
    by_history = prove_by_history([case for case in cases if _key(case) not in by_edits], project, collector)
    for case in cases:
        if _key(case) not in by_edits:
            collector.add(_best(case, by_history.get(case)))
    for drift in by_edits.values():
        collector.add(drift)
    collector.could_not_read(project.failed_files())
    return with_generated_pages_folded(collector.result(), project)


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


def _best(case: Case, by_history: Drift | Doubted | None) -> Drift | Doubted:
    """What history proves, or else what today's files say."""
    if isinstance(by_history, Drift):
        return by_history
    by_tree = weigh(case)
    if by_history and isinstance(by_tree, Doubted):  # history's doubt says more
        return Doubted(case, by_history.doubt)
    return by_tree


def _key(case: Case) -> Hashable:
    return case.check, case.doc.path, case.claim
