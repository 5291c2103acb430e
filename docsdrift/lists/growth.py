"""The members that a change really added. One that it renamed or moved is not new."""

from collections import defaultdict
from typing import NamedTuple

from ..checks.sibling_lists import place_of
from ..model.budget import in_time
from ..model.families import Family, FamilyChange, Sibling, key_of
from ..project.diff import Diff
from ..project.families import changed_parts, made_whole, without_members
from ..project.listings import with_its_parts, with_short_names
from ..project.memo import remembered
from ..project.project import Project

Identity = tuple[str, str, str]  # of a family


class Growth(NamedTuple):
    siblings: Family  # as it is now, with only the members that it already had
    new_members: list[Sibling]


def grown_parts(diff: Diff) -> list[FamilyChange]:
    """Returns one of `changed_parts` for each whole family that may have a new member. Reads only the changed files."""
    grown = {whole_identity(part) for part in changed_parts(diff) if part.gained}
    return [part for identity, part in _one_part_each(diff).items() if identity in grown]


def whole_identity(part: FamilyChange) -> Identity:
    """Returns the identity that a part's family has once it is made whole."""
    return without_members(part.new).identity


def growths(diff: Diff, part: FamilyChange) -> list[Growth]:
    """Returns what the whole family of a part gained, and what each file's share of that family did."""
    change = made_whole(diff, part)
    shortened = change._replace(new=with_short_names(change.new))
    if shortened.gained != change.gained:  # only a new name with the same ending belongs among the short ones
        change = shortened
    gained = set(change.gained)
    siblings = change.new._replace(members=tuple(one for one in change.new.members if one not in gained))
    if len(siblings.owed) < 2:
        return []
    new = [one for one in _not_renamed(change, diff) if not _left_another_family(one, siblings.noun, diff)]
    new = [one for one in new if not diff.before.file(place_of(one, siblings).path).failure]
    whole, *shares = with_its_parts(siblings)
    found = [Growth(whole, new)]
    found += [Growth(share, [one for one in new if one.path == share.members[0].path]) for share in shares]
    return [growth for growth in found if growth.new_members]


def _left_another_family(member: Sibling, noun: str, diff: Diff) -> bool:
    """Whether a family of the same sort lost a member of this name, which has then only moved."""
    key = key_of(member.name)
    return any(key in _keys_lost(diff, identity) for identity in _losers(diff).get((noun, key), ()))


@remembered
def _losers(diff: Diff) -> dict[tuple[str, str], set[Identity]]:
    """Returns the families that may have lost a member, by their noun and that member's key."""
    found = defaultdict(set)
    for part in in_time(changed_parts(diff)):
        for member in part.lost:
            found[part.old.noun, key_of(member.name)].add(whole_identity(part))
    return found


@remembered
def _keys_lost(diff: Diff, identity: Identity) -> set[str]:
    """Returns the keys of the members that a whole family lost. Other files are read for it."""
    return {key_of(member.name) for member in made_whole(diff, _one_part_each(diff)[identity]).lost}


@remembered
def _one_part_each(diff: Diff) -> dict[Identity, FamilyChange]:
    return {whole_identity(part): part for part in changed_parts(diff)}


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
