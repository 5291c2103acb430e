"""composer.json."""

from ...model.facts import Facts, Package, Program
from . import json_data
from .data import unique


def read(path: str, text: str) -> Facts:
    data = json_data.parse(text)
    entries = unique([data.text("bin"), *data.strings("bin")])
    programs = (Program(entry.rpartition("/")[2], data.line("bin"), entry.removeprefix("./")) for entry in entries)
    package = Package(data.text("name"), unique([*data.table("require"), *data.table("require-dev")]))
    return Facts(programs=tuple(programs), package=package, unparsable=data.broken)
