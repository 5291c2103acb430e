"""The files of the working tree, read once and shared by every state that is laid over it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, get_args

from ..model.facts import Facts
from ..model.names import flag_key, fold
from ..model.scan_options import ScanOptions
from ..repo.queries import Content
from ..repo.trees import WorkTree
from .cache import Cache
from .files import File
from .memo import remembered
from .own_reports import is_our_report
from .roles import Role, role_of
from .words import WordIndex

Key = tuple[str, str]  # a kind of fact, and a name or "" for any
_MUCH_TEXT = 10_000_000  # bytes. With less, to decode some files twice is not worth the memory saved
_FEW_SEARCHES = 10  # of all the code, which cost about as much as picking out the files that may hold a parser


class FileStore:
    """`reads_all_options` chooses how the files that define a name are found, for all questions of one scan.

    A full scan asks about most names, so it parses every file that may hold a parser. That also finds names which the
    code builds from parts. A scan of a change asks about a few, and parses only the files that spell them.
    """

    def __init__(self, work: WorkTree, options: ScanOptions, cache: Cache, reads_all_options: bool = False) -> None:
        self.work = work
        self.options = options
        self.cache = cache
        self.reads_all_options = reads_all_options
        self.opened: dict[str, File] = {}
        self.memo: dict[Hashable, Any] = {}
        self.limits_met: dict[str, None] = {}  # in the order in which they were met
        self._programs_asked = 0

    def role_of(self, path: str) -> Role:
        role = role_of(path)
        return "doc" if role == "left out" and self.options.includes(path) else role

    def new_file(self, path: str, content: Content) -> File:
        file = File(path, content, self.role_of(path), self.cache)
        return File(path, b"", "inert", self.cache) if is_our_report(file) else file

    def free_memory(self) -> None:
        """Drops the decoded copies of all files, between two parts of a full scan. Each needs other files."""
        if sum(len(file.data) for file in self.opened.values()) > _MUCH_TEXT:
            for file in self.opened.values():
                file.free_memory()

    def note_limit(self, sentence: str) -> None:
        """Records that a cap cut some work short. The scan's report prints the sentence."""
        self.limits_met[sentence] = None

    def file(self, path: str) -> File:
        if path not in self.opened:
            self.work.deadline.check()
            self.opened[path] = self.new_file(path, self.work.read(path))
        return self.opened[path]

    @cached_property
    def listing(self) -> dict[Role, list[str]]:
        def sort_by_role() -> dict[Role, list[str]]:
            listing: dict[Role, list[str]] = {role: [] for role in get_args(Role)}
            for path in sorted(paths):
                listing[self.role_of(path)].append(path)
            return listing

        paths = self.work.paths
        version = (hash(paths), self.options.include_paths)
        return self.cache.get(("listing", self.work.root), version, 20 * len(paths), sort_by_role)

    @cached_property
    def folders(self) -> set[str]:
        folders = {""}
        for path in self.work.paths:
            while (path := path.rpartition("/")[0]) not in folders:
                folders.add(path)
        return folders

    @cached_property
    def by_last_part(self) -> dict[str, list[str]]:
        return by_last_part((*self.folders, *self.work.paths))

    @remembered
    def files(self, role: Role) -> list[File]:
        paths = self.listing[role]
        if role == "doc":  # a linked doc is checked where it really is
            paths = [path for path in paths if not self.work.disk.is_link(path)]
        return [self.file(path) for path in paths]

    @remembered
    def words(self, role: Role) -> WordIndex:
        """The index that says which files of a role have a text or a word."""
        return WordIndex(self.files(role), is_asked_often=self.reads_all_options and role in ("code", "config"))

    def files_containing(self, role: Role, text: str, any_spelling: bool) -> list[File]:
        """The files with a text. For a full scan, a flag or a variable does not count inside a longer one."""
        self.work.deadline.check()
        if any_spelling:
            return self.words(role).with_spelling(fold(text).encode("utf-8", "replace"))
        find = self.words(role).with_whole_name if self.reads_all_options else self.words(role).with_text
        return find(text.encode("utf-8", "replace"))

    def defining(self, kind: str, name: str) -> list[File]:
        """The files that may define this name. With no name, those that may have any fact of the kind."""
        if kind == "program" and not self.reads_all_options:
            return self._may_name_program(fold(name).encode("utf-8", "replace"))
        if name and not self.reads_all_options:
            return [file for file in self.files_containing("code", name, True) if file.may_define_options]
        if (kind, name) == ("variable", ""):
            return self._may_read_variables
        return self._index.get((kind, name), [])

    @remembered
    def _may_name_program(self, needle: bytes) -> list[File]:
        """The files with a parser that have this name.

        Only a parser names a program. A page of shell samples asks for hundreds of words, and most pages for few.
        """
        self.work.deadline.check()
        self._programs_asked += 1
        files = self.files("code") if self._programs_asked <= _FEW_SEARCHES else self._parsers
        return [file for file in files if needle in file.folded and _may_hold_a_parser(file)]

    @cached_property
    def _parsers(self) -> list[File]:
        return [file for file in self.files("code") if _may_hold_a_parser(file)]

    @cached_property
    def _may_read_variables(self) -> list[File]:
        return [file for file in self.files("code") if file.may_define_options]

    @cached_property
    def _index(self) -> dict[Key, list[File]]:
        index = defaultdict(list)
        for file in self.files("code"):
            if file.may_hold_a_parser:
                self.work.deadline.check()
                for key in set(_keys_of(file.facts)):
                    index[key].append(file)
        return index


def by_last_part(paths: Iterable[str]) -> dict[str, list[str]]:
    """Paths by their last part, in lower case."""
    found: dict[str, list[str]] = {}
    for path in paths:
        found.setdefault(path.rpartition("/")[2].lower(), []).append(path)
    return found


def _may_hold_a_parser(file: File) -> bool:
    """Whether a file may hold a parser. The answer is kept with its content, for the next scan of a session."""
    return file.reading("may hold a parser", lambda: file.may_hold_a_parser, False)


def _keys_of(facts: Facts) -> Iterator[Key]:
    for flag in facts.flags:
        yield from (("flag", flag_key(name)) for name in flag.names)
    for command in facts.commands:
        yield from (("command", word) for word in (*command.path[-1:], *command.aliases))
    yield from (("variable", variable.name) for variable in facts.variables)
    yield from (("program", program.name) for program in facts.programs)
    kinds = {
        "flag": facts.flags,
        "command": facts.commands,
        "prefix": facts.prefixes,
        "unknown options": facts.unknown_options,
    }
    yield from ((kind, "") for kind, found in kinds.items() if found)
