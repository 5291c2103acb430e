"""Whether the readers found all of a project's flags or variables. The project's own docs are the test.

If most of the names that the docs give are found, a missing one is news. If many are not, the code more likely gets its
names in a way that no reader follows.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..model.claims import Claim
from ..model.verdicts import Holds, Missing
from ..project.files import File
from ..project.memo import remembered
from ..project.programs import Owner
from ..project.project import Project
from ..project.variables import family
from .base import Check
from .flags.ownership import subject_of

_FOUND_FOR_EACH_MISSING = 2
_MANY_FOUND = 5


class Tally(NamedTuple):
    """Different names in the docs."""

    found: int
    missing: int

    @property
    def is_borne_out(self) -> bool:
        return self.found >= _FOUND_FOR_EACH_MISSING * self.missing

    @property
    def is_sure(self) -> bool:
        """Whether enough names were found for high confidence."""
        return self.found >= _MANY_FOUND * self.missing


@remembered
def of_flags(project: Project, check: Check, owner: Owner) -> Tally:
    """The long flags that the docs type after a program, or list under its name."""

    def counts(claim: Claim, doc: File) -> bool:
        subject = subject_of(claim, doc, project) if claim.name.startswith("--") and not claim.is_loose else None
        return subject is not None and (subject.owner == owner or (not subject.owner and claim.usage == "list"))

    return _tally(project, check, project.files_containing("doc", owner.name), counts)


@remembered
def of_variables(project: Project, check: Check, first_word: str) -> Tally:
    def counts(claim: Claim, doc: File) -> bool:
        return claim.usage != "read" and family(claim.name) == first_word

    return _tally(project, check, project.files_containing("doc", first_word), counts)


def _tally(project: Project, check: Check, docs: Iterable[File], counts: Callable[[Claim, File], bool]) -> Tally:
    found, missing = set(), set()
    for doc in docs:
        if project.left_out_because(doc):
            continue
        for claim in check.claims(doc, project):
            if claim.name in found or not counts(claim, doc):
                continue
            verdict = check.judge(claim, doc, project)
            if isinstance(verdict, Holds):
                found.add(claim.name)
            elif isinstance(verdict, Missing) and (claim.command or claim.kind == "variable"):
                # A list of flags with no command above it may be another program's, so it counts only in favour.
                missing.add(claim.name)
    return Tally(len(found), len(missing - found))
