"""A file without the functions that cannot matter. Parsing is most of the cost of reading, and they are most of it."""

import re
from collections import Counter
from collections.abc import Callable

from ...model.budget import in_time
from ...model.patterns import regex
from . import OPTION_MARKS

# A function at the margin or in a class, with its lines: those indented further, blank, comments, or a closing `)`.
FUNCTION = regex(r"\n(| {4}|\t)(?:async )?def (\w++)[^\n]*+(?>(?:\n(?:\1[ \t)][^\n]*+|[ \t]*+(?:#[^\n]*+)?(?=\n)))*)")
_NAME = regex(r"\w++")
_CALLED = regex(r"(?<!\w)(\w++)\(")
_END_OF_HEAD = regex(r":[ \t]*+(?:#[^\n]{0,200}+)?(?=\n)")  # the colon after the parameters
# An emptied function below a blank line, so with no decorator. Its head alone would still have to be parsed.
_EMPTIED_AT_THE_MARGIN = regex(r"\n\ndef \w++\([^\n]*\): \.\.\.(?=\n)")
_SHORT = 200  # characters: such a function may return a name or a default
_HELPER_DEPTH = 2
_RETURNS_A_CONSTANT = regex(r"""return (?:[\w.]++|"[^"\n]*+"|'[^'\n]*+')$""", re.MULTILINE)  # return "out"
_ROUTE_MARKS = ("route", "Route", "path(", "Blueprint", "@")
_STRING_STARTS = ('"/', "'/", '"-', "'-")  # as of "/users" and "--force"
_MARKS = (*(mark.decode() for mark in OPTION_MARKS), "set_defaults", *_ROUTE_MARKS, *_STRING_STARTS)


def mentions_environment(text: str) -> bool:
    return text.count("env") > text.count("venv") or any(word in text for word in ("Env", "ENV", "decouple"))


def outline(text: str) -> str:
    """The same lines, with each function emptied unless it, or a function that it calls, may read the environment."""
    return _emptied(text, mentions_environment, lambda code: len(code) <= _SHORT)


def bare_outline(text: str) -> str:
    """An outline of a file too large to parse.

    Only functions that may define an option, variable or route keep a body.
    """
    marks = [mark for mark in _MARKS if mark in text]
    uses = Counter(_NAME.findall(text))

    def may_define(code: str) -> bool:
        return mentions_environment(code) or any(mark in code for mark in marks)

    def may_give_a_default(code: str) -> bool:
        name = code.partition("def ")[2].partition("(")[0]
        return len(code) <= _SHORT and uses[name] != 1 and bool(_RETURNS_A_CONSTANT.search(code))

    return _EMPTIED_AT_THE_MARGIN.sub("\n\n", _emptied(text, may_define, may_give_a_default))


def _emptied(text: str, matters: Callable[[str], bool], is_kept: Callable[[str], bool]) -> str:
    """The text with the bodies of its other functions emptied: those that neither matter nor are kept.

    Both tests get a function's code. One that `matters` also keeps the functions that call it.
    """
    if "decouple" in text or "starlette.config" in text or "environ as " in text:  # reads go by another name
        return text
    text = "\n" + text
    functions = list(in_time(FUNCTION.finditer(text)))
    idle, helpers = set(functions), [function for function in in_time(functions) if matters(function[0])]
    for _ in range(_HELPER_DEPTH):
        idle.difference_update(helpers)
        names = {function[2] for function in helpers}
        helpers = [
            function for function in in_time(idle) if names and not names.isdisjoint(_CALLED.findall(function[0]))
        ]
    idle.difference_update(helpers)
    pieces: list[str] = []
    done = 1
    for function in in_time(functions):
        is_needless = function in idle and not is_kept(function[0]) and _can_be_emptied(function)
        head = _END_OF_HEAD.search(function[0]) if is_needless else None
        if head:
            lines_of_the_body = function[0].count("\n", head.end())
            pieces += (text[done : function.start() + head.start() + 1], " ...", "\n" * lines_of_the_body)
            done = function.end()
    return "".join(pieces) + text[done:]


def _can_be_emptied(function: re.Match[str]) -> bool:
    code = function[0]
    # An odd count means that a string runs on to the left of the function's margin.
    return function[2] != "__init__" and not (code.count('"""') | code.count("'''")) & 1
