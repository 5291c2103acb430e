"""What a string expression says, with a hole wherever a part is not known."""

import ast
import re
from typing import NamedTuple

from .resolve import Resolver
from .scopes import Term

HOLE = "\0"
_MAX_LENGTH = 4000
_MAX_DEPTH = 12
_PLACEHOLDER = {"%": r"%(?:\((\w{1,40})\))?[sd]", "format": r"\{(\w{0,40})\}"}


class Text(NamedTuple):
    text: str
    line: int  # of the last part that is known: for `PREFIX + name`, where the name is spelled

    @property
    def known(self) -> str:
        """The text if all of it is known, otherwise ""."""
        return "" if HOLE in self.text else self.text


_UNKNOWN = Text(HOLE, 0)


def text(resolver: Resolver, term: Term | None, depth: int = 0) -> Text:
    if term is None or depth > _MAX_DEPTH:
        return _UNKNOWN
    term = resolver.follow(term)

    def part(node: ast.AST) -> Text:
        return text(resolver, term.at(node), depth + 1)

    match term.node:
        case ast.Constant(str(literal)):
            return Text(literal if len(literal) <= _MAX_LENGTH else literal[:_MAX_LENGTH] + HOLE, term.line)
        case ast.JoinedStr(nodes):
            # Before Python 3.12 the literal parts carry the position of the whole string, which is good enough.
            return _joined([part(node) for node in nodes], term.line)
        case ast.FormattedValue(node, -1, None) | ast.Attribute(node, "value"):
            return part(node)
        case ast.Call(ast.Name("str" | "_" | "gettext" | "dedent") | ast.Attribute(_, "dedent"), [node]):
            return part(node)
        case ast.BinOp(left, ast.Add(), right):
            return _joined([part(left), part(right)], term.line)
        case ast.BinOp(left, ast.Mod(), right):
            given = right.elts if isinstance(right, ast.Tuple) else [right]
            return _filled(part(left), "%", [part(node) for node in given], {})
        case ast.Call(ast.Attribute(node, "format"), given, keywords):
            named = {keyword.arg or "": part(keyword.value) for keyword in keywords}
            return _filled(part(node), "format", [part(node) for node in given], named)
        case ast.Call(ast.Attribute(node, "upper" | "lower" | "strip" as method), []):
            inner = part(node)
            return Text(getattr(inner.text, method)(), inner.line)
        case ast.Call(ast.Attribute(node, "replace"), [ast.Constant(str(old)), ast.Constant(str(new))]) if len(new) < 9:
            inner = part(node)
            return _joined([Text(inner.text.replace(old, new), inner.line)], inner.line)
    return _UNKNOWN


def word(resolver: Resolver, term: Term | None) -> str:
    """The string that `term` stands for; "" if it is not known."""
    return text(resolver, term).known


def texts(resolver: Resolver, term: Term | None) -> list[Text]:
    """One string or a list of them, as in `envvar=` and `aliases=`."""
    items = resolver.items(term)
    return [text(resolver, item) for item in ([term] if items is None else items) if item]


def _joined(parts: list[Text], line: int) -> Text:
    whole = "".join(part.text for part in parts)
    last = next((part.line for part in reversed(parts) if part.line), line)
    return Text(whole if len(whole) <= _MAX_LENGTH else whole[:_MAX_LENGTH] + HOLE, last)


def _filled(template: Text, style: str, given: list[Text], named: dict[str, Text]) -> Text:
    named = named | {str(index): part for index, part in enumerate(given)}
    remaining = iter(given)
    parts = []
    for index, piece in enumerate(re.split(_PLACEHOLDER[style], template.text)):
        if index % 2:
            parts.append(named.get(piece, _UNKNOWN) if piece else next(remaining, _UNKNOWN))
        elif piece:
            # A placeholder with a width or a conversion is not filled in, so what follows it is not known.
            literal, odd, _ = piece.partition("%" if style == "%" else "{")
            parts.append(Text(literal + HOLE * len(odd), 0))
    return _joined(parts, template.line)
