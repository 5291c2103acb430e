"""Docs name an environment variable that nothing reads."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..docs.names import is_placeholder
from ..model.claims import Claim, fold
from ..model.findings import Location, Verdict, unknown
from ..project import variables
from ..project.files import File
from ..project.foreign import SHARED_WORDS, VENDORS, is_standard, is_system_variable
from ..project.programs import programs_of
from ..project.roles import Role
from ..project.variables import family
from ..project.view import Project
from .losses import versions
from .rules import Definition, Rules, Watched, absent, broken, holds, nearest
from .slips import meant

_NAME = re.compile(r"\b_?[A-Z][A-Z0-9]*+(?>(?:_++[A-Z0-9]++)+)\b")
_SAYS_VARIABLE = re.compile(r"\benv(?:iron\w*+|s|vars?)?\b|variable|\bexport|\bset(?:ting)?\b", re.IGNORECASE)
_STORED_ELSEWHERE = re.compile(r"secrets\.|\b(?:repository|actions?|ci) secret|\bconstant|error code|\bmacro", re.I)


class EnvUndefined(Rules):
    kind = "variable"

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        name, programs = claim.name, programs_of(project)
        if is_system_variable(name, frozenset()) and is_system_variable(name, programs.own_words(doc.path)):
            return unknown("variable of the system or of another tool")
        reads = variables.reads(project, name)
        # A workflow that still passes the name on is a leftover, unless the page is about it.
        if read := next((r for r in reads if r.file.path[0] != "." or programs.is_about(doc, r.file.path)), None):
            return holds(read.location)
        spellings = variables.spellings(project, name)
        if claim.setting == "set":  # that the code sets it too does not help the reader who is told to
            spellings = (where for where in spellings if not variables.is_only_set(project, name, where))
        if spelled := next(spellings, None):
            return holds(spelled) if "_" in name or claim.setting == "set" else unknown("word that may be no variable")
        if claim.setting != "set" and (export := next(variables.exports(project, name), None)):
            return holds(export)
        for binder, prefix in variables.prefixes(project, name):
            if key := variables.bound_key(project, name, binder, prefix):
                return holds(key)
        return absent("variable with no sure owner", f"Nothing reads the environment variable {name}.")

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        name, own = claim.name, _has_own_prefix(claim.name, doc, project)
        if is_standard(name):
            return verdict._replace(reason="variable of the system or of another tool")
        if slip := _slip(claim, doc, project):
            return broken(verdict._replace(code=slip.location, suggestion=f"Did you mean {slip.variable.name}?"), False)
        if not own and (family(name) in ("", *SHARED_WORDS) or _is_a_vendors(name, doc, project)):
            return verdict
        if not own and variables.families(project)[family(name)] < 2:
            return verdict
        if is_placeholder(name):
            return unknown("placeholder")
        if reason := _doubt(claim, doc, project):
            return verdict._replace(reason=reason)
        relatives = variables.of_family(project, family(name))
        suggestion = nearest(name, (read.variable.name for read in relatives))
        where = Location(relatives[0].file.path) if relatives else None
        return broken(verdict._replace(code=where, suggestion=suggestion), own)

    def review(self, claim: Claim, now: Verdict, then: Verdict, before: Project, after: Project) -> Verdict:
        def gained() -> bool:
            pairs = (*versions("code", before, after), *versions("config", before, after))
            return any(_hints(claim.name, new) > _hints(claim.name, old) for old, new in pairs)

        return unknown("definition may have moved") if after.once(("hints", claim.name), gained) else now

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        if role not in ("code", "config"):
            return
        facts = file.facts
        yield from ((variable.name, "read") for variable in facts.variables)
        yield from ((prefix.text, prefix.automatic) for prefix in facts.prefixes)
        yield from ((flag.names[0].lstrip("-"), "flag") for flag in facts.flags if len(flag.names[0]) > 3)
        if file.language and _NAME.search(file.text):
            literals = file.literals.words
            yield from ((name, name in literals) for name in set(_NAME.findall(file.source.text)))
        if facts.prefixes:
            yield from ((word, "key") for word in file.literals.words if len(word) > 2)

    def is_traced(self, claim: Claim, doc: File, project: Project) -> bool:
        if not _has_own_prefix(claim.name, doc, project) or not _is_called_a_variable(claim):
            return False
        return _is_in_the_code(claim.name, project)

    def key(self, claim: Claim, project: Project) -> str:
        cut = max((len(prefix.text) for _, prefix in variables.prefixes(project, claim.name)), default=0)
        return claim.name[cut:]

    def traces(self, claim: Claim, file: File) -> int:
        if file.facts.unparsable:
            return super().traces(claim, file) * (1 + file.data.count(claim.name.encode()))
        built = sum(claim.name.startswith(prefix.text) for prefix in file.facts.prefixes if not prefix.automatic)
        # A field or a key of this name, in any letter case, may be bound by a settings class.
        needle = claim.name.lower().encode()
        if not file.language or ("_" not in claim.name) or needle not in file.data.lower():
            return built
        return built + len(
            re.findall(rf"""^[ \t]*+["']?{re.escape(claim.name)}["']?\??:""", file.source.text, re.I | re.M)
        )

    def definitions(self, file: File) -> Iterable[Definition]:
        read = {variable.name: variable.line for variable in reversed(file.facts.variables)}
        spelled = {word: lines[0] for word, lines in file.literals.words.items() if _NAME.fullmatch(word)}
        return sorted((Definition(name, line) for name, line in {**spelled, **read}.items()), key=lambda one: one.line)

    def trail(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Sequence[str]:
        is_likely = claim.setting != "read" and _is_called_a_variable(claim)
        if not is_likely and not _has_own_prefix(claim.name, doc, project):
            return ()
        is_shared = _is_a_vendors(claim.name, doc, project) or _is_in_the_code(claim.name, project)
        if is_shared and not _has_own_prefix(claim.name, doc, project):
            return ()  # no longer read here, but most likely by a dependency
        if binders := [file.path for file, prefix in variables.prefixes(project, claim.name) if prefix.text]:
            return binders[:2] + [read.file.path for read in variables.of_family(project, family(claim.name))[:1]]

        def files() -> list[str]:
            busiest = sorted(project.defining("variable"), key=lambda file: -len(file.facts.variables))
            relatives = (read.file for read in variables.of_family(project, family(claim.name)))
            ranked = (file.path for file in dict.fromkeys((*relatives, *busiest)) if file.facts.variables)
            most = 6 if variables.of_family(project, family(claim.name)) else 2
            return list(islice((path for path in ranked if programs_of(project).is_about(doc, path)), most))

        return project.once(("variable files", family(claim.name), doc.path), files)


def _hints(name: str, file: File) -> int:
    """Signs of a read that no reader knows: the name in a schema or as an identifier, or a prefix beside the rest."""
    if not file.language:
        return int(name.encode() in file.data and variables.mentions(file, name))
    hints = len(re.findall(rf"(?<!env\.)\b{name}\b", file.source.shape)) if file.language == "javascript" else 0
    for cut in (match.start() for match in re.finditer("(?<=[A-Z0-9])_", name)):
        if fold(name[cut:]).encode() in file.folded and fold(name[:cut]).encode() in file.folded:
            # In lower case, a prefix is also the program's name, so the line has to say what it is for.
            quoted = rf"""["'`]{name[:cut]}_?["'`]"""
            hints += len(re.findall(rf"{quoted}|(?i:(?:prefix|env)[^\n]{{0,40}}?{quoted})", file.source.text))
        if b"Settings" in file.data:  # a field, whose prefix a subclass may give
            hints += len(re.findall(rf"(?m)^ ++{name[cut + 1 :].lower()}:", file.source.text))
    return hints


def _is_in_the_code(name: str, project: Project) -> bool:
    return any(variables.mentions(file, name) for file in project.holding("code", name))


def _is_a_vendors(name: str, doc: File, project: Project) -> bool:
    """Whether a name starts with that of a well-known library, or of a dependency."""

    def words() -> set[str]:
        uses = (use for folder in {"", home} for package in programs.packages(folder) for use in package.dependencies)
        return {use.rpartition("/")[2].upper() for use in uses}

    programs = programs_of(project)
    home = programs.folder_of(doc.path)
    return family(name) in VENDORS or family(name) in project.once(("dependencies", home), words)


def _has_own_prefix(name: str, doc: File, project: Project) -> bool:
    return any(name.lstrip("_").startswith(word + "_") for word in programs_of(project).own_words(doc.path))


def _slip(claim: Claim, doc: File, project: Project) -> variables.Read | None:
    """The variable of the project's own that a name is a slip for."""
    name, own = claim.name, programs_of(project).own_words(doc.path)
    if claim.setting == "read" or _STORED_ELSEWHERE.search(claim.context):
        return None
    if _has_own_prefix(name, doc, project) and not _doubt(claim, doc, project):
        return None  # certain without this
    words = sorted({family(word + "_") for word in own if word[:2] == name[:2]})
    reads = {read.variable.name: read for word in words for read in variables.of_family(project, word)}
    found = meant(name, (known for known in reads if _has_own_prefix(known, doc, project)))
    return reads[found] if found and not _may_be_read(name, project) else None


def _is_called_a_variable(claim: Claim) -> bool:
    is_explained = claim.setting == "list" and bool(claim.context.strip())  # a name alone on a line may be a marker
    return claim.setting == "set" or is_explained or bool(_SAYS_VARIABLE.search(f"{claim.context} {claim.section}"))


def _doubt(claim: Claim, doc: File, project: Project) -> str:
    """Why a name of the project's family may work although no reader found it read."""
    name = claim.name
    if claim.setting == "read" or not _is_called_a_variable(claim) or _STORED_ELSEWHERE.search(claim.context):
        return "name that may be no setting"
    if name in doc.reading("expanded", lambda: {one.name for one in doc.claims if one.setting == "read"}, {""}):
        return "name that may be no setting"  # the page's own sample uses it
    if not _has_own_prefix(name, doc, project) and re.search(rf"\$\{{?{name}", doc.row(claim.line)):
        return "name that may be no setting"  # something else provides it
    folder = doc.path.rpartition("/")[0]
    beside = (path for path in project.paths("test") if path.startswith(folder + "/"))
    if any(name.encode() in project.file(path).data for path in beside):
        return "variable is read by tests"
    return _may_be_read(name, project)


def _may_be_read(name: str, project: Project) -> str:
    files = (*project.holding("code", name), *project.holding("config", name))
    if any(variables.mentions(file, name) or file.facts.unparsable for file in files):
        return "variable is named in the code"
    understood = set()
    for binder, prefix in variables.prefixes(project, name):
        if variables.binds_only_options(binder, prefix) and not binder.facts.openings:
            understood.add((binder.path, prefix.text))
        elif prefix.text and (not prefix.automatic or project.holding("code", name.rpartition("_")[2], True)):
            return "variable could be built from a prefix"
    for cut in (match.end() for match in re.finditer("(?<=[A-Z0-9])_", name)):
        start, end, word = name[:cut], name[cut - 1 :], name[: cut - 1]
        joined = rf"""{word}(?<!\w{word})(?:_(?:["'`*({{%\[$]|#\{{)|["'] *+\+)"""
        for file in (file for file in project.holding("code", start) if (file.path, start) not in understood):
            if re.search(joined, file.source.text):
                return "variable could be built from a prefix"
        for file in project.holding("code", end):
            if re.search(rf"""["'}}s]{end}["'`]""", file.source.text):
                return "variable could be built from a prefix"
    if project.shelf.work.closed_folders or any(file.is_unreadable and file.language for file in project.troubled()):
        return "source file not readable"
    if any(found.name == name for file in project.holding("test", name) for found in file.facts.variables):
        return "variable is read by tests"
    return ""


RULES = EnvUndefined()
