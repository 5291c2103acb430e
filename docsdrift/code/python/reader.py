"""Runs the frameworks that a file mentions and gathers what they find."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TypeVar

from ...model.api import RouteFacts
from ...model.facts import DYNAMIC, Command, Constant, Facts, Flag, Prefix, Program, UnknownOptions, Variable
from . import routes
from .module import Module, Record, TooComplex
from .outline import mentions_environment, outline
from .parse import parse
from .values import constants

_Kind = TypeVar("_Kind", Flag, Variable, Prefix, Command, UnknownOptions, Program)


def read_facts(text: str, parsers: list[str], has_settings: bool) -> Facts:
    """All that a Python file defines.

    One syntax tree serves every reader. Most files need only their outline, which is far quicker to parse.
    """
    has_routes = routes.is_worth_parsing(text)
    tree, is_whole = parse(text, None if parsers or has_routes else outline)
    complete = is_whole
    module = Module(text, tree)
    settled: list[Constant] = []
    found: list[Record] = []
    try:
        for record in _records(module, parsers, has_settings):
            found.append(record)  # one at a time, to keep what came before a failure
        settled.extend(constants(module))
    except (TooComplex, RecursionError, MemoryError):
        complete = False
    finally:
        module.scope.release()
    return Facts(
        flags=_only(Flag, found),
        variables=_merged(_only(Variable, found)),
        prefixes=_only(Prefix, found),
        commands=_only(Command, found),
        unknown_options=_only(UnknownOptions, found),
        constants=tuple(settled),
        programs=_only(Program, found),
        unparsable=not complete,
        routes=routes.read_tree(text, tree, is_whole) if has_routes else RouteFacts(),
    )


def _records(module: Module, parsers: list[str], has_settings: bool) -> Iterator[Record]:
    names = [*parsers, "plugins"] if parsers else []
    if has_settings:
        names.append("pydantic")
    if mentions_environment(module.text) or "starlette" in module.text:
        names.append("environ")
    for name in dict.fromkeys(names):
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
