"""The defaults of config keys, options and parameters. They are judged only in a change."""

from collections.abc import Iterator

from ...docs.names import is_variable
from ...model.claims import Claim
from ...model.facts import DYNAMIC
from ...model.findings import Location
from ...model.names import fold, is_distinctive
from ...project.defaults import STATIC, Default
from ...project.diff import Diff
from ...project.files import File
from ...project.interfaces import key_meant, tied
from ...project.members import Found, members_named, neighbours, within_scope
from ...project.programs import programs_of
from ...project.project import Project
from ..base import Case
from ..doubts import CHANGE, doubt
from ..names.kind import MEMBER_DEFAULTS
from . import amounts


def is_of_a_member(claim: Claim) -> bool:
    return not claim.name.startswith("-") and not is_variable(claim.name)


def whole_name(claim: Claim) -> str:
    """The name that a finding gives. A key of an interface keeps its sections: log.level."""
    return claim.siblings[0] if claim.command and is_of_a_member(claim) else claim.name


def changed_by(diff: Diff, doc: File) -> Iterator[Claim]:
    """The page's claims about the defaults that a change gave another value."""
    changed = {fold(name) for name in MEMBER_DEFAULTS.lost_names(diff)}
    if any(name.encode("utf-8", "replace") in doc.folded for name in changed):
        for claim in MEMBER_DEFAULTS.claimed_in(doc):
            if fold(claim.name) in changed and is_of_a_member(claim):
                yield tied(claim, doc, diff.before) or claim


def of_one_member(doc: File, project: Project) -> Iterator[Claim]:
    """The page's claims that can mean only one key, option or parameter: by its heading, or by a rare name."""
    for claim in filter(is_of_a_member, MEMBER_DEFAULTS.claimed_in(doc)):
        meant = _singled_out(claim, project) or (_namesakes(claim, project) if is_distinctive(claim.name) else [])
        values = {one.member.value for one in meant}
        # A zero often stands for "not set", and the real default is applied later.
        if len({value.text for value in values}) == 1 and not any(map(amounts.means_not_set, values)):
            yield claim


def _namesakes(claim: Claim, project: Project) -> list[Found]:
    """The members of the claim's name with a plain value.

    One that is computed is most often the key being passed on.
    """
    return [one for one in members_named(project, claim.name, any_spelling=True) if one.member.value.kind in STATIC]


def _singled_out(claim: Claim, project: Project) -> list[Found]:
    """The namesakes whose owner the entry's own prefix, or a heading above it, names."""
    return within_scope(_namesakes(claim, project), (*claim.section.split(" > "), *claim.scope))


def defaults_for(claim: Claim, project: Project) -> list[Default]:
    """The defaults that a claim may mean, those in a changed file first."""
    if claim.command:  # it is tied to one key of an interface
        keys = filter(None, [key_meant(claim, project)])
        return [Default(key.member.value if key.member.value.kind in STATIC else DYNAMIC, key.location) for key in keys]
    found = _singled_out(claim, project) or _namesakes(claim, project)
    return [Default(member.value, Location(file.path, member.value.line or member.line)) for file, member in found]


@doubt(
    "default of a namesake",
    "Nothing on the page ties `timeout` to the function or struct whose default changed.",
    CHANGE,
)
def may_be_a_namesake(case: Case) -> bool:
    claim, before = case.claim, case.diff.before
    if not is_of_a_member(claim) or claim.command or not case.was.code or _singled_out(claim, before):
        return False
    if not programs_of(before).is_about(case.doc, case.was.code.path):
        return True
    beside = {fold(other.name) for other in MEMBER_DEFAULTS.claimed_in(case.doc) if other.scope == claim.scope}
    for found in _namesakes(claim, before):
        if found.file.path == case.was.code.path:
            is_a_setting = is_distinctive(claim.name) and found.member.role != "parameter"
            if is_a_setting or not beside.isdisjoint(map(fold, neighbours(found))):
                return False
    return True
