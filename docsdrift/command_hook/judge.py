"""Judges the changes that wait, and brings the ledger up to date. Only a call that has some imports this module.

No earlier content is stored, so a file is compared with a commit. To keep a call's cost the same all session long, a
step looks only at the files that have just changed and at those that have to do with them. A stop looks at all.
"""

from collections.abc import Mapping, Sequence

from ..model.budget import limited_by
from ..model.findings import Hint
from ..project.cache import Cache
from ..project.diff import Diff
from ..project.store import FileStore
from ..repo import queries
from ..repo.queries import Content
from ..repo.trees import Overlay, WorkTree
from ..session.authorship import Authorship
from ..session.edits import FileChange
from ..session.ledger import Entry, Ledger, News, Observed, from_json, key_of_hint, reconcile, to_json
from ..session.open_findings import OpenFindings, rescan
from ..settings import load_options
from ..settings.switches import Switches
from . import git_work, look
from .bearing import NO_NAMES, bearing_on_docs, names_of, needed_again, spelling_a_finding, with_reported
from .state import OUTSIDER, Author, Names, Watched, digest


def id_of(hint: Hint) -> str:
    """A digest that stays the same if the hint's line moves."""
    return digest(*key_of_hint(hint))


def judge(work: WorkTree, watched: Watched, listener: str | None, whole: bool, switches: Switches) -> OpenFindings:
    """All that is open, whoever's it is. `listener` is the agent that will hear of its hints now, if any."""
    with limited_by(work.deadline.check):
        step = _Step(work, watched, whole, switches.report_added)
        paths = step.touched.union(watched["writers"]) if whole else step.touched
        found = step.compare(paths, step.old_head, listener)
        # From now on, uncommitted files are compared with the new HEAD. What that shows needs its author now.
        uncommitted = step.touched.intersection(work.status.changed).difference(watched["bases"])
        if uncommitted and work.status.head != step.old_head:
            again = step.compare(uncommitted, work.status.head, listener)
            found = again._replace(
                leads=tuple(dict.fromkeys(found.leads + again.leads)),
                lacking=tuple({entry.id: entry for entry in found.lacking + again.lacking}.values()),
            )
    if switches.review_prose and (own_paths := step.own_paths()):
        watched["unreviewed"] = dict.fromkeys(own_paths, step.old_head) | watched.get("unreviewed", {})
    watched["is_judged_whole"] = whole or (watched["is_judged_whole"] and step.author == OUTSIDER)
    look.settle(work, watched)
    return found


def committed(work: WorkTree, bases: Mapping[str, str]) -> dict[str, Content]:
    """What each path holds in its commit. "" stands for the time before the first."""
    wanted = [(commit, path) for path, commit in sorted(bases.items()) if commit]
    versions = queries.versions(work.require_git(), wanted)
    return {path: versions.get((commit, path)) for path, commit in bases.items()}


class _Step:
    """From the last look that was judged until now."""

    def __init__(self, work: WorkTree, watched: Watched, whole: bool, with_added: bool) -> None:
        self._work = work
        self._whole = whole
        self._with_added = with_added
        self._watched = watched
        self._store = FileStore(work, load_options(work, {}).options, Cache())
        before = watched["judged"] or look.position(work, None)
        self.old_head = before["head"]
        now = look.position(work, before)
        self._has_git_moved = git_work.has_git_moved(before, now)
        self._writers = {path: watched["writers"][path] for path in watched["waiting"]}
        authors = [*self._writers.values(), watched["mover"] or OUTSIDER]
        self.author = next((one for one in authors if one != OUTSIDER), OUTSIDER)
        self._own: Authorship | None = None
        if self._has_git_moved and self.author != OUTSIDER:
            self._own = git_work.own_work(work, watched, before, now)
        self.touched = {*self._writers, *(change.path for change in (self._own.changes if self._own else ()))}

    def own_paths(self) -> list[str]:
        """The files that an agent changed in this step, without those that the user changed or git brought."""
        if self._own:
            return [change.path for change in self._own.changes]
        return [path for path, writer in self._writers.items() if writer != OUTSIDER]

    def compare(self, paths: set[str], commit: str, listener: str | None) -> OpenFindings:
        """What is open, given how these files differ from a commit. Nothing is recorded unless all of it is."""
        watched, touched = self._watched, paths & self.touched
        bases = dict.fromkeys(paths, commit) | watched["bases"]
        olds = committed(self._work, bases)
        changes = {path: FileChange(path, old, self._work.read(path)) for path, old in olds.items()}
        earlier = from_json(watched["ledger"])
        compared = {path: olds[path] for path in sorted(self._to_compare(paths, changes, earlier))}
        diff = Diff(Overlay(self._work, compared), self._work, self._store)
        found = self._rescan(diff, earlier)
        if len(compared) < len(olds) and self._has_news_of_an_earlier_change(found, earlier):
            diff = Diff(Overlay(self._work, olds), self._work, self._store)
            found = self._rescan(diff, earlier)
        ledger, news = reconcile(earlier, _without_half_written(found.observed, earlier, diff))

        new_entries = [entry for entry in ledger.open if entry.id in news.new]
        new_hints = {id_of(hint): hint for hint in found.hints if id_of(hint) not in watched["leads"]}
        places = {entry.id: (entry.code, entry.doc) for entry in new_entries}
        places |= {one: ((hint.code or hint.doc).path, hint.doc.path) for one, hint in new_hints.items()}
        authors = self._authors(places) | self._authors_before_a_move(earlier, news, new_entries)
        leads = {one: authors.pop(one)["agent"] for one in new_hints}
        groups = self._own.put_away if self._own else ()
        put_away = {one for group in groups for one in self._ids_made_by(group)} - earlier.ids

        is_needed_again = bool(new_entries) or any(agent not in (None, listener) for agent in leads.values())
        bearing = touched if is_needed_again else bearing_on_docs(diff, touched.difference(watched["bases"]))
        bearing = bearing | {path for entry in new_entries for path in (entry.code, entry.doc) if path in bases}
        bearing |= spelling_a_finding([changes[path] for path in touched], ledger.open)
        kept = {path: bases[path] for path in bearing}
        kept |= {change.path: self.old_head for group in groups for change in group if put_away}

        names = self._names([changes[path] for path in touched], new_entries)

        watched["bases"] = kept | watched["bases"]
        watched["names"] = {
            path: its for path, its in names.items() if path in watched["bases"] or path in self._work.status.changed
        }
        watched["leads"].update(leads)
        watched["put_away"].update(dict.fromkeys(put_away, self.author))
        _record(watched, ledger, news, authors)
        return found._replace(not_checked=found.not_checked or (self._own.doubt if self._own else ""))

    def _to_compare(self, paths: set[str], changes: Mapping[str, FileChange], ledger: Ledger) -> set[str]:
        """These paths, those of the open findings, and those of the other `changes` that have to do with them."""
        watched = self._watched
        has_unheard_leads = any(agent is not None for agent in watched["leads"].values())
        if self._whole or watched["mover"] or has_unheard_leads:
            return set(changes)
        of_findings = {path for entry in ledger.open for path in (entry.code, entry.doc) if path in changes}
        others = [change for path, change in changes.items() if path not in paths]
        of_findings |= spelling_a_finding(others, ledger.open)
        return paths | of_findings | needed_again([changes[path] for path in paths], others, watched["names"])

    def _has_news_of_an_earlier_change(self, found: OpenFindings, earlier: Ledger) -> bool:
        """Whether something new was found at code that an earlier step changed. All files have to bear that out.

        A flag left cli.py in the step in which plugins.py began to build flags. Without plugins.py it looks removed.
        """
        news: list[Hint] = [finding for finding in found.open if finding.id not in earlier.ids]
        news += [hint for hint in found.hints if id_of(hint) not in self._watched["leads"]]
        return any(one.code and one.code.path in self._watched["bases"] for one in news)

    def _names(self, changes: list[FileChange], new_entries: list[Entry]) -> dict[str, Names]:
        """By path, the names that each file has to do with after this step."""
        names = dict(self._watched["names"])
        for change in changes:
            names[change.path] = names_of(change, names.get(change.path, NO_NAMES))
        for entry in new_entries:
            names[entry.code] = with_reported(names.get(entry.code, NO_NAMES), entry)
        return names

    def _rescan(self, diff: Diff, ledger: Ledger) -> OpenFindings:
        """A scan that judges again only those watched lines whose doc or definition this step has changed."""
        if self._whole or self._watched["mover"]:
            return rescan(diff, with_added=self._with_added, ledger=ledger, watches=True)
        at_stake = tuple(one for one in ledger.watched if one.doc in self.touched or one.code in self.touched)
        found = rescan(diff, with_added=self._with_added, ledger=ledger._replace(watched=at_stake), watches=True)
        judged = {(one.check, one.doc, one.name) for one in (*at_stake, *found.observed.watched)}
        others = tuple(one for one in ledger.watched if (one.check, one.doc, one.name) not in judged)
        return found._replace(observed=found.observed._replace(watched=others + found.observed.watched))

    def _authors(self, places: Mapping[str, tuple[str, str]]) -> dict[str, Author]:
        """The author of each new finding or lead. `places` has, by id, the paths of its code and its doc."""
        authors = {one: self._writer_of(paths) for one, paths in places.items()}
        if self._own and authors:
            own_ids = self._ids_made_by(self._own.changes)
            own_ids.update(one for one, (code, _) in places.items() if self._was_put_back(code))
            authors = {one: author if one in own_ids else OUTSIDER for one, author in authors.items()}
        if self._has_git_moved:
            authors |= {one: author for one, author in self._watched["put_away"].items() if one in authors}
        return authors

    def _was_put_back(self, path: str) -> bool:
        """Whether this step undid a file's uncommitted changes, as `git restore` does. Docs may have described them."""
        status = self._work.status
        return status.head == self.old_head and path in self._writers and path not in status.changed

    def _writer_of(self, paths: Sequence[str]) -> Author:
        """Who changed one of these files in this step, or else any file. In a step with no change, who last did."""
        if self._writers or self._watched["mover"]:
            return next((self._writers[path] for path in paths if path in self._writers), self.author)
        writers = self._watched["writers"]
        candidates = [writers[path] for path in paths if path in writers]
        candidates = candidates or [Author(agent=one["agent"], is_sure=False) for one in writers.values()]
        return next((author for author in candidates if author["agent"] is not None), OUTSIDER)

    def _authors_before_a_move(self, earlier: Ledger, news: News, new_entries: list[Entry]) -> dict[str, Author]:
        """By new id, the authors of the lines that moved: a stale line is not the work of whoever moves it."""
        authors = self._watched["authors"]
        by_line = {(one.check, one.name, one.quote): authors[one.id] for one in earlier.open if one.id in news.moved}
        lines = {one.id: (one.check, one.name, one.quote) for one in new_entries}
        return {one: by_line[line] for one, line in lines.items() if line in by_line}

    def _ids_made_by(self, changes: Sequence[FileChange]) -> set[str]:
        """The ids of the findings and leads that these changes alone lead to."""
        before = Overlay(self._work, {change.path: change.old for change in changes})
        after = Overlay(self._work, {change.path: change.new for change in changes})
        ledger = Ledger(watched=from_json(self._watched["ledger"]).watched if self._is_all_own(changes) else ())
        found = rescan(
            Diff(before, after, self._store), with_added=self._with_added, ledger=ledger, watches=bool(ledger.watched)
        )
        return {*(finding.id for finding in found.open), *map(id_of, found.hints)}

    def _is_all_own(self, changes: Sequence[FileChange]) -> bool:
        """Whether git brought nothing but these changes, as in `sed ... && git commit`."""
        before = committed(self._work, {change.path: self.old_head for change in changes})
        is_each_file_own = bool(changes) and self._writers.keys() <= before.keys()
        return is_each_file_own and all(change.old == before[change.path] for change in changes)


def _without_half_written(observed: Observed, earlier: Ledger, diff: Diff) -> Observed:
    """What was observed, but with no finding resolved by a file that cannot be parsed."""
    broken = {new.path for _, new in diff.code if new.failure}
    waiting = {entry.id for entry in earlier.open if entry.code in broken}
    ended = {one: how for one, how in observed.ended.items() if how != "resolved" or one not in waiting}
    return observed._replace(ended=ended)


def _record(watched: Watched, ledger: Ledger, news: News, new_authors: Mapping[str, Author]) -> None:
    """Stores the ledger, and leaves each outcome for the agents that know of its finding."""
    authors = watched["authors"] | dict(new_authors)
    watched["ledger"] = to_json(ledger)
    watched["authors"] = {entry.id: authors[entry.id] for entry in ledger.open}
    watched["put_away"].update({one: authors[one] for one in news.resolved})
    for heard in watched["heard"].values():
        for outcome, ids in news.outcomes.items():
            heard["outcomes"].update({one: outcome for one in ids if one in heard["open"]})
        heard["open"] = [one for one in heard["open"] if one in watched["authors"]]
        # What has come back before the agent heard that it had gone is listed anew.
        heard["outcomes"] = {one: outcome for one, outcome in heard["outcomes"].items() if one not in news.new}
