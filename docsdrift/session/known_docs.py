"""A project's docs, kept at hand so that an edit can be held against them without starting a child."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..project.diff import Diff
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
        from ..project.roles import role_of

        for path in changed_paths:
            self._texts.pop(path, None)
            if role_of(path) == "doc":
                self._paths.add(path)

    def hold_what_left(self, diff: "Diff", list_docs: "Callable[[], Project]") -> bool:
        """`list_docs` asks git, and is called once."""
        from ..leads import clues_of, may_give_leads

        if not diff.after.store.options.report_leads or not clues_of(diff):
            return False
        if self._paths is None:
            project = list_docs()
            self._paths = set(project.paths("doc") if project.store.options.report_leads else ())
        texts = self._texts
        for path in self._paths - texts.keys():
            texts[path] = diff.after.file(path).folded
        return may_give_leads(diff, texts)
