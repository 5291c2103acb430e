"""Flask and FastAPI, and the walk that Django shares with them."""

import ast

from ...model.api import ANY_METHOD, HOLE, Endpoint, Mount, Ref, RouteFacts, Router
from ...model.patterns import regex
from ..routes import has_marks
from .django import read_patterns
from .parse import parse
from .route_names import Names, argument, last_name

_VERBS = frozenset({"get", "post", "put", "patch", "delete", "head", "options", "trace"})
_DECORATORS = _VERBS | {"route", "api_route", "websocket", "websocket_route"}
_ADDERS = frozenset({"add_url_rule", "add_api_route", "add_route", "add_api_websocket_route", "add_websocket_route"})
_MOUNTS = {"register_blueprint": "url_prefix", "include_router": "prefix"}
# Parsing is the cost, and most marked files only hold a path or the word "router".
_WORTH_PARSING = regex(
    rf"@[\w.]{{1,80}}\.(?:{'|'.join(_DECORATORS)})\((?<!mock\.patch\()"
    rf"|\.(?:{'|'.join((*_ADDERS, *_MOUNTS))}|add_resource|route)\("
    r"|\.(?:get|post|put|patch|delete)\([^()\n]{1,200}+\)\(|Blueprint|APIRouter|FastAPI\(|Flask\(|urlpatterns"
    r"|django\.urls|ROOT_URLCONF"
)


def is_worth_parsing(text: str) -> bool:
    return has_marks(text) and bool(_WORTH_PARSING.search(text))


def read(text: str) -> RouteFacts:
    return read_tree(text, *parse(text)) if is_worth_parsing(text) else RouteFacts()


def read_tree(text: str, tree: ast.Module, whole: bool) -> RouteFacts:
    names = Names(tree)
    reader = _Reader(names)
    for scope, node in names.nodes:
        reader.visit(scope, node)
    django = (
        read_patterns(names)
        if any(word in text for word in ("urlpatterns", "django", "ROOT_URLCONF"))
        else RouteFacts()
    )
    return RouteFacts(
        tuple(sorted((*reader.endpoints, *django.endpoints), key=lambda endpoint: endpoint.line)),
        (*reader.routers, *django.routers),
        (*reader.mounts, *django.mounts),
        (*names.imports.items(), *reader.aliases),
        unparsable=not whole,
    )


class _Reader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.endpoints: list[Endpoint] = []
        self.routers: list[Router] = []
        self.mounts: list[Mount] = []
        self.aliases: list[tuple[str, Ref]] = []
        self._decorated: dict[ast.AST, ast.stmt] = {}

    def visit(self, scope: str, node: ast.AST) -> None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            self._decorated.update(dict.fromkeys(node.decorator_list, node))
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self._assignment(scope, self.names.ref(scope, target).name, node.value)
        elif isinstance(node, ast.Return) and isinstance(node.value, ast.Name):
            if any(router.name == self.names.ref(scope, node.value).name for router in self.routers[-20:]):
                self.aliases.append((f"{scope}()", self.names.ref(scope, node.value)))
        elif isinstance(node, ast.Call):
            if isinstance(node.func, ast.Call):  # app.get("/x")(handler)
                self._decorated[node.func] = ast.Pass(end_lineno=node.end_lineno)
            elif isinstance(node.func, ast.Attribute):
                self._call(scope, node, node.func)

    def _assignment(self, scope: str, name: str, value: ast.expr) -> None:
        made = last_name(value.func) if isinstance(value, ast.Call) else ""
        if not name or not isinstance(value, ast.Call):
            return
        if made in ("Flask", "FastAPI", "Quart"):
            # Behind `root_path`, the docs may give a path with or without it.
            self.routers.append(Router(name, HOLE if argument(value, "root_path") else "", is_root=True))
        elif made in ("Blueprint", "APIRouter"):
            prefix = argument(value, "url_prefix" if made == "Blueprint" else "prefix")
            self.routers.append(Router(name, self.names.text(scope, prefix) if prefix else ""))
        elif not scope and "app" in made.lower():
            self.aliases.append((name, self.names.ref(scope, value)))

    def _call(self, scope: str, call: ast.Call, function: ast.Attribute) -> None:
        verb, line = function.attr, call.lineno
        if verb in _MOUNTS and (child := argument(call, "router", 0) or argument(call, "blueprint", 0)):
            given = argument(call, _MOUNTS[verb])
            prefix = self.names.text(scope, given) if given else ""
            refs = self.names.ref(scope, function.value), self.names.ref(scope, child)
            self.mounts.append(Mount(*refs, prefix, line, replaces=bool(given) and verb == "register_blueprint"))
        elif verb == "mount" and call.args and (child := argument(call, "app", 1)):
            prefix = self.names.text(scope, call.args[0])
            if prefix.startswith(("/", HOLE)):
                self.mounts.append(
                    Mount(self.names.ref(scope, function.value), self.names.ref(scope, child), prefix, line)
                )
        elif verb == "add_resource":
            for path in call.args[1:]:
                self._add(scope, call, function, path, [ANY_METHOD])
        elif verb in _ADDERS or verb == "route" or verb in _DECORATORS and call in self._decorated:
            given = argument(call, "rule", 0) or argument(call, "path")
            if given:
                self._add(scope, call, function, given, self._methods(scope, call, verb))

    def _methods(self, scope: str, call: ast.Call, verb: str) -> list[str]:
        if verb in _VERBS:
            return [verb.upper()]
        listed = argument(call, "methods")
        if isinstance(listed, ast.List | ast.Tuple | ast.Set):
            methods = [self.names.text(scope, item).upper() for item in listed.elts]
            return methods if all(method.isalpha() for method in methods) else [ANY_METHOD]
        # A class, or a view made from one, has the methods that it defines.
        is_function = isinstance(self._decorated.get(call), ast.FunctionDef | ast.AsyncFunctionDef)
        return ["GET"] if (is_function or verb == "add_api_route") and not listed else [ANY_METHOD]

    def _add(self, scope: str, call: ast.Call, function: ast.Attribute, given: ast.expr, methods: list[str]) -> None:
        path = self.names.text(scope, given)
        is_other = function.attr in ("patch", "options") and "mock" in last_name(function.value)
        if (not path or path.startswith(("/", HOLE))) and not is_other:
            end = self._decorated.get(call, call).end_lineno or 0
            router = self.names.ref(scope, function.value)
            self.endpoints += (Endpoint(router, method, path, given.lineno, end) for method in methods)
