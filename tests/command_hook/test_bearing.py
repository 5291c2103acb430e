"""A step compares an earlier edit again if it has to do with it. Each story ends in a finding that needs that."""

import pytest
from command_hook.hooked_agent import Agent, names
from repos import make_repo
from scans import table

CLI = """\
import argparse

parser = argparse.ArgumentParser(prog="ferry")
parser.add_argument("--landing-dir")
parser.add_argument("--retries", type=int, default=3)
parser.add_argument("--timetable")
parser.parse_args()
"""
OPTIONS = """\
| Option | Default |
| --- | --- |
| `--landing-dir` | |
| `--retries` | `3` |
| `--timetable` | |
"""
FILES = {
    "pyproject.toml": '[project]\nname = "ferry"\n\n[project.scripts]\nferry = "cli:main"\n',
    "cli.py": CLI,
    "docs/options.md": OPTIONS,
    "docs/guide.md": "# Guide\n\n## Leaving the port\n",
    "docs/start.md": "See [how to leave](guide.md#leaving-the-port).\n",
}
ONE_MORE = CLI.replace("parser.parse_args", 'parser.add_argument("--cargo")\nparser.parse_args')


@pytest.fixture
def agent(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    agent = Agent(make_repo(tmp_path, FILES))
    agent.send("SessionStart")
    return agent


@table(
    "change, page, mended",
    ("a default", {"cli.py": CLI.replace("=3", "=4")}, "docs/options.md", OPTIONS.replace("`3`", "`4`")),
    ("a new name", {"cli.py": ONE_MORE}, "docs/options.md", OPTIONS + "| `--cargo` | |\n"),
    ("a heading", {"docs/guide.md": "# Guide\n\n## Sailing\n"}, "docs/start.md", "See [it](guide.md#sailing).\n"),
    ("a deleted page", {"docs/guide.md": False}, "docs/start.md", "Just sail.\n"),
)
def test_a_mended_page_that_is_put_back_is_reported_as_before(agent, change, page, mended):
    first = agent.edit(change)
    assert agent.edit({page: mended})["still_open"] == 0
    agent.edit({"other.py": "count = 1\n"})
    again = agent.edit({page: FILES[page]})
    assert names(again) + names(again, "added") == names(first) + names(first, "added") != []


@pytest.mark.parametrize("later", ["other.py", "cli.py"])
def test_a_later_edit_makes_no_finding_of_what_another_file_put_in_doubt(agent, later):
    agent.edit({"plugins.py": "count = 1\n"})
    agent.commit()
    code = CLI.replace('parser.add_argument("--landing-dir")\n', "").replace("=3", "=4")
    builder = 'def extend(parser):\n    for name in load():\n        parser.add_argument(f"--{name}")\n'
    told = agent.edit({"cli.py": code, "plugins.py": builder})
    assert (names(told), names(told, "leads")) == (["--retries"], ["--landing-dir"])
    assert agent.edit({later: code + "# a note\n" if later == "cli.py" else "count = 1\n"}) == {}


def test_a_half_written_file_that_has_the_name_resolves_nothing_at_a_later_edit(agent):
    agent.edit({"plugins.py": "count = 1\n"})
    agent.commit()
    assert names(agent.edit({"cli.py": CLI.replace('parser.add_argument("--landing-dir")\n', "")})) == ["--landing-dir"]
    agent.edit({"plugins.py": 'def extend(:\n    parser.add_argument("--landing-dir")\n'})
    assert "resolved" not in agent.edit({"other.py": "count = 1\n"})
    assert names(agent.send("Stop"), "open") == ["--landing-dir"]
