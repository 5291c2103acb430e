"""typer, where a function's parameters are its options."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

from ...model.facts import DYNAMIC, Flag, UnknownOptions, Value
from ...model.parsers import TYPER
from .commands import (
    Link,
    Tree,
    automatic_name,
    automatic_prefixes,
    context_records,
    decorations,
    link_from,
    uses_click,
)
from .module import Module, Record, last_name
from .options import Names, Path, bound_variables, built_names, flag_from, names_of, with_variables
from .resolve import Call, Resolver, each, parameters
from .scopes import Function, Imported, Term
from .strings import Text, word
from .values import default_of, is_false, value


def read(module: Module) -> Iterator[Record]:
    if "typer" in module.packages or (not uses_click(module) and _extends_an_app(module)):
        yield from _Reader(module).records()


def _extends_an_app(module: Module) -> bool:
    """Whether a module adds commands to an imported app.

    `from .main import app`, then `@app.command()`. A chat bot's `@bot.command()` is no command line.
    """
    receivers = (Resolver(module).spread(site).receiver for site in module.calls("command", "callback"))
    paths = (getattr(receiver.node, "path", "") for receiver in receivers if receiver)
    return any(re.search(r"[._](?:app|cli|main)$", path) for path in paths)


class _Reader:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.resolver = Resolver(module)
        self.tree = Tree(module)
        self.prefixes = automatic_prefixes(module)
        self.apps = {site.node: self.resolver.spread(site) for site in module.calls_like(r"\w*Typer")}
        self.functions: dict[ast.AST, Term] = {}
        self.settings: list[tuple[ast.AST, Call]] = list(self.apps.items())
        self.groups: set[ast.AST | None] = set()  # apps that stay groups even with one command

    def records(self) -> Iterator[Record]:
        self._find_commands()
        self._find_roots()
        self.module.has_parser |= bool(self.functions)
        yield from self.prefixes
        yield from self.tree.commands()
        for node, call in self.settings:
            for path in self.tree.paths(node):
                yield from context_records(self.resolver, call, "typer", path)
        for node, call in self.apps.items():
            if node not in self.tree.links and not is_false(self.resolver, call.get("add_completion")):
                command = self.tree.paths(node)[0]
                yield from (
                    Flag((name,), call.term.line, "typer", command=command, hidden=True, rules=TYPER)
                    for name in TYPER.built_in
                )
        for term in self.module.nodes(ast.FunctionDef, ast.AsyncFunctionDef):
            if term.node not in self.functions and self._has_options(term):
                self.functions[term.node] = term  # registered in another file
        for node, function in self.functions.items():
            for path in self.tree.paths(node):
                yield from self._function(function, path)
        for site in self.module.calls("Option"):
            if site.node not in self.module.claimed:
                yield from each(self.module, site, self._unattached)

    def _find_commands(self) -> None:
        resolver = self.resolver
        for decorator, target in decorations(self.module):
            call = resolver.spread(decorator) if isinstance(decorator.node, ast.Call) else None
            if call is None or call.name not in ("command", "callback") or call.receiver is None:
                continue
            app = resolver.follow(call.receiver).node
            if app in self.apps or not (isinstance(app, Function) or uses_click(self.module)):
                self.module.claimed.add(decorator.node)
                self.settings.append((target.node, call))
                link = link_from(resolver, call, app, target)
                self._register(target, link if call.name == "command" else Link(app, "", call.term.line))
        for app, call in self.apps.items():
            if callback := call.get("callback"):
                self._register(resolver.follow(callback), Link(app, "", call.term.line))
        for site in self.module.calls("add_typer"):
            for node, link in each(self.module, site, self._added):
                self.groups.add(link.parent)
                self.tree.link(node, link)

    def _register(self, function: Term, link: Link) -> None:
        self.functions[function.node] = function
        self.tree.link(function.node, link)
        if link.name == "":
            self.groups.add(link.parent)

    def _added(self, resolver: Resolver, call: Call) -> Iterator[tuple[ast.AST, Link]]:
        if call.args and call.receiver:
            app = resolver.follow(call.args[0])
            named = call if "name" in call.keywords else self.apps.get(app.node, call)
            link = link_from(resolver, named, resolver.follow(call.receiver).node, app, name_at=len(named.args))
            yield app.node, link if "name" in named.keywords else Link(link.parent, "", link.line)

    def _find_roots(self) -> None:
        for site in self.module.calls("run"):
            call = self.resolver.spread(site)
            if call.args and getattr(call.function.node, "path", "") == "typer.run":
                function = self.resolver.follow(call.args[0])
                self.functions[function.node] = function
                self.tree.roots.add(function.node)
        for name, bindings in self.module.scope.bindings.items():
            app = bindings[0].node
            if app is not None and app in self.apps and self.tree.is_run(app, name):
                self.tree.roots.add(app)
        # An app's only command is the program itself.
        sizes = Counter(link.parent for links in self.tree.links.values() for link in links)
        alone = {app for app in self.apps if sizes[app] == 1 and app not in self.groups and app not in self.tree.links}
        for links in self.tree.links.values():
            links[:] = [link._replace(name="") if link.parent in alone else link for link in links]

    def _has_options(self, function: Term) -> bool:
        assert isinstance(function.node, Function)
        return any(self._declaration(function, *parameter)[0] for parameter in parameters(function.node))

    def _declaration(self, function: Term, parameter: ast.arg, default: ast.expr | None) -> tuple[Call | None, bool]:
        """A parameter's `typer.Option` or `typer.Argument`, and whether that stands in `Annotated`."""
        annotation = self.resolver.follow(function.at(parameter.annotation)) if parameter.annotation else None
        candidates = [function.at(default)] if default else []
        if annotation and isinstance(annotation.node, ast.Subscript):
            candidates += [annotation.at(node) for node in getattr(annotation.node.slice, "elts", ())[1:]]
        for index, candidate in enumerate(candidates):
            call = self.resolver.call(candidate)
            if call and call.name in ("Option", "Argument") and _is_typer(call):
                return call, index > 0 or default is None
        return None, False

    def _function(self, function: Term, path: Path | None) -> Iterator[Record]:
        if not isinstance(function.node, Function):
            link = self.tree.links.get(function.node)
            yield UnknownOptions("from-dependency", link[0].line if link else function.line or 1, path)
            return
        for parameter, default in parameters(function.node):
            yield from self._parameter(function, parameter, default, path)

    def _parameter(
        self, function: Term, parameter: ast.arg, default: ast.expr | None, path: Path | None
    ) -> Iterator[Record]:
        resolver = self.resolver
        call, annotated = self._declaration(function, parameter, default)
        kinds = self._type_names(function.at(parameter.annotation)) if parameter.annotation else set()
        if call is None and any(re.search(r"(?:Opt|Option|Flag)$", kind) for kind in kinds):
            yield UnknownOptions("built-names", parameter.lineno, path)  # an `Annotated` alias of another file
        if (call.name == "Argument" if call else default is None) or "Context" in kinds:
            return
        initial = (
            default_of(resolver, call, 0)
            if call and not annotated
            else value(resolver, function.at(default) if default else None)
        )
        if call and ("default_factory" in call.keywords or word(resolver, call.get("show_default"))):
            initial = DYNAMIC
        names = names_of(resolver, call.args[not annotated :] if call else ())
        if call and names.is_built:
            yield built_names(call, path)
        if not names.dashed:
            is_switch = "bool" in kinds or (not kinds and initial.kind == "bool")
            names = Names(_derived_names(parameter.arg, is_switch), parameter.lineno)
        automatic = automatic_name(self.prefixes, path, parameter.arg)
        yield from self._flag(call, names, initial, path, [Text(automatic, names.line)] if automatic else [])

    def _type_names(self, annotation: Term) -> set[str]:
        """The names in a type, with `Annotated` and an alias for it looked through."""
        node = self.resolver.follow(annotation).node
        match node:
            case ast.Subscript(wrapper, ast.Tuple([inner, *_])) if last_name(wrapper) == "Annotated":
                node = inner
            case ast.Constant(str(quoted)):
                return set(re.findall(r"\w++", quoted[:200]))
        parts = [node] if isinstance(node, Imported | Function | ast.ClassDef) else list(ast.walk(node))
        self.module.spend(len(parts))
        return {last_name(part) for part in parts}

    def _flag(
        self, call: Call | None, names: Names, default: Value, path: Path | None, bound: list[Text]
    ) -> Iterator[Record]:
        flag = Flag(names.dashed, names.line, "typer")
        if call:
            self.module.claimed.add(call.term.node)
            flag = flag_from(self.resolver, call, names, "typer")
            bound = bound_variables(self.resolver, call.get("envvar")) + bound
        return with_variables(flag._replace(default=default, command=path, is_local=True, rules=TYPER), bound)

    def _unattached(self, resolver: Resolver, call: Call) -> Iterator[Record]:
        """An option that is declared here and used in another file."""
        names = names_of(resolver, call.args)
        if names.dashed and _is_typer(call):
            yield from self._flag(call, names, DYNAMIC, None, [])


def _derived_names(parameter: str, is_switch: bool) -> tuple[str, ...]:
    """The flags that a parameter gives.

    `maxRows` is --maxRows in newer versions of typer, and --maxrows in older ones.
    """
    name = parameter.replace("_", "-")
    starts = ("--", "--no-") if is_switch else ("--",)
    return tuple(dict.fromkeys(start + spelling for start in starts for spelling in (name, name.lower())))


def _is_typer(call: Call) -> bool:
    return getattr(call.function.node, "path", "").startswith("typer.")
