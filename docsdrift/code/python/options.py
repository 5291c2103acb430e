"""What the option frameworks have in common."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...model.facts import Flag, UnknownOptions, Variable
from ...model.patterns import regex
from .module import Module, Record
from .resolve import Call, Resolver
from .scopes import Function, Imported, Term
from .strings import HOLE, Text, text, texts
from .values import is_true

Path = tuple[str, ...]

_DASHED = regex(r"--?[\w?][\w.:+-]*+")
_VARIABLE = regex(r"[A-Za-z_]\w*+", re.ASCII)
_ADDS_OPTIONS = regex(
    r"(?i)(?<![a-z])(?:add|register|setup|configure)|opt(?:ion)?s?(?![a-z])|arg(?:ument)?s|flag|params"
)


class Names(NamedTuple):
    """The spellings given to an option."""

    dashed: tuple[str, ...]  # the main long name first
    line: int
    plain: tuple[str, ...] = ()  # a positional's name, or the name of click's parameter
    is_built: bool = False  # some spelling is made at run time
    is_pair: bool = False  # "--on/--off"


def names_of(resolver: Resolver, given: Iterable[Term]) -> Names:
    dashed: list[Text] = []
    plain: list[str] = []
    built = pair = False
    for term in given:
        spelled = text(resolver, term)
        if HOLE in spelled.text:
            built = built or spelled.text.startswith(("-", HOLE))
        elif spelled.text.lstrip(" /").startswith("-"):
            parts = [part.strip() for part in spelled.text.split("/")]
            dashed += [Text(part, spelled.line) for part in parts if _DASHED.fullmatch(part)]
            pair = pair or len(parts) > 1
        else:
            plain.append(spelled.text)
    main = next((name for name in dashed if name.text.startswith("--")), dashed[0] if dashed else Text("", 0))
    ordered = dict.fromkeys(name.text for name in [main, *dashed] if name.text)
    return Names(tuple(ordered), main.line, tuple(plain), built, pair)


def identifier(flag: str) -> str:
    """A flag's name in Python: `max_rows` for `--max-rows`."""
    return flag.lstrip("-").replace("-", "_")


def flag_from(resolver: Resolver, call: Call, names: Names, parser: str, help_at: int | None = None) -> Flag:
    """A flag with what every framework spells alike: its lines, help, `hidden` and `deprecated`."""
    end = getattr(call.term.node, "end_lineno", 0) or 0
    helped = call.get("help", help_at) or call.get("description")
    suppressed = helped is not None and "SUPPRESS" in getattr(resolver.follow(helped).node, "path", "")
    deprecated = call.get("deprecated")
    retired = is_true(resolver, deprecated) or bool(text(resolver, deprecated).known)
    return Flag(
        names.dashed,
        names.line,
        parser,
        hidden=suppressed or retired or is_true(resolver, call.get("hidden")),
        help=" ".join(text(resolver, helped).text.replace(HOLE, " ").split()),
        end_line=end if call.term.line <= names.line < end else 0,
    )


def bound_variables(resolver: Resolver, given: Term | None) -> list[Text]:
    return [name for name in texts(resolver, given) if is_variable(name.text)]


def is_variable(name: str) -> bool:
    return _VARIABLE.fullmatch(name) is not None


def with_variables(flag: Flag, variables: list[Text]) -> Iterator[Record]:
    yield flag._replace(variable=variables[0].text) if variables else flag
    yield from (Variable(name.text, name.line, flag.default) for name in variables)


def built_names(call: Call, command: Path | None) -> UnknownOptions:
    return UnknownOptions("built-names", call.term.line, command)


def is_shareable(module: Module, site: Term) -> bool:
    """Whether `site` stands in a public function, which other files may apply to commands of their own."""
    scope = site.scope
    while scope.parent and scope.parent is not module.scope:
        scope = scope.parent
    return isinstance(scope.node, Function) and not scope.node.name.startswith("_")


def is_foreign(node: ast.AST) -> bool:
    """Whether this is imported from what may be a dependency. A relative import is the project's own."""
    package = node.path.partition(".")[0] if isinstance(node, Imported) else ""
    return bool(package) and package not in sys.stdlib_module_names


def may_add_options(node: ast.AST) -> bool:
    """Whether this is a dependency's function with a name like `add_arguments` or `verbosity_option`."""
    return is_foreign(node) and _ADDS_OPTIONS.search(getattr(node, "path", "").rpartition(".")[2]) is not None
