"""Turns Hermes' hook calls into a session's events."""

import os
import time
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..agent.errors import described
from ..agent.paths import resolved
from ..repo.deadline import Deadline
from ..session.preferences import HostWording, Preferences
from ..session.registry import MAX_SESSIONS, Registry
from ..session.session import Session
from . import calls, host
from .config import Config
from .facts import PROCESS_TOOL, is_isolated

if TYPE_CHECKING:
    from ..agent.workspace import Workspace
    from ..service import Service

Given = Mapping[str, Any]
_HOW_TO_REVIEW = "load the skill docs-drift:review-prose with skill_view"
_ISOLATED = (
    "with plugins.isolation set to host, the plugin cannot see which folder the terminal is in; "
    "set it to in_process, or run docs-drift in the terminal"
)


class Hooks:
    clock = staticmethod(time.monotonic)

    def __init__(self, ctx: Any) -> None:
        self._config = Config(ctx)
        self._registry = Registry(HostWording(host.command_line(), _HOW_TO_REVIEW))
        self._scripts: dict[str, tuple[Session, Hashable]] = {}  # by task: the latest execute_code call

    def before(self, tool: str, args: object, given: Given, is_running: bool) -> None:
        """`is_running`: the call is past every hook that could have blocked it, and may have been seen there."""
        preferences, deadline = self._begin()
        if not _is_on(preferences) or not isinstance(args, Mapping):
            return
        task = _id(given, "task_id")
        script = self._script_around(tool, given)
        session = script[0] if script else self._session(given)
        if backend := host.remote_backend():
            session.cannot_check(f"files are changed through the {backend} terminal backend, not on this machine")
            return
        if is_isolated() and not _says_where(args):
            session.cannot_check(_ISOLATED)
        start = host.start_folder()
        cwd = host.current_folder(task) or start
        key = _key(tool, args, given)
        if is_running and not script and session.is_under_way(key):
            return
        folder = resolved(calls.text_of(args, "workdir"), cwd) or cwd
        paths = calls.edited_paths(args, cwd) if tool in calls.EDIT_TOOLS else calls.named_paths(args, folder)
        try:
            if script:  # the model sees only the script's own result, so that is where its changes are reported
                session.extend_command(script[1], folder, paths, start, deadline)
            elif tool in calls.EDIT_TOOLS:
                session.before_edit(key, paths, start, deadline, _id(given, "api_request_id"))
            else:
                session.before_command(key, folder, paths, start, deadline, calls.text_of(args, "command"))
        except Exception as error:  # silence would pass for an all-clear
            session.cannot_check(described(error))
        if tool == "execute_code":
            self._scripts.pop(task, None)
            self._scripts[task] = session, key
            for old in list(self._scripts)[:-MAX_SESSIONS]:
                self._scripts.pop(old, None)

    def after(self, tool: str, args: object, result: object, given: Given) -> str | None:
        preferences, deadline = self._begin()
        if not _is_on(preferences) or not isinstance(args, Mapping) or self._script_around(tool, given):
            return None
        session = self._session(given)
        task = _id(given, "task_id")
        if tool == "execute_code":
            self._scripts.pop(task, None)
        outcome = calls.parsed(result)
        key = _key(tool, args, given)
        if tool == PROCESS_TOOL and not (calls.has_ended(outcome or {}) and session.is_under_way(key)):
            return None
        process = calls.text_of(outcome or {}, "session_id") if tool == "terminal" else ""
        changed = calls.reported_paths(outcome or {}) if tool in calls.EDIT_TOOLS and not host.remote_backend() else []
        start = host.start_folder()
        cwd = host.current_folder(task) or start
        try:
            goes_on_as = (PROCESS_TOOL, process) if process else None
            is_complete = session.after_call(key, changed, start, cwd, preferences, deadline, goes_on_as)
        except Exception as error:  # silence would pass for an all-clear
            session.cannot_check(described(error))
            is_complete = True
        reaches_model = _id(given, "session_id") or _id(given, "tool_call_id")
        if not (is_complete and reaches_model and preferences.report_after_edit) or outcome is None:
            return None
        entry = None if calls.ENTRY in outcome else session.news(preferences)
        return calls.with_entry(str(result), outcome, entry) if entry else None

    def reminder(self, given: Given) -> str:
        preferences, deadline = self._begin()
        session = self._registry.get(_name(given))
        if not session or not preferences.may_remind:
            return ""
        if given.get("attempt") == 0:  # a new turn. The converse does not hold: all plugins share the count
            session.allow_reminder()
        return session.reminder(preferences, deadline)

    def new_turn(self, given: Given) -> str:
        preferences, deadline = self._begin()
        session = self._registry.get(_name(given))
        if not session or not _is_on(preferences):
            return ""
        session.start_turn(deadline)
        return session.mention(_search_of(given.get("conversation_history")), preferences, deadline)

    def subagent_ended(self, given: Given) -> None:
        preferences, deadline = self._begin()
        subagent, parent = self._registry.get(_id(given, "child_session_id")), _id(given, "parent_session_id")
        if subagent and parent and _is_on(preferences):
            session = self._session({"session_id": parent, "turn_id": given.get("parent_turn_id")})
            session.take_over(subagent, preferences, deadline)

    def workspace(self, given: Given | None) -> "Workspace":
        """The workspace of a tool's call. `given` is None for the slash command, which is told of no session."""
        from ..agent.workspace import Workspace

        start = host.start_folder()
        cwd = given and host.current_folder(_id(given, "task_id"))
        told = partial(self._registry.find, asker=_name(given) if given else None)
        backend = host.remote_backend()
        refusal = (
            f"the files are behind the {backend} terminal backend; run docs-drift there instead" if backend else ""
        )
        if is_isolated() and not os.environ.get("TERMINAL_CWD"):
            refusal = refusal or _ISOLATED
        return Workspace(self._service, start, cwd or start, self._config.read().scan, told, refusal)

    @cached_property
    def _service(self) -> "Service":
        from ..agent.workspace import TIME_LIMIT_S
        from ..service import Service

        return Service(self._registry.cache, TIME_LIMIT_S)

    def _begin(self) -> tuple[Preferences, Deadline]:
        preferences = self._config.read()
        return preferences, Deadline(preferences.hook_time_budget_s, self.clock)

    def _session(self, given: Given) -> Session:
        # Compression can give a session a new id in mid-turn. The turn's id still starts with the old one.
        return self._registry.open(_name(given), formerly=_id(given, "turn_id").rpartition(":")[0].partition(":")[0])

    def _script_around(self, tool: str, given: Given) -> tuple[Session, Hashable] | None:
        """The execute_code call that a call is nested in. Such a call has the same task and no id of its own."""
        script = self._scripts.get(_id(given, "task_id"))
        is_nested = script and tool != "execute_code" and not _id(given, "tool_call_id")
        return script if script and is_nested and script[0].is_under_way(script[1]) else None


def _is_on(preferences: Preferences) -> bool:
    return preferences.report_after_edit or preferences.may_remind


def _says_where(args: Mapping[str, object]) -> bool:
    """Whether a call names its file or its folder in full."""
    return os.path.isabs(calls.text_of(args, "path") or calls.text_of(args, "workdir"))


def _id(given: Given, key: str) -> str:
    return str(given.get(key) or "")


def _name(given: Given) -> str:
    return _id(given, "session_id") or _id(given, "task_id") or "default"


def _key(tool: str, args: Mapping[str, object], given: Given) -> Hashable:
    """What tells a call from the others. Its id is not enough: some providers give every call of an answer the same."""
    if tool == PROCESS_TOOL:
        return tool, calls.text_of(args, "session_id")
    return _id(given, "tool_call_id"), tool, calls.text_of(args, "path")


def _search_of(history: object) -> Callable[[str], bool]:
    """Whether a text is in a tool result of the conversation. With no results to look at, it is taken to be."""

    def arrived(text: str) -> bool:
        messages = history if isinstance(history, list) else []
        results = [str(m.get("content")) for m in messages if isinstance(m, dict) and m.get("role") == "tool"]
        return not results or any(text in result for result in results)

    return arrived
