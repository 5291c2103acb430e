"""A scan of one change: the doc lines that held before it and are false after it, and those that it wrote."""

import posixpath
from collections import defaultdict
from collections.abc import Hashable, Iterator

from ..checks import select
from ..checks.base import Check
from ..checks.case import PageVerdicts
from ..model.claims import Claim
from ..model.findings import Result
from ..model.verdicts import Differs, Missing
from ..project.diff import Diff, Pair
from ..project.files import File
from .candidates import ChangedNames
from .collector import FindingCollector
from .prove import Doubted, Drift, prove, weigh


def scan_change(diff: Diff) -> Result:
    selection = select(diff.after.store.options.checks)
    checks = selection.checks(of_a_change=True)
    collector = FindingCollector(diff.after, checks)
    for info in checks:
        if diff.pairs:
            for outcome in review(info.check, diff, collector, judges_new_lines=info.id in selection.full):
                collector.add(outcome)
    changed = [new for _, new in diff.code if new.facts.unparsable]
    # The docs and source that were searched count too: a name may stand in the part that could not be read.
    failed = diff.after.failed_files()
    collector.could_not_read(file for file in failed if file in changed or file.should_be_text or file.met_a_bug)
    source = [pair for pair in diff.code if pair.old.language or pair.new.language]
    for old, new in (*source, *diff.edited_docs.values()):
        if not new.failure:
            collector.could_not_read_earlier(old)
    return collector.result()._replace(files_changed=len(diff.pairs))


def review(check: Check, diff: Diff, collector: FindingCollector, judges_new_lines: bool) -> Iterator[Drift | Doubted]:
    """One check, held against one change."""
    names = ChangedNames(check.search_words(diff))
    docs = {doc.path: Pair(doc, doc) for doc in names.docs(diff.after)} | diff.edited_docs
    if names or any(new.role == "left out" for _, new in diff.pairs):
        collector.count_pages_left_out()
    for path in sorted(docs):
        diff.after.store.work.deadline.check()
        old, doc = docs[path]
        if not collector.is_checked(doc):
            continue
        page = PageVerdicts(check, doc, diff.after)
        written = []
        for claim, earlier in _with_earlier_selves(check, Pair(old, doc), names, diff):
            if earlier is None:
                written.append(claim)
            elif names.are_in(claim.name) or old.path != doc.path:
                yield from filter(None, [prove(page, claim, (earlier, old), diff, "edit")])
        if judges_new_lines:
            yield from _judge_written(page, written, old, diff)


def _claims_at_stake(check: Check, page: Pair, names: ChangedNames, diff: Diff) -> tuple[list[Claim], list[Claim]]:
    """Before and after: those of the names that the change touched, in the code or on this page."""
    old, doc = page
    has = list(check.claims_in_a_change(doc, diff.after, diff))
    had = has if old is doc or not has else list(check.claims_in_a_change(old, diff.before, diff))
    if old.path != doc.path:
        return had, has
    touched = {claim.name for claim in has if names.are_in(claim.name)}
    if had is not has:
        rewritten = {claim._replace(line=0) for claim in has} - {claim._replace(line=0) for claim in had}
        touched.update(claim.name for claim in rewritten)
    return [claim for claim in had if claim.name in touched], [claim for claim in has if claim.name in touched]


def _with_earlier_selves(
    check: Check, page: Pair, names: ChangedNames, diff: Diff
) -> Iterator[tuple[Claim, Claim | None]]:
    """Each claim at stake on a page, with the same claim before the change. None if the change wrote it."""
    old, doc = page
    had, has = _claims_at_stake(check, page, names, diff)
    claims = [check.with_context(claim, doc, diff) for claim in has]
    if old is doc:
        yield from zip(claims, claims, strict=True)
        return
    earlier: dict[Hashable, dict[str, Claim]] = defaultdict(dict)
    for claim in (check.with_context(claim, old, diff) for claim in had):
        earlier[_identity(claim)].setdefault(old.row(claim.line), claim)
    for claim in claims:
        alike = earlier[_identity(claim)]
        # Of several like claims, the one on a line with the same text is this one's earlier self.
        yield claim, alike.get(doc.row(claim.line)) or next(iter(alike.values()), None)


def _identity(claim: Claim) -> Hashable:
    """What a claim says, apart from where it stands. The value of a loose mention is only the text around it."""
    return claim.name, claim.usage, claim.command, claim.scope[-1:], "" if claim.is_loose else claim.value


def _judge_written(page: PageVerdicts, written: list[Claim], old: File, diff: Diff) -> Iterator[Drift | Doubted]:
    """A line with no before is judged as in a full scan, unless the page was already wrong about that name."""
    check = page.check
    if not any(isinstance(check.judge(claim, page.doc, diff.after), Missing | Differs) for claim in written):
        return
    is_written = set(written)
    cases = [case for case in page.cases if case.claim in is_written]
    endings = {_last_part(case.claim) for case in cases}
    already_wrong = set()
    for claim in check.claims(old, diff.before):
        verdict = check.judge(claim, old, diff.before) if _last_part(claim) in endings else None
        if isinstance(verdict, Missing | Differs):
            already_wrong.add(verdict.name or claim.name)
    for case in cases:
        outcome = weigh(case)
        if isinstance(outcome, Doubted):
            yield outcome
        elif case.name not in already_wrong:
            yield outcome._replace(evidence="edit")


def _last_part(claim: Claim) -> str:
    """Two spellings of one link, such as ./a.md and ../docs/a.md#top, end alike."""
    return posixpath.basename(claim.name.partition("#")[0])
