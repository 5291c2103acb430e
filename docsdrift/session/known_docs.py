"""A project's docs, kept at hand so that an edit can be held against them without starting a child."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ..project.roles import role_of

if TYPE_CHECKING:
    from ..project.project import Project


class KnownDocs:
    def __init__(self) -> None:
        self._paths: set[str] | None = None  # None until an edit first takes something out
        self._texts: dict[str, bytes] = {}  # folded
        self._file_in: dict[str, str] = {}  # for each folder, one file below it that git tracks

    @property
    def size(self) -> int:
        return sum(map(len, list(self._texts.values())))

    def may_have_changed(self) -> None:
        """The user may edit docs between turns."""
        self._texts = {}

    def take_in(self, changed_paths: Iterable[str]) -> None:
        if self._paths is None:
            return
        for path in changed_paths:
            self._texts.pop(path, None)
            if role_of(path) == "doc":
                self._paths.add(path)

    def texts(self, project: "Project", list_docs: "Callable[[], Project]") -> dict[str, bytes]:
        """The folded text of each doc, by path. `list_docs` asks git, and is called once."""
        if self._paths is None:
            listed = list_docs()
            self._file_in = _one_file_each(listed.store.work.tracked)
            self._paths = set(listed.paths("doc"))
        texts = self._texts
        for path in self._paths - texts.keys():
            texts[path] = project.file(path).folded
        return texts

    def was_a_folder(self, before: "Project", path: str) -> bool:
        """Whether a folder was surely there before an edit. It goes by the listing that `texts` asked git for."""
        return path in self._file_in and before.file(self._file_in[path]).exists


def _one_file_each(paths: Iterable[str]) -> dict[str, str]:
    """Returns a path at or below each folder: {"docs": "docs/api/a.md", "docs/api": "docs/api/a.md"}."""
    found = {path.rpartition("/")[0]: path for path in paths}
    for folder, path in list(found.items()):
        while (folder := folder.rpartition("/")[0]) not in found:
            found[folder] = path
    return found
