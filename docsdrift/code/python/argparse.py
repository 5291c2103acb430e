"""argparse, optparse and configargparse."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.facts import DYNAMIC, Command, Prefix, Program, UnknownOptions, Value
from ...model.parsers import ARGPARSE, NOT_MODELLED
from .module import Module, Record, last_name
from .options import (
    Names,
    Path,
    bound_variables,
    built_names,
    flag_from,
    identifier,
    is_foreign,
    is_shareable,
    may_add_options,
    names_of,
    with_variables,
)
from .resolve import Call, Resolver, each
from .scopes import Imported, Term
from .strings import Text, text, texts, word
from .values import default_of, is_false, is_true, value

_CONSTRUCTOR = r"\w*Parser|get_?[aA]rg(?:ument)?_?[pP]arser"
_PARTS = ("add_argument_group", "add_mutually_exclusive_group", "add_subparsers", "add_option_group")
_PARSES = ("parse_args", "parse_intermixed_args")
_PARSES_SOME = ("parse_known_args", "parse_known_intermixed_args")
_MAX_DEPTH = 12

Key = tuple[ast.AST | None, Path | None]


class Parser(NamedTuple):
    maker: ast.AST | None = None  # the call that made it; None if it comes from elsewhere
    path: Path | None = None
    abbreviates: bool = True
    prefix: str = ""  # configargparse's auto_env_var_prefix
    is_template: bool = False  # made with add_help=False, as a parent for others is

    @property
    def key(self) -> Key:
        return self.maker, self.path


def read(module: Module) -> Iterator[Record]:
    return _Reader(module).records()


def _parser(resolver: Resolver, term: Term | None, depth: int = 0) -> Parser:
    call = resolver.call(term) if depth < _MAX_DEPTH else None
    return _made_by(resolver, call, depth) if call else Parser()


def _made_by(resolver: Resolver, call: Call, depth: int = 0) -> Parser:
    if call.name in _PARTS or call.name == "OptionGroup":
        return _parser(resolver, call.receiver if call.name in _PARTS else call.get("parser", 0), depth + 1)
    path: Path | None
    if call.name == "add_parser":
        name = word(resolver, call.get("name", 0))
        path = (*(_parser(resolver, call.receiver, depth + 1).path or ()), name) if name else None
    elif re.fullmatch(_CONSTRUCTOR, call.name) and (
        call.name.endswith("Parser") or "configargparse" in resolver.module.packages
    ):
        path = tuple(_program_words(resolver, call)[1:])
    else:
        return Parser()
    return Parser(
        call.term.node,
        path,
        abbreviates=not is_false(resolver, call.get("allow_abbrev")),
        prefix=word(resolver, call.get("auto_env_var_prefix")).upper(),
        is_template=call.name != "add_parser" and is_false(resolver, call.get("add_help")),
    )


def _program_words(resolver: Resolver, call: Call) -> list[str]:
    """The words of a parser's `prog`. "tool sync" names a program and the subcommand that this parser serves."""
    words = word(resolver, call.get("prog", 0 if call.name == "ArgumentParser" else None)).split()
    return words if all(re.fullmatch(r"\w[\w.-]*+", part) for part in words) and words[:1] != ["python"] else []


def _inheritance(resolver: Resolver, call: Call) -> Iterator[tuple[Key, Parser]]:
    for term in resolver.items(call.get("parents")) or ():
        parent = _parser(resolver, term)
        if parent.maker:
            yield parent.key, _made_by(resolver, call)


def _opposed_destinations(module: Module) -> Iterator[str]:
    """The destinations that may start out true, so that a `store_true` option that shares one has no sure default."""
    resolver = Resolver(module)
    for call in map(resolver.spread, module.calls("add_argument", "add_option")):
        if "dest" in call.keywords and (
            word(resolver, call.get("action")) == "store_false" or is_true(resolver, call.get("default"))
        ):
            yield word(resolver, call.get("dest"))


class _Reader:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.heirs: dict[Key, list[Parser]] = {}
        self.defaults: dict[str, dict[Key, tuple[int, Value]]] = {}
        self.strict: set[Key] = set()  # parsers on which parse_args is called
        self.groups: set[Key] = set()  # parsers that have subcommands
        self.programs: set[str] = set()
        self.opposed = set(_opposed_destinations(module))

    def records(self) -> Iterator[Record]:
        module = self.module
        for site in module.calls(*_PARSES):
            self.strict.update(each(module, site, lambda resolver, call: [_parser(resolver, call.receiver).key]))
        for site in module.calls("add_subparsers"):
            self.groups.update(each(module, site, lambda resolver, call: [_parser(resolver, call.receiver).key]))
        for site in module.calls("set_defaults"):
            for name, key, setting in each(module, site, self._set_defaults):
                self.defaults.setdefault(name, {})[key] = setting
        for site in module.calls_like(_CONSTRUCTOR + "|add_parser"):
            yield from each(module, site, self._construction)
            for parent, heir in each(module, site, _inheritance):
                self.heirs.setdefault(parent, []).append(heir)
        for site in module.calls("add_argument", "add_option", *["add"] * ("configargparse" in module.packages)):
            yield from each(module, site, self._option)
        for site in module.calls(*_PARSES_SOME):
            if last_name(site.scope.node) not in _PARSES_SOME:  # a subclass's override is on the way of parse_args too
                yield from each(module, site, self._pass_through)
        for site in module.calls("disable_interspersed_args"):
            yield UnknownOptions("pass-through", site.line)
        if module.has_parser:
            for site in module.calls_like(r"(?i).{0,40}(?:add|register|setup|configure|opt|arg|flag).{0,60}"):
                if may_add_options(Resolver(module).spread(site).function.node):
                    yield from each(module, site, self._handed_over)

    def _set_defaults(self, resolver: Resolver, call: Call) -> Iterator[tuple[str, Key, tuple[int, Value]]]:
        key = _parser(resolver, call.receiver).key
        for name, given in call.keywords.items():
            yield name, key, (call.term.line, value(resolver, given))

    def _construction(self, resolver: Resolver, call: Call) -> Iterator[Record]:
        parser, line = _made_by(resolver, call), call.term.line
        if parser.maker is None:
            return
        if call.name == "add_parser" and parser.path:
            aliases = tuple(alias.known for alias in texts(resolver, call.get("aliases")) if alias.known)
            hidden = flag_from(resolver, call, Names((), line), "").hidden
            yield Command(parser.path, text(resolver, call.get("name", 0)).line, aliases, hidden=hidden)
        elif call.name != "add_parser" and (words := _program_words(resolver, call)):
            self.programs.add(words[0].replace("-", "_"))
            yield Program(words[0], line)
        if parser.prefix:
            yield Prefix(parser.prefix, call.keywords["auto_env_var_prefix"].line, automatic=True)
        self.module.has_parser |= "Arg" in call.name or call.name in ("add_parser", "OptionParser")
        if "parents" in call.keywords:
            yield from self._parents(resolver, call, parser)

    def _parents(self, resolver: Resolver, call: Call, heir: Parser) -> Iterator[Record]:
        given = call.keywords["parents"]
        parents = resolver.items(given)
        for term in parents or ():
            made = resolver.call(term)
            if self._is_dependency(made.function.node if made else resolver.follow(term).node):
                yield UnknownOptions("from-dependency", given.line, heir.path)
        if parents is None:
            yield UnknownOptions("built-names", given.line, heir.path)

    def _is_dependency(self, node: ast.AST) -> bool:
        package = getattr(node, "path", "").partition(".")[0]
        return is_foreign(node) and package not in self.programs and package != "configargparse"

    def _owners(self, parser: Parser) -> list[Parser]:
        """The parsers that accept an option added to `parser`."""
        family = {parser.key: parser}
        pending = [parser]
        while pending:
            heirs = self.heirs.get(pending.pop().key, ())
            self.module.spend(len(heirs))
            pending += [heir for heir in heirs if heir.key not in family]
            family |= {heir.key: heir for heir in heirs}
        owners = [member for member in family.values() if not member.is_template or member.key in self.strict]
        # A template that nothing here inherits from is for parsers of other files.
        spare = [member for member in family.values() if member not in owners and member.key not in self.heirs]
        return owners + [member._replace(path=None) for member in spare[:1]]

    def _option(self, resolver: Resolver, call: Call) -> Iterator[Record]:
        parser = _parser(resolver, call.receiver)
        self.module.claimed.add(call.term.node)
        if _is_something_else(resolver, call, parser):
            return
        names = names_of(resolver, call.args)
        owners = self._owners(parser)
        is_given = parser.path and resolver.chosen and _parser(Resolver(self.module), call.receiver).maker is None
        if is_given and not self.module.calls("ArgumentParser") and is_shareable(self.module, call.term):
            owners.append(parser._replace(path=None))
        for owner in owners:
            if names.is_built and not _forwards_table(call):
                yield built_names(call, owner.path)
            if names.dashed:
                self.module.has_parser = True
                yield from self._flag(resolver, call, names, parser, owner)
            if _takes_the_rest(resolver, call):
                yield UnknownOptions("pass-through", call.term.line, owner.path)

    def _flag(self, resolver: Resolver, call: Call, names: Names, parser: Parser, owner: Parser) -> Iterator[Record]:
        given = call.get("action")
        action = word(resolver, given) or (last_name(resolver.follow(given).node) if given else "")
        if action == "BooleanOptionalAction":
            negations = tuple(f"--no-{name[2:]}" for name in names.dashed if name.startswith("--"))
            names = names._replace(dashed=names.dashed + negations)
        flag = flag_from(resolver, call, names, "optparse" if call.name == "add_option" else "argparse")._replace(
            default=self._default(resolver, call, names, action, {parser.key, owner.key}),
            command=owner.path,
            abbreviates=owner.abbreviates,
            negatable=action != "BooleanOptionalAction" and bool(re.search(r"(?i)bool|negat|toggle|yes_?no", action)),
            is_local=self._is_local(call, owner),
            rules=NOT_MODELLED if call.name == "add_option" else ARGPARSE,
        )
        variables = bound_variables(resolver, call.get("env_var"))
        automatic = owner.prefix and action not in ("help", "version") and names.dashed[0].startswith("--")
        if automatic and not variables and not is_true(resolver, call.get("is_config_file")):
            variables = [Text(owner.prefix + identifier(names.dashed[0]).upper(), names.line)]
        return with_variables(flag, variables)

    def _is_local(self, call: Call, owner: Parser) -> bool:
        """Whether an option works only before the parser's subcommand.

        argparse takes a parser's options only before its subcommand.

        A helper such as `add_common(parser)`, or a parent parser, may give the subcommands the same option from another
        file. After `parse_known_args`, what a subcommand left over may be parsed again.
        """
        is_added_directly = _parser(Resolver(self.module), call.receiver).key == owner.key
        is_a_parent = owner.is_template or owner.key in self.heirs
        if not owner.maker or not is_added_directly or is_a_parent or self.module.calls(*_PARSES_SOME):
            return False
        return owner.key in self.groups

    def _default(self, resolver: Resolver, call: Call, names: Names, action: str, keys: set[Key]) -> Value:
        if action in ("store_false", "store_const", "append_const"):
            return DYNAMIC  # the default is the destination's: `--no-cache` is documented as true and as false
        destination = word(resolver, call.get("dest")) or identifier(names.dashed[0])
        settings = self.defaults.get(destination, {})
        own = [settings[key] for key in keys if key in settings]
        if len(own) != len(settings) or len(own) > 1:
            return DYNAMIC
        if own and (own[0][0] > call.term.line or "default" not in call.keywords):
            return own[0][1]
        if action == "store_true" and "default" not in call.keywords and not call.has_hidden_keywords:
            return DYNAMIC if destination in self.opposed else Value("bool", "false", call.keywords["action"].line)
        return default_of(resolver, call)

    def _pass_through(self, resolver: Resolver, call: Call) -> Iterator[Record]:
        parser = _parser(resolver, call.receiver)
        # A first look for `--config` is not the last word: the full parse that follows rejects what is unknown.
        is_first_look = parser.key in self.strict or parser.key in self.heirs or (parser.is_template and self.strict)
        if not is_first_look:
            yield UnknownOptions("pass-through", call.term.line, parser.path or None)

    def _handed_over(self, resolver: Resolver, call: Call) -> Iterator[Record]:
        """The unknown options of a parser that is handed to a dependency: `library.add_arguments(parser)`."""
        if call.name in ("add_argument", "add_option", "add_parser", *_PARTS) or not self._is_dependency(
            call.function.node
        ):
            return
        for given in (*call.args, *call.keywords.values()):
            parser = _parser(resolver, given)
            if parser.maker:
                yield from (
                    UnknownOptions("from-dependency", call.term.line, owner.path) for owner in self._owners(parser)
                )


def _is_something_else(resolver: Resolver, call: Call, parser: Parser) -> bool:
    """Whether a call only looks like argparse's.

    So does a browser's `options.add_argument("--headless")`, a request parser, or a menu's `add_option(label)`.
    """
    if call.receiver is None:
        return True
    if parser.maker is not None:
        return last_name(getattr(parser.maker, "func", parser.maker)) == "RequestParser"
    made = resolver.call(call.receiver)
    spelled = last_name(call.receiver.node).lower()
    if (made and made.name.endswith("Options")) or (spelled.endswith(("options", "opts")) and not call.keywords):
        return True
    dashed = any(text(resolver, given).text.startswith("-") for given in call.args[:1])
    return call.name != "add_argument" and not dashed and not re.search("parser|group", spelled)


def _forwards_table(call: Call) -> bool:
    """Whether a call is `add_argument(*self.args)` in a class such as `Option`, whose uses are read as a table."""
    owner = call.term.scope.parent
    in_wrapper = owner is not None and re.search("Option|Argument", last_name(owner.node)) is not None
    return in_wrapper and all(isinstance(given.node, ast.Starred) for given in call.args)


def _takes_the_rest(resolver: Resolver, call: Call) -> bool:
    given = call.get("nargs")
    count = resolver.follow(given).node if given else None
    return (isinstance(count, Imported) and last_name(count) in ("REMAINDER", "PARSER")) or word(
        resolver, given
    ) == "..."
