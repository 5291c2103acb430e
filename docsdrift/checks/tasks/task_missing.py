"""Docs name a just recipe, a Taskfile or Gradle task, a tox or nox environment, or a Python extra that is gone."""

import posixpath
import re

from ...code.manifests import kind_of
from ...model.claims import Claim
from ...model.facts import Task
from ...model.findings import Location
from ...model.names import fold
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.files import File
from ...project.occurrences import as_string, occurs
from ...project.programs import programs_of
from ...project.project import Project
from ..base import Case
from ..doubts import CHANGE, TREE, doubt
from .kind import TASKS
from .named_tasks import SHARED_DOUBTS, NamedTasks, files_of, is_a_near_miss

_PYTHON = ("pyproject.toml", "setup.py", "setup.cfg")
_MANIFESTS = {
    "just": ("just",),
    "task": ("task",),
    "tox": ("tox", "pyproject.toml", "setup.cfg"),
    "nox": ("nox",),
    "extra": _PYTHON,
    "gradle": ("gradle",),
}
_NOUNS = {"just": "recipe", "tox": "tox environment", "nox": "nox session", "extra": "extra"}
_INTERPRETER = regex(r"(?:py|pypy)?[\d.]*+(?:-.*)?")  # py312, 3.12-django
_PULLS_IN = regex(r"(?m)^(?:(?:import|mod)\??[ \t]++[^\s:]|includes:)")  # `import 'a.just'`, `includes:`
_CONDITION = regex(r"(?m)^(?:\w++ ?=)?[ \t]++([\w,{}!-]++): ")  # `    lint: ruff` in tox.ini
_APPLIES_A_PLUGIN = regex(r"""\b(?:id[( ]["']|alias\(|apply[( ])""")  # id("maven-publish")
# tasks.register(name), tasks.register("zip$flavour") and task("zip" + flavour). The group is how the name starts.
_BUILDS_A_NAME = regex(
    r"""\b(?:tasks\.(?:register|create)(?:<[\w.]++>)?[( ]|task\(|task (?=["']))"""
    r"""\s*+(?:["']([\w-]*+)(?:\$|["'] *+\+)|\w)"""
)

_ANOTHER_PACKAGES = NotOurs("another package's extra", "It is asked of another package: `uv add httpx --extra http2`.")
_BUILT_IN = NotOurs("environment that tox has built in", "tox runs py312 and the like without being told of them.")
_OWN_PROGRAM = Unknown(
    "example of the project's own program", "The project is the runner, so this is the reader's task."
)
_FACTORS = Unknown("name may be built from factors", "tox and nox put names together from parts: py312-lint.")
_AT_RUN_TIME = Unknown("extras built at run time", "The package computes its extras.")


@doubt(
    "tasks come from other files",
    "The file includes others, and the prose may have sent the reader to one of those.",
    lead_if=is_a_near_miss,
)
def imports_other_files(case: Case) -> bool:
    return _pulls_in(case.claim, files_of(case))


@doubt(_FACTORS.reason, _FACTORS.why)
def may_be_made_of_factors(case: Case) -> bool:
    return case.claim.usage in ("tox", "nox") and "-" in case.claim.name


@doubt("task may be a plugin's", "Gradle and its plugins add tasks that no build script names: clean.", TREE | CHANGE)
def may_come_from_a_plugin(case: Case) -> bool:
    if case.claim.usage != "gradle":
        return False
    if not case.change or case.diff.gained_more(_count_plugins, ""):
        return True
    return not case.is_surely_renamed and occurs(case.project, case.claim.name, as_string)  # as in buildSrc/


def _count_plugins(file: File, _: str) -> int:
    return len(_APPLIES_A_PLUGIN.findall(file.text)) if kind_of(file.path) == "gradle" else 0


@doubt("task name may be built", 'A build script puts names together: `tasks.register("zip$flavour")`.', CHANGE)
def may_be_built_in_a_loop(case: Case) -> bool:
    if case.claim.usage != "gradle" or case.is_surely_renamed:
        return False
    starts = (start for file in files_of(case) for start in _BUILDS_A_NAME.findall(file.text))
    if any(start and case.claim.name.startswith(start) for start in starts):
        return True
    return case.diff.gained_more(_count_built_names, case.claim.name)


def _count_built_names(file: File, name: str) -> int:
    """Returns in how many places a build script puts together a task's name that may be this one."""
    starts = _BUILDS_A_NAME.findall(file.text) if kind_of(file.path) == "gradle" else []
    return sum(map(name.startswith, starts))


class TaskMissing(NamedTasks):
    kind = TASKS
    doubts = (
        *SHARED_DOUBTS,
        imports_other_files,
        may_be_made_of_factors,
        may_come_from_a_plugin,
        may_be_built_in_a_loop,
    )

    def runner(self, claim: Claim) -> str:
        return claim.usage

    def noun(self, claim: Claim) -> str:
        return _NOUNS.get(claim.usage, "task")

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        paths = [path for path in project.manifests if kind_of(path) in _MANIFESTS[claim.usage]]
        files = [project.file(path) for path in paths if posixpath.dirname(path) == folder]
        if _pulls_in(claim, files) or claim.usage == "gradle":  # Gradle runs a task in each subproject that has it
            below = (path for path in paths if path.startswith(folder) and posixpath.dirname(path) != folder)
            files += map(project.file, below)
        if claim.usage == "tox":
            return [file for file in files if kind_of(file.path) == "tox" or b"tox" in file.data]
        return files

    def tasks_named(self, claim: Claim, file: File) -> list[Task]:
        found = super().tasks_named(claim, file)
        if claim.usage == "extra":  # installers take dev_tools and dev-tools for the same
            found += [task for task in file.facts.tasks if task.kind == "extra" and fold(task.name) == fold(claim.name)]
        return found

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.usage == "extra" and claim.value:
            return self._extra_of_a_package(claim, project)
        if claim.usage == "extra" and " add " in doc.row(claim.line):
            return _ANOTHER_PACKAGES
        if claim.usage == "tox" and _INTERPRETER.fullmatch(claim.name):
            return _BUILT_IN
        if programs_of(project).named(claim.usage) and "contribut" not in doc.path.lower():
            return _OWN_PROGRAM
        verdict = super().judge(claim, doc, project)
        is_missing_from_tox = claim.usage == "tox" and isinstance(verdict, Missing)
        if is_missing_from_tox and any(_is_factor(claim.name, file) for file in self.files_for(claim, doc, project)):
            return _FACTORS
        return verdict

    def _extra_of_a_package(self, claim: Claim, project: Project) -> Verdict:
        """The verdict on an extra that is asked of a package by name, as in `pip install ferry[cloud]`."""
        files = [project.file(path) for path in project.manifests if kind_of(path) in _PYTHON]
        named = [file for file in files if file.facts.package and fold(file.facts.package.name) == fold(claim.value)]
        folders = {posixpath.dirname(file.path) for file in named}
        files = [file for file in files if posixpath.dirname(file.path) in folders]
        if not files or any(file.facts.unparsable for file in files):
            return _ANOTHER_PACKAGES
        for file in files:
            for task in self.tasks_named(claim, file):
                return _AT_RUN_TIME if task.name == "%" else Holds(Location(file.path, task.line))
        return Missing(f"{claim.value} has no extra {claim.name}.", Location(files[0].path))


def _pulls_in(claim: Claim, files: list[File]) -> bool:
    return claim.usage in ("just", "task") and any(_PULLS_IN.search(file.text) for file in files)


def _is_factor(name: str, file: File) -> bool:
    """Whether a name is part of an environment's, or a setting depends on it. tox runs any such name."""
    known = [*_CONDITION.findall(file.text), *(task.name for task in file.facts.tasks if task.kind == "tox")]
    return any(name in re.split(r"[,{}!-]", text) for text in known)


CHECK = TaskMissing()
