"""The hooks sit in every tool call, so their work must follow the change. Work is counted, never timed."""

import gc
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from hermes.fake_hermes import gist, new, replace
from repos import commit, git, write

from docsdrift.repo.files import Disk
from docsdrift.session import snapshot

CHECKOUT = Path(__file__).resolve().parents[2]
LOAD = """
import sys
from unittest.mock import Mock
from docsdrift.hermes import register
ctx = Mock()
register(ctx)
for (name, hook), _ in ctx.register_hook.call_args_list:
    assert hook(tool_name="read_file", args={"path": "a"}, result="{}", session_id="s") is None
print(*sorted(name for name in sys.modules if name.startswith("docsdrift")))
"""


@pytest.fixture
def reads(monkeypatch):
    paths, real_read = [], Disk.read
    monkeypatch.setattr(Disk, "read", lambda disk, path: paths.append(path) or real_read(disk, path))
    return paths


def test_registering_and_tools_that_change_no_file_load_next_to_nothing():
    loaded = subprocess.run([sys.executable, "-c", LOAD], cwd=CHECKOUT, capture_output=True, text=True)
    assert loaded.stdout.split() == [
        "docsdrift",
        "docsdrift.agent",
        "docsdrift.agent.schemas",
        "docsdrift.hermes",
        "docsdrift.hermes.facts",
        "docsdrift.hermes.plugin",
    ], loaded.stderr


@pytest.mark.parametrize("with_open_finding", [False, True])
def test_an_edit_that_changes_no_fact_starts_no_child_and_reads_one_file(agent, children, reads, with_open_finding):
    if with_open_finding:
        agent.patch("cli.py", "--alpha", "--first")
    del children[:], reads[:]
    assert agent.patch("cli.py", "return 0", "return 1") is None
    assert agent.patch("util.py", "* 2", "* 3") is None
    assert (children, reads) == ([], ["cli.py", "cli.py", "util.py", "util.py"])


def test_a_new_function_or_module_starts_no_child_once_the_docs_are_listed(agent, children):
    agent.write("first.py", "def same(n):\n    return n\n")
    del children[:]
    agent.patch("util.py", "* 2", "* 2\n\n\ndef triple(n):\n    return n * 3")
    agent.write("more.py", "def half(n):\n    return n / 2\n")
    assert children == []


def test_a_new_file_in_an_old_folder_starts_no_child_and_a_new_folder_is_reported(agent, root, children):
    folders = ("anchors", "buoys", "charts")
    page = "# Layout\n\n" + "".join(f"- `{name}/`: what it says\n" for name in folders)
    write(root, {f"parts/{name}/inner/a.py": "print(1)\n" for name in folders} | {"docs/layout.md": page})
    commit(root)
    agent.write("first.py", "def same(n):\n    return n\n")
    del children[:]
    assert agent.write("parts/buoys/inner/b.py", "print(2)\n") is None
    assert children == []
    assert gist(agent.write("parts/davits/inner/a.py", "print(3)\n"))["added"] == ["davits"]


def test_a_private_name_or_a_local_starts_no_child(agent, children):
    agent.patch("util.py", "* 2", "* 2\n\n\ndef _steps(n):\n    steps = ['up', 'down']\n    return steps * n")
    assert children == []


def test_finishing_with_nothing_open_starts_no_child(agent, children):
    agent.patch("util.py", "* 2", "* 3")
    assert (agent.finish(), agent.next_turn(), children) == (None, None, [])


def test_a_command_that_changes_nothing_costs_two_statuses(agent, children, reads):
    agent.patch("cli.py", "--alpha", "--first")
    del children[:], reads[:]
    assert agent.run() is None
    assert sum("status" in command for command in children) == 2
    assert all({"status", "ls-files", "config"} & set(command) for command in children)
    assert set(reads) <= {"cli.py"}


def test_a_command_that_edits_without_git_searches_no_history(agent, root, children):
    assert agent.run(lambda: replace(root / "util.py", "* 2", "* 3")) is None
    assert all({"status", "ls-files", "config", "cat-file"} & set(command) for command in children)


def test_a_checkout_reads_none_of_the_files_that_it_brings(agent, root, reads):
    write(root, {f"data/{number}.txt": "a\n" for number in range(20)})
    commit(root)
    assert (agent.run(lambda: git(root, "checkout", "HEAD~")), reads) == (None, [])


def test_dirty_files_at_rest_are_read_once(agent, root, reads, monkeypatch):
    monkeypatch.setattr(snapshot, "_COARSEST_CLOCK_NS", -(10**10))
    write(root, {"notes.txt": "old\n"})
    assert (agent.run(), agent.run(), reads) == (None, None, ["notes.txt"])


def test_a_command_that_keeps_the_size_of_a_fresh_file_is_seen(agent, root):
    agent.patch("cli.py", "return 0", "return 1")
    assert gist(agent.run(lambda: replace(root / "cli.py", "--alpha", "--first"))) == new("--alpha")


def test_memory_is_flat_over_a_thousand_edits(agent, root):
    padding = "# a comment" * 200 + "\n"

    def held_after(numbers):
        for number in numbers:
            assert agent.write("util.py", f"{padding}def double(number):\n    return number * {number}\n") is None
        agent.history.clear()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    commit(root)
    held_after(range(800))  # not traced, which would take five times as long
    tracemalloc.start()
    try:
        early = held_after(range(800, 900))
        late = held_after(range(900, 1000))
    finally:
        tracemalloc.stop()
    assert late - early < 10 * len(padding)


def test_new_locals_and_private_names_start_no_child_even_beside_a_list(agent, root, children):
    (root / "boats.py").write_text("def sail():\n    pass\ndef moor():\n    pass\ndef refuel():\n    return 1\n")
    (root / "docs/api.md").write_text("- `sail()`\n- `moor()`\n- `refuel()`\n")
    agent.write("first.py", "def same(n):\n    return n\n")
    del children[:]
    assert agent.patch("boats.py", "    return 1", "    tanks = ['fore', 'aft']\n    return 1") is None
    assert agent.patch("boats.py", "def moor", "def _drift():\n    pass\ndef moor") is None
    assert children == []
    (entry,) = agent.patch("boats.py", "def moor", "def paint():\n    pass\ndef moor")["added"]
    assert (entry["check"], entry["doc"]) == ("member-undocumented", "docs/api.md:3")
