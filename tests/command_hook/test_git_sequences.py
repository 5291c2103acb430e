"""The seeded sequences of git operations that Hermes is held to. DOCS_DRIFT_SEEDS=1000 runs more of them."""

import os

import pytest
from command_hook.hooked_agent import Agent
from hermes.ref_storage import STORAGES, make_repo_with
from hermes.test_git_sequences import PROJECT, World

from docsdrift.command_hook.state import opened
from docsdrift.repo.deadline import NO_DEADLINE
from docsdrift.session.ledger import from_json

# The further seeds edit a file that was moved, and resolve a conflict that hid another branch's rename.
SEEDS = sorted({*range(int(os.environ.get("DOCS_DRIFT_SEEDS", "3"))), 25, 28, 32})


def flags_told(root):
    """The stale flags that the agent has been told of and that are open. A note has room to list only some."""
    with opened("one", NO_DEADLINE) as state:
        watched = state["repositories"][str(root)]
    told = watched["heard"][""]["open"]
    return {entry.name for entry in from_json(watched["ledger"]).open if entry.id in told and not entry.is_added}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_agent_is_told_of_its_own_renames_and_no_others(tmp_path, monkeypatch, seed):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    root = make_repo_with(STORAGES[seed % len(STORAGES)], tmp_path, PROJECT)
    world, agent = World(root, seed), Agent(root)
    for _ in range(10):
        if world.unused and not world.has_conflict() and world.chance.random() < 0.25:
            world.log.append("\nthe user:")
            world.rename()
        world.log.append("\ncommand:")
        with agent.running():
            for _ in range(world.chance.randint(1, 3)):
                world.step()
        story = f"{'; '.join(world.log)}\n{agent.told.get('not_checked', '')}"
        assert flags_told(root) <= {f"--old{flag}x" for flag in world.agents_flags}, story
        if not world.has_conflict():
            assert flags_told(root) == world.expected(), story
