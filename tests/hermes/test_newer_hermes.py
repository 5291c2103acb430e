"""What Hermes changed after 0.19, as its source shows it."""

import json
import sys
from functools import partial
from types import SimpleNamespace

import pytest
from hermes.fake_hermes import Hermes, gist, new, replace


def test_a_background_command_ends_through_process_manage(agent, root):
    call = agent.begin("terminal", {"command": "make format", "background": True})
    assert agent.end(call, {"output": "Background process started", "session_id": "proc_1", "exit_code": 0}) is None
    replace(root / "cli.py", "--alpha", "--first")
    call = agent.begin("process_manage", {"action": "wait", "session_id": "proc_1"})
    assert gist(agent.end(call, {"status": "exited", "completion_reason": "exited"})) == new("--alpha")


def test_the_terminals_folder_is_found_in_the_moved_package(agent, root, monkeypatch):
    monkeypatch.setitem(sys.modules, "hermes_agent.tools.terminal_tool", sys.modules["tools.terminal_tool"])
    monkeypatch.delitem(sys.modules, "tools.terminal_tool")
    agent.cd("docs")
    assert gist(agent.patch("../cli.py", "--alpha", "--first")) == new("--alpha")


def through_middleware(hermes, tool, args, action, **ids):
    """The entry of a call that Hermes runs inside the middleware, and then shows to the hook for results."""
    call = {"tool_name": tool, "args": args, "session_id": "session", "task_id": "task", "tool_call_id": "1", **ids}
    result = hermes.middleware["tool_execution"](next_call=lambda _: action() or '{"output": ""}', **call)
    assert hermes.hooks["transform_tool_result"](result=result, **call) is None
    return json.loads(result).get("docs_drift")


def test_a_hermes_that_refuses_calls_for_a_busy_hook_is_given_no_such_hook(root, monkeypatch):
    monkeypatch.setitem(sys.modules, "hermes_cli.plugins", SimpleNamespace(_resolve_hook_callback_timeout=None))
    hermes = Hermes(monkeypatch, root)
    assert "pre_tool_call" not in hermes.hooks
    rename = partial(replace, root / "cli.py", "--alpha", "--first")
    assert gist(through_middleware(hermes, "terminal", {"command": "./rename"}, rename)) == new("--alpha")


def test_the_middleware_passes_on_other_results_and_errors(hermes):
    around, picture = hermes.middleware["tool_execution"], {"image": "..."}
    assert around(next_call=lambda _: picture, tool_name="terminal", args={}) is picture
    with pytest.raises(ZeroDivisionError):
        around(next_call=lambda _: 1 / 0, tool_name="terminal", args={})


def test_in_a_process_of_its_own_the_plugin_says_what_it_cannot_see(root, tmp_path, monkeypatch):
    monkeypatch.setenv("HERMES_PLUGIN_HOST_PROCESS", "1")
    monkeypatch.delenv("TERMINAL_CWD", raising=False)
    (tmp_path / "hermes-home").mkdir()
    hermes = Hermes(monkeypatch, tmp_path / "hermes-home")
    assert "pre_tool_call" not in hermes.hooks
    rename = partial(replace, root / "cli.py", "--alpha", "--first")
    assert gist(through_middleware(hermes, "patch", {"path": str(root / "cli.py")}, rename)) == new("--alpha")
    assert "plugins.isolation" in through_middleware(hermes, "terminal", {"command": "ls"}, list)["not_checked"]
    assert "plugins.isolation" in hermes.commands["drift"]("")
