"""The changes that a session made to the files of one project, and the project as it would be without them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..model.errors import DriftError
from ..repo.queries import Content
from ..repo.trees import Overlay, WorkTree
from .conflicts import as_resolved, has_markers
from .merge import merged, same, same_text, without_change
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


class Edits:
    """Only the session's own changes are kept. Whatever else differs on disk is therefore part of the baseline.

    A change is kept even while it is not on disk. After a stash or a checkout it may come back, and is then still
    the session's.
    """

    def __init__(self) -> None:
        self._steps: dict[str, Steps] = {}
        self.size = 0

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def paths(self) -> frozenset[str]:
        return frozenset(self._steps)

    def changes(self) -> list[FileChange]:
        return [step for steps in list(self._steps.values()) for step in steps]

    def record(self, changes: Sequence[FileChange]) -> None:
        """All of them or none: half of a move would make an old doc look new."""
        updated: dict[str, Steps] = {}
        for change in changes:
            earlier = updated.get(change.path, self._steps.get(change.path, ()))
            updated[change.path] = _with_step(earlier, change)
        self._update(updated)

    def missing(self, work: WorkTree) -> list[str]:
        """The files that the session left in place and that are gone."""
        return [path for path, steps in self._steps.items() if steps[-1].new is not None and work.read(path) is None]

    def follow_moves(self, missing: Iterable[str], appeared: Mapping[str, Content]) -> None:
        """Somebody else moved `cli.py` to `app.py`: the session's changes to the one now hold for the other too."""
        finder = MoveFinder(appeared)
        updated: dict[str, Steps] = {}
        for path in missing:
            if new_path := finder.most_like(self._steps[path][-1].new):
                since_the_move = updated.get(new_path, self._steps.get(new_path, ()))
                copies = [step._replace(path=new_path) for step in self._steps[path]]
                new_copies = [step for step in copies if step not in since_the_move]
                updated[new_path] = _shortened((*new_copies, *since_the_move), MAX_STEPS)
        self._update(updated)

    def baseline(self, work: WorkTree) -> Overlay:
        """The project as it would be now without this session."""
        originals, absent = self._originals(work)
        # A git-ignored file is in no listing. Laid over the tree, it would look deleted.
        unlisted = {path for path in originals if path not in work.paths}
        if doubtful := unlisted & absent:
            ignored = work.ignored(doubtful).difference(work.tracked)
            deleted = doubtful - ignored
            unlisted -= deleted
        return Overlay(work, {path: content for path, content in originals.items() if path not in unlisted})

    def _originals(self, work: WorkTree) -> tuple[dict[str, Content], set[str]]:
        """What each file would hold without the session, if that differs, and which of those are not on disk."""
        originals: dict[str, Content] = {}
        absent = set()
        changed_after_creation = []  # by others, to files that the session created
        for path, steps in self._steps.items():
            now = content = work.read(path)
            for step in reversed(steps):
                work.deadline.check()
                if step.old is None and content is not None and not same(content, step.new):
                    changed_after_creation.append(FileChange(path, step.new, content))
                content = without_change(step.old, step.new, content)
            if not same_text(content, now):
                originals[path] = content
                if now is None:
                    absent.add(path)
        if absent and changed_after_creation:
            # The session moved `cli.py` to `app.py`, and a merge changed `app.py`. Otherwise it had changed `cli.py`.
            finder = MoveFinder({path: originals[path] for path in absent})
            for change in changed_after_creation:
                if old_path := finder.most_like(change.old):
                    originals[old_path] = merged(change.old, originals[old_path], change.new, change.new)
        return originals, absent

    def _update(self, updated: dict[str, Steps]) -> None:
        if self._store(updated):
            return
        one_step_each = {path: _shortened(steps, 1) for path, steps in (self._steps | updated).items()}
        if not self._store(one_step_each):
            raise TooMuch("this session changed too much to keep track of")

    def _store(self, updated: dict[str, Steps]) -> bool:
        """Replaces the steps of these files, unless that would pass a bound."""
        replaced = [self._steps[path] for path in updated if path in self._steps]
        kept = {path: steps for path, steps in updated.items() if steps}
        size = self.size + sum(map(_size, kept.values())) - sum(map(_size, replaced))
        if size > MAX_BYTES or len(self._steps) + len(kept) - len(replaced) > MAX_FILES:
            return False
        for path in updated:
            self._steps.pop(path, None)
        self._steps.update(kept)
        self.size = size
        return True


def _size(steps: Steps) -> int:
    return sum(size_of([step.old, step.new]) for step in steps)


def _with_step(steps: Steps, change: FileChange) -> Steps:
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
