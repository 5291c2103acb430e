"""yargs, and optimist before it."""

from ...model.facts import Command, Facts, Flag, Prefix, Program, UnknownOptions
from ...model.limits import at_most
from ...model.parsers import YARGS
from ...model.patterns import regex
from ...text.source import Span
from .chains import Call, Chain, argument, assigned_name, chains, command_words
from .options import Mentions, describe, is_option_name
from .script import ANNOTATION, Script

_Path = tuple[str, ...] | None

_KIND = Flag((), 0, "yargs", any_case=True, negatable=True, rules=YARGS)
_LIBRARIES = frozenset({"yargs", "yargs/yargs", "optimist"})
_BARE_OPTION = regex(r"""\.options?\(\s*+['"]\w[\w-]*+['"]\s*+,\s*+\{""")
_EXPORT = regex(rf"(?:export (?:const|function) |exports\.)(command|aliases|describe|builder)\b{ANNOTATION} ?=?\s*+")
_BUILDER = regex(r"\b(?:builder|handler)\s*+[:(,]")
_LISTS = ("boolean", "string", "number", "array", "count", "normalize")
_KEYED = ("alias", "default", "describe", "choices", "nargs")
_DEEPEST = 40  # brackets


def read(script: Script) -> Facts:
    text = script.text
    imported = ("yargs" in text or "optimist" in text) and script.modules & _LIBRARIES
    if imported or _BARE_OPTION.search(text) or ("builder" in text and "handler" in text and "command" in text):
        return _Reader(script).read()
    return Facts()


class _Reader:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.mentions = Mentions(script)
        self.paths: dict[int, _Path] = {}  # the bracket around a command's definition, to its path; -1 is the file
        self.roots = {"yargs", "optimist"}.union(*map(script.local_names, _LIBRARIES))
        self.commands: list[Command] = []
        self.unknown_options: list[UnknownOptions] = []
        self.prefixes: list[Prefix] = []
        self.programs: list[Program] = []

    def read(self) -> Facts:
        script = self.script
        exported = {match[1]: script.expression(match.end()) for match in _EXPORT.finditer(script.shape)}
        if "command" in exported:
            self._command(-1, exported, ())
        steps: list[tuple[int, Chain | None]] = [(chain.start, chain) for chain in chains(script)]
        steps += [(script.enclosing(match.start()), None) for match in _BUILDER.finditer(script.shape)]
        for offset, chain in sorted(steps, key=lambda step: step[0]):
            if chain:
                self._follow(chain)
            elif offset >= 0 and offset not in self.paths and "command" in (module := script.fields((offset, offset))):
                self._command(offset, module, self._path_at(offset) or ())
        return Facts(
            flags=self.mentions.flags,
            prefixes=tuple(self.prefixes),
            commands=tuple(self.commands),
            unknown_options=tuple(self.unknown_options),
            programs=tuple(self.programs),
        )

    def _path_at(self, offset: int) -> _Path:
        """The command whose definition holds `offset`."""
        for _ in range(_DEEPEST):
            offset = self.script.enclosing(offset)
            if offset in self.paths or offset < 0:
                break
        return self.paths.get(offset)

    def _is_root(self, chain: Chain) -> bool:
        first = chain.calls[0]
        if first.name == "require":
            return self.script.word(argument(self.script.arguments(first.opening), 0)) in _LIBRARIES
        name = chain.receiver or first.name
        binding = self.script.binding(name, chain.start) if name in self.roots else None
        return name in self.roots and (binding is None or binding.value > 0)

    def _follow(self, chain: Chain) -> None:
        is_root = self._is_root(chain)
        # Schema libraries have string() and default() too.
        telling = any(call.name in ("option", "options", "command", "positional") for call in chain.calls)
        if not (is_root or telling or chain.receiver in ("yargs", "y")):
            return
        if is_root and (name := assigned_name(self.script, chain.start)):
            self.roots.add(name)
        kind = _KIND._replace(command=() if is_root else self._path_at(chain.start))
        for call in chain.calls:
            self._apply(kind, call, self.script.arguments(call.opening))

    def _apply(self, kind: Flag, call: Call, arguments: list[Span]) -> None:
        script, line = self.script, self.script.line(call.start)
        first, second = argument(arguments, 0), argument(arguments, 1)
        word = script.word(first)
        match call.name:
            case "option" | "options" if first and is_option_name(word):
                self._option(kind, word, (first[0], call.end), script.fields(second))
            case "option" | "options" if first:
                self._table(kind, first)
            case "command" if first and script.words(first):
                parts = dict(zip(("command", "describe", "builder"), arguments, strict=False))
                self._command(call.opening, parts, kind.command or ())
            case name if name in _LISTS:
                self.mentions.listed(kind, first)
            case name if name in _KEYED and first and word:
                aliases = [alias for alias, _ in script.words(second)] if name == "alias" else []
                self.mentions.name(kind, [word, *aliases], first[0], second if name == "default" else None)
            case name if name in _KEYED:
                self.mentions.keyed(kind, first, name)
            case "help" | "version" | "config" if not first or script.is_set(first):
                renamed = word and (second or call.name != "version")
                self.mentions.name(kind, [word if renamed else call.name], call.start)
            case "env" if word or not first:
                self.prefixes.append(Prefix(word.upper().rstrip("_") + "_" if word else "", line, automatic=True))
            case "scriptName" if word:
                self.programs.append(Program(word, line))
            case "parserConfiguration" if script.is_set(script.fields(first).get("unknown-options-as-args")):
                self.unknown_options.append(UnknownOptions("pass-through", line, kind.command))

    def _option(self, kind: Flag, name: str, place: Span, settings: dict[str, Span]) -> None:
        """Subcommands inherit every option that does not say `global: false`."""
        is_local = self.script.value(settings.get("global"))[:2] == ("bool", "false")
        self.mentions.add(describe(self.script, kind._replace(is_local=is_local), name, place, settings))

    def _command(self, bracket: int, parts: dict[str, Span], parent: tuple[str, ...]) -> None:
        script = self.script
        spellings = [word for key in ("command", "aliases") for word, _ in script.words(parts.get(key))]
        usages = [command_words(word) for word in at_most(18, "names of one command", spellings)]
        named = [words for words in usages if words and words[0] not in ("$0", "*")]
        path = self.paths[bracket] = (*parent, *named[0])[:8] if named else parent if usages else None
        if named and path:
            aliases = tuple(words[0] for words in named[1:])
            hidden = script.value(parts.get("describe"))[:2] == ("bool", "false")
            line = script.line(parts["command"][0])
            self.commands.append(Command(path, line, aliases, len(named) < len(usages), hidden))
        if script.fields(parts.get("builder")):
            self._table(_KIND._replace(command=path), parts["builder"])

    def _table(self, kind: Flag, span: Span) -> None:
        script = self.script
        opening = script.resolve(span)[0]
        if not script.shape.startswith("{", opening):
            self.unknown_options.append(UnknownOptions("built-names", script.line(span[0]), kind.command))
        elif script.take(opening):
            if opening != span[0] and kind.command and -1 not in self.paths:  # other commands may use it too
                kind = kind._replace(command=None)
            for key, place, value in script.entries(opening):
                if is_option_name(key):
                    self._option(kind, key, place, script.fields(value))
