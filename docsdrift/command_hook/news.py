"""What one hook call has to say to one agent, in the words that Hermes gets."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from ..model.findings import Hint, Passage
from ..repo.trees import WorkTree
from ..session.ledger import OUTCOMES
from ..session.preferences import HostWording, Preferences, Style
from ..session.problems import MAX_NOTES
from .state import Heard, Watched, digest, heard_by

if TYPE_CHECKING:
    from ..session.messages import Item
    from ..session.open_findings import OpenFindings

MAX_CHARACTERS = 8000  # the hosts cut a note at about 10,000
MAY_NOT_BE_YOURS = (
    "It is not known who made some of these changes: the user, a background command or another agent may have. "
    "Fix only those that are yours, and tell the user of the rest."
)


def own_ids(agent: str, watched: Watched) -> set[str]:
    """The ids of the open findings that this agent answers for."""
    return {one for one, author in watched["authors"].items() if author["agent"] == agent}


def has_unheard(agent: str, watched: Watched) -> bool:
    """Whether the scan of another call has found something for this agent."""
    unheard = own_ids(agent, watched).difference(heard_by(agent, watched)["open"])
    return bool(unheard) or agent in watched["leads"].values()


class Message:
    """All that it takes counts as said."""

    def __init__(self, agent: str, cwd: str) -> None:
        self._agent = agent
        self._cwd = cwd
        self.findings: list[Item] = []
        self.unconfirmed = 0  # open findings that a stop could not check again
        self._why_unconfirmed = ""
        self.passages: list[tuple[str, Passage]] = []  # each with the root of its repository
        self.problem = ""
        self._notes: list[str] = []
        self._hints: list[tuple[str, Hint]] = []
        self._closed: dict[str, list[str]] = {outcome: [] for outcome in OUTCOMES}
        self._is_unsure = False  # of who made one of the findings

    def __bool__(self) -> bool:
        return bool(self.findings or self._hints or self.problem or self._notes or any(self._closed.values()))

    def take_findings(self, root: str, found: "OpenFindings", ids: Collection[str], watched: Watched) -> None:
        from ..session.messages import Item

        added = {finding.id for finding in found.added}
        findings = [finding for finding in found.open if finding.id in ids]
        self.findings += [Item(root, finding, finding.id in added) for finding in findings]
        self._is_unsure |= not all(watched["authors"][one]["is_sure"] for one in ids)
        heard = heard_by(self._agent, watched)
        heard["open"] = sorted({*heard["open"], *ids})

    def take_unconfirmed(self, problem: str, watched: Watched) -> None:
        """For a stop whose check failed, as with broken settings: what was open before still gets its reminder."""
        heard = heard_by(self._agent, watched)
        if due := sorted(own_ids(self._agent, watched).difference(heard["reminded"])):
            self.unconfirmed += len(due)
            self._why_unconfirmed = problem
            heard["reminded"] += due

    def take_hints(self, root: str, found: "OpenFindings", watched: Watched) -> None:
        from .judge import id_of

        unheard = {one for one, agent in watched["leads"].items() if agent == self._agent}
        self._hints += [(root, hint) for hint in found.hints if id_of(hint) in unheard and hint not in found.added]
        watched["leads"].update(dict.fromkeys(unheard))

    def take_notes(self, root: str, found: "OpenFindings", said: list[str]) -> None:
        """`said` has a digest of each note that an agent of this session has had."""
        for note in found.notes:
            key = digest(self._agent, root, note)
            if key not in said and len(self._notes) < MAX_NOTES:
                said.append(key)
                self._notes.append(note)

    def take_passages(self, work: WorkTree, watched: Watched, said: list[str]) -> None:
        """`said` has a digest of each passage that was in an earlier reminder."""
        from .review import take_passages

        earlier = set(said)
        for passage in take_passages(work, watched):
            key = digest(work.root, passage.doc.path, passage.name)
            if key not in earlier:
                said.append(key)
                self.passages.append((work.root, passage))

    def take_outcomes(self, heard: Heard) -> None:
        for one, outcome in sorted(heard["outcomes"].items()):
            self._closed[outcome].append(one)
        heard["outcomes"] = {}

    def take_problem(self, problem: str, heard: Heard) -> None:
        """A problem that lasts is said once. One that has to wait for another is said when it next occurs."""
        if not problem:
            heard["problem"] = ""
        elif not self.problem and heard["problem"] != digest(problem):
            self.problem, heard["problem"] = problem, digest(problem)

    def for_the_user(self) -> list[str]:
        """The problem and the notes, a line for each. At a stop there is no tool result to put them in."""
        if not (self.problem or self._notes):
            return []
        from ..report.clean import SENTENCE_LIMIT, clean

        lines = [f"docs-drift could not check: {clean(self.problem, SENTENCE_LIMIT)}"] if self.problem else []
        return lines + [f"docs-drift: {clean(note, SENTENCE_LIMIT)}" for note in self._notes]

    def note(self, still_open: int) -> str:
        from ..session.messages import listing_of, news_entry

        def worded(style: Style) -> str:
            listing = listing_of(self.findings, style.limit)
            hints = self._hints[: style.limit * 4]
            entry = news_entry(listing, hints, self._closed, self.problem, self._notes, still_open, style)
            note = entry.pop("note")
            if len(hints) < len(self._hints):
                note = f"{note} There was no room for {len(self._hints) - len(hints)} more leads or new names."
            return f"docs-drift: {note}\n{json.dumps(entry, ensure_ascii=False)}"

        return self._short_enough(worded)

    def reminder(self) -> str:
        from ..session.messages import listing_of, reminder, unconfirmed_reminder

        def worded(style: Style) -> str:
            return reminder(listing_of(self.findings, style.limit), self.passages[: style.limit], style)

        if self.unconfirmed and not self.findings:
            return unconfirmed_reminder(self.unconfirmed, self._why_unconfirmed)
        return self._short_enough(worded)

    def _short_enough(self, worded: Callable[[Style], str]) -> str:
        """The text with as many names as fit. The rest are counted."""
        command = _command()
        wording = HostWording(command, f"run `{command} --since HEAD --related`")
        texts = (worded(Style(limit, self._cwd, wording)) for limit in range(Preferences().max_reported, -1, -1))
        if self._is_unsure:
            texts = (text.replace("\n", f" {MAY_NOT_BE_YOURS}\n", 1) for text in texts)
        return next(text for text in texts if len(text) <= MAX_CHARACTERS)


def _command() -> str:
    """How the agent can run docs-drift. A plugin runs the package's folder as a script, and puts no program on PATH."""
    import shutil

    if not os.path.isdir(sys.argv[0]):
        return "docs-drift"
    name = os.path.basename(sys.executable).removesuffix(".exe")
    return shlex.join([name if shutil.which(name) == sys.executable else sys.executable, sys.argv[0]])
