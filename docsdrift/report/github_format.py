"""GitHub Actions workflow commands: an annotation for each finding."""

from ..model.findings import Finding, Result
from . import summary
from .clean import clean_finding, for_log
from .summary import MAX_NAMED, NO_RUN_INFO, RunInfo

MAX_ANNOTATIONS = 10  # of one level, that GitHub shows for one step. The rest appear only in the log


def render_github(
    result: Result, max_findings: int | None = None, run: RunInfo = NO_RUN_INFO, level: str = "error"
) -> str:
    findings = summary.shown(result, max_findings)
    lines = [_annotation(finding, level) for finding in findings]
    if len(findings) > MAX_ANNOTATIONS:  # before the other notices, of which only ten are shown too
        notice = f"GitHub annotates only {MAX_ANNOTATIONS} of these {len(findings):,} findings. The log has them all."
        lines.append(workflow_command("notice", {"title": "docs-drift"}, [notice]))
    for path, reason in summary.skipped_files(result)[:MAX_NAMED]:
        lines.append(
            workflow_command("notice", {"file": path, "title": "docs-drift"}, [f"{path} was skipped: {reason}"])
        )
    lines += [_annotation(clean_finding(entry), "notice") for entry in result.added[:MAX_NAMED]]
    plain = [
        *summary.left_out(result, len(findings)),
        *summary.unmatched_sentences(run),
        f"{summary.headline(result, run)} {summary.files_read(result)}",
        *(f"Note: {note}" for note in summary.notes(result)),
        *summary.closing_lines(result),
    ]
    return "".join(f"{line}\n" for line in (*lines, *map(for_log, plain)))


def _annotation(finding: Finding, level: str) -> str:
    message = [finding.problem]
    if finding.also_at_lines:
        message.append(f"Also at {summary.other_lines(finding)}.")
    if finding.code:
        message.append(f"Code: {finding.code}  {finding.code_quote}".rstrip())
    if finding.suggestion:
        message.append(f"Fix: {finding.suggestion}")
    # The log shows only the message, so it has to say where the doc line is.
    message.append(f"{finding.doc}, {finding.id}, {summary.evidence_of(finding)}")
    line = {"line": str(finding.doc.line)} if finding.doc.line else {}
    return workflow_command(
        level, {"file": finding.doc.path, **line, "title": f"{finding.check} {finding.name}"}, message
    )


def workflow_command(name: str, properties: dict[str, str], message: list[str]) -> str:
    listed = ",".join(
        f"{key}={_data(value).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items()
    )
    return f"::{name} {listed}::{'%0A'.join(map(_data, message))}"


def _data(text: str) -> str:
    """A text, escaped for a workflow command. The runner would turn a literal %0A back into a line break."""
    return for_log(text).replace("%", "%25")
