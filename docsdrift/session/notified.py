"""What the model has been told, so that each thing is said once. The wording is imported only when there is some."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING

from ..model.findings import Hint, Passage
from .ledger import OUTCOMES, key_of_hint
from .preferences import Style
from .problems import MAX_NOTES
from .tracked_project import TrackedProject

if TYPE_CHECKING:
    from .messages import Item, Json, Listing

MAX_PASSAGES_KEPT = MAX_HINTS_KEPT = MAX_NOTES_KEPT = 1000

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
    is_listed: bool = False  # with its place. Otherwise it was only counted, under `more`


class Notified:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._statuses: dict[Key, Status] = {}  # of each finding that is open as far as the model knows
        self._passages: list[tuple[str, str, str]] = []  # that were sent, oldest first
        self._hints: list[tuple[str, ...]] = []  # the same
        self._notes: list[tuple[str, str]] = []  # the same, each with its project's root

    def news(self, projects: Projects, problem: str, style: Style) -> "Json | None":
        """The entry for a tool's result. What is open beyond the limit is listed along with later news."""
        with self._lock:
            open_now = _keys(projects)
            hints = self._take_new_hints(projects)
            closed = self._take_outcomes(projects)
            notes = self._take_new_notes(projects)
            if open_now <= self._statuses.keys() and not (any(closed.values()) or problem or hints or notes):
                return None
            from .messages import news_entry

            items = _items(projects)
            unheard = [item for item in items if item.key not in self._statuses]
            only_counted = [item for item in items if item.key in self._statuses and not self._is_listed(item.key)]
            unlisted = unheard + only_counted
            self._keep_only(open_now)
            listing = self._send(unlisted, Stage.SENT, style)
            return news_entry(listing, hints, closed, problem, notes, len(open_now), style)

    def reminder(self, projects: Projects, passages: list[tuple[str, Passage]], style: Style) -> str:
        """All that is open, unless every part of it was in an earlier reminder."""
        with self._lock:
            items = sorted(_items(projects), key=lambda item: self._has_reached(item.key, Stage.REMINDED))
            sent = set(self._passages)
            passages = [entry for entry in passages if _passage_key(*entry) not in sent][: style.limit]
            if not passages and all(self._has_reached(item.key, Stage.REMINDED) for item in items):
                return ""
            from .messages import reminder

            self._passages += [_passage_key(*entry) for entry in passages]
            del self._passages[:-MAX_PASSAGES_KEPT]
            return reminder(self._send(items, Stage.REMINDED, style), passages, style)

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

    def mention(self, items: "list[Item]", problem: str, style: Style) -> str:
        """The text that makes up for undelivered findings at the next turn."""
        from .messages import mention

        with self._lock:
            return mention(self._send(items, Stage.ARRIVED, style), problem, style)

    def forget_closed(self, projects: Projects) -> None:
        """Forgets what is no longer open, so that it counts as new if it comes back."""
        with self._lock:
            self._keep_only(_keys(projects))

    def _is_listed(self, key: Key) -> bool:
        return key in self._statuses and self._statuses[key].is_listed

    def _has_reached(self, key: Key, stage: Stage) -> bool:
        return key in self._statuses and self._statuses[key].stage >= stage

    def _send(self, items: "list[Item]", stage: Stage, style: Style) -> "Listing":
        """The items that a message has room for, and a count of the rest. All of them then count as sent."""
        from .messages import listing_of

        listing = listing_of(items, style.limit)
        for item in items:
            status = self._statuses.setdefault(item.key, Status())
            status.stage = max(status.stage, stage)
        for group in listing.groups:
            for item in group:
                self._statuses[item.key].is_listed = True
        return listing

    def _take_outcomes(self, projects: Projects) -> dict[str, list[str]]:
        """What became of the findings that the model knows of, as ids under the keys of an entry."""
        ids: dict[str, list[str]] = {outcome: [] for outcome in OUTCOMES}
        for project in projects:
            for finding_id, outcome in project.take_outcomes().items():
                if (project.root, finding_id) in self._statuses:
                    ids[outcome].append(finding_id)
        roots = {project.root for project in projects}
        ids["resolved"] += [finding_id for root, finding_id in self._statuses if root not in roots]  # it was deleted
        return ids

    def _take_new_hints(self, projects: Projects) -> list[tuple[str, Hint]]:
        """Each with its project's root. A hint is said once, also if its line moves."""
        current = [(project.root, project.findings) for project in projects if project.findings]
        hints = [(root, hint, hint in found.added) for root, found in current for hint in found.hints]
        said = set(self._hints) if hints else set()
        new = [(root, hint, is_open) for root, hint, is_open in hints if (root, *key_of_hint(hint)) not in said]
        self._hints += [(root, *key_of_hint(hint)) for root, hint, _ in new]
        del self._hints[:-MAX_HINTS_KEPT]
        return [(root, hint) for root, hint, is_open in new if not is_open]

    def _take_new_notes(self, projects: Projects) -> list[str]:
        """The notes of the last scans that have not been said yet."""
        current = [(project.root, note) for project in projects if project.findings for note in project.findings.notes]
        new = [one for one in current if one not in self._notes][:MAX_NOTES]
        self._notes += new
        del self._notes[:-MAX_NOTES_KEPT]
        return [note for _, note in new]

    def _keep_only(self, keys: set[Key]) -> None:
        self._statuses = {key: status for key, status in self._statuses.items() if key in keys}


def _keys(projects: Projects) -> set[Key]:
    return {(project.root, finding.id) for project in projects for finding in project.open}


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
