"""Everything that Hermes calls. Nothing raises out of here: a hook that fails can block the agent's tool."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from .hooks import Hooks

CHANGING_TOOLS = ("write_file", "patch", "terminal", "execute_code")
PROCESS_TOOL = "process"  # through which the agent learns that a background command has ended
_NEWER_NAMES = {"process_manage": PROCESS_TOOL}  # tools that Hermes renamed after 0.19

T = TypeVar("T")


class Plugin:
    def __init__(self, ctx: Any) -> None:
        self._ctx = ctx
        self._hooks: Hooks | None = None  # made by the first call that needs it
        self._lock = threading.Lock()

    def pre_tool_call(self, tool_name: str = "", args: object = None, **given: Any) -> None:
        if tool_name in CHANGING_TOOLS:
            _quietly(lambda: self._loaded().before(tool_name, args, given))

    def transform_tool_result(
        self, tool_name: str = "", args: object = None, result: object = None, **given: Any
    ) -> str | None:
        tool = _NEWER_NAMES.get(str(tool_name), tool_name)
        if tool in CHANGING_TOOLS or (tool == PROCESS_TOOL and self._hooks):
            return _quietly(lambda: self._loaded().after(tool, args, result, given))
        return None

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
    """Also logs it. The import is late, because Hermes loads this module at every start."""
    from ..agent import errors

    return errors.described(error)
