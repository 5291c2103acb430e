"""What is asked of Hermes beyond the plugin context. Releases differ, so each question has a fallback."""

import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from importlib import import_module

from ..agent.paths import resolved
from .facts import is_isolated

_NEWER_PACKAGE = "hermes_agent"  # after 0.19, tools.terminal_tool may be hermes_agent.tools.terminal_tool


def _ask(module: str, function: str, *arguments: object) -> object:
    """The answer of one of Hermes' functions, or None if it cannot answer.

    A module of its tools that is not yet loaded has no state to ask for.
    """
    try:
        loaded = sys.modules.get(f"{_NEWER_PACKAGE}.{module}")
        if loaded is None:
            loaded = sys.modules[module] if module.startswith("tools.") else import_module(module)
        return getattr(loaded, function)(*arguments)
    except Exception:
        return None


def start_folder() -> str:
    """The folder that Hermes was started in. Under `hermes -w` it is the worktree, though the process stays outside."""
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


def _configured(*keys: str) -> object:
    found = _ask("hermes_cli.config", "load_config_readonly") or _ask("hermes_cli.config", "load_config")
    for key in keys:
        found = found.get(key) if isinstance(found, Mapping) else None
    return found


def command_line() -> str:
    """How to start docs-drift in Hermes' terminal. That is a login shell, which on Debian drops a venv from PATH."""
    if is_isolated():  # Hermes then has no subcommand for it
        return shlex.join([sys.executable, os.path.dirname(os.path.dirname(__file__))])
    return shlex.join([shutil.which("hermes", path=sysconfig.get_path("scripts")) or "hermes", "docs-drift"])
