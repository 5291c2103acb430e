"""Repositories as they really come. When git fails, that is said, and the answer is never "clean"."""

import os
import subprocess

import pytest
from cli.tool_project import DEAD, DEAD_LINK, FILES, RENAME, RENAMED, make_project
from repos import commit, git, git_environment, make_repo, write
from safety.rig import MODES, drifted, found, posix_only, report, run, skipped, with_flag

from docsdrift.model.errors import OutOfTime
from docsdrift.repo import git as wrapper
from docsdrift.repo.deadline import Deadline
from docsdrift.repo.trees import WorkTree


def clone(tmp_path, *options):
    origin = drifted(tmp_path)
    git(origin, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--quiet", *options, origin.as_uri(), "clone")
    return tmp_path / "clone"


@pytest.mark.parametrize(("option", "word"), [("--depth=1", "shallow"), ("--filter=blob:none", "history")])
def test_a_clone_without_its_history_is_checked_and_says_so(tmp_path, option, word):
    root = clone(tmp_path, option)
    write(root, DEAD_LINK)
    assert (found(root), found(root, "--since", "HEAD")) == ([RENAMED, DEAD], [DEAD])
    assert word in " ".join(report(root)["notes"])
    assert run(root, "--since", "HEAD~1").status == 2


def test_a_version_that_git_has_lost_is_not_taken_for_a_new_file(tmp_path):
    root = make_project(tmp_path, edited=RENAME)
    name = git(root, "rev-parse", "HEAD:sprig/cli.py")
    (root / ".git/objects" / name[:2] / name[2:]).rename(tmp_path / "lost")
    done = run(root, "--since", "HEAD")
    assert (done.status, "git does not have sprig/cli.py" in done.err) == (2, True)


@pytest.mark.parametrize("index", ["--no-sparse-index", "--sparse-index"])
def test_files_outside_a_sparse_checkout_are_unknown_not_gone(tmp_path, index):
    root = make_project(tmp_path)
    git(root, "sparse-checkout", "set", "--cone", index, "docs")
    assert (found(root), found(root, "--since", "HEAD")) == ([], [])
    assert skipped(root)["sprig/cli.py"] == "not checked out"


def test_a_linked_worktree(tmp_path):
    git(make_project(tmp_path), "worktree", "add", "--quiet", tmp_path / "other")
    write(tmp_path / "other", RENAME)
    assert found(tmp_path / "other", "--since", "HEAD") == [RENAMED]


@pytest.mark.parametrize("option", ["--object-format=sha256", "--separate-git-dir=../store"])
def test_other_ways_to_keep_a_repository(tmp_path, option):
    root = tmp_path / "repo"
    write(root, FILES)
    git(root, "init", "--quiet", option)
    commit(root)
    write(root, RENAME)
    assert found(root, "--since", "HEAD") == [RENAMED]


@pytest.mark.parametrize("checked_out", [True, False])
def test_a_submodule_is_neither_checked_nor_missed(tmp_path, checked_out):
    root = make_project(tmp_path, {"a.md": "[a](part/README.md)\n"})
    git(root, "submodule", "add", make_repo(tmp_path / "inner", {"README.md": "[a](gone.md)\n"}), "part")
    commit(root)
    if checked_out:
        assert found(root / "part") == [("path-missing", "gone.md", "README.md:1")]
    else:
        git(root, "submodule", "deinit", "--force", "part")
    assert (found(root), found(root, "--since", "HEAD~1")) == ([], [])


def test_in_the_middle_of_a_merge_a_conflicted_file_is_unknown(tmp_path):
    root = make_project(tmp_path)
    git(root, "branch", "other")
    for branch in ("other", "main"):
        git(root, "switch", "--quiet", branch)
        write(root, {"sprig/cli.py": with_flag("--output-dir").replace('"target"', f'"{branch}"')})
        commit(root)
    assert subprocess.run(["git", "merge", "other"], cwd=root, env=git_environment(), capture_output=True).returncode
    write(root, DEAD_LINK)
    assert found(root) == found(root, "--since", "HEAD") == [DEAD]
    assert found(root, "--staged") == []
    assert "sprig/cli.py" in skipped(root)


@posix_only
def test_a_path_that_git_will_not_judge_costs_no_other(tmp_path):
    root = make_project(tmp_path, {".gitignore": "built/\n"})
    (root / "linked").symlink_to("docs")
    assert WorkTree.around(str(root)).ignored(["a", "linked/a", "built", "b"]) == {"linked/a", "built"}


def test_before_the_first_commit(tmp_path):
    root = make_repo(tmp_path, FILES | DEAD_LINK, commit=False)
    assert found(root) == found(root, "--since", "HEAD") == [DEAD]


def test_a_repository_of_another_user_is_refused_with_advice(tmp_path, monkeypatch):
    root = drifted(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setitem(wrapper.OWN_VARIABLES, "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    done = run(root)
    assert (done.status, done.out, "safe.directory" in done.err) == (2, "", True)
    assert DEAD in found(root, "--no-git")
    git(root, "config", "--file", tmp_path / "config", "safe.directory", root.as_posix())
    assert found(root) == [RENAMED, DEAD]


@pytest.mark.parametrize("damaged", ["index", "HEAD", "config"])
@pytest.mark.parametrize("mode", MODES[:2], ids=["plain", "since"])
def test_a_damaged_repository_is_an_error_even_inside_a_sound_one(tmp_path, damaged, mode):
    root = make_project(make_repo(tmp_path, {"a": ""}), edited=RENAME)
    write(root / ".git", {damaged: "[damaged\n"})
    done = run(root, *mode)
    assert (done.status, done.out, "git" in done.err) == (2, "", True)


@posix_only
@pytest.mark.parametrize("subcommand", wrapper.SUBCOMMANDS)
def test_a_failure_of_any_subcommand_is_said(tmp_path, monkeypatch, subcommand):
    root = drifted(tmp_path)
    failing = f'case " $* " in *" {subcommand} "*) : > "$0.failed"; echo "fatal: planned" >&2; exit 128;; esac'
    write(tmp_path, {"bin/git": f'#!/bin/sh\n{failing}\nexec "{wrapper.find_git()}" "$@"\n'})
    (tmp_path / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    failures = 0
    for mode in MODES:
        done = run(root, *mode)
        if (tmp_path / "bin/git.failed").exists():
            failures += 1
            (tmp_path / "bin/git.failed").unlink()
            assert done.status and "planned" in done.out + done.err, (mode, done)
    assert failures


@posix_only
def test_a_git_that_waits_for_ever_is_stopped(tmp_path, monkeypatch):
    root = drifted(tmp_path)
    os.mkfifo(root / ".git/waits")
    git(root, "config", "core.excludesFile", root / ".git/waits")
    with pytest.raises(OutOfTime):
        wrapper.Git(str(root), Deadline(0.3)).run("status")
    monkeypatch.setattr(wrapper, "MAX_SECONDS", 0.3)
    done = run(root)
    assert (done.status, "gave no answer" in done.err) == (2, True)
