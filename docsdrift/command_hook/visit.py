"""What one event does in one repository."""

from ..model.errors import DriftError, OutOfTime, origin
from ..repo.trees import WorkTree
from ..session.problems import CALLS_PER_RETRY, MAX_FAILURES
from ..settings.switches import Switches, load_switches
from . import calls, look
from .events import MAIN, Event, Moment
from .news import Message, has_unheard, own_ids
from .state import State, Watched, heard_by

_OUT_OF_TIME = "the time budget ran out"
_PAUSED = "the time budget keeps running out, so checking is paused"
_SEEN_LATE = "the repository was first seen after this call, so the changes made until now were not checked"
_LACKS_LEADS = "the time budget ran out in the search for leads"


def visit(event: Event, work: WorkTree, state: State, message: Message) -> None:
    """Brings the repository's state up to date, and puts what is to be said into `message`."""
    watched = state["repositories"][work.root]
    heard = heard_by(event.agent, watched)
    switches = load_switches(work, {})
    reminds = event.may_remind and switches.nudge_before_finish
    problem: str | None
    try:
        problem = _PAUSED if _is_paused(event, watched) else _check(event, work, state, message, switches)
        if reminds and switches.review_prose and event.agent == MAIN and "unreviewed" in watched:
            message.take_passages(work, watched, state["problems"])
    except OutOfTime:
        watched["timeouts"] += 1
        watched["calls_skipped"] = 0
        problem = _PAUSED if watched["timeouts"] >= MAX_FAILURES else _OUT_OF_TIME
    except Exception as error:  # silence would pass for an all-clear
        problem = str(error) if isinstance(error, DriftError) else f"a bug in docs-drift at {origin(error)}"
        if reminds:
            message.take_unconfirmed(problem, watched)
    if problem is not None and event.moment in (Moment.AFTER_TOOL, Moment.STOP):
        message.take_problem(problem, heard)
    if event.moment is Moment.AFTER_TOOL:
        message.take_outcomes(heard)


def _is_paused(event: Event, watched: Watched) -> bool:
    """Whether to leave a repository alone that keeps running out of time. It is tried now and then, and at a stop."""
    if watched["timeouts"] < MAX_FAILURES or event.moment is Moment.STOP:
        return False
    if event.moment is Moment.AFTER_TOOL:
        watched["calls_skipped"] += 1
    return watched["calls_skipped"] < CALLS_PER_RETRY


def _check(event: Event, work: WorkTree, state: State, message: Message, switches: Switches) -> str | None:
    """Why something was not checked; "" if all was, and None if there was nothing to check."""
    watched = state["repositories"][work.root]
    is_first = watched["judged"] is None
    is_unseen = watched["timeouts"] >= MAX_FAILURES  # no call has looked for a while
    problem = look.look(work, watched, lambda path: calls.author_of(path, work.root, event, state, is_unseen))
    is_after_tool = event.moment is Moment.AFTER_TOOL
    whole = event.may_remind and not watched["is_judged_whole"]
    heard = heard_by(event.agent, watched)
    reminds = event.may_remind and switches.nudge_before_finish
    is_due = reminds and not own_ids(event.agent, watched) <= set(heard["reminded"])
    is_due = is_due or (is_after_tool and has_unheard(event.agent, watched))
    if not (look.is_behind(watched) or whole or is_due):
        look.settle(work, watched)
        watched["timeouts"] = 0
        return problem or None

    from .judge import judge  # only here, since most calls change nothing

    if whole:
        watched["is_judged_whole"] = True  # if that takes too long, the next stop does without
    found = judge(work, watched, event.agent if is_after_tool else None, whole, switches)
    watched["timeouts"] = watched["timeouts"] + 1 if found.lacks_leads else 0
    own = own_ids(event.agent, watched)
    if is_after_tool or event.may_remind:
        message.take_notes(work.root, found, state["problems"])
    if is_after_tool:
        message.take_findings(work.root, found, own.difference(heard["open"]), watched)
        message.take_hints(work.root, found, watched)
    elif reminds and not own <= set(heard["reminded"]):  # each finding leads to one reminder at most
        message.take_findings(work.root, found, own, watched)
        heard["reminded"] = sorted(own.union(heard["reminded"]))
    if is_first and (found.open or found.hints):
        return _SEEN_LATE
    return problem or found.not_checked or (_LACKS_LEADS if found.lacks_leads else "")
