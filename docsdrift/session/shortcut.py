"""Decides whether a session's next scan may judge only what its latest edits bear on.

Then words and leads come only from the files edited since the last scan, and the claims that were already false are
judged again with them. That can miss what an edit of another file began. So the whole session is scanned before a
finding is called resolved, and before the reminder.
"""

from ..project.diff import Diff
from ..repo.trees import Overlay
from ..scan.change import Latest
from .edits import Edits
from .open_findings import OpenFindings


def latest_part(diff: Diff, edits: Edits, earlier: OpenFindings) -> Latest | None:
    """The part of a session's change that its next scan has to judge.

    `diff` is the whole session's, and `edits` are those since the `earlier` scan. None if all has to be judged.
    """
    store = diff.after.store
    if earlier.has_unread_files or earlier.not_checked or earlier.options != store.options:
        return None
    last_step = Diff(edits.baseline(store.work), store.work, store)
    # A manifest says what the project is called, and so which lines are about it: `from tally import total`.
    if any(new.is_manifest for _, new in last_step.pairs):
        return None
    originals = diff.before.tree.changes
    touched = {new.path: originals[new.path] for _, new in last_step.pairs if new.path in originals}
    its_files = Diff(Overlay(store.work, touched), store.work, store)
    return Latest(last_step, its_files, earlier.suspects, frozenset(finding.name for finding in earlier.added))
