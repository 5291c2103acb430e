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
    for stash in sorted(dropped_stashes)[:MAX_BRANCHES]:
        works.append(Work(f"{stash}^", stash, graph.paths_between(git, f"{stash}^", stash)))
    return [work for work in works if len(work.paths) <= _FEW_PATHS or _is_mostly_in(work.paths.keys(), paths)]


def search(git: Git, tips: Set[str], bases: list[str], paths: Set[str]) -> list[Work]:
    """Work outside the history of `bases` that changes mostly these paths: whole branches first, then commits."""
    found = graph.search(git, tips, bases, paths)
    by_tip = defaultdict(list)
    for one in found:
        by_tip[one.tip].append(one)
    branch_paths = {tip: {path for one in commits for path in one.paths} for tip, commits in by_tip.items()}
    long_branches = [tip for tip in by_tip if len(by_tip[tip]) > 1 and _is_mostly_in(branch_paths[tip], paths)]
    long_branches.sort(key=lambda tip: len(branch_paths[tip] ^ paths))
    branches = [branch(git, tip, bases[0]) for tip in long_branches[:MAX_BRANCHES]]

    commits = [Work(one.parent, one.commit, one.paths) for one in found]
    branches = [work for work in branches if _is_mostly_in(work.paths.keys(), paths)]
    commits = [work for work in commits if _is_mostly_in(work.paths.keys(), paths)]
    oldest_first = commits[:MAX_CANDIDATES][::-1]
    return branches + oldest_first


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
