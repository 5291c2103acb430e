"""The commands that are running in one process, so that a change which two of them see goes to only one."""

import itertools
import threading
from collections.abc import Sequence
from weakref import WeakSet

from .edits import MAX_BYTES, FileChange, Steps, size_of, with_step
from .merge import same
from .snapshot import Snapshot


class Command:
    """One command, as far as one project is concerned."""

    _numbers = itertools.count()

    def __init__(
        self, session: object, root: str, before: Snapshot, named: frozenset[str], only_commits: bool = False
    ) -> None:
        self.session = session
        self.root = root
        self.before = before
        self.named = named  # the paths in the project that its text speaks of
        self.only_commits = only_commits  # its text uses git, and only to stage, commit or push
        self.has_lost_track = False  # of what other calls changed, because that was too much to keep
        self.number = next(self._numbers)  # higher for one that started later
        self._by_other_calls: dict[str, Steps] = {}  # made while it ran

    @property
    def by_other_calls(self) -> list[FileChange]:
        return [step for steps in self._by_other_calls.values() for step in steps]

    def account_for(self, changes: Sequence[FileChange]) -> None:
        for change in changes:
            if self.saw(change):
                self._by_other_calls[change.path] = with_step(self._by_other_calls.get(change.path, ()), change)
        if size_of(step.new for step in self.by_other_calls) > MAX_BYTES:
            self._by_other_calls.clear()
            self.has_lost_track = True

    def claim_to(self, path: str) -> tuple[bool, int]:
        """The higher, the likelier that it changed this file: `sed -i ... cli.py` before `pytest`, else the later."""
        return path in self.named, self.number

    def saw(self, change: FileChange) -> bool:
        """Whether the change was made after it started."""
        return change.path not in self.before.files or not same(self.before.files[change.path], change.new)


class RunningCommands:
    def __init__(self) -> None:
        self._commands: WeakSet[Command] = WeakSet()  # one that never ends goes when its session forgets it
        self._lock = threading.Lock()

    def start(self, command: Command) -> None:
        with self._lock:
            self._commands.add(command)

    def end(self, command: Command) -> None:
        with self._lock:
            self._commands.discard(command)

    def account_for(self, root: str, changes: Sequence[FileChange]) -> None:
        """These changes have an author, so no command that is still running answers for them."""
        with self._lock:
            for command in self._commands:
                if command.root == root:
                    command.account_for(changes)

    def has_likelier_author(self, change: FileChange, finished: Command) -> bool:
        """Whether another session's command, which is still running, has the better claim to a change."""
        with self._lock:
            rivals = [one for one in self._commands if one.root == finished.root and one.session != finished.session]
        own_claim = finished.claim_to(change.path)
        return any(rival.saw(change) and rival.claim_to(change.path) > own_claim for rival in rivals)
