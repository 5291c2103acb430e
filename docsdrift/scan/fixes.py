"""The code's side of a finding that an edit proved, and the fix."""

from collections.abc import Mapping, Sequence

from ..checks.rules import Rules
from ..model.claims import Rewrite
from ..model.findings import Location, Verdict
from .moves import relink
from .renames import Pair, successor
from .tally import Drift


def with_fix(drift: Drift, then: Verdict, rules: Rules, pairs: Sequence[Pair], moved: Mapping[str, str]) -> Drift:
    """`then` is the verdict before the edit."""
    if drift.verdict.status == "broken" and drift.check.endswith("-undocumented"):
        return drift
    if drift.claim.kind == "default":
        return _changed_default(drift, then)
    if not then.code:
        return drift
    if drift.claim.kind in ("link", "path") and not then.code.line:
        return _moved_file(drift, then.code.path, moved, pairs)
    name = then.name or drift.claim.name
    if heir := successor(rules, name, then.code, pairs):
        if drift.claim.kind == "link":
            old, new = (spelling.rpartition("#")[2] for spelling in (name, heir.name))
            heir, name = heir._replace(name=f"#{new}", is_certain=False), f"#{old}"
        verdict = drift.verdict._replace(code=heir.where, suggestion=heir.advice(name))
        fixes = heir.rewrite(drift.claim) if name == drift.claim.name else None
        return drift._replace(verdict=verdict, rewrite=fixes)
    # With no successor, the code's side is the line that went.
    before = next((old for old, _ in pairs if old.path == then.code.path), None)
    problem = (
        f"{drift.verdict.problem} This change removed it from {then.code.path}." if before else drift.verdict.problem
    )
    verdict = drift.verdict._replace(code=then.code, problem=problem, name=drift.verdict.name or then.name)
    return drift._replace(verdict=verdict, code_quote=before.row(then.code.line) if before else "")


def _changed_default(drift: Drift, then: Verdict) -> Drift:
    """The fix is certain where the doc had the old value as the code spelled it, give or take a unit after it."""
    stated, old, new = drift.claim.value, then.value, drift.verdict.value
    if stated.lower() != old.lower() and stated.startswith(old) and new[-1:].isdigit():
        new += stated[len(old) :]
    elif stated.lower() != old.lower() and new[-1:].isdigit():
        return drift
    if not drift.verdict.value:
        return drift
    verdict = drift.verdict._replace(suggestion=f"Change {stated} to {new}.")
    return drift._replace(verdict=verdict, rewrite=Rewrite(stated, new) if stated else None)


def _moved_file(drift: Drift, old: str, moved: Mapping[str, str], pairs: Sequence[Pair]) -> Drift:
    new = moved.get(old)
    if not new and drift.doc.path in moved.values() and all(file.path != old for file, _ in pairs):
        new = old  # the page moved, and its target stayed
    if not new:
        return drift._replace(verdict=drift.verdict._replace(suggestion="Point it at another file, or remove it."))
    advice = f"The file moved to {new}." if new != old else f"This page moved; the file is {new}."
    verdict = drift.verdict._replace(code=Location(new), suggestion=advice)
    return drift._replace(verdict=verdict, rewrite=relink(drift.claim, drift.doc, old, new))
