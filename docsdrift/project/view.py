"""One state of a project: the shelf with a tree's changes laid over it. Making one costs what those changes cost."""

import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import TypeVar, cast

from ..code import manifests
from ..repo.trees import Tree
from .files import File, folded
from .roles import Role, role_of
from .shelf import Shelf

T = TypeVar("T")


def parents(path: str) -> Iterator[str]:
    """The folders above a path, nearest first; the root is ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


class Project:
    def __init__(self, tree: Tree, shelf: Shelf, commands: tuple[str, ...] = ()) -> None:
        self.tree = tree
        self.shelf = shelf
        self.commands = commands  # further names of the project's own program
        self._changed = {path: File(path, content, shelf.cache) for path, content in tree.changes.items()}
        self._answers: dict[Hashable, object] = {}

    def once(self, question: Hashable, answer: Callable[[], T]) -> T:
        """An answer that depends only on this state."""
        if question not in self._answers:
            self._answers[question] = answer()
        return cast(T, self._answers[question])

    def file(self, path: str) -> File:
        return self._changed.get(path) or self.shelf.file(path)

    def is_file(self, path: str) -> bool:
        return self._changed[path].exists if path in self._changed else path in self.shelf.work.paths

    def is_folder(self, path: str) -> bool:
        if path not in self._touched_folders:
            return path in self.shelf.folders
        return path in self.once("folders", lambda: {folder for path in self.tree.paths for folder in parents(path)})

    @cached_property
    def _touched_folders(self) -> set[str]:
        listed = self.shelf.work.paths
        moved = (path for path, file in self._changed.items() if file.exists != (path in listed))
        return {folder for path in moved for folder in parents(path)}

    def exists(self, path: str) -> bool:
        """A name may be stored composed or decomposed, whichever way the doc spells it."""
        spellings = [path] if path.isascii() else [path, *(unicodedata.normalize(f, path) for f in ("NFC", "NFD"))]
        return any(self.is_file(spelling) or self.is_folder(spelling) for spelling in spellings)

    def paths(self, role: Role) -> list[str]:
        def listed() -> list[str]:
            kept = (path for path in self.shelf.listing[role] if path not in self._changed)
            return sorted([*kept, *(file.path for file in self._changed_files(role))])

        return self.once(("paths", role), listed)

    @cached_property
    def manifests(self) -> list[str]:
        return [path for path in self.paths("code") if manifests.kind_of(path)]

    def files(self, role: Role) -> list[File]:
        return self._over(self.shelf.files(role), self._changed_files(role))

    def holding(self, role: Role, name: str, any_spelling: bool = False) -> list[File]:
        needle = name.encode("utf-8", "replace")
        changed = self._changed_files(role)
        found = (f for f in changed if (folded(needle) in f.folded if any_spelling else needle in f.data))
        return self._over(self.shelf.holding(role, name, any_spelling), found)

    def defining(self, kind: str, name: str = "") -> list[File]:
        """The files to ask for facts of this kind and name; some may have none."""
        return self._over(self.shelf.defining(kind, name), self._changed_files("code"))

    def troubled(self) -> Iterator[File]:
        """The files met so far whose contents are unknown."""
        met = {**self.shelf.opened, **self._changed}
        return (met[path] for path in sorted(met) if met[path].trouble)

    def _changed_files(self, role: Role) -> list[File]:
        def listed() -> list[File]:
            files = [file for path, file in self._changed.items() if file.exists and role_of(path) == role]
            return [file for file in files if role != "doc" or not self.shelf.work.disk.is_link(file.path)]

        return self.once(("changed", role), listed)

    def _over(self, shelved: list[File], changed: Iterable[File]) -> list[File]:
        if not self._changed:
            return shelved
        return sorted([*(f for f in shelved if f.path not in self._changed), *changed], key=lambda file: file.path)
