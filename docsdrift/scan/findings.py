"""From the stale lines that share a check, a name and a doc to the finding that reports them."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial

from ..checks.base import Case
from ..model.budget import check_time
from ..model.claims import Claim
from ..model.findings import Finding, Location, Replacement, finding_id
from ..model.masking import masked_part
from ..model.verdicts import Differs, Missing
from ..project.files import File
from .prove import Drift

NO_KNOWN_FIX = "Update or remove this line."
_REACH = 1000  # characters on each side of the stale text that are looked at: a page may be one line
_FAR_RIGHT = 100  # a name that starts past this column would be cut off by a report
_QUOTE_LIMIT = 500
_LEAD_IN = 60  # characters quoted before the name on a long line


def name_of(drift: Drift) -> str:
    return drift.fix.name or drift.case.name


def make_findings(groups: Sequence[list[Drift]]) -> list[Finding]:
    """One for each group of lines."""
    fixable: dict[File, list[tuple[int, Drift]]] = defaultdict(list)
    for number, lines in enumerate(groups):
        for drift in lines:
            if drift.fix.rewrite:
                fixable[drift.case.doc].append((number, drift))
    fixes: dict[Hashable, list[Replacement]] = {}
    for doc, numbered in fixable.items():
        fixes |= _replacements(doc, numbered)
    return [_finding(lines, fixes.get(number, [])) for number, lines in enumerate(groups)]


def _finding(lines: list[Drift], fixes: list[Replacement]) -> Finding:
    check_time()
    first = lines[0].case
    check = first.check.id
    best = min(lines, key=lambda drift: (drift.evidence == "tree", drift.fix.confidence != "high"))
    verdict = best.case.verdict
    problem, code, code_quote = code_side(best)
    return Finding(
        id=finding_id(check, name_of(best), first.doc.path),
        check=check,
        name=name_of(best),
        confidence=best.fix.confidence,
        evidence=best.evidence,
        doc=Location(first.doc.path, first.claim.line),
        doc_quote=quote_around(first.doc.row(first.claim.line), first.claim.text),
        also_at_lines=tuple(sorted({drift.case.claim.line for drift in lines} - {first.claim.line})),
        problem=problem,
        code=code,
        code_quote=code_quote.strip(),
        suggestion=best.fix.suggestion or NO_KNOWN_FIX,
        commit=best.commit,
        replacements=tuple(sorted(fixes)),
        values=(best.case.claim.value, verdict.value) if isinstance(verdict, Differs) else (),
        is_only_removed=_is_only_removed(best),
    )


def _is_only_removed(drift: Drift) -> bool:
    """Whether an edit took a definition out of a file, and gave that file no new name of the kind."""
    case, fix = drift.case, drift.fix
    if not (fix.is_removal and fix.code) or drift.commit:
        return False
    path = case.diff.moved.get(fix.code.path, fix.code.path)
    for kind in (case.check.kind, *case.check.more_kinds):
        changes = case.diff.of(kind)
        former_names = {one.definition.name for one in changes.lost}
        if any(one.file.path == path and one.definition.name not in former_names for one in changes.gained):
            return False
    return True


def code_side(drift: Drift) -> tuple[str, Location | None, str]:
    """The problem with its cause, the place in the code, and the line there."""
    case, fix = drift.case, drift.fix
    problem, code = case.verdict.problem, fix.code or case.verdict.code
    if drift.commit:
        problem += f" It was removed in {drift.commit[:10]}."
        if code and fix.is_removal:  # that line's number means nothing today
            return problem, Location(code.path) if case.project.is_file(code.path) else None, ""
    elif code and fix.is_removal:
        old = case.diff.before.file(code.path)
        if old is not case.diff.after.file(code.path):
            return f"{problem} This change removed it from {code.path}.", code, old.row(code.line)
    return problem, code, case.project.file(code.path).row(code.line) if code and code.line else ""


def quote_around(row: str, text: str) -> str:
    """The part of a doc line to quote for the stale `text`. A line that has to be cut here is masked first.

    Reports cut a quote short, so a long line loses its padding and is quoted from just before the stale text.
    """
    row = row.strip()
    position = row.find(text)
    if position <= _FAR_RIGHT:
        return row if len(row) <= _QUOTE_LIMIT else masked_part(row, 0, _QUOTE_LIMIT)
    start = max(0, position - _REACH)
    before = re.sub(r"\s++", " ", masked_part(row, start, position))
    rest = " ".join(masked_part(row, position, position + _REACH).split())
    if start or len(before) > _FAR_RIGHT:
        # Whole words only: a report may yet learn that one is a secret, and would not know half of it.
        before = "..." + before[-_LEAD_IN:].partition(" ")[2]
    return (before + rest)[:_QUOTE_LIMIT]


def _replacements(doc: File, lines: list[tuple[int, Drift]]) -> dict[Hashable, list[Replacement]]:
    from ..docs import editing

    _, first = lines[0]
    first.case.project.store.work.deadline.check()
    wishes = [
        editing.Wish(number, case.claim, fix.rewrite, case.check.reader_of(case.claim), partial(_is_false, case))
        for number, (case, fix, _, _) in lines
        if fix.rewrite and not _is_in_a_linked_heading(case)
    ]
    return editing.replacements(doc.path, doc.text, doc.page, wishes)


def _is_false(case: Case, claim: Claim) -> bool:
    return isinstance(case.check.judge(claim, case.doc, case.project), Missing | Differs)


def _is_in_a_linked_heading(case: Case) -> bool:
    """Whether a claim stands in a heading that some page links to.

    Rewriting "## --output-dir" would break the link "[where](#--output-dir)".
    """
    from ..docs.anchors import slug

    block = case.doc.page.block_at(case.claim.line)
    if not block or block.kind != "heading":
        return False
    title = block.text.replace("`", "")
    # reStructuredText links to a title by its text, in any letter case: `The title`_ or Title_.
    if re.search(rf"(?i){re.escape(title)}`?_\b", case.doc.text):
        return True
    slugs = {slug(block.text, site) for site in ("", "mkdocs", "sphinx", "vitepress")}
    links = {start + name for name in slugs for start in ("#", "<<")}  # AsciiDoc writes <<_output_dir>>
    return any(case.project.files_containing("doc", link, any_spelling=True) for link in links)
