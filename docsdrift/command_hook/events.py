"""What a host says has happened, and the shapes in which it takes an answer."""

import json
import os
import re
from enum import Enum, auto
from typing import NamedTuple

from ..agent.paths import named_paths, paths_in_patch, resolved
from ..model.errors import DriftError
from ..model.patterns import regex

Json = dict[str, object]
MAIN = ""  # the id of the agent that the user talks to. A subagent has one of its own

# The "&" that leaves a command running: `make docs &`. Not that of `a && b`, `2>&1` or PowerShell's `& tool`.
_DETACHED = regex(r"(?<![&|>])&[ \t]*+(?:$|\)|disown|echo|sleep)", re.MULTILINE)


class Moment(Enum):
    TURN_STARTS = auto()
    BEFORE_TOOL = auto()
    AFTER_TOOL = auto()
    STOP = auto()


_MOMENTS = {
    **dict.fromkeys(("SessionStart", "UserPromptSubmit", "BeforeAgent"), Moment.TURN_STARTS),
    **dict.fromkeys(("PreToolUse", "BeforeTool"), Moment.BEFORE_TOOL),
    **dict.fromkeys(("PostToolUse", "PostToolUseFailure", "PostToolBatch", "AfterTool"), Moment.AFTER_TOOL),
    **dict.fromkeys(("Stop", "SubagentStop", "AfterAgent"), Moment.STOP),
}


class Tool(NamedTuple):
    """A call of a tool. Its paths say where to look and who may have written. What changed is for git to say."""

    id: str  # the same before and after the call
    folder: str  # that it runs in
    paths: list[str]  # that it names, real and absolute
    is_edit: bool  # it changes no other file than those
    goes_on: bool  # in the background, after its result


class Event(NamedTuple):
    name: str  # as the host spells it
    moment: Moment
    is_from_claude: bool
    session: str
    agent: str
    cwd: str
    tool: Tool
    may_remind: bool  # it is a stop, and no hook has prolonged this turn yet
    background: list[str] | None  # at a stop: the type of each task that still runs. None if the host does not say


def read_event(data: bytes, host: str) -> Event | None:
    """The event, or None if it is of no interest."""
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
    tasks = given.get("background_tasks")
    return Event(
        name=name,
        moment=_MOMENTS[name],
        is_from_claude=host == "claude" and "turn_id" not in given,  # Codex runs the same plugin, and sends that key
        session=session,
        agent=_text(given, "agent_id"),
        cwd=cwd,
        tool=_tool(given, cwd),
        may_remind=_MOMENTS[name] is Moment.STOP and given.get("stop_hook_active") is not True,
        background=[_text(task, "type") for task in tasks] if isinstance(tasks, list) else None,
    )


def _tool(given: Json, cwd: str) -> Tool:
    arguments = given.get("tool_input")
    arguments = arguments if isinstance(arguments, dict) else {}
    command = _text(arguments, "command")
    folder = resolved(_text(arguments, "dir_path"), cwd) or cwd
    typed = [_text(arguments, "file_path"), _text(arguments, "notebook_path"), *paths_in_patch(command)]
    edited = [resolved(path, folder) for path in typed if path]
    is_background = arguments.get("run_in_background") is True or arguments.get("is_background") is True
    return Tool(
        id=_text(given, "tool_use_id") or command + "".join(typed),  # Gemini gives no id
        folder=folder,
        paths=[path for path in edited or named_paths(command, folder) if path],
        is_edit=bool(edited) and (not command or command.startswith("*** Begin Patch")),
        goes_on=is_background or (not edited and bool(_DETACHED.search(command))),
    )


def _text(given: object, key: str) -> str:
    value = given.get(key) if isinstance(given, dict) else None
    return value if isinstance(value, str) else ""


def note(event: Event, text: str) -> Json:
    """The answer that reaches the model beside the tool's result."""
    return {"hookSpecificOutput": {"hookEventName": event.name, "additionalContext": text}}


def go_on(event: Event, text: str) -> Json:
    """The answer that starts one more round instead of the stop. Claude Code would show a "block" as an error."""
    return note(event, text) if event.is_from_claude else {"decision": "block", "reason": text}


def to_the_user(text: str) -> Json:
    return {"systemMessage": text}
