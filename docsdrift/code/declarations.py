"""What a file declares, in any language that has a row in `text/languages.py`.

The reader goes from statement to statement. It enters types and namespaces, and never a function or any other
bracket, so a local variable or a call is not taken for a declaration.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, cast

from ..model.budget import check_time
from ..model.facts import DYNAMIC, UNSET, Value
from ..model.limits import past_limit
from ..model.members import Member, Role
from ..model.patterns import regex
from ..text.source import Source, Span
from .values import evaluate

_WORD = r"[^\W\d][\w$]*+"
_GENERICS = r"<(?>(?:[^<>;{}]|<(?>(?:[^<>;{}]|<[^<>;{}]{0,200}+>){0,200})>){0,200})>"  # <K, List<Set<V>>>
_PLACEHOLDERS = {
    " ": r"(?:\s*+(?!(?<=\w)\w))",  # any white space, which only two words need between them
    "NAME": rf"(?P<name>{_WORD})",
    "NAMES": rf"(?P<name>:?{_WORD}(?>(?:,\s*+:?{_WORD}(?!:))*))",  # a, b or :a, :b
    "OWNER": rf"(?P<owner>{_WORD})",
    "PATH": rf"(?P<path>{_WORD}(?:(?:\.|::|\\){_WORD}){{0,20}})",  # a.b, a::b or a\b
    # java.util.List<T>[], char *, String? or [String: Int]
    "TYPE": rf"(?>(?:(?P<type>{_WORD})(?:{_GENERICS})?(?:(?:\.|::)(?=\w))?){{1,8}}|\[[^\[\]]{{1,80}}+\])"
    r"(?>(?:\s*+(?:[?*&]|\[,*+\]|\.\.\.)){0,8})",
    "GENERICS": _GENERICS,
    "VALUE": "(?P<value>)",
}
_PLACEHOLDER = regex(r" |NAMES?|OWNER|PATH|TYPE|GENERICS|VALUE")
_START = regex(r"[^\s;]")
# An opening bracket, a semicolon, or a line break with the indent and first character of the next line of code.
_STOP = regex(r"[(\[{;]|(?<!\\)(?<!\\\r)\n(?:\s*\n)?(?P<indent>[ \t]*+)(?=(?P<next>\S?))")
_NAME_IN_A_LIST = regex(r"[^\s,:][^\s,]*+")
_BASE = regex(r"\b[A-Z]\w*+(?![.\\]|::)")
_DEPRECATED = regex(r"(?i)\b(?:deprecated|obsolete)\b")
_ENUM_CONSTANT = r"NAME(?: = VALUE)?"
_KINDS_OF_MEMBER = ("enum", "type", "function", "field", "constant", "key")
_STATIC = ("text", "number", "bool", "duration")
_DEEPEST = 20
_LONGEST_HEAD = 400  # characters that are searched for an indent or for base types


class _Scope(NamedTuple):
    owner: str = ""
    namespace: str = ""
    is_private: bool = False
    is_an_interface: bool = False
    depth: int = 0


class _Statement(NamedTuple):
    kind: str  # as the row calls it
    match: re.Match[str]
    lead: str  # its annotations and modifiers
    head_end: int  # past its parameters
    body: Span  # empty if it has none
    end: int


def declarations(source: Source) -> list[Member]:
    """All that a file declares, in order, private members too. Types are open: a row sees no generated member."""
    return list(_members_in(source, (0, len(source.raw)), _Scope())) if source.language.declares else []


@cache
def compiled(form: str) -> re.Pattern[str]:
    """A pattern of a row, with its placeholders filled in. An empty one matches nothing."""
    return re.compile(_PLACEHOLDER.sub(lambda found: _PLACEHOLDERS[found[0]], form) or "(?!)")


def _members_in(source: Source, span: Span, outer: _Scope) -> Iterator[Member]:
    if outer.depth > _DEEPEST:
        past_limit(_DEEPEST, "levels of nested declarations")
        return
    scope = outer._replace(depth=outer.depth + 1)
    for statement in _statements(source, *span):
        if statement.kind in ("private section", "public section"):
            scope = scope._replace(is_private=outer.is_private or statement.kind == "private section")
        elif statement.kind == "namespace" and statement.body[0] == statement.body[1]:  # package a.b;
            scope = scope._replace(namespace=_namespace(outer, statement.match))
        else:
            yield from _declared_by(source, statement, scope)


def _declared_by(source: Source, statement: _Statement, scope: _Scope) -> Iterator[Member]:
    """The members that one statement declares, then its parameters, then those of its body."""
    kind, match, lead, head_end, body, end = statement
    name = match.groupdict().get("name") or ""
    scope = scope._replace(namespace=_namespace(scope, match))
    lacks_public = source.language.public and not compiled(source.language.public).search(lead + match[0])
    if _is_private(source, lead, match) or (lacks_public and not scope.is_an_interface):
        scope = scope._replace(is_private=True)
    if name and kind in _KINDS_OF_MEMBER and name != _owner(match):  # Cart::Cart( is a constructor
        is_a_constant = kind == "field" and not scope.owner and not _owner(match)
        role = "constant" if is_a_constant else "type" if kind == "enum" else kind
        for member in _named_by(source, match, cast(Role, role), scope, end):
            if kind == "key" and (default := _default_in(source, body)):
                member = member._replace(value=default)
            elif role == "type":
                head = source.shape[head_end : body[0]][:_LONGEST_HEAD]
                bases = _BASE.findall(compiled("GENERICS").sub("", head))
                member = member._replace(bases=tuple(bases))
            yield member._replace(is_open=role in ("type", "function"), is_deprecated=bool(_DEPRECATED.search(lead)))
    inner = scope._replace(owner=name or scope.owner, is_an_interface=match[0].startswith("interface"))
    if match[0].endswith("("):
        yield from _parameters(source, match.end() - 1, inner, may_be_fields=kind != "function")
    if kind == "enum":
        constants, *_ = source.split(*body, ";") or [body]
        for part in source.split(*constants):
            yield from _listed(source, part, _ENUM_CONSTANT, "field" if inner.owner else "constant", inner)
        body = constants[1], body[1]
    if kind in ("type", "enum", "extension", "namespace"):
        yield from _members_in(source, body, inner)


def _parameters(source: Source, opening: int, scope: _Scope, may_be_fields: bool) -> Iterator[Member]:
    for given in source.arguments(opening):
        is_a_group = source.shape[given[0]] == "{"  # f(a, {b, c})
        for part in source.arguments(given[0]) if is_a_group else [given]:
            yield from _listed(source, part, source.language.parameter, "parameter", scope)
            if may_be_fields:
                yield from _listed(source, part, source.language.field_parameter, "field", scope)


def _listed(source: Source, part: Span, form: str, role: Role, scope: _Scope) -> Iterator[Member]:
    """The member that one item between commas declares, if it has this form."""
    start = _past_the_lead(source, *part)
    if match := compiled(form).match(source.text, start, part[1]):
        if role == "field" and _is_private(source, source.shape[part[0] : start], match):
            scope = scope._replace(is_private=True)
        yield from _named_by(source, match, role, scope, part[1])


def _named_by(source: Source, match: re.Match[str], role: Role, scope: _Scope, end: int) -> Iterator[Member]:
    for name in _NAME_IN_A_LIST.finditer(source.text, *match.span("name")):
        yield Member(
            role,
            name[0],
            source.line(name.start()),
            _owner(match) or scope.owner,
            type=match.groupdict().get("type") or "",
            value=_value(source, match, end),
            namespace=scope.namespace,
            is_private=scope.is_private,
        )


def _owner(match: re.Match[str]) -> str:
    return match.groupdict().get("owner") or ""


def _namespace(scope: _Scope, match: re.Match[str]) -> str:
    parts = re.findall(r"\w++", f"{scope.namespace} {match.groupdict().get('path') or ''}")
    return ".".join(parts)


def _is_private(source: Source, lead: str, match: re.Match[str]) -> bool:
    return bool(compiled(source.language.private).search(lead + match[0]))


def _value(source: Source, match: re.Match[str], end: int) -> Value:
    """The default that runs from a pattern's VALUE to `end`, or that its group `word` spells without quotes."""
    groups = match.groupdict()
    if groups.get("word"):
        return Value("text", groups["word"], source.line(match.start("word")))
    if groups.get("value") is None:
        return UNSET
    value = evaluate(source, (match.start("value"), end), {})
    return value if value.kind in (*_STATIC, "unset") else DYNAMIC


def _default_in(source: Source, body: Span) -> Value | None:
    """The value of the statement of kind "default" in a key's body."""
    defaults = (one for one in _statements(source, *body) if one.kind == "default")
    return next((_value(source, one.match, one.end) for one in defaults), None)


def _statements(source: Source, position: int, limit: int) -> Iterator[_Statement]:
    """The statements between two offsets that fit a form of the row."""
    forms = [(kind, compiled(form)) for kind, form in source.language.declares]
    while first := _START.search(source.shape, position, limit):
        check_time()
        start = _past_the_lead(source, first.start(), limit)
        fitting = ((kind, match) for kind, form in forms if (match := form.match(source.text, start, limit)))
        kind, match = next(fitting, ("", None))
        if not match:
            position = max(_extent(source, start, limit, indent=None)[1], first.end())
            continue
        head_end = source.close(match.end() - 1) + 1 if match[0].endswith("(") else match.end()
        body, position = (head_end, head_end), head_end
        if not kind.endswith("section"):
            body, position = _extent(source, start, limit, _indent_at(source, start))
        if position < match.end():  # the pattern reached past a body: { get; set; } = 80
            position = _extent(source, match.end(), limit, _indent_at(source, start))[1]
        position = max(position, head_end)
        yield _Statement(kind, match, source.shape[first.start() : start], head_end, body, position)


def _past_the_lead(source: Source, position: int, limit: int) -> int:
    """Where a declaration proper starts, after its annotations and modifiers."""
    lead = _lead(source.language.annotation, source.language.modifiers)
    while match := lead.match(source.shape, position, limit):
        position = source.close(match.end() - 1) + 1 if match[0][-1] in "([" else match.end()
        position = found.start() if (found := _START.search(source.shape, position, limit)) else limit
    return position


@cache
def _lead(annotation: str, modifiers: str) -> re.Pattern[str]:
    words = (rf"{word}(?=\s++[^\s=:])" for word in modifiers.split())  # `open: Bool` is a name
    return compiled("|".join(filter(None, (annotation, *words))))


def _indent_at(source: Source, offset: int) -> int:
    line = source.shape[max(0, offset - _LONGEST_HEAD) : offset].rpartition("\n")[2]
    return len(line) - len(line.lstrip())


def _extent(source: Source, position: int, limit: int, indent: int | None) -> tuple[Span, int]:
    """A statement's body and its end. It goes on over the lines that are indented further than `indent`, if given."""
    has_braces = not source.language.is_indented
    first_break = 0
    while stop := _STOP.search(source.shape, position, limit):
        position = stop.end()
        if stop["indent"] is not None:
            goes_on = indent is not None and (len(stop["indent"]) > indent or stop["next"] == "{")
            if not goes_on:
                break
            first_break = first_break or stop.start()
        elif not has_braces:
            continue  # brackets may not pair here, as in a shell's `case`, so only indents count
        elif stop[0] == ";":
            break
        else:
            position = source.close(stop.start()) + 1
            if stop[0] == "{":
                return (stop.end(), max(stop.end(), position - 1)), position
    end = stop.start() if stop else limit
    return (end if has_braces else first_break or end, end), end
