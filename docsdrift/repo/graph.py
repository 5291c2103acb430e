"""Questions about the commit graph. Each takes commit ids, and none opens a file of the project."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from .git import Git, covering, decode, encode

_MAX_REFLOG_ENTRIES = 1000
_NAMES_ONLY = ("-z", "--name-status", "--no-renames")

Statuses = dict[str, str]  # by path: "A" for added, "D" for deleted, another letter for changed


class Commit(NamedTuple):
    parents: tuple[str, ...]
    time: int  # when it was committed, in seconds


class Found(NamedTuple):
    commit: str
    parent: str  # the first; "" if there is none
    tip: str  # from which the search reached it
    paths: Statuses  # all that differ from `parent`


def commits_between(git: Git, old_tips: Iterable[str], new_tips: Iterable[str]) -> dict[str, Commit]:
    """The commits that only the new tips lead to, parents first."""
    options = ("--format=%H %ct %P", "--topo-order", "--reverse", "--ignore-missing", "--stdin")
    commits = {}
    for line in decode(git.run("log", *options, feed=_range(old_tips, new_tips))).splitlines():
        commit, time, *parents = line.split()
        commits[commit] = Commit(tuple(parents), int(time))
    return commits


def search(git: Git, tips: Iterable[str], excluded: Iterable[str], paths: Collection[str], limit: int) -> list[Found]:
    """The newest commits that `tips` lead to and `excluded` do not. With `paths`, only those at or near one."""
    options = ("--format=%H %S %P", "--full-history", f"--max-count={limit}", "--ignore-missing", "--stdin")
    output = git.run("log", *options, "--", *covering(paths), feed=_range(excluded, tips))
    rows = [line.split() for line in decode(output).splitlines()]
    # "commit parent" compares a merge, such as a stash, with that parent alone.
    changed = _paths_of(git, [" ".join([commit, *parents[:1]]) for commit, _, *parents in rows])
    return [
        Found(commit, parents[0] if parents else "", tip, changed[commit])
        for commit, tip, *parents in rows
        if commit in changed
    ]


def paths_written(git: Git, commits: Iterable[str]) -> set[str]:
    """The paths at which any of these commits differs from all of its parents."""
    return {path for paths in _paths_of(git, list(commits), "-c").values() for path in paths}


def paths_between(git: Git, old: str, new: str) -> Statuses:
    """What differs between two commits. An `old` of "" is the empty tree."""
    if not old:
        return dict.fromkeys(_fields(git.run("ls-tree", "-r", "-z", "--name-only", new)), "A")
    fields = _fields(git.run("diff-tree", "-r", *_NAMES_ONLY, old, new, "--"))
    return dict(zip(fields[1::2], fields[::2], strict=True))


def merge_base(git: Git, first: str, second: str) -> str:
    """The last commit that both lead to, or ""."""
    if not first or not second:
        return ""
    return decode(git.run("merge-base", first, second, allowed=(0, 1))).strip()


def commits_made_here(git: Git, head: str, since_it_was_at: str = "") -> set[str] | None:
    """The commits that this worktree made lately. None if it keeps no reflog.

    The entry for a commit that is made quotes its subject: "commit: Fix it", "rebase (pick): Fix it".
    The entry for one that is only reached does not: "pull: Fast-forward".
    """
    if not head:
        return None
    options = ("--walk-reflogs", "--format=%H%x00%gs%x00%s", f"--max-count={_MAX_REFLOG_ENTRIES}")
    entries = [line.split("\0") for line in decode(git.run("log", *options, "HEAD", "--")).split("\n")[:-1]]
    if not entries or entries[0][0] != head:
        return None
    made = set()
    if since_it_was_at:
        entries = _newer_than(entries, since_it_was_at)
    for commit, message, subject in entries:
        quoted = message.partition(":")[2].split()  # only the first line of a subject that has several
        if subject.split()[: len(quoted)] == quoted:
            made.add(commit)
    return made


def _newer_than(entries: list[list[str]], commit: str) -> list[list[str]]:
    """The entries of a reflog since HEAD was last at a commit."""
    positions = [position for position, entry in enumerate(entries) if entry[0] == commit]
    return entries[: positions[0]] if positions else entries


def _range(excluded: Iterable[str], tips: Iterable[str]) -> bytes:
    lines = [*sorted(tips), *(f"^{commit}" for commit in excluded if commit)]
    return encode("".join(f"{line}\n" for line in lines if line))


def _paths_of(git: Git, lines: list[str], *options: str) -> dict[str, Statuses]:
    """By commit, what it changed. A commit that changed nothing may be left out."""
    if not lines:
        return {}
    feed = encode("".join(f"{line}\n" for line in lines))
    fields: Iterator[str] = iter(
        _fields(git.run("diff-tree", "-r", "--root", "--stdin", *_NAMES_ONLY, *options, feed=feed))
    )
    commits = {line.partition(" ")[0] for line in lines}
    changed: dict[str, Statuses] = {}
    paths: Statuses = {}
    for field in fields:  # a commit, and then a status and a path for each file
        if field in commits:
            paths = changed[field] = {}
        else:
            paths[next(fields)] = field
    return changed


def _fields(output: bytes) -> list[str]:
    return decode(output).split("\0")[:-1]
