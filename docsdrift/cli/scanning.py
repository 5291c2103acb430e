"""From parsed arguments to a finished scan."""

import argparse
import os
from typing import NamedTuple

from ..model.errors import DriftError
from ..model.findings import Result
from ..model.options import Options
from ..project.cache import Cache
from ..project.roles import role_of
from ..repo.trees import Tree, WorkTree, commit_tree, index_tree
from ..report.summary import Extras
from ..settings import load_options

NO_EARLIER_STATE = "git is not in use, so there is no earlier state: the docs were judged by the files as they are now"


class Outcome(NamedTuple):
    result: Result
    extras: Extras
    tree: Tree  # the one whose docs the findings are in


def scan(namespace: argparse.Namespace) -> Outcome:
    # Under `git commit -a` the index is a temporary file, named from the folder that the hook was started in.
    index_file = os.environ.get("GIT_INDEX_FILE", "") if namespace.staged else ""
    work = WorkTree.around(namespace.path, not namespace.no_git, index_file=index_file and os.path.abspath(index_file))
    since = "HEAD" if namespace.staged else namespace.since or ""
    before = commit_tree(work, since) if since else None
    after: Tree = index_tree(work) if namespace.staged else work
    given = {key: getattr(namespace, key) for key in ("checks", "min_confidence", "baseline")}
    settings = load_options(after, {**given, "under": _under(work, namespace.path)})
    cache = Cache()
    result = _result(before, after, settings.options, cache)
    extras = Extras(since, staged=namespace.staged)
    if before and namespace.surface:
        from ..scan.surface import surface

        extras = extras._replace(surface=surface(before, after, settings.options, cache))
    if settings.has_baseline:
        from .baseline_review import review

        extras = review(settings, result, work, extras)
    return Outcome(result, extras, after)


def _under(work: WorkTree, path: str) -> str:
    under = os.path.relpath(os.path.realpath(path), work.root).replace(os.sep, "/")
    if ".git" in under.split("/"):
        raise DriftError(f"{path} is inside git's own folder; name a folder or doc of the project")
    if os.path.isfile(path) and role_of(under) != "doc":
        raise DriftError(f"{path} is not a doc that is checked; name a doc or a folder, or leave the path out")
    return "" if under == "." else under


def _result(before: Tree | None, after: Tree, options: Options, cache: Cache) -> Result:
    if before:
        from ..scan.change import scan_change

        return scan_change(before, after, options, cache)
    from ..scan.plain import scan_tree

    result = scan_tree(after, options, cache)
    if after.work.git or any("no earlier state" in note for note in result.notes):
        return result
    return result._replace(notes=(NO_EARLIER_STATE, *result.notes))
