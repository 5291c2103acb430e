"""Every rule against a false alarm has a row that fails without it. The rules are found from the registry."""

import inspect
from collections import defaultdict
from importlib import import_module

import pytest
from checks.rows import quiet, rows_of, scan, strong_leads, verify
from checks.samples import SPRIG, cli, fenced
from scans import set_up

from docsdrift.checks import CHECKS
from docsdrift.checks.base import Check
from docsdrift.docs import claims
from docsdrift.model.verdicts import NotOurs, Unknown


def rows_for(check_id):
    return import_module(f"checks.test_{check_id.replace('-', '_')}").ROWS


def answers(row):
    return {answer for answers in (row.why or {}).values() for answer in answers.split(", ")}


@pytest.mark.parametrize("check_id", CHECKS)
def test_a_check_has_rows_of_both_kinds(check_id):
    assert {(row.check, bool(row.found)) for row in rows_for(check_id)} == {(check_id, True), (check_id, False)}


@pytest.mark.parametrize(
    ("check_id", "name"), [(info.id, doubt.name) for info in CHECKS.values() for doubt in info.check.doubts]
)
def test_a_doubt_decides_a_row(check_id, name, tmp_path, monkeypatch):
    """Without this one doubt, a quiet row has a finding or a strong lead. Without an @enough rule, a row loses it."""
    check = CHECKS[check_id].check
    rows = [row for row in rows_for(check_id) if name in answers(row) or name == row.needs]
    assert rows, f"no row of {check_id} names {name}"
    monkeypatch.setattr(check, "doubts", [doubt for doubt in check.doubts if doubt.name != name])

    def has_the_opposite_outcome(row, folder):
        result = scan(row, set_up(folder, row.mode, row.before, row.after))
        undoubted = [*result.findings, *strong_leads(result)]
        return any(entry.check == check_id for entry in undoubted) != bool(row.found or row.led_to)

    is_needed = any(has_the_opposite_outcome(row, tmp_path / str(number)) for number, row in enumerate(rows))
    assert is_needed, f"other rules decide each row that names {name}: write a row that only it decides, or delete it"


def checks_by_module():
    """The modules that hold a `judge`, each with the ids of the checks that use it."""
    found = defaultdict(list)
    for info in CHECKS.values():
        for cls in type(info.check).__mro__:
            if cls is not Check and "judge" in vars(cls):
                found[inspect.getmodule(cls)].append(info.id)
    return [pytest.param(module, ids, id=module.__name__) for module, ids in found.items()]


@pytest.mark.parametrize(("module", "check_ids"), checks_by_module())
def test_a_verdict_that_withholds_has_a_row(module, check_ids):
    """Such verdicts are constants of the module, apart from a bare NotOurs()."""
    reasons = {value.reason for value in vars(module).values() if isinstance(value, NotOurs | Unknown)}
    if "NotOurs()" in inspect.getsource(module):
        reasons.add("not ours")
    named = {answer for check_id in check_ids for row in rows_for(check_id) for answer in answers(row)}
    assert reasons - named == set()


# The helper itself: silence for another reason than the stated one must fail a row.
ROWS = rows_of(
    "cli-flag-undefined",
    quiet("a doubt", "full", "Pass `--fast`.", {}, {"--fast": "only_mentioned"}),
    quiet("a verdict", "edit", fenced("rsync --retries"), cli("=5", "=6"), {"--retries": "another program's flag"}),
    quiet("holds", "edit", fenced("sprig --retries 2"), cli("=5", "=6"), {"--retries": "holds"}),
    quiet("already false", "edit", fenced("sprig --gone"), cli("=5", "=6"), {"--gone": "already false"}),
    project=SPRIG,
)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.title)
@pytest.mark.parametrize("broken", [lambda page: (), lambda page: 1 / 0], ids=["finds nothing", "crashes"])
def test_a_quiet_row_fails_if_reading_claims_is_broken(row, broken, tmp_path, monkeypatch):
    verify(row, tmp_path / "sound")
    monkeypatch.setattr(claims, "claims_of", broken)
    with pytest.raises(AssertionError):
        verify(row, tmp_path / "broken")
