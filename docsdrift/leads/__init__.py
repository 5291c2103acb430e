"""Leads: doc lines that a change may have left wrong, or written wrong.

A lead states a fact and leaves the judgement to the reader. It works on text, so it needs no reader for the language.
Each module here draws one kind of clue from the changed files. This one looks for the clues in the docs, and adds the
lines that the checks and the lists put in doubt.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..checks import CHECKS, select
from ..checks.names.interface_keys import lines_of_others
from ..lists import strangers
from ..model.errors import OutOfTime
from ..model.findings import MAX_LEADS, Lead, Location, Result, places_of
from ..model.names import folded
from ..project.diff import Diff
from ..project.files import File
from ..project.kind import Kind
from ..project.memo import remembered
from ..project.occurrences import ALL_BUT_TESTS, as_name, occurrences
from ..project.project import Project
from ..scan.collector import silenced_by
from ..scan.findings import quote_around
from ..scan.written import written_lines
from ..text.haystack import Haystack
from . import counts, declared, denials, messages, packages, places, signatures, strings, values
from .clue import STRONG, Clue

_MANY_LINES = 40  # of one clue in all docs. Past this, a word that may be common is summed up in one lead
OUT_OF_TIME = "The time ran out in the search for leads, so none is listed."


class _Found(NamedTuple):
    """The lines of one doc that hold one clue."""

    score: float
    clue: Clue
    doc: File
    lines: list[int]


def with_leads(diff: Diff, result: Result, part: Diff | None = None) -> Result:
    """The result of a change's scan, with its leads. A line that has a finding gets no lead.

    `part` has only some of the change's files, if the leads of the others were already given.
    """
    store = diff.after.store
    if not store.options.report_leads:
        return result
    try:
        leads = _leads(diff, result, part or diff)
    except OutOfTime:  # the findings must not be lost for it
        return result._replace(notes=(*result.notes, OUT_OF_TIME))
    if len(leads) > MAX_LEADS:
        store.note_limit(f"only the best {MAX_LEADS} of {len(leads):,} leads are listed")
    return result._replace(
        leads=leads[:MAX_LEADS],
        leads_cut=len(leads[MAX_LEADS:]),
        docs_read=max(result.docs_read, len({lead.doc.path for lead in leads})),
        notes=tuple(dict.fromkeys((*result.notes, *store.limits_met))),
    )


def _leads(diff: Diff, result: Result, part: Diff) -> tuple[Lead, ...]:
    """All leads, best first, with each line in only one."""
    project = diff.after
    findings = [*result.findings, *(finding for finding, _ in result.suppressed)]
    taken = {place for finding in findings for place in places_of(finding)}
    found = [*_search(clues_of(part), diff), *_lines_in_doubt(result, project), *_strangers(diff, part)]
    leads: dict[Hashable, Lead] = {}
    for _, clue, doc, lines in sorted(found, key=lambda one: -one.score):
        held = {where for where, value in result.held_on_purpose if clue.values and clue.needles[0] in value}
        lines = [line for line in lines if Location(doc.path, line) not in held]
        is_silenced = partial(silenced_by, project, "lead", clue.name, doc)
        if free := [line for line in lines if Location(doc.path, line) not in taken and not is_silenced(line)]:
            taken.update(Location(doc.path, line) for line in free)
            key = (clue.name, clue.values, doc.path)
            leads[key] = _joined(leads.get(key), clue, doc, free)
    return tuple(leads.values())


def _search(clues: Sequence[Clue], diff: Diff) -> Iterator[_Found]:
    """Where the docs hold each clue."""
    if not clues:
        return
    project, options = diff.after, diff.after.store.options
    search = _DocSearch([doc for doc in project.files("doc") if options.is_under(doc.path)])
    for clue in clues:
        places = list(_places(clue, search.holding_all(clue.needles), diff))
        if not places or (clue.is_confirmed and not clue.is_confirmed(project)):
            continue
        if clue.explain:
            clue = clue._replace(why=clue.explain())
        if clue.is_unique:
            clue = _with_its_leftover(clue, project)
        count = sum(len(lines) for _, lines in places)
        if count > _MANY_LINES and not clue.is_unique:
            doc, lines = max(places, key=lambda place: len(place[1]))
            summed_up = clue._replace(why=f"{clue.why}. It stands on {count:,} doc lines, most of them in this doc")
            yield _Found(0, summed_up, doc, lines)
        else:
            score = clue.weight - min(count, _MANY_LINES) / _MANY_LINES  # of like clues, the rarer comes first
            yield from (_Found(score, clue, doc, lines) for doc, lines in places)


def _with_its_leftover(clue: Clue, project: Project) -> Clue:
    """The clue, with a place where the code still has its name: the change may be unfinished."""
    leftover = next(occurrences(project, clue.name, as_name, ALL_BUT_TESTS), None)
    if not leftover:
        return clue
    return clue._replace(why=f"{clue.why}, but {leftover} still has it", weight=clue.weight - 1)


def _lines_in_doubt(result: Result, project: Project) -> Iterator[_Found]:
    """The lines that a check finds doubtful: the change wrote them, or they were true before it.

    They rank just below a strong clue that is rare, since that says more of what happened.
    """
    return (_as_found(lead, STRONG - 0.25, project) for lead in result.in_doubt)


def _strangers(diff: Diff, part: Diff) -> Iterator[_Found]:
    """The written entries that stand among the project's names, and are none of them."""
    for path in sorted(part.edited_docs):
        doc = diff.after.file(path)
        unwanted = {(claim.line, claim.name) for kind in _kinds_that_are_off(diff) for claim in kind.claimed_in(doc)}
        for lead in strangers.written_into(doc, diff):
            if (lead.doc.line, lead.name) not in unwanted:
                yield _as_found(lead, STRONG - 0.2, diff.after)  # it has the near miss, which a check's lead may lack


def _as_found(lead: Lead, score: float, project: Project) -> _Found:
    clue = Clue(lead.name, lead.code, lead.why.removesuffix("."), STRONG, (lead.name,), lines_in=lambda doc: ())
    clue = clue._replace(values=lead.values, source=lead.source)
    return _Found(score, clue, project.file(lead.doc.path), [lead.doc.line])


def may_give_leads(diff: Diff, doc_texts: Callable[[], Mapping[str, bytes]]) -> bool:
    """Whether the change wrote a name into a list, or a doc holds what it took out. `doc_texts` gives them folded."""
    if any(strangers.written_entries(new, diff) for _, new in diff.docs):
        return True
    for clue in clues_of(diff):
        needles = [_folded(needle) for needle in clue.needles]
        holding = [
            diff.after.file(path) for path, text in doc_texts().items() if all(needle in text for needle in needles)
        ]
        if any(_places(clue, holding, diff)):
            return True
    return False


@remembered
def clues_of(diff: Diff) -> list[Clue]:
    """The clues that a change gives. It reads only the changed files."""
    sources = (declared, strings, places, packages, values, counts, denials, messages, signatures)
    names = {source: source.__name__.rpartition(".")[2] for source in sources}
    clues = (clue._replace(source=names[source]) for source in sources for clue in source.clues(diff))
    unwanted = _names_of_checks_that_are_off(diff)
    return [clue for clue in clues if clue.name not in unwanted]


def _names_of_checks_that_are_off(diff: Diff) -> set[str]:
    """The lost names that only such a check would judge. Whoever switches it off wants no lead in its place."""
    return {lost.name for kind in _kinds_that_are_off(diff) for _, lost in diff.of(kind).lost if lost.is_sure}


def _kinds_that_are_off(diff: Diff) -> set[Kind]:
    selection = select(diff.after.store.options.checks)
    on = {kind for info in selection.checks(of_a_change=True) for kind in info.check.kinds}
    return {CHECKS[name].check.kind for name in selection.switched_off} - on


def _places(clue: Clue, docs: Sequence[File], diff: Diff) -> Iterator[tuple[File, list[int]]]:
    """Each doc that holds a clue, with those lines. `docs` hold all the needles of the clue."""
    diff.after.store.work.deadline.check()
    for doc in docs:
        lines = sorted(set(clue.lines_in(doc)) - written_lines(diff, doc.path))  # their writer knew of the change
        lines = [line for line in lines if line not in lines_of_others(diff.before, doc, clue.name)]
        if lines and not diff.after.left_out_because(doc):
            yield doc, lines


def _folded(needle: str) -> bytes:
    return folded(needle.encode("utf-8", "replace"))


class _DocSearch:
    """Many clues share a word, so the docs are searched for it once."""

    def __init__(self, docs: Sequence[File]) -> None:
        self._docs = docs
        self._haystack = Haystack([doc.folded for doc in docs], b"\0")
        self._holders: dict[str, set[int]] = {}

    def holding_all(self, needles: Sequence[str]) -> list[File]:
        for needle in needles:
            if needle not in self._holders:
                self._holders[needle] = set(self._haystack.holding(_folded(needle)))
            if not self._holders[needle]:
                return []
        rarest_first = sorted((self._holders[needle] for needle in needles), key=len)
        return [self._docs[number] for number in sorted(set.intersection(*rarest_first))]


def _joined(earlier: Lead | None, clue: Clue, doc: File, lines: list[int]) -> Lead:
    if earlier:
        return earlier._replace(also_at_lines=tuple(sorted({*earlier.also_at_lines, *lines})))
    quote = quote_around(doc.row(lines[0]), clue.needles[0])
    return Lead(
        clue.name,
        Location(doc.path, lines[0]),
        tuple(lines[1:]),
        quote,
        clue.code,
        clue.why + ".",
        clue.values,
        clue.source,
    )
