"""Tells the baseline entries that are still needed from those that can go."""

from ..checks import select
from ..model.findings import Finding, Result
from ..model.scan_options import ScanOptions
from ..repo.history import is_partial
from ..repo.queries import is_shallow
from ..repo.trees import WorkTree
from ..report.summary import RunInfo
from ..scan.findings import finding_id
from ..settings import Settings


def review(settings: Settings, result: Result, work: WorkTree, run: RunInfo) -> RunInfo:
    """An entry that this run could not have found is kept as it stands, so that refreshing a baseline loses nothing."""
    found = {finding.id: finding for finding, _ in result.suppressed}
    missing = [entry.finding for entry in settings.accepted if entry.finding.id not in found]
    gone: set[str] = set()
    if missing and not run.since and not result.is_incomplete:
        gone = _findable(missing, settings.options, result, work)
    return run._replace(
        accepted=[(found.get(old.id, old), reason) for old, reason in settings.accepted if old.id not in gone],
        unmatched=[entry for entry in settings.accepted if entry.finding.id in gone],
    )


def _findable(entries: list[Finding], options: ScanOptions, result: Result, work: WorkTree) -> set[str]:
    selected = select(options.checks).full
    skipped = {path for path, _ in result.skipped}
    in_doubt = {finding_id(one.check, one.name, one.doc.path) for one in result.withheld if not one.is_foreign}
    has_history = work.git is not None and not is_shallow(work.git) and not is_partial(work.git)
    return {
        entry.id
        for entry in entries
        if (entry.check in selected if entry.check else not options.checks)
        and entry.id not in in_doubt
        and options.is_under(entry.doc.path)
        and options.min_confidence in ("medium", entry.confidence)
        and (has_history or entry.evidence == "tree")
        and not any(side and side.path in skipped for side in (entry.doc, entry.code))
    }
