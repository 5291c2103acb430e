"""Struct types, with the tags of their fields."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from ...model.limits import past_limit
from ...model.patterns import regex
from .file import GoFile

Context = TypeVar("Context")

_FIELD = regex(r"(?:(\w++)[ \t]++(?=[\w*\[]))?\*?([\w.\[\]*]++)[ \t]*+(\{)?")
_TAG = regex(r'(?<![\w-])([\w-]++):"((?>(?:[^"\\]|\\.)*))"')
_DEEPEST = 8
_MOST_FIELDS = 20_000  # a struct is read once for each use, which nesting can multiply


class Field(NamedTuple):
    name: str  # "" for an embedded type
    type: str
    tags: dict[str, str]
    line: int
    struct: int | None  # the offset of its type's brace, if that is a struct of this file


Structs = dict[int, list[Field]]


def read_structs(file: GoFile) -> Structs:
    """The exported and embedded fields of each struct, by the offset of its brace."""
    source = file.source
    named = {m[1]: m.end() - 1 for m in re.finditer(r"(?:type |\n\t)(\w++) ++struct ?\{", source.shape)}
    tags_by_end = {end: start for start, end in source.strings.items()}
    found: Structs = {}
    for match in re.finditer(r"struct ?\{", source.shape):
        fields = found[match.end() - 1] = []
        for start, end in source.split(match.end(), source.close(match.end() - 1), "\n"):
            field = _FIELD.match(source.shape, start, end)
            if not field or (field[1] and not field[1][0].isupper()):
                continue
            tags = dict(reversed(_TAG.findall(source.raw[tags_by_end.get(end, end) : end][:4000])))
            struct = field.start(3) if field[3] and field[2] == "struct" else named.get(field[2])
            fields.append(Field(field[1] or "", field[2], tags, source.line(end - 1), struct))
    return found


def outermost(structs: Structs, wanted: Callable[[Field], bool]) -> list[int]:
    """The structs that hold a wanted field and are not part of another that does."""
    holders = {key for key, fields in structs.items() if any(map(wanted, fields))}
    inner = {field.struct for key in holders for field in structs[key] if field.struct != key}
    return sorted(holders - inner)


def walk(
    structs: Structs, tops: list[int], start: Context, enter: Callable[[Field, Context], Context | None]
) -> Iterator[tuple[Field, Context]]:
    """Each field with its context. `enter` gives the context inside a field's struct, or None to stay out of it."""
    pending = [(key, start, 0) for key in tops]
    count = 0
    for key, context, depth in pending:
        for field in structs.get(key, ()):
            if (count := count + 1) > _MOST_FIELDS:
                past_limit(_MOST_FIELDS, "fields in nested structs")
                return
            yield field, context
            if field.struct is not None and depth < _DEEPEST and (inner := enter(field, context)) is not None:
                pending.append((field.struct, inner, depth + 1))
