"""One agent session: its calls under way, and the projects that they touch."""

import os
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from ..model.errors import DriftError, OutOfTime, Unreadable
from ..model.findings import Finding
from ..project.cache import Cache
from ..repo.deadline import Deadline
from ..repo.queries import Content
from ..repo.trees import WorkTree
from . import snapshot
from .edits import Change
from .merge import same
from .preferences import Preferences
from .projects import path_in, project_of, work_tree
from .snapshot import Snapshot
from .voice import Voice
from .watch import Watch

MAX_PROJECTS = 16
MAX_CALLS = 64  # under way at once. A call that was blocked never ends, so the oldest is dropped
MAX_NAMED_PROJECTS = 4  # that one command is watched in only because it names them

Announce = Callable[[str, Change], None]  # tells every session of a change in a project


class Call(NamedTuple):
    batch: str  # calls that the model made in one answer share it
    files: dict[tuple[str, str], Content]  # by root and path, before an edit
    snapshots: dict[str, Snapshot]  # by root, before a command


class Session:
    def __init__(self, cache: Cache, announce: Announce) -> None:
        self.start = self.cwd = ""  # the folder that it started in, and the one that it is in
        self._cache = cache
        self._announce = announce
        self._watches: dict[str, Watch] = {}
        self._calls: dict[Hashable, Call] = {}
        self._lock = threading.Lock()  # of the two tables; never held while waiting for anything
        self._voice = Voice()
        self._problem = ""  # one that belongs to no project
        self._reminded_this_turn = False

    @property
    def size(self) -> int:
        return sum(watch.size for watch in list(self._watches.values()))

    def find(self, finding_id: str) -> tuple[str, Finding] | None:
        found = ((watch.root, finding) for watch in self._present() for finding in watch.open)
        return next((pair for pair in found if pair[1].id == finding_id), None)

    def cannot_check(self, reason: str) -> None:
        self._problem = self._problem or reason

    def is_under_way(self, key: Hashable) -> bool:
        return key in self._calls

    def before_edit(self, key: Hashable, paths: Iterable[str], deadline: Deadline, batch: str = "") -> None:
        """A call is about to change these files, and no others. Paths are real and absolute."""
        call = self._begin(key, batch)
        for watch, path in self._locate(paths):
            deadline.check()
            call.files[watch.root, path] = WorkTree(watch.root, None).read(path)

    def before_command(self, key: Hashable, folder: str, named: Iterable[str], deadline: Deadline) -> None:
        """A call that runs in `folder` and speaks of the paths `named` may be about to change any file."""
        self._begin(key, "")
        self.widen(key, folder, named, deadline)

    def widen(self, key: Hashable, folder: str, named: Iterable[str], deadline: Deadline) -> None:
        """Watches further projects during a command."""
        call = self._calls[key]
        certain = [project_of(folder, self.start), *(watch.root for watch in self._present() if watch.is_touched)]
        others = dict.fromkeys(project_of(path, self.start) for path in named)
        for root in [*certain, *[root for root in others if root and root not in certain][:MAX_NAMED_PROJECTS]]:
            if root and root not in call.snapshots and (watch := self._watch(root)):
                try:
                    before = watch.snapshot(deadline)
                except DriftError as error:
                    before = watch.last if isinstance(error, OutOfTime) else None
                    if root in certain and not before:
                        watch.fail(error)
                if before:
                    call.snapshots[root] = before

    def after_call(
        self,
        key: Hashable,
        changed: Iterable[str],
        preferences: Preferences,
        deadline: Deadline,
        goes_on_as: Hashable = None,
    ) -> bool:
        """Takes in a finished call, which says that it changed these files. False if the rest of its batch is to come.

        Half of a batch can look like drift: a flag that moves is taken out by one edit and put in by another.
        A command that was left running in the background is a call under way until `goes_on_as` finishes.
        """
        call = self._calls.get(key) or Call("", {}, {})
        self._recall_missed(call, changed, deadline)
        self._take_edits(call)
        if goes_on_as:
            self._begin(goes_on_as, "").snapshots.update((root, one.copy()) for root, one in call.snapshots.items())
        for root, before in call.snapshots.items():
            if watch := self._watch(root):
                watch.add(before)
        with self._lock:
            self._calls.pop(key, None)
            if call.batch and any(other.batch == call.batch for other in self._calls.values()):
                return False
        for watch in self._present():
            if watch.is_behind:
                watch.catch_up(preferences, deadline)
        return True

    def news(self, preferences: Preferences) -> dict[str, object] | None:
        """What to add to a tool's result, if anything. It then counts as said."""
        watches = self._present()
        problems = {watch.root: watch.problem for watch in watches} | {"": self._problem}
        problems = {root: problem for root, problem in problems.items() if problem}
        return self._voice.news(watches, problems, preferences.max_reported, self.cwd)

    def reminder(self, preferences: Preferences, deadline: Deadline) -> str:
        """What to say when the agent is about to finish; at most once in a turn."""
        if self._reminded_this_turn:
            return ""
        watches = self._confirmed(preferences, deadline)
        reviewed = watches if preferences.review_prose else []
        passages = [(watch.root, passage) for watch in reviewed for passage in watch.passages(preferences, deadline)]
        text = self._voice.reminder(watches, passages, preferences.max_reported, self.cwd)
        self._reminded_this_turn = bool(text)
        return text

    def allow_reminder(self) -> None:
        self._reminded_this_turn = False

    def start_turn(self) -> None:
        self.allow_reminder()
        with self._lock:
            self._calls.clear()
        for watch in self._present():
            watch.start_turn()

    def untold(self, arrived: Callable[[str], bool], preferences: Preferences, deadline: Deadline) -> str:
        """What to say of open drift that the model never heard of."""
        watches = self._present()
        if not any(watch.is_behind for watch in watches) and not self._voice.untold(watches, arrived):
            return ""
        items = self._voice.untold(self._confirmed(preferences, deadline), arrived)
        return self._voice.mention(items, preferences.max_reported, self.cwd) if items else ""

    def note(self, root: str, change: Change) -> None:
        """A change that is accounted for, so a command that is under way does not answer for it."""
        for call in list(self._calls.values()):
            if root in call.snapshots:
                call.snapshots[root].note(change)

    def _confirmed(self, preferences: Preferences, deadline: Deadline) -> list[Watch]:
        """The projects whose findings can be trusted: rescanned, or failing that unchanged since their last scan."""
        watches = []
        for watch in self._present():
            was_behind = watch.is_behind
            if watch.is_touched and (watch.confirm(preferences, deadline) or not was_behind):
                watches.append(watch)
        self._voice.settle(self._present())
        return watches

    def _take_edits(self, call: Call) -> None:
        changes: dict[str, list[Change]] = {}
        for (root, path), old in call.files.items():
            new = WorkTree(root, None).read(path)
            if isinstance(new, Unreadable) and (watch := self._watch(root)):
                watch.fail(f"{path}: {new}")
            if not same(old, new):
                changes.setdefault(root, []).append(Change(path, old, new))
        for root, made in changes.items():
            if watch := self._watch(root):
                watch.add(made)
                for change in made:
                    self._announce(root, change)
                    if watch.last and not watch.owes(watch.last):
                        watch.last.note(change)

    def _recall_missed(self, call: Call, changed: Iterable[str], deadline: Deadline) -> None:
        """A file that was not read before the call, because its path was resolved in another way."""
        for watch, path in self._locate(changed):
            if (watch.root, path) not in call.files:
                try:
                    if not watch.last:
                        raise DriftError(f"{path} was changed before its earlier content could be read")
                    found = snapshot.contents(work_tree(watch.root, deadline), watch.last, [path])
                    call.files[watch.root, path] = found[path]
                except DriftError as error:
                    watch.fail(error)

    def _locate(self, paths: Iterable[str]) -> Sequence[tuple[Watch, str]]:
        located = []
        for path in paths:
            root = project_of(os.path.dirname(path), self.start)
            if root and ".git" not in (inside := path_in(root, path)).split("/") and (watch := self._watch(root)):
                located.append((watch, inside))
        return located

    def _begin(self, key: Hashable, batch: str) -> Call:
        with self._lock:
            self._calls.pop(key, None)
            if len(self._calls) >= MAX_CALLS:
                del self._calls[next(iter(self._calls))]
            return self._calls.setdefault(key, Call(batch, {}, {}))

    def _watch(self, root: str) -> Watch | None:
        with self._lock:
            if root not in self._watches and len(self._watches) >= MAX_PROJECTS:
                idle = next((watch for watch in self._watches.values() if not watch.is_touched), None)
                if not idle:
                    self.cannot_check(f"this session changed more than {MAX_PROJECTS} projects")
                    return None
                del self._watches[idle.root]
            if root not in self._watches:
                self._watches[root] = Watch(root, self._cache, self.note)
            return self._watches[root]

    def _present(self) -> list[Watch]:
        """Every watched project. One that was deleted, such as a scratch clone, is forgotten."""
        for root in list(self._watches):
            if not os.path.isdir(root):
                self._watches.pop(root, None)
        return list(self._watches.values())
