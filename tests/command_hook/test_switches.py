"""The command hooks obey the switches in the project's settings file."""

import pytest
from command_hook.hooked_agent import Agent, names
from repos import make_repo, write

from docsdrift.command_hook import respond

CLI = """\
import argparse

parser = argparse.ArgumentParser(prog="ferry")
parser.add_argument("--landing-dir")
parser.add_argument("--retries")
parser.add_argument("--timetable")
parser.add_argument("--loud-horn", action="store_true")
parser.parse_args()
"""
README = """\
# ferry

| Option | Meaning |
| --- | --- |
| `--landing-dir` | Where files land. |
| `--retries` | How often to try. |
| `--timetable` | When to leave. |
| `--loud-horn` | Sounds the horn once. |
"""
PYPROJECT = '[project]\nname = "ferry"\n\n[project.scripts]\nferry = "cli:main"\n\n[tool.docs-drift]\n'
REMOVAL = {"cli.py": CLI.replace('parser.add_argument("--retries")\n', "")}
ADDITION = {"cli.py": CLI.replace("parser.parse_args", 'parser.add_argument("--cargo")\nparser.parse_args')}
NEW_BEHAVIOUR = {"cli.py": CLI.replace("store_true", "count")}


@pytest.fixture
def agent_with(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))

    def start(settings):
        agent = Agent(make_repo(tmp_path, {"cli.py": CLI, "README.md": README, "pyproject.toml": PYPROJECT + settings}))
        agent.send("SessionStart")
        return agent

    return start


@pytest.mark.parametrize(("settings", "reminded"), [("", ["--retries"]), ("nudge_before_finish = false", [])])
def test_the_reminder_can_be_switched_off_and_the_note_stays(agent_with, settings, reminded):
    agent = agent_with(settings)
    assert (names(agent.edit(REMOVAL)), agent.stop()) == (["--retries"], reminded)


@pytest.mark.parametrize(("settings", "added"), [("", ["--cargo"]), ("report_added = false", [])])
def test_added_names_can_be_switched_off(agent_with, settings, added):
    agent = agent_with(settings)
    assert names(agent.edit(ADDITION), "added") == added
    assert bool(agent.send("Stop")) == bool(added)


@pytest.mark.parametrize("settings", ["", "review_prose = true\nnudge_before_finish = false"])
def test_no_passages_unless_they_are_asked_for_and_there_is_a_reminder(agent_with, settings):
    agent = agent_with(settings)
    agent.edit(NEW_BEHAVIOUR)
    assert agent.send("Stop") == {}


@pytest.mark.parametrize("commits", [False, True])
def test_passages_alone_bring_a_reminder_once(agent_with, commits):
    agent = agent_with("review_prose = true")
    assert agent.edit(NEW_BEHAVIOUR) == {}
    if commits:
        agent.commit()
    assert "Sounds the horn once." in agent.send("Stop")["related"][0]["text"]
    agent.send("UserPromptSubmit")
    agent.edit({"cli.py": CLI.replace("store_true", "append")})
    assert agent.send("Stop") == {}


def test_passages_join_the_findings_in_one_reminder(agent_with):
    agent = agent_with("review_prose = true")
    agent.edit({"cli.py": REMOVAL["cli.py"].replace("store_true", "count")})
    assert agent.stop() == ["--retries"]
    assert "Sounds the horn once." in str(agent.told["related"])


def test_passages_use_up_none_of_the_reminders_of_findings(agent_with, monkeypatch):
    monkeypatch.setattr(respond, "MAX_REMINDERS", 1)
    agent = agent_with("review_prose = true")
    agent.edit(NEW_BEHAVIOUR)
    assert "related" in agent.send("Stop")
    agent.edit(REMOVAL)
    assert agent.stop() == ["--retries"]


def test_the_users_change_brings_no_passages(agent_with):
    agent = agent_with("review_prose = true")
    write(agent.root, NEW_BEHAVIOUR)
    agent.edit({"other.py": "count = 1\n"})
    assert agent.send("Stop") == {}


def test_a_bad_switch_is_named(agent_with):
    agent = agent_with('nudge_before_finish = "no"')
    assert "nudge_before_finish must be true or false" in agent.edit(REMOVAL)["not_checked"]
