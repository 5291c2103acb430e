"""Rebuilds what a command left out of work that existed before it. What cannot be rebuilt is the command's own."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from ..repo.deadline import Deadline
from ..repo.queries import Content
from . import conflicts
from .edits import FileChange
from .merge import agreed, distance, lines_of, merged, same_text
from .moves import MoveFinder

Reader = Callable[[Collection[str]], Mapping[str, Content]]  # what these paths hold


class Replay:
    """Example: `git merge --squash up && sed ...` changed a default and renamed a flag.

    The replay starts from HEAD. Adding the work of `up` brings it closer to the outcome, so that is kept.
    The rename is then all that differs.
    """

    def __init__(
        self, start: Mapping[str, Content], read_outcome: Reader, unmerged: Collection[str], deadline: Deadline
    ) -> None:
        """`start` has the paths at which the outcome may differ from it. `unmerged` are in conflict in the outcome."""
        self._start = start
        self._files = dict(start)
        self._read_outcome = read_outcome
        self._unmerged = unmerged
        self._deadline = deadline
        self._outcome: dict[str, Content] = {}
        self._conflicts: dict[str, conflicts.Sides] = {}
        self._known_lines: set[str] = set()  # of every version that was seen; only kept if there are conflicts
        self.load(start)
        self._remember(start.values())
        self._moved_to = self._find_moves()

    def load(self, paths: Iterable[str]) -> None:
        """Reads the outcome of these paths at once, which saves children."""
        for path, content in self._read_outcome({path for path in paths if path not in self._outcome}).items():
            if path in self._unmerged and conflicts.has_markers(content):
                self._conflicts[path] = conflicts.sides(content)
                content = self._conflicts[path].theirs.encode()  # the side with the work that is being brought
            self._outcome[path] = content
            self._files.setdefault(path, content)

    def add(self, changes: Sequence[FileChange]) -> None:
        """Work that is known to be in the outcome."""
        self._files.update(self._with(changes))

    def add_files_that_fit(self, changes: Sequence[FileChange]) -> None:
        """Work that is probably in the outcome: each file's change is taken unless it leads away from there."""
        for path, content in self._with(changes).items():
            if self._gain(path, content) >= 0:
                self._files[path] = content

    def add_those_that_arrived(self, candidates: Sequence[Sequence[FileChange]]) -> None:
        """Work that may be in the outcome. Each candidate is taken as a whole, if more than half of it is there.

        So the rename of a flag is not put down to a branch that renames it in the docs as well.
        """
        best_first = sorted(candidates, key=lambda changes: -self._total_gain(self._with_guess(changes)))
        for changes in [*best_first, *candidates]:  # the second round is for a commit that builds on another
            files = self._with_guess(changes)
            if self._total_gain(files) > 0:
                self._files.update(files)

    def remainder(self) -> list[FileChange]:
        """How the outcome differs from the replay."""
        changes = []
        before_move = {target: self._files[path] for path, target in self._moved_to.items()}
        for path, rebuilt in sorted(self._files.items()):
            outcome = self._outcome_beside(path, rebuilt or before_move.get(path))
            if not same_text(rebuilt, outcome):
                changes.append(FileChange(path, rebuilt, outcome))
        return changes

    def unexplained_paths(self) -> set[str]:
        return {path for path, rebuilt in self._files.items() if not same_text(rebuilt, self._outcome[path])}

    def edited_conflicts(self) -> list[str]:
        """The files in conflict of which one side has a line that no earlier work has."""
        edited = []
        for path, sides in sorted(self._conflicts.items()):
            ours, theirs = (set(side.splitlines(keepends=True)) for side in sides)
            if not ours ^ theirs <= self._known_lines:
                edited.append(path)
        return edited

    def _with_guess(self, changes: Sequence[FileChange]) -> dict[str, Content]:
        """The contents that `_with` gives, less the changes that would fit only by chance."""
        self.load(change.path for change in changes)
        moved = self._carried_by_their_moves(changes)
        # A file that the command moved did not come from work that only creates a like one.
        deleted = {change.path for change in changes if change.new is None}
        moved_here = {target for path, target in self._moved_to.items() if path not in deleted}
        fitting = [change for change in changes if change.old is not None or change.path not in moved_here]
        return self._with([change for change in fitting if not self._replaces_other_file(change)]) | moved

    def _replaces_other_file(self, change: FileChange) -> bool:
        """Whether it creates a file that the replay has, or deletes one that the replay has in another version."""
        rebuilt = self._files[change.path]
        if change.old is None:
            return rebuilt is not None and not same_text(change.new, self._outcome[change.path])
        return change.new is None and not same_text(change.old, rebuilt)

    def _total_gain(self, files: Mapping[str, Content]) -> int:
        return sum(self._gain(path, content) for path, content in files.items())

    def _gain(self, path: str, content: Content) -> int:
        """By how many words this content is closer to the outcome than the replay is."""
        self._deadline.check()
        return self._distance(path, self._files[path]) - self._distance(path, content)

    def _distance(self, path: str, content: Content) -> int:
        """How many words this version of a file is from the outcome, under its new name if the command moved it."""
        if content is None:
            return distance(None, self._outcome[path])
        return distance(content, self._outcome_beside(self._moved_to.get(path, path), content))

    def _outcome_beside(self, path: str, content: Content) -> Content:
        """The outcome to compare this content with. In a conflict, a change that only one side has came with it."""
        if path in self._conflicts:
            return agreed("".join(lines_of(content)), *self._conflicts[path]).encode()
        return self._outcome[path]

    def _find_moves(self) -> dict[str, str]:
        """The new path by the old, for the files that moved between the start and the outcome."""
        gone = [path for path, content in self._files.items() if content is not None and self._outcome[path] is None]
        if not gone:
            return {}
        finder = MoveFinder({path: self._outcome[path] for path, content in self._files.items() if content is None})
        return {path: target for path in gone if (target := finder.most_like(self._files[path]))}

    def _with(self, changes: Sequence[FileChange]) -> dict[str, Content]:
        """The files that these changes touch, as the replay would have them afterwards."""
        self.load(change.path for change in changes)
        self._remember(change.new for change in changes)
        files = {}
        for path, old, new in changes:
            self._deadline.check()
            files[path] = self._merged_at(path, old, new)
        return files | self._carried_by_their_moves(changes) | self._carried_by_our_moves(changes)

    def _merged_at(self, path: str, old: Content, new: Content) -> Content:
        """The replay's file with one more change. The outcome settles conflicts, under the file's last name."""
        goal = self._outcome[path if new is None else self._moved_to.get(path, path)]
        return merged(old, self._restored(path), conflicts.as_resolved(new, goal), goal)

    def _restored(self, path: str) -> Content:
        """The replay's version of a file. If that was deleted and is back, git took it from the commit."""
        is_back = self._files[path] is None and self._outcome[path] is not None
        return self._start.get(path) if is_back else self._files[path]

    def _carried_by_their_moves(self, changes: Sequence[FileChange]) -> dict[str, Content]:
        """The work moves a file that the replay has changed, or has moved to the same place."""
        deleted = [one for one in changes if one.new is None and not same_text(one.old, self._files[one.path])]
        if not deleted:
            return {}
        added = {change.path: change.new for change in changes if change.old is None}
        finder = MoveFinder(added)
        files: dict[str, Content] = {}
        for change in deleted:
            self._deadline.check()
            if target := finder.most_like(change.old):
                ours = self._files[target if self._files[change.path] is None else change.path]
                files[target] = merged(change.old, ours, added[target], self._outcome[target])
                if self._files[target] is not None and self._gain(target, files[target]) < 0:
                    files[target] = self._files[target]  # other work has already put a better version there
                files[change.path] = None
                if self._outcome[target] is None and self._outcome[change.path] is not None:  # the move was taken back
                    files[change.path], files[target] = files[target], None
        return files

    def _carried_by_our_moves(self, changes: Sequence[FileChange]) -> dict[str, Content]:
        """The work changes a file that the replay has under another name."""
        modified = [change for change in changes if change.old is not None and change.new is not None]
        homeless = [change for change in modified if self._restored(change.path) is None]
        if not homeless:
            return {}
        others = self.unexplained_paths().union(self._conflicts, self._moved_to.values())
        finder = MoveFinder({path: self._files[path] for path in others - {change.path for change in changes}})
        files: dict[str, Content] = {}
        for change in homeless:
            self._deadline.check()
            if target := finder.most_like(change.old):
                files[target] = self._merged_at(target, change.old, change.new)
                files[change.path] = None
        return files

    def _remember(self, contents: Iterable[Content]) -> None:
        if self._unmerged:
            self._known_lines.update(line for content in contents for line in lines_of(content))
