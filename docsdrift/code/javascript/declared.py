"""arg, oclif and clipanion, where each flag is one property."""

import re
from collections.abc import Iterator

from ...model.facts import Command, Facts, Flag, UnknownOptions
from ...model.limits import at_most
from ...model.patterns import regex
from .chains import GENERIC, argument
from .options import Mentions, describe, is_option_name, long_first
from .script import NAME, Script

_OCLIF_FLAG = regex(rf'(?<![\w$])({NAME}|"\s*+")\s*+:\s*+[Ff]lags\.(\w++){GENERIC}\(')
_CLIPANION_FLAG = regex(r"\bOption\.(String|Boolean|Array|Counter|Proxy)\(")


def read(script: Script) -> Facts:
    if "clipanion" in script.modules:
        return _clipanion(script)
    if any(module.startswith("@oclif/") for module in script.modules):
        return Facts(flags=tuple(_oclif(script)))
    return _arg(script)


def _arg(script: Script) -> Facts:
    """The flags of the arg package: `arg({"--port": Number, "-p": "--port"})`."""
    mentions, kind = Mentions(script), Flag((), 0, "arg")
    openings = []
    imported_as = at_most(4, "imports of one library", sorted(script.local_names("arg")))
    names = "|".join(map(re.escape, ("arg", *imported_as)))
    for call in re.finditer(rf"(?<![\w$])(?<![^.]\.)(?:{names})\(", script.shape):
        arguments = script.arguments(call.end() - 1)
        if not arguments or not script.take(opening := script.resolve(arguments[0])[0]):
            continue
        entries = [entry for entry in script.entries(opening) if entry.key.startswith("-")]
        for key, place, value in sorted(entries, key=lambda entry: bool(script.word(entry.value))):
            mentions.name(kind, [script.word(value), key], place[0])
        if entries and script.is_set(script.fields(argument(arguments, 1)).get("permissive")):
            openings.append(UnknownOptions("pass-through", script.line(call.start())))
    return Facts(flags=mentions.flags, unknown_options=tuple(openings))


def _oclif(script: Script) -> Iterator[Flag]:
    """The flags of oclif: `out: Flags.string({char: "o"})`.

    The file's path names the command, so it is not known here.
    """
    for match in _OCLIF_FLAG.finditer(script.shape):
        name, opening = script.string(match.span(1)) or match[1], match.end() - 1
        if is_option_name(name):
            settings = script.fields(argument(script.arguments(opening), 0))
            yield describe(script, Flag((), 0, "oclif"), name, (match.start(), script.close(opening) + 1), settings)


def _clipanion(script: Script) -> Facts:
    """The flags and commands of clipanion: `out = Option.String("-o,--out")` in a class with `static paths`."""
    paths: dict[int, tuple[str, ...]] = {}
    commands, flags, openings = [], [], []
    for match in re.finditer(r"\bstatic (?:override )?paths\s*+=\s*+\[", script.shape):
        routes = [tuple(word for word, _ in script.words(route)) for route in script.arguments(match.end() - 1)]
        named = [route for route in routes if route]
        paths[script.enclosing(match.start())] = named[0] if named else ()
        if named:
            aliases = tuple(route[-1] for route in named[1:] if route[:-1] == named[0][:-1])
            commands.append(Command(named[0], script.line(match.start()), aliases, () in routes))
    for match in _CLIPANION_FLAG.finditer(script.shape):
        kind = Flag((), 0, "clipanion", command=paths.get(script.enclosing(match.start())))
        arguments = script.arguments(match.end() - 1)
        names = script.word(argument(arguments, 0)).replace(" ", "").split(",")
        if match[1] == "Proxy":
            openings.append(UnknownOptions("pass-through", script.line(match.start()), kind.command))
        elif names[0].startswith("-"):
            settings = script.fields(arguments[-1])
            default = argument(arguments[:-1] if settings else arguments, 1)
            flag = describe(script, kind, names[0], (match.start(), script.close(match.end() - 1) + 1), settings)
            negatable = match[1] in ("Boolean", "Counter")
            flags.append(flag._replace(names=long_first(names), default=script.value(default), negatable=negatable))
    return Facts(flags=tuple(flags), commands=tuple(commands), unknown_options=tuple(openings))
