"""The plugin's settings: where they are read, and what a bad one does."""

import pytest
from hermes.fake_hermes import gist, new
from repos import write

from docsdrift.hermes.config import Config
from docsdrift.session.preferences import Preferences


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, Preferences()),
        (
            {"report_added": "false", "review_prose": "yes"},
            Preferences(switches={"report_added": False, "review_prose": True}),
        ),
        ({"hook_time_budget_s": "2.5", "max_reported": "3"}, Preferences(hook_time_budget_s=2.5, max_reported=3)),
        ({"ignore_names": '["--a","B"]'}, Preferences({"ignore_names": ("--a", "B")})),
        ({"ignore_names": "[--a, 'B']"}, Preferences({"ignore_names": ("--a", "B")})),
        ({"ignore_paths": "my docs/**, old.md"}, Preferences({"ignore_paths": ("my docs/**", "old.md")})),
        ({"checks": "all,-path-missing"}, Preferences({"checks": ("all", "-path-missing")})),
        ({"min_confidence": "high", "checks": None}, Preferences({"min_confidence": "high"})),
    ],
)
def test_good_values(hermes, caplog, given, expected):
    hermes.settings.update(given)
    assert (Config(hermes).read(), caplog.messages) == (expected, [])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("checks", ["no-such-check"]),
        ("min_confidence", "low"),
        ("report_after_edit", "sometimes"),
        ("nudge_before_finish", []),
        ("report_added", 2),
        ("review_prose", {}),
        ("hook_time_budget_s", 0.5),
        ("hook_time_budget_s", "nan"),
        ("hook_time_budget_s", True),
        ("max_reported", 0),
        ("max_reported", 2.5),
        ("ignore_names", [1]),
        ("ignore_paths", {"a": "b"}),
        ("max_reportd", 3),
    ],
)
def test_a_bad_value_is_logged_once_and_its_default_used(hermes, caplog, key, value):
    hermes.settings[key] = value
    config = Config(hermes)
    assert config.read() == config.read() == Preferences()
    assert [key in message for message in caplog.messages] == [True]


def test_settings_win_over_keys_directly_under_the_entry(hermes, caplog):
    hermes.entry.update(max_reported=2, report_added=False, a_key_of_hermes=True)
    hermes.settings["max_reported"] = 3
    assert (Config(hermes).read(), caplog.messages) == (
        Preferences(max_reported=3, switches={"report_added": False}),
        [],
    )


def test_a_newer_hermes_is_asked_through_the_context(hermes):
    hermes.get_config = {"max_reported": 4}.get
    hermes.entry["report_added"] = False
    assert Config(hermes).read() == Preferences(max_reported=4, switches={"report_added": False})


def test_ignore_lists_add_up_with_the_projects(agent, hermes, root):
    write(root, {".docs-drift.toml": 'ignore_names = ["--alpha"]'})
    hermes.settings.update(ignore_names=["--beta"], report_added=False)
    assert gist(agent.patch("cli.py", '"--', '"--the-')) == new("--gamma")


def test_hermes_checks_win_over_the_projects_and_need_no_restart(agent, hermes, root):
    write(root, {".docs-drift.toml": 'checks = ["path-missing"]'})
    assert agent.patch("cli.py", "--alpha", "--first") is None
    hermes.settings["checks"] = ["env-undefined"]
    assert gist(agent.patch("cli.py", "TOOL_HOME", "TOOL_ROOT")) == new("TOOL_HOME")


@pytest.mark.parametrize("settings", [{"checks": ["path-missing"]}, {"min_confidence": "high"}])
def test_added_obeys_the_settings(agent, hermes, settings):
    flag = 'parser.add_argument("--{}")\n    arguments ='
    assert "added" in agent.patch("cli.py", "arguments =", flag.format("delta"))
    hermes.settings.update(settings)
    assert "added" not in (agent.patch("cli.py", "arguments =", flag.format("epsilon")) or {})


def set_both(hermes, root, key, in_the_file, in_hermes):
    write(root, {".docs-drift.toml": f"{key} = {str(in_the_file).lower()}"})
    hermes.settings[key] = in_hermes


WHO_WINS = pytest.mark.parametrize(
    ("in_the_file", "in_hermes", "is_on"),
    [(False, None, False), (True, None, True), (False, True, True), (True, False, False)],
)


@WHO_WINS
def test_the_file_or_hermes_switches_the_reminder(agent, hermes, root, in_the_file, in_hermes, is_on):
    set_both(hermes, root, "nudge_before_finish", in_the_file, in_hermes)
    assert gist(agent.patch("cli.py", '    parser.add_argument("--alpha", default="one")\n', "")) == new("--alpha")
    assert gist(agent.finish()) == ({"open": ["--alpha"]} if is_on else None)


@WHO_WINS
def test_the_file_or_hermes_switches_added_names(agent, hermes, root, in_the_file, in_hermes, is_on):
    set_both(hermes, root, "report_added", in_the_file, in_hermes)
    alpha = '    parser.add_argument("--alpha", default="one")\n'
    entry = agent.patch("cli.py", alpha, alpha + alpha.replace("alpha", "delta"))
    assert [one["name"] for one in (entry or {}).get("added", ())] == (["--delta"] if is_on else [])


@WHO_WINS
def test_the_file_or_hermes_switches_the_review_of_prose(agent, hermes, root, in_the_file, in_hermes, is_on):
    set_both(hermes, root, "review_prose", in_the_file, in_hermes)
    agent.patch("cli.py", 'action="store_true"', 'action="count"')
    assert gist(agent.finish()) == ({"related": ["--gamma"]} if is_on else None)
