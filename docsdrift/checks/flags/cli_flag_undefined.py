"""Docs use a flag that the program, or that subcommand, does not accept."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from ...model.claims import Claim
from ...model.findings import Location
from ...model.names import is_short
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.built_in_flags import HELP, is_built_in, may_be_the_version_letter, may_have_version
from ...project.diff import Diff
from ...project.files import File
from ...project.flags import Defined, compared_flags, defines, parsed_flags
from ...project.memo import remembered
from ...project.programs import programs_of
from ...project.project import Project
from ...project.renames import Rename
from ...project.today import is_front_page
from ...project.wrappers import unwrapped
from ..base import Case, Check, Fix, PageVerdicts, Stake, Trail
from ..near_misses import nearest
from ..told_to_use import is_in_a_sample, may_be_a_lesson
from .flag_case import about, held_flags, is_spelled
from .flag_doubts import DOUBTS
from .kind import FLAGS
from .letters import is_a_listed_letter, judge_letter, with_letters
from .ownership import (
    Subject,
    for_subcommand,
    leading_words,
    names_another_tool,
    relevant,
    subject_of,
    with_its_subcommand,
)

_ANOTHER_PROGRAMS = NotOurs("another program's flag", "It is typed after, or said to belong to, another program.")
_SHORT = Unknown("short flag", "A flag of one letter, with no command beside it, could be any program's.")
_FEW = 1 / 4  # of a list's flags
_NEARLY_ALL = 0.8


class FlagUndefined(Check):
    kind = FLAGS
    doubts = DOUBTS

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        name, subject = claim.name, subject_of(claim, doc, project)
        if subject is None:
            return _ANOTHER_PROGRAMS
        if is_a_listed_letter(claim):
            return judge_letter(claim, relevant(parsed_flags(project, claim.value), subject, doc, project))
        if name in HELP or (name == "--version" and _may_be_the_parsers(claim, subject, project)):
            return Holds()
        if claim.is_loose and names_another_tool(claim, doc, project):
            return _ANOTHER_PROGRAMS
        if is_short(name) and not subject.owner:
            return _SHORT
        anywhere = relevant(parsed_flags(project, name), subject, doc, project)
        accepted = for_subcommand(anywhere, subject, project, leading_words(claim, subject, doc))
        accepted = accepted or _compared(name, subject, doc, project)
        if accepted and claim.usage == "list" and not subject.owner and _is_a_stray(claim, accepted[0].file, project):
            return _ANOTHER_PROGRAMS
        if accepted:
            return Holds(accepted[0].location)
        if is_built_in(project, subject.owner, name):
            return Holds()
        if subject.owner and not subject.words and may_be_the_version_letter(project, subject.owner, name):
            return Holds()
        if not subject.owner and anywhere and subject.words:
            return Missing(f"The subcommand {subject.words[0]} does not accept {name}.")
        if not subject.owner:
            return Missing(f"The code defines no flag {name}.")
        program = subject.owner.name or "the program"
        if anywhere and subject.words:
            program += f" {subject.words[0]}"
        return Missing(f"{program} does not accept {name}.")

    def is_closed(self, case: Case) -> bool:
        """Whether all the program's files were read, and a framework or the docs bear out its list of flags."""
        flag = about(case)
        if case.claim.usage == "snippet":  # `args: ["--fix"]` has no command before it
            return False
        if flag.typo or flag.is_of_another_subcommand:
            return True
        return not flag.has_an_unread_file and (flag.has_a_framework or flag.tally.is_borne_out)

    def is_certain(self, case: Case) -> bool:
        """Whether today's files prove the flag unknown.

        Hand-written code may look for a flag in a way that no reader knows, so only a typo is certain there.
        A page that has no other flag of the program may be about a namesake, or another edition.
        """
        flag = about(case)
        if is_a_listed_letter(case.claim) or not self.is_closed(case) or may_be_a_lesson(case):
            return False
        if flag.typo:
            return True
        if flag.only_seems_to_start_the_program:
            return False
        return flag.has_a_framework and (is_front_page(case.doc.path) or bool(held_flags(case.page)))

    def fix(self, case: Case) -> Fix:
        if case.rename:
            return self.fix_by_rename(case, case.claim.name, _in_doc_spelling(case.claim.name, case.rename))
        if case.change:
            return super().fix(case)
        if is_a_listed_letter(case.claim):
            return Fix(confidence="medium")
        flag, is_typed = about(case), case.claim.usage == "command"
        if flag.typo:
            meant, where = flag.typo
            return Fix(f"Did you mean {meant}?", where, confidence="high" if is_typed else "medium")
        homes = Counter([where.path for where in flag.held_siblings] or [one.file.path for one in flag.known])
        meant = self.instead_of(case)
        suggestion = f"Did you mean {meant}?" if meant else nearest(flag.name, self.names_beside(case))
        code = Location(homes.most_common(1)[0][0]) if homes else None
        is_sure = is_typed and is_in_a_sample(case) and not flag.is_of_another_subcommand and flag.tally.is_sure
        return Fix(suggestion, code, confidence="high" if is_sure else "medium")

    def names_beside(self, case: Case) -> Iterable[str]:
        """The flags that its subcommand accepts, with as many dashes.

        For a flag that lacks a dash, the right spelling.
        """
        flag = about(case)
        if flag.lacks_a_dash:
            return [f"-{flag.name}"]
        accepted = for_subcommand(flag.beside, flag.subject, case.project)
        names = (name for one in accepted if not one.flag.hidden for name in one.flag.names)
        return [name for name in names if name.startswith("--") == flag.name.startswith("--")]

    def at_stake(self, diff: Diff) -> set[str] | None:
        """The spellings of lost flags and of new ones.

        A flag that a subcommand gains is no longer known to be everyone's.
        """
        lost = super().at_stake(diff)
        gained = {word for _, new in diff.of(FLAGS).gained if new.is_sure for word in FLAGS.spellings_of(new)}
        return None if lost is None else lost | gained

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        if not stake:
            return with_letters(super().claims(doc, project), doc)
        at_stake = (claim for claim in FLAGS.claimed_in(doc) if stake.includes(claim.name))
        lines = {claim.line for claim in at_stake if stake.includes_line(claim.line)}
        on_those_lines = unwrapped([claim for claim in FLAGS.claimed_in(doc) if claim.line in lines], doc, project)
        wanted = (claim for claim in on_those_lines if stake.includes(claim.name))
        return [with_its_subcommand(claim, doc, stake.diff.before) for claim in wanted]

    def claims_if_written(self, doc: File, project: Project) -> Iterable[Claim]:
        return super().claims(doc, project)

    def seems_defined(self, claim: Claim, doc: File, project: Project) -> bool:
        subject = subject_of(claim, doc, project)
        if not subject or not claim.name.startswith("--"):
            return False
        if not subject.owner:  # with no command, the rest of the list has to show that it is this project's
            others = [name for name in claim.siblings if name != claim.name][:6]
            spelled = sum(is_spelled(project, name, None) for name in others)
            if len(others) < 2 or spelled < _NEARLY_ALL * len(others):
                return False
        return is_spelled(project, claim.name, subject.owner)

    def trail(self, case: Case) -> Trail:
        return Trail() if is_short(case.claim.name) else Trail(_defining_files(case.page))


@remembered
def _defining_files(page: PageVerdicts) -> list[str]:
    """The files that define the page's other flags, then the two largest others that it may be about."""
    counts = Counter(verdict.code.path for _, verdict in page.held if verdict.code)
    programs = programs_of(page.project)
    others = (path for path in _by_number_of_flags(page.project) if programs.is_about(page.doc, path))
    return list(dict.fromkeys([*(path for path, _ in counts.most_common()), *islice(others, 2)]))


@remembered
def _by_number_of_flags(project: Project) -> list[str]:
    files = (file for file in project.defining("flag") if file.facts.flags)
    return [file.path for file in sorted(files, key=lambda file: -len(file.facts.flags))]


def _may_be_the_parsers(claim: Claim, subject: Subject, project: Project) -> bool:
    """Whether the parser may add --version by itself.

    Nearly every program has a --version, so it is questioned only where it is typed right after the project's.
    """
    if claim.usage != "command" or not subject.owner or subject.words:
        return True
    return may_have_version(project, subject.owner)


def _compared(name: str, subject: Subject, doc: File, project: Project) -> list[Defined]:
    """The flags of this name that the code compares an argument with.

    Beside a parser's own table, a key such as `{"--x": x} = args` uses a flag and does not define it.
    """
    found = relevant(compared_flags(project, name), subject, doc, project)
    keys = [one for one in found if one.flag.parser == "key"]
    if any(len(one.file.facts.flags) > 2 for one in keys):
        return [one for one in found if one not in keys]
    return found


def _is_a_stray(claim: Claim, file: File, project: Project) -> bool:
    """Whether a list of another program's options merely shares this name, such as --verbose, with the project."""
    others = [name for name in claim.siblings[:40] if name != claim.name]
    in_that_file = _defined_among(project, file, claim.siblings[:40]) - {claim.name}
    if len(others) < 3 or len(in_that_file) >= _FEW * len(others):
        return False
    sample = others[:12]
    known = [name for name in sample if parsed_flags(project, name) or any(compared_flags(project, name))]
    return len(known) < _FEW * len(sample)


@remembered
def _defined_among(project: Project, file: File, names: tuple[str, ...]) -> set[str]:
    return {name for name in names if defines(file, name)}


def _in_doc_spelling(typed: str, rename: Rename) -> str:
    """The new name in the form that the doc used for the old one: short, negated, or with one dash."""
    if is_short(typed):
        return next(filter(is_short, rename.new.aliases), rename.new.name)
    dashes = typed.removesuffix(typed.lstrip("-"))
    is_negation = typed.startswith("--no-") and not rename.old.name.startswith("--no-")
    return dashes + ("no-" if is_negation else "") + rename.new.name.lstrip("-")


CHECK = FlagUndefined()
