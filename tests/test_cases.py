"""The acceptance cases in tests/cases: a small repository, an edit, and what the user then hears.

expect    the exact set of findings, one entry for each doc line; [] means none
told      places, as "doc:line", that a finding or a lead must name
added     "doc:first-last name": an entry of `added` must have that name, and a place within those lines
quiet     places that nothing may name; ["*"] for no finding, lead or `added` at all
skipped   the files that cannot be read or parsed
"""

import re
import tomllib
from pathlib import Path

import pytest
from scans import audit_of, diff_of, lines, set_up

from docsdrift.leads import with_leads
from docsdrift.lists import lacking
from docsdrift.model.families import key_of
from docsdrift.scan.change import scan_change

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]
EVIDENCE = {"full": {"tree"}, "edit": {"edit"}, "history": {"history", "tree"}}


def scan(case, tmp_path):
    """The result, and the entries of `added`."""
    root = set_up(tmp_path, case["mode"], case["before"], case.get("after", {}))
    checks = (case.get("checks", ""),)
    if case["mode"] != "edit":
        return audit_of(root, checks=checks), ()
    diff = diff_of(root, checks=checks)
    return with_leads(diff, scan_change(diff)), lacking.added(diff)


def places(entries):
    return {f"{entry.doc.path}:{line}" for entry in entries for line in (entry.doc.line, *entry.also_at_lines)}


def is_among(added, wanted):
    path, first, last, name = re.fullmatch(r"(.+):(\d+)-(\d+) (.+)", wanted).groups()
    inside = {f"{path}:{line}" for line in range(int(first), int(last) + 1)}
    return bool(inside & places(entry for entry in added if key_of(name) in key_of(entry.name)))


def assert_exactly(expected, result):
    # Where a missing mention belongs is left open.
    found = [re.sub(r"^.*?:\d+(?= \S+-undocumented )", "", line) for line in lines(result)]
    any_name = {f"{one['doc']} {one['check']}" for one in expected if one["name"] == "*"}
    found = [next((f"{start} *" for start in any_name if line.startswith(start + " ")), line) for line in found]
    assert sorted(found) == sorted(f"{one.get('doc', '')} {one['check']} {one['name']}" for one in expected)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, tmp_path):
    assert case.keys() & {"expect", "told", "added", "quiet"}, "the case demands nothing"
    result, added = scan(case, tmp_path)
    if "expect" in case:
        assert_exactly(case["expect"], result)
    named = places([*result.findings, *result.leads])
    assert set(case.get("told", [])) - named == set()
    assert [wanted for wanted in case.get("added", []) if not is_among(added, wanted)] == []
    named |= places(added)
    assert (named if case.get("quiet") == ["*"] else named & set(case.get("quiet", []))) == set()
    assert {finding.evidence for finding in result.findings} <= EVIDENCE[case["mode"]]
    assert [path for path, _ in result.skipped] == case.get("skipped", [])
    assert not result.is_incomplete
