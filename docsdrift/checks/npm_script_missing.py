"""Docs run a script that the package.json in force lacks."""

from fnmatch import fnmatchcase

from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.programs import programs_of
from ..project.view import Project, join
from .named_tasks import NamedTasks
from .rules import holds


class ScriptMissing(NamedTasks):
    kind = "script"
    kinds = ("script",)

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        path = join(folder, "package.json")
        return [project.file(path)] if project.is_file(path) else []

    def in_force(self, claim: Claim, doc: File, project: Project) -> list[File]:
        if not claim.value:
            return super().in_force(claim, doc, project)
        wanted = claim.value.strip(".").strip("/") or "*"
        files = (project.file(path) for path in project.manifests if path.endswith("package.json"))
        return [file for file in files if any(fnmatchcase(name, wanted) for name in _names(file))]

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        verdict = super().judge(claim, doc, project)
        if not verdict.absent:
            return verdict
        files = self.in_force(claim, doc, project)
        for file in files:
            if claim.name == "start" and project.is_file(
                server := file.path.removesuffix("package.json") + "server.js"
            ):
                return holds(Location(server))
            uses = file.facts.package.dependencies if file.facts.package else ()
            if claim.setting == "bare" and any(claim.name == name.rpartition("/")[2] for name in uses):
                return unknown("may be a dependency's program")
        if claim.setting == "bare" and (programs_of(project).named(claim.name) or project.exists(claim.name)):
            return unknown("may be a dependency's program")
        return verdict

    def doubt(self, claim: Claim, files: list[File], project: Project) -> str:
        # `yarn tsc` runs a dependency's program; no program has a colon in its name.
        return "may be a dependency's program" if claim.setting == "bare" and ":" not in claim.name else ""


def _names(file: File) -> tuple[str, ...]:
    """What `--workspace` or `--filter` may call a package."""
    folder = file.path.rpartition("/")[0]
    name = file.facts.package.name if file.facts.package else ""
    return folder, folder.rpartition("/")[2], name, name.rpartition("/")[2]


RULES = ScriptMissing()
