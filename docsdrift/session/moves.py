"""Which file another became. As for git, that is the one that has at least half of its lines."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from ..model.budget import check_time
from ..repo.queries import Content
from .merge import lines_of

_MIN_SHARE = 0.5
_MAX_HOLDERS = 20  # a line that more files have, such as `import os`, is not looked up


class MoveFinder:
    def __init__(self, candidates: Mapping[str, Content]) -> None:
        self._lines = {path: _distinct_lines(content) for path, content in candidates.items()}
        self._holders: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._lines):
            for line in self._lines[path]:
                self._holders[line].append(path)

    def most_like(self, content: Content) -> str | None:
        lines = _distinct_lines(content)
        votes: Counter[str] = Counter()
        for line in sorted(lines):
            holders = self._holders.get(line, [])
            if len(holders) <= _MAX_HOLDERS:
                votes.update(holders)
        for path, _ in votes.most_common(_MAX_HOLDERS):
            other = self._lines[path]
            if len(lines & other) >= _MIN_SHARE * max(len(lines), len(other)):
                return path
        return None


def _distinct_lines(content: Content) -> set[str]:
    check_time()
    return {line.strip() for line in lines_of(content)} - {""}
