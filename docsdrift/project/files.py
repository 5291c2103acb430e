"""One version of one file, and everything that can be read from it. Nothing is read until it is asked for."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .. import code
from ..model.budget import check_time, in_time
from ..model.claims import Claim
from ..model.errors import DriftError, Unreadable, origin
from ..model.facts import Facts
from ..model.limits import with_limit_met
from ..model.names import folded
from ..model.pages import Page
from ..model.patterns import regex
from ..model.sizes import refuse_if_larger
from ..repo.files import as_text, as_utf8
from ..repo.queries import Content
from ..text.languages import language_of
from ..text.source import Source, Text, line_starts, row_of, source_of
from .cache import Cache
from .roles import Role

if TYPE_CHECKING:
    from ..code.literals import Literals
    from ..docs.skips import Skip

T = TypeVar("T")
ClaimReader = Callable[[Page], Iterable[Claim]]
NOT_PARSED = "could not be parsed"
_LONGEST_MARK = 4  # bytes of a byte order mark
_LARGE = 50_000  # bytes
_LONG_LINE = 2000
_COPIES = ("text", "folded", "lowered", "rows", "source", "code_rows", "shape_rows", "_code_lines", "_line_starts")
# The table [tool.docs-drift], up to the next table.
_OUR_TABLE = regex(r"(?m)^\[tool\.docs-drift\].*+(?>(?:\n(?!\[).*+)*)")


class Failure(NamedTuple):
    reason: str
    is_our_bug: bool = False
    is_partial: bool = False  # the rest of the file was read


class File:
    def __init__(self, path: str, content: Content, role: Role, cache: Cache) -> None:
        self.path = path
        self.role = role
        self.exists = content is not None
        self.data = as_utf8(content) if isinstance(content, bytes) else b""
        self.read_error = self._read_error(content)  # why its bytes are unknown
        # What went wrong in each reading so far. This is for the report; no verdict looks at it.
        self.failures: dict[Hashable, Failure] = {}
        self.memo: dict[Hashable, Any] = {}  # for `remembered`: answers that are kept for this scan only
        self._cache = cache
        self._readings: dict[Hashable, Any] = {}

    def _read_error(self, content: Content) -> str:
        if isinstance(content, Unreadable):
            return str(content)
        if content and len(content) > _LONGEST_MARK and not self.data and self.should_be_text:
            return "is not text"
        return NOT_PARSED if content == b"" and self.path.endswith("package.json") else ""

    @property
    def should_be_text(self) -> bool:
        return self.role == "doc" or bool(self.language) or self.is_manifest

    @property
    def is_manifest(self) -> bool:
        return code.manifests.kind_of(self.path) is not None

    @property
    def failure(self) -> Failure | None:
        """Why the report has to name this file."""
        if self.read_error:
            return Failure(self.read_error)
        return max(self.failures.values(), key=lambda failure: failure.is_our_bug, default=None)

    @property
    def met_a_bug(self) -> bool:
        return any(failure.is_our_bug for failure in self.failures.values())

    @property
    def notes(self) -> list[str]:
        """What the report should say of this file beside its failure: the line that does not parse."""
        if self.language != "python" or self.failure != Failure(NOT_PARSED):
            return []
        from ..code.python.parse import syntax_error

        why = self.reading("syntax error", lambda: syntax_error(self.text), "")
        return [f"{self.path} {NOT_PARSED}, as {why}"] if why else []

    def reading(self, name: Hashable, read: Callable[[], T], empty: T) -> T:
        """Something read from this content, once for all scans. A reader that fails costs this file only."""
        if name not in self._readings:
            self._readings[name] = self._read(name, read, empty) if self.data else empty
        value: T = self._readings[name]
        return value

    def _read(self, name: Hashable, read: Callable[[], T], empty: T) -> T:
        check_time()
        slot = (name, self.path, self.role)
        version = (len(self.data), hash(self.data))
        try:
            value, limit = self._cache.get(slot, version, len(self.data) // 2, lambda: with_limit_met(read))
            if limit:
                self.failures[name] = Failure(f"was read only in part: it has {limit}", is_partial=True)
            return value
        except Unreadable as past_a_limit:
            self.failures[name] = Failure(str(past_a_limit))
        except DriftError:
            raise
        except RecursionError:
            self.failures[name] = Failure("is nested too deeply to be parsed")
        except Exception as error:
            reason = f"a bug in docs-drift, please report it: {type(error).__name__} at {origin(error)}"
            self.failures[name] = Failure(reason, is_our_bug=True)
        return empty

    def free_memory(self) -> None:
        """Drops the decoded copies of the content, which are made again on demand. What was read from them stays."""
        kept = vars(self)
        if isinstance(kept.get("text"), Text):
            kept["text"].sources.clear()  # they refer back to the text, and would wait for the garbage collector
        for name in _COPIES:
            kept.pop(name, None)
        self.memo.clear()

    @cached_property
    def text(self) -> str:
        text = as_text(self.data)
        return Text(text) if self.language else text

    @cached_property
    def folded(self) -> bytes:
        return folded(self.data)

    @cached_property
    def lowered(self) -> bytes:
        return self.data.lower()

    @cached_property
    def rows(self) -> list[str]:
        return self.text.split("\n")

    def row(self, line: int) -> str:
        """One of `rows`, or "". The others are not made for it."""
        return row_of(self.text, self._line_starts, line)

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        return line_starts(self.text)

    def contains(self, text: str) -> bool:
        return text.encode("utf-8", "replace") in self.data

    # Code

    @cached_property
    def language(self) -> str:
        return language_of(self.path, self.data)

    @cached_property
    def may_define_options(self) -> bool:
        return self.may_hold_a_parser or code.count_environment_reads(self.language, self.data) > 0

    @cached_property
    def may_hold_a_parser(self) -> bool:
        return code.may_hold_a_parser(self.language, self.data)

    @cached_property
    def is_generated(self) -> bool:
        """Whether the file is minified or generated: large source with a third of its bytes in very long lines."""
        if not self.language or len(self.data) <= _LARGE:
            return False
        return sum(len(row) for row in self.data.splitlines() if len(row) > _LONG_LINE) > len(self.data) / 3

    @cached_property
    def facts(self) -> Facts:
        if self.read_error or self.is_generated:
            facts = Facts(unparsable=True)
        else:
            failed = Facts(unparsable=bool(self.data))
            facts = self.reading("facts", lambda: code.read(self.path, self.language, self.text), failed)
        known = self.failures.get("facts")
        if facts.unparsable and (not known or known.is_partial):
            self.failures["facts"] = Failure(NOT_PARSED)
        return facts

    @cached_property
    def source(self) -> Source:
        text = self.text
        if self.path.endswith((".json", ".sarif", ".toml")):
            text = _without_our_own(self.path, text)
        elif self.language == "rust":
            from ..code.rust import without_tests

            text = without_tests(text)
        return source_of(text, self.language)

    @cached_property
    def code_rows(self) -> list[str]:
        """The lines without their comments."""
        return self._rows_of("code rows", lambda: self.source.text)

    def code_row(self, line: int) -> str:
        """One of `code_rows`, or "". The others are not made for it."""
        return row_of(*self._code_lines, line)

    @cached_property
    def _code_lines(self) -> tuple[str, Sequence[int]]:
        text = self.reading("code rows", lambda: self.source.text, "")
        return text, line_starts(text)

    @cached_property
    def shape_rows(self) -> list[str]:
        """The lines without their comments and the insides of their strings."""
        return self._rows_of("shape rows", lambda: self.source.shape)

    def _rows_of(self, name: str, text: Callable[[], str]) -> list[str]:
        """The lines of a text that is made from this file, padded to as many as `rows`."""
        rows = self.reading(name, text, "").split("\n")
        return rows + [""] * (self.text.count("\n") + 1 - len(rows))

    @cached_property
    def literals(self) -> "Literals":
        from ..code import literals

        empty = literals.Literals({}, ())
        return self.reading("literals", lambda: literals.read(self.source), empty) if self.language else empty

    # Docs

    @cached_property
    def page(self) -> Page:
        failed = Page(is_whole=not self.data and not self.read_error)
        return self.reading("page", self._read_page, failed)

    @property
    def was_parsed(self) -> bool:
        """Whether anybody has asked for its page."""
        return "page" in vars(self)

    def _read_page(self) -> Page:
        from ..docs.formats import read_page

        refuse_if_larger(self.text)
        return read_page(self.path, self.text)

    @cached_property
    def skips(self) -> "tuple[Skip, ...]":
        if b"docs-drift:" not in self.data:
            return ()
        from ..docs.skips import skips_of

        return skips_of(self.page, self.text)

    def mistyped_skips(self, check_ids: Collection[str]) -> list[str]:
        """A note for each `docs-drift:` comment that does not do what it seems to."""
        if b"docs-drift:" not in self.data:
            return []
        from ..docs.skips import mistakes

        return [f"{self.path}:{line}: {mistake}" for line, mistake in mistakes(self.page, check_ids)]

    def claims_by(self, reader: ClaimReader) -> tuple[Claim, ...]:
        page = self.page
        return self.reading(reader, lambda: tuple(in_time(reader(page))), ()) if page.is_whole else ()

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        """The claims from one walk over the page: flags, variables, defaults, commands, tasks, links and paths."""
        from ..docs.claims import claims_of

        return self.claims_by(claims_of)


def _without_our_own(path: str, text: str) -> str:
    """The text without docs-drift's own settings. An ignore list names what is stale, and must not keep it alive."""
    if path.endswith(".docs-drift.toml"):
        return ""
    return _OUR_TABLE.sub(lambda table: "\n" * table[0].count("\n"), text)
