"""What has been read from file contents, kept in memory. The least recently used goes first."""

from _thread import allocate_lock
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

T = TypeVar("T")
MAX_WEIGHT = 64 << 20  # about the bytes of text that the entries were read from
MAX_VERSIONS = 4  # of one reading of one file, so that a long run of edits takes no more room than a short one
_ENTRY_WEIGHT = 1000


class Cache:
    def __init__(self, limit: int = MAX_WEIGHT) -> None:
        self._slots: dict[Hashable, dict[Hashable, tuple[object, int]]] = {}
        self._limit = limit
        self._lock = allocate_lock()
        self.weight = 0

    def get(self, slot: Hashable, version: Hashable, size: int, compute: Callable[[], T]) -> T:
        """What `compute` gives for this version of a slot. Two threads may both compute it; neither waits."""
        with self._lock:
            versions = self._slots.get(slot)
            if versions and version in versions:
                self._slots[slot] = self._slots.pop(slot)
                versions[version] = versions.pop(version)
                return cast(T, versions[version][0])
        value = compute()
        with self._lock:
            versions = self._slots[slot] = self._slots.pop(slot, {})
            if version not in versions:
                versions[version] = (value, size + _ENTRY_WEIGHT)
                self.weight += size + _ENTRY_WEIGHT
            if len(versions) > MAX_VERSIONS:
                self.weight -= versions.pop(next(iter(versions)))[1]
            while self.weight > self._limit:
                self.weight -= sum(weight for _, weight in self._slots.pop(next(iter(self._slots))).values())
        return value

    def forget(self, slot: Hashable) -> None:
        with self._lock:
            self.weight -= sum(weight for _, weight in self._slots.pop(slot, {}).values())
