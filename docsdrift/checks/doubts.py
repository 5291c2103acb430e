"""A doubt is a named reason why a claim that looks false may be true. Those that many checks share are here too."""

from collections.abc import Callable, Iterable
from functools import wraps

from ..docs.names import is_placeholder
from ..model.findings import Evidence, Location
from ..model.names import bare_name, flag_key
from ..project.kind import Kind
from ..project.memo import remembered
from ..project.project import Project
from .base import Case, Doubt, PageVerdicts

# The evidence that a doubt is asked of.
TREE: frozenset[Evidence] = frozenset({"tree"})  # only today's files are known
HISTORY: frozenset[Evidence] = frozenset({"history"})  # an old commit took the definition away
CHANGE: frozenset[Evidence] = frozenset({"edit", "history"})  # the edit under review did, or an old commit

_SEVERAL = 4

Test = Callable[[Case], bool | Location | None]


def doubt(
    reason: str,
    why: str,
    on: frozenset[Evidence] = TREE,
    is_about_the_page: bool = False,
    clears: bool = False,
    lead_if: Callable[[Case], bool] | None = None,
    clears_if: Callable[[Case], bool] | None = None,
) -> Callable[[Test], Doubt]:
    return lambda applies: Doubt(
        applies, reason, why, on, is_about_the_page, clears=clears, lead_if=lead_if, clears_if=clears_if
    )


def always(case: Case) -> bool:
    """True. It is the `lead_if` of a doubt that only says that the project may have more names than were found."""
    return True


def enough(applies: Test) -> Doubt:
    """A doubt turned round: evidence from today's files that outweighs the doubts listed after it."""
    return Doubt(applies, "", "", TREE, settles=True)


def only_for(kind: str, shared: Doubt) -> Doubt:
    """The doubt `shared`, asked only of the claims of one kind."""

    @wraps(shared.applies)
    def applies(case: Case) -> bool | Location | None:
        return case.claim.kind == kind and shared.applies(case)

    return shared._replace(applies=applies)


def first_doubt(case: Case) -> Doubt | None:
    about_the_page = (one for one in case.check.doubts if one.is_about_the_page)
    return _first_of_its_own(case) or _first(about_the_page, case)


def is_worth_a_lead(case: Case) -> bool:
    """Whether a doubted claim is about the project all the same: each doubt that applies to it has to say so."""
    for one in case.check.doubts:
        if case.evidence in one.on and not (one.lead_if and one.lead_if(case)) and one.applies(case):
            return one.settles
    return True


@remembered
def undoubted(page: PageVerdicts) -> list[Case]:
    """The claims of a page that would be reported, were it not for a doubt about the page as a whole."""
    return [case for case in page.cases if not _first_of_its_own(case)]


@remembered
def _first_of_its_own(case: Case) -> Doubt | None:
    return _first((one for one in case.check.doubts if not one.is_about_the_page), case)


def _first(doubts: Iterable[Doubt], case: Case) -> Doubt | None:
    for one in doubts:
        if case.evidence in one.on and one.applies(case):
            return None if one.settles else one
    return None


@doubt("placeholder", "The name stands for one of the reader's choice, as --your-option does.", TREE | HISTORY)
def name_is_a_placeholder(case: Case) -> bool:
    return is_placeholder(case.claim.name)


@doubt(
    "definition may have moved",
    'The change put the name where it may still be defined, such as "log-file" in a table that a loop reads.',
    CHANGE,
)
def turned_up_elsewhere(case: Case) -> bool:
    return case.diff.gained_more(case.check.kind.count_unread, case.claim.name)


@doubt(
    "definition may have moved",
    'A commit took a definition away, but today\'s code still has the name, such as "log-file" in a table.',
    HISTORY,
)
def still_in_the_code(case: Case) -> bool:
    return not case.is_surely_renamed and is_unread_somewhere(case.project, case.check.kind, case.claim.name)


@remembered
def is_unread_somewhere(project: Project, kind: Kind, name: str) -> bool:
    files = project.files_containing("code", bare_name(name), any_spelling=True)
    return any(kind.count_unread(file, name) for file in files)


@doubt(
    "parser was replaced by one that is not understood",
    "Most of a file's names went at once and this one is still spelled, as when argparse gives way to a parser of the "
    "project's own.",
    CHANGE,
)
def parser_was_rewritten(case: Case) -> bool:
    if not case.was.code or case.is_surely_renamed:
        return False
    before, after = case.diff.definitions(case.check.kind)
    had = {one.definition.name for one in before if one.file.path == case.was.code.path}
    has = {one.definition.name for one in after}
    all_went = len(had) > 1 and not has
    most_went = len(had) >= _SEVERAL and len(had - has) > len(had) / 2
    if all_went and any(flag_key(case.claim.name).encode() in new.folded for _, new in case.diff.code):
        return True
    return (all_went or most_went) and case.check.seems_defined(case.claim, case.doc, case.project)
