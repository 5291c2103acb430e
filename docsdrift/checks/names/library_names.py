"""Whether a function, class, method, attribute, keyword or option that a page names is still in the library."""

import re
from collections.abc import Iterator

from ...model.claims import Claim
from ...model.names import fold, is_distinctive
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.diff import Diff
from ...project.files import File
from ...project.members import Family, Found, family_of, member_at, members_named, neighbours, product_files
from ...project.memo import remembered
from ...project.occurrences import as_member, as_name, as_string
from ...project.project import Project
from ...project.symbols import Modules
from ..base import Case
from ..doubts import CHANGE, TREE, doubt
from ..variables.kind import VARIABLES
from .kind import KEYS, LIBRARY_NAMES, LIBRARY_ROLES, TOOLS
from .lost_members import claims_about_lost

UNPLACED = Unknown("name of an unknown owner", "A plain word such as `close` may be any object's.")
_ROLES = (*LIBRARY_ROLES, "import", "key")


@doubt(
    "name is still in the code",
    "The page does not say whose it is, and the code still uses such a name: `client.max_rows` of a dependency.",
    TREE | CHANGE,
)
def name_is_still_used(case: Case) -> bool:
    name, form = case.claim.name, as_name
    if case.change and (case.was.name or case.claim.usage == "described"):
        form = as_string  # its owner is known, so only a shim can keep it: `if name == "old"` in __getattr__
    elif case.change:
        was = member_at(case.diff.before, case.was.code, name)
        form = as_member if was and was.role in ("option", "key", "parameter") else as_name
    return any(file.language and form(file, name) for file in product_files(case.project, name))


@doubt("method may be inherited", "Its class extends a dependency's, so what went may only have overridden it.", CHANGE)
def may_have_been_an_override(case: Case) -> bool:
    was = member_at(case.diff.before, case.was.code, case.claim.name)
    family = family_of(case.project, was.owner) if was and was.role == "function" and was.owner else None
    return bool(family and family.foreign_bases)


def claims_in_a_change(doc: File, diff: Diff) -> Iterator[Claim]:
    """A bare name that was a key, a tool or a variable too is left to that check."""
    for claim in claims_about_lost(LIBRARY_NAMES, doc, diff):
        if claim.usage not in ("name", "entry", "title") or claim.name not in _lost_as_another_kind(diff):
            yield claim
    yield from (claim for claim in claims_about_lost(KEYS, doc, diff, LIBRARY_NAMES) if claim.usage == "keyword")


@remembered
def _lost_as_another_kind(diff: Diff) -> set[str]:
    return {one.name for kind in (KEYS, TOOLS, VARIABLES) for _, one in diff.of(kind).lost if one.is_sure}


def claims_in_a_full_scan(doc: File, project: Project) -> Iterator[Claim]:
    """Only those whose owner is a class of the project, and a directive's."""
    for claim in LIBRARY_NAMES.claimed_in(doc):
        is_of_a_class = claim.usage == "member" and bool(claim.scope) and claim.scope[-1][0].isupper()
        if claim.usage == "described" or (is_of_a_class and family_of(project, claim.scope[-1])):
            yield claim


def judge(claim: Claim, project: Project) -> Verdict:
    if claim.value and not _is_own_module(project, claim.value):
        return NotOurs()
    namesakes = [one for one in members_named(project, claim.name) if one.member.role in _ROLES]
    namesakes = [one for one in namesakes if not one.member.is_sample]
    owner, family = _owner(claim, project)
    if family:
        spelled = f"{owner}({claim.name}=)" if claim.usage == "keyword" else f"{owner}.{claim.name}"
        for one in namesakes:
            if one.member.owner in family.names:
                return Holds(one.location, spelled)
        # A page's heading only suggests the owner, and a keyword may be a key of an object inside the call.
        is_sure = claim.usage in ("member", "described") or not namesakes
        if is_sure and not family.is_open:
            return Missing(f"{owner} has no {claim.name}.", name=spelled)
    if owner and not family and _is_own_module(project, owner):
        namesakes = [one for one in namesakes if not one.member.owner]
        return Holds(namesakes[0].location, claim.name) if namesakes else Missing(f"{owner} has no {claim.name}.")
    if not namesakes:
        return Missing(f"The code defines no {claim.name}.")
    if claim.usage == "described":  # a method's directive stands below its class's, without the class's name
        return Holds(namesakes[0].location)
    meant = [one for one in namesakes if one.member.role != "import" and _may_be_meant(one, claim)]
    return Holds(meant[0].location) if meant else UNPLACED


def _owner(claim: Claim, project: Project) -> tuple[str, Family | None]:
    """The nearest name around a claim that the project defines. `response.raw` is taken for Response's."""
    for name in reversed(claim.scope):
        for spelling in (name, name[:1].upper() + name[1:]):
            if claim.usage == "member":
                spelling = _returned_by(spelling, project)
            if spelling and (family := family_of(project, spelling)):
                return spelling, family
    return claim.scope[-1] if claim.scope and claim.usage in ("member", "described") else "", None


def _returned_by(name: str, project: Project) -> str:
    """After `cart = new_cart()`, the owner of cart.total is the type that new_cart returns. A type is its own."""
    members = [member for _, member in members_named(project, name)]
    returned = {member.type for member in members if member.role == "function"}
    if any(member.role == "type" for member in members) or not returned:
        return name
    return returned.pop() if len(returned) == 1 else ""


def _may_be_meant(found: Found, claim: Claim) -> bool:
    """A word that could be English needs a reason: the entries beside it, or a call of the project's own."""
    if claim.usage == "title":
        return is_distinctive(claim.name) and found.member.role != "parameter"
    if claim.usage == "entry" and not neighbours(found).isdisjoint(claim.siblings):
        return True
    if claim.usage == "keyword":
        return bool(claim.value) or is_distinctive(claim.name)
    is_a_type = found.member.role == "type" and claim.name[0].isupper() and len(claim.name) > 3
    return is_a_type or (is_distinctive(claim.name) and found.member.role != "parameter")


@remembered
def _is_own_module(project: Project, module: str) -> bool:
    """As an import spells it, or by its last part: tally, tally.core, @acme/tally/sub, example.org/tally/v2."""
    if module.startswith("."):
        return True
    top = module.partition(".")[0]
    modules = Modules(project)
    paths = (
        f"{root}/{top}{ending}".lstrip("/") for root in modules.python_roots() for ending in ("/__init__.py", ".py")
    )
    if any(map(project.is_file, paths)):
        return True
    manifests = (project.file(path) for path in project.manifests)
    for package in filter(
        None, (file.facts.package for file in manifests if file.contains(re.split(r"\W|_", module)[0]))
    ):
        last_part = re.sub(r"[/.]v\d++$", "", package.name).rpartition("/")[2]
        if module.startswith(package.name + "/") or fold(module) in (fold(package.name), fold(last_part)):
            return True
    return False
