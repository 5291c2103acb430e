"""One small driver for each host. `change` makes a tool call, and gives what the agent is told of it."""

import json
import subprocess
import sys
from pathlib import Path

from hermes.fake_hermes import Agent, Hermes
from repos import git_environment

PACKAGE = Path(__file__).resolve().parents[2] / "docsdrift"


class InHermes:
    def __init__(self, root, monkeypatch):
        self.agent = Agent(Hermes(monkeypatch, root))

    def change(self, *actions, command="make format"):
        return self.agent.run(*actions, command=command)

    def finish(self):
        return self.agent.finish()


class InCommandHook:
    """A new process for each event, so all that it knows has been through its state file."""

    def __init__(self, root, monkeypatch):
        self.root = root
        self.send("SessionStart")

    def send(self, name, **more):
        event = {"hook_event_name": name, "session_id": "one", "cwd": str(self.root), **more}
        variables = git_environment() | {"XDG_STATE_HOME": str(self.root.parent / "state")}
        command = [sys.executable, PACKAGE, "--hook", "codex"]
        done = subprocess.run(command, input=json.dumps(event).encode(), capture_output=True, env=variables, check=True)
        return json.loads(done.stdout or "{}")

    def change(self, *actions, command="make format"):
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        self.send("PreToolUse", **call)
        for action in actions:
            action()
        answer = self.send("PostToolUse", **call)
        return json.loads(answer["hookSpecificOutput"]["additionalContext"].partition("\n")[2]) if answer else None

    def finish(self):
        return self.send("Stop").get("reason")
