"""What a host says has happened, and the shapes in which it takes an answer."""

import json
import os
from enum import Enum, auto
from typing import NamedTuple

from ..agent.paths import named_paths, paths_in_patch, resolved
from ..model.errors import DriftError

Json = dict[str, object]


class Moment(Enum):
    TURN_STARTS = auto()
    BEFORE_TOOL = auto()
    AFTER_TOOL = auto()
    STOP = auto()


_MOMENTS = {
    **dict.fromkeys(("SessionStart", "UserPromptSubmit", "BeforeAgent"), Moment.TURN_STARTS),
    **dict.fromkeys(("PreToolUse", "BeforeTool"), Moment.BEFORE_TOOL),
    **dict.fromkeys(("PostToolUse", "PostToolUseFailure", "PostToolBatch", "AfterTool"), Moment.AFTER_TOOL),
    **dict.fromkeys(("Stop", "AfterAgent"), Moment.STOP),
}


class Event(NamedTuple):
    name: str  # as the host spells it
    moment: Moment
    session: str
    cwd: str
    paths: list[str]  # that the tool's call names, real and absolute
    was_asked_to_go_on: bool  # at a stop: some hook has already prolonged this turn


def read_event(data: bytes) -> Event | None:
    """None for an event that is of no interest."""
    try:
        given = json.loads(data)
    except (ValueError, RecursionError):
        raise DriftError("the hook's input is not JSON") from None
    name, session = _text(given, "hook_event_name"), _text(given, "session_id")
    if not name or not session:
        raise DriftError("the hook's input needs hook_event_name and session_id")
    if name not in _MOMENTS:
        return None
    if name == "SessionStart" and _text(given, "source") == "compact":  # it can come in the middle of a turn
        return None
    cwd = os.path.realpath(_text(given, "cwd") or ".")
    paths = _paths(given.get("tool_input"), cwd)
    return Event(name, _MOMENTS[name], session, cwd, paths, given.get("stop_hook_active") is True)


def _paths(tool_input: object, cwd: str) -> list[str]:
    """They only say which repositories to look at. What changed there is for git to say."""
    command = _text(tool_input, "command")
    typed = [path for path in (_text(tool_input, "file_path"), *paths_in_patch(command)) if path]
    found = [resolved(path, cwd) for path in typed] if typed else named_paths(command, cwd)
    return [path for path in found if path]


def _text(given: object, key: str) -> str:
    value = given.get(key) if isinstance(given, dict) else None
    return value if isinstance(value, str) else ""


def note(event: Event, text: str) -> Json:
    """Reaches the model beside the tool's result."""
    return {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": text}}


def go_on(text: str) -> Json:
    """Starts one more round instead of the stop."""
    return {"decision": "block", "reason": text}


def to_the_user(text: str) -> Json:
    return {"systemMessage": text}
