"""The files in stored/ were written for release 0.1, and users keep such files. Add to them; never change them."""

import json
from pathlib import Path

import pytest
from repos import make_repo

from docsdrift.cli import main
from docsdrift.model.scan_options import ScanOptions
from docsdrift.repo.trees import WorkTree
from docsdrift.settings import load_options

STORED = Path(__file__).parent / "stored"
SETTINGS = (STORED / "settings-0.1.toml").read_text(encoding="utf-8")
BASELINE = {"baseline-1.json": (STORED / "baseline-1.json").read_bytes()}
# The project that the baseline was taken from.
PROJECT = {
    "sprig.py": 'import argparse\nargparse.ArgumentParser(prog="sprig").add_argument("--jobs", type=int, default=4)\n',
    "README.md": "Run `sprig --gone`.\n\n`--jobs` defaults to `2`.\n\n[Guide](docs/gu%C3%AFde.md)\n",
}


@pytest.mark.parametrize(
    "files", [{".docs-drift.toml": SETTINGS}, {"pyproject.toml": f"[tool.docs-drift]\n{SETTINGS}"}]
)
def test_stored_settings_still_open(tmp_path, files):
    options = load_options(WorkTree.around(str(make_repo(tmp_path, {**files, **BASELINE}))), {}).options
    assert len(options.baseline) == 3
    assert options._replace(baseline=frozenset()) == ScanOptions(
        checks=("+path-ref-missing", "-make-target-missing"),
        min_confidence="high",
        ignore_names=("--legacy", "SPRIG_OLD"),
        ignore_paths=("docs/archive/**",),
        commands=("sp",),
    )


def test_a_stored_baseline_still_hides_its_findings(tmp_path, capsys):
    status = main([str(make_repo(tmp_path, PROJECT)), "--json", "--baseline", str(STORED / "baseline-1.json")])
    report = json.loads(capsys.readouterr().out)
    assert (status, report["suppressed"], report["baseline_unmatched"]) == (0, {"baseline": 3}, [])
    assert {entry["name"]: entry.get("reason") for entry in report["accepted"]} == {
        "--gone": "documented ahead of the release",
        "--jobs": None,
        "docs/gu\u00efde.md": None,
    }
