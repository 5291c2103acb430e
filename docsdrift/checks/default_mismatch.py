"""A stated default differs from the code's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.claims import Claim, fold
from ..model.facts import DYNAMIC, Value
from ..model.findings import Location, Verdict, unknown
from ..project import variables
from ..project.files import File
from ..project.options import parsed_flags
from ..project.programs import programs_of
from ..project.roles import Role
from ..project.view import Project
from . import amounts
from .ownership import for_subcommand, relevant, subject_of
from .rules import Rules, Watched, absent, broken, holds

_STATIC = ("text", "number", "bool", "duration")
_CONSTANT = "constant "
_SEVERAL = "option with several defaults"
_INDIRECT = "default that is applied elsewhere"


class Default(NamedTuple):
    value: Value
    where: Location
    is_direct: bool = True  # False: told by the help text or by a constant's name


class DefaultMismatch(Rules):
    kind = "default"

    def claims(self, doc: File, project: Project) -> Iterator[Claim]:
        """In some tables each cell has a line of its own, and the finding belongs on the value's."""
        for claim in super().claims(doc, project):
            lines = (line for line in range(claim.line, claim.line + 8) if claim.value in doc.row(line))
            yield claim._replace(line=next(lines, claim.line)) if doc.path.endswith((".rst", ".adoc")) else claim

    def judge(self, claim: Claim, doc: File, project: Project) -> Verdict:
        found = list(
            _flag_defaults(claim, doc, project) if claim.name[0] == "-" else _variable_defaults(claim, doc, project)
        )
        static = [one for one in found if one.value.kind in _STATIC]
        for one in static:
            if amounts.same(claim.value, one.value):
                return holds(one.where, one.value.text)
        real = [one for one in static if not amounts.is_placeholder(one.value)]
        if not real or any(one.value.kind == "dynamic" for one in found):
            return unknown("default is not a static value" if found else "default of an unknown option")
        first = real[0]
        reason = _SEVERAL if len({one.value.text for one in static}) > 1 else "" if first.is_direct else _INDIRECT
        if not reason and (
            claim.setting != "literal"
            and first.value.kind != "bool"
            or not amounts.are_comparable(claim.value, first.value)
        ):
            reason = "default may be a description"
        if not reason and any(one.value.kind == "unset" and one.where.path != first.where.path for one in found):
            reason = _INDIRECT  # another file reads it too, and falls back in its own way
        value = amounts.spelled(first.value, claim.value)
        problem = f"The default of {claim.name} is {value}, not {claim.value}."
        verdict = absent(reason, problem, first.where)._replace(value="" if reason == _SEVERAL else value)
        return verdict._replace(suggestion=f"Change {claim.value} to {value}.")

    def weigh(self, claim: Claim, verdict: Verdict, doc: File, project: Project) -> Verdict:
        if verdict.reason:
            return verdict
        if claim.name.startswith("--no-") or any(name.startswith("--no-") for name in claim.siblings):
            return verdict._replace(reason="default of a negated flag")  # of the flag, or of what it turns off?
        return broken(verdict, certain=amounts.is_number(claim.value))

    def watch(self, file: File, role: Role) -> Iterator[Watched]:
        if role in ("code", "config"):
            for flag in file.facts.flags:
                stated = flag.help if "efault" in flag.help else ""
                yield from ((name, (flag.default[:2], flag.command, stated)) for name in flag.names if len(name) > 2)
            yield from ((variable.name, variable.default[:2]) for variable in file.facts.variables)
            yield from ((_CONSTANT + constant.name, constant.value[:2]) for constant in file.facts.constants)

    def widen(self, names: set[str], before: Project, after: Project) -> set[str]:
        constants = {name.removeprefix(_CONSTANT) for name in names if name.startswith(_CONSTANT)}
        found = {name.lstrip("-") for name in names if not name.startswith(_CONSTANT)}
        found |= {fold(name).replace("default", "") for name in constants if "default" in name.lower()} - {""}
        asked: set[str] = set()
        while constants - asked:
            name = min(constants - asked)
            asked.add(name)
            for facts in (file.facts for file in after.holding("code", name)):
                found |= {
                    own.lstrip("-")
                    for f in facts.flags
                    if f.default[:2] == ("ref", name)
                    for own in f.names
                    if len(own) > 2
                }
                found |= {variable.name for variable in facts.variables if variable.default[:2] == ("ref", name)}
                constants |= {constant.name for constant in facts.constants if constant.value[:2] == ("ref", name)}
        return found

    def traces(self, claim: Claim, file: File) -> int:
        return 0


def resolved(value: Value, file: File, line: int, project: Project) -> Default:
    """A constant of another file counts if the project has one value under that name."""
    for _ in range(4):
        if value.kind != "ref":
            return Default(value, Location(file.path, value.line or line))
        folder = programs_of(project).folder_of(file.path)
        files = [other for other in project.holding("code", value.text) if other.language == file.language]
        files.sort(key=lambda other: not other.path.startswith(folder))
        found = [(other, c.value) for other in files[:40] for c in other.facts.constants if c.name == value.text]
        found = [(other, constant) for other, constant in found if constant[:2] != value[:2]]
        found = [pair for pair in found if pair[0].path.startswith(folder)] or found
        if len({constant[:2] for _, constant in found}) != 1:
            break
        file, value = found[0]
    return Default(DYNAMIC, Location(file.path, line))


def _flag_defaults(claim: Claim, doc: File, project: Project) -> Iterator[Default]:
    subject = subject_of(claim, doc, project)
    if subject is None:
        return
    found = for_subcommand(relevant(parsed_flags(project, claim.name), subject, doc, project), subject, project)
    own = [one for one in found if one.flag.command and one.flag.command[-1] in subject.words]
    for file, flag in own or found:
        default = resolved(flag.default, file, flag.line, project)
        yield default
        if default.value.kind == "unset" or (default.value.kind in _STATIC and amounts.is_placeholder(default.value)):
            yield from _applied_later(claim.name, flag.help, file, flag.line, project)


def _applied_later(name: str, help_text: str, file: File, line: int, project: Project) -> Iterator[Default]:
    """What the code says of a default that the parser does not hold: in the help, or as DEFAULT_<NAME>."""
    from ..docs.defaults import entry_default
    from ..docs.entries import Entry

    if stated := entry_default(Entry((name,), line, 0, ((line, help_text),))):
        yield Default(Value("text", stated.value), Location(file.path, line), False)
        return
    spellings = ("default" + fold(name), fold(name) + "default")
    needles = [spelling.encode("utf-8", "replace") for spelling in spellings]
    for other, words in _default_words(file.language, project):
        for constant in other.facts.constants if any(needle in words for needle in needles) else ():
            if fold(constant.name) in spellings and constant.value.kind in _STATIC:
                yield Default(constant.value, Location(other.path, constant.value.line), False)


def _default_words(language: str, project: Project) -> list[tuple[File, bytes]]:
    """Each file of a language, with the text around its uses of "default", which is much less to search."""

    def around(text: bytes) -> bytes:
        return b" ".join(text[max(0, found.start() - 60) : found.end() + 60] for found in re.finditer(b"default", text))

    def collect() -> list[tuple[File, bytes]]:
        files = project.holding("code", "default", any_spelling=True)
        return [(file, around(file.folded)) for file in files if file.language == language]

    return project.once(("default words", language), collect)


def _variable_defaults(claim: Claim, doc: File, project: Project) -> Iterator[Default]:
    reads = [
        read for read in variables.reads(project, claim.name) if programs_of(project).is_about(doc, read.file.path)
    ]
    in_source = [read for read in reads if read.file.language]  # a compose file's fallback is that file's own
    for file, variable in in_source or reads:
        yield resolved(variable.default, file, variable.line, project)


RULES = DefaultMismatch()
