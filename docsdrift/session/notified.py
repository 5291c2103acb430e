"""What the model has been told, so that each thing is said once. The wording is imported only when there is some."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING

from ..model.findings import Passage
from .tracked_project import TrackedProject

if TYPE_CHECKING:
    from .messages import Item, Json

MAX_PASSAGES_KEPT = 1000

Key = tuple[str, str]  # a project's root and a finding's id
Projects = Sequence[TrackedProject]


class Stage(IntEnum):
    """How surely the model knows of a finding. It only ever rises."""

    SENT = auto()  # in a tool's result, which another plugin may have replaced
    ARRIVED = auto()  # seen in the conversation, or sent in a message, which always arrives
    REMINDED = auto()  # open when a reminder was sent


@dataclass
class Status:
    stage: Stage = Stage.SENT
    is_listed: bool = False  # in full. Otherwise it was only counted, under `more`


class Notified:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._statuses: dict[Key, Status] = {}  # of each finding that is open as far as the model knows
        self._passages: list[tuple[str, str, str]] = []  # that were sent, oldest first

    def news(self, projects: Projects, problem: str, limit: int, cwd: str) -> "Json | None":
        """The entry for a tool's result. What is open beyond `limit` is listed along with later news."""
        with self._lock:
            open_now = _keys(projects)
            if open_now == self._statuses.keys() and not problem:
                return None
            from .messages import news_entry

            closed = _by_outcome(sorted(self._statuses.keys() - open_now), projects)
            items = _items(projects)
            unheard = [item for item in items if item.key not in self._statuses]
            only_counted = [item for item in items if item.key in self._statuses and not self._is_listed(item.key)]
            unlisted = unheard + only_counted
            self._keep_only(open_now)
            self._mark(unlisted, Stage.SENT, limit)
            return news_entry(
                unlisted[:limit],
                more=len(unlisted[limit:]),
                resolved=closed["resolved"],
                suppressed=closed["suppressed"],
                moved=closed["moved"],
                problem=problem,
                still_open=len(open_now),
                cwd=cwd,
            )

    def reminder(self, projects: Projects, passages: list[tuple[str, Passage]], limit: int, cwd: str) -> str:
        """All that is open, unless every part of it was in an earlier reminder."""
        with self._lock:
            items = sorted(_items(projects), key=lambda item: self._has_reached(item.key, Stage.REMINDED))
            sent = set(self._passages)
            passages = [entry for entry in passages if _passage_key(*entry) not in sent][:limit]
            if not passages and all(self._has_reached(item.key, Stage.REMINDED) for item in items):
                return ""
            from .messages import reminder

            self._mark(items, Stage.REMINDED, limit)
            self._passages += [_passage_key(*entry) for entry in passages]
            del self._passages[:-MAX_PASSAGES_KEPT]
            return reminder(items[:limit], len(items[limit:]), passages, cwd)

    def undelivered(self, projects: Projects, is_in_conversation: Callable[[str], bool]) -> "list[Item]":
        """What is open and never reached the model. `is_in_conversation` is asked about a finding's id."""
        with self._lock:
            missing = []
            for item in _items(projects):
                if self._has_reached(item.key, Stage.ARRIVED):
                    continue
                if self._is_listed(item.key) and is_in_conversation(item.finding.id):
                    self._statuses[item.key].stage = Stage.ARRIVED
                else:
                    missing.append(item)
            return missing

    def mention(self, items: "list[Item]", limit: int, cwd: str) -> str:
        """The text that makes up for undelivered findings at the next turn."""
        from .messages import mention

        with self._lock:
            self._mark(items, Stage.ARRIVED, limit)
        return mention(items[:limit], len(items[limit:]), cwd)

    def forget_closed(self, projects: Projects) -> None:
        """Forgets what is no longer open, so that it counts as new if it comes back."""
        with self._lock:
            self._keep_only(_keys(projects))

    def _is_listed(self, key: Key) -> bool:
        return key in self._statuses and self._statuses[key].is_listed

    def _has_reached(self, key: Key, stage: Stage) -> bool:
        return key in self._statuses and self._statuses[key].stage >= stage

    def _mark(self, items: "list[Item]", stage: Stage, limit: int) -> None:
        """These were sent: the first `limit` in full, the rest as a count."""
        for position, item in enumerate(items):
            status = self._statuses.setdefault(item.key, Status())
            status.stage = max(status.stage, stage)
            if position < limit:
                status.is_listed = True

    def _keep_only(self, keys: set[Key]) -> None:
        self._statuses = {key: status for key, status in self._statuses.items() if key in keys}


def _keys(projects: Projects) -> set[Key]:
    return {(project.root, finding.id) for project in projects for finding in project.open}


def _by_outcome(closed: list[Key], projects: Projects) -> dict[str, list[str]]:
    """The ids of findings that are no longer open, under the key of the entry that says why."""
    by_project = {project.root: project.findings for project in projects}
    ids: dict[str, list[str]] = {"resolved": [], "suppressed": [], "moved": []}
    for root, finding_id in closed:
        findings = by_project.get(root)
        if findings and finding_id in findings.silenced:
            ids["suppressed"].append(finding_id)
        elif findings and finding_id in findings.moved:
            ids["moved"].append(finding_id)
        else:
            ids["resolved"].append(finding_id)
    return ids


def _items(projects: Projects) -> "list[Item]":
    """All that is open, drift first."""
    by_project = [(project.root, project.findings) for project in projects if project.findings and project.open]
    if not by_project:
        return []
    from .messages import Item

    drift = [Item(root, finding, False) for root, findings in by_project for finding in findings.drift]
    added = [Item(root, finding, True) for root, findings in by_project for finding in findings.added]
    return drift + added


def _passage_key(root: str, passage: Passage) -> tuple[str, str, str]:
    return root, passage.doc.path, passage.name
