"""How a member is declared. One that is declared unlike all that a list has is another sort of thing."""

import posixpath
from collections import Counter
from collections.abc import Callable, Collection, Iterable

from ..checks.sibling_lists import place_of
from ..model.budget import in_time
from ..model.families import Family, Sibling
from ..model.patterns import regex
from ..project.families import FOLDER_ENTRY
from ..project.project import Project

_LONGEST = 200  # characters before a name that are looked at
_START_OF_ENTRY = regex(r"[,|({\[]")  # of one among several on a line


def usual_manners(members: Iterable[Sibling], family: Family, project: Project) -> set[str]:
    """The manners in which two or more of these members are declared."""
    counts = Counter(manner_of(member, family, project) for member in in_time(members))
    return {manner for manner, count in counts.items() if count > 1}


def sort_test_for(listed: Collection[Sibling], family: Family, project: Project) -> Callable[[Sibling], bool]:
    """A test of whether a list with these members would have another one.

    A list that has a class's getters, and few of its other methods, would have only a getter.
    """
    manners = {member: manner_of(member, family, project) for member in in_time(family.owed)}
    ((commonest, count),) = Counter(manners[member] for member in listed).most_common(1)
    are_listed = Counter(member in listed for member, manner in manners.items() if manner != commonest)
    is_of_one_file_type = family.noun == FOLDER_ENTRY and commonest and count == len(listed)
    leaves_others_out = is_of_one_file_type or are_listed[False] > max(1, are_listed[True])
    return lambda member: not leaves_others_out or manner_of(member, family, project) == commonest


def manner_of(member: Sibling, family: Family, project: Project) -> str:
    """What stands before a member's name where it is declared: "public var" and "static let" are two manners.

    The manner of a file is its ending.
    """
    place = place_of(member, family)
    if not place.line:
        return posixpath.splitext(place.path)[1]
    before, name, _ = project.file(place.path).row(place.line).partition(member.name)
    return _START_OF_ENTRY.split(before[-_LONGEST:])[-1].strip() if name else ""
