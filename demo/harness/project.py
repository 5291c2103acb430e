"""Throwaway git repositories to edit."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "notesync"
SHELF = ROOT / "examples" / "shelf"  # it has subcommands
CLI = "notesync/cli.py"


class DemoError(Exception):
    """The demo could not run. The message says what to do."""


def exit_status(main: Callable[[], int]) -> int:
    """Run a script's `main`, with one message and status 2 for an expected failure."""
    try:
        return main()
    except DemoError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="docs-drift-demo-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()  # on macOS the temporary folder is behind a link


def git(folder: Path, *arguments: str) -> str:
    """Run git without the user's configuration, whose signing or hooks could stop a commit."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    variables.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    command = ["git", "-c", "user.name=Demo", "-c", "user.email=demo@example.invalid", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        raise DemoError("git was not found on PATH") from None
    if done.returncode:
        raise DemoError(f"git {arguments[0]} failed: {done.stderr.strip()}")
    return done.stdout


def copy_example(target: Path, example: Path = EXAMPLE) -> Path:
    """Make `target` a repository whose one commit is an example project."""
    shutil.copytree(example, target, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info", "build", "backup"))
    git(target, "init", "--quiet", "--initial-branch=main")
    git(target, "add", ".")
    git(target, "commit", "--quiet", "--message", f"Add {example.name}")
    return target


def clone(source: Path, target: Path) -> Path:
    """Copy the committed state of a repository, leaving no way to write back to it."""
    git(target.parent, "clone", "--quiet", "--no-hardlinks", "--", str(source.resolve()), str(target))
    git(target, "remote", "remove", "origin")
    return target


def replace_in(path: Path, old: str, new: str) -> None:
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
