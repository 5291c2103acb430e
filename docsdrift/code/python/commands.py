"""The tree of commands that click and typer build with decorators."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.facts import Command, Flag, Prefix, UnknownOptions
from ...model.parsers import CLICK
from .module import Module, Record, last_name
from .options import Names, Path, flag_from, names_of
from .resolve import Call, Resolver
from .scopes import Term
from .strings import texts, word
from .values import is_true

CLICK_PACKAGES = frozenset({"click", "rich_click", "asyncclick", "cloup"})
_MAX_DEPTH = 8


class Link(NamedTuple):
    """A command's place under a group."""

    parent: ast.AST | None  # None for a group of another file
    name: str | None  # "" for a group that is merged into its parent; None if made at run time
    line: int
    aliases: tuple[str, ...] = ()
    is_default: bool = False
    hidden: bool = False


class Tree:
    """Commands and groups, each known by the node that defines it."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.links: dict[ast.AST, list[Link]] = {}
        self.roots: set[ast.AST] = set()  # those known to be the program itself

    def link(self, node: ast.AST, link: Link) -> None:
        self.links.setdefault(node, []).append(link)

    def paths(self, node: ast.AST | None, depth: int = 0) -> list[Path | None]:
        """Every path that leads to a command. None stands for one that this file does not show."""
        links = self.links.get(node) if node and depth < _MAX_DEPTH else None
        if not links:
            return [() if node in self.roots else None]
        return list(dict.fromkeys(path for link in links for path in self._through(link, depth)))

    def _through(self, link: Link, depth: int = 0) -> list[Path | None]:
        above = self.paths(link.parent, depth + 1)
        self.module.spend(len(above))
        if not link.name:
            return above if link.name == "" else [None]
        return [(*(path or ()), link.name) for path in above]

    def commands(self) -> Iterator[Command]:
        for links in self.links.values():
            for link in links:
                for path in self._through(link) if link.name else ():
                    yield Command(path or (), link.line, link.aliases, link.is_default, link.hidden)

    def is_run(self, node: ast.AST, name: str) -> bool:
        """Whether this file calls the command, as in `if __name__ == "__main__": cli()`."""
        resolver = Resolver(self.module)
        called = (resolver.spread(site).function.node for site in self.module.calls(name))
        return any(callee is node for callee in called)


def uses_click(module: Module) -> bool:
    """Whether the file imports click, directly or through a module of the project."""
    return bool(CLICK_PACKAGES & module.packages) or "click" in module.scope.bindings


def decorations(module: Module) -> Iterator[tuple[Term, Term]]:
    """Each decorator with what it is applied to, whether written with `@` or as `app.command()(function)`."""
    for term in module.nodes(ast.FunctionDef, ast.AsyncFunctionDef):
        yield from ((term.at(decorator), term) for decorator in getattr(term.node, "decorator_list", ()))
    for site in module.calls(""):
        match site.node:
            case ast.Call(ast.Call(ast.Attribute()) as decorator, [target]):
                yield site.at(decorator), Resolver(module).follow(site.at(target))


def link_from(resolver: Resolver, call: Call, parent: ast.AST | None, target: Term, name_at: int = 0) -> Link:
    """The place that `group.command(...)` or `group.add_command(...)` gives to `target`."""
    given = call.get("name", name_at)
    spellings = [word(resolver, given) or None] if given else _derived_names(last_name(target.node))
    aliases = [alias.known for alias in texts(resolver, call.get("aliases"))]
    line = given.line if given else target.line or call.term.line
    return Link(
        parent,
        spellings[0],
        line,
        tuple(dict.fromkeys(alias for alias in (*spellings[1:], *aliases) if alias and alias != spellings[0])),
        is_default=is_true(resolver, call.get("default")),
        hidden=flag_from(resolver, call, Names((), line), "").hidden,
    )


def _derived_names(function: str) -> list[str | None]:
    """The command names that a function's name may give.

    Click 6 keeps the underscores, 7 makes them dashes, and 8.2 also drops a suffix such as `_cmd`.
    """
    name = function.lower()
    short = re.sub(r"_(?:command|cmd|group|grp)$", "", name)
    return [name.replace("_", "-") or None, name, short.replace("_", "-")]


def context_records(resolver: Resolver, call: Call, parser: str, path: Path | None) -> Iterator[Record]:
    """What the `context_settings` of a command say."""
    settings = resolver.entries(call.get("context_settings")) or {}
    for name in ("ignore_unknown_options", "allow_extra_args"):
        if is_true(resolver, settings.get(name)):
            yield UnknownOptions("pass-through", settings[name].line, path)
            break
    names = names_of(resolver, resolver.items(settings.get("help_option_names")) or ())
    if names.dashed:
        yield Flag(names.dashed, names.line, parser, hidden=True, rules=CLICK)  # inherited by every subcommand


def automatic_prefixes(module: Module) -> list[Prefix]:
    """The prefixes that `auto_envvar_prefix` sets, when the program is called or in its context settings."""
    found = []
    for site in module.nodes(ast.Call) if "auto_envvar_prefix" in module.text else ():
        keywords = {keyword.arg for keyword in getattr(site.node, "keywords", ())}  # None stands for **settings
        if keywords & {"auto_envvar_prefix", "context_settings", None}:
            resolver = Resolver(module)
            call = resolver.spread(site)
            given = (call.keywords | (resolver.entries(call.get("context_settings")) or {})).get("auto_envvar_prefix")
            if given and (prefix := word(resolver, given)):
                found.append(Prefix(prefix.upper().replace("-", "_") + "_", given.line, automatic=True))
    return list(dict.fromkeys(found))


def automatic_name(prefixes: list[Prefix], path: Path | None, parameter: str) -> str:
    """The variable that click binds to a parameter; "" if there is none or it is not known."""
    if len(prefixes) != 1 or path is None:
        return ""
    return prefixes[0].text + "_".join((*path, parameter)).upper().replace("-", "_")
