"""What the names of one Python file stand for, as far as routes need it."""

import ast
from collections import Counter

from ...model.api import HOLE, Ref

_DEEPEST = 6
_LONGEST = 400


class Names:
    """A scope is the dotted name of the enclosing function or class; "" is the module."""

    def __init__(self, tree: ast.Module) -> None:
        self.nodes: list[tuple[str, ast.AST]] = []  # parents before their children, in the order of the file
        self.imports: dict[str, Ref] = {}
        self._bound: Counter[tuple[str, str]] = Counter()
        self._values: dict[tuple[str, str], ast.expr] = {}
        self._modules: dict[str, str] = {}
        pending: list[tuple[str, ast.AST]] = [("", tree)]
        while pending:
            scope, node = pending.pop()
            self.nodes.append((scope, node))
            self._note(scope, node)
            inner = scope
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                inner = f"{scope}.{node.name}".lstrip(".")
            outside = getattr(node, "decorator_list", ())
            pending += reversed([(scope if child in outside else inner, child) for child in ast.iter_child_nodes(node)])

    def _note(self, scope: str, node: ast.AST) -> None:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            self._bound[scope, node.id] += 1
        elif isinstance(node, ast.arg):
            self._bound[scope, node.arg] += 2
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name):
                self._values[scope, target.id] = node.value
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            self.imports.update((alias.asname or alias.name, Ref(alias.name, module)) for alias in node.names)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                self._modules[alias.asname or top] = alias.name if alias.asname else top

    def _home(self, scope: str, name: str) -> str:
        while scope and (scope, name) not in self._bound:
            scope = scope.rpartition(".")[0]
        return scope

    def ref(self, scope: str, node: ast.expr) -> Ref:
        """The router that an expression names; a Ref without a name if it is too involved."""
        called = "()" if isinstance(node, ast.Call) else ""
        node = node.func if isinstance(node, ast.Call) else node
        parts: list[str] = []
        while isinstance(node, ast.Attribute):
            parts.append(node.attr)
            node = node.value
        if not isinstance(node, ast.Name):
            return Ref("")
        parts.reverse()
        home = self._home(scope, node.id)
        if (home, node.id) not in self._bound:
            if imported := self.imports.get(node.id):
                return _within(imported.module, [imported.name, *parts], called)
            if node.id in self._modules and parts:
                return _within(self._modules[node.id], parts, called)
        home = home.rpartition(".")[0] if node.id == "self" else home
        return Ref(".".join([home, node.id, *parts]).lstrip(".") + called)

    def text(self, scope: str, node: ast.expr, depth: int = 0) -> str:
        """What a string expression says, with a HOLE for each part that is not a constant of this file."""
        parts: list[ast.expr] = []
        if isinstance(node, ast.Constant):
            return node.value if isinstance(node.value, str) else HOLE
        if isinstance(node, ast.JoinedStr):
            parts = [part.value if isinstance(part, ast.FormattedValue) else part for part in node.values]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            parts = [node.left, node.right]
        elif isinstance(node, ast.Name):
            scope = self._home(scope, node.id)
            if self._bound[scope, node.id] == 1 and (scope, node.id) in self._values:
                parts = [self._values[scope, node.id]]
        if not parts or depth + len(parts) // 4 > _DEEPEST:
            return HOLE
        text = "".join(self.text(scope, part, depth + 1 + len(parts) // 4) for part in parts)
        return text if len(text) <= _LONGEST else HOLE


def _within(module: str, parts: list[str], called: str) -> Ref:
    for part in parts[:-1]:
        module += part if module.endswith(".") else f".{part}"
    return Ref(parts[-1] + called, module)


def last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def argument(call: ast.Call, keyword: str, position: int | None = None) -> ast.expr | None:
    """An argument by keyword or position. `**options` stands in for any keyword, since it may hold it."""
    if position is not None and position < len(call.args):
        return call.args[position]
    given = {item.arg: item.value for item in call.keywords}
    value = given.get(keyword) or given.get(None)
    return None if isinstance(value, ast.Constant) and value.value is None else value
