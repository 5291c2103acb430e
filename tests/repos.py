"""Temporary git repositories for tests, with a fixed identity and none of the user's git configuration."""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

GIT_VARIABLES = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ALLOW_PROTOCOL": "file",
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
}
# Or else each commit starts a second git, and waits for the disk.
_QUICK = ("-c", "maintenance.auto=false", "-c", "core.fsync=none")


def git_environment():
    """For any child that runs git. Inherited GIT_* variables would point it at the repository under development."""
    return {**{name: value for name, value in os.environ.items() if not name.startswith("GIT_")}, **GIT_VARIABLES}


def git(root, *args):
    """Runs git in `root` and returns its output, stripped. A failure fails the test."""
    done = subprocess.run(["git", *_QUICK, *map(str, args)], cwd=root, env=git_environment(), capture_output=True)
    assert done.returncode == 0, f"git {args}: {done.stderr.decode(errors='replace')}"
    return done.stdout.decode("utf-8", "surrogateescape").strip()


def write(root, files):
    """Writes each path's text (as UTF-8, line ends as given) or bytes. False deletes the file."""
    for name, content in files.items():
        path = Path(root, name)
        if content is False:
            path.unlink()
            _remove_empty_folders(path.parent, Path(root))
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def _remove_empty_folders(folder, root):
    while folder != root and not any(folder.iterdir()):
        folder.rmdir()
        folder = folder.parent


def commit(root, message="Change"):
    """Commits everything and returns the commit's id."""
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--allow-empty", "--message", message)
    return git(root, "rev-parse", "HEAD")


@cache
def _after_git_init():
    """Each path that `git init` makes, with its bytes, or None for a folder. Writing them is quicker than git."""
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "init", "--quiet", "--initial-branch=main", "--template=")
        paths = sorted(Path(folder).rglob("*"))
        return {path.relative_to(folder): path.read_bytes() if path.is_file() else None for path in paths}


def make_repo(tmp_path, files, commit=True):
    """A new repository in `tmp_path`/repo, on the branch main."""
    root = Path(tmp_path).resolve() / "repo"
    root.mkdir(parents=True)
    for path, content in _after_git_init().items():
        if content is None:
            (root / path).mkdir()
        else:
            (root / path).write_bytes(content)
    write(root, files)
    if commit:
        git(root, "add", "--all")
        git(root, "commit", "--quiet", "--allow-empty", "--message", "Start")
    return root
