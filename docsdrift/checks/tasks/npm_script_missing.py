"""Docs run a script that package.json lacks."""

import posixpath
from fnmatch import fnmatchcase

from ...model.claims import Claim
from ...model.findings import Location
from ...model.verdicts import Holds, Missing, Unknown, Verdict
from ...project.files import File
from ...project.programs import programs_of
from ...project.project import Project, join
from ..base import Case, Fix
from ..doubts import doubt
from .audience import audience
from .kind import SCRIPTS
from .named_tasks import SHARED_DOUBTS, THE_READERS, NamedTasks, files_of

_A_PROGRAM = Unknown("may be a dependency's program", "Without `run`, yarn also starts programs: `yarn tsc`.")
_IN_ANY_PROJECT = frozenset(
    {"dev", "build", "start", "test", "preview", "lint", "serve", "install", "clean", "deploy", "format"}
)


@doubt(_A_PROGRAM.reason, _A_PROGRAM.why)
def may_be_a_program(case: Case) -> bool:
    """Whether a name after a bare `yarn` may be a program. No program has a colon in its name."""
    return case.claim.usage == "bare" and ":" not in case.claim.name


class ScriptMissing(NamedTasks):
    kind = SCRIPTS
    doubts = (*SHARED_DOUBTS, may_be_a_program)

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        path = join(folder, "package.json")
        return [project.file(path)] if project.is_file(path) else []

    def files_for(self, claim: Claim, doc: File, project: Project) -> list[File]:
        if not claim.value:
            return super().files_for(claim, doc, project)
        workspace = claim.value.strip(".").strip("/") or "*"
        files = (project.file(path) for path in project.manifests if path.endswith("package.json"))
        return [file for file in files if any(fnmatchcase(name, workspace) for name in _workspace_names(file))]

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.name in _IN_ANY_PROJECT and audience(claim, doc, project) != "repository":
            return THE_READERS
        verdict = super().judge(claim, doc, project)
        if not isinstance(verdict, Missing):
            return verdict
        if claim.name == "env":  # npm has this script built in
            return Holds()
        files = self.files_for(claim, doc, project)
        if claim.value and not files:
            return Missing(f"No package of the workspace is called {claim.value}, so {claim.name} is not run.")
        for file in files:
            server = join(posixpath.dirname(file.path), "server.js")
            if claim.name == "start" and project.is_file(server):  # what npm runs if there is no such script
                return Holds(Location(server))
        return _A_PROGRAM if claim.usage == "bare" and _is_a_known_program(claim.name, files, project) else verdict

    def fix(self, case: Case) -> Fix:
        if case.change and case.was.code and case.claim.value and not files_of(case):
            manifest = case.project.file(case.was.code.path)
            if package := manifest.facts.package:
                return Fix(f"The package is now called {package.name}.", Location(manifest.path))
        return super().fix(case)


def _is_a_known_program(name: str, files: list[File], project: Project) -> bool:
    packages = (file.facts.package for file in files if file.facts.package)
    dependencies = {posixpath.basename(dependency) for package in packages for dependency in package.dependencies}
    return name in dependencies or bool(programs_of(project).named(name)) or project.exists(name)


def _workspace_names(file: File) -> tuple[str, ...]:
    """What `--workspace` or `--filter` may call a package."""
    folder = posixpath.dirname(file.path)
    name = file.facts.package.name if file.facts.package else ""
    return folder, posixpath.basename(folder), name, posixpath.basename(name)


CHECK = ScriptMissing()
