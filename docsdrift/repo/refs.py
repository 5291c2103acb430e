"""The commits that a repository's branches, tags and stashes name at one moment.

This is needed before every command of an agent, so git's own files are read, which costs no child.
Only a reftable, which is binary, is listed by git, and only when it has changed.
"""

import os
import re
import stat
from contextlib import suppress
from typing import NamedTuple

from ..model.patterns import regex
from .git import Git, decode
from .stamps import Stamp, stamp_of

MAX_BYTES = 32 << 20  # read of one file
_OPEN = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
# Where `--autostash` keeps uncommitted work while a merge or a rebase is stopped.
_AUTOSTASHES = ("MERGE_AUTOSTASH", "rebase-merge/autostash", "rebase-apply/autostash")
_LIST = ("--no-walk", "--ignore-missing")  # makes `git log` give only the commits that it is handed
# The id that starts a line: "1a2b... refs/heads/main". Ids go to git as arguments, so nothing else is let through.
_FIRST_ID = regex(rb"^([0-9a-f]{40,64})\b", re.MULTILINE)
# The second id of a line in the list of stashes: "0000... 1a2b... Name <mail> ...".
_SECOND_ID = regex(rb"^[0-9a-f]{40,64} ([0-9a-f]{40,64})\b", re.MULTILINE)
# In git's configuration: the section [remote "origin"], up to the next, and its line "url = ...".
_REMOTE = regex(r'(?m)^\[remote "(?:origin|upstream)"\]([^\[]*+)')
_URL = regex(r"(?m)^[ \t]*+url[ \t]*+=[ \t]*+(\S++)")


class Refs(NamedTuple):
    named: frozenset[str] = frozenset()  # by a branch, a tag or any other ref
    stashes: frozenset[str] = frozenset()
    fetched: frozenset[str] = frozenset()  # by the last fetch, which need not have given them a name
    merging: frozenset[str] = frozenset()  # in the working tree, by a merge that is not committed yet
    checksum: int = 0  # of the files that these were read from

    @property
    def tips(self) -> frozenset[str]:
        return self.named | self.stashes | self.fetched | self.merging


def read(git: Git, earlier: Refs | None) -> Refs:
    own = _git_folder(git.root)
    common = _common_folder(own)
    named = b"\n".join([_read(common, "packed-refs"), *_loose_refs(common)])
    stash_list = _read(common, "logs/refs/stash")
    autostashes = b"\n".join(_read(own, name) for name in _AUTOSTASHES)
    tables = _read(common, "reftable/tables.list") + _read(own, "reftable/tables.list")
    fetched = _read(own, "FETCH_HEAD")
    merging = _read(own, "MERGE_HEAD")

    checksum = hash((named, stash_list, autostashes, tables, fetched, merging))
    if earlier and earlier.checksum == checksum:
        return earlier
    stashes = _ids(_SECOND_ID, stash_list) | _ids(_FIRST_ID, autostashes)
    if tables:
        named = git.run("log", *_LIST, "--decorate-refs=refs/stash", "--format=%H %D", "--all", "MERGE_AUTOSTASH", "--")
        if b"stash\n" in named:
            stashes |= _ids(_FIRST_ID, git.run("log", "--walk-reflogs", "--format=%H", "refs/stash", "--"))
    return Refs(_ids(_FIRST_ID, named), stashes, _ids(_FIRST_ID, fetched), _ids(_FIRST_ID, merging), checksum)


def written_elsewhere(git: Git) -> frozenset[str]:
    """Where the branches of remotes and the other worktrees stand."""
    own = _git_folder(git.root)
    common = _common_folder(own)
    folders = {"main-worktree": common}
    linked = os.path.join(common, "worktrees")
    if os.path.isdir(linked):
        folders.update((f"worktrees/{name}", os.path.join(linked, name)) for name in os.listdir(linked))
    heads = [f"{name}/HEAD" for name, folder in folders.items() if os.path.realpath(folder) != os.path.realpath(own)]
    return _ids(_FIRST_ID, git.run("log", *_LIST, "--format=%H", "--remotes", *heads, "--"))


def remote_urls(root: str) -> list[str]:
    """The addresses of origin, and of upstream in a fork. They may hold a password, so they are never shown."""
    config = decode(_read(_common_folder(_git_folder(root)), "config"))
    return [url for section in _REMOTE.findall(config) for url in _URL.findall(section)]


def default_branch(root: str) -> str:
    """The default branch of origin, as a clone records it; "" if none is recorded."""
    head = decode(_read(_common_folder(_git_folder(root)), "refs/remotes/origin/HEAD"))
    return head.strip().removeprefix("ref: refs/remotes/origin/")


def index_stamp(root: str) -> Stamp | None:
    """A stamp that changes whenever git writes the index, as it does with every checkout, merge and stash."""
    return stamp_of(_git_folder(root), "index")


def _ids(pattern: re.Pattern[bytes], text: bytes) -> frozenset[str]:
    return frozenset(found.decode() for found in pattern.findall(text))


def other_worktrees(root: str) -> list[str]:
    """The top folders of this repository's other working trees, those that still exist. Starts no child."""
    common = _common_folder(_git_folder(root))
    links = [common]  # the ".git" of each working tree
    with suppress(OSError):
        for name in os.listdir(os.path.join(common, "worktrees")):
            folder = os.path.join(common, "worktrees", name)
            links.append(os.path.join(folder, os.fsdecode(_read(folder, "gitdir").strip())))
    existing = (os.path.normpath(link) for link in links if os.path.exists(link))
    tops = {os.path.realpath(os.path.dirname(link)) for link in existing if os.path.basename(link) == ".git"}
    return sorted(tops - {root})


def _git_folder(root: str) -> str:
    """The repository's git folder. In a worktree or a submodule, .git is a file that names it."""
    pointer = decode(_read(root, ".git"))
    if pointer.startswith("gitdir: "):
        return os.path.join(root, pointer.removeprefix("gitdir: ").strip())
    return os.path.join(root, ".git")


def _common_folder(git_folder: str) -> str:
    """The one that all worktrees share."""
    return os.path.join(git_folder, decode(_read(git_folder, "commondir")).strip())


def _loose_refs(git_folder: str) -> list[bytes]:
    top = os.path.join(git_folder, "refs")
    if os.path.islink(top):
        return []
    return [_read(folder, name) for folder, _, names in os.walk(top) for name in names]


def _read(folder: str, name: str) -> bytes:
    """A file's bytes. Empty unless it is a regular file: a link is not followed, and a FIFO is not waited for."""
    path = os.path.join(folder, name)
    try:
        status = os.lstat(path)
        if not stat.S_ISREG(status.st_mode):
            return b""
        with open(os.open(path, _OPEN), "rb") as file:
            return file.read(min(status.st_size, MAX_BYTES))
    except (OSError, ValueError):
        return b""
