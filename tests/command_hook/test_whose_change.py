"""Who is told of what, with users, git, subagents and background commands at work. The hook runs in this process."""

import shutil

import pytest
from checks.samples import CLI, SPRIG, cli, fenced
from command_hook.hooked_agent import Agent, names
from repos import commit, git, make_repo, write

from docsdrift.command_hook import judge, look, respond
from docsdrift.command_hook.news import MAY_NOT_BE_YOURS
from docsdrift.model.errors import OutOfTime

README = fenced("sprig --output-dir a", "sprig --retries 2")
FILES = SPRIG | {"README.md": README}
RENAME = cli("--output-dir", "--out-dir")
BOTH = {"sprig/cli.py": CLI.replace("--output-dir", "--out-dir").replace("--retries", "--tries")}
FIX = {"README.md": README.replace("--output-dir", "--out-dir")}
RUNNING_SHELL = [{"id": "b", "type": "shell", "status": "running"}]
RUNNING_SUBAGENT = [{"id": "child", "type": "subagent", "status": "running"}]


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return make_repo(tmp_path, FILES)


@pytest.fixture
def agent(root):
    agent = Agent(root)
    agent.send("SessionStart")
    return agent


def test_the_users_edit_between_two_calls_is_not_the_agents(agent):
    agent.edit({})
    write(agent.root, RENAME)
    assert (agent.edit({}), agent.stop()) == ({}, [])
    assert names(agent.edit(BOTH)) == ["--retries"]


def test_the_users_stale_page_stays_theirs_when_the_agent_moves_it(agent):
    write(agent.root, RENAME)
    assert (agent.git("mv", "README.md", "USAGE.md"), agent.stop()) == ({}, [])


@pytest.mark.parametrize("command", [("merge", "--squash", "other"), ("cherry-pick", "other"), ("stash", "pop")])
def test_older_work_that_git_brings_is_not_the_agents(root, command):
    git(root, "checkout", "-qb", "other")
    write(root, RENAME)
    git(root, "stash") if "stash" in command else commit(root)
    git(root, "checkout", "-q", "main")
    agent = Agent(root)
    assert (agent.git(*command), agent.stop()) == ({}, [])
    assert names(agent.edit(BOTH)) == ["--retries"]


def test_one_command_that_merges_and_edits_answers_for_the_edit(root):
    git(root, "checkout", "-qb", "other")
    write(root, RENAME)
    commit(root)
    git(root, "checkout", "-q", "main")
    agent = Agent(root)
    with agent.running():
        git(root, "merge", "other")
        write(root, BOTH)
    assert names(agent.told) == ["--retries"]


def test_the_agents_own_stash_comes_back_as_its_own(agent):
    with agent.running():
        write(agent.root, RENAME)
        git(agent.root, "stash")
    assert agent.told == {}
    (finding,) = agent.git("stash", "pop")["new"]
    assert agent.git("stash")["resolved"] == [finding["id"]]
    assert names(agent.git("stash", "pop")) == ["--output-dir"]


@pytest.mark.parametrize("how", ["--ff-only", "--no-ff"])
def test_merging_its_own_branch_resolves_nothing(agent, how):
    agent.git("checkout", "-qb", "work")
    agent.edit(RENAME)
    agent.commit()
    with agent.running():
        git(agent.root, "checkout", "main")
        git(agent.root, "merge", how, "--no-edit", "work")
    assert (agent.told, agent.stop()) == ({}, ["--output-dir"])


def test_a_push_and_a_pull_resolve_nothing(agent, tmp_path):
    git(tmp_path, "clone", "-q", "--bare", str(agent.root), "hub")
    agent.edit(RENAME)
    agent.commit()
    agent.git("push", str(tmp_path / "hub"), "main")
    git(tmp_path, "clone", "-q", "hub", "theirs")
    write(tmp_path / "theirs", BOTH)
    commit(tmp_path / "theirs")
    assert agent.git("pull", "--ff-only", str(tmp_path / "theirs"), "main") == {}
    assert agent.stop() == ["--output-dir"]


def test_switching_the_check_off_resolves_nothing(agent):
    (finding,) = agent.edit(RENAME)["new"]
    told = agent.edit({".docs-drift.toml": 'checks = ["path-missing"]\n'})
    assert (told["suppressed"], "resolved" in told) == ([finding["id"]], False)


def test_a_moved_doc_is_moved(agent):
    (finding,) = agent.edit(RENAME)["new"]
    told = agent.git("mv", "README.md", "USAGE.md")
    assert (told["moved"], names(told), "resolved" in told) == ([finding["id"]], ["--output-dir"], False)


@pytest.mark.parametrize("commits", [True, False])
def test_a_line_that_became_true_in_the_session_is_watched(agent, commits):
    code = "def load_cargo(a):\n    pass\n"
    agent.edit({"sprig/__init__.py": code, "API.md": "```python\nfrom sprig import load_cargo\n```\n"})
    if commits:
        agent.commit()
    agent.edit({"sprig/other.py": "pass\n"})
    told = agent.edit({"sprig/__init__.py": code.replace("load_cargo", "stow")})
    assert [finding["doc"] for finding in told["new"]] == ["API.md:2"]


def test_a_fix_that_is_undone_is_news_again(agent):
    agent.edit(RENAME)
    agent.edit(FIX)
    assert names(agent.git("checkout", "README.md")) == ["--output-dir"]


def test_a_name_that_moves_to_another_file_and_is_then_taken_out(agent):
    line = 'token = os.environ.get("SPRIG_API_TOKEN")\n'
    agent.edit({"docs/use.md": "Set the environment variable `SPRIG_API_TOKEN`.\n"})
    agent.commit()
    agent.edit({"sprig/auth.py": "import os\n" + line})
    assert agent.edit({"sprig/cli.py": CLI.replace(line, "")}) == {}
    assert names(agent.edit({"sprig/auth.py": "import os\n"})) == ["SPRIG_API_TOKEN"]


def test_a_step_leaves_out_earlier_edits_that_bear_on_no_doc(agent, monkeypatch):
    for number in range(3):
        agent.edit({f"sprig/part{number}.py": f"def part{number}():\n    pass\n"})
    compared, rescan = [], judge.rescan
    monkeypatch.setattr(judge, "rescan", lambda diff, **more: compared.append(len(diff.pairs)) or rescan(diff, **more))
    agent.edit(RENAME)
    agent.stop()
    assert compared == [1, 4]


def test_a_step_leaves_out_earlier_edits_that_were_mended(agent, monkeypatch):
    agent.edit(RENAME)
    agent.edit(FIX)
    compared, rescan = [], judge.rescan
    monkeypatch.setattr(judge, "rescan", lambda diff, **more: compared.append(len(diff.pairs)) or rescan(diff, **more))
    agent.edit({"sprig/part.py": "def part():\n    pass\n"})
    assert compared == [1]


@pytest.mark.parametrize("commits", [False, True])
def test_a_mended_line_that_is_put_back_later_is_reported_at_once(agent, commits):
    agent.edit(RENAME)
    agent.edit(FIX)
    if commits:
        agent.commit()
    agent.edit({"sprig/part.py": "def part():\n    pass\n"})
    assert names(agent.edit({"README.md": README})) == ["--output-dir"]


def test_a_finding_that_the_settings_hid_comes_back_with_their_change(agent):
    agent.edit({".docs-drift.toml": 'ignore_names = ["--output-dir"]'})
    assert names(agent.edit(RENAME)) == []
    assert names(agent.edit({".docs-drift.toml": ""})) == ["--output-dir"]


def test_a_failure_does_not_hide_what_is_open(agent):
    agent.edit(RENAME)
    told = agent.edit({".docs-drift.toml": "not TOML"})
    assert (told["still_open"], ".docs-drift.toml" in told["not_checked"]) == (1, True)
    reminder = agent.send("Stop")
    assert (reminder["still_open"], reminder["not_checked"]) == (1, told["not_checked"])
    assert "before you finish" in agent.note
    assert agent.send("Stop") == {}


def test_a_subagent_is_not_told_of_an_edit_that_ran_beside_its_command(agent):
    child = Agent(agent.root, "child")
    with agent.running("", file_path="sprig/cli.py"), child.running("ls"):
        write(agent.root, RENAME)
    assert (child.told, names(agent.told)) == ({}, ["--output-dir"])
    assert MAY_NOT_BE_YOURS not in agent.note


def test_if_either_of_two_commands_may_have_done_it_that_is_said(agent):
    child = Agent(agent.root, "child")
    with agent.running(), child.running():
        write(agent.root, RENAME)
    assert (child.told, names(agent.told)) == ({}, ["--output-dir"])
    assert MAY_NOT_BE_YOURS in agent.note


def test_a_subagent_is_reminded_and_its_parent_hears_what_it_left_open(agent):
    child = Agent(agent.root, "child")
    assert names(child.edit(RENAME)) == ["--output-dir"]
    assert (agent.edit({}), agent.stop(background_tasks=RUNNING_SUBAGENT)) == ({}, [])
    assert child.stop() == ["--output-dir"]
    assert child.stop(stop_hook_active=True) == []
    assert names(agent.edit({})) == ["--output-dir"]


def test_the_parent_hears_of_a_subagent_that_was_cancelled(agent):
    Agent(agent.root, "child").edit(RENAME)
    assert agent.stop(background_tasks=[]) == ["--output-dir"]


@pytest.mark.parametrize(
    ("call", "stop"),
    [
        ({"run_in_background": True}, {"background_tasks": RUNNING_SHELL}),
        ({}, {"background_tasks": RUNNING_SHELL}),
        ({"is_background": True}, {}),
        ({"command": "make > log 2>&1 &"}, {}),
    ],
)
def test_what_a_background_command_writes_after_the_stop_is_told(agent, call, stop):
    with agent.running(**call):
        pass
    agent.stop(**stop)
    write(agent.root, RENAME)
    agent.send("UserPromptSubmit")
    assert names(agent.edit({})) == ["--output-dir"]
    assert MAY_NOT_BE_YOURS in agent.note


def test_once_the_background_command_has_ended_a_change_is_the_users(agent):
    with agent.running(run_in_background=True):
        pass
    agent.stop(background_tasks=[])
    write(agent.root, RENAME)
    agent.send("UserPromptSubmit")
    assert agent.edit({}) == {}


def test_an_interrupted_call_is_not_lost(agent):
    agent.send("PreToolUse", tool_input={"command": "make"})
    write(agent.root, RENAME)
    agent.send("UserPromptSubmit")
    assert agent.stop() == ["--output-dir"]


def test_a_command_in_another_folder(agent, tmp_path):
    other = make_repo(tmp_path / "other", FILES)
    with agent.running(dir_path=str(other)):
        write(other, RENAME)
    assert [finding["repository"] for finding in agent.told["new"]] == [str(other)]


def test_a_worktree_that_is_gone_is_forgotten(agent, tmp_path):
    git(agent.root, "worktree", "add", str(tmp_path / "tree"))
    Agent(tmp_path / "tree", "child").edit({})
    shutil.rmtree(tmp_path / "tree")
    assert agent.send("Stop") == {}


def test_an_idle_repository_makes_room_and_a_full_house_is_said(agent, tmp_path, monkeypatch):
    monkeypatch.setattr(respond, "MAX_REPOSITORIES", 1)
    assert names(Agent(make_repo(tmp_path / "second", FILES)).edit(RENAME)) == ["--output-dir"]
    told = agent.edit(RENAME)
    assert (told["still_open"], "no more are watched" in told["not_checked"]) == (1, True)


def test_past_the_last_reminder_the_user_is_told(agent, monkeypatch):
    monkeypatch.setattr(respond, "MAX_REMINDERS", 1)
    agent.edit(RENAME)
    assert agent.stop() == ["--output-dir"]
    agent.edit(BOTH)
    assert agent.stop() == []
    assert "2 still open" in agent.told["systemMessage"]


def test_too_many_new_files_are_left_out_and_that_is_said(agent, monkeypatch):
    monkeypatch.setattr(look, "MAX_FILES", 2)
    told = agent.edit(RENAME | {"made/a.py": "", "made/b.py": ""})
    assert (names(told), "more than 2 files" in told["not_checked"]) == (["--output-dir"], True)


def test_it_backs_off_when_time_keeps_running_out_and_then_catches_up(agent, monkeypatch):
    tries = []

    def too_slow(*_, **__):
        tries.append(1)
        raise OutOfTime("the time budget ran out")

    with monkeypatch.context() as patch:
        patch.setattr(judge, "rescan", too_slow)
        problems = [agent.edit(RENAME if number == 0 else {}).get("not_checked", "") for number in range(6)]
    assert len(tries) == 3
    assert ["paused" in problem for problem in problems if problem] == [False, True]
    assert agent.stop() == ["--output-dir"]
