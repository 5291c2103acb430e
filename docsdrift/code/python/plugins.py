"""Options that no definition in the project shows: fire's, and those of plugins."""

from collections.abc import Iterator

from ...model.facts import UnknownOptions
from .module import Module, Record


def read(module: Module) -> Iterator[Record]:
    if "fire" in module.packages:
        yield from (UnknownOptions("built-names", site.line) for site in module.calls("Fire"))
    if module.has_parser:
        loaders = module.calls("entry_points", "iter_entry_points", "load_setuptools_entrypoints", "with_plugins")
        yield from (UnknownOptions("from-dependency", site.line) for site in loaders)
