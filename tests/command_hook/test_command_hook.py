"""The hook as its hosts call it. Claude Code's shapes are those of its documentation."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import pytest
from checks.samples import CLI, SPRIG, cli, fenced
from command_hook.hooked_agent import answer_to
from repos import commit, git, git_environment, make_repo, write

from docsdrift.command_hook import events, judge, respond, state

PACKAGE = Path(__file__).resolve().parents[2] / "docsdrift"
EVENTS = {
    "claude": ("UserPromptSubmit", "PreToolUse", "PostToolUseFailure", "Stop"),
    "codex": ("UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"),
    "gemini": ("BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"),
}
README = fenced("sprig --output-dir a", "sprig --retries 2")
RENAME = cli("--output-dir", "--out-dir")
BOTH = {"sprig/cli.py": CLI.replace("--output-dir", "--out-dir").replace("--retries", "--tries")}


class Host:
    """Starts a new process for each event, as the real ones do."""

    def __init__(self, tmp_path, name="codex"):
        self.root = make_repo(tmp_path, SPRIG | {"README.md": README})
        self.name, self.state = name, tmp_path / "state"
        self.turn, self.before, self.after, self.stop = EVENTS[name]

    def run(self, arguments, data):
        variables = git_environment() | {"XDG_STATE_HOME": str(self.state)}
        command = [sys.executable, PACKAGE, *arguments]
        done = subprocess.run(command, input=data, capture_output=True, cwd=self.root, env=variables)
        assert done.returncode == 0
        return done

    def event(self, name, **more):
        return json.dumps({"hook_event_name": name, "session_id": "../one", "cwd": str(self.root), **more}).encode()

    def send(self, name, **more):
        done = self.run(["--hook", self.name], self.event(name, **more))
        assert done.stderr == b""
        return json.loads(done.stdout) if done.stdout else None

    def told(self, **more):
        answer = self.send(self.after, **more)
        if not answer:
            return {}
        assert answer["hookSpecificOutput"]["hookEventName"] == self.after
        return json.loads(answer["hookSpecificOutput"]["additionalContext"].partition("\n")[2])

    def edit(self, files):
        assert self.send(self.before) is None
        write(self.root, files)
        return self.told()


class QuickHost(Host):
    """Runs the hook in this process, for the tests that are not about processes."""

    def send(self, name, **more):
        with patch.dict(os.environ, XDG_STATE_HOME=str(self.state)):
            return answer_to(json.loads(self.event(name, **more)), self.name)


@pytest.fixture
def host(tmp_path):
    return QuickHost(tmp_path)


def names(entry):
    return [finding["name"] for finding in entry.get("new", ())]


@pytest.mark.parametrize("name", EVENTS)
def test_told_once_reminded_once_and_resolved(tmp_path, name):
    host = Host(tmp_path, name)
    (finding,) = host.edit(RENAME)["new"]
    assert (finding["doc"], finding["name"]) == ("README.md:2", "--output-dir")
    assert host.edit({"notes.txt": "a"}) == {}
    answer = host.send(host.stop)
    if name == "claude":  # which would show a "block" as an error
        assert answer.keys() == {"hookSpecificOutput"}
        assert finding["id"] in answer["hookSpecificOutput"]["additionalContext"]
    else:
        assert (answer["decision"], finding["id"] in answer["reason"]) == ("block", True)
    assert host.send(host.turn) is None  # Gemini starts a turn with the reminder
    assert host.send(host.stop) is None
    assert host.edit({"README.md": README.replace("--output-dir", "--out-dir")})["resolved"] == [finding["id"]]


def test_older_drift_is_never_mentioned_and_a_commit_loses_nothing(host):
    write(host.root, RENAME)
    host.send("SessionStart")
    write(host.root, BOTH)
    commit(host.root)
    assert names(host.told()) == ["--retries"]
    assert "--output-dir" not in host.send(host.stop)["reason"]


def test_the_users_change_between_turns_is_not_the_agents(host):
    host.send("SessionStart")
    write(host.root, RENAME)
    host.send(host.turn)
    assert names(host.edit(BOTH)) == ["--retries"]


def test_another_branchs_drift_is_not_the_agents(host):
    git(host.root, "checkout", "-qb", "theirs")
    write(host.root, RENAME)
    commit(host.root)
    git(host.root, "checkout", "-q", "main")
    host.send("SessionStart")
    git(host.root, "merge", "-q", "theirs")
    assert host.told() == {}
    assert names(host.edit(BOTH)) == ["--retries"]


@pytest.mark.parametrize("move", [("merge", "--no-edit", "theirs"), ("rebase", "theirs"), ("reset", "--soft", "HEAD~")])
def test_drift_committed_before_the_session_stays_old_when_history_moves(host, move):
    git(host.root, "checkout", "-qb", "theirs")
    write(host.root, {"notes.txt": "a"})
    commit(host.root)
    git(host.root, "checkout", "-q", "main")
    write(host.root, RENAME)
    commit(host.root)
    host.send("SessionStart")
    git(host.root, *move)
    assert (host.told(), host.send(host.stop)) == ({}, None)
    assert names(host.edit(BOTH)) == ["--retries"]


def test_a_merge_does_not_resolve_what_the_agent_has_committed(host):
    git(host.root, "checkout", "-qb", "theirs")
    write(host.root, {"notes.txt": "a"})
    commit(host.root)
    git(host.root, "checkout", "-q", "main")
    assert names(host.edit(RENAME)) == ["--output-dir"]
    commit(host.root)
    git(host.root, "merge", "--no-edit", "theirs")
    assert host.told() == {}
    assert "--output-dir" in host.send(host.stop)["reason"]


def test_a_compaction_is_no_new_turn(host):
    host.send("SessionStart")
    write(host.root, RENAME)  # by a tool for which no hook runs
    host.send("SessionStart", source="compact")
    assert "--output-dir" in host.send(host.stop)["reason"]


def test_a_lead_is_said_once_and_brings_no_reminder(host):
    write(
        host.root, {"a.jl": "local maxQueueDepth = 1\nconf.maxQueueDepth = 2\n", "docs/a.md": "Set `maxQueueDepth`.\n"}
    )
    commit(host.root)
    assert [lead["name"] for lead in host.edit({"a.jl": "conf.backlog = 2\n"})["leads"]] == ["maxQueueDepth"]
    assert (host.edit({"b.jl": "y"}), host.send(host.stop)) == ({}, None)


def test_a_half_written_file_resolves_nothing(host):
    host.edit(RENAME)
    assert "resolved" not in host.edit({"sprig/cli.py": "def (:\n" + CLI})


def test_an_edit_in_another_repository(host, tmp_path):
    other = make_repo(tmp_path / "other", SPRIG | {"README.md": README})
    call = {"tool_name": "Edit", "tool_input": {"file_path": str(other / "sprig/cli.py")}}
    host.send(host.before, **call)
    write(other, RENAME)
    assert [finding["repository"] for finding in host.told(**call)["new"]] == [str(other)]


def test_overlapping_calls_tell_once(tmp_path):
    host = Host(tmp_path)
    host.send("SessionStart")
    write(host.root, RENAME)
    with ThreadPoolExecutor(3) as pool:
        assert sorted(map(names, pool.map(lambda _: host.told(), range(3)))) == [[], [], ["--output-dir"]]


def test_the_hosts_own_guard_is_obeyed(host):
    host.edit(RENAME)
    assert host.send(host.stop, stop_hook_active=True) is None


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"version": 1, "repositories": {"a": {"commit": 3}}}'])
def test_a_damaged_state_invents_nothing(host, damage):
    write(host.root, RENAME)
    host.send("SessionStart")
    (file,) = host.state.glob("*/*.json")
    file.write_bytes(damage)
    assert host.told().keys() == {"not_checked", "still_open"}
    assert (host.told(), host.send(host.stop)) == ({}, None)


def test_with_nowhere_to_write_only_the_user_is_told(host):
    host.state.write_text("a file")
    assert "cannot write" in host.send("SessionStart")["systemMessage"]
    assert (host.edit(RENAME), host.send(host.stop)) == ({}, None)


def test_the_state_is_private_holds_no_line_and_old_files_go(host):
    write(host.state, {"docs-drift/old.json": "{}"})
    os.utime(host.state / "docs-drift/old.json", (0, 0))
    host.edit(RENAME)
    (file,) = host.state.glob("*/*.json")
    assert not any(text in file.read_text() for text in ("sprig --", "add_argument"))
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    assert git(host.root, "status", "--porcelain") == "M sprig/cli.py"


@pytest.mark.parametrize(
    ("arguments", "data"),
    [
        (["--hook"], b"{}"),
        (["--hook", "vim"], b"{}"),
        (["--bad", "--hook=codex"], b"{}"),
        (["--hook", "codex"], b"\xff"),
    ],
)
def test_bad_input_is_named_on_stderr_and_exits_with_0(host, arguments, data):
    done = host.run(arguments, data)
    assert (done.stdout, done.stderr[:11]) == (b"", b"docs-drift:")


def test_a_failure_is_said_once_and_made_up_for(tmp_path, monkeypatch):
    host = Host(tmp_path)  # whose processes do not have the fault
    host.send("SessionStart")
    write(host.root, RENAME)
    monkeypatch.setenv("XDG_STATE_HOME", str(host.state))
    monkeypatch.setattr(judge, "rescan", lambda *_, **__: 1 / 0)
    event = events.read_event(host.event(host.after), "codex")
    assert "a bug in docs-drift" in json.dumps(respond.respond(event))
    assert respond.respond(event) is None
    host.send(host.turn)
    assert names(host.told()) == ["--output-dir"]


def test_many_findings_make_a_short_note(host):
    write(host.root, {f"docs/{'long-' * 20}{number}.md": README for number in range(120)})
    commit(host.root)
    host.send("SessionStart")
    write(host.root, BOTH)
    assert 500 < len(host.send(host.after)["hookSpecificOutput"]["additionalContext"]) <= 8000


def test_a_state_file_of_version_1_opens(host):
    start = git(host.root, "rev-parse", "HEAD")
    (finding,) = host.edit(RENAME)["new"]
    commit(host.root)
    fields = {"commit": start, "since": 5, "files": "f", "older": [], "open": [finding["id"]], "said": []}
    fields |= {"reminded": [], "reminders": 0, "has_start": True, "is_behind": False}
    stored = json.dumps({"version": 1, "repositories": {str(host.root): fields}})
    write(host.state, {f"docs-drift/{state.digest('../one')}.json": stored})
    assert finding["id"] in host.send(host.stop)["reason"]


def test_codex_gets_its_own_reminder_from_the_plugin_that_it_shares_with_claude(tmp_path):
    host = Host(tmp_path, "claude")
    host.edit(RENAME)
    assert host.send(host.stop, turn_id="t")["decision"] == "block"


def test_a_lock_ends_with_the_process_that_held_it(tmp_path):
    host = Host(tmp_path)
    host.send("SessionStart")
    script = "from docsdrift.command_hook.state import *\nwith opened('../one', Deadline()): print(flush=True); input()"
    variables = os.environ | {"XDG_STATE_HOME": str(host.state)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=PACKAGE.parent, env=variables, **pipes) as holder:
        assert holder.stdout.readline()
        holder.kill()
    assert names(host.edit(RENAME)) == ["--output-dir"]
