"""Turns a session's changes into diffs, and says whether they call for a scan.

The modules that scan are imported when they are needed, so that a session which only reads never loads them.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..project.cache import Cache
from ..repo.trees import Overlay, Tree, WorkTree
from .edits import FileChange
from .known_docs import KnownDocs
from .preferences import Preferences

if TYPE_CHECKING:
    from ..project.diff import Diff


class Comparer:
    def __init__(self, cache: Cache) -> None:
        self.docs = KnownDocs()
        self._cache = cache

    def diff(self, before: Tree, after: Tree, preferences: Preferences, reads_settings: bool = True) -> "Diff":
        from ..project.diff import Diff
        from ..project.store import FileStore
        from ..settings import load_options

        options = load_options(after.work if reads_settings else None, preferences.scan).options
        return Diff(before, after, FileStore(after.work, options, self._cache))

    def matters(
        self, changes: Sequence[FileChange], work: WorkTree, preferences: Preferences, is_any_open: bool
    ) -> bool:
        """Whether these changes call for a scan. `is_any_open` says whether there are findings that they could end."""
        from ..leads import may_give_leads
        from ..lists.gate import may_lack
        from ..scan.gate import may_affect_docs

        if any(map(may_hold_settings, changes)):
            return True
        diff = self._diff_of(changes, work, preferences)
        doc_texts = partial(self.docs.texts, diff.after, lambda: self.diff(work, work, preferences).after)
        wants_leads = preferences.report_after_edit and diff.after.store.options.report_leads
        was_a_folder = partial(self.docs.was_a_folder, diff.before)
        if may_affect_docs(diff, is_any_open, doc_texts) or may_lack(diff, doc_texts, was_a_folder):
            return True
        return wants_leads and may_give_leads(diff, doc_texts)

    def prepare_scan(self, changes: Sequence[FileChange], work: WorkTree, preferences: Preferences) -> None:
        """A scan starts with `git status`. Meanwhile the changed files are read, and the cache keeps what they hold."""
        from ..repo.meanwhile import while_waiting
        from ..scan.gate import read_definitions

        if work.git:
            diff = self._diff_of(changes, work, preferences)
            while_waiting(lambda: work.status, lambda: read_definitions(diff))

    def _diff_of(self, changes: Sequence[FileChange], work: WorkTree, preferences: Preferences) -> "Diff":
        """The `Diff` of these changes. It starts no child."""
        from ..project.roles import role_of

        before = Overlay(work, {change.path: change.old for change in reversed(changes)})
        after = Overlay(work, {change.path: change.new for change in changes})
        # The project's own settings can only narrow what matters, except that they may take in a page left out.
        needs_settings = any(role_of(change.path) == "left out" for change in changes)
        return self.diff(before, after, preferences, needs_settings)


def may_hold_settings(change: FileChange) -> bool:
    """Whether a file may hold the project's settings, or a baseline of accepted findings."""
    mark = b"docs-drift" if change.path == "pyproject.toml" else b'"DD-'
    holds_mark = any(isinstance(content, bytes) and mark in content for content in (change.old, change.new))
    return holds_mark or change.path == ".docs-drift.toml"
