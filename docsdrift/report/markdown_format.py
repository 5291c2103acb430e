"""Markdown for a pull request comment or a job summary.

A backslash does not stop GitHub from acting on @name, #12 or a bare address. A code span does, so repository text
that is anything more than a plain word stands in one.
"""

import re
from collections.abc import Iterable, Sequence

from ..model.findings import Finding, Passage, Result, SurfaceChange
from ..model.patterns import regex
from ..model.sections import Named, Section
from . import summary
from .clean import clean_passage, for_log
from .sections import NO_SECTION, ROOM_FOR_PEOPLE, FamilyShown, SectionShown, sections_shown, the_rest
from .summary import MAX_NAMED, NO_RUN_INFO, RunInfo, plural

# GitHub refuses a comment of more than 65,536 characters. Each list gets a share of that.
_FINDINGS_ROOM = 30_000
_SURFACE_ROOM = 12_000
_SECTIONS_ROOM = 16_000  # a report that has sections has no surface and no added names
_LIST_ROOM = 4_000
_MAX_DOCS = 50  # under one name
_TOKEN = regex(r"(?>(?:`[^`]++`|\S)+)")
_PUNCTUATED = regex(r"""(\(?)(.+?)(\)?[.,;:?]?)""")
_PLAIN_WORD = regex(r"""["']?(?:[A-Za-z]++(?>(?:['-][A-Za-z]++)*)|[0-9]{1,6}+(?>(?:,[0-9]{3})*))["']?""")


def render_markdown(result: Result, max_findings: int | None = None, run: RunInfo = NO_RUN_INFO) -> str:
    groups = summary.grouped(summary.shown(result, max_findings), summary.group_of)
    groups = [group[:_MAX_DOCS] for group in groups]
    findings = _fitting(map(_group, groups), _FINDINGS_ROOM)
    skipped = [f"{code(path)} was skipped: {prose(reason)}" for path, reason in summary.skipped_files(result)]
    blocks = [
        "### docs-drift",
        prose(f"{summary.headline(result, run)} {summary.files_read(result)}"),
        "\n".join(findings),
        *summary.left_out(result, sum(map(len, groups[: len(findings)]))),
        *map(prose, summary.how_to_patch(result, run)),
        *_added(result),
        *_leads(summary.leads_shown(result, run)),
        *(() if run.related is None else _related(run.related)),
        *(() if run.sections is None else _sections(run.sections)),
        *(() if run.surface is None else _surface(run.surface)),
        _bullets(skipped, MAX_NAMED),
        _bullets([prose(sentence) for sentence in summary.unmatched_sentences(run)]),
        _bullets([f"Note: {prose(note)}" for note in summary.notes(result)]),
        *map(prose, summary.closing_lines(result)),
    ]
    return for_log("\n\n".join(filter(None, blocks))) + "\n"


def code(text: str) -> str:
    """A code span that cleaned text cannot close."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{text}{fence}" if text and len(fence) == 1 else f"{fence} {text} {fence}"


def prose(text: str) -> str:
    """A cleaned sentence, with its own code spans kept."""
    return " ".join(map(_token, _TOKEN.findall(text)))


def _token(token: str) -> str:
    parts = _PUNCTUATED.fullmatch(token)
    before, word, after = parts.groups() if parts else ("", token, "")
    if _PLAIN_WORD.fullmatch(word) or re.fullmatch("`[^`]++`", word):
        return token
    return f"{before}{code(word)}{after}" if "(" not in word else code(token)


def _group(findings: list[Finding]) -> str:
    """The first doc in full, and the others as places."""
    others = (f"And {code(summary.places(finding))}, {code(finding.id)}" for finding in findings[1:])
    return "\n  - ".join((_finding(findings[0]), *others))


def _added(result: Result) -> list[str]:
    items = []
    for group in summary.added_by_name(result):
        first = group[0]
        where = ", ".join(f"{code(summary.places(entry))} ({code(entry.id)})" for entry in group[:MAX_NAMED])
        source = f" {code(str(first.code))}." if first.code else ""
        items.append(f"{where}: {prose(first.problem)}{source} {prose(first.suggestion)}")
    return ["#### Added", summary.ABOUT_ADDED, _bullets(items, MAX_NAMED)] if items else []


def _leads(leads: summary.LeadsShown) -> list[str]:
    items = []
    for group in leads.groups:
        where = ", ".join(code(summary.places(lead)) for lead in group[:MAX_NAMED])
        items.append(f"{where}: {prose(group[0].why)} {code(str(group[0].code))}")
    if leads.more:
        items.append(prose(leads.more))
    return ["#### Leads", leads.about, _bullets(items)] if items else []


def _related(passages: Sequence[Passage]) -> list[str]:
    items = [
        f"{code(f'{passage.doc}-{passage.end_line}')}: {code(passage.name)}, {code(str(passage.code))}"
        for passage in map(clean_passage, passages)
    ]
    return ["#### Related passages", _bullets(items) or "None."]


def _sections(sections: Sequence[Section]) -> list[str]:
    items = _fitting(map(_section, sections_shown(sections, ROOM_FOR_PEOPLE)), _SECTIONS_ROOM)
    return ["#### Related code", "\n".join(items) if sections else NO_SECTION, prose(the_rest(sections, len(items)))]


def _section(shown: SectionShown) -> str:
    section = shown.section
    lines = [f"- **{code(f'{section.doc}-{section.end_line}')}** {prose(section.title)}".rstrip()]
    if section.names:
        lines.append(_joined(map(_named, section.names), shown.more_names))
    lines += map(_family, shown.families)
    if shown.more_families:
        lines.append(f"and {plural(shown.more_families, 'more list')}")
    return "\n  - ".join(lines)


def _family(shown: FamilyShown) -> str:
    family = shown.family
    members = _joined(map(_named, family.members), shown.more_members)
    sentence = f"For the list at line {family.doc_line}, {prose(shown.label)}: {members}."
    if not family.strangers:
        return sentence
    return f"{sentence} Also in the list: {_joined(map(code, family.strangers), shown.more_strangers)}."


def _named(named: Named) -> str:
    default = f" = {code(named.default)}" if named.default else ""
    return f"{code(named.name)}{default} ({code(str(named.code))}{'' if named.doc_line else ', not in the list'})"


def _joined(items: Iterable[str], more: int) -> str:
    return ", ".join(items) + (f" and {more:,} more" if more else "")


def _finding(finding: Finding) -> str:
    also = f" (also {summary.other_lines(finding)})" if finding.also_at_lines else ""
    lines = [f"- **{code(str(finding.doc))}**{also}: {prose(finding.problem)}"]
    if finding.doc_quote:
        lines.append(f"Doc: {code(finding.doc_quote)}")
    if finding.code:
        lines.append(f"Code: {' '.join(code(text) for text in (str(finding.code), finding.code_quote) if text)}")
    if finding.suggestion:
        lines.append(f"Fix: {prose(finding.suggestion)}")
    lines.append(f"{code(finding.check)} {code(finding.name)}, {code(finding.id)}, {summary.evidence_of(finding)}")
    return "\n  - ".join(lines)


def _surface(changes: Sequence[SurfaceChange]) -> list[str]:
    if not changes:
        return ["#### Public surface", summary.NO_SURFACE_CHANGE]
    rows = _fitting(map(_row, summary.surface_rows(changes)), _SURFACE_ROOM)
    table = "\n".join(("| Impact | Kind | Name | Change | Code | Docs |", "| --- " * 6 + "|", *rows))
    left_out = len(changes) - len(rows)
    return ["#### Public surface", table, f"{plural(left_out, 'more change')} not shown." if left_out else ""]


def _row(change: SurfaceChange) -> str:
    docs = code(summary.mentions(change)) if change.mentioned_at else "not mentioned"
    cells = (change.impact, change.kind, code(change.name), code(change.change), code(str(change.code)), docs)
    # A table is split into cells before code spans are read. A backslash of the text's own would undo the escape.
    return "| " + " | ".join(cell.replace("\\|", "\\ |").replace("|", "\\|") for cell in cells) + " |"


def _bullets(items: Sequence[str], most: int | None = None) -> str:
    lines = _fitting((f"- {item}" for item in items[:most]), _LIST_ROOM)
    return "\n".join(lines + ([f"- and {len(items) - len(lines):,} more"] if len(lines) < len(items) else []))


def _fitting(blocks: Iterable[str], room: int) -> list[str]:
    kept = []
    for block in blocks:
        room -= len(block) + 1
        if room < 0:
            break
        kept.append(block)
    return kept
