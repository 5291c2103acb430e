"""One project, as one session knows it."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..model.errors import DriftError, OutOfTime
from ..model.findings import Finding, Passage
from ..project.cache import Cache
from ..repo.deadline import Deadline
from ..repo.trees import WorkTree
from . import snapshot
from .edits import Change, Edits, TooMuch
from .preferences import Preferences
from .projects import work_tree
from .snapshot import Snapshot

if TYPE_CHECKING:
    from .standing import Standing

MAX_STRIKES = 3  # failures in a row after which a slow step rests until the next turn
MAX_WAITING = 256


class Watch:
    def __init__(self, root: str, cache: Cache, note: Callable[[str, Change], None]) -> None:
        self.root = root
        self.standing: Standing | None = None  # as of the last scan
        self.stale = False  # whether a change since then could have altered it
        self.problem = ""  # the first reason why something went unchecked
        self.last: Snapshot | None = None
        self._cache = cache
        self._note = note  # is told of each change that a command made
        self._edits = Edits()
        # Finished calls that are not yet in `_edits`: a list of changes, or the snapshot from before a command.
        # Adding needs no lock, so a call that runs out of time while it waits for one loses nothing.
        self._inbox: deque[list[Change] | Snapshot] = deque()
        self._lock = threading.Lock()
        self._snapshot_strikes = self._scan_strikes = 0

    @property
    def open(self) -> tuple[Finding, ...]:
        return self.standing.open if self.standing else ()

    @property
    def is_touched(self) -> bool:
        return bool(self._edits or self._inbox or self.open)

    @property
    def is_behind(self) -> bool:
        return self.stale or bool(self._inbox)

    @property
    def size(self) -> int:
        return self._edits.size + (self.last.size if self.last else 0)

    @property
    def _is_resting(self) -> bool:
        return self._snapshot_strikes >= MAX_STRIKES

    def fail(self, error: DriftError | str) -> None:
        self.problem = self.problem or str(error)

    def start_turn(self) -> None:
        self._snapshot_strikes = min(self._snapshot_strikes, MAX_STRIKES - 1)
        self._scan_strikes = min(self._scan_strikes, MAX_STRIKES - 1)

    def snapshot(self, deadline: Deadline) -> Snapshot | None:
        """The project before a command. None while it rests."""
        return None if self._is_resting else self._take(work_tree(self.root, deadline))

    def add(self, finished: list[Change] | Snapshot) -> None:
        if len(self._inbox) < MAX_WAITING:
            self._inbox.append(finished)
        else:
            self.fail(f"more than {MAX_WAITING} changes are waiting to be checked")

    def owes(self, before: Snapshot) -> bool:
        """Whether a snapshot still waits to be compared with the present."""
        return any(finished is before for finished in list(self._inbox))

    def catch_up(self, preferences: Preferences, deadline: Deadline) -> None:
        """Takes in finished calls, and scans if they matter and a report is wanted now."""
        if self._is_resting and any(isinstance(finished, Snapshot) for finished in list(self._inbox)):
            return
        with self._turn_to_work(deadline) as work:
            if work:
                self._drain(work, judge=preferences.report_after_edit)
                if self.stale and preferences.report_after_edit and self._scan_strikes < MAX_STRIKES:
                    self._scan(work, preferences)

    def confirm(self, preferences: Preferences, deadline: Deadline) -> bool:
        """Whether `open` is now known to be true. The user may have fixed a doc since the last scan."""
        with self._turn_to_work(deadline) as work:
            if work:
                self._drain(work, judge=True)
                if self.stale or self.open:
                    self._scan(work, preferences)
                return True
        return False

    def passages(self, preferences: Preferences, deadline: Deadline) -> tuple[Passage, ...]:
        from ..scan.related import related
        from ..settings import load_options

        with self._turn_to_work(deadline) as work:
            if work and (before := self._edits.baseline(work)).changes:
                options = load_options(work, preferences.scan).options
                return related(before, work, options, self._cache, preferences.max_reported)
        return ()

    @contextmanager
    def _turn_to_work(self, deadline: Deadline) -> Iterator[WorkTree | None]:
        """The project, once no other call is at it; None if time ran out first. A failure becomes `problem`."""
        remaining = deadline.remaining()
        if not self._lock.acquire(timeout=-1 if remaining is None else remaining):
            self.fail("the time budget ran out while another edit was being checked")
            yield None
            return
        try:
            yield work_tree(self.root, deadline)
        except DriftError as error:
            self.fail(error)
        finally:
            self._lock.release()

    def _take(self, work: WorkTree) -> Snapshot:
        try:
            self.last = taken = snapshot.take(work, self.last)
        except DriftError:
            self._snapshot_strikes += 1
            raise
        return taken

    def _drain(self, work: WorkTree, judge: bool) -> None:
        while self._inbox:
            finished, covered = self._inbox[0], 1
            try:
                if isinstance(finished, Snapshot):
                    covered = len(self._inbox)  # comparing with the present also shows what came after the command
                    changes = self._changes_since(finished, work)
                else:
                    changes = finished
                self._edits.record(changes)
            except DriftError as error:
                if isinstance(error, OutOfTime) or not (isinstance(error, TooMuch) or self._is_resting):
                    raise  # it stays in the inbox for the next chance
                self.fail(error)
                self._inbox.popleft()
                self.stale = self.stale or bool(self.open)  # the lost change may have been a fix
                continue
            for _ in range(covered):
                self._inbox.popleft()
            if changes and not self.stale:
                self.stale = True  # and it stays so if time runs out below
                self.stale = not judge or self._matters(changes, work)

    def _changes_since(self, before: Snapshot, work: WorkTree) -> list[Change]:
        after = self._take(work)
        try:
            changes = snapshot.own_changes(work, before, after)
        except DriftError:
            self._snapshot_strikes += 1
            raise
        self._snapshot_strikes = 0
        for change in changes:
            self._note(self.root, change)
        if self._edits and (before.head, before.mark) != (after.head, after.mark):
            self.stale = True  # a checkout or a pull can take the session's change away, or bring it back
        return changes

    def _matters(self, changes: Sequence[Change], work: WorkTree) -> bool:
        from ..scan.delta import matters

        is_any_open = bool(self.standing and (self.standing.open or self.standing.silenced))
        for change in changes:
            work.deadline.check()
            if _may_hold_settings(change) or matters(*change, self._cache, is_any_open):
                return True
        return False

    def _scan(self, work: WorkTree, preferences: Preferences) -> None:
        from ..settings import load_options
        from .standing import Standing, assess

        self.stale = True
        try:
            options = load_options(work, preferences.scan).options
            before, earlier = self._edits.baseline(work), self.standing or Standing()
            self.standing = assess(before, work, options, preferences.report_added, earlier, self._cache)
        except OutOfTime:
            self._scan_strikes += 1
            raise
        self.stale, self._scan_strikes = False, 0


def _may_hold_settings(change: Change) -> bool:
    """The project's settings, or a baseline of accepted findings."""
    mark = b"docs-drift" if change.path == "pyproject.toml" else b'"DD-'
    holds_mark = any(isinstance(content, bytes) and mark in content for content in (change.old, change.new))
    return holds_mark or change.path == ".docs-drift.toml"
