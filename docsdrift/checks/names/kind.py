"""Five views of the members: a library's names, config keys, MCP tools, defaults and allowed values."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from ...code.interfaces import belongs_to_its_folder
from ...model.claims import Claim
from ...model.definitions import Definition
from ...model.members import Member
from ...model.pages import Page
from ...project.diff import Diff
from ...project.files import File
from ...project.kind import Form, Kind
from ...project.members import members_of
from ...project.occurrences import ALL_BUT_TESTS

LIBRARY_ROLES = ("type", "function", "constant", "field", "parameter", "option")
_WITH_A_DEFAULT = ("field", "parameter", "option", "key", "argument")
_STATIC = ("text", "number", "bool", "duration", "list")


class MemberKind(Kind):
    roles = ALL_BUT_TESTS
    is_named_within_scope = True
    member_roles: tuple[str, ...] = ()
    claims_by = ""  # a module of docs/ and its function, imported when a page is first read

    def definitions(self, file: File) -> Iterator[Definition]:
        for member in members_of(file):
            if member.role in self.member_roles and not member.name.startswith("_"):
                yield from self.definitions_of(member)

    def definitions_of(self, member: Member) -> Iterator[Definition]:
        yield Definition(member.name, member.line, scope=(member.owner or member.namespace,), traits=member.role)

    def is_unknown_in(self, file: File) -> bool:
        return not members_of(file) and "members" in file.failures

    def form_of(self, definition: Definition) -> Form:
        return "code" if definition.traits in ("type", "function", "tool") else "value"

    def read_claims(self, page: Page) -> Iterable[Claim]:
        module, _, function = self.claims_by.partition(".")
        claims: Iterable[Claim] = getattr(import_module(f"...docs.{module}", __package__), function)(page)
        return claims

    def lost_names(self, diff: Diff) -> set[str]:
        """The names that a change took away.

        Not those that only moved to another file, nor the keys of a sample config that was deleted whole.
        """
        changes = diff.of(self)
        deleted = {new.path for _, new in diff.pairs if not new.exists} - diff.moved.keys()
        moved = {one.definition.meaning for one in changes.gained}
        lost = (one for file, one in changes.lost if one.is_sure or file.path not in deleted)
        return {one.name for one in lost if one.meaning not in moved}


class LibraryNames(MemberKind):
    name = "member"
    member_roles = LIBRARY_ROLES
    claims_by = "member_claims.symbols"


class Keys(MemberKind):
    name = "key"
    member_roles = ("key",)
    claims_by = "key_claims.keys"

    def definitions_of(self, member: Member) -> Iterator[Definition]:
        scope = (member.owner,)
        yield Definition(member.name, member.line, scope=scope, traits=member.not_in, is_sure=not member.is_sample)


class Tools(MemberKind):
    name = "tool"
    member_roles = ("tool", "argument")
    claims_by = "member_claims.tools"


class MemberDefaults(MemberKind):
    name = "default"
    member_roles = _WITH_A_DEFAULT
    claims_by = "key_claims.defaults"

    def definitions_of(self, member: Member) -> Iterator[Definition]:
        if member.value.kind in _STATIC:
            yield Definition(member.name, member.line, scope=(member.owner,), value=member.value)

    def lost_names(self, diff: Diff) -> set[str]:
        """The names whose default became another. In an interface, also those that have none now."""
        changes = diff.of(self)
        gained = {(one.file.path, one.definition.scope, one.definition.name) for one in changes.gained}
        changed = {one.name for file, one in changes.lost if (file.path, one.scope, one.name) in gained}
        return changed | {one.name for file, one in changes.lost if belongs_to_its_folder(file.path)}


class Values(MemberKind):
    name = "value"
    member_roles = ("type", "constant", "flag", *_WITH_A_DEFAULT)
    claims_by = "member_claims.values"

    def definitions_of(self, member: Member) -> Iterator[Definition]:
        return (Definition(choice, member.line, scope=(member.owner, member.name)) for choice in member.choices)

    def form_of(self, definition: Definition) -> Form:
        return "word"


LIBRARY_NAMES, KEYS, TOOLS, MEMBER_DEFAULTS, VALUES = LibraryNames(), Keys(), Tools(), MemberDefaults(), Values()
