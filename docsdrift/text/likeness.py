"""Which of many names have most in common with another. All are compared at once, so that their number hardly counts.

A set of names is one integer, in which bit 0 stands for the first name, bit 1 for the second, and so on.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..model.budget import check_time, in_time

Name = Sequence[str]  # its letters, or its words


class Likeness:
    def __init__(self, names: Sequence[Name]) -> None:
        self._names = names
        self._all = (1 << len(names)) - 1
        self._of_length: dict[int, int] = defaultdict(int)
        for number, name in enumerate(names):
            self._of_length[len(name)] |= 1 << number
        self._with_letter_at: list[dict[str, int]] = []

    def closest_first(self, wanted: Name, least: float) -> Iterator[tuple[float, int]]:
        """The likeness and the number of each name that is at least so like the wanted one.

        The likeness is the share of both names' letters that they have in the same order: 0.75 for "boat" and "bolt".
        difflib's ratio is never higher.
        """

        def likeness(shared: int, length: int) -> float:
            return 2 * shared / (len(wanted) + length) if wanted or length else 1

        lengths = [length for length in self._of_length if likeness(min(length, len(wanted)), length) >= least]
        if not lengths:
            return
        sharing = self._by_letters_shared(wanted, max(lengths))
        groups = [
            (likeness(shared, length), group)
            for shared, names in enumerate(sharing)
            if names
            for length in lengths
            if (group := names & self._of_length[length]) and likeness(shared, length) >= least
        ]
        for value, group in sorted(groups, reverse=True):
            while group:
                number = group.bit_length() - 1
                yield value, number
                group ^= 1 << number

    def _by_letters_shared(self, wanted: Name, longest: int) -> list[int]:
        """The names that share no letter with the wanted one, those that share one, those that share two, and so on."""
        sharing = [self._all]
        for unused in in_time(self._unused_places(wanted, longest)):
            stay = [names & unused for names in sharing]
            rise = [names & ~unused for names in sharing]
            sharing = [stayed | risen for stayed, risen in zip([*stay, 0], [0, *rise], strict=True)]
        return sharing

    def _unused_places(self, wanted: Name, longest: int) -> list[int]:
        """For each place, the names whose letter there adds nothing to what they share with the wanted one.

        This is the usual table for a longest common subsequence, of which only the last row is kept.
        """
        places = self._places(longest)
        unused = [self._all] * longest
        for letter in in_time(wanted):
            taken = 0  # the names in which this letter took an earlier place, which frees the next used one
            for place, with_letter in enumerate(places):
                matching, free = with_letter.get(letter, 0), unused[place]
                if matching or taken:
                    unused[place] = taken | (free & ~matching)
                    taken = free & (matching | taken)
        return unused

    def _places(self, count: int) -> list[dict[str, int]]:
        """For each of the first places, the names that have each letter there."""
        places = list(self._with_letter_at)  # a copy, since another thread may be reading them
        for place in range(len(places), count):
            check_time()
            with_letter: dict[str, int] = defaultdict(int)
            for number, name in enumerate(self._names):
                if place < len(name):
                    with_letter[name[place]] |= 1 << number
            places.append(with_letter)
        self._with_letter_at = places
        return places[:count]
