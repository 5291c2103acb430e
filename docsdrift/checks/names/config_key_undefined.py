"""Docs name a key of a config file that the code no longer reads."""

from collections.abc import Iterator, Sequence

from ...model.claims import Claim
from ...model.members import Member
from ...model.names import fold, is_distinctive
from ...model.verdicts import Holds, Missing, Unknown, Verdict
from ...project.files import File
from ...project.interfaces import tied
from ...project.members import (
    Found,
    count_unread,
    family_of,
    member_at,
    members_named,
    members_of,
    neighbours,
    product_files,
    respelled_keys,
)
from ...project.occurrences import as_member, as_name, as_string, in_any_spelling
from ...project.project import Project
from ...text.keys import format_of_sample
from ..base import Case, Check, Fix, Stake
from ..doubts import CHANGE, TREE, doubt, name_is_a_placeholder
from ..only_leads import gives_only_leads
from . import interface_keys
from .instead import what_there_is
from .key_company import claims_meant_as_keys, key_in_the_other_number, keys_beside
from .kind import KEYS
from .lost_members import MemberCheck, is_about_another_package, owner_was_handed_over, was_written_anew

_UNPLACED = Unknown("key of an unknown section", "The code has such a key, and nothing shows that this line means it.")
_OTHER_FORMAT = Unknown("key of another format", 'Its field has another name in this format: `yaml:"b" json:"a"`.')
_FEWEST_SIBLINGS = 2


def _is_spelled_only_as_something_else(case: Case) -> bool:
    """Whether the code has the name only as a local variable, or only in another spelling beside the real key."""
    name, project = case.claim.name, case.project
    if key_in_the_other_number(project, name):  # the flag --ca-file, and the key ca_files
        return True
    if case.claim.usage != "prose" or members_named(project, name, True):
        return False
    return all(_has_only_a_local(file, name) for file in product_files(project, name))


def _has_only_a_local(file: File, name: str) -> bool:
    return not as_member(file, name) and set(in_any_spelling(file, name)) <= set(as_name(file, name))


@doubt(
    "key may still be read",
    'The code still spells it outside any known definition, as in `settings["cache_dir"]`.',
    TREE | CHANGE,
    lead_if=_is_spelled_only_as_something_else,
)
def still_spelled(case: Case) -> bool:
    name = case.claim.name
    was = member_at(case.diff.before, case.was.code, name) if case.change else None
    if not was or was.is_sample:  # no definition was ever seen in the code
        return _is_in_the_code(name, case.project)
    for file in product_files(case.project, name):
        members = members_of(file)
        keys_at = {member.line for member in members if member.role == "key"}
        if _may_fill_a_field(name, was.owner, members):
            return True
        if not keys_at.issuperset(as_string(file, name)):
            return True
    return False


def _may_fill_a_field(name: str, owner: str, members: Sequence[Member]) -> bool:
    """Whether a field or parameter has this name in some spelling, and the keys that fill it are not all known."""
    own = [one for one in members if one.owner == owner]
    lines = {one.line for one in own if one.role in ("field", "parameter") and fold(one.name) == fold(name)}
    has_no_known_key = not any(one.role == "key" for one in own)
    return any(one.line in lines and (has_no_known_key or one.role == "unread") for one in members)


@doubt(was_written_anew.reason, was_written_anew.why, CHANGE)
def key_was_written_anew(case: Case) -> bool:
    """Whether the change wrote the key's name anew somewhere.

    A field that only gains an alias has its name written anew, and that does not keep the key of a sample.
    """
    return not (case.claim.usage == "sample" and _has_its_field_still(case)) and bool(was_written_anew.applies(case))


def _has_its_field_still(case: Case) -> bool:
    """Whether the key was named after a field that is still there, and has not become a key of anything else."""
    name, place = case.claim.name, case.was.code
    was = member_at(case.diff.before, place, name)
    if (
        not place
        or not was
        or any(fold(one.name) == fold(name) for _, one in case.diff.of(KEYS).gained if one.scope != (was.owner,))
    ):
        return False
    fields = (one for one in members_of(case.project.file(place.path)) if one.role == "field")
    return any(one.owner == was.owner and fold(one.name) == fold(name) for one in fields)


@doubt("key may still be read", "A data file of the project has it, and another program may read that file.")
def is_in_a_data_file(case: Case) -> bool:
    return any(not one.file.language for one in members_named(case.project, case.claim.name))


@doubt("key may still be read", "The table of settings now takes in another: `Base.extend({...})`.", CHANGE)
def has_unread_keys(case: Case) -> bool:
    return case.diff.gained_more(count_unread, "*key")


class ConfigKeyUndefined(MemberCheck):
    judges_written_lines = False  # a key that is a stranger in its list is a lead, for less reading
    kind = KEYS
    doubts = (
        interface_keys.chart_still_takes_it,
        interface_keys.is_declared_or_gone,
        name_is_a_placeholder,
        is_about_another_package,
        key_was_written_anew,
        still_spelled,
        has_unread_keys,
        is_in_a_data_file,
        owner_was_handed_over,
    )

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterator[Claim]:
        for claim in super().claims(doc, project, stake):
            yield tied(claim, doc, stake.diff.before if stake else project) or claim

    def fix(self, case: Case) -> Fix:
        if case.claim.command:
            return Check.fix(self, case)
        if case.change:
            return super().fix(case)
        meant = key_in_the_other_number(case.project, case.claim.name)
        keys = [meant] if meant else keys_beside(case.project, case.claim.siblings)
        unused = [key.member.name for key in keys if key.member.name not in case.claim.siblings]
        owner = keys[0].member.owner if keys else ""
        instead = what_there_is(case.claim.name, unused, f"Other keys of {owner or 'its section'}")
        return Fix(instead, keys[0].location if keys else None, confidence="medium")

    def claims_among_ours(self, doc: File, project: Project) -> Iterator[Claim]:
        return claims_meant_as_keys(doc, project, skips_the_plain=gives_only_leads(project, self.id))

    def names_beside(self, case: Case) -> list[str]:
        meant = key_in_the_other_number(case.project, case.claim.name)
        return [key.member.name for key in ([meant] if meant else keys_beside(case.project, case.claim.siblings))]

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.command:
            return interface_keys.judge(claim, project)
        keys = [one for one in members_named(project, claim.name) if one.member.role in ("key", "option")]
        if all(one.member.is_sample for one in keys):
            keys += respelled_keys(project, claim.name)
        in_code = [one for one in keys if not one.member.is_sample]
        # A sample config shows a key only while the code has that name too.
        if not in_code and not (keys and _is_in_the_code(claim.name, project)):
            keys = []
        meant = (key for key in in_code or keys if _is_meant(key, claim, project))
        is_for_another_format = False
        for key in meant:
            if not key.member.not_in or _format_at(claim, doc) not in key.member.not_in:
                return Holds(key.location)
            is_for_another_format = True
        if is_for_another_format:
            return _OTHER_FORMAT
        is_placed = claim.usage in ("qualified", "sample") and bool(claim.scope)
        if any(not is_placed or not key.member.owner for key in in_code or keys):
            return _UNPLACED
        spelled = ".".join((*claim.scope[-1:], claim.name)) if is_placed else claim.name
        return Missing(f"Nothing reads the key {spelled}.", name=spelled)


def _format_at(claim: Claim, doc: File) -> str:
    """The format of the sample that a claim stands in; "" outside one."""
    above = [block for block in doc.page.blocks if block.line <= claim.line]
    return format_of_sample(above[-1].language, above[-1].text) if above and claim.usage == "sample" else ""


def _is_meant(key: Found, claim: Claim, project: Project) -> bool:
    """Whether a claim means this key.

    It does by a section around it, by the keys beside it, or because a name of several words stands alone.
    """
    if any(_is_section_of(key, section, project) for section in claim.scope[-2:]):
        return True
    if claim.usage == "qualified":
        return False
    shared = len(neighbours(key).intersection(claim.siblings))
    if claim.usage == "sample" and claim.scope:
        return shared >= _FEWEST_SIBLINGS
    return is_distinctive(claim.name) or (shared > 0 and claim.usage != "title")


def _is_section_of(key: Found, section: str, project: Project) -> bool:
    """Whether a key lies in this section.

    `server` is the section of ServerConfig, and of any struct that a key called server holds.
    """
    owner = key.member.owner
    if not owner or len(section) < 2:
        return False
    if fold(owner).startswith(fold(section)):
        return True
    holders = (member.type for _, member in members_named(project, section) if member.role == "key" and member.type)
    return any(owner == held or owner in getattr(family_of(project, held), "names", ()) for held in holders)


def _is_in_the_code(name: str, project: Project) -> bool:
    return any(in_any_spelling(file, name) for file in product_files(project, name))


CHECK = ConfigKeyUndefined()
