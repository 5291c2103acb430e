"""Commands that run behind another program, as in `ionice ferry --fast`.

No list could hold every such wrapper. One is recognised by what follows it: a program of the project, or a launcher.
"""

from collections.abc import Sequence

from ..model.claims import Claim, Invocation
from .files import File
from .flags import parsed_flags
from .foreign import TOOLS
from .kind import Kind
from .programs import programs_of
from .project import Project


def claims_in(doc: File, project: Project, kind: Kind) -> list[Claim]:
    """The page's claims of one kind, each with the command that it is really about."""
    return unwrapped(kind.claimed_in(doc), doc, project)


def unwrapped(found: Sequence[Claim], doc: File, project: Project) -> list[Claim]:
    """These claims of a page, each with the command that it is really about.

    The flags of one line have to be given together.
    """
    flags = (claim for claim in found if claim.kind == "flag")
    lines_with_own_options = {flag.line for flag in flags if flag.command and not flag.command.words}
    claims, unsure = [], []
    for claim in found:
        command = claim.command
        if command and command.behind and not _may_wrap(command.behind, doc, project):
            continue  # `ferry task list` runs no Taskfile
        inner = None
        if command and claim.usage == "command":
            inner = _inner(command, claim.line in lines_with_own_options, doc, project)
        if inner and claim.kind == "flag":
            unsure.append(claim._replace(command=inner))
        else:
            claims.append(claim._replace(command=inner) if inner else claim)
    # In `black ferry --check` the name is an operand. One of the project's flags shows that it is the program.
    sure_lines = {claim.line for claim in unsure if parsed_flags(project, claim.name)}
    claims += [claim if claim.line in sure_lines else claim._replace(usage="prose") for claim in unsure]
    return sorted(claims, key=lambda claim: claim.line) if unsure else claims


def _may_wrap(program: str, doc: File, project: Project) -> bool:
    return program not in TOOLS and not programs_of(project).owner(Invocation(program), doc.path)


def _inner(command: Invocation, has_options: bool, doc: File, project: Project) -> Invocation | None:
    """The project's program, if it is the first operand. An option's value may come before it: `-u www ferry`."""
    if command.via != "direct" or not command.words or not _may_wrap(command.program, doc, project):
        return None
    words = [word for word in command.words if "=" not in word]
    for position, word in enumerate(words[: 2 if has_options else 1]):
        inner = Invocation(word, "direct", tuple(words[position + 1 :]), command.folder, behind=command.program)
        if programs_of(project).owner(inner, doc.path):
            return inner
    return None
