"""The flags that a program gets from its parser, although its code never defines them."""

from ..model.parsers import BUILT_INTO_SOME_PARSER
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


def may_have_version(project: Project, owner: Owner) -> bool:
    """Whether --version may work with no definition. yargs always adds it, cobra on request, and argparse never."""
    known = flags_of(project, owner)
    if not known or unknown_options_of(project, owner):
        return True
    for language, switches in {(one.file.language, one.flag.rules.version_switches) for one in known}:
        if switches is None:
            return True
        files = (file for switch in switches for file in project.files_containing("code", switch))
        if any(file.language == language for file in files):
            return True
    return False
