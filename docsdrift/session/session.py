"""One agent session: its calls under way, and the projects that they touch."""

import os
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from ..model.errors import DriftError, Unreadable
from ..model.findings import Finding
from ..project.cache import Cache
from ..repo.deadline import Deadline
from ..repo.queries import Content
from ..repo.refs import other_worktrees
from ..repo.trees import WorkTree
from . import command_text
from .edits import FileChange
from .merge import same
from .notified import Notified
from .preferences import HostWording, Preferences, Style
from .projects import is_within, path_in, project_of
from .running import Command, RunningCommands
from .tracked_project import TrackedProject

MAX_PROJECTS = 16
MAX_CALLS = 64  # under way at once. A call that was blocked never ends, so the oldest is dropped
MAX_NAMED_PROJECTS = 4  # that one command is followed in only because it names them
MAX_REASONS = 16  # for `not_checked` that are remembered, so as not to repeat them


class Call(NamedTuple):
    batch: str  # calls that the model made in one answer share it
    files: dict[tuple[str, str], Content]  # by root and path, before an edit
    commands: dict[str, Command]  # by root
    text: str  # of a shell command
    worktrees: dict[str, set[str]]  # by root: the repository's others, before a command that may add one


class Session:
    """The host calls `before_edit` or `before_command`, then `after_call`, then `news`.

    A `key` names one call in all of them. Paths are real and absolute. `start` is the folder that the session was
    started in, and `cwd` the one that the agent stands in.
    """

    def __init__(self, cache: Cache, running: RunningCommands, host: HostWording) -> None:
        self._host = host
        self._cache = cache
        self._running = running
        self._identity = object()  # for its commands to hold. Its name can change
        self._projects: dict[str, TrackedProject] = {}
        self._calls: dict[Hashable, Call] = {}
        self._dropped_calls: deque[Hashable] = deque(maxlen=MAX_CALLS)
        self._background: set[Hashable] = set()  # the keys of this turn's commands that were left running
        self._lock = threading.Lock()  # of the two tables; never held while waiting for anything
        self._notified = Notified()
        self._unreported_problem = ""  # one that belongs to no project
        self._reported_problems: deque[str] = deque(maxlen=MAX_REASONS)
        self._last_cwd = ""  # for the reminder and the next turn, at which a host does not say
        self._reminded_this_turn = False

    @property
    def is_touched(self) -> bool:
        return any(project.is_touched for project in list(self._projects.values()))

    @property
    def size(self) -> int:
        return sum(project.size for project in list(self._projects.values()))

    def find(self, finding_id: str) -> tuple[str, Finding] | None:
        """An open finding and its project's root."""
        for project in self._existing_projects():
            for finding in project.open:
                if finding.id == finding_id:
                    return project.root, finding
        return None

    def cannot_check(self, reason: str) -> None:
        if not self._unreported_problem and reason not in self._reported_problems:
            self._unreported_problem = reason

    def is_under_way(self, key: Hashable) -> bool:
        return key in self._calls

    def before_edit(self, key: Hashable, paths: Iterable[str], start: str, deadline: Deadline, batch: str = "") -> None:
        """A call is about to change these files, and no others."""
        call = self._begin(key, batch)
        for project, path in self._locate(paths, start):
            deadline.check()
            call.files[project.root, path] = WorkTree(project.root, None).read(path)

    def before_command(
        self, key: Hashable, folder: str, named: Sequence[str], start: str, deadline: Deadline, text: str = ""
    ) -> None:
        """A call that runs in `folder` and speaks of the paths `named` may be about to change any file."""
        self._begin(key, "", text)
        self.extend_command(key, folder, named, start, deadline)

    def extend_command(self, key: Hashable, folder: str, named: Sequence[str], start: str, deadline: Deadline) -> None:
        """Follows a command into further projects, as when a script makes a tool call of its own."""
        call = self._calls[key]
        touched = [project.root for project in self._existing_projects() if project.is_touched]
        certain = [project_of(folder, start), *touched]
        named_roots = dict.fromkeys(project_of(path, start) for path in named)
        only_named = [root for root in named_roots if root and root not in certain]
        if len(only_named) > MAX_NAMED_PROJECTS:
            self.cannot_check(f"a command named more than {MAX_NAMED_PROJECTS} other projects; the rest went unchecked")
            del only_named[MAX_NAMED_PROJECTS:]
        for root in dict.fromkeys(certain + only_named):
            if not root or root in call.commands:
                continue
            project = self._project(root)
            before = project.before_command(deadline, is_only_named=root in only_named) if project else None
            if before:
                named_here = frozenset(path_in(root, path) for path in named if is_within(path, root))
                only_commits = command_text.only_commits(call.text)
                self._start_command(call, Command(self._identity, root, before, named_here, only_commits))
                if before.refs and command_text.may_add_a_worktree(call.text):
                    call.worktrees[root] = set(other_worktrees(root))

    def after_call(
        self,
        key: Hashable,
        changed: Iterable[str],
        start: str,
        cwd: str,
        preferences: Preferences,
        deadline: Deadline,
        goes_on_as: Hashable = None,
    ) -> bool:
        """Takes in a finished call, which says that it changed these files. False if the rest of its batch is to come.

        Half of a batch can look like drift: a flag that moves is taken out by one edit and put in by another.
        A command that was left running in the background is a call under way until `goes_on_as` finishes.
        """
        self._last_cwd = cwd
        call = self._calls.get(key) or Call("", {}, {}, "", {})
        if key in self._dropped_calls and key not in self._calls:
            self.cannot_check(f"more than {MAX_CALLS} calls were under way at once")
        self._follow_into_new_worktrees(call)
        self._add_unforeseen_files(call, self._locate(changed, start), deadline)
        self._hand_over_edits(call)
        if goes_on_as:
            background = self._begin(goes_on_as, "")
            self._background.add(goes_on_as)
            for root, command in call.commands.items():
                self._start_command(background, Command(self._identity, root, command.before, command.named))
        for root, command in call.commands.items():
            if project := self._project(root):
                project.add_command(command)
        with self._lock:
            self._calls.pop(key, None)
            if call.batch and any(other.batch == call.batch for other in self._calls.values()):
                return False
        for project in self._existing_projects():
            if project.is_behind:
                project.catch_up(preferences, deadline)
        return True

    def news(self, preferences: Preferences) -> dict[str, object] | None:
        """What to add to a tool's result, if anything. It then counts as said."""
        projects = self._existing_projects()
        return self._notified.news(projects, self._take_problem(projects), self._style(preferences))

    def reminder(self, preferences: Preferences, deadline: Deadline) -> str:
        """What to say when the agent is about to finish; at most once in a turn."""
        if self._reminded_this_turn:
            return ""
        switches = {one: one.switches(preferences) for one in self._existing_projects() if one.is_touched}
        wanted = [project for project in switches if switches[project].nudge_before_finish]
        projects = self._confirmed(wanted, preferences, deadline)
        passages = []
        for project in projects:
            if switches[project].review_prose:
                passages += [(project.root, passage) for passage in project.passages(preferences, deadline)]
        text = self._notified.reminder(projects, passages, self._style(preferences))
        self._reminded_this_turn = bool(text)
        return text

    def allow_reminder(self) -> None:
        self._reminded_this_turn = False

    def start_turn(self, deadline: Deadline) -> None:
        self.allow_reminder()
        with self._lock:
            unfinished = [call for key, call in self._calls.items() if key in self._background]
            self._calls.clear()
            self._background.clear()
        for project in self._existing_projects():
            project.start_turn()
            for call in unfinished:
                if project.root in call.commands:
                    project.give_up(call.commands[project.root], deadline)

    def take_over(self, subagent: "Session", preferences: Preferences, deadline: Deadline) -> None:
        """From now on this session answers for what a subagent that has ended changed."""
        for theirs in subagent._existing_projects():
            if theirs.is_touched and (project := self._project(theirs.root)):
                project.take_over(theirs, preferences, deadline)
        for problem in (*subagent._reported_problems, subagent._unreported_problem):
            self.cannot_check(problem)

    def mention(self, is_in_conversation: Callable[[str], bool], preferences: Preferences, deadline: Deadline) -> str:
        """What to say, at the start of a turn, of open drift or an unchecked change that the model never heard of."""
        projects = self._existing_projects()
        is_all_judged = all(project.is_judged_whole for project in projects)
        items = self._notified.undelivered(projects, is_in_conversation)
        if items or not is_all_judged:
            items = self._notified.undelivered(self._confirmed(projects, preferences, deadline), is_in_conversation)
        problem = self._take_problem(projects)
        return self._notified.mention(items, problem, self._style(preferences)) if items or problem else ""

    def _style(self, preferences: Preferences) -> Style:
        return Style(preferences.max_reported, self._last_cwd, self._host)

    def _take_problem(self, projects: list[TrackedProject]) -> str:
        """One reason for `not_checked` that has not been reported. Any other waits for the next entry."""
        for project in projects:
            if problem := project.take_problem():
                return problem
        problem, self._unreported_problem = self._unreported_problem, ""
        if problem:
            self._reported_problems.append(problem)
        return problem

    def _confirmed(
        self, candidates: list[TrackedProject], preferences: Preferences, deadline: Deadline
    ) -> list[TrackedProject]:
        """The projects whose findings can be trusted: rescanned, or failing that unchanged since their last scan."""
        projects = []
        for project in candidates:
            was_behind = project.is_behind
            if project.is_touched and (project.confirm(preferences, deadline) or not was_behind):
                projects.append(project)
        self._notified.forget_closed(self._existing_projects())
        return projects

    def _start_command(self, call: Call, command: Command) -> None:
        call.commands[command.root] = command
        self._running.start(command)

    def _follow_into_new_worktrees(self, call: Call) -> None:
        """A worktree that a command added began with the repository's commits, and with nothing uncommitted."""
        for root, known in call.worktrees.items():
            before = call.commands[root].before._replace(files={}, stamps={}, unmerged=frozenset(), index_stamp=None)
            for added in set(other_worktrees(root)) - known - call.commands.keys():
                self._start_command(call, Command(self._identity, added, before, frozenset()))

    def _hand_over_edits(self, call: Call) -> None:
        """Reads the files of an edit again, and gives each project its changes."""
        changes: dict[TrackedProject, list[FileChange]] = defaultdict(list)
        for (root, path), old in call.files.items():
            project = self._project(root)
            if not project:
                continue
            new = WorkTree(root, None).read(path)
            if isinstance(new, Unreadable):
                project.cannot_read(f"{path}: {new}")
            if not same(old, new):
                changes[project].append(FileChange(path, old, new))
        for project, made in changes.items():
            project.add_edit(made)

    def _add_unforeseen_files(self, call: Call, changed: list[tuple[TrackedProject, str]], deadline: Deadline) -> None:
        """A file may not have been read before the call, because the host resolved its path in another way."""
        for project, path in changed:
            if (project.root, path) not in call.files:
                try:
                    call.files[project.root, path] = project.last_known_content(path, deadline)
                except DriftError as error:
                    project.cannot_read(str(error))

    def _locate(self, paths: Iterable[str], start: str) -> list[tuple[TrackedProject, str]]:
        """The project of each path, and the path from its root."""
        located = []
        for path in paths:
            root = project_of(os.path.dirname(path), start)
            if not root:
                continue
            inside = path_in(root, path)
            if ".git" not in inside.split("/") and (project := self._project(root)):
                located.append((project, inside))
        return located

    def _begin(self, key: Hashable, batch: str, text: str = "") -> Call:
        with self._lock:
            self._calls.pop(key, None)
            if len(self._calls) >= MAX_CALLS:
                self._dropped_calls.append(next(iter(self._calls)))
                del self._calls[self._dropped_calls[-1]]
            return self._calls.setdefault(key, Call(batch, {}, {}, text, {}))

    def _project(self, root: str) -> TrackedProject | None:
        """The project at this root, which is tracked from now on. None if there is no room for it."""
        with self._lock:
            if root not in self._projects and len(self._projects) >= MAX_PROJECTS:
                idle = next((project for project in self._projects.values() if not project.is_touched), None)
                if not idle:
                    self.cannot_check(f"this session changed more than {MAX_PROJECTS} projects")
                    return None
                del self._projects[idle.root]
            if root not in self._projects:
                self._projects[root] = TrackedProject(root, self._cache, self._running)
            return self._projects[root]

    def _existing_projects(self) -> list[TrackedProject]:
        """Every tracked project. One that was deleted, such as a scratch clone, is forgotten."""
        for root in list(self._projects):
            if not os.path.isdir(root):
                self._projects.pop(root, None)
        return list(self._projects.values())
