"""One finding or lead in full: both sides with context, why it was reported, and the fix."""

from collections.abc import Iterator

from ..checks import LISTED
from ..model.findings import Finding, Lead, Location
from ..model.masking import MASK
from ..repo.files import legible_text
from ..repo.trees import Tree
from . import summary
from .clean import clean_finding, clean_lead, clean_line, secrets_of, secrets_of_lead, secrets_on
from .json_format import finding_json, lead_json
from .text_format import BOLD, CYAN, DIM, GREEN, PLAIN, YELLOW, Line, painted, title

CONTEXT_LINES = 3
_EVIDENCE = {
    "edit": "This change made the doc line false, or wrote it so.",
    "history": "Git history shows that this once existed, and that a commit took it away.",
    "tree": "This was judged from the files as they are now, with no earlier state to compare with.",
}
_NEW_NAME = "This change added the name, and the doc has its siblings at this place."
_NEW_FILE = "This change added the file."
_IS_A_LEAD = "This is a lead, not a finding: the line may still be right, and it fails no run."

Context = list[tuple[int, str]]  # cleaned lines with their numbers


def explain_json(entry: Finding | Lead, tree: Tree) -> dict[str, object]:
    doc, code = _contexts(entry, tree)
    if isinstance(entry, Lead):
        fields = {"id": entry.id, "is_lead": True, **lead_json(entry)}
        fields["why"] = f"{fields['why']} {_IS_A_LEAD}"
    else:
        fields = {**finding_json(entry), "why": _why(entry)}
    return {
        **fields,
        "doc_context": [{"line": number, "text": text} for number, text in doc],
        "code_context": [{"line": number, "text": text} for number, text in code],
    }


def explain_text(entry: Finding | Lead, tree: Tree, colour: bool = False) -> str:
    doc, code = _contexts(entry, tree)
    lines = _lead_lines(entry, doc, code) if isinstance(entry, Lead) else _finding_lines(entry, doc, code)
    return painted(lines, colour)


def _lead_lines(raw: Lead, doc: Context, code: Context) -> list[Line]:
    lead = clean_lead(raw)
    lines: list[Line] = [[(BOLD, f"{summary.places(lead)}: "), (YELLOW, "lead "), (BOLD, lead.name)]]
    lines.append([(PLAIN, f"  {lead.why}")])
    lines += _side("Doc", lead.doc, lead.doc_quote, doc)
    lines += _side("Code", lead.code, "", code)
    return [*lines, (), [(DIM, f"{raw.id}. {_IS_A_LEAD}")]]


def _finding_lines(finding: Finding, doc: Context, code: Context) -> list[Line]:
    finding = clean_finding(finding)
    lines: list[Line] = [title(finding), [(PLAIN, f"  {finding.problem}")]]
    lines += _side("Doc" if finding.doc.line else "File", finding.doc, finding.doc_quote, doc)
    if finding.also_at_lines:
        lines.append([(PLAIN, f"  Also at {summary.other_lines(finding)}.")])
    if finding.code:
        lines += _side("Code", finding.code, finding.code_quote, code)
    lines += [(), [(BOLD, "Why")], [(PLAIN, f"  {_why(finding)}")]]
    lines.append([(DIM, f"  {finding.id}, {summary.evidence_of(finding)}")])
    if finding.suggestion or finding.replacements:
        lines += [(), [(BOLD, "Fix")]]
    if finding.suggestion:
        lines.append([(GREEN, f"  {finding.suggestion}")])
    lines += [[(PLAIN, f"  line {fix.line}: {fix.old} -> {fix.new}")] for fix in finding.replacements]
    return lines


def _why(finding: Finding) -> str:
    if not finding.doc.line:
        return f"{LISTED[finding.check].why} {_NEW_FILE}"
    is_for_a_new_name = finding.check.endswith("-undocumented") and finding.evidence == "edit"
    return f"{LISTED[finding.check].why} {_NEW_NAME if is_for_a_new_name else _EVIDENCE[finding.evidence]}"


def _side(name: str, location: Location, quote: str, context: Context) -> Iterator[Line]:
    yield ()
    yield [(BOLD, f"{name} "), (CYAN, str(location))]
    if quote and not context:
        yield [(PLAIN, f"  {quote}")]
        yield [(DIM, "  (the file no longer has this line there)")]
    for number, text in context:
        marker, style = (">", BOLD) if number == location.line else (" ", PLAIN)
        yield [(DIM, f"{marker} {number:>{len(str(context[-1][0]))}} | "), (style, text)]


def _contexts(entry: Finding | Lead, tree: Tree) -> tuple[Context, Context]:
    """The lines around the doc's side and the code's. A secret that any of them shows is masked in all."""
    doc = _around(entry.doc, entry.doc_quote, tree)
    if isinstance(entry, Lead):  # it quotes no code, so its name shows whether the line is still there
        code, secrets = _around(entry.code, entry.name, tree), secrets_of_lead(entry)
    else:
        code, secrets = _around(entry.code, entry.code_quote, tree), secrets_of(entry)
    secrets |= secrets_on([line for _, line in doc]) | secrets_on([line for _, line in code])
    doc, code = ([(number, clean_line(line, secrets=secrets)) for number, line in side] for side in (doc, code))
    return doc, code


def _around(location: Location | None, quote: str, tree: Tree) -> Context:
    """The numbered lines around a location.

    Empty unless the quoted line still stands there: a removed definition is located in an earlier version.
    """
    content = tree.read(location.path) if location and location.line else None
    if not location or not isinstance(content, bytes):
        return []
    lines = legible_text(content).removesuffix("\n").split("\n")
    if location.line > len(lines) or not _is_quoted_from(lines[location.line - 1], quote):
        return []
    first = max(1, location.line - CONTEXT_LINES)
    return list(enumerate(lines[first - 1 : location.line + CONTEXT_LINES], first))


def _is_quoted_from(line: str, quote: str) -> bool:
    """Whether a quote comes from this line, although it may have been masked and cut."""
    whole = _squeezed(line)
    return all(part in whole for part in _squeezed(quote).strip(".\u2026").split(MASK))


def _squeezed(text: str) -> str:
    return "".join(text.split())
