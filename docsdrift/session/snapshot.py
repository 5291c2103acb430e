"""A project before and after a command that could have changed any file, and which changes were the command's own."""

import os
import time
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..model.errors import DriftError
from ..repo import queries, reflog
from ..repo.queries import Content
from ..repo.trees import WorkTree
from . import edits
from .edits import Change, TooMuch, size_of
from .merge import same

_OWN_ACTIONS = frozenset({"commit", "revert"})  # every other move of HEAD brings work that was done elsewhere
_COARSEST_CLOCK_NS = 2_000_000_000  # a file written this recently can change again and keep its timestamps

Stamp = tuple[int, int, int, int]


class Snapshot(NamedTuple):
    head: str  # "" before the first commit, and without git
    mark: reflog.Mark | None  # None without git
    files: dict[str, Content]  # all that may differ from `head`
    stamps: dict[str, Stamp]  # of those that need not be read again while this stays the same
    size: int

    def note(self, change: Change) -> None:
        """Takes in a change whose author is known, so that no command is blamed for it."""
        if change.path in self.files or len(self.files) < edits.MAX_FILES:
            self.stamps.pop(change.path, None)
            self.files[change.path] = change.new

    def copy(self) -> "Snapshot":
        return self._replace(files=dict(self.files), stamps=dict(self.stamps))


def take(work: WorkTree, earlier: Snapshot | None) -> Snapshot:
    paths = work.status.changed if work.git else work.paths
    too_much = TooMuch("too much is uncommitted to follow commands" if work.git else "too large to follow without git")
    if len(paths) > edits.MAX_FILES:
        raise too_much
    files: dict[str, Content] = {}
    stamps = {}
    size = 0
    for path in paths:
        work.deadline.check()
        stamp = _stamp(os.path.join(work.root, path))
        files[path] = (
            earlier.files[path] if earlier and stamp and earlier.stamps.get(path) == stamp else work.read(path)
        )
        if stamp:
            stamps[path] = stamp
        if (size := size + size_of([files[path]])) > edits.MAX_BYTES:
            raise too_much
    return Snapshot(
        work.status.head if work.git else "", reflog.mark(work.root) if work.git else None, files, stamps, size
    )


def _stamp(path: str) -> Stamp | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) < _COARSEST_CLOCK_NS:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def contents(work: WorkTree, snapshot: Snapshot, paths: Collection[str]) -> dict[str, Content]:
    """What these paths held when the snapshot was taken."""
    kept = {path: snapshot.files[path] for path in paths if path in snapshot.files}
    return kept | _committed(work, snapshot.head, [path for path in paths if path not in kept])


def own_changes(work: WorkTree, before: Snapshot, after: Snapshot) -> list[Change]:
    """What a command did between two snapshots, less what a checkout, pull, merge or rebase brought."""
    if before.mark is None or after.mark is None:
        if before.mark is not None:
            raise DriftError("the folder is no longer a git repository")
        # After `git init`, a listing leaves out ignored files that are not new. So only known files are compared.
        paths = {*before.files, *(after.files if after.mark is None else ())}
        return _differences({path: before.files.get(path) for path in paths}, work, after)
    if after.mark.unfinished - before.mark.unfinished:
        return []  # a merge stopped half-way
    visits = _visits(work, before, after, before.mark)
    if before.mark.unfinished - after.mark.unfinished and before.head == after.head:
        return []  # a merge was abandoned
    if not visits:
        paths = {*before.files, *after.files, *_between(work, before.head, after.head)}
        return _differences(contents(work, before, paths), work, after)
    return _around_visit(work, before, after, visits[0].old, visits[-1].new)


def _visits(work: WorkTree, before: Snapshot, after: Snapshot, since: reflog.Mark) -> list[reflog.Move]:
    """The moves of HEAD that brought other work. A stash or a new branch leaves HEAD where it is."""
    if before.head == after.head:
        return []
    moves = reflog.moves_since(work.root, since)
    if not moves or (moves[0].old, moves[-1].new) != (before.head, after.head):
        return [reflog.Move(before.head, after.head, "")]  # the reflog does not say, so nobody is blamed
    return [move for move in moves if move.old != move.new and move.action not in _OWN_ACTIONS]


def _around_visit(work: WorkTree, before: Snapshot, after: Snapshot, left: str, reached: str) -> list[Change]:
    """What was committed before HEAD went from `left` to `reached`, and what was changed afterwards."""
    if not left or not reached:  # the first pull into an empty repository, or an orphan branch
        return []
    committed = _committed(work, left, _between(work, before.head, left))
    changes = [Change(path, old, committed[path]) for path, old in contents(work, before, committed).items()]
    brought = set(_between(work, left, reached))
    dirty = before.files.keys() - committed.keys()
    paths = {*dirty, *after.files, *_between(work, reached, after.head)} - (dirty & brought)
    old = _committed(work, reached, paths - dirty) | {path: before.files[path] for path in paths & dirty}
    later = _differences(old, work, after)
    # `git reset --soft` moves HEAD and leaves every file as it was.
    start = contents(work, before, [change.path for change in later]) | committed
    changes += [change for change in later if not same(start[change.path], change.new)]
    return [change for change in changes if not same(change.old, change.new)]


def _differences(old: dict[str, Content], work: WorkTree, after: Snapshot) -> list[Change]:
    changes = []
    for path in sorted(old):
        work.deadline.check()
        new = after.files[path] if path in after.files else work.read(path)
        if not same(old[path], new):
            changes.append(Change(path, old[path], new))
    return changes


def _between(work: WorkTree, old: str, new: str) -> Iterable[str]:
    if old == new:
        return ()
    return queries.changed_between(work.require_git(), old, new) if old and new else work.tracked


def _committed(work: WorkTree, commit: str, paths: Iterable[str]) -> dict[str, Content]:
    ordered = sorted(paths)
    if len(ordered) > edits.MAX_FILES:
        raise TooMuch("one command changed too much to keep track of")
    return queries.contents(work.require_git(), commit, ordered) if commit else dict.fromkeys(ordered)
