"""Docs use a flag that the program, or that subcommand, does not accept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..docs.names import is_short
from ..model.claims import Claim, bare_name, fold
from ..model.findings import Verdict, unknown
from ..project import options
from ..project.files import File
from ..project.options import Defined, compared_flags, parsed_flags
from ..project.programs import programs_of
from ..project.roles import Role
from ..project.shelf import flag_key
from ..project.view import Project
from .flag_doubts import OTHER_SUBCOMMAND, is_spelled, weigh_flag
from .losses import versions
from .ownership import Subject, for_subcommand, names_another_tool, relevant, subject_of
from .rules import Definition, Judged, Rules, Watched, absent, holds

_BUILT_IN = frozenset({"--help", "-h", "-help", "--version", "--install-completion", "--show-completion"})
_OPTION_FILE = re.compile(r"cli|arg|opt|flag|config|cmd|main|command|setting|bin/", re.IGNORECASE)
_COMPOUND = re.compile(r"\b[A-Za-z][a-z0-9]++(?>(?:[A-Z][a-z0-9]++|[-_][a-z0-9]++)+)")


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
        fitting = for_subcommand(found, subject, project, claim.setting == "command")
        fitting = fitting or _compared(name, subject, doc, project)
        if fitting:
            if claim.setting == "list" and not subject.owner and _is_a_stray(claim, fitting, project):
                return unknown("another program's flag")
            return holds(fitting[0].location)
        program = (
            " ".join((subject.owner.name or "the program", *subject.words[: bool(found)])) if subject.owner else ""
        )
        problem = f"{program} does not accept {name}." if program else f"The code defines no flag {name}."
        return absent(OTHER_SUBCOMMAND if found else "flag with no sure owner", problem)

    def settle(self, judged: Sequence[Judged], doc: File, project: Project) -> list[Judged]:
        held = {claim.name: verdict.code for claim, verdict in judged if verdict.status == "holds" and verdict.code}
        settled = [(c, weigh_flag(c, v, held, doc, project) if v.absent else v) for c, v in judged]
        # Where much of a page is unaccounted for, the likelier cause is a parser that was not understood.
        lost = {claim.name for claim, verdict in settled if verdict.status == "broken"}
        if len(lost) > 3 and len(lost) > len(held) / 3:
            doubt = "most of the page's flags are unaccounted for"
            return [(c, v._replace(status="unknown", reason=doubt) if v.status == "broken" else v) for c, v in settled]
        return settled

    def review(self, claim: Claim, now: Verdict, then: Verdict, before: Project, after: Project) -> Verdict:
        """A typer command is a plain function, which may move to a file that never mentions typer."""
        if not any(one.flag.parser == "typer" for one in parsed_flags(before, claim.name)):
            return now
        parameter = re.compile(rf"[(,]\s*+{re.escape(claim.name.lstrip('-').replace('-', '_'))}: ")
        for old, new in versions("code", before, after):
            if not new.facts.flags and parameter.search(new.text) and not parameter.search(old.text):
                return unknown("definition may have moved")
        return now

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
            if len(others) < 2 or sum(is_spelled(name, subject, project) for name in others) < 0.8 * len(others):
                return False
        return is_spelled(claim.name, subject, project)

    def traces(self, claim: Claim, file: File) -> int:
        bare = bare_name(claim.name)
        if file.is_unreadable or fold(bare).encode() not in file.folded or options.is_completion(file.path):
            return int(file.is_unreadable and bool(file.language))
        spellings = (claim.name, *(f"{quote}{bare}{quote}" for quote in "\"'`"), f"no-{bare}")
        if not file.is_marked and not any(spelling.encode() in file.data for spelling in spellings):
            return 0  # spares parsing every file that has a common word in it
        if file.facts.unparsable:
            return 1 + file.folded.count(fold(bare).encode())
        is_telling = "-" in bare or file.facts.flags
        names = {claim.name, claim.name.lstrip("-"), bare} if is_telling else {claim.name}
        lines = [line for name in names for line in file.literals.words.get(name, ())]
        return sum(not any(f.line <= line <= (f.end_line or f.line) for f in file.facts.flags) for line in lines)

    def may_live_on(self, claim: Claim, project: Project) -> bool:
        flags = (flag for file in project.defining("flag") for flag in file.facts.flags if flag.abbreviates)
        if any(own.startswith(claim.name) and own != claim.name for flag in flags for own in flag.names):
            return True
        bare = bare_name(claim.name)
        tables = (file for file in project.holding("code", bare) if _OPTION_FILE.search(file.path.rpartition("/")[2]))
        if any(bare in file.literals.words for file in tables if not file.facts.flags):
            return True  # in a table that no reader knows
        if claim.setting == "command" or len(claim.siblings) > 2:
            return False
        whole = re.compile(re.escape(claim.name) + r"(?![\w-])")  # today's help or comments speak of it too
        return any(whole.search(file.text) for file in project.holding("code", claim.name))

    def definitions(self, file: File) -> Iterable[Definition]:
        flags = file.facts.flags or file.literals.flags
        return (Definition(flag.names[0], flag.line, flag.end_line, flag.names) for flag in flags)

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        subject = subject_of(claim, doc, project)
        if not subject or is_short(claim.name) or verdict.reason == OTHER_SUBCOMMAND:
            return ()
        return project.once(("flag files", doc.path), lambda: self._defining_files(doc, project))

    def _defining_files(self, doc: File, project: Project) -> list[str]:
        """The files that define the page's other flags, then the others that it may be about."""
        verdicts = (self.judge(claim, doc, project) for claim in self.claims(doc, project))
        counts = Counter(verdict.code.path for verdict in verdicts if verdict.code)
        about = [f for f in project.defining("flag") if programs_of(project).is_about(doc, f.path) and f.facts.flags]
        others = sorted(about, key=lambda file: -len(file.facts.flags))[:2]
        return list(dict.fromkeys([*(path for path, _ in counts.most_common(4)), *(file.path for file in others)]))


def _compared(name: str, subject: Subject, doc: File, project: Project) -> list[Defined]:
    """Beside a parser's own table, a key such as `{"--x": x} = args` uses a flag and does not define it."""
    found = relevant(compared_flags(project, name), subject, doc, project)
    keys = [one for one in found if one.flag.parser == "key"]
    if keys and any(len(one.file.facts.flags) > 2 for one in keys):
        return [one for one in found if one not in keys]
    return found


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


RULES = FlagUndefined()
