"""Scans of a temporary repository, reduced to one string per doc line so that whole results can be compared."""

import pytest
from repos import commit, make_repo, write

from docsdrift.model.scan_options import ScanOptions
from docsdrift.project.cache import Cache
from docsdrift.project.diff import Diff
from docsdrift.project.store import FileStore
from docsdrift.repo.trees import WorkTree, commit_tree
from docsdrift.scan.change import scan_change
from docsdrift.service.audit import audit


def full_scan(root, **options):
    """Findings alone. The lines that the checks doubt are in `in_doubt`."""
    return audit_of(root, **({"report_leads": False} | options))


def audit_of(root, **options):
    """A full scan with its leads."""
    return audit(WorkTree.around(str(root)), ScanOptions(**options), Cache())


def diff_of(root, **options):
    work = WorkTree.around(str(root))
    return Diff(commit_tree(work, "HEAD"), work, FileStore(work, ScanOptions(**options), Cache()))


def since_head(root, **options):
    return scan_change(diff_of(root, **options))


# full     the files `before` are committed, and get a full scan
# edit     then `after` is written, and that change is scanned
# history  `after` is committed too, and there is a full scan
SCANS = {"full": full_scan, "edit": since_head, "history": full_scan}


def set_up(tmp_path, mode, before, after):
    root = make_repo(tmp_path, before)
    write(root, after)
    if mode == "history":
        commit(root)
    return root


def play(tmp_path, mode, before, after, **options):
    return SCANS[mode](set_up(tmp_path, mode, before, after), **options)


def lines(result):
    return sorted(
        f"{finding.doc.path}:{line} {finding.check} {finding.name}"
        for finding in result.findings
        for line in (finding.doc.line, *finding.also_at_lines)
    )


def table(columns, *rows):
    """Parametrizes a test. Each row starts with its title."""
    return pytest.mark.parametrize(columns, [pytest.param(*row, id=title) for title, *row in rows])
