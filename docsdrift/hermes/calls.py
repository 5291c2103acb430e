"""What a tool call's arguments and result say about files, and how an entry is put into a result."""

import json
import os
import re
from collections.abc import Mapping

from ..agent import paths
from ..agent.paths import resolved
from ..model.patterns import regex

EDIT_TOOLS = ("write_file", "patch")
ENTRY = "docs_drift"
_LONGEST_PATH = 4096
_FAILURE_WORD = regex(r'"(e(?=rror")|f(?=ailed"))', re.IGNORECASE)


def text_of(args: Mapping[str, object], key: str) -> str:
    value = args.get(key)
    return value if isinstance(value, str) else ""


def edited_paths(args: Mapping[str, object], cwd: str) -> list[str]:
    """The files that write_file or patch is about to change."""
    typed = [text_of(args, "path"), *paths.paths_in_patch(text_of(args, "patch"))]
    return [real for path in dict.fromkeys(typed) if path and (real := resolved(path, cwd))]


def named_paths(args: Mapping[str, object], cwd: str) -> list[str]:
    """The existing paths in a command or a script, or else among the arguments of another tool."""
    if text := text_of(args, "command") or text_of(args, "code"):
        return paths.named_paths(text, cwd)
    typed = (value for value in args.values() if isinstance(value, str) and 0 < len(value) < _LONGEST_PATH)
    return [real for value in typed if (real := resolved(value, cwd)) and os.path.lexists(real)]


def parsed(result: object) -> dict[str, object] | None:
    """A result that is one JSON object. To any other, nothing can be added without damage."""
    try:
        found = json.loads(result) if isinstance(result, str) else None
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def reported_paths(result: Mapping[str, object]) -> list[str]:
    """The files that an edit says it changed. A half-applied patch gives relative paths, which say nothing new."""
    listed = result.get("files_modified")
    if result.get("error") or not isinstance(listed, list):
        return []
    return [real for path in listed if isinstance(path, str) and os.path.isabs(path) and (real := resolved(path, ""))]


def has_ended(result: Mapping[str, object]) -> bool:
    """Whether a background command came to its own end. One that had to be killed was a server, not an edit."""
    return result.get("completion_reason") == "exited"


def with_entry(text: str, result: Mapping[str, object], entry: Mapping[str, object]) -> str:
    """The result's own text, untouched, with one more key.

    Hermes cuts a long result to its beginning, so the entry goes first. It also takes a call for failed if a quoted
    "error" or "failed" stands near the beginning: so the entry spells them with an escape, and follows a real error.
    """
    value = _FAILURE_WORD.sub(lambda found: f'"\\u{ord(found[1]):04x}', json.dumps(entry, ensure_ascii=False))
    members = [f'"{ENTRY}": {value}', *([text.strip()[1:-1]] if result else [])]
    return "{" + ", ".join(reversed(members) if result.get("error") else members) + "}"
