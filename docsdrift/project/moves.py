"""Files and folders that a change moved."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from ..model.budget import check_time, in_time
from .files import File
from .project import parents

_MAX_COMPARED = 20  # deleted files. If there are more, each is compared line by line only with this many namesakes
_MOST = 0.6  # of a file's lines


def moves(gone: Sequence[File], came: Sequence[File], note_limit: Callable[[str], None]) -> dict[str, str]:
    """The new path by the old, for each file that went while just one with its content, or most of it, came."""
    by_content: dict[bytes, list[File]] = defaultdict(list)
    by_ending: dict[str, list[File]] = defaultdict(list)
    by_ending_and_content: dict[tuple[str, bytes], list[File]] = defaultdict(list)
    for file in came:
        check_time()
        content = _content(file)
        by_content[content].append(file)
        for ending in _endings(file.path):
            by_ending[ending].append(file)
            by_ending_and_content[ending, content].append(file)
    found = {}
    for old in gone:
        check_time()
        # Of many index.md files, the one that also kept the most folders above it is the likeliest.
        ending = next((ending for ending in _endings(old.path) if ending in by_ending), "")
        copies = by_content.get(_content(old), []) if old.data else []
        if len(copies) == 1:
            matches = copies
        elif copies:
            matches = by_ending_and_content[ending, _content(old)]
        else:
            candidates = by_ending[ending] if ending else came
            if len(gone) > _MAX_COMPARED and (not ending or len(candidates) > _MAX_COMPARED):
                note_limit("the change deletes many files, so one that was both moved and edited may count as deleted")
                continue
            matches = [file for file in in_time(candidates) if _is_similar(old, file)]
        if len(matches) == 1:
            found[old.path] = matches[0].path
    return found


def folder_moves(gone: Sequence[str], moved: Mapping[str, str]) -> dict[str, str]:
    """The new path by the old, for each folder that is gone, if most of its files moved and those kept their places."""
    places: dict[str, list[str]] = defaultdict(list)  # for each file in a folder, where it puts the folder now
    folders = {folder for path in gone for folder in parents(path)}.intersection(gone)
    for path in set(gone) - folders:
        for folder in folders.intersection(parents(path)):
            places[folder].append(moved.get(path, "").removesuffix(path.removeprefix(folder)))
    found = {}
    new_files = set(moved.values())
    for folder, new_places in places.items():
        known = [place for place in new_places if place]
        if len(set(known)) == 1 and len(known) > len(new_places) * _MOST and known[0] not in new_files:
            found[folder] = known[0]
    return found


def _endings(path: str) -> list[str]:
    """The endings of a path. For docs/a/index.md: that path, a/index.md and index.md."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(max(0, len(parts) - 8), len(parts))]


def _content(file: File) -> bytes:
    return file.data.replace(b"\r", b"")


def _is_similar(old: File, new: File) -> bool:
    if not old.data:  # a binary file is never read, so its name has to do
        return posixpath.basename(old.path) == posixpath.basename(new.path)
    had = {row.strip() for row in old.rows} - {""}
    has = {row.strip() for row in new.rows}
    return len(had & has) > len(had) * _MOST
