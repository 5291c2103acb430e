"""Whose change it is. One rule: a command answers for what is new to the repository.

What the command left is rebuilt from work that existed without it: the commits that it built on, the uncommitted files
that it found, and any other commit or stash whose changes arrived. The remainder is the command's own.
So it does not matter which git command brought the rest.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from ..model.errors import DriftError
from ..repo import graph, queries
from ..repo.queries import Content
from ..repo.trees import WorkTree
from . import earlier_work, edits, new_commits, snapshot
from .edits import FileChange, TooMuch
from .merge import merged
from .replay import Replay
from .snapshot import Snapshot

MAX_PUT_AWAY = 8  # branches and stashes that one command wrote to


class Authorship(NamedTuple):
    changes: Sequence[FileChange] = ()  # the command's own, on disk
    put_away: Sequence[Sequence[FileChange]] = ()  # its own too, by stash or branch. They count once they are on disk
    has_git_moved: bool = False  # if so, the session's earlier changes may have gone, moved or come back
    doubt: str = ""  # why some change could not be put down to anybody


def of_command(
    work: WorkTree, before: Snapshot, after: Snapshot, by_other_calls: Sequence[FileChange], only_commits: bool = False
) -> Authorship:
    """The command's own changes. `by_other_calls` are those that calls of any session made while it ran.

    A command that `only_commits` picked nothing from another branch, however much its edit looks like one.
    """
    if before.refs is not None and after.refs is None:
        raise DriftError("the folder is no longer a git repository")
    has_same_commits = before.head == after.head and before.refs == after.refs
    if has_same_commits and before.files == after.files:
        return Authorship()
    if before.refs is not None and not (has_same_commits and before.index_stamp == after.index_stamp):
        return _GitCommand(work, before, after, by_other_calls, only_commits).authorship()

    # Git brought nothing, so there is no other work to look for.
    paths = set(before.files)
    is_new_repository = before.refs is None and after.refs is not None
    if not is_new_repository:  # after `git init`, a listing cannot tell new files from those that were passed over
        paths.update(after.files)
    replay = Replay(snapshot.contents(work, before, paths), partial(_on_disk, work, after), (), work.deadline)
    _add_other_calls(replay, by_other_calls, paths)
    return Authorship(replay.remainder())


class _GitCommand:
    """A command during which git wrote to the index or to a ref."""

    def __init__(
        self,
        work: WorkTree,
        before: Snapshot,
        after: Snapshot,
        by_other_calls: Sequence[FileChange],
        only_commits: bool,
    ) -> None:
        self._only_commits = only_commits
        self._is_search_cut = False
        self._work = work
        self._git = work.require_git()
        self._before = before
        self._after = after
        self._by_other_calls = by_other_calls
        self._commits = new_commits.find(self._git, before, after)

    def authorship(self) -> Authorship:
        on_disk = self._replay_working_tree()
        last_commits = self._commits.last_commits()
        if not self._after.unmerged:  # then the working tree shows all that HEAD has
            last_commits = [commit for commit in last_commits if commit != self._after.head]
        put_away = [self._replay_commit(commit).remainder() for commit in last_commits[:MAX_PUT_AWAY]]

        doubt = ""
        if self._commits.unknown:
            doubt = f"git does not show whether this session made commit {min(self._commits.unknown)[:10]}"
        elif len(last_commits) > MAX_PUT_AWAY:
            doubt = f"one command committed to more than {MAX_PUT_AWAY} branches"
        elif not any(put_away) and (edited := on_disk.edited_conflicts()):
            doubt = f"{edited[0]} has a merge conflict, in which this session's lines cannot be told from others'"
        elif self._is_search_cut and on_disk.unexplained_paths():
            doubt = "too many commits on other branches change the same files to tell whether git brought this change"
        return Authorship(on_disk.remainder(), put_away, has_git_moved=True, doubt=doubt)

    def _replay_working_tree(self) -> Replay:
        before, after = self._before, self._after
        tips = [after.head, *sorted(after.merging)]
        paths = self._paths_written(tips) | before.files.keys() | after.files.keys()
        bases = self._commits.built_on(tips)
        merges = self._merges(bases, paths)
        paths.update(change.path for merge in merges for change in merge)

        outcome = partial(_on_disk, self._work, after)
        replay = Replay(self._committed(bases[0], paths), outcome, after.unmerged, self._work.deadline)
        replay.add(self._uncommitted)
        for merge in merges:
            replay.add(merge)
        _add_other_calls(replay, self._by_other_calls, paths)
        self._add_work_that_arrived(replay, bases)
        return replay

    def _replay_commit(self, commit: str) -> Replay:
        paths = self._paths_written([commit])
        bases = self._commits.built_on([commit])
        merges = self._merges(bases, paths)
        paths.update(change.path for merge in merges for change in merge)

        replay = Replay(self._committed(bases[0], paths), partial(self._committed, commit), (), self._work.deadline)
        for merge in merges:
            replay.add(merge)
        in_commit = self._committed(commit, self._before.files.keys())
        perhaps_moved = {path for path, old, _ in self._uncommitted if old is not None and in_commit[path] is None}
        concerned = paths | perhaps_moved
        replay.add_files_that_fit([change for change in self._uncommitted if change.path in concerned])
        _add_other_calls(replay, self._by_other_calls, paths)
        self._add_work_that_arrived(replay, bases)
        return replay

    def _merges(self, bases: list[str], paths: set[str]) -> list[list[FileChange]]:
        """What the command merged into the first base, as far as it concerns these paths."""
        works = []
        for commit in bases[1:]:
            is_among_uncommitted = commit in self._before.merging  # an earlier command began this merge
            if not paths or not commit or is_among_uncommitted:
                continue
            theirs = earlier_work.branch(self._git, commit, bases[0])
            ours = graph.paths_between(self._git, theirs.old, bases[0]) if bases[0] else {}
            # A file that both sides touched and one of them deleted may have moved to one of the paths.
            in_both = ours.keys() & theirs.paths.keys()
            perhaps_moved = {path for path in in_both if "D" in (ours[path], theirs.paths[path])}
            works.append(theirs.only(paths | perhaps_moved))
        return earlier_work.read(self._git, works)

    def _add_work_that_arrived(self, replay: Replay, bases: list[str]) -> None:
        before, after = self._before, self._after
        if paths := replay.unexplained_paths():
            dropped_stashes = before.refs.stashes - after.refs.stashes if before.refs and after.refs else frozenset()
            works = earlier_work.left_behind(self._git, before.head, bases[0], dropped_stashes, paths)
            self._try(replay, works, bases[0])
        tips = before.tips | after.tips  # none before the first commit
        if tips and not self._only_commits and (paths := replay.unexplained_paths()):
            excluded = [*bases, *self._commits.made_below([after.head])]
            works, is_cut = earlier_work.search(self._git, tips, excluded, paths, self._work.paths)
            self._is_search_cut |= is_cut
            self._try(replay, works, bases[0])

    def _try(self, replay: Replay, works: list[earlier_work.Work], base: str) -> None:
        if not works:
            return
        replay.load(path for work in works for path in work.paths)
        in_base = self._committed(base, self._before.files.keys())
        candidates = []
        for work, changes in zip(works, earlier_work.read(self._git, works), strict=True):
            if work.new not in self._commits.made:
                candidates.append(changes)
            candidates.append(self._taken_back(changes, in_base))
        replay.add_those_that_arrived(candidates)

    def _taken_back(self, changes: list[FileChange], in_base: Mapping[str, Content]) -> list[FileChange]:
        """The changes that take uncommitted work out of the files.

        Uncommitted work can also leave, by `git stash` or `git merge --abort`, and is then not undone.

        What the new base has too stays: `git stash && git pull` may bring the very change that was stashed.
        """
        in_old_head = {change.path: change.old for change in self._uncommitted}
        return [
            FileChange(path, new, merged(in_old_head[path], old, in_base[path], in_base[path]))
            for path, old, new in changes
            if path in in_old_head
        ]

    @cached_property
    def _uncommitted(self) -> list[FileChange]:
        """The changes that were on disk before the command."""
        committed = self._committed(self._before.head, self._before.files.keys())
        return [FileChange(path, committed[path], content) for path, content in self._before.files.items()]

    def _paths_written(self, tips: list[str]) -> set[str]:
        return graph.paths_written(self._git, self._commits.made_below(tips))

    def _committed(self, commit: str, paths: Collection[str]) -> Mapping[str, Content]:
        if len(paths) > edits.MAX_FILES:
            raise TooMuch("one command changed too much to keep track of")
        return queries.contents(self._git, commit, sorted(paths)) if commit else dict.fromkeys(paths)


def _add_other_calls(replay: Replay, changes: Sequence[FileChange], paths: Collection[str]) -> None:
    for change in changes:
        if change.path in paths:
            replay.add_files_that_fit([change])


def _on_disk(work: WorkTree, after: Snapshot, paths: Collection[str]) -> dict[str, Content]:
    contents = {}
    for path in paths:
        work.deadline.check()
        contents[path] = after.files[path] if path in after.files else work.read(path)
    return contents
