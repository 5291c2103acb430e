"""The keyword arguments that a Python function or class accepts."""

import ast

from ...model.api import Signature

# Any other decorator may rename, add or swallow arguments.
_KEEP_THE_SIGNATURE = frozenset(
    {"contextmanager", "asynccontextmanager", "cache", "lru_cache", "overload", "final", "override", "total_ordering"}
)
_NO_CONSTRUCTOR = frozenset({"object", "Generic", "ABC"})


def dotted(node: ast.expr) -> str:
    """`a.b` for a name, an attribute or a subscript of one; "" for anything else."""
    node = node.value if isinstance(node, ast.Subscript) else node
    parts: list[str] = []
    while isinstance(node, ast.Attribute) and len(parts) < 8:
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def signature_of(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> Signature:
    decorators = {_last(item.func if isinstance(item, ast.Call) else item) for item in node.decorator_list}
    if isinstance(node, ast.ClassDef):
        return _class_signature(node, decorators)
    arguments = node.args
    keywords = tuple(argument.arg for argument in (*arguments.args, *arguments.kwonlyargs))
    return Signature(keywords, node.lineno, bool(arguments.kwarg or decorators - _KEEP_THE_SIGNATURE))


def _last(node: ast.expr) -> str:
    return dotted(node).rpartition(".")[2]


def _class_signature(node: ast.ClassDef, decorators: set[str]) -> Signature:
    is_open = bool(decorators - _KEEP_THE_SIGNATURE - {"dataclass"})
    is_open = is_open or any(_last(keyword.value) != "ABCMeta" for keyword in node.keywords)
    is_open = is_open or any(_last(base).endswith(("Enum", "Flag")) for base in node.bases)  # their metaclass is called
    constructors, fields = [], []
    for member in node.body:
        if isinstance(member, ast.FunctionDef) and member.name in ("__init__", "__new__"):
            constructors.append(signature_of(member))
        elif isinstance(member, ast.AnnAssign) and _last(member.annotation) != "ClassVar":
            fields.append(dotted(member.target))

            is_open = is_open or isinstance(member.value, ast.Call) and _has_alias(member.value)
        elif isinstance(member, ast.If | ast.Try):
            is_open = True
        elif isinstance(member, ast.Assign):
            is_open = is_open or dotted(member.targets[0]) in ("__init__", "__new__")
    if constructors:
        keywords = tuple(dict.fromkeys(name for item in constructors for name in item.keywords))
        return Signature(keywords, constructors[-1].line, is_open or any(item.is_open for item in constructors))
    bases = tuple(dotted(base) for base in node.bases if _last(base) not in _NO_CONSTRUCTOR)
    if any(base.rpartition(".")[2] == "NamedTuple" for base in bases):
        return Signature(tuple(fields), node.lineno, is_open)
    # A base class may turn annotations into keywords, as pydantic's models do.
    return Signature(tuple(fields) if decorators or bases else (), node.lineno, is_open, bases)


def _has_alias(call: ast.Call) -> bool:
    return any("alias" in (keyword.arg or "alias") for keyword in call.keywords)
