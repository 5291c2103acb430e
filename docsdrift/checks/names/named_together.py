"""Names that a sentence joins to one of the project's, and that the repository has nowhere: "`Boat` and `RaftKit`"."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from ...model.claims import Claim
from ...model.names import is_distinctive
from ...project.files import File
from ...project.members import Found, definitions_named, is_a_word_of_the_code, members_of
from ...project.project import Project
from ...project.roles import Role
from ..base import Case
from ..doubts import always, doubt
from ..foreign_owners import has_a_foreign_owner
from .kind import LIBRARY_NAMES

_JOINT = r"(?:,| and|, and| or|, or| /) "
_CODE = r"`(\w++)(?:\(\))?`"
_LONG_LINE = 1000  # characters
_ROLES: tuple[Role, ...] = ("code", "types", "config", "test")


def claims_beside_ours(doc: File, project: Project) -> Iterator[Claim]:
    """Yields each such name that no sample of its page has. Its sibling is the name of the project's."""
    for claim in LIBRARY_NAMES.claimed_in(doc):
        name = claim.name
        if claim.usage != "name" or claim.value or not is_distinctive(name) or is_a_word_of_the_code(project, name):
            continue
        partner = partner_of(claim, doc, project)
        if not partner or has_a_foreign_owner(project, doc, claim.line, name):
            continue
        is_in_a_sample = any(block.kind == "code" and name in block.text for block in doc.page.blocks)
        if not is_in_a_sample and not any(project.files_containing(role, name) for role in _ROLES):
            yield claim._replace(siblings=(partner.member.name,))


def partner_of(claim: Claim, doc: File, project: Project) -> Found | None:
    """The project's type or function that stands next to a name, if both start in the same letter case."""
    row, own = doc.row(claim.line)[:_LONG_LINE], rf"`{re.escape(claim.name)}(?:\(\))?`"
    if f"`{claim.name}" not in row or not re.search(f"`{_JOINT}`", row):  # most rows need no pattern of their own
        return None
    others = (*re.findall(_CODE + _JOINT + own, row), *re.findall(own + _JOINT + _CODE, row))
    alike = (name for name in others if is_distinctive(name) and name[0].isupper() == claim.name[0].isupper())
    return next((found for name in alike for found in definitions_named(project, name)), None)


def names_near(partner: Found, project: Project) -> list[str]:
    """The names that the partner's file declares, and those of the files beside it, which often name a type."""
    folder = PurePosixPath(partner.file.path).parent
    beside = (path for path in map(PurePosixPath, project.paths("code")) if path.parent == folder)
    return [*(member.name for member in members_of(partner.file)), *(path.stem for path in beside)]


@doubt("only the name beside it is known", "It may be a dependency's: `Boat` or `HTTPError`.", lead_if=always)
def is_only_named_beside_ours(case: Case) -> bool:
    return case.claim.kind == "member" and case.claim.usage == "name"
