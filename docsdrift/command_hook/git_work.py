"""What a call did itself, when git may also have brought other people's work: a pull, a squash, a stash pop."""

from ..repo.refs import Refs
from ..repo.trees import WorkTree
from ..session import authorship, edits
from ..session.authorship import Authorship
from ..session.snapshot import Snapshot
from .state import Position, Watched


def has_git_moved(before: Position, now: Position) -> bool:
    """Whether git may have brought something: it wrote to a ref or the index, or a conflict hid what it brought."""
    if not before["index"]:
        return True
    return (before["head"], before["refs"], before["index"]) != (now["head"], now["refs"], now["index"])


def own_work(work: WorkTree, watched: Watched, before: Position, now: Position) -> Authorship:
    """The session's part of the changes that wait.

    What an uncommitted file held before it changed again is not stored, so it counts as changed from the commit.
    Its earlier findings have their authors already.
    """
    # Uncommitted files that git neither knows nor has written play no part, however many there are.
    bystanders = work.status.untracked if len(watched["stamps"]) > edits.MAX_FILES else frozenset()
    untouched = watched["stamps"].keys() - set(watched["waiting"]) - bystanders
    uncommitted = work.status.changed - bystanders.difference(watched["waiting"])
    files = {path: work.read(path) for path in untouched | uncommitted}
    # A file that was gone counts as going now, since it may be the old self of one that has changed again.
    kept = {path: files[path] for path in untouched if files[path] is not None}
    earlier = _snapshot(before, frozenset())._replace(files=kept)  # and a merge that was under way, as beginning now
    later = _snapshot(now, frozenset(now["refs"]["merging"]))._replace(
        files={path: files[path] for path in uncommitted}, unmerged=work.status.unmerged, index_stamp=None
    )
    return authorship.of_command(work, earlier, later, ())


def _snapshot(at: Position, merging: frozenset[str]) -> Snapshot:
    """A snapshot with no files."""
    named, stashes, fetched = (frozenset(at["refs"].get(name, ())) for name in ("named", "stashes", "fetched"))
    return Snapshot(
        time=at["time"],
        head=at["head"],
        former_heads=tuple(at["former_heads"]),
        refs=Refs(named, stashes, fetched, merging),
        index_stamp=at["index"],
        files={},
        unmerged=frozenset(),
        stamps={},
    )
