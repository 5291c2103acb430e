"""Each demo passes in real Hermes, with the plugin installed from git, and prints what evidence/demos holds."""

import pytest

from demo.harness.project import ROOT
from demo.record import DEMOS, transcript

pytestmark = pytest.mark.usefixtures("hermes_executable")


@pytest.mark.parametrize("name", DEMOS)
def test_a_demo_passes_and_its_transcript_is_current(name):
    passed, printed = transcript(name)
    assert passed, printed
    # Each run has a temporary folder of its own, so a path that leaked into a transcript fails here too.
    recorded = (ROOT / "evidence" / "demos" / f"{name}.txt").read_text(encoding="utf-8")
    assert printed == recorded, "if the change is meant, commit it and run demo/record.py"
