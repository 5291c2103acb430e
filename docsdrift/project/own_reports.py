"""Recognises a report or a baseline of docs-drift that was saved in the repository.

Such a file names what is stale. Read as the project's code, it would keep those very names alive.
"""

from ..model.patterns import regex
from .files import File

_MARKDOWN_TITLE = b"### docs-drift"
_SIGN_OF_A_REPORT = regex(
    rb"""(?x) DD-[0-9a-f]{8}`?,\ (?:high|medium)\ confidence   # a finding in text or Markdown
            | "not_reported":\s*+\{                            # a JSON report
    """
)
_ID = regex(rb'"DD-[0-9a-f]{8}"')  # alone it proves nothing: "DD-20240115" may be an order's number
_HOLDS_FINDINGS = regex(rb'"(?:findings|accepted|primaryLocationLineHash)"')  # a baseline, or SARIF


def is_our_report(file: File) -> bool:
    """True of a saved report. Source, manifests and docs may quote one, and are the project's own all the same."""
    if file.should_be_text and not file.data.startswith(_MARKDOWN_TITLE):
        return False
    if b"DD-" not in file.data and b'"not_reported":' not in file.data:  # far quicker than the patterns
        return False
    return bool(_SIGN_OF_A_REPORT.search(file.data) or (_ID.search(file.data) and _HOLDS_FINDINGS.search(file.data)))
