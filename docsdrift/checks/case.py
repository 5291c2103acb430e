"""A claim that was judged false, with all that a doubt or a fix may want to know."""

from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model.claims import Claim
from ..model.findings import Evidence
from ..model.verdicts import Broken, Differs, Holds, Missing, Verdict
from ..project.diff import Diff
from ..project.files import File
from ..project.project import Project
from ..project.renames import Rename, find_rename

if TYPE_CHECKING:
    from .base import Check


class Change(NamedTuple):
    """The edit or the commit that made a claim false."""

    diff: Diff
    was: Holds  # the verdict before it


class PageVerdicts:
    """One check's verdicts on one page, worked out when they are first needed."""

    def __init__(self, check: "Check", doc: File, project: Project) -> None:
        self.check = check
        self.doc = doc
        self.project = project
        self.memo: dict[Hashable, Any] = {}

    @cached_property
    def judged(self) -> list[tuple[Claim, Verdict]]:
        claims = self.check.claims(self.doc, self.project)
        return [(claim, self.check.judge(claim, self.doc, self.project)) for claim in claims]

    @cached_property
    def held(self) -> list[tuple[Claim, Holds]]:
        return [(claim, verdict) for claim, verdict in self.judged if isinstance(verdict, Holds)]

    @cached_property
    def cases(self) -> "list[Case]":
        return [Case(self, claim, verdict) for claim, verdict in self.judged if isinstance(verdict, Missing | Differs)]


class Case:
    def __init__(
        self,
        page: PageVerdicts,
        claim: Claim,
        verdict: Broken,
        evidence: Evidence = "tree",
        change: Change | None = None,
    ) -> None:
        self.page = page
        self.check = page.check
        self.doc = page.doc
        self.project = page.project  # as it is now
        self.claim = claim
        self.verdict = verdict
        self.evidence = evidence
        self.change = change  # None for tree evidence
        self.memo: dict[Hashable, Any] = {}

    @property
    def name(self) -> str:
        return self.verdict.name or self.claim.name

    @property
    def diff(self) -> Diff:
        """For the doubts that are asked only of a change."""
        assert self.change
        return self.change.diff

    @property
    def was(self) -> Holds:
        assert self.change
        return self.change.was

    @cached_property
    def rename(self) -> Rename | None:
        if not self.change or not self.was.code:
            return None
        return find_rename(self.diff, self.check.kind, self.was.name or self.claim.name, self.was.code)

    @property
    def is_surely_renamed(self) -> bool:
        """Whether another name took this one's place, whatever it means: the definition was not just moved.

        Not so if the new name merely extends the old, which may then still work as an abbreviation.
        """
        rename = self.rename
        return bool(rename and rename.reads_alike and not rename.new.name.startswith(self.claim.name))
