"""Defaults that are kept in an object, a dict or a local, which an environment variable then overrides.

    config = Config(port=8080)
    if port := os.environ.get("APP_PORT"):
        config.port = int(port)

The default of APP_PORT is 8080.
"""

import ast
from collections.abc import Iterator, Sequence

from ...model.facts import UNSET, Value, Variable
from .module import Module
from .resolve import Resolver
from .scopes import Term
from .values import value

# What gives a value another unit or meaning than the variable has: `int(size) * 1024`, `not quiet`.
_CHANGES_THE_VALUE = (ast.BinOp, ast.UnaryOp, ast.Compare)

# Each target's value, by its key. None if a branch may have changed it.
Assigned = dict[str, ast.expr | None]


def with_defaults(variables: Sequence[Variable], module: Module) -> list[Variable]:
    """The same reads, each with the value that it overrides."""
    bare_reads = {variable.line: variable.name for variable in variables if variable.default == UNSET}
    if not bare_reads:
        return list(variables)
    scopes = [module.scope, *(term.scope.child(term.node) for term in module.nodes(ast.FunctionDef))]
    defaults = dict(found for scope in scopes for found in _defaults(Term(scope.node, scope), bare_reads, module))
    return [one._replace(default=defaults.get((one.name, one.line), one.default)) for one in variables]


def _defaults(body: Term, reads: dict[int, str], module: Module) -> Iterator[tuple[tuple[str, int], Value]]:
    """For each read that an `if` of this function or module tests: its name and line, and the value it overrides."""
    statements: list[ast.stmt] = getattr(body.node, "body", [])
    assigned: Assigned = {}
    for index, statement in enumerate(statements):
        if index:
            assigned.update(dict.fromkeys(_set_in_a_branch(statements[index - 1])))
        if assignment := _assignment(statement):
            assigned[_key(assignment[0])] = assignment[1]
        if not isinstance(statement, ast.If) or statement.orelse:
            continue
        # The read stands in the condition, or in the statement above it.
        first = index if statement.lineno in reads else max(0, index - 1)
        tested = statements[first : index + 1]
        line = tested[0].lineno
        if line in reads and (target := _target(tested, reads[line])):
            resolver = Resolver(module)
            default = value(resolver, _initial(target, assigned, body, resolver))
            if default.kind not in ("unset", "dynamic", "duration"):
                yield (reads[line], line), default


def _set_in_a_branch(statement: ast.stmt) -> list[str]:
    """The targets that a branch or loop assigns. After `if secure: port = 443`, the port has no one default."""
    if not isinstance(statement, ast.If | ast.Try | ast.For | ast.While | ast.With | ast.Match):
        return []
    assignments = filter(None, map(_assignment, ast.walk(statement)))
    return [_key(target) for target, _ in assignments]


def _assignment(node: ast.AST) -> tuple[ast.expr, ast.expr] | None:
    match node:
        case ast.Assign([target], given) | ast.AnnAssign(target, _, ast.expr() as given):
            return target, given
    return None


def _key(target: ast.expr) -> str:
    """A key that is the same for a target wherever it stands: config.port, or config.'port' for config["port"]."""
    match target:
        case ast.Name(name):
            return name
        case ast.Attribute(owner, name):
            return f"{_key(owner)}.{name}"
        case ast.Subscript(owner, ast.Constant(name)):
            return f"{_key(owner)}.{name!r}"
    return f"line {target.lineno}"


def _target(tested: list[ast.stmt], variable: str) -> ast.expr | None:
    """The one thing that the `if`, which comes last, sets from the variable."""
    carriers = {variable}  # the names that hold the variable's value
    if above := _assignment(tested[0]):
        carriers.add(_key(above[0]))
    nodes = list(ast.walk(tested[-1]))
    carriers.update(node.target.id for node in nodes if isinstance(node, ast.NamedExpr))
    targets = []
    for target, given in filter(None, map(_assignment, nodes)):
        parts = list(ast.walk(given))
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        strings = {part.value for part in parts if isinstance(part, ast.Constant)}
        if carriers & (names | strings):
            if any(isinstance(part, _CHANGES_THE_VALUE) for part in parts):
                return None
            targets.append(target)
    return targets[0] if len(targets) == 1 else None


def _initial(target: ast.expr, assigned: Assigned, body: Term, resolver: Resolver) -> Term | None:
    if _key(target) in assigned:
        given = assigned[_key(target)]
        return body.at(given) if given else None
    match target:
        case ast.Attribute(owner, name) | ast.Subscript(owner, ast.Constant(str(name))):
            made = _initial(owner, assigned, body, resolver) or body.at(owner)
            return _field(resolver.follow(made), name, resolver)
    return None


def _field(made: Term, name: str, resolver: Resolver) -> Term | None:
    """What {"port": 80}, Config(port=80) or the body of the class Config gives for `port`."""
    match made.node:
        case ast.Dict(keys, values):
            for key, given in zip(keys, values, strict=True):
                if isinstance(key, ast.Constant) and key.value == name:
                    return made.at(given)
        case ast.Call(function, positional, keywords):
            by_keyword = {keyword.arg: keyword.value for keyword in keywords}
            if name in by_keyword:
                return made.at(by_keyword[name])
            maker = resolver.follow(made.at(function))
            may_be_given = bool(positional) or None in by_keyword  # Config(80) or Config(**loaded)
            if isinstance(maker.node, ast.ClassDef) and not may_be_given:
                bindings = maker.scope.child(maker.node).members.get(name, [])
                if len(bindings) == 1 and bindings[0].node:
                    return Term(bindings[0].node, bindings[0].scope)
    return None
