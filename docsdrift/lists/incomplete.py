"""Lists that a reader takes to be complete, and that have lacked a member for some time.

No change shows here that the member is new, and an author may have left it out on purpose. So this asks more of a list
than `lacking.py` does.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..checks import select
from ..checks.sibling_lists import ANY_OTHER, check_for, place_of
from ..model.budget import in_time
from ..model.families import Family, Sibling, key_of
from ..model.findings import Lead, Location, Strength
from ..model.names import words
from ..project.files import File
from ..project.links import shown_from
from ..project.listings import NEARLY_ALL, REFERENCE_FORMS, Listing, is_picked_from, is_spelled_in, possible_listings
from ..project.lists import lists_of
from ..project.project import Project
from ..project.roles import role_of
from ..scan.findings import quote_around
from .binding import MOST_STRANGERS, quickly_bound
from .manners import manner_of, usual_manners
from .strangers import member_meant
from .wording import holder_of, names_of

_FEWEST_LISTED = 5


class _Gap(NamedTuple):
    """A list, and the members that it lacks."""

    doc: File
    family: Family
    listing: Listing
    missing: list[Sibling]


def incomplete_lists(docs: Sequence[File], project: Project) -> Iterator[Lead]:
    """One lead for each list that has nearly all of a family, and lacks the rest."""
    gaps = [gap for doc in in_time(docs) for gap in _gaps(doc, project)]
    lacked_by = defaultdict(set)
    for gap in gaps:
        for member in gap.missing:
            lacked_by[member.name].add(gap.family.identity)
    for gap in gaps:
        # What the lists of several families leave out, such as `context`, is left out on purpose.
        if missing := [member for member in gap.missing if len(lacked_by[member.name]) == 1]:
            yield _lead(gap._replace(missing=missing))


def _gaps(doc: File, project: Project) -> Iterator[_Gap]:
    for family in _families_listed_in(doc, project):
        for listing in possible_listings(family, doc, project)[:1]:
            if _seems_complete(listing):
                yield _Gap(doc, family, listing, _missing(listing, family, doc, project))


def _families_listed_in(doc: File, project: Project) -> list[Family]:
    """The families of its reference lists, less those whose check is on and gives findings."""
    gives_findings = select(project.store.options.checks).full - {ANY_OTHER}
    lists = (one for one in lists_of(doc) if one.form in REFERENCE_FORMS and len(one.items) >= _FEWEST_LISTED)
    bindings = (quickly_bound(one, project, NEARLY_ALL) for one in in_time(lists))
    families = {binding.family.identity: binding.family for binding in bindings if binding}
    return [one for one in families.values() if check_for(one) not in gives_findings and not is_picked_from(one)]


def _seems_complete(listing: Listing) -> bool:
    """Whether it has nearly all of the family, and little else."""
    size = sum(len(one.items) for one in listing.lists)
    ours = len(set(listing.entries.values()))
    fewest = max(_FEWEST_LISTED, NEARLY_ALL * size, size - MOST_STRANGERS)
    is_a_reference = listing.lists[0].form in REFERENCE_FORMS
    return is_a_reference and listing.share >= NEARLY_ALL and ours >= fewest


def _missing(listing: Listing, family: Family, doc: File, project: Project) -> list[Sibling]:
    """The members that are declared as the listed ones are, and that the page does not have."""
    known = set(listing.entries.values())
    strangers = [item for one in listing.lists for item in one.items if item not in known]
    misspelled = {member_meant(item.names[0], family) for item in in_time(strangers)}
    manners = usual_manners(listing.entries, family, project)
    missing = [
        member
        for member in in_time(family.owed)
        if member not in listing.entries
        and member not in misspelled
        and member.path != doc.path
        and not _is_a_source_file(member, project)
        and not _is_part_of_a_page(member, project)
        and manner_of(member, family, project) in manners
        and not _is_on_the_page(member, listing, doc)
    ]
    labels = [item for item in strangers if not item.is_code]  # "C#" may stand for csharp
    return missing if len(missing) > len(labels) else []


def _is_a_source_file(member: Sibling, project: Project) -> bool:
    """Whether a member is a source file. Their folder has helpers and base classes beside what its list is about."""
    return not member.line and project.is_file(member.path) and role_of(member.path) != "doc"


def _is_part_of_a_page(member: Sibling, project: Project) -> bool:
    """Whether a member is a file that other pages include, and so no page of its own."""
    return not member.line and project.is_file(member.path) and bool(shown_from(project, project.file(member.path)))


def _is_on_the_page(member: Sibling, listing: Listing, doc: File) -> bool:
    """Whether the page has the member anywhere, be it as a plain word or as part of a longer dotted name."""
    if len(key_of(member.name)) > 1 and not is_spelled_in(doc.folded, member):
        return False
    spelled = (r"\W?_?".join(map(re.escape, words(name))) for name in (member.name, *member.aliases) if len(name) > 2)
    return listing.has(member, doc) or any(re.search(rf"(?i)(?<![a-z]){one}(?![a-z])", doc.text) for one in spelled)


def _lead(gap: _Gap) -> Lead:
    doc, family, listing, missing = gap
    line = listing.line_for(missing[0])
    return Lead(
        name=missing[0].name,
        doc=Location(doc.path, line),
        also_at_lines=(),
        doc_quote=quote_around(doc.row(line), ""),
        code=place_of(missing[0], family),
        why=f"This list has {len(listing.entries)} names of {holder_of(family)}, but not {names_of(missing)}.",
        source="incomplete list",
        check=check_for(family),
        strength=Strength.WEAK,
    )
