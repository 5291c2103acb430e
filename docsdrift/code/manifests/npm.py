"""package.json."""

from collections.abc import Iterator

from ...model.facts import Facts, Package, Program, Task
from . import json_data
from .data import Data, unique

_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def read(path: str, text: str) -> Facts:
    data = json_data.parse(text)
    package = Package(
        data.text("name"),
        unique(name for table in _DEPENDENCIES for name in data.table(table)),
        data.get("private") in (True, "true"),
    )
    scripts = (
        Task("script", name, data.line("scripts", name), data.text("scripts", name)) for name in data.table("scripts")
    )
    return Facts(programs=tuple(_programs(data)), tasks=tuple(scripts), package=package, unparsable=data.broken)


def _programs(data: Data) -> Iterator[Program]:
    entries = {data.text("name"): data.text("bin")} | {name: data.text("bin", name) for name in data.table("bin")}
    for name, entry in entries.items():
        if name and entry:
            yield Program(name.rpartition("/")[2], data.line("bin", name), entry.removeprefix("./"))
