"""Lines that became true during a session. A diff from the session's start cannot show that they stopped being true."""

from collections.abc import Iterable
from typing import NamedTuple

from ..checks import CHECKS, select
from ..checks.base import Fix
from ..checks.case import Case, Change, PageVerdicts
from ..checks.doubts import first_doubt
from ..model.findings import Finding, Lead, Location
from ..model.verdicts import Differs, Holds, Missing
from ..project.diff import Diff
from ..scan.collector import FindingCollector
from ..scan.findings import quote_around
from ..scan.prove import Drift
from .ledger import Statement
from .statements import newly_true, not_true

MAX_WATCHED = 2000


class Watch(NamedTuple):
    watched: tuple[Statement, ...] = ()  # from now on
    broken: tuple[tuple[Finding, tuple[Statement, ...]], ...] = ()
    leads: tuple[Lead, ...] = ()  # the lines that look false, and to which a doubt applies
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
        for case in _false_lines(statement, diff):
            if first_doubt(case):
                leads.append(_lead(case, statement))
            else:
                # Some doubts need the code as it was when the line held, and that is not kept.
                fix = Fix(code=case.verdict.code or Location(statement.code), confidence="medium")
                collector.add(Drift(case, fix, "edit"))
                by_place.setdefault((statement.check, case.name, statement.doc), []).append(statement)

    watched.update((_key(statement), statement) for statement in newly_true(diff))
    findings = collector.result().findings
    return Watch(
        watched=tuple(watched.values())[-MAX_WATCHED:],
        broken=tuple((one, tuple(dict.fromkeys(by_place[one.check, one.name, one.doc.path]))) for one in findings),
        leads=tuple(leads) if project.store.options.report_leads else (),
        note=f"only {MAX_WATCHED:,} of the names that this session documented are watched"
        * (len(watched) > MAX_WATCHED),
    )


def _false_lines(statement: Statement, diff: Diff) -> list[Case]:
    doc = diff.after.file(statement.doc)
    page = PageVerdicts(CHECKS[statement.check].check, doc, diff.after)
    code = Location(statement.code, statement.code_line)
    return [
        Case(page, claim, verdict, "edit", Change(diff, Holds(code, statement.code_name, claim.value)))
        for claim, verdict in not_true(statement, doc, diff)
        if isinstance(verdict, Missing | Differs)
    ]


def _lead(case: Case, statement: Statement) -> Lead:
    quote = quote_around(case.doc.row(case.claim.line), case.claim.text)
    why = f"What this line says of {case.name} was true earlier in this session, and can no longer be confirmed."
    return Lead(case.name, Location(case.doc.path, case.claim.line), (), quote, Location(statement.code), why)


def _key(statement: Statement) -> tuple[str, ...]:
    return statement.check, statement.doc, statement.kind, statement.name, statement.usage
