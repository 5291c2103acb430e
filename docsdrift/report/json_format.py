"""The JSON report. It is also the baseline file format."""

import json
import re
from collections.abc import Sequence

from ..checks import LISTED
from ..model.findings import MAX_LEADS, Finding, Lead, Passage, Result, SurfaceChange, Withheld
from . import summary
from .clean import PATH_LIMIT, clean, clean_finding, clean_lead, clean_passage
from .sections import ROOM_FOR_PROGRAMS, section_json, sections_shown
from .summary import NO_RUN_INFO, RunInfo

SCHEMA = 1
_REASON_LIMIT = 10_000  # a reason is written by hand and must survive a refresh of the baseline


def finding_json(finding: Finding) -> dict[str, object]:
    finding = clean_finding(finding)
    entry: dict[str, object] = {
        "id": finding.id,
        "check": finding.check,
        "name": finding.name,
        "confidence": finding.confidence,
        "evidence": finding.evidence,
        "doc": str(finding.doc),
        "doc_quote": finding.doc_quote,
        "also_at_lines": list(finding.also_at_lines),
        "problem": finding.problem,
        "code": str(finding.code) if finding.code else None,
        "code_quote": finding.code_quote,
        "suggestion": finding.suggestion,
    }
    if finding.commit:
        entry["commit"] = finding.commit
    if finding.replacements:
        entry["replacements"] = [replacement._asdict() for replacement in finding.replacements]
    if finding.stands_for:
        entry["stands_for"] = [finding_json(other) for other in finding.stands_for]
    return entry


def lead_json(lead: Lead) -> dict[str, object]:
    lead = clean_lead(lead)
    return {
        "name": lead.name,
        "doc": str(lead.doc),
        "also_at_lines": list(lead.also_at_lines),
        "doc_quote": lead.doc_quote,
        "code": str(lead.code),
        "why": lead.why,
        "source": lead.source,
    }


def passage_json(passage: Passage) -> dict[str, object]:
    passage = clean_passage(passage)
    return {
        "kind": passage.kind,
        "name": passage.name,
        "doc": str(passage.doc),
        "end_line": passage.end_line,
        "text": passage.text,
        "code": str(passage.code),
    }


def result_json(result: Result, max_findings: int | None = None, run: RunInfo = NO_RUN_INFO) -> dict[str, object]:
    report: dict[str, object] = {
        "schema": SCHEMA,
        "findings": [finding_json(finding) for finding in result.findings[:max_findings]],
        "total": len(result.findings),
        "added": [finding_json(entry) for entry in result.added],
        "leads": [{"id": lead.id} | lead_json(lead) for lead in result.leads[:MAX_LEADS]],
        "more_leads": len(result.leads[MAX_LEADS:]) + result.leads_cut,
        "not_reported": summary.withheld_counts(result),
        "suppressed": summary.suppressed_counts(result),
        **({"suppressed_leads": len(result.hidden_leads)} if result.hidden_leads else {}),
        "docs_read": result.docs_read,
        "code_read": result.code_read,
        "files_skipped": len(result.skipped),
        "skipped": [{"path": path, "reason": reason} for path, reason in summary.skipped_files(result)],
        "notes": summary.notes(result),
        "pages_left_out": len(result.left_out),
        "verified": result.verified,
        "not_understood": [clean(path, PATH_LIMIT) for path in result.not_understood],
        "covers": list(result.covers),
        "complete": not result.is_incomplete,
    }
    if run.shows_withheld:
        report["withheld"] = [_withheld_json(claim) for claim in summary.withheld_claims(result)]
        report["left_out"] = [{"path": path, "reason": reason} for path, reason in summary.pages_left_out(result)]
    if run.since:
        report["since"] = clean(run.since)
    if run.surface is not None:
        report["surface"] = [_surface_json(change) for change in summary.surface_rows(run.surface)]
    if run.related is not None:
        report["related"] = [passage_json(passage) for passage in run.related]
    if run.sections is not None:
        shown = sections_shown(run.sections, ROOM_FOR_PROGRAMS)
        report["sections"] = [section_json(section) for section in shown]
        report["more_sections"] = len(run.sections) - len(shown)
    if run.accepted is not None:
        report["accepted"] = _entries_json(run.accepted)
        report["baseline_unmatched"] = _entries_json(run.unmatched)
    return report


def _withheld_json(claim: Withheld) -> dict[str, object]:
    return {
        "doc": str(claim.doc),
        "check": claim.check,
        "name": claim.name,
        "reason": claim.reason,
        "why": claim.why,
        "doubt": claim.doubt,
        "foreign": claim.is_foreign,
    }


def _entries_json(entries: Sequence[tuple[Finding, str]]) -> list[dict[str, object]]:
    return [
        finding_json(finding) | ({"reason": clean(reason, _REASON_LIMIT)} if reason else {})
        for finding, reason in entries
    ]


def _surface_json(change: SurfaceChange) -> dict[str, object]:
    return {**change._asdict(), "code": str(change.code), "mentioned_at": list(map(str, change.mentioned_at))}


def checks_json() -> dict[str, object]:
    checks = [{"id": check.id, "default": check.default, "summary": check.summary} for check in LISTED.values()]
    return {"schema": SCHEMA, "checks": checks}


def dump(report: object) -> str:
    """A report as JSON in ASCII, so that any stdout can take it.

    A CI runner obeys `##[` anywhere in a line, so that is escaped too.
    """
    return re.sub(r"##(?=\w{0,8}\[)", r"#\\u0023", json.dumps(report, indent=2)) + "\n"


def render_json(result: Result, max_findings: int | None = None, run: RunInfo = NO_RUN_INFO) -> str:
    return dump(result_json(result, max_findings, run))
