"""Which commits a command made, as against those that the repository had before it or fetched during it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..repo import graph, refs
from ..repo.git import Git
from ..repo.graph import Commit
from .snapshot import Snapshot


class NewCommits(NamedTuple):
    made: Mapping[str, Commit]  # by the command, parents first. A rebase or a squash makes commits too
    unknown: frozenset[str]  # now in HEAD's history, and perhaps made by the command

    def made_below(self, tips: Iterable[str]) -> set[str]:
        """The command's commits that these lead to."""
        return _reached(self.made, tips)

    def built_on(self, tips: Iterable[str]) -> list[str]:
        """The first commits below these that the command did not make, the first parent's first.

        After `git commit && git merge up`, those are the old HEAD and `up`. "" stands for the empty tree.
        """
        found = []
        seen = set()
        waiting = list(tips)[::-1]
        while waiting:
            commit = waiting.pop()
            if commit in seen:
                continue
            seen.add(commit)
            if commit in self.made:
                waiting += reversed(self.made[commit].parents or ("",))
            else:
                found.append(commit)
        return found

    def last_commits(self) -> list[str]:
        """The end of each line of commits that the command made."""
        first_parents = {commit.parents[0] for commit in self.made.values() if commit.parents}
        merged = {parent for commit in self.made.values() for parent in commit.parents[1:]}
        # `git stash -u` keeps untracked files only in a further parent, which itself has none.
        merged = {commit for commit in merged if commit in self.made and self.made[commit].parents}
        return [commit for commit in self.made if commit not in first_parents and commit not in merged]


def find(git: Git, before: Snapshot, after: Snapshot) -> NewCommits:
    """Two signs tell where a commit that no ref led to before was made: its date, and who else has it.

    Dated within the command, and only here: made by the command.
    Dated earlier, and on a remote or in another worktree: brought by it.
    Dated within the command, and elsewhere too: `commit && push` looks like `pull`. The reflog tells, if there is one.
    Dated earlier, and only here: a lost commit that was checked out, or a new one with a false date. Nothing tells.
    """
    known = before.tips.union(before.former_heads)
    new = graph.commits_between(git, known, after.tips - known) if after.tips - known else {}
    if not new:
        return NewCommits({}, frozenset())
    fetched = after.refs.fetched if after.refs else frozenset()
    elsewhere = _reached(new, refs.written_elsewhere(git) | fetched)
    recent = {commit for commit in new if new[commit].time >= int(before.time)}

    own = recent - elsewhere
    unknown = new.keys() - recent - elsewhere
    if recent & elsewhere:
        made_here = graph.commits_made_here(git, after.head)
        if made_here is None:
            unknown |= recent & elsewhere
        else:
            own |= recent & made_here

    made: dict[str, Commit] = {}
    for commit, details in new.items():
        is_merge_of_own_work = len(details.parents) > 1 and any(parent in made for parent in details.parents)
        if commit in own or is_merge_of_own_work:
            made[commit] = details
    return NewCommits(made, frozenset((unknown - made.keys()) & _reached(new, [after.head])))


def _reached(commits: Mapping[str, Commit], tips: Iterable[str]) -> set[str]:
    """The commits, among these, that the tips lead to without leaving them."""
    reached = set()
    waiting = list(tips)
    while waiting:
        commit = waiting.pop()
        if commit in commits and commit not in reached:
            reached.add(commit)
            waiting += commits[commit].parents
    return reached
