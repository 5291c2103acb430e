"""The flags and subcommands that a program gets from its parser, although its code never defines them."""

from ..model.parsers import BUILT_INTO_SOME_PARSER, COMMANDS_OF_SOME_PARSER, ParserRules
from .flags import flags_of, unknown_options_of
from .programs import Owner
from .project import Project

HELP = frozenset({"--help", "-h", "-help"})


def is_built_in(project: Project, owner: Owner | None, name: str) -> bool:
    """True of --help-man for a kingpin program. With no owner, any of the project's parsers counts."""
    if name not in BUILT_INTO_SOME_PARSER:
        return False
    if owner:
        known = [one.flag for one in flags_of(project, owner)]
    else:
        known = [flag for file in project.defining("flag") for flag in file.facts.flags]
    return not known or any(name in flag.rules.built_in for flag in known)


def is_a_built_in_command(project: Project, owner: Owner, name: str) -> bool:
    """True of `completion` for a cobra program."""
    if name not in COMMANDS_OF_SOME_PARSER:
        return False
    return any(name in one.flag.rules.built_in_commands for one in flags_of(project, owner))


def may_have_version(project: Project, owner: Owner) -> bool:
    """Whether --version may work with no definition. yargs always adds it, cobra on request, and argparse never."""
    known = flags_of(project, owner)
    if not known or unknown_options_of(project, owner):
        return True
    kinds = {(one.file.language, one.flag.rules) for one in known}
    return any(
        rules.version_switches is None or _may_switch_it_on(project, language, rules) for language, rules in kinds
    )


def may_be_the_version_letter(project: Project, owner: Owner, name: str) -> bool:
    """True of -V for a clap program that may state its version."""
    if name not in ("-v", "-V"):
        return False
    kinds = {(one.file.language, one.flag.rules) for one in flags_of(project, owner)}
    return any(
        rules.version_letter == name and _may_switch_it_on(project, language, rules) for language, rules in kinds
    )


def _may_switch_it_on(project: Project, language: str, rules: ParserRules) -> bool:
    files = (file for switch in rules.version_switches or () for file in project.files_containing("code", switch))
    return any(file.language == language for file in files)
