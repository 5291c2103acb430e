"""The names that a sample uses, in any language, each with what it is taken from as far as the page shows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_STRING = r""""(?>(?:[^"\\\n]|\\.){0,1000})"|'(?>(?:[^'\\\n]|\\.){0,1000})'"""
_NOT_CODE = re.compile(rf"{_STRING}|(?<![:\w])//[^\n]*+|(?:^|(?<=\s))#(?![\[\w])[^\n]*+|/\*[\s\S]*?(?:\*/|\Z)|`[^`]*+`")
_NAME = r"[A-Za-z_$][\w$]*+"
_TOKEN = re.compile(
    rf"""(?x) (?P<dot>(?<!\.)\.\s*+)? (?<![\w$/-]) (?P<chain>{_NAME}(?>(?:(?:\??\.|::|\#){_NAME})*)) (?![/-]\w)
              (?P<then> [(\{{] | \ \{{ | [ \t]*+ (?::=|=(?![=>])|:(?!:)) )?
            | (?P<bracket>[()\[\]{{}}])"""
)
_SEPARATOR = re.compile(r"\??\.|::|#")
# x = await Cart.open(, x, err := cart.New( and let x = &Cart{
_ASSIGNMENT = re.compile(
    rf"(?<![\w$])({_NAME})(?:, \w++)?(?:: [\w.<>\[\]]++)? :?= (?>(?:await |new |&)*)({_NAME}[\w$.:]*+) ?[({{]"
)
_WITH = re.compile(rf"\bwith ({_NAME}[\w.]*+)\([^\n]*\) as ({_NAME})")
_OWN_DEFINITION = re.compile(rf"\b(?:def|class|function|func|fn|struct|interface|type|enum) ({_NAME})")
_IMPORTS = (
    re.compile(r"\bfrom (?P<module>[\w.]++) import (?P<names>\([^()]*+\)|[^\n]++)"),  # Python
    re.compile(r"(?m)^(?:>>> )?[ \t]*+import (?P<names>(?P<module>[\w.]++)(?: as \w++)?)$"),
    re.compile(r"""\bimport (?P<names>[^'";]{1,400}?) from ["'](?P<module>[^'"\n]++)"""),  # JavaScript
    re.compile(r"""\b(?:const|let|var) (?P<names>\{[^{}]*+\}|[\w$]++) = require\(["'](?P<module>[^'"\n]++)"""),
    re.compile(r"\buse (?P<names>(?P<module>\w++)::[^;]{1,400}+);"),  # Rust
)
_GO_IMPORT = re.compile(r'(?m)^(?:import|\t| {2,4}) ?(\w++ )?"([\w.-]++(?>(?:/[\w.-]++)*))"$')
_WORDS_OF_IMPORTS = frozenset({"as", "type", "self"})


class Origin(NamedTuple):
    """What a page shows of a name."""

    module: str = ""  # that it was imported from, or whose function made it
    made_by: str = ""  # the class or function


class Use(NamedTuple):
    name: str
    line: int
    usage: str  # "member" after a dot, "keyword" in a call or a literal, else "name"
    owner: str = ""  # what stands before the dot, or is called
    module: str = ""


def uses_in(text: str, first_line: int, origins: dict[str, Origin]) -> Iterator[Use]:
    """`origins` is carried from one sample of a page to the next."""
    _learn_imports(text, origins)
    code = _NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)
    for name, made_by in (*_ASSIGNMENT.findall(code), *(pair[::-1] for pair in _WITH.findall(code))):
        parts = _SEPARATOR.split(made_by)
        if made_by in ("require", "import"):
            continue
        classes = [part for part in parts if part[:1].isupper()]
        origins[name] = Origin(origins.get(parts[0], Origin()).module, classes[0] if classes else parts[-1])
    origins.update(dict.fromkeys(_OWN_DEFINITION.findall(code), Origin("the sample")))
    opened: list[Use | None] = []  # for each open bracket, what is being called or built
    line, position = first_line, 0
    for token in _TOKEN.finditer(code):
        line, position = line + code.count("\n", position, token.start()), token.start()
        if token["bracket"]:
            _follow_bracket(token["bracket"], opened)
            continue
        then = (token["then"] or "").strip()
        parts = _SEPARATOR.split(token["chain"])
        here = line + (token["dot"] or "").count("\n")
        if then in ("=", ":") and len(parts) == 1 and opened and not token["dot"]:
            called = opened[-1]
            yield from [Use(parts[0], here, "keyword", called.name, called.module)] if called else []
            continue
        used = list(_chain(parts, here, bool(token["dot"]), origins))
        yield from used if token["dot"] or _may_be_the_projects(parts, then, origins) else used[1:]
        if then in ("(", "{"):
            is_a_block = then == "{" and not parts[-1][0].isupper()  # as in `else {`
            made_by = origins.get(parts[0], Origin()).made_by if len(parts) == 1 else ""
            opened.append(None if is_a_block else used[-1]._replace(name=made_by or parts[-1]))


def _may_be_the_projects(parts: list[str], then: str, origins: dict[str, Origin]) -> bool:
    """The start of a chain may be if it is called, or is a class. A variable of the sample is not."""
    is_a_variable = bool(origins.get(parts[0], Origin()).made_by)
    return not is_a_variable and (parts[0][0].isupper() or (len(parts) == 1 and then == "("))


def _follow_bracket(bracket: str, opened: list[Use | None]) -> None:
    """An object that is passed to a call holds that call's options: connect({ port: 80 })."""
    if bracket in "([{":
        opened.append(opened[-1] if opened and bracket == "{" else None)
    elif opened:
        opened.pop()


def _chain(parts: list[str], line: int, follows_a_dot: bool, origins: dict[str, Origin]) -> Iterator[Use]:
    origin = Origin() if follows_a_dot else origins.get(parts[0], Origin())
    yield Use(parts[0], line, "member" if follows_a_dot else "name", "", origin.module)
    owners = [origin.made_by or parts[0], *parts[1:]]
    for owner, name in zip(owners, parts[1:], strict=False):
        yield Use(name, line, "member", owner, origin.module)


def _learn_imports(text: str, origins: dict[str, Origin]) -> None:
    for pattern in _IMPORTS:
        for match in pattern.finditer(text):
            for name in set(re.findall(_NAME, match["names"])) - _WORDS_OF_IMPORTS:
                origins[name] = Origin(match["module"])
    for alias, module in _GO_IMPORT.findall(text):
        origins[alias.strip() or re.sub(r"[/.]v\d++$", "", module).rpartition("/")[2]] = Origin(module)
