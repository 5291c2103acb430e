"""click, and the packages that keep its interface."""

import ast
from collections.abc import Iterator
from functools import partial

from ...model.facts import DYNAMIC, UnknownOptions, Value
from ...model.parsers import CLICK
from .commands import (
    CLICK_PACKAGES,
    Link,
    Tree,
    automatic_name,
    automatic_prefixes,
    context_records,
    decorations,
    link_from,
    uses_click,
)
from .module import Module, Record, last_name, walk
from .options import (
    Names,
    Path,
    bound_variables,
    built_names,
    flag_from,
    identifier,
    is_shareable,
    may_add_options,
    names_of,
    with_variables,
)
from .resolve import Call, Resolver, each
from .scopes import Function, Imported, Term
from .strings import Text, word
from .values import default_of, is_false, is_true

_READY_MADE = {
    "version_option": "--version",
    "help_option": "--help",
    "confirmation_option": "--yes",
    "password_option": "--password",
}
_OPTIONS = ("option", "Option", *_READY_MADE)
_PROGRAM_NAMES = ("main", "cli")
_MAX_DEPTH = 4


def read(module: Module) -> Iterator[Record]:
    if uses_click(module):
        yield from _Reader(module).records()


class _Reader:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.tree = Tree(module)
        self.prefixes = automatic_prefixes(module)
        self.sites = {site.node: site for site in module.calls(*_OPTIONS) if site.node not in module.claimed}
        self.definitions: dict[ast.AST, tuple[Call, Term]] = {}  # a command's decorator, and what it decorates

    def records(self) -> Iterator[Record]:
        self._find_commands()
        self._link_commands()
        self.module.has_parser |= bool(self.definitions)
        yield from self.prefixes
        yield from self.tree.commands()
        for node, (call, target) in self.definitions.items():
            for path in self.tree.paths(node):
                yield from context_records(Resolver(self.module), call, "click", path)
                for decorator in getattr(node, "decorator_list", [call.term.node]):
                    yield from self._decorated(target.at(decorator), path)
        for node, site in self.sites.items():
            if node not in self.module.claimed or (not self.tree.roots and is_shareable(self.module, site)):
                yield from each(self.module, site, partial(self._option, None))

    def _find_commands(self) -> None:
        resolver = Resolver(self.module)
        for decorator, target in decorations(self.module):
            if decorator.node in self.module.claimed:
                continue
            is_bare = not isinstance(decorator.node, ast.Call)  # `@cli.command` without brackets
            call = Call(decorator, resolver.follow(decorator), (), {}, False) if is_bare else resolver.spread(decorator)
            if call.name in ("command", "group"):
                self.definitions.setdefault(target.node, (call, target))
                if call.receiver and not _is_click(call.function.node):
                    parent = resolver.follow(call.receiver).node
                    self.tree.link(target.node, link_from(resolver, call, parent, target))
        for site in self.module.calls("Group", "Command"):
            if _is_click((call := resolver.spread(site)).function.node):
                self.definitions[site.node] = call, site

    def _link_commands(self) -> None:
        for site in self.module.calls("add_command"):
            for node, link in each(self.module, site, self._added):
                self.tree.link(node, link)
        resolver = Resolver(self.module)
        for node, (call, _) in self.definitions.items():
            name = last_name(node)
            if node in self.tree.links:
                continue
            # Any other command may be added to a group in another file.
            if self.tree.is_run(node, name) or (
                name in _PROGRAM_NAMES and (call.name == "group" or not call.get("name", 0))
            ):
                self.tree.roots.add(node)
        for links in self.tree.links.values():
            for index, link in enumerate(links):
                group = self.definitions.get(link.parent) if link.parent else None
                if group and word(resolver, group[0].get("default")) in (link.name, *link.aliases):
                    links[index] = link._replace(is_default=True)

    def _added(self, resolver: Resolver, call: Call) -> Iterator[tuple[ast.AST, Link]]:
        given = call.get("cmd", 0)
        if given is None or call.receiver is None:
            return
        target, parent = resolver.follow(given), resolver.follow(call.receiver).node
        link = link_from(resolver, call, parent, target, name_at=1)
        if target.node in self.definitions:
            own = link_from(resolver, self.definitions[target.node][0], parent, target)
            yield target.node, link._replace(hidden=own.hidden) if call.get("name", 1) else own
        elif isinstance(target.node, Imported) or call.get("name", 1):
            yield target.node, link

    def _decorated(self, decorator: Term, path: Path | None) -> Iterator[Record]:
        """The options that one decorator adds: itself, or those in the function or list behind it."""
        resolver = Resolver(self.module)
        callee = resolver.follow(decorator.at(getattr(decorator.node, "func", decorator.node))).node
        if may_add_options(callee) and not _is_click(callee) and decorator.node not in self.sites:
            yield UnknownOptions("from-dependency", decorator.line, path)
        is_called = isinstance(callee, Function) and isinstance(decorator.node, ast.Call)
        for site in self._reachable(decorator):
            yield from each(self.module, site, partial(self._option, path), {callee: decorator} if is_called else {})

    def _reachable(self, decorator: Term) -> list[Term]:
        if decorator.node in self.sites:
            return [self.sites[decorator.node]]
        found: list[Term] = []
        seen: set[ast.AST] = set()
        pending = [(decorator, 0)]
        for root, depth in pending:
            terms = walk(root, frozenset({ast.Call, ast.Name}))
            self.module.spend(len(terms))
            for term in terms:
                binding = term.scope.lookup(term.node.id, term.line) if isinstance(term.node, ast.Name) else None
                if term.node in self.sites:
                    found.append(term)
                elif binding and isinstance(binding.node, Function | ast.expr) and binding.node not in seen:
                    seen.add(binding.node)
                    if depth < _MAX_DEPTH and binding.node not in self.definitions:
                        pending.append((Term(binding.node, binding.scope), depth + 1))
        return found

    def _option(self, path: Path | None, resolver: Resolver, call: Call) -> Iterator[Record]:
        given = call.args
        if call.name == "Option":
            if not _is_click(call.function.node):
                return
            declared = call.get("param_decls", 0)
            given = tuple(resolver.items(declared) or given[:1])
        self.module.claimed.add(call.term.node)
        names = names_of(resolver, given[call.name == "version_option" :])
        if call.name in _READY_MADE and not names.dashed:
            names = Names((_READY_MADE[call.name],), call.term.line)
        if names.is_built:
            yield built_names(call, path)
        if not names.dashed:
            return
        flag = flag_from(resolver, call, names, "click")
        flag = flag._replace(default=_default(resolver, call, names), command=path, is_local=True, rules=CLICK)
        variables = bound_variables(resolver, call.get("envvar"))
        automatic = automatic_name(self.prefixes, path, names.plain[0] if names.plain else identifier(names.dashed[0]))
        if automatic and call.name in ("option", "Option") and not is_false(resolver, call.get("allow_from_autoenv")):
            variables.append(Text(automatic, names.line))
        yield from with_variables(flag, variables)


def _is_click(node: ast.AST) -> bool:
    return isinstance(node, Imported) and not CLICK_PACKAGES.isdisjoint(node.path.split(".")[:-1])


def _default(resolver: Resolver, call: Call, names: Names) -> Value:
    # With `show_default="auto"` the help, and so the docs, give other words than the value.
    if "flag_value" in call.keywords or word(resolver, call.get("show_default")):
        return DYNAMIC
    default = default_of(resolver, call)
    is_switch = names.is_pair or is_true(resolver, call.get("is_flag"))
    return (
        Value("bool", "false", names.line)
        if is_switch and default.kind == "unset" and "default" not in call.keywords
        else default
    )
