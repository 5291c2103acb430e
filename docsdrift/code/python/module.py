"""One parsed file, and the single walk that all frameworks share."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from ...model.budget import check_time
from ...model.facts import Command, Flag, Prefix, Program, UnknownOptions, Variable
from .scopes import Imported, Scope, Term

Record = Flag | Variable | Prefix | Command | UnknownOptions | Program

_SCOPES = frozenset(
    {ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda}
    | {ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp}
)
_LEAVES = frozenset({ast.Name, ast.Constant, ast.Pass, ast.Import, ast.Global, ast.Nonlocal, str, type(None)})
_NO_CHILDREN = frozenset(
    {"ctx", "op", "ops", "attr", "arg", "name", "names", "module", "level", "type_comment", "type_ignores"}
    | {"conversion", "is_async", "simple", "annotation", "returns", "decorator_list", "pattern", "type_params", "str"}
)
_INDEXED = frozenset({ast.Call, ast.Subscript, ast.Compare, ast.BoolOp, ast.Assign, ast.ImportFrom}) | _SCOPES
_FIELDS: dict[type, tuple[str, ...]] = {}


class TooComplex(Exception):
    """Resolving names took more steps than a file of this size is allowed."""


def last_name(node: ast.AST) -> str:
    """The last part of a dotted name: `add_argument` for `parser.add_argument`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, Imported):
        return node.path.rpartition(".")[2]
    return node.arg if isinstance(node, ast.arg) else getattr(node, "name", "")


def walk(root: Term, kinds: frozenset[type], leaves: frozenset[type] = _LEAVES) -> list[Term]:
    """The nodes of some kinds at or under `root`, leaving out annotations. Several times faster than `ast.walk`."""
    found = []
    scopes = [(root.scope, [root.node])]
    while scopes:
        check_time()
        scope, pending = scopes.pop()
        while pending:
            node = pending.pop()
            kind = type(node)
            if kind in kinds:
                check_time()
                found.append(Term(node, scope))
            if kind in leaves:
                continue
            into = pending
            if kind in _SCOPES:
                pending += getattr(node, "decorator_list", ())
                into = []
                scopes.append((scope.child(node), into))
            fields = _FIELDS.get(kind)
            if fields is None:
                fields = _FIELDS[kind] = _child_fields(kind)
            for field in fields:
                child = getattr(node, field, None)
                if type(child) is list:
                    into += child
                elif child is not None:
                    into.append(child)
    return found


def _child_fields(kind: type) -> tuple[str, ...]:
    """The fields of a node that may hold children. A newer Python may add a plain one, as 3.15 does to imports."""
    return tuple(field for field in getattr(kind, "_fields", ()) if field not in _NO_CHILDREN)


class Module:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self.text = text
        self.scope = Scope(tree, None)
        self.claimed: set[ast.AST] = set()  # calls that a framework has read, which later ones leave alone
        self.has_parser = False
        self._steps = 200_000 + 2 * len(text)

    def spend(self, steps: int = 1) -> None:
        """Loops inside helpers inside loops multiply; one allowance for the file keeps reading it linear."""
        check_time()
        self._steps -= steps
        if self._steps < 0:
            raise TooComplex

    @cached_property
    def _nodes(self) -> dict[type, list[Term]]:
        nodes: dict[type, list[Term]] = {}
        for term in reversed(walk(Term(self.scope.node, self.scope), _INDEXED)):
            nodes.setdefault(type(term.node), []).append(term)
        return nodes

    def nodes(self, *kinds: type) -> Iterator[Term]:
        for kind in kinds:
            yield from self._nodes.get(kind, ())

    @cached_property
    def calls_by_name(self) -> dict[str, list[Term]]:
        """Calls by the last name of what is called. A call through an alias is listed under both names."""
        aliases = dict(self._aliases())
        calls: dict[str, list[Term]] = {}
        for term in self.nodes(ast.Call):
            assert isinstance(term.node, ast.Call)
            name = last_name(term.node.func)
            calls.setdefault(name, []).append(term)
            if isinstance(term.node.func, ast.Name) and aliases.get(name, name) != name:
                calls.setdefault(aliases[name], []).append(term)
        return calls

    def calls(self, *names: str) -> list[Term]:
        return [call for name in names for call in self.calls_by_name.get(name, ())]

    def calls_like(self, pattern: str) -> list[Term]:
        matches = re.compile(pattern).fullmatch
        return list(dict.fromkeys(self.calls(*filter(matches, self.calls_by_name))))

    def _aliases(self) -> Iterator[tuple[str, str]]:
        for term in self.nodes(ast.Assign, ast.ImportFrom):
            match term.node:
                case ast.Assign([ast.Name(alias)], ast.Attribute(_, name)):
                    yield alias, name
                case ast.Assign([ast.Name(alias)], ast.Call(maker, [target, *_])) if last_name(maker) == "partial":
                    yield alias, last_name(target)
                case ast.ImportFrom(_, names):
                    yield from ((name.asname, name.name) for name in names if name.asname)

    @cached_property
    def packages(self) -> frozenset[str]:
        """The top-level packages that the file imports."""
        return frozenset(re.findall(r"(?m)^[ \t]{0,40}+(?:import|from) (\w++)", self.text)) | frozenset(
            binding.node.path.partition(".")[0]
            for bindings in self.scope.bindings.values()
            for binding in bindings
            if isinstance(binding.node, Imported)
        )

    @cached_property
    def reassigned(self) -> frozenset[str]:
        """Names that some function declares `global`, so that their first value may not last."""
        lists = (
            re.findall(r"global (?<=[ \t]global )([\w, ]{1,300}+)(?![^\r\n#])", self.text)
            if "global " in self.text
            else ()
        )
        return frozenset(name.strip() for names in lists for name in names.split(","))
