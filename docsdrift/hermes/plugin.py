"""Everything that Hermes calls. Nothing raises out of here: a hook that fails can block the agent's tool."""

import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from .facts import PROCESS_TOOL, is_isolated

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from .hooks import Hooks

CHANGING_TOOLS = ("write_file", "patch", "terminal", "execute_code")
DELEGATING_TOOL = "delegate_task"
_NEVER_CHANGE_A_PROJECT = ("read_", "search_", "skill", "docs_drift_")  # how their names begin
_WORDS_FOR_A_FILE = ("path", "file", "dir", "source")
_NEWER_NAMES = {"process_manage": PROCESS_TOOL}  # tools that Hermes renamed after 0.19

T = TypeVar("T")


class Plugin:
    def __init__(self, ctx: Any) -> None:
        self._ctx = ctx
        self._hooks: Hooks | None = None  # made by the first call that needs it
        self._is_middleware_in_use = False
        self._lock = threading.Lock()

    def around_tool(
        self, next_call: Callable[[object], object], tool_name: str = "", args: object = None, **given: Any
    ) -> object:
        """The tool's result, with an entry if there is news. Unlike a hook's, no other plugin's change displaces it."""
        if not callable(next_call):  # Hermes then runs the tool without this middleware
            raise TypeError("next_call did not reach the plugin's process")
        self._is_middleware_in_use = True
        self._before(tool_name, args, given, is_running=True)
        result = next_call(args)
        return self._with_news(tool_name, args, result, given) or result

    def pre_tool_call(self, tool_name: str = "", args: object = None, **given: Any) -> None:
        self._before(tool_name, args, given, is_running=False)

    def transform_tool_result(
        self, tool_name: str = "", args: object = None, result: object = None, **given: Any
    ) -> str | None:
        return None if self._is_middleware_in_use else self._with_news(tool_name, args, result, given)

    def subagent_stop(self, **given: Any) -> None:
        if self._hooks:
            _quietly(lambda: self._loaded().subagent_ended(given))

    def pre_verify(self, **given: Any) -> dict[str, str] | None:
        message = self._hooks and _quietly(lambda: self._loaded().reminder(given))
        return {"action": "continue", "message": message} if message else None

    def pre_llm_call(self, **given: Any) -> dict[str, str] | None:
        context = self._hooks and _quietly(lambda: self._loaded().new_turn(given))
        return {"context": context} if context else None

    def scan(self, args: object = None, **given: Any) -> str:
        return self._tool("scan", args, given)

    def explain(self, args: object = None, **given: Any) -> str:
        return self._tool("explain", args, given)

    def related(self, args: object = None, **given: Any) -> str:
        return self._tool("related", args, given)

    def drift(self, raw: str = "", **_: Any) -> str:
        try:
            from ..agent.slash import answer

            return answer(raw or "", self._loaded().workspace(None))
        except Exception as error:
            return f"docs-drift: {_described(error)}"

    def _before(self, tool: str, args: object, given: dict[str, Any], is_running: bool) -> None:
        if tool in CHANGING_TOOLS or _is_given_a_file(tool, args):
            _quietly(lambda: self._loaded().before(tool, args, given, is_running))

    def _with_news(self, tool_name: str, args: object, result: object, given: dict[str, Any]) -> str | None:
        tool = _NEWER_NAMES.get(str(tool_name), tool_name)
        is_followed = tool in (PROCESS_TOOL, DELEGATING_TOOL) or _is_given_a_file(tool, args)
        if tool in CHANGING_TOOLS or (is_followed and self._hooks):
            return _quietly(lambda: self._loaded().after(tool, args, result, given))
        return None

    def _tool(self, name: str, args: object, given: dict[str, Any]) -> str:
        import json

        try:
            from ..agent.tools import TOOLS

            answer = TOOLS[name]({} if args is None else args, self._loaded().workspace(given))
        except Exception as error:
            answer = {"error": _described(error)}
        return json.dumps(answer, ensure_ascii=False)

    def _loaded(self) -> "Hooks":
        with self._lock:
            if self._hooks is None:
                from .hooks import Hooks

                self._hooks = Hooks(self._ctx)
            return self._hooks


def may_refuse_calls() -> bool:
    """Whether this Hermes refuses a tool call if `pre_tool_call` is late, or still busy with another. 0.19 does not."""
    modules = (sys.modules.get(name) for name in ("hermes_cli.plugins", "hermes_agent.hermes_cli.plugins"))
    return is_isolated() or any(hasattr(module, "_resolve_hook_callback_timeout") for module in modules)


def _is_given_a_file(tool: object, args: object) -> bool:
    """Whether a call of some other tool, such as an MCP server's, may change a file: it has an argument like `path`."""
    if not isinstance(args, dict) or str(tool).startswith(_NEVER_CHANGE_A_PROJECT):
        return False
    return any(word in str(key).lower() for key in args for word in _WORDS_FOR_A_FILE)


def add_cli_arguments(parser: "ArgumentParser") -> None:
    from ..cli import add_arguments

    parser.allow_abbrev = False
    add_arguments(parser)


def run_cli(namespace: "Namespace") -> None:
    from ..cli import run

    raise SystemExit(run(namespace))  # Hermes ignores what a handler returns


def _quietly(action: Callable[[], T]) -> T | None:
    try:
        return action()
    except Exception as error:
        _described(error)
        return None


def _described(error: Exception) -> str:
    """An error in words, which is also logged. The import is late, because Hermes loads this module at every start."""
    from ..agent import errors

    return errors.described(error)
