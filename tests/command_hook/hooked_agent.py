"""An agent of Claude Code whose hook runs in this process."""

import itertools
import json
from contextlib import contextmanager

from repos import commit, git, write

from docsdrift.command_hook import events, respond


def answer_to(event, host):
    """What the hook prints for an event, as the host reads it. All that it knows has been through its state file."""
    read = events.read_event(json.dumps(event).encode(), host)
    return json.loads(json.dumps(respond.respond(read))) if read else None


class Agent:
    numbers = itertools.count()

    def __init__(self, root, name=""):
        self.root = root
        self.identity = {"agent_id": name} if name else {}
        self.note, self.told = "", {}

    def send(self, name, **more):
        """The data that the model gets, if any. `note` has the sentences before it."""
        event = {"hook_event_name": name, "session_id": "one", "cwd": str(self.root), **self.identity, **more}
        answer = answer_to(event, "claude") or {}
        self.note, _, data = answer.get("hookSpecificOutput", {}).get("additionalContext", "").partition("\n")
        self.told = json.loads(data) if data else answer
        return self.told

    @contextmanager
    def running(self, command="make", **arguments):
        call = {"tool_use_id": str(next(self.numbers)), "tool_input": {"command": command, **arguments}}
        assert self.send("PreToolUse", **call) == {}
        yield
        self.send("PostToolUse", **call)

    def edit(self, files):
        with self.running():
            write(self.root, files)
        return self.told

    def git(self, *arguments):
        with self.running("git"):
            git(self.root, *arguments)
        return self.told

    def commit(self):
        with self.running("git"):
            commit(self.root)
        return self.told

    def stop(self, **more):
        """The names in the reminder."""
        return names(self.send("SubagentStop" if self.identity else "Stop", **more), "open")


def names(entry, key="new"):
    return [finding["name"] for finding in entry.get(key, ())]
