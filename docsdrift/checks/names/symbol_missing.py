"""Docs use a name of this project's library that is gone.

A claim of kind "symbol" is an import, and imports.py judges it. One of kind "member" is any other use,
and library_names.py judges it.
"""

import re
from collections.abc import Iterable

from ...docs.names import is_placeholder
from ...model.claims import Claim
from ...model.names import words
from ...model.verdicts import Unknown, Verdict
from ...project.diff import Diff
from ...project.files import ClaimReader, File
from ...project.members import members_named
from ...project.memo import remembered
from ...project.modules import exports_of, is_distributed
from ...project.project import Project
from ...project.renames import find_rename
from ..base import Case, Check, Fix, Stake
from ..doubts import always, doubt, only_for
from ..near_misses import nearest
from ..only_leads import gives_only_leads
from . import imports, leftovers, library_names, lost_members, named_together
from .imports import IMPORTS, lost_imports
from .instead import what_there_is
from .kind import KEYS, LIBRARY_NAMES
from .member_fix import fix_of_a_member
from .moved_modules import fix_by_move, in_full_if_moved

_MADE_UP = frozenset({"my", "your", "some", "foo", "new", "custom", "example"})


@doubt(
    "module may be the reader's own",
    "The project is not installed under this name: `from app import models`.",
    lead_if=always,
)
def module_is_not_distributed(case: Case) -> bool:
    return case.claim.usage == "python" and not is_distributed(case.project, case.claim.name.partition(".")[0])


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
    kind = IMPORTS
    more_kinds = (LIBRARY_NAMES, KEYS)
    doubts = (
        module_is_not_distributed,
        name_is_made_up,
        module_may_be_virtual,
        named_together.is_only_named_beside_ours,
        only_for("member", lost_members.is_about_another_package),
        only_for("member", leftovers.has_a_namesake),
        only_for("member", leftovers.name_is_still_used),
        only_for("member", lost_members.was_written_anew),
        only_for("member", leftovers.may_have_been_an_override),
        only_for("member", leftovers.keyword_may_be_translated),
        only_for("member", leftovers.is_a_word_after_a_call),
        only_for("member", lost_members.owner_was_handed_over),
    )

    def at_stake(self, diff: Diff) -> set[str]:
        return _lost_names(diff)

    def claims(self, doc: File, project: Project, stake: Stake | None = None) -> Iterable[Claim]:
        if not stake:
            placed = self._with_no_change(doc, project, skips_the_plain=gives_only_leads(project, self.id))
            return [*placed, *named_together.claims_beside_ours(doc, project)]
        diff = stake.diff
        if doc.path not in diff.edited_docs and not any(map(doc.contains, _lost_names(diff))):
            return []  # a name in another letter case is another name, so the page need not be parsed
        uses = (use for use in library_names.claims_in_a_change(doc, diff) if not _is_given_to_what_went(use, diff))
        claims = self._imports_and(uses, doc, (diff.after, diff.before))
        return [in_full_if_moved(claim, doc, diff) for claim in claims]

    def claims_if_written(self, doc: File, project: Project) -> Iterable[Claim]:
        """The claims of a full scan, and the names after an open class or a new object of the project."""
        after_an_owner = library_names.claims_after_an_owner(doc, project)
        sure = (claim for claim in after_an_owner if library_names.is_surely_a_member(claim, doc))
        return [*self._with_no_change(doc, project, skips_the_plain=False), *sure]

    def _with_no_change(self, doc: File, project: Project, skips_the_plain: bool) -> list[Claim]:
        uses = library_names.claims_in_a_full_scan(doc, project, skips_the_plain)
        sure = (use for use in uses if use.usage != "member" or library_names.is_surely_a_member(use, doc))
        claims = self._imports_and(sure, doc, (project,))
        return [claim for claim in claims if claim.usage != "namespace"]  # a build may generate such a class

    def is_closed(self, case: Case) -> bool:
        return case.claim.kind != "member" or library_names.has_a_closed_owner(case.claim, case.doc, case.project)

    def names_beside(self, case: Case) -> Iterable[str]:
        if case.claim.usage == "name" and (partner := named_together.partner_of(case.claim, case.doc, case.project)):
            return named_together.names_near(partner, case.project)
        return library_names.names_of_its_owner(case.claim, case.project) if case.claim.kind == "member" else ()

    def _imports_and(self, others: Iterable[Claim], doc: File, states: tuple[Project, ...]) -> list[Claim]:
        """Where an import settles a name, the other reading of that line is dropped."""
        imported, uses = list(super().claims(doc, states[0])), list(others)
        wanted = {use.name for use in uses}
        alike = (claim for claim in imported if _last(claim.name) in wanted)
        settled = {(_last(one.name), one.line) for one in alike if _is_settled(one, states)}
        return imported + [use for use in uses if (use.name, use.line) not in settled]

    def reader_of(self, claim: Claim) -> ClaimReader:
        return (LIBRARY_NAMES if claim.kind == "member" else IMPORTS).claim_reader

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        return (library_names.judge if claim.kind == "member" else imports.judge)(claim, project)

    def fix(self, case: Case) -> Fix:
        if case.claim.kind == "member" and not case.change:
            title = "It takes" if case.claim.usage == "keyword" else "It has"
            instead = what_there_is(case.claim.name, sorted(self.names_beside(case)), title)
            partner = named_together.partner_of(case.claim, case.doc, case.project)
            return Fix(instead, partner.location if partner else None, confidence="medium")
        if case.claim.kind == "member":
            return fix_of_a_member(case, LIBRARY_NAMES)
        name, code = _last(case.claim.name), case.verdict.code
        if not case.change or not case.was.code:
            known = exports_of(case.project.file(code.path)).bound if code else ()
            elsewhere = imports.where_it_is(case.claim, case.project)
            return Fix(elsewhere or nearest(name, (symbol.name for symbol in known)), confidence="medium")
        if moved := fix_by_move(case):
            return moved
        rename = find_rename(case.diff, IMPORTS, name, case.was.code)
        if rename and rename.old.name == name:
            return Fix(f"{rename.new.name} was added; if it replaces {name}, use it here.", rename.where)
        return Fix(code=case.was.code, is_removal=True)


@remembered
def _lost_names(diff: Diff) -> set[str]:
    return lost_imports(diff) | LIBRARY_NAMES.lost_names(diff) | KEYS.lost_names(diff)


def _is_given_to_what_went(claim: Claim, diff: Diff) -> bool:
    """True of `limit` in `fetch(limit=3)` once fetch itself is gone: one fault gives one finding."""
    called = claim.scope[-1] if claim.usage == "keyword" and claim.scope else ""
    return called in _lost_names(diff) and not members_named(diff.after, called)


def _is_settled(claim: Claim, states: tuple[Project, ...]) -> bool:
    return not all(isinstance(imports.judge(claim, project), Unknown) for project in states)


def _last(name: str) -> str:
    """Returns `total` for `tally.total`."""
    return re.split(r"[./\\]", name)[-1]


CHECK = SymbolMissing()
