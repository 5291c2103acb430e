"""Values and versions that changed. One search looks for the old one, in each way that a doc may write it.

A line that has it is a lead if something ties it to the code: the key nearby, or the rarity of the value itself.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..model.masking import MASK
from ..model.names import is_distinctive, words
from ..model.patterns import regex
from ..model.versions import number_in
from ..project.diff import Diff
from ..project.files import File
from ..project.memo import remembered
from ..project.occurrences import CODE_AND_CONFIG, as_name, occurs
from ..text.keys import FORMATS, settings_in
from .changed_values import Changed, changed_values, is_secret
from .clue import FAIR, STRONG, SURE, Clue
from .edits import edits_of
from .in_docs import Row, matches, whole
from .spellings import amounts_with_units, is_rare, plain_spellings, subject_of, versions_lost

_FIRST_WORD = regex(r"\W*+([\w-]++)")
_LONG_VALUE = 8  # characters, from which a value is seldom in a doc by chance
_PARAGRAPH = 1000  # characters on each side of a line, in which its key is looked for
_LONGEST_LINE = 4000  # characters, in which the new value is looked for
_MAX_RECORDS = 10  # in a data file that has one key more often, each is a field of some record, and no setting
_EXAMPLE = regex(r"(?:^|/)_?(?:example|sample|demo|bench(?:mark)?)s?/|^contrib/")
# Before a version that stays true: "added in 1.2", "since v1.2", and the header of a recorded request.
_DATES_SOMETHING = regex(
    r"(?i)(?:(?:\b(?:in|since|from|of|before|to)|added|changed) ++(?:version )?`?|(?:user-agent|server)\W++[\w-]++/)v?$"
)
# The same before another's version: "as of Python 3.11", "added in Node.js 20".
_DATES_BY_ANOTHER = regex(
    r"(?i)\b(?:as of|since|before|prior to|(?:new|added|introduced|removed|deprecated) in) [\w.]++ `?v?$"
)
# Before a digit that is a value, and no label as in "Step 3": "`3`", "n = 3", "is 3", "up to 3".
_LEADS_TO_A_VALUE = regex(r"""(?:[`=:|*"'(]|\b(?:is|are|to|of|after|most|least|default)) *+$""")
_TELLS_OF_THE_PAST = r"(?! (?:was|had|[a-z]{2,20}ed)\b)"  # after such a version: "1.2 was released", "1.2 added"
_OPEN_RANGE = regex(r'(?:[\^~]|~[>=]|>=|\bfrom: ") ?v?$')  # before a version. `from:` is SwiftPM's caret
# A part of the match, so that it is not taken for a word on the past.
_DENIED = r"(?: is (?:not|un)[\w ]{0,9}supported)?"


class _Search(NamedTuple):
    text: str
    pattern: re.Pattern[str]
    is_tied: Callable[[Row, str], bool]  # takes a line that matches, and its text before the match


def clues(diff: Diff) -> Iterator[Clue]:
    for edit in edits_of(diff):
        diff.after.store.work.deadline.check()
        for changed in changed_values(edit, diff.after.store.note_limit):
            if _key_words(changed.key) and all(item.strip() for item in changed.old):
                yield from _clues_of(changed, edit.place.path, diff)


def _clues_of(changed: Changed, path: str, diff: Diff) -> Iterator[Clue]:
    key, old, new, line = changed
    shown_old, shown_new = ", ".join(old), ", ".join(new) or "nothing"
    weight = SURE if len(shown_old) > _LONG_VALUE else STRONG if len(shown_old) > 1 else FAIR
    if is_masked := is_secret(changed):  # a report that finds the mask here masks the values in the doc's line too
        shown_old, shown_new = MASK, MASK if new else shown_new
    why = f"{key} changed from {shown_old} to {shown_new} in this change"
    if not new and len(old) == 1:
        why = f"{shown_old} left {key} in this change"

    def clue(search: _Search, *needles: str) -> Clue:
        place, lines_in = line.location._replace(path=path), partial(_lines_with, search, changed)
        return Clue(key, place, why, weight, (search.text, *needles), lines_in, values=(*old, *new))

    if not is_masked and (versions := versions_lost(changed)) is not None:
        subject = subject_of(changed)
        for text in versions:
            pattern = re.compile(whole(text).pattern + (_DENIED if subject else _TELLS_OF_THE_PAST))
            is_tied = partial(_is_its_version, subject) if subject else partial(_is_outdated_release, text, shown_new)
            yield clue(_Search(text, pattern, is_tied))._replace(weight=STRONG)
    elif not _was_only_extended(changed) and not _is_a_figure_in_a_table(changed, diff):
        longest = max(old, key=len).strip()
        for text in plain_spellings(longest):
            yield clue(_Search(text, whole(text), partial(_has_key, changed)), max(_key_words(key), key=len))
        if not is_masked and len(old) == 1:
            for text, pattern in amounts_with_units(longest):
                yield clue(_Search(text, pattern, partial(_has_words_of, key)), max(_key_words(key), key=len))
            if is_rare(longest):
                anywhere = clue(_Search(longest, re.compile(rf"(?<![\w.,#-]){longest}(?![\w-]|[.,]\d)"), _is_anywhere))
                yield anywhere._replace(is_confirmed=lambda code: not occurs(code, longest, as_name, CODE_AND_CONFIG))
            if "port" in key.lower():
                yield clue(_Search(longest, whole(longest), _is_in_a_local_address))


def _lines_with(search: _Search, changed: Changed, doc: File) -> Iterator[int]:
    """The lines that have the old value, and not yet the new one. An example's value counts only in its own folder."""
    folder = posixpath.dirname(changed.line.file.path) + "/"
    if _EXAMPLE.search(folder) and not doc.path.startswith(folder) and not doc.contains(folder[:-1]):
        return
    for row, match in matches(doc, search.text, search.pattern):
        rest = search.pattern.sub("", row.text[:_LONGEST_LINE])  # the old 2.0-rc1 does not name the new 2.0
        is_up_to_date = bool(changed.gained) and all(whole(item).search(rest) for item in changed.gained)
        is_tied = not is_up_to_date and search.is_tied(row, row.text[: match.start()][-200:])
        if is_tied and not _names_only_a_namesake(changed, row):
            yield row.line


def _names_only_a_namesake(changed: Changed, row: Row) -> bool:
    """Whether a line is about `audit.level`, where it is `log.level` of the same data file that changed."""
    file, number = changed.line
    written = set(
        re.findall(rf"(?<![\w.-])[\w.-]{{1,200}}\.{re.escape(changed.key)}(?![\w-])", row.text[:_LONGEST_LINE])
    )
    if not written:
        return False
    lines = _lines_of_keys(file)
    return all(path in lines and number not in lines[path] for path in written)


@remembered
def _lines_of_keys(file: File) -> dict[str, list[int]]:
    """The lines of a data file's keys, by their dotted paths. The items of a list count as lines of its key."""
    data_format = FORMATS.get(file.path.rpartition(".")[2])
    lines: dict[str, list[int]] = {}
    for key in settings_in(file.text, data_format) if data_format else ():
        lines.setdefault(".".join(key.path), []).extend([key.line, *(line for line, _ in key.below)])
    return lines


def _is_a_figure_in_a_table(changed: Changed, diff: Diff) -> bool:
    """Whether a value is one figure among many records, as "output": 15 is in a price list.

    Its key does not say which record a doc would mean.
    """
    file = changed.line.file
    is_a_figure = not file.language and changed.old[0][0].isdigit()
    return is_a_figure and _first_words(diff, file)[changed.key] > _MAX_RECORDS


@remembered
def _first_words(diff: Diff, file: File) -> Counter[str]:
    return Counter(match[1] for row in file.rows if (match := _FIRST_WORD.match(row)))


def _was_only_extended(changed: Changed) -> bool:
    """Whether each name only got a qualifier: "tags" became "tags,omitempty", or "pytest" became "pytest>9"."""
    old, new = changed.old, changed.new
    pairs = zip(old, new, strict=False)
    return len(old) == len(new) and all(re.match(rf"{re.escape(one)}(?:$|[,<>=~\[])", other) for one, other in pairs)


def _key_words(key: str) -> list[str]:
    """The words that say what a key is for. DEFAULT_PORT is the port, and timeout_ms the timeout."""
    return [word for word in words(key) if word not in ("default", "ms", "millis", "secs", "seconds", "bytes")]


def _paragraph(row: Row) -> str:
    if row.block and row.block.kind in ("text", "item"):
        return row.block.text[max(0, row.start - _PARAGRAPH) : row.start + len(row.text) + _PARAGRAPH]
    return row.text


def _has_key(changed: Changed, row: Row, before: str) -> bool:
    """Whether the line's paragraph or heading has the key, and the line has the rest of a list.

    A key of one word has to be set as code, be assigned to, or follow "default".
    """
    key = changed.key
    if not all(item in row.text for item in changed.old[1:]):
        return False
    if re.fullmatch(r"\d++\.\d++(?:\.\d++)?", changed.old[0]) and _stays_true(
        before
    ):  # a version that became a word, such as latest
        return False
    spelled = "[-_. ]?".join(map(re.escape, _key_words(key)))
    anywhere = rf"(?i)(?<![a-z]){spelled}(?![a-z])"
    heading = "" if _may_be_a_label(changed.old[0], row, before) else row.heading
    if is_distinctive(key) and len(_key_words(key)) > 1:
        return bool(re.search(anywhere, f"{_paragraph(row)} {heading}"))
    # `port`, --port 80, server.port, port: 80, port = 80, a table's cell, and "the default port".
    as_a_key = rf"""(?i)[`._-]{spelled}[` ._]|(?<![\w-]){spelled}["']?\s*+[:=|]|default[ _]?{spelled}(?![a-z])"""
    return bool(re.search(as_a_key, _paragraph(row)) or re.search(anywhere, heading))


def _may_be_a_label(value: str, row: Row, before: str) -> bool:
    """Whether a value of one character may only number something on this line, as in "Step 3"."""
    return len(value) == 1 and not _LEADS_TO_A_VALUE.search(before) and f"{value} times" not in row.text


def _has_words_of(key: str, row: Row, before: str) -> bool:
    """Whether each word of the key is near, in any order: "the timeout of idle connections" for idle_timeout."""
    around = f"{_paragraph(row)} {row.heading}".lower()
    return all(word in around for word in _key_words(key))


def _is_anywhere(row: Row, before: str) -> bool:
    return True


def _is_in_a_local_address(row: Row, before: str) -> bool:
    return before.endswith(("localhost:", "127.0.0.1:", "0.0.0.0:"))


def _is_outdated_release(old: str, new: str, row: Row, before: str) -> bool:
    """Whether the project's own old version neither dates something, nor starts a range that a patch stays in."""
    is_a_patch = number_in(old)[:2] == number_in(new)[:2]
    return not _DATES_SOMETHING.search(before) and not (is_a_patch and _OPEN_RANGE.search(before))


def _is_its_version(subject: set[str], row: Row, before: str) -> bool:
    """Whether a version follows a word of its subject."""
    return not _stays_true(before) and not subject.isdisjoint(re.findall("[a-z]{2,}", before[-60:].lower()))


def _stays_true(before: str) -> bool:
    """Whether another's version after this text dates something, or is in an address, which keeps working."""
    is_in_a_link = "://" in before.rpartition(" ")[2] and "badge" not in before
    return is_in_a_link or bool(_DATES_BY_ANOTHER.search(before))
