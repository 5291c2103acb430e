"""Files with conflict markers. Both sides of a conflict were written before it, so choosing one is no new change."""

import re
from typing import NamedTuple

from ..model.hunks import hunks_between
from ..model.patterns import regex
from ..repo.queries import Content
from .merge import agreed, lines_of, words_of

# "<<<<<<< HEAD" or ">>>>>>> main". Markers are longer in a file that was also moved, or if .gitattributes says so.
_OUTER_MARKER = regex(rb"^(?:<{7,64}|>{7,64}) ", re.MULTILINE)
_OPENING = regex(r"(<{7,64}) ")
_PLACEHOLDER = "\0"  # stands for a conflict in a list of lines, and equals no line of a text


class _Part(NamedTuple):
    """One conflict, or one line outside any, which is the same on both sides."""

    ours: str
    theirs: str


class Sides(NamedTuple):
    """The whole file, as each side would have it."""

    ours: str
    theirs: str


def has_markers(content: Content) -> bool:
    if not isinstance(content, bytes) or not (b"<<<<<<< " in content or b">>>>>>> " in content):
        return False
    return _OUTER_MARKER.search(content) is not None


def sides(content: Content) -> Sides:
    return _joined(_parts(content))


def as_resolved(conflicted: Content, resolved: Content) -> Content:
    """The conflicted file with the sides that `resolved` chose. What then still differs is the resolver's own.

    Example: the sides are `--dest, 3` and `--dir, 9`. A resolution to `--dest, 9` adds nothing.
    One to `--dest, 5` gives `--dest, 9` here, so that the 5 is a change.
    """
    if not has_markers(conflicted) or has_markers(resolved) or not isinstance(resolved, bytes):
        return conflicted
    parts = _parts(conflicted)
    lines = [part.ours if part.ours == part.theirs else _PLACEHOLDER for part in parts]
    pieces: list[str] = []
    done = 0
    for hunk in hunks_between(lines, lines_of(resolved)):
        if _PLACEHOLDER in lines[hunk.start : hunk.end]:
            pieces += lines[done : hunk.start]
            pieces.append(_chosen(_joined(parts[hunk.start : hunk.end]), "".join(hunk.items)))
            done = hunk.end
    return "".join(pieces + lines[done:]).encode()


def _chosen(conflict: Sides, resolution: str) -> str:
    ours, theirs, kept = (set(words_of(text)) for text in (*conflict, resolution))
    adds_nothing = kept <= ours | theirs
    keeps_what_both_have = kept >= ours & theirs
    if adds_nothing and keeps_what_both_have:
        return resolution
    return agreed(conflict.theirs, conflict.ours, resolution)


def _joined(parts: list[_Part]) -> Sides:
    return Sides("".join(part.ours for part in parts), "".join(part.theirs for part in parts))


def _parts(content: Content) -> list[_Part]:
    parts = []
    sections: list[list[str]] = []  # of the conflict being read: ours, in diff3 style the base, and theirs
    size = 0  # of its markers
    for line in lines_of(content):
        if not sections and (opening := _OPENING.match(line)):
            sections, size = [[]], len(opening[1])
        elif not sections:
            parts.append(_Part(line, line))
        elif line.startswith("|" * size + " ") or line == "=" * size + "\n":
            sections.append([])
        elif line.startswith(">" * size + " "):
            parts.append(_Part("".join(sections[0]), "".join(sections[-1])))
            sections = []
        else:
            sections[-1].append(line)
    unclosed = [_Part(line, line) for section in sections for line in section]
    return parts + unclosed
