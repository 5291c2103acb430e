"""Options and subcommands that a script compares its arguments with, or hands to getopt or getopts."""

import re
from collections.abc import Callable, Iterator

from ...model.facts import Command, Facts, Flag, UnknownOptions
from ...model.limits import past_limit
from ...model.patterns import regex
from ...text.source import line_finder
from .script import Script

_STRUCTURE = regex(
    r"\bcase[ \t]++(\S{1,80}+)[ \t]++in\b|;;&?|;&|\besac\b"
    r"|^(?:function ([\w:.-]++)|([\w:.-]++) ?\(\))(?![^\n]*\}[ \t]*+$)|^\}",
    re.MULTILINE,
)
_PATTERNS = regex(r"\s*+\(?((?>(?:[^()\n;\\]|\\\n){1,600}))\)")
_OPTION = regex(r"(--?[A-Za-z\d][\w.-]*+)(?:=.*|\??\*)?")
_COMMAND_SUBJECT = regex(r"\$\{?(?:(1)|(?:sub_?)?(?:command|cmd)|action)\b", re.IGNORECASE)
_COMPARISON = regex(
    r"""(?:\[|\btest|&&|\|\||-[ao]) "?x?\$\{?(?:\d|arg\w*+|opt\w*+|flag|param\w*+)(?::?-)?\}?"? [!=]?= """
    r"""["']?x?(--?[A-Za-z][\w-]*+)""",
    re.IGNORECASE,
)
_GETOPT = regex(r"\bgetopt [^\n]*+")
_LONG_OPTIONS = regex(r"""\s(?:-l|--long(?:options)?)[ =]++["']?([^\s"']++)""")
_GETOPTS = regex(r"""getopts[ \t]++["']?([^\s"']++)""")  # getopts ":ab:c"
# A function starts at its name, unless it is all on one line, and ends at a brace in the first column.
_FUNCTION_OR_GETOPTS = regex(
    r"^(?:function ([\w:.-]++)|([\w:.-]++) ?\(\))(?![^\n]*\}[ \t]*+$)|^\}|\bgetopts\b", re.MULTILINE
)
_MOST_GETOPTS = 50
_COMPLETION = regex(r"COMPREPLY|#compdef|\bcompadd\b")


def read(script: Script) -> Facts:
    if _COMPLETION.search(script.text):  # it lists the options of another file, and may lag behind them
        return Facts()
    line_of = line_finder(script.text)
    flags, openings = _getopt(script, line_of)
    declared = {name for flag in flags for name in flag.names}
    commands: list[Command] = []
    arms = list(_arms(script))
    for words, offset, parent in arms:
        line = line_of(offset)
        names = [match[1] for word in words if (match := _OPTION.fullmatch(word))]
        if any(name.endswith("-") for name in names):
            openings.append(UnknownOptions("built-names", line))
        names = sorted((name for name in names if name[-1] != "-"), key=lambda name: not name.startswith("--"))
        if names and declared.isdisjoint(names):
            flags.append(Flag(tuple(dict.fromkeys(names)), line, "literal"))
        if parent is not None and (plain := _plain(words)):
            commands.append(Command((*parent, plain[0]), line, tuple(plain[1:])))
    for match in _COMPARISON.finditer(script.text):
        if script.shape[match.start()] == match[0][0]:
            flags.append(Flag((match[1],), line_of(match.start(1)), "literal"))
    for call in _getopts_calls(script):
        letters, line = call[1], line_of(call.start())
        if "$" in letters or "-" in letters:  # with "-:", the script takes --long options apart itself
            openings.append(UnknownOptions("built-names", line))
        if "$" not in letters:
            # A letter is placed at the arm that handles it, which tells a renamed letter from a new one.
            handled = {word: offset for words, offset, _ in reversed(arms) if offset > call.end() for word in words}
            for letter in filter(str.isalnum, letters):
                flags.append(Flag((f"-{letter}",), line_of(handled.get(letter, call.start())), "getopt"))
    flags.sort(key=lambda flag: flag.line)
    return Facts(flags=tuple(dict.fromkeys(flags)), commands=tuple(commands), unknown_options=tuple(openings))


def _getopts_calls(script: Script) -> Iterator[re.Match[str]]:
    """The getopts calls that parse the script's own arguments, and not a helper function's."""
    function = ""
    found = 0
    for match in _FUNCTION_OR_GETOPTS.finditer(script.shape):
        if match[0] != "getopts":
            function = match[1] or match[2] or ""
        elif found < _MOST_GETOPTS:
            found += 1
            gets_the_arguments = not function or re.search(rf'{re.escape(function)} "?\$\{{?[@*]', script.text)
            if gets_the_arguments and (call := _GETOPTS.match(script.text, match.start())):
                yield call
        else:
            past_limit(_MOST_GETOPTS, "calls of getopts")


def _plain(words: list[str]) -> list[str]:
    return [word for word in words if re.fullmatch(r"[a-z][\w:-]*+", word)]


def _arms(script: Script) -> Iterator[tuple[list[str], int, tuple[str, ...] | None]]:
    """The patterns of each `case` arm, their offset and, if they name subcommands, the command that has them."""
    cases: list[tuple[bool, tuple[str, ...]]] = []  # whether it picks a subcommand; the path of its current arm
    function = ""
    for match in _STRUCTURE.finditer(script.shape):
        if match[2] or match[3] or match[0] == "}":
            function = match[2] or match[3] or ""
            continue
        if match[0] == "esac":
            del cases[-1:]
            continue
        if match[1]:
            subject = _COMMAND_SUBJECT.search(script.text, *match.span(1))
            # In a helper function, $1 is the function's argument and not the script's.
            cases.append((bool(subject and (not subject[1] or function in ("", "main"))) and len(cases) < 5, ()))
        if cases and (arm := _PATTERNS.match(script.text, match.end())):
            words = [re.sub(r"""["'\\\s]""", "", word) for word in arm[1].split("|")]
            picks, parent = cases[-1][0], cases[-2][1] if cases[1:] else ()
            cases[-1] = (picks, (*parent, *_plain(words)[:1]) if picks else parent)
            yield words, arm.start(1), parent if picks else None


def _getopt(script: Script, line_of: Callable[[int], int]) -> tuple[list[Flag], list[UnknownOptions]]:
    flags: list[Flag] = []
    openings: list[UnknownOptions] = []
    for call in _GETOPT.finditer(script.shape):
        for listed in _LONG_OPTIONS.finditer(script.text, *call.span()):
            line = line_of(listed.start(1))
            if "$" in listed[1]:
                openings.append(UnknownOptions("built-names", line))
            names = (name.rstrip(":") for name in listed[1].split(","))
            flags += [
                Flag((f"--{name}",), line, "getopt", abbreviates=True)
                for name in names
                if re.fullmatch(r"\w[\w-]*+", name)
            ]
    return flags, openings
