"""Lines that became true during a session. A diff from the session's start cannot show that they stopped being true."""

from collections.abc import Iterable
from typing import NamedTuple

from ..checks import CHECKS, select
from ..checks.base import Case, Change, Fix, PageVerdicts
from ..checks.doubts import first_doubt
from ..model.claims import Claim
from ..model.findings import Finding, Lead, Location
from ..model.verdicts import Differs, Holds, Missing, Unknown, Verdict
from ..project.diff import Diff
from ..project.files import File
from ..scan.collector import FindingCollector, silenced_by
from ..scan.findings import quote_around
from ..scan.prove import Drift
from .ledger import Statement
from .statements import newly_true, not_true

MAX_WATCHED = 2000
_TOO_MANY = f"only {MAX_WATCHED:,} of the names that this session documented are watched"


class Watch(NamedTuple):
    watched: tuple[Statement, ...] = ()  # from now on
    broken: tuple[tuple[Finding, tuple[Statement, ...]], ...] = ()
    leads: tuple[Lead, ...] = ()  # the lines that can be shown neither stale nor true
    note: str = ""  # says so if some lines are not watched


def watch(earlier: Iterable[Statement], diff: Diff) -> Watch:
    """The statements to watch after this diff, and what those that were watched `earlier` have come to."""
    project = diff.after
    checks = select(project.store.options.checks).checks(of_a_change=True)
    collector = FindingCollector(project, checks)
    watched: dict[tuple[str, ...], Statement] = {}
    by_place: dict[tuple[str, str, str], list[Statement]] = {}
    leads = []
    for statement in earlier:
        if not project.exists(statement.doc):
            statement = statement._replace(doc=diff.moved.get(statement.doc, statement.doc))
        watched[_key(statement)] = statement
        if CHECKS[statement.check] not in checks or not collector.is_checked(project.file(statement.doc)):
            continue
        doc = project.file(statement.doc)
        page = PageVerdicts(CHECKS[statement.check].check, doc, project)
        for claim, verdict in not_true(statement, doc, diff):
            case = _case(page, claim, verdict, statement, diff)
            if case and not first_doubt(case):
                # Some doubts need the code as it was when the line held, and that is not kept.
                fix = Fix(code=case.verdict.code or Location(statement.code), confidence="medium")
                collector.add(Drift(case, fix, "edit"))
                by_place.setdefault((statement.check, case.name, statement.doc), []).append(statement)
            elif _is_worth_a_lead(claim, verdict, statement, diff):
                leads.append(_lead(claim, doc, statement))

    watched.update((_key(statement), statement) for statement in newly_true(diff))
    findings = collector.result().findings
    return Watch(
        watched=tuple(watched.values())[-MAX_WATCHED:],
        broken=tuple((one, tuple(dict.fromkeys(by_place[one.check, one.name, one.doc.path]))) for one in findings),
        leads=tuple(leads) if project.store.options.report_leads else (),
        note=_TOO_MANY if len(watched) > MAX_WATCHED else "",
    )


def _case(page: PageVerdicts, claim: Claim, verdict: Verdict, statement: Statement, diff: Diff) -> Case | None:
    """The case against a watched line, or None if it was not judged false."""
    if not isinstance(verdict, Missing | Differs):
        return None
    was = Holds(Location(statement.code, statement.code_line), statement.code_name, claim.value)
    return Case(page, claim, verdict, "edit", Change(diff, was))


def _is_worth_a_lead(claim: Claim, verdict: Verdict, statement: Statement, diff: Diff) -> bool:
    """Whether a line that cannot be confirmed is news. Not if its code is half-written, or another check reports it."""
    if isinstance(verdict, Unknown) and verdict.is_left_to_another_check:
        return False
    project = diff.after
    is_silenced = silenced_by(project, "lead", claim.name, project.file(statement.doc), claim.line)
    return not (is_silenced or project.file(statement.code).failure)


def _lead(claim: Claim, doc: File, statement: Statement) -> Lead:
    return Lead(
        name=claim.name,
        doc=Location(doc.path, claim.line),
        also_at_lines=(),
        doc_quote=quote_around(doc.row(claim.line), claim.text),
        code=Location(statement.code),
        why=f"What this line says of {claim.name} was true earlier in this session, and can no longer be confirmed.",
        values=(claim.value,) if claim.value else (),
    )


def _key(statement: Statement) -> tuple[str, ...]:
    return statement.check, statement.doc, statement.kind, statement.name, statement.usage
