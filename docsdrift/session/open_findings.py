"""What is open in one project because of a session's edits."""

from typing import NamedTuple

from ..changes.added import undocumented_additions
from ..leads import OUT_OF_TIME, with_leads
from ..model.findings import Finding, Lead, Result, Suspect
from ..model.scan_options import ScanOptions
from ..project.diff import Diff
from ..project.files import NOT_PARSED
from ..project.store import FileStore
from ..repo.files import legible_text
from ..repo.trees import WorkTree
from ..scan.change import Latest, scan_change

_MAX_NAMED = 3


class OpenFindings(NamedTuple):
    drift: tuple[Finding, ...] = ()
    added: tuple[Finding, ...] = ()  # new flags and variables that no doc mentions
    silenced: frozenset[str] = frozenset()  # ids that are still true, and no longer reported
    options: ScanOptions = ScanOptions()
    moved: frozenset[str] = frozenset()  # ids that are still open under another, because their doc moved
    not_checked: str = ""  # the files that the scan needed and could not read
    leads: tuple[Lead, ...] = ()  # these are never open
    has_unread_files: bool = False  # also one that the session has left half-written
    lacks_leads: bool = False  # the time ran out in the search for them
    suspects: frozenset[Suspect] = frozenset()
    is_of_latest_edits: bool = False  # the scan did not judge the whole session

    @property
    def open(self) -> tuple[Finding, ...]:
        return self.drift + self.added


def rescan(diff: Diff, with_added: bool, earlier: OpenFindings, latest: Latest | None = None) -> OpenFindings:
    """`diff` is from the project as it would be without the session to the project as it is."""
    store = diff.after.store
    if not diff.before.tree.changes:
        return OpenFindings(options=store.options)
    result = scan_change(diff, latest)
    drift = result.findings
    added = undocumented_additions(diff) if with_added else ()
    silenced = {finding.id for finding, _ in result.suppressed}
    reported = {finding.id for finding in drift + added}
    gone = [finding for finding in earlier.open if finding.id not in reported | silenced]
    if gone and latest:  # "resolved" is an all-clear, and only a scan of the whole session can back one
        return rescan(diff, with_added, earlier)
    if gone and store.options != earlier.options:  # switching a check off fixes nothing
        as_before = Diff(diff.before.tree, diff.after.tree, FileStore(store.work, earlier.options, store.cache))
        silenced |= {finding.id for finding in rescan(as_before, with_added, earlier).open} - reported
        gone = [finding for finding in gone if finding.id not in silenced]

    unknown = [path for path, _ in result.skipped if path in diff.before.tree.changes or result.is_incomplete]
    in_doubt = [finding for finding in gone if _is_in_doubt(finding, unknown, store.work)]
    added += tuple(finding for finding in in_doubt if finding in earlier.added)
    drift_ids = {finding.id for finding in drift}  # where the opt-in check is on, it says the same as `added`
    not_checked = _unread(result, diff)
    result = with_leads(diff, result, latest.its_files if latest else diff)  # last, since it may use up the time
    return OpenFindings(
        drift=drift + tuple(finding for finding in in_doubt if finding in earlier.drift),
        added=tuple(finding for finding in added if finding.id not in drift_ids),
        silenced=frozenset(silenced),
        options=store.options,
        moved=_moved(gone, drift + added, earlier),
        not_checked=not_checked,
        leads=result.leads,
        has_unread_files=bool(unknown),
        lacks_leads=OUT_OF_TIME in result.notes,
        suspects=result.suspects,
        is_of_latest_edits=latest is not None,
    )


def _moved(gone: list[Finding], now: tuple[Finding, ...], earlier: OpenFindings) -> frozenset[str]:
    """The ids whose very line has turned up in another doc."""
    known = {finding.id for finding in earlier.open}
    fresh = {(one.check, one.name, one.doc_quote) for one in now if one.id not in known}
    return frozenset(old.id for old in gone if (old.check, old.name, old.doc_quote) in fresh)


def _unread(result: Result, diff: Diff) -> str:
    """A file that the session has left half-written is no news: its next edit will be checked with this one."""
    half_written = {new.path for old, new in diff.code if not new.read_error and not old.facts.unparsable}
    named = [f"{path}: {why}" for path, why in result.skipped if path not in half_written or why != NOT_PARSED]
    more = f", and {len(named) - _MAX_NAMED} more" if len(named) > _MAX_NAMED else ""
    return "; ".join(named[:_MAX_NAMED]) + more


def _is_in_doubt(finding: Finding, unknown: list[str], work: WorkTree) -> bool:
    """Whether a finding may have gone only because a file cannot be parsed or read."""
    if finding.doc.path in unknown:
        return True
    code = finding.code.path if finding.code else ""
    if not any(path == code or _holds(work, path, finding.name) for path in unknown):
        return False
    return _holds(work, finding.doc.path, finding.doc_quote.strip(".\u2026"))  # or else the doc was fixed


def _holds(work: WorkTree, path: str, text: str) -> bool:
    content = work.read(path)
    return isinstance(content, bytes) and "".join(text.split()) in "".join(legible_text(content).split())
