"""Names that the surface shows as gone and as still in the docs, although no check has spoken of that doc line."""

from collections.abc import Sequence

from ..model.findings import Location, Result, SurfaceChange
from ..model.scan_options import ScanOptions

_GONE = ("removed", "renamed", "no longer an alias")
_MOST_NOTES = 5


def unjudged_notes(changes: Sequence[SurfaceChange], result: Result, options: ScanOptions) -> list[str]:
    """Notes on the doc lines that name a changed name and have no finding.

    Without these, "in the docs at README.md:1" would be followed by a bare all-clear.
    """
    findings = [*result.findings, *(finding for finding, _ in result.suppressed)]
    names = {(one.doc.path, one.name) for one in findings} | {(one.doc.path, one.name) for one in result.withheld}
    lines = {Location(one.doc.path, line) for one in findings for line in (one.doc.line, *one.also_at_lines)}
    notes = [
        f"{place} names {change.name}, which is gone. No check could tell whether that line is stale, so read it"
        for change in changes
        if change.change.startswith(_GONE) and not options.ignores_name(change.name)
        for place in change.mentioned_at
        if options.is_under(place.path) and not options.ignores(place.path)
        if place not in lines and (place.path, change.name) not in names
    ]
    if len(notes) > _MOST_NOTES:
        return [*notes[:_MOST_NOTES], f"the same holds for {len(notes) - _MOST_NOTES} more of the surface's places"]
    return notes
