"""Whether a flag that no reader found is surely not accepted, where no edit or commit shows it going."""

import re
from collections import Counter

from ..code.values import words
from ..docs.names import is_placeholder, is_short
from ..model.claims import Claim, bare_name, fold
from ..model.findings import Location, Verdict, unknown
from ..project import options
from ..project.files import File
from ..project.foreign import SURE_TOOLS
from ..project.options import Defined, flags_of, parsed_flags
from ..project.programs import Owner, programs_of, stem
from ..project.roles import Role
from ..project.view import Project
from .ownership import Subject, run_with, subject_of
from .rules import broken, nearest
from .slips import meant

_HANDS_OVER = frozenset({"run", "exec", "x", "shell", "test"})  # what follows may be another program's
_STARTS_ANOTHER = SURE_TOOLS | {"node", "python"}
_NORMALISERS = ("NormalizeFunc", "NormalizationFunc", "normalize_func", 'replace("_", "-")', "replace('_', '-')")
_LISTS_NEGATIONS = frozenset({"argparse", "click", "typer", "cobra", "clap"})
_OWN_TEXT: tuple[Role, ...] = ("code", "config")
OTHER_SUBCOMMAND = "flag of another subcommand"


def is_spelled(name: str, subject: Subject, project: Project) -> bool:
    """Whether the code holds something that this flag could be built from."""

    def search() -> bool:
        positive = parsed_flags(project, name.replace("--no-", "--", 1)) if name.startswith("--no-") else []
        is_listed = positive and all(one.flag.parser in _LISTS_NEGATIONS for one in positive)
        may_be_built = not is_listed or any(project.holding("code", f"--no-{end}") for end in ('"', "'", "{", "%"))
        parts = words(bare_name(name) if may_be_built else name.lstrip("-"))
        joined = r"[-_.]?".join(map(re.escape, parts))
        # One word is too common as an identifier; it has to be a string or a key.
        pattern = re.compile(
            joined
            if len(parts) > 1
            else rf"""["'`:]{joined}["'`=,|]|-{joined}\b|["'`](?-i:{joined}) |^\s*+{joined}\??:""",
            re.I | re.M,
        )
        programs = programs_of(project)
        for file in project.holding("code", "".join(parts), any_spelling=True):
            theirs = not subject.owner or programs.is_theirs(file.path, subject.owner)
            if theirs and file.language and not options.is_completion(file.path) and pattern.search(file.source.text):
                return True
        return False

    return project.once(("spelled", name, subject.owner), search)


def weigh_flag(claim: Claim, verdict: Verdict, held: dict[str, Location], doc: File, project: Project) -> Verdict:
    subject = subject_of(claim, doc, project)
    if not subject or claim.setting == "snippet":
        return verdict
    name = claim.name
    if is_placeholder(name):
        return unknown("placeholder")
    if verdict.reason != OTHER_SUBCOMMAND and (slip := _slip(claim, subject, held, project)):
        return broken(verdict._replace(code=slip[1], suggestion=f"Did you mean {slip[0]}?"), claim.setting == "command")
    if claim.setting == "prose":
        subject = subject._replace(owner=run_with(claim, doc, project))
        if not subject.owner or _is_in_the_code(name, project):
            return verdict
    siblings = [held[sibling] for sibling in claim.siblings if sibling in held]
    if claim.setting == "list" and (len(siblings) < 0.6 * len(claim.siblings) or len(siblings) < 2):
        return verdict._replace(reason="option list that is not mostly the project's")
    programs = programs_of(project)
    owner = subject.owner or programs.main(programs.folder_of(siblings[0].path))
    known = flags_of(project, owner)
    if name[1] != "-" and (is_short(name) or not any(one.flag.any_dashes for one in known)):
        return verdict._replace(reason="short flag")
    if any(one.flag.abbreviates and own.startswith(name) for one in known for own in one.flag.names):
        return unknown("abbreviated flag")
    if reason := _doubt(claim, verdict, subject._replace(owner=owner), known, project):
        return verdict._replace(reason=reason)
    homes = Counter([where.path for where in siblings] or [one.file.path for one in known]).most_common(1)
    suggestion = nearest(name, (own for one in known for own in one.flag.names))
    certain = claim.setting == "command" and verdict.reason != OTHER_SUBCOMMAND
    return broken(verdict._replace(code=Location(homes[0][0]) if homes else None, suggestion=suggestion), certain)


def _is_in_the_code(name: str, project: Project) -> bool:
    """Whether the project itself types this flag somewhere, most likely to another program."""
    whole = re.compile(re.escape(name) + r"(?![\w-])")
    return any(whole.search(file.source.text) for role in _OWN_TEXT for file in project.holding(role, name))


def _slip(claim: Claim, subject: Subject, held: dict[str, Location], project: Project) -> tuple[str, Location] | None:
    """The flag that this one is a slip for. With no command, the page's other flags say whose flags to compare."""
    name = claim.name
    if subject.owner:
        known = flags_of(project, subject.owner)
    else:
        files = map(project.file, dict.fromkeys(where.path for where in held.values()))
        known = [Defined(file, flag) for file in files for flag in file.facts.flags]
    names = {own: one for one in known if not one.flag.hidden for own in one.flag.names}
    found = meant(name, names) if name.startswith("--") else ""
    if not found or (found.startswith(name) and names[found].flag.abbreviates) or _is_in_the_code(name, project):
        return None
    if fold(found) == fold(name) and any(project.holding("code", call) for call in _NORMALISERS):
        return None
    if parsed_flags(project, name) or (fold(found) != fold(name) and is_spelled(name, subject, project)):
        return None
    return found, names[found].location


def _doubt(claim: Claim, verdict: Verdict, subject: Subject, known: list[Defined], project: Project) -> str:
    """Why the program may accept a flag that no reader found."""
    owner = subject.owner
    if not owner or not (known or claim.setting == "list"):
        return "parser not understood"
    programs = programs_of(project)
    named = options.subcommands(project, owner, subject.words)
    for opening in options.openings_of(project, owner):
        if not opening.command or opening.command[-1] in subject.words or not subject.words:
            return "option list is open"
    if claim.setting == "command" and subject.words:
        has_commands = any(programs.is_theirs(file.path, owner) for file in project.defining("command"))
        if has_commands and subject.words[0] not in named and subject.words[0].replace("-", "").isalpha():
            return "subcommand not understood"  # a plugin's, for one
        scripts = project.once("stems", lambda: set(map(stem, project.paths("code"))))
        if f"{owner.name}-{subject.words[0]}" in scripts:
            return "subcommand not understood"  # a program of its own, as git's are
        second = "".join(subject.words[1:2])
        if second[:1].islower() and second not in named and _is_group(subject.words[0], owner, project):
            return "subcommand not understood"
        # A shell script's loop ends at the first operand, and the rest is often handed on.
        is_shell = len(subject.words) > 1 and all(one.file.language == "shell" for one in known)
        runs_another = not _STARTS_ANOTHER.isdisjoint(set(subject.words) - named)
        if is_shell or runs_another or not _HANDS_OVER.isdisjoint(subject.words[:-1]):
            return "option list is open"
    if verdict.reason == OTHER_SUBCOMMAND:
        understood = any(one.flag.command and one.flag.command[-1] in named for one in known)
        return "" if understood and claim.setting == "command" and len(named) == 1 else verdict.reason
    if parsed_flags(project, claim.name):
        return "flag of another program of the project"
    if is_spelled(claim.name, subject, project):
        return "flag could be built from the code"
    bare = claim.name.lstrip("-")
    listed = (
        file for file in project.holding("config", bare) if file.path.endswith((".json", ".yml", ".yaml", ".toml"))
    )
    if any(re.search(rf"""^[\s-]*+["']?{re.escape(bare)}["']?\s*+[:=]""", file.text, re.MULTILINE) for file in listed):
        return "flag could be built from the code"
    if any(
        file.language and programs.is_theirs(file.path, owner) and _may_hide(file, bare) for file in project.troubled()
    ):
        return "source file not readable"
    return ""


def _is_group(word: str, owner: Owner, project: Project) -> bool:
    files = (file for file in project.defining("command") if programs_of(project).is_theirs(file.path, owner))
    return any(word in command.path[:-1] and not command.is_default for f in files for command in f.facts.commands)


def _may_hide(file: File, bare: str) -> bool:
    return file.is_unreadable or fold(bare).encode() in file.folded
