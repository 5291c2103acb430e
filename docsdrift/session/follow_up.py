"""What became of an open finding that a scan did not report again. Not being reported proves nothing."""

from typing import NamedTuple

from ..checks import CHECKS, select
from ..checks.base import Case, Fix, PageVerdicts
from ..checks.sibling_lists import SiblingLists, is_named_on_a_page
from ..lists.lacking import still_lacking
from ..model.families import Sibling
from ..model.findings import Finding, Location, Result, finding_id
from ..model.verdicts import Differs, Missing
from ..project.diff import Diff
from ..project.files import File
from ..project.project import Project
from ..scan.collector import silenced_by
from ..scan.findings import make_findings, quote_around
from ..scan.prove import Drift
from .ledger import Ending, Entry
from .statements import not_true, pasted

_READ_IT = "Read this line against the code, and correct it if it is still wrong."
_UNREADABLE = "A file that it depends on cannot be read or parsed."


class StillOpen(NamedTuple):
    finding: Finding
    entry: Entry


def follow_up(entry: Entry, diff: Diff, result: Result) -> Ending | StillOpen:
    """How a finding ended, or the finding as it stands now. `result` is the scan of `diff`."""
    outcome = _in_its_doc(entry, diff, result)
    if outcome != "resolved":
        return outcome
    for path, page in diff.edited_docs.items():  # a line that is gone from its doc may have been moved to another
        if path != entry.doc and (statements := pasted(entry, page, diff)):
            there = entry._replace(id=finding_id(entry.check, entry.name, path), doc=path, statements=statements)
            return _in_its_doc(there, diff, result)
    return outcome


def _in_its_doc(entry: Entry, diff: Diff, result: Result) -> Ending | StillOpen:
    """How a finding ended or now stands, going by its own doc alone."""
    project, check = diff.after, CHECKS[entry.check].check
    doc = project.file(entry.doc)
    if not doc.exists and entry.doc in diff.moved:
        doc = project.file(diff.moved[entry.doc])
        entry = entry._replace(id=finding_id(entry.check, entry.name, doc.path), doc=doc.path)
    if isinstance(check, SiblingLists):
        return _of_an_undocumented_name(entry, doc, project)
    if not doc.exists:
        return "resolved"
    if doc.failure:
        return StillOpen(_unverified(entry, doc, [entry.line], _UNREADABLE), entry)

    judged = [one for statement in entry.statements for one in not_true(statement, doc, diff)]
    if not judged:
        return "resolved"
    judged = [(claim, verdict) for claim, verdict in judged if not _is_silenced(entry, doc, claim.line, project)]
    if not judged:
        return "suppressed"
    lines = sorted({claim.line for claim, _ in judged})
    values = tuple(claim.value for claim, _ in judged if claim.value)
    if any(new.failure and (new.path == entry.code or new.contains(entry.name)) for _, new in diff.code):
        return StillOpen(_unverified(entry, doc, lines, _UNREADABLE, values), entry)  # as in the middle of an edit

    page = PageVerdicts(check, doc, project)
    false = [Case(page, claim, verdict) for claim, verdict in judged if isinstance(verdict, Missing | Differs)]
    doubts = _doubts_of_the_scan(entry, lines, result)
    if doubts or not false:
        why = next(iter(doubts), "") or getattr(judged[0][1], "why", "")
        return StillOpen(_unverified(entry, doc, lines, why, values), entry._replace(is_in_doubt=True))
    (finding,) = make_findings([[Drift(case, Fix(name=entry.name), "edit") for case in false]])
    return StillOpen(finding, entry._replace(line=finding.doc.line, is_in_doubt=False))


def _doubts_of_the_scan(entry: Entry, lines: list[int], result: Result) -> list[str]:
    """Why the scan withheld these lines. It can have weighed them only if they were true before the diff."""
    names = {statement.name for statement in entry.statements} if entry.is_in_the_diff else set()
    return [
        one.why
        for one in result.withheld
        if (one.check, one.doc.path) == (entry.check, entry.doc) and one.doc.line in lines and one.name in names
    ]


def is_worth_a_reminder(check: str, name: str, project: Project) -> bool:
    """Whether a new name that a list lacks is held open: a flag, variable, key or tool that no doc mentions."""
    return check != "member-undocumented" and not is_named_on_a_page(project, Sibling(name, 0))


def _of_an_undocumented_name(entry: Entry, doc: File, project: Project) -> Ending | StillOpen:
    """What became of an added name. It is resolved once a doc has the name, or the list or the name is gone."""
    code = Location(entry.code)
    is_unknown = doc.failure or (project.is_file(code.path) and project.file(code.path).facts.unparsable)
    if not is_unknown:
        declared = still_lacking(entry.name, entry.code, doc, project)
        if not (declared and is_worth_a_reminder(entry.check, entry.name, project)):
            return "resolved"
        code = declared
    if _is_silenced(entry, doc, entry.line, project) or project.store.options.min_confidence == "high":
        return "suppressed"
    finding = _unverified(entry, doc, [entry.line], "")._replace(
        problem=f"{entry.name} is missing from this list of its siblings.",
        code=code,
        suggestion=f"Add {entry.name} to this list.",
    )
    return StillOpen(finding, entry)


def _is_silenced(entry: Entry, doc: File, line: int, project: Project) -> bool:
    selection = select(project.store.options.checks)
    is_on = (
        entry.check not in selection.switched_off
        if entry.is_added
        else entry.check in selection.full | selection.on_edit
    )
    return not is_on or bool(project.left_out_because(doc) or silenced_by(project, entry.check, entry.name, doc, line))


def _unverified(entry: Entry, doc: File, lines: list[int], why: str, values: tuple[str, ...] = ()) -> Finding:
    """A finding for lines that can be shown neither stale nor true. `values` are what they state: perhaps a secret."""
    return Finding(
        id=entry.id,
        check=entry.check,
        name=entry.name,
        confidence="medium",
        evidence="edit",
        doc=Location(doc.path, lines[0]),
        doc_quote=quote_around(doc.row(lines[0]), entry.name),
        also_at_lines=tuple(lines[1:]),
        problem=f"What this line says of {entry.name} was stale, and can no longer be checked. {why}".strip(),
        code=Location(entry.code) if entry.code else None,
        code_quote="",
        suggestion=_READ_IT,
        values=values,
    )
