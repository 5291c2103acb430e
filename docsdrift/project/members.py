"""The members that a project defines: its library's names, config keys and MCP tools."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from typing import NamedTuple

from ..code import interfaces
from ..code.declarations import declarations
from ..code.manifests import kind_of
from ..code.members import MemberReading
from ..model.budget import in_time
from ..model.findings import Location
from ..model.members import Member
from ..model.names import fold
from ..model.patterns import regex
from ..text.keys import FORMATS, keys_in
from ..text.languages import language_named
from .files import File
from .memo import remembered
from .occurrences import ALL_BUT_TESTS
from .programs import programs_of, stem
from .project import Project
from .roles import without_package
from .words import spells, words_of

_WITH_A_READER = ("python", "javascript", "go", "rust")  # of what no row can say: struct tags, zod, MCP tools
_SAMPLE_NAME = regex(r"(?i)^[^/]++$|(?:conf|setting|sample|example|default|server)[^/]*+$")  # or at the top
_EXAMPLES = regex(r"(?:^|[/_-])(?:examples?|demos?|benchmarks?)(?:[_-]\w++)?/")  # typing-examples/
# @mcp.tool, add_tool(, NewTool( and Tool{. It starts with plain text, which is searched for fastest.
_MARKS_OF_A_TOOL = regex(rb"ool(?:(?<=[.@_]tool)\b|(?<=Tool)[({])")
_BEFORE_A_DEFINITION = {"python": ("class ", "def ", "\n"), "go": ("type ", "func ", ") ", "\t")}
_LARGEST_DATA = 600_000  # bytes


class Found(NamedTuple):
    file: File
    member: Member

    @property
    def location(self) -> Location:
        return Location(self.file.path, self.member.line)


def members_of(file: File) -> Sequence[Member]:
    read = _reader_for(file)
    return file.reading("members", lambda: tuple(map(_undotted, read(file))), ()) if read else ()


def is_understood(file: File) -> bool:
    """Whether some reader knows what a file of this kind declares."""
    if file.language:
        return file.language in _WITH_A_READER or bool(language_named(file.language).declares)
    return file.is_manifest or _reader_for(file) is not None


def _reader_for(file: File) -> Callable[[File], Sequence[Member]] | None:
    if file.role not in ALL_BUT_TESTS or file.is_generated:
        return None
    if interfaces.data_file_of(file.path):
        return _of_an_interface
    if file.language:
        return _of_source if file.language in _WITH_A_READER else _of_a_row
    if len(file.data) > _LARGEST_DATA or kind_of(file.path) or file.path.startswith(".") or "/." in file.path:
        return None
    if file.path.endswith(".json") and b'"properties"' in file.data:
        return _of_a_schema
    return _of_a_sample if _SAMPLE_NAME.search(file.path) else None


def _of_a_row(file: File) -> Sequence[Member]:
    members = [member for member in declarations(file.source) if not member.is_private]
    # C# writes [Retry] for the class RetryAttribute.
    attributes = (one for one in members if file.language == "csharp" and re.fullmatch(r"\w+Attribute", one.name))
    return members + [one._replace(name=one.name.removesuffix("Attribute")) for one in attributes if one.role == "type"]


def _of_an_interface(file: File) -> Sequence[Member]:
    if file.language:  # Terraform, whose variables and outputs may share a name
        return [one._replace(owner=file.row(one.line).partition('"')[0].strip()) for one in _of_a_row(file)]
    return list(interfaces.read(file.path, file.text))


def _of_source(file: File) -> Sequence[Member]:
    reader = import_module(f"..code.{file.language}.members", __package__)
    text = file.source.raw if file.language == "rust" else file.text  # without Rust's tests
    members: Sequence[Member] = reader.read(text)
    return members


def _of_a_schema(file: File) -> Sequence[Member]:
    reading = MemberReading(file.text, "javascript")
    for opening, name in reading.schemas_in(max(0, reading.shape.find("{"))):
        reading.read_table(opening, "key", name)
    return reading.members()


def _of_a_sample(file: File) -> Sequence[Member]:
    """The keys of a sample config, such as config.example.yaml or server.yml.dist."""
    formats = [FORMATS[ending] for ending in file.path.lower().split(".")[1:] if ending in FORMATS]
    keys = keys_in(file.text, formats[0]) if formats else []
    return [Member("key", key.path[-1], key.line, "".join(key.path[-2:-1]), is_sample=True) for key in keys]


def _undotted(member: Member) -> Member:
    """A dotted key as a member of its section: "server.port" is port, in the section server."""
    sections, _, name = member.name.rpartition(".")
    if member.role != "key" or not sections:
        return member
    return member._replace(name=name, owner=sections.rpartition(".")[2])


def product_files(project: Project, name: str) -> Iterator[File]:
    """The product's files that have a name in some spelling. The ones that a change touched come first."""
    files = [file for role in ALL_BUT_TESTS for file in project.files_containing(role, name, any_spelling=True)]
    files.sort(key=lambda file: file.path not in project.compared_at)
    return (file for file in files if is_product(file.path, project))


@remembered
def files_with_word(project: Project, name: str) -> list[File]:
    """The product's files that have a name as a whole word, in any spelling. For a scan that asks of many names."""
    searched = _searched_for_words(project)
    return [file for file in _with_all_words(project, name) if file in searched]


@remembered
def is_spelled(project: Project, name: str) -> bool:
    """Whether the product has a name just as it is written, be it in a comment."""
    return any(spells(file, name) for file in files_with_word(project, name))


@remembered
def is_a_word_of_the_code(project: Project, name: str) -> bool:
    """Whether the product has each word of a name as a whole word, in any spelling."""
    return all(files_with_word(project, word.decode()) for word in words_of(name))


def _with_all_words(project: Project, name: str) -> list[File]:
    """The files, but for tests, that have each word of a name: both server and port for server.port."""
    words = words_of(name)
    found: list[File] = []
    for role in ALL_BUT_TESTS:
        files = project.files_with_word(role, words[0]) if words else project.files(role)
        for word in words[1:]:
            with_this_too = set(project.files_with_word(role, word))
            files = [file for file in files if file in with_this_too]
        found += files
    return found


@remembered
def _searched_for_words(project: Project) -> set[File]:
    """The product's source, and its data files that may declare a member."""
    return {file for file in in_time(_all_of_the_product(project)) if file.language or _reader_for(file)}


@remembered
def _all_of_the_product(project: Project) -> list[File]:
    return [file for role in ALL_BUT_TESTS for file in project.files(role) if is_product(file.path, project)]


def is_product(path: str, project: Project) -> bool:
    """Whether a file is part of the product. Examples define names of their own, which are nobody's interface."""
    return _is_product(project, path)


@remembered
def _is_product(project: Project, path: str) -> bool:
    return programs_of(project).is_public(path) and not is_an_example(path)


def is_an_example(path: str) -> bool:
    return bool(_EXAMPLES.search(without_package(path)))


@remembered
def members_named(project: Project, name: str, any_spelling: bool = False) -> list[Found]:
    return list(_named_in(project, product_files(project, name), name, any_spelling))


@remembered
def definitions_named(project: Project, name: str) -> list[Found]:
    """The types and functions of this name. Files that only use it are not parsed, where that is plain to see."""
    files = (file for file in product_files(project, name) if may_define(file, name))
    return [one for one in _named_in(project, files, name, False) if one.member.role in ("type", "function")]


def may_define(file: File, name: str) -> bool:
    """Whether a file may have a type or function of this name. It is not parsed to tell."""
    starts = _BEFORE_A_DEFINITION.get(file.language)
    return not starts or any(file.contains(start + name) for start in starts) or file.text.startswith(name)


def _named_in(project: Project, files: Iterable[File], name: str, any_spelling: bool) -> Iterator[Found]:
    with_the_word = set(_with_all_words(project, name))
    for file in in_time(files):
        if interfaces.belongs_to_its_folder(file.path):  # see interfaces.py
            continue
        is_spelled_so = any_spelling or file.contains(name) or file.language == "rust"  # serde may respell a field
        if is_spelled_so and (file in with_the_word or file.language == "csharp"):  # Retry is RetryAttribute
            alike = _by_folded_name(file).get(fold(name), [])
            yield from (Found(file, member) for member in alike if any_spelling or member.name == name)


def _by_folded_name(file: File) -> dict[str, list[Member]]:
    def index() -> dict[str, list[Member]]:
        by_name: dict[str, list[Member]] = {}
        for member in members_of(file):
            by_name.setdefault(fold(member.name), []).append(member)
        return by_name

    return file.reading("members by name", index, {})


@remembered
def tools_and_arguments(project: Project, role: str) -> set[str]:
    """The names of all MCP tools, for the role "tool", or of all their arguments."""
    files = filter(_may_register_tools, _all_of_the_product(project))
    return {member.name for file in files for member in members_of(file) if member.role == role}


@remembered
def tools_named(project: Project, name: str) -> list[Found]:
    """The MCP tools of this name, and the arguments of tools."""
    found = _named_in(project, filter(_may_register_tools, product_files(project, name)), name, False)
    return [one for one in found if one.member.role in ("tool", "argument")]


@remembered
def _may_register_tools(file: File) -> bool:
    return file.language in _WITH_A_READER and bool(file.contains("inputSchema") or _MARKS_OF_A_TOOL.search(file.data))


class Family(NamedTuple):
    """A type or function, with all that it inherits from."""

    names: frozenset[str]
    is_open: bool  # it may have members that no reader sees
    foreign_bases: frozenset[str]  # those that the project does not define


@remembered
def family_of(project: Project, name: str) -> Family | None:
    """A type or function with all its bases. None if the project has no such name. Namesakes count as one."""
    pending, is_open = [name], False
    foreign: set[str] = set()
    for current in pending:
        roles = ("type", "function") if current == name else ("type",)
        defined = [member for _, member in definitions_named(project, current) if member.role in roles]
        if not defined and current == name:
            return None
        # A type that stands only on its namesake stands on a dependency's: `type Client = http.Client`.
        if not defined or all(current in member.bases for member in defined):
            foreign.add(current)
        is_open = is_open or any(member.is_open for member in defined)
        further = {base for member in defined for base in member.bases if base}
        pending += sorted(further - set(pending))
    return Family(frozenset(pending), is_open or bool(foreign), frozenset(foreign))


def member_at(project: Project, place: Location | None, name: str) -> Member | None:
    if not place:
        return None
    namesakes = _by_folded_name(project.file(place.path)).get(fold(name), ())
    return next((one for one in namesakes if one.line == place.line), None)


def respelled_keys(project: Project, name: str) -> Iterator[Found]:
    """The keys that are read under a name which the code does not write: by a generator, or in any letter case."""
    for found in members_named(project, name, True):
        key = found.member
        is_alike = key.name == name or (key.spelling == "any case" and key.name.lower() == name.lower())
        if is_alike and key.role == "key" and not key.is_sample:
            yield found


def count_unread(file: File, name: str) -> int:
    """How many places in a file add keys ("*key") or tools ("*tool") that they do not name."""
    return sum(member.role == "unread" and member.name == name for member in members_of(file))


def neighbours(found: Found) -> set[str]:
    """The other names of its struct, section, class or function."""
    file, member = found
    return {one.name for one in members_of(file) if one.owner == member.owner and one.name != member.name}


def within_scope(found: Sequence[Found], names: Sequence[str]) -> list[Found]:
    """The found members whose owner or file is named by the nearest name that names any.

    "Env Var" names EnvVarConfig.
    """
    for name in reversed(names):
        wanted = fold(name.replace(" ", "").strip("`"))
        fitting = [one for one in found if wanted and wanted in _known_as(one)]
        if fitting:
            return fitting
    return []


def _known_as(found: Found) -> tuple[str, ...]:
    owner = fold(found.member.owner)
    return owner, re.sub(r"(?:config|options|settings)$", "", owner), fold(stem(found.file.path))
