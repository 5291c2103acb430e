"""The code that a page's sections speak of, cleaned and cut to size for every format."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model.sections import ListedFamily, Named, Section
from .clean import clean, clean_location, clean_named

ROOM_FOR_PEOPLE, ROOM_FOR_PROGRAMS = 400, 5000  # names in one report
_MOST_FAMILIES = 5  # of one section
_MOST_LISTED, _MOST_UNLISTED = 60, 20  # members of one family: those that the list has, and those that it lacks
_MOST_NAMES = 40  # other names of one section
_MOST_STRANGERS = 10
NO_SECTION = "No list, name or path on the page was found in the code. Its prose was not judged."


class FamilyShown(NamedTuple):
    family: ListedFamily
    more_members: int
    more_strangers: int

    @property
    def label(self) -> str:
        """Words for the family, such as "each flag of sail"."""
        return f"each {self.family.noun}" + (f" of {self.family.owner}" if self.family.owner else "")


class SectionShown(NamedTuple):
    section: Section  # cleaned, and with its families under `families` below
    families: list[FamilyShown]
    more_families: int
    more_names: int

    @property
    def size(self) -> int:
        return len(self.section.names) + sum(len(one.family.members) for one in self.families)


def sections_shown(sections: Sequence[Section], room: int) -> list[SectionShown]:
    """The first sections, as many as have `room` names between them, and at least one."""
    shown: list[SectionShown] = []
    for section in map(_section_shown, sections):
        room -= section.size
        if room < 0 and shown:
            break
        shown.append(section)
    return shown


def _section_shown(section: Section) -> SectionShown:
    names = tuple(map(clean_named, section.names[:_MOST_NAMES]))
    cleaned = Section(clean(section.title), clean_location(section.doc), section.end_line, (), names)
    families = [_family_shown(family) for family in section.families[:_MOST_FAMILIES]]
    return SectionShown(cleaned, families, len(section.families) - len(families), len(section.names) - len(names))


def _family_shown(family: ListedFamily) -> FamilyShown:
    listed = [member for member in family.members if member.doc_line]
    unlisted = [member for member in family.members if not member.doc_line]
    # A list that picks a few of a folder's files, or of a class's many methods, says nothing of the others.
    is_a_pick = len(unlisted) > len(listed) and (family.noun == "file" or len(unlisted) > _MOST_UNLISTED)
    kept = {*listed[:_MOST_LISTED], *([] if is_a_pick else unlisted[:_MOST_UNLISTED])}
    members = tuple(clean_named(member) for member in family.members if member in kept)
    strangers = tuple(clean(name, 60) for name in family.strangers[:_MOST_STRANGERS])
    cleaned = ListedFamily(clean(family.noun), clean(family.owner), family.doc_line, members, strangers)
    return FamilyShown(cleaned, len(family.members) - len(members), len(family.strangers) - len(strangers))


def the_rest(sections: Sequence[Section], listed: int) -> str:
    """A sentence that counts the sections after the first `listed`; "" if there are none."""
    rest = sections[listed:]
    if not rest:
        return ""
    return f"{len(rest):,} more from {clean_location(rest[0].doc)} on; --json has room for more."


def section_json(shown: SectionShown) -> dict[str, object]:
    return {
        "title": shown.section.title,
        "doc": str(shown.section.doc),
        "end_line": shown.section.end_line,
        "families": [_family_json(one) for one in shown.families],
        "more_families": shown.more_families,
        "names": [_named_json(one) for one in shown.section.names],
        "more_names": shown.more_names,
    }


def _family_json(shown: FamilyShown) -> dict[str, object]:
    return {
        "kind": shown.family.noun,
        "owner": shown.family.owner,
        "doc_line": shown.family.doc_line,
        "members": [_named_json(one) for one in shown.family.members],
        "more_members": shown.more_members,
        "other_entries": list(shown.family.strangers),
        "more_other_entries": shown.more_strangers,
    }


def _named_json(named: Named) -> dict[str, object]:
    entry: dict[str, object] = {"name": named.name, "code": str(named.code), "doc_line": named.doc_line or None}
    return entry | ({"default": named.default} if named.default else {})
