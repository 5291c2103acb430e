"""The answer to one event."""

import time

from ..model.errors import DriftError, OutOfTime, origin
from ..repo.deadline import Deadline
from ..repo.trees import WorkTree
from ..session.preferences import Preferences
from ..session.projects import project_of
from . import events, look, state
from .events import Event, Json, Moment
from .news import News
from .state import State, Watched, digest

MAX_REPOSITORIES = 8  # of one session
MAX_REMINDERS = 5  # of one session, whatever the host says: a last guard against a loop


def respond(event: Event) -> Json | None:
    """Nothing is said unless the state was saved, so a call that cannot remember cannot repeat itself."""
    deadline = Deadline(Preferences().hook_time_budget_s)
    news = News(event.cwd)
    try:
        with state.opened(event.session, deadline) as known:
            for root in _roots(event, known):
                known[root] = _handle(event, WorkTree.at(root, deadline), known.get(root), news)
    except OutOfTime:  # another call is still at work, and the next one makes up for this
        return None
    except OSError as error:
        text = f"docs-drift checks nothing in this session: it cannot write to {state.folder()} ({error.strerror})."
        return events.to_the_user(text) if event.name == "SessionStart" else None
    if event.moment is Moment.STOP and news.findings:
        return events.go_on(news.reminder())
    if event.moment is Moment.STOP:
        return events.to_the_user(f"docs-drift could not check: {news.cleaned_problem()}") if news.problem else None
    return events.note(event, news.note()) if news else None


def _roots(event: Event, known: State) -> list[str]:
    if event.moment is Moment.STOP:
        return list(known)
    named = dict.fromkeys(project_of(path, event.cwd) for path in (event.cwd, *event.paths))
    new = [root for root in named if root and root not in known][: max(0, MAX_REPOSITORIES - len(known))]
    if event.moment is Moment.BEFORE_TOOL:  # it only has to see a repository before the first change
        return new
    return new + [root for root in known if root in named or event.moment is Moment.TURN_STARTS]


def _handle(event: Event, work: WorkTree, watched: Watched | None, news: News) -> Watched:
    """The repository's new state. What is to be said goes into `news`."""
    watched = watched or Watched("", int(time.time()))
    can_speak = event.moment in (Moment.AFTER_TOOL, Moment.STOP)
    try:
        files = look.digest_of_files(work)
        if not watched.has_start:
            return _started(work, watched._replace(commit=work.status.head, files=files), can_speak, news)
        is_unchanged = files == watched.files
        if event.moment is Moment.STOP:
            return _at_stop(event, work, watched, is_unchanged, news)
        if is_unchanged:
            return watched
        if event.moment is Moment.AFTER_TOOL:
            return news.take(work.root, look.scan(work, watched), watched._replace(files=files))
        return watched if watched.is_behind else _with_users_changes(work, watched._replace(files=files))
    except Exception as error:  # silence would pass for an all-clear
        problem = str(error) if isinstance(error, DriftError) else f"a bug in docs-drift at {origin(error)}"
        if not can_speak:
            return watched
        kind = "out of time" if isinstance(error, OutOfTime) else problem
        return news.could_not_check(problem, digest(kind), watched._replace(is_behind=True))


def _started(work: WorkTree, watched: Watched, is_late: bool, news: News) -> Watched:
    """Whatever is there at the first look is older than the session. `is_late`: a tool has run already."""
    watched = watched._replace(has_start=True)
    if not work.status.changed:
        return watched
    watched = _with_users_changes(work, watched)
    if is_late and watched.older:
        problem = "the repository was first seen after this call, so the changes made until now were not checked"
        return news.could_not_check(problem, digest(problem), watched)
    return watched


def _with_users_changes(work: WorkTree, watched: Watched) -> Watched:
    """Before the session and between its turns, the agent changes nothing."""
    ids = look.ids_in(look.scan(work, watched))
    return watched._replace(older=tuple(sorted(ids.difference(watched.open).union(watched.older))))


def _at_stop(event: Event, work: WorkTree, watched: Watched, is_unchanged: bool, news: News) -> Watched:
    """Each finding leads to one reminder at most."""
    may_remind = not event.was_asked_to_go_on and watched.reminders < MAX_REMINDERS
    if not may_remind or (is_unchanged and set(watched.open) <= set(watched.reminded)):
        return watched
    found = look.scan(work, watched)
    findings = [finding for finding in found.open if finding.id not in watched.older]
    ids = {finding.id for finding in findings}
    watched = news.could_not_check(found.not_checked, digest(found.not_checked), watched)
    if ids <= set(watched.reminded):
        return watched
    news.add_findings(work.root, findings, found)
    reminded = tuple(sorted(ids.union(watched.reminded)))
    return watched._replace(open=tuple(sorted(ids)), reminded=reminded, reminders=watched.reminders + 1)
