"""`not_checked` never turns into silence once checking is possible again."""

import itertools

import pytest
from hermes.fake_hermes import NOT_CHECKED, gist, new, replace
from repos import commit, write

from docsdrift.hermes.hooks import Hooks
from docsdrift.model.errors import OutOfTime
from docsdrift.session import authorship, edits, problems, tracked_project


def rename(root):
    replace(root / "cli.py", "--alpha", "--first")


def write_many(root, text):
    write(root, {f"data/{number}.txt": text * 1000 for number in range(4)})


@pytest.mark.parametrize(("bound", "limit"), [("MAX_FILES", 3), ("MAX_BYTES", 3000)])
def test_commands_are_checked_again_once_a_large_change_is_committed(agent, root, monkeypatch, bound, limit):
    monkeypatch.setattr(edits, bound, limit)
    assert gist(agent.run(lambda: write_many(root, "a"))) == NOT_CHECKED
    assert [agent.run() for _ in range(5)] == [None] * 5
    assert agent.run(lambda: commit(root)) is None
    assert gist(agent.run(lambda: rename(root))) == new("--alpha")
    assert gist(agent.run(lambda: write_many(root, "b"))) == {"still_open": 1, "not_checked": True}


def test_a_pause_ends_within_the_turn_and_loses_no_change(agent, root, monkeypatch):
    agent.run()
    with monkeypatch.context() as patched:
        ticks = itertools.count()
        patched.setattr(Hooks, "clock", staticmethod(lambda: 60.0 * next(ticks)))
        assert [gist(agent.run()) for _ in range(3)] == [NOT_CHECKED, None, None]
    said = [agent.run(lambda: rename(root)), *(agent.run() for _ in range(problems.CALLS_PER_RETRY))]
    assert (said[0], [gist(entry) for entry in said if entry]) == (None, [new("--alpha")])


def test_a_command_that_never_fits_the_budget_does_not_hold_up_later_ones(agent, root, monkeypatch):
    real = authorship.of_command
    stuck = []

    def slow_for_the_first(work, before, *rest):
        stuck.append(before)
        if before is stuck[0]:
            raise OutOfTime("the time budget ran out")
        return real(work, before, *rest)

    monkeypatch.setattr(authorship, "of_command", slow_for_the_first)
    assert gist(agent.run()) == NOT_CHECKED
    for _ in range(tracked_project.MAX_TIMEOUTS):
        agent.next_turn()
    assert gist(agent.run(lambda: rename(root))) == new("--alpha")
