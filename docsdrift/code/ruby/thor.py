"""Thor: `desc` and `option` lines describe the method that follows them."""

import re

from ...model.facts import UNSET, Command, Flag, UnknownOptions
from ...model.patterns import regex
from ...text.source import Span
from .file import RubyFile

_STATEMENT = regex(
    r"^[ \t]*+(?:class ([\w:]++) < ([\w:]++)|def (\w++)(?![.?!=])"
    r"|(desc|map|subcommand|default_(?:task|command)|(?:method_|class_)?options?)(?=[ (])(?! *+(?:=|\|\||<<)))",
    re.MULTILINE,
)
_ROOT = regex(r"(?>(?:\w++::)*)(?:\w*CLI|\w*Cli|Main|App|Application)")
_WORD = regex(r"(?<![\w%-])-{0,2}\w[\w-]*+")


class _Class:
    """What one class defines, with command paths that start at the class."""

    def __init__(self, name: str, is_root: bool) -> None:
        self.name, self.is_root = name.rpartition(":")[2], is_root
        self.flags: list[Flag] = []
        self.commands: list[Command] = []
        self.aliases: dict[str, list[str]] = {}
        self.default = ""


def read(file: RubyFile) -> None:
    classes = [_Class("", False)]
    mounts: dict[str, tuple[_Class, str]] = {}
    waiting: list[Flag] = []
    described: Command | None = None
    for match in _STATEMENT.finditer(file.source.shape):
        current, line = classes[-1], file.source.line(match.start())
        arguments, settings = file.call(match.end()) if match[4] else ([], {})
        first = file.text(arguments[0]) if arguments else ""
        if match[1]:
            classes.append(_Class(match[1], match[2].endswith("Thor") and bool(_ROOT.fullmatch(match[1]))))
        elif match[3] or match[4] == "subcommand":
            name = (match[3] or first).replace("_", "-")
            if arguments[1:]:
                mounts[file.code(arguments[1]).rpartition(":")[2]] = (current, name)
            if described and name:
                current.commands.append(described._replace(path=(name,), aliases=(match[3] or first,)))
            current.flags += [flag._replace(command=(name,) if described and name else None) for flag in waiting]
            waiting, described = [], None
        elif match[4] == "desc":
            described = Command((), line, hidden="hide" in settings) if arguments[1:] else None
        elif match[4] == "map":
            for span in arguments:
                words, _, method = file.written(span).partition("=>")
                current.aliases.setdefault(method.strip(" :'\"").replace("_", "-"), []).extend(_WORD.findall(words))
            for words, span in settings.items():
                current.aliases.setdefault(file.text(span).replace("_", "-"), []).append(words)
        elif match[4].startswith("default_"):
            current.default = first.replace("_", "-")
        elif match[4].endswith("s") and settings:
            flags = [_flag(file, name, span, {}, negatable=True) for name, span in settings.items()]
            (current.flags if match[4][0] == "c" else waiting).extend(flags)
        elif first:
            flag = _flag(file, first, arguments[0], settings, file.text(settings.get("type")) == "boolean")
            (current.flags if match[4][0] == "c" else waiting).append(flag)
        else:
            file.unknown_options.append(UnknownOptions("built-names", line))
    classes[-1].flags += [flag._replace(command=None) for flag in waiting]
    for current in classes:
        _publish(file, current, _path(current, mounts))


def _flag(file: RubyFile, name: str, span: Span, settings: dict[str, Span], negatable: bool) -> Flag:
    name = name.lstrip("-")
    dashed = name.replace("_", "-")
    aliases = _WORD.findall(file.written(settings["aliases"])) if "aliases" in settings else []
    names = [f"--{dashed}", f"--{name}", *(alias if alias[0] == "-" else f"-{alias}" for alias in aliases)]
    return Flag(
        (*names, f"--skip-{dashed}") if negatable else tuple(names),
        file.source.line(span[0]),
        "thor",
        file.value(settings["default"]) if "default" in settings else UNSET,
        command=(),
        hidden="hide" in settings,
        negatable=True,  # Thor takes --no-NAME for an option of any type
        help=file.text(settings.get("desc")),
        end_line=file.source.line(max(end for _, end in (span, *settings.values()))),
    )


def _path(current: _Class, mounts: dict[str, tuple[_Class, str]]) -> tuple[str, ...] | None:
    path: tuple[str, ...] = ()
    while current.name in mounts and len(path) < 5:
        current, name = mounts[current.name]
        path = (name, *path)
    return path if current.is_root else None


def _publish(file: RubyFile, current: _Class, path: tuple[str, ...] | None) -> None:
    for flag in current.flags:
        file.add_flag(flag._replace(command=None if path is None or flag.command is None else path + flag.command))
    for command in current.commands:
        name = command.path[0]
        spellings = dict.fromkeys((*command.aliases, *current.aliases.pop(name, ())))
        if switches := [word for word in spellings if word.startswith("-")]:
            switches.sort(key=lambda word: not word.startswith("--"))
            file.add_flag(Flag(tuple(switches), command.line, "thor", command=path))
        aliases = tuple(word for word in spellings if word != name and not word.startswith("-"))
        file.commands.append(
            command._replace(path=(*(path or ()), name), aliases=aliases, is_default=name == current.default)
        )
