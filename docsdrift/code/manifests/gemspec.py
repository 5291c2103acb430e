"""A Ruby gem's specification, read as text."""

import re
from collections.abc import Iterator

from ...model.facts import Facts, Package, Program
from ...model.patterns import regex
from ...text.source import Source
from .data import unique

_STRING = r"""["']([\w./-]++)["']"""
_EXECUTABLES = regex(r"\.executables?[ \t]*+(?:\+?=|<<)\s*+(?:%[wW][\[({]([\w\s.-]*+)|\[?)")
_QUOTED_LIST = regex(r"""\s*+,?\s*+["']([\w.-]++)["'](?:\.freeze)?""")


def read(path: str, text: str) -> Facts:
    source = Source(text, "hash")
    name = _setting(source, "name") or path.rpartition("/")[2].removesuffix(".gemspec")
    dependencies = re.findall(rf"\.add_(?:runtime_|development_)?dependency[ (]*+{_STRING}", source.text)
    folder = _setting(source, "bindir") or "bin"
    programs = (Program(word, source.line(offset), f"{folder}/{word}") for offset, word in _executables(source))
    return Facts(programs=tuple(programs), package=Package(name, unique(dependencies)))


def _setting(source: Source, name: str) -> str:
    match = re.search(rf"\.{name}\s*+=\s*+{_STRING}", source.text)
    return match[1] if match else ""


def _executables(source: Source) -> Iterator[tuple[int, str]]:
    for match in _EXECUTABLES.finditer(source.text):
        if match[1] is not None:
            yield from ((match.start(), word) for word in match[1].split())
            continue
        position = match.end()
        while item := _QUOTED_LIST.match(source.text, position):
            yield match.start(), item[1]
            position = item.end()
