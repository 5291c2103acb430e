"""One interface for every state of a repository.

The working tree is read from disk. A commit, the index and a snapshot are each the working tree with the few paths
that differ laid over it, so comparing two states costs what their difference costs.
"""

import os
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Protocol

from ..model.errors import DriftError, GitError, Unreadable
from . import index, queries
from .deadline import NO_DEADLINE, Deadline
from .files import Disk, as_text, to_system
from .git import Git, decode, find_git
from .queries import Content, Status
from .secrets import is_secret
from .walk import SKIPPED_FOLDERS, Listing, walk


class Tree(Protocol):
    @property
    def work(self) -> "WorkTree":
        """The working tree underneath."""

    @property
    def changes(self) -> Mapping[str, Content]:
        """Where this tree differs from the working tree."""

    @property
    def paths(self) -> frozenset[str]:
        """Every file. A link or a submodule is one path."""

    def read(self, path: str) -> Content: ...


def find_root(path: str) -> str:
    """The top of the repository that holds a path, or "". Starts no child."""
    folder = os.path.realpath(path)
    while not (os.path.isfile(os.path.join(folder, ".git")) or os.path.lexists(os.path.join(folder, ".git", "HEAD"))):
        folder, name = os.path.split(folder)
        if not name:
            return ""
    return folder


def _ignored(git: Git, paths: list[str]) -> set[str]:
    """The paths that git ignores.

    A path that git will not judge, such as one behind a link, counts as ignored: nothing is known of it.
    """
    try:
        return queries.ignored(git, [*paths, *(path + "/" for path in paths)])
    except GitError:
        queries.ignored(git, [".git"])  # raises if the fault is git's and not a path's
    half = len(paths) // 2
    return _ignored(git, paths[:half]) | _ignored(git, paths[half:]) if half else set(paths)


class WorkTree:
    """The files on disk at one moment. Git is not asked anything until the list of paths is needed."""

    changes: Mapping[str, Content] = {}

    def __init__(self, root: str, git: Git | None, deadline: Deadline = NO_DEADLINE) -> None:
        self.root = root
        self.git = git
        self.deadline = deadline
        self.disk = Disk(root)
        self._ignored: dict[str, bool] = {}

    @classmethod
    def around(
        cls, path: str, use_git: bool = True, deadline: Deadline = NO_DEADLINE, index_file: str = ""
    ) -> "WorkTree":
        """The repository that holds a path; outside one, the folder itself."""
        if not os.path.exists(path):
            raise DriftError(f"no such file or folder: {path}")
        real = os.path.realpath(path)
        root = find_root(real)
        git = Git(root, deadline, index_file) if root and use_git and find_git() else None
        return cls(root or (real if os.path.isdir(real) else os.path.dirname(real)), git, deadline)

    @classmethod
    def at(cls, root: str, deadline: Deadline) -> "WorkTree":
        """The project whose top folder this is, at this moment. Git is used only if it is a repository's top too."""
        return cls(root, Git(root, deadline) if find_root(root) == root and find_git() else None, deadline)

    @property
    def work(self) -> "WorkTree":
        return self

    @cached_property
    def _index(self) -> index.Index:
        return index.read(self.require_git())

    @cached_property
    def tracked(self) -> tuple[str, ...]:
        return tuple(decode(self._index.listing).split("\0")[:-1]) if self.git else ()

    @cached_property
    def status(self) -> Status:
        status = queries.status(self.require_git(), self._index.without_secrets)
        self.disk.know_links(self._index.links - status.not_links)
        if not status.has_warnings:
            return status
        # Git passes over a file that it cannot look at, as if it had not changed.
        unseen = {path for path in self.tracked if self.disk.is_out_of_reach(path) and not is_secret(path)}
        return status._replace(changed=status.changed | unseen, unstaged=status.unstaged | unseen)

    @cached_property
    def _walked(self) -> Listing:
        return walk(self.root, self.deadline)

    @property
    def closed_folders(self) -> frozenset[str]:
        """The folders that cannot be listed. Each is also one of `paths`, and reads as Unreadable."""
        return self.status.closed_folders if self.git else self._walked.closed_folders

    @cached_property
    def paths(self) -> frozenset[str]:
        if not self.git:
            return self._walked.paths
        gone = {path for path in self._index.secrets if not os.path.lexists(os.path.join(self.root, to_system(path)))}
        return frozenset(self.tracked).difference(self.status.deleted, gone).union(self.status.untracked)

    def require_git(self) -> Git:
        if not self.git:
            cause = "git is not in use here" if find_git() else "git was not found on PATH"
            raise DriftError(f"there is no earlier state to compare with: {cause}")
        return self.git

    def read(self, path: str) -> Content:
        try:
            data = self.disk.read(path)
        except Unreadable as error:
            return error
        if data is None and "paths" in self.__dict__ and path in self.paths:
            return Unreadable("not checked out")  # a sparse checkout, or a file that went during the run
        return data

    def ignored(self, paths: Collection[str]) -> set[str]:
        """The paths, among these, that git would ignore as a file or as a folder."""
        new = [path for path in paths if path not in self._ignored]
        if new and self.git:
            found = _ignored(self.git, new)
            self._ignored.update((path, path in found or path + "/" in found) for path in new)
        elif new:
            self._ignored.update((path, not SKIPPED_FOLDERS.isdisjoint(path.split("/"))) for path in new)
        return {path for path in paths if self._ignored[path]}


class Overlay:
    """A tree with some paths replaced: by other bytes, or by None for "not there"."""

    def __init__(self, base: Tree, changes: Mapping[str, Content]) -> None:
        self.work = base.work
        self.changes = {**base.changes, **changes}

    @cached_property
    def paths(self) -> frozenset[str]:
        gone = {path for path, content in self.changes.items() if content is None}
        return self.work.paths.union(self.changes) - gone

    def read(self, path: str) -> Content:
        return self.changes[path] if path in self.changes else self.work.read(path)


def commit_tree(work: WorkTree, revision: str) -> Overlay:
    """The repository as a revision has it. Before the first commit, HEAD is the empty tree."""
    git, status = work.require_git(), work.status
    if revision == "HEAD" and not status.head:
        return Overlay(work, dict.fromkeys(work.paths))
    commit = status.head if revision == "HEAD" else queries.commit_of(git, revision)
    differing: Iterable[str] = status.changed
    if commit != status.head:
        differing = status.changed.union(queries.changed_between(git, commit, status.head) if status.head else ())
    return Overlay(work, queries.contents(git, commit, sorted(differing)))


class _IndexTree(Overlay):
    def read(self, path: str) -> Content:
        """The index's own bytes, which a patch for `git apply --index` has to match.

        A file that git calls unchanged can still be saved in another way on disk: with core.autocrlf, it has CRLF
        there and LF in the index.
        """
        content = super().read(path)
        if path in self.changes or not isinstance(content, bytes):
            return content
        stored = queries.contents(self.work.require_git(), "", [path])[path]
        # Of a link, or of a file in Git LFS, the index has only a pointer.
        is_same_text = isinstance(stored, bytes) and as_text(stored) == as_text(content)
        return stored if is_same_text else content


def index_tree(work: WorkTree) -> Overlay:
    """The repository as it would be committed now."""
    git, status = work.require_git(), work.status
    changes: dict[str, Content] = dict.fromkeys(status.untracked | status.unstaged)
    # Where nothing is staged, HEAD is asked: after `git add -N` the index has an empty file that no commit would get.
    if status.head:
        changes |= queries.contents(
            git, status.head, sorted(status.unstaged - status.staged - status.staged_as_deleted)
        )
    changes |= queries.contents(git, "", sorted(status.unstaged & status.staged))
    changes |= dict.fromkeys(status.unmerged, Unreadable("has a merge conflict"))
    return _IndexTree(work, changes)
