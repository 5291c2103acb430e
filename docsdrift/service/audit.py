"""A full scan with its leads. It is kept until the files change."""

from ..leads.audit import with_audit_leads
from ..model.findings import Result
from ..model.scan_options import ScanOptions
from ..project.cache import Cache
from ..project.project import Project
from ..project.store import FileStore
from ..repo.stamps import stamp_of
from ..repo.trees import Tree
from ..scan.full import scan_project
from ..scan.generated import with_generated_pages_folded


def audit(tree: Tree, options: ScanOptions, cache: Cache) -> Result:
    """The findings and all leads of one state."""
    work = tree.work
    if tree is not work or not work.git:
        return _audit(tree, options, cache)
    stamps = tuple((path, stamp_of(work.root, path)) for path in sorted(work.status.changed))
    state = (work.status.head, options, stamps)
    slot = ("scan", work.root)
    result = cache.get(slot, state, 100_000, lambda: _audit(tree, options, cache))
    if result.is_incomplete:  # git may work the next time
        cache.forget(slot)
    return result


def _audit(tree: Tree, options: ScanOptions, cache: Cache) -> Result:
    project = Project(tree, FileStore(tree.work, options, cache, reads_all_options=True))
    result = with_audit_leads(project, scan_project(project))
    return with_generated_pages_folded(result, project)
