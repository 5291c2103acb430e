"""Parsed JSON or TOML, with the line of each key. A value of the wrong type reads as absent."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...text.keys import DataKey

Keys = tuple[str, ...]


class Data(NamedTuple):
    root: object
    lines: Mapping[Keys, int]
    broken: bool = False

    def get(self, *keys: str) -> object:
        value = self.root
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def text(self, *keys: str) -> str:
        value = self.get(*keys)
        return value if isinstance(value, str) else ""

    def table(self, *keys: str) -> Mapping[str, object]:
        value = self.get(*keys)
        return value if isinstance(value, dict) else {}

    def array(self, *keys: str) -> list[object]:
        value = self.get(*keys)
        return value if isinstance(value, list) else []

    def strings(self, *keys: str) -> list[str]:
        return [item for item in self.array(*keys) if isinstance(item, str)]

    def line(self, *keys: str) -> int:
        """The line of a key, or of the nearest key around it."""
        while keys and keys not in self.lines:
            keys = keys[:-1]
        return self.lines.get(keys, 1)


def with_lines(root: object, keys: list[DataKey]) -> Data:
    """What a parser gave, with its lines. If that is no table, the strings that can be read from the keys alone."""
    keys = [key for key in keys if not key.is_commented_out]
    lines = {key.path: key.line for key in reversed(keys)}
    if isinstance(root, dict):
        return Data(root, lines)
    salvaged: dict[str, Any] = {}
    for key in keys:
        table = salvaged
        for section in key.path[:-1]:
            if not isinstance(table.get(section), dict):
                table[section] = {}
            table = table[section]
        table.setdefault(key.path[-1], key.text if key.text != key.value else None)
    return Data(salvaged, lines, broken=True)


def unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name in names if name))


def requirement_names(requirements: Iterable[str]) -> tuple[str, ...]:
    """The distributions that Python requirements ask for: "rich[jupyter]>=13" is "rich"."""
    return unique(match[1] for item in requirements if (match := re.match(r"\s*+(\w[\w.-]*+)(?![:+])", item)))


def entry_module(reference: str) -> str:
    """The module of a Python entry point: "tally.cli:main [fast]" is "tally.cli"."""
    return reference.partition(":")[0].strip()
