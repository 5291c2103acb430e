"""The names that a sample uses, in any language, each with what it is taken from as far as the page shows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..model.patterns import regex
from ..text.source import Source
from .sample_imports import imports_in

_NAME = r"[A-Za-z_$][\w$]*+"
# cart.total, cart?.total, Cart::total, $cart->total, Cart#total, Tally\Cart and Lua's cart:total(
_SEPARATOR = regex(r"\??\.|::|\??->|\#|\\|:(?=\w++\()")
_CHAIN = rf"{_NAME}(?>(?:(?:{_SEPARATOR.pattern}){_NAME})*)"
_TOKEN = regex(
    rf"""(?x) (?P<dot>(?<!\.)\.\s*+|->)? (?<![\w$/-]) (?P<chain>{_CHAIN}) (?![/-]\w)
              (?P<then> (?:<[\w, ]*+>)? [(\{{] | \ \{{ | [ \t]*+ (?::=|=(?![=>])|:(?!:)) )?
            | (?P<bracket>[()\[\]{{}}])"""
)
# The ways in which a sample shows what a variable is.
_VARIABLES = (
    # x = await Cart.open(, x, err := cart.New(, let x = &Cart{ and x = Cart.new
    rf"(?P<name>{_NAME})(?:, \w++)?(?:: [\w.<>\[\]]++)? :?= (?>(?:await |new |&)*)(?P<maker>{_CHAIN})"
    r"(?:(?:<[\w, ]*+>)? ?[({]|(?<=\.new))",
    rf"with (?P<maker>{_CHAIN})\([^\n]{{0,400}}\) as (?P<name>{_NAME})",
    r"(?P<maker>[A-Z]\w*+)(?:<[\w, <>?]{1,80}>)?[?*&]? [*&]?(?P<name>[a-z_$][\w$]*+)(?= ?[=,;)])",  # Cart<T> cart,
)
_VARIABLE_PATTERNS = [regex(rf"(?<![\w$]){pattern}") for pattern in _VARIABLES]
# Just before a name of several words that starts a statement with no brackets: has_many :items, or cart_t cart;
_BARE_CALL = regex(r"""(?m)^[ \t]*+(?=[a-z][a-z\d]*+[_A-Z]\w*+ [\w:"'{])(?!\w++ :=)""")
_OWN_DEFINITION = regex(rf"\b(?:def|class|function|func|fun|fn|struct|interface|record|type|enum) ({_NAME})")
# Names that stop meaning what was imported: def show(tally), for tally in, lambda tally: and tally =
_REBOUND = regex(r"(?m)\bdef \w++\(([^()]{0,400}+)|\b(?:for|lambda) (\w++)|^[ \t]*+(\w++) = ")


class Origin(NamedTuple):
    """What a page shows of a name."""

    module: str = ""  # that it was imported from, or whose function made it
    made_by: str = ""  # the class or function
    path: str = ""  # of a Python name or a JavaScript module, as it was imported: tally.sums
    style: str = ""  # of that import


_THE_SAMPLES = Origin("the sample")


class Use(NamedTuple):
    name: str  # of an import, its whole path
    line: int
    usage: str  # "member" after a dot, "keyword" in a call or a literal, "name", or the style of an import
    scope: tuple[str, ...] = ()  # what stands before the dot, or is called: (Cart,) or (tally.sums, total)
    module: str = ""


def uses_in(source: Source, language: str, first_line: int, origins: dict[str, Origin]) -> Iterator[Use]:
    """Yields the imports and other uses of one sample. `origins` is carried from one sample of a page to the next."""
    imported_on: dict[int, str] = {}
    script_modules = []
    for one in imports_in(source, language):
        line = first_line - 1 + source.line(one.offset)
        imported_on[line] = one.module
        origins[one.local] = Origin(one.module, "", one.meaning if one.style else "", one.style)
        script_modules += [one.local] if one.style == "javascript" and one.meaning else []
        yield from [Use(one.path, line, one.style, (), one.module)] if one.style else []
    _learn_variables(source.shape, origins)
    for use in _uses(source, first_line, origins):
        if use.line not in imported_on:
            yield use
        elif use.usage in ("name", "member"):
            yield use._replace(module=imported_on[use.line])
    # Samples for different entry points of an npm package often use one name for each: z for zod and for zod/mini.
    origins.update({name: Origin(origins[name].module) for name in script_modules})


def _learn_variables(code: str, origins: dict[str, Origin]) -> None:
    for name in re.findall(r"(?<![\w=.])(?<!: )\w++", " ".join(map("".join, _REBOUND.findall(code)))):
        origins[name] = origins.get(name, Origin())._replace(path="")
    for pattern in _VARIABLE_PATTERNS:
        for match in pattern.finditer(code):
            parts = _SEPARATOR.split(match["maker"])
            classes = [part for part in parts if part[:1].isupper()]
            if parts[0] not in ("require", "import"):
                origins[match["name"]] = Origin(origins.get(parts[0], Origin()).module, (classes or parts)[-1])
    origins.update(dict.fromkeys(_OWN_DEFINITION.findall(code), _THE_SAMPLES))


def _uses(source: Source, first_line: int, origins: dict[str, Origin]) -> Iterator[Use]:
    opened: list[Use | None] = []  # for each open bracket, a keyword of what is being called or built
    statements = {match.end() for match in _BARE_CALL.finditer(source.shape)}
    for token in _TOKEN.finditer(source.shape):
        if token["bracket"]:
            _follow_bracket(token["bracket"], opened)
            continue
        then = (token["then"] or "")[-1:] if token["then"] != " :=" else ""
        parts = _SEPARATOR.split(token["chain"])
        line = first_line - 1 + source.line(token.start("chain"))
        if then in ("=", ":") and len(parts) == 1 and opened and not token["dot"]:
            is_a_default = source.shape.endswith("lambda ", 0, token.start())
            yield from [opened[-1]._replace(name=parts[0], line=line)] if opened[-1] and not is_a_default else []
            continue
        origin = Origin() if token["dot"] else origins.get(parts[0], Origin())
        is_called = len(parts) == 1 and (then == "(" or token.start() in statements)
        if token["dot"] or (not origin.made_by and (is_called or parts[0][0].isupper())):  # a variable is the sample's
            yield Use(parts[0], line, "member" if token["dot"] else "name", (), origin.module)
        if origin == _THE_SAMPLES and parts[-1] not in origins and then == "(":
            origin = Origin()  # the sample's class inherits the method: Product.reindex()
        yield from _further_parts(parts, line, origin, is_assigned=then == "=")
        if then in ("(", "{"):
            is_a_block = then == "{" and not parts[-1][0].isupper()  # as in `else {`
            opened.append(None if is_a_block else Use("", line, "keyword", _called(parts, origin), origin.module))


def _further_parts(parts: list[str], line: int, origin: Origin, is_assigned: bool) -> Iterator[Use]:
    """Yields each part after the first as a member. After an imported module, it is an import too: tally.total."""
    owners = [origin.made_by or parts[0].lstrip("$"), *parts[1:]]
    for owner, name in zip(owners, parts[1:], strict=False):
        yield Use(name.lstrip("$"), line, "member", (owner,), origin.module)
    if origin.path and not parts[0][0].isupper():
        reach = min(len(parts) - is_assigned, 6 if origin.style == "python" else 2)
        paths = (".".join([origin.path, *parts[1:end]]) for end in range(2, reach + 1))
        yield from (Use(path, line, origin.style, (), origin.module) for path in paths)


def _called(parts: list[str], origin: Origin) -> tuple[str, ...]:
    """Returns what a chain calls, after its module if Python imported it from one: (tally.sums, total)."""
    module, _, name = ".".join([origin.path, *parts[1:]]).rpartition(".")
    if origin.path and origin.style == "python" and module and module.islower():
        return module, name
    return (origin.made_by or parts[0],) if len(parts) == 1 else (parts[-2] if parts[-1] == "new" else parts[-1],)


def _follow_bracket(bracket: str, opened: list[Use | None]) -> None:
    """An object that is passed to a call holds that call's options: connect({ port: 80 })."""
    if bracket in "([{":
        opened.append(opened[-1] if opened and bracket == "{" else None)
    elif opened:
        opened.pop()
