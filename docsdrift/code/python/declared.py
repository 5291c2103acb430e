"""Frameworks that name an option without its dashes: cleo, absl and tornado."""

import ast
from collections.abc import Iterator

from ...model.facts import Command, UnknownOptions, Value
from .module import Module, Record, last_name
from .options import Names, built_names, flag_from
from .resolve import Call, Resolver, each
from .scopes import Term
from .strings import text, word
from .values import default_of, is_false


def read(module: Module) -> Iterator[Record]:
    sites = module.calls_like(r"option|Option|define|DEFINE_\w++")
    for site in sites:
        yield from each(module, site, _option)
    if "cleo" in module.packages:
        for term in module.nodes(ast.ClassDef):
            yield from _cleo_command(Resolver(module), term)
    # Each of them adds options of its own: --quiet, --verbosity, --logging.
    first = next((site for site in sites if _framework(Resolver(module).spread(site))), None)
    if first:
        yield UnknownOptions("from-dependency", first.line)


def _framework(call: Call) -> str:
    package = getattr(call.function.node, "path", "").partition(".")[0]
    return package if package in ("cleo", "absl", "tornado") else ""


def _option(resolver: Resolver, call: Call) -> Iterator[Record]:
    framework = _framework(call)
    if not framework:
        return
    resolver.module.claimed.add(call.term.node)
    spelled = text(resolver, call.get("long_name") or call.get("name", 0))
    name = spelled.known.lstrip("-")
    if not name:
        yield built_names(call, None)
        return
    short = word(resolver, call.get("short_name", 1 if framework == "cleo" else None)).lstrip("-")
    spellings = [f"--{name}", *[f"-{short}"] * bool(short)]
    default = default_of(resolver, call, None if framework == "cleo" else 1)
    if framework == "tornado":
        spellings += [f"--{name.replace('_', '-')}", f"--{name.replace('-', '_')}"]
    elif call.name in ("DEFINE_bool", "DEFINE_boolean"):
        spellings.append(f"--no{name}")
    elif call.name == "option" and default.kind == "unset" and not is_false(resolver, call.get("flag", 3)):
        default = Value("bool", "false", spelled.line)
    names = Names(tuple(dict.fromkeys(spellings)), spelled.line)
    help_at = 3 if framework == "tornado" or "enum" in call.name else 2
    yield flag_from(resolver, call, names, framework, help_at)._replace(default=default, any_dashes=framework != "cleo")


def _cleo_command(resolver: Resolver, term: Term) -> Iterator[Command]:
    if any(last_name(base).endswith("Command") for base in getattr(term.node, "bases", ())):
        for binding in term.scope.child(term.node).bindings.get("name", ())[:1]:
            name = text(resolver, Term(binding.node, binding.scope) if binding.node else None)
            if name.known.strip():
                yield Command(tuple(name.known.split()), name.line)
