"""A scan of one change: the doc lines that held before it and are false after it, and those that it wrote."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..checks import select
from ..checks.base import Check, PageVerdicts, Stake
from ..model.claims import Claim
from ..model.findings import Result, Suspect
from ..model.verdicts import Holds
from ..project.diff import Diff, Pair
from ..project.kind import Kind
from ..project.members import is_understood
from .candidates import ChangedNames
from .collector import FindingCollector
from .prove import Doubted, Drift, prove
from .written import identity, judge_written


class Latest(NamedTuple):
    """The end of a change whose beginning was already scanned, as in a session that has made one more edit.

    With it, a scan judges only the claims that the files edited last bear on, and those that were in doubt before.
    What such a scan finds is real. It can miss what an earlier edit of another file began, so it backs no all-clear.
    """

    last_step: Diff  # from the earlier scan to now
    its_files: Diff  # from the beginning to now, in only the files that the last step touched
    suspects: frozenset[Suspect]  # of the earlier scan
    lacked: frozenset[str]  # the new names that are open because a list lacks them


def scan_change(diff: Diff, latest: Latest | None = None) -> Result:
    checks = select(diff.after.store.options.checks).checks(of_a_change=True)
    collector = FindingCollector(diff.after, checks)
    for info in checks:
        if diff.pairs:
            for outcome in review(info.check, diff, collector, judges_new_lines=True, latest=latest):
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
    """The claims of one check that one change broke or put in doubt."""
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
        if judges_new_lines and old is not doc:
            yield from judge_written(page, written, old, diff, collector)


def _words_of_latest(check: Check, latest: Latest) -> set[str] | None:
    """The words at stake in the last step, and in all changes to its files. None if any claim is.

    One step does not show all: a function is cut out, and the next edit writes it anew with one parameter less.
    """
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
    return _rewritten(check.kind, Pair(between, doc))


def _rewritten(kind: Kind, page: Pair) -> set[str]:
    """The names of the claims that are new, whatever lines they stand on."""
    has = kind.claimed_in(page.new)
    known = {claim._replace(line=0) for claim in kind.claimed_in(page.old)} if has else set()
    return {claim.name for claim in has if claim._replace(line=0) not in known}


def _stake_on(page: Pair, check: Check, names: ChangedNames, diff: Diff) -> Stake:
    """The names that the change touched, in the code or on this page. On a page that moved, that is all of them."""
    old, doc = page
    if old.path != doc.path:
        return Stake(diff)
    if old is not doc:
        names = names.with_names(_rewritten(check.kind, page))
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
        earlier[identity(claim)].setdefault(old.row(claim.line), claim)
    for claim in claims:
        alike = earlier[identity(claim)]
        # Of several like claims, the one on a line with the same text is this one's earlier self.
        yield claim, alike.get(doc.row(claim.line)) or next(iter(alike.values()), None)
