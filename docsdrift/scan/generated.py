"""One entry for all that is out of date in a generated page. Its generator mends it, so it gets no patch.

This comes after skip comments, ignores and the baseline, which go by each finding's own id.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..model.findings import Finding, Lead, Result
from ..project.files import File
from ..project.memo import remembered
from ..project.project import Project

_MAX_NAMED = 5
_SIGNS = (
    b"generated",
    b"autogen",
    b"<!--",
    b"{/*",
    b"[[[",
    b"not edit",
    b"not modify",
)  # a page with none is not parsed


class _Generator(NamedTuple):
    doc: str
    command: str  # "" if the page names none

    @property
    def advice(self) -> str:
        named = f" Its marker names `{self.command}`." if self.command else ""
        return f"This text is marked as generated: regenerate it, and if it stays wrong, correct its source.{named}"


def with_generated_pages_folded(result: Result, project: Project, keep: Collection[str] = ()) -> Result:
    """The result with one entry for each generated page: its first finding, else its first of `added`, else a lead.

    The ids in `keep` were already told, so each keeps an entry of its own.
    """
    entries = [*result.findings, *result.added]
    groups: dict[_Generator, list[Finding]] = {}
    by_id: dict[str, Finding] = {}
    for entry in entries:
        if generator := _generator_of_all_lines(entry, project):
            groups.setdefault(generator, []).append(entry._replace(suggestion=generator.advice, replacements=()))
        else:
            by_id[entry.id] = _without_fixes_in_generated_lines(entry, project)
    leads = []
    doubted: dict[_Generator, list[Lead]] = {}
    for lead in result.leads:
        if generator := _generator_of_all_lines(lead, project):
            doubted.setdefault(generator, []).append(lead)
    for lead in result.leads:
        generator = _generator_of_all_lines(lead, project)
        if not generator:
            leads.append(lead)
        elif generator not in groups and lead is doubted[generator][0]:
            why = f"{lead.why} {generator.advice}"
            leads.append(lead._replace(why=why, also_at_lines=_further_lines(lead, doubted[generator])))

    for generator, group in groups.items():
        first, *also_kept = [entry for entry in group if entry.id in keep] or group[:1]
        others = [one for one in group if one is not first and one.id not in keep]
        by_id[first.id] = _standing_for(first, others, doubted.get(generator, ()))
        by_id |= {entry.id: entry for entry in also_kept}
    listed = {lead.id for lead in leads}
    return result._replace(
        findings=tuple(by_id[one.id] for one in result.findings if one.id in by_id),
        added=tuple(by_id[one.id] for one in result.added if one.id in by_id),
        leads=tuple(leads),
        folded_leads=tuple(lead for lead in result.leads if lead.id not in listed),
    )


def _standing_for(first: Finding, others: Sequence[Finding], leads: Sequence[Lead]) -> Finding:
    """The first entry of a page, with the lines of all the others."""
    problem = first.problem
    if others:
        names = ", ".join(entry.name for entry in others[:_MAX_NAMED])
        more = f" and {len(others) - _MAX_NAMED:,} more" if len(others) > _MAX_NAMED else ""
        problem += f" The page is also out of date for {names}{more}."
    if leads:
        problem += " The change casts doubt on other lines of it too."
    lines = _further_lines(first, [*others, *leads])
    return first._replace(problem=problem, also_at_lines=lines, stands_for=tuple(others))


def _further_lines(first: Finding | Lead, others: Sequence[Finding | Lead]) -> tuple[int, ...]:
    return tuple(sorted({line for entry in (first, *others) for line in _lines(entry)} - {first.doc.line}))


def _without_fixes_in_generated_lines(finding: Finding, project: Project) -> Finding:
    """A finding that has hand-written lines. If it has generated ones too, it says so, and patches none of those."""
    doc = project.file(finding.doc.path)
    generated = {line: generator for line in _lines(finding) if (generator := _generator_at(doc, line))}
    if not generated:
        return finding
    line = min(generated)
    return finding._replace(
        suggestion=f"{finding.suggestion} Line {line}: {generated[line].advice}",
        replacements=tuple(fix for fix in finding.replacements if fix.line not in generated),
    )


def _generator_of_all_lines(entry: Finding | Lead, project: Project) -> _Generator | None:
    generators = [_generator_at(project.file(entry.doc.path), line) for line in _lines(entry)]
    return generators[0] if all(generators) else None


def _lines(entry: Finding | Lead) -> tuple[int, ...]:
    return entry.doc.line, *entry.also_at_lines


def _generator_at(doc: File, line: int) -> _Generator | None:
    command = _commands_by_line(doc).get(line)
    return None if command is None else _Generator(doc.path, command)


@remembered
def _commands_by_line(doc: File) -> dict[int, str]:
    """For each generated line, the command that its marker names."""
    if not any(sign in doc.lowered for sign in _SIGNS):
        return {}
    from ..docs.generated import generated_parts

    commands: dict[int, str] = {}
    done = 0  # the lines before this one have their command
    for lines, command in sorted(generated_parts(doc.page, doc.text), key=lambda part: part.lines.start):
        stop = min(lines.stop, len(doc.rows) + 1)
        commands |= dict.fromkeys(range(max(lines.start, done), stop), command)
        done = max(done, stop)
    return commands
