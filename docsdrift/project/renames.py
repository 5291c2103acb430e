"""What took the place of a name, and whether that is certain enough to write the fix."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property, partial

from ..model.budget import check_time
from ..model.findings import Location
from ..model.names import fold
from .diff import Diff
from .kind import Kind, Placed
from .memo import remembered
from .sameness import is_respelled, keeps_its_meaning

_MAX_COMPARED = 200  # added names that one lost name is compared with
_TELLING_LENGTH = 60  # characters: a definition this long is not the same as another by chance
_SIMILAR = 0.75  # by difflib's measure
Slot = tuple[str, str, int]  # a file, the last name before this one that both versions have, and how far back that is


class Rename:
    """A name that went, and the new name that most likely stands for it."""

    def __init__(self, old: Placed, new: Placed, kind: Kind, diff: Diff, reads_alike: bool) -> None:
        self.old = old.definition
        self.new = new.definition
        self.where = new.location
        # The two definitions differ only in their names. That shows that the old one was replaced, but not that the
        # new one means the same: --dry-run and --force may both be `action="store_true"`.
        self.reads_alike = reads_alike
        self._keeps_its_meaning = partial(keeps_its_meaning, old, new, kind, diff)

    @cached_property
    def is_certain(self) -> bool:
        """Whether the new name is proved to mean the same, so that it may be written into the docs."""
        return is_respelled(self.old.name, self.new.name) or (self.reads_alike and self._keeps_its_meaning())


def find_rename(diff: Diff, kind: Kind, name: str, was: Location) -> Rename | None:
    """The successor of the name that was defined at this place."""
    old = _definition_at(diff, kind, name, was)
    if not old:
        return None
    return _finder(diff, kind, old.definition.scope if kind.is_named_within_scope else None).successor(old)


def _compared(diff: Diff, kind: Kind) -> tuple[Sequence[Placed], Sequence[Placed]]:
    """The definitions, before and after, among which a rename is looked for."""
    had = kind.across_files(diff.before)
    return diff.definitions(kind) if had is None else (had, kind.across_files(diff.after) or ())


def _definition_at(diff: Diff, kind: Kind, name: str, was: Location) -> Placed | None:
    """The definition that a name had at this place before the change.

    A doc may spell a name in another way than the code (--no-color for --color), so the line counts too.
    """
    by_line, by_name = _earlier(diff, kind)
    on_line = by_line.get(was, [])
    named = [one for one in on_line if name in (one.definition.name, *one.definition.aliases)]
    return next(iter(named or by_name.get((was.path, name)) or on_line), None)


@remembered
def _earlier(diff: Diff, kind: Kind) -> tuple[dict[Location, list[Placed]], dict[tuple[str, str], list[Placed]]]:
    by_line, by_name = defaultdict(list), defaultdict(list)
    for one in _compared(diff, kind)[0]:
        by_line[one.location].append(one)
        for name in (one.definition.name, *one.definition.aliases):
            by_name[one.file.path, name].append(one)
    return by_line, by_name


@remembered
def _finder(diff: Diff, kind: Kind, scope: tuple[str, ...] | None) -> "_Finder":
    had, has = ([one for one in side if scope in (None, one.definition.scope)] for side in _compared(diff, kind))
    return _Finder(had, has, kind, diff)


class _Finder:
    """Built once for all the names of an edit, so that renaming many costs no more for each than renaming one."""

    def __init__(self, had: Sequence[Placed], has: Sequence[Placed], kind: Kind, diff: Diff) -> None:
        self._kind = kind
        self._diff = diff
        self._times_before = Counter(one.definition.name for one in had)
        self._times_after = Counter(one.definition.name for one in has)
        self._added = [one for one in has if one.definition.name not in self._times_before]
        self._first_added: dict[str, Placed] = {}
        for one in self._added:
            self._first_added.setdefault(one.definition.name, one)
        self._added_names = list(self._first_added)
        self._added_by_words = {fold(name): one for name, one in self._first_added.items()}
        self._lost_count = len(self._times_before.keys() - self._times_after.keys())
        self._old_slots = _slots(had, self._times_after)
        self._added_in_slot: dict[Slot, list[Placed]] = defaultdict(list)
        new_slots = _slots(has, self._times_before)
        for one in self._added:
            self._added_in_slot[new_slots[one.file.path, one.definition.name]].append(one)

    def successor(self, old: Placed) -> Rename | None:
        name = old.definition.name
        if self._times_before[name] <= self._times_after[name]:
            return None  # it only went to another subcommand or package
        in_its_slot = self._added_in_slot.get(self._old_slots[old.file.path, name], [])
        alike = [new for new in in_its_slot[:_MAX_COMPARED] if self._text(old, new) == self._text(new, old)]
        if not alike and (len(self._text(old)) > _TELLING_LENGTH or self._kind.is_known_by_its_text):
            alike = self._added_by_text.get(self._text(old), [])
        if new := _the_one(alike):
            return Rename(old, new, self._kind, self._diff, reads_alike=True)
        is_the_only_news = len(self._added_names) == 1 and self._lost_count <= 2
        new = self._added_by_words.get(fold(name)) or _the_one(in_its_slot)
        new = new or (self._added[0] if is_the_only_news else self._spelled_like(name))
        return Rename(old, new, self._kind, self._diff, reads_alike=False) if new else None

    def _text(self, placed: Placed, other: Placed | None = None) -> str:
        """A definition's source without its name, and the other's: a rename may leave a constant's name as it was."""
        check_time()
        definition = placed.definition
        source = " ".join(placed.file.rows[definition.line - 1 : max(definition.line, definition.end_line)])
        text = fold(re.sub(r"[\s,:]++", "", self._kind.comparable(source[:4000])))
        names = {fold(re.sub(r"[\s#:]", "", one.definition.name)) for one in (placed, other) if one}
        for name in sorted(names, key=lambda name: (-len(name), name)):
            text = text.replace(name, "")
        return text

    @cached_property
    def _added_by_text(self) -> dict[str, list[Placed]]:
        found = defaultdict(list)
        for one in self._added:
            found[self._text(one)].append(one)
        return found

    def _spelled_like(self, name: str) -> Placed | None:
        near = get_close_matches(name, self._added_names[:_MAX_COMPARED], 1, _SIMILAR)
        return self._first_added[near[0]] if near else None


def _the_one(candidates: Sequence[Placed]) -> Placed | None:
    """The first, if all have the same name."""
    names = {one.definition.name for one in candidates[:_MAX_COMPARED]}
    return candidates[0] if len(names) == 1 else None


def _slots(definitions: Sequence[Placed], in_both: Counter[str]) -> dict[tuple[str, str], Slot]:
    """Where each name of each file first stands among its neighbours."""
    slots: dict[tuple[str, str], Slot] = {}
    path, anchor, steps = "", "", 0
    for file, definition in definitions:
        if file.path != path:
            path, anchor, steps = file.path, "", 0
        slots.setdefault((path, definition.name), (path, anchor, steps))
        anchor, steps = (definition.name, 0) if definition.name in in_both else (anchor, steps + 1)
    return slots
