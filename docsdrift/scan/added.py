"""Flags and variables that a change added, that no doc mentions, and whose siblings are documented."""

from collections.abc import Iterator

from ..checks.cli_flag_undocumented import RULES as FLAGS
from ..checks.env_undocumented import RULES as VARIABLES
from ..checks.rules import absent, broken
from ..checks.sibling_lists import Member, SiblingLists, is_mentioned
from ..model.claims import Claim
from ..model.findings import Finding, Location
from ..model.options import Options
from ..project.cache import Cache
from ..project.files import File
from ..project.programs import programs_of
from ..project.view import Project
from ..repo.trees import Tree
from .change import Change
from .renames import successor
from .tally import Drift, Tally

_MAX_SIBLINGS = 8  # that the docs are searched for


def scan_added(before: Tree, after: Tree, options: Options, cache: Cache) -> tuple[Finding, ...]:
    change = Change(before, after, options, cache)
    tally = Tally(change.after, options._replace(min_confidence="medium"))
    for check, rules in (("cli-flag-undocumented", FLAGS), ("env-undocumented", VARIABLES)):
        for file, member, siblings in _added(rules, change):
            docs = [doc for name in member.names if len(name) > 2 for doc in change.after.holding("doc", name, True)]
            if not is_mentioned(member.names, docs) and (place := _place(siblings, file, change.after)):
                name = member.names[0]
                problem = f"The new {rules.noun} {name} is in no doc, and its siblings are documented here."
                verdict = absent("", problem, Location(file.path, member.line))._replace(
                    suggestion=f"Document {name} here."
                )
                tally.report(
                    Drift(check, place[0], place[1]._replace(name=name), broken(verdict, certain=False), "edit")
                )
    return tally.result([]).findings


def _added(rules: SiblingLists, change: Change) -> Iterator[tuple[File, Member, list[str]]]:
    from ..checks import CHECKS

    names = CHECKS["cli-flag-undefined" if rules.kind == "flag" else "env-undefined"].rules
    had = [(old, one) for old, _ in change.code for one in names.definitions(old)]
    known = {name for _, one in had for name in (one.name, *one.aliases)}
    kept = {one.name for _, new in change.code for one in names.definitions(new)}
    if kept <= known:
        return
    # A renamed name is reported where its old name stands.
    heirs = (
        successor(names, one.name, Location(old.path, one.line), change.code)
        for old, one in had
        if one.name not in kept
    )
    known |= {heir.name for heir in heirs if heir and heir.is_certain}
    for old, new in change.code:
        members = rules.members(new, change.after) if new.language and not old.facts.unparsable else []
        for member in (one for one in members if one.names[0] not in known):
            others = sorted(
                (one for one in members if one.names[0] in known),
                key=lambda one: (one.group != member.group, abs(one.line - member.line)),
            )
            yield new, member, [one.names[0] for one in others[:_MAX_SIBLINGS]]


def _place(siblings: list[str], file: File, project: Project) -> tuple[File, Claim] | None:
    """The last entry of the page that has most of the siblings, if it has at least half."""
    programs = programs_of(project)
    docs = {doc.path: doc for name in siblings for doc in project.holding("doc", name, any_spelling=True)}
    best: tuple[tuple[int, int], File, Claim] | None = None
    wanted = {name.lstrip("-") for name in siblings}
    likely = sorted(docs.values(), key=lambda doc: -sum(name.encode() in doc.data for name in wanted))[:12]
    for doc in likely:
        found = [
            claim for claim in doc.claims if claim.kind in ("flag", "variable") and claim.name.lstrip("-") in wanted
        ]
        listed = [claim for claim in found if claim.setting == "list"]
        score = (len({claim.name for claim in found}), len(listed))
        if (
            found
            and 2 * score[0] >= len(siblings)
            and programs.is_about(doc, file.path)
            and (not best or score > best[0])
        ):
            best = score, doc, (listed or found)[-1]
    return best and best[1:]
