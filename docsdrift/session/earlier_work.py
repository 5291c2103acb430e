"""Work in commits and stashes that a command may have brought into the files without a trace in the commit graph.

A squash, a cherry-pick, a rebase and `git stash pop` all do that. This module finds the candidates, by the paths that
they change. `Replay` decides by their content.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from typing import NamedTuple

from ..repo import graph, queries
from ..repo.git import Git
from ..repo.graph import Statuses
from . import edits
from .edits import FileChange, TooMuch

MAX_SEARCHED = 300  # commits that change one of the paths in question
MAX_RECENT = 50  # commits of any kind, in case they know one of the files under another name
MAX_CANDIDATES = 40  # single commits whose files are read
MAX_BRANCHES = 4  # that are also tried as a whole
_FEW_PATHS = 200


class Work(NamedTuple):
    """The difference between two commits."""

    old: str  # "" for the empty tree
    new: str
    paths: Statuses

    def only(self, paths: Collection[str]) -> "Work":
        return self._replace(paths={path: status for path, status in self.paths.items() if path in paths})


def branch(git: Git, tip: str, beside: str) -> Work:
    """All that was done on the way to `tip` since it parted from `beside`."""
    base = graph.merge_base(git, tip, beside)
    return Work(base, tip, {} if base == tip else graph.paths_between(git, base, tip))


def left_behind(git: Git, old_head: str, new_base: str, dropped_stashes: Iterable[str], paths: Set[str]) -> list[Work]:
    """The commits that HEAD has left, as in a rebase or an amend, and the stashes that were popped.

    These are likely enough to be tried even if they change other paths, because a file may have moved.
    """
    works = []
    if old_head and old_head != new_base:
        works.append(branch(git, old_head, new_base))
    for stash in sorted(dropped_stashes):
        works.append(Work(f"{stash}^", stash, graph.paths_between(git, f"{stash}^", stash)))
    return [work for work in works if len(work.paths) <= _FEW_PATHS or _is_mostly_in(work.paths.keys(), paths)]


def search(git: Git, tips: Set[str], bases: list[str], paths: Set[str], existing: Set[str]) -> tuple[list[Work], bool]:
    """Work outside the history of `bases` that changes mostly these paths: whole branches first, then commits.

    With it comes whether there was more than the limits allow.
    A change to a file that is not among `existing` counts as well, because git follows a file that has moved.
    """

    def fits(changed: Statuses) -> bool:
        perhaps_moved = {path for path, status in changed.items() if status == "M" and path not in existing}
        return _is_mostly_in(changed.keys(), paths | perhaps_moved)

    found = {one.commit: one for one in graph.search(git, tips, bases, paths, MAX_SEARCHED)}
    is_cut = len(found) >= MAX_SEARCHED
    for one in graph.search(git, tips, bases, (), MAX_RECENT):
        if fits(one.paths):
            found.setdefault(one.commit, one)

    parents: dict[str, set[str]] = defaultdict(set)  # a stash is two commits on one parent, and so a single step
    branch_paths: dict[str, Statuses] = defaultdict(dict)
    for one in found.values():
        parents[one.tip].add(one.parent)
        branch_paths[one.tip].update(one.paths)
    long_branches = [tip for tip in parents if len(parents[tip]) > 1 and fits(branch_paths[tip])]
    long_branches.sort(key=lambda tip: len(branch_paths[tip].keys() ^ paths))
    branches = [branch(git, tip, bases[0]) for tip in long_branches[:MAX_BRANCHES]]

    commits = [Work(one.parent, one.commit, one.paths) for one in found.values() if fits(one.paths)]
    oldest_first = commits[:MAX_CANDIDATES][::-1]
    is_cut = is_cut or len(commits) > MAX_CANDIDATES or len(long_branches) > MAX_BRANCHES
    return [work for work in branches if fits(work.paths)] + oldest_first, is_cut


def read(git: Git, works: list[Work]) -> list[list[FileChange]]:
    """The changes that each consists of."""
    wanted: set[queries.Version] = set()
    for work in works:
        wanted.update((work.old, path) for path, status in work.paths.items() if status != "A")
        wanted.update((work.new, path) for path, status in work.paths.items() if status != "D")
    if len(wanted) > 4 * edits.MAX_FILES:  # two versions of each file, of a branch and of its commits
        raise TooMuch("one command brought too much to tell whose changes they are")
    found = queries.versions(git, sorted(wanted))
    return [
        [FileChange(path, found.get((work.old, path)), found.get((work.new, path))) for path in work.paths]
        for work in works
    ]


def _is_mostly_in(changed: Set[str], paths: Set[str]) -> bool:
    return 2 * len(changed & paths) >= len(changed)
