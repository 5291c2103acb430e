"""Lines joined where they end in a backslash."""

from collections.abc import Iterable, Iterator


def logical_lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each joined line, with the number of its first part."""
    parts: list[str] = []
    first = 0
    for number, line in lines:
        if parts:
            line = line.lstrip()
        else:
            first = number
        if (len(line) - len(line.rstrip("\\"))) % 2:
            parts.append(line[:-1].rstrip(" "))
        else:
            yield first, " ".join([*parts, line])
            parts = []
    if parts:
        yield first, " ".join(parts)
