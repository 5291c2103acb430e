"""The answer to one event."""

import json
import os

from ..model.errors import OutOfTime
from ..repo.deadline import Deadline
from ..repo.trees import WorkTree
from ..session.preferences import Preferences
from ..session.projects import project_of
from . import calls, events, look, state
from .events import MAIN, Event, Json, Moment
from .news import Message, has_unheard, own_ids
from .state import State, Watched, heard_by
from .visit import visit

MAX_REPOSITORIES = 16  # that are watched at once
MAX_REMINDERS = 5  # of one agent, whatever the host says: a last guard against a loop
_TOO_MANY = f"{MAX_REPOSITORIES} other repositories have open findings, and no more are watched"
_BUSY = "another call's check took too long; the next call makes up for this one"


def respond(event: Event) -> Json | None:
    """The answer, if any. No finding is told unless the state was saved, so none can be told again and again."""
    deadline = Deadline(Preferences().hook_time_budget_s)
    try:
        with state.opened(event.session, deadline) as known:
            answer = _answer(event, known, deadline)
    except OutOfTime:
        if event.moment is Moment.STOP:
            return events.to_the_user(f"docs-drift could not check: {_BUSY}")
        text = f"docs-drift: This call was not checked for stale docs.\n{json.dumps({'not_checked': _BUSY})}"
        return events.note(event, text) if event.moment is Moment.AFTER_TOOL else None
    except OSError as error:
        text = f"docs-drift checks nothing in this session: it cannot write to {state.folder()} ({error.strerror})."
        return events.to_the_user(text) if event.name == "SessionStart" else None
    return answer


def _answer(event: Event, known: State, deadline: Deadline) -> Json | None:
    message = Message(event.agent, event.cwd)
    repositories = known["repositories"]
    for root in [root for root in repositories if not os.path.isdir(root)]:  # such as a subagent's worktree
        del repositories[root]
    paths = (event.tool.folder, *event.tool.paths, event.cwd)
    named = [root for root in dict.fromkeys(project_of(path, event.cwd) for path in paths) if root]
    if event.moment is not Moment.STOP:
        _watch(named, event, known, message)
    if event.moment is Moment.AFTER_TOOL:
        calls.begin(event, named, known)  # again, in case the hook before the call did not run
    if event.moment is Moment.STOP and event.agent == MAIN:
        _hand_over(calls.ended_subagents(event, known), known)

    for root, watched in repositories.items():
        if root in named or _needs_a_look(event, watched):
            visit(event, WorkTree.at(root, deadline), known, message)

    if event.moment is Moment.TURN_STARTS:
        calls.start_turn(known)
    elif event.moment is Moment.BEFORE_TOOL:
        calls.begin(event, named, known)
    elif event.moment is Moment.STOP:
        return _at_stop(event, known, message)
    else:
        calls.end(event, known)
    still_open = sum(len(heard_by(event.agent, watched)["open"]) for watched in repositories.values())
    return events.note(event, message.note(still_open)) if message else None


def _at_stop(event: Event, known: State, message: Message) -> Json | None:
    calls.stop(event, known)
    reminders = known["reminders"].get(event.agent, 0)
    for_the_user = message.for_the_user()
    answer: Json = {}
    count = len(message.findings) + message.unconfirmed
    if count and reminders < MAX_REMINDERS:
        known["reminders"][event.agent] = reminders + 1
        answer = events.go_on(event, message.reminder())
    elif message.passages and not count:  # each is sent once, so these need no guard against a loop
        answer = events.go_on(event, message.reminder())
    elif event.agent != MAIN:
        _hand_over({event.agent}, known)
    elif count:
        for_the_user.append(f"docs-drift: {count} still open. After {MAX_REMINDERS} reminders the agent gets no more.")
    if for_the_user:
        answer |= events.to_the_user("\n".join(for_the_user))
    return answer or None


def _needs_a_look(event: Event, watched: Watched) -> bool:
    """Whether to visit a repository that the event does not name."""
    if event.moment is Moment.AFTER_TOOL:
        return has_unheard(event.agent, watched) or bool(heard_by(event.agent, watched)["outcomes"])
    if event.moment is Moment.STOP and event.agent != MAIN:
        return bool(own_ids(event.agent, watched))
    return event.moment is not Moment.BEFORE_TOOL


def _watch(roots: list[str], event: Event, known: State, message: Message) -> None:
    """Watches these repositories from now on. If there is no room, an idle one is forgotten, or the agent is told."""
    repositories = known["repositories"]
    for root in roots:
        if root not in repositories and len(repositories) >= MAX_REPOSITORIES:
            idle = next((one for one in repositories if one not in roots and _is_idle(one, known)), None)
            if not idle:
                if event.moment is Moment.AFTER_TOOL and state.digest(event.agent, root) not in known["problems"]:
                    known["problems"].append(state.digest(event.agent, root))
                    message.problem = _TOO_MANY
                continue
            del repositories[idle]
        repositories[root] = repositories.pop(root, state.new_watched())


def _is_idle(root: str, known: State) -> bool:
    watched = known["repositories"][root]
    has_findings = any(author["agent"] is not None for author in watched["authors"].values())
    is_in_use = any(root in call["roots"] for call in known["calls"].values())
    return not (has_findings or is_in_use or look.is_behind(watched))


def _hand_over(subagents: set[str], known: State) -> None:
    """What a subagent has left open, or has not been judged for, is its parent's from now on."""
    for watched in known["repositories"].values():
        for author in (*watched["authors"].values(), *watched["writers"].values(), *watched["put_away"].values()):
            if author["agent"] in subagents:
                author["agent"] = MAIN
        watched["leads"] = {one: MAIN if agent in subagents else agent for one, agent in watched["leads"].items()}
        watched["heard"] = {agent: heard for agent, heard in watched["heard"].items() if agent not in subagents}
