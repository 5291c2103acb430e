"""The lists of a doc, and how far one of them agrees with a family of the code."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..docs.lists import lists_in
from ..model.families import DocList, Family, Item, Sibling, key_of
from ..model.names import words
from .families import families_with
from .files import File
from .project import Project

_NAMES_LOOKED_UP = 6  # most entries are members, so a few are enough to find the family


class Binding(NamedTuple):
    """A list beside a family."""

    family: Family
    members: dict[Item, Sibling]  # the entries that are members of the family
    strangers: tuple[Item, ...]  # the other entries


def lists_of(doc: File) -> Sequence[DocList]:
    """Each list of two or more entries, read once for each version of the doc."""
    page = doc.page
    return doc.reading("lists", lambda: tuple(lists_in(page)), ()) if page.is_whole else ()


def families_near(doc_list: DocList, project: Project) -> list[Family]:
    """The families that have one of a few entries from all over the list."""
    step = max(1, len(doc_list.items) // _NAMES_LOOKED_UP)
    names = dict.fromkeys(name for item in doc_list.items[::step] for name in item.names[:3] if len(name) > 2)
    return list({family.identity: family for name in names for family in families_with(project, name)}.values())


class MemberIndex:
    """The members of a family by their keys. Two are equal only for the very same members, which is quick to tell."""

    def __init__(self, members: tuple[Sibling, ...]) -> None:
        self._members = members

    def __hash__(self) -> int:
        return id(self._members)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MemberIndex) and other._members is self._members

    @cached_property
    def by_key(self) -> dict[str, Sibling]:
        """By the key of each member's own name."""
        return {key_of(member.name): member for member in self._members}

    @cached_property
    def by_any_key(self) -> dict[str, Sibling]:
        """By the keys of their aliases too. One letter, as of -v, says too little."""
        return {key: member for member in self._members for key in member.keys if len(key) > 1}

    @cached_property
    def owed_by_key(self) -> dict[str, list[Sibling]]:
        """The members that a complete list has, by the key of their own names."""
        found: dict[str, list[Sibling]] = {}
        for member in self._members:
            if member.is_owed_an_entry:
                found.setdefault(key_of(member.name), []).append(member)
        return found

    @cached_property
    def times_named(self) -> Counter[str]:
        return Counter(member.name for member in self._members)


def index_of(family: Family) -> MemberIndex:
    """The index of a family's members. It is made once, however many lists of a page are compared with them."""
    return _first_equal(MemberIndex(family.members))


@lru_cache(maxsize=32)
def _first_equal(index: MemberIndex) -> MemberIndex:
    return index


def compare(doc_list: DocList, family: Family) -> Binding:
    """Which entries of the list are members of the family, in any case style."""
    by_key = index_of(family).by_any_key
    members = {}
    for item in doc_list.items:
        if member := next(filter(None, (by_key.get(key_of(name)) for name in item.names)), None):
            members[item] = member
    return Binding(family, members, tuple(item for item in doc_list.items if item not in members))


def names_its_owner(doc_list: DocList, family: Family) -> bool:
    """Whether the text above a list has a word of the family's owner, as "Horn > Options" has of HornConfig."""
    return owner_words_above(doc_list, family) > 0


def owner_words_above(doc_list: DocList, family: Family) -> int:
    """How many words of the family's owner the text above a list has: "Boat > sail" has one of Raft.sail."""
    context = {word.removesuffix("s") for word in words(doc_list.context[-200:]) + words(doc_list.context)}
    return sum(word.removesuffix("s") in context for word in words(family.owner) if len(word) > 2)
