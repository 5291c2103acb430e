"""Python 3.12 to 3.14, respelled so that 3.11 parses it. Every name stays on its line.

type Pair[T] = tuple[T, T]      Pair = tuple[T, T]
def first[T](items): ...        def first(items): ...
f"{row["id"]}"                  f'''{row["id"]}'''
t"{name}"                       f'''{name}'''
except KeyError, OSError:       except (KeyError, OSError):
"""

import re

from ...model.budget import check_time, in_time
from ...model.patterns import regex
from ...text.source import Source

_STRING_START = r"""(?:(?<!\w)(?P<prefix>[A-Za-z]{1,2}))?(?P<quote>\"\"\"|'''|"|')"""
_IN_CODE = regex(rf"#[^\n]*+|{_STRING_START}")
_IN_A_FIELD = regex(rf"#[^\n]*+|{_STRING_START}|[(\[{{)\]}}:]")
_IN_A_STRING = regex(r"""\\[\\'"\n]|["'{}\n]""")
_ESCAPE = regex(r"\\.")
_WITH_FIELDS = ("f", "fr", "rf", "t", "tr", "rt")

_TYPE_PARAMETERS = regex(r"\b(?:def|class|type) ++\w++ *+\[")
_ALIAS = regex(r"(?m)^([ \t]*+)type ++(?=\w++[ \\\n]*+=)")
_BARE_EXCEPTIONS = regex(r"(?m)^([ \t]*+except\*?+ ++)([\w.]++,[\w., ]*+):")


class _Unclosed(Exception):
    """A string has no end, so the text is no Python of any version."""


def in_older_syntax(text: str) -> str:
    """The text as Python 3.11 would have it. A file that is broken stays broken."""
    try:
        text = _with_older_strings(text)
    except (_Unclosed, RecursionError):
        return text
    text = _without_type_parameters(text)
    text = _substituted(_ALIAS, r"\1", text)
    return _substituted(_BARE_EXCEPTIONS, r"\1(\2):", text)


def _substituted(pattern: re.Pattern[str], template: str, text: str) -> str:
    """The text after `re.sub`, applied only outside strings and comments."""
    shape = Source(text, "python").shape

    def respelled(found: re.Match[str]) -> str:
        is_code = shape.startswith(found[0], found.start())
        return found.expand(template) if is_code else found[0]

    return pattern.sub(respelled, text)


def _without_type_parameters(text: str) -> str:
    source = Source(text, "python")
    pieces, done = [], 0
    for found in in_time(_TYPE_PARAMETERS.finditer(source.shape)):
        opening = found.end() - 1
        closing = source.close(opening)
        if done <= opening < closing:
            pieces += [text[done:opening], " \\\n" * text.count("\n", opening, closing)]
            done = closing + 1
    return "".join(pieces) + text[done:]


def _with_older_strings(text: str) -> str:
    pieces, done = [], 0
    while found := _IN_CODE.search(text, done):
        piece, end = _string(text, found) if found["quote"] else (found[0], found.end())
        pieces += [text[done : found.start()], piece]
        done = end
    return "".join(pieces) + text[done:]


def _string(text: str, start: re.Match[str]) -> tuple[str, int]:
    """The string that begins at `start`, respelled, and the offset after it."""
    check_time()
    prefix, quote = start["prefix"] or "", start["quote"]
    has_fields = prefix.lower() in _WITH_FIELDS
    pieces, done, position = [], start.end(), start.end()
    while True:
        mark = _IN_A_STRING.search(text, position)
        if not mark or (mark[0] == "\n" and len(quote) == 1):
            raise _Unclosed
        if text.startswith(quote, mark.start()):
            break
        position = mark.end()
        if has_fields and text.startswith("{{", mark.start()):
            position += 1
        elif has_fields and mark[0] == "{":
            field, end = _field(text, position)
            pieces += [text[done:position], field]
            done = position = end
    body, end = "".join(pieces) + text[done : mark.start()], mark.start() + len(quote)
    if has_fields:
        prefix = prefix.lower().replace("t", "f")
        quote = _quote_around(body) or quote
    return prefix + quote + body + quote, end


def _quote_around(body: str) -> str:
    """Triple quotes that the body does not close, or "". Inside those, a field may hold quotes and line breaks."""
    return next((mark * 3 for mark in "'\"" if mark * 3 not in body and not body.endswith(mark)), "")


def _field(text: str, position: int) -> tuple[str, int]:
    """An f-string's expression, without comments and backslashes, and the offset of the `}` or `:` that ends it."""
    pieces, depth = [], 0
    while found := _IN_A_FIELD.search(text, position):
        pieces.append(text[position : found.start()])
        position = found.end()
        if found["quote"]:
            string, position = _string(text, found)
            pieces.append(_ESCAPE.sub("_", string))
        elif depth == 0 and found[0] in ("}", ":"):
            return "".join(pieces), found.start()
        elif not found[0].startswith("#"):
            depth += (found[0] in "([{") - (found[0] in ")]}")
            pieces.append(found[0])
    raise _Unclosed
