"""What a check is, and the cases that it is handed. A check never knows which states of a project it is given."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..model.claims import Claim, Rewrite
from ..model.findings import Confidence, Evidence, Location
from ..model.verdicts import Broken, Differs, Holds, Missing, Verdict
from ..project.diff import Diff
from ..project.files import ClaimReader, File
from ..project.kind import Kind
from ..project.project import Project
from ..project.renames import Rename, find_rename
from ..project.wrappers import claims_in
from .foreign_owners import has_a_foreign_owner
from .near_misses import near_miss


class Fix(NamedTuple):
    """What a finding says beyond its problem. Whatever is left out comes from the verdict."""

    suggestion: str = ""
    code: Location | None = None
    rewrite: Rewrite | None = None  # only if it is certain
    confidence: Confidence = "high"
    name: str = ""
    is_removal: bool = False  # `code` is a line of the earlier state, which the change took out


class Trail(NamedTuple):
    """Where git history may show a definition going."""

    paths: Sequence[str] = ()  # likeliest first
    word: str = ""  # the part of the name that the code spelled, if it built the rest
    may_be_anybodys: bool = False  # as DATA_PATH may. Then the page must have had the name before the commit
    page_may_have_moved: bool = False  # the claim depends on where its page lies, as a relative link does


class Stake(NamedTuple):
    """The change under review, and which names it bears on."""

    diff: Diff
    includes: Callable[[str], bool] = lambda name: True
    includes_line: Callable[[int], bool] = lambda line: True  # a check may leave out the claims on other lines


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
    """A claim that was judged false, with all that a doubt or a fix may want to know."""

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
        """The change that broke the claim. Only a doubt that is asked of a change may use it."""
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


class Doubt(NamedTuple):
    applies: Callable[[Case], bool | Location | None]  # a place says where the reason for the doubt can be seen
    reason: str  # the key under `not_reported`
    why: str  # for the user, with an example of the false alarm that this prevents
    on: frozenset[Evidence]
    is_about_the_page: bool = False  # it asks `undoubted` about the page's other claims
    settles: bool = False  # the opposite of a doubt: if it applies, the doubts after it are not asked
    clears: bool = False  # it shows that the line is not about what changed, so a change gives no lead for it
    clears_if: Callable[[Case], bool] | None = None  # it gives no lead in these cases only
    # With today's files alone to go by: whether the name is the project's all the same, and only the proof is weak.
    # Without it, the name is taken for another program's, a placeholder, or something that the reader is to create.
    lead_if: Callable[[Case], bool] | None = None

    @property
    def name(self) -> str:
        return self.applies.__name__


class Check:
    kind: Kind
    more_kinds: Sequence[Kind] = ()  # whose changes matter to it too
    doubts: Sequence[Doubt] = ()  # asked in order; the first that applies withholds the finding
    judges_written_lines = True  # if not, it does so only for a user who turns it on for a full scan

    @property
    def id(self) -> str:
        """The check's id. Its module is named after it: env_undefined.py holds env-undefined."""
        return type(self).__module__.rpartition(".")[2].replace("_", "-")

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return (self.kind, *self.more_kinds)

    def at_stake(self, diff: Diff) -> set[str] | None:
        """Words of which every claim that the change can have made false holds one, in some spelling.

        None if any claim can be false now. The hooks ask this of every edit, and scan only if a doc has such a word.
        So it must read no more than the changed files, unless a definition was lost.
        """
        if any(diff.of(kind).background for kind in self.kinds):
            return None
        return {word for kind in self.kinds for _, lost in diff.of(kind).lost for word in kind.spellings_of(lost)}

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        """The claims of one page. `stake` is given in a scan of a change.

        Then a check may leave out the names that are not at stake. It may also add claims that say too little for a
        full scan, such as a bare name that the change took out.
        """
        return claims_in(doc, project, self.kind)

    def claims_if_written(self, doc: File, project: Project) -> Iterable[Claim]:
        """The claims of a page that are judged where a change wrote their line. By default those of a full scan."""
        return self.claims(doc, project)

    def is_closed(self, case: Case) -> bool:
        """Whether all names that the claim could mean are known. If not, a written line is at most a lead."""
        return True

    def is_certain(self, case: Case) -> bool:
        """Whether today's files alone prove a claim false. If not, a full scan needs history, or gives a lead."""
        return self.is_closed(case)

    def names_beside(self, case: Case) -> Iterable[str]:
        """The names that the code has in the place of a false claim's. One of them may be what was meant."""
        return ()

    def instead_of(self, case: Case) -> str:
        """What the code has that a false claim may have meant, or "". By default a near miss of `names_beside`."""
        return near_miss(case.claim.name, self.names_beside(case))

    def reader_of(self, claim: Claim) -> ClaimReader:
        """What read a claim from its page. A fix is tried by reading the fixed page again."""
        return self.kind.claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        """Whether this one claim is true of this one state."""
        raise NotImplementedError

    def fix(self, case: Case) -> Fix:
        """What to do about a case that no doubt applies to.

        By default it names the successor, or else the line that went.
        """
        if not case.change or not case.change.was.code:
            return Fix()
        if case.rename:
            return self.fix_by_rename(case, case.claim.name, case.rename.new.name)
        return Fix(code=case.change.was.code, name=case.change.was.name, is_removal=True)

    def seems_defined(self, claim: Claim, doc: File, project: Project) -> bool:
        """Whether code that no reader understands holds the name, so that its leaving the code proves drift."""
        return False

    def trail(self, case: Case) -> Trail:
        """Where git history may prove a case. By default nowhere, so history is not asked."""
        return Trail()

    def fix_by_rename(self, case: Case, old: str, new: str) -> Fix:
        """The fix that puts `new` in the place of `old`. `old` is the stale part of the claim's name."""
        assert case.rename
        where = case.rename.where
        if case.evidence == "history":  # the successor may have gone since, too
            successor = case.claim._replace(name=Rewrite(old, new).applied_to(case.claim.name))
            today = self.judge(successor, case.doc, case.project)
            if not isinstance(today, Holds):
                return Fix(code=case.change and case.change.was.code, is_removal=True)
            where = today.code or where
        if not case.rename.is_certain:
            return Fix(f"{new} was added; if it replaces {old}, use it here.", where)
        if has_a_foreign_owner(case.project, case.doc, case.claim.line, case.claim.name):
            return Fix(f"Where this project's {old} is meant, replace it with {new}.", where)
        return Fix(f"Replace {old} with {new}.", where, Rewrite(old, new))
