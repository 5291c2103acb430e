"""Which files of a repository have changed since the last call. It costs one `git status`, and reads no file."""

import os
import time
from collections.abc import Callable

from ..model.errors import DriftError
from ..repo import refs
from ..repo.stamps import stamp_of
from ..repo.trees import WorkTree
from ..session.edits import MAX_FILES
from .state import OUTSIDER, Author, Position, Watched, digest

_MAX_FORMER_HEADS = 64


def look(work: WorkTree, watched: Watched, author_of: Callable[[str], Author]) -> str:
    """Adds the changed files to those that wait to be judged. Returns why some are left out, or ""."""
    if not work.git:
        raise DriftError(f"{work.root} is not a git repository, or git is not on PATH")
    status = work.status
    is_first = watched["judged"] is None
    judged = watched["judged"] = watched["judged"] or position(work, None)

    stamps = {path: digest(stamp_of(work.root, path)) for path in status.changed.union(watched["stamps"])}
    changed = sorted(path for path in stamps if stamps[path] != watched["stamps"].get(path))
    watched["stamps"] = stamps
    problem = ""
    if len(changed) > MAX_FILES:  # most likely the output of a build, which git was not told to ignore
        tracked = [path for path in changed if path not in status.untracked]
        changed = tracked if len(tracked) <= MAX_FILES else []
        if not is_first and author_of("") != OUTSIDER:
            problem = f"more than {MAX_FILES:,} files changed at once, and only {len(changed):,} were checked"

    waiting, writers = set(watched["waiting"]), watched["writers"]
    for path in changed:
        author = OUTSIDER if is_first else author_of(os.path.normpath(os.path.join(work.root, path)))
        writers[path] = _of_both(writers[path], author) if path in waiting else author
    watched["waiting"] = sorted(waiting.union(changed))
    now = position(work, judged)
    if (now["head"], now["refs"]) != (judged["head"], judged["refs"]) and watched["mover"] in (None, OUTSIDER):
        watched["mover"] = author_of("")
    return problem


def is_behind(watched: Watched) -> bool:
    """Whether some change waits to be judged."""
    return bool(watched["waiting"] or watched["mover"])


def settle(work: WorkTree, watched: Watched) -> None:
    """Notes that nothing is left to judge, so that the next step starts here."""
    watched["judged"] = position(work, watched["judged"])
    watched["stamps"] = {path: stamp for path, stamp in watched["stamps"].items() if path in work.status.changed}
    watched["writers"] = {path: one for path, one in watched["writers"].items() if path in work.status.changed}
    watched["waiting"], watched["mover"] = [], None


def position(work: WorkTree, earlier: Position | None) -> Position:
    """Where git stands now."""
    former_heads = earlier["former_heads"] if earlier else []
    if earlier and earlier["head"] != work.status.head:
        former_heads = [*former_heads, earlier["head"]][-_MAX_FORMER_HEADS:]
    named = refs.read(work.require_git(), None)._asdict()
    return Position(
        time=time.time(),
        head=work.status.head,
        former_heads=former_heads,
        refs={name: sorted(commits) for name, commits in named.items() if isinstance(commits, frozenset)},
        index="" if work.status.unmerged else digest(refs.index_stamp(work.root)),
    )


def _of_both(first: Author, second: Author) -> Author:
    """The author of a file that changed twice before it could be judged."""
    if first == second:
        return second
    return Author(agent=first["agent"] if second == OUTSIDER else second["agent"], is_sure=False)
