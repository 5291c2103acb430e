"""What differs between two trees, as far as any check cares. This starts no child and reads no other file."""

from collections.abc import Iterator
from itertools import chain

from ..checks import CHECKS, Check
from ..checks.rules import Watched
from ..model.claims import fold
from ..model.errors import Unreadable
from ..project.cache import Cache
from ..project.files import File
from ..project.roles import role_of
from ..project.view import Project
from ..repo.queries import Content
from .renames import Pair

_MANY_NAMES = 300  # past this, searching the docs for each costs more than reading them all


def changed_pairs(before: Project, after: Project) -> list[Pair]:
    paths = sorted(before.tree.changes.keys() | after.tree.changes.keys())
    pairs = ((before.file(path), after.file(path)) for path in paths)
    return [(old, new) for old, new in pairs if _state(old) != _state(new)]


def _state(file: File) -> tuple[bool, bool, bytes]:
    return file.exists, file.is_unreadable, file.data.replace(b"\r\n", b"\n")


def _watched(check: Check, file: File) -> frozenset[Watched]:
    def collect() -> frozenset[Watched]:
        return frozenset(check.rules.watch(file, role_of(file.path)))

    return file.reading(check.id, collect, frozenset()) if file.data else collect()


def changed_names(check: Check, pairs: list[Pair]) -> set[str]:
    return {name for old, new in pairs for name, _ in _watched(check, old) ^ _watched(check, new)}


def doc_state(doc: File) -> tuple[object, ...]:
    """All that a page says, whatever lines it stands on."""
    # The text of code blocks and the names in prose are in here for the checks that draw their own claims.
    samples = tuple(block.text for block in doc.page.blocks if block.kind == "code" or "/" in block.text)
    return tuple(claim._replace(line=0) for claim in doc.claims), samples, doc.skips, doc.trouble


def matters(path: str, old: Content, new: Content, cache: Cache, is_any_open: bool = True) -> bool:
    """Whether one file's change can make a finding, or end an open one."""
    if isinstance(old, Unreadable) or isinstance(new, Unreadable) or (new is None and old is not None):
        return True
    role = role_of(path)
    if old is None and new is not None and (is_any_open or role == "config"):  # such as a site's configuration
        return True
    if old == new or role in ("test", "inert"):
        return False
    was, now = File(path, old, cache), File(path, new, cache)
    if role == "doc" and doc_state(was) != doc_state(now):
        return True
    if path.endswith(".gitignore") or (role != "doc" and was.facts.unparsable != now.facts.unparsable):
        return True
    for check in CHECKS.values():
        had, has = _watched(check, was), _watched(check, now)
        if had != has and (is_any_open or check.rules.is_hurt_by_gains or had - has):
            return True
    return False


class Needles:
    """The names whose meaning changed, and the docs and claims that may use them."""

    def __init__(self, names: set[str]) -> None:
        self._short = {name for name in names if len(name) == 2 and name[0] == "-"}
        self._folded = {fold(name) for name in names - self._short}
        self.are_many = len(names) > _MANY_NAMES
        self._is_all = "" in self._folded or self.are_many

    def __bool__(self) -> bool:
        return bool(self._short or self._folded)

    def docs(self, project: Project) -> Iterator[File]:
        needles = [name.encode("utf-8", "replace") for name in self._folded]
        short = [f"{gap}{name}".encode() for name in self._short for gap in " `["]
        for doc in project.files("doc") if self else ():
            found = chain((needle in doc.folded for needle in needles), (needle in doc.data for needle in short))
            if self._is_all or any(found):
                yield doc

    def are_in(self, name: str) -> bool:
        text = fold(name)
        return self._is_all or name in self._short or any(needle in text for needle in self._folded)
