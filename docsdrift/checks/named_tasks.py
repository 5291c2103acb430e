"""What the checks of scripts, targets and tasks share: a name is looked up in the file that is in force."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from ..docs.names import is_placeholder
from ..model.claims import Claim
from ..model.facts import Task
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.roles import Role, is_auxiliary
from ..project.view import Project, join, parents
from .audience import audience, is_own_repository
from .rules import Definition, Rules, Watched, absent, broken, holds, nearest

_EVERYONES = frozenset(
    {"dev", "build", "start", "test", "preview", "lint", "serve", "install", "clean", "deploy", "format"}
)
NOT_SURE = "command may be for the reader's project"


def matches(task: Task, name: str) -> bool:
    if "%" not in task.name:
        return task.name == name
    start, *middle, end = task.name.split("%")
    return name.startswith(start) and name.endswith(end) and all(part in name for part in middle)


class NamedTasks(Rules):
    kinds: tuple[str, ...]  # of Task

    def noun(self, claim: Claim) -> str:
        return self.kind

    def task_kind(self, claim: Claim) -> str:
        return self.kinds[0]

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        """The files that the tool would read if it ran in this folder."""
        raise NotImplementedError

    def folders(self, claim: Claim, doc: File, project: Project) -> list[str]:
        """Where the command may run: the page does not always say."""
        stated = claim.command.folder if claim.command else ""
        above = list(parents(doc.path))
        if stated in ("", "."):
            return above
        # After `git clone` comes a `cd` into the checkout itself.
        inside = [stated, stated.partition("/")[2]] if "clone" in doc.text else [stated]
        if "git clone" in doc.text and is_own_repository(stated.partition("/")[0], project):
            inside.reverse()  # although the package's folder may have the same name
        for path in inside:
            found = [posixpath.normpath(join(folder, path) or ".") for folder in above]
            if found := [folder for folder in ("" if f == "." else f for f in found) if project.is_folder(folder)]:
                return found
        return [""] if is_own_repository(stated, project) else []

    def in_force(self, claim: Claim, doc: File, project: Project) -> list[File]:
        return [file for folder in self.folders(claim, doc, project) for file in self.files_in(folder, claim, project)]

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        files, kind = self.in_force(claim, doc, project), self.task_kind(claim)
        reader = audience(claim, doc, project)
        if (
            reader == "reader"
            or (reader == "unclear" and claim.name in _EVERYONES and self.kind == "script")
            or _is_shown(claim, doc)
        ):
            return unknown(NOT_SURE)
        found = [
            (file, task)
            for file in files
            for task in file.facts.tasks
            if task.kind == kind and matches(task, claim.name)
        ]
        nearest_files = next(
            filter(None, (self.files_in(f, claim, project) for f in self.folders(claim, doc, project))), []
        )
        found = [(file, task) for file, task in found if task.name != "%" or file in nearest_files]
        if found:
            file, task = min(found, key=lambda pair: "%" in pair[1].name)
            return holds(Location(file.path, task.line)) if task.name != "%" else unknown("rule that matches any name")
        if any(file.facts.unparsable and self.traces(claim, file) for file in files):
            return unknown("manifest not readable")
        where = files[0].path if files else ""
        problem = (
            f"{where} has no {self.noun(claim)} {claim.name}."
            if where
            else f"No {self.noun(claim)} {claim.name} is defined."
        )
        return absent("" if reader == "repository" and files else NOT_SURE, problem, Location(where) if where else None)

    def _others(self, claim: Claim, project: Project) -> Iterator[File]:
        """Files that are not in force but have the name: the prose may have said where to go."""
        if not (claim.command and claim.command.folder) and not claim.value:
            for file in map(project.file, project.manifests):
                may_have_it = claim.name.encode() in file.data or (claim.kind == "target" and b"%" in file.data)
                tasks = file.facts.tasks if may_have_it else ()
                if any(task.kind == self.task_kind(claim) and matches(task, claim.name) for task in tasks):
                    yield file

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        if verdict.reason:
            return verdict
        if claim.command and claim.command.behind:  # "please make backups" reads like a wrapper too
            return verdict._replace(reason="command behind another word")
        if is_placeholder(claim.name) or claim.name in ("script", "target", "command", "task", "name", "recipe"):
            return unknown("placeholder")
        if next(self._others(claim, project), None):
            return verdict._replace(reason="defined in another folder")
        files = self.in_force(claim, doc, project)
        if reason := self.doubt(claim, files, project):
            return verdict._replace(reason=reason)
        return broken(verdict._replace(suggestion=nearest(claim.name, (t.name for f in files for t in f.facts.tasks))))

    def doubt(self, claim: Claim, files: list[File], project: Project) -> str:
        return ""

    def is_traced(self, claim: Claim, doc: File, project: Project) -> bool:
        others = [file for file in self._others(claim, project) if not is_auxiliary(file.path)]
        return _names_a_folder(doc, others) and audience(claim, doc, project) == "repository"

    def traces(self, claim: Claim, file: File) -> int:
        """The name turning up in another manifest is a move, and the page may say where to run it."""
        return super().traces(claim, file) if file.facts.unparsable else 0

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        for task in file.facts.tasks if role == "code" else ():
            if task.kind in self.kinds:
                yield max(task.name.split("%"), key=len), task.name

    def definitions(self, file: File) -> Iterable[Definition]:
        tasks = (task for task in file.facts.tasks if task.kind in self.kinds)
        return (
            Definition(t.name, t.line, t.line + (t.body.count("\n") + bool(t.body)) * (t.kind != "script"))
            for t in tasks
        )

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        if audience(claim, doc, project) != "repository" or _names_a_folder(doc, self._others(claim, project)):
            return ()
        return [file.path for file in self.in_force(claim, doc, project)][:3]


def _names_a_folder(doc: File, files: Iterable[File]) -> bool:
    return any(file.path.rpartition("/")[0].rpartition("/")[2] in doc.text for file in files)


def _is_shown(claim: Claim, doc: File) -> bool:
    """Whether the page itself shows the definition, for the reader to copy."""
    name = re.escape(claim.name)
    shown = re.compile(
        rf'"{name}"\s*+:\s*+"' if claim.kind == "script" else rf"^[ \t]*+{name}(?>(?: [\w*+$='\"]++)*):(?:\s|$)",
        re.MULTILINE,
    )
    return any(
        block.kind == "code" and claim.name in block.text and shown.search(block.text) for block in doc.page.blocks
    )
