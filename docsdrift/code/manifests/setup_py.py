"""setup.py, read as text and never run."""

import re
from collections.abc import Iterator

from ...model.facts import Facts, Package, Program, Task
from ...model.patterns import regex
from ...text.source import Source, Span
from .data import requirement_names
from .python_calls import keywords, strings_in

_SETUP = regex(r"\bsetup(?<!def setup)[ \t]*+\(")
_ASSIGNMENT = regex(r"^[ \t]*+(\w++)[ \t]*+=[ \t]*+(?=[\[({\"]|dict\()", re.MULTILINE)
_ENTRY_POINT = regex(r"(?<![\w.-])([\w.-]++)[ \t]*+=[ \t]*+([\w.]++):")
_SCRIPT_GROUP = regex(r"\b(?:console|gui)_scripts\b(?:\]([^\[]*+)|[\"']?\]?\s*+[:=]\s*+([\[(\"'])?)")
_NOWHERE = (0, 0)


def read(path: str, text: str) -> Facts:
    source = Source(text, "python")
    calls = list(_SETUP.finditer(source.shape))
    if not calls:  # some other module that is called setup.py
        return Facts(unparsable=not source.balanced)
    given = keywords(source, calls[-1].end() - 1)
    values = arguments_of_setup(source)
    requires = strings_in(source, values.get("install_requires", _NOWHERE))
    package = Package(source.string(values.get("name", _NOWHERE)) or "", requirement_names(s for _, s in requires))
    scripts = (Program(s.rpartition("/")[2], at, s) for at, s in strings_in(source, values.get("scripts", _NOWHERE)))
    return Facts(
        programs=(*_entry_points(source), *scripts),
        tasks=tuple(_extras(source, given, values)),
        package=package if package.name else None,
        unparsable=not source.balanced,
    )


def arguments_of_setup(source: Source) -> dict[str, Span]:
    """Where the value of each keyword is spelled, which for `name=NAME` is where NAME is assigned."""
    calls = list(_SETUP.finditer(source.shape))
    given = keywords(source, calls[-1].end() - 1) if calls else {}
    literals = _literals(source)
    return {key: literals.get(source.text[start:end], (start, end)) for key, (start, end) in given.items()}


def _literal_at(source: Source, start: int) -> Span:
    opening = start + 4 if source.shape.startswith("dict(", start) else start
    return start, source.strings.get(start) or source.close(opening) + 1


def _literals(source: Source) -> dict[str, Span]:
    """Variables that are given a string or a bracketed value."""
    found: dict[str, Span] = {}
    for match in _ASSIGNMENT.finditer(source.shape):
        found.setdefault(match[1], _literal_at(source, match.end()))
    return found


def _entry_points(source: Source) -> Iterator[Program]:
    done = 0
    for group in _SCRIPT_GROUP.finditer(source.text):
        if group[2]:
            start, end = _literal_at(source, group.start(2))
        else:  # the INI spelling, inside one long string
            start, end = group.span(1)
        if done <= start:
            done = end
            for match in _ENTRY_POINT.finditer(source.text, start, end):
                yield Program(match[1], source.line(match.start()), match[2])


def _extras(source: Source, given: dict[str, Span], values: dict[str, Span]) -> Iterator[Task]:
    if "extras_require" not in given:
        if "**" in given:
            yield Task("extra", "%", source.line(given["**"][0]))
        return
    start, end = values["extras_require"]
    for offset, name in _keys(source, start, end):
        if name := name.partition(":")[0]:  # "fast:python_version<'3.12'"
            yield Task("extra", name, source.line(offset))
    if given["extras_require"] != (start, end):
        variable = source.text[slice(*given["extras_require"])]
        if change := re.search(rf"\b{variable}(?:\[|\.update|\.setdefault| \|=)", source.shape):
            yield Task("extra", "%", source.line(change.start()))


def _keys(source: Source, start: int, end: int) -> Iterator[tuple[int, str]]:
    if source.shape.startswith("dict(", start) and source.close(start + 4) == end - 1:
        yield from ((span[0], key.replace("**", "%")) for key, span in keywords(source, start + 4).items())
    elif source.shape.startswith("{", start) and source.close(start) == end - 1:
        for item in source.arguments(start):
            key = source.string((source.split(*item, ":") or [item])[0])
            yield item[0], "%" if key is None else key
    else:
        yield start, "%"
