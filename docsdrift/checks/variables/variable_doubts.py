"""Why a variable may work although no reader found it read."""

import posixpath

from ...model.claims import Claim
from ...model.patterns import regex
from ...project import variables
from ...project.diff import Diff
from ...project.files import File
from ...project.foreign import SHARED_WORDS, VENDORS, is_standard
from ...project.memo import remembered
from ...project.occurrences import CODE_AND_CONFIG, as_word, occurrences, occurs
from ...project.programs import programs_of
from ...project.project import Project
from ...project.variables import family
from ..base import Case, Doubt
from ..completeness import Tally
from ..doubts import (
    CHANGE,
    HISTORY,
    doubt,
    enough,
    name_is_a_placeholder,
    still_in_the_code,
    turned_up_elsewhere,
)
from ..told_to_use import is_not_an_instruction, passage_speaks_of_the_past
from ..typos import closest_typo

_SAYS_VARIABLE = regex(r"(?i)\benv(?:iron\w*+|s|vars?)?\b|variable|\bexport|\bset(?:ting)?\b")
_SAYS_OTHERWISE = regex(r"(?i)secrets\.|\b(?:repository|actions?|ci) secret|\bconstant|error code|\bmacro")
_A_MAIN_PREFIX = 0.1  # of the variables that the project reads


def has_own_prefix(name: str, doc: File, project: Project) -> bool:
    """True of FERRY_HOME in a project called ferry."""
    return any(name.lstrip("_").startswith(word + "_") for word in programs_of(project).own_words(doc.path))


def is_a_vendors(name: str, doc: File, project: Project) -> bool:
    """Whether a name starts with that of a well-known library, or of a dependency: SENTRY_DSN."""
    return family(name) in VENDORS or family(name) in _dependencies(project, programs_of(project).folder_of(doc.path))


@remembered
def _dependencies(project: Project, folder: str) -> set[str]:
    packages = [package for place in {"", folder} for package in programs_of(project).packages(place)]
    return {name.rpartition("/")[2].upper() for package in packages for name in package.dependencies}


def is_called_a_variable(claim: Claim) -> bool:
    is_explained = claim.usage == "list" and bool(claim.context.strip())  # a name alone on a line may be a marker
    return claim.usage == "set" or is_explained or bool(_SAYS_VARIABLE.search(f"{claim.context} {claim.section}"))


def family_meant(case: Case) -> str:
    """The first word of a name, or the project's name if it is a typo of that: FERRYBOAT for FERYBOAT_HOME."""
    first_word = family(case.claim.name)
    own_words = programs_of(case.project).own_words(case.doc.path)
    return first_word if first_word in own_words else closest_typo(first_word, own_words) or first_word


@remembered
def typo_of(case: Case) -> variables.Read | None:
    """The project's variable that this name is a typo of: FERY_CACHE_HOME."""
    claim, doc, project = case.claim, case.doc, case.project
    if claim.usage == "read" or _SAYS_OTHERWISE.search(claim.context):
        return None
    if has_own_prefix(claim.name, doc, project) and not _any_applies(_MAY_BE_NO_SETTING, case):
        return None  # the other rules are surer of this one
    reads = _own_variables(project, doc, claim.name[:2])
    meant = closest_typo(claim.name, reads)
    return reads[meant] if meant and not _any_applies(_MAY_BE_READ, case) else None


@remembered
def _own_variables(project: Project, doc: File, start: str) -> dict[str, variables.Read]:
    """A read of each variable with a prefix of the project's that starts with these two letters."""
    own_words = [word for word in programs_of(project).own_words(doc.path) if word[:2] == start]
    families = sorted({family(word + "_") for word in own_words})
    reads = {read.variable.name: read for word in families for read in variables.of_family(project, word)}
    return {name: read for name, read in reads.items() if has_own_prefix(name, doc, project)}


def _any_applies(doubts: tuple[Doubt, ...], case: Case) -> bool:
    return any(one.applies(case) for one in doubts)


@doubt(
    "variable of the system or of another tool",
    "Libraries read this very name: NODE_OPTIONS in a project called node-x.",
)
def libraries_read_it(case: Case) -> bool:
    return is_standard(case.claim.name)


@enough
def is_a_typo(case: Case) -> bool:
    return typo_of(case) is not None


@doubt(
    "variable with no sure owner",
    "It has neither the project's prefix nor one that many of its variables share, so a library may read it: DB_URL.",
    lead_if=lambda case: family_meant(case) != family(case.claim.name),
)
def prefix_is_not_ours(case: Case) -> bool:
    name, doc, project = case.claim.name, case.doc, case.project
    if has_own_prefix(name, doc, project):
        return False
    if not family(name) or family(name) in SHARED_WORDS or is_a_vendors(name, doc, project):
        return True
    relatives = len(variables.names_of_family(project, family(name)))
    return relatives < 2 or relatives < variables.count_all(project) * _A_MAIN_PREFIX


@doubt("name that may be no setting", "The text does not call it a variable, or calls it a constant or a CI secret.")
def is_not_called_a_variable(case: Case) -> bool:
    claim = case.claim
    return claim.usage == "read" or not is_called_a_variable(claim) or bool(_SAYS_OTHERWISE.search(claim.context))


@doubt("name that may be no setting", "The page's own sample uses it: `export APP_URL=...` and then `curl $APP_URL`.")
def is_used_by_a_sample(case: Case) -> bool:
    name, doc = case.claim.name, case.doc
    if name in doc.reading("expanded", lambda: {one.name for one in doc.claims if one.usage == "read"}, {name}):
        return True
    is_expanded = any(spelling in doc.row(case.claim.line) for spelling in (f"${name}", f"${{{name}"))
    return is_expanded and not has_own_prefix(name, doc, case.project)


@doubt("variable is read by tests", "A test reads it, or one beside the page has it: the line may be about those.")
def tests_have_it(case: Case) -> bool:
    name, folder = case.claim.name, posixpath.dirname(case.doc.path) + "/"
    for file in case.project.files_containing("test", name):
        if file.path.startswith(folder) or any(variable.name == name for variable in file.facts.variables):
            return True
    return False


def _is_only_in_plain_text(case: Case) -> bool:
    """Whether only .txt files have the name. They read no variable, and often copy the docs, as llms-full.txt does."""
    files = (file for role in CODE_AND_CONFIG for file in case.project.files_containing(role, case.claim.name))
    return all(file.role == "config" and file.path.endswith(".txt") for file in files)


@doubt(
    "variable is named in the code",
    "Code or configuration has the name, and may read it in a way that no reader knows.",
    lead_if=_is_only_in_plain_text,
)
def is_named_in_the_code(case: Case) -> bool:
    name, project = case.claim.name, case.project
    files = (file for role in CODE_AND_CONFIG for file in project.files_containing(role, name))
    return occurs(project, name, as_word, CODE_AND_CONFIG) or any(file.facts.unparsable for file in files)


def _stands_among_known_ones(case: Case) -> bool:
    """Whether the page's other variables with this prefix are mostly found, so that the way to build them is known."""
    first_word = family(case.claim.name)
    held = {claim.name for claim, _ in case.page.held if family(claim.name) == first_word}
    missing = {other.name for other in case.page.cases if family(other.name) == first_word}
    return Tally(len(held), len(missing)).is_borne_out


def _has_no_setting(case: Case) -> bool:
    """Whether the code lacks the parts to join: "APP_" and `cache.size` or cacheSize, for APP_CACHE_SIZE."""
    name, project = case.claim.name, case.project
    parts = name.split("_")
    for count in range(1, len(parts)):
        start, rest = "_".join(parts[:count]), parts[count:]
        is_a_prefix = count == 1 or start.endswith("_") or project.files_containing("code", start)
        if is_a_prefix and any(project.files_containing("code", joint.join(rest), True) for joint in "_."):
            return False
    return True


def _is_unlikely_to_be_built(case: Case) -> bool:
    """Whether a name with a known prefix is probably not one that the code builds.

    A line that was just written may hold an invented name. In an old one, the rest is often the reader's own key.
    """
    is_a_full_scan = case.project.store.reads_all_options
    return _stands_among_known_ones(case) if is_a_full_scan else _has_no_setting(case)


@doubt(
    "variable could be built from a prefix",
    'The code joins parts of this name at run time: getenv("APP_" + key).',
    lead_if=_is_unlikely_to_be_built,
)
def may_be_built(case: Case) -> bool:
    return variables.may_be_built(case.project, case.claim.name)


@doubt(
    "variable list may not be complete",
    "No variable with this prefix is found, so the code may derive them all from its settings.",
)
def list_is_not_shown_complete(case: Case) -> bool:
    return not variables.of_family(case.project, family_meant(case))


@doubt(
    "definition may have moved",
    'A commit took one read away, but source still has the name, or joins it from parts: "${name}_CFLAGS".',
    HISTORY,
    clears=True,
)
def source_may_still_use_it(case: Case) -> bool:
    if case.is_surely_renamed:
        return False
    name, project = case.claim.name, case.project
    source = (where.path for where in occurrences(project, name, as_word) if project.file(where.path).language)
    return any(map(programs_of(project).is_public, source)) or variables.may_be_built(project, name)


@doubt(
    "definition may have moved",
    "The change added a sign of a read that no reader knows, such as the name in a schema or a new prefix.",
    CHANGE,
)
def may_be_read_in_a_new_way(case: Case) -> bool:
    return _gained_a_sign(case.diff, case.claim.name)


@doubt(
    "word that may be no variable",
    'The page only mentions it, and only an example had it, as a string: class = "COLD_STORAGE".',
    CHANGE,
    clears=True,
)
def was_only_a_string_of_an_example(case: Case) -> bool:
    before, place = case.diff.before, case.was.code
    if not place or not case.claim.is_loose or programs_of(before).is_public(place.path):
        return False
    return not any(variables.reads(before, case.claim.name))


@doubt(
    "variable with no sure owner",
    "The code only had a field of that name, and the page has no other variable of its file: data_dir for DATA_DIR.",
    HISTORY,
    clears=True,
)
def was_only_a_field(case: Case) -> bool:
    name, place = case.claim.name, case.was.code
    if not place or has_own_prefix(name, case.doc, case.project) or case.diff.before.file(place.path).contains(name):
        return False
    beside = (claim.name for claim, verdict in case.page.held if verdict.code and verdict.code.path == place.path)
    return all(has_own_prefix(other, case.doc, case.project) for other in beside) and case.claim.usage != "list"


@remembered
def _gained_a_sign(diff: Diff, name: str) -> bool:
    """Whether any one file gained a sign of reading the variable.

    A field that moves to a base class is lost from one file and gained by another.
    """
    count = variables.count_signs_of_a_read
    return any(count(new, name) > count(old, name) for old, new in diff.code)


_MAY_BE_NO_SETTING = (is_not_called_a_variable, is_used_by_a_sample)
_MAY_BE_READ = (is_named_in_the_code, may_be_built, tests_have_it)
DOUBTS = (
    libraries_read_it,
    passage_speaks_of_the_past,
    is_a_typo,
    prefix_is_not_ours,
    name_is_a_placeholder,
    *_MAY_BE_NO_SETTING,
    *_MAY_BE_READ,
    is_not_an_instruction,
    list_is_not_shown_complete,
    was_only_a_string_of_an_example,
    was_only_a_field,
    may_be_read_in_a_new_way,
    turned_up_elsewhere,
    still_in_the_code,
    source_may_still_use_it,
)
