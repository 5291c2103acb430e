"""Tells the baseline entries that are still needed from those that can go."""

from ..checks import select
from ..model.findings import Finding, Result, finding_id
from ..model.scan_options import ScanOptions
from ..repo.history import is_partial
from ..repo.queries import is_shallow
from ..repo.trees import WorkTree
from ..report.summary import RunInfo
from ..settings import Settings


def review(settings: Settings, result: Result, work: WorkTree, run: RunInfo) -> RunInfo:
    """The baseline, held against this run.

    An entry that this run could not have found is kept as it stands, so that refreshing a baseline loses nothing.
    """
    found = {finding.id: finding for finding, _ in result.suppressed}
    still_needed = found.keys() | _ids_that_hide_leads(result)
    missing = [entry.finding for entry in settings.accepted if entry.finding.id not in still_needed]
    gone: set[str] = set()
    if missing and not run.since and not result.is_incomplete:
        gone = _findable(missing, settings.options, result, work)
    return run._replace(
        accepted=[(found.get(old.id, old), reason) for old, reason in settings.accepted if old.id not in gone],
        unmatched=[entry for entry in settings.accepted if entry.finding.id in gone],
    )


def _ids_that_hide_leads(result: Result) -> set[str]:
    """The ids that hide a lead: its own, and the one that it had as a finding."""
    own = {lead.id for lead in result.hidden_leads}
    return own | {finding_id(lead.check, lead.name, lead.doc.path) for lead in result.hidden_leads}


def _findable(entries: list[Finding], options: ScanOptions, result: Result, work: WorkTree) -> set[str]:
    """The ids of the entries that this run would have met, if their lines were still wrong."""
    skipped = {path for path, _ in result.skipped}
    in_doubt = {finding_id(one.check, one.name, one.doc.path) for one in result.withheld if not one.is_foreign}
    has_history = work.git is not None and not is_shallow(work.git) and not is_partial(work.git)
    selection = select(options.checks)
    selected = set(selection.full)
    has_the_default_checks = selection._replace(stray_files=False) == select(())  # stray-file is no part of a full scan
    if has_the_default_checks and options.report_leads and has_history:
        selected.add("lead")
        if not skipped:
            selected.add("")  # an entry with only an id, which may stand for anything in any file
    return {
        entry.id
        for entry in entries
        if entry.check in selected
        and entry.id not in in_doubt
        and options.is_under(entry.doc.path)
        and options.min_confidence in ("medium", entry.confidence)
        and (has_history or entry.evidence == "tree")
        and not any(side and side.path in skipped for side in (entry.doc, entry.code))
    }
