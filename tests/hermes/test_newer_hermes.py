"""What Hermes changed after 0.19, as its source shows it."""

import sys

import pytest
from hermes.fake_hermes import gist, new, replace

from docsdrift.hermes.hooks import Hooks
from docsdrift.repo.git import Git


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


@pytest.mark.parametrize(
    ("budget", "plugins", "before"),
    [
        pytest.param(8, {}, 8, id="a small budget"),
        pytest.param(3600, {}, 20, id="a large budget"),
        pytest.param(8, {"hook_callback_timeout": 6}, 4, id="Hermes waits less"),
        pytest.param(3600, {"hook_callback_timeout": "90"}, 60, id="Hermes waits longer"),
        pytest.param(3600, {"hook_callback_timeout": 5000}, 400, id="Hermes waits ten minutes at most"),
        pytest.param(3600, {"hook_callback_timeout": 0}, 3600, id="Hermes waits for ever"),
        pytest.param(3600, {"hook_callback_timeout": "soon"}, 20, id="not a number"),
        pytest.param(3600, {"hook_callback_timeout": -1}, 20, id="negative"),
    ],
)
def test_the_hook_before_a_tool_stops_before_hermes_would_block_it(agent, root, monkeypatch, budget, plugins, before):
    config = {"plugins": {**plugins, "entries": {"docs-drift": {"settings": {"hook_time_budget_s": budget}}}}}
    monkeypatch.setattr(sys.modules["hermes_cli.config"], "load_config", lambda: config)
    monkeypatch.setattr(Hooks, "clock", staticmethod(lambda: 0.0))
    allowed, real = set(), Git.ask
    monkeypatch.setattr(Git, "ask", lambda git, *a, **k: allowed.add(git.deadline.remaining()) or real(git, *a, **k))
    with agent.terminal() as done:
        assert list(allowed) == [pytest.approx(before)]
        allowed.clear()
        replace(root / "cli.py", "--alpha", "--first")
    assert (allowed, gist(done.entry)) == ({budget}, new("--alpha"))
