"""The tools, as the model sees them."""

from typing import Any

DEFAULT_FINDINGS, MOST_FINDINGS = 20, 100
DEFAULT_PASSAGES, MOST_PASSAGES = 12, 40

_PATH = {"type": "string", "description": "A project, or a folder or doc in one. Default: the current project."}

SCAN: dict[str, Any] = {
    "name": "docs_drift_scan",
    "description": (
        "Find stale documentation: lines of a README, an agent's instructions or other docs whose flags, variables, "
        "defaults, commands, paths, routes, library names, config keys, versions or lists do not match the code. "
        "Findings are nearly certain. Leads, best first, are probably wrong and need a look. Gives file and line on "
        "both sides, and a fix. Use it when asked whether docs are up to date or what is wrong in one, and with "
        "changed_only before a commit. Read-only."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "path": _PATH,
            "changed_only": {"type": "boolean", "description": "Only drift from uncommitted changes (since HEAD)."},
            "checks": {
                "type": "string",
                "description": "Comma-separated check ids, 'all', or +id and -id against the defaults.",
            },
            "min_confidence": {"type": "string", "enum": ["high", "medium"], "description": "Default: medium."},
            "max_findings": {
                "type": "integer",
                "minimum": 0,
                "description": f"Findings to list, and leads. Default {DEFAULT_FINDINGS}, at most {MOST_FINDINGS}.",
            },
        },
    },
}

EXPLAIN: dict[str, Any] = {
    "name": "docs_drift_explain",
    "description": (
        "Explain one stale-documentation finding or lead from a docs_drift note or from docs_drift_scan: the doc and "
        "the code with the lines around them, why it was reported, and the suggested fix. Read-only."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "finding_id": {"type": "string", "description": "The id of the finding or lead, such as DD-1a2b3c4d."},
            "path": _PATH,
        },
        "required": ["finding_id"],
    },
}

RELATED: dict[str, Any] = {
    "name": "docs_drift_related",
    "description": (
        "List the documentation passages that have most in common with the uncommitted change, each beside the code's "
        "location, best first. Use it after changing behaviour, to find prose that may now be wrong. Given the path "
        "of one doc, it also lists the code that each section speaks of, with defaults and locations: use that to "
        "check a page when nothing has changed. If you have the skills docs-drift:review-prose (for a change) and "
        "docs-drift:audit-docs (for a page), they say how. Read-only."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "path": _PATH,
            "max_passages": {
                "type": "integer",
                "minimum": 0,
                "description": f"How many passages to list. Default {DEFAULT_PASSAGES}, at most {MOST_PASSAGES}.",
            },
            "from_line": {
                "type": "integer",
                "minimum": 0,
                "description": "For a long doc: its sections from this line on.",
            },
        },
    },
}
