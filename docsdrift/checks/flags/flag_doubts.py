"""Why a program may accept a flag that no reader found."""

import posixpath
import re

from ...code import usage
from ...model.names import bare_name, is_short
from ...project.files import File
from ...project.flags import Defined, parsed_flags, unknown_options_of
from ...project.foreign import SURE_TOOLS
from ...project.memo import remembered
from ...project.occurrences import as_key, as_string, as_text, in_any_spelling, occurrences, occurs
from ...project.programs import Owner, programs_of, stem
from ...project.project import Project
from ..base import Case
from ..doubts import (
    CHANGE,
    HISTORY,
    TREE,
    doubt,
    enough,
    is_unread_somewhere,
    name_is_a_placeholder,
    parser_was_rewritten,
    still_in_the_code,
    turned_up_elsewhere,
)
from ..near_misses import near_miss
from ..told_to_use import is_not_an_instruction, passage_speaks_of_the_past
from .flag_case import about, is_of_a_framework, is_spelled
from .kind import FLAGS, OPTION_FILE
from .letters import is_a_listed_letter
from .ownership import flags_on_its_line, for_subcommand, leading_words

_HANDS_OVER = frozenset({"run", "exec", "x", "shell", "test"})
_STARTS_ANOTHER = SURE_TOOLS | {"node", "python"}
_MOSTLY = 0.6  # of a list's flags
_MANY = 4  # flags of one commit
_VERY_MANY = 15


def _is_a_near_miss(case: Case) -> bool:
    """Whether a framework's parser has a flag much like this one. The code spells `trust` for --trusted-hosts too."""
    flag = about(case)
    if flag.lacks_a_dash:
        return True
    declared = (name for one in flag.beside if is_of_a_framework(one) for name in one.flag.names)
    return not flag.is_typed_by_the_code and bool(near_miss(flag.name, declared))


def _only_shares_its_words(case: Case) -> bool:
    """Whether the code's logFile is unlikely to make --log-file: a framework has nearly all that the docs type."""
    flag = about(case)
    if _is_a_near_miss(case):
        return True
    if case.claim.usage != "command" or not flag.has_a_framework:
        return False
    return not is_unread_somewhere(case.project, FLAGS, flag.name) and flag.tally.is_sure


def _is_beside_known_flags(case: Case) -> bool:
    """Whether the page types other flags after this program that its code is seen to look for."""
    command = case.claim.command
    if not about(case).owner or not command:
        return _is_a_near_miss(case)
    held = (claim for claim, verdict in case.page.held if claim.command and verdict.code)
    return len({claim.name for claim in held if claim.command and claim.command.program == command.program}) > 1


@enough
def is_a_typo(case: Case) -> bool:
    """Whether the flag misspells one of the project's. Nobody else would spell a flag nearly as this project does."""
    return about(case).typo is not None


@enough
def is_the_letter_of_a_known_flag(case: Case) -> bool:
    """Whether this is a letter listed beside a known long flag, which says whose it is."""
    return is_a_listed_letter(case.claim)


@doubt(
    "flag with no sure owner",
    'The sentence does not say whose flag it is: "Pass `--fast` to skip that".',
    lead_if=_is_a_near_miss,
)
def only_mentioned(case: Case) -> bool:
    flag = about(case)
    return case.claim.usage == "prose" and (not flag.owner or flag.is_typed_by_the_code)


@doubt(
    "option list that is not mostly the project's",
    "Too few of the list's other flags are the project's, as in a list of a compiler's options.",
)
def list_is_another_programs(case: Case) -> bool:
    held = len(about(case).held_siblings)
    return case.claim.usage == "list" and (held < 2 or held < _MOSTLY * len(case.claim.siblings))


@doubt(
    "short flag",
    "With one dash, letters may be run together or hold a value: -vx, -j4.",
    lead_if=lambda case: about(case).lacks_a_dash,
)
def has_one_dash(case: Case) -> bool:
    flag = about(case)
    if flag.name.startswith("--"):
        return False
    if is_short(flag.name):
        return not _is_surely_no_letter_of_the_program(case)
    return not any(one.flag.any_dashes for one in flag.known)


def _is_surely_no_letter_of_the_program(case: Case) -> bool:
    flag, project = about(case), case.project
    letter = flag.name[1]
    # -1 is a number, and -v or -V may come with a parser's --version.
    if case.claim.usage != "command" or not flag.owner or not letter.isalpha() or letter in "vV":
        return False
    # After another flag it may be a value, and after an operand another program's: `ferry --args -p`, `ferry ssh -p`.
    if flags_on_its_line(case.claim, case.doc)[0].name != flag.name or not flag.subcommands.issuperset(flag.words):
        return False
    if not flag.known or not all(one.flag.rules.lists_letters for one in flag.known):
        return False
    if unknown_options_of(project, flag.owner):
        return False
    # A reader may have missed a letter that is kept in a constant: const planLetter = "p".
    quoted = (f"{quote}{text}{quote}" for quote in "\"'" for text in (letter, flag.name))
    return not any(project.files_containing("code", spelling) for spelling in quoted)


@doubt(
    "abbreviated flag",
    "The parser accepts the start of a flag: --out for --output.",
    TREE | CHANGE,
    clears_if=lambda case: case.evidence == "history" and case.claim.usage != "list",
)
def is_an_abbreviation(case: Case) -> bool:
    flag = about(case)
    if case.evidence == "edit" and case.claim.usage == "list":
        return False  # an entry says what the option is called, and the edit changed that
    shortened = [one for one in _flags_it_may_shorten(case) if one.flag.abbreviates]
    if shortened and flag.name != "--help" and "--help".startswith(flag.name):
        return True
    longer = [one for one in shortened if any(name.startswith(flag.name) for name in one.flag.names)]
    longer = [one for one in longer if flag.name not in one.flag.names]
    if case.evidence != "edit":
        return bool(longer)
    longer = for_subcommand(longer, flag.subject, case.project, leading_words(case.claim, flag.subject, case.doc))
    if not all(one.flag.rules.rejects_a_shared_prefix for one in longer):
        return True
    # argparse rejects the start of two of its flags: --out for --output and --outline.
    by_parser: dict[object, set[str]] = {}
    for one in longer:
        by_parser.setdefault((one.file.path, one.flag.command), set()).add(one.flag.names[0])
    return any(len(names) == 1 for names in by_parser.values())


def _flags_it_may_shorten(case: Case) -> list[Defined]:
    if about(case).owner:
        return about(case).known
    files = [new for _, new in case.diff.code] if case.evidence == "edit" else case.project.defining("flag")
    return [Defined(file, flag) for file in files for flag in file.facts.flags]


@doubt(
    "parser not understood",
    "No reader found any flag of this program, as when it has a parser of its own.",
    lead_if=_is_beside_known_flags,
)
def parser_is_unknown(case: Case) -> bool:
    flag = about(case)
    if not flag.owner:
        return True
    return case.claim.usage != "list" and (not flag.known or _is_a_script_beside_the_program(case, flag.owner))


def _is_a_script_beside_the_program(case: Case, owner: Owner) -> bool:
    """True of ./build.sh in a Python project. The package's flags may be its flags, or it may start something else."""
    if not case.project.is_file(owner.entry) or owner in programs_of(case.project).in_folder(owner.folder):
        return False
    if owner.entry in case.project.manifests:  # setup.py takes the flags of its build tool
        return True
    language = case.project.file(owner.entry).language
    return all(one.file.language != language for one in about(case).known)


@doubt(
    "option list is open",
    "The program builds option names, gets some from a dependency, or hands on the rest: parse_known_args().",
    lead_if=_is_a_near_miss,
)
def takes_unknown_options(case: Case) -> bool:
    flag = about(case)
    if not flag.owner:
        return False
    found = unknown_options_of(case.project, flag.owner)
    return any(not one.command or not flag.words or one.command[-1] in flag.words for one in found)


@doubt(
    "option list is open",
    "A commit took it out of a parser with many others. They may now be built in a loop, or be a dependency's.",
    HISTORY,
    clears=True,
)
def may_come_from_elsewhere_now(case: Case) -> bool:
    if case.is_surely_renamed or not case.was.code:
        return False
    programs = programs_of(case.project)
    owner = about(case).owner or programs.main(programs.folder_of(case.was.code.path))
    sources = [one for one in unknown_options_of(case.project, owner) if one.reason != "pass-through"]
    # One flag that went was dropped. Several at once were more likely handed to that source.
    lost = {one.definition.name for one in case.diff.of(case.check.kind).lost if one.definition.is_sure}
    kept = {one.definition.name for one in case.diff.of(case.check.kind).gained}
    return len(lost - kept) >= (_MANY if sources else _VERY_MANY)


@doubt("option list is open", "The change made the parser build option names: `for name in load(): add(name)`.", CHANGE)
def names_are_built_now(case: Case) -> bool:
    def built(file: File) -> int:
        return sum(one.reason == "built-names" for one in file.facts.unknown_options)

    builds_more = sum(built(new) - built(old) for old, new in case.diff.code) > 0
    return case.evidence == "edit" and builds_more and not case.is_surely_renamed


def _typed_words(case: Case) -> tuple[str, ...]:
    return about(case).words if case.claim.usage == "command" else ()


@doubt(
    "subcommand not understood",
    "No reader found this subcommand, so it may be a plugin's: `ferry cloud --zone`.",
)
def subcommand_is_unknown(case: Case) -> bool:
    flag, words = about(case), _typed_words(case)
    if not words or not flag.owner:
        return False
    programs = programs_of(case.project)
    files = [file for file in case.project.defining("command") if programs.is_theirs(file.path, flag.owner)]
    if files and words[0] not in flag.subcommands and words[0].replace("-", "").isalpha():
        return True
    commands = (command for file in files for command in file.facts.commands)
    is_a_group = any(words[0] in command.path[:-1] and not command.is_default for command in commands)
    return is_a_group and len(words) > 1 and words[1][:1].islower() and words[1] not in flag.subcommands


@doubt("subcommand not understood", "The subcommand is a program of its own: `ferry get --list` runs bin/ferry-get.")
def subcommand_is_a_script(case: Case) -> bool:
    owner, words = about(case).owner, _typed_words(case)
    if not owner or not words:
        return False
    return f"{owner.name}-{words[0]}" in _script_names(case.project)


@remembered
def _script_names(project: Project) -> set[str]:
    return set(map(stem, project.paths("code")))


@doubt("option list is open", "What follows an operand may be another program's: `ferry run pytest --lf`.")
def follows_another_program(case: Case) -> bool:
    flag, words = about(case), _typed_words(case)
    # A shell script's loop ends at the first operand, and the rest is often handed on.
    is_a_shell_script = len(words) > 1 and all(one.file.language == "shell" for one in flag.known)
    names_a_tool = not _STARTS_ANOTHER.isdisjoint(set(words) - flag.subcommands)
    return is_a_shell_script or names_a_tool or not _HANDS_OVER.isdisjoint(words[:-1])


@doubt(
    "flag of another subcommand",
    "Another subcommand has the flag, and it is not sure which one is meant, or that this one's flags were all read.",
)
def may_be_of_this_subcommand(case: Case) -> bool:
    flag = about(case)
    if not flag.is_of_another_subcommand:
        return False
    is_understood = any(one.flag.command and one.flag.command[-1] in flag.subcommands for one in flag.known)
    return not (is_understood and case.claim.usage == "command" and len(flag.subcommands) == 1)


@enough
def is_only_another_subcommands(case: Case) -> bool:
    """Whether only another subcommand has the flag. That explains why the code spells it."""
    return about(case).is_of_another_subcommand


@doubt("flag of another program of the project", "Another of the project's programs has it, and they may share code.")
def another_program_has_it(case: Case) -> bool:
    return bool(parsed_flags(case.project, case.claim.name))


@doubt(
    "flag could be built from the code",
    "The code has a name that it could be made of: logFile for --log-file.",
    lead_if=_only_shares_its_words,
)
def is_spelled_in_the_code(case: Case) -> bool:
    return is_spelled(case.project, case.claim.name, about(case).owner)


@doubt(
    "flag could be built from the code",
    "A data file has a key of that name, and may be the table of options.",
    lead_if=_only_shares_its_words,
)
def is_a_key_in_a_data_file(case: Case) -> bool:
    found = occurrences(case.project, case.claim.name.lstrip("-"), as_key, ("config",))
    return any(where.path.endswith((".json", ".yml", ".yaml", ".toml")) for where in found)


@doubt(
    "flag could be built from the code",
    "It left a usage text, but that file's code still has its name, so it may only be hidden now.",
    CHANGE,
)
def only_left_the_usage_text(case: Case) -> bool:
    was = [one for one in parsed_flags(case.diff.before, case.claim.name) if one.location == case.was.code]
    if not was or was[0].flag.parser != usage.PARSER or case.is_surely_renamed:
        return False
    return bool(in_any_spelling(case.project.file(was[0].file.path), case.claim.name))


@doubt(
    "definition may have moved",
    "The option was a function's parameter, and such a parameter turned up in a file that names no framework.",
    CHANGE,
)
def parameter_moved(case: Case) -> bool:
    if not any(one.flag.rules.options_are_parameters for one in parsed_flags(case.diff.before, case.claim.name)):
        return False
    identifier = case.claim.name.lstrip("-").replace("-", "_")
    parameter = re.compile(rf"[(,]\s*+{re.escape(identifier)}: ")
    changed = ((old, new) for old, new in case.diff.code if not new.facts.flags)
    return any(parameter.search(new.text) and not parameter.search(old.text) for old, new in changed)


@doubt(
    "flag could be built from the code",
    'A commit took it out of a parser, but a file such as options.js has the string "fast" for --fast.',
    HISTORY,
    clears=True,
)
def is_in_an_unread_table(case: Case) -> bool:
    paths = {where.path for where in occurrences(case.project, bare_name(case.claim.name), as_string)}
    tables = (case.project.file(path) for path in paths if OPTION_FILE.search(posixpath.basename(path)))
    return not case.is_surely_renamed and any(not file.facts.flags for file in tables)


@doubt(
    "flag with no sure owner",
    "The project once had it, but today's help or comments speak of it too, so it may be another program's.",
    HISTORY,
    clears=True,
)
def is_still_spoken_of(case: Case) -> bool:
    is_surely_ours = case.claim.usage == "command" or len(case.claim.siblings) > 2 or case.is_surely_renamed
    if case.claim.command and about(case).is_of_another_subcommand:  # which is why the code still has it
        return False
    return not is_surely_ours and occurs(case.project, case.claim.name, as_text)


DOUBTS = (
    name_is_a_placeholder,
    passage_speaks_of_the_past,
    is_a_typo,
    only_mentioned,
    list_is_another_programs,
    is_the_letter_of_a_known_flag,
    has_one_dash,
    is_an_abbreviation,
    parser_is_unknown,
    takes_unknown_options,
    subcommand_is_unknown,
    subcommand_is_a_script,
    follows_another_program,
    may_be_of_this_subcommand,
    is_not_an_instruction,
    is_only_another_subcommands,
    another_program_has_it,
    is_spelled_in_the_code,
    is_a_key_in_a_data_file,
    only_left_the_usage_text,
    parameter_moved,
    turned_up_elsewhere,
    parser_was_rewritten,
    names_are_built_now,
    still_in_the_code,
    is_in_an_unread_table,
    may_come_from_elsewhere_now,
    is_still_spoken_of,
)
