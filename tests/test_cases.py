"""The acceptance cases in tests/cases: a small repository, an edit, and the exact set of findings.

`expect` has one entry for each doc line, and [] means silence. `skipped` lists the files that cannot be read or parsed.
"""

import re
import tomllib
from pathlib import Path

import pytest
from scans import lines, play

FILES = sorted(Path(__file__).with_name("cases").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]
EVIDENCE = {"full": {"tree"}, "edit": {"edit"}, "history": {"history", "tree"}}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, tmp_path):
    result = play(tmp_path, case["mode"], case["before"], case.get("after", {}), checks=(case.get("checks", ""),))
    # Where a missing mention belongs is left open.
    found = [re.sub(r"^.*?:\d+(?= \S+-undocumented )", "", line) for line in lines(result)]
    any_name = {f"{one['doc']} {one['check']}" for one in case["expect"] if one["name"] == "*"}
    found = [next((f"{start} *" for start in any_name if line.startswith(start + " ")), line) for line in found]
    assert sorted(found) == sorted(f"{one.get('doc', '')} {one['check']} {one['name']}" for one in case["expect"])
    assert {finding.evidence for finding in result.findings} <= EVIDENCE[case["mode"]]
    assert [path for path, _ in result.skipped] == case.get("skipped", [])
    assert not result.is_incomplete
