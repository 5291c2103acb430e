"""What the `-undocumented` checks share: a list that has most of a family is taken to be complete."""

from collections.abc import Iterator

from ..model.claims import Claim
from ..model.families import Family, Sibling, key_of
from ..model.findings import Location
from ..model.verdicts import Holds, Missing, Unknown, Verdict
from ..project.diff import Diff
from ..project.families import changed_families, families_with
from ..project.files import File
from ..project.listings import NEARLY_ALL, holds_settings, is_named_in, listings, with_its_parts
from ..project.lists import families_near, lists_of
from ..project.memo import remembered
from ..project.project import Project
from .base import Case, Check, Fix, Stake

_CHECK_BY_NOUN = {
    "flag": "cli-flag-undocumented",
    "variable": "env-undocumented",
    "key": "config-key-undocumented",
    "tool": "tool-undocumented",
}
ANY_OTHER = "member-undocumented"
_ELSEWHERE = Unknown("documented on another page", "Another page, or a dotenv template, has it.")


def check_for(family: Family) -> str:
    """The id of the check that reports what a list of this family lacks."""
    is_a_reply = family.noun == "key" and not holds_settings(family)
    return ANY_OTHER if is_a_reply else _CHECK_BY_NOUN.get(family.noun, ANY_OTHER)


def place_of(member: Sibling, family: Family) -> Location:
    """Where a member is declared."""
    return Location(member.path or family.path, member.line)


def declared_at(path: str, name: str, project: Project) -> Iterator[tuple[Family, Sibling]]:
    """The families that have a member of this name at this path, each with that member."""
    for family in families_with(project, name):
        for member in family.owed:
            if member.name == name and place_of(member, family).path == path:
                yield family, member


def pages_naming(member: Sibling, project: Project) -> Iterator[File]:
    """Yields the docs and dotenv templates that have a member's name."""
    names = [name for name in (member.name, *member.aliases) if len(key_of(name)) > 1]
    docs = (doc for name in names for doc in project.files_containing("doc", name, any_spelling=True))
    yield from (doc for doc in docs if is_named_in(doc.text, member) and not project.left_out_because(doc))
    yield from (file for file in project.files_containing("config", member.name) if ".env" in file.path)


@remembered
def is_named_on_a_page(project: Project, member: Sibling) -> bool:
    """Whether any doc or dotenv template has a member's name. The search ends at the first."""
    return any(pages_naming(member, project))


class SiblingLists(Check):
    """Its claims are implied: one for each member that a list lacks, namely that the page has it too."""

    def at_stake(self, diff: Diff) -> set[str]:
        """The names in each family that grew: a list that has those may now be short."""
        grown = (change.new for change in changed_families(diff) if change.gained and check_for(change.new) == self.id)
        return {member.name.lstrip("-") for family in grown for member in family.owed}

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterator[Claim]:
        for family in _families_near(project, doc):
            for listing in listings(family, doc, project)[:1] if check_for(family) == self.id else ():
                usage = "full list" if listing.share >= NEARLY_ALL else "list"
                for member in family.owed:
                    if member not in listing.entries:
                        path = place_of(member, family).path
                        yield Claim(self.kind.name, member.name, listing.line_for(member), usage, value=path)

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        found = (one for one in declared_at(claim.value, claim.name, project) if check_for(one[0]) == self.id)
        family, member = next(found, (None, None))
        if not family or not member or is_named_in(doc.text, member):
            return Holds()
        others = list(pages_naming(member, project))
        if claim.usage == "full list":
            # A page with the same list, such as the man page beside a README, is a copy: both should have the name.
            others = [other for other in others if other.role != "doc" or not listings(family, other, project)]
        if others:
            return _ELSEWHERE
        problem = f"The {family.noun} {claim.name} is missing from the list of its siblings."
        return Missing(problem, place_of(member, family))

    def fix(self, case: Case) -> Fix:
        return Fix(f"Add {case.claim.name} to this list.", confidence="medium")


@remembered
def _families_near(project: Project, doc: File) -> list[Family]:
    """The families that a doc may list."""
    near = (family for doc_list in lists_of(doc) for family in families_near(doc_list, project))
    return [part for family in {one.identity: one for one in near}.values() for part in with_its_parts(family)]
