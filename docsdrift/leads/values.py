"""Values that changed beside a key, where a doc has the old value and that key."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ..model.masking import MASK
from ..model.names import is_distinctive, words
from ..project.diff import Diff
from ..project.files import File
from ..project.memo import remembered
from . import versions
from .changed_values import Changed, changed_values, is_secret
from .clue import FAIR, STRONG, SURE, Clue
from .edits import edits_of
from .in_docs import Row, matches, whole

_FIRST_WORD = re.compile(r"\W*+([\w-]++)")
_LONG_VALUE = 8  # characters, from which a value is seldom in a doc by chance
_PARAGRAPH = 1000  # characters on each side of a line, in which its key is looked for
_MAX_RECORDS = 10  # in a data file that has one key more often, each is a field of some record, and no setting


def clues(diff: Diff) -> Iterator[Clue]:
    for edit in edits_of(diff):
        diff.after.store.work.deadline.check()
        for changed in changed_values(edit):
            if not _key_words(changed.key) or not all(item.strip() for item in changed.old):
                continue
            if versions.is_a_version(changed) and not is_secret(changed):
                yield from versions.clues(changed, edit.place.path)
            elif not _was_only_extended(changed) and not _is_a_figure_in_a_table(changed, diff):
                yield _clue(changed, edit.place.path)


def _is_a_figure_in_a_table(changed: Changed, diff: Diff) -> bool:
    """As "output": 15 in a price list. The key does not say which of the many records a doc would mean."""
    file = changed.line.file
    is_a_figure = not file.language and changed.old[0][0].isdigit()
    return is_a_figure and _first_words(diff, file)[changed.key] > _MAX_RECORDS


@remembered
def _first_words(diff: Diff, file: File) -> Counter[str]:
    return Counter(match[1] for row in file.rows if (match := _FIRST_WORD.match(row)))


def _was_only_extended(changed: Changed) -> bool:
    """A name that got a qualifier is still that name: "tags" became "tags,omitempty", "pytest" became "pytest>9"."""
    old, new = changed.old, changed.new
    pairs = zip(old, new, strict=False)
    return len(old) == len(new) and all(re.match(rf"{re.escape(one)}(?:$|[,<>=~\[])", other) for one, other in pairs)


def _clue(changed: Changed, path: str) -> Clue:
    key, old, new, line = changed
    shown_old, shown_new = ", ".join(old), ", ".join(new) or "nothing"
    weight = SURE if len(shown_old) > _LONG_VALUE else STRONG if len(shown_old) > 1 else FAIR
    if is_secret(changed):  # a report that finds the mask here masks the values in the doc's line too
        shown_old, shown_new = MASK, MASK if new else shown_new
    why = f"{key} changed from {shown_old} to {shown_new} in this change"
    if not new and len(old) == 1:
        why = f"{shown_old} left {key} in this change"
    needles = (max(old, key=len), max(_key_words(key), key=len))
    place = line.location._replace(path=path)
    return Clue(key, place, why, weight, needles, partial(_lines_with_value, changed), values=(*old, *new))


def _key_words(key: str) -> list[str]:
    """DEFAULT_PORT is the port."""
    return [word for word in words(key) if word != "default"]


def _has_key(key: str, row: Row) -> bool:
    """In the line's paragraph or heading. A key of one word has to be set as code or be assigned to."""
    around = row.text
    if row.block and row.block.kind in ("text", "item"):
        around = row.block.text[max(0, row.start - _PARAGRAPH) : row.start + len(row.text) + _PARAGRAPH]
    key_words = _key_words(key)
    spelled = "[-_. ]?".join(map(re.escape, key_words))
    anywhere = rf"(?i)(?<![a-z]){spelled}(?![a-z])"
    if is_distinctive(key):
        return bool(re.search(anywhere, f"{around} {row.heading}"))
    # `port`, --port 80, server.port, and port: 80, port = 80 or a table's cell.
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
