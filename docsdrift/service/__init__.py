"""Scans on request. The command line, the Action and the agent's tools all ask here, so they cannot disagree."""

import os
import re
import threading
from collections.abc import Iterator, Mapping
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple

from ..checks import select
from ..model.errors import DriftError
from ..model.findings import Finding, Passage, Result
from ..model.masking import masked_part
from ..model.scan_options import ScanOptions
from ..project.cache import Cache
from ..project.diff import Diff
from ..project.roles import role_of
from ..project.store import FileStore
from ..repo.deadline import Deadline
from ..repo.meanwhile import while_waiting
from ..repo.trees import Tree, WorkTree, commit_tree, index_tree
from ..report.summary import RunInfo
from ..scan.generated import with_generated_pages_folded
from ..settings import Settings, load_options

NO_EARLIER_STATE = "git is not in use, so there is no earlier state: the docs were judged by the files as they are now"
_MAX_REMEMBERED = 2000  # findings, whose ids can then be explained without their project's path


class Request(NamedTuple):
    path: str = "."  # report on the docs at or below this
    since: str = ""  # a revision; "" for a full scan
    staged: bool = False  # compare HEAD with the index
    use_git: bool = True
    settings: Mapping[str, object] = MappingProxyType({})  # laid over the project's own
    surface: bool = False
    related: bool = False
    root: str = ""  # the project's top folder, if the caller knows it. Otherwise the repository around `path`


class Outcome(NamedTuple):
    result: Result
    run: RunInfo
    tree: Tree  # the one whose docs the findings are in


class _Opened(NamedTuple):
    tree: Tree
    settings: Settings
    diff: Diff | None  # None for a full scan


class Service:
    def __init__(self, cache: Cache | None = None, time_limit_s: float | None = None) -> None:
        self._cache = cache or Cache()
        self._time_limit_s = time_limit_s
        self._remembered: dict[str, Request] = {}  # for a finding's id, the last scan that showed it
        self._lock = threading.Lock()

    def scan(self, request: Request) -> Outcome:
        tree, settings, diff = self._open(request)
        run = RunInfo("HEAD" if request.staged else request.since, staged=request.staged)
        result = self._result(tree, settings, diff)
        if _has_no_doc(tree, settings.options, result):
            result = result._replace(docs_read=0, files_changed=None)
            if under := settings.options.under:
                note = f"{under} holds no doc, git-ignored ones aside; leave the path out to check the whole project"
                result = result._replace(covers=(), notes=(note, *result.notes))
                run = run._replace(path_without_docs=under)
        if diff and request.surface:
            from ..changes.surface import surface
            from ..changes.unjudged import unjudged_notes

            changes = surface(diff)
            run = run._replace(surface=changes)
            result = result._replace(notes=(*result.notes, *unjudged_notes(changes, result, settings.options)))
        if diff and request.related:
            from ..related import related

            run = run._replace(related=related(diff))
        if settings.has_baseline:
            from .baseline_review import review

            run = review(settings, result, tree.work, run)
        self._remember(request, result)
        return Outcome(result, run, tree)

    def related(self, request: Request, limit: int) -> tuple[Tree, tuple[Passage, ...]]:
        from ..related import related

        tree, _, diff = self._open(request._replace(since=request.since or "HEAD"))
        assert diff
        return tree, related(diff, limit)

    def find(self, typed_id: str, request: Request) -> tuple[Finding, Tree]:
        """An id is often pasted alone, so after the scan that was asked for come those it most likely came from."""
        wanted = finding_id_of(typed_id)
        for outcome in self._widening_scans(request):
            for finding in (*_all_shown(outcome.result), *(hidden for hidden, _ in outcome.result.suppressed)):
                if finding.id == wanted:
                    return finding, outcome.tree
        raise DriftError(
            f"no finding {wanted}: it is fixed, or it needs the path and revision of the scan that showed it"
        )

    def request_that_found(self, typed_id: str) -> Request | None:
        """The last scan by this service that showed a finding. The finding is not kept, as it may be fixed by now."""
        return self._remembered.get(finding_id_of(typed_id))

    def _widening_scans(self, request: Request) -> Iterator[Outcome]:
        outcome = self.scan(request)
        yield outcome
        chosen = request.settings.get("checks")
        wider = request._replace(settings={**request.settings, "checks": chosen or ["all"]})
        if outcome.tree.work.git and not outcome.run.since:
            yield self.scan(wider._replace(since="HEAD"))
        if not chosen:
            yield self.scan(wider)
        if request.since == "HEAD":  # the change may have been committed since
            yield self.scan(wider._replace(since=""))

    def _open(self, request: Request) -> _Opened:
        deadline = Deadline(self._time_limit_s)
        if request.root:
            work = WorkTree.at(request.root, deadline)
        else:
            # Under `git commit -a` the index is a temporary file, named from the folder that the hook was started in.
            index_file = os.environ.get("GIT_INDEX_FILE", "") if request.staged else ""
            work = WorkTree.around(request.path, request.use_git, deadline, index_file and os.path.abspath(index_file))
        since = "HEAD" if request.staged else request.since
        before = commit_tree(work, since) if since else None
        tree: Tree = index_tree(work) if request.staged else work
        under = os.path.relpath(os.path.realpath(request.path), work.root).replace(os.sep, "/")
        if ".git" in under.split("/"):
            raise DriftError(f"{request.path} is inside git's own folder; name a folder or doc of the project")
        settings = load_options(tree, {**request.settings, "under": "" if under == "." else under})
        store = FileStore(work, settings.options, self._cache)
        if os.path.isfile(request.path) and store.role_of(under) != "doc":
            is_left_out = store.role_of(under) == "left out"
            advice = "list it under include_paths" if is_left_out else "name a doc or a folder, or leave the path out"
            raise DriftError(f"{under} is not a doc that is checked; {advice}")
        return _Opened(tree, settings, Diff(before, tree, store) if before else None)

    def _result(self, tree: Tree, settings: Settings, diff: Diff | None) -> Result:
        if diff:
            from ..scan.change import scan_change

            if not diff.pairs:
                return scan_change(diff)
            from ..leads import with_leads
            from .added import with_added

            result = with_leads(diff, with_added(diff, scan_change(diff)))
            return with_generated_pages_folded(result, diff.after)
        if tree.work.git:
            while_waiting(lambda: tree.work.status, lambda: _load_for_a_full_scan(settings.options))
        from .audit import audit

        result = audit(tree, settings.options, self._cache)
        return result if tree.work.git else result._replace(notes=(NO_EARLIER_STATE, *result.notes))

    def _remember(self, request: Request, result: Result) -> None:
        with self._lock:
            newest = {finding.id: request for finding in _all_shown(result)}
            older = {key: value for key, value in self._remembered.items() if key not in newest}
            self._remembered = dict([*newest.items(), *older.items()][:_MAX_REMEMBERED])


def _all_shown(result: Result) -> list[Finding]:
    """Each finding whose id a report has."""
    return [one for entry in (*result.findings, *result.added) for one in (entry, *entry.stands_for)]


def _load_for_a_full_scan(options: ScanOptions) -> None:
    """Importing takes about as long as a `git status`, so the two are done at once."""
    for module in (".audit", "..docs.claims", "..docs.formats.markdown"):
        import_module(module, __package__)
    for info in select(options.checks).checks(of_a_change=False):
        info.load()


def _has_no_doc(tree: Tree, options: ScanOptions, result: Result) -> bool:
    """Whether there was nothing to check, as in `docs-drift src`. A file that could not be read may be a doc."""
    if result.skipped:
        return False
    paths = filter(options.is_under, tree.paths)
    return not any(role_of(path) in ("doc", "left out") for path in paths)


def finding_id_of(typed: str) -> str:
    """As people paste it: with or without "DD-", in any letter case."""
    digits = typed.strip().lower().removeprefix("dd-")
    if not re.fullmatch("[0-9a-f]{8}", digits):
        raise DriftError(f"{masked_part(typed, 0, 40)!r} is not a finding's id, such as DD-1a2b3c4d")
    return f"DD-{digits}"
