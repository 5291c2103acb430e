"""Finds and reads a baseline: the accepted findings and leads, as `--write-baseline` or `--json` wrote them."""

import json
import os
import posixpath
import re
from collections.abc import Mapping
from typing import NamedTuple

from ..model.errors import DriftError, Unreadable
from ..model.findings import Finding, Location
from ..repo.files import legible_text, to_system
from ..repo.secrets import is_secret
from ..repo.trees import Tree

OWN_BASELINE = ".docs-drift-baseline.json"
NEWEST_SCHEMA = 1
MAX_BYTES = 64 << 20
_NEVER_OPENED = "its name is that of a secrets file, which is never opened"


class Accepted(NamedTuple):
    finding: Finding  # as it was recorded. Only the id decides what is hidden
    reason: str = ""


class Baseline(NamedTuple):
    path: str = ""  # where it is on disk, or would be
    entries: tuple[Accepted, ...] = ()
    is_in_use: bool = False  # also when it has no entries


def find_baseline(tree: Tree, given: str, setting: str, source: str, may_be_missing: bool) -> Baseline:
    """The baseline that the caller gave, else the one that the project's settings name, else the one at the root."""
    if given:
        return Baseline(given, baseline_on_disk(given, may_be_missing), is_in_use=True)
    path = _inside_the_repository(setting, source) if setting else OWN_BASELINE
    on_disk = os.path.join(tree.work.root, to_system(path))
    content = Unreadable(_NEVER_OPENED) if is_secret(path) else tree.read(path)
    if content is None and may_be_missing and path in tree.paths:  # a new file would lose the committed reasons
        content = Unreadable("not checked out")
    if content is None and (may_be_missing or not setting):
        return Baseline(on_disk)
    if content == b"" and not (may_be_missing or setting):  # as during `docs-drift --json > .docs-drift-baseline.json`
        return Baseline(on_disk)
    if not isinstance(content, bytes):
        named_by = f"{source}: " if setting else ""
        raise DriftError(f"{named_by}baseline {path} cannot be read: {content or 'no such file'}")
    return Baseline(on_disk, _parse(path, content), is_in_use=True)


def baseline_on_disk(path: str, may_be_missing: bool = False) -> tuple[Accepted, ...]:
    """The entries of a file that the user named, wherever it is."""
    try:
        if any(is_secret(os.path.basename(name)) for name in (path, os.path.realpath(path))):
            raise DriftError(f"baseline {path} cannot be read: {_NEVER_OPENED}")
        if may_be_missing and not os.path.lexists(path):
            return ()
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DriftError(f"baseline {path} cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_BYTES:
        raise DriftError(f"baseline {path} is larger than {MAX_BYTES >> 20} MiB")
    return _parse(path, data)


def _inside_the_repository(setting: str, source: str) -> str:
    """The path from the root. The repository named this file, so it has to be one of its own."""
    path = posixpath.normpath(setting.replace("\\", "/"))
    parts = path.lower().split("/")
    if not parts[0] or ":" in parts[0] or ".." in parts or ".git" in parts:
        raise DriftError(f"{source}: baseline must be a path inside the repository, from its root")
    return path


def _parse(path: str, data: bytes) -> tuple[Accepted, ...]:
    entries: dict[str, Accepted] = {}
    for number, entry in enumerate(_entries(path, legible_text(data)), 1):
        if not isinstance(entry, dict) or not re.fullmatch("DD-[0-9a-f]{8}", _text(entry, "id")):
            raise DriftError(f'baseline {path}: entry {number} has no "id" of the form DD-1a2b3c4d')
        if entry["id"] not in entries or _text(entry, "reason"):
            entries[entry["id"]] = Accepted(_finding(entry), _text(entry, "reason"))
    return tuple(entries.values())


def _entries(path: str, text: str) -> list[object]:
    if not text.strip():
        raise DriftError(
            f"baseline {path} is empty; `>` empties a file before it is read. "
            "Bring it back with `git restore`, or delete it and run `docs-drift --write-baseline`"
        )
    try:
        report = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DriftError(f"baseline {path} is not valid JSON: {error}") from None
    report = report if isinstance(report, dict) else {}
    schema = report.get("schema", NEWEST_SCHEMA)
    if isinstance(schema, int) and schema > NEWEST_SCHEMA:
        raise DriftError(
            f"baseline {path} has schema {schema}, but this version reads {NEWEST_SCHEMA}; upgrade docs-drift"
        )
    findings, accepted = report.get("findings"), report.get("accepted", [])
    not_ours = f"baseline {path} is not the output of `docs-drift --write-baseline` or `--json`"
    if schema != NEWEST_SCHEMA:
        raise DriftError(f'{not_ours}: "schema" must be the number {NEWEST_SCHEMA}')
    if not isinstance(findings, list) or not isinstance(accepted, list):
        raise DriftError(f'{not_ours}: "findings" must be a list, and so must "accepted" if it is there')
    entries = [one for entry in findings + accepted for one in (entry, *_stood_for(entry))]
    return entries + _leads_as_entries(report.get("leads"))


def _leads_as_entries(leads: object) -> list[object]:
    """The leads of a report that have an id, each shaped like a finding of the check "lead"."""
    with_an_id = [lead for lead in leads if isinstance(lead, dict) and "id" in lead] if isinstance(leads, list) else []
    return [lead | {"check": "lead", "problem": lead.get("why")} for lead in with_an_id]


def _stood_for(entry: object) -> list[object]:
    """The findings that the one entry of a generated page stands for."""
    others = entry.get("stands_for") if isinstance(entry, dict) else None
    return others if isinstance(others, list) else []


def _finding(entry: Mapping[str, object]) -> Finding:
    """The finding that a baseline entry stands for.

    People edit this file, so a field that is missing or of the wrong type is read as empty.
    """
    lines, evidence = entry.get("also_at_lines"), entry.get("evidence")
    return Finding(
        id=_text(entry, "id"),
        check=_text(entry, "check"),
        name=_text(entry, "name"),
        confidence="high" if entry.get("confidence") == "high" else "medium",
        evidence="edit" if evidence == "edit" else "history" if evidence == "history" else "tree",
        doc=_location(_text(entry, "doc")),
        doc_quote=_text(entry, "doc_quote"),
        also_at_lines=tuple(line for line in lines if isinstance(line, int)) if isinstance(lines, list) else (),
        problem=_text(entry, "problem"),
        code=_location(_text(entry, "code")) if _text(entry, "code") else None,
        code_quote=_text(entry, "code_quote"),
        suggestion=_text(entry, "suggestion"),
        commit=_text(entry, "commit"),
    )


def _text(entry: Mapping[str, object], key: str) -> str:
    value = entry.get(key)
    return value if isinstance(value, str) else ""


def _location(text: str) -> Location:
    path, _, line = text.rpartition(":")
    return Location(path, int(line)) if path and re.fullmatch("[0-9]{1,9}", line) else Location(text)
