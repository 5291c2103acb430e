"""A session answers for its own changes only."""

import pytest
from hermes.fake_hermes import CLI, NOT_CHECKED, RESOLVED, Agent, gist, new, replace
from repos import commit, git, write


@pytest.fixture
def theirs(root):
    """A branch on which somebody else renamed --gamma and left the docs."""
    git(root, "switch", "--quiet", "--create", "theirs")
    replace(root / "cli.py", "--gamma", "--third")
    commit(root)
    git(root, "switch", "--quiet", "main")


def rename(root):
    replace(root / "cli.py", "--alpha", "--first")


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize("by_command", [False, True])
def test_drift_from_before_the_session_is_baseline(agent, root, committed, by_command):
    replace(root / "cli.py", "--gamma", "--third")
    write(root, {"docs/draft.md": "[x](gone.md)\n"})
    if committed:
        commit(root)
    entry = agent.run(lambda: rename(root)) if by_command else agent.patch("cli.py", "--alpha", "--first")
    assert (gist(entry), gist(agent.finish())) == (new("--alpha"), {"open": ["--alpha"]})


@pytest.mark.parametrize(
    "users_edit",
    [
        pytest.param(("cli.py", "--gamma", "--third"), id="in the same file"),
        pytest.param(("cli.py", "default=5", "default=7"), id="on the next line"),
        pytest.param(("cli.py", '"one"', '"two"'), id="on the same line"),
        pytest.param(("docs/guide.md", "Nothing yet.", "[x](gone.md)"), id="in another file"),
    ],
)
@pytest.mark.parametrize("by_command", [False, True])
def test_what_the_user_changes_between_calls_is_baseline(agent, root, users_edit, by_command):
    agent.patch("cli.py", "--alpha", "--first")
    path, old, text = users_edit
    replace(root / path, old, text)
    change = ("TOOL_HOME", "TOOL_ROOT")
    entry = agent.run(lambda: replace(root / "cli.py", *change)) if by_command else agent.patch("cli.py", *change)
    assert gist(entry) == new("TOOL_HOME", still_open=2)
    assert gist(agent.finish()) == {"open": ["--alpha", "TOOL_HOME"]}


def test_the_user_undoes_the_agents_edit(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    write(root, {"cli.py": CLI})
    assert agent.finish() is None


def test_what_the_user_changes_after_a_blocked_command_is_baseline(agent, root):
    agent.begin("terminal", {"command": "rm -r docs"})
    rename(root)
    assert (agent.run(), agent.finish()) == (None, None)


def test_committing_loses_nothing(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    assert agent.run(lambda: commit(root)) is None
    assert gist(agent.finish()) == {"open": ["--alpha"]}
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param(["rename", "commit -am x"], id="commit"),
        pytest.param(["rename", "commit --amend -am x"], id="amend"),
        pytest.param(["switch -c work", "rename", "commit -am x"], id="on a new branch"),
        pytest.param(["switch theirs", "rename"], id="after a checkout"),
        pytest.param(["merge theirs", "rename", "commit -am x"], id="after a merge"),
        pytest.param(["rename", "commit -am x", "rebase theirs"], id="before a rebase"),
        pytest.param(["rename", "stash", "merge theirs", "stash pop"], id="stashed across a merge"),
    ],
)
def test_one_command_edits_and_moves_head(agent, root, theirs, steps):
    with agent.terminal() as done:
        for step in steps:
            rename(root) if step == "rename" else git(root, *step.split())
    assert gist(done.entry) == new("--alpha")


def test_a_stash_takes_the_drift_away_and_brings_it_back(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    assert gist(agent.run(lambda: git(root, "stash"))) == RESOLVED
    assert gist(agent.run(lambda: git(root, "stash", "pop"))) == new("--alpha")


def test_stashing_other_work_loses_nothing(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    agent.run(lambda: commit(root))
    agent.patch("util.py", "* 2", "* 3")
    assert agent.run(lambda: git(root, "stash")) is None
    assert gist(agent.finish()) == {"open": ["--alpha"]}


@pytest.mark.parametrize(
    "command",
    [
        "checkout theirs",
        "pull --ff-only . theirs",
        "merge --no-ff theirs -m x",
        "merge --no-ff --no-commit theirs",
        "merge --squash theirs",
        "rebase theirs",
        "cherry-pick theirs",
        "reset --hard theirs",
    ],
)
@pytest.mark.parametrize("reflog", [True, False])
def test_other_peoples_drift_is_not_the_sessions(agent, root, theirs, command, reflog):
    if not reflog:
        git(root, "config", "core.logAllRefUpdates", "false")
        (root / ".git/logs/HEAD").unlink()
    assert agent.run(lambda: git(root, *command.split())) is None
    assert gist(agent.patch("cli.py", "--alpha", "--first")) == new("--alpha")


@pytest.mark.parametrize("command", ["rebase theirs", "pull --no-rebase --no-edit . theirs"])
def test_open_findings_survive_other_peoples_changes_to_the_same_file(agent, root, theirs, command):
    agent.patch("cli.py", "--alpha", "--first")
    agent.run(lambda: commit(root))
    assert agent.run(lambda: git(root, *command.split())) is None
    assert gist(agent.finish()) == {"open": ["--alpha"]}


def test_a_branch_is_left_and_taken_up_again(agent, root, theirs):
    agent.patch("cli.py", "--alpha", "--first")
    agent.run(lambda: commit(root))
    assert gist(agent.run(lambda: git(root, "switch", "theirs"))) == RESOLVED
    assert gist(agent.run(lambda: git(root, "switch", "main"))) == new("--alpha")


def test_abandoning_a_merge_is_not_a_change_of_the_sessions(agent, root, theirs):
    git(root, "switch", "--quiet", "theirs")
    write(root, {"cli.py": CLI.replace("--gamma", "--third"), "docs/guide.md": "[x](more.md)\n"})
    commit(root)
    git(root, "switch", "--quiet", "--create", "fix")
    write(root, {"docs/more.md": "# More\n"})
    commit(root)
    git(root, "switch", "--quiet", "theirs")
    assert agent.run(lambda: git(root, "merge", "--no-ff", "--no-commit", "fix")) is None
    assert agent.run(lambda: git(root, "merge", "--abort")) is None


def test_a_soft_reset_does_not_adopt_the_commit(agent, root, theirs):
    git(root, "switch", "--quiet", "theirs")
    assert (agent.run(lambda: git(root, "reset", "--soft", "main")), agent.finish()) == (None, None)


def test_sessions_in_one_process_answer_for_their_own_changes(agent, hermes):
    other = Agent(hermes, "subagent")
    assert gist(agent.patch("cli.py", "--alpha", "--first")) == new("--alpha")
    assert gist(other.patch("cli.py", "TOOL_HOME", "TOOL_ROOT")) == new("TOOL_HOME")
    assert (gist(agent.finish()), gist(other.finish())) == ({"open": ["--alpha"]}, {"open": ["TOOL_HOME"]})
    assert Agent(hermes, "idle").finish() is None


def test_a_command_is_not_blamed_for_another_sessions_edit(agent, hermes):
    assert agent.run(lambda: Agent(hermes, "subagent").patch("cli.py", "--alpha", "--first")) is None


def test_a_command_is_not_blamed_for_another_sessions_command(agent, hermes, root):
    with agent.terminal("pytest") as tests:
        assert gist(Agent(hermes, "subagent").run(lambda: rename(root))) == new("--alpha")
        replace(root / "cli.py", "TOOL_HOME", "TOOL_ROOT")
    assert gist(tests.entry) == new("TOOL_HOME")


@pytest.mark.parametrize("editor_starts_first", [False, True])
def test_of_two_overlapping_commands_the_one_that_names_the_file_is_told(agent, hermes, root, editor_starts_first):
    editor = Agent(hermes, "subagent")
    commands = [(agent, "pytest"), (editor, "sed -i s/a/b/ cli.py && pytest")]
    if editor_starts_first:
        commands.reverse()
    calls = {who: who.begin("terminal", {"command": command}) for who, command in commands}
    rename(root)
    assert gist(agent.end(calls[agent], {})) == NOT_CHECKED
    assert gist(editor.end(calls[editor], {})) == new("--alpha")
    assert agent.finish() is None


def test_a_session_keeps_its_findings_when_compression_renames_it(agent):
    agent.patch("cli.py", "--alpha", "--first")
    agent.name = "compressed"
    assert agent.patch("util.py", "* 2", "* 3") is None
    assert gist(agent.finish()) == {"open": ["--alpha"]}
