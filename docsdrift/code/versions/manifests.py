"""The versions in a package's manifest, or in a file of pip requirements."""

import re
from collections.abc import Iterable, Iterator

from ...model.versions import Versioned
from ...text.source import Source
from ..manifests import ini, json_data, kind_of, toml_data
from ..manifests.python_calls import keywords, strings_in
from ..manifests.setup_py import arguments_of_setup

# rich[jupyter] >=13,<14 ; python_version < "3.12"
_REQUIREMENT = re.compile(r"\s*+(\w[\w.-]*+)(?![:+])\s*+(?:\[[^\]]*+\])?([^;#\\]*+)")
_ALIAS = re.compile(r"npm:(@?[^@]++)@?(.*+)")  # "width": "npm:string-width@^4"
_POETRY = ("tool", "poetry")


def read(path: str, text: str) -> Iterator[Versioned]:
    """Of the dependencies, those that only developers need are left out."""
    match kind_of(path):
        case "package.json":
            return _npm(text)
        case "Cargo.toml":
            return _cargo(text)
        case "composer.json":
            return _composer(text)
        case "pyproject.toml":
            return _pyproject(text)
        case "setup.cfg":
            return _setup_cfg(text)
        case "setup.py":
            return _setup_py(text)
    return _requirements(enumerate(text.split("\n"), 1))


def _npm(text: str) -> Iterator[Versioned]:
    data = json_data.parse(text)
    if name := data.text("name"):
        yield Versioned("package", name, data.text("version"), data.line("version"), "node")
    if engine := data.text("engines", "node"):
        yield Versioned("runtime", "node", engine, data.line("engines", "node"), "node")
    for table in ("peerDependencies", "dependencies", "optionalDependencies"):
        for name in data.table(table):
            requirement, line = data.text(table, name), data.line(table, name)
            yield Versioned("dependency", name, requirement, line, "node")
            if alias := _ALIAS.fullmatch(requirement):
                yield Versioned("dependency", alias[1], alias[2], line, "node")


def _cargo(text: str) -> Iterator[Versioned]:
    data = toml_data.parse(text)
    if name := data.text("package", "name"):
        yield Versioned("package", name, data.text("package", "version"), data.line("package", "version"), "rust")
    inherited = ("workspace", "package", "version")
    if version := data.text(*inherited):
        yield Versioned("workspace", "", version, data.line(*inherited), "rust")
    for keys in (("package", "rust-version"), ("workspace", "package", "rust-version")):
        if oldest := data.text(*keys):
            yield Versioned("runtime", "rust", f">={oldest}", data.line(*keys), "rust")
    targets = [("target", target, "dependencies") for target in data.table("target")]
    for table in (("dependencies",), ("workspace", "dependencies"), *targets):
        for name in data.table(*table):
            requirement = data.text(*table, name) or data.text(*table, name, "version")
            yield Versioned("dependency", name, requirement, data.line(*table, name), "rust")


def _composer(text: str) -> Iterator[Versioned]:
    data = json_data.parse(text)
    if name := data.text("name"):
        yield Versioned("package", name, data.text("version"), data.line("version") or data.line("name"), "php")
    for name in data.table("require"):
        requirement, line = data.text("require", name), data.line("require", name)
        yield Versioned("runtime" if name == "php" else "dependency", name, requirement, line, "php")


def _pyproject(text: str) -> Iterator[Versioned]:
    data = toml_data.parse(text)
    for table in (("project",), _POETRY):
        if name := data.text(*table, "name"):
            yield Versioned("package", name, data.text(*table, "version"), data.line(*table, "version"), "python")
            break
    for keys in (("project", "requires-python"), (*_POETRY, "dependencies", "python")):
        if requirement := data.text(*keys):
            yield Versioned("runtime", "python", requirement, data.line(*keys), "python")
    extras = [("project", "optional-dependencies", extra) for extra in data.table("project", "optional-dependencies")]
    # The parser gives the line of a list. That of an item is found by its text.
    lines = {row.strip(" \t\"',"): line for line, row in enumerate(text.split("\n"), 1)}
    for listing in (("project", "dependencies"), *extras):
        yield from _requirements((lines.get(item) or data.line(*listing), item) for item in data.strings(*listing))
    for name in data.table(*_POETRY, "dependencies"):
        entry = (*_POETRY, "dependencies", name)
        if name != "python":
            requirement = data.text(*entry) or data.text(*entry, "version")
            yield Versioned("dependency", name, requirement, data.line(*entry), "python")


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
