"""getopts, lexopt and pico-args."""

import re

from ...model.facts import Flag, UnknownOptions
from ...model.patterns import regex
from .file import RustFile

_GETOPTS = regex(r"\.(?:opt(?:opt|flag|multi|flagopt|flagmulti)?|reqopt)\(")
_LEXOPT = regex(r'(?:Short\(" "\)\s*+\|\s*+(?:\w++::){0,2})?Long\(')
_PICO = regex(r"\.(?:contains|(?:opt_)?values?_from_(?:str|fn|os_str))(?:::<[^()]{0,80}>)?\(")


def read(file: RustFile) -> None:
    for mark, reader in (("getopts", _getopts), ('Long("', _lexopt), ("pico_args", _pico_args)):
        if mark in file.source.text:
            reader(file)


def _getopts(file: RustFile) -> None:
    for match in _GETOPTS.finditer(file.source.shape):
        arguments = file.source.arguments(match.end() - 1)
        if len(arguments) >= 3:
            short, long, described = map(file.text, arguments[:3])
            line = file.source.line(arguments[1][0])
            if file.value(arguments[1]).kind != "text":
                file.unknown_options.append(UnknownOptions("built-names", line))
            names = tuple(dashes + name for dashes, name in (("--", long), ("-", short)) if name)
            file.add_flag(Flag(names, line, "getopts", help=described))


def _lexopt(file: RustFile) -> None:
    source = file.source
    for match in _LEXOPT.finditer(source.shape):
        spans = [part for span in source.arguments(match.end() - 1) for part in source.split(*span, "|")]
        names = [f"--{name}" for name in map(source.string, spans) if name]
        if names and match[0].startswith("Short"):
            names.append("-" + source.raw[match.start() + len("Short('")])
        file.add_flag(Flag(tuple(names), source.line(match.end()), "lexopt"))


def _pico_args(file: RustFile) -> None:
    for match in _PICO.finditer(file.source.shape):
        for span in file.source.arguments(match.end() - 1)[:1]:
            names = [name for name in map(file.text, file.items(span)) if re.fullmatch(r"--?\w[\w-]*+", name)]
            names.sort(key=lambda name: not name.startswith("--"))
            file.add_flag(Flag(tuple(names), file.source.line(span[0]), "pico-args"))
