"""What only real Hermes can show: that it loads the plugin, calls it as expected, and passes its words on."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hermes.fake_hermes import RESOLVED, data, gist, new
from integration.extras import module, published_copy
from integration.test_install import git_url, wheel

from demo.harness.chat import Chat
from demo.harness.hermes import Hermes
from demo.harness.model import Call, ScriptedModel, patch, terminal
from demo.harness.project import CLI, copy_example, git, replace_in
from demo.harness.scenarios import CONFIGURATION, FLAG_LINES, README, places, rename_flag, sed
from demo.harness.transcript import entries, results, user_messages
from docsdrift import __version__

pytestmark = pytest.mark.usefixtures("hermes_executable")

RENAMED = new("--output-dir", still_open=2)  # one name, in two docs
BOTH_RESOLVED = {"still_open": 0, "resolved": 2}
SKILL = Call("skill_view", {"name": "docs-drift:review-prose"})
AUDIT_SKILL = Call("skill_view", {"name": "docs-drift:audit-docs"})
SMALLER_LIMIT = patch(CLI, "args.pattern, args.max_size)", "args.pattern, args.max_size // 2)")
RENAME_VARIABLE = terminal(sed("NOTESYNC_SKIP", "NOTESYNC_EXCLUDE", CLI))


@pytest.fixture
def start(tmp_path):
    """Gives Hermes in a copy of the example project, and a model that takes these steps."""
    with ExitStack() as stack:

        def started(*steps, from_git=True):
            model = stack.enter_context(ScriptedModel(steps))
            hermes = Hermes(tmp_path, copy_example(tmp_path / "notesync"), model)
            if from_git:
                hermes.install_plugin()
            return hermes, model

        yield started


def told(model):
    return [gist(entry or None) for entry in entries(model.messages)]


def code_beside(passages, doc, line):
    """The code's place for each passage that holds this line."""
    starts = [(*passage["doc"].split(":"), passage) for passage in passages]
    return [
        passage["code"] for path, first, passage in starts if path == doc and int(first) <= line <= passage["end_line"]
    ]


def configure(hermes, **settings):
    for key, value in settings.items():
        hermes.succeed("config", "set", f"plugins.entries.docs-drift.settings.{key}", value)


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_pip_entry_point_brings_the_hooks_and_the_skill(start, tmp_path, package):
    module("pip")
    hermes, model = start(rename_flag(CLI), SKILL, AUDIT_SKILL, "Done.", "Done.", from_git=False)
    site = tmp_path / "site"  # Hermes' own environment is shared, so it is left as it is
    source = published_copy(tmp_path / "source")
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", site, package(source)], check=True)
    assert (site / f"hermes_docs_drift-{__version__}.dist-info").is_dir()
    hermes.variables["PYTHONPATH"] = str(site)
    hermes.succeed("plugins", "enable", "docs-drift")
    hermes.play("Rename the flag.")
    assert not (hermes.home / "plugins" / "docs-drift").exists()
    edit, *skills = results(model.messages)
    assert places(edit["docs_drift"]["new"]) == FLAG_LINES
    assert ["docs_drift_related" in skill["content"] for skill in skills] == [True, True]


def test_the_subcommand_is_the_command_line(start):
    hermes, _ = start()
    assert hermes.run("docs-drift").returncode == 0
    replace_in(hermes.project / CLI, "--output-dir", "--out-dir")
    found = hermes.run("docs-drift", "--since", "HEAD", "--json")
    assert (found.returncode, places(json.loads(found.stdout)["findings"])) == (1, FLAG_LINES)
    refused = hermes.run("docs-drift", "--since", "nowhere")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "'nowhere' is not a commit" in refused.stderr


def test_the_command_in_a_note_makes_the_fixes(start):
    def run_the_hint(messages):
        return terminal(re.search("`([^`]+ git apply)`", entries(messages)[-1]["note"])[1])

    hermes, model = start(rename_flag(CLI), run_the_hint, "Done.")
    hermes.play("Rename the flag.")
    assert told(model) == [RENAMED, BOTH_RESOLVED], results(model.messages)[-1]
    assert git(hermes.project, "grep", "-c", "-e", "--out-dir").split() == [
        f"{README}:2",
        f"{CONFIGURATION}:1",
        f"{CLI}:1",
    ]


def test_the_tools_and_the_skill(start):
    def explain_first(messages):
        return Call("docs_drift_explain", {"finding_id": entries(messages)[-1]["new"][0]["id"]})

    hermes, model = start(
        SMALLER_LIMIT,
        SKILL,
        Call("docs_drift_related", {}),
        rename_flag(CLI),
        explain_first,
        Call("docs_drift_scan", {"changed_only": True}),
        Call("docs_drift_scan", {"checks": "spelling"}),
    )
    hermes.play("Halve the size limit and rename the flag.")
    offered = {tool["function"]["name"] for tool in model.requests[0]["tools"]}
    assert {"docs_drift_scan", "docs_drift_explain", "docs_drift_related"} <= offered
    edit, skill, related, _, explained, scanned, refused = results(model.messages)
    assert "docs_drift" not in edit
    assert "cite the code line" in skill["content"]
    assert code_beside(related["related"], README, 14) == [f"{CLI}:38"]
    assert any("--out-dir" in row["text"] for row in explained["code_context"])
    assert places(scanned["findings"]) == FLAG_LINES
    assert "spelling" in refused["error"]


def test_a_page_is_audited_with_no_change(start):
    hermes, model = start(
        AUDIT_SKILL,
        Call("docs_drift_scan", {"path": CONFIGURATION}),
        Call("docs_drift_related", {"path": CONFIGURATION}),
        "Done.",
    )
    with (hermes.project / CONFIGURATION).open("a") as page:
        page.write("\nSee the [limits](#limits).\n")
    git(hermes.project, "commit", "--quiet", "--all", "--message", "Link to the limits")
    hermes.play("What is wrong in the configuration page?")
    skill, scanned, related = results(model.messages)
    assert "# Audit a page" in skill["content"]
    assert (scanned["findings"], len(scanned["leads"]), scanned["more_leads"]) == ([], 1, 0)
    assert "#limits" in scanned["leads"][0]["doc_quote"]
    members = [one for section in related["sections"] for family in section["families"] for one in family["members"]]
    assert [one["doc_line"] for one in members if one["name"] == "NOTESYNC_SKIP" and CLI in one["code"]] == [6]
    assert related["related"] == []


def test_settings_typed_with_config_set_and_review_prose(start):
    hermes, model = start(SMALLER_LIMIT, rename_flag(CLI), "Done.", "I have read the passages.")
    configure(hermes, review_prose="true", report_after_edit="false", ignore_paths='["docs/**"]')
    hermes.play("Halve the size limit and rename the flag.")
    assert told(model) == [None, None]
    _, reminder = user_messages(model.messages)
    assert gist(reminder)["open"] == ["--output-dir"]
    assert code_beside(data(reminder)["related"], README, 14)


def test_each_way_of_changing_files_is_reported_in_its_own_result(start):
    in_script = f"from hermes_tools import patch\npatch({CLI!r}, '--output-dir', '--out-dir')"
    hermes, model = start(
        Call("patch", {"mode": "patch", "patch": f"*** Begin Patch\n*** Delete File: {CONFIGURATION}\n*** End Patch"}),
        terminal("git checkout ."),
        Call("execute_code", {"code": in_script}),
        terminal("git stash"),
        terminal("git stash pop"),
        terminal("git -c user.name=A -c user.email=a@example.invalid commit -am Rename"),
        [rename_flag(README), rename_flag(CONFIGURATION)],
        terminal("cd notesync"),
        patch("cli.py", "default=512", "default=256"),
        "Done.",
        "Done.",
    )
    hermes.play("Tidy up.")
    *before, one, other, moved, default = told(model)
    assert before == [new(CONFIGURATION), RESOLVED, RENAMED, BOTH_RESOLVED, RENAMED, None]
    assert sum(entry["resolved"] for entry in (one, other) if entry) == 2
    assert (moved, default) == (None, new("--max-size"))
    assert gist(user_messages(model.messages)[1]) == {"open": ["--max-size"]}


def test_a_background_command_is_reported_when_the_agent_sees_it_end(start, tmp_path):
    signal = tmp_path / "signal"

    def wait(messages):
        signal.touch()
        return Call("process", {"action": "wait", "session_id": results(messages)[0]["session_id"]})

    command = f"until [ -e '{signal}' ]; do sleep 0.1; done; {RENAME_VARIABLE.arguments['command']}"
    hermes, model = start(Call("terminal", {"command": command, "background": True}), wait, "Done.")
    hermes.play("Rename the variable.")
    assert told(model) == [None, new("NOTESYNC_SKIP")]


def test_a_parent_is_told_what_its_subagent_left_open(start):
    goal, parent_heard = "Rename the variable.", []

    def step(messages):
        """The subagent runs in the background, so the two take their steps in any order."""
        if goal in user_messages(messages)[0]:
            return "Renamed." if results(messages) else RENAME_VARIABLE
        if not results(messages):
            return Call("delegate_task", {"goal": goal})
        parent_heard[:] = filter(None, entries(messages))
        return "Done." if parent_heard else terminal(f"sleep 1; echo {len(messages)}")

    hermes, _ = start(*[step] * 40)
    hermes.play("Have it done.")
    assert list(map(gist, parent_heard)) == [new("NOTESYNC_SKIP")]


def test_a_changed_setting_needs_no_restart(start):
    def switch_off(_):
        configure(hermes, ignore_names="NOTESYNC_SKIP")
        return RENAME_VARIABLE

    hermes, model = start(rename_flag(CLI), switch_off, "Done.", "Done.")
    hermes.play("Rename both.")
    assert told(model) == [RENAMED, None]
    assert results(model.messages)[1]["exit_code"] == 0


def test_a_worktree_session_is_checked_in_its_worktree(start):
    hermes, model = start(RENAME_VARIABLE, rename_flag(CLI), "Done.", "Done.")
    hermes.succeed("chat", "--quiet", "--yolo", "--worktree", "--query", "Rename both.")
    assert told(model) == [new("NOTESYNC_SKIP"), {**RENAMED, "still_open": 3}]
    assert git(hermes.project, "diff", "--", CLI) == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_turn_that_hermes_gives_no_reminder_is_made_up_for_in_the_next(start):
    hermes, model = start(RENAME_VARIABLE, "First answer.", "Second answer.", "Third answer.")
    configure(hermes, report_after_edit="false")
    with Chat(hermes, "--yolo") as chat:
        for line, answer in (("Rename it.", "First answer."), ("Thanks.", "Second answer."), ("Bye.", "Third answer.")):
            chat.type(line, until=answer)
    first, second, third = user_messages(model.messages)
    assert (first, third) == ("Rename it.", "Bye.")
    assert second.startswith("Thanks.") and "docs/configuration.md:6" in second
