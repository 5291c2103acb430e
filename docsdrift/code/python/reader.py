"""Runs the frameworks that a file mentions and gathers what they find."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TypeVar

from ...model.facts import DYNAMIC, Command, Constant, Facts, Flag, Opening, Prefix, Program, Variable
from .module import Module, Record, TooComplex
from .parse import parse
from .values import constants

# A module, and what the text must hold for it to run. `tables` comes after the parsers: it takes what they left.
_FRAMEWORKS = {
    "argparse": r"add_argument|add_parser|add_option|ArgumentParser|parse_known",
    "typer": r"typer\b",
    "click": r"click\b|cloup",
    "docopt": r"docopt",
    "declared": r"cleo|absl|tornado\.options",
    "tables": r"ption\(|Argument\(|Arg\(|Flag\(",
    "plugins": r"Fire\(|entry_?points|with_plugins",
    "pydantic": r"BaseSettings|SettingsConfigDict",
    "environ": r"env(?<!venv)|Env|ENV|decouple|starlette",
}
_Kind = TypeVar("_Kind", Flag, Variable, Prefix, Command, Opening, Program)


def read_facts(text: str, marked: bool) -> Facts:
    tree, complete = parse(text)
    module = Module(text, tree)
    settled: list[Constant] = []
    found: list[Record] = []
    try:
        for record in _records(module, marked):
            found.append(record)  # one at a time, to keep what came before a failure
        settled.extend(constants(module))
    except (TooComplex, RecursionError, MemoryError):
        complete = False
    return Facts(
        flags=_only(Flag, found),
        variables=_merged(_only(Variable, found)),
        prefixes=_only(Prefix, found),
        commands=_only(Command, found),
        openings=_only(Opening, found),
        constants=tuple(settled),
        programs=_only(Program, found),
        unparsable=not complete,
    )


def _records(module: Module, marked: bool) -> Iterator[Record]:
    for name, mention in _FRAMEWORKS.items():
        if (marked or name == "environ") and any(re.search(word, module.text) for word in mention.split("|")):
            yield from import_module(f".{name}", __package__).read(module)


def _only(kind: type[_Kind], found: list[Record]) -> tuple[_Kind, ...]:
    distinct = dict.fromkeys(record for record in found if isinstance(record, kind))
    return tuple(sorted(distinct, key=lambda record: record.line))


def _merged(variables: Iterable[Variable]) -> tuple[Variable, ...]:
    """One record for a read that several rules saw, with the default that is best known."""
    merged: dict[tuple[str, int], Variable] = {}
    for variable in variables:
        key = variable.name, variable.line
        first = merged.setdefault(key, variable)
        if first.default.kind == "unset":
            merged[key] = variable
        elif variable.default.kind != "unset" and variable.default[:2] != first.default[:2]:
            merged[key] = variable._replace(default=DYNAMIC)
    return tuple(merged.values())
