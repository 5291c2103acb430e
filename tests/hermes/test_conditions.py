"""Folders, repositories and backends as they really come."""

import os
import shutil
import sys

import pytest
from hermes.fake_hermes import CLI, NOT_CHECKED, PROJECT, RESOLVED, Agent, data, gist, new, replace
from repos import commit, git, make_repo, write

from docsdrift.repo import trees


def rename(root):
    replace(root / "cli.py", "--alpha", "--first")


@pytest.fixture
def home(tmp_path, monkeypatch, hermes):
    folder = tmp_path.resolve() / "home"
    write(folder, {"README.md": "[x](gone.md)\n"})
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    hermes.start = folder
    return folder


def test_a_relative_path_after_cd(agent, root):
    agent.cd("docs")
    entry = agent.patch("../cli.py", "--alpha", "--first")
    assert [(finding["doc"], finding["repository"]) for finding in entry["new"]] == [("README.md:5", str(root))]


def test_a_hermes_that_does_not_tell_where_the_terminal_went(agent, monkeypatch):
    monkeypatch.delitem(sys.modules, "tools.terminal_tool")
    agent.run(lambda: agent.cd("docs"), command="cd docs")
    assert gist(agent.patch("../cli.py", "--alpha", "--first")) == new("--alpha")


def test_an_edit_with_no_known_earlier_state_is_not_guessed_at(agent, root):
    call = agent.begin("patch", {"path": "elsewhere.py"})
    rename(root)
    assert gist(agent.end(call, {"success": True, "files_modified": [str(root / "cli.py")]})) == NOT_CHECKED


def test_a_worktree_inside_the_main_checkout(agent, hermes, root):
    hermes.start = worktree = root / ".worktrees" / "task"
    git(root, "worktree", "add", "--quiet", worktree)
    assert gist(agent.run(lambda: rename(worktree), lambda: commit(worktree))) == new("--alpha")
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED


def test_several_repositories_in_one_session(agent, root, tmp_path):
    other = make_repo(tmp_path / "other", PROJECT)
    assert gist(agent.patch("cli.py", "--alpha", "--first")) == new("--alpha")
    assert gist(agent.patch(other / "cli.py", "--alpha", "--first")) == new("--alpha", still_open=2)
    assert [finding.get("repository") for finding in data(agent.finish())["open"]] == [None, str(other)]
    assert gist(agent.run(lambda: replace(other / "README.md", "--alpha", "--first")))["still_open"] == 1


@pytest.mark.parametrize(
    "args",
    [
        {"command": "cd '../other place/repo' && make format"},
        {"command": 'sed -i s/a/b/ "../other place/repo/cli.py"'},
        {"command": "black ../other\\ place/repo/*.py"},
        {"command": "make format", "workdir": "../other place/repo"},
        {"command": "Path('../other place/repo/cli.py').write_text(text)", "tool": "execute_code"},
    ],
)
def test_a_command_reaches_into_another_repository(agent, tmp_path, args):
    other = make_repo(tmp_path / "other place", PROJECT)
    assert gist(agent.run(lambda: rename(other), **args)) == new("--alpha")


def test_a_deleted_repository_is_forgotten(agent, tmp_path):
    other = make_repo(tmp_path / "other", PROJECT)
    agent.patch(other / "cli.py", "--alpha", "--first")
    assert gist(agent.run(lambda: other.rename(tmp_path / "elsewhere"))) == RESOLVED
    assert agent.finish() is None


@pytest.mark.parametrize("kind", ["no commit", "no repository", "git is not installed"])
@pytest.mark.parametrize("by_command", [False, True])
def test_a_project_with_no_history(agent, hermes, tmp_path, monkeypatch, kind, by_command):
    hermes.start = folder = make_repo(tmp_path / "young", PROJECT, commit=False)
    write(folder, {"docs/old.md": "[x](gone.md)\n"})
    if kind == "no repository":
        shutil.rmtree(folder / ".git")
    if kind == "git is not installed":
        monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    entry = agent.run(lambda: rename(folder)) if by_command else agent.patch("cli.py", "--alpha", "--first")
    assert gist(entry) == new("--alpha")
    assert gist(agent.patch("README.md", "--alpha", "--first")) == RESOLVED


def test_git_init_and_the_first_commit_lose_nothing(agent, hermes, tmp_path):
    hermes.start = folder = tmp_path.resolve() / "plain"
    write(folder, PROJECT)
    agent.patch("cli.py", "--alpha", "--first")
    assert agent.run(lambda: git(folder, "init", "--quiet")) is None
    assert agent.run(lambda: commit(folder)) is None
    assert gist(agent.finish()) == {"open": ["--alpha"]}


def test_a_scratch_file_outside_any_project_is_passed_over(agent, tmp_path, children):
    assert (agent.write(tmp_path / "scratch" / "notes.md", "[x](gone.md)\n"), children) == (None, [])


def test_a_remote_backend_is_said_once_to_be_unchecked(agent, monkeypatch, children):
    monkeypatch.setenv("TERMINAL_ENV", "docker")
    entry = agent.patch("cli.py", "--alpha", "--first")
    assert (gist(entry), "docker" in entry["not_checked"]) == (NOT_CHECKED, True)
    assert (agent.run(), agent.patch("cli.py", "--beta", "--second"), agent.finish()) == (None, None, None)
    assert "docker" in agent.tool("scan")["error"]
    assert children == []


@pytest.mark.parametrize("kept_in_git", [False, True])
def test_the_home_directory_is_never_walked(agent, home, monkeypatch, children, kept_in_git):
    if kept_in_git:
        git(home, "init", "--quiet")
        children.clear()
    monkeypatch.setattr(trees, "walk", lambda *_: pytest.fail("walked"))
    assert (agent.run(), agent.write("notes.md", "[x](gone.md)\n"), agent.finish()) == (None, None, None)
    assert "not one project" in agent.tool("scan")["error"]
    assert children == []


@pytest.mark.parametrize("in_git", [False, True])
def test_a_project_below_the_home_directory_is_checked(agent, home, in_git):
    write(home / "tool", PROJECT)
    if in_git:
        git(home / "tool", "init", "--quiet")
    assert gist(agent.run(lambda: rename(home / "tool"), command="cd ~/tool && make format")) == new("--alpha")
    assert gist(agent.patch("tool/README.md", "--alpha", "--first")) == RESOLVED


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_project_reached_through_a_link(hermes, root, tmp_path):
    hermes.start = tmp_path / "link"
    hermes.start.symlink_to(root)
    assert gist(Agent(hermes).write("cli.py", CLI.replace("--alpha", "--first"))) == new("--alpha")


def test_broken_project_settings_are_said_once_and_the_edit_is_checked_when_they_are_mended(agent, root):
    write(root, {".docs-drift.toml": "check = []"})
    assert "did you mean 'checks'" in agent.patch("cli.py", "--alpha", "--first")["not_checked"]
    assert agent.patch("util.py", "* 2", "* 3") is None
    assert gist(agent.write(".docs-drift.toml", "checks = []")) == new("--alpha")


def test_a_failing_git_is_never_an_all_clear(agent, root):
    (root / ".git" / "index").write_bytes(b"not an index")
    assert "git" in agent.patch("cli.py", "--alpha", "--first")["not_checked"]
    assert "git" in agent.tool("scan")["error"]


def test_a_latin_1_file_that_the_user_also_edits(agent, root):
    def edit(old, new):
        (root / "cli.py").write_bytes((root / "cli.py").read_bytes().replace(old, new))

    edit(b"import os", b"import os  # caf\xe9")
    assert gist(agent.run(lambda: edit(b"--alpha", b"--first"))) == new("--alpha")
    edit(b"return 0", b"return 1")
    assert gist(agent.finish()) == {"open": ["--alpha"]}


def test_a_doc_that_was_needed_and_cannot_be_read_is_named(agent, root):
    write(root, {"docs/large.md": "#\n" * (3 << 20)})
    assert agent.patch("cli.py", "--alpha", "--first")["not_checked"] == "docs/large.md: larger than 4 MiB"
