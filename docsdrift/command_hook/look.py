"""What a repository holds now that it did not when the session met it."""

import os
from typing import TYPE_CHECKING

from ..model.budget import limited_by
from ..model.errors import DriftError
from ..model.findings import Lead
from ..repo.trees import Overlay, WorkTree, commit_tree
from .state import Watched, digest

if TYPE_CHECKING:
    from ..session.open_findings import OpenFindings


def digest_of_files(work: WorkTree) -> str:
    """It differs whenever HEAD or a file does. It costs one `git status`."""
    if not work.git:
        raise DriftError(f"{work.root} is not a git repository, or git is not on PATH")
    return digest(work.status.head, [(path, _stamp(work.root, path)) for path in sorted(work.status.changed)])


def _stamp(root: str, path: str) -> tuple[int, ...]:
    try:
        status = os.lstat(os.path.join(root, path))
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def id_of(lead: Lead) -> str:
    """It stays the same if the lead's line moves."""
    return digest(lead.doc.path, lead.name)


def scan(work: WorkTree, watched: Watched) -> "OpenFindings":
    """The scanner is imported only here, since most calls change nothing."""
    from ..project.cache import Cache
    from ..project.diff import Diff
    from ..project.store import FileStore
    from ..repo import graph
    from ..session.ledger import Ledger
    from ..session.open_findings import rescan
    from ..settings import load_options

    with limited_by(work.deadline.check):
        base = _base(work, watched)
        before = commit_tree(work, base) if base else Overlay(work, dict.fromkeys(work.paths))
        store = FileStore(work, load_options(work, {}).options, Cache())
        found = rescan(Diff(before, work, store), with_added=True, ledger=Ledger())
        if base == watched.commit or not (found.open or found.leads):
            return found
        # After `git rebase main` the base is main, which lacks what the branch had committed before the session.
        fork = graph.merge_base(work.require_git(), base, watched.commit)
        if not fork or fork == watched.commit:
            return found
        branch = Diff(commit_tree(work, fork), commit_tree(work, watched.commit), store)
        return _without(found, rescan(branch, with_added=True, ledger=Ledger()))


def ids_in(found: "OpenFindings") -> set[str]:
    return {*(finding.id for finding in found.open), *map(id_of, found.leads)}


def _without(found: "OpenFindings", older: "OpenFindings") -> "OpenFindings":
    ids = ids_in(older)
    return found._replace(
        drift=tuple(finding for finding in found.drift if finding.id not in ids),
        added=tuple(finding for finding in found.added if finding.id not in ids),
        leads=tuple(lead for lead in found.leads if id_of(lead) not in ids),
        lacks_leads=found.lacks_leads or older.lacks_leads,
    )


def _base(work: WorkTree, watched: Watched) -> str:
    """The commit to compare with: the session's first, unless a pull or a checkout has brought other people's."""
    from ..repo import graph

    git, head, start = work.require_git(), work.status.head, watched.commit
    if not start or not head or head == start:
        return start
    commits = graph.commits_between(git, [start], [head])
    if not commits:  # an earlier commit was checked out
        return head
    made_here = graph.commits_made_here(git, head, since_it_was_at=start)
    if made_here is None:  # with no reflog, only the time can tell
        made_here = {commit for commit, about in commits.items() if about.time >= watched.since}
    brought = [commit for commit in commits if commit not in made_here]
    # `git merge main` on top of the agent's commit: compare with main, since the merge holds the agent's drift too.
    merges = {commit for commit, about in commits.items() if len(about.parents) > 1 and about.parents[0] in made_here}
    theirs = [commit for commit in brought if commit not in merges]
    if merges and theirs:
        beyond_theirs = graph.commits_between(git, [start, theirs[-1]], [head])
        if set(beyond_theirs) <= made_here | merges:
            return theirs[-1]
    return brought[-1] if brought else start
