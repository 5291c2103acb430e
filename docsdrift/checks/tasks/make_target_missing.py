"""Docs run a target that the makefile lacks."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from ...code import manifests
from ...model.claims import Claim
from ...project.files import File
from ...project.project import Project, join
from ..base import Case
from ..doubts import CHANGE, doubt
from .kind import TARGETS, includes_of
from .named_tasks import SHARED_DOUBTS, NamedTasks, files_of, is_a_near_miss

_INCLUDES = "makefile includes what is not here"
_MAX_INCLUDED = 200
_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")  # in the order that make tries them


def _folder(case: Case) -> str:
    return posixpath.dirname(files_of(case)[0].path)


def _count_missing_includes(files: list[File], project: Project) -> int:
    folder = posixpath.dirname(files[0].path) if files else ""
    return sum(not choices for file in files for choices in _included(file, folder, project))


def _unread_includes(case: Case) -> list[File]:
    """The included files whose name does not say that they are makefiles: rules.inc."""
    return [file for file in files_of(case)[1:] if manifests.kind_of(file.path) != "make"]


@doubt(_INCLUDES, "An included file is missing or is not read: `include ../shared/go.mk`.", lead_if=is_a_near_miss)
def has_unknown_rules(case: Case) -> bool:
    return bool(_count_missing_includes(files_of(case), case.project) or _unread_includes(case))


@doubt(_INCLUDES, "An include that is not read has the name, or the change added one that is missing.", CHANGE)
def may_have_moved_to_an_include(case: Case) -> bool:
    if any(file.contains(case.claim.name) for file in _unread_includes(case)):
        return True
    before, after = case.diff.before, case.diff.after
    had = _count_missing_includes(CHECK.files_for(case.claim, case.doc, before), before)
    return _count_missing_includes(CHECK.files_for(case.claim, case.doc, after), after) > had


@doubt("makefile may be generated", "CMake or configure writes the makefile that the reader will have.")
def makefile_is_generated(case: Case) -> bool:
    generators = ("CMakeLists.txt", "configure", "configure.ac")
    return any(case.project.is_file(join(_folder(case), name)) for name in generators)


@doubt("target of a built-in rule", "make knows by itself how to build `hello` from hello.c.")
def a_built_in_rule_makes_it(case: Case) -> bool:
    sources = (join(_folder(case), case.claim.name + ending) for ending in (".c", ".cc", ".cpp", ".sh"))
    return any(map(case.project.exists, sources))


class TargetMissing(NamedTasks):
    kind = TARGETS
    doubts = (
        *SHARED_DOUBTS,
        has_unknown_rules,
        may_have_moved_to_an_include,
        makefile_is_generated,
        a_built_in_rule_makes_it,
    )

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        names = [claim.value] if claim.value else _MAKEFILES  # make -f NAME
        candidates = (posixpath.normpath(join(folder, name)) for name in names)
        paths = [path for path in candidates if project.is_file(path)][:1]
        for path in paths:  # it grows as includes are found
            for choices in _included(project.file(path), folder, project):
                paths += [choice for choice in choices if choice not in paths]
            if len(paths) > _MAX_INCLUDED:
                project.store.note_limit(f"only {_MAX_INCLUDED} of the files that {paths[0]} includes were read")
                del paths[_MAX_INCLUDED:]
        return [project.file(path) for path in paths]


def _included(file: File, folder: str, project: Project) -> Iterator[list[str]]:
    """For each include, the files that it may mean."""
    for written in includes_of(file):
        pattern = posixpath.normpath(join(folder, written)).replace("%", "*")
        if "*" in pattern:
            makefiles = (path for path in project.manifests if manifests.kind_of(path) == "make")
            yield [path for path in makefiles if fnmatchcase(path, pattern.replace("*/", "*"))]
        else:
            yield [pattern] if project.is_file(pattern) else []


CHECK = TargetMissing()
