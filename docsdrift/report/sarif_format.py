"""SARIF 2.1.0, for code scanning services."""

import re
from typing import NamedTuple
from urllib.parse import quote

from .. import __version__
from ..checks import LISTED
from ..model.findings import Finding, Location, Replacement, Result
from ..model.masking import MASK
from . import summary
from .clean import PATH_LIMIT, clean_finding, clean_location
from .json_format import dump
from .summary import NO_RUN_INFO, RunInfo

Json = dict[str, object]

# GitHub refuses a whole file that goes past either of these.
MAX_RESULTS = 25_000
MAX_LOCATIONS = 1000  # of one result, its own included


class _Related(NamedTuple):
    location: Location
    snippet: str
    label: str
    link_text: str  # in the result's message


def render_sarif(result: Result, max_findings: int | None = None, run: RunInfo = NO_RUN_INFO) -> str:
    """The result as SARIF. Suppressed findings are only counted: some services would show them as open alerts."""
    listed = result.findings[:max_findings]
    if len(listed) > MAX_RESULTS:
        note = (
            f"only the first {MAX_RESULTS:,} of {len(result.findings):,} findings are listed, as GitHub takes no more"
        )
        listed, result = listed[:MAX_RESULTS], result._replace(notes=(*result.notes, note))
    invocation = {
        "executionSuccessful": not result.is_incomplete,
        "toolExecutionNotifications": _notifications(result, run),
    }
    sarif_run = {
        "tool": {"driver": {"name": "docs-drift", "version": __version__, "rules": _rules()}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for finding in listed],
        "invocations": [invocation],
        "properties": {
            "total": len(result.findings),
            "notReported": summary.withheld_counts(result),
            "suppressed": summary.suppressed_counts(result),
        },
    }
    return dump({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [sarif_run]})


def _rules() -> list[Json]:
    return [
        {
            "id": check.id,
            "shortDescription": {"text": check.summary},
            "fullDescription": {"text": check.why},
            "help": {"text": check.why},
            "properties": {"tags": ["documentation"]},
        }
        for check in LISTED.values()
    ]


def _result(raw: Finding) -> Json:
    finding = clean_finding(raw)
    related = [_Related(raw.code, finding.code_quote, "The code", "the code")] if raw.code else []
    related += [
        _Related(Location(raw.doc.path, line), "", "Also here", f"line {line}") for line in finding.also_at_lines
    ]
    related, unlisted = related[: MAX_LOCATIONS - 1], related[MAX_LOCATIONS - 1 :]
    result: Json = {
        "ruleId": finding.check,
        "ruleIndex": list(LISTED).index(finding.check),
        "level": "error" if finding.confidence == "high" else "warning",
        "message": _linked_message(finding, related, len(unlisted)),
        "locations": [_location(raw.doc, finding.doc_quote)],
        "relatedLocations": [
            {"id": number, **_location(place.location, place.snippet), "message": _message(place.label)}
            for number, place in enumerate(related, 1)
        ],
        # GitHub follows an alert by primaryLocationLineHash alone. The id outlasts edits around the line.
        "partialFingerprints": {"docsDriftId/v1": finding.id, "primaryLocationLineHash": finding.id},
        "properties": {"name": finding.name, "confidence": finding.confidence, "evidence": finding.evidence},
    }
    if finding.replacements:
        change = {"artifactLocation": _artifact(raw.doc), "replacements": list(map(_replacement, finding.replacements))}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _replacement(fix: Replacement) -> Json:
    region = {"startLine": fix.line, "startColumn": fix.column + 1, "endColumn": fix.column + 1 + len(fix.old)}
    return {"deletedRegion": region, "insertedContent": {"text": fix.new}}


def _notifications(result: Result, run: RunInfo) -> list[Json]:
    skipped = [f"{path} was skipped: {reason}" for path, reason in summary.skipped_files(result)]
    notes = [*summary.notes(result), *summary.unmatched_sentences(run)]
    levels = (("warning", skipped), ("note", notes))
    return [{"level": level, "message": _message(text)} for level, texts in levels for text in texts]


def _linked_message(finding: Finding, related: list[_Related], unlisted_lines: int) -> Json:
    """A finding's message, with a link to each related location.

    GitHub shows a related location only if the message links to its id: "See [the code](1), [line 16](2).".
    """
    lines = [_escaped(text) for text in (finding.problem, finding.suggestion) if text]
    if related:
        links = (f"[{place.link_text}]({number})" for number, place in enumerate(related, 1))
        lines.append(f"See {', '.join(links)}.")
    if unlisted_lines:
        lines.append(f"It is also on {summary.plural(unlisted_lines, 'further line')}.")
    return {"text": "\n".join(lines)}


def _message(text: str) -> Json:
    return {"text": _escaped(text)}


def _escaped(text: str) -> str:
    """A text, escaped for a SARIF message, in which brackets make a link and braces a placeholder."""
    return re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")


def _location(location: Location, snippet: str) -> Json:
    region = {"startLine": location.line or 1, **({"snippet": {"text": snippet}} if snippet else {})}
    return {"physicalLocation": {"artifactLocation": _artifact(location), "region": region}}


def _artifact(location: Location) -> Json:
    """A file's location in SARIF.

    Percent-encoding makes any name safe, so the path stays exact unless it holds a secret or is far too long.
    """
    cleaned = clean_location(location).path
    path = cleaned if MASK in cleaned or len(location.path) > PATH_LIMIT else location.path
    return {"uri": quote(path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
