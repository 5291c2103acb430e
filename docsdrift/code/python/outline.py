"""A file without the functions that cannot matter. Parsing is most of the cost of reading, and they are most of it."""

import re

# A function at the margin or in a class, with its lines: those indented further, blank, comments, or a closing `)`.
FUNCTION = re.compile(
    r"\n(| {4}|\t)(?:async )?def (\w++)[^\n]*+(?>(?:\n(?:\1[ \t)][^\n]*+|[ \t]*+(?:#[^\n]*+)?(?=\n)))*)"
)
_CALLED = re.compile(r"(?<!\w)(\w++)\(")
_END_OF_HEAD = re.compile(r":[ \t]*+(?:#[^\n]{0,200}+)?(?=\n)")  # the colon after the parameters
_SHORT = 200  # characters: such a function may return a name or a default
_HELPER_DEPTH = 2


def mentions_environment(text: str) -> bool:
    return text.count("env") > text.count("venv") or any(word in text for word in ("Env", "ENV", "decouple"))


def outline(text: str) -> str:
    """The same lines, with each function emptied unless it, or a function that it calls, may read the environment."""
    if "decouple" in text or "starlette.config" in text or "environ as " in text:  # reads go by another name
        return text
    text = "\n" + text
    functions = list(FUNCTION.finditer(text))
    idle, helpers = set(functions), [function for function in functions if mentions_environment(function[0])]
    for _ in range(_HELPER_DEPTH):
        idle.difference_update(helpers)
        names = {function[2] for function in helpers}
        helpers = [function for function in idle if names and not names.isdisjoint(_CALLED.findall(function[0]))]
    idle.difference_update(helpers)
    pieces: list[str] = []
    done = 1
    for function in functions:
        head = _END_OF_HEAD.search(function[0]) if function in idle and _can_be_emptied(function) else None
        if head:
            lines_of_the_body = function[0].count("\n", head.end())
            pieces += (text[done : function.start() + head.start() + 1], " ...", "\n" * lines_of_the_body)
            done = function.end()
    return "".join(pieces) + text[done:]


def _can_be_emptied(function: re.Match[str]) -> bool:
    code = function[0]
    # An odd count means that a string runs on to the left of the function's margin.
    return len(code) > _SHORT and function[2] != "__init__" and not (code.count('"""') | code.count("'''")) & 1
