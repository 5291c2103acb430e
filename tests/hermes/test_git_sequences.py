"""Seeded sequences of git operations, several to a command.

Each flag is renamed at most once, in the code only: by the agent, by the user, or on somebody's branch. So whatever
git does, the flags that should be open are those that the agent renamed and whose new name is on disk.
DOCS_DRIFT_SEEDS=2000 runs the first 2,000 and all rare ones.
DOCS_DRIFT_SEEDS=500-600,1196 runs 500 to 599 and 1196.
"""

import os
import random
import re

import pytest
from hermes.fake_hermes import Agent, Hermes, replace
from hermes.ref_storage import STORAGES, attempt, has_reftable, make_repo_with
from repos import commit, git, write

FLAGS = range(24)
BRANCHES = ("one", "two", "three")
# Seeds that reach a rare state, by the state. The first of each runs by default.
RARE_SEEDS = (
    [
        114,
        193,
        240,
        343,
        353,
        402,
        465,
        493,
        506,
        738,
        748,
        905,
        1062,
        1196,
    ],  # nested conflicts; moves with an amend or a stash
    [996, 1612, 1854],  # git takes the agent's move back
    [1289, 1513],  # a moved file already has the change that git brings under its old name
    [1447, 1968],  # part of an amended or rebased commit is on our side of a conflict
    [1500],  # a file is moved and gets a conflict in one command
    [334, 1727],  # a conflict ends, and its file has another name afterwards, or had one in the base
    [288, 559, 1079],  # stashes do not use up the limit on branches
)
CONFLICT = re.compile(r"^<{7,} .*\n([^<]*?)^={7,}\n([^<]*?)^>{7,} .*\n", re.MULTILINE)  # with no other inside it


def seeds():
    chosen = os.environ.get("DOCS_DRIFT_SEEDS")
    if not chosen:
        return [0, 1, *(group[0] for group in RARE_SEEDS)]
    if chosen.isdigit():
        return sorted(set(range(int(chosen))).union(*RARE_SEEDS))
    ranges = (part.partition("-") for part in chosen.split(",") if part)
    return [seed for first, _, end in ranges for seed in range(int(first), int(end or int(first) + 1))]


def module(flags):
    """Flags come in pairs of neighbouring lines, which git cannot merge."""
    lines = [f'parser.add_argument("--old{flag}x")\n' + f"# after {flag}\n" * (flag % 2) * 3 for flag in flags]
    return "import argparse\n\nparser = argparse.ArgumentParser()\n" + "".join(lines)


PROJECT = {
    "pyproject.toml": '[project]\nname = "tool"\n',
    "cli.py": module(FLAGS[:12]),
    "more.py": module(FLAGS[12:]),
    "README.md": "# tool\n\n" + "".join(f"- `--old{flag}x`: a flag\n" for flag in FLAGS),
}


class World:
    def __init__(self, root, seed):
        self.root, self.chance = root, random.Random(seed)
        self.unused = self.chance.sample(FLAGS, len(FLAGS))
        self.agents_flags = set()
        self.log = []
        for number in range(3):  # so that an amend does not rewrite the first commit, leaving unrelated histories
            write(root, {"notes.txt": f"{number}\n"})
            commit(root, "Notes")
        for name in BRANCHES:
            git(root, "switch", "--quiet", "--create", name, "main")
            for _ in range(self.chance.randint(1, 3)):
                self.rename()
                commit(root, f"On {name}")
        if self.chance.random() < 0.5:
            self.log.append("the last branch moves cli.py")
            git(root, "mv", "cli.py", "app.py")
            commit(root, "Move")
        git(root, "switch", "--quiet", "main")

    def code(self):
        return {path.name: path.read_text() for path in sorted(self.root.glob("*.py"))}

    def has_conflict(self):
        return bool(git(self.root, "ls-files", "--unmerged"))

    def next_rename(self):
        flag = self.unused.pop()
        path = next(path for path, text in self.code().items() if f"--old{flag}x" in text)
        return flag, (path, f"--old{flag}x", f"--new{flag}x")

    def rename(self):
        flag, (path, old, new) = self.next_rename()
        replace(self.root / path, old, new)
        self.log.append(f"rename {flag}")
        return flag

    def git(self, command):
        self.log.append(f"git {command} -> {attempt(self.root, *command.split())}")

    def step(self):
        """One thing that the agent does in a command."""
        if self.has_conflict():
            return self.end_conflict()
        if self.unused and self.chance.random() < 0.25:
            return self.agents_flags.add(self.rename())
        branch = self.chance.choice((*BRANCHES, "main"))
        commands = [
            *["commit --all --message=Work"] * 4,
            *["stash", "stash pop", f"switch {branch}", f"merge {branch}"] * 2,
            "commit --all --amend --no-edit",
            "stash apply",
            "reset --soft HEAD~",
            "add --all",
            "mv more.py extra.py",
            f"merge --squash {branch}",
            f"merge --no-ff --no-commit {branch}",
            f"merge --autostash {branch}",
            f"cherry-pick {branch}",
            f"cherry-pick --no-commit {branch}",
            f"rebase {branch}",
            f"rebase --autostash {branch}",
        ]
        return self.git(self.chance.choice(commands))

    def end_conflict(self):
        is_under_way = {
            operation: (self.root / ".git" / mark).exists()
            for operation, mark in (("rebase", "rebase-merge"), ("merge", "MERGE_HEAD"))
        }
        operation = next((name for name, found in is_under_way.items() if found), "")
        if operation and self.chance.random() < 0.25:
            return self.git(f"{operation} --abort")
        write(self.root, {path: resolved(text) for path, text in self.code().items()})
        self.git("add --all")
        return self.git(f"{operation} --continue") if operation else None

    def expected(self):
        text = "".join(self.code().values())
        return {f"--old{flag}x" for flag in self.agents_flags if f"--old{flag}x" not in text}


def resolved(text):
    while CONFLICT.search(text):
        text = CONFLICT.sub(with_both_renames, text)
    return text


def with_both_renames(conflict):
    ours, theirs = conflict.groups()
    for flag in re.findall(r"--new(\d+)x", theirs):
        ours = ours.replace(f"--old{flag}x", f"--new{flag}x")
    return ours


@pytest.mark.parametrize("seed", seeds())
def test_the_agent_is_told_of_its_own_renames_and_no_others(tmp_path, monkeypatch, seed):
    storages = STORAGES if has_reftable(tmp_path) else STORAGES[:2]
    root = make_repo_with(storages[seed % len(storages)], tmp_path, PROJECT)
    world, hermes = World(root, seed), Hermes(monkeypatch, root)
    hermes.settings.update(max_reported=100, report_added=False)
    agent = Agent(hermes)
    believed = {}
    for _ in range(10):
        may_edit = bool(world.unused) and not world.has_conflict()
        if may_edit and world.chance.random() < 0.25:
            world.log.append("\nthe user:")
            world.rename()
        if may_edit and world.unused and world.chance.random() < 0.15:
            flag, edit = world.next_rename()
            world.agents_flags.add(flag)
            world.log.append(f"\npatch {flag}")
            entry = agent.patch(*edit) or {}
        else:
            world.log.append("\ncommand:")
            entry = agent.run(*[world.step] * world.chance.randint(1, 3)) or {}
        for finding_id in entry.get("resolved", ()):
            del believed[finding_id]
        believed.update((finding["id"], finding["name"]) for finding in entry.get("new", ()))

        story = f"{'; '.join(world.log)}\n{entry.get('not_checked', '')}"
        assert set(believed.values()) <= {f"--old{flag}x" for flag in world.agents_flags}, story
        if not world.has_conflict():
            assert "not_checked" not in entry, story
            assert set(believed.values()) == world.expected(), story
