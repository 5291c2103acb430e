"""JSON manifests."""

import json
import re
from collections.abc import Iterator

from .data import Data, Keys

_STRING = r'"((?>(?:[^"\\\n]++|\\.)*))"?'
_TOKEN = re.compile(rf"{_STRING}(?:(\s*+:)(?:[ \t]*+{_STRING})?)?|[\[\]{{}}]")


def parse(text: str) -> Data:
    members = list(_members(text))
    lines = {keys: line for keys, line, _ in members}
    try:
        root = json.loads(text)
    except (ValueError, RecursionError):
        return Data(_salvage(members), lines, broken=True)
    return Data(root, lines, broken=not isinstance(root, dict))


def _members(text: str) -> Iterator[tuple[Keys, int, str | None]]:
    """The keys of the top two levels, each with its line and, if that is a string, its value."""
    depth, line, counted, parent = 0, 1, 0, ""
    for token in _TOKEN.finditer(text):
        if token[1] is None:
            depth += 1 if token[0] in "[{" else -1
        elif token[2] and depth in (1, 2):
            line += text.count("\n", counted, token.start())
            counted = token.start()
            if depth == 1:
                parent = token[1]
            yield (parent,) if depth == 1 else (parent, token[1]), line, token[3]


def _salvage(members: list[tuple[Keys, int, str | None]]) -> dict[str, object]:
    scalars = {keys[0]: value for keys, _, value in members if len(keys) == 1}
    tables: dict[str, dict[str, str]] = {}
    for keys, _, value in members:
        if len(keys) == 2:
            tables.setdefault(keys[0], {})[keys[1]] = value or ""
    return {**scalars, **tables}
