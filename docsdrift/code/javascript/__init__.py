"""JavaScript and TypeScript."""

from collections.abc import Iterator

from ...model.facts import Constant, Facts, Variable
from ...model.patterns import regex
from .script import Script

_SIMPLE_CONSTANT = regex(
    r"const (?:(?<![^\n]const )|(?<=export const ))[\w$]++(?::[^=\n]{1,80}+)?\s*+=\s*+"
    r"(?:[-\d'\"`]|\(\d|true|false|[A-Z_]{2})"
)
_CHAINED = ("option(", "Option(", ".command(", "Command(")
_YARGS = ("yargs", "optimist", ".options(", "describe:", "description:", "const builder", "exports.builder")
_TOKENISERS = ("minimist", "optimist", "'mri'", '"mri"', "yargs")
_DECLARING = ("arg(", "'arg'", '"arg"', "clipanion", "@oclif/")
_TABLES = ("description:", "describe:", "parseArgs", "meow(", "cleye", "gunshi", "Command(")
_OPTION_WORDS = tuple(dict.fromkeys((*_CHAINED, *_YARGS, *_TOKENISERS, *_DECLARING, *_TABLES)))

OPTION_MARKS = (*(word.encode() for word in _OPTION_WORDS), b"env[", b".env)", b"env.get(")


def read(text: str) -> Facts:
    """All that one JavaScript or TypeScript file defines."""
    if not _holds(text, ("env", "Env", "ENV", *_OPTION_WORDS)) and not _SIMPLE_CONSTANT.search(text):
        return Facts()
    script = Script(text)
    parts = list(_parts(script))
    flags = sorted((flag for part in parts for flag in part.flags), key=lambda flag: flag.line)
    bound = [Variable(flag.variable, flag.line, flag.default) for flag in flags if flag.variable]
    return Facts(
        flags=tuple(dict.fromkeys(flags)),
        variables=tuple(dict.fromkeys([*(variable for part in parts for variable in part.variables), *bound])),
        prefixes=tuple(prefix for part in parts for prefix in part.prefixes),
        commands=tuple(command for part in parts for command in part.commands),
        unknown_options=tuple(dict.fromkeys(opening for part in parts for opening in part.unknown_options)),
        programs=tuple(program for part in parts for program in part.programs),
        constants=tuple(Constant(name, value) for name, value in script.constants.items()),
        unparsable=not script.balanced,
    )


def _holds(text: str, words: tuple[str, ...]) -> bool:
    return any(word in text for word in words)


def _parts(script: Script) -> Iterator[Facts]:
    """What each reader finds. Most files call for none of them, so each is imported when it is needed."""
    text = script.text
    if _holds(text, ("env", "Env", "ENV")):
        from . import variables

        yield variables.read(script)
    if _holds(text, _CHAINED):
        from . import commander

        yield commander.read(script)
    if _holds(text, (*_CHAINED, *_YARGS)):
        from . import yargs

        yield yargs.read(script)
    if _holds(text, _TOKENISERS):
        from . import minimist

        yield minimist.read(script)
    if _holds(text, _DECLARING):
        from . import declared

        yield declared.read(script)
    # Last, because it leaves alone the tables that a framework above has taken.
    if _holds(text, _TABLES):
        from . import tables

        yield tables.read(script)
