"""Which docs and claims an edit can have made false. Everything else is never parsed or judged."""

from collections.abc import Iterable, Set

from ..model.names import fold, is_short
from ..project.files import File
from ..project.project import Project

_MANY_WORDS = 300  # past this, searching the docs for each costs more than parsing them all


class ChangedNames:
    def __init__(self, words: set[str] | None, names: Set[str] = frozenset()) -> None:
        """`words` is what `Check.at_stake` gave: None if any claim may be affected.

        `names` are the whole names of further claims. The caller knows their docs.
        """
        self._words, self._names = words, names
        self._short = {word for word in words or () if is_short(word)}
        self._folded = {fold(word) for word in words or () if not is_short(word)}
        self._is_everything = words is None or len(words) > _MANY_WORDS or "" in self._folded

    def __bool__(self) -> bool:
        return self._is_everything or bool(self._words or self._names)

    def with_names(self, names: Set[str]) -> "ChangedNames":
        return ChangedNames(self._words, self._names | names) if names else self

    def docs(self, project: Project) -> Iterable[File]:
        if self._is_everything:
            return project.files("doc")
        if not self._words:
            return []
        words = [word.encode("utf-8", "replace") for word in self._folded]
        short = [f"{gap}{flag}".encode() for flag in self._short for gap in " `["]
        return [
            doc
            for doc in project.files("doc")
            if any(word in doc.folded for word in words) or any(flag in doc.data for flag in short)
        ]

    def are_in(self, name: str) -> bool:
        if self._is_everything or name in self._short or name in self._names:
            return True
        text = fold(name)
        return any(word in text for word in self._folded)
