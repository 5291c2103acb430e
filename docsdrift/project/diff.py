"""What differs between two states of a project. One is built for each edit, and everything else is a view of it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ..model.budget import in_time
from ..model.definitions import Definition
from ..model.hunks import Hunk, hunks_between
from ..repo.files import without_crlf
from ..repo.trees import Tree
from .files import File
from .kind import Kind, Placed
from .memo import remembered
from .moves import folder_moves, moves
from .project import Project, parents
from .store import FileStore

T = TypeVar("T")


class Pair(NamedTuple):
    """One path, before and after."""

    old: File
    new: File


class Changes(NamedTuple):
    """What an edit did to one kind of name. A definition that was altered is both lost and gained."""

    lost: list[Placed]
    gained: list[Placed]
    background: list[Pair]  # the files in which something else changed that any verdict of the kind may depend on


class Diff:
    """Comparing reads only the changed files, and starts no child."""

    def __init__(self, before: Tree, after: Tree, store: FileStore) -> None:
        paths = sorted(before.changes.keys() | after.changes.keys())
        self.before = Project(before, store, paths)
        self.after = Project(after, store, paths)
        self.memo: dict[Hashable, Any] = {}
        pairs = (Pair(self.before.file(path), self.after.file(path)) for path in paths)
        self.pairs = [pair for pair in pairs if _state(pair.old) != _state(pair.new)]
        self.code = [pair for pair in self.pairs if pair.new.role in ("code", "config")]
        self.docs = [pair for pair in self.pairs if pair.new.role == "doc"]

    @remembered
    def of(self, kind: Kind) -> Changes:
        changes = Changes([], [], [])
        for old, new in self.pairs:
            if new.role not in kind.roles:
                continue
            lost, gained = self._lost_and_gained(kind, Pair(old, new))
            changes.lost.extend(Placed(old, one) for one in lost)
            changes.gained.extend(Placed(new, one) for one in gained)
            if kind.background(old) != kind.background(new):
                changes.background.append(Pair(old, new))
        return changes

    def _lost_and_gained(self, kind: Kind, pair: Pair) -> tuple[list[Definition], list[Definition]]:
        had, has = kind.defined_in(pair.old), kind.defined_in(pair.new)
        if not has and (not had or kind.is_unknown_in(pair.new)):
            return [], []
        return self.compared(kind, pair, lambda: _only_in_one(had, has))

    def compared(self, name: Hashable, pair: Pair, compare: Callable[[], T], size: int = 0) -> T:
        """Returns what `compare` says of two versions of a file, once for all scans of a session.

        `size` is about the bytes that the answer holds, beside what was read from the two versions.
        """
        self.after.store.work.deadline.check()
        old, new = pair
        version = (old.exists, len(old.data), hash(old.data), new.exists, len(new.data), hash(new.data))
        errors = (old.read_error, new.read_error)
        return self.after.store.cache.get(("compared", name, new.path, new.role), (version, errors), size, compare)

    @remembered
    def definitions(self, kind: Kind) -> tuple[list[Placed], list[Placed]]:
        """All that the changed files surely define, before and after, in the order of their lines."""
        had: list[Placed] = []
        has: list[Placed] = []
        for old, new in self.pairs:
            if new.role in kind.roles:
                had += [Placed(old, one) for one in kind.defined_in(old) if one.is_sure]
                has += [Placed(new, one) for one in kind.defined_in(new) if one.is_sure]
        return had, has

    @remembered
    def gained_more(self, count: Callable[[File, str], int], name: str) -> bool:
        """Whether the changed code holds a name more often than before, counted in this way."""
        return sum(count(new, name) - count(old, name) for old, new in self.code) > 0

    @remembered
    def hunks(self, pair: Pair) -> list[Hunk]:
        """The lines that differ, whatever their indentation. Positions are 0-based."""

        def compare() -> list[Hunk]:
            old, new = ([row.strip() for row in file.rows] for file in pair)
            return list(hunks_between(old, new))

        return self.compared("hunks", pair, compare, len(pair.new.data))

    @cached_property
    def moved(self) -> dict[str, str]:
        """The new path of each moved file, by its old one."""
        gone = [old for old, new in self.pairs if old.exists and not new.exists]
        came = [new for old, new in self.pairs if new.exists and not old.exists]
        return moves(gone, came, self.after.store.note_limit) if gone and came else {}

    @cached_property
    def gone(self) -> dict[str, str]:
        """Each file and folder that is no longer there, with its new path, or "" if none is known."""
        files = [old.path for old, new in self.pairs if old.exists and not new.exists]
        folders = {folder for path in files for folder in parents(path) if folder and not self.after.exists(folder)}
        paths = sorted([*files, *folders])
        return dict.fromkeys(paths, "") | self.moved | folder_moves(paths, self.moved) if paths else {}

    @cached_property
    def edited_docs(self) -> dict[str, Pair]:
        """Each changed doc with its earlier self, which for a moved doc had another path."""
        docs = [new for _, new in self.docs if new.exists and not self.after.store.work.disk.is_link(new.path)]
        origins = {new: old for old, new in self.moved.items()} if docs else {}
        return {new.path: Pair(self.before.file(origins.get(new.path, new.path)), new) for new in docs}


def _only_in_one(had: Sequence[Definition], has: Sequence[Definition]) -> tuple[list[Definition], list[Definition]]:
    """Returns the definitions whose meaning is only in the first, and those whose meaning is only in the second."""
    old = {one.meaning: one for one in in_time(had)}
    new = {one.meaning: one for one in in_time(has)}
    return [old[key] for key in old if key not in new], [new[key] for key in new if key not in old]


def _state(file: File) -> tuple[bool, bool, bytes]:
    return file.exists, bool(file.read_error), without_crlf(file.data)
