"""The versions in a package's manifest, or in a file of pip requirements."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ...model.patterns import regex
from ...model.versions import Registry, Versioned
from ...text.source import Source
from ..manifests import ini, json_data, kind_of, toml_data
from ..manifests.data import Data
from ..manifests.python_calls import keywords, strings_in
from ..manifests.setup_py import arguments_of_setup

# rich[jupyter] >=13,<14 ; python_version < "3.12"
_REQUIREMENT = regex(r"\s*+(\w[\w.-]*+)(?![:+])\s*+(?:\[[^\]]*+\])?([^;#\\]*+)")
_ALIAS = regex(r"npm:(@?[^@]++)@?(.*+)")  # "width": "npm:string-width@^4"
_POETRY = ("tool", "poetry")


def read(path: str, text: str) -> Iterator[Versioned]:
    """The versions that a manifest states. Dependencies that only developers need are left out."""
    match kind_of(path):
        case "package.json":
            return _npm(json_data.parse(text))
        case "Cargo.toml":
            return _cargo(toml_data.parse(text))
        case "composer.json":
            data = json_data.parse(text)
            return chain(_package(data, "php"), _table(data, "php", "require"))
        case "pyproject.toml":
            return _pyproject(text)
        case "setup.cfg":
            return _setup_cfg(text)
        case "setup.py":
            return _setup_py(text)
    return _requirements(enumerate(text.split("\n"), 1))


def _package(data: Data, registry: Registry, *table: str) -> Iterator[Versioned]:
    if name := data.text(*table, "name"):
        yield Versioned("package", name, data.text(*table, "version"), data.line(*table, "version"), registry)


def _table(data: Data, registry: Registry, *table: str) -> Iterator[Versioned]:
    """The requirements in a table of names. For Poetry and Composer, the runtime is one of them."""
    for name in data.table(*table):
        requirement, line = data.text(*table, name) or data.text(*table, name, "version"), data.line(*table, name)
        yield Versioned("runtime" if name == registry else "dependency", name, requirement, line, registry)
        if alias := _ALIAS.fullmatch(requirement):
            yield Versioned("dependency", alias[1], alias[2], line, registry)


def _npm(data: Data) -> Iterator[Versioned]:
    yield from _package(data, "node")
    yield from (one for one in _table(data, "node", "engines") if one.role == "runtime")
    for table in ("peerDependencies", "dependencies", "optionalDependencies"):
        yield from _table(data, "node", table)


def _cargo(data: Data) -> Iterator[Versioned]:
    yield from _package(data, "rust", "package")
    inherited = ("workspace", "package", "version")
    if version := data.text(*inherited):
        yield Versioned("workspace", "", version, data.line(*inherited), "rust")
    for keys in (("package", "rust-version"), ("workspace", "package", "rust-version")):
        if oldest := data.text(*keys):
            yield Versioned("runtime", "rust", f">={oldest}", data.line(*keys), "rust")
    for owner in ((), ("workspace",), *(("target", target) for target in data.table("target"))):
        yield from _table(data, "rust", *owner, "dependencies")


def _pyproject(text: str) -> Iterator[Versioned]:
    data = toml_data.parse(text)
    yield from list(_package(data, "python", "project")) or _package(data, "python", *_POETRY)
    if requirement := data.text("project", "requires-python"):
        yield Versioned("runtime", "python", requirement, data.line("project", "requires-python"), "python")
    extras = [("project", "optional-dependencies", extra) for extra in data.table("project", "optional-dependencies")]
    # The parser gives the line of a list. That of an item is found by its text.
    lines = {row.strip(" \t\"',"): line for line, row in enumerate(text.split("\n"), 1)}
    for listing in (("project", "dependencies"), *extras):
        yield from _requirements((lines.get(item) or data.line(*listing), item) for item in data.strings(*listing))
    yield from _table(data, "python", *_POETRY, "dependencies")


def _setup_cfg(text: str) -> Iterator[Versioned]:
    sections, _ = ini.parse(text)
    metadata, options = ini.section(sections, "metadata"), ini.section(sections, "options")
    name_line, name = metadata.get("name", [(0, "")])[0]
    if name:
        line, version = metadata.get("version", [(name_line, "")])[0]
        is_read_from_elsewhere = ":" in version  # attr: ferry.__version__
        yield Versioned("package", name, "" if is_read_from_elsewhere else version, line, "python")
    for line, requirement in options.get("python_requires", [])[:1]:
        yield Versioned("runtime", "python", requirement, line, "python")
    for listing in (options.get("install_requires", []), *ini.section(sections, "options.extras_require").values()):
        yield from _requirements(listing)


def _setup_py(text: str) -> Iterator[Versioned]:
    source = Source(text, "python")
    given = arguments_of_setup(source)
    if "name" in given and (name := source.string(given["name"])):
        version = given.get("version")
        line = source.line((version or given["name"])[0])
        yield Versioned("package", name, (version and source.string(version)) or "", line, "python")
    if "python_requires" in given and (requirement := source.string(given["python_requires"])):
        yield Versioned("runtime", "python", requirement, source.line(given["python_requires"][0]), "python")
    if "install_requires" in given:
        yield from _requirements(strings_in(source, given["install_requires"]))
    start, end = given.get("extras_require", (0, 0))
    if source.shape.startswith("{", start, end):
        for item in source.arguments(start):
            for listing in source.split(*item, ":")[1:]:
                yield from _requirements(strings_in(source, listing))
    elif source.shape.startswith("dict(", start, end):
        for listing in keywords(source, start + len("dict")).values():
            yield from _requirements(strings_in(source, listing))


def _requirements(items: Iterable[tuple[int, str]]) -> Iterator[Versioned]:
    for line, item in items:
        if match := _REQUIREMENT.match(item):
            yield Versioned("dependency", match[1], match[2].strip(), line, "python")
