"""What the doubts about a missing flag, and its fix, need to know."""

from functools import cached_property

from ...code import usage
from ...model.findings import Location
from ...model.names import bare_name, fold, words
from ...project import flags
from ...project.flags import Defined, flags_of, parsed_flags, with_two_dashes
from ...project.memo import remembered
from ...project.occurrences import CODE_AND_CONFIG, as_word, in_any_spelling, occurrences, occurs
from ...project.programs import Owner, programs_of
from ...project.project import Project
from ..base import Case, PageVerdicts
from ..completeness import Tally, of_flags
from ..typos import closest_typo
from .letters import is_a_listed_letter
from .ownership import Subject, relevant, run_with, subject_of

# Code with one of these takes --log_file for --log-file.
_NORMALISERS = ("NormalizeFunc", "NormalizationFunc", "normalize_func", 'replace("_", "-")', "replace('_', '-')")
_NO_FRAMEWORK = ("literal", "key", "table", usage.PARSER)


class FlagCase:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._project = case.project
        self.name = case.claim.name
        self.subject = subject_of(case.claim, case.doc, case.project) or Subject()
        self.words = self.subject.words

    @cached_property
    def is_of_another_subcommand(self) -> bool:
        return bool(relevant(parsed_flags(self._project, self.name), self.subject, self._case.doc, self._project))

    @cached_property
    def held_siblings(self) -> list[Location]:
        """Where the other flags of its list are defined."""
        held = held_flags(self._case.page)
        return [held[sibling] for sibling in self._case.claim.siblings if sibling in held]

    @cached_property
    def owner(self) -> Owner | None:
        """The program that a command, a sentence or the rest of a list says this is a flag of."""
        case, programs = self._case, programs_of(self._project)
        if case.claim.usage == "prose":
            return run_with(case.claim, case.doc, case.project)
        if not self.subject.owner and self.held_siblings:
            return programs.main(programs.folder_of(self.held_siblings[0].path))
        return self.subject.owner

    @cached_property
    def known(self) -> list[Defined]:
        return flags_of(self._project, self.owner) if self.owner else []

    @cached_property
    def beside(self) -> list[Defined]:
        """The flags of its program, or with no sure program, those of the files that define the page's others."""
        return self.known or _flags_beside(self._case.page)

    @cached_property
    def has_a_framework(self) -> bool:
        return any(map(is_of_a_framework, self.known))

    @cached_property
    def only_seems_to_start_the_program(self) -> bool:
        """Whether it is typed after a script, such as manage.py, that nothing ties to the package's flags.

        No manifest declares the script, it defines no flag, and the page types no known flag after it.
        """
        project, owner, command = self._project, self.owner, self._case.claim.command
        if not owner or not command or not project.is_file(owner.entry) or project.file(owner.entry).facts.flags:
            return False
        held = (claim.command for claim, verdict in self._case.page.held if claim.command and verdict.code)
        is_declared = owner in programs_of(project).in_folder(owner.folder)
        return not is_declared and all(other.program != command.program for other in held)

    @cached_property
    def has_an_unread_file(self) -> bool:
        """Whether a file of the program could not be read or parsed, and may define the flag."""
        project, owner = self._project, self.owner
        spelling_it = project.files_containing("code", fold(self.name), any_spelling=True)
        unparsable = (file for file in spelling_it if file.language and file.facts.unparsable)
        unread = (*project.unreadable_source, *unparsable)
        return any(owner and programs_of(project).is_theirs(file.path, owner) for file in unread)

    @cached_property
    def lacks_a_dash(self) -> bool:
        """True of -log-file, where a framework's parser has --log-file and takes no other spelling."""
        is_surely_ours = bool(self.subject.owner) or "-" in self.name[1:]  # -verbose could be any program's
        twins = relevant(with_two_dashes(self._project, self.name), self.subject, self._case.doc, self._project)
        return is_surely_ours and any(map(is_of_a_framework, twins))

    @cached_property
    def tally(self) -> Tally:
        """How many of the flags that the docs give this program are found."""
        return of_flags(self._project, self._case.check, self.owner) if self.owner else Tally(0, 1)

    @cached_property
    def subcommands(self) -> set[str]:
        return flags.subcommands(self._project, self.owner, self.words)

    @cached_property
    def is_typed_by_the_code(self) -> bool:
        """Whether the code has the flag as a word. Then the project most likely passes it to another program."""
        return occurs(self._project, self.name, as_word, CODE_AND_CONFIG)

    @cached_property
    def typo(self) -> tuple[str, Location] | None:
        """The flag that this one is a typo of: --ouptut-dir."""
        project, name = self._project, self.name
        if not name.startswith("--") or parsed_flags(project, name):
            return None
        by_name = _shown_by_name(self._case.page, self.subject.owner)
        meant = closest_typo(name, by_name)
        if not meant or self.is_typed_by_the_code or (meant.startswith(name) and by_name[meant].flag.abbreviates):
            return None
        if meant == name.lower() and self._case.claim.usage == "prose":  # "Using The --Dry-Run Option"
            return None
        if fold(meant) == fold(name):
            may_work = any(project.files_containing("code", call) for call in _NORMALISERS)
        else:
            may_work = is_spelled(project, name, self.subject.owner)
        return None if may_work else (meant, by_name[meant].location)


@remembered
def about(case: Case) -> FlagCase:
    return FlagCase(case)


def is_of_a_framework(one: Defined) -> bool:
    """Whether a framework defines the flag, and not only a table, a usage text or hand-written code."""
    return one.flag.parser not in _NO_FRAMEWORK


@remembered
def held_flags(page: PageVerdicts) -> dict[str, Location]:
    return {claim.name: verdict.code for claim, verdict in page.held if verdict.code and not is_a_listed_letter(claim)}


@remembered
def _flags_beside(page: PageVerdicts) -> list[Defined]:
    """All flags of the files that define some of the page's."""
    paths = dict.fromkeys(where.path for where in held_flags(page).values())
    return [Defined(file, flag) for file in map(page.project.file, paths) for flag in file.facts.flags]


@remembered
def _shown_by_name(page: PageVerdicts, owner: Owner | None) -> dict[str, Defined]:
    """The flags of a program that are not hidden. With no program, those beside the page's."""
    known = flags_of(page.project, owner) if owner else _flags_beside(page)
    return {spelling: one for one in known if not one.flag.hidden for spelling in one.flag.names}


@remembered
def is_spelled(project: Project, name: str, owner: Owner | None) -> bool:
    """Whether the program's code holds something that this flag could be built from: logFile for --log-file."""
    stem = bare_name(name) if _may_build_negations(project, name) else name
    programs = programs_of(project)
    for where in occurrences(project, "-".join(words(stem)), in_any_spelling):
        if not flags.is_completion(where.path) and (not owner or programs.is_theirs(where.path, owner)):
            return True
    return False


def _may_build_negations(project: Project, name: str) -> bool:
    """Whether --no-color may exist just because "color" does."""
    positive = parsed_flags(project, name.replace("--no-", "--", 1)) if name.startswith("--no-") else []
    if not positive or not all(one.flag.rules.lists_negations for one in positive):
        return True
    return any(project.files_containing("code", f"--no-{end}") for end in ('"', "'", "{", "%"))
