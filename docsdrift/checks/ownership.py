"""Whose flag a doc line means, and which definitions can answer it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..model.claims import Claim
from ..project.files import File
from ..project.foreign import SURE_TOOLS, TOOLS
from ..project.options import Defined, commands_named, subcommands
from ..project.programs import Owner, programs_of
from ..project.view import Project

_WORDS = re.compile(r"(?<![\w./-])[a-z][a-z0-9-]++(?![\w/]|\.\w)")


_RUN_WITH = re.compile(r"\b(?:[Rr]un|[Ss]tart|[Ll]aunch|[Ii]nvok|[Cc]all)\w{0,4} `?([\w-]++)`? with (?:the )?`\Z")


class Subject(NamedTuple):
    """The program that a claim is about. With no owner, the page decides."""

    owner: Owner | None = None
    words: tuple[str, ...] = ()


def subject_of(claim: Claim, doc: File, project: Project) -> Subject | None:
    """None when the claim is about another program."""
    programs, command = programs_of(project), claim.command
    inside = "".join(command.words[:1]) if command and command.via == "image" else ""
    if (inside in TOOLS or inside == "sh") and not commands_named(project, None, inside):
        return None  # another program, run in the project's container
    if command and (owner := programs.owner(command, doc.path)):
        return Subject(owner, (*owner.words, *command.words))
    if command and claim.setting != "command" and "-" in command.program:  # a man page's title: tool-sub(1)
        program, _, word = command.program.rpartition("-")
        if owner := programs.named(program, doc.path):
            return Subject(owner, (word,))
    if command and (claim.setting == "command" or command.program in SURE_TOOLS):
        return None
    if command and commands_named(project, None, command.program):  # a heading that names only the subcommand
        return Subject(None, (command.program, *command.words))
    return Subject()


def names_another_tool(claim: Claim, doc: File, project: Project) -> bool:
    """Whether a loose mention is of another program's flag: "pass `--depth` to git"."""
    programs = programs_of(project)
    text = (claim.value if claim.setting == "snippet" else claim.context).lower()
    words = list(dict.fromkeys(_WORDS.findall(text)))
    tools = [word for word in words if word in SURE_TOOLS and not programs.named(word, doc.path)]
    own = programs.own_words(doc.path)
    names_own = any(word.upper().replace("-", "_") in own for word in words)
    if claim.setting == "snippet":
        return not any(word.lower().replace("_", "-") in text.replace("_", "-") for word in own)
    near = rf"\b(?:{'|'.join(tools)})(?:['’]s|`)?(?: [\w`-]++)? `?{re.escape(claim.name.lower())}"
    if tools and (not names_own or re.search(near, text)):
        return True
    typed = [other.command for other in typed_flags(doc).get(claim.name, ()) if other.command]
    return bool(typed) and all(c.program in TOOLS and not programs.owner(c, doc.path) for c in typed)


def run_with(claim: Claim, doc: File, project: Project) -> Owner | None:
    """The program of a sentence such as "run tool with `--x`"."""
    lead = _RUN_WITH.search(claim.context.partition(claim.name)[0][-100:])
    return programs_of(project).named(lead[1], doc.path) if lead else None


def typed_flags(doc: File) -> dict[str, list[Claim]]:
    def index() -> dict[str, list[Claim]]:
        found: dict[str, list[Claim]] = {}
        for claim in doc.claims:
            if claim.kind == "flag" and claim.setting == "command":
                found.setdefault(claim.name, []).append(claim)
        return found

    return doc.reading("typed flags", index, {})


def relevant(found: Iterable[Defined], subject: Subject, doc: File, project: Project) -> list[Defined]:
    programs = programs_of(project)
    if subject.owner:
        return [one for one in found if programs.is_theirs(one.file.path, subject.owner)]
    return [one for one in found if programs.is_about(doc, one.file.path)]


def for_subcommand(found: list[Defined], subject: Subject, project: Project, is_typed: bool = False) -> list[Defined]:
    """Those that the subcommand accepts, its own first. Where no subcommand is named, all."""
    if is_typed and subcommands(project, subject.owner, subject.words[:1]):
        # These take the program's own options only before the subcommand.
        found = [one for one in found if one.flag.command != () or one.flag.parser not in ("click", "typer")]
    if not subject.words or not any(one.flag.command for one in found):
        return found
    own = [one for one in found if one.flag.command and one.flag.command[-1] in subject.words]
    shared = [one for one in found if not one.flag.command]
    if own:
        return sorted(own, key=lambda one: -sum(word in subject.words for word in one.flag.command or ())) + shared
    named = subcommands(project, subject.owner, subject.words)
    if not named:
        return found
    # The docs may stop at a group whose default subcommand has the flag.
    defaults = {c.path for one in found for c in one.file.facts.commands if c.is_default and named & set(c.path[:-1])}
    return [
        one for one in found if one.flag.command and (one.flag.command[-1] in named or one.flag.command in defaults)
    ] + shared
