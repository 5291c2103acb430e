"""One state of a project: the store with a tree's changes laid over it. Making one costs what those changes cost."""

import unicodedata
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any

from ..code import manifests
from ..docs import left_out
from ..model.names import folded
from ..repo.trees import Tree
from .files import File
from .memo import remembered
from .roles import Role
from .store import FileStore, by_last_part
from .words import WordIndex


def parents(path: str) -> Iterator[str]:
    """The folders above a path, nearest first; the root is ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


class Project:
    def __init__(self, tree: Tree, store: FileStore, compared_at: Collection[str] = ()) -> None:
        """`compared_at` are the paths at which another state differs. Both states always look there for a name."""
        self.tree = tree
        self.store = store
        self.memo: dict[Hashable, Any] = {}
        self._changed = {path: store.new_file(path, content) for path, content in tree.changes.items()}
        self.compared_at = compared_at

    def file(self, path: str) -> File:
        return self._changed.get(path) or self.store.file(path)

    def is_file(self, path: str) -> bool:
        return self._changed[path].exists if path in self._changed else path in self.store.work.paths

    def is_folder(self, path: str) -> bool:
        return path in (self._folders if path in self._touched_folders else self.store.folders)

    @cached_property
    def _folders(self) -> set[str]:
        """At least those of the touched folders that exist. Only a file that went can take one away."""
        if all(file.exists for file in self._changed.values()):
            return self._touched_folders
        return {folder for path in self.tree.paths for folder in parents(path)}

    @cached_property
    def _touched_folders(self) -> set[str]:
        listed = self.store.work.paths
        moved = (path for path, file in self._changed.items() if file.exists != (path in listed))
        return {folder for path in moved for folder in parents(path)}

    def exists(self, path: str) -> bool:
        """Whether a file or folder exists.

        Its name may be stored composed or decomposed, whichever way the doc spells it.
        """
        spellings = [path]
        if not path.isascii():
            spellings += [unicodedata.normalize("NFC", path), unicodedata.normalize("NFD", path)]
        return any(self.is_file(spelling) or self.is_folder(spelling) for spelling in spellings)

    def local_paths(self, paths: Collection[str]) -> set[str]:
        """The paths that are git-ignored, or on disk although not listed: they come with a build."""
        work = self.store.work
        on_disk = {path for path in paths if path not in self.tree.changes and work.disk.has(path)}
        return work.ignored(paths) | on_disk

    @remembered
    def paths_named(self, name: str) -> list[str]:
        """The files and folders whose last part is this name, in any letter case."""
        wanted = name.lower()
        stored, changed = self.store.by_last_part, self._changed_by_last_part
        paths = dict.fromkeys((*stored.get(wanted, ()), *changed.get(wanted, ())))
        return [*filter(self.is_folder, paths), *filter(self.is_file, paths)]

    @cached_property
    def _changed_by_last_part(self) -> dict[str, list[str]]:
        return by_last_part((*self._touched_folders, *self._changed))

    @remembered
    def paths(self, role: Role) -> list[str]:
        kept = (path for path in self.store.listing[role] if path not in self._changed)
        return sorted([*kept, *(file.path for file in self._changed_files(role))])

    @cached_property
    def manifests(self) -> list[str]:
        return [path for path in self.paths("code") if manifests.kind_of(path)]

    @remembered
    def files(self, role: Role) -> list[File]:
        return self._over(self.store.files(role), self._changed_files(role))

    def files_containing(self, role: Role, text: str, any_spelling: bool = False) -> list[File]:
        """The files of a role that hold a text. `any_spelling` finds maxRows and MAX_ROWS for --max-rows."""
        if not self._changed:
            return self.store.files_containing(role, text, any_spelling)
        needle = text.encode("utf-8", "replace")
        words = self._changed_words(role)
        changed = words.with_spelling(folded(needle)) if any_spelling else words.with_text(needle)
        return self._over(self.store.files_containing(role, text, any_spelling), changed)

    def files_with_word(self, role: Role, word: bytes) -> list[File]:
        """The files that have one of `words_of` as a whole word, be it in a comment."""
        changed = self._changed_words(role).with_word(word) if self._changed else []
        return self._over(self.store.words(role).with_word(word), changed)

    @remembered
    def _changed_words(self, role: Role) -> WordIndex:
        return WordIndex(self._changed_files(role))

    def defining(self, kind: str, name: str = "") -> list[File]:
        """The files to ask for facts of this kind and name; some may have none."""
        found = self.store.defining(kind, name)
        if self._compared_code:
            found = sorted({*found, *self._compared_code}, key=lambda file: file.path)
        return self._over(found, self._changed_files("code"))

    @cached_property
    def unreadable_source(self) -> list[File]:
        """The source files that cannot be read, and the folders that cannot be listed, which may hold some."""
        source = [file for file in self.files("code") if file.read_error and file.language]
        return source + [self.file(folder) for folder in self.store.work.closed_folders]

    def failed_files(self) -> list[File]:
        """For the report: the files met so far whose content could not be told."""
        closed = {folder: self.file(folder) for folder in self.store.work.closed_folders}
        met = {**self.store.opened, **self._changed, **closed}
        return [met[path] for path in sorted(met) if met[path].failure]

    def left_out_because(self, doc: File) -> str:
        """Why a page's own text, or a newer copy of its folder, says that it is not to be checked; "" if it is."""
        if self.store.options.includes(doc.path):
            return ""
        if self._is_old_version(left_out.numbered_folder(doc.path)):
            return left_out.OLD_VERSION
        if not doc.page.is_whole:
            return ""
        if self._is_frozen_copy(left_out.released_folder(doc.path)):
            return left_out.OLD_VERSION
        return doc.reading("left out", lambda: left_out.by_content(doc.path, doc.page), "")

    @remembered
    def _is_old_version(self, folder: str) -> bool:
        return bool(folder) and left_out.is_old_version(folder, self.paths("doc"))

    @remembered
    def _is_frozen_copy(self, folder: str) -> bool:
        return bool(folder) and left_out.is_frozen_copy(folder, set(self.paths("doc")))

    @cached_property
    def _compared_code(self) -> list[File]:
        on_disk = (self.store.file(path) for path in self.compared_at if path not in self._changed)
        return [file for file in on_disk if file.exists and file.role == "code"]

    @remembered
    def _changed_files(self, role: Role) -> list[File]:
        files = [file for file in self._changed.values() if file.exists and file.role == role]
        return [file for file in files if role != "doc" or not self.store.work.disk.is_link(file.path)]

    def _over(self, stored: list[File], changed: Iterable[File]) -> list[File]:
        if not self._changed:
            return stored
        kept = (file for file in stored if file.path not in self._changed)
        return sorted([*kept, *changed], key=lambda file: file.path)
