"""Versions that changed: the project's own, or that of something it needs."""

import re
from collections.abc import Iterator
from functools import partial

from ..code.manifests import kind_of
from ..model.names import fold, words
from ..project.files import File
from .changed_values import NO_KEY, Changed
from .clue import STRONG, Clue
from .in_docs import matches, whole

_VERSION = re.compile(r"(?<![\d.])\d++\.\d++(?:\.\d++)?")
_STANDS_ALONE = re.compile(r"(?:^|[\s:@=<>~^v])\d++\.\d")  # in "^1.2", "v1.2" and "image:1.2", but not in "gpt-5.4"
# What stands before the version in "added in 1.2" and "since v1.2", which stay true.
_DATES_SOMETHING = re.compile(r"(?i)(?:\b(?:in|since|from|of|before|to)|added|changed)\W++(?:version )?v?$")
_FRACTION = re.compile(r"\d++\.\d++")
_IP_ADDRESS = re.compile(r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}")
_IN_A_HEADER = re.compile(r"(?i)(?:user-agent|server)\W++[\w-]++/v?$")  # a recorded request only shows some version
_IN_ADDRESSES = frozenset({"com", "github", "org", "io"})


def is_a_version(changed: Changed) -> bool:
    old, new = " ".join(changed.old), " ".join(changed.new)
    is_a_fraction = new and _FRACTION.fullmatch(old) and _is_unquoted_in_source(changed)
    if is_a_fraction or _IP_ADDRESS.search(old):
        return False
    return bool(_STANDS_ALONE.search(old) and _STANDS_ALONE.search(new))


def _is_unquoted_in_source(changed: Changed) -> bool:
    """There `delay = 0.5` is a number. In a data file, `go 1.21` is a version."""
    file, number = changed.line
    return file.language not in ("", "shell") and changed.new[0] in file.shape_rows[number - 1]


def clues(changed: Changed, path: str) -> Iterator[Clue]:
    shown = ", ".join(changed.old), ", ".join(changed.new)
    old, new = (_VERSION.findall(side) for side in shown)
    why = f"{changed.key} changed from {shown[0]} to {shown[1]} in this change"
    subject = _subject(changed)
    place = changed.line.location._replace(path=path)
    for version in sorted(set(old) - set(new)):
        for spelling in _spellings(version, new[0], is_own=not subject):
            lines_in = partial(_lines_with_version, spelling, new, subject)
            yield Clue(changed.key, place, why, STRONG, (spelling,), lines_in, values=shown)


def _subject(changed: Changed) -> set[str]:
    """The words that say whose version it is: python in `python_requires = ">=3.9"`. None for the project's own."""
    if fold(changed.key) != "version":
        named = {*words(changed.key), *re.findall("[a-z]{2,}", " ".join(changed.old).lower())}
        return named - NO_KEY - _IN_ADDRESSES - {"version", "requires", "min", "is"} or {changed.key}
    # In a manifest, any `version` but the first is a dependency's: serde = { version = "1.0" }.
    file, number = changed.line
    is_own = not kind_of(file.path) or not any(re.match(r"\W*+version\b", row) for row in file.rows[: number - 1])
    return set() if is_own else {changed.line.code.split()[0].replace("version", "dependency")}


def _spellings(version: str, new: str, is_own: bool) -> list[str]:
    """1.2.0 is also written 1.2. So is 1.2.7, once the project has left that series."""
    series = version.rpartition(".")[0]
    has_left_the_series = not f"{new}.".startswith(f"{series}.")
    if "." in series and has_left_the_series and (is_own or version.endswith(".0")):
        return [version, series]
    return [version]


def _lines_with_version(version: str, new: list[str], subject: set[str], doc: File) -> Iterator[int]:
    for row, match in matches(doc, version, whole(version)):
        if any(other in row.text for other in new):
            continue
        before = row.text[: match.start()]
        if subject:
            # An address of a dependency's version, as in a link to its docs, keeps working.
            is_in_a_link = "://" in before.rpartition(" ")[2] and "badge" not in before
            if not is_in_a_link and not subject.isdisjoint(re.findall("[a-z]{2,}", row.text.lower())):
                yield row.line
        elif not _DATES_SOMETHING.search(before[-40:]) and not _IN_A_HEADER.search(before[-60:]):
            yield row.line
