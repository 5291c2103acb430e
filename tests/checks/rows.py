"""The rows that test a check. A row is a title, a mode (see scans.py), the files before and the files after.

    reports("typed after the program", "full", fenced("sprig --gone"), {}, "README.md:2 --gone")
    leads("no commit proves it", "full", "Set `SPRIG_GONE`.", {}, "README.md:1 SPRIG_GONE")
    quiet("in a sentence", "full", "Pass `--gone`.", {}, {"--gone": "only_mentioned"})

A `leads` row is of a full scan. No doubt applies to its lines, but they fall short of a finding.

A quiet row says why, for each name that the docs claim. Names that hold may be left out. The answers are:

    the name of a doubt       it looks false, and that doubt withheld it
    the reason of a verdict   the check judged it NotOurs or Unknown
    "not ours"                the same, for a NotOurs with no reason
    "holds"                   it is true
    "already false"           it is false, but was so before the edit
    "did not hold before"     it is false, but before the edit it was NotOurs or Unknown
    "no claim"                the docs are not taken to claim this name
"""

from collections import defaultdict
from typing import NamedTuple

import pytest
from checks.samples import as_files
from scans import SCANS, diff_of, lines, set_up

from docsdrift.checks import CHECKS
from docsdrift.checks.base import Stake
from docsdrift.model.findings import Strength
from docsdrift.model.scan_options import ScanOptions
from docsdrift.model.verdicts import Broken, Holds
from docsdrift.project.cache import Cache
from docsdrift.project.project import Project
from docsdrift.project.store import FileStore
from docsdrift.repo.trees import WorkTree

EVIDENCE = {"full": "tree", "edit": "edit", "history": "history"}


class Row(NamedTuple):
    title: str
    mode: str
    before: dict
    after: dict
    found: tuple = ()  # "path:line name" for each line that this check reports
    led_to: tuple = ()  # the same for each line that falls short of a finding
    why: dict | None = None  # for a quiet row
    needs: str = ""  # the @enough rule without which nothing would be reported
    others: tuple = ()  # "path:line check name" for each line that another check reports
    skipped: tuple = ()  # the files that cannot be read or parsed
    check: str = ""


def reports(title, mode, before, after, *found, **more):
    assert found
    return Row(title, mode, as_files(before), after, found=found, **more)


def leads(title, mode, before, after, *led_to, **more):
    assert led_to
    return Row(title, mode, as_files(before), after, led_to=led_to, **more)


def quiet(title, mode, before, after, why, **more):
    assert why
    return Row(title, mode, as_files(before), after, why=why, **more)


def rows_of(check, *rows, project=()):
    """`project` holds the files that every row starts with."""
    return [row._replace(check=check, before=dict(project) | row.before) for row in rows]


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: row.title)


def verify(row, tmp_path):
    root = set_up(tmp_path, row.mode, row.before, row.after)
    result = scan(row, root)
    expected = [line.replace(" ", f" {row.check} ", 1) for line in row.found]
    assert lines(result) == sorted([*expected, *row.others]), lines(result)
    led_to = sorted(f"{lead.doc} {lead.name}" for lead in strong_leads(result) if lead.check == row.check)
    assert led_to == sorted(row.led_to), led_to
    assert {finding.evidence for finding in result.findings} <= {EVIDENCE[row.mode]}
    assert tuple(path for path, _ in result.skipped) == row.skipped, result.skipped
    assert (result.is_incomplete, result.suppressed) == (False, ())
    if row.why:
        answers = why_quiet(row, root, result)
        assert answers == row.why, answers


def strong_leads(result):
    """The leads of a full scan that no doubt about their name applies to."""
    return [lead for lead in result.in_doubt if lead.strength >= Strength.LIKELY]


def scan(row, root):
    """With the default checks, and the row's own if it is not among them."""
    default = CHECKS[row.check].default
    is_on = default == "on" or (default == "edit" and row.mode == "edit")
    return SCANS[row.mode](root, checks=() if is_on else (f"+{row.check}",))


def why_quiet(row, root, result):
    """The doubts are taken from the scan's result. It keeps no verdicts, so each claim is judged again for those."""
    check = CHECKS[row.check].check
    doubts = {(one.doc, one.name): one.doubt for one in result.withheld if one.check == row.check}
    diff = diff_of(root) if row.mode == "edit" else None
    before, now = (diff.before, diff.after) if diff else (None, _as_it_is(root, row.check))
    answers = defaultdict(set)
    for doc in now.files("doc"):
        claims = check.claims(doc, now)
        if diff:
            claims = check.claims(doc, now, Stake(diff))
        for claim in claims:
            verdict = check.judge(claim, doc, now)
            if isinstance(verdict, Holds):
                answer = "holds"
            elif not isinstance(verdict, Broken):
                answer = verdict.reason or "not ours"
            else:
                answer = doubts.get(((doc.path, claim.line), claim.name)) or _as_it_was(check, claim, doc, before)
            answers[claim.name].add(answer)
    assert not any(file.failure.is_our_bug for file in now.failed_files())
    for name in row.why.keys() - answers.keys():
        assert name in str([row.before, row.after]), f"the row's files do not have {name}"
        answers[name].add("no claim")
    shown = (name for name in answers if name in row.why or answers[name] != {"holds"})
    return {name: ", ".join(sorted(answers[name])) for name in shown}


def _as_it_is(root, check_id):
    work = WorkTree.around(str(root))
    return Project(work, FileStore(work, ScanOptions(checks=(f"+{check_id}",)), Cache(), reads_all_options=True))


def _as_it_was(check, claim, doc, before):
    """For a false claim that was neither reported nor withheld."""
    was = before and check.judge(claim, before.file(doc.path), before)
    assert was is not None and not isinstance(was, Holds), f"the scan passed over {claim.name} for no reason"
    return "already false" if isinstance(was, Broken) else "did not hold before"
