"""minimist, mri and yargs-parser. They accept any flag, so the flags are those that the code lists or looks at."""

import re
from collections.abc import Iterator

from ...model.facts import Facts, Flag, UnknownOptions
from ...model.limits import at_most
from .chains import argument, assigned_name, chains
from .options import Mentions
from .script import NAME, Script

_LIBRARIES = ("minimist", "mri", "yargs-parser", "optimist", "yargs")
_LISTS = ("string", "boolean", "number", "array", "count")
_RESULT_TYPES = {"minimist": r"(?:minimist\.)?ParsedArgs", "yargs-parser": r"(?:\w++\.)?Arguments"}
_MEMBER = rf'(?:\??\.({NAME})(?!\()|(?:\?\.)?\[("\s*+")\]|(\.|\[))?'
_MOST_RESULTS = 8


def read(script: Script) -> Facts:
    library = next((name for name in _LIBRARIES if name in script.modules), "")
    # Where yargs is told its options, a member that is read may be a positional argument or a leftover.
    if not library or (library == "yargs" and re.search(r"\.(?:options?|command)\(|builder", script.shape)):
        return Facts()
    is_yargs = library.startswith("yargs")
    kind = Flag((), 0, library, any_case=is_yargs, negatable=True)
    mentions = Mentions(script)
    results = set(_typed_results(script, library))
    for start, opening in _parses(script, library):
        _declare(script, mentions, kind, opening)
        results.add(assigned_name(script, start))
        _destructure(script, mentions, kind, start)
    openings = []
    for match in _uses(script, at_most(_MOST_RESULTS, "names for the parsed arguments", sorted(results - {""}))):
        if name := match[1] or (match[2] and script.string(match.span(2))):
            if name != "length" and not re.compile(r"\s*+=[^=]").match(script.shape, match.end()):
                mentions.name(kind, [name], match.start())
        elif match[3] == "[":
            openings.append(UnknownOptions("built-names", script.line(match.start())))
        elif not match[3] and not _destructure(script, mentions, kind, match.start()) and _is_handed_on(script, match):
            openings.append(UnknownOptions("pass-through", script.line(match.start())))
    return Facts(flags=mentions.flags, unknown_options=tuple(openings[:1]))


def _parses(script: Script, library: str) -> Iterator[tuple[int, int]]:
    """Where each use of the library starts, and the bracket of its last call."""
    names = script.local_names(library)
    for chain in chains(script):
        first = chain.calls[0]
        required = first.name == "require" and script.word(argument(script.arguments(first.opening), 0)) == library
        is_parsed = len(chain.calls) > 1 or script.shape.startswith(".argv", first.end)
        if (chain.receiver or first.name) in names or (required and is_parsed):
            yield chain.start, chain.calls[-1].opening


def _typed_results(script: Script, library: str) -> list[str]:
    """The parameters that are declared to hold a result parsed elsewhere."""
    if library not in _RESULT_TYPES:
        return []
    aliases = re.findall(rf"\btype (\w++) = {_RESULT_TYPES[library]}\b", script.shape)
    aliases = at_most(_MOST_RESULTS, "types for the parsed arguments", aliases)
    return re.findall(rf"(?<![\w$])({NAME}): (?:{'|'.join([_RESULT_TYPES[library], *aliases])})\b", script.shape)


def _declare(script: Script, mentions: Mentions, kind: Flag, opening: int) -> None:
    settings = script.fields(argument(script.arguments(opening), 1))
    for key in _LISTS:
        mentions.listed(kind, settings.get(key))
    for key in ("alias", "default"):
        mentions.keyed(kind, settings.get(key), key)


def _uses(script: Script, results: list[str]) -> Iterator[re.Match[str]]:
    if results:
        yield from re.finditer(
            rf"(?<![\w$])(?<![^.]\.)(?:{'|'.join(map(re.escape, results))})\b{_MEMBER}", script.shape
        )


def _destructure(script: Script, mentions: Mentions, kind: Flag, start: int) -> bool:
    """Whether `{a, b = 1} =` stands before `start`. If so, its options are noted."""
    pattern = script.pattern_before(start)
    for key, offset, default in pattern:
        mentions.name(kind, [key], offset, default)
    return bool(pattern)


def _is_handed_on(script: Script, use: re.Match[str]) -> bool:
    """Whether the whole result goes to code that may look at other members."""
    return re.compile(r"\s*+[,;)}]|\r?\n").match(script.shape, use.end()) is not None
