"""Whose name a doc line means, where the line does not say and a change took such a name from one owner."""

import re

from ...model.claims import Claim
from ...model.members import Member
from ...model.names import is_distinctive, words
from ...project.diff import Diff
from ...project.files import File
from ...project.members import Found, members_named
from ...project.memo import remembered
from .kind import LIBRARY_NAMES, LIBRARY_ROLES


def with_its_likely_owner(claim: Claim, doc: File, diff: Diff) -> Claim:
    """Returns the claim with `context` set to the owner that lost its name, if the page points to that owner.

    Then one word is enough, and a namesake does not make the line true. On a page about Cart, `close` and
    `cart.close()` are Cart's, and `file.close()` is not.
    """
    if claim.usage == "title" and not is_distinctive(claim.name):
        return claim
    had, has = (
        [one for one in members_named(project, claim.name) if one.member.role in LIBRARY_ROLES]
        for project in (diff.before, diff.after)
    )
    kept = {one.member.owner for one in has}
    places = {one.member.owner or one.member.namespace for one in has}
    lost = [one for one in had if (one.member.owner or one.member.namespace) not in places]
    # What went with its whole class or function is no news: the lines that name that owner are told of.
    lost = [one for one in lost if not one.member.owner or members_named(diff.after, one.member.owner)]
    if claim.scope and claim.usage in ("member", "keyword"):
        for one in (*has, *lost):  # an owner that fits and still has the name comes first
            if owner := _owner_like(claim.scope[-1], one, claim.usage):
                return claim._replace(context=owner) if one in lost else claim
        if not is_distinctive(claim.name) or claim.usage == "keyword":
            return claim
    named = _names_on(doc)
    if any(not owner or owner in named for owner in kept):
        return claim
    for file, member in lost:
        is_a_function = not member.owner and member.role == "function" and file.language != "shell"
        is_its_kind_of_use = member.role != "parameter" or claim.usage != "member"
        if not member.is_private and ((member.owner in named and is_its_kind_of_use) or is_a_function):
            return claim._replace(context=member.owner or member.name)
    return claim


def only_its_owner_was_renamed(claim: Claim, diff: Diff) -> bool:
    """Returns True for `cart.close()` if Cart is gone and another type gained `close`. Cart's own lines are told of."""
    if claim.usage != "member" or is_distinctive(claim.name):
        return False
    changes = diff.of(LIBRARY_NAMES)
    owners = [one.scope[-1] for _, one in changes.lost if one.name == claim.name]
    gained = [one for _, one in changes.gained if one.name == claim.name]
    is_gone = (members_named(diff.before, owner) and not members_named(diff.after, owner) for owner in owners)
    return len(gained) >= len(owners) and all(owners) and all(is_gone)


def is_of_another_type(claim: Claim, diff: Diff) -> bool:
    """Returns True for `Map.Entry`, if the project's Entry stood right in a namespace and Map is no part of that."""
    qualifier = claim.scope[-1] if claim.usage == "member" and claim.scope and not claim.value else ""
    if not qualifier[:1].isupper() or members_named(diff.before, qualifier):
        return False
    had = [one.member for one in members_named(diff.before, claim.name) if one.member.role in LIBRARY_ROLES]
    return bool(had) and all(is_foreign_qualifier(qualifier, member) for member in had)


def is_foreign_qualifier(qualifier: str, member: Member) -> bool:
    """Returns True if a capitalised word cannot stand before this type: only its namespace can."""
    is_in_a_namespace = member.role == "type" and bool(member.namespace) and not member.owner
    return is_in_a_namespace and qualifier[:1].isupper() and qualifier not in member.namespace.split(".")


def _owner_like(receiver: str, found: Found, usage: str) -> str:
    """Returns a member's owner if a receiver is named after it: shelf after IShelf, paging after paging/cursor.go."""
    owner = found.member.owner
    if not owner:
        return receiver if receiver in homes_of(found) and usage == "member" else ""
    is_a_variable = usage == "member" and receiver[:1].islower() and found.member.role != "parameter"
    return owner if receiver == owner or (is_a_variable and words(receiver)[-1:] == words(owner)[-1:]) else ""


def homes_of(found: Found) -> list[str]:
    """Returns the names that a top-level name may be written after: its namespace's, or its folder's and file's."""
    return re.findall(r"\w++$", found.member.namespace) or found.file.path.rpartition(".")[0].split("/")[-2:]


@remembered
def _names_on(doc: File) -> set[str]:
    """Returns the names that a page sets as code or as a title."""
    return {claim.name for claim in LIBRARY_NAMES.claimed_in(doc)}
