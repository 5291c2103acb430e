"""The files of one project that a session changed, and what they held before."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..model.errors import DriftError
from ..repo.queries import Content
from ..repo.trees import Overlay, WorkTree
from .merge import same, without_change

MAX_FILES = 5000
MAX_BYTES = 32 << 20


class TooMuch(DriftError):
    """More would have to be kept in memory than the bounds allow."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what}: more than {MAX_FILES:,} files or {MAX_BYTES >> 20} MiB")


class Change(NamedTuple):
    path: str
    old: Content
    new: Content


def size_of(contents: Iterable[Content]) -> int:
    return sum(len(content) for content in contents if isinstance(content, bytes))


class Edits:
    """Only the session's own changes are kept. Whatever else differs on disk is therefore part of the baseline."""

    def __init__(self) -> None:
        self._files: dict[str, tuple[Content, Content]] = {}  # without the session, and as the session left it
        self.size = 0

    def __len__(self) -> int:
        return len(self._files)

    def record(self, changes: Sequence[Change]) -> None:
        """All of them or none: half of a move would make an old doc look new."""
        updated: dict[str, tuple[Content, Content]] = {}
        for path, old, new in changes:
            earlier = updated.get(path) or self._files.get(path)
            updated[path] = (without_change(*earlier, old) if earlier else old, new)
        kept = {path: pair for path, pair in updated.items() if not same(*pair)}
        replaced = [self._files[path] for path in updated if path in self._files]
        size = self.size + sum(map(size_of, kept.values())) - sum(map(size_of, replaced))
        if size > MAX_BYTES or len(self._files) + len(kept) - len(replaced) > MAX_FILES:
            raise TooMuch("this session changed too much to keep track of")
        for path in updated:
            self._files.pop(path, None)
        self._files.update(kept)
        self.size = size

    def baseline(self, work: WorkTree) -> Overlay:
        """The project as it would be now without this session."""
        originals: dict[str, Content] = {}
        absent = set()
        for path, (original, left) in self._files.items():
            work.deadline.check()
            now = work.read(path)
            if not same(before := without_change(original, left, now), now):
                originals[path] = before
                if now is None:
                    absent.add(path)
        # A git-ignored file is in no listing. Laid over the tree, it would look deleted.
        unlisted = {path for path in originals if path not in work.paths}
        if doubtful := unlisted & absent:
            unlisted -= doubtful - work.ignored(doubtful).difference(work.tracked)
        return Overlay(work, {path: content for path, content in originals.items() if path not in unlisted})
