"""The changes that a session made to the files of one project, and the project as it would be without them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..model.errors import DriftError
from ..repo.deadline import Deadline
from ..repo.queries import Content
from ..repo.trees import Overlay, WorkTree
from .conflicts import as_resolved, has_markers
from .merge import same, same_text, without_change
from .moves import MoveFinder

MAX_FILES = 5000
MAX_BYTES = 32 << 20
MAX_STEPS = 8  # kept apart for one file


class TooMuch(DriftError):
    """More would have to be kept in memory than the bounds allow."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what}: more than {MAX_FILES:,} files or {MAX_BYTES >> 20} MiB")


class FileChange(NamedTuple):
    path: str
    old: Content
    new: Content


Steps = tuple[FileChange, ...]  # of one file, oldest first


def size_of(contents: Iterable[Content]) -> int:
    return sum(len(content) for content in contents if isinstance(content, bytes))


class _Origin(NamedTuple):
    """Where a file was before it moved."""

    path: str
    is_own_move: bool


class Edits:
    """Only the session's own changes are kept. Whatever else differs on disk is therefore part of the baseline.

    A change is kept even while it is not on disk. After a stash or a checkout it may come back, and is then still
    the session's. A move is kept apart from changes of content, so that those hold under either name.
    """

    def __init__(self) -> None:
        self._steps: dict[str, Steps] = {}
        self._origins: dict[str, _Origin] = {}  # by the path that a file moved to
        self.size = 0

    def __bool__(self) -> bool:
        return bool(self._steps or self._origins)

    @property
    def paths(self) -> frozenset[str]:
        return frozenset(self._steps.keys() | self._origins.keys())

    def changes_to(self, paths: Iterable[str]) -> list[FileChange]:
        """The steps of these files, under any of their names."""
        names = {name for path in paths for name in (path, *self._former_names(path))}
        return [step for name in sorted(names) for step in self._steps.get(name, ())]

    def record(self, changes: Sequence[FileChange]) -> None:
        """All of them or none: half of a move would make an old doc look new."""
        changes, moves = _with_moves_apart(changes)
        updated: dict[str, Steps] = {}
        for change in changes:
            earlier = updated.get(change.path, self._steps.get(change.path, ()))
            updated[change.path] = with_step(earlier, change)
        if not self._store(updated, moves):
            one_step_each = {path: _shortened(steps, 1) for path, steps in (self._steps | updated).items()}
            if not self._store(one_step_each, moves):
                raise TooMuch("this session changed too much to keep track of")

    def missing(self, work: WorkTree) -> list[str]:
        """The files that the session left in place and that are gone, with no known new name."""
        gone = [path for path, steps in self._steps.items() if steps[-1].new is not None and work.read(path) is None]
        if not gone:
            return []
        moved = {name for path in self._origins if work.read(path) is not None for name in self._former_names(path)}
        return [path for path in gone if path not in moved]

    def follow_moves(self, missing: Iterable[str], appeared: Mapping[str, Content]) -> None:
        """Somebody else moved `cli.py` to `app.py`: the session's changes to the one now hold for the other."""
        finder = MoveFinder(appeared)
        for path in missing:
            if new_path := finder.most_like(self._steps[path][-1].new):
                self._origins.setdefault(new_path, _Origin(path, is_own_move=False))

    def baseline(self, work: WorkTree, leave_as_is: Collection[str] = ()) -> Overlay:
        """The project as it would be now without this session."""
        on_disk: dict[str, Content] = {}
        for path in self.paths.union(origin.path for origin in self._origins.values()):
            work.deadline.check()
            on_disk[path] = work.read(path)
        originals = {
            path: content
            for path, content in self._originals(on_disk, work.deadline).items()
            if path not in leave_as_is and not same_text(content, on_disk[path])
        }
        # A git-ignored file is in no listing. Laid over the tree, it would look deleted.
        unlisted = {path for path in originals if path not in work.paths}
        if absent := {path for path in unlisted if on_disk[path] is None}:
            ignored = work.ignored(absent).difference(work.tracked)
            deleted = absent - ignored
            unlisted -= deleted
        return Overlay(work, {path: content for path, content in originals.items() if path not in unlisted})

    def _originals(self, on_disk: Mapping[str, Content], deadline: Deadline) -> dict[str, Content]:
        """What each of these paths would hold without the session."""
        in_place = {path: _undone(self._steps.get(path, ()), now, deadline) for path, now in on_disk.items()}
        originals = dict(in_place)
        for path in self._origins:
            content, home = in_place[path], path
            if content is None:
                continue
            for origin in self._way_back(path):
                if in_place[origin.path] is not None:  # both names are in use, so this is no longer one file
                    if origin.is_own_move and on_disk[path] is None:  # git took the move back, as a stash does
                        content = None
                    break
                steps = self._steps.get(origin.path, ())
                if on_disk[origin.path] is not None:  # the session put a new file there after the move
                    steps = _before_last_creation(steps)
                content = _undone(steps, content, deadline)
                if origin.is_own_move:
                    home = origin.path
            if self._has_come_back(path):
                home = path
            originals[path] = None
            originals[home] = content
        return originals

    def _way_back(self, path: str) -> list[_Origin]:
        """The moves that led to a path, the latest first."""
        way = []
        seen = {path}
        while path in self._origins and self._origins[path].path not in seen:
            way.append(self._origins[path])
            path = self._origins[path].path
            seen.add(path)
        return way

    def _former_names(self, path: str) -> list[str]:
        return [origin.path for origin in self._way_back(path)]

    def _has_come_back(self, path: str) -> bool:
        """Whether a file was moved away from this path and then back to it."""
        first_origin = self._origins.get(self._former_names(path)[-1])
        return first_origin is not None and first_origin.path == path and not self._origins[path].is_own_move

    def _store(self, updated: dict[str, Steps], moves: dict[str, str]) -> bool:
        """Replaces the steps of these files and adds the moves.

        Returns False, and does neither, if that would pass a bound.
        """
        replaced = [self._steps[path] for path in updated if path in self._steps]
        kept = {path: steps for path, steps in updated.items() if steps}
        size = self.size + sum(map(_size, kept.values())) - sum(map(_size, replaced))
        count = len(self._steps) + len(kept) - len(replaced) + len(self._origins) + len(moves)
        if size > MAX_BYTES or count > MAX_FILES:
            return False
        for path in updated:
            self._steps.pop(path, None)
        self._steps.update(kept)
        self.size = size
        for new_path, old_path in moves.items():
            is_way_back = new_path in self._former_names(old_path) and self._origins[old_path].is_own_move
            self._origins[new_path] = _Origin(old_path, is_own_move=not is_way_back)
        return True


def _with_moves_apart(changes: Sequence[FileChange]) -> tuple[list[FileChange], dict[str, str]]:
    """The changes and the moves, apart.

    A deleted file and a like new one become a move, given as new path to old, and a change at the new path.
    """
    counts = Counter(change.path for change in changes)
    single = [change for change in changes if counts[change.path] == 1]
    deleted = {change.path: change.old for change in single if change.new is None}
    created = {change.path: change.new for change in single if change.old is None}
    moves: dict[str, str] = {}
    if deleted and created:
        finder = MoveFinder(created)
        for old_path, content in deleted.items():
            if new_path := finder.most_like(content):
                moves.setdefault(new_path, old_path)
    old_paths = set(moves.values())
    rest = [change for change in changes if change.path not in old_paths]
    return [one._replace(old=deleted[moves[one.path]]) if one.path in moves else one for one in rest], moves


def _undone(steps: Steps, content: Content, deadline: Deadline) -> Content:
    for step in reversed(steps):
        deadline.check()
        content = without_change(step.old, step.new, content)
    return content


def _before_last_creation(steps: Steps) -> Steps:
    return steps[: max((index for index, step in enumerate(steps) if step.old is None), default=0)]


def _size(steps: Steps) -> int:
    return sum(size_of([step.old, step.new]) for step in steps)


def with_step(steps: Steps, change: FileChange) -> Steps:
    """A file's steps after one more change."""
    if steps and steps[-1] == change:
        return steps
    if steps and _can_join(steps[-1], change):
        change = change._replace(old=steps[-1].old)
        steps = steps[:-1]
    change = change._replace(old=as_resolved(change.old, change.new))
    if same_text(change.old, change.new):
        return steps
    return _shortened((*steps, change), MAX_STEPS)


def _can_join(first: FileChange, second: FileChange) -> bool:
    """Whether one step can stand for both, even if a stash takes the file back to the state between them.

    Not so for `--a` to `--b` to `--c`: with only `--a` to `--c` on record, `--b` would look like another's change.
    """
    if not same(first.new, second.old):
        return False
    if has_markers(first.new):  # a conflict is being resolved piece by piece
        return True
    return same_text(without_change(first.old, second.new, first.new), first.old)


def _shortened(steps: Steps, limit: int) -> Steps:
    """At most `limit` steps: the oldest are joined."""
    while len(steps) > limit:
        first, second, *rest = steps
        joined = second._replace(old=without_change(first.old, first.new, second.old))
        steps = tuple(rest) if same(joined.old, joined.new) else (joined, *rest)
    return steps
