"""A scan of one change: the doc lines that held before it and are false after it, and those that it wrote."""

import posixpath
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..checks import select
from ..checks.base import Check, PageVerdicts, Stake
from ..model.claims import Claim
from ..model.findings import Result, Suspect
from ..model.verdicts import Differs, Holds, Missing
from ..project.diff import Diff, Pair
from ..project.files import File
from ..project.members import is_understood
from .candidates import ChangedNames
from .collector import FindingCollector
from .prove import Doubted, Drift, prove, weigh


class Latest(NamedTuple):
    """The end of a change whose beginning was already scanned, as in a session that has made one more edit.

    With it, a scan judges only the claims that the files edited last bear on, and those that were in doubt before.
    What such a scan finds is real. It can miss what an earlier edit of another file began, so it backs no all-clear.
    """

    last_step: Diff  # from the earlier scan to now
    its_files: Diff  # from the beginning to now, in only the files that the last step touched
    suspects: frozenset[Suspect]  # of the earlier scan


def scan_change(diff: Diff, latest: Latest | None = None) -> Result:
    selection = select(diff.after.store.options.checks)
    checks = selection.checks(of_a_change=True)
    collector = FindingCollector(diff.after, checks)
    for info in checks:
        if diff.pairs:
            for outcome in review(info.check, diff, collector, info.id in selection.full, latest):
                collector.add(outcome)
    changed = [new for _, new in diff.code if new.facts.unparsable]
    # The docs and source that were searched count too: a name may stand in the part that could not be read.
    failed = diff.after.failed_files()
    collector.could_not_read(file for file in failed if file in changed or file.should_be_text or file.met_a_bug)
    source = [pair for pair in diff.code if pair.old.language or pair.new.language]
    for old, new in (*source, *diff.edited_docs.values()):
        if not new.failure:
            collector.could_not_read_earlier(old)
    edited = (new for _, new in diff.code if new.data and not new.failure)
    not_understood = tuple(file.path for file in edited if not is_understood(file))
    return collector.result()._replace(files_changed=len(diff.pairs), not_understood=not_understood)


def review(
    check: Check, diff: Diff, collector: FindingCollector, judges_new_lines: bool, latest: Latest | None = None
) -> Iterator[Drift | Doubted]:
    """One check, held against one change."""
    last_step = latest.last_step if latest else diff
    words = _words_of_latest(check, latest) if latest else check.at_stake(diff)
    suspects = [one for one in latest.suspects if one.check == check.id] if latest else []
    everywhere = ChangedNames(words, {one.name for one in suspects})
    paths = {doc.path for doc in everywhere.docs(diff.after)} | last_step.edited_docs.keys()
    paths.update(one.doc for one in suspects if diff.after.is_file(one.doc))
    if everywhere or any(new.role == "left out" for _, new in diff.pairs):
        collector.count_pages_left_out()
    for path in sorted(paths):
        diff.after.store.work.deadline.check()
        doc = diff.after.file(path)
        old = diff.edited_docs[path].old if path in diff.edited_docs else doc
        names = everywhere.with_names(_put_back(check, Pair(old, doc), last_step, diff))
        if not (names or judges_new_lines or old.path != doc.path):
            continue
        claims = list(_with_earlier_selves(check, Pair(old, doc), names, diff))
        is_ruled_out_by_its_bytes = not doc.was_parsed and path not in diff.edited_docs
        if is_ruled_out_by_its_bytes or not collector.is_checked(doc):
            continue
        page = PageVerdicts(check, doc, diff.after)
        written = []
        for claim, earlier in claims:
            if earlier is None:
                written.append(claim)
            elif isinstance(check.judge(claim, doc, diff.after), Holds):
                collector.count_verified(doc, claim)
            elif names.are_in(claim.name) or old.path != doc.path:
                yield from filter(None, [prove(page, claim, (earlier, old), diff, "edit")])
        if judges_new_lines:
            yield from _judge_written(page, written, old, diff, collector)


def _words_of_latest(check: Check, latest: Latest) -> set[str] | None:
    """One step does not show all: a function is cut out, and the next edit writes it anew with one parameter less."""
    of_step = check.at_stake(latest.last_step)
    if of_step is None:
        return None
    of_files = check.at_stake(latest.its_files)
    return None if of_files is None else of_step | of_files


def _put_back(check: Check, page: Pair, last_step: Diff, diff: Diff) -> set[str]:
    """The names that the latest edit may have returned to a page, as when it undoes the fix of a stale line."""
    old, doc = page
    between = last_step.edited_docs[doc.path].old if doc.path in last_step.edited_docs else doc
    if between.data in (old.data, doc.data):
        return set()
    return _rewritten(check.kind.claimed_in(between), check.kind.claimed_in(doc))


def _rewritten(had: list[Claim], has: list[Claim]) -> set[str]:
    """The names of the claims that are new, whatever lines they stand on."""
    known = {claim._replace(line=0) for claim in had}
    return {claim.name for claim in has if claim._replace(line=0) not in known}


def _stake_on(page: Pair, check: Check, names: ChangedNames, diff: Diff) -> Stake:
    """The names that the change touched, in the code or on this page. On a page that moved, that is all of them."""
    old, doc = page
    if old.path != doc.path:
        return Stake(diff)
    if old is not doc:
        names = names.with_names(_rewritten(check.kind.claimed_in(old), check.kind.claimed_in(doc)))
    return Stake(diff, names.are_in)


def _with_earlier_selves(
    check: Check, page: Pair, names: ChangedNames, diff: Diff
) -> Iterator[tuple[Claim, Claim | None]]:
    """Each claim at stake on a page, with the same claim before the change. None if the change wrote it."""
    old, doc = page
    stake = _stake_on(page, check, names, diff)
    claims = [claim for claim in check.claims(doc, diff.after, stake) if stake.includes(claim.name)]
    if old is doc or not claims:
        yield from zip(claims, claims, strict=True)
        return
    earlier: dict[Hashable, dict[str, Claim]] = defaultdict(dict)
    for claim in check.claims(old, diff.before, stake):
        earlier[_identity(claim)].setdefault(old.row(claim.line), claim)
    for claim in claims:
        alike = earlier[_identity(claim)]
        # Of several like claims, the one on a line with the same text is this one's earlier self.
        yield claim, alike.get(doc.row(claim.line)) or next(iter(alike.values()), None)


def _identity(claim: Claim) -> Hashable:
    """What a claim says, apart from where it stands. The value of a loose mention is only the text around it."""
    return claim.name, claim.usage, claim.command, claim.scope[-1:], "" if claim.is_loose else claim.value


def _judge_written(
    page: PageVerdicts, written: list[Claim], old: File, diff: Diff, collector: FindingCollector
) -> Iterator[Drift | Doubted]:
    """A line with no before is judged as in a full scan, unless the page was already wrong about that name."""
    check = page.check
    verdicts = {claim: check.judge(claim, page.doc, diff.after) for claim in written}
    for claim, now in verdicts.items():
        if isinstance(now, Holds):
            collector.count_verified(page.doc, claim)
    if not any(isinstance(now, Missing | Differs) for now in verdicts.values()):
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
