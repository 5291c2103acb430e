"""The part of path-missing that is about absolute addresses of the repository's own files."""

import posixpath
from collections.abc import Iterator

from ...docs.addresses import WORKFLOWS, address_of, addresses_in
from ...model.claims import Claim, Rewrite
from ...model.findings import Location
from ...model.pages import Page
from ...model.verdicts import Holds, Missing, Verdict
from ...project.diff import Diff
from ...project.files import File
from ...project.links import decoded
from ...project.project import Project
from ...project.repository import is_this_repository
from ..base import Case, Fix
from .kind import LINKS

ADDRESS = "address"  # the usage of such a claim


def read_claims(page: Page) -> Iterator[Claim]:
    return (Claim("link", url, line, ADDRESS) for line, url in addresses_in(page))


def claims(doc: File, diff: Diff) -> Iterator[Claim]:
    """The page's full addresses of this repository's files that do not exist, if the change took a file away.

    Today's files alone do not show what the published branch holds.
    """
    if not diff.of(LINKS).lost or b"://" not in doc.data:
        return
    for claim in doc.claims_by(read_claims):
        address = address_of(claim.name)
        if address and not diff.after.exists(decoded(address.path)) and is_this_repository(address, diff.after):
            yield claim


def judge(claim: Claim, project: Project) -> Verdict:
    path = decoded(_path_in(claim))
    if project.exists(path):
        return Holds(Location(path), path)
    return Missing(f"The address leads to {path} in this repository, which does not exist.", name=path)


def fix(case: Case) -> Fix:
    new = case.diff.gone.get(case.name)
    if not new:
        return Fix("Point it at another file, at a tag or at a commit, or remove it.")
    written = _path_in(case.claim)
    rewrite = None
    if written in case.claim.name and " " not in new:
        rewrite = Rewrite(written, new)
    elif written not in case.claim.name and new.startswith(WORKFLOWS):  # a badge has only the workflow's file name
        rewrite = Rewrite(posixpath.basename(written), posixpath.basename(new))
    return Fix(f"The file moved to {new}.", Location(new), rewrite)


def _path_in(claim: Claim) -> str:
    address = address_of(claim.name)
    assert address
    return address.path
