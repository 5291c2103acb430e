"""A flag is absent from the place that lists its siblings."""

import re
from collections.abc import Iterable

from ...model.claims import Claim
from ...model.facts import Flag
from ...model.names import is_short
from ...project.files import File
from ...project.flags import is_completion, parsed_flags
from ...project.programs import programs_of
from ...project.project import Project
from ..sibling_lists import Member, SiblingLists
from .kind import FLAGS

_NOT_FOR_USERS = re.compile(r"^--debug-|\b(?:deprecated|for internal use)\b", re.IGNORECASE)
_EXPECTED = frozenset({"--help", "--version", "-help", "-version"})


class FlagUndocumented(SiblingLists):
    kind = FLAGS

    def members(self, file: File, project: Project) -> list[Member]:
        shown = [] if is_completion(file.path) else [flag for flag in file.facts.flags if _is_for_users(flag)]
        names = {name for flag in shown for name in flag.names}
        members = []
        for flag in shown:
            positive = flag.names[0].replace("--no-", "--", 1)
            if positive in flag.names or positive not in names:  # --no-x beside --x needs no entry of its own
                members.append(Member(_spellings(flag), flag.line, flag.command))
        return members

    def defining(self, name: str, doc: File, project: Project) -> Iterable[File]:
        return (one.file for one in parsed_flags(project, name) if programs_of(project).is_about(doc, one.file.path))

    def fits(self, listed: Claim, member: Member) -> bool:
        """Subcommands share many flags, so a list must be about this one."""
        if not isinstance(member.group, tuple) or not member.group:
            return True
        named = (listed.command.program, *listed.command.words) if listed.command else ()
        return member.group[-1] in named or member.group[-1] in listed.section


def _is_for_users(flag: Flag) -> bool:
    is_internal = flag.hidden or _NOT_FOR_USERS.search(f"{flag.names[0]} {flag.help}")
    return not is_internal and not is_short(flag.names[0]) and _EXPECTED.isdisjoint(flag.names)


def _spellings(flag: Flag) -> tuple[str, ...]:
    names = list(flag.names)
    if flag.any_dashes:
        names += [name[1:] if name.startswith("--") else "-" + name for name in flag.names]
    if names[0].startswith("--"):  # a switch that is on by default is documented by its negation
        names.append(f"--no-{names[0][2:]}")
    return tuple(names)


CHECK = FlagUndocumented()
