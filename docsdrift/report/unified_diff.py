"""A git-style diff of one file whose lines were changed in place, which needs no search for matching lines."""

import re
from collections.abc import Iterator
from itertools import groupby

from ..repo.git import encode

CONTEXT_LINES = 3


def unified_diff(path: str, old: bytes, new: bytes) -> bytes:
    if old == new:
        return b""
    left, right = _name(b"a/" + encode(path)), _name(b"b/" + encode(path))
    end = b"\t" if " " in path else b""  # as git does, so that `patch` finds the end of the name
    header = b"diff --git %s %s\n--- %s%s\n+++ %s%s\n" % (left, right, left, end, right, end)
    return header + b"".join(_hunks(_lines(old), _lines(new)))


def _name(name: bytes) -> bytes:
    quoted = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], name)
    return name if quoted == name and not name.endswith(b" ") else b'"%s"' % quoted


def _lines(data: bytes) -> list[bytes]:
    """The lines as git sees them: a carriage return is part of a line."""
    return re.findall(rb"[^\n]*+\n|[^\n]++", data)


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    if len(old) != len(new):  # in UTF-16, a character may hold the byte of a line feed
        yield b"@@ -1,%d +1,%d @@\n" % (len(old), len(new)) + _marked(b"-", old) + _marked(b"+", new)
        return
    for start, end in _spans(old, new):
        yield b"@@ -%d,%d +%d,%d @@\n" % (start + 1, end - start, start + 1, end - start)
        for is_same, run in groupby(range(start, end), key=lambda index: old[index] == new[index]):
            indexes = list(run)
            part = slice(indexes[0], indexes[-1] + 1)
            yield _marked(b" ", old[part]) if is_same else _marked(b"-", old[part]) + _marked(b"+", new[part])


def _spans(old: list[bytes], new: list[bytes]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for index in (index for index, line in enumerate(old) if line != new[index]):
        start, end = max(0, index - CONTEXT_LINES), min(len(old), index + CONTEXT_LINES + 1)
        if spans and start <= spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _marked(mark: bytes, lines: list[bytes]) -> bytes:
    return b"".join(
        mark + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n") for line in lines
    )
