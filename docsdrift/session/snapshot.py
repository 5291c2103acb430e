"""A project at one moment: its commit, its refs and the files that differ from that commit."""

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from ..repo import queries, refs
from ..repo.files import MAX_FILE_BYTES, is_binary_name
from ..repo.queries import Content
from ..repo.refs import Refs
from ..repo.stamps import Stamp, stamp_of
from ..repo.trees import WorkTree
from . import edits
from .edits import TooMuch, size_of

_COARSEST_CLOCK_NS = 2_000_000_000  # a file written this recently can change again and keep its timestamps
_MAX_FORMER_HEADS = 64


class Snapshot(NamedTuple):
    time: float
    head: str  # "" before the first commit, and without git
    former_heads: tuple[str, ...]  # where HEAD was in earlier snapshots. No ref may lead there any more
    refs: Refs | None  # None without git
    index_stamp: object
    files: Mapping[str, Content]  # all that may differ from `head`
    unmerged: frozenset[str]  # those in conflict
    stamps: Mapping[str, Stamp]  # of those that need not be read again while this stays the same

    @property
    def size(self) -> int:
        return size_of(self.files.values())

    @property
    def tips(self) -> frozenset[str]:
        """Every commit that HEAD, a ref or a stash names."""
        named = self.refs.tips if self.refs else frozenset()
        return (named | {self.head}) - {""}

    @property
    def merging(self) -> frozenset[str]:
        return self.refs.merging if self.refs else frozenset()


def take(work: WorkTree, earlier: Snapshot | None) -> Snapshot:
    started = time.time()
    files, stamps = _read_files(work, earlier)
    if not work.git:
        return Snapshot(started, "", (), None, None, files, frozenset(), stamps)
    former_heads = earlier.former_heads if earlier else ()
    if earlier and earlier.head != work.status.head:
        former_heads = (*former_heads, earlier.head)[-_MAX_FORMER_HEADS:]
    return Snapshot(
        time=started,
        head=work.status.head,
        former_heads=former_heads,
        refs=refs.read(work.git, earlier.refs if earlier else None),
        index_stamp=refs.index_stamp(work.root),
        files=files,
        unmerged=work.status.unmerged,
        stamps=stamps,
    )


def contents(work: WorkTree, snapshot: Snapshot, paths: Collection[str]) -> dict[str, Content]:
    """What these paths held when the snapshot was taken."""
    kept = {path: snapshot.files[path] for path in paths if path in snapshot.files}
    others = sorted(path for path in paths if path not in kept)
    if not snapshot.head:
        return kept | dict.fromkeys(others)
    return kept | queries.contents(work.require_git(), snapshot.head, others)


def _read_files(work: WorkTree, earlier: Snapshot | None) -> tuple[dict[str, Content], dict[str, Stamp]]:
    paths = work.status.changed if work.git else work.paths
    too_much = TooMuch("too much is uncommitted to follow commands" if work.git else "too large to follow without git")
    if len(paths) > edits.MAX_FILES:
        raise too_much
    # Sizes are added up first, so that a project that is too large costs no reading, command after command.
    stamps = {path: stamp for path in paths if (stamp := stamp_of(work.root, path, follows_links=True))}
    sizes = [stamp.size for path, stamp in stamps.items() if stamp.size <= MAX_FILE_BYTES and not is_binary_name(path)]
    if sum(sizes) > edits.MAX_BYTES:
        raise too_much

    settled_before = time.time_ns() - _COARSEST_CLOCK_NS
    settled = {path: one for path, one in stamps.items() if max(one.modified_ns, one.changed_ns) <= settled_before}
    files: dict[str, Content] = {}
    for path in paths:
        work.deadline.check()
        if earlier and path in settled and earlier.stamps.get(path) == settled[path]:
            files[path] = earlier.files[path]
        else:
            files[path] = work.read(path)
    return files, settled
