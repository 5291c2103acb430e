"""Scans on request, for the tools and the slash command alike."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from ..model.errors import DriftError
from ..model.findings import Finding, Passage, Result
from ..model.options import Options
from ..project.roles import role_of
from ..repo.deadline import Deadline
from ..repo.trees import WorkTree, commit_tree
from ..session.projects import is_too_broad, path_in, project_of, work_tree
from ..session.registry import Registry
from ..settings import load_options
from . import host

TIME_LIMIT_S = 120


class Desk(NamedTuple):
    registry: Registry
    settings: Mapping[str, object]
    start: str
    cwd: str
    asker: str | None  # the session; None if unknown

    def scan(self, path: str, changed_only: bool, given: Mapping[str, object]) -> tuple[WorkTree, Result]:
        from ..scan.change import scan_change
        from ..scan.plain import scan_tree

        work, options = self._open(path, given)
        if changed_only:
            result = scan_change(commit_tree(work, "HEAD"), work, options, self.registry.cache)
        else:
            result = scan_tree(work, options, self.registry.cache)
        self.registry.remember(work.root, result.findings)
        return work, result

    def related(self, path: str, limit: int) -> tuple[WorkTree, tuple[Passage, ...]]:
        from ..scan.related import related

        work, options = self._open(path, {})
        return work, related(commit_tree(work, "HEAD"), work, options, self.registry.cache, limit)

    def find(self, typed: str) -> tuple[WorkTree, Finding]:
        """A finding that a hook or a scan showed. An id from another process is looked for in the current project."""
        digits = typed.strip().lower().removeprefix("dd-")
        if len(digits) != 8 or digits.strip("0123456789abcdef"):
            raise DriftError(f"{typed[:40]!r} is not a finding's id, such as DD-1a2b3c4d")
        wanted = f"DD-{digits}"
        root = project_of(self.cwd, self.start)
        scans = ([True, False] if work_tree(root, Deadline()).git else [False]) if root else []
        while not (found := self.registry.find(wanted, self.asker)):
            if not scans:
                raise DriftError(f"no finding {wanted}: it is fixed, or belongs to another project; scan that first")
            self.scan("", scans.pop(0), {"checks": "all"})
        return work_tree(found[0], Deadline(TIME_LIMIT_S)), found[1]

    def _open(self, path: str, given: Mapping[str, object]) -> tuple[WorkTree, Options]:
        if backend := host.remote_backend():
            raise DriftError(f"the files are behind the {backend} terminal backend; run docs-drift there instead")
        real = host.resolved(path, self.cwd)
        if not os.path.exists(real):
            raise DriftError(f"no such file or folder: {path} (a relative path starts at {self.cwd})")
        folder = real if os.path.isdir(real) else os.path.dirname(real)
        root = project_of(folder, self.start) or folder
        if is_too_broad(root):
            raise DriftError(f"{root} is not one project; give the path of a project's folder")
        under = path_in(root, real) if path and real != root else ""
        if ".git" in under.split("/"):
            raise DriftError(f"{path} is inside git's own folder; name a folder or doc of the project")
        if os.path.isfile(real) and role_of(under) != "doc":
            raise DriftError(f"{path} is not a doc that is checked; name a doc or a folder, or leave the path out")
        work = work_tree(root, Deadline(TIME_LIMIT_S))
        return work, load_options(work, {**self.settings, **given, "under": under}).options
