"""pyproject.toml: the standard table, and those of Poetry, Flit, PDM, uv and tox."""

from collections.abc import Iterator

from ...model.facts import Facts, Package, Program, Task
from . import toml_data, tox
from .data import Data, entry_module, requirement_names

_POETRY = ("tool", "poetry")
_FLIT = ("tool", "flit", "metadata")
_SCRIPTS = (
    ("project", "scripts"),
    ("project", "gui-scripts"),
    (*_POETRY, "scripts"),
    (*_POETRY, "plugins", "console_scripts"),
    ("tool", "flit", "scripts"),
)
_EXTRAS = (("project", "optional-dependencies"), (*_POETRY, "extras"), (*_FLIT, "requires-extra"))


def read(path: str, text: str) -> Facts:
    data = toml_data.parse(text)
    tasks = (*_extras(data), *tox.from_toml(data, text, "tool", "tox"))
    return Facts(programs=tuple(_programs(data)), tasks=tasks, package=_package(data), unparsable=data.broken)


def _package(data: Data) -> Package | None:
    name = data.text("project", "name") or data.text(*_POETRY, "name")
    name = name or data.text(*_FLIT, "dist-name") or data.text(*_FLIT, "module")
    if not name and not data.strings("tool", "uv", "workspace", "members"):  # only settings for tools
        return None
    private = "Private :: Do Not Upload" in data.strings("project", "classifiers")
    private = private or data.get(*_POETRY, "package-mode") is False
    return Package(name, requirement_names(_requirements(data)), private)


def _requirements(data: Data) -> Iterator[str]:
    for keys in (("project", "dependencies"), (*_FLIT, "requires"), ("tool", "uv", "dev-dependencies")):
        yield from data.strings(*keys)
    for table in (*_EXTRAS, ("dependency-groups",), ("tool", "pdm", "dev-dependencies")):
        for group in data.table(*table):
            yield from data.strings(*table, group)
    groups = [("group", group, "dependencies") for group in data.table(*_POETRY, "group")]
    for listing in (("dependencies",), ("dev-dependencies",), *groups):
        yield from (name for name in data.table(*_POETRY, *listing) if name != "python")


def _programs(data: Data) -> Iterator[Program]:
    for table in _SCRIPTS:
        for name in data.table(*table):
            keys = (*table, name)
            entry = data.text(*keys) or data.text(*keys, "reference") or data.text(*keys, "callable")
            yield Program(name, data.line(*keys), entry_module(entry))


def _extras(data: Data) -> Iterator[Task]:
    for table in _EXTRAS:
        for name in data.table(*table):
            yield Task("extra", name, data.line(*table, name))
    if "optional-dependencies" in data.strings("project", "dynamic"):
        yield Task("extra", "%", data.line("project", "dynamic"))
