"""Options that are written as data, for a loop or a library to build the parser from.

{"name": "weave", "arguments": [{"name": ["-r", "--rows"], "help": "rows to weave"}]}
[("-r", "--rows", {"help": "rows to weave"})]
"""

import ast
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ...model.facts import DYNAMIC, Command, Flag
from .module import Module, Record

Path = tuple[str, ...]


def read(module: Module) -> Iterator[Record]:
    if '"--' in module.text or "'--" in module.text:
        rows = enumerate(module.text.split("\n"), 1)
        lines = [line for line, row in rows if '"-' in row or "'-" in row]
        yield from _below(module.scope.node, lines)


def _below(root: ast.AST, lines: list[int]) -> Iterator[Record]:
    """The options that are written as data below a node.

    Only nodes that span one of the lines are entered.

    A loop, since a long `a + b + ...` nests deeper than Python lets a function recurse.
    """
    # Each node, its subcommand, and whether it is an element of a list, as a subcommand is and the program is not.
    pending: list[tuple[ast.AST, Path | None, bool]] = [(root, None, False)]
    while pending:
        node, command, is_listed = pending.pop()
        if names := _option_names(node):
            names.sort(key=lambda name: not str(name.value).startswith("--"))
            spellings = tuple(str(name.value) for name in names)
            yield Flag(spellings, names[0].lineno, "table", DYNAMIC, command, end_line=getattr(node, "end_lineno", 0))
            continue
        entries = _entries(node)
        words = _strings(entries.get("name"))
        if is_listed and words and any(_is_a_list_of_options(value) for value in entries.values()):
            command = (*(command or ()), str(words[0].value))
            yield Command(command, words[0].lineno, tuple(str(word.value) for word in words[1:]))
        children = [child for child in ast.iter_child_nodes(node) if _spans_one_of(child, lines)]
        pending += [(child, command, isinstance(node, ast.List | ast.Tuple)) for child in reversed(children)]


def _spans_one_of(node: ast.AST, lines: list[int]) -> bool:
    if not isinstance(node, ast.stmt | ast.expr):
        return True
    decorators = getattr(node, "decorator_list", [])  # they stand above the line of their `def` or `class`
    first_line = decorators[0].lineno if decorators else node.lineno
    return bisect_left(lines, first_line) < bisect_right(lines, node.end_lineno or node.lineno)


def _is_a_list_of_options(node: ast.AST) -> bool:
    return isinstance(node, ast.List | ast.Tuple) and any(map(_option_names, node.elts))


def _option_names(node: ast.AST) -> list[ast.Constant]:
    """The spellings, if the node has both those and a help text."""
    parts = node.elts if isinstance(node, ast.List | ast.Tuple) else []
    if parts and "help" in _entries(parts[-1]):
        candidates = [name for part in parts[:-1] for name in _strings(part)]
    elif "help" in (entries := _entries(node)):
        keys = ("name", "names", "flag", "flags", "args", "long", "short")
        candidates = [name for key in keys for name in _strings(entries.get(key))]
    else:
        return []
    return [name for name in candidates if str(name.value).startswith("-") and " " not in str(name.value)]


def _entries(node: ast.AST) -> dict[object, ast.expr]:
    """The keys and values of `{"help": x}` or `dict(help=x)`."""
    match node:
        case ast.Dict(keys, values):
            return {key.value: value for key, value in zip(keys, values, strict=True) if isinstance(key, ast.Constant)}
        case ast.Call(ast.Name("dict"), keywords=keywords):
            return {keyword.arg: keyword.value for keyword in keywords}
    return {}


def _strings(node: ast.AST | None) -> list[ast.Constant]:
    """One string, or those of a list."""
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else [node]
    return [item for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
