"""Option tables: `{out: {type: "string", short: "o"}}` or `[{name: "out", type: String}]`.

node:util's parseArgs, meow, citty, gunshi and cleye take one, and many programs keep one for a parser of their own.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.facts import Command, Facts, Flag, Program, UnknownOptions
from ...model.limits import at_most
from ...model.patterns import regex
from ...text.source import Span
from .chains import GENERIC, argument, assigned_name
from .options import describe, is_option_name, kebab
from .script import NAME, Script

_TABLE = Flag((), 0, "table", any_case=True, negatable=True)
_FRAMEWORKS = {  # the functions that take a definition, and the key of its table
    "meow": ("meow", "flags"),
    "citty": ("defineCommand", "args"),
    "gunshi": ("define|cli", "args"),
    "cleye": ("cli|command", "flags"),
}
_PLAIN_TYPES = {"string", "boolean", "bool", "number", "int", "integer", "float", "array", "enum", "custom", "list"}
_COMMAND_LINE_TYPES = {"choice", "path", "flag", "count", "positional"}
_OPTION_KEYS = {"description", "describe", "desc", "short", "alias", "default", "defaultValue", "shortFlag"}
_NAMED_FOR_OPTIONS = regex(
    r"(?i)(?:opt(?:ion)?s?|flags?|args|arguments|switches)_?(?:def\w{0,40}+|specs?|table|list)?\Z"
)
_NAMED_FOR_COMMAND_LINE = regex(r"(?:\b|_)(?:cli|CLI|argv)(?![a-z])|Cli(?![a-z])|[cC]ommandLine")
_SPEAKS_OF_COMMAND_LINE = regex(r"\bargv\b|\bCLI\b|\bcli[A-Z]|[cC]ommand[- ]?[lL]ine|[ `'\"]--[a-z]{2}")
_SCHEMA_KEYS = ("properties", "props", "columns", "fields", "argTypes", "parameters", "attributes", "schema")


class _Row(NamedTuple):
    name: str
    span: Span
    settings: dict[str, Span]


def read(script: Script) -> Facts:
    parts = [*_parse_args(script), *_definitions(script)]
    return Facts(
        flags=(*(flag for part in parts for flag in part.flags), *_free_tables(script)),
        commands=tuple(command for part in parts for command in part.commands),
        unknown_options=tuple(opening for part in parts for opening in part.unknown_options),
        programs=tuple(program for part in parts for program in part.programs),
    )


def _calls(script: Script, names: str) -> Iterator[tuple[re.Match[str], list[Span]]]:
    for match in re.finditer(rf"\b({names}){GENERIC}\(", script.shape):
        yield match, script.arguments(match.end() - 1)


def _parse_args(script: Script) -> Iterator[Facts]:
    for call, arguments in _calls(script, "parseArgs") if "parseArgs" in script.shape else ():
        settings = script.fields(argument(arguments, 0))
        if "options" in settings:
            kind = Flag((), 0, "parseArgs", negatable=script.is_set(settings.get("allowNegative")))
            is_loose = "strict" in settings and not script.is_set(settings["strict"])
            openings = (UnknownOptions("pass-through", script.line(call.start())),) if is_loose else ()
            yield Facts(flags=tuple(_given_table(script, kind, settings["options"])), unknown_options=openings)


def _definitions(script: Script) -> Iterator[Facts]:
    library = next((name for name in _FRAMEWORKS if name in script.modules), "")
    if not library:
        return
    functions, key = _FRAMEWORKS[library]
    # The command that is handed to the runner is the program itself, or its default subcommand.
    runs = [(call, arguments) for call, arguments in _calls(script, "runMain|cli") if arguments and library != "cleye"]
    mains = [
        (call, script.resolve(arguments[min(len(arguments) - 1, call[1] == "cli")])[0]) for call, arguments in runs
    ]
    defined: set[int] = set()
    for call, arguments in _calls(script, functions):
        is_second = library == "meow" or (library, call[1]) == ("gunshi", "cli")
        if arguments and (definition := script.fields(arguments[min(len(arguments) - 1, is_second)])):
            is_main = call[1] in ("meow", "cli") or any(call.start() == start for _, start in mains[:8])
            defined.update((call.start(), script.resolve(arguments[min(len(arguments) - 1, is_second)])[0]))
            yield _definition(script, _TABLE._replace(parser=library), definition, key, is_main)
    for call, start in mains:
        if start not in defined:
            yield Facts(unknown_options=(UnknownOptions("pass-through", script.line(call.start()), ()),))


def _definition(script: Script, kind: Flag, definition: dict[str, Span], key: str, is_main: bool) -> Facts:
    about = script.fields(definition.get("meta")) or definition
    name = script.word(about.get("name"))
    line = script.line(about["name"][0]) if name else 0
    # One with subcommands of its own is as likely the root, run from another file.
    path = () if is_main else (name,) if name and "subCommands" not in definition else None
    aliases = tuple(word for word, _ in at_most(8, "aliases of one command", script.words(about.get("alias"))))
    return Facts(
        flags=tuple(_given_table(script, kind._replace(command=path), definition[key])) if key in definition else (),
        commands=(Command(path, line, aliases, hidden=script.is_set(about.get("hidden"))),) if path else (),
        programs=(Program(name, line),) if name and is_main and "subCommands" not in about else (),
    )


def _given_table(script: Script, kind: Flag, span: Span, depth: int = 0) -> Iterator[Flag]:
    """The flags of a table that a framework is given, and of the tables spread into it."""
    opening = script.resolve(span)[0]
    if depth > 4 or not script.take(opening):
        return
    shared = kind._replace(command=None)
    yield from _flags(script, shared if opening != span[0] and kind.command else kind, _rows(script, opening))
    for _, (start, end), _ in script.entries(opening):
        if script.shape.startswith("...", start):
            yield from _given_table(script, shared, (start + 3, end), depth + 1)


def _rows(script: Script, opening: int) -> list[_Row]:
    if script.shape.startswith("[", opening):
        items = [(span, script.fields(span)) for span in script.arguments(opening)]
        rows = [_Row(script.word(settings.get("name")), span, settings) for span, settings in items]
    else:
        rows = [_Row(key, span, script.fields(value)) for key, span, value in script.entries(opening)]
    return [row for row in rows if is_option_name(row.name)]


def _flags(script: Script, kind: Flag, rows: list[_Row]) -> Iterator[Flag]:
    for name, span, settings in rows:
        if _type(script, settings) != "positional":
            spelled = script.word(settings.get("cliName")) or (kebab(name) if kind.any_case else name)
            yield describe(script, kind, spelled, span, settings)


def _type(script: Script, settings: dict[str, Span]) -> str:
    start, end = settings.get("type", (0, 0))
    return script.text[start : min(end, start + 40)].removesuffix(" as const").strip("'\"`[]").lower()


def _free_tables(script: Script) -> Iterator[Flag]:
    """The tables that no framework in this file is given."""
    typed = (script.enclosing(match.start()) for match in re.finditer(r"type:(?<!\wtype:)", script.shape))
    tables = dict.fromkeys(script.enclosing(row) for row in typed if row >= 0)
    is_command_line = bool(tables and _SPEAKS_OF_COMMAND_LINE.search(script.raw))
    for opening in tables:
        if opening >= 0 and opening not in script.taken:
            rows = _rows(script, opening)
            if _holds_options(script, opening, rows, is_command_line):
                yield from _flags(script, _TABLE, rows)


def _holds_options(script: Script, opening: int, rows: list[_Row], is_command_line: bool) -> bool:
    """Whether a table defines options.

    JSON schemas, component props and database columns have the same shape, so something more must speak for it.
    """
    typed = [row for row in rows if _type(script, row.settings) in _PLAIN_TYPES | _COMMAND_LINE_TYPES]
    written_out = sum(bool(row.settings) for row in rows)
    if 2 * len(typed) <= written_out or not any(row.settings.keys() & _OPTION_KEYS for row in typed):
        return False
    key = script.before(opening, rf"(?<![\w$])({NAME})\s*+:")
    name = key[1] if key else assigned_name(script, opening)
    if name in _SCHEMA_KEYS:
        return False
    letters = (script.word(row.settings.get(short)) for row in typed for short in ("short", "shortFlag", "alias"))
    has_letter = any(len(letter) == 1 for letter in letters)
    is_exported = script.before(opening, r"export default|module\.exports\s*+=") is not None
    if is_exported or _NAMED_FOR_OPTIONS.search(name):
        own_types = any(_type(script, row.settings) in _COMMAND_LINE_TYPES for row in typed)
        named = _NAMED_FOR_COMMAND_LINE.search(name) is not None
        return has_letter or own_types or named or (is_command_line and not key and not is_exported)
    return has_letter and is_command_line
