"""What must be known of the whole page in order to read any part of it."""

from functools import cached_property

from ....model.pages import Page
from ....model.patterns import regex
from ..draft import Draft, LinkKind

_DEFINED_LABEL = regex(r"\[([^\[\]\n]++)\]:")
_CLOSING_TAG = regex(r"</([A-Za-z][\w.:-]*+)")


class Context:
    def __init__(self, text: str, mdx: bool) -> None:
        self.draft = Draft()
        self.mdx = mdx
        self._text = text
        self._definitions: dict[str, tuple[int, str]] = {}
        self._used: dict[str, LinkKind] = {}

    @cached_property
    def closed_tags(self) -> set[str]:
        """The names of the tags that the page closes.

        `<source>` and `<input>` are placeholders as often as tags. A tag is closed somewhere.
        """
        return {name.lower() for name in _CLOSING_TAG.findall(self._text)}

    @cached_property
    def _labels(self) -> set[str]:
        return {_normalise(label) for label in _DEFINED_LABEL.findall(self._text) if label[0] != "^"}

    def define(self, label: str, line: int, target: str) -> None:
        self._definitions.setdefault(_normalise(label), (line, target))

    def refer(self, label: str, kind: LinkKind) -> bool:
        """Note a use of a reference label; return whether the page defines it."""
        label = _normalise(label)
        if label not in self._labels:
            return False
        self._used.setdefault(label, kind)
        return True

    def page(self) -> Page:
        for label, (line, target) in self._definitions.items():
            if label in self._used:
                self.draft.link(line, target, self._used[label])
        return self.draft.page()


def _normalise(label: str) -> str:
    return " ".join(label.casefold().split())
