"""Options declared through a wrapper: `Option("--x", ...)`, `Argument("--x")`, pytest's `addoption`."""

from collections.abc import Iterator

from ...model.facts import DYNAMIC
from .module import Module, Record
from .options import bound_variables, built_names, flag_from, names_of, with_variables
from .resolve import Call, Resolver, each
from .strings import text
from .values import default_of

# `getoption("--x")` and `has_option("--x")` use a flag and do not define it.
_DECLARES = (
    r"(?!(?i:_?get|has|is_|no_?such|bad|unknown|missing|remove))\w{0,40}(?:Option|Argument|Arg|Flag)"
    r"|_?(?:add_?|make_)?option"
)


def read(module: Module) -> Iterator[Record]:
    for site in module.calls_like(_DECLARES):
        if site.node not in module.claimed:
            yield from each(module, site, _option)


def _option(resolver: Resolver, call: Call) -> Iterator[Record]:
    given = resolver.items(call.args[0]) if call.args else None
    leading = []
    for term in given or call.args:
        if text(resolver, term).text[:1] not in ("-", ""):  # optparse takes "" for a missing short name
            break
        leading.append(term)
    names = names_of(resolver, leading)
    if names.is_built:
        yield built_names(call, None)
    if names.dashed:
        resolver.module.claimed.add(call.term.node)
        # The wrapper's own parameters are not known, so only a plain `default=` is trusted.
        action = text(resolver, call.get("action")).known
        plain = "default" in call.keywords and action not in ("store_false", "store_const")
        flag = flag_from(resolver, call, names, "table")._replace(
            default=default_of(resolver, call) if plain else DYNAMIC,
            negatable="action" in call.keywords and not action,
        )
        yield from with_variables(flag, bound_variables(resolver, call.get("envvar") or call.get("env_var")))
