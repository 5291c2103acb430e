"""A stated default differs from the code's."""

import re
from collections.abc import Iterable, Iterator

from ...model.claims import Claim, Rewrite
from ...model.names import fold, words
from ...model.patterns import regex
from ...model.verdicts import Differs, Holds, Unknown, Verdict
from ...project import variables
from ...project.defaults import STATIC, Default, applied_later, named_as_a_default, resolved
from ...project.diff import Diff
from ...project.files import ClaimReader, File
from ...project.flags import parsed_flags
from ...project.memo import remembered
from ...project.programs import programs_of
from ...project.project import Project
from ...project.today import is_front_page
from ..base import Case, Check, Fix, Stake
from ..doubts import CHANGE, doubt
from ..flags.ownership import for_subcommand, relevant, subject_of
from ..names.kind import MEMBER_DEFAULTS
from . import amounts, member_defaults
from .kind import DEFAULTS, changed_defaults

_NO_OPTION = Unknown(
    "default of an unknown option",
    "No reader found the option that this is the default of.",
    is_left_to_another_check=True,
)
_NOT_STATIC = Unknown("default is not a static value", "The default is computed, or is a zero that means 'not set'.")
_UNIT = regex(r" ?[A-Za-zµ%]++")  # the "s" of 30s, or " minutes". Not the "000ms" of 5000ms for 5


@doubt(
    "option with several defaults", "Subcommands give the option different defaults, and the line names none of them."
)
def has_several_defaults(case: Case) -> bool:
    return _has_several(_defaults(case.project, case.claim, case.doc))


@doubt("default may be a description", 'The doc may describe the value rather than state it: "default: auto-detect".')
def may_be_a_description(case: Case) -> bool:
    value = _first_real(case).value
    is_a_bare_word = case.claim.usage != "literal" and value.kind != "bool"
    return is_a_bare_word or not amounts.are_comparable(case.claim.value, value)


@doubt("default of a negated flag", '"--no-color (default: true)" may speak of the flag or of what it turns off.')
def flag_is_negated(case: Case) -> bool:
    return any(name.startswith("--no-") for name in (case.claim.name, *case.claim.siblings))


@doubt(
    "default that is applied elsewhere",
    "The new default is a zero, and the code then puts the old one in its place: `rows = rows or 5`.",
    CHANGE,
)
def zero_gives_way_to_the_old_default(case: Case) -> bool:
    default = _first_real(case)
    if not member_defaults.is_of_a_member(case.claim) or not amounts.means_not_set(default.value):
        return False
    old_value = re.compile(rf"(?<![\w.]){re.escape(case.was.value)}(?![\w.])")
    rows = case.project.file(default.where.path).code_rows
    return any(fold(case.claim.name) in fold(row) and old_value.search(row) for row in rows)


class DefaultMismatch(Check):
    kind = DEFAULTS
    more_kinds = (MEMBER_DEFAULTS,)
    doubts = (
        has_several_defaults,
        may_be_a_description,
        flag_is_negated,
        member_defaults.may_be_a_namesake,
        zero_gives_way_to_the_old_default,
    )

    def at_stake(self, diff: Diff) -> set[str]:
        return changed_defaults(diff) | MEMBER_DEFAULTS.lost_names(diff)

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        """The stated defaults of flags and variables, and of any key or parameter whose default a change altered."""
        yield from super().claims(doc, project)
        if stake:
            yield from member_defaults.changed_by(stake.diff, doc)

    def claims_if_written(self, doc: File, project: Project) -> Iterable[Claim]:
        return [*self.claims(doc, project), *member_defaults.of_one_member(doc, project)]

    def is_closed(self, case: Case) -> bool:
        """Whether the option's own definition states the default, and no other file falls back in its own way.

        Other code may give a key or a parameter its default, and a constant called DEFAULT_PORT only suggests one.
        """
        default = _first_real(case)
        if member_defaults.is_of_a_member(case.claim) or not default.is_direct:
            return False
        found = _defaults(case.project, case.claim, case.doc)
        return not any(one.value.kind == "unset" and one.where.path != default.where.path for one in found)

    def is_certain(self, case: Case) -> bool:
        """Whether the line surely means the code's own default, and not a namesake's or that of a packaged setup."""
        return self.is_closed(case) and _is_surely_our_option(case) and not _is_set_by_another_file(case)

    def reader_of(self, claim: Claim) -> ClaimReader:
        return (MEMBER_DEFAULTS if member_defaults.is_of_a_member(claim) else DEFAULTS).claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        found = _defaults(project, claim, doc)
        for one in found:
            if one.value.kind in STATIC and amounts.same(claim.value, one.value):
                return Holds(one.where, value=one.value.text)
        if not found:
            return _NO_OPTION
        real = found if member_defaults.is_of_a_member(claim) else _real(found)
        if not real or any(one.value.kind == "dynamic" for one in found):
            return _NOT_STATIC
        value = amounts.spelled(real[0].value, claim.value)
        name = member_defaults.whole_name(claim)
        return Differs(f"The default of {name} is {value}, not {claim.value}.", real[0].where, value, name)

    def fix(self, case: Case) -> Fix:
        assert isinstance(case.verdict, Differs)
        stated, new = case.claim.value, case.verdict.value
        if not case.change:
            return Fix(f"Change {stated} to {new}.", confidence="high" if amounts.is_number(stated) else "medium")
        old = case.was.value
        is_certain = bool(stated) and not _has_several(_defaults(case.project, case.claim, case.doc))
        if stated.lower() != old.lower() and new[-1:].isdigit():
            # The doc adds a unit, which is kept ("30s" for 30), or converts the value, which is left to the writer.
            unit = stated.removeprefix(old)
            is_certain = is_certain and stated.startswith(old) and bool(_UNIT.fullmatch(unit))
            if is_certain:
                new += unit
        return Fix(f"Change {stated} to {new}.", rewrite=Rewrite(stated, new) if is_certain else None)


@remembered
def _defaults(project: Project, claim: Claim, doc: File) -> list[Default]:
    if member_defaults.is_of_a_member(claim):
        return member_defaults.defaults_for(claim, project)
    of = _of_a_flag if claim.name.startswith("-") else _of_a_variable
    return list(of(claim, doc, project))


def _real(found: list[Default]) -> list[Default]:
    return [one for one in found if one.value.kind in STATIC and not amounts.means_not_set(one.value)]


def _first_real(case: Case) -> Default:
    found = _defaults(case.project, case.claim, case.doc)
    return (_real(found) or found)[0]  # a member's zero is a default like any other


def _is_surely_our_option(case: Case) -> bool:
    """Many programs have a --port. So a name of one word needs a command, the README, or another option beside it."""
    claim, doc = case.claim, case.doc
    if len(words(claim.name)) > 1 or is_front_page(doc.path) or (claim.command and claim.command.program):
        return True
    return any(other.name != claim.name for other, _ in case.page.held) or len(case.page.cases) > 1


def _is_set_by_another_file(case: Case) -> bool:
    """Whether a file gives the option the stated value, as an image does with `ENV FERRY_PORT=8080`."""
    name = case.claim.name
    setting = re.compile(rf"{re.escape(name)}\W{{1,6}}{re.escape(case.claim.value)}(?![\w.])")
    files = (file for role in ("code", "config") for file in case.project.files_containing(role, name))
    return any(setting.search(file.text) for file in files if file.path != _first_real(case).where.path)


def _has_several(found: list[Default]) -> bool:
    return len({one.value.text for one in found if one.value.kind in STATIC}) > 1


def _of_a_flag(claim: Claim, doc: File, project: Project) -> Iterator[Default]:
    subject = subject_of(claim, doc, project)
    if subject is None:
        return
    found = for_subcommand(relevant(parsed_flags(project, claim.name), subject, doc, project), subject, project)
    own = [one for one in found if one.flag.command and one.flag.command[-1] in subject.words]
    for file, flag in own or found:
        default = resolved(flag.default, file, flag.line, project)
        yield default
        if default.value.kind == "unset" or (default.value.kind in STATIC and amounts.means_not_set(default.value)):
            yield from applied_later(claim.name, flag, file, project)


def _of_a_variable(claim: Claim, doc: File, project: Project) -> list[Default]:
    programs = programs_of(project)
    reads = [read for read in variables.reads(project, claim.name) if programs.is_about(doc, read.file.path)]
    in_source = [read for read in reads if read.file.language]  # a compose file's fallback is that file's own
    found = [resolved(variable.default, file, variable.line, project) for file, variable in in_source or reads]
    if _real(found):
        return found
    setting = claim.name.partition("_")[2]  # FERRY_PORT may fall back to DEFAULT_PORT, in a file that reads it
    files = dict.fromkeys(file for file, variable in in_source if variable.default.kind == "unset")
    return [default for file in files for default in named_as_a_default(setting, file)] or found


CHECK = DefaultMismatch()
