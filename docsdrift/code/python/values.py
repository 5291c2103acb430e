"""Defaults and constants."""

import ast
import operator
import sys
from collections.abc import Callable, Iterator

from ...model.facts import DYNAMIC, UNSET, Constant, Value
from .module import Module, last_name
from .resolve import Call, Resolver
from .scopes import Imported, Term
from .strings import word

TRUE = Value("bool", "true")

_MAX_DEPTH = 12
_LARGEST = 10**24
_ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
}
# In the order of timedelta's parameters.
_SECONDS = {
    "days": 86400,
    "seconds": 1,
    "microseconds": 1e-6,
    "milliseconds": 1e-3,
    "minutes": 60,
    "hours": 3600,
    "weeks": 604800,
}
# The same on every platform, and printed as numbers. `logging.INFO` is left out: docs call it "INFO", not 20.
_STANDARD = {
    "ssl.PROTOCOL_SSLv23": 2,
    "ssl.PROTOCOL_TLS": 2,
    "ssl.PROTOCOL_TLSv1": 3,
    "ssl.PROTOCOL_TLSv1_1": 4,
    "ssl.PROTOCOL_TLSv1_2": 5,
    "ssl.PROTOCOL_TLS_CLIENT": 16,
    "ssl.PROTOCOL_TLS_SERVER": 17,
    "ssl.CERT_NONE": 0,
    "ssl.CERT_OPTIONAL": 1,
    "ssl.CERT_REQUIRED": 2,
}


def value(resolver: Resolver, term: Term | None, depth: int = 0) -> Value:
    if term is None:
        return UNSET
    if depth > _MAX_DEPTH:
        return DYNAMIC
    term = resolver.follow(term)
    found = _value(resolver, term, lambda inner: value(resolver, inner, depth + 1))
    if found.kind != "text" and _is_enum(term.scope.node):
        return DYNAMIC  # docs give such a member by its name or by its number
    return found._replace(line=term.line) if found.kind not in ("unset", "dynamic") and not found.line else found


def is_true(resolver: Resolver, term: Term | None) -> bool:
    return value(resolver, term)[:2] == TRUE[:2]


def is_false(resolver: Resolver, term: Term | None) -> bool:
    return value(resolver, term)[:2] == ("bool", "false")


def default_of(resolver: Resolver, call: Call, position: int | None = None) -> Value:
    """The `default=` of a call, or its argument at `position`."""
    given = call.get("default", position)
    if given is None:
        return DYNAMIC if call.has_hidden_keywords or "default_factory" in call.keywords else UNSET
    found = value(resolver, given)
    return found._replace(line=given.line) if found.kind == "ref" and not found.line else found


def constants(module: Module) -> Iterator[Constant]:
    """What the module and its classes assign once."""
    scopes = [module.scope]
    for scope in scopes:
        for name, (binding, *others) in scope.bindings.items():
            if isinstance(binding.node, ast.ClassDef):
                scopes.append(scope.child(binding.node))
            elif isinstance(binding.node, ast.expr) and not others and name not in module.reassigned:
                found = value(Resolver(module), Term(binding.node, scope))
                yield Constant(name, found._replace(line=binding.node.lineno) if found.kind == "ref" else found)


def _value(resolver: Resolver, term: Term, inner: Callable[[Term | None], Value]) -> Value:
    match term.node:
        case ast.Constant(None):
            return UNSET
        case ast.Constant(bool(truth)):
            return Value("bool", str(truth).lower())
        case ast.Constant(int(number) | float(number)):
            return _number(number)
        case Imported():
            return _imported(term.node)
        case ast.Attribute(member, "value"):
            return inner(term.at(member))
        case ast.Attribute(_, name) if name.isupper():
            return Value("ref", name)
        case ast.Name(name) if name.isupper() and term.scope.lookup(name, term.line) is None:
            return Value("ref", name)  # from `import *`
        case ast.UnaryOp(ast.USub(), operand):
            return _folded(ast.Sub, _number(0), inner(term.at(operand)))
        case ast.BinOp(left, operation, right) if (first := inner(term.at(left))).kind == "number":
            return _folded(type(operation), first, inner(term.at(right)))
        case ast.BoolOp(ast.Or(), [*tried, last]):
            unset = all(_is_read(resolver, term.at(node)) and not inner(term.at(node)).text for node in tried)
            return inner(term.at(last)) if unset else DYNAMIC
        case ast.Call() if (made := _made(resolver, resolver.spread(term), inner)) is not None:
            return made
        case ast.Constant(""):
            return Value("text")
    literal = word(resolver, term)
    return Value("text", literal) if literal else DYNAMIC


def _imported(node: Imported) -> Value:
    if node.path in _STANDARD:
        return _number(_STANDARD[node.path])
    if node.path.partition(".")[0] in sys.stdlib_module_names:
        return DYNAMIC
    return Value("ref", node.path.removesuffix(".value").rpartition(".")[2])


def _made(resolver: Resolver, call: Call, inner: Callable[[Term | None], Value]) -> Value | None:
    if _is_read(resolver, call.term):
        return inner(call.get("default", 1))
    if call.name == "timedelta":
        given = dict(zip(_SECONDS, call.args, strict=False)) | call.keywords
        parts = [(_SECONDS.get(unit), _as_number(inner(amount))) for unit, amount in given.items()]
        seconds = [unit * amount for unit, amount in parts if unit and amount is not None]
        total = _number(sum(seconds))
        return total._replace(kind="duration") if len(seconds) == len(parts) and total.text else DYNAMIC
    if call.name not in ("str", "int", "float", "Path", "PurePath") or len(call.args) != 1 or call.keywords:
        return None
    converted = inner(call.args[0])
    if call.name not in ("int", "float") or converted.kind == "ref":
        return converted
    number = _as_number(converted)
    if number is None:
        return DYNAMIC
    return _number(int(number) if call.name == "int" else number)._replace(line=converted.line)


def _is_read(resolver: Resolver, term: Term) -> bool:
    """Whether this is `os.getenv(...)` or `os.environ.get(...)`, whose value is its default."""
    call = resolver.call(term)
    return call is not None and getattr(call.function.node, "path", "") in ("os.getenv", "os.environ.get")


def _is_enum(node: ast.AST) -> bool:
    return isinstance(node, ast.ClassDef) and any(last_name(base).endswith(("Enum", "Flag")) for base in node.bases[:8])


def _as_number(found: Value) -> float | None:
    if found.kind not in ("number", "text") or len(found.text) > 40:
        return None
    try:
        number = int(found.text) if found.text.lstrip("-").isdigit() else float(found.text)
    except ValueError:
        return None
    return number if abs(number) < _LARGEST else None


def _number(number: float) -> Value:
    if isinstance(number, complex) or not abs(number) < _LARGEST:
        return DYNAMIC
    if number == int(number):
        return Value("number", str(int(number)))
    digits = f"{number:.12g}"  # fewer than a float has, so that 0.1 * 3 is 0.3
    return Value("number", f"{number:.20f}".rstrip("0") if "e" in digits else digits)


def _folded(operation: type, left: Value, right: Value) -> Value:
    first, second = _as_number(left), _as_number(right)
    if operation not in _ARITHMETIC or first is None or second is None or right.kind != "number":
        return DYNAMIC
    if operation in (ast.Pow, ast.LShift) and abs(second) > 80:
        return DYNAMIC
    try:
        return _number(_ARITHMETIC[operation](first, second))
    except (ArithmeticError, TypeError, ValueError):
        return DYNAMIC
