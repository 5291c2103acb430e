"""What one session's hook calls remember: a private file of paths, names, ids and commits, and no line of any file.

Every field is a plain JSON value.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NotRequired, TypedDict

from ..repo.deadline import Deadline
from ..session.ledger import Ledger, to_json
from .events import MAIN
from .lock import locked

VERSION = 3
KEPT_S = 14 * 24 * 3600  # after a session's last change of state


class Author(TypedDict):
    """Who made a change."""

    agent: str | None  # None for anybody outside the session: the user, or whoever wrote a commit that was pulled
    is_sure: bool


OUTSIDER = Author(agent=None, is_sure=True)


class Call(TypedDict):
    """A call of a tool that may still be writing."""

    agent: str
    roots: list[str]  # of the repositories that it runs in or names
    paths: list[str]  # a digest of each path that it names
    is_edit: bool  # it changes no other file than those
    is_background: bool  # it has given its result, and goes on


class Position(TypedDict):
    """Where git stood."""

    time: float
    head: str  # "" before the first commit
    former_heads: list[str]
    refs: dict[str, list[str]]  # the fields of `Refs`
    index: str  # a digest of the index's stamp; "" while it has a conflict


class Heard(TypedDict):
    """What one agent has been told of one repository."""

    open: list[str]  # the ids of findings
    outcomes: dict[str, str]  # by id: what has become of one of those. It has yet to hear this
    reminded: list[str]
    problem: str  # a digest of the last reason for `not_checked`, until a check works again


class Names(TypedDict):
    """The names that one changed file has to do with, each as a digest."""

    lost: list[str]  # since the commit that it is compared with
    gained: list[str]
    reported: list[str]  # of the findings at this file, open or not


class Watched(TypedDict):
    """One repository."""

    judged: Position | None  # at the last look that left nothing to judge. None until the repository is first seen
    stamps: dict[str, str]  # by path, of the files that differ from that commit: a digest of their size and times
    writers: dict[str, Author]  # by path: who last changed each of those
    waiting: list[str]  # the paths whose last change is not judged yet
    mover: Author | None  # of a move of HEAD, a branch or the stash that is not judged yet
    bases: dict[str, str]  # by path, of the changed files that bear on the docs: the commit to compare with
    names: dict[str, Names]  # by path, of those files and of the uncommitted ones
    is_judged_whole: bool  # the agents have changed nothing since a scan of all uncommitted files
    ledger: dict[str, object]  # of everybody's findings
    authors: dict[str, Author]  # by the id of each finding that is open there
    put_away: dict[str, Author]  # by id, of the findings that a stash or a checkout may bring back
    leads: dict[str, str | None]  # by a digest of each hint that was seen: the agent that has yet to hear it, if any
    heard: dict[str, Heard]  # by agent
    timeouts: int  # in a row
    calls_skipped: int  # since the last of them
    unreviewed: NotRequired[dict[str, str]]  # with `review_prose`, by path: the commit before the agents' change


class State(TypedDict):
    repositories: dict[str, Watched]  # by root, the one used last at the end
    calls: dict[str, Call]  # by a digest of the id, oldest first
    has_background: bool  # at the last stop, the host said that commands were still running
    reminders: dict[str, int]  # how many each agent has had
    problems: list[str]  # digests of the notes and passages that were said, and of problems of no watched repository


def new_state() -> State:
    return State(repositories={}, calls={}, has_background=False, reminders={}, problems=[])


def new_watched() -> Watched:
    return Watched(
        judged=None,
        stamps={},
        writers={},
        waiting=[],
        mover=None,
        bases={},
        names={},
        is_judged_whole=True,
        ledger=to_json(Ledger()),
        authors={},
        put_away={},
        leads={},
        heard={},
        timeouts=0,
        calls_skipped=0,
    )


def heard_by(agent: str, watched: Watched) -> Heard:
    return watched["heard"].setdefault(agent, Heard(open=[], outcomes={}, reminded=[], problem=""))


def folder() -> str:
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or ""
    if not os.path.isabs(base):  # a relative one would lie in the repository
        base = os.path.expanduser("~/.local/state")
    return os.path.join(base, "docs-drift")


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


@contextmanager
def opened(session: str, deadline: Deadline) -> Iterator[State]:
    """The session's state, for this call alone, and saved at the end. Raises OSError if it cannot be kept."""
    os.makedirs(folder(), mode=0o700, exist_ok=True)
    path = os.path.join(folder(), digest(session) + ".json")
    with locked(path + ".lock", deadline):
        state = _read(path)
        if not state:
            _remove_old_files()
            state = new_state()
        yield state
        _write(path, state)


def _read(path: str) -> State | None:
    """The stored state. A damaged file counts as none: a fresh start can lose a note, and cannot invent one."""
    try:
        with open(path, "rb") as file:
            stored = json.load(file)
        if stored["version"] == 1:
            return _of_version_1(stored["repositories"])
        state: State = stored["state"]
        return state if stored["version"] == VERSION and stored["digest"] == digest(json.dumps(state)) else None
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _of_version_1(repositories: dict[str, Any]) -> State:
    """The state of a session that began before an update. Its findings stay the agent's."""
    state = new_state()
    for root, old in repositories.items():
        watched = state["repositories"][root] = new_watched()
        agent = Author(agent=MAIN, is_sure=True)
        watched["judged"] = Position(
            time=int(old["since"]), head=str(old["commit"]), former_heads=[], refs={}, index=""
        )
        watched["mover"] = agent
        watched["put_away"] = dict.fromkeys(old["older"], OUTSIDER) | dict.fromkeys(old["open"], agent)
        watched["leads"] = dict.fromkeys([*old["said"], *old["older"]])
        watched["heard"][MAIN] = Heard(open=list(old["open"]), outcomes={}, reminded=list(old["reminded"]), problem="")
    return state


def _write(path: str, state: State) -> None:
    stored = {"version": VERSION, "digest": digest(json.dumps(state)), "state": state}
    with open(os.open(path + ".new", os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w", encoding="ascii") as file:
        file.write(json.dumps(stored))
    os.replace(path + ".new", path)


def _remove_old_files() -> None:
    for name in os.listdir(folder()):
        path = os.path.join(folder(), name)
        with suppress(OSError):  # another call may have been quicker
            if time.time() - os.lstat(path).st_mtime > KEPT_S:
                os.remove(path)
