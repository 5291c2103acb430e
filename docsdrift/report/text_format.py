"""The report for a person at a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from ..checks import LISTED
from ..model.findings import Finding, Passage, Result, SurfaceChange, Withheld
from ..model.sections import Named, Section
from . import summary
from .clean import clean_passage, for_log
from .sections import NO_SECTION, ROOM_FOR_PEOPLE, FamilyShown, sections_shown, the_rest
from .summary import MAX_NAMED, NO_RUN_INFO, RunInfo, plural

PLAIN, BOLD, DIM, RED, GREEN, YELLOW, CYAN = "", "1", "2", "31", "32", "33", "36"
_IMPACT_STYLES = {"breaking": RED, "additive": GREEN, "cosmetic": DIM}
_DEFAULTS = {"on": "on", "edit": "on edits", "opt-in": "opt-in"}

Line = Sequence[tuple[str, str]]  # pieces of cleaned text, each after its style


def render_text(
    result: Result, max_findings: int | None = None, colour: bool = False, run: RunInfo = NO_RUN_INFO
) -> str:
    lines: list[Line] = [] if run.sections is None else [*_section_lines(run.sections), ()]
    findings = summary.shown(result, max_findings)
    for first, *others in summary.grouped(findings, summary.group_of):
        lines += [*_finding_lines(first), *map(_further_doc, others), ()]
    for sentence in summary.left_out(result, len(findings)):
        lines += [[(PLAIN, sentence)], ()]
    if result.added:
        lines += [*_added_lines(result), ()]
    if result.leads:
        lines += [*_lead_lines(summary.leads_shown(result, run)), ()]
    if run.related is not None:
        lines += _related_lines(run.related)
    if run.surface is not None:
        lines += [*_surface_lines(run.surface), ()]
    if run.shows_withheld:
        lines += _withheld_lines(result)
    if run.unmatched:
        lines += [*([(YELLOW, sentence)] for sentence in summary.unmatched_sentences(run)), ()]
    lines += _summary_lines(result, run)
    return painted(lines, colour)


def painted(lines: Iterable[Line], colour: bool) -> str:
    def piece(style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if colour and style and text else text

    return "\n".join("".join(piece(style, for_log(text)) for style, text in line).rstrip() for line in lines)


def title(finding: Finding) -> Line:
    return [(BOLD, f"{finding.doc}: "), (RED, finding.check), (PLAIN, " "), (BOLD, finding.name)]


def _finding_lines(finding: Finding) -> Iterator[Line]:
    yield title(finding)
    yield [(PLAIN, f"  {finding.problem}")]
    if finding.doc_quote:
        yield [(DIM, "  doc   "), (PLAIN, finding.doc_quote)]
    if finding.also_at_lines:
        yield [(DIM, "  also  "), (PLAIN, summary.other_lines(finding))]
    if finding.code:
        yield [(DIM, "  code  "), (CYAN, str(finding.code)), (PLAIN, f"  {finding.code_quote}")]
    if finding.suggestion:
        yield [(DIM, "  fix   "), (GREEN, finding.suggestion)]
    yield [(DIM, f"  {finding.id}, {summary.evidence_of(finding)}")]


def _further_doc(finding: Finding) -> Line:
    return [(DIM, "  and   "), (BOLD, summary.places(finding)), (DIM, f"  {finding.id}")]


def _added_lines(result: Result) -> Iterator[Line]:
    groups = summary.added_by_name(result)
    yield [(BOLD, "Added. "), (PLAIN, summary.ABOUT_ADDED)]
    for group in groups[:MAX_NAMED]:
        first = group[0]
        yield [(PLAIN, f"  {first.problem} "), (CYAN, f"({first.code})" if first.code else "")]
        for entry in group:
            yield [(BOLD, f"    {summary.places(entry)}"), (GREEN, f"  {entry.suggestion}"), (DIM, f"  {entry.id}")]
    if len(groups) > MAX_NAMED:
        yield [(PLAIN, f"  and {len(groups) - MAX_NAMED} more; --json lists them")]


def _lead_lines(leads: summary.LeadsShown) -> Iterator[Line]:
    yield [(BOLD, "Leads. "), (PLAIN, leads.about)]
    for group in leads.groups:
        yield [(PLAIN, f"  {group[0].why} "), (CYAN, f"({group[0].code})")]
        yield from ([(BOLD, f"    {summary.places(lead)}"), (DIM, f"  {lead.doc_quote}")] for lead in group)
    if leads.more:
        yield [(PLAIN, f"  {leads.more}")]


def _related_lines(passages: Sequence[Passage]) -> Iterator[Line]:
    yield [(BOLD, f"Related passages: {len(passages) or 'none'}.")]
    for passage in map(clean_passage, passages):
        yield [(BOLD, f"  {passage.doc}-{passage.end_line}"), (PLAIN, f" {passage.name} "), (CYAN, f"({passage.code})")]
        yield from ([(DIM, "    | "), (PLAIN, row)] for row in passage.text.split("\n"))
    yield ()


def _section_lines(sections: Sequence[Section]) -> Iterator[Line]:
    yield [(BOLD, "Related code: "), (PLAIN, f"{plural(len(sections), 'section')}." if sections else NO_SECTION)]
    listed = sections_shown(sections, ROOM_FOR_PEOPLE)
    for section, families, more_families, more_names in listed:
        yield [(BOLD, f"  {section.doc}-{section.end_line}"), (PLAIN, f" {section.title}")]
        yield from (_named_line("    ", named) for named in section.names)
        yield from _more_line("    ", more_names, "more name")
        for family in families:
            yield from _family_lines(family)
        yield from _more_line("    ", more_families, "more list")
    if rest := the_rest(sections, len(listed)):
        yield [(PLAIN, f"  {rest}")]


def _family_lines(shown: FamilyShown) -> Iterator[Line]:
    family = shown.family
    yield [(PLAIN, f"    For the list at line {family.doc_line}, {shown.label}:")]
    yield from (_named_line("      ", member) for member in family.members)
    yield from _more_line("      ", shown.more_members, "more member")
    if family.strangers:
        more = f" and {shown.more_strangers:,} more" if shown.more_strangers else ""
        yield [(YELLOW, "      Also in the list: "), (PLAIN, ", ".join(family.strangers) + more)]


def _named_line(indent: str, named: Named) -> Line:
    default = f" = {named.default}" if named.default else ""
    place = (
        "" if named.code == (named.name.rstrip("/"), 0) else f"  {named.code}"
    )  # a path that is written from the root
    return [
        (PLAIN, f"{indent}{named.name}{default}"),
        (CYAN, place),
        (YELLOW, "" if named.doc_line else "  not in the list"),
    ]


def _more_line(indent: str, count: int, noun: str) -> list[Line]:
    return [[(PLAIN, f"{indent}and {plural(count, noun)}")]] if count else []


def _surface_lines(changes: Sequence[SurfaceChange]) -> Iterator[Line]:
    if changes:
        yield [(BOLD, f"Public surface: {plural(len(changes), 'change')}.")]
    else:
        yield [(BOLD, "Public surface: "), (PLAIN, summary.NO_SURFACE_CHANGE)]
    for change in summary.surface_rows(changes):
        docs = f"in the docs at {summary.mentions(change)}" if change.mentioned_at else "not in the docs"
        yield [
            (_IMPACT_STYLES[change.impact], f"  {change.impact}  "),
            (PLAIN, f"{change.kind} {change.name}: {change.change} "),
            (DIM, f"({change.code}; {docs})"),
        ]


def _withheld_lines(result: Result) -> Iterator[Line]:
    """Each reason once, with the claims that it applies to below it."""
    by_reason: dict[tuple[bool, str, str], list[Withheld]] = {}
    for claim in summary.withheld_claims(result):
        by_reason.setdefault((claim.is_foreign, claim.reason, claim.why), []).append(claim)
    for (is_foreign, reason, why), claims in sorted(by_reason.items()):
        yield [(BOLD, f"{'Passed over' if is_foreign else 'Withheld'}: {reason}. "), (PLAIN, why)]
        yield from ([(CYAN, f"  {claim.doc}: "), (DIM, f"{claim.check} "), (PLAIN, claim.name)] for claim in claims)
        yield ()
    if result.left_out:
        yield [(BOLD, "Pages left out. "), (PLAIN, "To have one checked, list it in the setting include_paths.")]
        yield from ([(CYAN, f"  {path}: "), (PLAIN, reason)] for path, reason in summary.pages_left_out(result))
        yield ()


def _summary_lines(result: Result, run: RunInfo) -> Iterator[Line]:
    is_all_clear = not (result.added or result.skipped or result.is_incomplete or (result.leads and not run.since))
    style = RED if result.findings else GREEN if is_all_clear else YELLOW
    yield [(style, summary.headline(result, run)), (PLAIN, f" {summary.files_read(result)}")]
    for sentence in summary.how_to_patch(result, run):
        yield [(GREEN, sentence)]
    for path, reason in summary.skipped_files(result)[:MAX_NAMED]:
        yield [(YELLOW, "  skipped "), (PLAIN, f"{path}: {reason}")]
    if len(result.skipped) > MAX_NAMED:
        yield [(PLAIN, f"  and {len(result.skipped) - MAX_NAMED:,} more; --json names them all")]
    for note in summary.notes(result):
        yield [(YELLOW, "Note: "), (PLAIN, note)]
    for line in summary.closing_lines(result):
        yield [(DIM, line)]
    if (result.withheld or result.left_out) and not run.shows_withheld:
        yield [(DIM, "`docs-drift --show-withheld` lists them, with reasons.")]


def render_checks() -> str:
    width = max(map(len, LISTED))
    return "\n".join(f"{check.id:{width}}  {_DEFAULTS[check.default]:8}  {check.summary}" for check in LISTED.values())
