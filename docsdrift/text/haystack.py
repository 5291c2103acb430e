"""Many texts that are searched as one. A change may have thousands of clues, and a project thousands of docs."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import AnyStr, Generic


class Haystack(Generic[AnyStr]):
    def __init__(self, texts: Sequence[AnyStr], separator: AnyStr) -> None:
        """No needle may hold the separator."""
        self._joined: AnyStr = separator.join(texts)
        self._ends = array("q", accumulate(len(text) + len(separator) for text in texts))

    def holding(self, needle: AnyStr) -> list[int]:
        """The numbers of the texts that hold the needle, in order."""
        numbers: list[int] = []
        position = self._joined.find(needle) if self._ends else -1
        while position >= 0:
            numbers.append(bisect_right(self._ends, position))
            position = self._joined.find(needle, self._ends[numbers[-1]])
        return numbers
