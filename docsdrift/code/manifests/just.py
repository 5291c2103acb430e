"""A justfile."""

import re
from collections.abc import Iterator

from ...model.facts import Facts, Task
from ...model.patterns import regex

_NAME = r"[A-Za-z_][\w-]*+"
_LONG_STRING = r"""```[\s\S]*?(?:```|\Z)|'''[\s\S]*?(?:'''|\Z)|\"\"\"[\s\S]*?(?:\"\"\"|\Z)"""
_STRING = rf"""{_LONG_STRING}|"(?>(?:[^"\\]|\\[\s\S])*)"?|'[^']*+'?|`[^`]*+`?"""
# A line at the margin, with its strings whole, and then its indented lines, which are free text.
_ITEM = regex(rf"""((?>(?:{_STRING}|\\\n|[^\n#])*))[^\n]*+\n?((?>(?:[ \t][^\n]*+\n?|\n)*))""")
_RECIPE = regex(rf"(?>(?:\[[^\]]*+\][ \t]*+)*)@?({_NAME})[^:]*+:(?!=)")
_ALIAS = regex(rf"alias[ \t]++({_NAME})[ \t]*+:=")
_MODULE = regex(rf"mod\??[ \t]++({_NAME})[^:]*+$")
_OPEN = regex(r"import\??[ \t]*+x?\"|!include\b|set[ \t]++fallback(?![ \t]*+:=[ \t]*+false)")


def read(path: str, text: str) -> Facts:
    return Facts(tasks=tuple(_tasks(text)))


def _tasks(text: str) -> Iterator[Task]:
    line = 1
    for item in _ITEM.finditer(text):
        head = re.sub(_STRING, '""', item[1])
        if _OPEN.match(head):
            yield Task("just", "%", line)
        elif match := _ALIAS.match(head):
            yield Task("just", match[1], line)
        elif match := _MODULE.match(head):
            yield from (Task("just", name, line) for name in (f"{match[1]}::%", match[1]))
        elif match := _RECIPE.match(head):
            yield Task("just", match[1], line, "\n".join(map(str.strip, item[2].strip().split("\n"))))
        line += item[0].count("\n")
