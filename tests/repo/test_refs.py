import os

import pytest
from hermes.ref_storage import STORAGES, make_repo_with
from repos import commit, git, make_repo, write

from docsdrift.repo import refs
from docsdrift.repo.git import Git


@pytest.mark.parametrize("storage", STORAGES)
@pytest.mark.parametrize("in_worktree", [False, True])
def test_branches_and_every_stash_are_found(tmp_path, storage, in_worktree):
    root = make_repo_with(storage, tmp_path, {"a": "1"})
    git(root, "branch", "packed/away")
    git(root, "pack-refs", "--all")
    commits = {git(root, "rev-parse", "HEAD"), commit(root)}
    if in_worktree:
        git(root, "worktree", "add", "--quiet", tmp_path / "linked")
        root = tmp_path / "linked"
    stashes = set()
    for text in ("2", "3"):
        write(root, {"a": text})
        git(root, "stash")
        stashes.add(git(root, "rev-parse", "stash"))
    found = refs.read(Git(str(root)), None)
    assert (found.tips, found.stashes) == (commits | stashes, stashes)
    assert refs.read(Git(str(root)), found) is found


def test_nothing_but_an_id_is_taken_from_a_damaged_file(tmp_path):
    root = make_repo(tmp_path, {"a": "1"})
    write(root, {".git/FETCH_HEAD": b"\xff\n--output=x\n", ".git/refs/heads/bad": "abc\n"})
    assert refs.read(Git(str(root)), None).tips == {git(root, "rev-parse", "HEAD")}


@pytest.mark.skipif(os.name == "nt", reason="no FIFOs, and links need a privilege")
@pytest.mark.parametrize("kind", ["fifo", "link"])
def test_only_a_regular_file_is_read(tmp_path, kind):
    root = make_repo(tmp_path, {"a": "1"})
    branch = root / ".git/refs/heads/main"
    branch.rename(tmp_path / "outside")
    os.mkfifo(branch) if kind == "fifo" else branch.symlink_to(tmp_path / "outside")
    assert refs.read(Git(str(root)), None).tips == set()
