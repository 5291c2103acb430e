"""One small driver for each host. `change` makes a tool call, and gives what the agent is told of it."""

import json

from command_hook.hooked_agent import answer_to
from hermes.fake_hermes import Agent, Hermes


class InHermes:
    def __init__(self, root, monkeypatch):
        self.agent = Agent(Hermes(monkeypatch, root))

    def change(self, *actions, command="make format"):
        return self.agent.run(*actions, command=command)

    def finish(self):
        return self.agent.finish()


class InCommandHook:
    def __init__(self, root, monkeypatch):
        self.root = root
        monkeypatch.setenv("XDG_STATE_HOME", str(root.parent / "state"))
        self.send("SessionStart")

    def send(self, name, **more):
        event = {"hook_event_name": name, "session_id": "one", "cwd": str(self.root), **more}
        return answer_to(event, "codex") or {}

    def change(self, *actions, command="make format"):
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        self.send("PreToolUse", **call)
        for action in actions:
            action()
        answer = self.send("PostToolUse", **call)
        return json.loads(answer["hookSpecificOutput"]["additionalContext"].partition("\n")[2]) if answer else None

    def finish(self):
        return self.send("Stop").get("reason")
