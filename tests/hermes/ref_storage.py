"""The ways in which a repository can keep its refs."""

import shutil
import subprocess

import pytest
from repos import commit, git, git_environment, write

STORAGES = ("files", "no reflog", "reftable", "reftable, no reflog")


def has_reftable(tmp_path):
    return attempt(tmp_path, "init", "--quiet", "--template=", "--ref-format=reftable", "trial") == 0


def make_repo_with(storage, tmp_path, files):
    """A repository on the branch main. Skips the test if this git has no reftable."""
    root = tmp_path.resolve() / "repo"
    root.mkdir(parents=True)
    options = ["--ref-format=reftable"] if "reftable" in storage else []
    if attempt(root, "init", "--quiet", "--initial-branch=main", "--template=", *options) != 0:
        assert options, "git init failed"
        shutil.rmtree(root)
        pytest.skip("this git has no reftable")
    if "no reflog" in storage:
        git(root, "config", "core.logAllRefUpdates", "false")
    write(root, files)
    commit(root, "Start")
    return root


def attempt(root, *args, **variables):
    """Runs a git command that may fail, as a merge does that stops in conflict. Returns its exit status."""
    environment = git_environment() | {"GIT_EDITOR": "true"} | variables
    return subprocess.run(["git", *map(str, args)], cwd=root, env=environment, capture_output=True).returncode
