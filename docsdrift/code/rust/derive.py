"""Parsers derived from structs and enums: clap, structopt, gumdrop and argh."""

import re
from typing import NamedTuple

from ...model.facts import DYNAMIC, UNSET, Flag, UnknownOptions, Value
from ...model.limits import at_most, past_limit
from ...model.parsers import CLAP
from ...text.source import Source
from ..values import Call, evaluate
from . import clap
from .file import RustFile
from .items import Item, Member, read_items, read_members

_ROOT_NAMES = ("Cli", "CLI", "App", "CliArgs", "CommandLine")
_GENERAL_NAMES = ("Args", "Arguments", "Opt", "Opts", "Options", "Config")
_DEEPEST = 12
_MOST_SETTINGS = 100_000  # an item is read once for each use, which nesting can multiply


class _Place(NamedTuple):
    parser: str
    shown: tuple[str, ...] = ()  # the command's path, as far as this file shows it
    known: bool = False  # whether that path starts at the program, and is the only one
    casing: str = ""
    env_casing: str = "screaming_snake"
    depth: int = 0
    is_flattened: bool = False  # then a subcommand in another file may flatten the same options

    @property
    def path(self) -> clap.Path:
        return self.shown if self.known else None


def read(file: RustFile) -> None:
    _Reader(file).read()


class _Reader:
    def __init__(self, file: RustFile) -> None:
        self.file = file
        self.items = read_items(file)
        self.named = {item.name: item for item in self.items}
        self.budget = _MOST_SETTINGS
        shape = file.source.shape
        self.abbreviates = bool(re.search(r"infer_long_args\b(?! = false)|InferLongArgs", shape))
        self.parsed = set(re.findall(r"(?<!\w)(\w++)(?:::(?:try_)?(?:parse|from_args)| = argh::from_env)", shape))
        # A command in another file may flatten the same shared options as one in this file.
        variants = [member for item in self.items if item.is_enum for member in item.members]
        self.whole = all(not member.type or member.type in self.named for member in variants)
        inline = [field for member in variants if member.fields for field in read_members(file, member.fields)]
        self.used = {member.type for item in self.items for member in item.members} | {field.type for field in inline}
        self.imported = {
            name: match[1]
            for match in re.finditer(r"\buse (\w++)::([\w:{}, \n]{1,2000}+);", shape)
            for name in re.findall(r"\w++", match[2])
        }
        self.modules = {"", "crate", "super", "self", *re.findall(r"\bmod (\w++)", shape)}
        self.fallbacks: dict[str, set[Value]] = {}
        for match in re.finditer(r"self\s*+\.(\w++)(?:\s*+\.(?:clone|as_deref)\(\))?\s*+\.unwrap_or\(", shape):
            self.fallbacks.setdefault(match[1], set()).update(map(file.value, file.source.arguments(match.end() - 1)))

    def read(self) -> None:
        tops = [item for item in self.items if item.name not in self.used]
        for item in tops:
            place = _Place(item.parser, known=self._is_root(item))
            if place.known:
                name = clap.stated(self.file, item.settings, "name")
                lines = (
                    self.file.source.line(call.start) for call in item.settings if call.name in ("name", "bin_name")
                )
                clap.add_command(self.file, item.settings, name, next(lines, 0), ())
            elif item.parser == "argh" and (name := clap.stated(self.file, item.settings, "name")):
                place = place._replace(shown=(name,))
                clap.add_command(self.file, [], name, self.file.source.line(item.start), place.shown)
            self._item(item, place)
            if place.known:
                clap.add_version(self.file, item.settings)

    def _is_root(self, item: Item) -> bool:
        """Whether an item is the program's top parser.

        Deriving Parser is not enough: a subcommand's options often do.
        """
        said = {call.name for call in item.settings}
        if not item.can_be_root or "subcommand" in said:
            return False
        named = item.name in _ROOT_NAMES or (item.name in _GENERAL_NAMES and "name" in said)
        return named or item.name in self.parsed or bool(said & {"version", "bin_name"})

    def _item(self, item: Item, place: _Place) -> None:
        if place.depth < _DEEPEST and self._affords(item.settings):
            place = self._inside(item.settings, place._replace(depth=place.depth + 1))
            for member in item.members:
                if not self._affords(member.settings):
                    return
                (self._variant if item.is_enum else self._field)(member, place)

    def _affords(self, settings: list[Call]) -> bool:
        self.budget -= 1 + sum(call.end - call.start for call in settings) // 20
        if self.budget <= 0:
            past_limit(_MOST_SETTINGS, "settings in nested options")
        return self.budget > 0

    def _inside(self, settings: list[Call], place: _Place) -> _Place:
        clap.add_openings(self.file, settings, place.path)
        return place._replace(
            casing=clap.stated(self.file, settings, "rename_all") or place.casing,
            env_casing=clap.stated(self.file, settings, "rename_all_env") or place.env_casing,
        )

    def _follow(self, member: Member, place: _Place) -> None:
        """Read the type of a member as part of a command."""
        if item := self.named.get(member.type):
            self._item(
                item, _Place(item.parser, place.shown, place.known, depth=place.depth, is_flattened=place.is_flattened)
            )
            return
        head, separator, _ = member.type.partition("::")
        if self.imported.get(head, head if separator else "") not in self.modules:
            self.file.unknown_options.append(
                UnknownOptions("from-dependency", self.file.source.line(member.start), place.path)
            )

    def _variant(self, member: Member, place: _Place) -> None:
        file, said = self.file, {call.name for call in member.settings}
        if said & {"external_subcommand", "skip"}:
            clap.add_openings(file, member.settings, place.path)
            return
        if "flatten" not in said:
            inner = self.named.get(member.type)
            name = clap.stated(file, member.settings, "name")
            if place.parser == "argh":  # the name is on the struct
                name = clap.stated(file, inner.settings, "name") if inner else ""
                if not name:
                    return
            place = place._replace(shown=(*place.shown, name or clap.spell(member.name, place.casing)))
            settings = member.settings + (at_most(50, "settings of one command", inner.settings) if inner else [])
            clap.add_command(file, settings, "", file.source.line(member.start), place.shown)
            place = self._inside(member.settings, place)
        if member.fields is None:
            self._follow(member, place)
        elif self._affords([Call("", member.fields, [], file.source.close(member.fields))]):
            for field in read_members(file, member.fields):
                self._field(field, place)

    def _field(self, member: Member, place: _Place) -> None:
        file, said = self.file, {call.name for call in member.settings}
        if "flatten" in said:
            known = place.known and (self.whole or not place.shown)
            self._follow(member, place._replace(known=known, is_flattened=True))
        elif said & {"subcommand", "command"}:
            self._follow(member, place)
        elif not said & {"skip", "from_global"}:
            line, name = file.source.line(member.start), clap.spell(member.name, place.casing)
            # An Option that the struct's own method unwraps has that default.
            fallbacks = self.fallbacks.get(member.name, ())
            default = next(iter(fallbacks)) if len(fallbacks) == 1 else UNSET
            flag = Flag((), line, place.parser, default, place.path, abbreviates=self.abbreviates, help=member.doc)
            if place.parser == "clap":
                flag = flag._replace(is_local=not place.is_flattened, rules=CLAP)
            settings = member.settings
            if place.parser in ("gumdrop", "argh"):
                if said & {"free", "positional"}:
                    return
                if not said & {"long", "no_long"}:
                    settings = [Call("long", member.start, [], member.start), *settings]
            if place.parser == "argh" and (code := clap.stated(file, settings, "default")):
                settings = [call for call in settings if call.name != "default"]
                flag = flag._replace(default=self._quoted_expression(code, line))
            clap.add_option(
                file, settings, flag._replace(end_line=line), name, clap.spell(member.name, place.env_casing)
            )

    def _quoted_expression(self, code: str, line: int) -> Value:
        value = evaluate(Source(code, "rust"), (0, len(code)), {})
        return DYNAMIC if value.kind in ("ref", "dynamic") else value._replace(line=line)
