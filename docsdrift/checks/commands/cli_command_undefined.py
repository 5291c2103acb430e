"""Docs run a subcommand that is gone, or the program by its former name."""

from collections.abc import Iterable

from ...model.claims import Claim
from ...model.facts import Command
from ...model.findings import Location
from ...model.verdicts import Holds, Missing, NotOurs, Verdict
from ...project.files import ClaimReader, File
from ...project.flags import commands_named, is_completion, parsed_flags
from ...project.occurrences import as_string, occurs
from ...project.programs import Owner, programs_of
from ...project.project import Project
from ...project.roles import is_auxiliary
from ...project.wrappers import unwrapped
from ..base import Case, Check, Fix, Stake, Trail
from ..doubts import (
    CHANGE,
    HISTORY,
    TREE,
    doubt,
    enough,
    name_is_a_placeholder,
    parser_was_rewritten,
    still_in_the_code,
    turned_up_elsewhere,
)
from ..near_misses import near_miss, nearest
from ..told_to_use import is_not_an_instruction
from . import renamed_program
from .kind import COMMANDS
from .program_kind import PROGRAMS

_MOST = 0.75  # of the words that a page types after the program


def _is_typed_as_a_command(case: Case) -> bool:
    """False of `import ferry from "ferry"`, where an unknown word stands before the program."""
    return bool(case.claim.command and not case.claim.command.behind and _commands(case))


def _follows_a_group(case: Case) -> bool:
    """Whether the word stands where the program, or the subcommand before it, has several subcommands."""
    has_a_default = any(command.is_default for command in _commands(case))
    return _is_a_near_miss(case) or (len(_names_in_its_place(case)) > 1 and not has_a_default)


def _is_a_near_miss(case: Case) -> bool:
    return bool(near_miss(case.claim.name, _names_in_its_place(case)))


def _is_no_string_of_the_parser(case: Case) -> bool:
    """Much code has a word such as "export". In a file of subcommands it may be one more, unless it is a flag's."""
    name = case.claim.name
    is_explained = _is_a_near_miss(case) or bool(parsed_flags(case.project, f"--{name}"))
    return is_explained or not any(as_string(file, name) for file in _files(case))


@doubt(
    "word may be an argument",
    "The program may take an operand here, since it has a default subcommand or hardly any: `ferry notes`.",
    lead_if=_follows_a_group,
)
def program_takes_operands(case: Case) -> bool:
    commands = _commands(case)
    is_nested = bool(case.claim.command and case.claim.command.words)
    return is_nested or len(commands) < 2 or any(command.is_default for command in commands)


@doubt(
    "word may be an argument",
    "The program gets subcommands at run time or from a dependency, such as plugins.",
    lead_if=_is_typed_as_a_command,
)
def takes_unknown_subcommands(case: Case) -> bool:
    nearby = f"{case.claim.section} {case.claim.context} {case.doc.row(case.claim.line)}".lower()
    return "plugin" in nearby or any(file.facts.unknown_options for file in _files(case))


@doubt(
    "subcommand could come from elsewhere",
    'The code has the string, such as "export" in a table.',
    TREE | HISTORY,
    lead_if=_is_no_string_of_the_parser,
)
def is_a_string_in_the_code(case: Case) -> bool:
    return not case.is_surely_renamed and occurs(case.project, case.claim.name, as_string)


@doubt(
    "word may be an argument",
    "Too few of the words that the page types after the program are known subcommands.",
    lead_if=_is_typed_as_a_command,
)
def page_types_other_words(case: Case) -> bool:
    typed = {claim.name for claim, _ in case.page.judged if claim.command == case.claim.command}
    known = {name for name in typed if commands_named(case.project, _owner(case), name)}
    return len(known) < max(2, _MOST * len(typed))


@doubt(
    "another implementation may have the subcommand",
    "Code in another language has the name. When a program is ported, the old code goes long after the new came.",
    CHANGE,
)
def program_was_ported(case: Case) -> bool:
    name = case.claim.name
    language = case.diff.before.file(case.was.code.path).language if case.was.code else ""
    files = (file for file in case.project.files_containing("code", name) if file.language not in ("", language))
    of_the_product = (file for file in files if not is_auxiliary(file.path) and not is_completion(file.path))
    return any(COMMANDS.count_unread(file, name) for file in of_the_product)


@enough
def is_the_programs_own_name(case: Case) -> bool:
    """The doubts after this one are about subcommands."""
    return case.claim.kind == PROGRAMS.name


class CommandUndefined(Check):
    kind = COMMANDS
    more_kinds = (PROGRAMS,)
    doubts = (
        renamed_program.former_name_is_still_built,
        is_the_programs_own_name._replace(on=CHANGE),
        name_is_a_placeholder,
        program_takes_operands,
        takes_unknown_subcommands,
        is_a_string_in_the_code,
        page_types_other_words,
        is_not_an_instruction,
        program_was_ported,
        turned_up_elsewhere,
        parser_was_rewritten,
        still_in_the_code,
    )

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        if not stake:
            return super().claims(doc, project)
        subcommands = [claim for claim in COMMANDS.claimed_in(doc) if stake.includes(claim.name)]
        return [*unwrapped(subcommands, doc, project), *renamed_program.claims(doc, stake.diff)]

    def reader_of(self, claim: Claim) -> ClaimReader:
        return PROGRAMS.claim_reader if claim.kind == PROGRAMS.name else COMMANDS.claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.kind == PROGRAMS.name:
            return renamed_program.judge(claim, project)
        owner = programs_of(project).owner(claim.command, doc.path) if claim.command else None
        if not owner or not claim.command or claim.name == "help":
            return NotOurs()
        above = (*owner.words, *claim.command.words)
        chain = [commands_named(project, owner, word) for word in above]
        if not all(chain):
            return NotOurs()  # an argument, or below a word that is itself reported
        parents = chain[-1] if chain else []
        for file, command in commands_named(project, owner, claim.name):
            if _is_below(command, file, parents) and (above or not _has_a_parent_elsewhere(command, owner, project)):
                return Holds(Location(file.path, command.line))
        typed = " ".join((owner.name or "The program", *above))
        return Missing(f"{typed} has no subcommand {claim.name}.")

    def fix(self, case: Case) -> Fix:
        if case.claim.kind == PROGRAMS.name:
            return renamed_program.fix(case)
        if not case.change:
            suggestion = nearest(case.claim.name, (command.path[-1] for command in _commands(case) if command.path))
            return Fix(suggestion, Location(_files(case)[0].path), confidence="medium")
        fix = super().fix(case)
        moved = [one.definition for one in case.diff.of(COMMANDS).gained if one.definition.name == case.claim.name]
        if len(moved) == 1 and not case.rename:
            return fix._replace(suggestion=f"The subcommand is now `{' '.join((*moved[0].scope, moved[0].name))}`.")
        return fix

    def names_beside(self, case: Case) -> Iterable[str]:
        return _names_in_its_place(case)

    def trail(self, case: Case) -> Trail:
        """The two files with the most subcommands, then those that define the page's others."""
        files = sorted(case.project.defining("command"), key=lambda file: -len(file.facts.commands))
        paths = [file.path for file in files[:2] if len(file.facts.commands) > 1]
        paths += [verdict.code.path for _, verdict in case.page.held if verdict.code]
        return Trail(list(dict.fromkeys(paths)))


def _names_in_its_place(case: Case) -> set[str]:
    """The subcommands that may follow the words before this one."""
    owner, typed = _owner(case), case.claim.command
    above = (*owner.words, *typed.words)[-1:] if owner and typed else ()
    commands = (command for command in _commands(case) if command.path)
    return {one.path[-1] for one in commands if (one.path[-2:-1] or _likely_parent(one, owner)) == above}


def _likely_parent(command: Command, owner: Owner | None) -> tuple[str, ...]:
    return (command.likely_parent,) if owner and command.likely_parent not in ("", owner.name) else ()


def _is_below(command: Command, file: File, parents: list[tuple[File, Command]]) -> bool:
    """A reader may not see a command's parent, but then that lies in another file."""
    if len(command.path) > 1:
        return any(parent.path[-1] == command.path[-2] for _, parent in parents)
    return not parents or file is not parents[0][0]


def _has_a_parent_elsewhere(command: Command, owner: Owner, project: Project) -> bool:
    """`statusCmd.AddCommand(sitesCmd)`, where another file defines the subcommand status."""
    return command.likely_parent != owner.name and bool(commands_named(project, owner, command.likely_parent))


def _owner(case: Case) -> Owner | None:
    return programs_of(case.project).owner(case.claim.command, case.doc.path) if case.claim.command else None


def _files(case: Case) -> list[File]:
    """Those that define the program's subcommands."""
    owner, programs = _owner(case), programs_of(case.project)
    return [file for file in case.project.defining("command") if owner and programs.is_theirs(file.path, owner)]


def _commands(case: Case) -> list[Command]:
    return [command for file in _files(case) for command in file.facts.commands]


CHECK = CommandUndefined()
