"""Finds the old commit that moved a page away from the files that it links to."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cache

from ..checks.base import Case
from ..project.diff import Diff
from ..project.project import Project
from ..repo import history, queries
from ..repo.git import Git
from ..repo.trees import Overlay
from .prove import Doubted, Drift, prove

_MAX_ORIGINS = 5  # deleted files that are tried as the earlier self of one page


def prove_by_moves(cases: Sequence[Case], project: Project, git: Git) -> Iterator[tuple[Case, Drift | Doubted]]:
    """The outcome of each link that broke when its page was moved.

    Such a page came from a file that went in the commit that added it, and that already had the link.
    """
    pages = list(dict.fromkeys(case.doc.path for case in cases))
    if not pages:
        return
    arrivals = history.arrivals(git, pages)
    origins = {page: _likely_origins(page, arrival.deleted, project) for page, arrival in arrivals.items()}
    asked = {(arrivals[page].commit + "^", old) for page, paths in origins.items() for old in paths}
    if not asked:
        return
    contents = queries.versions(git, sorted(asked))

    @cache
    def moved_back(page: str, old: str) -> Diff:
        before = Overlay(project.tree, {old: project.file(page).data, page: None})
        return Diff(before, project.tree, project.store)

    for case in cases:
        page = case.doc.path
        for old in origins.get(page, ()):
            commit = arrivals[page].commit
            text_then = contents[commit + "^", old]
            if not isinstance(text_then, bytes) or case.claim.name.encode("utf-8", "replace") not in text_then:
                continue
            diff = moved_back(page, old)
            if outcome := prove(case.page, case.claim, (case.claim, diff.before.file(old)), diff, "history"):
                yield case, outcome._replace(commit=commit) if isinstance(outcome, Drift) else outcome
                break


def _likely_origins(page: str, deleted: Sequence[str], project: Project) -> list[str]:
    """The deleted files that a page may have been: those of the same name, or else of the same format.

    One that is back is left out, since it may be where the page is published.
    """
    namesakes = [path for path in deleted if posixpath.basename(path) == posixpath.basename(page)]
    same_format = [path for path in deleted if posixpath.splitext(path)[1] == posixpath.splitext(page)[1]]
    return [path for path in namesakes or same_format if not project.exists(path)][:_MAX_ORIGINS]
