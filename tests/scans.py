"""Scans of a temporary repository, reduced to one string per doc line so that whole results can be compared."""

from repos import commit, make_repo, write

from docsdrift.model.scan_options import ScanOptions
from docsdrift.project.cache import Cache
from docsdrift.project.diff import Diff
from docsdrift.project.store import FileStore
from docsdrift.repo.trees import WorkTree, commit_tree
from docsdrift.scan.change import scan_change
from docsdrift.scan.full import scan_tree


def plain(root, **options):
    return scan_tree(WorkTree.around(str(root)), ScanOptions(**options), Cache())


def diff_of(root, **options):
    work = WorkTree.around(str(root))
    return Diff(commit_tree(work, "HEAD"), work, FileStore(work, ScanOptions(**options), Cache()))


def since_head(root, **options):
    return scan_change(diff_of(root, **options))


def play(tmp_path, mode, before, after=(), checks=""):
    """plain scans `before`; edit applies `after` and scans the change; history commits `after` and scans."""
    root = make_repo(tmp_path, before)
    write(root, dict(after))
    if mode == "history":
        commit(root)
    return (since_head if mode == "edit" else plain)(root, checks=(checks,))


def lines(result):
    return sorted(
        f"{finding.doc.path}:{line} {finding.check} {finding.name}"
        for finding in result.findings
        for line in (finding.doc.line, *finding.also_at_lines)
    )
