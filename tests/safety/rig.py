"""What the safety tests share: a project with history, and ways to scan it."""

import contextlib
import io
import json
import os
import tempfile

import pytest
from cli.tool_project import CLI, DEAD_LINK, RENAME, Run, brief, make_project
from repos import commit, write

from docsdrift.cli import main

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, FIFOs or a POSIX shell")
MODES = ((), ("--since", "HEAD"), ("--since", "HEAD~1..."), ("--staged",), ("--checks", "all"))


def run(root, *arguments):
    with tempfile.TemporaryFile("w+", encoding="utf-8") as out, contextlib.redirect_stderr(io.StringIO()) as err:
        with contextlib.redirect_stdout(out):
            status = main([str(root), *arguments])
        out.seek(0)
        return Run(status, out.read(), err.getvalue())


def report(root, *arguments):
    done = run(root, "--json", *arguments)
    assert done.status in (0, 1), done.err
    return json.loads(done.out)


def found(root, *arguments):
    return brief(report(root, *arguments)["findings"])


def skipped(root, *arguments):
    return {entry["path"]: entry["reason"] for entry in report(root, *arguments)["skipped"]}


def drifted(folder, committed=None):
    """A flag was renamed in the last commit, and a dead link is not committed yet."""
    root = make_project(folder, committed, RENAME)
    commit(root)
    write(root, {**DEAD_LINK, "notes.txt": "Not tracked.\n"})
    return root


def age(root):
    """Gives every file other timestamps, so that git must read it to know that it has not changed."""
    for path in root.rglob("*"):
        if ".git" not in path.relative_to(root).parts and path.is_file():
            os.utime(path, (10**9, 10**9))


def with_flag(name):
    return CLI.replace("--output-dir", name)
