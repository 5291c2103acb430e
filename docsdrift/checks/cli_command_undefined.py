"""Docs run a subcommand that is gone."""

from collections.abc import Iterable, Iterator, Sequence

from ..docs.names import is_placeholder
from ..model.claims import Claim
from ..model.findings import Location, Verdict, unknown
from ..project.files import File
from ..project.options import commands_named, is_completion
from ..project.programs import programs_of
from ..project.roles import Role, is_auxiliary
from ..project.view import Project
from .losses import if_it_was_there, lost
from .rules import Definition, Rules, Watched, absent, broken, holds, nearest


class CommandUndefined(Rules):
    kind = "command"

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        owner = programs_of(project).owner(claim.command, doc.path) if claim.command else None
        if not owner or not claim.command or claim.name == "help":
            return holds()
        above = (*owner.words, *claim.command.words)
        chain = [commands_named(project, owner, word) for word in above]
        if not all(chain):
            return holds()  # an argument, or below a word that is itself reported
        groups = {command.path[-1] for _, command in chain[-1]} if chain else set()
        found = commands_named(project, owner, claim.name)
        for file, command in found:
            # A reader may not see a command's parent, but then it lies in another file.
            if groups.issuperset(command.path[-2:-1]) and (
                len(command.path) > 1 or not chain or file is not chain[-1][0][0]
            ):
                return holds(Location(file.path, command.line))
        typed = " ".join((owner.name or "The program", *above))
        return absent("word may be an argument", f"{typed} has no subcommand {claim.name}.")

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        programs = programs_of(project)
        owner = programs.owner(claim.command, doc.path) if claim.command else None
        if not owner or not claim.command or claim.command.words or is_placeholder(claim.name):
            return verdict
        files = [file for file in project.defining("command") if programs.is_theirs(file.path, owner)]
        commands = [command for file in files for command in file.facts.commands]
        if len(commands) < 2 or any(c.is_default for c in commands) or any(file.facts.openings for file in files):
            return verdict
        others = {other.name for other in doc.claims if other.kind == "command" and other.command == claim.command}
        known = {name for name in others if commands_named(project, owner, name)}
        spelled = any(claim.name in file.literals.words for file in project.holding("code", claim.name))
        if spelled or len(known) < 0.75 * len(others) or len(known) < 2 or "plugin" in doc.text.lower():
            return unknown("subcommand could come from elsewhere") if spelled else verdict
        suggestion = nearest(claim.name, (command.path[-1] for command in commands if command.path))
        return broken(verdict._replace(code=Location(files[0].path), suggestion=suggestion), certain=False)

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        for command in file.facts.commands if role == "code" else ():
            yield from ((word, command.path) for word in (*command.path[-1:], *command.aliases))

    def widen(self, names: set[str], before: Project, after: Project) -> set[str]:
        return {name for _, gone in lost(self, "code", before, after) for name in gone}

    def review(self, claim: Claim, now: Verdict, then: Verdict, before: Project, after: Project) -> Verdict:
        if then.code and self._has_twin(claim, before.file(then.code.path), after):
            return unknown("another implementation may have the subcommand")
        owner = programs_of(after).owner(claim.command, "") if claim.command else None
        had, has = ({one.path for _, one in commands_named(side, owner, claim.name)} for side in (before, after))
        if len(moved := has - had) == 1:
            now = now._replace(suggestion=f"The subcommand is now `{' '.join(*moved)}`.")
        return if_it_was_there(now, then)

    def _has_twin(self, claim: Claim, was_in: File, project: Project) -> bool:
        """When a program is ported, the old code goes long after the new code came, which no reader may understand."""
        files = (file for file in project.holding("code", claim.name) if file.language not in ("", was_in.language))
        return any(self.traces(claim, f) for f in files if not is_auxiliary(f.path) and not is_completion(f.path))

    def traces(self, claim: Claim, file: File) -> int:
        if file.facts.unparsable or claim.name.encode() not in file.data:
            return super().traces(claim, file)
        explained = {command.line for command in file.facts.commands}
        return sum(line not in explained for line in file.literals.words.get(claim.name, ()))

    def definitions(self, file: File) -> Iterable[Definition]:
        """With the next line: the name often stands alone on its own, and then any two subcommands look alike."""
        return (Definition(c.path[-1], c.line, c.line + 1, c.aliases) for c in file.facts.commands if c.path)

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        files = sorted(project.defining("command"), key=lambda file: -len(file.facts.commands))
        return [file.path for file in files[:2] if len(file.facts.commands) > 1]


RULES = CommandUndefined()
