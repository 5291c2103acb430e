"""How HEAD moved, read from git's own files so that asking costs no child."""

import os
import stat
from typing import NamedTuple

from .files import Disk

MAX_BYTES = 1 << 20  # of new entries
# While one of these exists, the working tree holds other people's commits although HEAD has not moved to them.
_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD", "SQUASH_MSG")
_OPEN = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Mark(NamedTuple):
    """A moment in a repository's life."""

    logged: int = 0  # the length of HEAD's reflog
    unfinished: frozenset[tuple[str, int]] = frozenset()  # merges and the like under way, each with its time


class Move(NamedTuple):
    old: str  # "" before the first commit
    new: str
    action: str  # "commit", "checkout", "pull", "rebase", "reset", ...


def mark(root: str) -> Mark:
    folder = _git_folder(root)
    log = _regular(folder, "logs/HEAD")
    under_way = ((name, _regular(folder, name)) for name in _UNFINISHED)
    return Mark(log.st_size if log else 0, frozenset((name, file.st_mtime_ns) for name, file in under_way if file))


def moves_since(root: str, since: Mark) -> list[Move]:
    """Oldest first. Empty if the repository keeps no reflog as a file."""
    moves = []
    for line in _read(_git_folder(root), "logs/HEAD", since.logged).splitlines():
        header, _, message = line.decode("utf-8", "replace").partition("\t")
        fields = header.split(" ", 2)
        if len(fields) == 3:
            old, new = (commit if commit.strip("0") else "" for commit in fields[:2])
            if not (old + new).strip("0123456789abcdef"):  # these go to git as arguments
                moves.append(Move(old, new, message.partition(":")[0].partition(" ")[0]))
    return moves


def _git_folder(root: str) -> str:
    """In a worktree or a submodule, .git is a file that names the folder."""
    pointer = _read(root, ".git")
    if pointer.startswith(b"gitdir: "):
        return os.path.join(root, pointer[len(b"gitdir: ") :].strip().decode("utf-8", "surrogateescape"))
    return os.path.join(root, ".git")


def _regular(folder: str, name: str) -> os.stat_result | None:
    """A file's status, unless it is missing, special or reached through a link."""
    parent = name.rpartition("/")[0]
    try:
        status = os.lstat(os.path.join(folder, name))
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) and not (parent and Disk(folder).is_link(parent)) else None


def _read(folder: str, name: str, start: int = 0) -> bytes:
    if not _regular(folder, name):
        return b""
    try:
        with open(os.open(os.path.join(folder, name), _OPEN), "rb") as file:
            file.seek(start)
            return file.read(MAX_BYTES)
    except OSError:
        return b""
