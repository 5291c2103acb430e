"""Decides what is news, so that each thing is said once. The wording is imported only when there is some."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..model.findings import Passage
from .watch import Watch

if TYPE_CHECKING:
    from .messages import Item, Json

MAX_PASSAGES_KEPT = 1000

Key = tuple[str, str]  # a project's root and a finding's id


class Voice:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counted: set[Key] = set()  # open as far as the model knows, if only as a number
        self._listed: set[Key] = set()  # shown in a tool's result, which another plugin may have replaced
        self._mentioned: set[Key] = set()  # shown in a message, which always arrives
        self._reminded: set[Key] = set()  # open when a reminder was sent
        self._passages: dict[tuple[str, str, str], None] = {}
        self._excused: set[str] = set()  # projects of which `not_checked` was said

    def news(self, watches: Sequence[Watch], problems: dict[str, str], limit: int, cwd: str) -> "Json | None":
        """The entry for a tool's result. What is open beyond `limit` is listed along with later news."""
        with self._lock:
            keys = {(watch.root, finding.id) for watch in watches for finding in watch.open}
            problem = next((root for root in problems if root not in self._excused), None)
            if keys == self._counted and problem is None:
                return None
            from .messages import news_entry

            silenced = {(w.root, key) for w in watches if w.standing for key in w.standing.silenced}
            moved = {(w.root, key) for w in watches if w.standing for key in w.standing.moved}
            gone = sorted(self._counted - keys)
            unlisted = [item for item in _items(watches) if item.key not in self._listed]
            unlisted.sort(key=lambda item: item.key in self._counted)
            self._forget_all_but(keys)
            self._counted = keys
            self._listed.update(item.key for item in unlisted[:limit])
            if problem is not None:
                self._excused.add(problem)
            return news_entry(
                unlisted[:limit],
                more=len(unlisted[limit:]),
                resolved=[key[1] for key in gone if key not in silenced and key not in moved],
                suppressed=[key[1] for key in gone if key in silenced],
                moved=[key[1] for key in gone if key in moved and key not in silenced],
                problem="" if problem is None else problems[problem],
                still_open=len(keys),
                cwd=cwd,
            )

    def reminder(self, watches: Sequence[Watch], passages: list[tuple[str, Passage]], limit: int, cwd: str) -> str:
        """All that is open, unless every part of it was in an earlier reminder."""
        with self._lock:
            items = sorted(_items(watches), key=lambda item: item.key in self._reminded)
            passages = [entry for entry in passages if _passage_key(*entry) not in self._passages][:limit]
            if not passages and self._reminded.issuperset(item.key for item in items):
                return ""
            from .messages import reminder

            self._reminded.update(item.key for item in items)
            self._told(items, limit)
            kept = [*self._passages, *(_passage_key(*entry) for entry in passages)]
            self._passages = dict.fromkeys(kept[-MAX_PASSAGES_KEPT:])
            return reminder(items[:limit], len(items[limit:]), passages, cwd)

    def untold(self, watches: Sequence[Watch], arrived: Callable[[str], bool]) -> "list[Item]":
        """What is open and never reached the model. `arrived` says whether an id is in the conversation."""
        with self._lock:
            items = [item for item in _items(watches) if item.key not in self._mentioned]
            self._mentioned.update(item.key for item in items if item.key in self._listed and arrived(item.finding.id))
            return [item for item in items if item.key not in self._mentioned]

    def mention(self, items: "list[Item]", limit: int, cwd: str) -> str:
        from .messages import mention

        with self._lock:
            self._told(items, limit)
        return mention(items[:limit], len(items[limit:]), cwd)

    def settle(self, watches: Sequence[Watch]) -> None:
        """Forgets what is no longer open, so that it counts as new if it comes back."""
        with self._lock:
            keys = {(watch.root, finding.id) for watch in watches for finding in watch.open}
            self._forget_all_but(keys)
            self._counted &= keys

    def _told(self, items: "list[Item]", limit: int) -> None:
        self._counted.update(item.key for item in items)
        self._mentioned.update(item.key for item in items)
        self._listed.update(item.key for item in items[:limit])

    def _forget_all_but(self, keys: set[Key]) -> None:
        for said in (self._listed, self._mentioned, self._reminded):
            said &= keys


def _items(watches: Sequence[Watch]) -> "list[Item]":
    standings = [(watch.root, watch.standing) for watch in watches if watch.standing and watch.open]
    if not standings:
        return []
    from .messages import Item

    drift = [Item(root, finding, False) for root, standing in standings for finding in standing.drift]
    return drift + [Item(root, finding, True) for root, standing in standings for finding in standing.added]


def _passage_key(root: str, passage: Passage) -> tuple[str, str, str]:
    return root, passage.doc.path, passage.name
