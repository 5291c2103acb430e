"""What a list lacks: the members that a change added, each at the lists that have its siblings."""

from collections.abc import Iterator
from typing import NamedTuple

from ..checks import CHECKS, select
from ..checks.base import Case, Fix, PageVerdicts
from ..checks.sibling_lists import ANY_OTHER, check_for, declared_at, is_named_on_a_page, place_of
from ..model.budget import in_time
from ..model.claims import Claim
from ..model.families import Family, Sibling, key_of
from ..model.findings import Finding, Location
from ..model.names import words
from ..model.verdicts import Missing
from ..project.diff import Diff
from ..project.families import changed_parts
from ..project.files import File
from ..project.listings import (
    NEARLY_ALL,
    Listing,
    is_anothers,
    is_named_in,
    is_picked_from,
    is_spelled_in,
    listings,
    possible_listings,
    with_short_names,
)
from ..project.project import Project
from ..scan.change import Latest
from ..scan.collector import FindingCollector
from ..scan.prove import Drift
from .growth import Growth, Identity, grown_parts, growths, whole_identity
from .manners import sort_test_for


class _Gap(NamedTuple):
    """A new member, and a list that lacks it."""

    member: Sibling
    family: Family
    doc: File
    listing: Listing

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """What to sort by: a full list before one with holes, a table before a sentence, a long one before a short."""
        listing = self.listing
        return listing.share < NEARLY_ALL, listing.lists[0].form == "sentence", -len(listing.entries)


def added(diff: Diff, latest: Latest | None = None) -> tuple[Finding, ...]:
    """One entry for each new name and each doc with a list that lacks it, best first."""
    best: dict[tuple[str, str], _Gap] = {}
    # A name may be a tool and a function at once. The check that is made for it gives the id.
    for gap in sorted(_gaps(diff, latest), key=lambda gap: (check_for(gap.family) == ANY_OTHER, gap.rank)):
        best.setdefault((key_of(gap.member.name), gap.doc.path), gap)
    collector = FindingCollector(diff.after, [])
    for gap in in_time(best.values()):
        if collector.is_checked(gap.doc):
            collector.add(_as_drift(gap, diff))
    return tuple(sorted(collector.result().findings, key=lambda one: best[key_of(one.name), one.doc.path].rank))


def still_lacking(name: str, path: str, doc: File, project: Project) -> Location | None:
    """Where a name that was reported is declared, if the doc still lacks it. It needs no change to go by."""
    for declared, _ in declared_at(path, name, project):
        family = with_short_names(declared)
        member = next(one for one in family.owed if one.name == name)
        # Other new names may be missing too, and must not make the list look like a selection.
        named = tuple(one for one in family.owed if one != member and is_spelled_in(doc.folded, one))
        if any(not listing.has(member, doc) for listing in listings(family._replace(members=named), doc, project)):
            return place_of(member, family)
    return None


def _to_compare(diff: Diff, latest: Latest | None) -> Iterator[tuple[Growth, list[File]]]:
    """Yields each family that grew, with the docs that may list it.

    A family that an earlier scan has dealt with is held only against the docs that were edited since.
    """
    project = diff.after
    switched_off = select(project.store.options.checks).switched_off
    parts = grown_parts(diff)
    settled = _settled(diff, latest) if latest else set()
    edited = [project.file(path) for path in sorted(latest.last_step.edited_docs)] if latest else []
    for part in in_time(parts):
        is_settled = whole_identity(part) in settled
        for growth in growths(diff, part) if edited or not is_settled else ():
            if check_for(growth.siblings) not in switched_off:
                yield growth, edited if is_settled else project.files("doc")


def _settled(diff: Diff, latest: Latest) -> set[Identity]:
    """Returns the changed families that the last step left alone, and that have no open finding."""
    parts = changed_parts(diff)
    lacked = [part for part in parts if any(member.name in latest.lacked for member in part.gained)]
    unsettled = [*lacked, *changed_parts(latest.last_step)]
    return set(map(whole_identity, parts)) - set(map(whole_identity, unsettled))


def _gaps(diff: Diff, latest: Latest | None) -> Iterator[_Gap]:
    project = diff.after
    for growth, docs in _to_compare(diff, latest):
        for doc in in_time(docs):
            for listing in possible_listings(growth.siblings, doc, project):
                lacking = _lacking_in(listing, growth, doc, diff)
                if lacking and not is_anothers(listing, growth.siblings, project):  # last, since it reads more code
                    yield from (_Gap(member, growth.siblings, doc, listing) for member in lacking)


def _lacking_in(listing: Listing, growth: Growth, doc: File, diff: Diff) -> list[Sibling]:
    """Returns the new members that belong in a list, and are not in it."""
    siblings, new_members = growth
    if _is_a_passing_mention(listing, siblings):
        return []
    written = _words_of_new_entries(listing, doc, diff)
    absent = [one for one in in_time(new_members) if not listing.has(one, doc) and written.isdisjoint(words(one.name))]
    if not absent:
        return []
    is_its_sort = sort_test_for(listing.entries, siblings, diff.after)
    owed = [member for member in in_time(absent) if is_its_sort(member) and not _is_a_file_named_in(doc, member)]
    # A list with holes need not have a name that has its place elsewhere.
    return [member for member in owed if listing.share >= NEARLY_ALL or not is_named_on_a_page(diff.after, member)]


def _is_a_passing_mention(listing: Listing, family: Family) -> bool:
    """Whether it is a sentence that has only some of the family, or a few methods that it has a use for."""
    return listing.lists[0].form == "sentence" and (listing.share < NEARLY_ALL or is_picked_from(family))


def _is_a_file_named_in(doc: File, member: Sibling) -> bool:
    """Whether a member is a file that the page names anywhere. A file's whole name can mean nothing else."""
    return not member.line and "." in member.name and is_named_in(doc.text, Sibling(member.name, 0))


def _words_of_new_entries(listing: Listing, doc: File, diff: Diff) -> set[str]:
    """The words that tell apart the entries that the change wrote: "Red Kite Post" may stand for KiteCarrier."""
    if doc.path not in diff.edited_docs:
        return set()
    old_rows = set(diff.edited_docs[doc.path].old.rows)
    known = set(listing.entries.values())
    strangers = (item for one in listing.lists for item in one.items if item not in known)
    written = {word for item in strangers if doc.row(item.line) not in old_rows for word in words(item.names[0])}
    return written.difference(*(words(member.name) for member in listing.entries))


def _as_drift(gap: _Gap, diff: Diff) -> Drift:
    name = gap.member.name
    check = CHECKS[check_for(gap.family)].check
    problem = f"The new {gap.family.noun} {name} is missing from this list of its siblings."
    claim = Claim(check.kind.name, name, gap.listing.line_for(gap.member))
    case = Case(PageVerdicts(check, gap.doc, diff.after), claim, Missing(problem, place_of(gap.member, gap.family)))
    return Drift(case, Fix(f"Add {name} to this list.", confidence="medium"), "edit")
