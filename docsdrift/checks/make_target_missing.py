"""Docs run a target that the makefile in force lacks."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from ..code import manifests
from ..model.claims import Claim
from ..project.files import File
from ..project.roles import Role
from ..project.view import Project, join
from .named_tasks import NamedTasks
from .rules import Watched

_MAX_INCLUDED = 200


def _includes(file: File) -> tuple[str, ...]:
    from ..code.manifests import make

    return file.reading("includes", lambda: make.includes(file.text), ()) if b"include" in file.data else ()


def _included(file: File, folder: str, project: Project) -> Iterator[list[str]]:
    """For each include, the files that it may mean."""
    for written in _includes(file):
        pattern = posixpath.normpath(join(folder, written)).replace("%", "*")
        if "*" in pattern:
            yield [
                path
                for path in project.manifests
                if manifests.kind_of(path) == "make" and fnmatchcase(path, pattern.replace("*/", "*"))
            ]
        else:
            yield [pattern] if project.is_file(pattern) else []


class TargetMissing(NamedTasks):
    kind = "target"
    kinds = ("target",)

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        names = (claim.value,) if claim.value else ("GNUmakefile", "makefile", "Makefile")
        paths = [path for name in names if project.is_file(path := posixpath.normpath(join(folder, name)))][:1]
        for path in paths:
            found = (included for choices in _included(project.file(path), folder, project) for included in choices)
            paths += [included for included in dict.fromkeys(found) if included not in paths][
                : _MAX_INCLUDED - len(paths)
            ]
        return [project.file(path) for path in paths]

    def doubt(self, claim: Claim, files: list[File], project: Project) -> str:
        folder = files[0].path.rpartition("/")[0]
        if any(not choices for file in files for choices in _included(file, folder, project)):
            return "makefile includes what is not here"
        if any(manifests.kind_of(file.path) != "make" for file in files[1:]) or ".DEFAULT:" in files[0].text:
            return "makefile includes what is not here"
        if any(project.is_file(join(folder, name)) for name in ("CMakeLists.txt", "configure", "configure.ac")):
            return "makefile may be generated"
        if any(project.exists(join(folder, claim.name + ending)) for ending in (".c", ".cc", ".cpp", ".sh")):
            return "target of a built-in rule"
        return ""

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        yield from super().watch(file, role)
        if role == "code" and manifests.kind_of(file.path) == "make":
            yield from (("", path) for path in _includes(file))


RULES = TargetMissing()
