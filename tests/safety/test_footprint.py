"""A scan writes nothing, opens no socket, starts only git, and opens no secret and nothing outside the repository."""

import json
import os
import sys
from pathlib import Path

import pytest
from cli.tool_project import DEAD, RENAMED, ROOT, run_program
from repos import commit, git, write
from safety.rig import MODES, age, drifted, found, posix_only, run, skipped

from docsdrift.repo import history
from docsdrift.repo.git import Git, find_git

CANARY = "planted-value"
SECRETS = (".env", "deploy/.env.production", "deploy/server.pem", ".npmrc", "credentials", ".aws/notes.md")
STRAY_FILES = ("--since", "HEAD~2", "--checks", "stray-file")
# Python tells an audit hook of each file, socket and child that it opens.
AUDITED = """
import json, sys
from docsdrift.cli import main
events = []
watched = ("open", "socket.", "subprocess.", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "ctypes.")
sys.addaudithook(lambda name, args: name.startswith(watched) and events.append([name, *map(str, args[:3])]))
statuses = [main(mode) for mode in json.loads(sys.argv[1])]
print(json.dumps([statuses, events]))
"""
RUNS_ON_IMPORT = "import pathlib\npathlib.Path(__file__).with_name('ran').touch()\n"


@pytest.fixture
def root(tmp_path):
    """Each secret changed in history and again on disk, and the docs point at them."""
    pointers = "".join(f"[a]({name}#a) `{name}`\n\n" for name in SECRETS)
    files = {"docs/keys.md": pointers, "Makefile": "include .env\nall:\n", "docs/make.md": "Run `make nothing`.\n"}
    code = dict.fromkeys(("setup.py", "noxfile.py", "conftest.py"), RUNS_ON_IMPORT)
    root = drifted(tmp_path, files | code | dict.fromkeys(SECRETS, f"SPRIG_KEY={CANARY}-1 --output-dir\n"))
    write(root, dict.fromkeys(SECRETS, f"SPRIG_KEY={CANARY}-2\n"))
    git(root, "commit", "--quiet", "--message=Keys", "--", *SECRETS)
    write(root, dict.fromkeys((*SECRETS, "new/.env"), f"SPRIG_KEY={CANARY}-3\n"))
    return root


def test_what_python_opens_and_starts(root):
    modes = json.dumps([[str(root), *mode] for mode in (*MODES, ["--no-git"], STRAY_FILES)])
    done = run_program([sys.executable, "-B", "-c", AUDITED, modes], ROOT)
    statuses, events = json.loads(done.out.splitlines()[-1])
    assert set(statuses) <= {0, 1}
    assert {name for name, *_ in events} <= {"open", "subprocess.Popen", "os.posix_spawn"}
    assert all(find_git() in first + second for name, first, second, _ in events if name != "open")
    opened = [(Path(path), int(flags)) for name, path, _, flags in events if name == "open" and not path.isdigit()]
    assert not [path for path, flags in opened if flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)]
    inside = {path.relative_to(root).as_posix() for path, _ in opened if path.is_relative_to(root)}
    assert "README.md" in inside
    assert inside.isdisjoint((*SECRETS, "new/.env"))
    assert not (root / "ran").exists()


def test_no_file_changes_not_even_the_index(root):
    def state():
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in root.rglob("*")}

    git(root, "config", "core.untrackedCache", "true")
    age(root)
    before = state()
    for mode in MODES:
        assert run(root, *mode).status in (0, 1)
    assert state() == before


def test_git_is_never_asked_for_a_secret_from_history(root, monkeypatch):
    answers, real = [], Git.ask
    monkeypatch.setattr(Git, "ask", lambda *a, **k: answers.append(real(*a, **k)) or answers[-1])
    for mode in (*MODES, ("--since", "HEAD~2"), STRAY_FILES):
        assert CANARY not in run(root, *mode).out
    assert any(b"add_argument" in answer.output for answer in answers)
    assert not any(CANARY.encode() in answer.output for answer in answers)


def test_the_history_of_a_file_leaves_out_a_folder_that_had_its_name(tmp_path, monkeypatch):
    root = drifted(tmp_path, {"tool/.env": CANARY})
    write(root, {"tool/.env": False, "tool": "#!/bin/sh\n"})
    commit(root)
    answers, real = [], Git.run
    monkeypatch.setattr(Git, "run", lambda *a, **k: answers.append(real(*a, **k)) or answers[-1])
    history.edits(Git(str(root)), ["tool"])
    assert (b"/bin/sh" in answers[0], CANARY.encode() in answers[0]) == (True, False)


@posix_only
@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("../outside.py", "a link that leaves the repository"),
        ("../repo-too/outside.py", "a link that leaves the repository"),
        ("linked.py", "a link that loops or leads nowhere"),
        (".env", "a link to a file that is never opened"),
        (".git/config", "a link to a file that is never opened"),
    ],
)
@pytest.mark.parametrize("mode", [(), ("--no-git",)], ids=["git", "no git"])
def test_a_link_that_is_not_followed_is_named(tmp_path, target, reason, mode):
    root = drifted(tmp_path, {".env": "A=1\n"})
    write(tmp_path, dict.fromkeys(("outside.py", "repo-too/outside.py"), "import argparse\n"))
    (root / "linked.py").symlink_to(target)
    assert skipped(root, *mode) == {"linked.py": reason}
    assert DEAD in found(root, *mode)


@posix_only
@pytest.mark.parametrize("mode", [(), ("--no-git",)], ids=["git", "no git"])
def test_a_linked_folder_is_not_entered(tmp_path, mode):
    root = drifted(tmp_path)
    write(tmp_path, {"outside/a.md": "[a](gone.md)\n"})
    (root / "out").symlink_to("../outside")
    (root / "docs/loop").symlink_to("..")
    assert [finding for finding in found(root, *mode) if finding != RENAMED] == [DEAD]


@posix_only
def test_a_doc_that_became_a_fifo_is_named_and_not_waited_for(tmp_path):
    root = drifted(tmp_path, {"docs/pipe.md": "# Pipe\n"})
    commit(root)
    (root / "docs/pipe.md").unlink()
    os.mkfifo(root / "docs/pipe.md")
    assert skipped(root) == skipped(root, "--no-git") == {"docs/pipe.md": "not a regular file"}
    assert found(root) == [RENAMED, DEAD]
