"""The leads of a full scan: lines that are probably wrong, from every check and from the lists, best first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from operator import itemgetter

from ..lists.audit import leads_of_lists
from ..model.errors import OutOfTime
from ..model.findings import Lead, Location, Result, places_of
from ..project.project import Project
from ..project.today import Standing, is_front_page, standing_of
from ..scan.collector import silenced_by
from ..scan.full import scan_for_leads
from . import OUT_OF_TIME

_IN_ONE_STEP = 3  # leads of one page


def with_audit_leads(project: Project, result: Result) -> Result:
    """The result of a full scan with all its leads. Nothing here can change its findings or its exit status."""
    if not project.store.options.report_leads:
        return result
    try:
        project.store.free_memory()
        further = scan_for_leads(project)
        project.store.free_memory()
        candidates = [*result.in_doubt, *further.in_doubt, *leads_of_lists(project)]
        leads, hidden = _apart_from_silenced(sorted(candidates, key=partial(_rank, project)), result, project)
    except OutOfTime:
        return result._replace(notes=(*result.notes, OUT_OF_TIME))
    notes = (*result.notes, *further.notes, *_unread_for_leads(result, further), *project.store.limits_met)
    return result._replace(
        leads=tuple(_spread(_one_for_each_name_and_doc(leads), project)),
        hidden_leads=tuple(_one_for_each_name_and_doc(hidden)),
        notes=tuple(dict.fromkeys(notes)),
    )


def _rank(project: Project, lead: Lead, steps_weaker: int = 0) -> tuple[bool, int, int, int, Location]:
    """What to sort by: the README and agents' pages first, then the pages of today, then the strongest."""
    standing = standing_of(project.file(lead.doc.path), lead.doc.line, project)
    weakness = steps_weaker - lead.strength
    return not is_front_page(lead.doc.path), Standing.TODAY - standing, weakness, steps_weaker, lead.doc


def _apart_from_silenced(leads: Iterable[Lead], result: Result, project: Project) -> tuple[list[Lead], list[Lead]]:
    """The leads to show, and those that the user silenced. A line is named once, and not if it has a finding.

    An ignored name leaves its line to the other names on it. An entry of the baseline does not, since the report that
    became the baseline had only that entry for the line.
    """
    taken = {place for finding in result.findings for place in places_of(finding)}
    ignored: set[tuple[Location, str]] = set()
    for finding, silencer in result.suppressed:
        if silencer == "baseline":
            taken.update(places_of(finding))
        else:
            ignored.update((place, finding.name) for place in places_of(finding))
    shown: list[Lead] = []
    hidden: list[Lead] = []
    for lead in leads:
        if lead.doc in taken or (lead.doc, lead.name) in ignored:
            continue
        silencer = _silencer_of(lead, project)
        (hidden if silencer else shown).append(lead)
        if silencer in ("", "baseline"):
            taken.add(lead.doc)
        else:
            ignored.add((lead.doc, lead.name))
    return shown, hidden


def _silencer_of(lead: Lead, project: Project) -> str:
    """The comment or setting that hides a lead; "" if none does."""
    doc = project.file(lead.doc.path)
    silencers = (silenced_by(project, check, lead.name, doc, lead.doc.line) for check in _ids_of(lead))
    return next(filter(None, silencers), "")


def _ids_of(lead: Lead) -> tuple[str, ...]:
    """What a skip comment or a baseline may call it: it was a finding of its check when the user accepted it."""
    return ("lead", lead.check) if lead.check else ("lead",)


def _one_for_each_name_and_doc(leads: Iterable[Lead]) -> list[Lead]:
    """The best lead of each name and doc, with the lines of the others."""
    groups: dict[tuple[str, str], list[Lead]] = {}
    for lead in leads:
        groups.setdefault((lead.name, lead.doc.path), []).append(lead)
    return [
        first._replace(also_at_lines=tuple(sorted(other.doc.line for other in others)))
        for first, *others in groups.values()
    ]


def _spread(leads: Iterable[Lead], project: Project) -> list[Lead]:
    """The leads, best first, so that no page and no name crowds out the others.

    A lead counts one step weaker for each three better ones on its page, and one more if a better one has its name.
    """
    by_page: Counter[str] = Counter()
    seen: set[str] = set()
    ranked = []
    for lead in leads:
        steps = by_page[lead.doc.path] // _IN_ONE_STEP + (lead.name in seen)
        ranked.append((_rank(project, lead, steps), lead))
        by_page[lead.doc.path] += 1
        seen.add(lead.name)
    return [lead for _, lead in sorted(ranked, key=itemgetter(0))]


def _unread_for_leads(result: Result, further: Result) -> Iterator[str]:
    """A note for each file that only the search for leads needed, and could not read."""
    for path, reason in further.skipped:
        if (path, reason) not in result.skipped:
            yield f"{path} was not read in the search for leads: {reason}"
