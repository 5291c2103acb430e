"""How git is started: with the user's own configuration, with no window, and for no longer than it may take."""

import os
import subprocess

import pytest
from cli.tool_project import make_project
from repos import write
from safety.rig import found, posix_only

from docsdrift.model.errors import OutOfTime
from docsdrift.repo.deadline import Deadline
from docsdrift.repo.git import Git

SCRATCH = [("path-missing", "gone.md", "scratch.md:1")]


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        pytest.param({}, SCRATCH, id="no configuration"),
        pytest.param({"XDG_CONFIG_HOME": "{}/xdg"}, [], id="XDG_CONFIG_HOME"),
        pytest.param({"GIT_CONFIG_GLOBAL": "{}/user/.gitconfig"}, [], id="GIT_CONFIG_GLOBAL"),
        pytest.param({"GIT_CONFIG_SYSTEM": "{}/user/.gitconfig"}, [], id="GIT_CONFIG_SYSTEM"),
        pytest.param({"GIT_CONFIG_SYSTEM": "{}/user/.gitconfig", "GIT_CONFIG_NOSYSTEM": "1"}, SCRATCH, id="NOSYSTEM"),
        pytest.param({"HOME": "{}/user"}, [], id="HOME"),
        pytest.param({"HOME": "{}/user", "GIT_CONFIG_GLOBAL": ""}, SCRATCH, id="switched off", marks=posix_only),
    ],
)
def test_a_file_that_the_user_ignores_everywhere_is_not_read(tmp_path, monkeypatch, variables, expected):
    root = make_project(tmp_path, edited={"scratch.md": "[a](gone.md)\n"})
    config = f'[core]\nexcludesFile = "{tmp_path.as_posix()}/xdg/git/ignore"\n'
    write(tmp_path, {"xdg/git/ignore": "scratch.md\n", "user/.gitconfig": config})
    for name in ("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"HOME": "{}", **variables}.items():
        monkeypatch.setenv(name, value.format(tmp_path))
    assert found(root) == expected


def test_git_opens_no_console_window(tmp_path, monkeypatch):
    """Only Windows has the flag, and other systems refuse it, so it is recorded and not passed on."""
    root, given = make_project(tmp_path), []

    class Recorded(subprocess.Popen):
        def __init__(self, command, creationflags=0, **options):
            given.append(creationflags)
            super().__init__(command, **options)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    Git(str(root)).run("ls-files")
    assert given == [0x08000000]


@posix_only
def test_a_launcher_is_killed_and_its_child_is_not_waited_for(tmp_path, monkeypatch):
    """As in Git for Windows, the program on PATH starts another, which holds the pipes. Here it waits on a FIFO."""
    os.mkfifo(tmp_path / "gate")
    gate = os.open(tmp_path / "gate", os.O_RDWR)
    write(tmp_path, {"bin/git": "#!/bin/sh\nread line < gate &\nwait\n"})
    (tmp_path / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    launchers = []

    class AsOnWindows(subprocess.Popen):
        def communicate(self, *arguments, **options):
            assert not launchers, "a second read of the pipes waits for the launcher's child"
            launchers.append(self)
            return super().communicate(*arguments, **options)

        def __exit__(self, *_):
            pytest.fail("closing the pipes waits for the launcher's child")

    monkeypatch.setattr(subprocess, "Popen", AsOnWindows)
    try:
        with pytest.raises(OutOfTime):
            Git(str(tmp_path), Deadline(0.3, clock=lambda: 0.0)).run("ls-files")
    finally:
        os.write(gate, b"\n")
        os.close(gate)
    assert [launcher.returncode for launcher in launchers] == [-9]
