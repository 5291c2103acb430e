"""noxfile.py."""

import re
from collections.abc import Iterator

from ...model.facts import Facts, Task
from ...model.patterns import regex
from ...text.source import Source
from .python_calls import keywords

_TOKEN = regex(
    r"^[ \t]*+(?:@(?P<decorator>[\w.]++)|def[ \t]++(?P<function>\w++))|(?P<call>\bnox\.session\()", re.MULTILINE
)
_BODY = regex(r"[^\n]*+\n((?>(?:[ \t][^\n]*+\n?|\n)*))")


def read(path: str, text: str) -> Facts:
    source = Source(text, "python")
    return Facts(tasks=tuple(_sessions(source)), unparsable=not source.balanced)


def _sessions(source: Source) -> Iterator[Task]:
    decorators: dict[str, int] = {}  # the last name of each, and where its arguments would open
    for token in _TOKEN.finditer(source.shape):
        if token["decorator"]:
            decorators[token["decorator"].rpartition(".")[2]] = token.end()
        elif token["call"]:  # sessions made in a loop
            yield Task("nox", "%", source.line(token.start()))
        else:
            if "session" in decorators:
                yield from _session(source, token, decorators)
            decorators = {}


def _session(source: Source, function: re.Match[str], decorators: dict[str, int]) -> Iterator[Task]:
    given = keywords(source, decorators["session"])
    name, line = function["function"], source.line(function.start())
    if "name" in given:
        name, line = source.string(given["name"]) or "%", source.line(given["name"][0])
    top_level = function[0].startswith("def")
    body = _BODY.match(source.raw, source.close(function.end())) if top_level else None
    yield Task("nox", name, line, body[1].strip() if body else "")
    if given.keys() & {"python", "py", "**"} or "parametrize" in decorators:
        yield from (Task("nox", name + variant, line) for variant in ("-%", "(%"))
