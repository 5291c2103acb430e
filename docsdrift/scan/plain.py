"""A scan with no change to review: what the tree shows, and what its history proves."""

import os

from ..checks import select
from ..model.findings import Result
from ..model.options import Options
from ..project.cache import Cache
from ..project.shelf import Shelf
from ..project.view import Project
from ..repo.trees import Tree
from .change import uncommitted
from .history import Suspect, prove
from .tally import Drift, Tally, is_under


def scan_tree(tree: Tree, options: Options, cache: Cache) -> Result:
    work = tree.work
    if tree is not work or not work.git:
        return _scan(tree, options, cache)
    state = (work.status.head, options, tuple(_stamp(work.root, path) for path in sorted(work.status.changed)))
    return cache.get(("scan", work.root), state, 100_000, lambda: _scan(tree, options, cache))


def _stamp(root: str, path: str) -> tuple[object, ...]:
    try:
        status = os.lstat(os.path.join(root, path))
    except (OSError, ValueError):
        return (path,)
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _scan(tree: Tree, options: Options, cache: Cache) -> Result:
    checks = select(options.checks).checks(of_a_change=False)
    project = Project(tree, Shelf(tree.work, cache), options.commands)
    tally = Tally(project, options)
    suspects = []
    project.shelf.uses_index = True
    for folder in tree.work.closed_folders:  # it may hold docs, so it is met and named
        project.file(folder)
    for doc in project.files("doc"):
        tree.work.deadline.check()
        for check in checks if is_under(doc.path, options) and not doc.is_record else ():
            rules = check.rules
            judged = [(claim, rules.judge(claim, doc, project)) for claim in rules.claims(doc, project)]
            for claim, verdict in rules.settle(judged, doc, project) if judged else ():
                if verdict.absent:
                    suspects.append(Suspect(check, doc, claim, verdict))
                elif verdict.status == "unknown":
                    tally.withhold(verdict.reason, claim, doc)
    edited = {(one.check, one.doc.path, one.claim): one for one in uncommitted(project, checks, options)}
    for one in suspects:
        if drift := edited.get((one.check.id, one.doc.path, one.claim)):
            tally.report(drift)
    suspects = [one for one in suspects if (one.check.id, one.doc.path, one.claim) not in edited]
    proved = prove(suspects, project, tally)
    for position, (check, doc, claim, verdict) in enumerate(suspects):
        if position in proved:
            tally.report(proved[position])
        elif verdict.status == "broken":
            tally.report(Drift(check.id, doc, claim, verdict, "tree"))
        else:
            tally.withhold(verdict.reason, claim, doc)
    return tally.result(list(project.troubled()), checks)
