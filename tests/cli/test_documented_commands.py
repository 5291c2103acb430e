"""The shell commands of docs/adopting.md, run as they are printed."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from cli.tool_project import DEAD_LINK, RENAME, ROOT, make_project, run_program
from repos import git, write

BASELINE = ".docs-drift-baseline.json"


def bash():
    """On Windows a bare `bash` is the launcher of WSL, so it is the one that comes with git."""
    if os.name != "nt":
        return "bash"
    folders = Path(shutil.which("git")).parents
    found = next((folder / "bin/bash.exe" for folder in folders if (folder / "bin/bash.exe").is_file()), None)
    return found or pytest.skip("git came without bash")


# Release 0.1.0 told users to make a baseline in this way.
SHELL_RECIPE = """
baseline=.docs-drift-baseline.json
test -e $baseline || echo '{"findings": []}' > $baseline
docs-drift --baseline $baseline --json --exit-zero > $baseline.new && mv $baseline.new $baseline
"""


def run_documented(heading, root):
    section = (ROOT / "docs/adopting.md").read_text().partition(f"## {heading}\n")[2]
    return run_in_a_shell(re.search(r"(?s)```sh\n(.*?)```", section)[1], root)


def run_in_a_shell(commands, root):
    program = f'docs-drift() {{ {shlex.quote(sys.executable)} -m docsdrift "$@"; }}\n'
    return run_program([bash(), "-ec", program + commands], root, PYTHONPATH=ROOT)


def accept_old_drift(root):
    return run_in_a_shell(SHELL_RECIPE, root)


def test_the_documented_command_and_the_shell_recipe_refresh_each_others_file(tmp_path):
    root = make_project(tmp_path, {**DEAD_LINK, BASELINE: '{"findings": []}'})
    assert accept_old_drift(root).status == 0
    write(root, RENAME)
    assert run_documented("Accept old drift with a baseline", root).status == 0
    assert accept_old_drift(root).status == 0
    assert json.loads(run_in_a_shell("docs-drift --json", root).out)["suppressed"] == {"baseline": 2}


def test_a_report_may_be_redirected_into_a_first_baseline(tmp_path):
    root = make_project(tmp_path, DEAD_LINK)
    assert run_in_a_shell(f"docs-drift --json --exit-zero > {BASELINE}; docs-drift", root).status == 0


@pytest.mark.parametrize("settings", ["", f'baseline = "{BASELINE}"'])
def test_making_the_baseline_again_keeps_its_reasons(tmp_path, settings):
    root = make_project(tmp_path, {**DEAD_LINK, ".docs-drift.toml": settings})
    assert accept_old_drift(root).status == 0
    first = json.loads((root / BASELINE).read_text())
    first["findings"][0]["reason"] = "written next week"
    write(root, {BASELINE: json.dumps(first), **RENAME})
    assert accept_old_drift(root).status == 0
    second = json.loads((root / BASELINE).read_text())
    assert [entry["reason"] for entry in second["accepted"]] == ["written next week"]
    assert [entry["name"] for entry in second["findings"]] == ["--output-dir"]


def test_a_scan_that_fails_leaves_the_baseline_as_it_was(tmp_path):
    kept = '{"findings": [{"id": "DD-1a2b3c4d", "reason": "kept"}]}'
    root = make_project(tmp_path, {BASELINE: kept, ".docs-drift.toml": "checks = ["})
    assert accept_old_drift(root).status == 2
    assert (root / BASELINE).read_text() == kept


@pytest.mark.parametrize(
    ("edit", "why"), [({}, "The patch is empty."), (DEAD_LINK, "The patch is empty: none of them has a certain fix")]
)
def test_applying_no_fix_succeeds_and_says_why(tmp_path, edit, why):
    status, _, err = run_documented("Apply the fixes", make_project(tmp_path, edited=edit))
    assert status == 0
    assert why in err


def test_applying_a_certain_fix(tmp_path):
    root = make_project(tmp_path, edited=RENAME)
    assert run_documented("Apply the fixes", root).status == 0
    assert "+sprig --out-dir out" in git(root, "diff", "README.md")
