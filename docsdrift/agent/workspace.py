"""Where an agent stands, and how a path or an id that it types becomes a request to the service."""

import os
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..model.errors import DriftError
from ..model.findings import Finding, Lead
from ..repo.deadline import Deadline
from ..repo.files import as_text, as_utf8
from ..repo.trees import Tree, WorkTree
from ..service import Request, Service, finding_id_of
from ..session.projects import is_too_broad, project_of
from .paths import resolved

TIME_LIMIT_S = 120  # of one tool call


class Workspace(NamedTuple):
    service: Service
    start: str  # the folder that the agent was started in
    cwd: str  # the one that relative paths start at
    settings: Mapping[str, object] = MappingProxyType({})  # the host's, laid over each project's own
    told_by_hooks: Callable[[str], tuple[str, Finding] | None] | None = None  # from an id to a root and its finding
    refusal: str = ""  # why nothing can be scanned, such as files on another machine

    def request(self, paths: Sequence[str], changed_only: bool = False, **settings: object) -> Request:
        """The request for the docs at or below some paths. With no path, it is for the whole current project."""
        typed = [path for path in paths if path]
        root, *others = dict.fromkeys(self._root_of(path) for path in typed or [""])
        if others:
            raise DriftError(f"these paths lie in different projects, {root} and {others[0]}; ask once for each")
        real = tuple(resolved(path, self.cwd) for path in typed) or (root,)
        return Request(real, "HEAD" if changed_only else "", settings={**self.settings, **settings}, root=root)

    def _root_of(self, path: str) -> str:
        if self.refusal:
            raise DriftError(self.refusal)
        real = resolved(path, self.cwd)
        if not os.path.exists(real):
            raise DriftError(f"no such file or folder: {path} (a relative path starts at {self.cwd})")
        folder = real if os.path.isdir(real) else os.path.dirname(real)
        root = project_of(folder, self.start) or folder
        if is_too_broad(root):
            raise DriftError(f"{root} is not one project; give the path of a project's folder")
        return root

    def find(self, typed_id: str, path: str = "") -> tuple[Finding | Lead, Tree]:
        """A finding or lead as it stands now. An id that nothing showed is looked for in the current project."""
        wanted = finding_id_of(typed_id)
        if told := self._told_by_hooks(wanted, path):
            return told
        earlier = self.service.request_that_found(wanted)
        if earlier and (not path or earlier.root == self._root_of(path)):
            return self.service.find(wanted, earlier)
        if not path and not project_of(self.cwd, self.start):
            raise DriftError(f"no finding {wanted}: it is fixed, or belongs to another project; scan that first")
        # With no checks chosen, the service tries the defaults and then all. With all on, a lead may be a finding.
        return self.service.find(wanted, self.request([path], checks="all" if self.settings.get("checks") else ""))

    def _told_by_hooks(self, wanted: str, path: str = "") -> tuple[Finding, Tree] | None:
        """A finding that the hooks hold open, unless its doc has changed under it since they last looked."""
        told = self.told_by_hooks(wanted) if self.told_by_hooks else None
        if not told or (path and self._root_of(path) != told[0]):
            return None
        root, finding = told
        tree = WorkTree.at(root, Deadline(TIME_LIMIT_S))
        return (finding, tree) if _replacements_still_fit(finding, tree) else None


def _replacements_still_fit(finding: Finding, tree: Tree) -> bool:
    content = tree.read(finding.doc.path)
    rows = as_text(as_utf8(content)).split("\n") if isinstance(content, bytes) else []
    return all(
        fix.line <= len(rows) and rows[fix.line - 1].startswith(fix.old, fix.column) for fix in finding.replacements
    )
