"""Flags that a call or an annotation declares, in a language whose parser libraries have no reader of their own.

    @Option(names = {"-s", "--swift"}, description = "Go fast")
    val swift by option("--swift", help = "Go fast")
    app.add_flag("-s,--swift", swift)

Such a library also derives flags from names, so the list is never taken for complete.
"""

import re

from ..model.facts import Facts, Flag, Program, UnknownOptions
from ..model.patterns import regex
from ..text.source import Source

MARKS = (b'"--', b",--", b"|--")
PARSER = "option call"

# @Option(, option(, add_flag(, new Option<bool>(, [CommandOption( and @Parameter(
_DECLARING_CALL = regex(r"(?:[oO]ption|[fF]lag|Parameter)(?:<[^<>\n]{1,60}+>)?\(")
_SPELLINGS = regex(r'"((?:--?[A-Za-z0-9][\w-]*+[,|]? ?){1,4})(?:[<\[=][^"\n]{0,60}+)?"')  # "-s|--swift <N>"
_PROGRAM = regex(r'Command\(\s*+name ?= ?"([\w-]++)"')  # @Command(name = "ferry")
_LONGEST_CALL = 2000


def may_have_some(text: str) -> bool:
    return any(mark.decode() in text for mark in MARKS)


def read(source: Source) -> Facts:
    """The flags of one file, and the name of its command."""
    flags = []
    for call in _DECLARING_CALL.finditer(source.shape):
        end = min(source.close(call.end() - 1), call.end() + _LONGEST_CALL)
        strings = list(_SPELLINGS.finditer(source.text, call.end(), end))
        names = [name for string in strings for name in re.findall(r"[\w-]++", string[1])]
        if "negatable" in source.shape[call.end() : end]:  # --colour is --no-colour too, and the other way round
            names += [f"--no-{name[2:]}".replace("--no-no-", "--") for name in names if name.startswith("--")]
        if any(name.startswith("--") for name in names):
            longest_first = tuple(sorted(names, key=lambda name: not name.startswith("--")))
            line = source.line(strings[0].start())
            flags.append(Flag(longest_first, line, PARSER, end_line=source.line(end)))
    if not flags:
        return Facts()
    named = _PROGRAM.search(source.text)
    return Facts(
        flags=tuple(flags),
        programs=(Program(named[1], source.line(named.start())),) if named else (),
        unknown_options=(UnknownOptions("built-names", flags[0].line),),
    )
