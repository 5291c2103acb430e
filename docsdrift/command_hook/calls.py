"""The calls that are under way in a session, and so who has written a file."""

from .events import MAIN, Event, Moment
from .state import OUTSIDER, Author, Call, State, digest

MAX_CALLS = 64  # a call that the user refuses never ends, so the oldest is dropped


def begin(event: Event, roots: list[str], state: State) -> None:
    tool, calls = event.tool, state["calls"]
    paths = [digest(path) for path in tool.paths]
    calls[_key(event)] = Call(agent=event.agent, roots=roots, paths=paths, is_edit=tool.is_edit, is_background=False)
    if len(calls) > MAX_CALLS:
        del calls[next(iter(calls))]


def end(event: Event, state: State) -> None:
    call = state["calls"].pop(_key(event))
    if event.tool.goes_on:
        call["is_background"] = True
        state["calls"][digest("background", _key(event))] = call


def start_turn(state: State) -> None:
    """Forgets the calls of the turn before. The look that came first has seen what they wrote since its stop."""
    state["calls"] = {
        key: call
        for key, call in state["calls"].items()
        if (state["has_background"] if call["is_background"] else call["agent"] != MAIN)
    }


def stop(event: Event, state: State) -> None:
    """Forgets the calls of an agent that stops, except those that go on in the background."""
    calls = {key: one for key, one in state["calls"].items() if one["agent"] != event.agent or one["is_background"]}
    if event.agent == MAIN and event.background is not None:
        state["has_background"] = any(kind != "subagent" for kind in event.background)
        if state["has_background"]:  # also one that the user sent there, or that took too long
            roots = list(state["repositories"])
            calls["background"] = Call(agent=MAIN, roots=roots, paths=[], is_edit=False, is_background=True)
        else:
            calls = {key: call for key, call in calls.items() if not call["is_background"]}
    state["calls"] = calls


def ended_subagents(event: Event, state: State) -> set[str]:
    """The subagents that no longer run when their parent stops. One that was cancelled has had no stop of its own."""
    agents = {agent for watched in state["repositories"].values() for agent in watched["heard"]} - {MAIN}
    if event.background is None:
        return agents - {call["agent"] for call in state["calls"].values()}
    if any(kind != "shell" for kind in event.background):
        return set()
    state["calls"] = {key: call for key, call in state["calls"].items() if call["agent"] not in agents}
    return agents


def author_of(path: str, root: str, event: Event, state: State, is_unseen: bool) -> Author:
    """Who has changed a file since the last look. `path` is absolute, or "" for what git did.

    An edit of that file comes before a command that names it, and that before any other command.
    `is_unseen`: calls have come and gone since the last look.
    """
    if is_unseen:
        return Author(agent=MAIN, is_sure=False)
    name = digest(path)
    claims = {
        key: (call["is_edit"], name in call["paths"], not call["is_background"])
        for key, call in state["calls"].items()
        if name in call["paths"] or (root in call["roots"] and not call["is_edit"])
    }
    if not claims:
        # Before a stop, a tool for which no hook runs may have written it.
        return Author(agent=MAIN, is_sure=False) if event.moment is Moment.STOP else OUTSIDER
    best = max(claims.values())
    likeliest = {key: state["calls"][key] for key in claims if claims[key] == best}
    agents = [call["agent"] for call in likeliest.values()]
    if len(set(agents)) > 1:
        return Author(agent=MAIN if MAIN in agents else agents[0], is_sure=False)
    return Author(agent=agents[0], is_sure=any(_surely_runs(key, call, event) for key, call in likeliest.items()))


def _surely_runs(key: str, call: Call, event: Event) -> bool:
    """Whether a call was at work until now. An agent's earlier one may have been refused, or interrupted."""
    if call["is_background"]:
        return False
    return call["agent"] != event.agent or (event.moment is Moment.AFTER_TOOL and key == _key(event))


def _key(event: Event) -> str:
    return digest(event.agent, event.tool.id)
