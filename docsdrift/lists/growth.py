"""The members that a change really added. One that it renamed or moved is not new."""

from typing import NamedTuple

from ..checks.sibling_lists import place_of
from ..model.budget import in_time
from ..model.families import Family, FamilyChange, Sibling, key_of
from ..project.diff import Diff
from ..project.families import changed_families
from ..project.listings import with_its_parts, with_short_names
from ..project.memo import remembered
from ..project.project import Project


class Growth(NamedTuple):
    siblings: Family  # as it is now, with only the members that it already had
    new_members: list[Sibling]


@remembered
def growths(diff: Diff) -> list[Growth]:
    """Each family that got a new member."""
    changes = changed_families(diff)
    moved = {(change.old.noun, key_of(member.name)) for change in changes for member in change.lost}
    found = []
    for change in in_time(changes):
        shortened = change._replace(new=with_short_names(change.new))
        if shortened.gained != change.gained:  # only a new name with the same ending belongs among the short ones
            change = shortened
        gained = set(change.gained)
        siblings = change.new._replace(members=tuple(one for one in change.new.members if one not in gained))
        new = [one for one in _not_renamed(change, diff) if (siblings.noun, key_of(one.name)) not in moved]
        new = [one for one in new if not diff.before.file(place_of(one, siblings).path).failure]
        whole, *parts = with_its_parts(siblings)
        found.append(Growth(whole, new))
        found += [Growth(part, [one for one in new if one.path == part.members[0].path]) for part in parts]
    return [growth for growth in found if growth.new_members and len(growth.siblings.owed) > 1]


def _not_renamed(change: FamilyChange, diff: Diff) -> list[Sibling]:
    """The gained members, less those that are declared as a lost one was. Those are reported at their old names."""
    old_names = {key for member in change.lost for key in member.keys if len(key) > 1}
    old_lines = {_without_name(member, change.old, diff.before) for member in change.lost if member.line}
    new_paths = set(diff.gone.values())
    return [
        member
        for member in change.gained
        if old_names.isdisjoint(member.keys)
        and not (old_lines and _without_name(member, change.new, diff.after) in old_lines)
        and (member.line or member.path not in new_paths)
    ]


def _without_name(member: Sibling, family: Family, project: Project) -> str:
    """The letters of the line that declares a member, less its name."""
    place = place_of(member, family)
    return key_of(project.file(place.path).row(place.line)).replace(key_of(member.name), "")
