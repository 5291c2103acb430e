"""Docs use a flag that the program, or that subcommand, does not accept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..code.values import words
from ..docs.names import is_placeholder, is_short
from ..model.claims import Claim, fold
from ..model.findings import Location, Verdict, unknown
from ..project import options
from ..project.files import File
from ..project.options import Defined, compared_flags, flags_of, parsed_flags
from ..project.programs import Owner, programs_of
from ..project.roles import Role
from ..project.shelf import flag_key
from ..project.view import Project
from .ownership import Subject, for_subcommand, names_another_tool, relevant, run_with, subject_of
from .rules import Definition, Judged, Rules, Watched, absent, broken, holds, nearest
from .slips import meant

_BUILT_IN = frozenset({"--help", "-h", "-help", "--version", "--install-completion", "--show-completion"})
_HANDS_OVER = frozenset({"run", "exec", "x", "shell", "test"})  # what follows may be another program's
_OPTION_FILE = re.compile(r"cli|arg|opt|flag|config|cmd|main|command|setting|bin/", re.IGNORECASE)
_COMPOUND = re.compile(r"\b[A-Za-z][a-z0-9]++(?:[A-Z][a-z0-9]++|[-_][a-z0-9]++)++")
_OWN_TEXT: tuple[Role, ...] = ("code", "config")
_OTHER_SUBCOMMAND = "flag of another subcommand"


class FlagUndefined(Rules):
    kind = "flag"

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        subject = subject_of(claim, doc, project)
        if subject is None:
            return unknown("another program's flag")
        name = claim.name
        if name in _BUILT_IN:
            return holds()
        if claim.setting in ("prose", "snippet") and names_another_tool(claim, doc, project):
            return unknown("another program's flag")
        if not name.startswith("--") and not subject.owner and is_short(name):
            return unknown("short flag")
        found = relevant(parsed_flags(project, name), subject, doc, project)
        fitting = for_subcommand(found, subject, project)
        fitting = fitting or relevant(compared_flags(project, name), subject, doc, project)
        if fitting:
            if claim.setting == "list" and not subject.owner and _is_a_stray(claim, fitting, project):
                return unknown("another program's flag")
            return holds(fitting[0].location)
        program = (
            " ".join((subject.owner.name or "the program", *subject.words[: bool(found)])) if subject.owner else ""
        )
        problem = f"{program} does not accept {name}." if program else f"The code defines no flag {name}."
        return absent(_OTHER_SUBCOMMAND if found else "flag with no sure owner", problem)

    def settle(self, judged: Sequence[Judged], doc: File, project: Project) -> list[Judged]:
        held = {claim.name: verdict.code for claim, verdict in judged if verdict.status == "holds" and verdict.code}
        settled = [(c, _weigh(c, v, held, doc, project) if v.absent else v) for c, v in judged]
        # Where much of a page is unaccounted for, the likelier cause is a parser that was not understood.
        lost = {claim.name for claim, verdict in settled if verdict.status == "broken"}
        if len(lost) > 3 and len(lost) > len(held) / 3:
            doubt = "most of the page's flags are unaccounted for"
            return [(c, v._replace(status="unknown", reason=doubt) if v.status == "broken" else v) for c, v in settled]
        return settled

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        if role != "code" or options.is_completion(file.path):
            return
        for flag in file.facts.flags:
            shape = (flag.command, flag.negatable, flag.any_case, flag.any_dashes)
            yield from ((_watched(name), (name, shape)) for name in flag.names)
        yield from (("", program.name) for program in file.facts.programs)
        if b'"-' in file.data or b"'-" in file.data:
            compared = {flag.names[0] for flag in file.literals.flags}
            yield from (
                (_watched(w), (w, w in compared)) for w in file.literals.words if w.startswith("--") or w in compared
            )
        if file.language and not file.facts.flags and _OPTION_FILE.search(file.path):
            yield from ((fold(word), None) for word in set(_COMPOUND.findall(file.source.text)))

    def is_traced(self, claim: Claim, doc: File, project: Project) -> bool:
        subject = subject_of(claim, doc, project)
        if not subject or not claim.name.startswith("--"):
            return False
        if not subject.owner:
            others = [name for name in claim.siblings if name != claim.name][:6]
            if len(others) < 2 or sum(_is_spelled(name, subject, project) for name in others) < 0.8 * len(others):
                return False
        return _is_spelled(claim.name, subject, project)

    def traces(self, claim: Claim, file: File) -> int:
        bare = claim.name.lstrip("-")
        if file.is_unreadable or fold(bare).encode() not in file.folded or options.is_completion(file.path):
            return int(file.is_unreadable and bool(file.language))
        spellings = (claim.name, *(f"{quote}{bare}{quote}" for quote in "\"'`"))
        if not file.is_marked and not any(spelling.encode() in file.data for spelling in spellings):
            return 0  # spares parsing every file that has a common word in it
        if file.facts.unparsable:
            return 1 + file.folded.count(fold(bare).encode())
        names = [claim.name, bare] if "-" in bare or file.facts.flags else [claim.name]
        lines = [line for name in names for line in file.literals.words.get(name, ())]
        return sum(not any(f.line <= line <= (f.end_line or f.line) for f in file.facts.flags) for line in lines)

    def definitions(self, file: File) -> Iterable[Definition]:
        flags = file.facts.flags or file.literals.flags
        return (Definition(flag.names[0], flag.line, flag.end_line, flag.names) for flag in flags)

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        subject = subject_of(claim, doc, project)
        if not subject or is_short(claim.name) or verdict.reason == _OTHER_SUBCOMMAND:
            return ()
        return project.once(("flag files", doc.path), lambda: self._defining_files(doc, project))

    def _defining_files(self, doc: File, project: Project) -> list[str]:
        """The files that define the page's other flags, then the others that it may be about."""
        verdicts = (self.judge(claim, doc, project) for claim in self.claims(doc, project))
        counts = Counter(verdict.code.path for verdict in verdicts if verdict.code)
        about = [f for f in project.defining("flag") if programs_of(project).is_about(doc, f.path) and f.facts.flags]
        others = sorted(about, key=lambda file: -len(file.facts.flags))[:2]
        return list(dict.fromkeys([*(path for path, _ in counts.most_common(4)), *(file.path for file in others)]))


def _watched(name: str) -> str:
    return name if is_short(name) else flag_key(name)


def _is_a_stray(claim: Claim, found: list[Defined], project: Project) -> bool:
    """Whether a list of another program's options merely shares this name with the project."""
    file, first = found[0].file, claim.siblings[:40]
    defined = project.once(("listed", file.path, first), lambda: {n for n in first if options.defines(file, n)})
    others = [name for name in first if name != claim.name]
    if len(others) < 3 or len(defined - {claim.name}) >= len(others) / 4:
        return False
    known = sum(bool(parsed_flags(project, name) or next(compared_flags(project, name), None)) for name in others[:12])
    return known < len(others[:12]) / 4


def _is_spelled(name: str, subject: Subject, project: Project) -> bool:
    """Whether the code holds something that this flag could be built from."""

    def search() -> bool:
        parts = words(name.lstrip("-").removeprefix("no-"))
        joined = r"[-_.]?".join(map(re.escape, parts))
        # One word is too common as an identifier; it has to be a string or a key.
        pattern = re.compile(
            joined if len(parts) > 1 else rf"""["'`:-]{joined}["'`=, ]|^\s*+{joined}\??:""", re.I | re.M
        )
        programs = programs_of(project)
        for file in project.holding("code", "".join(parts), any_spelling=True):
            theirs = not subject.owner or programs.is_theirs(file.path, subject.owner)
            if theirs and file.language and not options.is_completion(file.path) and pattern.search(file.source.text):
                return True
        return False

    return project.once(("spelled", name, subject.owner), search)


def _weigh(claim: Claim, verdict: Verdict, held: dict[str, Location], doc: File, project: Project) -> Verdict:
    subject = subject_of(claim, doc, project)
    if not subject or claim.setting == "snippet":
        return verdict
    name = claim.name
    if is_placeholder(name):
        return unknown("placeholder")
    if verdict.reason != _OTHER_SUBCOMMAND and (slip := _slip(claim, subject, held, project)):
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
        return (
            Verdict("unknown", "abbreviated flag", problem=verdict.problem) if claim.setting == "command" else verdict
        )
    if reason := _doubt(claim, verdict, subject._replace(owner=owner), known, project):
        return verdict._replace(reason=reason)
    homes = Counter([where.path for where in siblings] or [one.file.path for one in known]).most_common(1)
    suggestion = nearest(name, (own for one in known for own in one.flag.names))
    certain = claim.setting == "command" and verdict.reason != _OTHER_SUBCOMMAND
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
    if parsed_flags(project, name) or (fold(found) != fold(name) and _is_spelled(name, subject, project)):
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
        second = "".join(subject.words[1:2])
        if second[:1].islower() and second not in named and _is_group(subject.words[0], owner, project):
            return "subcommand not understood"
        # A shell script's loop ends at the first operand, and the rest is often handed on.
        is_shell = len(subject.words) > 1 and all(one.file.language == "shell" for one in known)
        if is_shell or not _HANDS_OVER.isdisjoint(subject.words[:-1]):
            return "option list is open"
    if verdict.reason == _OTHER_SUBCOMMAND:
        understood = any(one.flag.command and one.flag.command[-1] in named for one in known)
        return "" if understood and claim.setting == "command" and len(named) == 1 else verdict.reason
    if parsed_flags(project, claim.name):
        return "flag of another program of the project"
    if _is_spelled(claim.name, subject, project):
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


RULES = FlagUndefined()
