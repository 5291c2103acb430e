"""The new import path of a Python module whose file a change moved."""

import posixpath
import re

from ...model.claims import Rewrite
from ...model.verdicts import Holds
from ..base import Case, Fix


def fix_by_move(case: Case) -> Fix | None:
    """Only if the import works under the new path."""
    claim = case.claim
    for old_path, new_path in case.diff.moved.items():
        old_parts, new_parts = _parts(old_path), _parts(new_path)
        # src/tally/core.py and src/tally/engine/core.py differ in `core` and `engine.core`.
        shared = _count_shared(old_parts[:-1], new_parts[:-1])
        old_end, new_end = ".".join(old_parts[shared:]), ".".join(new_parts[shared:])
        found = re.search(rf"\.{re.escape(old_end)}\b", claim.name) if old_end in claim.name else None
        if not found:
            continue
        old, new = claim.name[: found.end()], claim.name[: found.start() + 1] + new_end
        successor = claim._replace(name=claim.name.replace(old, new, 1), value=claim.value.replace(old, new, 1))
        verdict = case.check.judge(successor, case.doc, case.project)
        if isinstance(verdict, Holds):
            return Fix(f"The module moved. Replace {old} with {new}.", verdict.code, Rewrite(old, new))
    return None


def _parts(path: str) -> list[str]:
    """A file's path as an import spells it: without its extension, and without __init__."""
    parts = posixpath.splitext(path)[0].split("/")
    return parts[:-1] if parts[-1] == "__init__" else parts


def _count_shared(old_folders: list[str], new_folders: list[str]) -> int:
    """How many folders two paths have in common at their start."""
    shared = 0
    for old, new in zip(old_folders, new_folders, strict=False):
        if old != new:
            break
        shared += 1
    return shared
