"""The names that can be imported from one Python or JavaScript file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.budget import in_time
from ..model.patterns import regex
from ..model.sizes import is_read_in_part
from ..text.source import Source

_ITEM = regex(r"(?<![\w$])(?:type\s++)?([\w$]++|\*)(?:\s++as\s++([\w$]++))?")  # total, total as sum, *

# All of an unindented function or class, after its name.
_PYTHON_BODY = regex(r"""(?m)^((?:async )?(?:def|class) \w++)((?>(?:[^\n]*+\n(?=[\s)"']))*)[^\n]*+)""")
_PYTHON_BINDING = regex(
    r"""(?mx) ^[ \t]*+ (?: (?:async\ )? (?:def|class|type) \ (?P<defined>\w++)
                         | (?:from\ (?P<module>[\w.]++)\ )? import\ (?P<items>\([^()]*+\)|(?>(?:\\\n|[^\n])+))
                         | (?P<assigned>\w++) \ ?[:=] )"""
)
_PYTHON_ALL = regex(r"(?m)^__all__ = [\[(]([^\])*]*+)[\])]$")
# Lazy loaders and shims. A logger is given the module's name too, but adds nothing to it.
_PYTHON_IS_OPEN = regex(r"def __getattr__|\b(?:exec|locals|vars|setattr)\(|__path__|(?<!ogger)\(\s*+__name__\b(?! ==)")
_PYTHON_BUILDS_NAMES = ("globals()", "sys.modules[", "sys.meta_path", "global_enum")

_SCRIPT_BINDING = regex(
    r"""(?mx) ^export\ (?P<default>default)\b
            | ^export\ (?>(?:declare\ |abstract\ |async\ )*)
              (?:const\ enum|function\*?|class|enum|interface|type|namespace|const|let|var) \ (?P<defined>[\w$]++)
            | \bexports\.(?P<assigned>[\w$]++)
            | ^export\ (?:type\ )? (?P<items>\{[^{}]*+\}|\*(?:\ as\ [\w$]++)?)
              (?:\s*+from\s*+["'](?P<module>[^"'\n]++))?
            | ^module\.exports\ =\ \{ (?P<keys>[\w$\s,:]*+) \}
            | (?P<unread>^export\b|\bmodule\.exports\b(?!\.)|^declare\ |\(exports,)"""
)
_SCRIPT_WORD = regex(r"export|declare ")
# "total", total = and total, : the ways in which a table, a call or a list of targets may bind a name.
_MAY_BIND = regex(r"""(?<![\w$])([\w$]++)(?:["',]| ?=(?!=))""")
_PYTHON_GLOBAL = regex(r"\bglobal (\w++)")
_SCRIPT_MAY_BIND = regex(r"(?:\.|,\s*+)([\w$]++) =(?![=>])")  # total.sum = and const a = 1, sum =


class Export(NamedTuple):
    name: str  # "*" for all the names of `module`
    line: int
    module: str = ""  # where it is taken from, as spelled
    original: str = ""  # its name there


class Exports(NamedTuple):
    bound: tuple[Export, ...] = ()
    is_open: bool = False  # it may have any name: `__getattr__`, `module.exports = build()`
    listed: tuple[str, ...] | None = None  # `__all__`, if it is one plain list


def python_exports(source: Source) -> Exports:
    """Returns the names that a Python module binds outside its functions and classes."""
    if is_read_in_part(source.raw):
        return Exports(is_open=True)
    shape = _PYTHON_BODY.sub(lambda match: match[1] + " " * len(match[2]), source.shape)
    text = _outside_bodies(source) if "__all__" in source.text else ""
    bound = [one for match in _PYTHON_BINDING.finditer(shape) for one in _bound_by(match, source)]
    is_open = bool(_PYTHON_IS_OPEN.search(shape)) or any(sign in source.shape for sign in _PYTHON_BUILDS_NAMES)
    all_names = _PYTHON_ALL.search(text) if text.count("__all__") == 1 else None
    listed = tuple(re.findall(r"\w++", all_names[1])) if all_names else None
    return Exports(tuple(bound), is_open, listed)


def possible_names(source: Source) -> frozenset[str]:
    """Returns the names that a module may bind in a way that no export shows: forward({"Old": "new.Place"})."""
    if source.language.name == "python":
        return frozenset((*_MAY_BIND.findall(_outside_bodies(source)), *_PYTHON_GLOBAL.findall(source.shape)))
    return frozenset(_SCRIPT_MAY_BIND.findall(source.shape))


def _outside_bodies(source: Source) -> str:
    """Returns a Python module's text without the bodies of its functions and classes."""
    edges = [0, *(edge for match in _PYTHON_BODY.finditer(source.shape) for edge in match.span(2)), len(source.shape)]
    return "\n".join(source.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def script_exports(source: Source) -> Exports:
    """Returns the names that a JavaScript or TypeScript module exports."""
    bound: list[Export] = []
    is_open = not source.balanced
    for match in _script_bindings(source.text):
        is_open = is_open or bool(match["unread"])
        keys = re.findall(r"(?:\A|,)\s*+([\w$]++)", match["keys"] or "")
        is_commonjs = bool(keys or match["assigned"])  # all its exports are also its default
        names = [*keys, "default"] if is_commonjs or match["default"] else []
        bound += [*_bound_by(match, source), *(Export(name, source.line(match.start())) for name in names)]
    return Exports(tuple(bound), is_open or not bound)


def _script_bindings(text: str) -> Iterator[re.Match[str]]:
    """Yields each match of `_SCRIPT_BINDING`, which is tried only where it can start: that is many times faster."""
    starts = {word.start() - len(lead) for word in _SCRIPT_WORD.finditer(text) for lead in ("", "(", "module.")}
    end = 0
    for start in in_time(sorted(starts)):
        if start >= end and (match := _SCRIPT_BINDING.match(text, start)):
            end = match.end()
            yield match


def _bound_by(match: re.Match[str], source: Source) -> Iterator[Export]:
    if name := match["defined"] or match["assigned"]:
        yield Export(name, source.line(match.start()))
    for item in _ITEM.finditer(match["items"] or ""):
        line = source.line(match.start("items") + item.start())
        is_a_namespace = item[1] == "*" and item[2]  # export * as tally
        yield Export(item[2] or item[1], line, "" if is_a_namespace else match["module"] or "", item[1])
