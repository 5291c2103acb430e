"""Docs use a name of this project's library that is gone.

A claim of kind "symbol" is an import, which is followed from module to module. One of kind "member" is any other use,
and library_names.py judges it.
"""

import re
from collections.abc import Iterable

from ...code.symbols import resolve
from ...docs.names import is_placeholder
from ...model.claims import Claim
from ...model.findings import Location
from ...model.names import words
from ...model.verdicts import Holds, Missing, NotOurs, Unknown, Verdict
from ...project.diff import Diff
from ...project.files import ClaimReader, File
from ...project.memo import remembered
from ...project.project import Project
from ...project.renames import find_rename
from ...project.symbols import Modules, module_of
from ..base import Case, Check, Fix, Stake
from ..doubts import doubt, only_for
from ..near_misses import nearest
from . import library_names, lost_members
from .import_kind import SYMBOLS, lost_imports
from .kind import KEYS, LIBRARY_NAMES
from .member_fix import fix_of_a_member
from .moved_modules import fix_by_move

_OPEN = Unknown("name could come from elsewhere", "The module may have names that it does not spell out: __getattr__.")
_MADE_UP = frozenset({"my", "your", "some", "foo", "new", "custom", "example"})


@doubt("module may be the reader's own", "The project is not installed under this name: `from app import models`.")
def module_is_not_distributed(case: Case) -> bool:
    return case.claim.usage == "python" and not Modules(case.project).is_distributed(case.claim.name.partition(".")[0])


@doubt("placeholder", "The name stands for one of the reader's: `from ferry.plugins import MyPlugin`.")
def name_is_made_up(case: Case) -> bool:
    first_words = ("".join(words(part)[:1]) for part in re.split(r"[./(]", case.claim.name))
    return is_placeholder(_last(case.claim.name)) or not _MADE_UP.isdisjoint(first_words)


@doubt("module may be made by a bundler", 'The code names this module too, so a build may provide it: "ferry/virtual".')
def module_may_be_virtual(case: Case) -> bool:
    claim = case.claim
    is_a_module = claim.usage == "javascript" and claim.name == claim.value
    return is_a_module and bool(case.project.files_containing("code", claim.name))


class SymbolMissing(Check):
    kind = SYMBOLS
    more_kinds = (LIBRARY_NAMES, KEYS)
    doubts = (
        module_is_not_distributed,
        name_is_made_up,
        module_may_be_virtual,
        only_for("member", lost_members.is_about_another_package),
        only_for("member", lost_members.was_written_anew),
        only_for("member", library_names.name_is_still_used),
        only_for("member", library_names.may_have_been_an_override),
        only_for("member", lost_members.owner_was_handed_over),
    )

    def at_stake(self, diff: Diff) -> set[str]:
        return _lost_names(diff)

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        if not stake:
            return self._imports_and(library_names.claims_in_a_full_scan(doc, project), doc, (project,))
        diff = stake.diff
        if doc.path not in diff.edited_docs and not any(map(doc.contains, _lost_names(diff))):
            return []  # a name in another letter case is another name, so the page need not be parsed
        return self._imports_and(library_names.claims_in_a_change(doc, diff), doc, (diff.after, diff.before))

    def _imports_and(self, others: Iterable[Claim], doc: File, states: tuple[Project, ...]) -> list[Claim]:
        """Where an import settles a name, the other reading of that line is dropped."""
        imports, uses = list(super().claims(doc, states[0])), list(others)
        wanted = {use.name for use in uses}
        alike = (claim for claim in imports if _last(claim.name) in wanted)
        settled = {(_last(one.name), one.line) for one in alike if _is_settled(one, states)}
        return imports + [use for use in uses if (use.name, use.line) not in settled]

    def reader_of(self, claim: Claim) -> ClaimReader:
        return (LIBRARY_NAMES if claim.kind == "member" else SYMBOLS).claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        if claim.kind == "member":
            return library_names.judge(claim, project)
        found = resolve(claim, Modules(project))
        where = Location(found.path, found.line) if found.path else None
        if found.status == "found":
            return Holds(where)
        if found.status == "foreign":
            return NotOurs()
        if found.status == "unknown":
            return _OPEN
        if claim.name.endswith("=)"):
            return Missing(f"{claim.name.partition('(')[0]} takes no keyword {_last(claim.name)}.", where)
        return Missing(f"{claim.name} cannot be imported.", where)

    def fix(self, case: Case) -> Fix:
        if case.claim.kind == "member":
            return fix_of_a_member(case, LIBRARY_NAMES)
        name, code = _last(case.claim.name), case.verdict.code
        if not case.change or not case.was.code:
            known = module_of(case.project.file(code.path)).symbols if code and "(" not in case.claim.name else ()
            return Fix(nearest(name, (symbol.name for symbol in known)), confidence="medium")
        if moved := fix_by_move(case):
            return moved
        rename = find_rename(case.diff, SYMBOLS, name, case.was.code)
        if rename and rename.old.name == name:
            return Fix(f"{rename.new.name} was added; if it replaces {name}, use it here.", rename.where)
        return Fix(code=case.was.code, is_removal=True)


@remembered
def _lost_names(diff: Diff) -> set[str]:
    return lost_imports(diff) | LIBRARY_NAMES.lost_names(diff) | KEYS.lost_names(diff)


def _is_settled(claim: Claim, states: tuple[Project, ...]) -> bool:
    return any(resolve(claim, Modules(project)).status != "unknown" for project in states)


def _last(name: str) -> str:
    """`total` of `tally.total`; `rounding` of `tally.total(rounding=)`."""
    return re.split(r"[.(/]", name.removesuffix("=)"))[-1]


CHECK = SymbolMissing()
