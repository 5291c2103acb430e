"""Each thing is said once, under each of the plugin's settings. What holds in every host is in tests/session."""

import json

import pytest
from hermes.fake_hermes import CLI, RESOLVED, data, gist, new, replace

ADD_FLAG = ("    arguments =", '    parser.add_argument("--delta", help="the fourth")\n    arguments =')


def rename_all(agent):
    return agent.write("cli.py", CLI.replace('"--', '"--the-'))


def test_a_finding_is_new_once(agent):
    entry = agent.patch("cli.py", "--alpha", "--first")
    assert list(entry) == ["note", "still_open", "new"]
    (finding,) = entry["new"]
    assert {key: finding[key] for key in ("check", "name", "doc", "evidence", "confidence", "suggestion")} == {
        "check": "cli-flag-undefined",
        "name": "--alpha",
        "doc": "README.md:5",
        "evidence": "edit",
        "confidence": "high",
        "suggestion": "--first was added; if it replaces --alpha, use it here.",
    }
    assert agent.patch("util.py", "* 2", "* 3") is None
    assert agent.patch("README.md", "# tool\n", "# tool\n\nIt moves lines.\n") is None
    assert gist(agent.patch("cli.py", "TOOL_HOME", "TOOL_ROOT")) == new("TOOL_HOME", still_open=2)


def test_accepting_a_finding_in_the_baseline_file_is_suppression(agent):
    agent.write("accepted.json", '{"findings": []}')
    agent.write(".docs-drift.toml", 'baseline = "accepted.json"')
    findings = agent.patch("cli.py", "--alpha", "--first")["new"]
    assert gist(agent.write("accepted.json", json.dumps({"findings": findings}))) == {"still_open": 0, "suppressed": 1}


def test_the_baseline_at_the_root_needs_no_setting(agent):
    findings = agent.patch("cli.py", "--alpha", "--first")["new"]
    entry = agent.write(".docs-drift-baseline.json", json.dumps({"findings": findings}))
    assert gist(entry) == {"still_open": 0, "suppressed": 1}
    assert agent.tool("scan")["suppressed"] == {"baseline": 1}


def test_an_added_flag_stays_open_until_a_doc_mentions_it(agent):
    entry = agent.patch("cli.py", *ADD_FLAG)
    assert gist(entry) == {"still_open": 1, "added": ["--delta"]}
    assert (entry["added"][0]["doc"].partition(":")[0], entry["added"][0]["code"]) == ("README.md", "cli.py:10")
    assert agent.patch("util.py", "* 2", "* 3") is None
    assert gist(agent.finish()) == {"added": ["--delta"]}
    assert gist(agent.patch("docs/guide.md", "Nothing yet.", "Use --delta with care.")) == RESOLVED


def test_added_can_be_switched_off(agent, hermes):
    hermes.settings["report_added"] = False
    assert (agent.patch("cli.py", *ADD_FLAG), agent.finish()) == (None, None)


def test_the_reminder_lists_all_that_is_open_and_comes_once(agent):
    agent.patch("cli.py", "--alpha", "--first")
    agent.patch("cli.py", "TOOL_HOME", "TOOL_ROOT", delivered=False)
    assert gist(agent.finish()) == {"open": ["--alpha", "TOOL_HOME"]}
    assert agent.finish(attempt=1) is None
    assert agent.next_turn() is None
    agent.patch("util.py", "* 2", "* 3")
    assert agent.finish() is None


def test_further_drift_gets_a_reminder_in_a_later_turn_only(agent):
    agent.patch("cli.py", "--alpha", "--first")
    agent.finish()
    agent.patch("cli.py", "TOOL_HOME", "TOOL_ROOT")
    assert agent.finish(attempt=1) is None
    agent.next_turn()
    assert gist(agent.finish()) == {"open": ["--alpha", "TOOL_HOME"]}


def test_the_reminder_comes_after_another_plugins_nudge(agent):
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.finish(attempt=2)) == {"open": ["--alpha"]}


def test_the_reminder_gives_current_lines_and_leaves_out_what_the_user_fixed(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    agent.patch("cli.py", "TOOL_HOME", "TOOL_ROOT")
    replace(root / "README.md", "TOOL_HOME", "TOOL_ROOT")
    replace(root / "README.md", "# tool\n", "# tool\n\nHello.\n")
    assert [finding["doc"] for finding in data(agent.finish())["open"]] == ["README.md:7"]


def test_the_reminder_can_be_switched_off(agent, hermes):
    hermes.settings["nudge_before_finish"] = False
    assert gist(agent.patch("cli.py", "--alpha", "--first")) == new("--alpha")
    assert agent.finish() is None


def test_in_reminder_only_mode_edits_start_no_scan(agent, hermes, children):
    hermes.settings["report_after_edit"] = False
    assert (agent.patch("cli.py", "--alpha", "--first"), children) == (None, [])
    assert gist(agent.finish()) == {"open": ["--alpha"]}
    assert agent.patch("README.md", "--alpha", "--first") is None


def test_with_both_switched_off_nothing_is_watched(agent, hermes, root, children):
    hermes.settings.update(report_after_edit=False, nudge_before_finish=False)
    assert agent.run(lambda: replace(root / "cli.py", "--alpha", "--first")) is None
    assert (agent.finish(), agent.next_turn(), children) == (None, None, [])


def test_a_turn_with_no_reminder_is_made_up_for_once(agent, hermes, root):
    hermes.settings["report_after_edit"] = False
    assert agent.run(lambda: replace(root / "cli.py", "--alpha", "--first")) is None
    assert gist(agent.next_turn()) == {"open": ["--alpha"]}
    assert agent.next_turn() is None


def test_only_a_note_that_was_lost_is_repeated_in_the_next_turn(agent):
    agent.patch("cli.py", "--alpha", "--first")
    agent.patch("cli.py", "TOOL_HOME", "TOOL_ROOT", delivered=False)
    assert gist(agent.next_turn()) == {"open": ["TOOL_HOME"]}
    assert agent.next_turn() is None


def test_a_lost_note_is_not_repeated_once_the_user_has_fixed_the_doc(agent, root):
    agent.patch("cli.py", "--alpha", "--first", delivered=False)
    replace(root / "README.md", "--alpha", "--first")
    assert agent.next_turn() is None


def test_a_long_list_is_cut_and_counted_and_goes_on_with_the_next_news(agent, hermes):
    hermes.settings.update(max_reported=2, report_added=False)
    assert gist(rename_all(agent)) == {"still_open": 3, "new": ["--alpha", "--beta"], "more": 1}
    assert agent.patch("util.py", "* 2", "* 3") is None
    assert gist(agent.patch("README.md", "--alpha", "--the-alpha")) == {**new("--gamma", still_open=2), "resolved": 1}


def test_a_long_reminder_is_cut_and_counted(agent, hermes):
    hermes.settings.update(max_reported=2, report_added=False)
    rename_all(agent)
    assert gist(agent.finish()) == {"open": ["--alpha", "--beta"], "more": 1}
    assert (agent.next_turn(), agent.finish()) == (None, None)


def test_review_prose_adds_passages_to_the_one_reminder(agent, hermes):
    hermes.settings["review_prose"] = True
    agent.patch("cli.py", 'action="store_true"', 'action="count"')
    agent.patch("cli.py", '    parser.add_argument("--alpha", default="one")\n', "")
    reminder = agent.finish()
    assert gist(reminder)["open"] == ["--alpha"]
    assert "the third" in data(reminder)["related"][0]["text"]
    assert (agent.finish(attempt=1), agent.next_turn(), agent.finish()) == (None, None, None)


@pytest.mark.parametrize(("review_prose", "expected"), [(True, {"related": ["--gamma"]}), (False, None)])
def test_passages_alone_bring_a_reminder_only_with_review_prose(agent, hermes, review_prose, expected):
    hermes.settings["review_prose"] = review_prose
    assert agent.patch("cli.py", 'action="store_true"', 'action="count"') is None
    assert gist(agent.finish()) == expected
