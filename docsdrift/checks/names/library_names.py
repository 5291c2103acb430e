"""Whether a function, class, method, attribute, keyword or option that a page names is still in the library."""

import re
from collections.abc import Iterator

from ...model.claims import Claim
from ...model.findings import Location
from ...model.names import is_distinctive
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.diff import Diff
from ...project.files import File
from ...project.members import (
    Family,
    Found,
    definitions_named,
    family_of,
    files_with_word,
    is_spelled,
    may_define,
    members_named,
    members_of,
    neighbours,
)
from ...project.memo import remembered
from ...project.modules import is_own_module, is_own_namespace
from ...project.project import Project
from ...project.words import spells
from ..variables.kind import VARIABLES
from .imports import OPEN
from .kind import KEYS, LIBRARY_NAMES, LIBRARY_ROLES, TOOLS
from .likely_owners import homes_of, is_of_another_type, only_its_owner_was_renamed, with_its_likely_owner
from .lost_members import claims_about_lost

UNPLACED = Unknown("name of an unknown owner", "A plain word such as `close` may be any object's.")
_ROLES = (*LIBRARY_ROLES, "import", "key")
_LONG_LINE = 500  # characters
_OF_A_NEW_OBJECT = regex(r"(?<![\w.])([A-Z]\w*+)\([^()]*+\)\.(\w++)")  # Boat("Ann").sail


def claims_in_a_change(doc: File, diff: Diff) -> Iterator[Claim]:
    """Yields the claims about lost names. A bare one that was a key, tool or variable too is left to that check."""
    for claim in claims_about_lost(LIBRARY_NAMES, doc, diff):
        if only_its_owner_was_renamed(claim, diff) or is_of_another_type(claim, diff):
            continue
        if claim.usage not in ("name", "entry", "title") or claim.name not in _lost_as_another_kind(diff):
            yield with_its_likely_owner(claim, doc, diff)
    yield from (claim for claim in claims_about_lost(KEYS, doc, diff, LIBRARY_NAMES) if claim.usage == "keyword")


@remembered
def _lost_as_another_kind(diff: Diff) -> set[str]:
    return {one.name for kind in (KEYS, TOOLS, VARIABLES) for _, one in diff.of(kind).lost if one.is_sure}


def claims_in_a_full_scan(doc: File, project: Project, skips_the_plain: bool = False) -> Iterator[Claim]:
    """Yields a directive's claims, and those whose owner is a class of the project or an imported function.

    `skips_the_plain` leaves out the names that the code plainly has, so that it need not be parsed for them.
    """
    for claim in LIBRARY_NAMES.claimed_in(doc):
        is_of_a_class = claim.usage == "member" and bool(claim.scope) and claim.scope[-1][:1].isupper()
        if not (is_of_a_class or is_a_python_keyword(claim) or claim.usage == "described"):
            continue
        if skips_the_plain and _is_plainly_fine(claim, project):
            continue
        if claim.usage == "described" or _has_all_members_known(claim, project):
            yield claim


def _has_all_members_known(claim: Claim, project: Project) -> bool:
    """Whether all members of the claim's owner are known.

    False after a function that returns no type of the project.
    """
    family = family_of(project, claim.scope[-1])
    return bool(family and not _is_open(family, claim, project) and owner_of(claim, project)[1])


def _is_plainly_fine(claim: Claim, project: Project) -> bool:
    """Whether a name is another package's, or is spelled where it belongs: a keyword in its function's file."""
    if is_of_another_package(claim, project):
        return True
    if not is_a_python_keyword(claim):
        return is_spelled(project, claim.name)
    return any(spells(file, claim.name) for file in _may_define(project, claim.scope[-1]))


@remembered
def _may_define(project: Project, name: str) -> list[File]:
    return [file for file in files_with_word(project, name) if may_define(file, name)]


def is_of_another_package(claim: Claim, project: Project) -> bool:
    """Whether the page shows that a name comes from a module which is not the project's."""
    return bool(claim.value) and not is_own_module(project, claim.value) and not is_own_namespace(project, claim.value)


def claims_after_an_owner(doc: File, project: Project) -> Iterator[Claim]:
    """Yields the names after a class of the project. In `Boat().warp()`, that is Boat.

    A class that may have more members than were read counts only if the page imports it.
    """
    claims = LIBRARY_NAMES.claimed_in(doc)
    modules = {(claim.line, claim.name): claim.value for claim in claims if claim.usage == "name"}
    for claim in (claim for claim in claims if claim.usage == "member"):
        for owner, name in _OF_A_NEW_OBJECT.findall(doc.row(claim.line)[:_LONG_LINE]):
            if name == claim.name and not claim.scope:
                claim = claim._replace(scope=(owner,), value=modules.get((claim.line, owner), ""))
        is_of_a_class = bool(claim.scope) and claim.scope[-1][:1].isupper()
        family = family_of(project, claim.scope[-1]) if is_of_a_class else None
        if family and (claim.value or not family.is_open):
            yield claim


def is_surely_a_member(claim: Claim, doc: File) -> bool:
    """Whether a name follows its class, or is called. `client.pem` may be a file, and `s` another sample's."""
    row = doc.row(claim.line)
    return f"{claim.name}(" in row or ".".join((*claim.scope[-1:], claim.name)) in row


def has_a_closed_owner(claim: Claim, doc: File, project: Project) -> bool:
    """Whether all members of a claim's owner are known, and the claim's own block names or makes that owner.

    The page must also show that the owner is the project's, as by an import.
    """
    owner, family = owner_of(claim, project)
    if family and _is_open(family, claim, project):
        return False
    block = doc.page.block_at(claim.line)
    is_in_sight = bool(block and re.search(rf"\b{re.escape(owner)}[.(]", block.text))
    return claim.usage == "described" or (bool(claim.value) and is_in_sight)


def names_of_its_owner(claim: Claim, project: Project) -> set[str]:
    _, family = owner_of(claim, project)
    owners = family.names if family else frozenset()
    files = {found.file for name in owners for found in definitions_named(project, name)}
    members = (member for file in files for member in members_of(file) if member.owner in owners)
    if is_a_python_keyword(claim):
        role = "field" if family and _is_made_from_fields(family, project) else "parameter"
        members = (member for member in members if member.role == role)
    is_capitalised = claim.name[0].isupper()  # a constant, or what Go exports, is not mistaken for the rest
    return {one.name for one in members if one.name[0] != "_" and one.name[0].isupper() == is_capitalised}


def _is_made_from_fields(family: Family, project: Project) -> bool:
    """Whether it is a class with no constructor of its own, as a dataclass is."""
    roles = {found.member.role for name in family.names for found in definitions_named(project, name)}
    return "type" in roles and not _constructors(project, family)


def is_a_python_keyword(claim: Claim) -> bool:
    """Whether it is given to a function that the sample imported. In other languages it may be a key of an object."""
    return claim.usage == "keyword" and len(claim.scope) > 1


@remembered
def namesakes_of(project: Project, name: str) -> list[Found]:
    """Returns all that the project declares by this name."""
    return [one for one in members_named(project, name) if one.member.role in _ROLES and not one.member.is_sample]


def judge(claim: Claim, project: Project) -> Verdict:
    if is_of_another_package(claim, project):
        return NotOurs()
    namesakes = namesakes_of(project, claim.name)
    owner, family = owner_of(claim, project)
    if family and (verdict := _within(owner, family, claim, project)):
        return verdict
    if owner and not family and is_own_module(project, owner):
        namesakes = [one for one in namesakes if not one.member.owner]
        return Holds(namesakes[0].location, claim.name) if namesakes else Missing(f"{owner} has no {claim.name}.")
    if not namesakes:
        module = _module_named(claim, project) if claim.usage == "described" else ""
        beside = f"{claim.siblings[0]}, but " if claim.usage == "name" and claim.siblings else ""
        return Holds(Location(module)) if module else Missing(f"The code defines {beside}nothing called {claim.name}.")
    if claim.context:
        likely = family_of(project, claim.context)
        owners = likely.names if likely else (claim.context,)
        meant = [one for one in namesakes if one.member.owner in owners or _is_in_module(one, claim.context)]
        return Holds(meant[0].location) if meant else Missing(f"{claim.context} has no {claim.name}.")
    if claim.usage == "described":  # a method's directive stands below its class's, without the class's name
        return Holds(namesakes[0].location)
    meant = [one for one in namesakes if one.member.role != "import" and _may_be_meant(one, claim)]
    return Holds(meant[0].location) if meant else UNPLACED


def _module_named(claim: Claim, project: Project) -> str:
    """Returns the file of the module that a directive describes, as `::: tally.sums` does. "" if there is none."""
    stem = "/".join((*claim.scope, claim.name))
    paths = (*project.paths_named(f"{claim.name}.py"), *project.paths_named(claim.name))
    return next((path for path in paths if f"/{path}".endswith((f"/{stem}.py", f"/{stem}"))), "")


def _is_in_module(found: Found, name: str) -> bool:
    return not found.member.owner and found.member.role != "import" and name in (found.member.name, *homes_of(found))


def _within(owner: str, family: Family, claim: Claim, project: Project) -> Verdict | None:
    """Returns the verdict that a claim's owner settles, if it settles one."""
    namesakes = namesakes_of(project, claim.name)
    own = [one for one in namesakes if one.member.owner in family.names]
    spelled = f"{owner}.{claim.name}"
    if claim.usage == "keyword":
        spelled = f"{'.'.join(claim.scope) if is_a_python_keyword(claim) else owner}({claim.name}=)"
    if is_a_python_keyword(claim) and _constructors(project, family):
        own = [one for one in own if one.member.role == "parameter"]  # an attribute of that name is no keyword
    if own:
        return Holds(own[0].location, spelled)
    if _is_open(family, claim, project):
        return OPEN if is_a_python_keyword(claim) and claim.context else None  # its own **kwargs may take it now
    # A page's heading only suggests the owner, and a keyword may be a key of an object inside the call.
    is_sure = claim.usage in ("member", "described") or is_a_python_keyword(claim) or not namesakes
    lacks = "takes no argument" if is_a_python_keyword(claim) else "has no"
    return Missing(f"{owner} {lacks} {claim.name}.", name=spelled) if is_sure else None


def _is_open(family: Family, claim: Claim, project: Project) -> bool:
    constructors = _constructors(project, family) if is_a_python_keyword(claim) else []
    return any(one.member.is_open for one in constructors) if constructors else family.is_open


@remembered
def _constructors(project: Project, family: Family) -> list[Found]:
    files = {found.file for name in family.names for found in definitions_named(project, name)}
    members = (Found(file, member) for file in files for member in members_of(file))
    return [one for one in members if one.member.name == "__init__" and one.member.owner in family.names]


def owner_of(claim: Claim, project: Project) -> tuple[str, Family | None]:
    """Returns the nearest name around a claim that the project defines. `response.raw` is taken for Response's."""
    for name in reversed(claim.scope):
        for spelling in (name, name[:1].upper() + name[1:]):
            if claim.usage == "member":
                spelling = _returned_by(spelling, project)
            if spelling and (family := family_of(project, spelling)):
                return spelling, family
    return claim.scope[-1] if claim.scope and claim.usage in ("member", "described") else "", None


def _returned_by(name: str, project: Project) -> str:
    """The type that a function returns, or "". A type is its own.

    After `cart = new_cart()`, the owner of cart.total is the type that new_cart returns.
    """
    members = [member for _, member in definitions_named(project, name)]
    returned = {member.type for member in members if member.role == "function"}
    if any(member.role == "type" for member in members) or not returned:
        return name
    return returned.pop() if len(returned) == 1 else ""


def _may_be_meant(found: Found, claim: Claim) -> bool:
    """Whether a claim may mean this member.

    A word that could be English needs a reason: the entries beside it, or a call of the project's own.
    """
    if claim.usage == "title":
        return is_distinctive(claim.name) and found.member.role != "parameter"
    if claim.usage == "entry" and not neighbours(found).isdisjoint(claim.siblings):
        return True
    if claim.usage == "keyword":
        return bool(claim.value) or is_distinctive(claim.name)
    is_a_type = found.member.role == "type" and claim.name[0].isupper() and len(claim.name) > 3
    return is_a_type or (is_distinctive(claim.name) and found.member.role != "parameter")
