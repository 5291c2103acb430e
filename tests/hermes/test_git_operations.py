"""Whose change it is when git brings other work, however the repository keeps its refs.

A story is a list of commands, and a command is steps joined by "; ". A step is an edit by name, or a git command.
One that ends in "!" must stop in conflict.
"""

import re

import pytest
from hermes.fake_hermes import CLI, NOT_CHECKED, PROJECT, RESOLVED, Agent, gist, new, replace
from hermes.ref_storage import STORAGES, attempt, make_repo_with
from repos import commit, git, write

LONG_AGO = {"GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z"}
OPEN = {"open": ["--alpha"]}
EDITS = {
    "rename": ("--alpha", "--first"),
    "rename again": ("--first", "--primary"),
    "their default": ("default=5", "default=9"),  # on the line after --alpha, so that git cannot merge the two
    "their rename": ("--gamma", "--third"),
    "variable": ("TOOL_HOME", "TOOL_ROOT"),
    "harmless": ("return 0", "return 1"),
}


def step(root, text):
    if text in EDITS:
        replace(root / ("app.py" if (root / "app.py").exists() else "cli.py"), *EDITS[text])
    elif text.startswith("note "):
        write(root, {"notes.txt": text + "\n"})
    elif text in ("move", "move back"):
        old, new = ("cli", "app") if text == "move" else ("app", "cli")
        git(root, "mv", f"{old}.py", f"{new}.py")
        replace(root / "pyproject.toml", f"{old}:main", f"{new}:main")
    else:
        status = attempt(root, *text.rstrip("!").split())
        assert (status != 0) == text.endswith("!"), text


def do(root, command):
    for text in command.split("; "):
        step(root, text)


def tell(agent, root, *commands):
    """The gist of each command's entry."""
    return [gist(agent.run(lambda command=command: do(root, command))) for command in commands]


def branch(root, name, steps):
    do(root, f"switch -c {name}; {steps}; commit -am {name}; switch main")


@pytest.fixture(params=STORAGES)
def storage(request):
    return request.param


@pytest.fixture
def root(tmp_path, storage):
    return make_repo_with(storage, tmp_path, PROJECT | {"notes.txt": "start\n"})


@pytest.fixture
def clone(root, tmp_path):
    """Somebody else's clone of the same remote."""
    git(tmp_path, "clone", "--quiet", "--bare", root, "remote.git")
    git(root, "remote", "add", "origin", tmp_path / "remote.git")
    git(root, "fetch", "--quiet", "origin")
    git(tmp_path, "clone", "--quiet", "remote.git", "clone")
    return tmp_path / "clone"


@pytest.mark.parametrize(
    "story",
    [
        ["merge --squash up; commit -m x"],
        ["merge --no-ff --no-commit up; commit -m x"],
        ["cherry-pick up~"],
        ["note ours; commit -am x", "merge up!; checkout --theirs notes.txt; commit -am x"],
        ["note ours; commit -am x", "merge --squash up!; checkout --ours notes.txt; commit -am x"],
        ["note ours; commit -am x", "cherry-pick up~!", "note both; add notes.txt; cherry-pick --continue"],
        ["note ours; commit -am x", "rebase up!", "note both; add notes.txt; rebase --continue"],
        ["switch up", "reset --soft main; commit -m x"],
        ["switch up", "harmless; commit --amend -am x"],
        ["reset --hard up", "reset --hard HEAD~2", "branch -D up", "reset --hard ORIG_HEAD"],
    ],
    ids=" / ".join,
)
def test_another_branchs_drift_is_not_the_sessions(agent, root, story):
    branch(root, "up", "their default; note theirs; commit -am first; variable")
    story = [command.replace("ORIG_HEAD", git(root, "rev-parse", "up")) for command in story]
    assert tell(agent, root, *story) == [None] * len(story)
    assert "default=9" in (root / "cli.py").read_text()
    assert tell(agent, root, "rename") == [new("--alpha")]


@pytest.mark.parametrize(
    "story",
    [
        ["stash; switch up", "stash pop"],
        ["stash -u; merge up", "stash pop"],
        ["stash; merge up; stash pop"],
        ["stash", "stash apply; commit -am x"],
        ["commit -am x; switch up", "merge main"],
        ["note ours; commit -m x notes.txt", "rebase --autostash up!", "note both; add notes.txt; rebase --continue"],
        ["note ours; commit -m x notes.txt", "merge --autostash up!", "note both; commit -am x"],
    ],
    ids=" / ".join,
)
def test_the_users_uncommitted_drift_stays_the_users(agent, root, story):
    branch(root, "up", "note theirs")
    do(root, "their rename")
    write(root, {"docs/draft.md": "[x](gone.md)\n"})
    assert tell(agent, root, *story) == [None] * len(story)
    assert "--third" in (root / "cli.py").read_text() and (root / "docs/draft.md").exists()
    assert agent.finish() is None


@pytest.mark.parametrize(
    "command",
    [
        "rename; commit -am x",
        "rename; commit --amend -am x",
        "rename; commit -am x; rebase up",
        "rename; commit -am x; merge up",
        "rename; commit -am x; merge moved",
        "rename; commit -am x; rebase moved",
        "merge --squash up; rename; commit -am x",
        "merge --no-ff --no-commit up; rename; commit -am x",
        "cherry-pick up; rename",
        "switch up; rename; commit -am x; switch main; merge up",
        "rename; note ours; commit -am x; merge up!",
    ],
)
def test_the_sessions_own_rename_is_reported_whatever_else_the_command_does(agent, root, command):
    branch(root, "up", "their rename; note theirs")
    branch(root, "moved", "move; variable")
    assert tell(agent, root, command) == [new("--alpha")]
    assert gist(agent.finish()) == OPEN


@pytest.mark.parametrize(
    "story",
    [
        ["switch -c work; rename; commit -am x; switch main", "merge work"],
        ["switch -c work; rename; commit -am x; switch main", "harmless; commit -am y", "merge --squash work"],
        ["rename; stash", "stash pop"],
    ],
    ids=" / ".join,
)
def test_a_rename_that_is_put_away_is_reported_when_it_arrives(agent, root, story):
    assert tell(agent, root, *story) == [None] * (len(story) - 1) + [new("--alpha")]


@pytest.mark.parametrize("command", ["merge moved", "rebase moved", "merge --squash moved", "cherry-pick moved"])
def test_a_finding_follows_a_file_that_git_moves(agent, root, command):
    branch(root, "moved", "move; variable")
    assert tell(agent, root, "rename; commit -am x", command) == [new("--alpha"), None]
    assert gist(agent.finish()) == OPEN
    assert gist(agent.patch("app.py", "--first", "--alpha")) == RESOLVED


def test_a_finding_follows_a_file_that_the_user_moves(agent, root):
    agent.patch("cli.py", "--alpha", "--first")
    do(root, "move; commit -am x")
    assert gist(agent.patch("app.py", "TOOL_HOME", "TOOL_ROOT")) == new("TOOL_HOME", still_open=2)


def test_drift_merged_into_a_file_that_the_session_moved_is_not_the_sessions(agent, hermes, root):
    hermes.settings["report_added"] = False
    branch(root, "up", "their rename")
    assert tell(agent, root, "move; commit -am x", "merge up", "rename") == [None, None, new("--alpha")]


def test_a_finding_follows_the_sessions_own_moves(agent, hermes, root):
    hermes.settings["report_added"] = False
    said = tell(agent, root, "rename", "move", "move back", "move")
    assert said == [new("--alpha"), None, None, None]
    agent.write("cli.py", "from app import main\n")
    assert gist(agent.finish())["open"] == ["--alpha"]


def test_moving_a_doc_back_resolves_the_link_to_it(agent, root):
    said = tell(agent, root, "mv docs/guide.md a.md", "mv a.md b.md", "mv b.md docs/guide.md", "mv docs/guide.md a.md")
    assert said == [new("docs/guide.md"), None, RESOLVED, new("docs/guide.md")]


def test_an_earlier_rename_outlasts_the_stash_of_a_later_one(agent, root):
    assert tell(agent, root, "rename; commit -am x", "rename again", "stash") == [new("--alpha"), None, None]
    assert gist(agent.finish()) == OPEN


def test_a_rename_outlasts_an_edit_of_the_same_file_on_another_branch(agent, root):
    branch(root, "up", "note theirs")
    said = tell(agent, root, "rename; commit -am x", "switch up", "harmless; commit -am y", "switch main")
    assert said == [new("--alpha"), RESOLVED, None, new("--alpha")]


def test_half_of_a_branchs_rename_is_the_sessions_own(agent, root):
    do(root, "switch -c up; rename")
    replace(root / "README.md", "--alpha", "--first")
    do(root, "commit -am x; switch main")
    assert tell(agent, root, "rename; commit -am y") == [new("--alpha")]


def test_an_edit_without_git_is_the_sessions_even_if_a_branch_has_it(agent, root):
    branch(root, "up", "rename")
    assert tell(agent, root, "rename") == [new("--alpha")]


def test_reverting_a_commit_is_a_change_of_the_sessions(agent, root):
    do(root, "rename; commit -am x")
    replace(root / "README.md", "--alpha", "--first")
    commit(root)
    assert tell(agent, root, "revert HEAD~") == [new("--first")]


def test_longer_conflict_markers_are_markers_too(agent, root):
    write(root, {".git/info/attributes": "* conflict-marker-size=12\n"})
    branch(root, "up", "their default")
    said = tell(agent, root, "rename; commit -am x", "merge up!", "checkout --theirs cli.py; rename")
    assert (said, gist(agent.finish())) == ([new("--alpha"), None, None], OPEN)


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("way", ["command", "write_file", "one marker at a time"])
def test_a_conflict_in_the_renamed_file_resolves_nothing_and_blames_nobody(agent, root, style, way):
    git(root, "config", "merge.conflictStyle", style)
    branch(root, "up", "their default")
    assert tell(agent, root, "rename; commit -am x", "merge up!") == [new("--alpha"), None]
    if way == "command":
        assert tell(agent, root, "checkout --theirs cli.py; rename") == [None]
    elif way == "write_file":
        assert agent.write("cli.py", CLI.replace("--alpha", "--first").replace("=5", "=9")) is None
    else:
        first_half = re.search(r"<{7}.*={7}\n", (root / "cli.py").read_text(), re.DOTALL)[0]
        said = [agent.patch("cli.py", first_half, ""), agent.patch("cli.py", "--alpha", "--first")]
        said.append(agent.patch("cli.py", ">>>>>>> up\n", ""))
        assert not any(key in entry for entry in said if entry for key in ("new", "resolved"))
    assert tell(agent, root, "commit -am x") == [None]
    assert gist(agent.finish()) == OPEN


def test_a_rename_that_is_in_conflict_at_once_is_not_checked_until_the_conflict_ends(agent, root):
    branch(root, "up", "their default")
    said = tell(agent, root, "rename; commit -am x; merge up!", "status", "checkout --theirs cli.py; rename")
    assert said == [NOT_CHECKED, None, new("--alpha")]


def test_what_a_resolution_adds_to_both_sides_is_the_sessions(agent, root):
    branch(root, "up", "their default")
    do(root, "rename; commit -am x")
    assert tell(agent, root, "merge up!") == [None]
    resolution = CLI.replace("--alpha", "--first").replace("=5", "=9").replace("--beta", "--second")
    assert gist(agent.write("cli.py", resolution)) == new("--beta")


def test_an_edit_inside_a_conflict_that_the_same_command_made_is_not_checked(agent, root):
    branch(root, "up", "their default")
    do(root, "rename; commit -am x")
    assert tell(agent, root, "merge up!; rename again") == [NOT_CHECKED]


@pytest.mark.parametrize("command", ["pull origin main", "fetch; merge --squash origin/main; commit -m x"])
def test_a_pull_brings_other_peoples_drift(agent, root, clone, command):
    do(clone, "their rename")
    attempt(clone, "commit", "-am", "x", **LONG_AGO)
    do(clone, "push")
    assert tell(agent, root, command, "rename") == [None, new("--alpha")]


def test_only_a_reflog_tells_a_pushed_commit_from_a_pulled_one(agent, root, clone, storage):
    has_reflog = "no reflog" not in storage
    with agent.terminal() as pull:
        do(clone, "their rename; commit -am theirs; push")
        do(root, "pull origin main")
    assert gist(pull.entry) == (None if has_reflog else NOT_CHECKED)
    said = tell(agent, root, "status", "rename; commit -am ours; push origin main; fetch")
    assert said == [None, new("--alpha") if has_reflog else NOT_CHECKED]


def test_a_commit_that_another_worktree_makes_meanwhile_is_not_the_sessions(agent, root, tmp_path):
    git(root, "worktree", "add", "--quiet", "-b", "task", tmp_path / "task")
    assert agent.run(lambda: do(tmp_path / "task", "their rename; commit -am x")) is None
    assert tell(agent, root, "merge task", "rename") == [None, new("--alpha")]


def test_a_commit_with_an_old_date_that_no_ref_had_is_not_checked(agent, root):
    entry = agent.run(lambda: do(root, "rename"), lambda: attempt(root, "commit", "-am", "x", **LONG_AGO))
    assert (gist(entry), "whether this session made commit" in entry["not_checked"]) == (NOT_CHECKED, True)


def test_a_commit_by_another_session_is_told_to_that_one_only(agent, hermes, root):
    with agent.terminal("pytest") as tests:
        assert tell(Agent(hermes, "other"), root, "rename; commit -am x") == [new("--alpha")]
    assert tests.entry is None


@pytest.mark.parametrize(
    "command", ["rename; add --all", "rename; commit -am x", "commit -m x; rename", "rename; commit -am x; gc"]
)
def test_a_rename_on_a_branch_with_no_commit_yet(agent, root, command):
    do(root, "checkout --orphan fresh; branch -D main")
    assert tell(agent, root, command) == [new("--alpha")]


def test_a_commit_in_a_linked_worktree_that_the_main_one_takes_at_once(agent, hermes, root, tmp_path, storage):
    hermes.start = task = tmp_path.resolve() / "task"
    git(root, "worktree", "add", "--quiet", "-b", "task", task)
    entry = agent.run(lambda: do(task, "rename; commit -am x"), lambda: do(root, "merge task"))
    assert gist(entry) == (NOT_CHECKED if "no reflog" in storage else new("--alpha"))


def test_converted_line_ends_hide_no_author(agent, root):
    branch(root, "up", "their rename")
    git(root, "config", "core.autocrlf", "true")
    assert tell(agent, root, "merge --squash up; rename; commit -am x") == [new("--alpha")]
    assert b"\r\n" in (root / "cli.py").read_bytes()
