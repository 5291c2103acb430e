"""Docs run a subcommand that is gone, or the program by its former name."""

from collections.abc import Iterable

from ...model.claims import Claim
from ...model.facts import Command
from ...model.findings import Location
from ...model.verdicts import Holds, Missing, NotOurs, Verdict
from ...project.built_in_flags import is_a_built_in_command
from ...project.files import ClaimReader, File
from ...project.flags import commands_named
from ...project.memo import remembered
from ...project.programs import Owner, programs_of
from ...project.project import Project
from ...project.wrappers import unwrapped
from ..base import Case, Check, Fix, PageVerdicts, Stake, Trail
from . import renamed_program
from .command_doubts import DOUBTS
from .kind import COMMANDS
from .program_kind import PROGRAMS
from .slot import slot_of


class CommandUndefined(Check):
    kind = COMMANDS
    more_kinds = (PROGRAMS,)
    doubts = DOUBTS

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
        if not above and is_a_built_in_command(project, owner, claim.name):
            return Holds()
        typed = " ".join((owner.name or "The program", *above))
        return Missing(f"{typed} has no subcommand {claim.name}.")

    def fix(self, case: Case) -> Fix:
        if case.claim.kind == PROGRAMS.name:
            return renamed_program.fix(case)
        if not case.change:
            meant, files = self.instead_of(case), slot_of(case).files
            return Fix(
                meant and f"The code has {meant}.", Location(files[0].path) if files else None, confidence="medium"
            )
        fix = super().fix(case)
        moved = [one.definition for one in case.diff.of(COMMANDS).gained if one.definition.name == case.claim.name]
        if len(moved) == 1 and not case.rename:
            return fix._replace(suggestion=f"The subcommand is now `{' '.join((*moved[0].scope, moved[0].name))}`.")
        return fix

    def names_beside(self, case: Case) -> Iterable[str]:
        return slot_of(case).names

    def instead_of(self, case: Case) -> str:
        return slot_of(case).instead_of(case.claim.name)

    def trail(self, case: Case) -> Trail:
        """The files that define subcommands. A word where the code has none at all is an operand, and gets no trail."""
        return Trail(_defining_files(case.page)) if slot_of(case).names else Trail()


@remembered
def _defining_files(page: PageVerdicts) -> list[str]:
    """The two files with the most subcommands, then those that define the page's others."""
    files = sorted(page.project.defining("command"), key=lambda file: -len(file.facts.commands))
    paths = [file.path for file in files[:2] if len(file.facts.commands) > 1]
    paths += [verdict.code.path for _, verdict in page.held if verdict.code]
    return list(dict.fromkeys(paths))


def _is_below(command: Command, file: File, parents: list[tuple[File, Command]]) -> bool:
    """Whether a command may be below one of these parents. If no reader saw its parent, that lies in another file."""
    if len(command.path) > 1:
        return any(parent.path[-1] == command.path[-2] for _, parent in parents)
    return not parents or file is not parents[0][0]


def _has_a_parent_elsewhere(command: Command, owner: Owner, project: Project) -> bool:
    """Whether a command's parent is a subcommand in another file, as status is in `statusCmd.AddCommand(sitesCmd)`."""
    return command.likely_parent != owner.name and bool(commands_named(project, owner, command.likely_parent))


CHECK = CommandUndefined()
