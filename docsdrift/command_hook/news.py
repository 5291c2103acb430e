"""What one hook call has to say, in the words that Hermes gets."""

import json
import os
import shlex
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ..model.findings import Finding, Lead
from ..session.preferences import HostWording, Preferences, Style
from .look import id_of
from .state import Watched, digest

if TYPE_CHECKING:
    from ..session.messages import Item
    from ..session.open_findings import OpenFindings

MAX_CHARACTERS = 8000  # the hosts cut a note at about 10,000


class News:
    def __init__(self, cwd: str) -> None:
        self._cwd = cwd
        self.findings: list[Item] = []
        self.problem = ""
        self._leads: list[tuple[str, Lead]] = []
        self._closed: dict[str, list[str]] = {"resolved": [], "suppressed": [], "moved": []}
        self._still_open = 0

    def __bool__(self) -> bool:
        return bool(self.findings or self._leads or self.problem or any(self._closed.values()))

    def take(self, root: str, found: "OpenFindings", watched: Watched) -> Watched:
        """Takes what the agent has not heard of a scan. It then counts as said."""
        findings = [finding for finding in found.open if finding.id not in watched.older]
        ids = {finding.id for finding in findings}
        self.add_findings(root, (finding for finding in findings if finding.id not in watched.open), found)
        gone = sorted(set(watched.open) - ids)
        if found.not_checked or found.has_unread_files:  # a finding may only have gone out of sight
            ids.update(gone)
        else:
            for one in gone:
                self._closed["suppressed" if one in found.silenced else "resolved"].append(one)
        self._still_open += len(ids)
        heard = {*watched.older, *watched.said}
        leads = [lead for lead in found.leads if id_of(lead) not in heard]
        self._leads += [(root, lead) for lead in leads]
        said = (*watched.said, *map(id_of, leads))
        watched = watched._replace(open=tuple(sorted(ids)), said=said, is_behind=False)
        problem = found.not_checked or ("the time budget ran out in the search for leads" if found.lacks_leads else "")
        return self.could_not_check(problem, digest(problem), watched)

    def add_findings(self, root: str, findings: Iterable[Finding], found: "OpenFindings") -> None:
        from ..session.messages import Item

        added = {finding.id for finding in found.added}
        self.findings += [Item(root, finding, finding.id in added) for finding in findings]

    def could_not_check(self, problem: str, problem_id: str, watched: Watched) -> Watched:
        if not problem or self.problem or problem_id in watched.said:
            return watched
        self.problem = problem
        return watched._replace(said=(*watched.said, problem_id))

    def cleaned_problem(self) -> str:
        from ..report.clean import SENTENCE_LIMIT, clean

        return clean(self.problem, SENTENCE_LIMIT)

    def note(self) -> str:
        from ..session.messages import listing_of, news_entry

        def worded(style: Style) -> str:
            listing = listing_of(self.findings, style.limit)
            leads = self._leads[: style.limit * 4]
            entry = news_entry(listing, leads, self._closed, self.problem, self._still_open, style)
            return f"docs-drift: {entry.pop('note')}\n{json.dumps(entry, ensure_ascii=False)}"

        return self._short_enough(worded)

    def reminder(self) -> str:
        from ..session.messages import listing_of, reminder

        return self._short_enough(lambda style: reminder(listing_of(self.findings, style.limit), (), style))

    def _short_enough(self, worded: Callable[[Style], str]) -> str:
        """With as many names as fit. The rest are counted."""
        command = _command()
        wording = HostWording(command, f"run `{command} --since HEAD --related`")
        texts = (worded(Style(limit, self._cwd, wording)) for limit in range(Preferences().max_reported, -1, -1))
        return next(text for text in texts if len(text) <= MAX_CHARACTERS)


def _command() -> str:
    """A plugin runs the package's folder as a script, and puts no program on PATH."""
    return shlex.join(["python3", sys.argv[0]]) if os.path.isdir(sys.argv[0]) else "docs-drift"
