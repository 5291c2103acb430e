"""Files, as links and inline code name them. Each file defines its own path."""

import re
from collections.abc import Iterator, Sequence

from ...model.definitions import Definition
from ...model.patterns import regex
from ...project.files import File
from ...project.kind import EVERY_ROLE, Kind

_NUMBER_AND_EXTENSION = regex(r"^\d++[-_]|(?<=.)\.\w++\Z")  # a site drops both from 01-intro.md
_LAST_PARTS = 3


class Paths(Kind):
    roles = EVERY_ROLE

    def __init__(self, name: str) -> None:
        self.name = name

    def defined_in(self, file: File) -> Sequence[Definition]:
        """The file's own path, if it exists. It does not depend on the content, so there is nothing to keep."""
        return [Definition(file.path)] if file.exists else []

    def spellings_of(self, definition: Definition) -> Iterator[str]:
        """The longest word of a file's name and of the folders above it. Any link to the file spells one of them."""
        for part in definition.name.split("/")[-_LAST_PARTS:]:
            words = re.findall(r"[A-Za-z0-9]++", _NUMBER_AND_EXTENSION.sub("", part))
            yield max(words, key=len, default="")

    def count_unread(self, file: File, name: str) -> int:
        return 0


LINKS = Paths("link")
PATHS = Paths("path")
