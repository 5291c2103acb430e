import os

import pytest
from repos import commit, git, make_repo

from docsdrift.repo.reflog import Mark, Move, mark, moves_since


@pytest.mark.parametrize("in_worktree", [False, True])
def test_moves_since_a_mark(tmp_path, in_worktree):
    root = make_repo(tmp_path, {"a": "1"})
    if in_worktree:
        git(root, "worktree", "add", "--quiet", tmp_path / "linked")
        root = tmp_path / "linked"
    first, since = git(root, "rev-parse", "HEAD"), mark(str(root))
    second = commit(root, "pull: not really")
    git(root, "checkout", "--quiet", first)
    assert moves_since(str(root), since) == [Move(first, second, "commit"), Move(second, first, "checkout")]


def test_the_first_commit_comes_from_nowhere(tmp_path):
    root = make_repo(tmp_path, {"a": "1"}, commit=False)
    assert mark(str(root)) == Mark()
    first = commit(root)
    assert moves_since(str(root), Mark()) == [Move("", first, "commit")]


def test_damaged_entries_are_passed_over(tmp_path):
    root = make_repo(tmp_path, {"a": "1"})
    (root / ".git/logs/HEAD").write_bytes(b"\xff\n\n--output=x abc who\tcommit: x\nab cd who\treset: x\n")
    assert moves_since(str(root), Mark()) == [Move("ab", "cd", "reset")]


@pytest.mark.skipif(os.name == "nt", reason="no FIFOs, and links need a privilege")
@pytest.mark.parametrize("kind", ["fifo", "link"])
def test_only_a_regular_file_is_read(tmp_path, kind):
    root = make_repo(tmp_path, {"a": "1"})
    log = root / ".git/logs/HEAD"
    log.rename(tmp_path / "outside")
    os.mkfifo(log) if kind == "fifo" else log.symlink_to(tmp_path / "outside")
    assert (mark(str(root)), moves_since(str(root), Mark())) == (Mark(), [])
