"""What is asked of Hermes beyond the plugin context. Releases differ, so each question has a fallback."""

import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from importlib import import_module

from ..agent.paths import resolved

_NEWER_PACKAGE = "hermes_agent"  # after 0.19, tools.terminal_tool may be hermes_agent.tools.terminal_tool
_DEFAULT_HOOK_TIMEOUT_S = 30.0
_LONGEST_HOOK_TIMEOUT_S = 600.0


def _ask(module: str, function: str, *arguments: object) -> object:
    """None if Hermes cannot answer. A module of its tools that is not yet loaded has no state to ask for."""
    try:
        loaded = sys.modules.get(f"{_NEWER_PACKAGE}.{module}")
        if loaded is None:
            loaded = sys.modules[module] if module.startswith("tools.") else import_module(module)
        return getattr(loaded, function)(*arguments)
    except Exception:
        return None


def start_folder() -> str:
    """Under `hermes -w` this is the worktree, while the process stays in the main checkout."""
    folder = _ask("agent.runtime_cwd", "resolve_agent_cwd") or os.environ.get("TERMINAL_CWD") or "."
    return os.path.realpath(os.path.expanduser(str(folder)))


def current_folder(task_id: str) -> str:
    """Where `cd` has taken the agent's terminal, or "". Relative paths of the file tools start there too."""
    folder = _ask("tools.terminal_tool", "get_session_cwd", task_id)
    return resolved(folder, "") if isinstance(folder, str) and folder else ""


def remote_backend() -> str:
    """The name of the terminal backend, if its files are not this machine's."""
    name = _ask("tools.terminal_scope", "terminal_env", "TERMINAL_ENV", "local") or os.environ.get("TERMINAL_ENV", "")
    name = str(name).strip().lower()
    return "" if name == "local" else name


def config_entry() -> Mapping[object, object]:
    """This plugin's entry in Hermes' configuration."""
    found = _configured("plugins", "entries", "docs-drift")
    return found if isinstance(found, Mapping) else {}


def hook_timeout() -> float:
    """The seconds after which a Hermes newer than 0.19 gives up on a hook. Its setting is read as Hermes reads it."""
    try:
        seconds = float(str(_configured("plugins", "hook_callback_timeout")))
    except ValueError:
        return _DEFAULT_HOOK_TIMEOUT_S
    if seconds == 0:  # switched off
        return float("inf")
    return min(seconds, _LONGEST_HOOK_TIMEOUT_S) if seconds > 0 else _DEFAULT_HOOK_TIMEOUT_S


def _configured(*keys: str) -> object:
    found = _ask("hermes_cli.config", "load_config_readonly") or _ask("hermes_cli.config", "load_config")
    for key in keys:
        found = found.get(key) if isinstance(found, Mapping) else None
    return found


def program() -> str:
    """How to start Hermes in its own terminal. That is a login shell, which on Debian drops a venv from PATH."""
    return shlex.quote(shutil.which("hermes", path=sysconfig.get_path("scripts")) or "hermes")
