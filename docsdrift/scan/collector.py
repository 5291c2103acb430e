"""Gathers stale lines into findings, and keeps account of all that is not reported.

Ignores, skip comments, the baseline and the lowest confidence are applied here, and nowhere else.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..checks import CHECKS, CheckInfo
from ..checks.base import PageVerdicts
from ..docs import left_out
from ..model.claims import Claim
from ..model.findings import Lead, Location, Result, Suspect, Withheld, finding_id
from ..model.verdicts import Differs, NotOurs, Unknown
from ..project.files import File
from ..project.project import Project
from .doubtful import lead_of_a_change, lead_of_today
from .findings import make_findings, name_of
from .prove import Doubted, Drift

LOW_CONFIDENCE = Unknown("below the minimum confidence", "It would be reported with a minimum confidence of medium.")


class _Group(NamedTuple):
    """The lines that make one finding."""

    check: str
    name: str
    doc: File
    silenced_by: str


class FindingCollector:
    def __init__(self, project: Project, checks: Sequence[CheckInfo]) -> None:
        self.git_failed = False
        self._project = project
        self._options = project.store.options
        self._checks = checks
        self._drift: list[Drift] = []
        self._suspects: set[Suspect] = set()
        self._withheld: dict[Withheld, None] = {}
        self._in_doubt: list[Lead] = []
        self._held_on_purpose: set[tuple[Location, str]] = set()
        self._verified: set[tuple[str, int, str]] = set()
        self._left_out: dict[str, str] = {}
        self._are_pages_counted = False
        self._skipped: dict[str, str] = {}
        self._met_a_bug = False
        self._notes: list[str] = []
        self._file_notes: dict[str, list[str]] = {}  # by path

    def is_checked(self, doc: File) -> bool:
        if not self._options.is_under(doc.path):
            return False
        if reason := self._project.left_out_because(doc):
            self._left_out[doc.path] = reason
        else:
            self._file_notes[doc.path] = doc.mistyped_skips(CHECKS)
        return not reason

    def count_pages_left_out(self) -> None:
        """Counts the pages that their path alone rules out."""
        if not self._are_pages_counted:
            paths = filter(self._options.is_under, self._project.paths("left out"))
            self._left_out.update((path, left_out.by_path(path) or left_out.VENDORED) for path in paths)
            self._are_pages_counted = True

    def add(self, outcome: Drift | Doubted) -> None:
        case = outcome.case
        self._suspects.add(Suspect(case.check.id, case.doc.path, case.claim.name))
        if isinstance(outcome, Doubted):
            self.pass_over(case.page, case.claim, Unknown(outcome.doubt.reason, outcome.doubt.why), outcome.doubt.name)
            if outcome.is_a_lead:
                self._in_doubt.append(lead_of_today(outcome))
            elif case.evidence == "edit" and case.change and not outcome.is_cleared:
                self._in_doubt.append(lead_of_a_change(outcome))
            elif outcome.doubt.clears and isinstance(case.verdict, Differs):
                self._held_on_purpose.add((Location(case.doc.path, case.claim.line), case.claim.value))
        elif outcome.fix.confidence == "medium" and self._options.min_confidence == "high":
            self.pass_over(case.page, case.claim, LOW_CONFIDENCE)
        else:
            self._drift.append(outcome)

    def count_verified(self, doc: File, claim: Claim) -> None:
        self._verified.add((doc.path, claim.line, claim.text))

    def pass_over(self, page: PageVerdicts, claim: Claim, verdict: NotOurs | Unknown, doubt: str = "") -> None:
        where = Location(page.doc.path, claim.line)
        is_foreign = isinstance(verdict, NotOurs)
        check = page.check.id
        self._withheld[Withheld(where, check, claim.name, verdict.reason, verdict.why, is_foreign, doubt)] = None

    def note(self, limit: str) -> None:
        self._notes.append(limit)

    def could_not_read(self, files: Iterable[File]) -> None:
        for file in files:
            if file.failure:
                self._skipped[file.path] = file.failure.reason
                self._met_a_bug |= file.met_a_bug
                self._file_notes.setdefault(file.path, file.notes)

    def could_not_read_earlier(self, old: File) -> None:
        if old.failure:
            self._skipped[old.path] = "its earlier version is unknown"
            self._met_a_bug |= old.met_a_bug
            self.note(f"the earlier {old.path} is unknown ({old.failure.reason}), so its change was not checked")

    def result(self) -> Result:
        groups: dict[_Group, list[Drift]] = defaultdict(list)
        for drift in sorted(self._drift, key=self._reading_order):
            check, name, doc = drift.case.check.id, name_of(drift), drift.case.doc
            silencer = silenced_by(self._project, check, name, doc, drift.case.claim.line)
            groups[_Group(check, name, doc, silencer)].append(drift)
        findings = make_findings(list(groups.values()))
        silencers = [group.silenced_by for group in groups]
        read = Counter(file.role for file in self._project.store.opened.values() if file.data and not file.failure)
        file_notes = [note for _, notes in sorted(self._file_notes.items()) for note in notes]
        return Result(
            findings=tuple(one for one, silencer in zip(findings, silencers, strict=True) if not silencer),
            suppressed=tuple((one, silencer) for one, silencer in zip(findings, silencers, strict=True) if silencer),
            withheld=tuple(sorted(self._withheld)),
            in_doubt=tuple(self._in_doubt),
            held_on_purpose=frozenset(self._held_on_purpose),
            left_out=tuple(sorted(self._left_out.items())),
            docs_read=read["doc"],
            code_read=read["code"] + read["config"] + read["test"],
            skipped=tuple(sorted(self._skipped.items())),
            notes=(*self._notes, *self._project.store.limits_met, *file_notes),
            is_incomplete=self.git_failed or self._met_a_bug,
            covers=tuple(dict.fromkeys(info.covers for info in self._checks)),
            verified=len(self._verified),
            suspects=frozenset(self._suspects),
        )

    def _reading_order(self, drift: Drift) -> tuple[str, int, str]:
        return drift.case.doc.path, drift.case.claim.line, drift.case.check.id


def silenced_by(project: Project, check: str, name: str, doc: File, line: int) -> str:
    """The comment or setting that hides something at this line; "" if none does."""
    options = project.store.options
    if any(skip.covers(check, line) for skip in doc.skips):
        return "comment"
    if options.ignores_name(name):
        return "ignore_names"
    if options.ignores(doc.path):
        return "ignore_paths"
    return "baseline" if finding_id(check, name, doc.path) in options.baseline else ""
