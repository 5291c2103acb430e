"""Scopes, and what each name in them is bound to."""

import ast
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...model.budget import check_time

Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

_MUTATORS = frozenset({"append", "extend", "insert", "update", "setdefault", "add", "remove"})
_NOWHERE = 1 << 60


class Imported(ast.AST):
    """Something from another module, by its dotted path. A relative import starts with a dot."""

    path: str

    def __init__(self, path: str) -> None:
        self.path = path


class Item(ast.AST):
    """What a loop variable holds: an item of `source`, or the part of that item at `index`."""

    def __init__(self, source: ast.expr, index: int | None) -> None:
        self.source = source
        self.index = index


class Term(NamedTuple):
    """A node, with what is needed to resolve the names in it."""

    node: ast.AST
    scope: "Scope"
    call: "Term | None" = None  # the call through which the enclosing function was entered, if it was

    def at(self, node: ast.AST) -> "Term":
        return Term(node, self.scope, self.call)

    @property
    def line(self) -> int:
        return getattr(self.node, "lineno", 0)


class Binding(NamedTuple):
    node: ast.AST | None  # an expression, a definition, a parameter, Imported or Item; None if not known
    scope: "Scope"  # where `node` stands
    after: int  # it holds on the lines after this one,
    until: int  # up to the end of its block


class Scope:
    """A module, class, function or comprehension. Its statements are read when a name is first looked up."""

    def __init__(self, node: ast.AST, parent: "Scope | None") -> None:
        self.node = node
        self.parent = parent
        self._children: dict[ast.AST, Scope] = {}

    def child(self, node: ast.AST) -> "Scope":
        return self._children.get(node) or self._children.setdefault(node, Scope(node, self))

    def release(self) -> None:
        """Empties this scope and all inside it. They refer to each other, which would keep the tree in memory."""
        pending = [self]
        while pending:
            scope = pending.pop()
            pending += scope._children.values()
            vars(scope).clear()

    @cached_property
    def bindings(self) -> dict[str, list[Binding]]:
        table: dict[str, list[Binding]] = {}
        for name, binding in self._own_bindings():
            table.setdefault(name, []).append(binding)
        return table

    @cached_property
    def members(self) -> dict[str, list[Binding]]:
        """For a class: its own names, and what its methods assign to `self`."""
        table = {name: list(bindings) for name, bindings in self.bindings.items()}
        for method in getattr(self.node, "body", ()):
            if isinstance(method, Function):
                for name, bindings in self.child(method).bindings.items():
                    if name.startswith("."):
                        table.setdefault(name[1:], []).extend(bindings)
        return table

    @cached_property
    def result(self) -> ast.expr | None:
        """For a function: what it returns, if that is always the same expression or name."""
        results = [node.value for node, _ in statements(self.node) if isinstance(node, ast.Return)]
        distinct = {result.id if isinstance(result, ast.Name) else result for result in results}
        return results[-1] if len(distinct) == 1 else None

    def lookup(self, name: str, line: int) -> Binding | None:
        """The binding that a use of `name` sees; one without a node if there are several; None if there is none."""
        scope: Scope | None = self
        while scope is not None:
            bindings = scope.bindings.get(name)
            if bindings and (scope is self or not isinstance(scope.node, ast.ClassDef)):
                in_order = scope is self or isinstance(self.node, Comprehension | ast.Lambda)
                return scope._choose(bindings, line if in_order else 0)
            scope = scope.parent
        return None

    def _choose(self, bindings: list[Binding], line: int) -> Binding:
        if len(bindings) == 1:
            return bindings[0]
        if isinstance(bindings[0].node, Imported):  # try: import a / except ImportError: a = None
            return bindings[0]
        before = bisect_left(bindings, line, key=lambda binding: binding.after)
        if before and line <= bindings[before - 1].until:
            return bindings[before - 1]
        return Binding(None, self, 0, 0)

    def _own_bindings(self) -> Iterator[tuple[str, Binding]]:
        node = self.node
        if isinstance(node, Function | ast.Lambda):
            given = node.args
            for parameter in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg):
                if parameter:
                    yield parameter.arg, Binding(parameter, self, 0, _NOWHERE)
        if isinstance(node, Comprehension):
            for generator in node.generators:
                for name, item in _items(generator.target, generator.iter):
                    yield name, Binding(item, self, 0, _NOWHERE)
        for statement, until in statements(node):
            check_time()
            compound = hasattr(statement, "body")
            after = statement.lineno if compound else statement.end_lineno or 0
            if isinstance(statement, ast.For):
                until = statement.end_lineno or until
            for name, bound in _bound_by(statement):
                yield name, Binding(bound, self, after, until)


def statements(owner: ast.AST) -> Iterator[tuple[ast.stmt, int]]:
    """The statements of one scope in order, each with the last line of its block."""
    body = getattr(owner, "body", None)
    pending = [(node, _NOWHERE) for node in reversed(body)] if isinstance(body, list) else []
    while pending:
        node, until = pending.pop()
        yield node, until
        if isinstance(node, Function | ast.ClassDef) or not (hasattr(node, "body") or isinstance(node, ast.Match)):
            continue
        clauses = getattr(node, "handlers", None) or getattr(node, "cases", ())
        blocks = [getattr(node, "body", ()), *(clause.body for clause in clauses)]
        blocks += [getattr(node, "orelse", ()), getattr(node, "finalbody", ())]
        for block in reversed(blocks):
            pending += [(inner, block[-1].end_lineno or until) for inner in reversed(block)]


def _bound_by(node: ast.stmt) -> Iterator[tuple[str, ast.AST | None]]:
    match node:
        case ast.Assign(targets, value):
            for target in targets:
                yield from _assigned(target, value)
        case ast.Expr(ast.Call(ast.Attribute(_, "add"), [ast.Constant(str(first)), *_])) if first.startswith("-"):
            return  # configargparse's `add`, not a set's
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in _MUTATORS:
            yield name, None
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name, node
        case ast.AnnAssign(target, _, value) if value:
            yield from _assigned(target, value)
        case ast.AugAssign(target):
            yield from _assigned(target, None)
        case ast.ImportFrom(source, names, level):
            base = "." * level + (f"{source}." if source else "")
            yield from ((name.asname or name.name, Imported(base + name.name)) for name in names)
        case ast.Import(names):
            for alias in names:
                path = alias.name if alias.asname else alias.name.partition(".")[0]
                yield alias.asname or path, Imported(path)
        case ast.For(target, source):
            yield from _items(target, source)
        case ast.With(items):
            for item in items:
                if item.optional_vars:
                    yield from _assigned(item.optional_vars, None)


def _assigned(target: ast.expr, value: ast.expr | None) -> Iterator[tuple[str, ast.AST | None]]:
    match target:
        case ast.Name(name):
            yield name, value
        case ast.Attribute(ast.Name("self" | "cls"), name):
            yield f".{name}", value
        case ast.Subscript(ast.Name(name)):
            yield name, None
        case ast.Tuple(parts) | ast.List(parts):
            values = value.elts if isinstance(value, ast.Tuple) and len(value.elts) == len(parts) else None
            for index, part in enumerate(parts):
                yield from _assigned(part, values[index] if values else None)


def _items(target: ast.expr, source: ast.expr) -> Iterator[tuple[str, ast.AST | None]]:
    if isinstance(target, ast.Name):
        yield target.id, Item(source, None)
    for index, part in enumerate(getattr(target, "elts", ())):
        yield from [(part.id, Item(source, index))] if isinstance(part, ast.Name) else _assigned(part, None)
