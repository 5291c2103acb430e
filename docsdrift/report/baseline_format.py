"""The file that `--write-baseline` writes: the part of the JSON report that a baseline needs.

It has no line numbers and no quotes, so it changes only when an entry comes or goes.
"""

from collections.abc import Sequence

from ..model.errors import DriftError
from ..model.findings import Finding, Lead, Result
from ..repo.files import MAX_FILE_BYTES, TOO_LARGE
from .clean import clean_finding, clean_lead
from .json_format import SCHEMA, dump
from .summary import RunInfo

Entry = tuple[Finding, str]  # with its reason. A lead is a finding of the check "lead"


def entries_of(result: Result, run: RunInfo) -> list[Entry]:
    """The entries that are still needed, and one for each finding and lead that is not accepted yet."""
    findings = [one for finding in result.findings for one in (finding, *finding.stands_for)]
    leads = map(_as_finding, (*result.leads, *result.folded_leads))
    entries = {finding.id: (finding, "") for finding in (*findings, *leads)}
    entries |= {finding.id: (finding, reason) for finding, reason in run.accepted or ()}
    return list(entries.values())


def render_baseline(entries: Sequence[Entry]) -> bytes:
    """The file's content. Raises DriftError if a scan would refuse it for its size."""
    listed = [_entry_json(*entry) for entry in entries]
    listed.sort(key=lambda entry: [entry.get(key, "") for key in ("doc", "check", "name", "id")])
    data = dump({"schema": SCHEMA, "findings": listed}).encode()
    if len(data) > MAX_FILE_BYTES:
        raise DriftError(
            f"a baseline of {len(entries):,} entries would be {TOO_LARGE}, so it was not written; "
            "add --no-leads, or list some docs under ignore_paths"
        )
    return data


def _entry_json(raw: Finding, reason: str) -> dict[str, str]:
    """A finding as an entry of the baseline.

    Only the id hides anything. The other keys tell a later scan whether it could have met the entry.
    """
    finding = clean_finding(raw)
    fields = {
        "id": finding.id,
        "check": finding.check,
        "name": finding.name,
        "doc": finding.doc.path,
        "code": finding.code.path if finding.code else "",
        "confidence": finding.confidence,
        "evidence": finding.evidence,
        "reason": reason,  # it came from this very file, and goes back as it was written
    }
    return {key: value for key, value in fields.items() if value}


def _as_finding(lead: Lead) -> Finding:
    return Finding(
        id=lead.id,
        check="lead",
        name=clean_lead(lead).name,
        confidence="medium",
        evidence="tree",
        doc=lead.doc,
        doc_quote="",
        also_at_lines=(),
        problem="",
        code=lead.code,
        code_quote="",
        suggestion="",
    )
