import io
import os
import subprocess
import sys
import threading

import pytest
from cli.tool_project import DEAD_LINK, ROOT, run_module
from repos import git_environment

from docsdrift.cli import console, main


class Stream(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty = lambda: is_terminal
        self.flushed = threading.Event()

    def flush(self):
        self.flushed.set()


@pytest.mark.parametrize(
    ("is_terminal", "variables", "coloured"),
    [
        (True, {}, True),
        (True, {"NO_COLOR": ""}, True),
        (True, {"NO_COLOR": "1"}, False),
        (True, {"TERM": "dumb"}, False),
        (False, {}, False),
    ],
)
def test_colour(project, monkeypatch, is_terminal, variables, coloured):
    project(DEAD_LINK)
    for name, value in {"TERM": "xterm", "NO_COLOR": "", **variables}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stdout", Stream(is_terminal))
    assert main([]) == 1
    assert ("\x1b[" in sys.stdout.getvalue()) == coloured


@pytest.mark.parametrize(
    ("is_terminal", "start", "end"),
    [(False, "docs-drift: scanning...\n", "\n"), (True, "\rdocs-drift: scanning... 0 s", "  \r")],
)
def test_a_slow_scan_says_so_and_leaves_a_terminal_clear(monkeypatch, is_terminal, start, end):
    monkeypatch.setattr(sys, "stderr", Stream(is_terminal))
    with console.progress(delay=0):
        assert sys.stderr.flushed.wait(60)
    assert sys.stderr.getvalue().startswith(start)
    assert sys.stderr.getvalue().endswith(end)


def test_a_quick_scan_says_nothing(capsys):
    with console.progress(delay=3600):
        pass
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("shape", "shown"), [("text", "\\u65e5.md"), ("markdown", "\u65e5.md")])
def test_an_ascii_stdout_takes_any_report(project, shape, shown):
    root = project({"\u65e5.md": "[a](gone.md)\n"})
    status, out, _ = run_module(root, "--format", shape, PYTHONIOENCODING="ascii")
    assert (status, shown in out) == (1, True)


def run_into(stdout, root):
    command = [sys.executable, "-m", "docsdrift", str(root)]
    done = subprocess.run(command, cwd=ROOT, env=git_environment(), stdout=stdout, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr.replace("docs-drift: scanning...\n", "")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_reader_that_left_is_no_error(project):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert run_into(pipe, project(DEAD_LINK)) == (1, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_report_that_cannot_be_written_is_an_error(project):
    with open("/dev/full", "wb") as full:
        assert run_into(full, project()) == (2, "docs-drift: cannot write the report: No space left on device\n")
