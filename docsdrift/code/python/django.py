"""Django's URL patterns. A view decides on its methods itself, so every pattern serves any method."""

import ast

from ...model.api import ANY_METHOD, HOLE, Endpoint, Mount, Ref, RouteFacts, Router, Syntax
from .route_names import Names, argument, last_name

_SYNTAX: dict[str, Syntax] = {"path": "template", "re_path": "regex", "url": "regex"}
_DEEPEST = 20


def read_patterns(names: Names) -> RouteFacts:
    reader = _Reader(names)
    for scope, node in names.nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and (target.id == "urlpatterns" or _lists_patterns(node.value)):
                reader.fill(scope, names.ref(scope, target), node.value)
            elif last_name(target) == "ROOT_URLCONF":
                reader.routers[Router("ROOT_URLCONF", is_root=True)] = None
                child = Ref("urlpatterns", names.text(scope, node.value))
                reader.mounts.append(Mount(Ref("ROOT_URLCONF"), child, "", node.lineno, optional=True))
        elif isinstance(node, ast.Call) and node not in reader.seen:
            function = node.func
            if isinstance(function, ast.Attribute) and last_name(function.value) == "urlpatterns" and node.args:
                reader.fill(scope, names.ref(scope, function.value), node.args[-1])
            elif _is_pattern(node):  # returned by a method, or passed on: where it ends up is not known
                reader.fill(scope, Ref(""), node)
    return RouteFacts(tuple(reader.endpoints), tuple(reader.routers), tuple(reader.mounts))


def _is_pattern(node: ast.expr) -> bool:
    return (
        isinstance(node, ast.Call) and last_name(node.func) in _SYNTAX and bool(node.args and argument(node, "view", 1))
    )


def _lists_patterns(node: ast.expr) -> bool:
    return isinstance(node, ast.List | ast.Tuple) and any(map(_is_pattern, node.elts))


class _Reader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.seen: set[ast.AST] = set()
        self.endpoints: list[Endpoint] = []
        self.routers: dict[Router, None] = {}
        self.mounts: list[Mount] = []

    def fill(self, scope: str, owner: Ref, value: ast.expr, depth: int = 0) -> None:
        """Add what an expression lists to a list of patterns."""
        if owner.name:
            self.routers[Router(owner.name, is_root=owner.name == "urlpatterns")] = None
        pending = [value]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.List | ast.Tuple):
                pending += reversed(node.elts)
            elif isinstance(node, ast.BinOp):
                pending += (node.right, node.left)
            elif isinstance(node, ast.Starred):
                pending.append(node.value)
            elif isinstance(node, ast.Call) and _is_pattern(node) and depth < _DEEPEST:
                self._pattern(scope, owner, node, depth)
            elif isinstance(node, ast.Call) and last_name(node.func) in ("static", "staticfiles_urlpatterns"):
                continue
            elif (child := self.names.ref(scope, node)) != owner:
                self.mounts.append(Mount(owner, child, "", node.lineno))

    def _pattern(self, scope: str, owner: Ref, call: ast.Call, depth: int) -> None:
        self.seen.add(call)
        path, syntax = self.names.text(scope, call.args[0]), _SYNTAX[last_name(call.func)]
        view = argument(call, "view", 1) or call
        if isinstance(view, ast.Call) and last_name(view.func) == "include" and view.args:
            listed = view.args[0]
            listed = listed.elts[0] if isinstance(listed, ast.Tuple) and listed.elts else listed
            if isinstance(listed, ast.List | ast.BinOp):
                child = Ref(f"include#{len(self.seen)}")
                self.fill(scope, child, listed, depth + 1)
            else:
                child = self._included(scope, listed)
            self.mounts.append(Mount(owner, child, path, call.lineno, syntax))
        elif last_name(view) == "urls":  # admin.site.urls
            self.mounts.append(Mount(owner, Ref(""), path, call.lineno, syntax))
        else:
            # A regular expression that is not anchored at its end serves every path that starts so.
            path += ".*" if syntax == "regex" and not path.endswith(("$", r"\Z", ".*", HOLE)) else ""
            self.endpoints.append(Endpoint(owner, ANY_METHOD, path, call.args[0].lineno, call.end_lineno or 0, syntax))

    def _included(self, scope: str, node: ast.expr) -> Ref:
        if HOLE not in (module := self.names.text(scope, node)):
            return Ref("urlpatterns", module)
        ref = self.names.ref(scope, node)
        if ref.module and ref.name == "urls":  # the module itself
            return Ref("urlpatterns", ref.module + ("urls" if ref.module.endswith(".") else ".urls"))
        return ref
