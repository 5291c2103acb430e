"""A flag is absent from the place that lists its siblings."""

import re
from collections.abc import Iterable

from ..model.claims import Claim
from ..project.files import File
from ..project.options import is_completion, parsed_flags
from ..project.programs import programs_of
from ..project.view import Project
from .sibling_lists import Member, SiblingLists

_NOT_FOR_USERS = re.compile(r"^--debug-|\b(?:deprecated|for internal use)\b", re.IGNORECASE)
_EXPECTED = frozenset({"--help", "--version", "-help", "-version"})


class FlagUndocumented(SiblingLists):
    kind = "flag"
    noun = "flag"

    def members(self, file: File, project: Project) -> list[Member]:
        flags = () if is_completion(file.path) else file.facts.flags
        shown = [
            flag for flag in flags if not flag.hidden and len(flag.names[0]) > 2 and _EXPECTED.isdisjoint(flag.names)
        ]
        shown = [flag for flag in shown if not _NOT_FOR_USERS.search(f"{flag.names[0]} {flag.help}")]
        names = {name for flag in shown for name in flag.names}
        # --no-x beside --x needs no entry of its own.
        shown = [flag for flag in shown if flag.names[0].replace("--no-", "--", 1) not in names - set(flag.names)]
        spelled = [
            (*flag.names, *(name[1:] if name[1] == "-" else "-" + name for name in flag.names if flag.any_dashes))
            for flag in shown
        ]
        # A switch that is on by default is documented by its negation.
        negated = [(*names, *(f"--no-{name[2:]}" for name in names[:1] if name[1] == "-")) for names in spelled]
        return [Member(names, flag.line, flag.command) for flag, names in zip(shown, negated, strict=True)]

    def defining(self, name: str, doc: File, project: Project) -> Iterable[File]:
        return (one.file for one in parsed_flags(project, name) if programs_of(project).is_about(doc, one.file.path))

    def fits(self, listed: Claim, member: Member) -> bool:
        """Subcommands share many flags, so a list must be about this one."""
        if not isinstance(member.group, tuple) or not member.group:
            return True
        named = (listed.command.program, *listed.command.words) if listed.command else ()
        return member.group[-1] in named or member.group[-1] in listed.section


RULES = FlagUndocumented()
