"""What the checks of scripts, targets and tasks share: a name is looked up in the file that the command would use."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ...docs.names import is_placeholder
from ...model.claims import Claim
from ...model.facts import Task
from ...model.findings import Location
from ...model.pages import Block
from ...model.patterns import regex
from ...model.verdicts import Holds, Missing, Unknown, Verdict
from ...project.files import File
from ...project.memo import remembered
from ...project.page_names import is_a_guide_to_its_folder, is_agents_page
from ...project.project import Project, join, parents
from ...project.roles import is_auxiliary
from ..base import Case, Check, Fix, Trail
from ..doubts import HISTORY, TREE, doubt
from ..near_misses import near_miss, nearest
from ..told_to_use import is_not_an_instruction
from .audience import audience, is_own_repository, may_run_elsewhere

THE_READERS = Unknown(
    "command may be for the reader's project",
    "The page may speak of the reader's own project: `npm run dev` in a getting-started guide.",
)
_MATCHES_ANY = Unknown(
    "rule that matches any name",
    "The file may take any name, as with a rule `%:` in a makefile or an import in a justfile.",
)
_NOT_READABLE = Unknown("manifest not readable", "The file that would define it could not be read or parsed.")
_STAND_INS = frozenset({"script", "target", "command", "task", "name", "recipe"})
# "Run the linter, such as `npm run lint`", "`make check`, if available", `npm run lint --if-present`.
_IF_THERE_IS_ONE = regex(r"(?i)\be\.g\b|\bsuch as\b|\bif[ -](?:\w++ ){0,3}?(?:available|present|exists?|defined)\b")


class NamedTasks(Check):
    def runner(self, claim: Claim) -> str:
        """The `kind` of Task that answers the claim."""
        return self.kind.name

    def noun(self, claim: Claim) -> str:
        return self.kind.name

    def files_in(self, folder: str, claim: Claim, project: Project) -> list[File]:
        """The files that the tool would read if it ran in this folder."""
        raise NotImplementedError

    def files_for(self, claim: Claim, doc: File, project: Project) -> list[File]:
        """The files that the command may use, nearest first."""
        return [file for folder in folders_of(claim, doc, project) for file in self.files_in(folder, claim, project)]

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if audience(claim, doc, project) == "reader" or _page_defines_it(claim, doc):
            return THE_READERS
        files = self.files_for(claim, doc, project)
        found = [(file, task) for file in files for task in self.tasks_named(claim, file)]
        found.sort(key=lambda pair: (pair[1].name == "%", "%" in pair[1].name))
        if found and found[0][1].name != "%":
            return Holds(Location(found[0][0].path, found[0][1].line))
        by_folder = (self.files_in(folder, claim, project) for folder in folders_of(claim, doc, project))
        nearest_files = next(filter(None, by_folder), [])
        if any(file in nearest_files for file, _ in found):
            return _MATCHES_ANY
        if any(self.kind.count_unread(file, claim.name) for file in files):
            return _NOT_READABLE
        if not files:
            return Missing(f"No {self.noun(claim)} {claim.name} is defined.")
        return Missing(f"{files[0].path} has no {self.noun(claim)} {claim.name}.", Location(files[0].path))

    def fix(self, case: Case) -> Fix:
        if case.change:
            return super().fix(case)
        return Fix(nearest(case.claim.name, self.names_beside(case)))

    def names_beside(self, case: Case) -> Iterable[str]:
        runner = self.runner(case.claim)
        return chain.from_iterable(_plain_names(file, runner) for file in files_of(case))

    def is_certain(self, case: Case) -> bool:
        """Whether the line tells its reader to run it, and surely means this project's file.

        "We could add `make watch`" does not, and neither does a skill that was written for any project.
        """
        if is_not_an_instruction.applies(case) or may_run_elsewhere(case.claim, case.doc, case.project):
            return False
        is_offered = _IF_THERE_IS_ONE.search(f"{case.claim.context} {case.doc.row(case.claim.line)}")
        return not is_offered and _page_is_about_its_file(case)

    def seems_defined(self, claim: Claim, doc: File, project: Project) -> bool:
        others = [file for file in self.other_files(claim, project) if not is_auxiliary(file.path)]
        return _names_a_folder(doc, others) and audience(claim, doc, project) == "repository"

    def trail(self, case: Case) -> Trail:
        claim, doc, project = case.claim, case.doc, case.project
        if audience(claim, doc, project) != "repository" or _names_a_folder(doc, self.other_files(claim, project)):
            return Trail()
        return Trail([file.path for file in files_of(case)])

    def tasks_named(self, claim: Claim, file: File) -> list[Task]:
        places = _places_by_name(file, self.runner(claim))
        tasks = (file.facts.tasks[place] for place in sorted({*places.get(claim.name, ()), *places.get("%", ())}))
        return [task for task in tasks if _matches(task, claim.name)]

    def other_files(self, claim: Claim, project: Project) -> Iterator[File]:
        """The manifests that have the name, since the prose may say where to go.

        None if the command says where it runs.
        """
        if (claim.command and claim.command.folder) or claim.value:
            return
        for file in map(project.file, project.manifests):
            may_have_it = file.contains(claim.name) or (claim.kind == "target" and b"%" in file.data)
            if may_have_it and self.tasks_named(claim, file):
                yield file


@remembered
def _places_by_name(file: File, runner: str) -> dict[str, list[int]]:
    """Where a runner's tasks stand among those of a file, by name. All pattern rules are under "%"."""
    places: dict[str, list[int]] = {}
    for place, task in enumerate(file.facts.tasks):
        if task.kind == runner:
            places.setdefault("%" if "%" in task.name else task.name, []).append(place)
    return places


@remembered
def _plain_names(file: File, runner: str) -> list[str]:
    """The names of a runner's tasks, without the pattern rules."""
    return [task.name for task in file.facts.tasks if task.kind == runner and "%" not in task.name]


def files_of(case: Case) -> list[File]:
    assert isinstance(case.check, NamedTasks)
    return case.check.files_for(case.claim, case.doc, case.project)


def _page_is_about_its_file(case: Case) -> bool:
    """Whether the page is at the root, is the guide beside the file, or runs several names that the file has.

    Skills and prompts are copied between projects, and `build` and `test` are found in most.
    """
    paths = {file.path for file in files_of(case)}
    folder = posixpath.dirname(case.doc.path)
    is_beside_it = folder in (".github", *map(posixpath.dirname, paths))
    if not folder or (is_beside_it and is_a_guide_to_its_folder(case.doc.path)):
        return True
    held = {claim.name for claim, verdict in case.page.held if verdict.code and verdict.code.path in paths}
    return len(held) > 1 and not is_agents_page(case.doc.path)


def is_a_near_miss(case: Case) -> bool:
    """Whether the file that the command would use has a name much like this one, so that it is likely to be meant."""
    return bool(near_miss(case.claim.name, case.check.names_beside(case)))


@doubt(THE_READERS.reason, THE_READERS.why, lead_if=is_a_near_miss)
def page_is_not_for_contributors(case: Case) -> bool:
    return audience(case.claim, case.doc, case.project) != "repository" or not files_of(case)


@doubt("command behind another word", 'It may be English rather than a command: "please make backups".')
def follows_an_unknown_word(case: Case) -> bool:
    return bool(case.claim.command and case.claim.command.behind)


@doubt("placeholder", "The name stands for any: `make TARGET`, `npm run script`.", TREE | HISTORY)
def name_is_a_stand_in(case: Case) -> bool:
    name = case.claim.name
    return is_placeholder(name) or name.isupper() or name.lower() in _STAND_INS


@doubt("defined in another folder", "Another folder has it, and the prose may have sent the reader there.")
def another_folder_has_it(case: Case) -> bool:
    assert isinstance(case.check, NamedTasks)
    return any(case.check.other_files(case.claim, case.project))


SHARED_DOUBTS = (page_is_not_for_contributors, follows_an_unknown_word, name_is_a_stand_in, another_folder_has_it)


def _matches(task: Task, name: str) -> bool:
    """Whether a task has this name. In a pattern rule such as build-%, the mark stands for any text."""
    if "%" not in task.name:
        return task.name == name
    start, *middle, end = task.name.split("%")
    return name.startswith(start) and name.endswith(end) and all(part in name for part in middle)


def folders_of(claim: Claim, doc: File, project: Project) -> list[str]:
    """Where the command may run: the page does not always say."""
    stated = claim.command.folder if claim.command else ""
    above = list(parents(doc.path))
    if stated in ("", "."):
        return above
    # After `git clone` comes a `cd` into the checkout itself, whose name is no folder of the repository.
    checkout, _, inside_it = stated.partition("/")
    readings = [stated, inside_it] if "clone" in doc.text else [stated]
    if "git clone" in doc.text and is_own_repository(checkout, project):
        readings.reverse()  # although the package's folder may have the same name
    for reading in readings:
        paths = (posixpath.normpath(join(folder, reading) or ".") for folder in above)
        folders = ("" if path == "." else path for path in paths)
        if found := [folder for folder in folders if project.is_folder(folder)]:
            return found
    return [""] if is_own_repository(stated, project) else []


def _names_a_folder(doc: File, files: Iterable[File]) -> bool:
    return any(posixpath.basename(posixpath.dirname(file.path)) in doc.text for file in files)


@remembered
def _samples(doc: File) -> list[Block]:
    return [block for block in doc.page.blocks if block.kind == "code"]


def _page_defines_it(claim: Claim, doc: File) -> bool:
    """Whether a sample shows the definition, for the reader to copy."""
    name = re.escape(claim.name)
    as_a_script = rf'"{name}"\s*+:\s*+"'  # "lint": "eslint ."
    as_a_rule = rf"(?m)^[ \t]*+{name}(?>(?: [\w*+$='\"]++)*):(?:\s|$)"  # lint: or, in a justfile, lint *files:
    samples = (block.text for block in _samples(doc) if claim.name in block.text)
    return any(re.search(as_a_script if claim.kind == "script" else as_a_rule, sample) for sample in samples)
