"""What a check is: `judge`, its doubts, and `fix`. A check never knows which states it is given, and starts no git."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..model.claims import Claim, Rewrite
from ..model.findings import Confidence, Location
from ..model.names import words
from ..model.verdicts import Holds, Verdict
from ..project.diff import Diff
from ..project.files import ClaimReader, File
from ..project.kind import Kind
from ..project.project import Project
from ..project.wrappers import claims_in
from .case import Case
from .doubts import Doubt
from .names.own_uses import is_said_to_be_anothers

# By difflib's measure, from 0 to 1.
_SIMILAR = 0.7
_NEARLY_THE_SAME = 0.8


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


class Check:
    kind: Kind
    more_kinds: Sequence[Kind] = ()  # whose changes matter to it too
    doubts: Sequence[Doubt] = ()  # asked in order; the first that applies withholds the finding

    @property
    def id(self) -> str:
        """Its module is named after it: env_undefined.py holds env-undefined."""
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

    def reader_of(self, claim: Claim) -> ClaimReader:
        """What read a claim from its page. A fix is tried by reading the fixed page again."""
        return self.kind.claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        """Whether this one claim is true of this one state."""
        raise NotImplementedError

    def fix(self, case: Case) -> Fix:
        """Called once no doubt applies. By default it names the successor, or else the line that went."""
        if not case.change or not case.change.was.code:
            return Fix()
        if case.rename:
            return self.fix_by_rename(case, case.claim.name, case.rename.new.name)
        return Fix(code=case.change.was.code, name=case.change.was.name, is_removal=True)

    def seems_defined(self, claim: Claim, doc: File, project: Project) -> bool:
        """Whether code that no reader understands holds the name, so that its leaving the code proves drift."""
        return False

    def trail(self, case: Case) -> Trail:
        """Without one, history is not asked."""
        return Trail()

    def fix_by_rename(self, case: Case, old: str, new: str) -> Fix:
        """`old` is the stale part of the claim's name."""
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
        if is_said_to_be_anothers(case):
            return Fix(f"Where this project's {old} is meant, replace it with {new}.", where)
        return Fix(f"Replace {old} with {new}.", where, Rewrite(old, new))


def nearest(name: str, known: Iterable[str]) -> str:
    """A suggestion, if a known name is spelled nearly like this one."""
    from difflib import get_close_matches

    similar = get_close_matches(name, sorted(set(known) - {name}), n=20, cutoff=_SIMILAR)
    if not get_close_matches(name, similar, n=1, cutoff=_NEARLY_THE_SAME):
        return ""
    # Words count before letters: APP_CACHE_BATCH_SIZE is nearer to APP_BATCH_SIZE than to APP_CACHE_BATCH_TIMEOUT.
    meant = min(similar, key=lambda other: _words_lacking(name, other) + _words_lacking(other, name))
    return f"Did you mean {meant}?"


def _words_lacking(name: str, other: str) -> int:
    """How many words of a name the other does not have, even misspelled."""
    from difflib import get_close_matches

    return sum(not get_close_matches(word, words(other), n=1, cutoff=_SIMILAR) for word in words(name))
