"""The files of the working tree, read once and shared by every tree that is laid over it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from ..model.claims import bare_name, fold
from ..model.facts import Facts
from ..repo.trees import WorkTree
from .cache import Cache
from .files import File
from .roles import Role, by_role

Key = tuple[str, str]  # a kind of fact, and a name or "" for any
_SEARCHES = 16  # past this many names, one index costs less than a search for each
_TOKENS = {"flag": re.compile(rb"--[A-Za-z0-9][\w-]*+"), "variable": re.compile(rb"_[A-Z0-9_]++")}


def flag_key(name: str) -> str:
    """The same for every spelling of a flag, and for its negation."""
    return fold(bare_name(name))


def keys_of(facts: Facts) -> Iterator[Key]:
    for flag in facts.flags:
        yield from (("flag", flag_key(name)) for name in flag.names)
    yield from (("variable", variable.name) for variable in facts.variables)
    yield from (("program", program.name) for program in facts.programs)
    for command in facts.commands:
        yield from (("command", word) for word in (*command.path[-1:], *command.aliases))
    kinds = {"flag": facts.flags, "variable": facts.variables, "command": facts.commands}
    yield from ((kind, "") for kind, found in kinds.items() if found)
    yield from ((kind, "") for kind, found in (("prefix", facts.prefixes), ("opening", facts.openings)) if found)


class Shelf:
    def __init__(self, work: WorkTree, cache: Cache) -> None:
        self.work = work
        self.cache = cache
        # Whether names are looked up in the index, or searched for. A search misses names that the code builds, so this
        # is set before anything is judged: a switch between "before" and "after" would look like a change.
        self.uses_index = False
        self.always_asked: list[File] = []  # the changed code, which the earlier state is always asked about too
        self.opened: dict[str, File] = {}
        self._files: dict[Role, list[File]] = {}
        self._found: dict[tuple[object, ...], list[File]] = {}
        self._tokens: dict[tuple[Role, str], dict[bytes, list[File]]] = {}

    def file(self, path: str) -> File:
        if path not in self.opened:
            self.work.deadline.check()
            self.opened[path] = File(path, self.work.read(path), self.cache)
        return self.opened[path]

    @cached_property
    def listing(self) -> dict[Role, list[str]]:
        paths = self.work.paths
        return self.cache.get(("listing", self.work.root), hash(paths), 20 * len(paths), lambda: by_role(paths))

    @cached_property
    def folders(self) -> dict[str, int]:
        """Each folder, with the number of files and folders directly in it."""
        counts: dict[str, int] = {"": 0}
        for path in self.work.paths:
            folder = path.rpartition("/")[0]
            while folder not in counts:
                counts[folder] = 1
                folder = folder.rpartition("/")[0]
            counts[folder] += 1
        return counts

    def files(self, role: Role) -> list[File]:
        if role not in self._files:
            paths = sorted(self.listing[role])
            if role == "doc":  # a linked doc is checked where it really is
                paths = [path for path in paths if not self.work.disk.is_link(path)]
            self._files[role] = [self.file(path) for path in paths]
        return self._files[role]

    def holding(self, role: Role, name: str, any_spelling: bool = False) -> list[File]:
        """The files that have this text in them."""
        key = (role, name, any_spelling)
        if key not in self._found:
            self.work.deadline.check()
            needle = (fold(name) if any_spelling else name).encode("utf-8", "replace")
            if any_spelling:
                self._found[key] = [file for file in self.files(role) if needle in file.folded]
            else:
                self._found[key] = [file for file in self._narrowed(role, needle) if needle in file.data]
        return self._found[key]

    def _narrowed(self, role: Role, needle: bytes) -> list[File]:
        kind = "flag" if needle.startswith(b"--") else "variable"
        token = _TOKENS[kind].search(needle)
        is_early = len(self._found) < _SEARCHES and not self.uses_index
        if is_early or not token or token.end() < len(needle) or needle.endswith((b"_", b"-")):
            return self.files(role)
        if (role, kind) not in self._tokens:
            index = defaultdict(list)
            for file in self.files(role):
                for found in set(_TOKENS[kind].findall(file.data)):
                    index[found].append(file)
            self._tokens[role, kind] = index
        return self._tokens[role, kind].get(token[0], [])

    def defining(self, kind: str, name: str) -> list[File]:
        """The files that may define this name, at least. With no name, the files that have facts of the kind."""
        if name and not self.uses_index:
            found = [file for file in self.holding("code", name, any_spelling=True) if file.is_marked]
        else:
            found = self.index.get((kind, name), [])
        return sorted({*found, *self.always_asked}, key=lambda file: file.path) if self.always_asked else found

    @cached_property
    def index(self) -> dict[Key, list[File]]:
        index = defaultdict(list)
        for file in self.files("code"):
            if file.is_marked:
                self.work.deadline.check()
                for key in set(keys_of(file.facts)):
                    index[key].append(file)
        return index
