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
            self._paths = set(list_docs().paths("doc"))
        texts = self._texts
        for path in self._paths - texts.keys():
            texts[path] = project.file(path).folded
        return texts
