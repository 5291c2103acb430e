"""Changes that are the session's although no plain call of its own made them, and those of which it cannot tell."""

from functools import partial

import pytest
from hermes.fake_hermes import NOT_CHECKED, RESOLVED, Agent, gist, new, replace
from repos import commit, git, make_repo, write

from docsdrift.session import earlier_work, registry, session


def end_subagent(hermes):
    hermes.hooks["subagent_stop"](parent_session_id="session", child_session_id="child", child_status="completed")


def test_a_parent_hears_what_its_subagent_left_open(agent, hermes):
    call = agent.begin("delegate_task", {"goal": "Rename it."})
    child = Agent(hermes, "child")
    child.patch("cli.py", "--alpha", "--first")
    child.patch("cli.py", "TOOL_HOME", "TOOL_ROOT")
    child.patch("README.md", "TOOL_HOME", "TOOL_ROOT")
    end_subagent(hermes)
    assert gist(agent.end(call, {"results": []})) == new("--alpha")
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED


def test_it_hears_of_a_subagent_in_the_background_at_the_next_turn(agent, hermes):
    Agent(hermes, "child").patch("cli.py", "--alpha", "--first")
    end_subagent(hermes)
    assert gist(agent.next_turn()) == {"open": ["--alpha"]}
    assert agent.next_turn() is None


def test_another_tool_that_is_given_a_file_is_followed(agent, root):
    call = agent.begin("mcp_files_edit", {"relative_path": "cli.py"})
    replace(root / "cli.py", "--alpha", "--first")
    assert gist(agent.end(call, {"result": "done"})) == new("--alpha")


def test_a_change_that_may_be_an_unfinished_background_commands_is_announced(agent, root):
    call = agent.begin("terminal", {"command": "make format", "background": True})
    agent.end(call, {"session_id": "proc_1", "exit_code": 0})
    replace(root / "cli.py", "--alpha", "--first")
    assert "cli.py was changed by a background command" in agent.next_turn()
    assert agent.next_turn() is None


def on_a_branch(root, old, new):
    git(root, "switch", "--create", "other")
    replace(root / "cli.py", old, new)
    commit(root)
    git(root, "switch", "-")


def test_an_edit_that_a_branch_has_too_is_reported_if_the_command_only_commits(agent, root):
    on_a_branch(root, "--alpha", "--first")
    edit = partial(replace, root / "cli.py", "--alpha", "--first")
    entry = agent.run(edit, partial(git, root, "add", "-A"), command="sed -i s/alpha/first/ cli.py && git add -A")
    assert gist(entry) == new("--alpha")


def test_a_file_taken_from_that_branch_is_not(agent, root):
    on_a_branch(root, "--alpha", "--first")
    take = partial(git, root, "checkout", "other", "cli.py")
    assert agent.run(take, command="git checkout other cli.py && git add -A") is None


def test_an_edit_in_a_worktree_that_the_same_command_adds(agent, root):
    replace(root / "cli.py", "TOOL_HOME", "TOOL_ROOT")  # the user's, and not in the new worktree
    tree = root.parent / "tree"
    add, edit = partial(git, root, "worktree", "add", tree), partial(replace, tree / "cli.py", "--alpha", "--first")
    entry = agent.run(add, edit, partial(commit, tree), command="git worktree add ../tree && ./rename")
    assert (gist(entry), entry["new"][0]["repository"]) == (new("--alpha"), str(tree))


def test_drift_that_takes_edits_of_two_files_is_reported_by_the_second(agent, root):
    write(root, {"tool/__init__.py": "def plan_trip():\n    pass\n"})
    write(root, {"docs/guide.md": "```python\nfrom tool import plan_trip\n```\n"})
    commit(root)
    assert "new" not in (agent.write("tool/__init__.py", "from .core import *\n") or {})
    assert gist(agent.write("tool/core.py", "def chart():\n    pass\n")) == new("tool.plan_trip")


@pytest.mark.parametrize("limit", ["MAX_CANDIDATES", "MAX_BRANCHES"])
def test_a_search_of_other_branches_that_was_cut_is_announced(agent, root, monkeypatch, limit):
    monkeypatch.setattr(earlier_work, limit, 0)
    git(root, "switch", "--create", "other")
    for old, renamed in (("return 0", "return 1"), ("return 1", "return 2")):
        replace(root / "cli.py", old, renamed)
        commit(root)
    git(root, "switch", "-")
    edit = partial(replace, root / "cli.py", "return 2", "return 3")
    assert gist(agent.run(partial(git, root, "merge", "--squash", "other"), edit)) == NOT_CHECKED


def test_old_stashes_of_a_file_leave_no_doubt_about_an_edit_of_it(agent, root):
    for number in range(earlier_work.MAX_BRANCHES + 1):
        replace(root / "cli.py", "return 0", f"return {number + 1}")
        git(root, "add", "--all")
        git(root, "stash")
    edit = partial(replace, root / "cli.py", "--alpha", "--first")
    assert gist(agent.run(edit, partial(git, root, "add", "--all"))) == new("--alpha")


def test_too_many_named_projects_are_announced(agent, tmp_path, monkeypatch):
    monkeypatch.setattr(session, "MAX_NAMED_PROJECTS", 0)
    other = make_repo(tmp_path / "other", {"README.md": "# other\n"})
    assert gist(agent.run(command=f"make -C '{other}'")) == NOT_CHECKED


def test_a_session_that_was_forgotten_is_told(agent, hermes, monkeypatch):
    monkeypatch.setattr(registry, "MAX_SESSIONS", 1)
    agent.patch("cli.py", "--alpha", "--first")
    Agent(hermes, "other").run()
    assert "forgotten" in agent.run()["not_checked"]
