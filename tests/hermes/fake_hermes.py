"""A stand-in for Hermes that calls the plugin as Hermes 0.19 does, and really carries out each tool call."""

import itertools
import json
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from docsdrift.hermes import register

CLI = """\
import argparse
import os


def main():
    parser = argparse.ArgumentParser(prog="tool")
    parser.add_argument("--alpha", default="one")
    parser.add_argument("--beta", type=int, default=5)
    parser.add_argument("--gamma", action="store_true")
    arguments = parser.parse_args()
    print(arguments, os.environ.get("TOOL_HOME"))
    return 0
"""
README = """\
# tool

| Option | Default | Meaning |
| --- | --- | --- |
| `--alpha` | `one` | the first |
| `--beta` | `5` | the second |
| `--gamma` | | the third |

Set the environment variable `TOOL_HOME` to move its files. See the [guide](docs/guide.md).
"""
PROJECT = {
    "pyproject.toml": '[project]\nname = "tool"\n\n[project.scripts]\ntool = "cli:main"\n',
    "cli.py": CLI,
    "README.md": README,
    "docs/guide.md": "# Guide\n\nNothing yet.\n",
    "util.py": "def double(number):\n    return number * 2\n",
}


class Context:
    """Keeps what `register` registers."""

    def __init__(self):
        self.hooks, self.tools, self.commands, self.cli_commands, self.skills = {}, {}, {}, {}, {}

    def register_hook(self, name, callback):
        self.hooks[name] = callback

    def register_middleware(self, kind, callback):
        self.middleware = {kind: callback}

    def register_tool(self, name, toolset, schema, handler):
        self.tools[name] = SimpleNamespace(toolset=toolset, schema=schema, handler=handler)

    def register_command(self, name, handler, description="", args_hint=""):
        self.commands[name] = handler

    def register_cli_command(self, name, help, setup_fn, handler_fn=None):
        self.cli_commands[name] = (setup_fn, handler_fn)

    def register_skill(self, name, path, description=""):
        self.skills[name] = path


class Hermes(Context):
    """One process, started in `folder`."""

    def __init__(self, monkeypatch, folder):
        super().__init__()
        self.start = folder
        self.settings = {}
        self.entry = {"settings": self.settings}
        self.folders = {}  # by task, once its terminal has moved
        modules = {
            "hermes_cli.config": {"load_config": lambda: {"plugins": {"entries": {"docs-drift": self.entry}}}},
            "agent.runtime_cwd": {"resolve_agent_cwd": lambda: self.start},
            "tools.terminal_tool": {"get_session_cwd": self.folders.get},
        }
        for name, functions in modules.items():
            monkeypatch.setitem(sys.modules, name, SimpleNamespace(__spec__=None, **functions))
        monkeypatch.delenv("TERMINAL_ENV", raising=False)
        register(self)


class Agent:
    """One session. Each tool method returns the `docs_drift` entry of its result, or None."""

    _numbers = itertools.count()

    def __init__(self, hermes, name="session"):
        self.hermes, self.name, self.task = hermes, name, f"task-of-{name}"
        self.turn_id = f"{name}:{self.task}:1"
        self.history = []

    @property
    def cwd(self):
        return Path(self.hermes.folders.get(self.task, self.hermes.start))

    def cd(self, folder):
        self.hermes.folders[self.task] = os.path.realpath(self.cwd / folder)

    def begin(self, tool, args, **ids):
        number = next(self._numbers)
        given = {"session_id": self.name, "tool_call_id": f"call-{number}", "api_request_id": f"request-{number}"}
        call = {"tool_name": tool, "args": args, "task_id": self.task, "turn_id": self.turn_id, **given, **ids}
        assert self.hermes.hooks["pre_tool_call"](**call, middleware_trace=[]) is None
        return call

    def end(self, call, result, delivered=True):
        original = json.dumps(result)
        text = self.hermes.hooks["transform_tool_result"](**call, result=original, status="ok", duration_ms=1)
        self.history.append({"role": "tool", "content": text if text and delivered else original})
        if text is None:
            return None
        changed = json.loads(text)
        entry = changed.pop("docs_drift")
        assert changed == result
        return entry

    def patch(self, path, old, new, delivered=True, **ids):
        call = self.begin("patch", {"path": str(path), "old_string": old, "new_string": new}, **ids)
        replace(self.cwd / path, old, new)
        return self.end(call, {"success": True, "files_modified": [os.path.realpath(self.cwd / path)]}, delivered)

    def write(self, path, content):
        call = self.begin("write_file", {"path": str(path), "content": content})
        (self.cwd / path).parent.mkdir(parents=True, exist_ok=True)
        (self.cwd / path).write_bytes(content.encode())
        return self.end(call, {"bytes_written": len(content), "files_modified": [os.path.realpath(self.cwd / path)]})

    @contextmanager
    def terminal(self, command="make format", tool="terminal", **args):
        """The body stands for what the command does. Afterwards, `.entry` is what the model was told."""
        call = self.begin(tool, {"command" if tool == "terminal" else "code": command, **args})
        done = SimpleNamespace(entry=None)
        yield done
        done.entry = self.end(call, {"output": "", "exit_code": 0, "error": None})

    def run(self, *actions, **args):
        with self.terminal(**args) as done:
            for action in actions:
                action()
        return done.entry

    def finish(self, attempt=0):
        """The reminder, if there is one."""
        answer = self.hermes.hooks["pre_verify"](session_id=self.name, attempt=attempt, changed_paths=[], coding=True)
        assert answer is None or answer["action"] == "continue"
        return answer and answer["message"]

    def next_turn(self):
        """What is added to the user's next message, if anything."""
        hook = self.hermes.hooks["pre_llm_call"]
        answer = hook(session_id=self.name, task_id=self.task, user_message="Go on.", conversation_history=self.history)
        return answer and answer["context"]

    def tool(self, name, **args):
        return json.loads(
            self.hermes.tools[f"docs_drift_{name}"].handler(args, task_id=self.task, session_id=self.name)
        )


def replace(path, old, new):
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new).encode())


def data(message):
    """The JSON that follows the sentences of a reminder."""
    return json.loads(message.partition("\n")[2])


def gist(said):
    """An entry or a reminder in short: findings by name, ids by their count, and no note."""
    if said is None:
        return None
    short = {}
    for key, value in (data(said) if isinstance(said, str) else said).items():
        if key in ("new", "added", "open", "related", "leads"):
            short[key] = sorted(item["name"] for item in value)
        elif key != "note":
            short[key] = (
                len(value) if key in ("resolved", "suppressed", "moved", "in_doubt") else key == "not_checked" or value
            )
    return short


def new(*names, still_open=None):
    return {"still_open": len(names) if still_open is None else still_open, "new": sorted(names)}


RESOLVED = {"still_open": 0, "resolved": 1}
NOT_CHECKED = {"still_open": 0, "not_checked": True}
