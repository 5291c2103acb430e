"""Which of a session's earlier changes a step has to compare again, so that its cost does not grow with the session.

A flag moves from a.py to b.py, and is later taken out there. Only a.py shows that it was ever committed. So a.py
bears on the docs, and its base commit is kept. It is compared again only in a step that has to do with that flag.
What this misses is found at the stop, which compares every file.
"""

from collections.abc import Iterable, Mapping

from ..code.manifests import kind_of
from ..model.budget import check_time, in_time
from ..model.names import is_distinctive
from ..model.patterns import regex
from ..project.diff import Diff
from ..project.roles import role_of
from ..repo.files import legible_text
from ..repo.queries import Content
from ..session.comparer import may_hold_settings
from ..session.edits import FileChange
from ..session.ledger import Entry
from .state import Names, digest

_WORD = regex(r"[\w-]+")  # --output-dir, load_cargo
NO_NAMES = Names(lost=[], gained=[], reported=[])


def bearing_on_docs(diff: Diff, paths: set[str]) -> set[str]:
    """Those of these files whose change a later step may have to see: gone, moved, or less a name that a doc has."""
    pairs = [pair for pair in diff.pairs if pair.new.path in paths]
    bearing = {new.path for _, new in pairs if not new.exists} | set(diff.moved.values())
    for old, new in pairs:
        check_time()
        if new.role in ("code", "config") and old.exists and new.path not in bearing:
            lost = set(_WORD.findall(old.text)).difference(_WORD.findall(new.text))
            if any(any(diff.after.files_containing("doc", word)) for word in lost if is_distinctive(word)):
                bearing.add(new.path)
    return bearing


def spelling_a_finding(changes: Iterable[FileChange], entries: Iterable[Entry]) -> set[str]:
    """The paths of the code files that have the name of an open finding, and did not in their commit.

    Such a file may be half-written. Only its change shows that the name in it resolves nothing yet.
    """
    names = {entry.name.encode("utf-8", "replace") for entry in entries}

    def spelled_in(content: Content) -> set[bytes]:
        return {name for name in names if name in content} if isinstance(content, bytes) else set()

    code = (change for change in in_time(changes) if role_of(change.path) in ("code", "config"))
    return {change.path for change in code if spelled_in(change.new) - spelled_in(change.old)}


def names_of(change: FileChange, earlier: Names) -> Names:
    """What a file has lost and gained since its commit. The names that were reported at it stay."""
    if role_of(change.path) not in ("code", "config"):
        return earlier
    old, new = _words(change.old), _words(change.new)
    return Names(
        lost=_digests(filter(is_distinctive, old - new)),
        gained=_digests(filter(is_distinctive, new - old)),
        reported=earlier["reported"],
    )


def with_reported(names: Names, entry: Entry) -> Names:
    """These names, and that of a finding. Its longest word stands for it: `total_weight` for `ferry.total_weight`.

    A page that lacks a name does not have that word, so there the page's path stands for the finding.
    """
    sign = entry.doc if entry.is_added else max(_WORD.findall(entry.name), key=len, default="")
    return Names(lost=names["lost"], gained=names["gained"], reported=sorted({*names["reported"], digest(sign)}))


def needed_again(step: list[FileChange], earlier: list[FileChange], names: Mapping[str, Names]) -> set[str]:
    """The paths of those `earlier` changes that have to do with the changes of this step."""
    if any(_bears_on_all(change) for change in step):
        return {change.path for change in earlier}
    at_stake: set[str] = set()
    for change in in_time(step):
        if role_of(change.path) in ("doc", "left out"):  # it may have put a stale line back, or dropped a new one
            at_stake.update(_digests({change.path, *_words(change.new)}))
        before = names.get(change.path, NO_NAMES)
        at_stake.update(before["gained"], names_of(change, before)["lost"])

    def is_needed(change: FileChange) -> bool:
        is_gone_or_new = change.old is None or change.new is None  # a move is known only by both of its ends
        its = names.get(change.path, NO_NAMES)
        return is_gone_or_new or _bears_on_all(change) or not at_stake.isdisjoint(its["lost"] + its["reported"])

    return {change.path for change in earlier if is_needed(change)}


def _bears_on_all(change: FileChange) -> bool:
    """Whether a file may hold settings, or is a manifest, which says what the project is called."""
    return may_hold_settings(change) or kind_of(change.path) is not None


def _words(content: Content) -> set[str]:
    return set(_WORD.findall(legible_text(content))) if isinstance(content, bytes) else set()


def _digests(words: Iterable[str]) -> list[str]:
    return sorted(digest(word) for word in in_time(words))
