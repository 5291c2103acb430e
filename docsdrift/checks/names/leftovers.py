"""Doubts about a library's name that lost its declaration, and is still somewhere in the product."""

from ...model.findings import Location
from ...model.names import is_distinctive
from ...project.members import definitions_named, family_of, member_at, product_files
from ...project.occurrences import as_member, as_name, as_string
from ...project.words import spells
from ...text.languages import language_named
from ..base import Case
from ..doubts import CHANGE, TREE, doubt
from .library_names import is_a_python_keyword, namesakes_of, owner_of

_LINES_OF_ANNOTATIONS = 4  # that are read with a method's name


@doubt("a namesake is left", "The line may mean another type's member of that name, or an inherited one.", CHANGE)
def has_a_namesake(case: Case) -> Location | None:
    _, family = owner_of(case.claim, case.project)
    is_ruled_out = bool(case.was.name) and not (family and family.is_open)
    namesakes = [] if is_ruled_out else namesakes_of(case.project, case.claim.name)
    return next((one.location for one in namesakes if one.member.role != "parameter" or case.claim.context), None)


def _is_a_keyword_that_its_file_lacks(case: Case) -> bool:
    """Whether an imported function is given a keyword that its file does not spell, as an alias would need."""
    called = definitions_named(case.project, case.claim.scope[-1]) if is_a_python_keyword(case.claim) else []
    return bool(called) and not any(spells(found.file, case.claim.name) for found in called)


def _got_a_shim(case: Case) -> bool:
    """Whether the change wrote the name as a string where it took it out: `if name == "old"` in __getattr__."""
    if not (case.was.code and (case.was.name or case.claim.usage == "described")):
        return False
    path, name = case.was.code.path, case.claim.name
    return len(as_string(case.diff.after.file(path), name)) > len(as_string(case.diff.before.file(path), name))


@doubt(
    "name is still in the code",
    "The page does not say whose it is, and the code still uses such a name: `client.max_rows` of a dependency.",
    TREE | CHANGE,
    clears_if=_got_a_shim,
    lead_if=_is_a_keyword_that_its_file_lacks,
)
def name_is_still_used(case: Case) -> Location | None:
    name, form = case.claim.name, as_name
    if case.change and (case.was.name or case.claim.usage == "described"):
        form = as_string  # its owner is known, so only a shim can keep it: `if name == "old"` in __getattr__
    elif case.change:
        was = member_at(case.diff.before, case.was.code, name)
        form = as_member if was and was.role in ("option", "key", "parameter") else as_name
    files = (file for file in product_files(case.project, name) if file.language not in ("", "shell"))
    return next((Location(file.path, line) for file in files for line in form(file, name)), None)


@doubt("method may be inherited", "Its class extends a dependency's, so what went may only have overridden it.", CHANGE)
def may_have_been_an_override(case: Case) -> bool:
    was = member_at(case.diff.before, case.was.code, case.claim.name)
    family = family_of(case.project, was.owner) if was and was.role == "function" and was.owner else None
    if not family or not family.foreign_bases or not case.was.code:
        return False
    file, line = case.diff.before.file(case.was.code.path), case.was.code.line
    head = "\n".join(file.code_rows[max(0, line - _LINES_OF_ANNOTATIONS) : line])
    return language_named(file.language).override in head  # with no such word, any method may override


@doubt(
    "function has a decorator",
    "It may rename, add or swallow keywords: @renamed_arguments(OLD).",
    TREE | CHANGE,
    lead_if=_is_a_keyword_that_its_file_lacks,
)
def keyword_may_be_translated(case: Case) -> bool:
    called = definitions_named(case.project, case.claim.scope[-1]) if is_a_python_keyword(case.claim) else []
    above = (file.row(member.line - 1).strip() for file, member in called)
    return any(row.startswith(("@", ")")) and "dataclass" not in row for row in above)


@doubt(
    "name of an unknown owner", "One plain word at the end of a chain may be any object's: `open().close()`.", CHANGE
)
def is_a_word_after_a_call(case: Case) -> bool:
    claim = case.claim
    return claim.usage == "member" and not claim.scope and not is_distinctive(claim.name)
