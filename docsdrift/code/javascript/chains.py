"""Chains of calls, such as `program.command("db").option("--force")`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.patterns import regex
from ...text.source import Span
from .script import ANNOTATION, NAME, Script

GENERIC = r"(?:<[^()]{1,600}+(?<=>))?"
_HEAD = regex(rf"(?<![\w$])((?>(?:{NAME}\s*+\??\.\s*+){{0,4}}))({NAME}){GENERIC}\(")
_LINK = regex(rf"(?:\s*+\??\.\s*+({NAME})(?:\.({NAME}))?{GENERIC})?\(")


class Call(NamedTuple):
    name: str  # "" when the result of the previous call is itself called
    start: int
    opening: int
    end: int


class Chain(NamedTuple):
    receiver: str  # what the first call is a method of, dots included; "" for a function or constructor
    start: int
    calls: list[Call]


def chains(script: Script) -> Iterator[Chain]:
    """Every chain, in the order in which they start."""
    linked: set[int] = set()
    for head in _HEAD.finditer(script.shape):
        opening = head.end() - 1
        if opening in linked:
            continue
        calls = [Call(head[2], head.start(2), opening, script.close(opening) + 1)]
        while calls[-1].end - 1 > opening and (link := _LINK.match(script.shape, calls[-1].end)):
            opening = link.end() - 1
            linked.add(opening)
            name = link[2] or link[1] or ""
            calls.append(Call(name, opening - len(name), opening, script.close(opening) + 1))
        yield Chain(re.sub(r"[\s?]", "", head[1]).rstrip("."), head.start(), calls)


def argument(arguments: list[Span], index: int) -> Span | None:
    return arguments[index] if index < len(arguments) else None


def assigned_name(script: Script, start: int) -> str:
    """The variable that is given the expression at `start`."""
    match = script.before(start, rf"(?<![\w$.])((?:this\.)?{NAME}){ANNOTATION}\s*+=(?:\s*+(?:new|await)\b)?")
    return match[1] if match else ""


def command_words(usage: str) -> tuple[str, ...]:
    """The names in a command's usage, without its arguments: `db init <name>` gives db and init."""
    return tuple(re.split(r"[<\[]", usage, maxsplit=1)[0].split()[:8])
