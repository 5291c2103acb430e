"""Options that are declared by bare name, as in `{out: {alias: "o", default: "dist"}}`."""

import re
from collections.abc import Iterable

from ...model.facts import UNSET, Flag
from ...model.limits import at_most
from ...text.source import Span
from .script import Script

_ALIAS_KEYS = ("short", "shortFlag", "char", "alias", "aliases", "charAliases")
_HELP_KEYS = ("description", "describe", "desc", "summary")
_MOST_NAMES = 16


def is_option_name(name: str) -> bool:
    return re.fullmatch(r"-{0,2}[A-Za-z\d?][\w.-]{0,80}", name) is not None


def dashed(name: str) -> str:
    return name if name.startswith("-") else f"-{name}" if len(name) == 1 else f"--{name}"


def kebab(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])[A-Z]++", lambda match: "-" + match[0].lower(), name)


def long_first(names: Iterable[str]) -> tuple[str, ...]:
    ordered = sorted(dict.fromkeys(names), key=lambda name: not name.startswith("--"))
    return tuple(at_most(_MOST_NAMES, "names of one option", ordered))


def describe(script: Script, kind: Flag, name: str, span: Span, settings: dict[str, Span]) -> Flag:
    """The flag defined in `span`. `kind` carries what all flags of its parser and command share."""
    aliases = [word for key in _ALIAS_KEYS for word, _ in script.words(settings.get(key)) if is_option_name(word)]
    line, last = script.line(span[0]), script.line(span[1] - 1)
    return kind._replace(
        names=long_first(map(dashed, [name, *aliases])),
        line=line,
        end_line=last if last > line else 0,
        default=script.value(settings.get("default") or settings.get("defaultValue")),
        help=script.prose(next((settings[key] for key in _HELP_KEYS if key in settings), None)),
        hidden=any(script.is_set(settings.get(key)) for key in ("hidden", "deprecated", "deprecate")),
        negatable=kind.negatable or any(script.is_set(settings.get(key)) for key in ("negatable", "allowNo")),
        variable=script.word(settings.get("env")),
    )


class Mentions:
    """Joins what several statements say of one option: its type in one, an alias or a default in another."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._flags: dict[int, Flag] = {}
        self._places: dict[tuple[tuple[str, ...] | None, str], int] = {}
        self._count = 0

    def add(self, flag: Flag) -> None:
        places = {self._places.get((flag.command, name), -1) for name in flag.names}
        for place in sorted(places & self._flags.keys(), reverse=True):
            flag = _join(self._flags.pop(place), flag)
        self._count += 1
        self._flags[self._count] = flag
        self._places.update({(flag.command, name): self._count for name in flag.names})

    def name(self, kind: Flag, names: list[str], offset: int, default: Span | None = None) -> None:
        """Notes that these are spellings of one option."""
        if spellings := long_first(dashed(name) for name in names[: _MOST_NAMES + 1] if is_option_name(name)):
            self.add(
                kind._replace(names=spellings, line=self._script.line(offset), default=self._script.value(default))
            )

    def listed(self, kind: Flag, span: Span | None) -> None:
        """Notes each option of `["a", "b"]`."""
        if span and self._script.take(self._script.resolve(span)[0]):
            for word, offset in self._script.words(span):
                self.name(kind, [word], offset)

    def keyed(self, kind: Flag, span: Span | None, meaning: str) -> None:
        """Notes each option of `{a: ...}`, whose values are what `meaning` says: "alias", "default" or other."""
        script = self._script
        if not span or not script.take(opening := script.resolve(span)[0]):
            return
        for key, place, value in script.entries(opening):
            aliases = [word for word, _ in script.words(value)] if meaning == "alias" else []
            self.name(kind, [key, *aliases], place[0], value if meaning == "default" else None)

    @property
    def flags(self) -> tuple[Flag, ...]:
        return tuple(self._flags.values())


def _join(first: Flag, second: Flag) -> Flag:
    names = long_first(first.names + second.names)
    return (first if names[0] in first.names else second)._replace(
        names=names,
        default=first.default if second.default == UNSET else second.default,
        help=first.help or second.help,
        hidden=first.hidden or second.hidden,
    )
