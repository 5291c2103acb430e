"""Why a word after the program may be right although it is no known subcommand."""

from ...project.flags import is_completion, parsed_flags
from ...project.occurrences import as_string, occurs
from ...project.project import join
from ...project.roles import is_auxiliary
from ..base import Case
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
from ..told_to_use import is_defined_by_a_sample, is_not_an_instruction
from .kind import COMMANDS
from .program_kind import PROGRAMS
from .renamed_program import former_name_is_still_built
from .slot import slot_of


def _is_misspelled(case: Case) -> bool:
    return bool(slot_of(case).misspelled(case.claim.name))


def _stands_among_subcommands(case: Case) -> bool:
    """Whether the page types mostly subcommands in this place, and the word is not an operand such as issue-7."""
    slot = slot_of(case)
    has_a_choice = len(slot.names) > 1 and not slot.has_a_default
    is_a_word = not any(letter.isdigit() for letter in case.claim.name)
    return _is_misspelled(case) or (has_a_choice and is_a_word and slot.is_mostly_borne_out)


@doubt(
    "word may be an argument",
    "The program may take an operand here, since it has a default subcommand or hardly any: `ferry notes`.",
    lead_if=_stands_among_subcommands,
)
def program_takes_operands(case: Case) -> bool:
    slot = slot_of(case)
    return bool(slot.above) or len(slot.names) < 2 or slot.has_a_default


def _names_no_plugin(case: Case) -> bool:
    return "plugin" not in f"{case.claim.section} {case.claim.context} {case.doc.row(case.claim.line)}".lower()


@doubt(
    "subcommand could come from elsewhere",
    "The program gets subcommands at run time or from a dependency, such as plugins.",
    lead_if=_names_no_plugin,
)
def takes_unknown_subcommands(case: Case) -> bool:
    return not _names_no_plugin(case) or any(file.facts.unknown_options for file in slot_of(case).files)


@doubt("subcommand could come from elsewhere", 'The page shows how the reader adds it: `@cli.command("greet")`.')
def is_added_by_the_page(case: Case) -> bool:
    return is_defined_by_a_sample(case)


@doubt(
    "subcommand could come from elsewhere",
    "A module of that name lies among those of the subcommands, and may be loaded: commands/greet.py.",
)
def has_a_module_of_its_own(case: Case) -> bool:
    name, slot = case.claim.name, slot_of(case)
    if any(command.path[-1] == name for command in slot.commands):  # then the module is known to define that one
        return False
    modules = (join(folder, name + end) for folder, ending in slot.places for end in (ending, f"/__init__{ending}"))
    return any(map(case.project.is_file, modules))


def _stands_beside_subcommands(case: Case) -> bool:
    """Whether the line is a command, and its page types several real subcommands in this place.

    `import ferry from "ferry"` is no command, and neither is `ferry says: hello`.
    """
    if (case.claim.command and case.claim.command.behind) or case.claim.name.endswith(":"):
        return False
    return _is_misspelled(case) or slot_of(case).is_known_to_the_page


@doubt(
    "word may be an argument",
    "Too few of the words that the page types after the program are known subcommands.",
    lead_if=_stands_beside_subcommands,
)
def page_types_other_words(case: Case) -> bool:
    is_behind_a_word = bool(case.claim.command and case.claim.command.behind)
    return is_behind_a_word or not slot_of(case).is_mostly_borne_out


def _is_no_string_of_the_parser(case: Case) -> bool:
    """Whether no string in the parser's files may define this subcommand.

    Much code has a word such as "export". In a file of subcommands it may be one more, unless it is a flag's.
    """
    name = case.claim.name
    if slot_of(case).instead_of(name) or parsed_flags(case.project, f"--{name}"):
        return True
    return not any(as_string(file, name) for file in slot_of(case).files)


@doubt(
    "subcommand could come from elsewhere",
    'The code has the string, such as "export" in a table.',
    TREE | HISTORY,
    clears=True,
    lead_if=_is_no_string_of_the_parser,
)
def is_a_string_in_the_code(case: Case) -> bool:
    return not case.is_surely_renamed and occurs(case.project, case.claim.name, as_string)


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
    """Whether the claim is of a program's name. The doubts after this one are about subcommands."""
    return case.claim.kind == PROGRAMS.name


DOUBTS = (
    former_name_is_still_built,
    is_the_programs_own_name._replace(on=CHANGE),
    name_is_a_placeholder,
    is_added_by_the_page,
    has_a_module_of_its_own,
    program_takes_operands,
    takes_unknown_subcommands,
    page_types_other_words,
    is_a_string_in_the_code,
    is_not_an_instruction,
    program_was_ported,
    turned_up_elsewhere,
    parser_was_rewritten,
    still_in_the_code,
)
