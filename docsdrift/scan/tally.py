"""Gathers verdicts into findings, and counts what is withheld or silenced."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..checks import Check
from ..model.claims import Claim, Rewrite
from ..model.findings import Evidence, Finding, Location, Replacement, Result, Verdict
from ..model.options import Options
from ..project.files import File
from ..project.roles import role_of
from ..project.view import Project


class Drift(NamedTuple):
    """One doc line that is false."""

    check: str
    doc: File
    claim: Claim
    verdict: Verdict
    evidence: Evidence
    code_quote: str = ""  # where the code's line is not in the scanned tree
    commit: str = ""
    rewrite: Rewrite | None = None


Groups = dict[tuple[str, str, str, str], list[Drift]]  # by check, name, doc and what silenced them


def finding_id(check: str, name: str, doc: str) -> str:
    from zlib import crc32

    parts = "\0".join((check, name, doc))
    return f"DD-{crc32(parts.encode('utf-8', 'replace')):08x}"


def is_under(path: str, options: Options) -> bool:
    return not options.under or path == options.under or path.startswith(options.under + "/")


def is_ignored(path: str, options: Options) -> bool:
    """A glob may name the doc or a folder above it; "**/" may stand for nothing."""
    globs = [glob.removeprefix("./").strip("/") for glob in options.ignore_paths]
    spellings = {spelling for glob in globs for spelling in (glob, glob.replace("**/", ""))}
    return any(fnmatchcase(path, glob) or fnmatchcase(path, glob + "/*") for glob in spellings)


class Tally:
    def __init__(self, project: Project, options: Options) -> None:
        self.project = project
        self.options = options
        self.notes: list[str] = []
        self.git_failed = False
        self.drift: list[Drift] = []
        self._withheld: set[tuple[str, str, str]] = set()

    def report(self, drift: Drift) -> None:
        if drift.verdict.confidence == "medium" and self.options.min_confidence == "high":
            self.withhold("below the minimum confidence", drift.claim, drift.doc)
        else:
            self.drift.append(drift)

    def withhold(self, reason: str, claim: Claim, doc: File) -> None:
        self._withheld.add((reason or "not proved by the change", claim.name, doc.path))

    def result(self, skipped: list[File], checks: Sequence[Check] = ()) -> Result:
        groups: Groups = {}
        for drift in sorted(self.drift, key=lambda drift: (drift.doc.path, drift.claim.line, drift.check)):
            name = drift.verdict.name or drift.claim.name
            groups.setdefault((drift.check, name, drift.doc.path, self._silencer(drift, name)), []).append(drift)
        fixes = self._replacements(groups)
        findings = [(self._finding(key[1], lines, fixes.get(key, [])), key[3]) for key, lines in groups.items()]
        reported = tuple(finding for finding, silencer in findings if not silencer)
        roles = Counter(
            role_of(path) for path, file in self.project.shelf.opened.items() if file.data and not file.trouble
        )
        return Result(
            reported,
            dict(sorted(Counter(reason for reason, _, _ in self._withheld).items())),
            tuple((finding, silencer) for finding, silencer in findings if silencer),
            roles["doc"],
            roles["code"] + roles["config"] + roles["test"],
            tuple((file.path, file.trouble) for file in skipped),
            tuple(self.notes),
            is_incomplete=self.git_failed or any(file.met_a_bug for file in skipped),
            covers=tuple(dict.fromkeys(check.covers for check in checks)),
        )

    def _replacements(self, groups: Groups) -> dict[Hashable, list[Replacement]]:
        by_doc: dict[File, list[tuple[Hashable, Drift]]] = {}
        for key, lines in groups.items():
            by_doc.setdefault(lines[0].doc, []).extend((key, drift) for drift in lines if drift.rewrite)
        found: dict[Hashable, list[Replacement]] = {}
        for doc, fixable in by_doc.items():
            if fixable:
                from .replacements import replacements_in

                found |= replacements_in(doc, fixable, self.project)
        return found

    def _silencer(self, drift: Drift, name: str) -> str:
        doc, options = drift.doc, self.options
        if any(skip.covers(drift.check, drift.claim.line) for skip in doc.skips):
            return "comment"
        if any(name == ignored or fnmatchcase(name, ignored) for ignored in options.ignore_names):
            return "ignore_names"
        if is_ignored(doc.path, options):
            return "ignore_paths"
        return "baseline" if finding_id(drift.check, name, doc.path) in options.baseline else ""

    def _finding(self, name: str, lines: list[Drift], fixes: list[Replacement]) -> Finding:
        first = lines[0]
        best = min(lines, key=lambda drift: (drift.evidence == "tree", drift.verdict.confidence != "high"))
        verdict, code = best.verdict, best.verdict.code
        quote = best.code_quote or (self.project.file(code.path).row(code.line) if code and code.line else "")
        return Finding(
            finding_id(first.check, name, first.doc.path),
            first.check,
            name,
            verdict.confidence,
            best.evidence,
            Location(first.doc.path, first.claim.line),
            _around(
                first.doc.row(first.claim.line),
                first.claim.value if first.claim.kind == "default" else first.claim.name,
            ),
            tuple(sorted({drift.claim.line for drift in lines} - {first.claim.line})),
            verdict.problem,
            code,
            quote.strip(),
            verdict.suggestion or "Update or remove this line.",
            best.commit,
            tuple(sorted(fixes)),
        )


def _around(row: str, name: str) -> str:
    """Reports cut a quote short, so a long line is quoted from just before the name."""
    row = row.strip()
    position = row.find(name)
    return "..." + row[position - 60 : position + 400] if position > 100 else row[:500]
