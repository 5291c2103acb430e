"""Scans on request. The command line, the Action and the agent's tools all ask here, so they cannot disagree."""

import os
import re
import threading
from collections.abc import Iterator, Mapping
from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from ..changes.stray_files import with_stray_files
from ..checks import select
from ..model.errors import DriftError
from ..model.findings import Finding, Lead, Passage, Result
from ..model.masking import masked_part
from ..model.scan_options import ScanOptions
from ..project.cache import Cache
from ..project.diff import Diff
from ..project.project import Project
from ..project.store import FileStore
from ..repo.deadline import Deadline
from ..repo.meanwhile import while_waiting
from ..repo.trees import Tree, WorkTree, commit_tree, index_tree
from ..report.summary import RunInfo
from ..scan.generated import with_generated_pages_folded
from ..settings import Settings, load_options
from .paths import from_the_root, has_a_doc, outermost, require_a_doc

if TYPE_CHECKING:
    from .pages import PageCode

NO_EARLIER_STATE = "git is not in use, so there is no earlier state: the docs were judged by the files as they are now"
_MAX_REMEMBERED = 2000  # findings, whose ids can then be explained without their project's path


class Request(NamedTuple):
    paths: tuple[str, ...] = (".",)  # report on the docs at or below these
    since: str = ""  # a revision; "" for a full scan
    staged: bool = False  # compare HEAD with the index
    use_git: bool = True
    settings: Mapping[str, object] = MappingProxyType({})  # laid over the project's own
    surface: bool = False
    related: bool = False  # the passages about the change or, with no change, the code that the pages speak of
    root: str = ""  # the project's top folder, if the caller knows it. Otherwise the repository around `paths`
    may_lack_baseline: bool = False  # a baseline that is named need not exist, since it is about to be made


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
        run = RunInfo(
            "HEAD" if request.staged else request.since, staged=request.staged, baseline_path=settings.baseline_path
        )
        selection = select(settings.options.checks)
        if selection.stray_files and not (diff or selection.checks(of_a_change=True)):
            raise DriftError("stray-file looks at the files that a change adds: add --since REV or --staged")
        result = self._result(tree, settings, diff)
        if diff and selection.stray_files:
            result = with_stray_files(diff, result, run.since, run.staged)
        result, run = _naming_paths_without_docs(tree, settings.options.under, result, run)
        if diff and request.surface:
            from ..changes.surface import surface
            from ..changes.unjudged import unjudged_notes

            changes = surface(diff)
            run = run._replace(surface=changes)
            result = result._replace(notes=(*result.notes, *unjudged_notes(changes, result, settings.options)))
        if diff and request.related:
            from ..related import related

            run = run._replace(related=related(diff))
        elif request.related:
            sections, notes = self._code_of_pages(tree, settings.options)
            run = run._replace(sections=sections)
            result = result._replace(notes=tuple(dict.fromkeys((*result.notes, *notes))))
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

    def code_of_pages(self, request: Request) -> "tuple[Tree, PageCode]":
        """The code that the request's pages speak of, with no scan."""
        tree, settings, _ = self._open(request)
        return tree, self._code_of_pages(tree, settings.options)

    def _code_of_pages(self, tree: Tree, options: ScanOptions) -> "PageCode":
        from .pages import code_of_pages

        store = FileStore(tree.work, options, self._cache, reads_all_options=True)
        return code_of_pages(options.under, Project(tree, store))

    def find(self, typed_id: str, request: Request) -> tuple[Finding | Lead, Tree]:
        """The finding or lead that has an id.

        An id is often pasted alone, so after the scan that was asked for come those it most likely came from.
        """
        wanted = finding_id_of(typed_id)
        for outcome in self._widening_scans(request):
            for entry in (*_all_shown(outcome.result), *_all_silenced(outcome.result)):
                if entry.id == wanted:
                    return entry, outcome.tree
        raise DriftError(
            f"no finding {wanted}, and no lead: "
            "it is fixed, or it needs the path and revision of the scan that showed it"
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
            index_file = index_file and os.path.abspath(index_file)
            work = WorkTree.around(outermost(request.paths), request.use_git, deadline, index_file)
        since = "HEAD" if request.staged else request.since
        before = commit_tree(work, since) if since else None
        tree: Tree = index_tree(work) if request.staged else work
        named = {from_the_root(path, work.root): os.path.isfile(path) for path in request.paths}
        given = {**request.settings, "under": () if "" in named else tuple(named)}
        settings = load_options(tree, given, request.may_lack_baseline)
        store = FileStore(work, settings.options, self._cache)
        for path, is_a_file in named.items():
            if is_a_file:
                require_a_doc(path, store)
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


def _all_shown(result: Result) -> list[Finding | Lead]:
    """Each finding and lead whose id a report may have."""
    findings = (one for entry in (*result.findings, *result.added) for one in (entry, *entry.stands_for))
    return [*findings, *result.leads]


def _all_silenced(result: Result) -> list[Finding | Lead]:
    return [*(finding for finding, _ in result.suppressed), *result.hidden_leads]


def _load_for_a_full_scan(options: ScanOptions) -> None:
    """Importing takes about as long as a `git status`, so the two are done at once."""
    for module in (".audit", "..docs.claims", "..docs.formats.markdown"):
        import_module(module, __package__)
    for info in select(options.checks).checks(of_a_change=False):
        info.load()


def _naming_paths_without_docs(
    tree: Tree, under: tuple[str, ...], result: Result, run: RunInfo
) -> tuple[Result, RunInfo]:
    """The outcome with a note for each path that holds no doc. If none holds one, it is no all-clear."""
    unread = [path for path, _ in result.skipped]  # such a file or folder may be a doc, or hold one
    empty = [path for path in under if not has_a_doc(tree, (path,), unread)]
    notes = [
        f"{path} holds no doc, git-ignored ones aside; leave the path out to check the whole project" for path in empty
    ]
    result = result._replace(notes=(*notes, *result.notes))
    if has_a_doc(tree, under, unread):
        return result, run
    result = result._replace(docs_read=0, files_changed=None, covers=() if under else result.covers)
    return result, run._replace(path_without_docs=", ".join(under))


def finding_id_of(typed: str) -> str:
    """A finding's id, from what people paste: with or without "DD-", in any letter case."""
    digits = typed.strip().lower().removeprefix("dd-")
    if not re.fullmatch("[0-9a-f]{8}", digits):
        raise DriftError(f"{masked_part(typed, 0, 40)!r} is not a finding's id, such as DD-1a2b3c4d")
    return f"DD-{digits}"
