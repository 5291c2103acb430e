"""Reads of environment variables: through `os`, through a library, or through a helper of the project."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial

from ...model.facts import DYNAMIC, UNSET, Prefix, Value, Variable
from ...model.patterns import regex
from .module import Module, Record, last_name
from .options import is_variable
from .overrides import with_defaults
from .resolve import Call, Resolver, parameters, variants
from .scopes import Function, Imported, Item, Term
from .strings import HOLE, Text, text, texts
from .values import default_of, value

_UPPER = regex(r"_*+[A-Z][A-Z0-9_]++")
_PREFIX = regex(r"_*+[A-Z][A-Z0-9_]*_")
_HELPER = r"(?i)(?=.{0,60}?(?<!v)(?<!virtual)env(?!elop)).*"
_WRITING = (
    "set put unset del delete remove clear drop patch mock write save update add export restore temp tmp override with"
)
_WRITING_WORDS = frozenset(_WRITING.split())
_KEYWORD = regex(r"(?:^|_)env(?:_?(?:var|variable|name|key)s?)?$")
_TYPED_READS = ("str", "bool", "int", "float", "list", "dict", "json", "url", "path", "db", "timedelta", "log_level")
_MAPPINGS = ("env", "environ", "environment")


def read(module: Module) -> Iterator[Record]:
    records = list(_Reader(module).records())
    yield from with_defaults([record for record in records if isinstance(record, Variable)], module)
    yield from (record for record in records if not isinstance(record, Variable))


def _is_named_for_writing(function: str) -> bool:
    """Whether a function's name says that it sets variables.

    set_env, putenv and mock_environ do; env_setting does not.
    """
    return any(word.partition("env")[0] in _WRITING_WORDS for word in function.lower().split("_"))


class _Reader:
    def __init__(self, module: Module) -> None:
        self.module = module
        # In a WSGI application `environ` is the request.
        self.mappings = () if "start_response" in module.text or "wsgi." in module.text else _MAPPINGS
        self.says_environ = "environ" in module.text
        self.reads_by_name = self.says_environ or "getenv" in module.text
        self.fallbacks: dict[ast.AST, Term] = {}  # for `read or fallback`
        self.builders: set[ast.AST] = set()  # helpers that read another name than the one they are given

    def records(self) -> Iterator[Record]:
        module = self.module
        for term in module.nodes(ast.BoolOp):
            match term.node:
                case ast.BoolOp(ast.Or(), [*tried, _] as nodes):
                    for index, node in enumerate(tried[:8]):
                        rest = nodes[index + 1 :]
                        self.fallbacks[node] = term.at(ast.BoolOp(ast.Or(), rest) if rest[1:] else rest[0])
        for site, key, default in self._direct_reads():
            yield from self._with_prefix(partial(self._direct, site, key, default))
        for site in self._helper_calls():
            yield from variants(module, partial(self._helper, site))
        for site in module.nodes(ast.Call):
            for keyword in getattr(site.node, "keywords", ()):
                if "env" in (keyword.arg or "") and _KEYWORD.search(keyword.arg) and site.node not in module.claimed:
                    yield from variants(module, partial(_keyword, site, site.at(keyword.value)))
        yield from self._scans()

    def _with_prefix(self, read: Callable[[Resolver], Iterator[Record]]) -> Iterator[Record]:
        """The records of one read, for each way in which its helper is called.

        A helper that joins a prefix to its argument may have callers in other files too.
        """
        unbound = Resolver(self.module)
        found = list(read(unbound))
        if not unbound.wanted:
            yield from found
            return
        if any(isinstance(binder, Function) for binder in unbound.wanted):
            yield from (record for record in found if isinstance(record, Prefix))
        yield from variants(self.module, read)

    def _direct_reads(self) -> Iterator[tuple[Term, ast.expr, ast.expr | None]]:
        """Each read with the expressions for its name and its default."""
        for site in self.module.calls("getenv", "get", "pop", "setdefault"):
            match site.node:
                case ast.Call(function, given, keywords) if self._is_getter(site.at(function)):
                    named = dict(zip(("key", "default"), given, strict=False))
                    named |= {keyword.arg or "": keyword.value for keyword in keywords}
                    if "key" in named:
                        yield site, named["key"], named.get("default")
        for site in self.module.nodes(ast.Subscript, ast.Compare):
            match site.node:
                case ast.Subscript(mapping, key, ast.Load()) | ast.Compare(key, [ast.In() | ast.NotIn()], [mapping]):
                    if self._is_environment(site.at(mapping)):
                        yield site, key, None

    def _is_getter(self, function: Term) -> bool:
        if isinstance(function.node, ast.Attribute) and function.node.attr != "getenv":
            return self._is_environment(function.at(function.node.value))
        node = Resolver(self.module).follow(function).node
        return last_name(node) == "getenv" or getattr(node, "path", "") == "os.environ.get"

    def _is_environment(self, term: Term) -> bool:
        name = last_name(term.node)
        if name.lstrip("_") in self.mappings:
            return True
        if not isinstance(term.node, ast.Name | ast.Attribute) or ("env" not in name.lower() and len(name) > 1):
            return False  # spares resolving the owner of every subscript in the file
        resolver = Resolver(self.module)
        origin = resolver.follow(term)
        match origin.node:
            case ast.Call(ast.Attribute(source, "copy")) | ast.Call(ast.Name("dict"), [source]):
                origin = resolver.follow(origin.at(source))
        return isinstance(origin.node, Imported) and origin.node.path == "os.environ"

    def _direct(self, site: Term, key: ast.expr, default: ast.expr | None, resolver: Resolver) -> Iterator[Record]:
        if isinstance(site.node, ast.Call):
            self.module.claimed.add(site.node)
        name = text(resolver, site.at(key))
        # Any mapping can be called `env`; only the real one is trusted with a lower-case name such as `no_proxy`.
        if _UPPER.fullmatch(name.text) or (is_variable(name.text) and _names_os(resolver, site)):
            yield Variable(
                name.text,
                name.line,
                self._default(resolver, site, value(resolver, site.at(default) if default else None)),
            )
        elif HOLE in name.text and name.text != HOLE:
            self.builders.update(resolver.wanted)
        yield from _prefix(name, site)

    def _default(self, resolver: Resolver, site: Term, given: Value) -> Value:
        is_empty = given.kind == "unset" or given[:2] == ("text", "")
        return value(resolver, self.fallbacks[site.node]) if is_empty and site.node in self.fallbacks else given

    def _helper_calls(self) -> Iterator[Term]:
        module = self.module
        sites = module.calls_like(_HELPER)
        for site in module.calls(*_TYPED_READS):
            match site.node:
                case ast.Call(ast.Attribute(owner)) if last_name(owner).lower() == "env":
                    sites.append(site)
        if module.calls("config") and {"decouple", "starlette"} & module.packages:
            sites += module.calls("config")
        for site in sites:
            match site.node:
                case ast.Call(function, [_, *_]) if site.node not in module.claimed:
                    if not _is_named_for_writing(last_name(function)):
                        yield site

    def _helper(self, site: Term, resolver: Resolver) -> Iterator[Record]:
        call = resolver.spread(site)
        names = [text(resolver, given) for given in call.args[:2]]
        if not names or not _UPPER.fullmatch(names[0].text):
            if names and self.reads_by_name:
                yield from _prefix(names[0], site)
            return
        if call.function.node in self.builders:
            return
        if call.name.endswith("from_env") and "_" not in names[0].text:  # `proxy_from_env("APP")` may add the rest
            yield Prefix(names[0].text + "_", site.line)
        # In `first_env("NEW_NAME", "OLD_NAME")` the second argument is no default.
        if len(names) > 1 and "_" in names[1].text and _UPPER.fullmatch(names[1].text):
            yield from (Variable(name.text, name.line, DYNAMIC) for name in names)
        else:
            yield Variable(names[0].text, names[0].line, self._default(resolver, site, _helper_default(resolver, call)))

    def _scans(self) -> Iterator[Prefix]:
        """The prefixes that the code scans for.

        As in `for name in os.environ: if name.startswith("APP_")`, and environs' `env.prefixed("APP_")`.
        """
        for site in self.module.calls("startswith", "prefixed"):
            match site.node:
                case ast.Call(ast.Attribute(ast.Name() as owner, method), [given]) if self.says_environ:
                    resolver = Resolver(self.module)
                    item = resolver.follow(site.at(owner))
                    if method == "prefixed" or (
                        isinstance(item.node, Item) and self._loops_over_names(item, item.node)
                    ):
                        for start in texts(resolver, site.at(given)):
                            yield from _prefix(Text(start.text + HOLE, start.line), site)

    def _loops_over_names(self, term: Term, item: Item) -> bool:
        match item.source:
            case ast.Call(ast.Attribute(source, "items" | "keys")):
                return self._is_environment(term.at(source))
        return self._is_environment(term.at(item.source))


def _names_os(resolver: Resolver, site: Term) -> bool:
    match site.node:
        case ast.Call(source) | ast.Subscript(source) | ast.Compare(_, _, [source]):
            return getattr(resolver.follow(site.at(source)).node, "path", "").startswith("os.")
    return False


def _prefix(name: Text, site: Term) -> Iterator[Prefix]:
    start, hole, _ = name.text.partition(HOLE)
    if hole and len(start) < 100 and _PREFIX.fullmatch(start):
        yield Prefix(start, site.line)


def _helper_default(resolver: Resolver, call: Call) -> Value:
    if isinstance(call.function.node, Function):
        named = [name.arg for name, _ in parameters(call.function.node)[:8] if name.arg not in ("self", "cls")]
        position = next((index for index, name in enumerate(named) if re.search("default|fallback", name)), None)
        return UNSET if position is None else value(resolver, call.get(named[position], position))
    default = default_of(resolver, call, 1)
    is_separator = "default" not in call.keywords and default.text in (",", ":", ";", " ")
    return DYNAMIC if is_separator else default


def _keyword(site: Term, given: Term, resolver: Resolver) -> Iterator[Variable]:
    """The variables that a keyword names: `Setting(..., env_var="APP_PORT")`."""
    if isinstance(resolver.follow(given).node, ast.Dict):  # `run(env={"A": "1"})` sets
        return
    for name in texts(resolver, given):
        if _UPPER.fullmatch(name.text):
            call = resolver.spread(site)
            yield Variable(name.text, name.line, default_of(resolver, call) if "default" in call.keywords else DYNAMIC)
