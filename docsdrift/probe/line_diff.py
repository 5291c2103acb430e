"""A unified diff in linear time. That of `difflib` takes minutes on a long output in which many lines changed."""

from collections import defaultdict
from difflib import Match, SequenceMatcher


def unified(old: list[str], new: list[str]) -> tuple[str, ...]:
    """The lines of the diff, with one line of context. It is always right, though not always the shortest."""
    lines = []
    for hunk in _Matcher(old, new).get_grouped_opcodes(1):
        (_, old_start, _, new_start, _), (_, _, old_stop, _, new_stop) = hunk[0], hunk[-1]
        lines.append(f"@@ -{_range(old_start, old_stop)} +{_range(new_start, new_stop)} @@")
        for action, old_start, old_stop, new_start, new_stop in hunk:
            if action == "equal":
                lines += [" " + line for line in old[old_start:old_stop]]
            else:
                lines += ["-" + line for line in old[old_start:old_stop]]
                lines += ["+" + line for line in new[new_start:new_stop]]
    return tuple(lines)


def _range(start: int, stop: int) -> str:
    """A range as a hunk's header has it: "3" for one line, "3,2" for two, and "2,0" for none after line 2."""
    count = stop - start
    return str(stop) if count == 1 else f"{start + 1 if count else start},{count}"


class _Matcher(SequenceMatcher[str]):
    """Walks down both sides once. Where they part, it passes the line whose twin is further off."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__()
        self._old, self._new = _Side(old), _Side(new)

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._old, self._new
        only_gained, only_lost = _is_within(old.lines, new.lines), _is_within(new.lines, old.lines)
        blocks = []
        while old.has_more and new.has_more:
            size = 0
            while old.has_more and new.has_more and old.line == new.line:
                old.position += 1
                new.position += 1
                size += 1
            if size:
                blocks.append(Match(old.position - size, new.position - size, size))
            elif only_gained or (not only_lost and new.distance_to(old.line) < old.distance_to(new.line)):
                new.position += 1
            else:
                old.position += 1
        return [*blocks, Match(len(old.lines), len(new.lines), 0)]


class _Side:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.position = 0
        self._places: dict[str, list[int]] = defaultdict(list)  # of each line, the last first
        for place in reversed(range(len(lines))):
            self._places[lines[place]].append(place)

    @property
    def has_more(self) -> bool:
        return self.position < len(self.lines)

    @property
    def line(self) -> str:
        return self.lines[self.position]

    def distance_to(self, line: str) -> float:
        """How many lines further down it next stands."""
        places = self._places[line]
        while places and places[-1] < self.position:
            places.pop()
        return places[-1] - self.position if places else float("inf")


def _is_within(part: list[str], whole: list[str]) -> bool:
    """Whether `whole` has all the lines of `part`, in their order."""
    rest = iter(whole)
    return all(line in rest for line in part)
