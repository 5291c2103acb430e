"""Values that changed beside a key, where a doc has the old value and that key."""

import re
from collections.abc import Iterator
from functools import partial

from ..model.names import words
from ..project.diff import Diff
from ..project.files import File
from . import versions
from .changed_values import Changed, changed_values
from .clue import FAIR, STRONG, SURE, Clue
from .edits import edits_of
from .in_docs import Row, matches, whole
from .names import is_distinctive

_LONG_VALUE = 8  # characters, from which a value is seldom in a doc by chance


def clues(diff: Diff) -> Iterator[Clue]:
    for edit in edits_of(diff):
        for changed in changed_values(edit):
            if not _key_words(changed.key) or not all(item.strip() for item in changed.old):
                continue
            if versions.is_a_version(changed):
                yield from versions.clues(changed, diff)
            elif not _was_only_extended(changed):
                yield _clue(changed, edit.place.path)


def _was_only_extended(changed: Changed) -> bool:
    """A name that got a qualifier is still that name: "tags" became "tags,omitempty", "pytest" became "pytest>9"."""
    old, new = changed.old, changed.new
    pairs = zip(old, new, strict=False)
    return len(old) == len(new) and all(re.match(rf"{re.escape(one)}(?:$|[,<>=~\[])", other) for one, other in pairs)


def _clue(changed: Changed, path: str) -> Clue:
    key, old, new, line = changed
    shown_old, shown_new = ", ".join(old), ", ".join(new) or "nothing"
    why = f"{key} changed from {shown_old} to {shown_new} in this change"
    if not new and len(old) == 1:
        why = f"{shown_old} left {key} in this change"
    weight = SURE if len(shown_old) > _LONG_VALUE else STRONG if len(shown_old) > 1 else FAIR
    needles = (max(old, key=len), max(_key_words(key), key=len))
    place = line.location._replace(path=path)
    return Clue(key, place, why, weight, needles, partial(_lines_with_value, changed), values=(shown_old, shown_new))


def _key_words(key: str) -> list[str]:
    """DEFAULT_PORT is the port."""
    return [word for word in words(key) if word != "default"]


def _has_key(key: str, row: Row) -> bool:
    """In the line's paragraph or heading. A key of one word has to be set as code or be assigned to."""
    around = row.block.text if row.block and row.block.kind in ("text", "item") else row.text
    key_words = _key_words(key)
    spelled = "[-_. ]?".join(map(re.escape, key_words))
    anywhere = rf"(?i)(?<![a-z]){spelled}(?![a-z])"
    if is_distinctive(key):
        return bool(re.search(anywhere, f"{around} {row.heading}"))
    as_a_key = rf"""(?i)[`.-]{spelled}[` ]|(?<![\w-]){spelled}["']?\s*+[:=|]"""
    return bool(re.search(as_a_key, around) or re.search(anywhere, row.heading))


def _lines_with_value(changed: Changed, doc: File) -> Iterator[int]:
    longest = max(changed.old, key=len).strip()
    gained = [item.strip() for item in changed.new if item not in changed.old and item.strip()]
    spellings = {longest, longest.lower()} if longest in ("True", "False") else {longest}
    for spelling in spellings:
        for row, _ in matches(doc, spelling, whole(spelling)):
            is_up_to_date = bool(gained) and all(whole(item).search(row.text) for item in gained)
            has_the_list = all(item in row.text for item in changed.old[1:])
            if _has_key(changed.key, row) and has_the_list and not is_up_to_date:
                yield row.line
