"""The names that a Python module binds."""

import ast
import re
from collections.abc import Iterator

from ...model.api import Module, Symbol
from .outline import outline
from .parse import parse
from .signatures import dotted, signature_of

_BUILDS_NAMES = ("globals()", "sys.modules[__name__", "sys.modules[__package__", "sys.meta_path", "global_enum")
_GLOBAL = re.compile(r"(?m)^[ \t]++global ([\w, ]++)")
_REACH_THE_MODULE = frozenset({"exec", "locals", "vars", "setattr", "__path__", "modules"})
_ONLY_READ_THE_NAME = re.compile(r"(?i:log|version|distribution|trace)|^(?:Flask|Blueprint|Celery)$")
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def read(text: str) -> Module:
    return read_tree(text, *parse(text, outline))


def read_tree(text: str, tree: ast.Module, whole: bool) -> Module:
    symbols: list[Symbol] = []
    stars: list[str] = []
    is_open = any(sign in text for sign in _BUILDS_NAMES)
    for node, conditional in _module_level(tree):
        if isinstance(node, _Definition):
            symbols.append(Symbol(node.name, node.lineno, signature=signature_of(node), conditional=conditional))
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            for alias in node.names:
                if alias.name == "*":
                    stars.append(module)
                else:
                    symbols.append(
                        Symbol(alias.asname or alias.name, alias.lineno, module, alias.name, None, conditional)
                    )
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                symbols.append(Symbol(alias.asname or top, alias.lineno, alias.name if alias.asname else top))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            symbols.append(Symbol(node.id, node.lineno))
        is_open = is_open or _may_add_names(node)
    if "global " in text:
        symbols += (Symbol(name, 0) for names in _GLOBAL.findall(text) for name in re.findall(r"\w++", names))
    is_open = is_open or any(symbol.name == "__getattr__" for symbol in symbols)
    public = _public(tree) if text.count("__all__") == 1 else None
    return Module(tuple(symbols), tuple(stars), public, is_open, not whole, tuple(_handed_over(tree)))


def _handed_over(tree: ast.Module) -> Iterator[str]:
    """The names that a call on import is given, as strings or keywords, directly or in a table of the module's.

    A function can reach its caller's globals, so `forward({"Shuttle": "loom.motion.Shuttle"})` may bind Shuttle.
    """
    nodes = [node for node, _ in _module_level(tree)]
    calls = [node.value for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)]
    given = [part for call in calls for part in ast.walk(call)]
    variables = {part.id for part in given if isinstance(part, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if dotted(target) in variables:
                given += ast.walk(node.value)
    for part in given:
        if isinstance(part, ast.keyword) and part.arg:
            yield part.arg
        elif isinstance(part, ast.Constant) and isinstance(part.value, str) and part.value.isidentifier():
            yield part.value


def _module_level(tree: ast.Module) -> Iterator[tuple[ast.AST, bool]]:
    """The nodes that run on import, each with whether that depends on a condition."""
    pending: list[tuple[ast.AST, bool]] = [(node, False) for node in reversed(tree.body)]
    while pending:
        node, conditional = pending.pop()
        yield node, conditional
        if not isinstance(node, _Definition | ast.Lambda | ast.comprehension | ast.Constant):
            pending += ((child, True) for child in reversed(list(ast.iter_child_nodes(node))))


def _may_add_names(node: ast.AST) -> bool:
    """Lazy loaders and compatibility shims are handed the module's `__name__`."""
    if isinstance(node, ast.Call) and any(dotted(argument) == "__name__" for argument in node.args):
        return not _ONLY_READ_THE_NAME.search(dotted(node.func))
    name = node.id if isinstance(node, ast.Name) else dotted(node) if isinstance(node, ast.Attribute) else ""
    return name.removeprefix("sys.") in _REACH_THE_MODULE


def _public(tree: ast.Module) -> tuple[str, ...] | None:
    for node in tree.body:
        if isinstance(node, ast.Assign) and dotted(node.targets[0]) == "__all__":
            items = node.value.elts if isinstance(node.value, ast.List | ast.Tuple) else [node.value]
            names = [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
            return tuple(names) if len(names) == len(items) else None
    return None
