"""What clap's settings mean. They are the same whether a builder calls them or an attribute lists them."""

from ...model.facts import DYNAMIC, UNSET, Command, Flag, Program, UnknownOptions, Value
from ...model.names import words
from ...model.parsers import CLAP
from ...model.patterns import regex
from ..values import Call
from .file import RustFile

Path = tuple[str, ...] | None

_PASSING = regex(
    r"(?i:trailing_?var_?arg|allow_?hyphen_?values|allow_?leading_?hyphen|(?:allow_?)?external_?subcommands?|ignore_errors)"
)
_DEFAULTS = ("default_value", "default_value_t", "default_value_os", "default_value_os_t", "default")


def spell(identifier: str, casing: str) -> str:
    """An identifier under a `rename_all` rule."""
    parts, rule = words(identifier), "".join(words(casing)).removesuffix("case")
    spellings = {
        "verbatim": identifier,
        "snake": "_".join(parts),
        "screamingsnake": "_".join(parts).upper(),
        "lower": "".join(parts),
        "upper": "".join(parts).upper(),
        "pascal": "".join(map(str.capitalize, parts)),
        "camel": "".join([*parts[:1], *map(str.capitalize, parts[1:])]),
    }
    return spellings.get(rule, "-".join(parts))


def is_on(file: RustFile, settings: list[Call], *names: str) -> bool:
    return any(call.name in names and [*map(file.code, call.arguments)] != ["false"] for call in settings)


def stated(file: RustFile, settings: list[Call], *names: str) -> str:
    """The string given to the first of these settings that is present."""
    return next((text for call in settings if call.name in names for text in file.texts(call)), "")


def add_option(file: RustFile, settings: list[Call], flag: Flag, name: str = "", variable: str = "") -> None:
    """Complete a flag from its settings. `name` and `variable` are what a bare `long` and `env` stand for."""
    longs, aliases, shorts, bound = [], [], [], []
    line = flag.line
    for call in settings:
        key = call.name.removeprefix("visible_")
        at = file.source.line(call.arguments[0][0] if call.arguments else call.start)
        if key in ("name", "id") and call.arguments:
            name = file.text(call.arguments[0])
        elif key == "long":
            longs = (file.texts(call) if call.arguments else [name])[:1]
            line = at if call.arguments else line
            if not any(longs):
                file.unknown_options.append(UnknownOptions("built-names", at, flag.command))
        elif key in ("alias", "aliases"):
            aliases += file.texts(call)
        elif key in ("short", "short_alias", "short_aliases"):
            shorts += file.texts(call) if call.arguments else [name[:1]]
        elif key == "env":
            bound.append((file.text(call.arguments[0]), at) if call.arguments else (variable, flag.line))
    names = [f"--{text.lstrip('-')}" for text in longs if text]
    names += [*flag.names, *(f"--{text}" for text in aliases), *(f"-{text.lstrip('-')}" for text in shorts if text)]
    if not names and not longs:
        add_openings(file, settings, flag.command)
    defaults = [call for call in settings if call.name in _DEFAULTS or call.name.startswith("default_value")]
    flag = flag._replace(
        names=tuple(names),
        line=line,
        default=_default(file, defaults) if defaults else flag.default,
        hidden=is_on(file, settings, "hide", "hidden", "hidden_help"),
        help=stated(file, settings, "help", "about", "description") or flag.help or stated(file, settings, "long_help"),
        is_local=flag.is_local and not _may_be_global(file, settings),
    )
    file.add_flag(flag, bound)


def _may_be_global(file: RustFile, settings: list[Call]) -> bool:
    """Whether subcommands may inherit an option: `global = true`, or in older versions `.set(ArgSettings::Global)`."""
    older = (file.code(span) for call in settings if call.name in ("set", "setting") for span in call.arguments)
    return is_on(file, settings, "global") or any("Global" in code for code in older)


def _default(file: RustFile, defaults: list[Call]) -> Value:
    call = defaults[0]
    if len(defaults) > 1 or call.name not in _DEFAULTS or not call.arguments:
        return DYNAMIC
    value = file.value(call.arguments[0])
    return DYNAMIC if value == UNSET else value


def add_openings(file: RustFile, settings: list[Call], path: Path) -> None:
    for call in settings:
        said = " ".join(map(file.code, call.arguments)) if "setting" in call.name else call.name
        if _PASSING.search(said) and is_on(file, [call], call.name):
            file.unknown_options.append(UnknownOptions("pass-through", file.source.line(call.start), path))


def add_version(file: RustFile, settings: list[Call]) -> None:
    """clap adds the flag to a program that states its version.

    Call this once the program's other flags are read. Alone, it would make an unread parser look understood.
    """
    versions = [call for call in settings if call.name in ("version", "long_version")]
    if versions and file.flags and not is_on(file, settings, "disable_version_flag"):
        line = file.source.line(versions[0].start)
        file.add_flag(Flag(("--version", "-V"), line, "clap", command=(), hidden=True, rules=CLAP))


def add_command(file: RustFile, settings: list[Call], name: str, line: int, shown: tuple[str, ...]) -> None:
    """Record the program if `shown`, the path as far as the file shows it, is empty; else a subcommand."""
    if shown:
        calls = [call for call in settings if call.name.removeprefix("visible_") in ("alias", "aliases")]
        aliases = tuple(text for call in calls for text in file.texts(call))
        file.commands.append(Command(shown, line, aliases, hidden=is_on(file, settings, "hide", "hidden")))
    elif name := stated(file, settings, "bin_name") or name:
        file.programs.append(Program(name, line))
