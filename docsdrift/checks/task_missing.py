"""Docs name a just recipe, a Taskfile task, a tox or nox environment, or a Python extra that is gone."""

import re

from ..code.manifests import kind_of
from ..model.claims import Claim, fold
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.programs import programs_of
from ..project.view import Project
from .losses import lost
from .named_tasks import NamedTasks
from .rules import absent, holds

_PYTHON = ("pyproject.toml", "setup.py", "setup.cfg")
_FILES = {
    "just": ("just",),
    "task": ("task",),
    "tox": ("tox", "pyproject.toml", "setup.cfg"),
    "nox": ("nox",),
    "extra": _PYTHON,
}
_NOUNS = {"just": "recipe", "task": "task", "tox": "tox environment", "nox": "nox session", "extra": "extra"}
_INTERPRETER = re.compile(r"(?:py|pypy)?[\d.]*+(?:-.*)?")
_PULLS_IN = re.compile(r"^(?:(?:import|mod)\??[ \t]++[^\s:]|includes:)", re.MULTILINE)


def _is_factor(name: str, file: File) -> bool:
    """tox runs any name that is part of an environment's, or that a setting depends on: `lint: ruff`."""
    conditions = re.findall(r"(?m)^(?:\w++ ?=)?[ \t]++([\w,{}!-]++): ", file.text)
    known = [*conditions, *(task.name for task in file.facts.tasks if task.kind == "tox")]
    return any(name in re.split(r"[,{}!-]", text) for text in known)


class TaskMissing(NamedTasks):
    kind = "task"
    kinds = tuple(_FILES)

    def noun(self, claim: Claim) -> str:
        return _NOUNS[claim.setting]

    def task_kind(self, claim: Claim) -> str:
        return claim.setting

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        paths = [path for path in project.manifests if kind_of(path) in _FILES[claim.setting]]
        files = [project.file(path) for path in paths if path.rpartition("/")[0] == folder]
        if claim.setting in ("just", "task") and any(_PULLS_IN.search(file.text) for file in files):
            files += [
                project.file(path) for path in paths if path.startswith(folder) and path.rpartition("/")[0] != folder
            ]
        return [file for file in files if claim.setting != "tox" or kind_of(file.path) == "tox" or b"tox" in file.data]

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.setting == "extra" and claim.value:
            return self._extra_of_a_package(claim, project)
        if claim.setting == "extra" and " add " in doc.row(claim.line):  # uv add httpx --extra http2
            return unknown("another package's extra")
        if claim.setting == "tox" and _INTERPRETER.fullmatch(claim.name):
            return unknown("environment that tox has built in")
        if programs_of(project).named(claim.setting) and "contribut" not in doc.path.lower():
            return unknown("example of the project's own program")
        verdict = super().judge(claim, doc, project)
        for file in self.in_force(claim, doc, project) if verdict.absent else ():
            if claim.setting == "tox" and _is_factor(claim.name, file):
                return unknown("name may be built from factors")
            # Installers take dev_tools and dev-tools for the same extra.
            for task in file.facts.tasks if claim.setting == "extra" else ():
                if task.kind == "extra" and fold(task.name) == fold(claim.name):
                    return holds(Location(file.path, task.line))
        return verdict

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        return unknown("placeholder") if claim.name.isupper() else super().weigh(claim, verdict, doc, project)

    def widen(self, names: set[str], before: Project, after: Project) -> set[str]:
        return {name for _, gone in lost(self, "code", before, after) for name in gone}

    def _extra_of_a_package(self, claim: Claim, project: Project) -> Verdict:
        files = [project.file(path) for path in project.manifests if kind_of(path) in _PYTHON]
        folders = {
            f.path.rpartition("/")[0]
            for f in files
            if f.facts.package and fold(f.facts.package.name) == fold(claim.value)
        }
        files = [file for file in files if file.path.rpartition("/")[0] in folders]
        if not files or any(file.facts.unparsable for file in files):
            return unknown("another package's extra")
        for file in files:
            for task in file.facts.tasks:
                if task.kind == "extra" and fold(task.name) in (fold(claim.name), "%"):
                    return (
                        holds(Location(file.path, task.line))
                        if task.name != "%"
                        else unknown("extras built at run time")
                    )
        return absent("", f"{claim.value} has no extra {claim.name}.", Location(files[0].path))

    def doubt(self, claim: Claim, files: list[File], project: Project) -> str:
        if any(_PULLS_IN.search(file.text) for file in files if claim.setting in ("just", "task")):
            return "tasks come from other files"
        return "name may be built from factors" if claim.setting in ("tox", "nox") and "-" in claim.name else ""


RULES = TaskMissing()
