"""TOML manifests."""

import re
import tomllib
from typing import Any

from .data import Data, Keys

_PART = r"""(?:[\w-]++|"(?>(?:[^"\\\n]|\\.)*)"|'[^'\n]*+')"""
_PARTS = re.compile(rf"{_PART}|[\"'].*+")  # the second half ends the search at a quote that is never closed
_KEY = rf"{_PART}(?>(?:[ \t]*+\.[ \t]*+{_PART}){{0,15}})"
_STATEMENT = re.compile(rf"[ \t]*+(?:\[(\[?)[ \t]*+({_KEY})[ \t]*+\]\]?[ \t]*+(?:#|$)|({_KEY})[ \t]*+=)")
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+{_PART}[ \t]*+){{40}}")  # tomllib takes quadratic time over these


def parse(text: str) -> Data:
    """In `lines`, a table of an array stands under its index: ("bin", "0", "name")."""
    root = _load(text)
    if root is not None:
        return Data(root, _lines(text))
    root = {}
    for section in re.split(r"\n(?=\[)", text):
        _merge(root, _load(section) or {})
    return Data(root, _lines(text), broken=True)


def _load(text: str) -> dict[str, Any] | None:
    try:
        return None if _ENDLESS_KEY.search(text) else tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _merge(into: dict[str, Any], other: dict[str, Any], depth: int = 0) -> None:
    for key, value in other.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict) and depth < 8:
            _merge(into[key], value, depth + 1)
        elif isinstance(value, list) and isinstance(into.get(key), list):
            into[key] += value
        else:
            into[key] = value


def _keys(dotted: str) -> Keys:
    return tuple(part.strip("\"'") for part in _PARTS.findall(dotted))


def _lines(text: str) -> dict[Keys, int]:
    lines: dict[Keys, int] = {}
    counts: dict[Keys, int] = {}
    table: Keys = ()
    quote = ""  # of the multi-line string that is open
    for number, line in enumerate(text.split("\n"), 1):
        if not quote and (match := _STATEMENT.match(line)):
            if match[2]:
                table = _keys(match[2])
            if match[1]:
                counts[table] = counts.get(table, -1) + 1
                table += (str(counts[table]),)
            lines.setdefault(table + _keys(match[3] or ""), number)
        for mark in (quote,) if quote else ('"""', "'''"):
            if line.count(mark) % 2:
                quote = "" if quote else mark
                break
    return lines
