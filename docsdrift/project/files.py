"""One version of one file, and everything that can be read from it. Nothing is read until it is asked for."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from .. import code
from ..model.claims import Claim
from ..model.errors import DriftError, Unreadable, origin
from ..model.facts import Facts
from ..model.pages import Page
from ..repo.files import as_text, as_utf8
from ..repo.queries import Content
from .cache import Cache
from .roles import role_of

if TYPE_CHECKING:
    from ..code.literals import Literals
    from ..code.source import Source
    from ..docs.skips import Skip

T = TypeVar("T")
_LOWER = bytes(range(256)).lower()
LONG_LINE = 2000  # large source with a third of its bytes in such lines is minified or generated


def folded(data: bytes) -> bytes:
    """Text in which `fold(name)` finds every spelling of a name."""
    return data.translate(_LOWER, b"-_.\\")


def should_be_text(path: str) -> bool:
    return role_of(path) == "doc" or bool(code.language_of(path) or code.manifests.kind_of(path))


def _without_our_own(path: str, text: str) -> str:
    """A baseline, or an ignore list, names what is stale. That must not keep the name alive."""
    if path.endswith(".docs-drift.toml") or (not path.endswith(".toml") and re.search(r'"DD-[0-9a-f]{8}"', text)):
        return ""
    return re.sub(r"(?m)^\[tool\.docs-drift\].*+(?>(?:\n(?!\[).*+)*)", lambda found: "\n" * found[0].count("\n"), text)


class File:
    def __init__(self, path: str, content: Content, cache: Cache) -> None:
        self.path = path
        self.exists = content is not None
        self.data = as_utf8(content) if isinstance(content, bytes) else b""
        self.trouble = str(content) if isinstance(content, Unreadable) else ""  # why what it holds is unknown
        if isinstance(content, bytes) and len(content) > 4 and not self.data and should_be_text(path):  # 4: a BOM
            self.trouble = "is not text"
        elif content == b"" and path.endswith("package.json"):
            self.trouble = "could not be parsed"
        self.is_unreadable = bool(self.trouble)
        self.met_a_bug = False
        self._cache = cache

    def reading(self, name: str, compute: Callable[[], T], empty: T) -> T:
        """Something read from this content, once. A reader that fails costs this file only, and is reported."""
        if not self.data:
            return empty
        try:
            version = (len(self.data), hash(self.data))
            return self._cache.get((name, self.path), version, len(self.data) // 2, compute)
        except DriftError:
            raise
        except RecursionError:
            self.trouble = "is nested too deeply to be parsed"
            return empty
        except Exception as error:
            self.trouble = f"a bug in docs-drift, please report it: {type(error).__name__} at {origin(error)}"
            self.met_a_bug = True
            return empty

    @cached_property
    def text(self) -> str:
        return as_text(self.data)

    @cached_property
    def folded(self) -> bytes:
        return folded(self.data)

    @cached_property
    def rows(self) -> list[str]:
        return self.text.split("\n")

    def row(self, line: int) -> str:
        return self.rows[line - 1] if 0 < line <= len(self.rows) else ""

    @cached_property
    def language(self) -> str:
        return code.language_of(self.path, self.data)

    @cached_property
    def is_marked(self) -> bool:
        return code.is_marked(self.language, self.data)

    @cached_property
    def facts(self) -> Facts:
        facts = self.reading("facts", self._read_facts, Facts())
        if facts.unparsable and not self.trouble:
            self.trouble = "could not be parsed"
        return facts._replace(unparsable=True) if self.trouble else facts

    def _read_facts(self) -> Facts:
        size = len(self.data)
        rows = self.data.splitlines() if self.language and size > 50_000 else ()
        if sum(len(row) for row in rows if len(row) > LONG_LINE) > size / 3:
            return Facts(unparsable=True)
        return code.read(self.path, self.language, as_text(self.data))

    @cached_property
    def source(self) -> "Source":
        from ..code.source import Source

        text = self.text
        if self.path.endswith((".json", ".sarif", ".toml")):
            text = _without_our_own(self.path, text)
        elif self.language == "rust":
            from ..code.rust import without_tests

            text = without_tests(text)
        return Source(text, code.syntax_of(self.language))

    @cached_property
    def literals(self) -> "Literals":
        from ..code import literals

        empty = literals.Literals({}, ())
        return self.reading("literals", lambda: literals.read(self.source), empty) if self.language else empty

    @cached_property
    def page(self) -> Page:
        from ..docs.formats import read_page

        return self.reading("page", lambda: read_page(self.path, as_text(self.data)), Page())

    @cached_property
    def is_record(self) -> bool:
        from ..docs.scope import is_record

        return is_record(self.page)

    @cached_property
    def skips(self) -> "tuple[Skip, ...]":
        if b"docs-drift:" not in self.data:
            return ()
        from ..docs.skips import skips_of

        return skips_of(self.page, self.text)

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        from ..docs.claims import claims_of

        return () if self.is_record or self.trouble else self.reading("claims", lambda: claims_of(self.page), ())
