"""Docs name an environment variable that nothing reads."""

from collections.abc import Iterable
from itertools import islice

from ...model.claims import Claim
from ...model.findings import Location
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project import variables
from ...project.files import File
from ...project.foreign import is_system_variable
from ...project.memo import remembered
from ...project.occurrences import CODE_AND_CONFIG, as_string, as_word, occurrences, occurs
from ...project.programs import programs_of
from ...project.project import Project
from ...project.variables import family
from ..base import Case, Check, Fix, PageVerdicts, Trail
from ..completeness import of_variables
from ..near_misses import nearest
from ..typos import closest_typo
from .kind import VARIABLES
from .variable_doubts import DOUBTS, family_meant, has_own_prefix, is_a_vendors, is_called_a_variable, typo_of

_THE_SYSTEMS = NotOurs("variable of the system or of another tool", "It is a well-known variable, such as PATH.")
_ONE_WORD = Unknown("word that may be no variable", 'The code has the string, but "DEBUG" may be a log level.')


class EnvUndefined(Check):
    kind = VARIABLES
    doubts = DOUBTS

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        name, programs = claim.name, programs_of(project)
        is_to_be_set = claim.usage == "set"
        if is_system_variable(name, frozenset()) and is_system_variable(name, programs.own_words(doc.path)):
            return _THE_SYSTEMS
        # Either is enough. A read is the better place to show for a change, but a string is found with no parsing.
        is_a_full_scan = project.store.reads_all_options and not project.compared_at
        searches = (_as_a_string, _as_a_read) if is_a_full_scan and "_" in name else (_as_a_read, _as_a_string)
        for search in searches:
            if verdict := search(claim, doc, project):
                return verdict
        if not is_to_be_set and (export := next(occurrences(project, name, variables.as_export), None)):
            return Holds(export)
        for binder, prefix in variables.prefixes(project, name):
            if key := variables.bound_key(project, name, binder, prefix):
                return Holds(key)
        return Missing(f"Nothing reads the environment variable {name}.")

    def is_closed(self, case: Case) -> bool:
        return not case.project.unreadable_source

    def is_certain(self, case: Case) -> bool:
        """Whether it misspells one of the project's variables, or stands in a list of those that the code does read.

        Any other may be read by a dependency, or by a program that the project starts. So may one with another prefix.
        """
        if not self.is_closed(case) or not _has_the_projects_name(case):
            return False
        if closest_typo(case.claim.name, self.names_beside(case)):
            return True
        return case.claim.usage == "list" and of_variables(case.project, self, family(case.claim.name)).is_borne_out

    def fix(self, case: Case) -> Fix:
        if case.change:
            return super().fix(case)
        if meant := typo_of(case):
            return Fix(f"Did you mean {meant.variable.name}?", meant.location, confidence="medium")
        name = case.claim.name
        relatives = variables.of_family(case.project, family(name))
        tally = of_variables(case.project, self, family(name))
        is_sure = has_own_prefix(name, case.doc, case.project) and tally.is_sure
        return Fix(
            nearest(name, variables.names_of_family(case.project, family(name))),
            Location(relatives[0].file.path) if relatives else None,
            confidence="high" if is_sure else "medium",
        )

    def names_beside(self, case: Case) -> Iterable[str]:
        return variables.names_of_family(case.project, family_meant(case))

    def seems_defined(self, claim: Claim, doc: File, project: Project) -> bool:
        is_ours = has_own_prefix(claim.name, doc, project) and is_called_a_variable(claim)
        return is_ours and occurs(project, claim.name, as_word)

    def trail(self, case: Case) -> Trail:
        name, doc, project = case.claim.name, case.doc, case.project
        may_be_anybodys = not has_own_prefix(name, doc, project)
        if may_be_anybodys:
            is_likely = case.claim.usage != "read" and is_called_a_variable(case.claim)
            # If it is a vendor's, or still named in code or config, a dependency most likely reads it now.
            if not is_likely or is_a_vendors(name, doc, project) or occurs(project, name, as_word, CODE_AND_CONFIG):
                return Trail()
        binders = [(file, prefix) for file, prefix in variables.prefixes(project, name) if prefix.text]
        if not binders:
            return Trail(_reading_files(case.page, family(name)), may_be_anybodys=may_be_anybodys)
        paths = [file.path for file, _ in binders]
        paths += [read.file.path for read in variables.of_family(project, family(name))[:1]]
        return Trail(paths, word=name[max(len(prefix.text) for _, prefix in binders) :])


def _has_the_projects_name(case: Case) -> bool:
    """True of FERRYBOAT_HOME and FERRY_HOME in a project called ferryboat."""
    prefix = family_meant(case).strip("_")
    return any(word.startswith(prefix) for word in programs_of(case.project).own_words(case.doc.path))


def _as_a_read(claim: Claim, doc: File, project: Project) -> Verdict | None:
    for read in variables.reads(project, claim.name):
        # A workflow in a dot folder that still passes the name on is a leftover, unless the page is about it.
        if not read.file.path.startswith(".") or programs_of(project).is_about(doc, read.file.path):
            return Holds(read.location)
    return None


def _as_a_string(claim: Claim, doc: File, project: Project) -> Verdict | None:
    name, is_to_be_set = claim.name, claim.usage == "set"
    for where in occurrences(project, name, as_string):
        # That the code sets it too does not help the reader who is told to.
        is_a_helper = not programs_of(project).is_about(doc, where.path)
        if not ((is_to_be_set or is_a_helper) and variables.is_only_set(project, name, where, is_a_helper)):
            return Holds(where) if "_" in name or is_to_be_set else _ONE_WORD
    return None


@remembered
def _reading_files(page: PageVerdicts, first_word: str) -> list[str]:
    """The files that read variables with this first word, or the page's others. Then the two that read the most."""
    project, programs = page.project, programs_of(page.project)
    paths = [read.file.path for read in variables.of_family(project, first_word)]
    paths += [verdict.code.path for _, verdict in page.held if verdict.code]
    relatives = [path for path in dict.fromkeys(paths) if programs.is_about(page.doc, path)]
    others = (file for file in variables.busiest_files(project) if file.path not in relatives)
    busiest = (file.path for file in others if file.facts.variables and programs.is_about(page.doc, file.path))
    return [*relatives, *islice(busiest, 2)]


CHECK = EnvUndefined()
