"""What git tracks. It is asked once for each state of the index, so that a status costs little more than git's own."""

import os
from collections import defaultdict
from typing import NamedTuple

from ..model.patterns import regex
from .git import Git, decode, encode
from .secrets import is_secret, secrets_among

MAX_KEPT = 4  # listings, over all repositories
_FEW_PATHSPECS = 16  # git tries each on every path, so that a hundred double the cost of a status
_CHECKSUM_BYTES = 32
# `ls-files --stage -z` writes "MODE ID STAGE", a tab, the path and a NUL. A link has the mode 120000.
_BEFORE_PATH = regex(rb"\0[^\t\0]++\t")
_LINK = regex(rb"\x00120000 [^\t]++\t([^\0]++)")
_OPEN = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Index(NamedTuple):
    listing: bytes  # every tracked path, each ending in NUL
    secrets: tuple[str, ...]
    without_secrets: tuple[str, ...]  # pathspecs
    links: frozenset[str]


_known: dict[str, tuple[object, Index]] = {}


def read(git: Git) -> Index:
    stamp = _stamp(git.index_file or os.path.join(git.root, ".git", "index"))
    known = _known.get(git.root)
    if stamp and known and known[0] == stamp:
        return known[1]
    entries = b"\0" + git.run("ls-files", "--stage", "-z")
    listing = _BEFORE_PATH.sub(b"\0", entries)[1:]
    links = frozenset(map(decode, _LINK.findall(entries)))
    if known and known[1].listing == listing:
        index = known[1]._replace(links=links)
    else:
        secrets = secrets_among(listing)
        index = Index(listing, tuple(secrets), _excluding(secrets, listing), links)
    if not known and len(_known) >= MAX_KEPT:
        _known.clear()
    _known[git.root] = stamp, index
    return index


def _stamp(path: str) -> object:
    """What tells this index from any other. None if it is not in its usual place, as in a linked worktree."""
    try:
        with open(os.open(path, _OPEN), "rb") as file:
            status = os.fstat(file.fileno())
            file.seek(-_CHECKSUM_BYTES, os.SEEK_END)
            checksum = file.read(_CHECKSUM_BYTES)
    except OSError:
        return None
    # Timestamps can be too coarse to tell two states apart, and with index.skipHash the checksum is zeros.
    return (checksum, status.st_size, status.st_mtime_ns) if checksum[-8:].strip(b"\0") else None


def _excluding(secrets: list[str], listing: bytes) -> tuple[str, ...]:
    """Pathspecs that leave out these files and no other tracked one. Many files share one for their ending."""
    if len(secrets) <= _FEW_PATHSPECS:
        return tuple(f":(top,exclude,literal){path}" for path in secrets)
    pathspecs = []
    for ending_of in (_extension, _name):
        groups = defaultdict(list)
        for path in secrets:
            groups[ending_of(path)].append(path)
        secrets = []
        for ending, paths in groups.items():
            if ending and len(paths) > 1 and listing.count(encode(ending) + b"\0") <= len(paths):
                pathspecs.append(f":(top,exclude)*{ending}")
            else:
                secrets += paths
    return (*pathspecs, *(f":(top,exclude,literal){path}" for path in secrets))


def _extension(path: str) -> str:
    """A key file's extension, or "". A dotenv file gives "", because an untracked template may end the same way."""
    extension = "." + path.rpartition(".")[2]
    return extension if extension[1:].isalnum() and extension.lower() != ".env" and is_secret("a" + extension) else ""


def _name(path: str) -> str:
    """A secret file's name with its slash, or "".

    A name with no dot gives "", since a folder of docs may have it too.
    """
    _, slash, name = path.rpartition("/")
    return slash + name if slash and "." in name and is_secret(name) and set(name).isdisjoint("*?[\\") else ""
