"""pydantic-settings, where each field of a class is read from the environment."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.facts import UNSET, Prefix, Value, Variable
from .module import Module, Record, last_name
from .options import is_variable
from .resolve import Call, Resolver
from .scopes import Term
from .strings import HOLE, Text, text, texts, word
from .values import default_of, is_true, value

_SCALAR = (
    r"str|int|float|bool|bytes|None|Optional|Union|Path|timedelta|[lL]ist|[sS]et|[tT]uple|Secret\w+|\w*(?:Url|Dsn)"
)


class Field(NamedTuple):
    name: str
    line: int
    default: Value
    aliases: list[Text]
    annotation: Term


def read(module: Module) -> Iterator[Record]:
    resolver = Resolver(module)
    for term in module.nodes(ast.ClassDef):
        lineage = resolver.lineage(term)
        classes = [base for base in reversed(lineage) if isinstance(base.node, ast.ClassDef)]
        config = {name: given for base in classes for name, given in _config(resolver, base).items()}
        derives = any(last_name(base.node) == "BaseSettings" for base in lineage[1:])
        # With a base from another file, the prefix is known only if it is set here.
        if derives or "env_prefix" in config:
            yield from _settings(resolver, classes, config)


def _config(resolver: Resolver, owner: Term) -> dict[str, Term]:
    assert isinstance(owner.node, ast.ClassDef)
    scope = owner.scope.child(owner.node)
    resolver.module.spend(len(owner.node.body))
    config = {keyword.arg or "": owner.at(keyword.value) for keyword in owner.node.keywords}
    for binding in scope.bindings.get("model_config", ()):
        config |= resolver.entries(Term(binding.node, scope) if binding.node else None) or {"env_prefix": owner}
    for binding in scope.bindings.get("Config", ()):
        if isinstance(binding.node, ast.ClassDef):
            inner = scope.child(binding.node)
            config |= {name: Term(last.node, inner) for name, (*_, last) in inner.bindings.items() if last.node}
    return config


def _settings(resolver: Resolver, classes: list[Term], config: dict[str, Term]) -> Iterator[Record]:
    prefix = text(resolver, config["env_prefix"]) if "env_prefix" in config else Text("", classes[-1].line)
    start = prefix.text.upper().partition(HOLE)[0]
    fields = {field.name: field for owner in classes for field in _fields(resolver, owner)}
    # A class without fields is a base for those of other files.
    if HOLE in prefix.text or (start and not fields):
        yield Prefix(start, prefix.line or classes[-1].line, automatic=True)
    delimiter = word(resolver, config.get("env_nested_delimiter"))
    by_name_too = any(is_true(resolver, config.get(key)) for key in ("populate_by_name", "validate_by_name"))
    for field in fields.values():
        names = list(field.aliases)
        if HOLE not in prefix.text and (by_name_too or not names):
            names.append(Text(start + field.name, field.line))
        for name in names:
            yield Variable(name.text.upper(), name.line, field.default)
            if delimiter and _may_nest(field):
                yield from _nested(resolver, field, name.text.upper() + delimiter)


def _may_nest(field: Field) -> bool:
    names = {last_name(node) for node in ast.walk(field.annotation.node)} - {""}
    return "Literal" not in names and not all(re.fullmatch(_SCALAR, name) for name in names)


def _nested(resolver: Resolver, field: Field, prefix: str) -> Iterator[Record]:
    yield Prefix(prefix, field.line, automatic=True)
    for owner in resolver.lineage(resolver.follow(field.annotation)):
        if isinstance(owner.node, ast.ClassDef):
            for inner in _fields(resolver, owner):
                if not inner.aliases:
                    yield Variable(prefix + inner.name.upper(), inner.line, inner.default)


def _fields(resolver: Resolver, owner: Term) -> Iterator[Field]:
    scope = owner.scope.child(owner.node)
    for node in getattr(owner.node, "body", ()):
        resolver.module.spend()
        match node:
            case ast.AnnAssign(ast.Name(name), annotation, given) if (
                not name.startswith("_") and name != "model_config"
            ):
                if last_name(getattr(annotation, "value", annotation)) != "ClassVar":
                    yield _field(resolver, name, Term(annotation, scope), Term(given, scope) if given else None)


def _field(resolver: Resolver, name: str, annotation: Term, given: Term | None) -> Field:
    extras = getattr(getattr(annotation.node, "slice", None), "elts", ())[1:]
    calls = (resolver.call(term) for term in (given, *map(annotation.at, extras)))
    call = next((call for call in calls if call and call.name == "Field"), None)
    if call is None:
        return Field(name, annotation.line, value(resolver, given), [], annotation)
    resolver.module.claimed.add(call.term.node)
    is_annotated = given is not None and resolver.follow(given).node is not call.term.node
    default = value(resolver, given) if is_annotated else default_of(resolver, call, 0)
    is_required = any(getattr(term.node, "value", None) is ... for term in call.args[:1])
    return Field(name, annotation.line, UNSET if is_required else default, _aliases(resolver, call), annotation)


def _aliases(resolver: Resolver, call: Call) -> list[Text]:
    given = call.get("validation_alias") or call.get("env") or call.get("alias")
    choices = resolver.call(given)
    names = [text(resolver, term) for term in choices.args] if choices else texts(resolver, given)
    return [name for name in names if is_variable(name.text)]
