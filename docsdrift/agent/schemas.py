"""The tools, as the model sees them."""

from typing import Any

DEFAULT_FINDINGS, MOST_FINDINGS = 20, 100
DEFAULT_PASSAGES, MOST_PASSAGES = 12, 40

_PATH = {"type": "string", "description": "A project, or a folder or doc in one. Default: the current project."}

SCAN: dict[str, Any] = {
    "name": "docs_drift_scan",
    "description": (
        "Find stale documentation: README and doc lines that name a command-line flag, environment variable, default "
        "value, script, make target or file that the code no longer has; with changed_only also subcommands, routes, "
        "library names, config keys, allowed values, MCP tools, versions, anchors and tasks, lists that lack a new "
        "name, and leads: lines that a change may have left or written wrong. Gives file and line on both sides, and "
        "a fix. Use it when asked whether docs are up to date, or before a commit or release. Read-only."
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
                "description": f"How many to list. Default {DEFAULT_FINDINGS}, at most {MOST_FINDINGS}.",
            },
        },
    },
}

EXPLAIN: dict[str, Any] = {
    "name": "docs_drift_explain",
    "description": (
        "Explain one stale-documentation finding from a docs_drift note or from docs_drift_scan: the doc and the code "
        "with the lines around them, why it was reported, and the suggested fix. Read-only."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "finding_id": {"type": "string", "description": "The finding's id, such as DD-1a2b3c4d."},
            "path": _PATH,
        },
        "required": ["finding_id"],
    },
}

RELATED: dict[str, Any] = {
    "name": "docs_drift_related",
    "description": (
        "List the documentation passages that have most in common with the uncommitted change, each beside the code's "
        "location, best first. Use it after changing behaviour, to "
        "find prose that may now be wrong. If you have the skill docs-drift:review-prose, it says how to review "
        "them. Read-only."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "path": _PATH,
            "max_passages": {
                "type": "integer",
                "minimum": 0,
                "description": f"How many to list. Default {DEFAULT_PASSAGES}, at most {MOST_PASSAGES}.",
            },
        },
    },
}
