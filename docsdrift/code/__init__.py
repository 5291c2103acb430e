"""One reader per language or framework; each gives the same facts. A reader is imported when a file needs it."""

from functools import cache
from importlib import import_module
from typing import Protocol, cast

from ..model.facts import Facts
from ..text.source import source_of
from . import manifests, option_calls, usage

_WITH_A_READER = frozenset({"python", "javascript", "go", "rust", "ruby", "shell", "c"})  # of flags and variables
# Those of a reader's OPTION_MARKS that show only a read of the environment.
_ENVIRONMENT_MARKS = {
    "python": (b"environ", b"getenv", b"from_env"),
    "javascript": (b"env[", b".env)", b"env.get("),
    "go": (b"nv(",),
    "rust": (b"env::",),
    "ruby": (b"ENV",),
}
_EXPANDING = frozenset({"make", "dockerfile", "package.json", "just", "task"})


class Reader(Protocol):
    OPTION_MARKS: tuple[bytes, ...]

    def read(self, text: str) -> Facts: ...


@cache
def _reader(language: str) -> Reader | None:
    return cast(Reader, import_module(f".{language}", __name__)) if language in _WITH_A_READER else None


def has_no_parser_reader(language: str) -> bool:
    """True of Java or C#, and of C++, whose reader knows only getopt."""
    return language == "c" or (bool(language) and language not in _WITH_A_READER)


def may_hold_a_parser(language: str, data: bytes) -> bool:
    """Whether a file may hold a parser of options or of settings. One that merely reads the environment holds none."""
    if any(mark in data for mark in _parser_marks(language)):
        return True
    return bool(language) and b" --" in data and any(mark in data for mark in usage.MARKS) and b"\n  " in data


def count_environment_reads(language: str, data: bytes) -> int:
    """Roughly how often a file reads the environment, with no parsing."""
    return sum(map(data.count, _ENVIRONMENT_MARKS.get(language, ())))


@cache
def _parser_marks(language: str) -> tuple[bytes, ...]:
    reader = _reader(language)
    marks = reader.OPTION_MARKS if reader else ()
    if has_no_parser_reader(language):
        marks += option_calls.MARKS
    return tuple(mark for mark in marks if mark not in _ENVIRONMENT_MARKS.get(language, ()))


def read(path: str, language: str, text: str) -> Facts:
    """All that one file defines."""
    reader = _reader(language)
    facts = reader.read(text) if reader else Facts()
    if has_no_parser_reader(language) and not facts.flags and option_calls.may_have_some(text):
        called = option_calls.read(source_of(text, language))
        facts = called._replace(variables=facts.variables) if called.flags else facts
    if language and not facts.flags and usage.may_have_one(text):
        described = usage.read(source_of(text, language))
        facts = facts._replace(flags=described.flags, commands=facts.commands or described.commands)
    kind = manifests.kind_of(path)
    if kind:
        listed = manifests.read(path, text)
        broken = listed.unparsable or facts.unparsable
        facts = facts._replace(programs=listed.programs, tasks=listed.tasks, package=listed.package, unparsable=broken)
    if (kind in _EXPANDING or path.endswith((".yml", ".yaml"))) and ("$" in text or "?=" in text):
        from .shell import expansions

        facts = facts._replace(variables=expansions(text))
    return facts
