"""The structs and enums that derive a command-line parser."""

from typing import NamedTuple

from ...model.patterns import regex
from ..values import Call
from .file import RustFile

_PARSERS = {
    **dict.fromkeys(("Parser", "Args", "Subcommand", "Clap"), "clap"),
    **{"StructOpt": "structopt", "Options": "gumdrop", "FromArgs": "argh"},
}
_ATTRIBUTES = ("arg", "clap", "command", "structopt", "options", "argh")
_VISIBILITY = r"(?:pub\b\s*+(?:\([^()]{0,80}+\)\s*+)?)?"
_ITEM = regex(rf"{_VISIBILITY}(struct|enum)\s++(\w++)[^{{;(]{{0,200}}+(\{{)?")
_MEMBER = regex(rf"{_VISIBILITY}(?:r#)?(\w++)\s*+(?:(\{{)|[:(](?!:)\s*+(?>(?:(?:Option|Box)<)*)([\w:]*+))?")


class Member(NamedTuple):
    """A field, or a variant of an enum."""

    name: str
    start: int  # where the name stands
    settings: list[Call]
    doc: str
    type: str  # without Option and Box
    fields: int | None  # the brace of a variant's own fields


class Item(NamedTuple):
    name: str
    start: int
    parser: str
    is_enum: bool
    can_be_root: bool
    settings: list[Call]
    members: list[Member]


def read_items(file: RustFile) -> list[Item]:
    shape, items, position = file.source.shape, [], 0
    while (position := shape.find("#[", position)) >= 0:
        attributes, position = file.attributes(position)
        derived = [
            file.code(span).rpartition(":")[2]
            for call in attributes
            if call.name == "derive"
            for span in call.arguments
        ]
        parser = next((_PARSERS[name] for name in derived if name in _PARSERS), None)
        if parser and "grammar" not in (call.name for call in attributes) and (item := _ITEM.match(shape, position)):
            members = read_members(file, item.start(3)) if item[3] else []
            can_be_root = not {"Args", "Subcommand"} & set(derived)
            settings = _settings(file, attributes)
            items.append(Item(item[2], position, parser, item[1] == "enum", can_be_root, settings, members))
    return items


def read_members(file: RustFile, opening: int) -> list[Member]:
    members, previous = [], opening
    for first, end in file.source.arguments(opening):
        attributes, start = file.attributes(first)
        if match := _MEMBER.match(file.source.shape, start, end):
            lines = map(str.strip, file.source.raw[previous:start].split("\n"))
            doc = " ".join(line[3:].strip() for line in lines if line.startswith("///") and line[3:])
            fields = match.start(2) if match[2] else None
            members.append(Member(match[1], start, _settings(file, attributes), doc, match[3] or "", fields))
        previous = end
    return members


def _settings(file: RustFile, attributes: list[Call]) -> list[Call]:
    return [setting for call in attributes if call.name in _ATTRIBUTES for setting in file.settings(call.arguments)]
