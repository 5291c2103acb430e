"""What can be told of any language: its short string literals, and the flags that it compares arguments with."""

from collections import defaultdict
from typing import NamedTuple

from ..model.budget import check_time
from ..model.facts import Flag
from ..model.patterns import regex
from ..text.source import Source

_WORD = regex(r"(?:-\w[, |]{1,3})?(-{0,2}[A-Za-z_][\w.-]{0,80}+)(?:(=)\S*+| [<\[].*+)?")
_SIBLINGS = regex(r"""(?>(?:[ \t]*+[,|][ \t]*+" *+")*)[ \t]*+""")
_TESTED_BEFORE = regex(
    r"(?:[=!]=|\b(?:case|when|eq|ne)|\bin ?[(\[{]|\b(?:equals|includes|has|[cC]ontains|indexOf|include\?"
    r"|[sS]tarts_?[wW]ith"
    r"|strip_prefix)\(|\b(?:HasPrefix|strn?cmp|Contains)\([\w\[\].]{1,30},|\((?:arg|arg[sv]\[\w{1,9}\]),)"
    r"[ (]{0,2}\Z"
)
_TESTED_AFTER = regex(r"=>|->|[=!]=|in\b|not in\b|:(?!:)|\.equals|\]\.includes")
_CASE = regex(r"(?:\bcase\b|[=!]=|\bin\b)[^\n{]{0,80}+\Z")
_LEADING_SIBLINGS = regex(r"""(?:" {0,40}" ?[,|] ?){1,6}\Z""")


class Literals(NamedTuple):
    words: dict[str, list[int]]  # each string that is one name, or a name and "=", with its lines
    flags: tuple[Flag, ...]


def read(source: Source) -> Literals:
    words: dict[str, list[int]] = defaultdict(list)
    flags = []
    for start, end in source.strings.items():
        check_time()
        if end - start > 120 or not (match := _WORD.fullmatch(source.string((start, end)) or "")):
            continue
        name, line = match[1], source.line(start)
        words[name].append(line)
        if name[0] == "-" and _is_tested(source.shape, start, end):
            is_key = source.shape.startswith(":", end) and not _CASE.search(source.shape, max(0, start - 80), start)
            flags.append(Flag((name,), line, "key" if is_key else "literal"))
    return Literals(dict(words), tuple(flags))


def _is_tested(shape: str, start: int, end: int) -> bool:
    """Whether a string is compared, or is a key.

    A flag that code passes to another program is an element or argument.
    """
    before = shape[max(0, start - 120) : start].rpartition("\n")[2]
    if _TESTED_BEFORE.search(_LEADING_SIBLINGS.sub("", before)):
        return True
    siblings = _SIBLINGS.match(shape, end, end + 200)
    return not before.endswith("? ") and bool(_TESTED_AFTER.match(shape, siblings.end() if siblings else end))
