"""What one session's hook calls remember: a small private file of ids and commits, never of file contents."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from ..repo.deadline import Deadline

VERSION = 1
KEPT_S = 14 * 24 * 3600  # after a session's last change of state
_ABANDONED_S = 30  # a lock that is this old was left by a call that was killed


class Watched(NamedTuple):
    """One repository. An id is a finding's, or a digest that stands for a lead or a problem."""

    commit: str  # HEAD when the session met it; "" before the first commit
    since: int  # that moment, in seconds
    files: str = ""  # a digest of the names, sizes and times of the changed files, at the last complete look
    older: tuple[str, ...] = ()  # what was there without the agent's doing
    open: tuple[str, ...] = ()  # the findings that the agent has been told of
    said: tuple[str, ...] = ()  # leads and problems that it has been told of
    reminded: tuple[str, ...] = ()
    reminders: int = 0
    has_start: bool = False  # whether `older` is known
    is_behind: bool = False  # the agent's last change could not be checked


State = dict[str, Watched]  # by root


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
    with _locked(path + ".lock", deadline):
        before = _read(path)
        if not before:
            _remove_old_files()
        state = dict(before)
        yield state
        if state != before:
            _write(path, state)


@contextmanager
def _locked(path: str, deadline: Deadline) -> Iterator[None]:
    while True:
        try:
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
            break
        except FileExistsError:
            deadline.check()
            _remove_if_older(path, _ABANDONED_S)
            time.sleep(0.02)
    try:
        yield
    finally:
        with suppress(OSError):
            os.remove(path)


def _read(path: str) -> State:
    """A damaged file counts as none: the session starts afresh, which can lose a note and cannot invent one."""
    try:
        with open(path, "rb") as file:
            stored = json.load(file)
        if stored["version"] != VERSION:
            return {}
        return {root: _watched(fields) for root, fields in stored["repositories"].items()}
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _watched(fields: dict[str, object]) -> Watched:
    like = Watched("", 0)
    values = [tuple(map(str, value)) if isinstance(value, list) else value for value in map(fields.get, like._fields)]
    if list(map(type, values)) != list(map(type, like)):
        raise ValueError("a field has the wrong type")
    return Watched._make(values)


def _write(path: str, state: State) -> None:
    stored = {"version": VERSION, "repositories": {root: watched._asdict() for root, watched in state.items()}}
    with open(os.open(path + ".new", os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w", encoding="ascii") as file:
        json.dump(stored, file)
    os.replace(path + ".new", path)


def _remove_old_files() -> None:
    for name in os.listdir(folder()):
        _remove_if_older(os.path.join(folder(), name), KEPT_S)


def _remove_if_older(path: str, seconds: int) -> None:
    with suppress(OSError):  # another call may have been quicker
        if time.time() - os.lstat(path).st_mtime > seconds:
            os.remove(path)
