""".pre-commit-hooks.yaml, installed and run by the real pre-commit."""

import json
import re

import pytest
from cli.tool_project import DEAD_LINK, README, RENAME, make_project, run_program
from integration.extras import program, published_copy
from repos import git, write


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The hooks' repository. pre-commit keeps what it installs beside it, so that it installs once."""
    return published_copy(tmp_path_factory.mktemp("published"))


@pytest.fixture
def adopt(published, tmp_path):
    def make(hook, committed=None):
        repository = {"repo": published.as_uri(), "rev": git(published, "rev-parse", "HEAD"), "hooks": [hook]}
        root = make_project(tmp_path, {".pre-commit-config.yaml": json.dumps({"repos": [repository]}), **committed})

        def run(*command):
            status, out, err = run_program(command, root, PRE_COMMIT_HOME=published.parent / "home")
            return status, out + err

        assert run(program("pre-commit"), "install")[0] == 0
        return root, run

    return make


def test_a_commit_is_refused_for_its_own_drift_only(adopt):
    root, run = adopt({"id": "docs-drift"}, DEAD_LINK)
    write(root, RENAME)
    status, output = run("git", "commit", "-a", "-m", "Rename")
    assert (status, "README.md:4: cli-flag-undefined --output-dir" in output) == (1, True), output
    assert "manual.md" not in output

    git(root, "add", "--all")
    write(root, {"README.md": README.replace("--output-dir", "--out-dir")})
    assert run("git", "commit", "-m", "Rename, with the fix left unstaged")[0] == 1
    status, output = run("git", "commit", "-a", "-m", "Rename")
    assert (status, "Passed" in output) == (0, True), output


def test_the_command_in_a_refusal_lets_the_commit_through(adopt):
    root, run = adopt({"id": "docs-drift"}, {})
    write(root, RENAME)
    git(root, "add", "--all")
    status, output = run("git", "commit", "-m", "Rename")
    assert status == 1
    assert run(program("bash"), "-c", re.search("run `(.+)`", output)[1])[0] == 0
    status, output = run("git", "commit", "-m", "Rename")
    assert (status, git(root, "status", "--porcelain")) == (0, ""), output


def test_a_commit_that_only_deletes_is_checked_and_args_are_added(adopt):
    root, run = adopt({"id": "docs-drift", "args": ["--checks", "path-missing"]}, {})
    git(root, "rm", "docs/guide.md")
    status, output = run("git", "commit", "-m", "Delete")
    assert (status, "README.md:9: path-missing docs/guide.md" in output) == (1, True), output


def test_the_other_hook_reports_old_drift_with_nothing_staged(adopt):
    _, run = adopt({"id": "docs-drift-all"}, DEAD_LINK)
    status, output = run(program("pre-commit"), "run", "--all-files")
    assert (status, "docs/guide.md:3: path-missing docs/manual.md" in output) == (1, True), output
