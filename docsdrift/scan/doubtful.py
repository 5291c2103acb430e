"""The lead for a line that a check finds doubtful."""

import posixpath

from ..checks.base import Case
from ..model.findings import Lead, Location, Strength
from ..model.verdicts import Differs
from ..project.members import members_named
from .findings import code_side, name_of, quote_around
from .prove import Doubted, Drift


def lead_of_a_change(doubted: Doubted) -> Lead:
    """The lead for a line that held before a change, and is now in doubt."""
    case = doubted.case
    claim, verdict = case.claim, case.verdict
    values: tuple[str, ...]
    if isinstance(verdict, Differs) and verdict.value:
        fact = f"{case.name} changed from {claim.value} to {verdict.value} in this change"
        code, values = verdict.code, (claim.value, verdict.value)
    else:
        fact = f"{case.name} matched the code until this change"
        code, values = case.was.code or verdict.code or Location(case.doc.path), (claim.value,) if claim.value else ()
    place = doubted.doubt.applies(case)
    seen_at = f", at {place.path}:{place.line}" if isinstance(place, Location) else ""
    why = f"{fact} (not certain: {doubted.doubt.reason}{seen_at})."
    return _lead(doubted, code, why)._replace(values=values)


def lead_of_today(doubted: Doubted) -> Lead:
    """The lead for a line that looks false today, with what the code has in its place."""
    if doubted.short_of:
        return _short_of_a_finding(doubted, doubted.short_of)
    case = doubted.case
    meant = case.check.instead_of(case)
    fact = case.verdict.problem.removesuffix(".") + (f"; the code has {meant}" if meant else "")
    code = case.verdict.code or case.check.fix(case).code or _where_it_would_be(case)
    lead = _lead(doubted, code, f"{fact} (not certain: {doubted.doubt.reason}).")
    return lead._replace(strength=Strength.POSSIBLE if meant or doubted.was_true else Strength.WEAK)


def _short_of_a_finding(doubted: Doubted, drift: Drift) -> Lead:
    """The lead for a line that no doubt about its name applies to. It says all that the finding would have."""
    case = drift.case
    problem, code, _ = code_side(drift)
    if doubted.doubt.reason:
        problem = f"{problem.removesuffix('.')} (not certain: {doubted.doubt.reason})."
    meant = case.check.instead_of(case)
    instead = drift.fix.suggestion or (f"The code has {meant}." if meant else "")
    lead = _lead(doubted, code or _where_it_would_be(case), f"{problem} {instead}".strip())
    strength = Strength.LIKELY if drift.evidence == "tree" else Strength.PROVED
    return lead._replace(name=name_of(drift), strength=strength)


def _lead(doubted: Doubted, code: Location, why: str) -> Lead:
    case = doubted.case
    claim, verdict = case.claim, case.verdict
    return Lead(
        name=case.name,
        doc=Location(case.doc.path, claim.line),
        also_at_lines=(),
        doc_quote=quote_around(case.doc.row(claim.line), claim.text),
        code=code,
        why=why,
        values=(claim.value, verdict.value) if isinstance(verdict, Differs) else (),
        source=doubted.doubt.name,
        check=case.check.id,
    )


def _where_it_would_be(case: Case) -> Location:
    """The file that has the names beside a missing one, or the folder of a missing file. Else the whole repository."""
    project = case.project
    files = [path for path in case.check.trail(case).paths if project.is_file(path) and path != case.doc.path]
    if case.claim.kind == "member":
        files += [found.file.path for owner in case.claim.scope[-1:] for found in members_named(project, owner)]
    folder = posixpath.dirname(case.name)
    return Location(files[0] if files else folder if folder and project.is_folder(folder) else ".")
