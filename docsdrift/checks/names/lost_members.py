"""What the checks of members share: claims about the names that a change took out, and their doubts."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from ...code.declarations import compiled
from ...model.budget import in_time
from ...model.claims import Claim
from ...model.definitions import Definition
from ...model.findings import Location
from ...model.members import Member
from ...model.names import is_distinctive
from ...model.patterns import regex
from ...project.diff import Diff, Pair
from ...project.files import File
from ...project.members import family_of, is_an_example, member_at, members_named, members_of
from ...project.memo import remembered
from ...project.occurrences import ALL_BUT_TESTS
from ...project.programs import programs_of
from ...project.project import Project
from ...project.statements import rows_of_definition
from ...text.languages import language_named
from ..base import Case, Check, Fix, Stake
from ..doubts import CHANGE, doubt
from .kind import MemberKind
from .member_fix import fix_of_a_member

# ...options, **kwargs
_PASSES_ALL_ON = regex(r"(?i)(?:\.\.\.|\*\*)(?:this\.|self\.)?\w{0,20}(?:opt|kw|conf|rest)")
# from carts import *, export * from "carts", pub use carts::*
_TAKES_ALL_OF_A_PACKAGE = regex(
    r"""\bfrom \w[\w.]*+ import \*|\bexport \* from ["'][\w@]|\bpub use (?!crate|self|super)[\w:]++\*"""
)
_ASSIGNED = regex(r"\s++\w++ [-+:]?= ")  # the start of an indented `retry_count = 0`
_PASSED_ON = ("parameter", "option", "key", "argument")  # the roles of what `**kwargs` can stand for
_MANY_NAMES = 300  # past this, searching a doc for each costs more than reading its claims


@doubt(
    "definition may have moved",
    'The change wrote the name anew, or its owner passes all options on: `aliases = {"old": new}`, `send(**kwargs)`.',
    CHANGE,
)
def was_written_anew(case: Case) -> bool | Location:
    written = _new_uses(case.claim.name, case.diff, case.diff.pairs)
    removed = _new_uses(case.claim.name, case.diff, [Pair(new, old) for old, new in case.diff.pairs])
    return written[0] if len(written) >= max(1, len(removed)) else _owner_passes_more_on(case)


def _new_uses(name: str, diff: Diff, pairs: Iterable[Pair]) -> list[Location]:
    """Returns the new lines that have a name as a string, as a member, or as what is defined or imported."""
    word = re.escape(name)
    forms = rf"""["'`.]{word}\b|\b{word}\??[:(]|\b(?:import|export|as)\b.*\b{word}\b|^\s*+{word}\b"""
    forms += rf"|\w!\({word}\b"  # a Rust macro may define it: sender!(send_all)
    forms += rf"|(?<![\w:]):{word}\b"  # so may a Ruby call: delegate :send_all
    found = []
    for old, new in in_time(pairs):
        if new.language and new.role in ALL_BUT_TESTS and new.contains(name) and not is_an_example(new.path):
            rows = _new_rows(diff, old, new).items()
            found += [Location(new.path, line) for line, row in rows if name in row and re.search(forms, row)]
    return found


@remembered
def _new_rows(diff: Diff, old: File, new: File) -> dict[int, str]:
    had = {row.strip() for row in old.code_rows}
    lines = (line for line, row in enumerate(new.code_rows, 1) if row.strip() not in had)
    return {line: _without_its_local(new, line) for line in in_time(lines)}


def _owner_passes_more_on(case: Case) -> bool:
    """True if the function or schema that had this option now hands on, or takes in, a whole set of them."""
    place = case.was.code
    was = member_at(case.diff.before, place, case.claim.name)
    if not place or not was or was.role not in _PASSED_ON:
        return False
    old_file = case.diff.before.file(place.path)
    new_file = case.project.file(case.diff.moved.get(place.path, place.path))
    owner = _definition_around(old_file, was.line)
    return _passers_in(new_file)[owner] > _passers_in(old_file)[owner]


@remembered
def _passers_in(file: File) -> Counter[tuple[str, str]]:
    """How often each definition of a file passes all options on."""
    lines = (file.source.line(match.start()) for match in _PASSES_ALL_ON.finditer(file.source.shape))
    return Counter(_definition_around(file, line) for line in lines)


def _definition_around(file: File, line: int) -> tuple[str, str]:
    """The owner and name of the function, type, constant or tool that a line is part of; ("", "") if of none."""
    member = _member_around(file, line)
    return (member.owner, member.name) if member else ("", "")


def _member_around(file: File, line: int) -> Member | None:
    definitions = _definitions_by_line(file)
    index = bisect_right(definitions, line, key=lambda member: member.line)
    return definitions[index - 1] if index and line in _lines_of(file, definitions[index - 1].line) else None


@remembered
def _lines_of(file: File, first_line: int) -> range:
    return rows_of_definition(file, Definition("", first_line), has_a_body=True)


@remembered
def _definitions_by_line(file: File) -> list[Member]:
    definitions = (member for member in members_of(file) if member.role in ("function", "type", "constant", "tool"))
    return sorted(definitions, key=lambda member: member.line)


def _without_its_local(file: File, line: int) -> str:
    """A line of code, less the local variable that it sets: `= 0` for `retry_count = 0` in a function."""
    row = file.code_rows[line - 1]
    assigned = _ASSIGNED.match(row)
    member = _member_around(file, line) if assigned and not row.rstrip().endswith(",") else None  # or a parameter
    return "= " + row[assigned.end() :] if assigned and member and member.role == "function" else row


@doubt(
    "definition may be a dependency's now",
    "Its class or struct now extends, embeds or re-exports one that is not in the project: `pub use http::Client`.",
    CHANGE,
)
def owner_was_handed_over(case: Case) -> bool:
    before, place = case.diff.before, case.was.code
    was = member_at(before, place, case.claim.name)
    if not place or not was:
        return False
    old_file = before.file(place.path)
    new_file = case.project.file(case.diff.moved.get(place.path, place.path))
    unseen = compiled(language_named(new_file.language).unseen)
    if len(unseen.findall(new_file.source.shape)) > len(unseen.findall(old_file.source.shape)):
        return True
    is_owner_gone = not was.owner or not family_of(case.project, was.owner)  # a star import adds nothing to a class
    if is_owner_gone and _star_imports(new_file) - _star_imports(old_file):
        return True
    for file in _new_namesakes(old_file, case.diff):
        is_ported = file.language not in ("", old_file.language)  # Kotlin's `val total` is Java's getTotal()
        if file.contains(was.owner or was.name) and (is_ported or (is_owner_gone and not members_of(file))):
            return True
    # A method's parameter goes wherever that method's class goes.
    functions = (one for _, one in members_named(before, was.owner) if one.role == "function") if was.owner else ()
    owners = {was.owner, *(one.owner for one in functions)} - {""}
    return any(_has_unseen_members_now(owner, new_file, case.diff) for owner in owners)


def _new_namesakes(file: File, diff: Diff) -> list[File]:
    """The files that a change added under this one's name: core.pyx, _vendor/core.py or Core.kt."""
    added = (new for old, new in diff.pairs if not old.exists and new.role not in ("doc", "left out", "test"))
    return [new for new in added if PurePosixPath(new.path).stem == PurePosixPath(file.path).stem]


@remembered
def _star_imports(file: File) -> set[str]:
    return set(_TAKES_ALL_OF_A_PACKAGE.findall(file.text))


def _has_unseen_members_now(owner: str, file: File, diff: Diff) -> bool:
    old, new = family_of(diff.before, owner), family_of(diff.after, owner)
    if not old:
        return False
    if not new:  # no longer defined, so the file can have the name only from elsewhere
        return any(one.name == owner and one.role in ("import", "constant") for one in members_of(file))
    return bool(new.foreign_bases - old.foreign_bases) or (new.is_open and not old.is_open)


@doubt("page is about another package", "In a monorepo, this page never names the package that lost the name.", CHANGE)
def is_about_another_package(case: Case) -> bool:
    code = case.was.code
    return code is not None and not programs_of(case.diff.before).is_about(case.doc, code.path)


def claims_about_lost(kind: MemberKind, doc: File, diff: Diff, read_as: MemberKind | None = None) -> list[Claim]:
    lost = _lost_names(diff, kind)
    if len(lost) <= _MANY_NAMES and not any(_may_be_a_name_in(doc, name) for name in lost):
        return []
    return [claim for claim in (read_as or kind).claimed_in(doc) if claim.name in lost]


def _may_be_a_name_in(doc: File, word: str) -> bool:
    """Whether a doc may use a word as a name. If it has the word only as English, it need not be parsed."""
    if is_distinctive(word) or not doc.contains(word):
        return doc.contains(word) or doc.contains(word.replace("_", r"\_"))
    name = re.escape(word)
    before = r"""(?:[`."'=|*#>:\\\[-]|:: |[|*#-] |--[\w-]{1,40} |compose .{1,80} )"""  # `a, b.a, ## a, --show a
    pattern = re.compile(rf"""{before}{name}\b|\b{name}(?:[(`:=]| [={{])|[:=] {name}$""", re.MULTILINE)
    return bool(pattern.search(doc.text))


@remembered
def _lost_names(diff: Diff, kind: MemberKind) -> set[str]:
    return kind.lost_names(diff)


class MemberCheck(Check):
    kind: MemberKind

    def at_stake(self, diff: Diff) -> set[str]:
        return self.kind.lost_names(diff)

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        return claims_about_lost(self.kind, doc, stake.diff) if stake else self.claims_among_ours(doc, project)

    def claims_among_ours(self, doc: File, project: Project) -> Iterable[Claim]:
        """The claims that a full scan judges. With no change to go by, their company has to show whose they are."""
        raise NotImplementedError

    def fix(self, case: Case) -> Fix:
        return fix_of_a_member(case, self.kind)
