"""Flags, variables, keys and tools that a change added, that no doc mentions, and whose siblings are documented.

The undocumented checks ask whether a list is complete, and so need a list. This asks less, of new names only.
"""

from collections.abc import Iterator

from ..checks import CHECKS, select
from ..checks.base import Case, Fix, PageVerdicts
from ..checks.sibling_lists import Member, SiblingLists, docs_spelling
from ..model.claims import Claim
from ..model.findings import Finding, Location
from ..model.verdicts import Missing
from ..project.diff import Diff
from ..project.files import File
from ..project.mentions import is_mentioned
from ..project.programs import programs_of
from ..project.project import Project
from ..project.renames import find_rename
from ..scan.collector import FindingCollector
from ..scan.prove import Drift

_CHECKS = ("cli-flag-undocumented", "env-undocumented", "config-key-undocumented", "tool-undocumented")
_MAX_SIBLINGS = 8  # that the docs are searched for
_MAX_PAGES = 12  # that are parsed in search of them


def undocumented_additions(diff: Diff) -> tuple[Finding, ...]:
    project = diff.after
    switched_off = select(project.store.options.checks).switched_off
    checks = [CHECKS[name] for name in _CHECKS if name not in switched_off]
    collector = FindingCollector(project, checks)
    for check in (info.check for info in checks):
        assert isinstance(check, SiblingLists)
        for file, member, siblings in _added(check, diff):
            if is_mentioned(member.names, docs_spelling(member.names, project), project):
                continue
            if place := _where_documented(siblings, check, file, project):
                (doc, entry), name = place, member.names[0]
                problem = f"The new {check.kind.name} {name} is in no doc, and its siblings are documented here."
                verdict = Missing(problem, Location(file.path, member.line))
                case = Case(PageVerdicts(check, doc, project), entry._replace(name=name), verdict)
                collector.add(Drift(case, Fix(f"Document {name} here.", confidence="medium"), "edit"))
    return collector.result().findings


def _added(check: SiblingLists, diff: Diff) -> Iterator[tuple[File, Member, list[str]]]:
    """Each new name, with its nearest siblings."""
    had, has = diff.definitions(check.kind)
    known = {name for _, one in had for name in (one.name, *one.aliases)}
    kept = {one.name for _, one in has}
    if kept <= known:
        return
    # A renamed name is reported where its old name stands.
    for old in had:
        if old.definition.name not in kept:
            rename = find_rename(diff, check.kind, old.definition.name, old.location)
            known.update([rename.new.name] if rename and rename.reads_alike else [])
    for old_file, file in diff.code:
        if not file.language or old_file.facts.unparsable:
            continue
        members = check.members(file, diff.after)
        older = [one for one in members if one.names[0] in known]
        for member in members:
            if member.names[0] not in known:
                older.sort(key=lambda one: (one.group != member.group, abs(one.line - member.line)))
                yield file, member, [one.names[0] for one in older[:_MAX_SIBLINGS]]


def _where_documented(
    siblings: list[str], check: SiblingLists, file: File, project: Project
) -> tuple[File, Claim] | None:
    """The last entry of the page that has most of the siblings, if it has at least half."""
    wanted = {name.lstrip("-") for name in siblings}
    docs = list(dict.fromkeys(docs_spelling(siblings, project)))
    spelled = {doc: sum(map(doc.contains, wanted)) for doc in docs}
    docs = sorted((doc for doc in docs if 2 * spelled[doc] >= len(wanted)), key=lambda doc: -spelled[doc])
    best, best_score = None, (0, 0)
    for doc in docs[:_MAX_PAGES]:
        found = [claim for claim in check.kind.claimed_in(doc) if claim.name.lstrip("-") in wanted]
        listed = [claim for claim in found if claim.usage in check.listed_as]
        score = (len({claim.name for claim in found}), len(listed))
        is_better = score > best_score and 2 * score[0] >= len(siblings)
        if is_better and programs_of(project).is_about(doc, file.path) and not project.left_out_because(doc):
            best, best_score = (doc, (listed or found)[-1]), score
    if not best and len(docs) > _MAX_PAGES:
        project.store.note_limit(f"only {_MAX_PAGES} pages were searched for a list that lacks a new name")
    return best
