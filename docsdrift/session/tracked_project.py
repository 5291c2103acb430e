"""One project, as one session knows it: the session's changes to it, and the findings that are open because of them."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import TYPE_CHECKING

from ..model.budget import limited_by
from ..model.errors import DriftError, OutOfTime
from ..model.findings import Finding, Passage
from ..model.garbage import collected_rarely
from ..project.cache import Cache
from ..repo import graph
from ..repo.deadline import Deadline
from ..repo.queries import Content
from ..repo.trees import WorkTree
from . import authorship, edits, snapshot
from .comparer import Comparer
from .conflicts import has_markers
from .edits import Edits, FileChange, TooMuch
from .ledger import Ledger, Observed, reconcile
from .preferences import Preferences
from .problems import MAX_FAILURES, Pause, Problems, Step
from .running import Command, RunningCommands
from .snapshot import Snapshot

if TYPE_CHECKING:
    from ..settings.switches import Switches
    from .open_findings import OpenFindings

MAX_WAITING = 256
MAX_TIMEOUTS = 8  # after which a command is given up, so that the calls behind it are checked


class State(Enum):
    """Whether the last scan still holds."""

    SCANNED = auto()
    FILES_MOVED = auto()  # git or the user may have taken the session's changes away, or brought them back
    EDITED = auto()  # the session made a change that may matter to the docs


class TrackedProject:
    """A finished call waits in a queue, is then recorded in `Edits`, and leads to a scan if it matters."""

    def __init__(self, root: str, cache: Cache, running: RunningCommands) -> None:
        self.root = root
        self.findings: OpenFindings | None = None  # as of the last scan
        self._ledger = Ledger()
        self._outcomes: dict[str, str] = {}  # by id: what became of findings since the agent last had news
        self._running = running
        self._state = State.SCANNED
        self._edits = Edits()
        self._latest = Edits()  # those since the last scan
        self._last_call: Edits | None = None  # from the call that asked for a scan. None if none came before it
        self._needs_whole_scan = True  # more than `_latest` may have happened since the last scan
        self._comparer = Comparer(cache)
        # Adding needs no lock, so a call that runs out of time while it waits for one loses nothing.
        self._waiting: deque[list[FileChange] | Command] = deque()
        self._failed_attempts = 0  # at the first call in `_waiting`
        self._last_snapshot: Snapshot | None = None
        self._head_at_last_look = ""  # when the session's files were last seen in their places
        self._problems = Problems()
        self._snapshot_pause = Pause()
        self._scan_pause = Pause()
        self._lock = threading.Lock()

    @property
    def open(self) -> tuple[Finding, ...]:
        return self.findings.open if self.findings else ()

    @property
    def is_touched(self) -> bool:
        return bool(self._edits or self._waiting or self._ledger.open)

    @property
    def is_behind(self) -> bool:
        return self._state is not State.SCANNED or bool(self._waiting)

    @property
    def is_judged_whole(self) -> bool:
        """Whether a scan of the whole session saw every edit, or none has called for a scan."""
        if self.is_behind:
            return False
        return self.findings is None or not (self.findings.is_of_latest_edits or self._latest)

    @property
    def size(self) -> int:
        snapshot_size = self._last_snapshot.size if self._last_snapshot else 0
        last_call_size = self._last_call.size if self._last_call else 0
        return self._edits.size + self._latest.size + last_call_size + self._comparer.docs.size + snapshot_size

    def switches(self, preferences: Preferences) -> "Switches":
        """What the agent is to be told of this project, by the host's settings and the project's own."""
        from ..settings.switches import load_switches

        return load_switches(WorkTree(self.root, None), preferences.switches)

    def take_problem(self) -> str:
        """Why something went unchecked, if that has not been reported yet."""
        return self._problems.take_unreported()

    def take_outcomes(self) -> dict[str, str]:
        """By id, what became of findings since this was last asked: a key of `News.outcomes`."""
        outcomes, self._outcomes = self._outcomes, {}
        return outcomes

    def cannot_read(self, reason: str) -> None:
        self._problems.failed(Step.READ_EDIT, reason)

    def start_turn(self) -> None:
        self._needs_whole_scan = True  # the user may have changed any file
        self._comparer.docs.may_have_changed()
        self._snapshot_pause.allow_one_try()
        self._scan_pause.allow_one_try()

    def before_command(self, deadline: Deadline, is_only_named: bool) -> Snapshot | None:
        """The project as a command finds it. If there is no time to look, the last snapshot stands in.

        A project that the command only names, as in `ls ../other`, may fail without a word.
        """
        self._snapshot_pause.count_call()
        if self._snapshot_pause.is_on:
            return self._last_snapshot
        try:
            return self._take_snapshot(WorkTree.at(self.root, deadline))
        except DriftError as error:
            if isinstance(error, OutOfTime) and self._last_snapshot:
                return self._last_snapshot
            if not is_only_named:
                self._problems.failed(Step.FOLLOW_COMMAND, error)
            return None

    def last_known_content(self, path: str, deadline: Deadline) -> Content:
        """A file's content at the last snapshot, for one that was not read before an edit."""
        if not self._last_snapshot:
            raise DriftError(f"{path} was changed before its earlier content could be read")
        return snapshot.contents(WorkTree.at(self.root, deadline), self._last_snapshot, [path])[path]

    def add_edit(self, changes: list[FileChange]) -> None:
        self._running.account_for(self.root, changes)
        self._enqueue(changes)

    def add_command(self, command: Command) -> None:
        self._running.end(command)
        if not any(isinstance(call, Command) for call in list(self._waiting)):  # an earlier one covers it
            self._enqueue(command)

    def take_over(self, other: "TrackedProject", preferences: Preferences, deadline: Deadline) -> None:
        """Makes another session's changes to this project, and its open findings, this session's own."""
        changes = None
        with other._locked(deadline) as work:
            if work and other._record_waiting(work, preferences, compare_now=False):
                originals = other._edits.baseline(work).changes
                changes = [FileChange(path, old, work.read(path)) for path, old in originals.items()]
        if changes is None:
            self._problems.failed(Step.FOLLOW_COMMAND, "the changes of a subagent could not be read")
            return
        self._enqueue(changes)
        with self._locked(deadline) as work:
            if work:
                self._ledger, _ = reconcile(self._ledger, Observed(other._ledger.open))
                self._files_moved()

    def give_up(self, command: Command, deadline: Deadline) -> None:
        """Stops following a background command, and says so if there are changes that may be its own."""
        self._running.end(command)
        with self._locked(deadline) as work:
            if work:
                found = authorship.of_command(work, command.before, self._take_snapshot(work), command.by_other_calls)
                if found.changes:
                    reason = f"{found.changes[0].path} was changed by a background command, or else by the user"
                    self._problems.failed(Step.FIND_AUTHOR, reason)

    def catch_up(self, preferences: Preferences, deadline: Deadline) -> None:
        """Records finished calls, and scans if they matter and a report is wanted now."""
        if self._snapshot_pause.is_on and any(isinstance(call, Command) for call in list(self._waiting)):
            self._problems.failed(Step.FOLLOW_COMMAND, "the time budget keeps running out, so checking is paused")
            return
        with self._locked(deadline) as work:
            if not work or not self._record_waiting(work, preferences, compare_now=preferences.report_after_edit):
                return
            if self._state is not State.SCANNED and preferences.report_after_edit:
                self._scan_pause.count_call()
                if not self._scan_pause.is_on:
                    self._scan(work, preferences)

    def confirm(self, preferences: Preferences, deadline: Deadline) -> bool:
        """Whether `open` is now as true as it can be. The user may have fixed a doc since the last scan."""
        with self._locked(deadline) as work:
            if work and self._record_waiting(work, preferences, compare_now=True):
                if self.open or not self.is_judged_whole:
                    self._needs_whole_scan = True
                    self._scan(work, preferences)
                return True
        return False

    def passages(self, preferences: Preferences, deadline: Deadline) -> tuple[Passage, ...]:
        from ..related import related

        with self._locked(deadline) as work:
            if work and (before := self._edits.baseline(work)).changes:
                return related(self._comparer.diff(before, work, preferences), preferences.max_reported)
        return ()

    @contextmanager
    def _locked(self, deadline: Deadline) -> Iterator[WorkTree | None]:
        """The project, once no other call is at it; None if time ran out first. A failure becomes a problem."""
        remaining = deadline.remaining()
        if not self._lock.acquire(timeout=-1 if remaining is None else remaining):
            self._problems.failed(Step.SCAN, "the time budget ran out while another edit was being checked")
            yield None
            return
        try:
            with limited_by(deadline.check), collected_rarely():
                yield WorkTree.at(self.root, deadline)
        except DriftError as error:
            self._problems.failed(Step.SCAN, error)
        finally:
            self._lock.release()

    def _enqueue(self, call: list[FileChange] | Command) -> None:
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append(call)
        else:
            self._problems.failed(Step.KEEP_CHANGE, f"more than {MAX_WAITING} changes are waiting to be checked")

    def _take_snapshot(self, work: WorkTree) -> Snapshot:
        try:
            self._last_snapshot = taken = snapshot.take(work, self._last_snapshot)
        except TooMuch:
            self._last_snapshot = None  # the project changes unseen from here on
            if not work.git:  # git finds that out quickly, but a walk of the folder does not
                self._snapshot_pause.failed()
            raise
        except OutOfTime:
            self._snapshot_pause.failed()
            raise
        self._head_at_last_look = self._head_at_last_look or taken.head
        return taken

    def _record_waiting(self, work: WorkTree, preferences: Preferences, compare_now: bool) -> bool:
        """Moves finished calls into `Edits`. False if one has to wait for the next chance."""
        while self._waiting:
            call = self._waiting[0]
            # Comparing a command's snapshot with the present also shows what the calls after it did.
            covered = len(self._waiting) if isinstance(call, Command) else 1
            try:
                groups = self._changes_of(call, work) if isinstance(call, Command) else [call]
            except DriftError as error:
                self._problems.failed(Step.FOLLOW_COMMAND, error)
                if self._is_worth_another_attempt(error):
                    return False
                groups, covered = [], 1
                self._rescan_open_findings()
            self._failed_attempts = 0
            for _ in range(covered):
                self._waiting.popleft()
            if any(groups):
                self._record(groups, work, preferences, compare_now)
        return True

    def _is_worth_another_attempt(self, error: DriftError) -> bool:
        self._failed_attempts += 1
        if isinstance(error, TooMuch):
            return False
        return self._failed_attempts < (MAX_TIMEOUTS if isinstance(error, OutOfTime) else MAX_FAILURES)

    def _changes_of(self, command: Command, work: WorkTree) -> list[Sequence[FileChange]]:
        """A command's own changes: a group for each stash or branch that it wrote to, and one for the disk."""
        if command.has_lost_track:
            raise TooMuch("other calls changed too much while a command ran")
        after = self._take_snapshot(work)
        try:
            found = authorship.of_command(work, command.before, after, command.by_other_calls, command.only_commits)
        except OutOfTime:
            self._snapshot_pause.failed()
            raise
        self._snapshot_pause.worked()
        self._problems.worked(Step.FOLLOW_COMMAND)

        disputed = {change.path for change in found.changes if self._running.has_likelier_author(change, command)}
        if found.doubt:
            self._problems.failed(Step.FIND_AUTHOR, found.doubt)
        elif disputed:
            self._problems.failed(Step.FIND_AUTHOR, f"{min(disputed)} changed while another session's command ran too")
        else:
            self._problems.worked(Step.FIND_AUTHOR)
        own = [change for change in found.changes if change.path not in disputed]
        self._running.account_for(self.root, own)
        if self._edits and (found.has_git_moved or disputed):
            self._files_moved()
        return [*found.put_away, own]

    def _record(
        self, groups: Sequence[Sequence[FileChange]], work: WorkTree, preferences: Preferences, compare_now: bool
    ) -> None:
        self._comparer.docs.take_in(change.path for group in groups for change in group)
        if self._state is not State.EDITED:
            self._last_call = Edits() if self._edits else None
        try:
            for group in groups:
                self._edits.record(group)
                self._latest.record(group)
                if self._last_call is not None:
                    self._last_call.record(group)
        except TooMuch as error:
            self._problems.failed(Step.KEEP_CHANGE, error)
            self._rescan_open_findings()
            return
        self._problems.worked(Step.KEEP_CHANGE)
        if self._state is not State.EDITED:
            earlier_state = self._state
            self._state = State.EDITED  # and it stays so if time runs out below
            if compare_now and not any(self._matters(group, work, preferences) for group in groups):
                self._state, self._last_call = earlier_state, None

    def _rescan_open_findings(self) -> None:
        """A change was lost, and it may have been a fix."""
        self._needs_whole_scan = True
        if self.open:
            self._files_moved()

    def _files_moved(self) -> None:
        self._needs_whole_scan = True
        if self._state is State.SCANNED:
            self._state = State.FILES_MOVED

    def _matters(self, changes: Sequence[FileChange], work: WorkTree, preferences: Preferences) -> bool:
        found = self.findings
        is_any_open = bool(found and (found.open or found.silenced or found.suspects))
        return self._comparer.matters(changes, work, preferences, is_any_open)

    def _scan(self, work: WorkTree, preferences: Preferences) -> None:
        from ..project.diff import Diff
        from .open_findings import OpenFindings, rescan
        from .shortcut import latest_part

        if self._state is State.SCANNED:
            self._files_moved()  # so that a scan that fails is made up for
        try:
            if self._edits:
                self._comparer.prepare_scan(self._latest.changes_to(self._latest.paths), work, preferences)
            self._follow_moves(work)
            conflicted = self._files_in_conflict(work)
            diff = self._comparer.diff(self._edits.baseline(work, leave_as_is=conflicted), work, preferences)
            earlier = self.findings or OpenFindings()
            latest = None if self._needs_whole_scan or conflicted else latest_part(diff, self._latest, earlier)
            last_call = None
            if self._last_call and not conflicted:
                last_call = Diff(self._last_call.baseline(work), work, diff.after.store)
            findings = rescan(diff, self.switches(preferences).report_added, self._ledger, latest, last_call=last_call)
        except OutOfTime:
            self._scan_pause.failed()
            raise
        if findings.lacks_leads:
            self._scan_pause.failed()
        else:
            self._scan_pause.worked()
        if findings.not_checked:
            self._problems.failed(Step.READ_NEEDED_FILE, findings.not_checked)
        else:
            self._problems.worked(Step.READ_NEEDED_FILE)
        if conflicted and self._matters(self._edits.changes_to(conflicted), work, preferences):
            self._take_partial_scan(findings, conflicted[0])
        elif findings.lacks_leads:  # the findings are told now, and the scan is made again at the next chance
            self._take_scan(findings)
            raise OutOfTime("the time budget ran out in the search for leads")
        else:
            self._take_scan(findings)
            self._state, self._last_call = State.SCANNED, None
            self._latest, self._needs_whole_scan = Edits(), bool(conflicted)
            self._problems.worked(Step.SCAN)

    def _take_scan(self, findings: "OpenFindings") -> None:
        self.findings = findings
        self._ledger, news = reconcile(self._ledger, findings.observed)
        for finding_id in news.new:  # it has come back before the agent heard that it went
            self._outcomes.pop(finding_id, None)
        self._outcomes |= {finding_id: outcome for outcome, ids in news.outcomes.items() for finding_id in ids}

    def _take_partial_scan(self, findings: "OpenFindings", conflicted: str) -> None:
        """A file in conflict holds both the old name and the new one, so a scan without it resolves nothing."""
        if {finding.id for finding in self.open} <= {finding.id for finding in findings.open}:
            self._take_scan(findings)
        if self._state is State.EDITED:
            self._problems.failed(Step.SCAN, f"{conflicted} has a merge conflict; checking goes on once it is resolved")

    def _follow_moves(self, work: WorkTree) -> None:
        """If a file that the session changed is gone, looks for it among the files that have appeared."""
        if not self._edits:
            return
        head = work.status.head if work.git else ""
        if missing := self._edits.missing(work):
            self._needs_whole_scan = True
            appeared = self._new_paths(work)
            if len(appeared) > edits.MAX_FILES:
                self._problems.failed(Step.FIND_AUTHOR, f"{missing[0]} is gone, and may be one of too many new files")
            else:
                self._edits.follow_moves(missing, {path: work.read(path) for path in appeared})
        self._head_at_last_look = head

    def _new_paths(self, work: WorkTree) -> frozenset[str]:
        """The files that were in no commit at the last look. Without git, that is all of them."""
        commit = work.git and (self._head_at_last_look or work.status.head)
        if not work.git or not commit:
            return work.paths
        return work.paths.difference(graph.paths_between(work.git, "", commit))

    def _files_in_conflict(self, work: WorkTree) -> list[str]:
        """The files in conflict, among those that the session changed."""
        if not work.git or not self._edits:
            return []
        return [path for path in sorted(work.status.unmerged & self._edits.paths) if has_markers(work.read(path))]
