"""What is open in one project because of a session's edits."""

from typing import NamedTuple

from ..leads import OUT_OF_TIME, with_leads
from ..lists import lacking
from ..model.findings import Finding, Hint, Lead, Result, Suspect
from ..model.scan_options import ScanOptions
from ..project.diff import Diff
from ..project.files import NOT_PARSED
from ..repo.trees import Overlay
from ..scan.change import Latest, scan_change
from ..scan.generated import with_generated_pages_folded
from . import statements
from .follow_up import StillOpen, follow_up, is_worth_a_reminder
from .ledger import Ending, Entry, Ledger, Observed, Statement, digest_of_line
from .watch import Watch, watch

_MAX_NAMED = 3


class OpenFindings(NamedTuple):
    drift: tuple[Finding, ...] = ()
    added: tuple[Finding, ...] = ()  # new names that a list lacks
    lacking: tuple[Finding, ...] = ()  # the other new names that a list lacks. These are never open
    observed: Observed = Observed()  # for `reconcile`
    silenced: frozenset[str] = frozenset()  # ids that are still true, and no longer reported
    options: ScanOptions = ScanOptions()
    not_checked: str = ""  # the files that the scan needed and could not read
    notes: tuple[str, ...] = ()  # the caps that the scan met, and the like. Each is to be said once
    leads: tuple[Lead, ...] = ()  # these are never open
    has_unread_files: bool = False  # also one that the session has left half-written
    lacks_leads: bool = False  # the time ran out in the search for them
    suspects: frozenset[Suspect] = frozenset()
    is_of_latest_edits: bool = False  # the scan did not judge the whole session

    @property
    def open(self) -> tuple[Finding, ...]:
        return self.drift + self.added

    @property
    def hints(self) -> tuple[Hint, ...]:
        """All that is said only once. What is open under `added` counts as said, should it later be only `lacking`."""
        return self.added + self.lacking + self.leads


def rescan(
    diff: Diff,
    with_added: bool,
    ledger: Ledger,
    latest: Latest | None = None,
    watches: bool = False,
    last_call: Diff | None = None,
) -> OpenFindings:
    """All that is open now, and how the rest of the ledger's findings ended.

    `diff` is from the project as it would be without the session to the project as it is. It does not show a line
    that was true only in between. A host that has the files as they were before the `last_call` passes that diff too.
    Any other host `watches` such lines in its ledger.
    """
    options = diff.after.store.options
    if not (diff.before.tree.changes or ledger.open or ledger.watched or last_call):
        return OpenFindings(options=options)
    result = scan_change(diff, latest)
    now = {finding.id: _opened(finding, statements.behind(finding, diff)) for finding in result.findings}
    silenced = {finding.id for finding, _ in result.suppressed}

    with_their_code = _also_comparing({statement.code for statement in ledger.watched}, diff)
    watched = watch(ledger.watched, with_their_code) if watches else Watch()
    for finding, behind in watched.broken:
        now.setdefault(finding.id, _opened(finding, behind, is_in_the_diff=False))
    if last_call:
        of_last_call = scan_change(last_call)
        for finding in of_last_call.findings:
            if finding.id not in now:
                now[finding.id] = _opened(finding, statements.behind(finding, last_call), is_in_the_diff=False)
        result = result._replace(in_doubt=result.in_doubt + of_last_call.in_doubt)
    additions = lacking.added(diff, latest) if with_added else ()
    for finding in _to_hold_open(additions, ledger, diff):
        now.setdefault(finding.id, _opened(finding, (), is_added=True))  # the opt-in check says the same

    ended: dict[str, Ending] = {}
    unreported = [entry for entry in ledger.open if entry.id not in now]
    again = _also_comparing({entry.code for entry in unreported if entry.code}, diff)
    for entry in unreported:
        outcome = follow_up(entry, again, result) if with_added or not entry.is_added else "suppressed"
        if isinstance(outcome, StillOpen):
            now.setdefault(outcome.entry.id, outcome)
        if entry.id not in now:
            ended[entry.id] = "moved" if isinstance(outcome, StillOpen) else outcome
    if latest and ended:  # what ends may be the last that was open, and an all-clear needs a scan of everything
        return rescan(diff, with_added, ledger, None, watches, last_call)

    not_checked = _unread(result, diff)
    has_unread_files = any(path in diff.before.tree.changes or result.is_incomplete for path, _ in result.skipped)
    result = with_leads(diff, result, latest.its_files if latest else diff)  # last, since it may use up the time
    told = {(finding.doc.path, finding.name) for finding, _ in now.values()}
    open_additions = [finding for finding, entry in now.values() if entry.is_added]
    everything = Result(
        findings=tuple(finding for finding, entry in now.values() if not entry.is_added),
        added=(*open_additions, *(finding for finding in additions if finding.id not in now)),
        leads=tuple(lead for lead in result.leads + watched.leads if (lead.doc.path, lead.name) not in told),
    )
    shown = with_generated_pages_folded(everything, diff.after, keep=ledger.ids.intersection(now))
    added = tuple(finding for finding in shown.added if finding.id in now)
    return OpenFindings(
        drift=shown.findings,
        added=added,
        lacking=tuple(finding for finding in shown.added if finding.id not in now),
        observed=Observed(tuple(now[finding.id].entry for finding in shown.findings + added), ended, watched.watched),
        silenced=frozenset(silenced.union(one for one, ending in ended.items() if ending == "suppressed")),
        options=options,
        not_checked=not_checked,
        notes=_notes(result, diff, watched),
        leads=shown.leads,
        has_unread_files=has_unread_files,
        lacks_leads=OUT_OF_TIME in result.notes,
        suspects=result.suspects,
        is_of_latest_edits=latest is not None,
    )


def _to_hold_open(additions: tuple[Finding, ...], ledger: Ledger, diff: Diff) -> list[Finding]:
    """One entry for each name that is worth a reminder: the one that is open already, or else its best."""
    ids = ledger.ids
    by_name: dict[str, Finding] = {}
    for finding in sorted(additions, key=lambda finding: finding.id not in ids):
        if finding.name not in by_name and is_worth_a_reminder(finding.check, finding.name, diff.after):
            by_name[finding.name] = finding
    return list(by_name.values())


def _also_comparing(paths: set[str], diff: Diff) -> Diff:
    """The same diff, with these files among those compared. Some definitions are looked for only in such files."""
    before = diff.before.tree
    further = {path: before.read(path) for path in paths.difference(diff.after.compared_at) if diff.after.is_file(path)}
    return Diff(Overlay(before, further), diff.after.tree, diff.after.store) if further else diff


def _opened(
    finding: Finding, behind: tuple[Statement, ...], is_added: bool = False, is_in_the_diff: bool = True
) -> StillOpen:
    entry = Entry(
        id=finding.id,
        check=finding.check,
        name=finding.name,
        doc=finding.doc.path,
        line=finding.doc.line,
        code=finding.code.path if finding.code else "",
        quote=digest_of_line(finding.doc_quote),
        is_added=is_added,
        is_in_the_diff=is_in_the_diff,
        statements=behind,
    )
    return StillOpen(finding, entry)


def _notes(result: Result, diff: Diff, watched: Watch) -> tuple[str, ...]:
    """The notes of a scan, less those that `not_checked` stands for."""
    of_unread_files = {note for path, _ in result.skipped for note in diff.after.file(path).notes}
    notes = dict.fromkeys((*result.notes, *diff.after.store.limits_met, watched.note))
    return tuple(note for note in notes if note and note != OUT_OF_TIME and note not in of_unread_files)


def _unread(result: Result, diff: Diff) -> str:
    """The files that could not be read, each with why.

    A file that the session has left half-written is no news: its next edit will be checked with this one.
    """
    half_written = {new.path for old, new in diff.code if not new.read_error and not old.facts.unparsable}
    unread = [(path, why) for path, why in result.skipped if path not in half_written or why != NOT_PARSED]
    named = [next(iter(diff.after.file(path).notes), f"{path}: {why}") for path, why in unread]
    more = f", and {len(named) - _MAX_NAMED} more" if len(named) > _MAX_NAMED else ""
    return "; ".join(named[:_MAX_NAMED]) + more
