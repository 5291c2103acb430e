"""The import lines of a sample, in any language."""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from ..model.patterns import regex
from ..text.source import Source

_FROM_SCRIPT = r"""["'](?P<module>[^'"\n]++)["']"""
# Each has the style of import that it is, and the groups `module` and, if it picks any, `names`.
_STATEMENTS = (
    ("python", r"from (?P<module>[\w.]++) import (?P<names>\([^()]*+\)|(?>(?:\\\n|[^\n;])+))"),
    ("namespace", r"import (?:static )?(?P<module>(?>[a-z]\w*(?:\.[a-z]\w*)*))\.(?P<names>[A-Z]\w*+(?: as \w++)?|\*)"),
    ("python", r"import (?P<module>[\w.]++)(?: as (?P<whole>\w++))?(?:,[\w., ]++)?[ \t]*+$"),
    ("javascript", r"import (?:type )?(?:(?P<default>[\w$]++),? )?(?:\* as (?P<whole>[\w$]++) )?"
                   rf"(?:\{{(?P<names>[^{{}}]*+)\}}\s*+)?(?:from )?{_FROM_SCRIPT}"),
    ("javascript", r"(?:(?:const|let|var) (?:\{(?P<names>[^{}]*+)\}|(?P<value>[\w$]++)) = )?"
                   rf"(?:require|await import)\({_FROM_SCRIPT}\)(?P<further>[.(])?"),
    ("namespace", r"use \\?(?P<module>\w++(?>(?:\\\w++(?=\\))*))\\(?P<names>\{[^{}]*+\}|\w++(?: as \w++)?)"),  # PHP
    ("namespace", r"using (?P<module>[A-Z][\w.]*+);"),  # C#
    ("", r"use (?P<module>\w++)::(?P<names>[^;]{1,400}+);"),  # Rust
    ("", r'(?:import )?(?:(?P<value>\w++) )?"(?P<module>[\w.-]++(?>(?:/[\w.-]++)*))"$'),  # Go
)  # fmt: skip
_PATTERNS = [(style, regex(rf"(?m)^[ \t]*+{pattern}")) for style, pattern in _STATEMENTS]
_ITEM = regex(r"(?<![\w$])(?:type\s++)?([A-Za-z_$][\w$]*+)(?:(?:\s++as\s++|: )([\w$]++))?")  # total as sum


class Import(NamedTuple):
    local: str  # what the sample calls it; "" if it binds no name
    module: str
    offset: int
    style: str = ""  # "python", "javascript" or "namespace"; "" if the import is not followed
    path: str = ""  # all that it names: tally.sums.total
    meaning: str = ""  # the path that `local` stands for, if the sample may go on from there: tally.total(...)


def imports_in(source: Source, language: str) -> Iterator[Import]:
    """Yields each name that is imported. `language` is "" if the sample does not say."""
    read: set[int] = set()
    for style, pattern in _PATTERNS:
        if (style == "python" and language not in ("", style)) or (style != "python" and language == "python"):
            continue
        for match in pattern.finditer(source.text):
            is_followed = style != "python" or match["module"].partition(".")[0] not in sys.stdlib_module_names
            is_followed = is_followed and match["module"][0] not in "./" and (style != "javascript" or language != "go")
            is_in_a_string = source.shape[match.start() : match.end()].isspace()
            if match.start() not in read and not is_in_a_string:
                yield from _imported_by(match, style if is_followed else "")
            read.add(match.start())


def _imported_by(match: re.Match[str], style: str) -> Iterator[Import]:
    parts, module = match.groupdict(), match["module"]
    separator = "\\" if "\\" in match[0] and style == "namespace" else "."
    items = list(_ITEM.finditer(parts.get("names") or ""))
    for item in items:
        path = module + separator + item[1]
        meaning = path if style == "python" else ""
        item_style = "" if parts.get("further") else style  # require("tally")() is no longer the module
        yield Import(item[2] or item[1], module, match.start("names") + item.start(1), item_style, path, meaning)
    if match[0].lstrip().startswith("use ") and not style:  # Rust goes on from the crate, too: tally::total()
        yield Import(module, module, match.start())
    if parts.get("default"):
        yield Import(parts["default"], module, match.start("default"), style, f"{module}.default")
    if whole := parts.get("whole"):
        yield Import(whole, module, match.start("module"), style, module, module)
    elif not items and not parts.get("default"):
        top = module.partition(".")[0] if "whole" in parts and "default" not in parts else ""  # import tally.sums
        last = "" if style else re.sub(r"[/.]v\d++$", "", module).rpartition("/")[2]
        yield Import(parts.get("value") or top or last, module, match.start("module"), style, module, top)
