"""A later edit is scanned only for what it touched. The agent must hear what a scan of the whole session would say."""

import pytest
from hermes.fake_hermes import RESOLVED, gist, new
from repos import commit, write

from docsdrift.scan import change


@pytest.fixture
def judged(monkeypatch):
    """The names of the claims that are put to the proof from now on."""
    names, real_prove = [], change.prove

    def prove(page, claim, *others):
        names.append(claim.name)
        return real_prove(page, claim, *others)

    monkeypatch.setattr(change, "prove", prove)
    return names


def test_a_claim_that_an_earlier_edit_touched_and_left_true_is_judged_again_only_at_the_end(agent, judged):
    agent.patch("cli.py", 'default="one"', 'default="one", help="by default, one"')
    assert "--alpha" in judged
    del judged[:]
    assert gist(agent.patch("cli.py", "TOOL_HOME", "TOOL_FOLDER")) == new("TOOL_HOME")
    assert "--alpha" not in judged
    assert gist(agent.finish())["open"] == ["TOOL_HOME"]
    assert "--alpha" in judged


def test_a_finding_stays_open_through_an_edit_of_something_else(agent):
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.patch("cli.py", "TOOL_HOME", "TOOL_FOLDER")) == new("TOOL_HOME", still_open=2)
    assert gist(agent.patch("README.md", "--alpha", "--first")) == {"still_open": 1, "resolved": 1}


def test_undoing_the_fix_of_a_stale_line_opens_it_again(agent):
    agent.patch("README.md", "# tool", "# The tool")  # so that the page never returns to what it was
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED
    assert gist(agent.patch("README.md", "--first", "--alpha")) == new("--alpha")


def test_a_withheld_line_is_reported_once_a_later_edit_ends_the_doubt(agent, root):
    write(root, {"docs/guide.md": "```sh\ntool --gamma\n```\n", "README.md": "# tool\n"})
    commit(root)
    assert "new" not in (agent.patch("cli.py", "--gamma", "--gamma-ray") or {})  # argparse takes it as an abbreviation
    assert gist(agent.patch("cli.py", "--gamma-ray", "--delta"))["new"] == ["--gamma"]
