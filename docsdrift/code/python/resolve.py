"""Follows a name to the expression behind it: through assignments, loops, parameters and returns."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeGuard, TypeVar

from .module import Module, last_name
from .scopes import Binding, Function, Imported, Item, Scope, Term

_Found = TypeVar("_Found")
_MAX_DEPTH = 24
_COPIES = frozenset({"list", "tuple", "set", "frozenset", "sorted", "reversed"})


class Call(NamedTuple):
    """A call with its `*` and `**` arguments spread, as far as they are known."""

    term: Term
    function: Term
    args: tuple[Term, ...]  # a `*` that is not known stays as it is
    keywords: dict[str, Term]
    has_hidden_keywords: bool

    @property
    def name(self) -> str:
        return last_name(self.function.node)

    @property
    def receiver(self) -> Term | None:
        node = self.function.node
        if isinstance(node, Imported):
            return self.function.at(Imported(node.path.rpartition(".")[0]))
        return self.function.at(node.value) if isinstance(node, ast.Attribute) else None

    def get(self, keyword: str, position: int | None = None) -> Term | None:
        by_position = self.args[position] if position is not None and position < len(self.args) else None
        return self.keywords.get(keyword, by_position)


class Resolver:
    """Resolves under one choice of caller for each function and of item for each loop. See `each`."""

    def __init__(self, module: Module, chosen: Mapping[ast.AST, Term] | None = None) -> None:
        self.module = module
        self.chosen = chosen or {}
        self.wanted: dict[ast.AST, Scope] = {}  # functions and loops that were met and have no choice yet
        self._depth = 0

    def follow(self, term: Term) -> Term:
        """The expression, definition or import that `term` stands for; the last step known if that is not."""
        if self._depth > _MAX_DEPTH:
            return term
        self._depth += 1
        for _ in range(_MAX_DEPTH):
            self.module.spend(self._depth)
            step = self._step(term)
            if step is None:
                break
            term = step
        self._depth -= 1
        return term

    def call(self, term: Term | None) -> Call | None:
        """The call that `term` stands for."""
        term = term and self.follow(term)
        return self.spread(term) if term and isinstance(term.node, ast.Call) else None

    def spread(self, term: Term) -> Call:
        node = term.node
        assert isinstance(node, ast.Call)
        self.module.spend(len(node.args) + len(node.keywords))
        function = self.follow(term.at(node.func))
        keywords, hidden = self._keywords(term)
        if isinstance(function.node, ast.Call) and last_name(function.node.func) == "partial" and function.node.args:
            keywords = self._keywords(function)[0] | keywords
            function = self.follow(function.at(function.node.args[0]))
        return Call(term, function, tuple(self._unstarred(term, node.args)), keywords, hidden)

    def items(self, term: Term | None) -> list[Term] | None:
        """The items of a literal list, tuple or set, or of a literal dict's keys, values or pairs."""
        term = term and self.follow(term)
        if term is None or self._depth > _MAX_DEPTH:
            return None
        self._depth += 1
        items = self._items(term)
        self._depth -= 1
        self.module.spend(len(items or ()))
        return items

    def entries(self, term: Term | None) -> dict[str, Term] | None:
        """The entries of `{"key": value}` or `dict(key=value)`."""
        term = term and self.follow(term)
        if term and isinstance(term.node, ast.Dict):
            self.module.spend(len(term.node.keys))
            pairs = zip(term.node.keys, term.node.values, strict=True)
            known = {str(key.value): term.at(item) for key, item in pairs if _is_text(key)}
            return known if None not in term.node.keys else None
        if term and isinstance(term.node, ast.Call) and last_name(term.node.func).lower().endswith("dict"):
            self.module.spend(len(term.node.keywords))
            known = {keyword.arg or "": term.at(keyword.value) for keyword in term.node.keywords}
            return known if "" not in known and not term.node.args else None
        return None

    def lineage(self, owner: Term) -> list[Term]:
        """A class, then its bases and theirs, as far as this file shows them."""
        found = [owner]
        for term in found:
            if isinstance(term.node, ast.ClassDef) and len(found) < _MAX_DEPTH:
                bases = (self.follow(term.at(base)) for base in term.node.bases[:8])
                found += [base for base in bases if base not in found]
        return found

    def choices(self, binder: ast.AST, scope: Scope) -> list[Term]:
        """The calls of a function, or the items that a loop runs over."""
        if not isinstance(binder, Function):
            return self.items(Term(binder, scope)) or []
        plain = Resolver(self.module)
        calls = self.module.calls(binder.name)
        return [call for call in calls if plain.follow(call.at(getattr(call.node, "func", binder))).node is binder]

    def _step(self, term: Term) -> Term | None:
        match term.node:
            case ast.Name(name):
                binding = term.scope.lookup(name, term.line)
                changes = binding and binding.scope.parent is None and name in self.module.reassigned
                return None if changes else self._bound(term, binding)
            case ast.Attribute(owner, name):
                return self._attribute(term.at(owner), name)
            case ast.Call(function):
                callee = self.follow(term.at(function))
                if isinstance(callee.node, Function):
                    inside = callee.scope.child(callee.node)
                    return Term(inside.result, inside, term) if inside.result else None
            case ast.arg():
                return self._argument(term)
            case Item():
                return self._item(term, term.node)
        return None

    def _bound(self, use: Term, binding: Binding | None) -> Term | None:
        if binding is None or binding.node is None:
            return None
        return Term(binding.node, binding.scope, use.call if binding.scope.parent else None)

    def _attribute(self, owner: Term, name: str) -> Term | None:
        if isinstance(owner.node, ast.Name) and owner.node.id in ("self", "cls"):
            scope = owner.scope
            while scope.parent and not isinstance(scope.node, ast.ClassDef):
                scope = scope.parent
            owner = Term(scope.node, scope.parent or scope)
        owner = self.follow(owner)
        if isinstance(owner.node, Imported):
            return owner.at(Imported(f"{owner.node.path}.{name}"))
        for base in self.lineage(owner):
            if isinstance(base.node, ast.ClassDef) and (bindings := base.scope.child(base.node).members.get(name)):
                return self._bound(base, bindings[0]) if len(bindings) == 1 else None
        return None

    def _item(self, term: Term, item: Item) -> Term | None:
        chosen = self.chosen.get(item.source)
        if chosen is None:
            self.wanted.setdefault(item.source, term.scope)
        if chosen is None or item.index is None:
            return chosen
        parts = self.items(chosen) or []
        return parts[item.index] if item.index < len(parts) else None

    def _argument(self, term: Term) -> Term | None:
        function = term.scope.node
        if not isinstance(function, Function) or term.scope.parent is None or self._depth > _MAX_DEPTH // 2:
            return None
        entered = term.call
        if not entered or last_name(getattr(entered.node, "func", function)) != function.name:
            entered = self.chosen.get(function)
        if entered is None:
            self.wanted.setdefault(function, term.scope)
            return None
        return _passed(self.spread(entered), Term(function, term.scope.parent), term.node)

    def _unstarred(self, term: Term, nodes: Iterable[ast.expr]) -> Iterator[Term]:
        for node in nodes:
            items = self.items(term.at(node.value)) if isinstance(node, ast.Starred) else None
            yield from [term.at(node)] if items is None else items

    def _keywords(self, term: Term) -> tuple[dict[str, Term], bool]:
        keywords: dict[str, Term] = {}
        hidden = False
        for keyword in getattr(term.node, "keywords", ()):
            given = term.at(keyword.value)
            if keyword.arg:
                keywords[keyword.arg] = given
                continue
            rest = self.follow(given).node
            entries = rest.keywords if isinstance(rest, _Rest) else self.entries(given)
            keywords |= entries or {}
            hidden = hidden or entries is None
        return keywords, hidden

    def _items(self, term: Term) -> list[Term] | None:
        match term.node:
            case _Rest():
                return list(term.node.args)
            case ast.List(nodes) | ast.Tuple(nodes) | ast.Set(nodes):
                return list(self._unstarred(term, nodes))
            case ast.Dict(keys):
                return [term.at(key or term.node) for key in keys]
            case ast.Call(ast.Name(name), [source]) if name in _COPIES:
                return self.items(term.at(source))
            case ast.Call(ast.Attribute(source, "keys" | "values" | "items" as view), []):
                table = self.follow(term.at(source))
                if isinstance(table.node, ast.Dict):
                    keys = table.node.keys
                    pairs = [
                        ast.Tuple([key or table.node, item]) for key, item in zip(keys, table.node.values, strict=True)
                    ]
                    return [table.at(pair if view == "items" else pair.elts[view == "values"]) for pair in pairs]
        return None


class _Rest(ast.AST):
    """What `*args` or `**kwargs` received."""

    def __init__(self, args: tuple[Term, ...], keywords: dict[str, Term] | None) -> None:
        self.args = args
        self.keywords = keywords


def _is_text(node: ast.AST | None) -> TypeGuard[ast.Constant]:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def parameters(function: Function) -> list[tuple[ast.arg, ast.expr | None]]:
    """Each named parameter with its default, the positional ones first."""
    given = function.args
    positional = given.posonlyargs + given.args
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults + given.kw_defaults
    return list(zip(positional + given.kwonlyargs, defaults, strict=True))


def _passed(call: Call, definition: Term, parameter: ast.AST) -> Term | None:
    """What a call gives for one parameter of the function that it calls."""
    function = definition.node
    assert isinstance(function, Function)
    named = [pair for pair in parameters(function)[:64] if pair[0].arg not in ("self", "cls")]
    positional = len(named) - len(function.args.kwonlyargs)
    if parameter is function.args.vararg:
        return call.term.at(_Rest(call.args[positional:], None))
    if parameter is function.args.kwarg:
        taken = {name.arg for name, _ in named}
        rest = {name: given for name, given in call.keywords.items() if name not in taken}
        return call.term.at(_Rest((), None if call.has_hidden_keywords else rest))
    starred = any(isinstance(argument.node, ast.Starred) for argument in call.args)
    for position, (name, default) in enumerate(named):
        if name is parameter:
            given = call.get(name.arg, position if position < positional and not starred else None)
            omitted = default and not starred and not call.has_hidden_keywords
            return given or (definition.at(default) if default and omitted else None)
    return None


def each(
    module: Module,
    site: Term,
    read: Callable[[Resolver, Call], Iterable[_Found]],
    chosen: Mapping[ast.AST, Term] | None = None,
) -> Iterator[_Found]:
    """What `read` finds in the call at `site`, once for each way in which this file reaches it.

    Only what `read` asks for is varied: a call in a helper is read once for each caller if it uses a parameter,
    and a call in a loop once for each item if it uses the loop variable.
    """
    return variants(module, lambda resolver: read(resolver, resolver.spread(site)), chosen)


def variants(
    module: Module, read: Callable[[Resolver], Iterable[_Found]], chosen: Mapping[ast.AST, Term] | None = None
) -> Iterator[_Found]:
    pending = [dict(chosen or {})]
    while pending:
        resolver = Resolver(module, pending.pop())
        found = list(read(resolver))
        tried: set[ast.AST] = set()
        # Looking for a loop's items can itself meet a parameter, so `wanted` may grow here.
        while binder := next((node for node in resolver.wanted if node not in tried), None):
            tried.add(binder)
            if choices := resolver.choices(binder, resolver.wanted[binder]):
                module.spend(len(choices) * (1 + len(resolver.chosen)))
                pending += [{**resolver.chosen, binder: choice} for choice in reversed(choices)]
                break
        else:
            yield from found
