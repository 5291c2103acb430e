"""What is open in one project because of a session's edits."""

from typing import NamedTuple

from ..model.findings import Finding
from ..model.options import Options
from ..project.cache import Cache
from ..repo.files import legible_text
from ..repo.trees import Tree, WorkTree
from ..scan.added import scan_added
from ..scan.change import scan_change


class Standing(NamedTuple):
    drift: tuple[Finding, ...] = ()
    added: tuple[Finding, ...] = ()  # new flags and variables that no doc mentions
    silenced: frozenset[str] = frozenset()  # ids that are still true, and no longer reported
    options: Options = Options()
    moved: frozenset[str] = frozenset()  # ids that are still open under another, because their doc moved

    @property
    def open(self) -> tuple[Finding, ...]:
        return self.drift + self.added


def assess(
    before: Tree, work: WorkTree, options: Options, with_added: bool, earlier: Standing, cache: Cache
) -> Standing:
    if not before.changes:
        return Standing(options=options)
    result = scan_change(before, work, options, cache)
    drift = result.findings
    added = scan_added(before, work, options, cache) if with_added else ()
    silenced = {finding.id for finding, _ in result.suppressed}
    accounted = silenced.union(finding.id for finding in drift + added)
    if options != earlier.options and any(finding.id not in accounted for finding in earlier.open):
        # Switching a check off fixes nothing.
        unchanged = assess(before, work, earlier.options, with_added, earlier, cache)
        silenced.update(finding.id for finding in unchanged.open if finding.id not in accounted)
        accounted |= silenced
    unknown = [path for path, _ in result.skipped if path in before.changes]

    def held(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
        return tuple(old for old in findings if old.id not in accounted and _is_in_doubt(old, unknown, work))

    reported = {finding.id for finding in drift}  # where the opt-in check is on, it says the same as `added`
    added = tuple(finding for finding in added + held(earlier.added) if finding.id not in reported)
    known = {finding.id for finding in earlier.open}
    fresh = {(one.check, one.name, one.doc_quote) for one in drift + added if one.id not in known}
    moved = frozenset(
        old.id for old in earlier.open if (old.check, old.name, old.doc_quote) in fresh and old.id not in accounted
    )
    return Standing(drift + held(earlier.drift), added, frozenset(silenced), options, moved)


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
