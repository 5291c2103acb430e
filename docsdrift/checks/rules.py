"""What a check tells a scan. A check never knows whether its tree is the working tree, a commit or a snapshot."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from ..model.claims import Claim, Kind
from ..model.findings import Location, Verdict
from ..project.files import File
from ..project.roles import Role
from ..project.view import Project
from ..project.wrappers import claims_in

# A name that docs may use, and what a file says of it. The name may be part of one; "" stands for all.
Watched = tuple[str, Hashable]
Judged = tuple[Claim, Verdict]


class Definition(NamedTuple):
    """Enough to tell a rename from a removal."""

    name: str
    line: int
    end_line: int = 0
    aliases: tuple[str, ...] = ()


def holds(code: Location | None = None, value: str = "") -> Verdict:
    return Verdict("holds", code=code, value=value)


def absent(reason: str, problem: str, code: Location | None = None, name: str = "") -> Verdict:
    """No definition is there. That alone is no finding: `settle`, an edit or history has to make it one."""
    return Verdict("unknown", reason, name, problem, code, absent=True)


def broken(verdict: Verdict, certain: bool = True) -> Verdict:
    return verdict._replace(status="broken", confidence="high" if certain else "medium")


def nearest(name: str, known: Iterable[str]) -> str:
    """A suggestion, if a known name is spelled nearly like this one."""
    from difflib import get_close_matches

    near = get_close_matches(name, sorted(set(known) - {name}), 1, 0.8)
    return f"Did you mean {near[0]}?" if near else ""


class Rules:
    kind: Kind
    is_hurt_by_gains = True  # whether something that `watch` newly yields can make a line false

    def claims(self, doc: File, project: Project) -> Iterable[Claim]:
        return (claim for claim in claims_in(doc, project) if claim.kind == self.kind)

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        """Whether the claim is the project's and its definition is there. Asks only about this one name."""
        raise NotImplementedError

    def settle(self, judged: Sequence[Judged], doc: File, project: Project) -> list[Judged]:
        """The rules for a tree with no before, given all of a page's claims: which absences are surely drift."""
        return [(claim, self.weigh(claim, v, doc, project) if v.absent else v) for claim, v in judged]

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        """`settle` for one absence."""
        return verdict

    def review(self, claim: Claim, now: Verdict, then: Verdict, before: Project, after: Project) -> Verdict:
        """An absence that a change brought about, given both states: with more said, or unknown after all."""
        return now

    def watch(self, file: File, role: Role) -> Iterable[Watched]:
        """All in a file that verdicts depend on. A change that leaves this as it was needs no scan."""
        return ()

    def widen(self, names: set[str], before: Project, after: Project) -> set[str]:
        """The names that docs would use for these watched names."""
        return names

    def is_traced(self, claim: Claim, doc: File, project: Project) -> bool:
        """Whether code that no reader understands holds the name, so that its leaving the code proves drift."""
        return False

    def traces(self, claim: Claim, file: File) -> int:
        """How often a file holds the name in a way that may be a definition which no reader understands."""
        return int(bool(file.trouble) and (file.is_unreadable or claim.name.encode("utf-8", "replace") in file.data))

    def definitions(self, file: File) -> Iterable[Definition]:
        return ()

    def may_live_on(self, claim: Claim, project: Project) -> bool:
        """Whether a name that the project once had may live on out of sight, or now mean something else."""
        return False

    def key(self, claim: Claim, project: Project) -> str:
        """The part of a name that the code spells, where it builds the rest."""
        return claim.name

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        """The files whose history may show the definition going, likeliest first."""
        return ()
