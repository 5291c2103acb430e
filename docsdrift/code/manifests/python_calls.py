"""Arguments of Python calls, found in the text so that the syntax may be newer than this interpreter."""

from ...model.patterns import regex
from ...text.source import Source, Span

_KEYWORD = regex(r"(\w++)\s*+=(?!=)\s*+|\*\*")


def keywords(source: Source, opening: int) -> dict[str, Span]:
    """The keyword arguments of the call at `opening`. An unpacked mapping stands under "**"."""
    return {
        match[1] or "**": (match.end(), end)
        for start, end in source.arguments(opening)
        if (match := _KEYWORD.match(source.shape, start, end))
    }


def strings_in(source: Source, span: Span) -> list[tuple[int, str]]:
    """The string items of a list or tuple, each with its line."""
    items = source.arguments(span[0]) if source.shape.startswith(("[", "("), *span) else []
    return [(source.line(item[0]), text) for item in items if (text := source.string(item))]
