"""The flag package and pflag, with or without Cobra."""

import re
from typing import NamedTuple

from ...model.facts import DYNAMIC, UNSET, Flag, UnknownOptions, Value
from ...model.parsers import COBRA, NOT_MODELLED
from ...model.patterns import regex
from ...text.source import Span
from .cobra import Cobra
from .file import GoFile

_TYPES = (
    r"(?:String|Bool|Uint|Int|Float|Duration|IPNet|IPMask|IP|BytesHex|BytesBase|Count|Text|Time)\d{0,2}"
    r"(?:Slice|Array|To(?:String|Int|Int64))?|BoolFunc|Func"
)
_DEFINITION = regex(rf"\.\s*+(?=[A-Z])({_TYPES})?(Var)?(PF?)?\(")
_OF_COMMAND = regex(r"(?:(.*)\.)?(Persistent|Local)?Flags\(\)")
_SHARING = regex(r"\.((?:Add|Init|Register|Bind|Install|Setup)\w{0,40}?Flag(?:s|Set)?)\(")


class _FlagSet(NamedTuple):
    parser: str
    command: tuple[str, ...] | None
    certain: bool = True  # False if only the shape of the call says that this is a flag set
    is_local: bool = False  # cobra hands only PersistentFlags() down to subcommands


def read(file: GoFile) -> None:
    _Reader(file).read()


class _Reader:
    def __init__(self, file: GoFile) -> None:
        self.file = file
        self.cobra = Cobra(file)
        shape = file.source.shape
        self.packages = {
            name: "pflag" if path.endswith("pflag") else "flag"
            for name, path in file.imports.items()
            if path.rpartition("/")[2] in ("flag", "pflag")
        }
        self.usual = "flag" if set(self.packages.values()) == {"flag"} else "pflag"
        self.typed = dict(re.findall(r"(?<!\w)(\w++) ++\*?(\w++)\.FlagSet\b", shape)) if ".FlagSet" in shape else {}
        self.hidden = {
            file.text(span)
            for match in re.finditer(r"\.(?:Mark(?:Hidden|Deprecated)(?=\()|Lookup(?=\([^()]{1,80}+\)\.Hidden))", shape)
            for span in file.source.arguments(match.end())[:1]
        }
        self.defaults = {variable.name: variable.default for variable in file.variables if variable.default != UNSET}
        self.own = tuple({path.partition("/internal/")[0] for path in file.imports.values() if "/internal/" in path})

    def read(self) -> None:
        file = self.file
        for match in _DEFINITION.finditer(file.source.shape):
            if match[1] or match[2]:
                self._define(match)
        for match in _SHARING.finditer(file.source.shape):
            if self._shares_with_dependency(match):
                file.unknown_options.append(UnknownOptions("from-dependency", file.source.line(match.start())))
        # A normalising function can map any old spelling to a flag.
        for match in re.finditer(r"\.Set(?:NormalizeFunc|GlobalNormalizationFunc)\(", file.source.shape):
            file.unknown_options.append(UnknownOptions("built-names", file.source.line(match.start())))

    def _flag_set(self, code: str, offset: int) -> _FlagSet:
        for _ in range(4):
            head, _, rest = code.partition(".")
            if head in self.packages:
                return _FlagSet(self.packages[head], () if rest in ("", "CommandLine") else None)
            if owned := _OF_COMMAND.fullmatch(code):
                path = self.cobra.path(self.cobra.find(owned[1] or "", offset))
                return _FlagSet("cobra", path, is_local=owned[2] != "Persistent")
            if not (span := self.file.origin(code, offset)):
                break
            code, offset = self.file.code(span), span[0]
        package = self.typed.get(code.rpartition(".")[2])
        return _FlagSet(self.packages.get(package or "", self.usual), None, certain=package is not None)

    def _define(self, match: re.Match[str]) -> None:
        file, (kind, bound, short) = self.file, match.groups()
        arguments = file.source.arguments(match.end() - 1)[1 if bound else 0 :]
        has_default = kind not in (None, "Count", "Func", "BoolFunc")
        if len(arguments) != 2 + bool(short) + has_default + (kind in ("Func", "BoolFunc", "Time")):
            return
        receiver = file.receiver(match.start())
        owner, name = self._flag_set(receiver, match.start()), file.text(arguments[0])
        likely = (kind and bound) or short or re.search(r"(?i:flag)|\bfs\Z", receiver)
        if not owner.certain and not (name and likely):
            return
        line = file.source.line(arguments[0][0])
        if not re.fullmatch(r"\w[\w.:/-]*+", name):
            file.unknown_options.append(UnknownOptions("built-names", line, owner.command))
            return
        single_dash = owner.parser == "flag" and not short
        letter = name if single_dash else file.text(arguments[1]) if short else ""
        default, variable = self._default(arguments[1 + bool(short)]) if has_default else (UNSET, "")
        flag = Flag(
            (f"--{name}", f"-{letter}") if letter else (f"--{name}",),
            line,
            owner.parser,
            default if kind else DYNAMIC,
            owner.command,
            hidden=name in self.hidden,
            any_dashes=single_dash,
            help=file.text(arguments[-2 if kind in ("Func", "BoolFunc") else -1]),
            variable=variable,
            end_line=file.source.line(file.source.close(match.end() - 1)),
            is_local=owner.is_local,
            rules=COBRA if owner.parser == "cobra" else NOT_MODELLED,
        )
        file.add_flag(flag)

    def _default(self, span: Span) -> tuple[Value, str]:
        if variable := self.file.reads.get(span[1], ""):
            return self.defaults.get(variable, DYNAMIC), variable
        return self.file.value(span), ""

    def _shares_with_dependency(self, match: re.Match[str]) -> bool:
        file, receiver = self.file, self.file.receiver(match.start())
        if match[1] == "AddGoFlagSet":
            return True
        if match[1] in ("AddFlagSet", "AddFlag"):
            return any(self._is_foreign(file.code(span), span[0]) for span in file.source.arguments(match.end() - 1))
        return self._is_foreign(receiver, match.start())

    def _is_foreign(self, code: str, offset: int) -> bool:
        """Whether an expression starts from a package that may be another module's."""
        head = code.partition(".")[0]
        if head not in self.file.imports and (span := self.file.origin(head, offset)):
            head = self.file.code(span).lstrip("&").partition(".")[0]
        path = self.file.imports.get(head, "")
        return "." in path.partition("/")[0] and "/spf13/" not in path and not path.startswith(self.own)
