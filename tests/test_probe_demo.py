"""The demo of docs-drift-probe goes through its four steps, and shows each command."""

import re
import sys

from cli.tool_project import ROOT, run_program


def test_the_demo_goes_from_a_baseline_to_a_prediction(tmp_path):
    status, out, err = run_program([sys.executable, ROOT / "demo" / "probe_api.py"], tmp_path)
    assert (status, err) == (0, ""), out
    commands = re.findall(r"^\$ docs-drift-probe (\w+)", out, re.MULTILINE)
    assert commands == ["accept", "verify", "verify", "verdict", "verify", "verdict", "verify", "history"]
    assert re.findall(r"still in (\S+):", out) == ["README.md:6", "README.md:7"]
    assert list(tmp_path.iterdir()) == []
