"""Scratch checkouts of pinned commits. The clones that they come from are only read."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .command import CannotRun, read_json, write_json

_SETTINGS = ("user.name=Benchmark", "user.email=benchmark@example.invalid", "gc.auto=0", "core.autocrlf=false")


def environment() -> dict[str, str]:
    """For every child: no inherited repository, none of the user's git configuration, and bytecode as installed."""
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("GIT_", "PYTHONDONTWRITE"))}
    return {**kept, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ALLOW_PROTOCOL": "file"}


def git(root: Path, *args: str, check: bool = True) -> str:
    command = ["git", "--literal-pathspecs", *(part for setting in _SETTINGS for part in ("-c", setting)), *args]
    done = subprocess.run(command, cwd=root, env=environment(), capture_output=True, stdin=subprocess.DEVNULL)
    if check and done.returncode:
        raise CannotRun(f"git {args[0]} failed in {root}: {done.stderr.decode(errors='replace').strip()[:300]}")
    return done.stdout.decode("utf-8", "surrogateescape")


def find_clone(clones: Path, repository: str) -> Path:
    plus = repository.replace("/", "+")
    for name in (f"{plus}/repo", plus, repository.replace("/", "__")):
        if (clones / name / ".git").exists() or (clones / name / "HEAD").is_file():
            return (clones / name).resolve()
    raise CannotRun(f"no clone of {repository}: expected {clones / plus}")


def clone_into(root: Path, clones: Path, repository: str) -> None:
    source = find_clone(clones, repository)
    if root.exists() and any(root.iterdir()):
        raise CannotRun(f"{root} is not empty")
    root.mkdir(parents=True, exist_ok=True)
    git(root, "clone", "-qn", "--shared", "--template=", str(source), ".")


@contextmanager
def scratch_clone(clones: Path, repository: str) -> Iterator[Path]:
    """In a folder with the repository's name, as a user's would be. Nothing is checked out yet."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, repository.partition("/")[2]).resolve()
        clone_into(root, clones, repository)
        yield root


def commit_id(root: Path, revision: str) -> str:
    found = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}", check=False)
    if not found:
        raise CannotRun(f"the clone of {root.name} has no commit {revision}; fetch its full history")
    return found.strip()


def check_out(root: Path, revision: str) -> None:
    """Drops every local change. A file that the clone does not hold becomes an empty stand-in."""
    commit = commit_id(root, revision)
    git(root, "update-ref", "--no-deref", "HEAD", commit)
    # Git refuses to replace an entry that is assumed unchanged and is not, as an earlier stand-in is.
    for entry in git(root, "ls-files", "-vz").split("\0"):
        if entry.startswith("h "):
            git(root, "update-index", "--no-assume-unchanged", "--", entry[2:])
    git(root, "read-tree", "--reset", commit)
    git(root, "clean", "-qffdx")
    refresh_index(root)
    git(root, "checkout-index", "-afu", check=False)
    for name in filter(None, git(root, "ls-files", "-dz").split("\0")):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
        git(root, "update-index", "--assume-unchanged", "--", name)


def refresh_index(root: Path) -> None:
    git(root, "update-index", "-q", "--refresh", check=False)


def commit_index(root: Path, message: str) -> None:
    """Unlike `git commit`, this works with stand-ins in the tree."""
    tree = git(root, "write-tree", "--missing-ok").strip()
    git(root, "update-ref", "--no-deref", "HEAD", git(root, "commit-tree", "-p", "HEAD", "-m", message, tree).strip())


def pins(evidence: Path, *sets: str) -> dict[str, str]:
    """The commit of each repository of these sets."""
    listed = read_json(evidence / "repositories.json")
    found = {name: commit for key in sets for name, commit in listed.get(key, {}).items()}
    if unpinned := [name for name, commit in found.items() if not commit]:
        raise CannotRun(f"{unpinned[0]} has no pinned commit; precision.py --pin records the newest of each clone")
    return found


def pin(evidence: Path, clones: Path, set_name: str) -> None:
    """Records the newest commit of each repository that has none. Labels depend on a pin, so it is never moved."""
    listed = read_json(evidence / "repositories.json")
    for name, commit in listed[set_name].items():
        listed[set_name][name] = commit or commit_id(find_clone(clones, name), "HEAD")
    write_json(evidence / "repositories.json", listed)
