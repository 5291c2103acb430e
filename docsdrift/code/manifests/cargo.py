"""Cargo.toml."""

from collections.abc import Iterator

from ...model.facts import Facts, Package, Program
from ...text.keys import keys_in
from . import toml_data
from .data import Data, unique

_MAIN = "src/main.rs"


def read(path: str, text: str) -> Facts:
    data = toml_data.parse(text)
    scopes = [(), ("workspace",), *(("target", target) for target in data.table("target"))]
    tables = [(*scope, f"{kind}dependencies") for scope in scopes for kind in ("", "dev-", "build-")]
    package = Package(
        data.text("package", "name"),
        unique(data.text(*table, name, "package") or name for table in tables for name in data.table(*table)),
        data.get("package", "publish") is False,
    )
    programs = list(_binaries(data, text, package.name))
    # A [[bin]] that takes src/main.rs under another name replaces the program named after the package.
    if package.name and not any(known.name == package.name or known.entry == _MAIN for known in programs):
        programs.append(Program(package.name, data.line("package", "name"), _MAIN))
    return Facts(programs=tuple(programs), package=package, unparsable=data.broken)


def _binaries(data: Data, text: str, package: str) -> Iterator[Program]:
    lines = {key.text: key.line for key in keys_in(text, "ini") if key.path == ("bin", "name")}
    for table in data.array("bin"):
        binary = Data(table, {})
        if name := binary.text("name"):
            entry = binary.text("path") or (_MAIN if name == package else f"src/bin/{name}.rs")
            yield Program(name, lines.get(name) or data.line("bin"), entry.removeprefix("./"))
