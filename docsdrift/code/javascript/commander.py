"""commander, and cac and sade, which share its `.command().option("-o, --out <dir>")` style."""

import re

from ...model.facts import DYNAMIC, UNSET, Command, Facts, Flag, Program, UnknownOptions, Value
from ...model.parsers import COMMANDER, NOT_MODELLED
from ...model.patterns import regex
from ...text.source import Span
from .chains import Call, Chain, argument, assigned_name, chains, command_words
from .options import long_first
from .script import Binding, Script

_LIBRARIES = {"cac": "cac", "sade": "sade", "commander": "commander", "@commander-js/extra-typings": "commander"}
_DASHED_OPTION = regex(r"""(?:\.option|\.requiredOption|new Option)\(\s*+['"`]-""")
_FUNCTION = regex(r"(?:async|function|parseInt|parseFloat|Number|String)\b|(?:\([^()]*+\)[^=]*+|[\w$]++\s*+)=>")
_CONSTRUCTORS = ("Command", "createCommand", "cac", "CAC", "sade")
_ROOT_NAMES = ("program", "commander", "cli", "prog")
_DEEPEST = 8


class _Node:
    """A command while its definition is being collected."""

    def __init__(self, line: int, words: tuple[str, ...] = (), parent: "_Node | None" = None) -> None:
        self.line, self.words, self.parent = line, words, parent
        self.is_root = self.is_default = self.hidden = False
        self.aliases: list[str] = []
        self.latest = self  # sade adds options to the command named last

    def path(self, depth: int = 0) -> tuple[str, ...] | None:
        if self.parent is None and self.is_root:
            return ()
        if not self.words or depth > _DEEPEST:
            return () if self.is_default else None
        return (*((self.parent and self.parent.path(depth + 1)) or ()), *self.words)


def read(script: Script) -> Facts:
    library = next((name for module, name in _LIBRARIES.items() if module in script.modules), "")
    if not library and not _DASHED_OPTION.search(script.text):
        return Facts()
    return _Reader(script, library or "commander").read()


def _placed(flag: Flag, node: _Node | None) -> Flag:
    # The default of `--no-color` is that of `color`, and docs state it either way round.
    is_negation = flag.names[0].startswith("--no-") and flag.default.kind == "bool"
    return flag._replace(command=node.path() if node else None, default=DYNAMIC if is_negation else flag.default)


class _Reader:
    def __init__(self, script: Script, library: str) -> None:
        self.script, self.library = script, library
        # A file that imports no library is only guessed to be commander's.
        is_commander = library == "commander" and not script.modules.isdisjoint(_LIBRARIES)
        self.rules = COMMANDER if is_commander else NOT_MODELLED
        self.nodes: list[_Node] = []
        self.variables: dict[tuple[str, Binding | None], _Node] = {}
        self.adders: dict[int, _Node] = {}  # the bracket of an addOption or addCommand call, to its receiver
        self.added: list[tuple[_Node, list[Span]]] = []
        self.results: dict[int, _Node] = {}  # the end of a chain, to the command it returns
        self.flags: list[tuple[_Node | None, Flag]] = []
        self.unknown_options: list[tuple[_Node | None, UnknownOptions]] = []

    def read(self) -> Facts:
        for chain in chains(self.script):
            if chain.calls[0].name in ("Option", "createOption"):
                self._option_object(chain)
            else:
                self._follow(chain)
        for parent, arguments in self.added:
            self._adopt(parent, arguments)
        paths = [(node, node.path()) for node in self.nodes if node.words]
        return Facts(
            flags=tuple(_placed(flag, node)._replace(rules=self.rules) for node, flag in self.flags),
            unknown_options=tuple(
                why._replace(command=node.path() if node else None) for node, why in self.unknown_options
            ),
            commands=tuple(Command(p, n.line, tuple(n.aliases), n.is_default, n.hidden) for n, p in paths if p),
            programs=tuple(Program(node.words[0], node.line) for node, path in paths if path == ()),
        )

    def _new(self, offset: int, words: tuple[str, ...] = (), parent: _Node | None = None) -> _Node:
        self.nodes.append(_Node(self.script.line(offset), words, parent))
        return self.nodes[-1]

    def _variable(self, name: str, offset: int) -> _Node:
        binding = self.script.binding(name, offset)
        if (name, binding) not in self.variables:
            node = self.variables[name, binding] = self._new(offset)
            # A parameter called `program` may be any command; the library's own export is the root.
            given = self.script.text[binding.value : binding.value + 8] if binding and binding.value else ""
            node.is_root = name in _ROOT_NAMES and (binding is None or given == "require(")
        return self.variables[name, binding]

    def _follow(self, chain: Chain) -> None:
        first = chain.calls[0]
        if first.name in _CONSTRUCTORS or (first.name == "require" and len(chain.calls) > 1):
            named = chain.calls[1] if first.name == "require" else first
            node = self._new(named.start, self._words(named) if named.name in (*_CONSTRUCTORS, "") else ())
            node.is_root = self.library != "commander" or first.name == "require"
        elif chain.receiver:
            node = self._variable(chain.receiver, chain.start)
        else:
            node = self._new(chain.start)
        for call in chain.calls:
            node = self._apply(node, call)
        self.results[chain.calls[-1].end] = node
        if name := assigned_name(self.script, chain.start):
            self.variables[name, self.script.binding(name, chain.start)] = node
            node.is_root |= name in _ROOT_NAMES and first.name in _CONSTRUCTORS

    def _words(self, call: Call) -> tuple[str, ...]:
        return command_words(self.script.word(argument(self.script.arguments(call.opening), 0)))

    def _apply(self, node: _Node, call: Call) -> _Node:
        """Records what a method does to a command, and gives the command it returns."""
        script, target = self.script, node.latest
        arguments = script.arguments(call.opening)
        match call.name:
            case "command" if arguments:
                return self._subcommand(node, call, arguments)
            case "option" | "requiredOption" if arguments:
                self._add(target, call, arguments, self._default(arguments[2:]))
            case "addOption" | "addHelpOption":
                self.adders[call.opening] = node
            case "addCommand" if arguments:
                self.added.append((node, arguments))
            case "name" if arguments and not node.words:
                node.words, node.line = self._words(call), script.line(call.start)
            case "alias" | "aliases":
                target.aliases += [word for span in arguments for word, _ in script.words(span)]
                if target.is_default and not target.words and target.aliases:
                    target.words = (target.aliases.pop(0),)
            case "parse" | "parseAsync":
                node.is_root = True
            case "version" if arguments:
                usual = ("--version", "-V" if self.library == "commander" else "-v")
                self._built_in(node, call, arguments[1:], usual)
            case "helpOption" if arguments and script.word(arguments[0]):
                self._add(node, call, arguments, UNSET)
            case "help" if self.library == "cac":
                self._built_in(node, call, [], ("--help", "-h"))
            case "allowUnknownOption" | "allowUnknownOptions" | "passThroughOptions":
                if not arguments or script.is_set(arguments[0]):
                    self.unknown_options.append((node, UnknownOptions("pass-through", script.line(call.start))))
        return node

    def _subcommand(self, parent: _Node, call: Call, arguments: list[Span]) -> _Node:
        script, words = self.script, self._words(call)
        node = self._new(arguments[0][0], () if words == ("*",) else words, parent)
        node.is_default = not node.words and script.value(arguments[0]).kind == "text"
        self._configure(node, arguments)
        if self.library == "sade":
            parent.latest = node
            return parent
        if self.library == "commander" and script.word(argument(arguments, 1)):
            # With a description, the subcommand is a program of its own.
            self.unknown_options.append((node, UnknownOptions("pass-through", node.line)))
            return parent
        return node

    def _configure(self, node: _Node, arguments: list[Span]) -> None:
        script = self.script
        settings = script.fields(arguments[-1]) if len(arguments) > 1 else {}
        node.is_default |= script.is_set(settings.get("isDefault") or settings.get("default"))
        node.hidden |= script.is_set(settings.get("hidden") or settings.get("noHelp"))
        node.aliases += [word for word, _ in script.words(settings.get("alias"))]
        if script.is_set(settings.get("allowUnknownOptions")):
            self.unknown_options.append((node, UnknownOptions("pass-through", node.line)))

    def _adopt(self, parent: _Node, arguments: list[Span]) -> None:
        start, end = arguments[0]
        name = self.script.shape[start : min(end, start + 80)]
        child = self.results.get(end) or self.variables.get((name, self.script.binding(name, start)))
        if child and child is not parent:
            child.parent = parent
            self._configure(child, arguments)

    def _default(self, extra: list[Span]) -> Value:
        """The default among the arguments that follow an option's description."""
        if not extra:
            return UNSET
        if self.library == "cac":
            return self.script.value(self.script.fields(extra[0]).get("default"))
        start, end = self.script.resolve(extra[-1])
        is_parser = _FUNCTION.match(self.script.shape, start, min(end, start + 200))
        return UNSET if is_parser else self.script.value(extra[-1])

    def _built_in(self, node: _Node, call: Call, arguments: list[Span], usual: tuple[str, ...]) -> None:
        if arguments:
            self._add(node, call, arguments, UNSET)
        else:
            self.flags.append((node, Flag(usual, self.script.line(call.start), self.library)))

    def _add(self, node: _Node | None, call: Call, arguments: list[Span], default: Value) -> Flag | None:
        script = self.script
        line, last = script.line(arguments[0][0]), script.line(call.end - 1)
        spec = script.word(arguments[0]) or script.string(arguments[0]) or "$"
        spelled = re.split(r"[<\[]", spec, maxsplit=1)[0]
        if "$" in spelled:
            self.unknown_options.append((node, UnknownOptions("built-names", line)))
            return None
        names = re.findall(r"(?<![\w-])--?[\w?][\w-]*+", spelled)
        if not names:
            return None
        loose = self.library != "commander"
        if loose:
            names += ["--" + name[5:] for name in names if name.startswith("--no-")]
        flag = Flag(long_first(names), line, self.library, default, any_case=loose, negatable=loose)
        flag = flag._replace(help=script.prose(argument(arguments, 1)), end_line=last if last > line else 0)
        self.flags.append((node, flag))
        return flag

    def _option_object(self, chain: Chain) -> None:
        script, first = self.script, chain.calls[0]
        node = self.adders.get(script.enclosing(chain.start))
        arguments = script.arguments(first.opening)
        flag = self._add(node, first._replace(end=chain.calls[-1].end), arguments, UNSET) if arguments else None
        if flag is None:
            return
        for call in chain.calls[1:]:
            given = argument(script.arguments(call.opening), 0)
            if call.name == "default":
                flag = flag._replace(default=script.value(given))
            elif call.name == "env":
                flag = flag._replace(variable=script.word(given))
            elif call.name == "hideHelp":
                flag = flag._replace(hidden=given is None or script.is_set(given))
        self.flags[-1] = (node, flag)
